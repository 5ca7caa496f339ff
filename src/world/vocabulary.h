/* The built-in facts and actions of all modules. */
#ifndef WT_WORLD_VOCABULARY_H
#define WT_WORLD_VOCABULARY_H

#include "facts/registry.h"

/* Each lists them in turn, and gives NULL past the last. */
const wt_fact_kind *wt_built_in_fact(uint32_t index);
const wt_action_kind *wt_built_in_action(uint32_t index);

/* NULL if there is none. Facts may share a name if their wt_scope_type differs. */
const wt_fact_kind *wt_find_built_in_fact(wits_name name, uint32_t scope_type);
const wt_action_kind *wt_find_built_in_action(wits_name name);

void wt_bind_built_ins(wt_sim *sim);

#endif
