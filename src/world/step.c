/* A step: each phase visits the agents that are due, in lanes that may run on any threads. Between phases, on one
 * thread, the lanes' results are merged in a fixed order. Memory grows only there. */
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "mind/brain.h"
#include "mind/desk.h"
#include "move/shaping.h"
#include "sense/itinerary.h"
#include "sense/look.h"
#include "tactics/search.h"
#include "world/jobs.h"
#include "world/recorder.h"

#include <string.h>

enum {
    LEAST_PER_LANE = 32,   /* fewer agents are not worth a job */
    GATHERED_PER_VISIT = 8 /* bodies, in about the same time */
};

static uint32_t lanes_for(uint32_t agents)
{
    return agents < WT_LANES * LEAST_PER_LANE ? (agents + LEAST_PER_LANE - 1) / LEAST_PER_LANE : WT_LANES;
}

static void drop_published(wt_event_list *list)
{
    list->count -= list->published;
    if (list->count > 0)
        memmove(list->items, list->items + list->published, list->count * sizeof *list->items);
    list->published = 0;
}

wits_result wt_step_begin(wits_world *world, double seconds)
{
    wt_sim *sim = &world->state->sim;
    if (!(seconds >= 0 && seconds <= 3600))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "a step must last from 0 to 3600 seconds");
    if (!wt_reserve(&sim->allocator, (void *)&world->due, &world->due_capacity, sim->slot_capacity + 1,
                    sizeof(uint32_t)) ||
        !wt_reserve(&sim->allocator, (void *)&world->rewoken, &world->rewoken_capacity, sim->slot_capacity + 1,
                    sizeof(uint16_t)) ||
        !wt_desks_reserve(sim, lanes_for(sim->slot_capacity)))
        return wt_out_of_memory(world);
    drop_published(&sim->events);
    drop_published(&sim->trace);
    uint64_t nanoseconds = (uint64_t)(seconds * 1e9 + 0.5) + sim->clock.carry % 1000;
    sim->clock.step = (uint32_t)(nanoseconds / 1000);
    sim->clock.carry = (uint32_t)(nanoseconds % 1000);
    sim->clock.now += sim->clock.step;
    sim->clock.tick++;
    world->phase = world->lane_count = world->decisions = 0;
    world->stepping = true;
    world->work = WT_NO_WORK;
    return WITS_OK;
}

static void announce(const wits_world *world, uint32_t phase)
{
    static const char *const parts[WT_PHASE_COUNT + 1] = {
        [WT_PHASE_SENSE] = "sense", [WT_PHASE_DIRECT] = "decide", [WT_PHASE_ARBITRATE] = "arbitrate",
        [WT_PHASE_ROUTE] = "route", [WT_PHASE_STEER] = "steer",   [WT_PHASE_ORGANISE] = "organise"};
    if (world->def.profile && (parts[phase] || phase == WT_PHASE_COUNT))
        world->def.profile(world->def.profile_user, parts[phase]);
}

static bool prepare_phase(wits_world *world, uint32_t count)
{
    wt_sim *sim = &world->state->sim;
    switch (world->phase) {
    case WT_PHASE_SENSE:
        wt_allow_prompt_rays(sim, world->lanes, world->lane_count, count);
        return wt_sensing_prepare(sim) && wt_search_reserve(sim) && wt_order_by_place(sim, world->due, count);
    case WT_PHASE_ARBITRATE:
        return wt_arbiter_prepare(sim, world->due, count);
    case WT_PHASE_SEARCH:
        return wt_search_prepare(sim, world->due, count);
    case WT_PHASE_ROUTE:
        return wt_routing_prepare(sim, world->due, count, world->lanes);
    case WT_PHASE_STEER:
        return wt_traffic_gather(sim);
    default:
        return true;
    }
}

static bool organise(wits_world *world)
{
    wt_sim *sim = &world->state->sim;
    sim->sensing->gathered = false;
    if (!wt_has_society(sim))
        return true;
    announce(world, world->phase);
    const bool done =
        wt_organise(sim, world->due, wt_wakeups_collect(&sim->wakeups[world->phase], sim->clock.now, world->due));
    return wt_gather_notes(world, 1) && done;
}

static void deal_out(wits_world *world, wt_work work, uint32_t count, uint32_t lanes)
{
    for (uint32_t i = 0; i < lanes; i++) {
        wt_lane *lane = &world->lanes[i];
        lane->next = lane->begin = wt_share_start(count, i, lanes);
        lane->end = wt_share_start(count, i + 1, lanes);
        lane->changed = 0;
    }
    world->lane_count = lanes;
    world->work = work;
}

static bool open_visits(wits_world *world)
{
    const wt_phase_kind *kind = &wt_phase_kinds[world->phase];
    const uint32_t count = world->due_count;
    deal_out(world, WT_VISITING, count, count == 0 ? 0 : kind->lanes ? kind->lanes : lanes_for(count));
    if (count > 0 && !prepare_phase(world, count))
        return false;
    for (uint32_t i = 0; i < world->lane_count; i++)
        world->lanes[i].next = world->lanes[i].begin;
    world->decisions += kind->visit == wt_brain_think ? count : 0;
    return true;
}

