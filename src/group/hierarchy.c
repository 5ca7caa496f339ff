#include "group/hierarchy.h"

#include "core/maths.h"
#include "group/detail.h"
#include "group/sites.h"

uint32_t wt_next_under(const wt_sim *sim, uint32_t top, uint32_t index)
{
    uint32_t next = wt_first_member(sim, index);
    for (; next == WT_NONE && index != top; index = wt_kin_at(sim, index)->parent)
        next = wt_next_sibling(sim, index);
    return next;
}

uint32_t wt_unit_of(const wt_sim *sim, uint32_t index)
{
    for (uint32_t parent; (parent = wt_kin_at(sim, index)->parent) != WT_NONE && parent != wt_root_of(sim);)
        index = parent;
    return index;
}

bool wt_kinds_include(const wt_sim *sim, wt_range kinds, const wt_archetype *archetype)
{
    return kinds.count == 0 || wt_find(sim->tables.name_lists + kinds.first, kinds.count, sizeof(wits_name),
                                       archetype->shown_name) != WT_NONE;
}

uint32_t wt_weigh(wits_call *call)
{
    return (uint32_t)(wt_clamp(wt_trait(call, WT_AMOUNT_strength), 0, 250) * WT_WEIGHT_UNIT + 0.5f);
}

wits_reason wt_check_kind(const wt_sim *sim, const wt_archetype *group, uint32_t index)
{
    const wt_archetype *member = wt_archetype_at(sim, index);
    if (group->faction && member->faction != group->faction)
        return WITS_REASON_WRONG_SIDE;
    return wt_kinds_include(sim, wt_group_of(sim, group)->kinds, member) ? WITS_REASON_NONE : WITS_REASON_WRONG_KIND;
}

wits_reason wt_check_passport(wits_call *group, uint32_t index)
{
    const uint32_t accepts = wt_group_of(group->sim, wt_archetype_of(group))->accepts;
    const wits_reason reason = wt_check_kind(group->sim, wt_archetype_of(group), index);
    group->candidate = wt_entity_at(group->sim, index);
    return reason || accepts == WT_NONE || wt_holds(group, accepts) ? reason : WITS_REASON_NOT_ACCEPTED;
}

/* How many groups are above it, up to `top`; or WT_NONE if that is not among them. */
static uint32_t depth_under(const wt_sim *sim, uint32_t top, uint32_t index)
{
    uint32_t depth = 0;
    for (; index != top && index != WT_NONE; index = wt_kin_at(sim, index)->parent)
        depth++;
    return index == top ? depth : WT_NONE;
}

wits_reason wt_check_admission(const wt_sim *sim, uint32_t group, uint32_t index)
{
    const uint32_t root = wt_root_of(sim), size = wt_kin_at(sim, index)->size;
    if (wt_kin_at(sim, index)->parent == WT_NONE || !wt_troop_at(sim, group))
        return WITS_REASON_NO_GROUP;
    if (depth_under(sim, index, group) != WT_NONE)
        return WITS_REASON_OWN_MEMBER;
    if (group == root)
        return WITS_REASON_NONE;
    for (uint32_t i = index; i != WT_NONE; i = wt_next_under(sim, index, i))
        if (wt_troop_at(sim, i) && depth_under(sim, root, group) + 1 + depth_under(sim, index, i) > WT_MAX_NESTING)
            return WITS_REASON_TOO_DEEP;
    const wits_reason reason = wt_check_passport((wits_call[]){wt_peek_at(sim, group)}, index);
    for (uint32_t g = group; !reason && depth_under(sim, g, index) == WT_NONE; g = wt_kin_at(sim, g)->parent)
        if ((float)(wt_kin_at(sim, g)->size + size) > wt_group_number(sim, g, WT_GROUP_most))
            return WITS_REASON_GROUP_FULL;
    return reason;
}

void wt_turn_away(wt_sim *sim, uint32_t index, uint32_t group, wits_reason reason, bool asked)
{
    const wt_archetype *archetype = wt_archetype_at(sim, group);
    wt_announce(sim, index, asked ? WITS_EVENT_TURNED_AWAY : WITS_TRACE_NOT_ADMITTED, reason, archetype->shown_name,
                wt_entity_at(sim, group))
        ->expression = reason == WITS_REASON_NOT_ACCEPTED ? wt_group_of(sim, archetype)->accepts : WT_NONE;
}

/* `sign` is 1, or its negative in unsigned arithmetic. */
static void count_upwards(wt_sim *sim, uint32_t index, uint32_t sign)
{
    const uint32_t size = sign * wt_kin_at(sim, index)->size, weight = sign * wt_kin_at(sim, index)->weight;
    for (wt_kin *kin = wt_kin_at(sim, index); kin->parent != WT_NONE;) {
        if (kin->parent == wt_root_of(sim))
            wt_add_strength(sim, kin->region, weight);
        kin = wt_kin_at(sim, kin->parent);
        kin->size += size;
        kin->weight += weight;
    }
}

