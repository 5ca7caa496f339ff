/* Tokens: permits of which a group has only so many. */
#ifndef WT_TACTICS_TOKENS_H
#define WT_TACTICS_TOKENS_H

#include "tactics/station.h"

/* One that the game has set. */
typedef struct wt_limit_record {
    wits_name pool;
    float limit;
} wt_limit_record;

/* A bid, as the arbiter weighs it. */
typedef struct wt_tender {
    wt_bid *bid;
    uint32_t index;
    wits_name pool;
    float amounts[WT_TOKEN_AMOUNT_COUNT];
    bool asks;
} wt_tender;

/* `which` counts from the archetype's first. */
static inline wt_bid *wt_bid_at(const wits_call *call, uint32_t which)
{
    return (wt_bid *)(wt_station_of(call) + 1) + which;
}

static inline const wt_token *wt_token_at(const wits_call *call, uint32_t which)
{
    return &call->sim->tables.tokens[wt_archetype_of(call)->tokens.first + which];
}

bool wt_holds_token(const wits_call *call, wits_name pool);

/* Decides every bid of the agents that are due. */
bool wt_tokens_award(wt_sim *sim, const uint32_t *due, uint32_t count);

/* In the agent's own visit: tells its brain, and its trace, what was decided. */
void wt_tokens_report(wits_call *call);

#endif
