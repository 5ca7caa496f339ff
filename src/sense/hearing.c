#include "sense/hearing.h"

#include "core/maths.h"
#include "core/value.h"
#include "sense/level.h"
#include "sense/solid.h"

static const wits_vec3 OFF_FLOOR = {0, 0.3f, 0}; /* so that feet are clearly in one room, and not in the one below */
static const float SNAP = 3;                     /* metres from the navmesh at which a sound still follows it */

enum {
    MOST_WORK = 4000, /* of a path search; a sound that needs more has gone too far round */
    MOST_CORNERS = 32
};

static wits_name room_at(const wt_sim *sim, wits_vec3 point)
{
    const wt_placed *room = wt_innermost(sim, WITS_FIXTURE_ROOM, point);
    return room ? room->def->rooms[0] : 0;
}

static float toll_of(const wt_placed *portal)
{
    return portal->def->active ? portal->def->strength : 0;
}

/* The middle of an opening, as nearly level with a point as it can be. */
static wits_vec3 nearest_in(const wt_placed *portal, wits_vec3 point)
{
    wits_vec3 p = wt_to_local(&portal->basis, point);
    wits_vec3 h = portal->half_size;
    return wt_to_world(&portal->basis, (wits_vec3){0, wt_clamp(p.y, -h.y, h.y), 0});
}

static void add_doorway(void *context, const wt_placed *portal)
{
    const wt_sound *sound = context;
    wt_list *list = &sound->sim->sensing->doorways;
    wt_doorway way = {portal, {portal->def->rooms[0], portal->def->rooms[1]}, WT_FAR};
    if (!way.rooms[0] && !way.rooms[1]) {
        wits_vec3 h = portal->half_size;
        float thinnest = wt_min(h.x, wt_min(h.y, h.z));
        wits_vec3 across = wt_scale(h.z == thinnest   ? portal->basis.z
                                    : h.x == thinnest ? portal->basis.x
                                                      : portal->basis.y,
                                    thinnest + 0.5f);
        way.rooms[0] = room_at(sound->sim, wt_add(portal->basis.origin, across));
        way.rooms[1] = room_at(sound->sim, wt_sub(portal->basis.origin, across));
    }
    if (way.rooms[0] == sound->room || way.rooms[1] == sound->room)
        way.distance = wt_distance(sound->position, nearest_in(portal, sound->position)) + toll_of(portal);
    ((wt_doorway *)list->items)[list->count++] = way;
}

static bool touches(const wt_doorway *way, wits_name room)
{
    return way->rooms[0] == room || way->rooms[1] == room;
}

static void spread(wt_sound *sound)
{
    wt_list *list = &sound->sim->sensing->doorways;
    const float reach = sound->radius * sound->sim->sensing->sharpest;
    sound->spread = true;
    sound->room = room_at(sound->sim, wt_add(sound->position, OFF_FLOOR));
    list->count = 0;
    wt_scenery_visit(sound->sim, WITS_FIXTURE_PORTAL, sound->position, reach, add_doorway, sound);
    wt_doorway *const ways = list->items;
    for (;;) {
        wt_doorway *next = NULL;
        for (uint32_t i = 0; i < list->count; i++)
            next = !ways[i].settled && ways[i].distance <= reach && (!next || ways[i].distance < next->distance)
                       ? &ways[i]
                       : next;
        if (!next)
            return;
        next->settled = true;
        const wits_vec3 through = nearest_in(next->portal, sound->position);
        for (wt_doorway *way = ways; way < ways + list->count; way++)
            if (touches(way, next->rooms[0]) || touches(way, next->rooms[1]))
                way->distance = wt_min(way->distance,
                                       next->distance + wt_distance(through, nearest_in(way->portal, sound->position)) +
                                           toll_of(way->portal));
    }
}

