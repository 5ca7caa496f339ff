/* The arbiter of tokens. One who loses a token keeps its place in the pool until its brain has let go, so the limit
 * holds at every tick. */
#include "tactics/tokens.h"

#include "core/hash.h"
#include "core/kin.h"
#include "core/maths.h"
#include "core/sort.h"
#include "facts/expression.h"
#include "facts/memory.h"

static const float SLACK = 1e-4f;   /* so that three costs of 0.1 fit a limit of 0.3 */
static const float REFUSAL = 0.25f; /* seconds for which a refusal stands */

bool wt_holds_token(const wits_call *call, wits_name pool)
{
    for (uint32_t i = 0; i < wt_claim_count(call); i++)
        if (wt_claims_of(call)->items[i].kind == WITS_CLAIM_TOKEN && wt_claims_of(call)->items[i].name == pool)
            return true;
    return false;
}

/* The group whose pool the agent would draw on now. */
static uint64_t token_group(const wits_call *call, const wt_token *token)
{
    switch (token->per) {
    case WT_PER_TARGET:
        return wt_has_part(call, WT_PART_MEMORY) ? wt_memory_of(call)->target : 0;
    case WT_PER_ENCOUNTER:
        return wt_station_of(call)->encounter ? wt_station_of(call)->encounter : wt_archetype_of(call)->faction;
    case WT_PER_GROUP:
        return wt_parent_of(call) != WT_NONE && wt_kin_at(call->sim, wt_parent_of(call))->parent != WT_NONE
                   ? wt_entity_at(call->sim, wt_parent_of(call))
                   : wits_call_entity(call);
    case WT_PER_FACTION:
        return wt_archetype_of(call)->faction;
    default:
        return 0;
    }
}

static void revoke(wt_bid *bid, wits_reason reason)
{
    bid->granted_at = bid->state == WT_BID_OFFERED ? 0 : bid->granted_at;
    bid->state = bid->state == WT_BID_OFFERED ? WT_BID_NONE : WT_BID_REVOKED;
    bid->news = reason;
}

static void catch_up(wits_call *call, const wt_token *token, wt_bid *bid)
{
    const uint64_t group = token_group(call, token);
    if (bid->state >= WT_BID_HELD && !wt_holds_token(call, token->name)) {
        bid->state = WT_BID_NONE;
        bid->rests_until = wt_deadline(call->sim, wt_amount_number(call, token->amounts[WT_TOKEN_rest]));
    }
    /* An offer that is not taken up was no turn, and is not made again until the brain asks anew. */
    if (bid->state == WT_BID_OFFERED && !wt_lease_holds(call->sim, bid->offered))
        *bid = (wt_bid){bid->group};
    if (bid->group != group && (bid->state == WT_BID_HELD || bid->state == WT_BID_OFFERED))
        revoke(bid, WITS_REASON_REGROUPED);
    if (bid->state == WT_BID_NONE && bid->group != group)
        *bid = (wt_bid){group, bid->asked, .waits_since = bid->waits_since, .rests_until = bid->rests_until};
}

static wt_tender tender_of(wits_call *call, uint32_t which)
{
    const wt_token *token = wt_token_at(call, which);
    const wt_list *limits = &call->sim->lists[WT_LIST_LIMITS];
    wt_tender t = {wt_bid_at(call, which), call->agent->index, token->name};
    t.asks = t.bid->state == WT_BID_NONE && wt_lease_holds(call->sim, t.bid->asked);
    for (int i = 0; i < WT_TOKEN_AMOUNT_COUNT; i++)
        t.amounts[i] = wt_amount_number(call, token->amounts[i]);
    t.amounts[WT_TOKEN_cost] = wt_max(t.amounts[WT_TOKEN_cost], 0);
    const uint32_t set = wt_find(limits->items, limits->count, limits->size, token->name);
    if (set != WT_NONE)
        t.amounts[WT_TOKEN_limit] = ((const wt_limit_record *)limits->items)[set].limit;
    return t;
}

static bool matters(wits_call *call, const wt_token *token, const wt_bid *bid)
{
    return bid->state != WT_BID_NONE || wt_lease_holds(call->sim, bid->asked) ||
           (bid->granted_at != 0 &&
            wt_seconds(call->sim->clock.now - bid->granted_at) < wt_amount_number(call, token->amounts[WT_TOKEN_gap]));
}

/* The tenders for one pool of one group: those whose keys are from `first` up to `end`, and that match the first. */
typedef struct auction {
    const wt_sim *sim;
    wt_tender *tenders;
    const uint64_t *first, *end;
    float limit, used, leaving;
    uint64_t last_grant;
} auction;

