#include "cli/tools/twins.h"

#include "cli/tools/error.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct twins {
    sandbox *first, *second;
    wits_input *inputs; /* the first run's in this tick */
    bool *fixed;        /* for each actor: the second run takes its input from the first */
    bool *perceived;    /* for each actor, in this tick of the first run */
    bool judge_omniscient;
    cli_twins result;
} twins;

/* Whether a sense of any agent has reported the entity in the step just taken, or still does. */
static bool is_perceived(const wits_world *world, wits_entity entity)
{
    wits_memory memory;
    for (wits_entity agent = wits_next_entity(world, 0); agent; agent = wits_next_entity(world, agent))
        for (uint32_t i = 0; wits_get_memory(world, agent, i, &memory); i++)
            if (memory.entity == entity && memory.visible)
                return true;
    /* The sixth sense and shadows do not say whom they are of. */
    wits_alertness alertness;
    for (wits_entity agent = wits_next_entity(world, 0); agent; agent = wits_next_entity(world, agent))
        if (wits_get_alertness(world, agent, &alertness) == WITS_OK && alertness.clue_age == 0 &&
            (alertness.clue_kind == wits_name_of("presence") || alertness.clue_kind == wits_name_of("shadow")))
            return true;
    /* One who is seen and forgotten in the same step leaves only this behind. */
    wits_event event;
    for (uint32_t i = 0; wits_get_event(world, i, &event); i++)
        if (event.other == entity && (event.type == WITS_EVENT_SIGHTED || event.reason == WITS_REASON_CHOICE))
            return true;
    return false;
}

/* Bodies also know of their allies, and of whoever they could touch within a step. */
static bool is_felt(const sandbox *game, const sandbox_actor *player)
{
    const wits_world *world = sandbox_world(game);
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(game, &count);
    const float seconds = wt_seconds(world->state->sim.clock.step);
    wits_entity_info own, other;
    if (wits_get_info(world, player->entity, &own) != WITS_OK)
        return false;
    for (const sandbox_actor *a = actors; a < actors + count; a++) {
        wits_input input;
        if (a->scripted || wits_get_info(world, a->entity, &other) != WITS_OK ||
            wits_get_input(world, a->entity, &input) != WITS_OK || input.speed == 0)
            continue;
        const bool allied = own.faction == other.faction ||
                            wt_attitude_between(&world->state->sim.tables, other.faction, own.faction) == WT_FRIENDLY;
        if (wt_flat_distance(a->pose.position, player->pose.position) <
            own.radius + other.radius + 3 * input.speed * seconds + (allied ? 7 : 0.05f))
            return true;
    }
    return false;
}

static bool is_omniscient(const wits_world *world, wits_entity entity)
{
    wits_call call;
    return wt_call_peek(&call, &world->state->sim, entity) && (wt_archetype_of(&call)->flags & WT_OMNISCIENT);
}

/* This runs straight after the step, before a death can take a witness away. */
static void record(void *user, uint32_t actor, wits_input *input)
{
    twins *t = user;
    const sandbox_actor *a = &sandbox_actors(t->first, NULL)[actor];
    const wits_world *world = sandbox_world(t->first);
    t->inputs[actor] = *input;
    t->fixed[actor] = a->scripted || (!t->judge_omniscient && is_omniscient(world, a->entity));
    t->perceived[actor] = a->scripted && (is_perceived(world, a->entity) || is_felt(t->first, a));
}

/* A script that is held up in the second run must still set its stance when the first does. */
static void copy_blackboards(void *user, sandbox *game)
{
    twins *t = user;
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(game, &count);
    wits_key_info key;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; actors[i].scripted && wits_get_key(sandbox_world(game), actors[i].entity, k, &key); k++)
            if (key.kind == WITS_KEY_BLACKBOARD)
                wits_set_value(sandbox_world(t->second), actors[i].entity,
                               wits_pack_text(wits_world_get_info(sandbox_world(game)).pack, key.name), key.value);
}

