/* What weakens senses for a while: those that the game adds, and those that a running branch holds. */
#ifndef WT_SENSE_MODIFIERS_H
#define WT_SENSE_MODIFIERS_H

#include "core/call.h"

/* Sorted by entity, and then by age. */
typedef struct wt_modifier {
    wits_entity entity; /* 0 for everyone */
    wits_handle handle;
    uint64_t until;
    wits_name kind;
    float strength;
} wt_modifier;

/* 0 when out of memory. */
wits_handle wt_modifier_add(wt_sim *sim, wits_entity entity, const wt_modifier_kind *kind, float strength);
bool wt_modifier_remove(wt_sim *sim, wits_handle handle);
void wt_modifiers_expire(wt_sim *sim);

/* The share of a sense's range that they leave. */
float wt_modifier_factor(const wits_call *call, wits_name sense);

/* Tells the game of the cues that have started or ended. */
void wt_update_cues(wits_call *call);

#endif
