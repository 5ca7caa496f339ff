#include "group/spawning.h"

#include "core/hash.h"
#include "core/maths.h"
#include "group/detail.h"
#include "group/hierarchy.h"
#include "group/sites.h"
#include "move/craft.h"
#include "move/traffic.h"
#include "sense/sensing.h"

static const float SEEK_EVERY = 3; /* seconds between a survivor's asks */

enum {
    ATTEMPTS = 48, /* at a hidden place */
    MOST_AT_ONCE = 4096
};

bool wt_is_under_cap(const wt_sim *sim)
{
    return (float)(wt_kin_at(sim, wt_root_of(sim))->size + 1) <= wt_population_number(sim, WT_POPULATION_cap);
}

bool wt_has_room_to_spare(const wt_sim *sim)
{
    return wt_is_under_cap(sim) &&
           (float)(wt_kin_at(sim, wt_root_of(sim))->size + 1) <= wt_population_number(sim, WT_POPULATION_cull_above);
}

const wt_archetype *wt_body_for(const wt_sim *sim, const wt_archetype *archetype)
{
    const wt_group *group = wt_group_of(sim, archetype);
    if (group && group->like != WT_NONE)
        archetype = &sim->tables.archetypes[group->like];
    if (archetype->flags & WT_IS_PROXY)
        archetype = &sim->tables.archetypes[archetype->twin - 1];
    return archetype->flags & WT_HAS_BODY ? archetype : NULL;
}

static bool find_open_space(const wt_sim *sim, const wt_archetype *body, float reach, wits_vec3 *point)
{
    const wits_bulk *bulk = &sim->tables.bulks[body->bulk];
    float surface;
    const bool wet = wt_water_level(sim, &surface);
    if (body->medium == WITS_MEDIUM_SURFACE)
        point->y = surface;
    else if (body->medium == WITS_MEDIUM_WATER)
        point->y = wt_min(point->y, surface - bulk->above - 2 * bulk->headroom);
    else if (wet)
        point->y = wt_max(point->y, surface + 2 * bulk->headroom);
    for (int i = 0; i < (body->medium == WITS_MEDIUM_AIR ? 16 : 1); i++) {
        /* What lies under a terrain passes for open, so a swimmer or a ship needs the sky over it too. */
        const wits_vec3 sky = {point->x, body->medium == WITS_MEDIUM_AIR ? point->y : surface + 1000, point->z};
        if (wits_octree_cast(sim->traffic->octrees[body->bulk], *point, *point) == 1 &&
            !wits_geometry_blocks(sim->sensing->terrain.geometry, sky, *point))
            return true;
        point->y += wt_max(reach, 8) / 8;
    }
    return false;
}

bool wt_find_standing(const wt_sim *sim, const wt_archetype *archetype, float reach, wits_vec3 *point)
{
    const wt_archetype *body = wt_body_for(sim, archetype);
    const wt_ground *ground = body ? wt_ground_at(sim, body->gait, 0) : NULL;
    wits_nav_point found;
    if (!wt_in_range(wt_scale(*point, 1.01f)))
        return false;
    if (body && body->medium != WITS_MEDIUM_LAND)
        return find_open_space(sim, body, reach, point);
    if (!ground)
        return true;
    if (!wits_navmesh_locate(ground->mesh, *point, reach, &found))
        return false;
    *point = found.position;
    return true;
}

wits_vec3 wt_draw_point(const wt_sim *sim, uint64_t key, uint32_t attempt, wits_vec3 centre, float near, float far)
{
    const uint64_t occasion = sim->clock.tick << 16 | attempt;
    const float share = wt_draw(sim->clock.seed, key, 1, occasion);
    return wt_along(centre, wits_heading_direction(360 * wt_draw(sim->clock.seed, key, 0, occasion)),
                    sqrtf(near * near + share * (far * far - near * near)));
}

