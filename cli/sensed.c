#include "cli/sensed.h"

#include "cli/props.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_WATCHED = 12, /* agents whose sightings, rays and searches are drawn */
    MOST_OUTLINES = 48,
    MOST_MOMENTS = 8, /* sightings, losses and near misses of one agent */
    MOST_OBSTACLES = 3,
    LOOK_RAYS = 8,
    MOST_RAYS = MOST_WATCHED * (MOST_MOMENTS + 1) * LOOK_RAYS,
    MOST_SPOTS = 256,
    MOST_CRUMBS = 4096,
    MOST_SPECKS = MOST_CRUMBS + MOST_WATCHED * MOST_SPOTS + MOST_RAYS,
    LOOK_LASTS = 250000 /* microseconds before the end in which a look counts as the last */
};

typedef struct watched {
    uint32_t actor, moments;
    bool outlined;
    wits_name obstacles[MOST_OBSTACLES]; /* that have hidden someone from it */
    uint64_t looked_at;
    wits_sight_line lines[LOOK_RAYS]; /* of its latest look */
    wits_vec3 belief[MOST_SPOTS];     /* at its widest */
    uint32_t line_count, spot_count;
} watched;

struct cli_sensed {
    watched agents[MOST_WATCHED];
    cli_outline outlines[MOST_OUTLINES];
    cli_prop props[CLI_MOST_PROPS];
    cli_ray rays[MOST_RAYS];
    cli_speck specks[MOST_SPECKS];
    uint32_t agent_count, outline_count, prop_count, ray_count, speck_count, crumb_count;
    wits_handle last_crumb;
};

static const sandbox_actor *actor_at(const sandbox *game, uint32_t actor)
{
    return &sandbox_actors(game, NULL)[actor];
}

static const wits_pack *pack_of(const sandbox *game)
{
    return wits_world_get_info(sandbox_world(game)).pack;
}

static wits_vec3 at_height(wits_vec3 point, float height)
{
    return (wits_vec3){point.x, height, point.z};
}

cli_sensed *cli_sensed_create(const sandbox *game)
{
    wits_set_trace(sandbox_world(game), 0, WITS_TRACE_CHANGES);
    return calloc(1, sizeof(cli_sensed));
}

void cli_sensed_destroy(cli_sensed *sensed)
{
    for (uint32_t i = 0; sensed && i < sensed->outline_count; i++)
        free((void *)sensed->outlines[i].ends);
    free(sensed);
}

/* NULL for a scripted player, and for agents beyond the first few that do anything worth drawing. */
static watched *watch(cli_sensed *s, const sandbox *game, uint32_t actor)
{
    for (uint32_t i = 0; i < s->agent_count; i++)
        if (s->agents[i].actor == actor)
            return &s->agents[i];
    if (actor == WITS_NO_INDEX || actor_at(game, actor)->scripted || s->agent_count == MOST_WATCHED)
        return NULL;
    s->agents[s->agent_count].actor = actor;
    return &s->agents[s->agent_count++];
}

typedef struct view {
    const cli_sensed *sensed;
    const wits_world *world;
    const wits_geometry *level;
    wits_entity entity;
    uint32_t index;
    wits_basis basis;
} view;

/* Whether a line passes through a shut door, or a box of no material. */
static bool is_barred(const cli_prop *p, wits_vec3 from, wits_vec3 to)
{
    if (p->kind > CLI_PROP_DOOR || p->off || p->material || p->radius > 0)
        return false;
    const wits_basis box =
        wits_basis_of(at_height(p->position, p->position.y + p->half_size.y), p->forward, (wits_vec3){0, 1, 0});
    const wits_vec3 a = wits_bearing_of(&box, from).local, b = wits_bearing_of(&box, to).local;
    const float axes[3][3] = {
        {a.x, b.x - a.x, p->half_size.x}, {a.y, b.y - a.y, p->half_size.y}, {a.z, b.z - a.z, p->half_size.z}};
    float enters = 0, leaves = 1;
    for (int i = 0; i < 3; i++) {
        const float first = (-axes[i][2] - axes[i][0]) / axes[i][1], second = (axes[i][2] - axes[i][0]) / axes[i][1];
        enters = fmaxf(enters, fminf(first, second));
        leaves = fminf(leaves, fmaxf(first, second));
    }
    return enters <= leaves;
}

