/* The agent's part for tactics, the order of the arbiter's work, and meeting at an object. */
#include "tactics/station.h"

#include "core/maths.h"
#include "core/memory.h"
#include "core/sort.h"
#include "mind/scoring.h"
#include "mind/subjects.h"
#include "tactics/barks.h"
#include "tactics/chunks.h"
#include "tactics/encounters.h"
#include "tactics/friends.h"
#include "tactics/melee.h"
#include "tactics/query.h"
#include "tactics/tokens.h"

static bool has_encounters(const wt_tables *tables)
{
    for (uint32_t i = 0; i < tables->count.fixtures; i++)
        if (tables->fixtures[i].kind == WITS_FIXTURE_ENCOUNTER)
            return true;
    return false;
}

void wt_station_declare(wt_layout *layout, const wt_tables *tables)
{
    const wt_archetype *a = layout->archetype;
    const uint32_t head = sizeof(wt_station) / 4, words = sizeof(wt_bid) / 4;
    if (a->tokens.count + a->queries.count == 0 && !(a->flags & WT_HAS_STATION) &&
        !(tables->count.barks > 0 && a->nodes.count > 0) &&
        !(a->nodes.count + a->sensors.count > 0 && has_encounters(tables)))
        return;
    wt_layout_part(layout, WT_PART_STATION, head + (size_t)a->tokens.count * words);
    wt_layout_field(layout, WT_PART_STATION, "station", 0, 0, 0, head);
    for (uint32_t i = 0; i < a->tokens.count; i++)
        wt_layout_field(layout, WT_PART_STATION, "bid", tables->tokens[a->tokens.first + i].name, 0, head + i * words,
                        words);
}

void wt_arbiter_init(wt_sim *sim, uint32_t budget)
{
    *sim->arbiter = (wt_arbiter){sim,
                                 {.size = sizeof(wt_tender)},
                                 {.size = sizeof(uint64_t)},
                                 {.size = sizeof(wt_reservation)},
                                 {.size = sizeof(wt_reservation)},
                                 {.size = sizeof(uint64_t)},
                                 budget,
                                 .has_encounters = has_encounters(&sim->tables)};
    wt_chunks_init(sim);
    wt_watch_friends(sim);
    sim->lists[WT_LIST_LIMITS].size = sizeof(wt_limit_record);
    sim->lists[WT_LIST_INQUEST].size = sizeof(wt_inquest);
    sim->lists[WT_LIST_CANDIDATES].size = sizeof(wt_candidate);
    sim->lists[WT_LIST_MESSAGES].size = sizeof(wt_message);
    sim->lists[WT_LIST_UTTERANCES].size = sizeof(wt_utterance);
}

void wt_arbiter_release(wt_sim *sim)
{
    wt_arbiter *a = sim->arbiter;
    void *const arrays[] = {a->tenders.items, a->keys.items, a->reservations.items, a->nearby.items,
                            a->besiegers.items};
    for (size_t i = 0; i < WT_COUNT(arrays); i++)
        wt_release(&sim->allocator, arrays[i]);
}

static bool amounts_fit(const wt_tables *tables, const wt_archetype *a, const wt_amount *amounts, int count)
{
    for (int i = 0; i < count; i++)
        if (!wt_amount_fits(tables, amounts[i], WITS_TYPE_NUMBER, a))
            return false;
    return true;
}

static bool is_place(const wt_tables *tables, const wt_archetype *a, uint32_t expression)
{
    return expression == WT_NONE ||
           (tables->expressions[expression].type == WITS_TYPE_PLACE && wt_expression_fits(tables, expression, a));
}

static bool query_fits(wt_tables *tables, wt_archetype *a, wt_query *q)
{
    bool fits = q->generator < WT_GENERATOR_COUNT && q->trials.count <= WT_MAX_TRIALS && q->node != WT_NONE &&
                is_place(tables, a, q->around) && is_place(tables, a, q->against) && is_place(tables, a, q->towards) &&
                amounts_fit(tables, a, q->amounts, WT_QUERY_AMOUNT_COUNT) && wt_subjects_prepare(tables, a, &q->list) &&
                q->variable.key && wt_subjects_prepare(tables, a, &q->variable) && q->variable.type == WITS_TYPE_PLACE;
    for (const wt_trial *t = tables->trials + q->trials.first;
         fits && t < tables->trials + q->trials.first + q->trials.count; t++)
        fits = t->filter != WT_NONE
                   ? wt_expression_fits(tables, t->filter, a)
                   : t->consideration != WT_NONE &&
                         wt_consideration_prepare(tables, a, &tables->considerations[t->consideration]);
    a->max_records += 2 + WT_TRACED_CANDIDATES * (q->trials.count + 2);
    return fits && a->max_records < 1u << 24;
}

