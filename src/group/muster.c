#include "group/muster.h"

#include "core/maths.h"
#include "group/detail.h"
#include "group/dispatches.h"
#include "group/hierarchy.h"
#include "group/spawning.h"
#include "sense/body.h"

static const float BEAT = 0.2f; /* seconds between musters at full detail */

bool wt_is_on_duty(const wt_sim *sim, uint32_t member)
{
    wits_call call = wt_peek_at(sim, member);
    const wt_archetype *archetype = wt_archetype_of(&call);
    return !call.agent->asleep && !call.agent->possessed && !(archetype->flags & WT_IS_PROXY) &&
           (archetype->fallen == WT_NONE || !wt_holds(&call, archetype->fallen));
}

/* A passport is shown once to a lasting group, but a formed one keeps only those whom it would take now. */
static void expel_misfits(wt_sim *sim, uint32_t group)
{
    for (uint32_t m = wt_first_member(sim, group), next; m != WT_NONE; m = next) {
        wits_call call = wt_peek_at(sim, group);
        const bool formed = wt_kin_of(&call)->flags & WT_KIN_FORMED;
        const wits_reason reason = wt_kin_at(sim, m)->flags & WT_KIN_FORMED ? WITS_REASON_NONE
                                   : formed                                 ? wt_check_passport(&call, m)
                                            : wt_check_kind(sim, wt_archetype_of(&call), m);
        next = wt_next_sibling(sim, m);
        if (reason)
            wt_transfer(sim, m, wt_kin_of(&call)->parent, reason);
    }
}

static void find_centre(wt_sim *sim, uint32_t group)
{
    wits_vec3 first = {0, 0, 0}, sum = first, velocity = first;
    float count = 0, spread = 0;
    for (uint32_t m = group; m != WT_NONE; m = wt_next_under(sim, group, m))
        if (wt_archetype_at(sim, m)->flags & WT_HAS_BODY) {
            const wits_pose pose = wt_world_pose(sim, wt_pose_at(sim, m));
            first = count++ == 0 ? pose.position : first;
            sum = wt_add(sum, wt_sub(pose.position, first));
            velocity = wt_add(velocity, pose.velocity);
        }
    if (count == 0)
        return;
    wits_pose *pose = wt_pose_at(sim, group);
    *pose = (wits_pose){wt_along(first, sum, 1 / count), wt_length(velocity) > 0.1f ? wt_unit(velocity) : pose->forward,
                        wt_scale(velocity, 1 / count), 0};
    for (uint32_t m = group; m != WT_NONE; m = wt_next_under(sim, group, m))
        if (wt_archetype_at(sim, m)->flags & WT_HAS_BODY)
            spread = wt_max(spread, wt_distance(wt_position_at(sim, m), pose->position));
    wt_troop_at(sim, group)->spread = spread;
}

/* True if it is gone. Survivors who belong to no director ask to join another group. */
static bool disband_if_spent(wt_sim *sim, uint32_t group)
{
    wt_kin *kin = wt_kin_at(sim, group);
    const bool enough = (float)kin->size >= wt_group_number(sim, group, WT_GROUP_least);
    kin->flags |= enough && kin->size > 0 ? WT_KIN_MANNED : 0;
    if (enough || (kin->flags & WT_KIN_FORMED) || !(kin->flags & WT_KIN_MANNED) ||
        (kin->size > 0 && wt_is_engaged(sim, group)))
        return false;
    for (uint32_t m; (m = wt_first_member(sim, group)) != WT_NONE;) {
        if (wt_kin_at(sim, m)->flags & WT_KIN_FORMED) {
            wt_remove_one(sim, m, WITS_REASON_DISSOLVED);
            continue;
        }
        if (!(wt_archetype_at(sim, m)->flags & WT_HAS_BODY))
            wt_pose_at(sim, m)->position = wt_position_at(sim, wt_unit_of(sim, group));
        wt_transfer(sim, m, wt_kin_at(sim, group)->parent, WITS_REASON_DISSOLVED);
        if (wt_kin_at(sim, m)->parent == wt_root_of(sim) && !wt_kin_at(sim, m)->maker && !wt_troop_at(sim, m))
            wt_kin_at(sim, m)->flags |= WT_KIN_SEEKING;
    }
    wt_remove_one(sim, group, WITS_REASON_TOO_FEW);
    return true;
}

/* True if a claim must be looked at again in the next step. */
static bool serve_claims(wt_sim *sim, uint32_t index)
{
    bool waits = false;
    wits_call call;
    const wt_claim *claim;
    for (uint32_t i = 0; (claim = wt_open_claim(&call, sim, index, i)) != NULL; i++) {
        if (!call.node)
            continue;
        if (claim->kind == WITS_CLAIM_SPAWN) {
            wt_serve_spawn(sim, index, i);
        } else if (claim->kind == WITS_CLAIM_WITHDRAWAL && wt_kin_of(&call)->spawned == 0) {
            wt_answer_claim(sim, index, i, WITS_REASON_NONE);
        } else if (claim->kind == WITS_CLAIM_SURVEY && wt_troop_at(sim, index)) {
            waits |= sim->society->surveys == 0;
            if (sim->society->surveys > 0) {
                sim->society->surveys--;
                wt_survey_round(sim, index, i);
            }
        }
    }
    return waits;
}

/* False if the group is gone. */
static bool take_stock(wt_sim *sim, uint32_t group)
{
    const bool has_bodies = wt_kin_at(sim, group)->detail <= WITS_DETAIL_REDUCED;
    wt_troop *troop = wt_troop_at(sim, group);
    const float seconds = troop->mustered_at ? wt_seconds(sim->clock.now - troop->mustered_at) : 0;
    troop->mustered_at = sim->clock.now;
    if (has_bodies) {
        expel_misfits(sim, group);
        find_centre(sim, group);
    } else {
        wt_travel(sim, group, seconds);
    }
    if (disband_if_spent(sim, group))
        return false;
    wt_restock(sim, group);
    wt_hear_members(sim, group);
    wt_keep_subgroups(sim, group);
    if (has_bodies) {
        wt_fill_roles(sim, group);
        wt_hand_down_orders(sim, group);
    }
    return true;
}

void wt_muster(wt_sim *sim, uint32_t index)
{
    const bool has_members = wt_troop_at(sim, index) && index != wt_root_of(sim);
    if (has_members && !take_stock(sim, index))
        return;
    const bool waits = serve_claims(sim, index);
    wt_agent *agent = wt_peek_at(sim, index).agent;
    agent->wake[WT_PHASE_ORGANISE] = agent->asleep ? WT_NEVER
                                     : waits       ? WT_NOW
                                     : has_members ? wt_next_beat(sim, index, wt_max(BEAT, agent->every))
                                                   : WT_NEVER;
    wt_sim_schedule(sim, agent);
}
