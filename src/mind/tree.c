#include "mind/tree.h"

#include "core/claims.h"
#include "mind/brain.h"

#define KIND(name) &wt_node_##name,
const wt_node_kind *const wt_node_kinds[WT_NODE_KIND_COUNT] = {WT_NODE_KINDS(KIND)};
#undef KIND

enum {
    FLIP_GAP = 500000, /* microseconds */
    FLIPS_TO_REPORT = 6
};

wits_event *wt_note_node(wits_call *call, const wt_node *node, wits_event_type type, wits_reason reason,
                         uint32_t condition)
{
    wits_event *note = wt_note(call, type, reason);
    if (!note)
        return NULL;
    note->node = (uint32_t)(node - call->sim->tables.nodes);
    note->name = node->name;
    note->expression = condition;
    if (condition != WT_NONE && wt_tracing(call) != WITS_TRACE_OFF)
        wt_trace_terms(call, condition);
    return note;
}

/* Only these hold claims. */
static bool may_claim(const wt_node *node)
{
    return node->name != 0 || node->kind == WT_NODE_action || node->kind == WT_NODE_plan || node->kind >= WT_NODE_token;
}

/* A trace of every sequence and decorator would bury what a designer looks for. */
static bool is_traced(const wits_call *call, const wt_node *node)
{
    return wt_tracing(call) != WITS_TRACE_OFF &&
           (may_claim(node) || node->enter != WT_NONE || node->kind == WT_NODE_wait || node->kind == WT_NODE_wait_for);
}

wits_status wt_begin(wits_call *call, const wt_node *node)
{
    /* What starts now has conditions that no decision has watched yet. */
    call->wake = WT_NOW;
    if (is_traced(call, node))
        wt_note_node(call, node, WITS_TRACE_STARTED, WITS_REASON_NONE, node->enter);
    if (node->name != 0) {
        wt_claim_add(call, node, WITS_CLAIM_BRANCH, node->name);
        wt_note_node(call, node, WITS_EVENT_BRANCH_STARTED, WITS_REASON_NONE, WT_NONE);
    }
    wits_status status = wt_node_kinds[node->kind]->start(call, node);
    return status == WITS_RUNNING ? status : wt_end(call, node, status);
}

wits_status wt_start(wits_call *call, const wt_node *node)
{
    /* A named branch is probed whole, so that it is never announced only to fail further down. */
    if (node->name != 0)
        return wt_outlook_of(call, node) == WITS_FAILURE ? WITS_FAILURE : wt_begin(call, node);
    if (node->enter != WT_NONE && !wt_holds(call, node->enter))
        return wt_refuse(call, node, WITS_REASON_CONDITION);
    return wt_begin(call, node);
}

wits_status wt_end(wits_call *call, const wt_node *node, wits_status status)
{
    call->wake = WT_NOW;
    if (may_claim(node))
        wt_claims_release(call, node);
    if (is_traced(call, node))
        wt_note_node(call, node, status == WITS_SUCCESS ? WITS_TRACE_SUCCEEDED : WITS_TRACE_FAILED, WITS_REASON_NONE,
                     WT_NONE);
    return status;
}

static void halt(wits_call *call, const wt_node *node)
{
    wt_node_kinds[node->kind]->stop(call, node);
    if (may_claim(node))
        wt_claims_release(call, node);
}

void wt_stop(wits_call *call, const wt_node *node)
{
    if (is_traced(call, node))
        wt_note_node(call, node, WITS_TRACE_ABORTED, call->reason, WT_NONE);
    halt(call, node);
}

void wt_abort(wits_call *call, const wt_node *node, wits_reason reason, uint32_t condition)
{
    call->wake = WT_NOW;
    call->reason = call->failure = reason;
    if (wt_tracing(call) != WITS_TRACE_OFF)
        wt_note_node(call, node, WITS_TRACE_ABORTED, reason, condition);
    halt(call, node);
}

void wt_interrupt(wits_call *call, const wt_node *node, wits_reason reason, uint32_t condition)
{
    wt_abort(call, node, reason, condition);
    wt_brain *brain = wt_part_of(call, WT_PART_TREE);
    uint32_t which = wt_claim_owner(call, node);
    bool again = (which == brain->interrupted[0] || which == brain->interrupted[1]) &&
                 call->sim->clock.now - brain->interrupted_at <= FLIP_GAP;
    brain->flips = again ? brain->flips + 1 : 0;
    brain->interrupted[1] = brain->interrupted[0];
    brain->interrupted[0] = which;
    brain->interrupted_at = call->sim->clock.now;
    if (brain->flips == FLIPS_TO_REPORT)
        wt_note_node(call, node, WITS_EVENT_FLIP_FLOP, reason, WT_NONE);
}

wits_status wt_always_acts(wits_call *call, const wt_node *node)
{
    (void)call, (void)node;
    return WITS_RUNNING;
}

wits_status wt_probe_only_child(wits_call *call, const wt_node *node)
{
    return wt_outlook_of(call, wt_child(call, node, 0));
}

wits_status wt_resume_only_child(wits_call *call, const wt_node *node)
{
    return wt_resume(call, wt_child(call, node, 0));
}

wits_status wt_resume_running_child(wits_call *call, const wt_node *node)
{
    return wt_resume(call, wt_child(call, node, wt_running_child(call, node)));
}

void wt_stop_only_child(wits_call *call, const wt_node *node)
{
    wt_stop(call, wt_child(call, node, 0));
}

void wt_stop_running_child(wits_call *call, const wt_node *node)
{
    wt_stop(call, wt_child(call, node, wt_running_child(call, node)));
}

void wt_stop_nothing(wits_call *call, const wt_node *node)
{
    (void)call, (void)node;
}
