#include "move/traffic.h"

#include "core/memory.h"
#include "facts/expression.h"
#include "facts/memory.h"
#include "move/shaping.h"
#include "sense/sensing.h"

static const float CELLS[] = {16, 96}; /* metres, of the two grids */

void wt_traffic_init(wt_sim *sim, wits_octree *const *octrees)
{
    sim->traffic->octrees = octrees;
    sim->traffic->hazards.size = sizeof(wt_hazard);
    sim->lists[WT_LIST_WATER].size = sizeof(float);
}

bool wt_traffic_open_charts(wt_sim *sim)
{
    for (wt_chart *chart = sim->traffic->charts; chart < sim->traffic->charts + WT_ROUTE_LANES; chart++)
        if (!chart->course && !(chart->course = wits_course_create(0, &sim->allocator, NULL)))
            return false;
    return true;
}

void wt_traffic_release(wt_sim *sim)
{
    wt_traffic *traffic = sim->traffic;
    for (int i = 0; i < WT_ROUTE_LANES; i++)
        wits_course_destroy(traffic->charts[i].course);
    wt_release(&sim->allocator, traffic->hazards.items);
    for (size_t i = 0; i < WT_COUNT(traffic->grids); i++)
        wt_neighbours_release(&traffic->grids[i], &sim->allocator);
}

static float reach_of(const wt_hazard *h)
{
    return h->radius + h->half_x + h->half_z + wt_max(h->below, h->above);
}

static void add(wt_traffic *traffic, wt_hazard hazard, bool large)
{
    wt_neighbours_add(&traffic->grids[large], hazard.position, traffic->hazards.count);
    traffic->widest[large] = wt_max(traffic->widest[large], reach_of(&hazard));
    traffic->fastest[large] = wt_max(traffic->fastest[large], wt_length(hazard.velocity));
    *(wt_hazard *)wt_list_at(&traffic->hazards, traffic->hazards.count++) = hazard;
}

static void add_fixtures(wt_sim *sim)
{
    const wt_list *list = &sim->lists[WT_LIST_FIXTURES];
    for (uint32_t i = 0; i < list->count; i++) {
        const wt_fixture *fixture = wt_list_at(list, i);
        const wits_fixture *f = &fixture->def;
        if (!f->active || !wt_closes_ground(f) || fixture->placement.frame != 0)
            continue;
        const wits_vec3 half = f->radius > 0 ? (wits_vec3){0, wt_max(f->radius, f->half_size.y), 0} : f->half_size;
        add(sim->traffic,
            (wt_hazard){fixture->placement.position,
                        {0, 0, 0},
                        fixture->placement.forward,
                        half.x,
                        half.z,
                        f->radius,
                        half.y,
                        half.y,
                        WT_NONE},
            true);
    }
}

bool wt_traffic_gather(wt_sim *sim)
{
    wt_traffic *traffic = sim->traffic;
    size_t most = 0;
    for (uint32_t i = 0; sim->tables.count.bulks > 0 && i < sim->tables.count.archetypes; i++)
        most += sim->tables.archetypes[i].medium != WITS_MEDIUM_LAND ? sim->pools[i].count : 0;
    if (most == 0)
        return true;
    most += sim->lists[WT_LIST_FIXTURES].count;
    traffic->hazards.count = 0;
    for (size_t i = 0; i < WT_COUNT(traffic->grids); i++) {
        traffic->widest[i] = traffic->fastest[i] = 0;
        if (!wt_neighbours_reset(&traffic->grids[i], &sim->allocator, (uint32_t)most))
            return false;
    }
    if (!wt_list_reserve(sim, &traffic->hazards, most))
        return false;
    /* By slot, so that ties fall the same way after a load. */
    for (uint32_t i = wt_next_body(sim, 0); i != WT_NONE; i = wt_next_body(sim, i + 1)) {
        const uint32_t index = sim->slots[i].archetype;
        const wt_archetype *a = &sim->tables.archetypes[index];
        if (a->medium == WITS_MEDIUM_LAND || (a->flags & WT_INSUBSTANTIAL))
            continue;
        wits_call call;
        wt_call_open(&call, sim, i, NULL);
        const wits_pose pose = wt_world_pose(sim, wt_pose_of(&call));
        const wits_bulk *bulk = &sim->tables.bulks[a->bulk];
        add(traffic,
            (wt_hazard){pose.position,
                        pose.velocity,
                        {0, 0, 1},
                        0,
                        0,
                        bulk->radius,
                        bulk->below,
                        bulk->above,
                        index,
                        a->medium != WITS_MEDIUM_SURFACE,
                        wt_entity_at(sim, i)},
            a->medium == WITS_MEDIUM_SURFACE);
    }
    add_fixtures(sim);
    for (size_t i = 0; i < WT_COUNT(traffic->grids); i++)
        wt_neighbours_build(&traffic->grids[i], CELLS[i]);
    return true;
}

/* Metres from its side to a point, as seen from above. */
static float apart_from(const wt_hazard *h, wits_vec3 offset)
{
    const float x = fabsf(offset.x * h->forward.z - offset.z * h->forward.x) - h->half_x;
    const float z = fabsf(offset.x * h->forward.x + offset.z * h->forward.z) - h->half_z;
    return (x > 0 && z > 0 ? sqrtf(x * x + z * z) : wt_max(x, z)) - h->radius;
}

float wt_room_from(const wt_hazard *h, const wits_bulk *bulk, wits_vec3 position, float seconds)
{
    const wits_vec3 offset = wt_sub(position, wt_along(h->position, h->velocity, seconds));
    /* What moves may not go on as it does now, so it gets a wider berth. */
    const float berth = h->entity ? 2 : 1;
    return wt_max((apart_from(h, offset) - bulk->radius) / (bulk->clearance * berth),
                  wt_max(offset.y - bulk->below - h->above, -offset.y - bulk->above - h->below) / bulk->headroom);
}

