#include "core/claims.h"

void wt_claims_declare(wt_layout *layout)
{
    const wt_archetype *archetype = layout->archetype;
    if (archetype->max_claims == 0)
        return;
    uint32_t words = (uint32_t)((sizeof(wt_claims) + archetype->max_claims * sizeof(wt_claim)) / 4);
    wt_layout_part(layout, WT_PART_CLAIMS, words);
    wt_layout_field(layout, WT_PART_CLAIMS, WT_CLAIMS_LABEL, 0, archetype->brain_hash, 0, words);
}

static void announce(wits_call *call, uint32_t kind)
{
    if (kind == WITS_CLAIM_MODIFIER && wt_has_part(call, WT_PART_SENSES))
        wt_wake_phase(call, WT_PHASE_PERCEIVE);
    else if (kind == WITS_CLAIM_SEARCH && wt_has_part(call, WT_PART_QUEST))
        wt_wake_phase(call, WT_PHASE_SEARCH);
    else if (((kind >= WITS_CLAIM_TOKEN && kind <= WITS_CLAIM_GATHER) || kind == WITS_CLAIM_SLOT) &&
             wt_has_part(call, WT_PART_STATION))
        wt_wake_phase(call, WT_PHASE_ARBITRATE);
    else if (kind >= WITS_CLAIM_ORDER && kind <= WITS_CLAIM_WITHDRAWAL && wt_has_part(call, WT_PART_KIN))
        wt_wake_phase(call, WT_PHASE_ORGANISE);
    else if (kind != WITS_CLAIM_BRANCH && kind != WITS_CLAIM_TICKET && kind != WITS_CLAIM_PLAN &&
             wt_has_part(call, WT_PART_CONTROLLER))
        wt_wake_phase(call, WT_PHASE_STEER);
}

wt_claim *wt_claim_add(wits_call *call, const wt_node *node, wits_claim_kind kind, wits_name name)
{
    if (wt_claim_count(call) >= wt_archetype_of(call)->max_claims)
        return NULL;
    wt_claims *claims = wt_claims_of(call);
    wt_claim *claim = &claims->items[claims->count++];
    *claim = (wt_claim){.kind = kind, .owner = wt_claim_owner(call, node), .name = name};
    announce(call, kind);
    return claim;
}

wt_claim *wt_claim_find(const wits_call *call, const wt_node *node, wits_claim_kind kind)
{
    for (uint32_t i = wt_claim_count(call); i-- > 0;) {
        wt_claim *claim = &wt_claims_of(call)->items[i];
        if (claim->kind == kind && (!node || claim->owner == wt_claim_owner(call, node)))
            return claim;
    }
    return NULL;
}

bool wt_claim_leads(const wits_call *call, wits_claim_kind kind)
{
    const wt_claim *newest = wt_claim_find(call, NULL, kind);
    return newest && newest->owner == wt_claim_owner(call, call->node);
}

void wt_claims_release(wits_call *call, const wt_node *node)
{
    uint32_t count = wt_claim_count(call);
    if (count == 0)
        return;
    wt_claims *claims = wt_claims_of(call);
    uint32_t owner = wt_claim_owner(call, node);
    claims->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        wt_claim claim = claims->items[i];
        claims->items[i] = (wt_claim){0};
        if (claim.owner == owner)
            announce(call, claim.kind);
        else
            claims->items[claims->count++] = claim;
    }
}

bool wt_claims_sound(wits_call *call)
{
    uint32_t count = wt_claim_count(call);
    if (count > wt_archetype_of(call)->max_claims)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const wt_claim *claim = &wt_claims_of(call)->items[i];
        if (claim->owner >= wt_archetype_of(call)->nodes.count || claim->answer > WITS_FAILURE)
            return false;
    }
    return true;
}
