/* The `plan` node, whose children are the bodies of its primitive tasks. */
#ifndef WT_MIND_PLAN_H
#define WT_MIND_PLAN_H

#include "mind/tree.h"
#include "wits/turns.h"

uint32_t wt_plan_state_words(const wt_plan *plan);

/* For a node that is running. False past its last step. */
bool wt_plan_step_at(const wits_call *call, const wt_node *node, uint32_t index, wits_plan_step *step);

#endif
