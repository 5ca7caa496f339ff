/* Nodes that let their one child start only at times. What they remember is a memo, which outlasts their branch. None
 * is spent on a child that refuses to start. */
#include "facts/keys.h"
#include "mind/tree.h"

#define ONE_CHILD .min_children = 1, .max_children = 1

/* The memo is the last tick whose event it used, so that a tree that restarts within a tick does not use it twice. */
static wits_status on_probe(wits_call *call, const wt_node *node)
{
    uint32_t tick = (uint32_t)call->sim->clock.tick;
    if (wt_event_tick(call, &call->sim->tables.keys[node->link]) != tick || *(uint32_t *)wt_memo(call, node) == tick)
        return wt_refuse(call, node, WITS_REASON_NO_EVENT);
    return wt_probe_only_child(call, node);
}

static wits_status on_start(wits_call *call, const wt_node *node)
{
    if (on_probe(call, node) == WITS_FAILURE)
        return WITS_FAILURE;
    *(uint32_t *)wt_memo(call, node) = (uint32_t)call->sim->clock.tick;
    return wt_begin(call, wt_child(call, node, 0));
}

const wt_node_kind wt_node_on = {on_start,  wt_resume_only_child, wt_stop_only_child,       on_probe,
                                 ONE_CHILD, .memo_words = 1,      .link = WT_LINK_EVENT_KEY};

static wits_status cooldown_probe(wits_call *call, const wt_node *node)
{
    if (!wt_reached(call, *(uint64_t *)wt_memo(call, node)))
        return wt_refuse(call, node, WITS_REASON_COOLDOWN);
    return wt_probe_only_child(call, node);
}

static wits_status cool_after(wits_call *call, const wt_node *node, wits_status status)
{
    if (status != WITS_RUNNING)
        *(uint64_t *)wt_memo(call, node) = wt_deadline(call->sim, wt_node_number(call, node, 0));
    return status;
}

static wits_status cooldown_start(wits_call *call, const wt_node *node)
{
    if (cooldown_probe(call, node) == WITS_FAILURE)
        return WITS_FAILURE;
    return cool_after(call, node, wt_begin(call, wt_child(call, node, 0)));
}

static wits_status cooldown_resume(wits_call *call, const wt_node *node)
{
    return cool_after(call, node, wt_resume_only_child(call, node));
}

static void cooldown_stop(wits_call *call, const wt_node *node)
{
    wt_stop_only_child(call, node);
    cool_after(call, node, WITS_FAILURE);
}

const wt_node_kind wt_node_cooldown = {cooldown_start, cooldown_resume, cooldown_stop, cooldown_probe,
                                       ONE_CHILD,      .memo_words = 2, .arguments = 1};

static wits_status limit_probe(wits_call *call, const wt_node *node)
{
    if ((float)*(uint32_t *)wt_memo(call, node) >= wt_node_number(call, node, 0))
        return wt_refuse(call, node, WITS_REASON_LIMIT);
    return wt_probe_only_child(call, node);
}

static wits_status limit_start(wits_call *call, const wt_node *node)
{
    if (limit_probe(call, node) == WITS_FAILURE)
        return WITS_FAILURE;
    ++*(uint32_t *)wt_memo(call, node);
    return wt_begin(call, wt_child(call, node, 0));
}

const wt_node_kind wt_node_limit = {limit_start, wt_resume_only_child, wt_stop_only_child, limit_probe,
                                    ONE_CHILD,   .memo_words = 1,      .arguments = 1};
