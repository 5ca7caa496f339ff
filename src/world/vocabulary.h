/* The built-in facts and actions of all modules. */
#ifndef WT_WORLD_VOCABULARY_H
#define WT_WORLD_VOCABULARY_H

#include "facts/registry.h"

/* Each lists them in turn, and gives NULL past the last. */
const wt_fact_kind *wt_built_in_fact(uint32_t index);
const wt_action_kind *wt_built_in_action(uint32_t index);

/* NULL if there is none. A fact about others and one about the agent may share a name. */
const wt_fact_kind *wt_find_built_in_fact(wits_name name, bool about_others);
const wt_action_kind *wt_find_built_in_action(wits_name name);

void wt_bind_built_ins(wt_sim *sim);

#endif
