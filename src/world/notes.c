/* What the lanes have noted becomes the world's events and trace, and reaches those whom it concerns. */
#include "facts/keys.h"
#include "group/dispatches.h"
#include "sense/stimuli.h"
#include "world/world.h"

#include <stdio.h>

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
