/* The cast, and the order of a tick. */
#include "sandbox/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_ids(const void *a, const void *b)
{
    wits_entity left = ((const sandbox_id *)a)->entity;
    wits_entity right = ((const sandbox_id *)b)->entity;
    return (left > right) - (left < right);
}

void sandbox_index_actors(sandbox *game)
{
    for (uint32_t i = 0; i < game->actor_count; i++)
        game->ids[i] = (sandbox_id){game->actors[i].entity, i};
    qsort(game->ids, game->actor_count, sizeof *game->ids, compare_ids);
}

uint32_t sandbox_find_actor(const sandbox *game, wits_entity entity)
{
    const sandbox_id *found =
        entity ? bsearch(&(sandbox_id){entity}, game->ids, game->actor_count, sizeof *game->ids, compare_ids) : NULL;
    return found ? found->actor : WITS_NO_INDEX;
}

void sandbox_reindex_actor(sandbox *game, uint32_t actor, wits_entity entity)
{
    sandbox_id *ids = game->ids;
    uint32_t from = 0, to = 0;
    while (ids[from].actor != actor)
        from++;
    memmove(ids + from, ids + from + 1, (game->actor_count - from - 1) * sizeof *ids);
    while (to + 1 < game->actor_count && ids[to].entity < entity)
        to++;
    memmove(ids + to + 1, ids + to, (game->actor_count - to - 1) * sizeof *ids);
    ids[to] = (sandbox_id){entity, actor};
}

void sandbox_enter(sandbox *game, uint32_t actor)
{
    sandbox_actor *a = &game->actors[actor];
    wits_membership membership;
    a->present = true;
    a->bodiless = wits_get_membership(game->world, a->entity, &membership) == WITS_OK &&
                  (membership.is_group || (membership.group && membership.size == 0));
    sandbox_expect_ok(game, WITS_NO_INDEX, wits_get_world_pose(game->world, a->entity, &a->pose));
}

void sandbox_spawn(sandbox *game, uint32_t actor)
{
    sandbox_actor *a = &game->actors[actor];
    a->entity = wits_spawn_cast(game->world, wits_pack_text(game->def.pack, a->cast), a->member);
    if (!a->entity) {
        sandbox_expect_ok(game, WITS_NO_INDEX, (wits_result)wits_world_error(game->world)->result);
        return;
    }
    sandbox_enter(game, actor);
    if (game->field.board)
        sandbox_deploy(game, actor);
}

void sandbox_despawn(sandbox *game, uint32_t actor)
{
    sandbox_expect_ok(game, WITS_NO_INDEX, wits_despawn(game->world, game->actors[actor].entity));
    sandbox_leave(game, actor);
}

void sandbox_leave(sandbox *game, uint32_t actor)
{
    sandbox_actor *a = &game->actors[actor];
    a->present = false;
    a->driven = false;
    a->input = a->hand = (wits_input){0};
    for (uint32_t i = 0; i < game->ability_count; i++)
        game->uses[(size_t)actor * game->ability_count + i] = (sandbox_use){SANDBOX_READY, 0};
}

bool sandbox_allocate(sandbox *game)
{
    const wits_pack *pack = game->def.pack;
    uint64_t actors = 0;
    wits_cast_info entry;
    for (uint32_t i = 0; wits_pack_cast(pack, i, &entry); i++)
        actors += entry.count;
    if (actors > 1u << 20) {
        sandbox_fail(game, WITS_NO_INDEX, WITS_ERROR_FULL, "the cast has over 1048576 members");
        return false;
    }
    game->cast_count = (uint32_t)actors;
    actors += game->plan.extras;
    game->actor_count = (uint32_t)actors;
    game->ability_count = sandbox_data(pack, WITS_DATA_ROOT, "rules.abilities").count;
    game->cue_count = sandbox_data(pack, WITS_DATA_ROOT, "timeline").count;
    game->verdict_count = sandbox_data(pack, WITS_DATA_ROOT, "expect").count;
    game->actors = calloc(game->actor_count + 1, sizeof *game->actors);
    game->ids = calloc(game->actor_count + 1, sizeof *game->ids);
    game->uses = calloc(game->actor_count + 1, (game->ability_count + 1) * sizeof *game->uses);
    game->abilities = calloc((size_t)game->ability_count + 1, sizeof *game->abilities);
    game->fired = calloc((size_t)game->cue_count + 1, sizeof *game->fired);
    game->verdicts = calloc((size_t)game->verdict_count + 1, sizeof *game->verdicts);
    game->turn = calloc(1, sizeof *game->turn);
    game->fighters = calloc(game->actor_count + 1, sizeof *game->fighters);
    game->marchers = calloc(game->actor_count + 1, sizeof *game->marchers);
    game->inputs = calloc(game->actor_count + 1, sizeof *game->inputs);
    game->poses = calloc(game->actor_count + 1, sizeof *game->poses);
    if (!game->marchers || !game->inputs || !game->poses || !game->turn || !game->fighters || !game->actors ||
        !game->ids || !game->uses || !game->abilities || !game->fired || !game->verdicts)
        sandbox_fail(game, WITS_NO_INDEX, WITS_ERROR_MEMORY, "out of memory");
    if (game->failure.result != WITS_OK)
        return false;
    for (uint32_t i = 0, actor = 0; wits_pack_cast(pack, i, &entry); i++)
        for (uint32_t member = 0; member < entry.count; member++, actor++)
            game->actors[actor] = (sandbox_actor){.cast = entry.name, .member = member, .scripted = entry.scripted};
    sandbox_read_abilities(game);
    sandbox_read_watched(game);
    return true;
}

