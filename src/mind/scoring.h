/* The score of one option of a `utility` node. */
#ifndef WT_MIND_SCORING_H
#define WT_MIND_SCORING_H

#include "mind/tree.h"

/* Checks a utility node's records, and fills in their derived fields. `identity` gets a hash of what it stores. */
bool wt_utility_prepare(wt_tables *tables, wt_archetype *archetype, const wt_node *node, uint32_t *identity);

/* With the option's variable as it is now. With `explain`, each consideration is traced. */
float wt_score(wits_call *call, const wt_node *node, const wt_option *option, bool explain);

#endif
