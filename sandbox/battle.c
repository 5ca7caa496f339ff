/* The rounds and turns of a battle. Each tick takes exactly one step of the world. */
#include "sandbox/game.h"

enum {
    MOST_FAILURES = 3 /* in one turn, so that a brain which insists does not hold up the rest */
};

static uint32_t rules_of(const sandbox *game)
{
    return sandbox_item(game->def.pack, WITS_DATA_ROOT, "rules.battle");
}

static uint32_t rule(const sandbox *game, const char *key)
{
    return wits_data_find(game->def.pack, rules_of(game), key);
}

static bool is_waiting(const sandbox *game, uint32_t actor)
{
    return game->fighters[actor].waiting && game->actors[actor].present;
}

static void begin_round(sandbox *game)
{
    game->turn->round++;
    sandbox_expect_ok(game, WITS_NO_INDEX, wits_step(game->world, 1));
    sandbox_read_events(game);
    for (uint32_t i = 0; i < game->actor_count; i++) {
        wits_entity_info info;
        game->fighters[i].waiting =
            wits_get_info(game->world, game->actors[i].entity, &info) == WITS_OK && info.has_brain && !info.asleep;
    }
}

static uint32_t next_to_act(const sandbox *game)
{
    const uint32_t formula = rule(game, "initiative");
    uint32_t next = WITS_NO_INDEX;
    float highest = 0;
    for (uint32_t i = 0; i < game->actor_count; i++) {
        if (!is_waiting(game, i))
            continue;
        const float initiative = sandbox_number(game, formula, i, 0);
        if (next == WITS_NO_INDEX || initiative > highest) {
            next = i;
            highest = initiative;
        }
    }
    return next;
}

static void begin_turn(sandbox *game, uint32_t actor)
{
    sandbox_apply(game, rule(game, "at_turn"), actor, actor, false);
    const float points = sandbox_number(game, rule(game, "points"), actor, 4);
    *game->turn = (sandbox_turn){game->turn->round, actor, .points = points > 0 ? points : 0};
    game->fighters[actor].waiting = false;
    sandbox_expect_ok(game, rules_of(game),
                      wits_begin_turn(game->world, game->actors[actor].entity, game->turn->points));
}

static void take_order(sandbox *game)
{
    sandbox_turn *turn = game->turn;
    const wits_entity entity = game->actors[turn->actor].entity;
    wits_order order;
    sandbox_expect_ok(game, WITS_NO_INDEX, wits_next_order(game->world, entity, &order));
    sandbox_read_events(game);
    if (order.action) {
        game->fighters[turn->actor].refusal = sandbox_obey(game, &order);
        const bool done = game->fighters[turn->actor].refusal == WITS_REASON_NONE;
        turn->failures += !done;
        sandbox_expect_ok(game, WITS_NO_INDEX, wits_finish_action(game->world, entity, order.ticket, done));
        sandbox_expect_ok(game, WITS_NO_INDEX, wits_set_points(game->world, entity, turn->points));
    }
    if (!order.action || ++turn->orders >= SANDBOX_MOST_ORDERS || turn->failures >= MOST_FAILURES)
        turn->actor = WITS_NO_INDEX;
}

static bool is_in_turn(const sandbox *game)
{
    return game->turn->actor != WITS_NO_INDEX && game->actors[game->turn->actor].present;
}

void sandbox_fight(sandbox *game)
{
    if (!is_in_turn(game)) {
        game->turn->actor = next_to_act(game);
        if (game->turn->actor != WITS_NO_INDEX)
            begin_turn(game, game->turn->actor);
    }
    (is_in_turn(game) ? take_order : begin_round)(game);
}

uint64_t sandbox_moment(const sandbox *game)
{
    return game->field.board ? game->turn->round : wits_world_get_info(game->world).tick;
}

bool sandbox_moment_ends(const sandbox *game)
{
    for (uint32_t i = 0; game->field.board && i < game->actor_count; i++)
        if (is_waiting(game, i))
            return false;
    return !game->field.board || !is_in_turn(game);
}

/* A side wins once it has had an enemy and has none left, counting those that the timeline has yet to bring. */
static bool find_winner(const sandbox *game, wits_name *faction)
{
    uint32_t standing = 0, fallen = 0;
    for (uint32_t i = 0; i < game->actor_count; i++) {
        const sandbox_actor *a = &game->actors[i];
        if (a->entity == 0 || (a->present && standing > 0 && game->fighters[i].faction != *faction))
            return false;
        standing += a->present;
        *faction = a->present ? game->fighters[i].faction : *faction;
    }
    for (uint32_t i = 0; i < game->actor_count; i++)
        fallen += game->fighters[i].faction != *faction;
    return standing > 0 && fallen > 0;
}

static bool is_deserted(const sandbox *game)
{
    for (uint32_t i = 0; i < game->actor_count; i++)
        if (game->actors[i].present || game->actors[i].entity == 0)
            return false;
    return true;
}

/* The first member of an entry who is still standing, or else its first. */
static uint32_t bearer_of(const sandbox *game, uint32_t first)
{
    for (uint32_t i = first; i < game->actor_count && game->actors[i].cast == game->actors[first].cast; i++)
        if (game->actors[i].present)
            return i;
    return first;
}

void sandbox_call_battle(sandbox *game)
{
    wits_name winner = 0;
    const bool won = find_winner(game, &winner);
    for (uint32_t i = 0; won && i < game->actor_count; i++)
        if (game->fighters[i].faction == winner && game->actors[i].member == 0)
            sandbox_happen(game, SANDBOX_WINS, bearer_of(game, i), WITS_NO_INDEX, 0);
    game->turn->over =
        won || is_deserted(game) || (game->turn->round >= game->plan.rounds && sandbox_moment_ends(game));
}

bool sandbox_is_over(const sandbox *game)
{
    return game->turn->over;
}