static wt_tender *bidder(const auction *a, const uint64_t *key)
{
    wt_tender *t = &a->tenders[(uint32_t)*key];
    const wt_tender *lead = &a->tenders[(uint32_t)*a->first];
    return t->pool == lead->pool && t->bid->group == lead->bid->group ? t : NULL;
}

static float worth(const auction *a, const wt_tender *t)
{
    return t->amounts[WT_TOKEN_score] +
           t->amounts[WT_TOKEN_fairness] * wt_seconds(a->sim->clock.now - t->bid->waits_since);
}

static bool may_steal(const wt_tender *asker, const wt_tender *holder)
{
    return asker->amounts[WT_TOKEN_score] - holder->amounts[WT_TOKEN_score] > asker->amounts[WT_TOKEN_steal];
}

/* With a `victim`, of those who may steal from it. */
static wt_tender *best_asker(const auction *a, const wt_tender *victim)
{
    wt_tender *best = NULL;
    for (const uint64_t *key = a->first; key < a->end; key++) {
        wt_tender *t = bidder(a, key);
        if (!t || !t->asks || a->sim->clock.now < t->bid->rests_until || t->amounts[WT_TOKEN_cost] > a->limit + SLACK ||
            (victim && !may_steal(t, victim)))
            continue;
        if (!best || worth(a, t) > worth(a, best) ||
            (worth(a, t) == worth(a, best) && t->bid->granted_at < best->bid->granted_at))
            best = t;
    }
    return best;
}

/* Why a holder must give way to an asker, or with NULL to a lower limit. */
static wits_reason claim_against(const auction *a, const wt_tender *holder, const wt_tender *asker)
{
    if (holder->bid->state != WT_BID_HELD && (asker || holder->bid->state != WT_BID_OFFERED))
        return WITS_REASON_NONE;
    if (!asker)
        return WITS_REASON_OVER_LIMIT;
    if (wt_seconds(a->sim->clock.now - holder->bid->granted_at) >= holder->amounts[WT_TOKEN_hold])
        return WITS_REASON_TURN_OVER;
    return may_steal(asker, holder) ? WITS_REASON_STOLEN : WITS_REASON_NONE;
}

static bool goes_first(const wt_tender *t, const wt_tender *other, bool for_asker)
{
    if (for_asker && t->amounts[WT_TOKEN_score] != other->amounts[WT_TOKEN_score])
        return t->amounts[WT_TOKEN_score] < other->amounts[WT_TOKEN_score];
    return for_asker ? t->bid->granted_at < other->bid->granted_at : t->bid->granted_at >= other->bid->granted_at;
}

/* Takes tokens back until the asker will fit, if enough can be taken for that. */
static void make_room(auction *a, const wt_tender *asker)
{
    const float room = a->limit + SLACK - (asker ? asker->amounts[WT_TOKEN_cost] : 0);
    float takable = 0;
    for (const uint64_t *key = a->first; key < a->end; key++)
        if (bidder(a, key) && claim_against(a, bidder(a, key), asker))
            takable += bidder(a, key)->amounts[WT_TOKEN_cost];
    while (a->used - a->leaving > room && (!asker || a->used - a->leaving - takable <= room)) {
        wt_tender *loser = NULL;
        for (const uint64_t *key = a->first; key < a->end; key++) {
            wt_tender *t = bidder(a, key);
            if (t && claim_against(a, t, asker) && (!loser || goes_first(t, loser, asker != NULL)))
                loser = t;
        }
        if (!loser)
            return;
        revoke(loser->bid, claim_against(a, loser, asker));
        a->leaving += loser->amounts[WT_TOKEN_cost];
        takable -= loser->amounts[WT_TOKEN_cost];
    }
}

/* A thief need not wait behind the first in the queue. It takes that one's place, so that the token comes to it. */
static void let_thieves_in(auction *a, const wt_tender *first)
{
    const wt_tender *weakest = NULL;
    for (const uint64_t *key = a->first; key < a->end; key++) {
        const wt_tender *t = bidder(a, key);
        if (t && t->bid->state == WT_BID_HELD && (!weakest || goes_first(t, weakest, true)))
            weakest = t;
    }
    const wt_tender *thief = weakest && a->leaving == 0 ? best_asker(a, weakest) : NULL;
    if (!thief)
        return;
    make_room(a, thief);
    if (a->leaving > 0 && first->bid->waits_since < thief->bid->waits_since)
        thief->bid->waits_since = first->bid->waits_since;
}