/* The room that a look would have made, if the world has grown. Lanes after the first grow when they are used. */
static bool make_room_to_sense(wits_world *world)
{
    wt_sim *sim = &world->state->sim;
    if (sim->tables.count.sensors == 0)
        return true;
    const uint64_t room = (uint64_t)sim->slot_capacity + wt_body_capacity(sim) + sim->lists[WT_LIST_FIXTURES].count;
    if (room <= sim->sensing->room)
        return true;
    if (!wt_sensing_reserve(sim) || !wt_search_reserve(sim) || !wt_order_by_place(sim, NULL, 0) ||
        !wt_make_room_to_look(sim, world->lanes, false))
        return false;
    sim->sensing->room = room;
    return true;
}

static bool open_phase(wits_world *world)
{
    wt_sim *sim = &world->state->sim;
    if (world->phase == WT_PHASE_ORGANISE)
        return organise(world);
    announce(world, world->phase);
    if (world->phase == WT_PHASE_SENSE && (!wt_shaping_begin(sim) || !wt_sensing_begin(sim)))
        return false;
    if (world->phase == WT_PHASE_ROUTE)
        wt_routing_heed_changes(sim);
    world->due_count = wt_wakeups_collect(&sim->wakeups[world->phase], sim->clock.now, world->due);
    if (world->phase == WT_PHASE_SENSE && world->due_count == 0 && !make_room_to_sense(world))
        return false;
    if (world->phase == WT_PHASE_STEER && !wt_crowd_reset(sim))
        return false;
    const bool gathers = world->phase == WT_PHASE_SENSE
                             ? world->due_count > 0 && !sim->sensing->prepared
                             : world->phase == WT_PHASE_STEER && wt_crowd_matters(sim, world->due_count > 0);
    if (!gathers)
        return open_visits(world);
    if (world->phase == WT_PHASE_SENSE && !wt_figures_reserve(sim))
        return false;
    deal_out(world, WT_GATHERING, sim->clock.slot_count, lanes_for(sim->clock.entity_count / GATHERED_PER_VISIT + 1));
    return true;
}

static bool close_gathering(wits_world *world)
{
    (world->phase == WT_PHASE_SENSE ? wt_figures_index : wt_crowd_index)(&world->state->sim);
    return open_visits(world);
}

/* There must be room for its lines. */
static void tally(wt_sim *sim, wt_lane *lane)
{
    wits_sense_counts *counts = &sim->sensing->counts;
    wt_list *lines = &sim->sensing->rays.lines;
    counts->looks += lane->counts.looks;
    counts->candidates += lane->counts.candidates;
    counts->filtered += lane->counts.filtered;
    counts->outside += lane->counts.outside;
    counts->rays += lane->counts.rays;
    counts->mesh_tests += lane->counts.mesh_tests;
    lane->counts = (wits_sense_counts){0};
    if (lane->lines.count > 0)
        memcpy(wt_list_at(lines, lines->count), lane->lines.items, (size_t)lane->lines.count * lines->size);
    lines->count += lane->lines.count;
    lane->lines.count = 0;
}

/* On failure the probes stay in their lanes for the next try, since their observers wait for them. */
static bool open_delivery(wits_world *world, bool has_jobs)
{
    wt_sim *sim = &world->state->sim;
    wt_list *probes = &sim->lists[WT_LIST_PROBES];
    size_t total = probes->count, lines = 0;
    for (const wt_lane *lane = world->lanes; lane < world->lanes + WT_LANES; lane++) {
        total += lane->probes.count;
        lines += lane->lines.count;
    }
    if (!wt_list_reserve(sim, &sim->sensing->rays.lines, lines))
        return false;
    if (total > probes->capacity && probes->count == 0) {
        wt_release(&sim->allocator, probes->items);
        *probes = (wt_list){.size = probes->size};
    }
    if (total > probes->capacity && !wt_list_reserve(sim, probes, total + total / 8 - probes->count))
        return false;
    const bool is_worth_jobs = has_jobs && total - probes->count > WT_LANES * LEAST_PER_LANE;
    for (wt_lane *lane = world->lanes; lane < world->lanes + WT_LANES && lane->counts.looks > 0; lane++) {
        lane->next = probes->count;
        lane->end = probes->count += lane->probes.count;
        tally(sim, lane);
        if (is_worth_jobs)
            world->lane_count++;
        else
            wt_deliver_probes(sim, lane);
    }
    world->work = WT_DELIVERING;
    return true;
}

static bool close_phase(wits_world *world, bool ok)
{
    wt_sim *sim = &world->state->sim;
    uint32_t lanes = world->lane_count;
    for (const wt_lane *lane = world->lanes; lane < world->lanes + lanes; lane++)
        for (uint32_t i = lane->begin; i < lane->begin + lane->changed; i++)
            for (uint32_t phases = world->rewoken[i]; phases != 0; phases &= phases - 1)
                wt_wakeups_confirm(&sim->wakeups[wt_lowest_bit(phases)], world->due[i]);
    if (world->phase == WT_PHASE_STEER)
        wt_crowd_nudge(sim);
    world->lane_count = 0;
    world->work = WT_NO_WORK;
    if (world->phase++ == WT_PHASE_PERCEIVE)
        wt_rays_end(sim);
    return wt_gather_notes(world, lanes) && (world->phase != WT_PHASE_PERCEIVE || open_delivery(world, ok)) && ok;
}

