/* How nodes run their children. These calls do what is common to every node: its conditions, its name, its claims and
 * its trace. Recursion is bounded by WT_MAX_TREE_DEPTH. */
#ifndef WT_MIND_TREE_H
#define WT_MIND_TREE_H

#include "facts/expression.h"
#include "mind/nodes.h"

static inline const wt_node *wt_child(const wits_call *call, const wt_node *node, uint32_t index)
{
    return &call->sim->tables.nodes[node->children.first + index];
}

static inline void *wt_words_of(const wits_call *call, const wt_node *node)
{
    return (uint32_t *)wt_part_of(call, WT_PART_TREE) + node->state;
}

static inline void *wt_memo(const wits_call *call, const wt_node *node)
{
    return (uint32_t *)wt_part_of(call, WT_PART_MEMO) + node->memo;
}

/* For a node whose first state word is the child that runs. A damaged save cannot make it point elsewhere. */
static inline uint32_t wt_running_child(const wits_call *call, const wt_node *node)
{
    uint32_t index = *(const uint32_t *)wt_words_of(call, node);
    return index < node->children.count ? index : 0;
}

static inline uint32_t wt_node_expression(const wits_call *call, const wt_node *node, uint32_t position)
{
    return call->sim->tables.indices[node->arguments.first + position];
}

static inline float wt_node_number(wits_call *call, const wt_node *node, uint32_t position)
{
    return wt_evaluate(call, wt_node_expression(call, node, position)).number;
}

/* A note about a node. `condition` may be WT_NONE; otherwise its values are traced after it. */
wits_event *wt_note_node(wits_call *call, const wt_node *node, wits_event_type type, wits_reason reason,
                         uint32_t condition);

/* Traces why a node does not start, and returns failure. */
static inline wits_status wt_refuse(wits_call *call, const wt_node *node, wits_reason reason)
{
    call->failure = reason;
    if (wt_tracing(call) > (uint32_t)call->rechecking)
        wt_note_node(call, node, WITS_TRACE_REFUSED, reason, reason == WITS_REASON_CONDITION ? node->enter : WT_NONE);
    return WITS_FAILURE;
}

static inline wits_status wt_outlook_of(wits_call *call, const wt_node *node)
{
    if (node->enter != WT_NONE && !wt_holds(call, node->enter))
        return wt_refuse(call, node, WITS_REASON_CONDITION);
    return wt_node_kinds[node->kind]->probe(call, node);
}

/* Starts a node that a probe has just found open. */
wits_status wt_begin(wits_call *call, const wt_node *node);

wits_status wt_start(wits_call *call, const wt_node *node);

/* Releases what a node held, once it has a result. */
wits_status wt_end(wits_call *call, const wt_node *node, wits_status status);

/* Stops a running node for `reason`; `condition` is the expression behind it, or WT_NONE. */
void wt_abort(wits_call *call, const wt_node *node, wits_reason reason, uint32_t condition);

/* The same where the brain has changed its mind, which it should not do back and forth. */
void wt_interrupt(wits_call *call, const wt_node *node, wits_reason reason, uint32_t condition);

/* Passes an abort on to a child. */
void wt_stop(wits_call *call, const wt_node *node);

static inline wits_status wt_resume(wits_call *call, const wt_node *node)
{
    if (node == call->ended) {
        call->ended = NULL;
        return call->result;
    }
    if (node->keep != WT_NONE && !call->ended && !wt_holds(call, node->keep)) {
        wt_interrupt(call, node, WITS_REASON_CONDITION, node->keep);
        return WITS_FAILURE;
    }
    wits_status status = wt_node_kinds[node->kind]->resume(call, node);
    return status == WITS_RUNNING ? status : wt_end(call, node, status);
}

/* Parts that many kinds share. */
wits_status wt_always_acts(wits_call *call, const wt_node *node);
wits_status wt_probe_only_child(wits_call *call, const wt_node *node);
wits_status wt_resume_only_child(wits_call *call, const wt_node *node);
wits_status wt_resume_running_child(wits_call *call, const wt_node *node);
void wt_stop_only_child(wits_call *call, const wt_node *node);
void wt_stop_running_child(wits_call *call, const wt_node *node);
void wt_stop_nothing(wits_call *call, const wt_node *node);

#endif
