/* A step: each phase visits the agents that are due, in lanes that may run on any threads. Between phases, on one
 * thread, the lanes' results are merged in a fixed order. Memory grows only there. */
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "facts/keys.h"
#include "group/dispatches.h"
#include "mind/brain.h"
#include "mind/desk.h"
#include "move/controller.h"
#include "move/shaping.h"
#include "sense/itinerary.h"
#include "sense/perceive.h"
#include "sense/stimuli.h"
#include "tactics/search.h"
#include "world/recorder.h"

#include <stdio.h>
#include <string.h>

enum {
    LEAST_PER_LANE = 32, /* fewer agents are not worth a job */
    SMALL_RECORD = 128   /* words; the processor reads ahead through those by itself */
};

static void (*const VISITS[WT_PHASE_COUNT])(wits_call *call) = {
    [WT_PHASE_SENSE] = wt_look_around,  [WT_PHASE_PERCEIVE] = wt_perceive,   [WT_PHASE_SEARCH] = wt_assign_searcher,
    [WT_PHASE_DIRECT] = wt_brain_think, [WT_PHASE_DECIDE] = wt_brain_think,  [WT_PHASE_ROUTE] = wt_route_agent,
    [WT_PHASE_STEER] = wt_steer,        [WT_PHASE_ARBITRATE] = wt_arbitrate,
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
    world->casting = false;
    return WITS_OK;
}

static void warn(const wits_world *world, const wits_event *event)
{
    char who[80];
    char what[320];
    char message[sizeof who + sizeof what];
    snprintf(message, sizeof message, "%s %s", wits_describe_entity(world, event->entity, who, sizeof who),
             wits_describe_event(world, event, what, sizeof what));
    world->def.log(world->def.log_user, message);
}

static void publish(wits_world *world, const wits_event *note)
{
    wt_sim *sim = &world->state->sim;
    uint32_t index = wt_entity_index(note->entity);
    if (wt_tracing_at(sim, index) != WITS_TRACE_OFF)
        sim->trace.items[sim->trace.count++] = *note;
    if (!wt_is_event(note->type))
        return;
    sim->events.items[sim->events.count++] = *note;
    if (note->type == WITS_EVENT_EMITTED && wt_alive(sim, note->entity)) {
        wits_call call;
        wt_call_open(&call, sim, index, NULL);
        wt_deliver_event(&call, note->name, &note->value.as);
        wt_sim_schedule(sim, call.agent);
    }
    if (note->type == WITS_EVENT_EMITTED && wt_alive(sim, note->entity) && wt_register_of(sim))
        wt_relay_event(sim, note);
    if (note->type == WITS_EVENT_SIGNALLED)
        wt_stimulus_add(sim, wt_stimulus_kind_of(sim, note->name),
                        &(wits_stimulus){.scale = 1, .source = note->entity, .place = note->value.as.place});
    if (world->def.log && (note->type == WITS_EVENT_FLIP_FLOP || note->type == WITS_EVENT_OVERFLOW))
        warn(world, note);
}

bool wt_gather_notes(wits_world *world, uint32_t lane_count)
{
    wt_sim *sim = &world->state->sim;
    for (uint32_t i = 0; i < lane_count; i++) {
        wt_event_list *notes = &world->lanes[i].notes;
        size_t events = 0;
        size_t traced = 0;
        size_t signals = 0;
        for (uint32_t k = 0; k < notes->count; k++) {
            events += wt_is_event(notes->items[k].type);
            signals += notes->items[k].type == WITS_EVENT_SIGNALLED;
            traced += wt_tracing_at(sim, wt_entity_index(notes->items[k].entity)) != WITS_TRACE_OFF;
        }
        if (!wt_sim_reserve_events(sim, &sim->events, sim->events.count + events) ||
            !wt_sim_reserve_events(sim, &sim->trace, sim->trace.count + traced) ||
            (signals > 0 && !wt_list_reserve(sim, &sim->lists[WT_LIST_STIMULI], signals)))
            return false;
        for (uint32_t k = 0; k < notes->count; k++)
            publish(world, &notes->items[k]);
        notes->count = 0;
    }
    return true;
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
        return wt_sensing_prepare(sim) && wt_search_reserve(sim) && wt_order_by_place(sim, world->due, count);
    case WT_PHASE_ARBITRATE:
        return wt_arbiter_prepare(sim, world->due, count);
    case WT_PHASE_SEARCH:
        return wt_search_prepare(sim, world->due, count);
    case WT_PHASE_ROUTE:
        return wt_routing_prepare(sim, world->due, count, world->lanes);
    default:
        return true;
    }
}

