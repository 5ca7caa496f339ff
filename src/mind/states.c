/* States with transitions. */
#include "mind/tree.h"

typedef struct machine {
    uint32_t current;
    uint32_t running; /* false while `current` waits for the next tick to start */
} machine;

/* The state that one of `state`'s transitions leads to now, or WT_NO_STATE. */
static uint32_t take_transition(wits_call *call, const wt_node *state, bool running)
{
    for (uint32_t i = 1; i < state->children.count; i++) {
        const wt_node *transition = wt_child(call, state, i);
        call->rechecking = running;
        wits_status outlook = wt_outlook_of(call, transition);
        call->rechecking = false;
        if (outlook == WITS_FAILURE)
            continue;
        if (running)
            wt_interrupt(call, state, WITS_REASON_TRANSITION, WT_NONE);
        wt_begin(call, transition);
        return transition->link;
    }
    return WT_NO_STATE;
}

/* No state starts twice in one tick, which ends every loop of instant states. */
static wits_status resume(wits_call *call, const wt_node *node)
{
    machine *m = wt_words_of(call, node);
    uint64_t started = 0;
    for (;;) {
        uint32_t current = wt_running_child(call, node);
        const wt_node *state = wt_child(call, node, current);
        if (started >> current & 1) {
            wt_wake_by(call, WT_NOW);
            return WITS_RUNNING;
        }
        started |= (uint64_t)!m->running << current;
        uint32_t next = take_transition(call, state, m->running);
        if (next == WT_NO_STATE) {
            wits_status status = m->running ? wt_resume(call, state) : wt_start(call, state);
            m->running = status == WITS_RUNNING;
            next = wt_way(state->link, status);
            if (m->running || next == WT_NO_STATE)
                return status;
        }
        *m = (machine){next, false};
    }
}

static wits_status start(wits_call *call, const wt_node *node)
{
    *(machine *)wt_words_of(call, node) = (machine){0, false};
    return resume(call, node);
}

static void stop(wits_call *call, const wt_node *node)
{
    if (((machine *)wt_words_of(call, node))->running)
        wt_stop_running_child(call, node);
}

static wits_status probe(wits_call *call, const wt_node *node)
{
    const wt_node *first = wt_child(call, node, 0);
    for (uint32_t i = 1; i < first->children.count; i++)
        if (wt_outlook_of(call, wt_child(call, first, i)) != WITS_FAILURE)
            return WITS_RUNNING;
    wits_status outlook = wt_outlook_of(call, first);
    return outlook != WITS_RUNNING && wt_way(first->link, outlook) == WT_NO_STATE ? outlook : WITS_RUNNING;
}

const wt_node_kind wt_node_states = {
    start, resume, stop, probe, .state_words = 2, .min_children = 1, .max_children = WT_MAX_STATES};

static wits_status start_only_child(wits_call *call, const wt_node *node)
{
    return wt_start(call, wt_child(call, node, 0));
}

#define WRAPPER start_only_child, wt_resume_only_child, wt_stop_only_child, wt_probe_only_child, .min_children = 1

const wt_node_kind wt_node_state = {WRAPPER, .max_children = UINT32_MAX, .concurrent = true};
const wt_node_kind wt_node_transition = {WRAPPER, .max_children = 1};
