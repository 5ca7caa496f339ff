#include "sense/sight.h"

#include "core/maths.h"
#include "core/memory.h"
#include "facts/expression.h"
#include "facts/memory.h"

static const float CELL_SIZE = 16;

static uint8_t attitude_between(const wt_tables *tables, wits_name from, wits_name to)
{
    for (const wt_relation *r = tables->relations; r < tables->relations + tables->count.relations; r++)
        if (r->from == from && r->to == to && r->attitude <= WT_HOSTILE)
            return (uint8_t)r->attitude;
    return from == to && from != 0 ? WT_FRIENDLY : WT_NEUTRAL;
}

bool wt_sensing_init(wt_sim *sim, const wits_geometry *geometry)
{
    const wt_tables *tables = &sim->tables;
    size_t count = tables->count.archetypes;
    wt_sensing *sensing = sim->sensing;
    sensing->geometry = geometry;
    sensing->attitudes = wt_allocate(&sim->allocator, count, count);
    sensing->watched = wt_allocate(&sim->allocator, count, sizeof(bool));
    if (!sensing->attitudes || !sensing->watched)
        return false;
    for (size_t i = 0; i < count * count; i++) {
        const wt_archetype *observer = &tables->archetypes[i / count];
        const wt_archetype *other = &tables->archetypes[i % count];
        sensing->attitudes[i] = attitude_between(tables, observer->faction, other->faction);
        for (uint32_t k = 0; k < observer->sensors.count && (other->flags & WT_HAS_BODY); k++)
            if (tables->sensors[observer->sensors.first + k].attitudes >> sensing->attitudes[i] & 1)
                sensing->watched[i % count] = true;
    }
    return true;
}

void wt_sensing_release(wt_sim *sim)
{
    wt_neighbours_release(&sim->sensing->bodies, &sim->allocator);
    wt_release(&sim->allocator, sim->sensing->attitudes);
    wt_release(&sim->allocator, sim->sensing->watched);
}

bool wt_sensors_fit(const wt_tables *tables, const wt_archetype *archetype)
{
    for (uint32_t i = 0; i < archetype->sensors.count; i++) {
        const wt_sensor *sensor = &tables->sensors[archetype->sensors.first + i];
        if (!wt_expression_fits(tables, sensor->angle, archetype) ||
            !wt_expression_fits(tables, sensor->near_distance, archetype) ||
            !wt_expression_fits(tables, sensor->far_distance, archetype))
            return false;
    }
    return archetype->sensors.count <= WT_MAX_SENSORS && archetype->max_memories <= WT_MAX_MEMORIES &&
           wt_expression_fits(tables, archetype->memory_span, archetype) &&
           (archetype->sensors.count == 0 || (archetype->max_memories > 0 && archetype->memory_span != WT_NONE));
}

static wits_vec3 eye_of(const wt_archetype *archetype, const wits_pose *world_pose)
{
    return wt_add(world_pose->position, (wits_vec3){0, archetype->eye_height, 0});
}

bool wt_sensing_prepare(wt_sim *sim)
{
    wt_neighbours *bodies = &sim->sensing->bodies;
    if (!wt_neighbours_reset(bodies, &sim->allocator, sim->clock.entity_count))
        return false;
    for (uint32_t i = 0; i < sim->tables.count.archetypes; i++) {
        const wt_pool *pool = &sim->pools[i];
        for (uint32_t row = 0; sim->sensing->watched[i] && row < pool->count; row++) {
            const uint32_t *record = wt_pool_record(pool, row);
            wits_pose pose = wt_world_pose(sim, (const wits_pose *)(record + pool->layout.at[WT_PART_BODY]));
            wt_neighbours_add(bodies, eye_of(pool->layout.archetype, &pose), ((const wt_agent *)record)->index);
        }
    }
    wt_neighbours_build(bodies, CELL_SIZE);
    return true;
}

wits_cone wt_cone_of(wits_call *call, const wt_sensor *sensor)
{
    wits_pose pose = wt_world_pose(call->sim, wt_pose_of(call));
    wits_vec3 forward = wt_unit(wt_flat(pose.forward));
    return (wits_cone){eye_of(wt_archetype_of(call), &pose),
                       wt_dot(forward, forward) > 0 ? forward : (wits_vec3){0, 0, 1},
                       wt_clamp(wt_evaluate(call, sensor->angle).number, 0, 360),
                       wt_clamp(wt_evaluate(call, sensor->near_distance).number, 0, WT_MAX_COORDINATE),
                       wt_clamp(wt_evaluate(call, sensor->far_distance).number, 0, WT_MAX_COORDINATE)};
}

typedef struct sighting {
    float rank; /* lower is kept first */
    uint32_t index;
} sighting;