void sandbox_release(sandbox *game)
{
    sandbox_close_field(game);
    void *const blocks[] = {game->actors,    game->uses,   game->fired,      game->verdicts, game->errands,
                            game->abilities, game->ids,    game->happenings, game->turn,     game->fighters,
                            game->marchers,  game->inputs, game->poses};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        free(blocks[i]);
}

void sandbox_spawn_newcomers(sandbox *game)
{
    bool later = false;
    for (uint32_t i = 0; i < game->cast_count; i++) {
        const sandbox_actor *a = &game->actors[i];
        later = a->member == 0 ? sandbox_enters_later(game->def.pack, a->cast) : later;
        if (!later && a->entity == 0)
            sandbox_spawn(game, i);
    }
    sandbox_index_actors(game);
}

sandbox *sandbox_create(const sandbox_def *def, wits_error *error)
{
    sandbox *game = calloc(1, sizeof *game);
    if (!game) {
        *error = (wits_error){WITS_ERROR_MEMORY, .message = "out of memory"};
        return NULL;
    }
    game->def = *def;
    game->plan = sandbox_plan_of(def->pack);
    wits_world_def world;
    wits_world_defaults(&world, sizeof world);
    world.pack = def->pack;
    world.seed = def->seed;
    world.tasks = def->tasks;
    world.allocator = def->allocator;
    world.path_budget = def->path_budget ? def->path_budget : world.path_budget;
    world.ray_budget = game->plan.ray_budget ? game->plan.ray_budget : world.ray_budget;
    world.ray_budget = def->ray_budget ? def->ray_budget : world.ray_budget;
    game->world = wits_world_create(&world, &game->failure);
    if (game->world && sandbox_allocate(game)) {
        if (game->plan.rounds > 0)
            sandbox_open_field(game);
        sandbox_spawn_newcomers(game);
        sandbox_carry_frames(game);
    }
    if (game->failure.result == WITS_OK)
        return game;
    *error = game->failure;
    sandbox_destroy(game);
    return NULL;
}

void sandbox_destroy(sandbox *game)
{
    if (!game)
        return;
    sandbox_release(game);
    wits_world_destroy(game->world);
    free(game);
}

double sandbox_now(const sandbox *game)
{
    return game->def.clock ? game->def.clock() : 0;
}

static void step_and_move(sandbox *game)
{
    const double start = sandbox_now(game);
    sandbox_expect_ok(game, WITS_NO_INDEX, wits_step(game->world, 1.0 / game->plan.rate));
    sandbox_heed_population(game);
    game->library_seconds += sandbox_now(game) - start;
    sandbox_move(game);
}

static void bury_the_dead(sandbox *game)
{
    uint32_t dies_when = sandbox_item(game->def.pack, WITS_DATA_ROOT, "rules.dies_when");
    for (uint32_t i = 0; i < game->actor_count; i++)
        if (game->actors[i].present && !game->actors[i].bodiless && sandbox_number(game, dies_when, i, 0) != 0) {
            sandbox_happen(game, SANDBOX_DIES, i, WITS_NO_INDEX, 0);
            sandbox_despawn(game, i);
        }
}

static void play_in_real_time(sandbox *game)
{
    step_and_move(game);
    sandbox_carry_frames(game);
    sandbox_watch_motion(game);
    sandbox_watch_contact(game);
    sandbox_read_events(game);
    for (uint32_t i = 0; i < game->actor_count; i++)
        if (game->actors[i].present)
            sandbox_control(game, i);
    sandbox_run_errands(game);
    bury_the_dead(game);
}

static void play_in_turns(sandbox *game)
{
    double start = sandbox_now(game);
    sandbox_fight(game);
    game->library_seconds += sandbox_now(game) - start;
    bury_the_dead(game);
    sandbox_call_battle(game);
}

bool sandbox_tick(sandbox *game, wits_error *error)
{
    game->failure.result = WITS_OK;
    game->happening_count = game->field.walked = 0;
    if (sandbox_is_over(game))
        return true;
    sandbox_play_timeline(game);
    sandbox_stir(game);
    sandbox_turn_tide(game);
    if (game->def.before_step)
        game->def.before_step(game->def.user, game);
    (game->field.board ? play_in_turns : play_in_real_time)(game);
    sandbox_judge(game);
    if (game->failure.result != WITS_OK)
        *error = game->failure;
    return game->failure.result == WITS_OK;
}

sandbox_plan sandbox_get_plan(const sandbox *game)
{
    return game->plan;
}

wits_world *sandbox_world(const sandbox *game)
{
    return game->world;
}

const sandbox_actor *sandbox_actors(const sandbox *game, uint32_t *count)
{
    if (count)
        *count = game->actor_count;
    return game->actors;
}

const char *sandbox_actor_name(const sandbox *game, uint32_t actor, char *text, size_t capacity)
{
    const sandbox_actor *a = &game->actors[actor];
    bool several = a->member > 0 || (actor + 1 < game->cast_count && a[1].cast == a->cast);
    if (several)
        snprintf(text, capacity, "%s#%u", wits_pack_text(game->def.pack, a->cast), a->member + 1);
    else
        snprintf(text, capacity, "%s", wits_pack_text(game->def.pack, a->cast));
    return text;
}

double sandbox_library_seconds(const sandbox *game)
{
    return game->library_seconds;
}
