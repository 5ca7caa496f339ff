/* Checking a unit's order against the rules of a battle, and carrying it out. */
#include "sandbox/game.h"

static const float ROUNDING = 1e-4f;

/* From 0 up to 1. A tick has one order, so the dice need no state. */
static float roll(const sandbox *game)
{
    const wits_world_info info = wits_world_get_info(game->world);
    return (float)(wits_hash_bytes(info.seed, &info.tick, sizeof info.tick) >> 40) / (float)(1 << 24);
}

static wits_reason check_range(const sandbox *game, uint32_t rule, uint32_t actor, uint32_t victim)
{
    if (victim == WITS_NO_INDEX || !game->actors[victim].present)
        return WITS_REASON_NOWHERE;
    const uint32_t from = sandbox_cell_of(game, actor), to = sandbox_cell_of(game, victim);
    if (!wits_board_sees(game->field.board, from, to))
        return WITS_REASON_BLOCKED;
    const float range = sandbox_number(game, wits_data_find(game->def.pack, rule, "range"), actor, 1);
    return (float)wits_board_steps(game->field.board, from, to) <= range ? WITS_REASON_NONE : WITS_REASON_OUT_OF_RANGE;
}

/* A miss is an order carried out. A push that does not move its victim is not, so that the cell is not stepped into. */
static bool strike(sandbox *game, uint32_t rule, uint32_t actor, uint32_t victim)
{
    const wits_pack *pack = game->def.pack;
    const bool hits = roll(game) < sandbox_number(game, wits_data_find(pack, rule, "chance"), actor, 1);
    sandbox_happen(game, hits ? SANDBOX_HITS : SANDBOX_MISSES, actor, victim, 0);
    sandbox_apply(game, wits_data_find(pack, rule, hits ? "hit" : "miss"), actor, victim, true);
    if (sandbox_data(pack, rule, "pushes").value.as.number == 0)
        return true;
    const bool moved = hits && sandbox_push(game, actor, victim);
    if (moved)
        sandbox_happen(game, SANDBOX_PUSHES, actor, victim, 0);
    return moved;
}

static wits_reason carry_out(sandbox *game, uint32_t rule, wits_value argument)
{
    const wits_pack *pack = game->def.pack;
    const uint32_t actor = game->turn->actor, victim = sandbox_find_actor(game, game->other);
    const bool walks = sandbox_data(pack, rule, "walks").value.as.number != 0;
    const bool strikes = argument.type == WITS_TYPE_ENTITY;
    wits_reason fault = strikes ? check_range(game, rule, actor, victim) : WITS_REASON_NONE;
    if (fault)
        return fault;
    if (walks && (argument.type != WITS_TYPE_PLACE || argument.as.place.frame != 0))
        return WITS_REASON_NOWHERE;
    const float cost = sandbox_number(game, wits_data_find(pack, rule, "cost"), actor, 0);
    if (cost > game->turn->points + ROUNDING)
        return WITS_REASON_TOO_COSTLY;
    if (sandbox_number(game, wits_data_find(pack, rule, "requires"), actor, 1) == 0)
        return WITS_REASON_CONDITION;
    game->turn->points = cost < game->turn->points ? game->turn->points - cost : 0;
    if (walks)
        fault = sandbox_walk(game, actor, argument.as.place.point);
    else if (strikes && !strike(game, rule, actor, victim))
        fault = WITS_REASON_GAME;
    sandbox_apply(game, wits_data_find(pack, rule, "set"), actor, actor, false);
    return fault;
}

wits_reason sandbox_obey(sandbox *game, const wits_order *order)
{
    const wits_pack *pack = game->def.pack;
    const uint32_t rule = wits_data_find(pack, sandbox_item(pack, WITS_DATA_ROOT, "rules.battle.orders"),
                                         wits_pack_text(pack, order->action));
    if (rule == WITS_NO_INDEX) {
        game->turn->points = order->points;
        return WITS_REASON_NONE;
    }
    game->other = order->arguments[0].type == WITS_TYPE_ENTITY ? order->arguments[0].as.entity : 0;
    const wits_reason fault = carry_out(game, rule, order->arguments[0]);
    game->other = 0;
    return fault;
}