/* Whether the sensor reaches any of a figure that stands there, or else its own axis does. */
static bool is_in_view(void *context, wits_vec3 feet)
{
    const view *v = context;
    const wits_vec3 eye = v->basis.origin, axis = v->basis.z;
    const float rise = axis.y * hypotf(feet.x - eye.x, feet.z - eye.z) / fmaxf(hypotf(axis.x, axis.z), 0.01f);
    const float heights[] = {feet.y + 1.6f, feet.y + 0.9f, feet.y + 0.3f, eye.y + rise};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        const wits_vec3 point = at_height(feet, heights[i]);
        bool seen =
            wits_sensor_contains(v->world, v->entity, v->index, point) && !wits_geometry_blocks(v->level, eye, point);
        for (uint32_t k = 0; seen && k < v->sensed->prop_count; k++)
            seen = !is_barred(&v->sensed->props[k], eye, point);
        if (seen)
            return true;
    }
    return false;
}

static bool holds(const wits_world *world, wits_entity entity, uint32_t sensor, wits_entity other)
{
    wits_vec3 point;
    for (uint32_t i = 0; wits_get_point(world, other, i, &point); i++)
        if (wits_sensor_contains(world, entity, sensor, point))
            return true;
    return false;
}

/* Of the sensors that have `other` in them, or with 0 of all. */
static void add_outlines(cli_sensed *s, const sandbox *game, uint32_t actor, wits_entity other)
{
    view v = {s, sandbox_world(game), wits_pack_geometry(pack_of(game)), actor_at(game, actor)->entity};
    wits_sensor_info info;
    for (; s->outline_count < MOST_OUTLINES && wits_get_sensor(v.world, v.entity, v.index, &info); v.index++) {
        if (info.far_distance <= 0 || (other && !holds(v.world, v.entity, v.index, other)))
            continue;
        /* A box's corners lie beyond its range, and it may start behind. */
        const float reach = fmaxf(info.far_distance, -info.near_distance) * (info.kind >= WITS_SHAPE_BOX ? 2.0f : 1.0f);
        v.basis = info.basis;
        s->outlines[s->outline_count] = cli_trace_outline(
            is_in_view, &v, at_height(info.basis.origin, actor_at(game, actor)->pose.position.y), reach);
        s->outlines[s->outline_count++].track = actor;
    }
}

static void add_speck(cli_sensed *s, cli_speck_kind kind, uint32_t track, wits_vec3 position)
{
    if (s->speck_count < MOST_SPECKS)
        s->specks[s->speck_count++] = (cli_speck){kind, track, position};
}

/* Those of the latest look that aim at `other`, or with 0 all of them. */
static void add_rays(cli_sensed *s, const sandbox *game, const watched *agent, wits_entity other)
{
    const float floor = actor_at(game, agent->actor)->pose.position.y;
    for (const wits_sight_line *l = agent->lines; l < agent->lines + agent->line_count && s->ray_count < MOST_RAYS;
         l++) {
        if (other && l->target != other)
            continue;
        const char *blocker = l->obstacle ? wits_pack_text(pack_of(game), l->obstacle) : "";
        s->rays[s->ray_count++] =
            (cli_ray){agent->actor, at_height(l->from, floor), l->end, l->to, l->reason ? blocker : NULL};
        add_speck(s, CLI_SPECK_POINT, agent->actor, at_height(l->to, floor));
    }
}

static void note_looks(cli_sensed *s, const sandbox *game, uint64_t now)
{
    wits_sight_line line;
    for (uint32_t i = 0; wits_get_sight_line(sandbox_world(game), i, &line); i++) {
        watched *agent = line.purpose == WITS_RAY_SIGHT && line.target
                             ? watch(s, game, sandbox_find_actor(game, line.observer))
                             : NULL;
        if (!agent)
            continue;
        agent->line_count = agent->looked_at == now ? agent->line_count : 0;
        agent->looked_at = now;
        if (agent->line_count < LOOK_RAYS)
            agent->lines[agent->line_count++] = line;
    }
}