wits_reason wt_beget(wt_sim *sim, const wt_birth *birth, uint32_t *index)
{
    const wt_archetype *archetype = &sim->tables.archetypes[birth->archetype];
    const bool individual = wt_is_individual(archetype);
    uint32_t depth = 0;
    for (uint32_t g = birth->group; g != WT_NONE; g = wt_kin_at(sim, g)->parent)
        depth++;
    if ((archetype->flags & (WT_VIEWS | WT_IS_PROXY)) || birth->archetype == sim->tables.populations->root)
        return WITS_REASON_WRONG_KIND;
    if (archetype->group && depth > WT_MAX_NESTING)
        return WITS_REASON_TOO_DEEP;
    if (individual && !wt_is_under_cap(sim))
        return WITS_REASON_WORLD_FULL;
    const float heading = 360 * wt_draw(sim->clock.seed, sim->clock.entity_count, 2, sim->clock.tick);
    *index = sim->society->registrar->create(sim, individual ? archetype->twin - 1 : birth->archetype, birth->rank,
                                             &(wits_pose){birth->position, wits_heading_direction(heading)});
    if (*index == WT_NONE)
        return WITS_REASON_WORLD_FULL;
    wt_kin *kin = wt_kin_at(sim, *index);
    kin->maker = birth->maker;
    kin->plot = birth->plot;
    kin->region = birth->region;
    kin->flags = (individual ? WT_KIN_NEWBORN : 0u) | (birth->essential ? WT_KIN_ESSENTIAL : 0u);
    if (individual && wt_alive(sim, birth->maker))
        wt_kin_at(sim, wt_entity_index(birth->maker))->spawned++;
    wt_enrol(sim, *index, birth->group);
    /* A new unit is left to the sweep, and a new member is as its group is. */
    if (individual || archetype->group)
        wt_set_level(sim, *index,
                     birth->group == wt_root_of(sim) ? WITS_DETAIL_ASLEEP : wt_kin_at(sim, birth->group)->detail);
    return WITS_REASON_NONE;
}

static uint32_t count_of(const wt_sim *sim, uint32_t group, const wt_archetype *archetype)
{
    uint32_t count = 0;
    for (uint32_t m = wt_first_member(sim, group); m != WT_NONE; m = wt_next_sibling(sim, m))
        count += wt_kin_at(sim, m)->flags & WT_KIN_FORMED
                     ? count_of(sim, m, archetype)
                     : wt_archetype_at(sim, m)->shown_name == archetype->shown_name;
    return count;
}

static uint32_t shortfall(const wt_sim *sim, uint32_t group, const wt_quota *quota)
{
    const float wanted = wt_amount_number((wits_call[]){wt_peek_at(sim, group)}, quota->amount);
    const uint32_t count = count_of(sim, group, &sim->tables.archetypes[quota->archetype]);
    return (uint32_t)wt_clamp(floorf(wanted) - (float)count, 0, MOST_AT_ONCE);
}

static wits_reason add_member(wt_sim *sim, uint32_t group, uint32_t archetype)
{
    const wt_kin *kin = wt_kin_at(sim, group);
    const wt_kin *unit = wt_kin_at(sim, wt_unit_of(sim, group));
    if (!kin->maker && !wt_has_room_to_spare(sim))
        return WITS_REASON_WORLD_FULL;
    if ((float)(kin->size + 1) > wt_group_number(sim, group, WT_GROUP_most))
        return WITS_REASON_GROUP_FULL;
    if (unit->plot && !wt_region_takes(sim, unit->region, archetype))
        return WITS_REASON_REGION_FULL;
    uint32_t member;
    const wits_reason reason = wt_beget(
        sim, &(wt_birth){archetype, group, wt_peek_at(sim, group).agent->rank, wt_position_at(sim, group), kin->maker},
        &member);
    if (!reason && wt_troop_at(sim, member))
        wt_restock(sim, member);
    return reason;
}

