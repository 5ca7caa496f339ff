/* The `search` action, and sharing out the ground among those who run it. */
#ifndef WT_TACTICS_SEARCH_H
#define WT_TACTICS_SEARCH_H

#include "facts/registry.h"

extern const wt_vocabulary wt_search_vocabulary;

void wt_quest_declare(wt_layout *layout, const wt_tables *tables);
bool wt_quest_sound(wits_call *call);

/* Makes room for the hunts that the due agents may start. */
bool wt_search_prepare(wt_sim *sim, const uint32_t *due, uint32_t count);

/* Makes room early, if anyone can search, so that the first few searches need not allocate. */
bool wt_search_reserve(wt_sim *sim);

/* The visit of WT_PHASE_SEARCH, which has the world's hunts to itself. */
void wt_assign_searcher(wits_call *call);

#endif
