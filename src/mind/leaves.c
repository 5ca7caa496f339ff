/* The leaves that the tree runs by itself. */
#include "facts/keys.h"
#include "mind/tree.h"

static wits_status constant(wits_call *call, const wt_node *node)
{
    (void)call;
    return node->link < WITS_FAILURE ? (wits_status)node->link : WITS_FAILURE;
}

const wt_node_kind wt_node_constant = {constant, constant, wt_stop_nothing, constant};

static wits_status set(wits_call *call, const wt_node *node)
{
    wits_payload value = wt_evaluate(call, wt_node_expression(call, node, 0));
    wt_key_assign(call, &call->sim->tables.keys[node->link], &value);
    return WITS_SUCCESS;
}

const wt_node_kind wt_node_set = {
    set, set, wt_stop_nothing, wt_always_acts, .arguments = 1, .link = WT_LINK_BLACKBOARD_KEY};

static wits_status emit(wits_call *call, const wt_node *node)
{
    wits_event *event = wt_note_node(call, node, WITS_EVENT_EMITTED, WITS_REASON_NONE, WT_NONE);
    if (!event)
        return WITS_FAILURE;
    event->name = call->sim->tables.events[node->link].name;
    if (node->arguments.count > 0)
        event->value = wt_evaluate_value(call, wt_node_expression(call, node, 0));
    return WITS_SUCCESS;
}

const wt_node_kind wt_node_emit = {emit, emit, wt_stop_nothing, wt_always_acts, .link = WT_LINK_EVENT};

static wits_status wait_resume(wits_call *call, const wt_node *node)
{
    return wt_reached(call, *(uint64_t *)wt_words_of(call, node)) ? WITS_SUCCESS : WITS_RUNNING;
}

static wits_status wait_start(wits_call *call, const wt_node *node)
{
    float seconds = wt_node_number(call, node, 0);
    if (node->arguments.count > 1)
        seconds += (wt_node_number(call, node, 1) - seconds) * wt_call_draw(call, node->key);
    *(uint64_t *)wt_words_of(call, node) = wt_deadline(call->sim, seconds);
    return wait_resume(call, node);
}

const wt_node_kind wt_node_wait = {wait_start,     wait_resume,      wt_stop_nothing,
                                   wt_always_acts, .state_words = 2, .arguments = 1};

static wits_status wait_for_resume(wits_call *call, const wt_node *node)
{
    bool came = wt_event_tick(call, &call->sim->tables.keys[node->link]) == (uint32_t)call->sim->clock.tick;
    return came ? WITS_SUCCESS : WITS_RUNNING;
}

const wt_node_kind wt_node_wait_for = {wt_always_acts, wait_for_resume, wt_stop_nothing, wt_always_acts,
                                       .link = WT_LINK_EVENT_KEY};
