#include "world/jobs.h"

#include "core/maths.h"
#include "mind/brain.h"
#include "sense/look.h"
#include "sense/perceive.h"
#include "tactics/search.h"

#include <string.h>

const wt_phase_kind wt_phase_kinds[WT_PHASE_COUNT] = {
    [WT_PHASE_SENSE] = {wt_look_around, wt_figures_gather, WT_READS_SENSES},
    [WT_PHASE_PERCEIVE] = {wt_perceive, NULL, WT_READS_SENSES},
    [WT_PHASE_DIRECT] = {wt_brain_think, NULL, WT_READS_LITTLE, 1},
    [WT_PHASE_DECIDE] = {wt_brain_think, NULL, WT_READS_MIND},
    [WT_PHASE_ARBITRATE] = {wt_arbitrate, NULL, WT_READS_LITTLE, 1},
    [WT_PHASE_SEARCH] = {wt_assign_searcher, NULL, WT_READS_LITTLE, 1},
    [WT_PHASE_ROUTE] = {wt_route_agent, NULL, WT_READS_LITTLE, WT_ROUTE_LANES},
    [WT_PHASE_STEER] = {wt_steer, wt_crowd_gather, WT_READS_LEGS},
};

void wt_deliver_probes(const wt_sim *sim, wt_lane *lane)
{
    if (lane->next < lane->end)
        memcpy(wt_list_at(&sim->lists[WT_LIST_PROBES], lane->next), lane->probes.items,
               (size_t)(lane->end - lane->next) * sizeof(wt_probe));
    lane->next = lane->end;
    lane->probes.count = 0;
}

static void send_ahead(const wt_sim *sim, uint32_t phase, const uint32_t *due)
{
    wt_prefetch_record(sim, due[2], wt_phase_kinds[phase].reading);
    if (phase == WT_PHASE_PERCEIVE)
        wt_prefetch_probes(sim, due[2]);
    if (phase == WT_PHASE_STEER)
        wt_prefetch_ground(sim, due[1]);
}

static void note_wakes(wits_world *world, wits_call *call)
{
    wt_lane *lane = call->lane;
    const uint32_t rewoken = call->rewoken | 1u << world->phase, index = call->agent->index;
    call->agent->wake[world->phase] = call->wake;
    for (uint32_t phases = rewoken; phases != 0; phases &= phases - 1)
        wt_wakeups_propose(&call->sim->wakeups[wt_lowest_bit(phases)], index, call->agent->wake[wt_lowest_bit(phases)]);
    world->rewoken[lane->begin + lane->changed] = (uint16_t)rewoken;
    world->due[lane->begin + lane->changed++] = index;
}

static void visit_lane(wits_world *world, wt_lane *lane)
{
    const wt_sim *sim = &world->state->sim;
    const size_t phase = world->phase;
    void (*const visit)(wits_call *) = wt_phase_kinds[phase].visit;
    const uint32_t *next = world->due + lane->next, *const end = world->due + lane->end;
    const bool is_vast = wt_outgrows_cache(sim);
    /* Finding a record takes several loads in a row, so that is begun a turn early. */
    for (wt_address at = next < end ? wt_address_of(sim, *next) : (wt_address){0}; next < end; next++) {
        wits_call call;
        wt_call_open_at(&call, sim, *next, at, lane);
        if (lane->notes.capacity - lane->notes.count < wt_visit_room(call.pool, wt_tracing(&call)) ||
            (phase == WT_PHASE_SENSE && !wt_has_room_to_look(lane, wt_tracing(&call))))
            break;
        if (next + 1 < end)
            at = wt_address_of(sim, next[1]);
        if (is_vast && end - next > 2)
            send_ahead(sim, (uint32_t)phase, next);
        visit(&call);
        if (call.dropped > 0)
            wt_note_overflow(&call);
        /* Those with probes are woken to perceive by the queue alone, so their records do not show it. */
        if (call.rewoken || call.agent->wake[phase] != call.wake || phase == WT_PHASE_PERCEIVE)
            note_wakes(world, &call);
    }
    lane->next = (uint32_t)(next - world->due);
}

void wits_step_job(wits_world *world, uint32_t index)
{
    if (!world || world->between_jobs)
        return;
    uint64_t mode = wt_float_mode_enter();
    wt_lane *lane = index < world->lane_count ? &world->lanes[index] : NULL;
    if (world->work == WT_CASTING) {
        wt_rays_job(&world->state->sim, index);
    } else if (lane && !lane->running) {
        lane->running = true;
        if (world->work == WT_GATHERING) {
            wt_phase_kinds[world->phase].gather(&world->state->sim, lane->next, lane->end);
            lane->next = lane->end;
        } else if (world->work == WT_DELIVERING) {
            wt_deliver_probes(&world->state->sim, lane);
        } else {
            visit_lane(world, lane);
        }
        lane->running = false;
    }
    wt_float_mode_leave(mode);
}
