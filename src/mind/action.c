/* The leaf that runs an action: through its callbacks, or else as events that the game answers by ticket. */
#include "mind/action.h"

#include "core/claims.h"
#include "mind/tree.h"

static const wt_action *action_of(const wits_call *call, const wt_node *node)
{
    return &call->sim->tables.actions[node->link];
}

static wits_event *tell_game(wits_call *call, wits_event_type type, wits_reason reason, wits_name name, uint32_t ticket)
{
    wits_event *event = wt_note(call, type, reason);
    if (event) {
        event->name = name;
        event->ticket = ticket;
    }
    return event;
}

static wits_status issue_ticket(wits_call *call, const wt_node *node)
{
    const wt_action *action = action_of(call, node);
    uint32_t ticket = 0;
    if (!action->instant) {
        wt_claim *claim = wt_claim_add(call, node, WITS_CLAIM_TICKET, action->name);
        if (!claim)
            return WITS_FAILURE;
        call->agent->tickets += call->agent->tickets == UINT32_MAX ? 2 : 1;
        ticket = claim->number = call->agent->tickets;
    }
    wits_event *started = tell_game(call, WITS_EVENT_ACTION_STARTED, WITS_REASON_NONE, action->name, ticket);
    for (uint32_t i = 0; started && i < action->parameters.count; i++) {
        wits_value value = wt_evaluate_value(call, wt_node_expression(call, node, i));
        wits_name name = call->sim->tables.settings[action->parameters.first + i].name;
        wits_event *argument = tell_game(call, WITS_EVENT_ACTION_ARGUMENT, WITS_REASON_NONE, name, ticket);
        if (argument)
            argument->value = value;
        if (i == 0)
            started->value = value;
    }
    return action->instant ? WITS_SUCCESS : WITS_RUNNING;
}

static const wt_claim *ticket_of(const wits_call *call, const wt_node *node)
{
    return call->agent->tickets ? wt_claim_find(call, node, WITS_CLAIM_TICKET) : NULL;
}

wits_status wt_action_failed(wits_call *call)
{
    call->failure = call->reason;
    tell_game(call, WITS_EVENT_ACTION_FAILED, call->reason, action_of(call, call->node)->name, 0);
    return WITS_FAILURE;
}

static wits_status start(wits_call *call, const wt_node *node)
{
    const wits_action_def *def = &call->sim->registry->actions[node->link];
    const wt_action *action = action_of(call, node);
    wt_enter_action(call, node);
    uint32_t *state = wt_words_of(call, node);
    /* Most have two words or none, and a call of memset costs more than that. */
    if (action->state_words == 2)
        state[0] = state[1] = 0;
    else if (action->state_words > 0)
        memset(state, 0, action->state_words * sizeof *state);
    wits_status status = def->start ? def->start(def->user, call) : issue_ticket(call, node);
    if (status == WITS_RUNNING && action->instant) {
        if (def->abort)
            def->abort(def->user, call);
        status = wt_fail_because(call, WITS_REASON_NOT_INSTANT);
    }
    return wt_leave_action(call, status);
}

static wits_status resume(wits_call *call, const wt_node *node)
{
    const wits_action_def *def = &call->sim->registry->actions[node->link];
    /* The ticket decides, since the action may have been bound after it started. */
    const wt_claim *ticket = ticket_of(call, node);
    if (!ticket && def->tick)
        return wt_tick_action(call, node);
    wt_enter_action(call, node);
    call->rest = WT_NEVER;
    if (ticket)
        return wt_leave_action(call, ticket->answer);
    return wt_leave_action(call, def->start ? WITS_RUNNING : WITS_FAILURE);
}

static void stop(wits_call *call, const wt_node *node)
{
    const wits_action_def *def = &call->sim->registry->actions[node->link];
    const wt_claim *ticket = ticket_of(call, node);
    call->node = node;
    /* An action that the game has already finished is not also aborted. */
    if (ticket && ticket->answer == WITS_RUNNING)
        tell_game(call, WITS_EVENT_ACTION_ABORTED, call->reason, ticket->name, ticket->number);
    else if (!ticket && def->abort)
        def->abort(def->user, call);
    call->node = NULL;
}

const wt_node_kind wt_node_action = {start, resume, stop, wt_always_acts, .link = WT_LINK_ACTION};
