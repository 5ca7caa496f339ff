#include "core/call.h"

#include "core/hash.h"

bool wt_call_peek(wits_call *call, const wt_sim *sim, wits_entity entity)
{
    if (!wt_alive(sim, entity)) {
        *call = (wits_call){.sim = sim};
        return false;
    }
    wt_call_open(call, sim, wt_entity_index(entity), NULL);
    return true;
}

wits_pose wt_world_pose(const wt_sim *sim, const wits_pose *pose)
{
    if (pose->frame == 0)
        return *pose;
    return (wits_pose){wt_resolve(sim, (wits_place){pose->position, pose->frame}).point,
                       wt_resolve_direction(sim, pose->forward, pose->frame),
                       wt_resolve_direction(sim, pose->velocity, pose->frame), 0};
}

void wt_wake_brain(wits_call *call)
{
    if (call->pool->think_phase != WT_NONE && !call->agent->asleep && !call->agent->possessed)
        wt_wake_phase(call, call->pool->think_phase);
}

static wits_event *append(wits_call *call, wits_event_type type, wits_reason reason)
{
    wits_event *note = &call->lane->notes.items[call->lane->notes.count++];
    *note = (wits_event){.entity = wits_call_entity(call),
                         .type = type,
                         .reason = reason,
                         .node = call->node ? (uint32_t)(call->node - call->sim->tables.nodes) : WT_NONE,
                         .expression = WT_NONE};
    return note;
}

wits_event *wt_note(wits_call *call, wits_event_type type, wits_reason reason)
{
    if (!call->lane || (!wt_is_event(type) && wt_tracing(call) == WITS_TRACE_OFF))
        return NULL;
    /* Events and records are counted apart, so that tracing cannot crowd out an event. */
    uint32_t *made = wt_is_event(type) ? &call->events : &call->records;
    if (*made == (wt_is_event(type) ? call->pool->headroom : call->pool->record_room)) {
        call->dropped++;
        return NULL;
    }
    ++*made;
    return append(call, type, reason);
}

void wt_note_about(wits_call *call, wits_event_type type, wits_reason reason, wits_name name, wits_entity other,
                   wits_place place)
{
    wits_event *event = wt_note(call, type, reason);
    if (!event)
        return;
    event->name = name;
    event->other = other;
    if (place.frame != WITS_NOWHERE)
        event->value = wits_place_value(place.point, place.frame);
}

void wt_note_overflow(wits_call *call)
{
    append(call, WITS_EVENT_OVERFLOW, WITS_REASON_NONE)->value = wits_number_value((float)call->dropped);
}

float wt_call_draw(const wits_call *call, uint64_t purpose)
{
    return wt_draw(call->sim->clock.seed, wits_call_entity(call), purpose, call->sim->clock.tick);
}

wits_entity wits_call_entity(const wits_call *call)
{
    return call && call->agent ? wt_entity_at(call->sim, call->agent->index) : 0;
}

uint64_t wits_call_time(const wits_call *call)
{
    return call ? call->sim->clock.now : 0;
}
