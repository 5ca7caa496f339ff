/* Slots round a target. They are at fixed bearings from it, so they move with it and do not swing as it turns. */
#include "core/maths.h"
#include "core/sort.h"
#include "core/value.h"
#include "facts/memory.h"
#include "move/ground.h"
#include "tactics/melee.h"
#include "tactics/station.h"

static const float BEAT = 0.5f;     /* seconds between looks for a better slot */
static const float RINGS_APART = 1; /* metres of radius at which two rings do not compete */

enum {
    MOST_SLOTS = 32
};

static float bearing_of(uint32_t slot, uint32_t slots)
{
    return 360.0f * (float)slot / (float)slots;
}

static float degrees_between(float a, float b)
{
    return fabsf(wt_wrap(a - b));
}

static bool holds_slot(const wits_call *call)
{
    return wt_has_part(call, WT_PART_STATION) && wt_station_of(call)->ring.slot - 1 < wt_station_of(call)->ring.slots &&
           wt_claim_find(call, NULL, WITS_CLAIM_SLOT);
}

bool wt_rings_prepare(wt_sim *sim)
{
    sim->arbiter->lists_besiegers = false;
    sim->arbiter->besiegers.count = 0;
    return wt_list_reserve(sim, &sim->arbiter->besiegers, wt_body_capacity(sim));
}

static const wt_list *list_besiegers(const wt_sim *sim)
{
    wt_list *list = &sim->arbiter->besiegers;
    uint64_t *keys = list->items;
    if (sim->arbiter->lists_besiegers)
        return list;
    for (uint32_t i = wt_next_body(sim, 0); i != WT_NONE; i = wt_next_body(sim, i + 1)) {
        wits_call other;
        wt_call_open(&other, sim, i, NULL);
        if (wt_has_part(&other, WT_PART_STATION) && wt_claim_find(&other, NULL, WITS_CLAIM_SLOT))
            keys[list->count++] = (uint64_t)wt_entity_index(wt_station_of(&other)->ring.around) << 32 | i;
    }
    wt_sort_keys(keys, list->count);
    sim->arbiter->lists_besiegers = true;
    return list;
}

/* A bit for each of its slots that another's is on or too near. */
static uint32_t taken_slots(const wits_call *call, const wt_ring *own)
{
    const wt_list *besiegers = list_besiegers(call->sim);
    const uint64_t *keys = besiegers->items, around = wt_entity_index(own->around);
    uint32_t taken = 0;
    for (uint32_t at = wt_list_search(besiegers, around << 32); at < besiegers->count && keys[at] >> 32 == around;
         at++) {
        const uint32_t i = (uint32_t)keys[at];
        wits_call other;
        wt_call_open(&other, call->sim, i, NULL);
        const wt_ring *ring = i != call->agent->index && holds_slot(&other) ? &wt_station_of(&other)->ring : NULL;
        if (!ring || ring->around != own->around || fabsf(ring->radius - own->radius) >= RINGS_APART)
            continue;
        const float least = 0.75f * bearing_of(1, ring->slots > own->slots ? ring->slots : own->slots);
        for (uint32_t k = 0; k < own->slots; k++)
            taken |=
                (uint32_t)(degrees_between(bearing_of(k, own->slots), bearing_of(ring->slot - 1, ring->slots)) < least)
                << k;
    }
    return taken;
}

/* Whether a straight walk leads out to it from the middle. */
static bool is_open(const wits_call *call, wits_place middle, wits_vec3 way)
{
    const wt_footing footing = wt_footing_at(call, wt_pose_of(call));
    const wits_vec3 from = wt_point_in(call->sim, middle, footing.pose.frame);
    wits_nav_point at;
    return !footing.ground ||
           (wits_navmesh_locate(footing.ground->mesh, from, 2 * WITS_SNAP_DISTANCE, &at) &&
            wits_navmesh_walk(footing.ground->mesh, at,
                              wt_add(from, wt_direction_in(call->sim, way, footing.pose.frame)), NULL));
}