/* One agent's look around. */
typedef struct look {
    wits_call *call;
    const wt_sensor *sensors;
    const uint8_t *attitudes; /* to each archetype */
    uint32_t cone_count, seen_count;
    wits_cone cones[WT_MAX_SENSORS];
    float edges[WT_MAX_SENSORS];        /* the cosine of half of each cone's angle */
    sighting seen[WT_MAX_MEMORIES + 1]; /* the best so far, in order */
} look;

/* WITS_REASON_NONE if a cone that looks for this attitude holds the point. */
static wits_reason test_cones(const look *l, wits_vec3 point, uint32_t attitude)
{
    wits_reason miss = WITS_REASON_OUT_OF_RANGE;
    wits_vec3 offset = wt_sub(point, l->cones[0].eye);
    float distance = wt_length(offset);
    for (uint32_t i = 0; i < l->cone_count; i++) {
        const wits_cone *cone = &l->cones[i];
        if (!(l->sensors[i].attitudes >> attitude & 1) || distance > cone->far_distance ||
            distance < cone->near_distance)
            continue;
        if (cone->angle >= 360 || wt_dot(offset, cone->forward) >= l->edges[i] * wt_length(wt_flat(offset)))
            return WITS_REASON_NONE;
        miss = WITS_REASON_OUTSIDE_CONE;
    }
    return miss;
}

static bool comes_before(sighting a, sighting b)
{
    return a.rank < b.rank || (a.rank == b.rank && a.index < b.index);
}

static void trace_miss(const look *l, const wt_neighbour *body, wits_reason reason)
{
    wits_event *record = l->call->trace_level == WITS_TRACE_ALL ? wt_note(l->call, WITS_TRACE_MISSED, reason) : NULL;
    if (!record)
        return;
    record->other = wt_entity_at(l->call->sim, body->id);
    wits_hit hit;
    if (reason == WITS_REASON_BLOCKED &&
        wits_geometry_cast(l->call->sim->sensing->geometry, l->cones[0].eye, body->position, &hit))
        record->value = wits_place_value(hit.point, 0);
}

/* Keeps the best that memory has room for, whatever order they come in: the target, hostiles, then the nearest. */
static void consider(void *context, const wt_neighbour *body)
{
    look *l = context;
    const wt_sim *sim = l->call->sim;
    uint32_t attitude = l->attitudes[sim->slots[body->id].archetype];
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < l->cone_count; i++)
        wanted |= l->sensors[i].attitudes;
    if (body->id == l->call->agent->index || !(wanted >> attitude & 1))
        return;
    sighting candidate = {wt_distance(body->position, l->cones[0].eye) + (attitude == WT_HOSTILE ? 0 : 1e5f), body->id};
    if (wt_entity_at(sim, body->id) == wt_memory_of(l->call)->target)
        candidate.rank = -1;
    uint32_t room = wt_archetype_of(l->call)->max_memories;
    wits_reason miss = test_cones(l, body->position, attitude);
    if (!miss && l->seen_count == room && !comes_before(candidate, l->seen[room - 1]))
        miss = WITS_REASON_CROWDED;
    if (!miss && wits_geometry_blocks(sim->sensing->geometry, l->cones[0].eye, body->position))
        miss = WITS_REASON_BLOCKED;
    if (miss) {
        trace_miss(l, body, miss);
        return;
    }
    uint32_t at = l->seen_count;
    for (; at > 0 && comes_before(candidate, l->seen[at - 1]); at--)
        l->seen[at] = l->seen[at - 1];
    l->seen[at] = candidate;
    l->seen_count += l->seen_count < room;
}

static bool is_seen(const look *l, wits_entity entity)
{
    for (uint32_t i = 0; i < l->seen_count; i++)
        if (wt_entity_at(l->call->sim, l->seen[i].index) == entity)
            return true;
    return false;
}

static void note_sight(wits_call *call, wits_event_type type, wits_reason reason, const wt_recollection *known)
{
    wits_event *event = wt_note(call, type, reason);
    if (event) {
        event->other = known->entity;
        event->value = wits_place_value(known->pose.position, known->pose.frame);
    }
}

/* The reason is for the game and the trace. The brain cannot read it. */
static wits_reason why_lost(const look *l, const wt_recollection *known)
{
    wits_call other;
    if (!wt_call_peek(&other, l->call->sim, known->entity))
        return WITS_REASON_VANISHED;
    wits_pose pose = wt_world_pose(other.sim, wt_pose_of(&other));
    wits_vec3 point = eye_of(wt_archetype_of(&other), &pose);
    wits_reason miss = test_cones(l, point, l->attitudes[other.sim->slots[other.agent->index].archetype]);
    if (miss)
        return miss;
    return wits_geometry_blocks(other.sim->sensing->geometry, l->cones[0].eye, point) ? WITS_REASON_BLOCKED
                                                                                      : WITS_REASON_CROWDED;
}

