/* Nodes that change how their one child ends. All of their state resets when they start. */
#include "mind/tree.h"

#define ONE_CHILD .min_children = 1, .max_children = 1

static wits_status map_result(const wt_node *node, wits_status status)
{
    if (status == WITS_RUNNING)
        return status;
    return wt_way(node->link, status) == WITS_SUCCESS ? WITS_SUCCESS : WITS_FAILURE;
}

static wits_status result_start(wits_call *call, const wt_node *node)
{
    return map_result(node, wt_start(call, wt_child(call, node, 0)));
}

static wits_status result_resume(wits_call *call, const wt_node *node)
{
    return map_result(node, wt_resume_only_child(call, node));
}

static wits_status result_probe(wits_call *call, const wt_node *node)
{
    return map_result(node, wt_probe_only_child(call, node));
}

const wt_node_kind wt_node_result = {result_start, result_resume, wt_stop_only_child, result_probe, ONE_CHILD};

static bool goal_holds(wits_call *call, const wt_node *node)
{
    return wt_holds(call, wt_node_expression(call, node, 0));
}

static wits_status until_start(wits_call *call, const wt_node *node)
{
    return goal_holds(call, node) ? WITS_SUCCESS : wt_start(call, wt_child(call, node, 0));
}

static wits_status until_resume(wits_call *call, const wt_node *node)
{
    if (!goal_holds(call, node))
        return wt_resume_only_child(call, node);
    wt_abort(call, wt_child(call, node, 0), WITS_REASON_UNTIL, wt_node_expression(call, node, 0));
    return WITS_SUCCESS;
}

static wits_status until_probe(wits_call *call, const wt_node *node)
{
    return goal_holds(call, node) ? WITS_SUCCESS : wt_probe_only_child(call, node);
}

const wt_node_kind wt_node_until = {until_start, until_resume, wt_stop_only_child,
                                    until_probe, ONE_CHILD,    .arguments = 1};

static wits_status timeout_start(wits_call *call, const wt_node *node)
{
    *(uint64_t *)wt_words_of(call, node) = wt_deadline(call->sim, wt_node_number(call, node, 0));
    return wt_start(call, wt_child(call, node, 0));
}

static wits_status timeout_resume(wits_call *call, const wt_node *node)
{
    if (!wt_reached(call, *(uint64_t *)wt_words_of(call, node)))
        return wt_resume_only_child(call, node);
    wt_abort(call, wt_child(call, node, 0), WITS_REASON_TIMEOUT, WT_NONE);
    return WITS_FAILURE;
}

const wt_node_kind wt_node_timeout = {timeout_start, timeout_resume,   wt_stop_only_child, wt_probe_only_child,
                                      ONE_CHILD,     .state_words = 2, .arguments = 1};

typedef struct loop {
    uint32_t rounds;
    uint32_t running; /* false while the next round waits for the next tick */
} loop;

/* Without an argument it never has enough. */
static bool has_had_enough(wits_call *call, const wt_node *node, uint32_t rounds)
{
    return node->arguments.count > 0 && (float)rounds >= wt_node_number(call, node, 0);
}

/* At most one round starts in a tick, which ends every loop of instant actions. */
static wits_status repeat_resume(wits_call *call, const wt_node *node)
{
    loop *state = wt_words_of(call, node);
    for (;;) {
        bool fresh = !state->running;
        wits_status status = fresh ? wt_start(call, wt_child(call, node, 0)) : wt_resume_only_child(call, node);
        state->running = status == WITS_RUNNING;
        if (state->running || status != node->link || has_had_enough(call, node, ++state->rounds))
            return status;
        if (fresh) {
            wt_wake_by(call, WT_NOW);
            return WITS_RUNNING;
        }
    }
}

static wits_status without_a_round(const wt_node *node)
{
    return node->link == WITS_SUCCESS ? WITS_SUCCESS : WITS_FAILURE;
}

static wits_status repeat_start(wits_call *call, const wt_node *node)
{
    *(loop *)wt_words_of(call, node) = (loop){0, false};
    return has_had_enough(call, node, 0) ? without_a_round(node) : repeat_resume(call, node);
}

static void repeat_stop(wits_call *call, const wt_node *node)
{
    if (((loop *)wt_words_of(call, node))->running)
        wt_stop_only_child(call, node);
}

static wits_status repeat_probe(wits_call *call, const wt_node *node)
{
    if (has_had_enough(call, node, 0))
        return without_a_round(node);
    wits_status outlook = wt_probe_only_child(call, node);
    return outlook == node->link && !has_had_enough(call, node, 1) ? WITS_RUNNING : outlook;
}

const wt_node_kind wt_node_repeat = {repeat_start, repeat_resume, repeat_stop,
                                     repeat_probe, ONE_CHILD,     .state_words = 2};