/* The free one nearest to where the agent stands. Its own is kept unless another is nearer by over half a slot. */
static uint32_t best_slot(const wits_call *call, const wt_ring *ring, const wt_recollection *known)
{
    const uint32_t taken = taken_slots(call, ring);
    const float bearing = wits_direction_heading(
        wt_sub(wt_world_pose(call->sim, wt_pose_of(call)).position, wt_world_pose(call->sim, &known->pose).position));
    uint32_t best = 0;
    float least = WT_FAR;
    for (uint32_t k = 0; k < ring->slots; k++) {
        const float turn = degrees_between(bearing, bearing_of(k, ring->slots)) -
                           (k + 1 == ring->slot ? bearing_of(1, ring->slots) / 2 : 0);
        if (!(taken >> k & 1) && turn < least &&
            is_open(call, wt_last_place(known),
                    wt_scale(wits_heading_direction(bearing_of(k, ring->slots)), ring->radius))) {
            best = k + 1;
            least = turn;
        }
    }
    return best;
}

void wt_deal_slot(wits_call *call)
{
    wt_ring *ring = &wt_station_of(call)->ring;
    if (!wt_claim_find(call, NULL, WITS_CLAIM_SLOT) || ring->slots - 1 >= MOST_SLOTS || !wt_reached(call, ring->again))
        return;
    const wt_recollection *known = wt_recall(call, ring->around);
    const uint32_t slot = known && ring->radius <= 1e3f && wt_frame_exists(call->sim, known->pose.frame)
                              ? best_slot(call, ring, known)
                              : 0;
    wits_event *record =
        slot != ring->slot ? wt_note(call, WITS_TRACE_SLOTTED, slot ? WITS_REASON_NONE : WITS_REASON_NO_SPOT) : NULL;
    if (record) {
        record->other = ring->around;
        record->value = wits_number_value((float)slot);
    }
    if (slot != ring->slot)
        wt_wake_brain(call);
    ring->slot = slot;
    ring->again = wt_deadline(call->sim, BEAT);
    wt_wake_by(call, ring->again);
}

static wits_status surround_tick(void *user, wits_call *call)
{
    (void)user;
    wt_ring *ring = &wt_station_of(call)->ring;
    const wt_ring wanted = {wt_argument(call, 0).entity, 0, wt_clamp(wt_argument(call, 1).number, 0, 1e3f),
                            (uint32_t)wt_clamp(wt_argument(call, 2).number, 1, MOST_SLOTS)};
    call->rest = WT_NEVER;
    if (!wt_recall(call, wanted.around))
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    if (wt_claim_leads(call, WITS_CLAIM_SLOT) &&
        (ring->around != wanted.around || ring->slots != wanted.slots || ring->radius != wanted.radius)) {
        *ring = wanted;
        wt_wake_phase(call, WT_PHASE_ARBITRATE);
    }
    return WITS_RUNNING;
}

static wits_status surround_start(void *user, wits_call *call)
{
    wt_station_of(call)->ring = (wt_ring){0};
    wt_claim_add(call, call->node, WITS_CLAIM_SLOT, 0);
    return surround_tick(user, call);
}

static void read_slot(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_ring *ring = holds_slot(call) ? &wt_station_of(call)->ring : NULL;
    const wt_recollection *known = ring && ring->radius <= 1e3f ? wt_recall(call, ring->around) : NULL;
    value->place = known ? wt_resolve(call->sim, wt_last_place(known)) : WT_NO_PLACE;
    if (known)
        value->place.point =
            wt_along(value->place.point, wits_heading_direction(bearing_of(ring->slot - 1, ring->slots)), ring->radius);
    if (known && known->pose.frame != 0)
        wt_wake_by(call, WT_NOW);
}

static const wt_fact_kind FACTS[] = {
    {"slot", WT_SCOPE_SELF, WITS_TYPE_PLACE, read_slot,
     WT_HELP("Its place in the ring while `surround` runs; nowhere if none is free.")},
    {0},
};

static const wt_action_kind ACTIONS[] = {
    {"surround", surround_start, surround_tick, WT_NEEDS_BODY | WT_USES_STATION, 0, 1,
     WT_HELP("Until it is stopped, holds one of so many `slots` in a ring round another, as `self.slot`. It does not "
             "move there."),
     WT_PARAMETERS({"who", WITS_TYPE_ENTITY, "target"}, {"radius", WITS_TYPE_NUMBER, "2", .most = 1000},
                   {"slots", WITS_TYPE_NUMBER, "6", .most = MOST_SLOTS})},
    {0},
};

const wt_vocabulary wt_ring_vocabulary = {FACTS, ACTIONS};
