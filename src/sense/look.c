#include "sense/look.h"

#include "core/maths.h"
#include "facts/expression.h"
#include "facts/memory.h"
#include "sense/belief.h"
#include "sense/perceive.h"
#include "sense/sensing.h"
#include "sense/stimuli.h"

/* The seconds by which a probe lets others go first when rays are short. Since waiting makes up for it, none starves.
 */
static const float PATIENCE[WITS_ALERT + 1] = {0.4f, 0.2f, 0.1f, 0};
static const float PATIENCE_PER_METRE = 0.01f; /* from the nearest viewpoint */
static const float MOST_METRES = 100;
static const float MOST_PRIORITY = 10;

typedef struct audience {
    wits_vec3 position;
    float distance;
} audience;

static void measure_to(void *context, const wt_placed *viewpoint)
{
    audience *a = context;
    a->distance = wt_min(a->distance, wt_distance(a->position, viewpoint->basis.origin));
}

void wt_blank_probe(wits_call *call, wt_probe *probe)
{
    const wt_sim *sim = call->sim;
    const wt_archetype *archetype = wt_archetype_of(call);
    audience a = {wt_world_pose(sim, wt_pose_of(call)).position, MOST_METRES};
    wt_scenery_visit(sim, WITS_FIXTURE_VIEWPOINT, a.position, MOST_METRES, measure_to, &a);
    float patience = PATIENCE[wt_senses_of(call)->awareness] + PATIENCE_PER_METRE * a.distance + MOST_PRIORITY -
                     wt_clamp(wt_trait(call, WT_AMOUNT_priority), -MOST_PRIORITY, MOST_PRIORITY);
    *probe =
        (wt_probe){wits_call_entity(call), sim->clock.now, wt_deadline(sim, patience), .points = 1, .ray = WT_NONE};
    for (uint32_t i = 0; i < archetype->exemptions.count; i++) {
        const wt_exemption *exemption = &sim->tables.exemptions[archetype->exemptions.first + i];
        probe->sees_through |= (uint32_t)wt_holds(call, exemption->condition) << exemption->material;
    }
}

void wt_aim_probe(wt_probe *probe, const wt_lens *lens, uint32_t index, wits_vec3 point)
{
    probe->sensors = 1u << index;
    probe->eye = lens->basis.origin;
    probe->needs_light = lens->needs_light;
    if (lens->needs_light > 0 && wt_distance(probe->eye, point) <= lens->dark_range)
        probe->flags |= WT_PROBE_CLOSE;
    if (lens->sensor->flags & WT_SEES_SILHOUETTES)
        probe->flags |= WT_PROBE_SILHOUETTES;
    if (lens->sensor->flags & WT_THROUGH_WALLS)
        probe->flags |= WT_PROBE_THROUGH_WALLS;
}

void wt_ask(wt_look *look, const wt_probe *probe)
{
    if (look->probe_count == WT_MOST_PROBES)
        return;
    wt_probe *added = &look->probes[look->probe_count++];
    *added = *probe;
    if (!added->miss)
        wt_probe_begin(look->call->sim, added);
}

static void open_lenses(wt_look *l, float stretch, float seconds)
{
    l->reach = l->flat_reach = 0;
    l->centre = wt_point_of(l->call, wt_pose_of(l->call), stretch, 0);
    for (uint32_t i = 0; i < l->lens_count; i++) {
        wt_lens *lens = &l->lenses[i];
        lens->sensor = wt_sensor_at(l->call, i);
        lens->on = false;
        if (wt_has_shape(lens->sensor))
            wt_lens_turn(l->call, i, stretch, seconds, lens);
        if (!lens->on)
            continue;
        const float apart = wt_distance(l->centre, lens->basis.origin);
        const bool tilted = lens->basis.y.x != 0 || lens->basis.y.z != 0;
        l->reach = wt_max(l->reach, apart + wt_solid_reach(&lens->solid, true));
        l->flat_reach = wt_max(l->flat_reach, apart + wt_solid_reach(&lens->solid, tilted));
    }
}

bool wt_make_room_to_look(const wt_sim *sim, wt_lane *lane, bool traced)
{
    return (lane->probes.capacity - lane->probes.count >= WT_MOST_PROBES ||
            wt_reserve_snugly(&sim->allocator, (void *)&lane->probes.items, &lane->probes.capacity,
                              lane->probes.count + (size_t)2 * WT_MOST_PROBES, lane->probes.size)) &&
           (!traced || lane->allowance == 0 || wt_list_reserve(sim, &lane->lines, WT_MOST_PROMPT_RAYS));
}

void wt_look_around(wits_call *call)
{
    const uint64_t now = call->sim->clock.now;
    wt_senses *senses = wt_senses_of(call);
    /* Counting from when it was due makes a meter fill at the same moment at any rate of steps. */
    uint64_t due = call->agent->wake[WT_PHASE_SENSE];
    due = due != WT_NOW && now - due < call->sim->clock.step ? due : now;
    float seconds = due > senses->looked_at ? wt_seconds(due - senses->looked_at) : 0;
    senses->looked_at = due;
    senses->look++;
    wt_look l;
    l.call = call;
    wt_blank_probe(call, &l.blank);
    l.blank.flags = WT_PROBE_OF_LOOK;
    l.blank.look = senses->look;
    l.probes = wt_list_at(&call->lane->probes, call->lane->probes.count);
    l.probe_count = 0;
    l.lens_count = wt_archetype_of(call)->sensors.count;
    float stretch = wt_appearance_of(call).stretch;
    open_lenses(&l, stretch, seconds);
    wt_look_for_traces(&l);
    wt_look_for_quarry(&l);
    wt_look_for_bodies(&l, stretch);
    call->lane->counts.looks++;
    wt_answer_promptly(call, l.probes, l.probe_count);

    const wt_probe *results[WT_MOST_PROBES];
    bool waits = false;
    for (uint32_t i = 0; i < l.probe_count; i++) {
        results[i] = &l.probes[i];
        waits |= wt_probe_is_open(results[i]) || results[i]->subject == WT_OF_BELIEF;
    }
    senses->waiting = waits;
    call->lane->probes.count += waits ? l.probe_count : 0;
    call->wake = waits ? WT_NEVER : wt_conclude(call, results, l.probe_count);
}
