/* What the files of this layer share, and the order of their work. */
#include "group/society.h"

#include "core/memory.h"
#include "group/detail.h"
#include "group/dispatches.h"
#include "group/hierarchy.h"
#include "group/muster.h"
#include "group/sites.h"
#include "mind/nodes.h"

#include <string.h>

/* The actions that make each kind of claim, from WITS_CLAIM_ORDER. */
static const char *const CLAIMANTS[] = {"order", "form", "survey", "spawn", "withdraw"};

void wt_society_init(wt_sim *sim, const wt_registrar *registrar, const void *world, wt_lane *lane)
{
    *sim->society = (wt_society){registrar,
                                 world,
                                 lane,
                                 {.size = sizeof(uint64_t)},
                                 {.size = sizeof(uint32_t)},
                                 {.size = sizeof(wt_dispatch)},
                                 {.size = sizeof(wt_viewer_cone)},
                                 {.size = sizeof(uint32_t)}};
    sim->lists[WT_LIST_REGISTER].size = sizeof(wt_register);
    sim->lists[WT_LIST_DISPATCHES].size = sizeof(wt_dispatch);
    sim->lists[WT_LIST_NEAR].size = sizeof(wits_entity);
    sim->lists[WT_LIST_PLOTS].size = sizeof(wt_plot);
    sim->lists[WT_LIST_STRENGTHS].size = sizeof(uint32_t);
}

void wt_society_release(wt_sim *sim)
{
    const wt_society *s = sim->society;
    void *const arrays[] = {s->keys.items, s->roster.items, s->arrivals.items, s->views.items, s->phantom.items};
    for (size_t i = 0; i < WT_COUNT(arrays); i++)
        wt_release(&sim->allocator, arrays[i]);
}

bool wt_make_room(wt_sim *sim, wt_list *list, size_t more)
{
    const bool made = wt_list_reserve(sim, list, more);
    sim->society->out_of_memory |= !made;
    return made;
}

float wt_group_number(const wt_sim *sim, uint32_t group, uint32_t which)
{
    wits_call call = wt_peek_at(sim, group);
    return wt_amount_number(&call, wt_group_of(sim, wt_archetype_of(&call))->amounts[which]);
}

static bool has_room_for_notes(wt_sim *sim, uint32_t count)
{
    wt_event_list *notes = &sim->society->lane->notes;
    const bool made = wt_sim_reserve_events(sim, notes, (size_t)notes->count + count);
    sim->society->out_of_memory |= !made;
    return made;
}

wits_call wt_attend(wt_sim *sim, uint32_t index)
{
    wits_call call;
    wt_call_open(&call, sim, index, sim->society->lane);
    if (!has_room_for_notes(sim, wt_visit_room(call.pool, wt_tracing(&call))))
        call.lane = NULL;
    return call;
}

void wt_dismiss(wt_sim *sim, wits_call *call)
{
    if (call->rewoken)
        wt_sim_schedule(sim, call->agent);
}

wits_call wt_imagine(wt_sim *sim, uint32_t archetype, uint32_t parent)
{
    const wt_pool *pool = &sim->pools[archetype];
    wits_call call = {.sim = sim, .pool = pool, .agent = (wt_agent *)pool->fresh, .wake = WT_NEVER};
    if (wt_make_room(sim, &sim->society->phantom, pool->layout.words)) {
        call.agent = memcpy(sim->society->phantom.items, pool->fresh, pool->layout.words * sizeof(uint32_t));
        call.agent->index = wt_kin_of(&call)->parent = parent;
        *wt_pose_of(&call) = *wt_pose_at(sim, parent);
    }
    call.keys = wt_part_of(&call, WT_PART_KEYS);
    return call;
}