bool wt_tactics_fit(wt_tables *tables, wt_archetype *a)
{
    bool fit = a->tokens.count + a->queries.count <= a->nodes.count;
    for (uint32_t i = 0; i < a->queries.count; i++)
        tables->queries[a->queries.first + i].node = WT_NONE;
    for (uint32_t i = a->nodes.first; fit && i < a->nodes.first + a->nodes.count; i++)
        if (tables->nodes[i].kind == WT_NODE_find) {
            fit = tables->queries[tables->nodes[i].link].node == WT_NONE;
            tables->queries[tables->nodes[i].link].node = i;
        }
    for (const wt_archetype *other = tables->archetypes; a->queries.count > 0 && other < a; other++)
        fit &= other->queries.count == 0 || other->queries.first + other->queries.count <= a->queries.first;
    for (uint32_t i = 0; fit && i < a->queries.count; i++)
        fit = query_fits(tables, a, &tables->queries[a->queries.first + i]);
    for (const wt_token *t = tables->tokens + a->tokens.first;
         fit && t < tables->tokens + a->tokens.first + a->tokens.count; t++)
        fit = wt_expression_fits(tables, t->exempt, a) && amounts_fit(tables, a, t->amounts, WT_TOKEN_AMOUNT_COUNT);
    return fit;
}

static bool spot_is_sound(const wt_spot *spot)
{
    return wt_in_range(spot->place.point) && wt_in_range(spot->fire) && wt_in_range(spot->facing) &&
           fabsf(spot->score) <= WT_MAX_NUMBER;
}

bool wt_station_sound(wits_call *call)
{
    for (uint32_t i = 0; i < wt_archetype_of(call)->queries.count; i++)
        if (!spot_is_sound(&wt_finding_of(call, wt_query_at(call, i))->spot))
            return false;
    return true;
}

bool wt_arbiter_settle(wt_sim *sim)
{
    const wt_list *lists = sim->lists;
    const wt_inquest *inquest = lists[WT_LIST_INQUEST].items;
    bool sound =
        lists[WT_LIST_CANDIDATES].count <= WT_MAX_CANDIDATES && lists[WT_LIST_INQUEST].count <= 1 &&
        (lists[WT_LIST_INQUEST].count == 0 ||
         (wt_in_range(inquest->origin) && wt_in_range(inquest->threat.feet) && wt_in_range(inquest->threat.forward) &&
          wt_in_range(inquest->threat.eyes) && fabsf(inquest->longest_path) <= WITS_AUTO));
    for (uint32_t i = 0; sound && i < lists[WT_LIST_CANDIDATES].count; i++) {
        const wt_candidate *c = wt_list_at(&lists[WT_LIST_CANDIDATES], i);
        sound =
            spot_is_sound(&c->spot) && c->removed <= 1 &&
            (c->removed || c->next >= WT_COMMON_TRIALS || lists[WT_LIST_INQUEST].count == 0 || i >= inquest->screened);
    }
    for (uint32_t i = 0; sound && i < lists[WT_LIST_MESSAGES].count; i++) {
        const wits_pose *pose = &((const wt_message *)lists[WT_LIST_MESSAGES].items)[i].report.pose;
        sound = wt_in_range(pose->position) && wt_in_range(pose->forward) && wt_in_range(pose->velocity);
    }
    return sound;
}

/* The object whose slot the agent holds, or 0. */
static wits_handle venue_of(const wits_call *call)
{
    for (uint32_t i = wt_claim_count(call); i-- > 0;) {
        const wt_query *query = wt_query_of_claim(call, &wt_claims_of(call)->items[i]);
        if (query && query->generator == WT_AMONG_OBJECTS)
            return wt_finding_of(call, query)->spot.fixture;
    }
    return 0;
}

static wt_claim *wait_at(wits_call *call, const wt_sim *sim, uint32_t index, wits_handle venue)
{
    wt_call_open(call, sim, index, NULL);
    wt_claim *claim = wt_claim_find(call, NULL, WITS_CLAIM_GATHER);
    return claim && claim->answer == WITS_RUNNING && (!venue || venue_of(call) == venue) ? claim : NULL;
}

/* All who wait are due, so they are answered together and begin on one tick. */
static void convene(const wt_sim *sim, const uint32_t *due, uint32_t count)
{
    wits_call call;
    for (uint32_t i = 0; i < count; i++) {
        const wt_claim *own = wait_at(&call, sim, due[i], 0);
        const wits_handle venue = own ? venue_of(&call) : 0;
        uint32_t present = 0;
        for (uint32_t k = 0; venue && k < count; k++)
            present += wait_at(&call, sim, due[k], venue) != NULL;
        for (uint32_t k = 0; venue && present >= own->number && k < count; k++) {
            wt_claim *claim = wait_at(&call, sim, due[k], venue);
            if (claim)
                claim->answer = WITS_SUCCESS;
        }
    }
}