void wt_restock(wt_sim *sim, uint32_t group)
{
    const wt_range stock = wt_group_of(sim, wt_archetype_at(sim, group))->stock;
    const bool is_new = !(wt_kin_at(sim, group)->flags & WT_KIN_STOCKED);
    wt_kin_at(sim, group)->flags |= WT_KIN_STOCKED;
    const float refill = stock.count == 0 ? WITS_AUTO : wt_group_number(sim, group, WT_GROUP_refill);
    wt_troop *troop = wt_troop_at(sim, group);
    if (!is_new &&
        (refill >= WITS_AUTO || sim->clock.now < troop->refill_at || (wt_kin_at(sim, group)->flags & WT_KIN_FORMED)))
        return;
    /* A loss is first noticed, and is made good `refill` later. A fight puts that off. */
    const bool is_due = is_new || (troop->refill_at != 0 && !wt_is_engaged(sim, group));
    uint32_t lacking = 0, allowed = is_new ? UINT32_MAX : is_due;
    wits_reason refusal = WITS_REASON_NONE;
    for (const wt_quota *q = sim->tables.quotas + stock.first; q && q < sim->tables.quotas + stock.first + stock.count;
         q++) {
        uint32_t missing = shortfall(sim, group, q);
        for (; missing > 0 && allowed > 0 && !(refusal = add_member(sim, group, q->archetype)); missing--)
            allowed--;
        if (missing > 0 && refusal)
            wt_announce(sim, group, WITS_EVENT_SPAWN_REFUSED, refusal, sim->tables.archetypes[q->archetype].shown_name,
                        0);
        lacking += missing;
    }
    wt_troop_at(sim, group)->refill_at = lacking > 0 && refill < WITS_AUTO ? wt_deadline(sim, refill) : 0;
    if (is_new && wt_kin_at(sim, group)->size > 0 &&
        (float)wt_kin_at(sim, group)->size >= wt_group_number(sim, group, WT_GROUP_least))
        wt_kin_at(sim, group)->flags |= WT_KIN_MANNED;
}

/* 2 if it is short of that kind, 1 if it names that kind among its members, and otherwise 0. */
static int need_for(const wt_sim *sim, uint32_t group, const wt_archetype *archetype)
{
    const wt_group *def = wt_group_of(sim, wt_archetype_at(sim, group));
    if (def->kinds.count == 0 || !wt_kinds_include(sim, def->kinds, archetype))
        return 0;
    for (uint32_t i = def->stock.first; i < def->stock.first + def->stock.count; i++)
        if (sim->tables.archetypes[sim->tables.quotas[i].archetype].shown_name == archetype->shown_name &&
            shortfall(sim, group, &sim->tables.quotas[i]) > 0)
            return 2;
    return 1;
}

void wt_recycle(wt_sim *sim, uint32_t index)
{
    if (sim->clock.now < wt_kin_at(sim, index)->retry_at || wt_is_engaged(sim, index))
        return;
    wt_kin_at(sim, index)->retry_at = wt_deadline(sim, SEEK_EVERY);
    const wits_vec3 position = wt_position_at(sim, index);
    uint32_t best = WT_NONE;
    int best_need = 1;
    float nearest = WITS_AUTO;
    for (uint32_t g = wt_first_member(sim, wt_root_of(sim)); g != WT_NONE; g = wt_next_sibling(sim, g)) {
        const float distance = wt_distance(wt_position_at(sim, g), position);
        if (!wt_troop_at(sim, g) || distance > wt_population_number(sim, WT_POPULATION_recycle_within))
            continue;
        const int need = need_for(sim, g, wt_archetype_at(sim, index));
        if (need < best_need || (need == best_need && distance >= nearest) || wt_kin_at(sim, g)->maker)
            continue;
        const wits_reason reason = wt_check_admission(sim, g, index);
        if (reason) {
            wt_turn_away(sim, index, g, reason, false);
            continue;
        }
        best = g;
        best_need = need;
        nearest = distance;
    }
    if (best != WT_NONE)
        wt_transfer(sim, index, best, WITS_REASON_RECYCLED);
}

/* A place in the ring where no player would see it. A walker's is one from which the middle can be reached, and is dry
 * unless the middle is under water too. */
