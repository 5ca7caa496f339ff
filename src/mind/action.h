/* Ticking a running action, which is all that most decisions come to. */
#ifndef WT_MIND_ACTION_H
#define WT_MIND_ACTION_H

#include "facts/registry.h"

static inline void wt_enter_action(wits_call *call, const wt_node *node)
{
    call->node = node;
    call->rest = WT_NOW;
    call->reason = WITS_REASON_GAME;
}

wits_status wt_action_failed(wits_call *call);

static inline wits_status wt_leave_action(wits_call *call, wits_status status)
{
    if (status == WITS_RUNNING)
        wt_wake_by(call, call->rest);
    else if (status != WITS_SUCCESS)
        status = wt_action_failed(call);
    call->node = NULL;
    return status;
}

/* For an action with a `tick`, and no ticket. */
static inline wits_status wt_tick_action(wits_call *call, const wt_node *node)
{
    const wits_action_def *def = &call->sim->registry->actions[node->link];
    wt_enter_action(call, node);
    return wt_leave_action(call, def->tick(def->user, call));
}

#endif