static wits_pose hiding_place(uint32_t actor)
{
    return (wits_pose){{-40000, 300, 50000 + (float)actor}, {-1, 0, 1}, {2, 0, -3}, 0};
}

/* Directors and the level of detail may know where a viewer is, so it is back in its place while they run. */
static void show_viewers(void *user, const char *part)
{
    twins *t = user;
    const bool shown = !part || strcmp(part, "decide") == 0 || strcmp(part, "organise") == 0;
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(t->second, &count);
    wits_call call;
    for (uint32_t i = 0; i < count; i++)
        if (actors[i].scripted && !t->perceived[i] &&
            wt_call_peek(&call, &sandbox_world(t->second)->state->sim, actors[i].entity) &&
            (wt_archetype_of(&call)->flags & WT_VIEWS))
            *wt_pose_of(&call) = shown ? actors[i].pose : hiding_place(i);
}

static void hide_players(void *user, sandbox *game)
{
    twins *t = user;
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(game, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!actors[i].scripted || !actors[i].present || t->perceived[i])
            continue;
        const wits_pose elsewhere = hiding_place(i);
        t->result.hidden += wits_set_pose(sandbox_world(game), actors[i].entity, &elsewhere) == WITS_OK;
    }
}

static void compare(void *user, uint32_t actor, wits_input *input)
{
    twins *t = user;
    if (t->fixed[actor]) {
        *input = t->inputs[actor];
    } else if (t->result.tick == 0 &&
               wits_hash_bytes(0, input, sizeof *input) != wits_hash_bytes(0, &t->inputs[actor], sizeof *input)) {
        t->result.tick = wits_world_get_info(sandbox_world(t->first)).tick;
        sandbox_actor_name(t->first, actor, t->result.agent, sizeof t->result.agent);
        for (int i = 0; i < 2; i++) {
            const sandbox *game = i ? t->second : t->first;
            wits_entity_info info = {0};
            wits_get_info(sandbox_world(game), sandbox_actors(game, NULL)[actor].entity, &info);
            snprintf(t->result.doing[i], sizeof t->result.doing[i], "%s",
                     wits_pack_text(wits_world_get_info(sandbox_world(game)).pack, info.doing));
        }
    }
}

bool cli_play_twins(const wits_pack *pack, uint64_t seed, bool judge_omniscient, cli_twins *result, wits_error *error)
{
    sandbox_plan plan = sandbox_plan_of(pack);
    twins t = {.judge_omniscient = judge_omniscient};
    /* A player's own searches, and the rays at him, differ between the runs, so budgets must not run short. */
    sandbox_def def = {pack,
                       seed,
                       .path_budget = 1u << 30,
                       .ray_budget = 1u << 28,
                       .before_step = copy_blackboards,
                       .filter_input = record,
                       .user = &t};
    t.first = sandbox_create(&def, error);
    def.before_step = hide_players;
    def.filter_input = compare;
    t.second = t.first ? sandbox_create(&def, error) : NULL;
    uint32_t count = 0;
    if (t.second) {
        wits_set_profile(sandbox_world(t.second), show_viewers, &t);
        sandbox_actors(t.first, &count);
    }
    t.inputs = calloc(count + 1, sizeof *t.inputs);
    t.fixed = calloc(count + 1, sizeof *t.fixed);
    t.perceived = calloc(count + 1, sizeof *t.perceived);
    bool ok = t.second && ((t.inputs && t.fixed && t.perceived) || cli_fail(error, WITS_ERROR_MEMORY, "out of memory"));
    for (uint64_t tick = 0; ok && tick < plan.ticks && t.result.tick == 0 && !sandbox_is_over(t.first); tick++)
        ok = sandbox_tick(t.first, error) && sandbox_tick(t.second, error);
    *result = t.result;
    free(t.inputs);
    free(t.fixed);
    free(t.perceived);
    sandbox_destroy(t.first);
    sandbox_destroy(t.second);
    return ok;
}
