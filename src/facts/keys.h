/* An agent's stored values: the game's facts, parameters, its blackboard, and the events that it listens for. */
#ifndef WT_FACTS_KEYS_H
#define WT_FACTS_KEYS_H

#include "core/call.h"

void wt_keys_declare(wt_layout *layout, const wt_tables *tables);
void wt_keys_init(const wt_layout *layout, const wt_tables *tables, uint32_t *record);
bool wt_keys_fit(const wt_tables *tables, const wt_archetype *archetype);
bool wt_keys_sound(wits_call *call);

/* Writes the settings that the archetype has a key for; with `parameters_only`, just those of parameters. */
void wt_keys_apply(const wt_layout *layout, const wt_tables *tables, uint32_t *record, wt_range settings,
                   bool parameters_only);

/* WITS_TYPE_NONE if there is no agent or no such key. */
wits_value wt_key_get(const wits_call *call, wits_name name);

/* True if it changed the value. */
bool wt_key_write(wits_call *call, const wt_key *key, const wits_payload *value);

/* The same from within the agent's own brain, with its trace. */
void wt_key_assign(wits_call *call, const wt_key *key, const wits_payload *value);

/* An event's key is named after it, but apart from other keys. */
wits_name wt_event_key_name(wits_name event);

/* Holds an event for the agent's decision at a tick, if its brain listens for it. */
void wt_deliver_event_at(wits_call *call, wits_name event, const wits_payload *value, uint64_t tick);

static inline void wt_deliver_event(wits_call *call, wits_name event, const wits_payload *value)
{
    wt_deliver_event_at(call, event, value, call->sim->clock.tick + 1);
}

/* Keeps the events of this decision for the next. */
void wt_hold_events(wits_call *call);

/* The tick whose decision the event is for. */
uint32_t wt_event_tick(const wits_call *call, const wt_key *key);

/* Checks a declared event's value, where NULL stands for none, and tidies it into `accepted`. */
wits_result wt_accept_event(const wt_tables *tables, wits_name event, const wits_value *value, wits_value *accepted);

#endif