static float through_rooms(wt_sound *sound, wits_vec3 feet, wits_place *seems)
{
    if (!sound->spread)
        spread(sound);
    const wt_list *list = &sound->sim->sensing->doorways;
    wits_name room = room_at(sound->sim, wt_add(feet, OFF_FLOOR));
    if (room == sound->room)
        return wt_distance(feet, sound->position);
    const wt_placed *best = NULL;
    float least = WT_FAR;
    for (uint32_t i = 0; i < list->count; i++) {
        const wt_doorway *way = wt_list_at(list, i);
        float distance = way->distance + wt_distance(nearest_in(way->portal, sound->position), feet);
        if (way->settled && touches(way, room) &&
            (distance < least || (distance == least && best && way->portal < best))) {
            best = way->portal;
            least = distance;
        }
    }
    /* At its sill, where an agent can walk to. */
    if (best)
        *seems = (wits_place){wt_to_world(&best->basis, (wits_vec3){0, -best->half_size.y, 0}), 0};
    return least;
}

typedef struct leg {
    wits_vec3 from, to;
    float toll;
} leg;

static void pay(void *context, const wt_placed *portal)
{
    leg *l = context;
    float enters, leaves;
    if (wt_passes_through(portal, l->from, l->to, &enters, &leaves))
        l->toll = wt_max(l->toll, toll_of(portal));
}

/* With what a shut door on the way adds. */
static float length_of(const wt_sim *sim, wits_vec3 from, wits_vec3 to)
{
    leg l = {wt_add(from, OFF_FLOOR), wt_add(to, OFF_FLOOR)};
    float length = wt_distance(from, to);
    wt_scenery_visit(sim, WITS_FIXTURE_PORTAL, wt_scale(wt_add(l.from, l.to), 0.5f), length / 2, pay, &l);
    return length + l.toll;
}

static float over_navmesh(const wt_sound *sound, const wits_call *listener, wits_vec3 feet)
{
    const wt_sim *sim = sound->sim;
    const wt_archetype *a = wt_archetype_of(listener);
    const wt_live_ground ground =
        wt_ground_of_level(sim, a->gait == WT_NONE ? 0 : a->gait, a->navmesh == WT_NONE ? 0 : a->navmesh);
    const wits_vec3 ear = {feet.x, feet.y + a->eye_height, feet.z};
    wits_nav_point from, to;
    if (!ground.mesh || !wt_level_blocks(sim, wt_add(sound->position, OFF_FLOOR), ear, WITS_RAY_FIRE) ||
        !wits_navmesh_locate(ground.mesh, sound->position, SNAP, &from) ||
        !wits_navmesh_locate(ground.mesh, feet, SNAP, &to))
        return length_of(sim, sound->position, feet);
    wits_search *search = ground.echo;
    uint32_t budget = MOST_WORK;
    wits_path_status status = wits_search_begin(search, from.position, to.position);
    if ((status == WITS_PATH_SEARCHING ? wits_search_advance(search, &budget) : status) != WITS_PATH_FOUND)
        return WT_FAR;
    wits_vec3 corners[MOST_CORNERS];
    uint32_t count = wits_search_points(search, corners, MOST_CORNERS);
    float length = count > MOST_CORNERS ? WT_FAR : 0;
    for (uint32_t i = 1; i < count && i < MOST_CORNERS; i++)
        length += length_of(sim, corners[i - 1], corners[i]);
    return length;
}

typedef struct din {
    wits_vec3 ear;
    float loudest;
} din;

static void add_noise(void *context, const wt_placed *noise)
{
    din *d = context;
    d->loudest =
        wt_max(d->loudest, noise->def->strength * (1 - wt_distance(d->ear, noise->basis.origin) / noise->radius));
}

wits_reason wt_hear(wt_sound *sound, const wits_call *listener, const wt_sensor *sensor, float acuity,
                    wits_place *seems)
{
    const wt_sim *sim = sound->sim;
    din d = {wt_world_pose(sim, wt_pose_of(listener)).position};
    wt_scenery_visit(sim, WITS_FIXTURE_NOISE, d.ear, 0, add_noise, &d);
    float distance = wt_distance(d.ear, sound->position);
    if (!(sensor->flags & WT_THROUGH_WALLS))
        distance = sim->sensing->scenery.shelves[WITS_FIXTURE_ROOM].count > 0 ? through_rooms(sound, d.ear, seems)
                                                                              : over_navmesh(sound, listener, d.ear);
    if (distance > sound->radius * acuity)
        return WITS_REASON_TOO_FAINT;
    return distance > sound->radius * acuity * (1 - d.loudest) ? WITS_REASON_DROWNED : WITS_REASON_NONE;
}