static void take_stock(auction *a)
{
    for (const uint64_t *key = a->first; key < a->end; key++) {
        const wt_tender *t = bidder(a, key);
        if (!t)
            continue;
        a->limit = wt_min(a->limit, t->amounts[WT_TOKEN_limit]);
        a->used += t->bid->state == WT_BID_NONE ? 0 : t->amounts[WT_TOKEN_cost];
        a->leaving += t->bid->state == WT_BID_REVOKED ? t->amounts[WT_TOKEN_cost] : 0;
        a->last_grant = t->bid->granted_at > a->last_grant ? t->bid->granted_at : a->last_grant;
    }
}

/* Only a thief passes the best asker, or a stream of cheap bids would starve a dear one. */
static void hold_auction(auction *a)
{
    const uint64_t now = a->sim->clock.now;
    take_stock(a);
    make_room(a, NULL);
    for (wt_tender *t = best_asker(a, NULL); t; t = best_asker(a, NULL)) {
        if (a->last_grant != 0 && wt_seconds(now - a->last_grant) < t->amounts[WT_TOKEN_gap])
            break;
        if (a->used + t->amounts[WT_TOKEN_cost] > a->limit + SLACK) {
            make_room(a, t);
            let_thieves_in(a, t);
            break;
        }
        a->used += t->amounts[WT_TOKEN_cost];
        t->asks = false;
        t->bid->state = WT_BID_OFFERED;
        t->bid->offered = (wt_lease){0, a->sim->clock.tick + 2};
        t->bid->granted_at = a->last_grant = now;
    }
}

static bool is_first_of_its_auction(const wt_tender *tenders, const uint64_t *run, const uint64_t *key)
{
    for (const uint64_t *before = key; before-- > run;)
        if (bidder(&(auction){.tenders = (wt_tender *)tenders, .first = key}, before))
            return false;
    return true;
}

bool wt_tokens_award(wt_sim *sim, const uint32_t *due, uint32_t count)
{
    wt_list *list = &sim->arbiter->tenders, *order = &sim->arbiter->keys;
    list->count = order->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        wits_call call;
        wt_call_open(&call, sim, due[i], NULL);
        const uint32_t tokens = wt_archetype_of(&call)->tokens.count;
        if (tokens > 0 && (!wt_list_reserve(sim, list, tokens) || !wt_list_reserve(sim, order, tokens)))
            return false;
        for (uint32_t k = 0; k < tokens; k++) {
            catch_up(&call, wt_token_at(&call, k), wt_bid_at(&call, k));
            if (!matters(&call, wt_token_at(&call, k), wt_bid_at(&call, k)))
                continue;
            const wt_tender t = tender_of(&call, k);
            *(uint64_t *)wt_list_at(order, order->count++) = wt_mix(t.pool, t.bid->group) << 32 | list->count;
            *(wt_tender *)wt_list_at(list, list->count++) = t;
        }
    }
    uint64_t *keys = order->items;
    wt_sort_keys(keys, order->count);
    for (uint32_t first = 0, end = 0; first < order->count; first = end) {
        while (end < order->count && keys[end] >> 32 == keys[first] >> 32)
            end++;
        /* Two auctions may share a hash. */
        for (uint32_t i = first; i < end; i++)
            if (is_first_of_its_auction(list->items, keys + first, keys + i))
                hold_auction(&(auction){sim, list->items, keys + i, keys + end, WT_MAX_NUMBER});
    }
    return true;
}

void wt_tokens_report(wits_call *call)
{
    for (uint32_t i = 0; i < wt_archetype_of(call)->tokens.count; i++) {
        const wt_token *token = wt_token_at(call, i);
        wt_bid *bid = wt_bid_at(call, i);
        const bool refused = bid->state == WT_BID_NONE && wt_lease_holds(call->sim, bid->asked);
        if (refused && !wt_lease_holds(call->sim, bid->refused))
            bid->news = call->sim->clock.now < bid->rests_until ? WITS_REASON_COOLDOWN : WITS_REASON_NO_TOKEN;
        if (refused)
            bid->refused = wt_lease_of(call, REFUSAL);
        wits_event *record = bid->news ? wt_note(call, WITS_TRACE_TOKEN_DENIED, bid->news) : NULL;
        if (record) {
            record->name = token->name;
            record->value = wits_number_value(wt_amount_number(call, token->amounts[WT_TOKEN_score]));
        }
        if (bid->news || bid->state == WT_BID_OFFERED)
            wt_wake_brain(call);
        bid->news = WITS_REASON_NONE;
        if (matters(call, token, bid))
            wt_wake_by(call, WT_NOW);
    }
}
