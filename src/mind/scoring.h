/* The score of one option of a `utility` node. */
#ifndef WT_MIND_SCORING_H
#define WT_MIND_SCORING_H

#include "mind/tree.h"

/* Checks a utility node's records, and fills in their derived fields. `identity` gets a hash of what it stores. */
bool wt_utility_prepare(wt_tables *tables, wt_archetype *archetype, const wt_node *node, uint32_t *identity);

/* With the option's variable as it is now. With `explain`, each consideration is traced. */
float wt_score(wits_call *call, const wt_node *node, const wt_option *option, bool explain);

bool wt_consideration_prepare(const wt_tables *tables, const wt_archetype *archetype, wt_consideration *c);

/* One consideration alone, which is traced as that of a node unless that is NULL. */
float wt_response(wits_call *call, const wt_consideration *c, const wt_node *aloud);

/* Its response a share `x` of the way from `from` to `to`, for nobody in particular. */
float wt_curve_at(const wt_tables *tables, const wt_consideration *c, float x);

/* No input of at least `least` has a higher response. */
float wt_best_response(wits_call *call, const wt_consideration *c, float least);

#endif
