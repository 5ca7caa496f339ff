/* Nodes that run one child at a time. Their one state word is the child that runs. */
#include "core/maths.h"
#include "mind/tree.h"

/* Starts children from `first` for as long as they end with `onward`. */
static wits_status run_from(wits_call *call, const wt_node *node, uint32_t first, wits_status onward)
{
    for (uint32_t i = first; i < node->children.count; i++) {
        *(uint32_t *)wt_words_of(call, node) = i;
        wits_status status = wt_start(call, wt_child(call, node, i));
        if (status != onward)
            return status;
    }
    return onward;
}

static wits_status onward_of(const wt_node *node)
{
    return node->kind == WT_NODE_sequence || node->kind == WT_NODE_each_tick ? WITS_SUCCESS : WITS_FAILURE;
}

static wits_status start(wits_call *call, const wt_node *node)
{
    return run_from(call, node, 0, onward_of(node));
}

static wits_status resume(wits_call *call, const wt_node *node)
{
    uint32_t running = wt_running_child(call, node);
    wits_status status = wt_resume(call, wt_child(call, node, running));
    return status == onward_of(node) ? run_from(call, node, running + 1, status) : status;
}

static wits_status probe(wits_call *call, const wt_node *node)
{
    wits_status onward = onward_of(node);
    wits_status status = onward;
    for (uint32_t i = 0; status == onward && i < node->children.count; i++)
        status = wt_outlook_of(call, wt_child(call, node, i));
    return status;
}

#define COMPOSITE(resume_function)                                                                                     \
    start, resume_function, wt_stop_running_child, probe, .state_words = 1, .min_children = 1,                         \
                                                          .max_children = UINT32_MAX

const wt_node_kind wt_node_sequence = {COMPOSITE(resume)};
const wt_node_kind wt_node_try_each = {COMPOSITE(resume)};

static wits_status first_of_resume(wits_call *call, const wt_node *node)
{
    uint32_t running = wt_running_child(call, node);
    const wt_node *children = wt_child(call, node, 0);
    for (uint32_t i = 0; i < running && !call->ended; i++) {
        call->rechecking = true;
        wits_status outlook = wt_outlook_of(call, &children[i]);
        call->rechecking = false;
        if (outlook == WITS_FAILURE)
            continue;
        if (outlook == WITS_RUNNING && (children[i].flags & WT_NODE_ASIDE)) {
            wt_begin(call, &children[i]);
            continue;
        }
        wt_interrupt(call, &children[running], WITS_REASON_PREEMPTED, WT_NONE);
        *(uint32_t *)wt_words_of(call, node) = i;
        wits_status status = wt_begin(call, &children[i]);
        return status == WITS_FAILURE ? run_from(call, node, i + 1, WITS_FAILURE) : status;
    }
    wits_status status = wt_resume(call, &children[running]);
    return status == WITS_FAILURE ? run_from(call, node, running + 1, WITS_FAILURE) : status;
}

const wt_node_kind wt_node_first_of = {COMPOSITE(first_of_resume)};

/* Cook allows only instant children before the last. */
static wits_status each_tick_resume(wits_call *call, const wt_node *node)
{
    uint32_t running = wt_running_child(call, node);
    for (uint32_t i = 0; i < running && !call->ended; i++) {
        const wt_node *child = wt_child(call, node, i);
        call->rechecking = true;
        wits_status status = wt_outlook_of(call, child);
        call->rechecking = false;
        if (status == WITS_RUNNING)
            status = wt_begin(call, child);
        if (status == WITS_FAILURE) {
            wt_interrupt(call, wt_child(call, node, running), WITS_REASON_CONDITION, child->enter);
            return WITS_FAILURE;
        }
    }
    return wt_resume_running_child(call, node);
}

const wt_node_kind wt_node_each_tick = {COMPOSITE(each_tick_resume), .concurrent = true};

/* A child that would be refused has no weight, so that the draw is never wasted on one. */
static float weigh(wits_call *call, const wt_node *node, float *weights)
{
    float total = 0;
    for (uint32_t i = 0; i < node->children.count; i++) {
        weights[i] = wt_max(wt_node_number(call, node, i), 0);
        if (weights[i] > 0 && wt_outlook_of(call, wt_child(call, node, i)) == WITS_FAILURE)
            weights[i] = 0;
        total += weights[i];
    }
    return total;
}

static wits_status random_probe(wits_call *call, const wt_node *node)
{
    float weights[WT_MAX_CHOICES];
    return weigh(call, node, weights) > 0 ? WITS_RUNNING : WITS_FAILURE;
}

static wits_status random_start(wits_call *call, const wt_node *node)
{
    float weights[WT_MAX_CHOICES] = {0};
    float total = weigh(call, node, weights);
    if (total <= 0)
        return WITS_FAILURE;
    float left = total * wt_call_draw(call, node->key);
    uint32_t drawn = 0;
    for (uint32_t i = 0; i < node->children.count && left >= 0; i++) {
        drawn = weights[i] > 0 ? i : drawn;
        left -= weights[i];
    }
    wits_event *record = wt_note_node(call, wt_child(call, node, drawn), WITS_TRACE_DREW, WITS_REASON_NONE, WT_NONE);
    if (record)
        record->value = wits_number_value(weights[drawn] / total);
    *(uint32_t *)wt_words_of(call, node) = drawn;
    return wt_begin(call, wt_child(call, node, drawn));
}

const wt_node_kind wt_node_random = {
    random_start,     wt_resume_running_child, wt_stop_running_child,         random_probe,
    .state_words = 1, .min_children = 1,       .max_children = WT_MAX_CHOICES};
