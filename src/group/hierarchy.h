/* Who is in which group. Every change of that passes through here, which keeps the sizes and strengths above it true.
 */
#ifndef WT_GROUP_HIERARCHY_H
#define WT_GROUP_HIERARCHY_H

#include "group/society.h"

static inline uint32_t wt_root_of(const wt_sim *sim)
{
    return wt_register_of(sim)->root;
}

/* WT_NONE for one who has no members. */
static inline uint32_t wt_first_member(const wt_sim *sim, uint32_t index)
{
    const wt_troop *troop = wt_troop_at(sim, index);
    return troop ? troop->first : WT_NONE;
}

static inline uint32_t wt_next_sibling(const wt_sim *sim, uint32_t index)
{
    return wt_kin_at(sim, index)->next;
}

/* Walks all that is under `top`, starting from `top` itself, with groups before their members. WT_NONE at the end. */
uint32_t wt_next_under(const wt_sim *sim, uint32_t top, uint32_t index);

/* The child of the root that it is, or is in. */
uint32_t wt_unit_of(const wt_sim *sim, uint32_t index);

/* Whether a list of archetypes is empty or has this one. */
bool wt_kinds_include(const wt_sim *sim, wt_range kinds, const wt_archetype *archetype);

/* Its strength, in WT_WEIGHT_UNIT. */
uint32_t wt_weigh(wits_call *call);

/* Why one is not of the kind or the faction that a group takes; and with that, why it does not meet `accepts`. */
wits_reason wt_check_kind(const wt_sim *sim, const wt_archetype *group, uint32_t index);
wits_reason wt_check_passport(wits_call *group, uint32_t index);

/* The same, and whether there is room and the hierarchy would stay a tree. */
wits_reason wt_check_admission(const wt_sim *sim, uint32_t group, uint32_t index);

/* Says that a group has refused one: in an event if the game asked, and otherwise in the trace. */
void wt_turn_away(wt_sim *sim, uint32_t index, uint32_t group, wits_reason reason, bool asked);

void wt_attach(wt_sim *sim, uint32_t index, uint32_t group);
void wt_detach(wt_sim *sim, uint32_t index);

/* After a change of its rank or archetype. Its group takes another look at it. */
void wt_reweigh(wt_sim *sim, uint32_t index);

/* Both, with an event. It loses its role and its goal. */
void wt_transfer(wt_sim *sim, uint32_t index, uint32_t group, wits_reason reason);

/* Gives a new entity its place, unless it is a player. */
void wt_enrol(wt_sim *sim, uint32_t index, uint32_t group);

/* Before an entity is removed. Its members pass to its own group. */
void wt_strike_off(wt_sim *sim, uint32_t index);

/* Removes one entity, or all of a unit, and tells the game. */
void wt_remove_one(wt_sim *sim, uint32_t index, wits_reason reason);
void wt_remove_all(wt_sim *sim, uint32_t index, wits_reason reason);

#endif
