/* The node that runs its children side by side. Its state is a bit for each child that still runs. */
#include "mind/tree.h"

/* Whether one child's result is the whole node's. */
static bool decides(const wt_node *node, uint32_t child, wits_status status)
{
    switch (node->link) {
    case WT_FINISH_ALL:
        return status == WITS_FAILURE;
    case WT_FINISH_ANY:
        return status == WITS_SUCCESS;
    case WT_FINISH_FIRST:
        return status != WITS_RUNNING;
    default:
        return status != WITS_RUNNING && child + 1 == node->children.count;
    }
}

static wits_status when_none_decides(const wt_node *node)
{
    return node->link == WT_FINISH_ALL ? WITS_SUCCESS : WITS_FAILURE;
}

static wits_status probe(wits_call *call, const wt_node *node)
{
    bool acts = false;
    for (uint32_t i = 0; i < node->children.count; i++) {
        wits_status outlook = wt_outlook_of(call, wt_child(call, node, i));
        if (decides(node, i, outlook))
            return outlook == WITS_SUCCESS && acts ? WITS_RUNNING : outlook;
        acts |= outlook == WITS_RUNNING;
    }
    return acts ? WITS_RUNNING : when_none_decides(node);
}

/* Last first, so that what was acquired for a branch outlasts the branch. */
static void stop(wits_call *call, const wt_node *node)
{
    uint64_t running = *(uint64_t *)wt_words_of(call, node);
    for (uint32_t i = node->children.count; i-- > 0;)
        if (running >> i & 1)
            wt_stop(call, wt_child(call, node, i));
}

static wits_status run(wits_call *call, const wt_node *node, bool starting)
{
    uint64_t *running = wt_words_of(call, node);
    for (uint32_t i = 0; i < node->children.count; i++) {
        uint64_t bit = (uint64_t)1 << i;
        if (!starting && !(*running & bit))
            continue;
        const wt_node *child = wt_child(call, node, i);
        wits_status status = starting ? wt_start(call, child) : wt_resume(call, child);
        *running = status == WITS_RUNNING ? *running | bit : *running & ~bit;
        if (decides(node, i, status)) {
            call->reason = WITS_REASON_SIBLING;
            stop(call, node);
            return status;
        }
    }
    return *running ? WITS_RUNNING : when_none_decides(node);
}

static wits_status start(wits_call *call, const wt_node *node)
{
    *(uint64_t *)wt_words_of(call, node) = 0;
    return probe(call, node) == WITS_FAILURE ? WITS_FAILURE : run(call, node, true);
}

static wits_status resume(wits_call *call, const wt_node *node)
{
    return run(call, node, false);
}

const wt_node_kind wt_node_parallel = {start,
                                       resume,
                                       stop,
                                       probe,
                                       .state_words = 2,
                                       .min_children = 1,
                                       .max_children = WT_MAX_CHOICES,
                                       .concurrent = true};
