/* Attacks with windows, and the slots of a ring round a target. */
#ifndef WT_TACTICS_MELEE_H
#define WT_TACTICS_MELEE_H

#include "facts/registry.h"

/* By wits_window, and then NULL. A pack with attacks holds these names. */
extern const char *const wt_window_words[];

extern const wt_vocabulary wt_melee_vocabulary, wt_ring_vocabulary;

/* Before the arbiter's visits. */
bool wt_rings_prepare(wt_sim *sim);

/* In the agent's visit from the arbiter. */
void wt_deal_slot(wits_call *call);

#endif