static bool find_hidden_place(wits_call *director, const wt_archetype *archetype, uint32_t which, wits_vec3 *place)
{
    const wt_sim *sim = director->sim;
    const wits_vec3 centre = wt_resolve(sim, wt_argument(director, 1).place).point;
    const float near = wt_clamp(wt_argument(director, 3).number, 0, 1e5f);
    const float far = wt_clamp(wt_argument(director, 4).number, near, 1e5f);
    const wt_archetype *body = wt_body_for(sim, archetype);
    const wt_ground *ground = body && body->medium == WITS_MEDIUM_LAND ? wt_ground_at(sim, body->gait, 0) : NULL;
    wits_nav_point middle, found;
    const bool anchored = ground && wits_navmesh_locate(ground->mesh, centre, 2 * WITS_SNAP_DISTANCE, &middle);
    float surface;
    const bool keeps_dry =
        ground && wt_water_level(sim, &surface) && (anchored ? middle.position : centre).y >= surface;
    for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        *place = wt_draw_point(sim, wt_mix(wits_call_entity(director), which), attempt, centre, near, far);
        if (!body)
            return wt_in_range(*place);
        if (wt_find_standing(sim, body, 2 + far / 2, place) && wt_flat_distance(*place, centre) >= near - 0.01f &&
            wt_flat_distance(*place, centre) <= far + WITS_SNAP_DISTANCE && (!keeps_dry || place->y >= surface) &&
            (!anchored || (wits_navmesh_locate(ground->mesh, *place, WITS_SNAP_DISTANCE, &found) &&
                           wits_navmesh_connected(ground->mesh, middle, found))) &&
            !wt_would_be_seen(sim, *place, body))
            return true;
    }
    return false;
}

static wits_reason spawn_all(wt_sim *sim, uint32_t director, uint32_t position)
{
    wits_call call;
    wt_claim *claim = wt_open_claim(&call, sim, director, position);
    const uint32_t archetype = WT_FIND(&sim->tables, archetypes, claim->name);
    const uint32_t count = (uint32_t)wt_clamp(wt_argument(&call, 2).number, 0, MOST_AT_ONCE);
    wt_birth birth = {archetype, wt_root_of(sim), wt_argument(&call, 5).name, .maker = wt_entity_at(sim, director),
                      .essential = wt_argument(&call, 6).number != 0};
    if (archetype == WT_NONE)
        return WITS_REASON_UNKNOWN_NAME;
    if (wt_resolve(sim, wt_argument(&call, 1).place).frame == WITS_NOWHERE)
        return WITS_REASON_NOWHERE;
    const wt_archetype *kind = &sim->tables.archetypes[archetype];
    if (wt_body_for(sim, kind) &&
        (float)(wt_kin_at(sim, birth.group)->size + count) > wt_population_number(sim, WT_POPULATION_cap))
        return WITS_REASON_WORLD_FULL;
    /* All places are found first, so that it makes all or none. */
    for (uint32_t i = 0; i < 2 * count; i++) {
        uint32_t index;
        wt_open_claim(&call, sim, director, position);
        if (!find_hidden_place(&call, kind, i < count ? i : i - count, &birth.position))
            return WITS_REASON_NO_HIDDEN_PLACE;
        const wits_reason reason = i < count ? WITS_REASON_NONE : wt_beget(sim, &birth, &index);
        if (reason)
            return reason;
        if (i >= count && kind->group)
            wt_restock(sim, index);
        if (i >= count)
            wt_place_at_once(sim, index);
    }
    return WITS_REASON_NONE;
}

/* The claim's number is 0 until it has been served. It is answered when the game has answered for every body. */
void wt_serve_spawn(wt_sim *sim, uint32_t director, uint32_t position)
{
    wits_call call;
    wt_claim *claim = wt_open_claim(&call, sim, director, position);
    const wits_name name = claim->name;
    wits_reason reason = WITS_REASON_NONE;
    if (claim->number == 0 && wt_kin_of(&call)->awaited == 0) {
        claim->number = 1;
        wt_kin_of(&call)->flags &= ~(uint32_t)WT_KIN_DENIED;
        reason = spawn_all(sim, director, position);
    }
    const wt_kin *kin = wt_kin_at(sim, director);
    if (reason)
        wt_announce(sim, director, WITS_EVENT_SPAWN_REFUSED, reason, name, 0);
    if (reason || kin->awaited == 0)
        wt_answer_claim(sim, director, position, !reason && (kin->flags & WT_KIN_DENIED) ? WITS_REASON_GAME : reason);
}