static bool organise(wits_world *world)
{
    wt_sim *sim = &world->state->sim;
    if (!wt_has_society(sim))
        return true;
    announce(world, world->phase);
    const bool done =
        wt_organise(sim, world->due, wt_wakeups_collect(&sim->wakeups[world->phase], sim->clock.now, world->due));
    return wt_gather_notes(world, 1) && done;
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
    uint32_t count = wt_wakeups_collect(&sim->wakeups[world->phase], sim->clock.now, world->due);
    if (world->phase == WT_PHASE_STEER && (!wt_crowd_gather(sim, count > 0) || (count > 0 && !wt_traffic_gather(sim))))
        return false;
    if (count == 0)
        return true;
    uint32_t lanes =
        world->phase == WT_PHASE_DIRECT || world->phase == WT_PHASE_ARBITRATE || world->phase == WT_PHASE_SEARCH
            ? 1
            : lanes_for(count);
    lanes = world->phase == WT_PHASE_ROUTE ? WT_ROUTE_LANES : lanes;
    for (uint32_t i = 0; i < lanes; i++) {
        world->lanes[i].begin = (uint32_t)((uint64_t)count * i / lanes);
        world->lanes[i].end = (uint32_t)((uint64_t)count * (i + 1) / lanes);
    }
    if (!prepare_phase(world, count))
        return false;
    for (uint32_t i = 0; i < lanes; i++) {
        world->lanes[i].next = world->lanes[i].begin;
        world->lanes[i].changed = 0;
    }
    world->lane_count = lanes;
    if (VISITS[world->phase] == wt_brain_think)
        world->decisions += count;
    return true;
}

/* On failure the probes stay in their lanes for the next try, since their observers wait for them. */
static bool gather_probes(wits_world *world)
{
    wt_sim *sim = &world->state->sim;
    wt_list *probes = &sim->lists[WT_LIST_PROBES];
    wits_sense_counts *counts = &sim->sensing->counts;
    for (wt_lane *lane = world->lanes; lane < world->lanes + WT_LANES && lane->counts.looks > 0; lane++) {
        if (!wt_list_reserve(sim, probes, lane->probes.count))
            return false;
        if (lane->probes.count > 0)
            memcpy(wt_list_at(probes, probes->count), lane->probes.items, (size_t)lane->probes.count * probes->size);
        probes->count += lane->probes.count;
        counts->looks += lane->counts.looks;
        counts->candidates += lane->counts.candidates;
        counts->filtered += lane->counts.filtered;
        counts->outside += lane->counts.outside;
        lane->probes.count = 0;
        lane->counts = (wits_sense_counts){0};
    }
    return true;
}

static bool close_phase(wits_world *world)
{
    wt_sim *sim = &world->state->sim;
    uint32_t lanes = world->lane_count;
    for (const wt_lane *lane = world->lanes; lane < world->lanes + lanes; lane++)
        for (uint32_t i = 0; i < lane->changed; i++) {
            const wt_slot *slot = &sim->slots[world->due[lane->begin + i]];
            if (i + WT_AHEAD < lane->changed)
                wt_prefetch_record(sim, world->due[lane->begin + i + WT_AHEAD], sizeof(wt_agent));
            wt_sim_schedule(sim, (const wt_agent *)wt_pool_record(&sim->pools[slot->archetype], slot->row));
        }
    if (world->phase == WT_PHASE_STEER)
        wt_crowd_nudge(sim);
    world->lane_count = 0;
    world->casting = world->phase == WT_PHASE_SENSE;
    if (world->phase++ == WT_PHASE_PERCEIVE)
        wt_rays_end(sim);
    return wt_gather_notes(world, lanes) && (!world->casting || gather_probes(world));
}