typedef struct survey {
    wits_call *call;
    const wt_craft *craft;
    const wt_voyage *voyage;
    wits_vec3 position;
    wt_vicinity *vicinity;
} survey;

/* Fixtures and hulls are part of the seascape, unless a hull is an enemy's. */
static bool is_known(const survey *s, const wt_hazard *h)
{
    const wits_call *call = s->call;
    const wt_archetype *own = wt_archetype_of(call);
    if (h->archetype == WT_NONE || (own->flags & WT_OMNISCIENT))
        return true;
    const wt_archetype *other = &call->sim->tables.archetypes[h->archetype];
    const uint32_t attitude = wt_attitude_to(call, h->archetype);
    const wt_pilot *pilot = wt_pilot_of(call);
    const wt_recollection *known = wt_recall(call, h->entity);
    return attitude == WT_FRIENDLY || (own->faction == 0 && other->faction == 0) ||
           (other->medium == WITS_MEDIUM_SURFACE && attitude != WT_HOSTILE) || (known && known->visible) ||
           (pilot->felt == h->entity && call->sim->clock.now < pilot->felt_until);
}

static void consider(void *context, const wt_neighbour *neighbour)
{
    const survey *s = context;
    const wt_sim *sim = s->call->sim;
    const wt_hazard *h = wt_list_at(&sim->traffic->hazards, neighbour->id);
    const uint32_t medium = h->entity ? sim->tables.archetypes[h->archetype].medium : WITS_MEDIUM_SURFACE;
    if (h->entity == wt_entity_at(sim, s->call->agent->index) ||
        (medium != WITS_MEDIUM_SURFACE &&
         (medium != s->craft->medium ||
          (s->voyage->attack && wt_entity_index(h->entity) + 1 == wt_mover_of(s->call)->trip.quarry))))
        return;
    const bool known = is_known(s, h);
    const wits_vec3 offset = wt_sub(s->position, h->position);
    float distance = wt_max(apart_from(h, offset), wt_max(offset.y - h->above, -offset.y - h->below));
    /* One that it does not know of takes no other's place from beyond its whiskers. */
    if (distance >
        (known ? (s->craft->top + wt_length(h->velocity)) * s->craft->horizon : s->craft->top * s->craft->horizon / 2) +
            2 * s->craft->octree->bulk.radius)
        return;
    /* One that comes up from astern keeps clear of the one ahead, which stands on until it is close. */
    const wits_vec3 ahead = wits_heading_direction(wt_pilot_of(s->call)->motion.heading);
    if (wt_dot(wt_unit(offset), ahead) > 0.5f && wt_dot(wt_unit(h->velocity), ahead) > 0.5f &&
        wt_room_from(h, &s->craft->octree->bulk, s->position, 0) > 1)
        return;
    /* A shoal must not crowd a hull out of its mind. */
    distance = medium == WITS_MEDIUM_SURFACE ? distance / 8 : distance;
    wt_vicinity *v = s->vicinity;
    uint32_t at = v->count;
    v->count += v->count < WT_HEEDED;
    for (; at > 0 && (distance < v->distances[at - 1] || (distance == v->distances[at - 1] && h < v->hazards[at - 1]));
         at--)
        if (at < WT_HEEDED) {
            v->hazards[at] = v->hazards[at - 1];
            v->distances[at] = v->distances[at - 1];
            v->known[at] = v->known[at - 1];
        }
    if (at < WT_HEEDED) {
        v->hazards[at] = h;
        v->distances[at] = distance;
        v->known[at] = known;
    }
}

void wt_survey(wits_call *call, const wt_craft *craft, const wt_voyage *voyage, wt_vicinity *vicinity)
{
    const wt_traffic *traffic = call->sim->traffic;
    survey s = {call, craft, voyage, wt_pilot_of(call)->motion.position, vicinity};
    vicinity->count = 0;
    for (size_t i = craft->medium == WITS_MEDIUM_SURFACE; i < WT_COUNT(traffic->grids); i++)
        wt_neighbours_visit(&traffic->grids[i], s.position,
                            1.5f * ((craft->top + traffic->fastest[i]) * craft->horizon + traffic->widest[i] +
                                    2 * craft->octree->bulk.radius),
                            consider, &s);
}

wits_vec3 wt_flock_pull(wits_call *call, const wt_vicinity *vicinity)
{
    const float spacing = wt_min(wt_trait(call, WT_AMOUNT_flock), 1e4f);
    const wits_vec3 position = wt_pilot_of(call)->motion.position;
    wits_vec3 middle = {0, 0, 0}, way = middle, apart = middle;
    float count = 0;
    for (uint32_t i = 0; spacing > 0 && i < vicinity->count; i++) {
        const wt_hazard *mate = vicinity->hazards[i];
        const wits_vec3 offset = wt_sub(mate->position, position);
        const float distance = wt_length(offset);
        if (mate->archetype != call->sim->slots[call->agent->index].archetype || !vicinity->known[i])
            continue;
        middle = wt_add(middle, offset);
        way = wt_add(way, wt_unit(mate->velocity));
        apart = wt_along(apart, wt_unit(offset), -wt_max(1 - distance / spacing, 0));
        count++;
    }
    if (count == 0)
        return apart;
    const wits_vec3 together = wt_limit(wt_scale(middle, 0.2f / (count * spacing)), 0.6f);
    return wt_limit(wt_along(wt_add(together, apart), way, 0.3f / count), 0.8f);
}
