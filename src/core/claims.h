/* The ledger of what an agent's running nodes hold. It is the only record of these things: a button is down because
 * the ledger says so. The tree strikes out a node's claims when the node ends, so nothing can leak. */
#ifndef WT_CORE_CLAIMS_H
#define WT_CORE_CLAIMS_H

#include "core/call.h"

typedef struct wt_claim {
    uint32_t kind;  /* a wits_claim_kind */
    uint32_t owner; /* a node, counted from the root so that it outlasts changes to other trees */
    wits_name name;
    uint32_t number; /* a ticket */
    uint32_t answer; /* a wits_status: a ticket's answer, or failure for legs that another node has taken */
} wt_claim;

typedef struct wt_claims {
    uint32_t count;
    wt_claim items[];
} wt_claims;

#define WT_CLAIMS_LABEL "claims"

void wt_claims_declare(wt_layout *layout);

static inline wt_claims *wt_claims_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_CLAIMS);
}

static inline uint32_t wt_claim_count(const wits_call *call)
{
    return wt_has_part(call, WT_PART_CLAIMS) ? wt_claims_of(call)->count : 0;
}

static inline uint32_t wt_claim_owner(const wits_call *call, const wt_node *node)
{
    return (uint32_t)(node - call->sim->tables.nodes) - wt_archetype_of(call)->nodes.first;
}

/* NULL if the ledger is full. Cook sizes it for the most that the tree can hold at once. */
wt_claim *wt_claim_add(wits_call *call, const wt_node *node, wits_claim_kind kind, wits_name name);

/* The newest claim of a kind, held by `node` or, if that is NULL, by any. NULL if there is none. */
wt_claim *wt_claim_find(const wits_call *call, const wt_node *node, wits_claim_kind kind);

/* Whether the running action holds the newest claim of a kind, which is the one that counts. */
bool wt_claim_leads(const wits_call *call, wits_claim_kind kind);

void wt_claims_release(wits_call *call, const wt_node *node);

/* Whether a loaded ledger can be used. */
bool wt_claims_sound(wits_call *call);

#endif