/* The oldest query comes first. Then agents go by slot. */
static bool order_visits(wt_sim *sim, uint32_t *due, uint32_t count)
{
    wt_list *order = &sim->arbiter->keys;
    bool any = false;
    order->count = 0;
    if (!wt_list_reserve(sim, order, count))
        return false;
    uint64_t *keys = order->items;
    for (uint32_t i = 0; i < count; i++) {
        wits_call call;
        wt_call_open(&call, sim, due[i], NULL);
        const wt_query *query = wt_oldest_query(&call);
        const uint32_t waited = query ? 1 + (uint32_t)(sim->clock.tick - wt_finding_of(&call, query)->asked) : 0;
        keys[i] = (uint64_t)~waited << 32 | due[i];
        any |= query != NULL;
    }
    wt_sort_keys(keys, count);
    for (uint32_t i = 0; i < count; i++)
        due[i] = (uint32_t)keys[i];
    return !any || wt_queries_prepare(sim);
}

bool wt_arbiter_prepare(wt_sim *sim, uint32_t *due, uint32_t count)
{
    sim->arbiter->left = sim->arbiter->budget;
    convene(sim, due, count);
    return wt_rings_prepare(sim) && wt_encounters_post(sim, due, count) && wt_tokens_award(sim, due, count) &&
           wt_barks_award(sim, due, count) && order_visits(sim, due, count);
}

void wt_arbitrate(wits_call *call)
{
    const wt_claim *gathering = wt_claim_find(call, NULL, WITS_CLAIM_GATHER);
    if (gathering && gathering->answer == WITS_RUNNING)
        wt_wake_by(call, WT_NOW);
    else if (gathering)
        wt_wake_brain(call);
    wt_encounters_brief(call);
    wt_tokens_report(call);
    wt_barks_report(call);
    wt_queries_serve(call);
    wt_deal_slot(call);
}

bool wt_awaits_arbiter(const wits_call *call)
{
    const uint64_t tick = call->sim->clock.tick;
    for (uint32_t i = 0; i < wt_archetype_of(call)->queries.count; i++) {
        const wt_finding *f = wt_finding_of(call, wt_query_at(call, i));
        if (f->state == WT_FINDING_ASKED || f->answered.tick == tick + 2)
            return true;
    }
    for (uint32_t i = 0; i < wt_archetype_of(call)->tokens.count; i++)
        if (wt_bid_at(call, i)->state == WT_BID_OFFERED || wt_bid_at(call, i)->asked.tick == tick + 2)
            return true;
    return false;
}

static wits_status gather_start(void *user, wits_call *call)
{
    (void)user;
    wt_claim *claim = venue_of(call) ? wt_claim_add(call, call->node, WITS_CLAIM_GATHER, 0) : NULL;
    if (!claim)
        return wt_fail_because(call, WITS_REASON_NO_SPOT);
    claim->number = (uint32_t)wt_clamp(wt_argument(call, 0).number, 1, 1e6f);
    call->rest = WT_NEVER;
    return WITS_RUNNING;
}

static wits_status gather_tick(void *user, wits_call *call)
{
    (void)user;
    const wt_claim *claim = wt_claim_find(call, call->node, WITS_CLAIM_GATHER);
    call->rest = WT_NEVER;
    return claim ? claim->answer : WITS_FAILURE;
}

static void read_has_token(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->number = wt_holds_token(call, value->name);
}

static void read_encounter(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->name = wt_encounter_of(call) ? wt_encounter_of(call)->def.name : 0;
}

static void read_spot(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_claim *claim = wt_claim_find(call, NULL, WITS_CLAIM_SPOT);
    const wt_query *query = claim ? wt_query_of_claim(call, claim) : NULL;
    value->place = query ? wt_finding_of(call, query)->spot.place : WT_NO_PLACE;
}

static const wt_fact_kind FACTS[] = {
    {"has_token", WT_SCOPE_SELF, WITS_TYPE_BOOL, read_has_token, WT_HELP("Whether it holds a token of a pool."),
     "token"},
    {"encounter", WT_SCOPE_SELF, WITS_TYPE_NAME, read_encounter,
     WT_HELP("The encounter that it is a member of, or none.")},
    {"spot", WT_SCOPE_SELF, WITS_TYPE_PLACE, read_spot, WT_HELP("The innermost spot that it holds, or nowhere.")},
    {0},
};

static const wt_action_kind ACTIONS[] = {
    {"bark", wt_bark_start, NULL, WT_INSTANT, 0, 0,
     WT_HELP("Calls out one of the `barks`, unless a friend has just done so or is saying something as urgent."),
     WT_PARAMETERS({"line", WITS_TYPE_NAME, NULL, "bark"})},
    {"gather", gather_start, gather_tick, 0, 0, 1,
     WT_HELP("At an object's slot: waits until so many are waiting at that object, and then ends for all on one tick."),
     WT_PARAMETERS({"count", WITS_TYPE_NUMBER})},
    {0},
};

const wt_vocabulary wt_station_vocabulary = {FACTS, ACTIONS};