/* A lane stops when its next agent might not have room for its notes or probes. Here it gets more, and runs again. */
static bool count_jobs(wits_world *world, uint32_t *jobs)
{
    wt_sim *sim = &world->state->sim;
    for (uint32_t i = 0; i < world->lane_count; i++) {
        wt_lane *lane = &world->lanes[i];
        if (lane->next == lane->end)
            continue;
        uint32_t room = wt_visit_room(&sim->pools[sim->slots[world->due[lane->next]].archetype],
                                      wt_tracing_at(sim, world->due[lane->next]));
        if (lane->notes.capacity - lane->notes.count < room &&
            !wt_sim_reserve_events(sim, &lane->notes, (size_t)lane->notes.count + room + room / 2))
            return false;
        if (world->phase == WT_PHASE_SENSE && lane->probes.capacity - lane->probes.count < WT_MOST_PROBES &&
            !wt_list_reserve(sim, &lane->probes, (size_t)2 * WT_MOST_PROBES))
            return false;
        *jobs = i + 1;
    }
    return true;
}

static wits_result next_jobs(wits_world *world, uint32_t *jobs)
{
    *jobs = 0;
    uint64_t mode = wt_float_mode_enter();
    bool ok = true;
    world->between_jobs = true;
    while (ok && *jobs == 0 && world->phase < WT_PHASE_COUNT) {
        if (world->casting) {
            ok = wt_rays_next(&world->state->sim, jobs);
            world->casting = ok && *jobs > 0;
            continue;
        }
        ok = (world->lane_count > 0 || open_phase(world)) && count_jobs(world, jobs);
        if (!ok || *jobs == 0)
            ok &= close_phase(world);
    }
    wt_float_mode_leave(mode);
    world->between_jobs = !ok || *jobs == 0;
    if (!world->between_jobs)
        return WITS_OK;
    *jobs = 0;
    wt_sim *sim = &world->state->sim;
    sim->events.published = sim->events.count;
    sim->trace.published = sim->trace.count;
    announce(world, WT_PHASE_COUNT);
    world->stepping = world->busy = world->casting = world->between_jobs = false;
    if (ok)
        wt_record_step(world);
    else
        wt_record_command(world, &(wt_command){WT_COMMAND_step}, WITS_ERROR_MEMORY);
    return ok ? WITS_OK : wt_out_of_memory(world);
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
    /* The answers of callbacks are recorded in the order in which one thread gets them. */
    while ((result = next_jobs(world, jobs)) == WITS_OK && *jobs > 0 && world->recorder && world->binding_count > 0)
        for (uint32_t i = 0; i < *jobs; i++)
            wits_step_job(world, i);
    return result;
}

static void run_lane(wits_world *world, uint32_t index)
{
    const wt_sim *sim = &world->state->sim;
    const uint32_t phase = world->phase;
    void (*const visit)(wits_call *) = VISITS[phase];
    wt_lane *lane = &world->lanes[index];
    uint32_t *due = world->due;
    uint32_t next = lane->next;
    for (const uint32_t end = lane->end; next < end; next++) {
        wits_call call;
        wt_call_open(&call, sim, due[next], lane);
        if (lane->notes.capacity - lane->notes.count < wt_visit_room(call.pool, wt_tracing(&call)) ||
            (phase == WT_PHASE_SENSE && lane->probes.capacity - lane->probes.count < WT_MOST_PROBES))
            break;
        if ((phase <= WT_PHASE_PERCEIVE || (phase == WT_PHASE_DECIDE && call.pool->layout.words > SMALL_RECORD)) &&
            next + 1 < end)
            wt_prefetch_record(sim, due[next + 1], SIZE_MAX);
        if (phase == WT_PHASE_STEER && next + 2 < end)
            wt_prefetch_legs(sim, due[next + 2]);
        if (phase == WT_PHASE_PERCEIVE && next + 1 < end)
            wt_prefetch_probes(sim, due[next + 1]);
        visit(&call);
        if (call.dropped > 0)
            wt_note_overflow(&call);
        if (call.woke_others || call.agent->wake[phase] != call.wake) {
            call.agent->wake[phase] = call.wake;
            due[lane->begin + lane->changed++] = due[next];
        }
    }
    lane->next = next;
}

void wits_step_job(wits_world *world, uint32_t index)
{
    if (!world || world->between_jobs)
        return;
    uint64_t mode = wt_float_mode_enter();
    if (world->casting) {
        wt_rays_job(&world->state->sim, index);
    } else if (index < world->lane_count && !world->lanes[index].running) {
        world->lanes[index].running = true;
        run_lane(world, index);
        world->lanes[index].running = false;
    }
    wt_float_mode_leave(mode);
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