/* An entity that is despawned out of sight stays in memory: the agent cannot know. */
static bool update_the_unseen(const look *l)
{
    wits_call *call = l->call;
    wt_memory *memory = wt_memory_of(call);
    bool changed = false;
    for (uint32_t i = memory->count; i-- > 0;) {
        wt_recollection *known = wt_recollection_at(memory, i);
        if (is_seen(l, known->entity))
            continue;
        wits_reason reason = WITS_REASON_FADED;
        if (known->visible) {
            reason = why_lost(l, known);
            known->visible = false;
            note_sight(call, WITS_EVENT_LOST_SIGHT, reason, known);
            changed = true;
        }
        if (reason == WITS_REASON_VANISHED || wt_seconds(call->sim->clock.now - known->seen_at) >
                                                  wt_evaluate(call, wt_archetype_of(call)->memory_span).number) {
            wt_forget(call, known, reason == WITS_REASON_VANISHED ? reason : WITS_REASON_FADED);
            changed = true;
        }
    }
    return changed;
}

/* Fewer are seen than memory holds, so a full one always has an unseen entry to give up: the oldest. */
static wt_recollection *make_room(const look *l)
{
    wt_memory *memory = wt_memory_of(l->call);
    if (memory->count == wt_archetype_of(l->call)->max_memories) {
        wt_recollection *oldest = NULL;
        for (uint32_t i = 0; i < memory->count; i++) {
            wt_recollection *known = wt_recollection_at(memory, i);
            if (!is_seen(l, known->entity) && (!oldest || known->seen_at < oldest->seen_at))
                oldest = known;
        }
        wt_forget(l->call, oldest ? oldest : wt_recollection_at(memory, 0), WITS_REASON_CROWDED);
    }
    return wt_recollection_at(memory, memory->count++);
}

static void memorise(const look *l, uint32_t index)
{
    const wt_sim *sim = l->call->sim;
    wits_call other;
    wt_call_open(&other, sim, index, NULL);
    wt_recollection *known = wt_recall(l->call, wt_entity_at(sim, index));
    bool was_visible = known && known->visible;
    uint64_t since = was_visible ? known->since : sim->clock.now;
    if (!known)
        known = make_room(l);
    *known = (wt_recollection){.entity = wt_entity_at(sim, index),
                               .seen_at = sim->clock.now,
                               .since = since,
                               .pose = *wt_pose_of(&other),
                               .faction = wt_archetype_of(&other)->faction,
                               .archetype = wt_archetype_of(&other)->shown_name,
                               .attitude = l->attitudes[sim->slots[index].archetype],
                               .visible = true};
    wt_memorise_facts(&sim->tables, known, other.keys);
    if (!was_visible)
        note_sight(l->call, WITS_EVENT_SIGHTED, WITS_REASON_NONE, known);
}

void wt_sense(wits_call *call)
{
    const wt_sim *sim = call->sim;
    const wt_archetype *archetype = wt_archetype_of(call);
    look l = {.call = call,
              .sensors = sim->tables.sensors + archetype->sensors.first,
              .attitudes =
                  sim->sensing->attitudes + (size_t)(archetype - sim->tables.archetypes) * sim->tables.count.archetypes,
              .cone_count = archetype->sensors.count};
    float reach = 0;
    for (uint32_t i = 0; i < l.cone_count; i++) {
        l.cones[i] = wt_cone_of(call, &l.sensors[i]);
        l.edges[i] = wt_cos(l.cones[i].angle / 2);
        reach = wt_max(reach, l.cones[i].far_distance);
    }
    wt_neighbours_visit(&sim->sensing->bodies, l.cones[0].eye, reach, consider, &l);
    bool changed = update_the_unseen(&l);
    for (uint32_t i = 0; i < l.seen_count; i++)
        memorise(&l, l.seen[i].index);
    if (changed || l.seen_count > 0) {
        wt_choose_target(call);
        wt_wake_brain(call);
    }
    call->wake = wt_next_beat(sim, call->agent->index, archetype->sense_every);
}

void wt_lose_sight_of_all(wits_call *call, wits_reason reason)
{
    for (uint32_t i = 0; wt_has_part(call, WT_PART_MEMORY) && i < wt_memory_of(call)->count; i++) {
        wt_recollection *known = wt_recollection_at(wt_memory_of(call), i);
        if (known->visible)
            note_sight(call, WITS_EVENT_LOST_SIGHT, reason, known);
        known->visible = false;
    }
}
