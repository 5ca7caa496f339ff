/* The node that runs its child with a spot that a query has found and reserved. While a lesser branch runs, it asks in
 * the background. Its state word is whether the child has started. */
#include "core/maths.h"
#include "mind/subjects.h"
#include "mind/tree.h"
#include "nav/tilemap.h"
#include "sense/dangers.h"
#include "sense/scenery.h"
#include "sense/solid.h"
#include "tactics/chunks.h"
#include "tactics/cover.h"
#include "tactics/query.h"

static const float GRACE = 0.3f;  /* seconds for which a spot stays its holder's, who may be about to choose it again */
static const float WATCH = 0.2f;  /* seconds between checks that its fixture is still there */
static const float DRIFT = 0.25f; /* metres by which that may move or grow */

static const wt_query *query_of(const wits_call *call, const wt_node *node)
{
    return &call->sim->tables.queries[node->link];
}

const wt_query *wt_query_of_claim(const wits_call *call, const wt_claim *claim)
{
    const wt_node *node = &call->sim->tables.nodes[wt_archetype_of(call)->nodes.first + claim->owner];
    return claim->kind == WITS_CLAIM_SPOT && node->kind == WT_NODE_find ? query_of(call, node) : NULL;
}

bool wt_mooring_of(const wt_sim *sim, const wt_spot *spot, wt_mooring *mooring)
{
    const wt_fixture *fixture = spot->fixture ? wt_find_fixture(sim, spot->fixture) : NULL;
    wits_basis basis;
    if (spot->fixture && !fixture && wt_find_chunk(sim, spot->fixture)) {
        *mooring = (wt_mooring){0};
        return true;
    }
    if (!fixture || !fixture->def.active || !wt_fixture_basis(sim, &fixture->def, &basis))
        return false;
    *mooring = (wt_mooring){wt_to_local(&basis, wt_resolve(sim, spot->place).point), wt_length(fixture->def.half_size)};
    return true;
}

static bool is_still_there(const wits_call *call, const wt_finding *f)
{
    const wt_sim *sim = call->sim;
    if (f->spot.fixture == WITS_TILEMAP_HANDLE)
        return wt_tilemap_of(sim) &&
               wt_tile_cover_stands(sim, wt_archetype_of(call)->radius, f->spot.place.point, f->spot.facing);
    wt_mooring now;
    return !f->spot.fixture ||
           (wt_mooring_of(sim, &f->spot, &now) && wt_distance(now.offset, f->mooring.offset) <= DRIFT &&
            fabsf(now.size - f->mooring.size) <= DRIFT);
}

static bool has_answer(const wits_call *call, const wt_finding *f, wt_finding_state state)
{
    return f->state == state && wt_lease_holds(call->sim, f->answered);
}

static void ask(wits_call *call, wt_finding *f)
{
    if (f->state != WT_FINDING_ASKED)
        f->asked = call->sim->clock.tick;
    f->state = WT_FINDING_ASKED;
    wt_wake_phase(call, WT_PHASE_ARBITRATE);
}

static wits_status probe(wits_call *call, const wt_node *node)
{
    wt_finding *f = wt_memo(call, node);
    if (has_answer(call, f, WT_FINDING_FOUND)) {
        wt_set_subject(call, &query_of(call, node)->variable, &(wits_payload){.place = f->spot.place});
        wt_wake_after(call, f->answered);
        return wt_probe_only_child(call, node) == WITS_FAILURE ? WITS_FAILURE : WITS_RUNNING;
    }
    if (has_answer(call, f, WT_FINDING_FAILED))
        wt_wake_after(call, f->answered);
    else if (call->rechecking)
        ask(call, f);
    else
        return WITS_RUNNING;
    return wt_refuse(call, node, WITS_REASON_NO_SPOT);
}

static wits_status settle(wits_call *call, const wt_node *node, wits_status status)
{
    wt_finding *f = wt_memo(call, node);
    if (status != WITS_RUNNING) {
        f->state = WT_FINDING_NONE;
        f->reserved = wt_lease_of(call, GRACE);
    } else if (f->spot.fixture) {
        wt_wake_by(call, wt_next_beat(call->sim, call->agent->index, WATCH));
    }
    return status;
}

static wits_status await(wits_call *call, const wt_node *node)
{
    const wt_query *query = query_of(call, node);
    wt_finding *f = wt_memo(call, node);
    if (has_answer(call, f, WT_FINDING_FAILED))
        return wt_refuse(call, node, WITS_REASON_NO_SPOT);
    if (!has_answer(call, f, WT_FINDING_FOUND)) {
        ask(call, f);
        return WITS_RUNNING;
    }
    f->state = WT_FINDING_TAKEN;
    *(uint32_t *)wt_words_of(call, node) = true;
    wt_claim_add(call, node, WITS_CLAIM_SPOT, query->name);
    wt_set_subject(call, &query->variable, &(wits_payload){.place = f->spot.place});
    wt_note_about(call, WITS_EVENT_TOOK_SPOT, WITS_REASON_NONE, query->name, f->spot.who, f->spot.place);
    return settle(call, node, wt_start(call, wt_child(call, node, 0)));
}

static wits_status start(wits_call *call, const wt_node *node)
{
    *(uint32_t *)wt_words_of(call, node) = false;
    return probe(call, node) == WITS_FAILURE ? WITS_FAILURE : await(call, node);
}

static wits_status resume(wits_call *call, const wt_node *node)
{
    if (!*(uint32_t *)wt_words_of(call, node))
        return await(call, node);
    const wt_finding *f = wt_memo(call, node);
    const bool is_safe = !(query_of(call, node)->flags & WT_SHUNS_DANGER) ||
                         !wt_danger_at(call, wt_resolve(call->sim, f->spot.place).point);
    if (is_safe && is_still_there(call, f))
        return settle(call, node, wt_resume_only_child(call, node));
    wt_abort(call, wt_child(call, node, 0), is_safe ? WITS_REASON_SPOT_GONE : WITS_REASON_DANGEROUS, WT_NONE);
    return settle(call, node, WITS_FAILURE);
}

static void stop(wits_call *call, const wt_node *node)
{
    if (!*(uint32_t *)wt_words_of(call, node))
        return;
    wt_stop_only_child(call, node);
    settle(call, node, WITS_FAILURE);
}

const wt_node_kind wt_node_find = {start,
                                   resume,
                                   stop,
                                   probe,
                                   .state_words = 1,
                                   .memo_words = sizeof(wt_finding) / 4,
                                   .min_children = 1,
                                   .max_children = 1,
                                   .link = WT_LINK_QUERY};
