/* The node that runs its child only with a token. While a lesser branch runs, it asks in the background. */
#include "mind/tree.h"
#include "tactics/tokens.h"

static const float RENEWAL = 0.25f; /* seconds between asks */
static const float PATIENCE = 3;    /* seconds without an ask, after which it loses its place in the queue */

typedef enum stage {
    WAITING,
    HOLDING,
    EXEMPT
} stage;

typedef struct gate {
    uint64_t gives_up;
    uint32_t stage, padding;
} gate;

static wt_bid *bid_of(const wits_call *call, const wt_node *node)
{
    return wt_bid_at(call, node->link - wt_archetype_of(call)->tokens.first);
}

static const wt_token *token_of(const wits_call *call, const wt_node *node)
{
    return &call->sim->tables.tokens[node->link];
}

static bool is_exempt(wits_call *call, const wt_node *node)
{
    return token_of(call, node)->exempt != WT_NONE && wt_holds(call, token_of(call, node)->exempt);
}

static bool may_take(const wits_call *call, const wt_node *node)
{
    const wt_bid *bid = bid_of(call, node);
    return bid->state == WT_BID_OFFERED ||
           (bid->state == WT_BID_HELD && wt_holds_token(call, token_of(call, node)->name));
}

static void ask(wits_call *call, const wt_node *node)
{
    wt_bid *bid = bid_of(call, node);
    const uint64_t now = call->sim->clock.now;
    if (bid->asked.tick == 0 || (now > bid->asked.until && wt_seconds(now - bid->asked.until) > PATIENCE))
        bid->waits_since = now;
    /* Renewed in steps, so that the state does not depend on how often the tree happens to be walked. */
    if (!wt_lease_holds(call->sim, bid->asked) || wt_deadline(call->sim, RENEWAL) >= bid->asked.until)
        bid->asked = wt_lease_of(call, 2 * RENEWAL);
    wt_wake_phase(call, WT_PHASE_ARBITRATE);
    wt_wake_by(call, wt_deadline(call->sim, RENEWAL));
}

static wits_status probe(wits_call *call, const wt_node *node)
{
    if (wt_probe_only_child(call, node) == WITS_FAILURE)
        return WITS_FAILURE;
    if (may_take(call, node) || is_exempt(call, node))
        return WITS_RUNNING;
    const bool refused = wt_lease_holds(call->sim, bid_of(call, node)->refused);
    if (call->rechecking)
        ask(call, node);
    else if (!refused || wt_node_number(call, node, 0) > 0)
        return WITS_RUNNING;
    if (refused)
        wt_wake_after(call, bid_of(call, node)->refused);
    return wt_refuse(call, node, WITS_REASON_NO_TOKEN);
}

static wits_status take(wits_call *call, const wt_node *node)
{
    wt_bid *bid = bid_of(call, node);
    if (bid->state == WT_BID_OFFERED)
        wt_note_about(call, WITS_EVENT_TOOK_TOKEN, WITS_REASON_NONE, token_of(call, node)->name, 0, WT_NO_PLACE);
    bid->state = WT_BID_HELD;
    bid->asked = bid->refused = (wt_lease){0};
    wt_claim_add(call, node, WITS_CLAIM_TOKEN, token_of(call, node)->name);
    ((gate *)wt_words_of(call, node))->stage = HOLDING;
    return wt_start(call, wt_child(call, node, 0));
}

static wits_status await(wits_call *call, const wt_node *node)
{
    gate *g = wt_words_of(call, node);
    if (may_take(call, node))
        return take(call, node);
    if (is_exempt(call, node)) {
        g->stage = EXEMPT;
        return wt_start(call, wt_child(call, node, 0));
    }
    if (wt_reached(call, g->gives_up) && wt_lease_holds(call->sim, bid_of(call, node)->refused))
        return wt_refuse(call, node, WITS_REASON_NO_TOKEN);
    ask(call, node);
    return WITS_RUNNING;
}

static wits_status start(wits_call *call, const wt_node *node)
{
    if (probe(call, node) == WITS_FAILURE)
        return WITS_FAILURE;
    *(gate *)wt_words_of(call, node) = (gate){wt_deadline(call->sim, wt_node_number(call, node, 0)), WAITING};
    return await(call, node);
}

static wits_status resume(wits_call *call, const wt_node *node)
{
    gate *g = wt_words_of(call, node);
    if (g->stage == WAITING)
        return await(call, node);
    if (g->stage == HOLDING && bid_of(call, node)->state == WT_BID_HELD)
        return wt_resume_only_child(call, node);
    if (!is_exempt(call, node)) {
        wt_abort(call, wt_child(call, node, 0), WITS_REASON_NO_TOKEN, WT_NONE);
        return WITS_FAILURE;
    }
    wt_claims_release(call, node);
    g->stage = EXEMPT;
    return wt_resume_only_child(call, node);
}

static void stop(wits_call *call, const wt_node *node)
{
    if (((gate *)wt_words_of(call, node))->stage != WAITING)
        wt_stop_only_child(call, node);
}

const wt_node_kind wt_node_token = {start,
                                    resume,
                                    stop,
                                    probe,
                                    .state_words = sizeof(gate) / 4,
                                    .min_children = 1,
                                    .max_children = 1,
                                    .arguments = 1,
                                    .link = WT_LINK_TOKEN};
