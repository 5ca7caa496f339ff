/* Moving a running game to new data. */
#include "sandbox/game.h"
#include "wits/state.h"

#include <string.h>

/* Where an old actor plays now, or WITS_NO_INDEX. `hint` is where the one before it does. */
static uint32_t place_of(const sandbox *old, const sandbox *game, uint32_t actor, uint32_t hint)
{
    if (actor >= old->cast_count)
        return actor - old->cast_count < game->plan.extras ? game->cast_count + actor - old->cast_count : WITS_NO_INDEX;
    for (uint32_t tried = 0; tried < game->cast_count; tried++) {
        const uint32_t i = (hint + 1 + tried) % game->cast_count;
        if (game->actors[i].cast == old->actors[actor].cast && game->actors[i].member == old->actors[actor].member)
            return i;
    }
    return WITS_NO_INDEX;
}

static void carry_actor(const sandbox *old, uint32_t from, sandbox *game, uint32_t to)
{
    const uint32_t scripted = game->actors[to].scripted;
    game->actors[to] = old->actors[from];
    game->actors[to].scripted = scripted;
    game->actors[to].present &= wits_exists(game->world, game->actors[to].entity);
    game->fighters[to] = old->fighters[from];
    game->turn->actor = old->turn->actor == from ? to : game->turn->actor;
    for (uint32_t i = 0; i < old->ability_count; i++)
        for (uint32_t k = 0; k < game->ability_count; k++)
            if (old->abilities[i].name == game->abilities[k].name)
                game->uses[(size_t)to * game->ability_count + k] = old->uses[(size_t)from * old->ability_count + i];
    for (uint32_t i = 0; i < old->errand_count; i++)
        if (old->errands[i].actor == from && sandbox_reserve(game, (void *)&game->errands, game->errand_count,
                                                             &game->errand_capacity, sizeof *game->errands)) {
            game->errands[game->errand_count] = old->errands[i];
            game->errands[game->errand_count++].actor = to;
        }
}

/* With cues added or removed there is no telling which was which, so all whose time has passed count as fired. */
static void carry_progress(const sandbox *old, sandbox *game)
{
    const wits_pack *pack = game->def.pack;
    const uint32_t timeline = sandbox_item(pack, WITS_DATA_ROOT, "timeline");
    for (uint32_t i = 0; i < game->cue_count; i++) {
        const uint32_t cue = wits_data_at(pack, timeline, i);
        const uint32_t due = sandbox_ticks(game->plan.rate, sandbox_data(pack, cue, "at").value.as.number);
        game->fired[i] = game->cue_count == old->cue_count
                             ? old->fired[i]
                             : due < sandbox_moment(game) && !sandbox_data(pack, cue, "when").present;
    }
    if (game->verdict_count == old->verdict_count)
        memcpy(game->verdicts, old->verdicts, game->verdict_count * sizeof *game->verdicts);
}

bool sandbox_reload(sandbox *game, const wits_pack *pack, wits_error *error)
{
    sandbox old = *game,
            fresh = {game->def, sandbox_plan_of(pack), game->world, .library_seconds = game->library_seconds};
    fresh.def.pack = pack;
    if (fresh.plan.rate != old.plan.rate || (fresh.plan.rounds > 0) != (old.plan.rounds > 0))
        sandbox_fail(&fresh, WITS_NO_INDEX, WITS_ERROR_MISMATCH,
                     "a running game cannot change its tick rate, or begin or end taking turns");
    else if (sandbox_allocate(&fresh))
        sandbox_expect_ok(&fresh, WITS_NO_INDEX, wits_reload(game->world, pack));
    if (fresh.failure.result != WITS_OK) {
        *error = fresh.failure;
        sandbox_release(&fresh);
        return false;
    }
    *game = fresh;
    *game->turn = *old.turn;
    if (game->plan.rounds > 0)
        sandbox_open_field(game);
    for (uint32_t from = 0, to = WITS_NO_INDEX; from < old.actor_count; from++) {
        to = place_of(&old, game, from, to);
        if (to != WITS_NO_INDEX)
            carry_actor(&old, from, game, to);
        else
            wits_despawn(game->world, old.actors[from].entity);
    }
    carry_progress(&old, game);
    sandbox_release(&old);
    sandbox_spawn_newcomers(game);
    return true;
}
