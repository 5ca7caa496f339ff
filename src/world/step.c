/* A step: each phase visits the agents that are due, in lanes that may run on any threads. Between phases, on one
 * thread, the lanes' results are merged in a fixed order. Memory grows only there. */
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "facts/keys.h"
#include "mind/brain.h"
#include "move/controller.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

enum {
    LEAST_PER_LANE = 32 /* fewer agents are not worth a job */
};

static void (*const VISITS[WT_PHASE_COUNT])(wits_call *call) = {
    [WT_PHASE_SENSE] = wt_sense,       [WT_PHASE_DIRECT] = wt_brain_think, [WT_PHASE_DECIDE] = wt_brain_think,
    [WT_PHASE_ROUTE] = wt_route_agent, [WT_PHASE_STEER] = wt_steer,
};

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
                    sizeof(uint32_t)))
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
    if (sim->trace_levels[index] != WITS_TRACE_OFF)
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
        for (uint32_t k = 0; k < notes->count; k++) {
            events += wt_is_event(notes->items[k].type);
            traced += sim->trace_levels[wt_entity_index(notes->items[k].entity)] != WITS_TRACE_OFF;
        }
        if (!wt_sim_reserve_events(sim, &sim->events, sim->events.count + events) ||
            !wt_sim_reserve_events(sim, &sim->trace, sim->trace.count + traced))
            return false;
        for (uint32_t k = 0; k < notes->count; k++)
            publish(world, &notes->items[k]);
        notes->count = 0;
    }
    return true;
}

static bool open_phase(wits_world *world)
{
    wt_sim *sim = &world->state->sim;
    uint32_t count = wt_wakeups_collect(&sim->wakeups[world->phase], sim->clock.now, world->due);
    if (count == 0)
        return true;
    uint32_t lanes = world->phase == WT_PHASE_DIRECT ? 1 : (count + LEAST_PER_LANE - 1) / LEAST_PER_LANE;
    lanes = world->phase == WT_PHASE_ROUTE ? WT_ROUTE_LANES : lanes < WT_LANES ? lanes : WT_LANES;
    for (uint32_t i = 0; i < lanes; i++) {
        world->lanes[i].begin = (uint32_t)((uint64_t)count * i / lanes);
        world->lanes[i].end = (uint32_t)((uint64_t)count * (i + 1) / lanes);
    }
    if ((world->phase == WT_PHASE_SENSE && !wt_sensing_prepare(sim)) ||
        (world->phase == WT_PHASE_ROUTE && !wt_routing_prepare(sim, world->due, count, world->lanes)))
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

static bool close_phase(wits_world *world)
{
    wt_sim *sim = &world->state->sim;
    uint32_t lanes = world->lane_count;
    for (const wt_lane *lane = world->lanes; lane < world->lanes + lanes; lane++)
        for (uint32_t i = 0; i < lane->changed; i++) {
            const wt_slot *slot = &sim->slots[world->due[lane->begin + i]];
            wt_sim_schedule(sim, (const wt_agent *)wt_pool_record(&sim->pools[slot->archetype], slot->row));
        }
    world->lane_count = 0;
    world->phase++;
    return wt_gather_notes(world, lanes);
}

/* A lane stops when its next agent might not have room for its notes. Here it gets more, and runs again. */
static bool count_jobs(wits_world *world, uint32_t *jobs)
{
    wt_sim *sim = &world->state->sim;
    for (uint32_t i = 0; i < world->lane_count; i++) {
        wt_lane *lane = &world->lanes[i];
        if (lane->next == lane->end)
            continue;
        uint32_t room = wt_visit_room(&sim->pools[sim->slots[world->due[lane->next]].archetype]);
        if (lane->notes.capacity - lane->notes.count < room &&
            !wt_sim_reserve_events(sim, &lane->notes, (size_t)lane->notes.count + room + room / 2))
            return false;
        *jobs = i + 1;
    }
    return true;
}

wits_result wits_step_next(wits_world *world, uint32_t *jobs)
{
    if (jobs)
        *jobs = 0;
    if (!world || !jobs || !world->stepping)
        return WITS_ERROR_ARGUMENT;
    uint64_t mode = wt_float_mode_enter();
    bool ok = true;
    while (ok && *jobs == 0 && world->phase < WT_PHASE_COUNT) {
        ok = (world->lane_count > 0 || open_phase(world)) && count_jobs(world, jobs);
        if (!ok || *jobs == 0)
            ok &= close_phase(world);
    }
    wt_float_mode_leave(mode);
    if (ok && *jobs > 0)
        return WITS_OK;
    *jobs = 0;
    wt_sim *sim = &world->state->sim;
    sim->events.published = sim->events.count;
    sim->trace.published = sim->trace.count;
    world->stepping = world->busy = false;
    return ok ? WITS_OK : wt_out_of_memory(world);
}

void wits_step_job(wits_world *world, uint32_t index)
{
    if (!world || index >= world->lane_count)
        return;
    uint64_t mode = wt_float_mode_enter();
    const wt_sim *sim = &world->state->sim;
    const uint32_t phase = world->phase;
    void (*const visit)(wits_call *) = VISITS[phase];
    wt_lane *lane = &world->lanes[index];
    uint32_t *due = world->due;
    uint32_t next = lane->next;
    for (const uint32_t end = lane->end; next < end; next++) {
        wits_call call;
        wt_call_open(&call, sim, due[next], lane);
        if (lane->notes.capacity - lane->notes.count < wt_visit_room(call.pool))
            break;
        visit(&call);
        if (call.dropped > 0)
            wt_note_overflow(&call);
        if (call.woke_others || call.agent->wake[phase] != call.wake) {
            call.agent->wake[phase] = call.wake;
            due[lane->begin + lane->changed++] = due[next];
        }
    }
    lane->next = next;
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