wits_event *wt_announce(wt_sim *sim, uint32_t index, wits_event_type type, wits_reason reason, wits_name name,
                        wits_entity other)
{
    wt_event_list *notes = &sim->society->lane->notes;
    const bool wanted = wt_is_event(type) || wt_tracing_at(sim, index) != WITS_TRACE_OFF;
    wits_event *note = wanted && has_room_for_notes(sim, 1) ? &notes->items[notes->count++] : &sim->society->unheard;
    *note = (wits_event){wt_entity_at(sim, index), other, .type = type, .reason = reason, .name = name, .node = WT_NONE,
                         .expression = WT_NONE};
    return note;
}

void wt_rouse_brain(wt_sim *sim, uint32_t index)
{
    wits_call call = wt_peek_at(sim, index);
    wt_wake_brain(&call);
    wt_dismiss(sim, &call);
}

void wt_call_muster(wt_sim *sim, uint32_t index)
{
    wits_call call = wt_peek_at(sim, index);
    if (!call.agent->asleep)
        wt_wake_phase(&call, WT_PHASE_ORGANISE);
    wt_dismiss(sim, &call);
}

wt_claim *wt_open_claim(wits_call *call, const wt_sim *sim, uint32_t index, uint32_t position)
{
    *call = wt_peek_at(sim, index);
    if (position >= wt_claim_count(call))
        return NULL;
    wt_claim *claim = &wt_claims_of(call)->items[position];
    const wt_node *node = &sim->tables.nodes[wt_archetype_of(call)->nodes.first + claim->owner];
    /* A save could hold any ledger, so the node must be the action that makes such a claim. */
    if (claim->kind >= WITS_CLAIM_ORDER && claim->kind <= WITS_CLAIM_WITHDRAWAL && claim->answer == WITS_RUNNING &&
        wt_runs_built_in(&sim->tables, node, CLAIMANTS[claim->kind - WITS_CLAIM_ORDER]))
        call->node = node;
    return claim;
}

void wt_answer_claim(wt_sim *sim, uint32_t index, uint32_t position, wits_reason failure)
{
    wits_call call;
    wt_claim *claim = wt_open_claim(&call, sim, index, position);
    claim->answer = failure ? WITS_FAILURE : WITS_SUCCESS;
    claim->number = failure ? failure : claim->number;
    wt_rouse_brain(sim, index);
}

wits_status wt_start_claim(wits_call *call, wits_claim_kind kind, wits_name name)
{
    const bool fits = wt_has_part(call, kind >= WITS_CLAIM_SPAWN ? WT_PART_KIN : WT_PART_TROOP);
    if (!fits || !wt_claim_add(call, call->node, kind, name))
        return wt_fail_because(call, WITS_REASON_NO_GROUP);
    call->rest = WT_NEVER;
    return WITS_RUNNING;
}

wits_status wt_await_claim(void *user, wits_call *call)
{
    (void)user;
    call->rest = WT_NEVER;
    for (uint32_t i = 0; i < wt_claim_count(call); i++) {
        const wt_claim *claim = &wt_claims_of(call)->items[i];
        if (claim->owner == wt_claim_owner(call, call->node) && claim->kind >= WITS_CLAIM_ORDER)
            return claim->answer == WITS_FAILURE ? wt_fail_because(call, claim->number) : claim->answer;
    }
    return WITS_FAILURE;
}

bool wt_organise(wt_sim *sim, const uint32_t *due, uint32_t count)
{
    wt_society *society = sim->society;
    society->out_of_memory = false;
    society->surveys = 1;
    if (!wt_found_society(sim) || !wt_gather_views(sim))
        return !society->out_of_memory;
    wt_deliver_dispatches(sim);
    /* An earlier one may have been removed, and its slot given to another. */
    for (uint32_t i = 0; i < count; i++)
        if (sim->slots[due[i]].archetype != WT_NONE &&
            wt_peek_at(sim, due[i]).agent->wake[WT_PHASE_ORGANISE] <= sim->clock.now)
            wt_muster(sim, due[i]);
    wt_tend_sites(sim);
    wt_settle_detail(sim);
    wt_register_of(sim)->curtained = false;
    return !society->out_of_memory;
}