void wt_reweigh(wt_sim *sim, uint32_t index)
{
    wt_call_muster(sim, wt_kin_at(sim, index)->parent);
    if (!wt_is_individual(wt_archetype_at(sim, index)))
        return;
    count_upwards(sim, index, UINT32_MAX);
    wt_kin_at(sim, index)->weight = wt_weigh((wits_call[]){wt_peek_at(sim, index)});
    count_upwards(sim, index, 1);
}

void wt_attach(wt_sim *sim, uint32_t index, uint32_t group)
{
    wt_kin *kin = wt_kin_at(sim, index);
    wt_troop *troop = wt_troop_at(sim, group);
    kin->parent = group;
    kin->previous = troop->last;
    *(troop->last == WT_NONE ? &troop->first : &wt_kin_at(sim, troop->last)->next) = index;
    troop->last = index;
    if (group == wt_root_of(sim) && !kin->plot)
        kin->region = wt_region_at(sim, wt_position_at(sim, index));
    count_upwards(sim, index, 1);
    if (group != wt_root_of(sim))
        wt_call_muster(sim, group);
}

void wt_detach(wt_sim *sim, uint32_t index)
{
    wt_kin *kin = wt_kin_at(sim, index);
    if (kin->parent == WT_NONE)
        return;
    wt_troop *troop = wt_troop_at(sim, kin->parent);
    count_upwards(sim, index, UINT32_MAX);
    *(kin->previous == WT_NONE ? &troop->first : &wt_kin_at(sim, kin->previous)->next) = kin->next;
    *(kin->next == WT_NONE ? &troop->last : &wt_kin_at(sim, kin->next)->previous) = kin->previous;
    if (wt_register_of(sim)->next_unit == index)
        wt_register_of(sim)->next_unit = kin->next;
    for (uint32_t g = kin->parent; g != wt_root_of(sim); g = wt_kin_at(sim, g)->parent)
        wt_call_muster(sim, g);
    kin->parent = kin->next = kin->previous = WT_NONE;
}

void wt_transfer(wt_sim *sim, uint32_t index, uint32_t group, wits_reason reason)
{
    wt_kin *kin = wt_kin_at(sim, index);
    if (kin->parent == group)
        return;
    const uint32_t old_unit = wt_unit_of(sim, index);
    wt_detach(sim, index);
    kin->role = kin->goal = kin->order = 0;
    kin->goal_who = 0;
    wt_vacate(sim, index);
    kin->goal_place = WT_NO_PLACE;
    kin->flags &= ~(uint32_t)WT_KIN_SEEKING;
    wt_attach(sim, index, group);
    wt_announce(sim, index, WITS_EVENT_TRANSFERRED, reason, wt_archetype_at(sim, group)->shown_name,
                wt_entity_at(sim, group));
    wt_rouse_brain(sim, index);
    if (wt_unit_of(sim, index) != old_unit)
        wt_keep_near(sim, wt_unit_of(sim, index));
}

void wt_enrol(wt_sim *sim, uint32_t index, uint32_t group)
{
    wits_call call = wt_peek_at(sim, index);
    wt_kin *kin = wt_kin_of(&call);
    const wt_archetype *archetype = wt_archetype_of(&call);
    if (archetype->flags & WT_VIEWS)
        return;
    if (!archetype->group) {
        kin->size = wt_is_individual(archetype);
        kin->weight = kin->size ? wt_weigh(&call) : 0;
    }
    wt_attach(sim, index, group);
    if (archetype->flags & WT_HAS_BODY)
        wt_keep_near(sim, wt_unit_of(sim, index));
}

void wt_strike_off(wt_sim *sim, uint32_t index)
{
    wt_kin *kin = wt_kin_at(sim, index);
    for (uint32_t member; kin->parent != WT_NONE && (member = wt_first_member(sim, index)) != WT_NONE;)
        wt_transfer(sim, member, kin->parent, WITS_REASON_DISSOLVED);
    wt_detach(sim, index);
    wt_vacate(sim, index);
    if (!wt_is_individual(wt_archetype_at(sim, index)) || !wt_alive(sim, kin->maker))
        return;
    wt_stop_awaiting(sim, index);
    wt_kin *maker = wt_kin_at(sim, wt_entity_index(kin->maker));
    maker->spawned -= maker->spawned > 0;
    wt_call_muster(sim, wt_entity_index(kin->maker));
    wt_rouse_brain(sim, wt_entity_index(kin->maker));
}

void wt_remove_one(wt_sim *sim, uint32_t index, wits_reason reason)
{
    wt_announce(sim, index, WITS_EVENT_REMOVED, reason, wt_archetype_at(sim, index)->shown_name, 0);
    sim->society->registrar->destroy(sim, index);
}

void wt_remove_all(wt_sim *sim, uint32_t index, wits_reason reason)
{
    while (wt_first_member(sim, index) != WT_NONE)
        wt_remove_all(sim, wt_first_member(sim, index), reason);
    wt_remove_one(sim, index, reason);
}
