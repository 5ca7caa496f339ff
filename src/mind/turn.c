#include "mind/turn.h"

#include "core/claims.h"
#include "core/maths.h"
#include "mind/tree.h"

static const float ROUNDING = 1e-4f;

void wt_turn_declare(wt_layout *layout, const wt_tables *tables)
{
    (void)tables;
    if (!(layout->archetype->flags & WT_TAKES_TURNS))
        return;
    wt_layout_part(layout, WT_PART_TURN, sizeof(wt_turn) / 4);
    wt_layout_field(layout, WT_PART_TURN, "turn", 0, 0, 0, sizeof(wt_turn) / 4);
}

bool wt_turn_sound(wits_call *call)
{
    return wt_points_of(call) >= 0 && wt_points_of(call) <= WT_FAR;
}

float wt_points_of(const wits_call *call)
{
    return wt_has_part(call, WT_PART_TURN) ? wt_turn_of(call)->points : WT_FAR;
}

void wt_turn_catch_up(wits_call *call)
{
    const uint32_t tick = (uint32_t)call->sim->clock.tick + 1;
    for (uint32_t i = 0; i < wt_claim_count(call); i++) {
        wt_claim *claim = &wt_claims_of(call)->items[i];
        if (claim->kind == WITS_CLAIM_TICKET && claim->answer == WITS_RUNNING)
            claim->answer = WITS_SUCCESS;
    }
    const wt_key *keys = call->sim->tables.keys + wt_archetype_of(call)->keys.first;
    for (const wt_key *key = keys; key < keys + wt_archetype_of(call)->keys.count; key++) {
        uint32_t *due = call->keys + key->slot + wt_type_words(key->initial.type);
        if (key->kind == WITS_KEY_EVENT && *due > wt_turn_of(call)->decided_at)
            *due = tick;
    }
    wt_turn_of(call)->decided_at = tick;
}

static wits_status cost_probe(wits_call *call, const wt_node *node)
{
    if (wt_node_number(call, node, 0) + call->owed > wt_points_of(call) + ROUNDING)
        return wt_refuse(call, node, WITS_REASON_TOO_COSTLY);
    return wt_probe_only_child(call, node) == WITS_FAILURE ? WITS_FAILURE : WITS_RUNNING;
}

/* It pays after the start, so that the arguments of an action read the points that it had. */
static wits_status cost_start(wits_call *call, const wt_node *node)
{
    if (cost_probe(call, node) == WITS_FAILURE)
        return WITS_FAILURE;
    float cost = wt_max(wt_node_number(call, node, 0), 0);
    const float owed = call->owed;
    call->owed += cost;
    wits_status status = wt_begin(call, wt_child(call, node, 0));
    call->owed = owed;
    if (wt_has_part(call, WT_PART_TURN))
        wt_turn_of(call)->points = wt_max(wt_turn_of(call)->points - cost, 0);
    return status;
}

const wt_node_kind wt_node_cost = {cost_start,        wt_resume_only_child, wt_stop_only_child, cost_probe,
                                   .min_children = 1, .max_children = 1,    .arguments = 1};

static wits_status end_turn_tick(void *user, wits_call *call)
{
    (void)user;
    return wt_has_part(call, WT_PART_TURN) && wt_turn_of(call)->ended == wt_turn_of(call)->number ? WITS_RUNNING
                                                                                                  : WITS_SUCCESS;
}

static wits_status end_turn(void *user, wits_call *call)
{
    if (wt_has_part(call, WT_PART_TURN))
        wt_turn_of(call)->ended = wt_turn_of(call)->number;
    return end_turn_tick(user, call);
}

static void read_points(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->number = wt_points_of(call);
}

static void read_turn(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->number = wt_has_part(call, WT_PART_TURN) ? (float)wt_turn_of(call)->number : 0;
}

static const wt_fact_kind FACTS[] = {
    {"points", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_points,
     WT_HELP("The action points that it has left; 1e9 if it takes no turns.")},
    {"turn", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_turn, WT_HELP("How many turns it has begun.")},
    {0},
};

static const wt_action_kind ACTIONS[] = {
    {"end_turn", end_turn, end_turn_tick, WT_NEEDS_TURNS, 0, 0,
     WT_HELP("Does nothing more in this turn, and succeeds at the start of its next.")},
    {0},
};

const wt_vocabulary wt_turn_vocabulary = {FACTS, ACTIONS};