/* The first time that each occluder hides someone whom the agent would otherwise have in view. */
static void note_near_misses(cli_sensed *s, const sandbox *game, watched *agent)
{
    for (const wits_sight_line *l = agent->lines; l < agent->lines + agent->line_count; l++) {
        wits_name *known = agent->obstacles;
        while (known < agent->obstacles + MOST_OBSTACLES && *known && *known != l->obstacle)
            known++;
        if (l->obstacle && known < agent->obstacles + MOST_OBSTACLES && !*known) {
            *known = l->obstacle;
            agent->moments++;
            add_rays(s, game, agent, l->target);
        }
    }
}

static void note_happening(cli_sensed *s, const sandbox *game, const sandbox_happening *h, uint64_t now)
{
    const bool of_sight = (h->kind == SANDBOX_SEES || h->kind == SANDBOX_LOSES) && h->other != WITS_NO_INDEX;
    watched *agent = of_sight || h->kind == SANDBOX_SEARCHES ? watch(s, game, h->actor) : NULL;
    if (!agent || !of_sight)
        return;
    if (agent->looked_at == now && agent->moments++ < MOST_MOMENTS)
        add_rays(s, game, agent, actor_at(game, h->other)->entity);
    if (h->kind == SANDBOX_SEES && !agent->outlined) {
        agent->outlined = true;
        s->prop_count = cli_list_props(sandbox_world(game), s->props);
        add_outlines(s, game, h->actor, actor_at(game, h->other)->entity);
    }
}

/* A stimulus that has begun to fade is one that lasts. */
static void note_crumbs(cli_sensed *s, const wits_world *world)
{
    wits_stimulus_info info;
    for (uint32_t i = 0; s->crumb_count < MOST_CRUMBS && wits_get_stimulus(world, i, &info); i++) {
        if (info.handle <= s->last_crumb || info.strength >= 1)
            continue;
        s->last_crumb = info.handle;
        bool is_new = true;
        for (const cli_speck *old = s->specks; is_new && old < s->specks + s->speck_count; old++)
            is_new = old->kind != CLI_SPECK_CRUMB || fabsf(old->position.x - info.position.x) +
                                                             fabsf(old->position.y - info.position.y) +
                                                             fabsf(old->position.z - info.position.z) >
                                                         0.5f;
        s->crumb_count += is_new;
        if (is_new)
            add_speck(s, CLI_SPECK_CRUMB, WITS_NO_INDEX, info.position);
    }
}

void cli_sensed_follow(cli_sensed *s, const sandbox *game)
{
    const wits_world *world = sandbox_world(game);
    const uint64_t now = wits_world_get_info(world).time;
    note_looks(s, game, now);
    note_crumbs(s, world);
    uint32_t count;
    const sandbox_happening *happenings = sandbox_happenings(game, &count);
    for (uint32_t i = 0; i < count; i++)
        note_happening(s, game, &happenings[i], now);
    for (watched *agent = s->agents; agent < s->agents + s->agent_count; agent++) {
        if (agent->looked_at == now)
            note_near_misses(s, game, agent);
        const wits_entity entity = actor_at(game, agent->actor)->entity;
        const uint32_t spots = wits_get_belief(world, entity, NULL, 0);
        if (spots > agent->spot_count && spots <= MOST_SPOTS)
            agent->spot_count = wits_get_belief(world, entity, agent->belief, MOST_SPOTS);
    }
}

void cli_sensed_finish(cli_sensed *s, const sandbox *game, cli_picture *picture)
{
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(game, &count);
    s->prop_count = cli_list_props(sandbox_world(game), s->props);
    for (uint32_t i = 0; i < count; i++)
        if (!actors[i].scripted)
            add_outlines(s, game, i, 0);
    for (const watched *agent = s->agents; agent < s->agents + s->agent_count; agent++) {
        if (wits_world_get_info(sandbox_world(game)).time - agent->looked_at <= LOOK_LASTS)
            add_rays(s, game, agent, 0);
        for (uint32_t i = 0; i < agent->spot_count; i++)
            add_speck(s, CLI_SPECK_BELIEF, agent->actor, agent->belief[i]);
    }
    picture->outlines = s->outlines;
    picture->outline_count = s->outline_count;
    picture->props = s->props;
    picture->prop_count = s->prop_count;
    picture->rays = s->rays;
    picture->ray_count = s->ray_count;
    picture->specks = s->specks;
    picture->speck_count = s->speck_count;
}