/* A lane stops when its next agent might not have room for its notes or probes. Here it gets more, and runs again. */
static bool count_jobs(wits_world *world, uint32_t *jobs)
{
    wt_sim *sim = &world->state->sim;
    for (uint32_t i = 0; i < world->lane_count; i++) {
        wt_lane *lane = &world->lanes[i];
        if (lane->next == lane->end)
            continue;
        *jobs = i + 1;
        if (world->work != WT_VISITING)
            continue;
        uint32_t room = wt_visit_room(&sim->pools[sim->slots[world->due[lane->next]].archetype],
                                      wt_tracing_at(sim, world->due[lane->next]));
        if (lane->notes.capacity - lane->notes.count < room &&
            !wt_sim_reserve_events(sim, &lane->notes, (size_t)lane->notes.count + room + room / 2))
            return false;
        if (world->phase == WT_PHASE_SENSE &&
            !wt_make_room_to_look(sim, lane, wt_tracing_at(sim, world->due[lane->next])))
            return false;
    }
    return true;
}

/* Does what comes before the next jobs, if there are any. */
static bool move_on(wits_world *world, uint32_t *jobs)
{
    if (world->work == WT_CASTING) {
        const bool ok = wt_rays_next(&world->state->sim, jobs);
        world->work = *jobs > 0 ? WT_CASTING : WT_NO_WORK;
        return ok;
    }
    bool ok = (world->work != WT_NO_WORK || open_phase(world)) && count_jobs(world, jobs);
    if (ok && *jobs == 0 && world->work == WT_GATHERING)
        ok = close_gathering(world) && count_jobs(world, jobs);
    if (*jobs == 0 && world->work == WT_DELIVERING) {
        world->lane_count = 0;
        world->work = WT_CASTING;
        return true;
    }
    return ok && *jobs > 0 ? true : close_phase(world, ok);
}

static wits_result next_jobs(wits_world *world, uint32_t *jobs)
{
    *jobs = 0;
    uint64_t mode = wt_float_mode_enter();
    bool ok = true;
    world->between_jobs = true;
    while (ok && *jobs == 0 && world->phase < WT_PHASE_COUNT)
        ok = move_on(world, jobs);
    wt_float_mode_leave(mode);
    if (ok && *jobs > 0) {
        world->between_jobs = false;
        return WITS_OK;
    }
    *jobs = 0;
    wt_sim *sim = &world->state->sim;
    sim->sensing->gathered = false;
    sim->events.published = sim->events.count;
    sim->trace.published = sim->trace.count;
    announce(world, WT_PHASE_COUNT);
    world->work = WT_NO_WORK;
    world->stepping = world->busy = world->between_jobs = false;
    if (ok)
        wt_record_step(world);
    else
        wt_record_command(world, &(wt_command){WT_COMMAND_step}, WITS_ERROR_MEMORY);
    return ok ? WITS_OK : wt_out_of_memory(world);
}

/* The answers of callbacks are recorded and replayed in order of agent. So no lane starts while an earlier one waits
 * for room, of which a replay may have more or less than the game had. */
static void run_in_order(wits_world *world, uint32_t jobs)
{
    for (uint32_t i = 0; i < jobs; i++) {
        wits_step_job(world, i);
        if (world->work == WT_VISITING && world->lanes[i].next < world->lanes[i].end)
            return;
    }
}

wits_result wits_step_next(wits_world *world, uint32_t *jobs)
{
    if (jobs)
        *jobs = 0;
    if (!world || !jobs || !world->stepping)
        return WITS_ERROR_ARGUMENT;
    bool is_from_callback = world->between_jobs;
    for (uint32_t i = 0; i < world->lane_count; i++)
        is_from_callback |= world->lanes[i].running;
    if (is_from_callback)
        return WITS_ERROR_BUSY;
    wits_result result;
    while ((result = next_jobs(world, jobs)) == WITS_OK && *jobs > 0 && (world->recorder || world->replay) &&
           world->binding_count > 0)
        run_in_order(world, *jobs);
    return result;
}

static void run_job(void *context, uint32_t index)
{
    wits_step_job(context, index);
}

wits_result wits_step(wits_world *world, double seconds)
{
    wits_result result = wits_step_begin(world, seconds);
    uint32_t jobs = 0;
    while (result == WITS_OK && (result = wits_step_next(world, &jobs)) == WITS_OK && jobs > 0) {
        if (jobs > 1 && world->def.tasks.parallel_for)
            world->def.tasks.parallel_for(world->def.tasks.user, jobs, run_job, world);
        else
            for (uint32_t i = 0; i < jobs; i++)
                wits_step_job(world, i);
    }
    return result;
}
