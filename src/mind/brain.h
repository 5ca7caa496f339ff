/* An agent's behaviour tree, as the rest of the runtime uses it. */
#ifndef WT_MIND_BRAIN_H
#define WT_MIND_BRAIN_H

#include "core/call.h"

/* The start of a tree's state; its nodes' words follow. */
typedef struct wt_brain {
    uint32_t focus; /* 1 + the node, counted from the root, where a decision takes up; 0 if the tree is not running */
    uint32_t flips; /* interruptions in quick succession */
    uint32_t interrupted[2]; /* the last two nodes that were */
    uint64_t interrupted_at;
} wt_brain;

void wt_brain_declare(wt_layout *layout, const wt_tables *tables);

/* Checks that an archetype's tree is safe to run, and fills in the derived fields of both. */
bool wt_brain_prepare(wt_tables *tables, wt_archetype *archetype);

/* Whether a loaded tree can be used. */
bool wt_brain_settle(wits_call *call);

/* Makes one decision. */
void wt_brain_think(wits_call *call);

/* Aborts whatever is running. */
void wt_brain_stop(wits_call *call, wits_reason reason);

/* False if the agent holds no such ticket. */
bool wt_brain_answer(wits_call *call, uint32_t ticket, wits_status answer);

#endif
