/* Standing in for the game's own actions, so that its data runs without it. */
#include "sandbox/game.h"

static uint32_t rule_for(const sandbox *game, wits_name action, const char *key)
{
    const wits_pack *pack = game->def.pack;
    return wits_data_find(
        pack, wits_data_find(pack, sandbox_item(pack, WITS_DATA_ROOT, "rules.actions"), wits_pack_text(pack, action)),
        key);
}

void sandbox_take_errand(sandbox *game, uint32_t actor, const wits_event *event)
{
    if (!game->actors[actor].present || !sandbox_reserve(game, (void *)&game->errands, game->errand_count,
                                                         &game->errand_capacity, sizeof *game->errands))
        return;
    const uint32_t teleports = rule_for(game, event->name, "teleports");
    if (event->value.type == WITS_TYPE_PLACE && event->value.as.place.frame == 0 &&
        sandbox_number(game, teleports, actor, 0) != 0) {
        game->actors[actor].pose = (wits_pose){event->value.as.place.point, game->actors[actor].pose.forward};
        sandbox_expect_ok(game, teleports,
                          wits_set_pose(game->world, game->actors[actor].entity, &game->actors[actor].pose));
    }
    float seconds = event->ticket ? sandbox_number(game, rule_for(game, event->name, "takes"), actor, 0) : 0;
    game->errands[game->errand_count++] =
        (sandbox_errand){actor, event->ticket, event->name, sandbox_ticks(game->plan.rate, seconds)};
}

void sandbox_drop_errand(sandbox *game, uint32_t actor, uint32_t ticket)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->errand_count; i++)
        if (game->errands[i].actor != actor || game->errands[i].ticket != ticket)
            game->errands[kept++] = game->errands[i];
    game->errand_count = kept;
}

static void finish(sandbox *game, const sandbox_errand *errand)
{
    bool succeeded = sandbox_number(game, rule_for(game, errand->action, "succeeds"), errand->actor, 1) != 0;
    if (errand->ticket &&
        wits_finish_action(game->world, game->actors[errand->actor].entity, errand->ticket, succeeded) != WITS_OK)
        return;
    uint32_t set = rule_for(game, errand->action, "set");
    if (succeeded && wits_data_get(game->def.pack, set).count > 0) {
        sandbox_apply(game, set, errand->actor, errand->actor, false);
        sandbox_happen(game, SANDBOX_CHEATS, errand->actor, WITS_NO_INDEX, 0);
    }
}

void sandbox_run_errands(sandbox *game)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->errand_count; i++) {
        sandbox_errand errand = game->errands[i];
        if (!game->actors[errand.actor].present)
            continue;
        /* An answer is given at the end of a tick, for the next. */
        if (errand.ticks_left-- > 1)
            game->errands[kept++] = errand;
        else
            finish(game, &errand);
    }
    game->errand_count = kept;
}
