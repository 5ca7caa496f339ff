#include "group/bodies.h"

#include "core/maths.h"
#include "group/detail.h"
#include "group/hierarchy.h"
#include "group/spawning.h"
#include "move/mover.h"
#include "wits/movement.h"

static const float RETRY = 2;  /* seconds after a refusal, or after no room was found */
static const float REACH = 40; /* metres that a far group may have strayed from any ground */

enum {
    ATTEMPTS = 4
};

/* A member that has been left behind by its group, or never had a place, gets one near the group's middle. */
static bool find_place(const wt_sim *sim, uint32_t index, const wt_archetype *body, wits_vec3 *place)
{
    const uint32_t unit = wt_unit_of(sim, index);
    const wt_troop *troop = wt_troop_at(sim, unit);
    const float radius = troop ? wt_clamp(wt_group_number(sim, unit, WT_GROUP_radius), 0, 1e4f) : 0;
    wits_vec3 centre = wt_position_at(sim, unit);
    *place = wt_position_at(sim, index);
    if (!troop || (!(wt_kin_at(sim, index)->flags & WT_KIN_NEWBORN) &&
                   wt_distance(*place, centre) <= wt_max(troop->spread, radius) + 1))
        return (wt_pose_at(sim, index)->frame != 0 || wt_find_standing(sim, body, troop ? 2 : REACH, place)) &&
               !wt_would_be_seen(sim, *place, body);
    if (!wt_find_standing(sim, body, REACH, &centre) && body->medium == WITS_MEDIUM_LAND)
        return false;
    const wt_ground *ground = body->medium == WITS_MEDIUM_LAND ? wt_ground_at(sim, body->gait, 0) : NULL;
    wits_nav_point middle, end;
    for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        *place = wt_draw_point(sim, wt_entity_at(sim, index), attempt, centre, 0, radius);
        /* A straight walk keeps it on the same side of any wall. */
        const bool walked = ground && wits_navmesh_locate(ground->mesh, centre, WITS_SNAP_DISTANCE, &middle);
        if (walked) {
            wits_navmesh_walk(ground->mesh, middle, *place, &end);
            *place = end.position;
        }
        if ((walked || wt_find_standing(sim, body, radius, place)) && !wt_would_be_seen(sim, *place, body))
            return true;
    }
    return false;
}

bool wt_ask_for_body(wt_sim *sim, uint32_t index)
{
    wt_kin *kin = wt_kin_at(sim, index);
    wits_pose *pose = wt_pose_at(sim, index);
    const wt_archetype *body = wt_body_for(sim, wt_archetype_at(sim, index));
    wits_vec3 place;
    if ((sim->clock.now < kin->retry_at && !(kin->flags & WT_KIN_SEEKING)) || !find_place(sim, index, body, &place))
        return false;
    if (wt_distance(place, wt_position_at(sim, index)) > 0)
        *pose = (wits_pose){place, wt_world_pose(sim, pose).forward};
    if (kin->flags & WT_KIN_NEWBORN)
        kin->home = place;
    kin->flags |= WT_KIN_ASKED;
    wt_announce(sim, index, WITS_EVENT_BODY_WANTED, WITS_REASON_NONE, body->shown_name, kin->maker)->value =
        wits_place_value(pose->position, pose->frame);
    return true;
}

void wt_stop_awaiting(wt_sim *sim, uint32_t index)
{
    wt_kin *kin = wt_kin_at(sim, index);
    if ((kin->flags & WT_KIN_AWAITED) && wt_alive(sim, kin->maker)) {
        wt_kin *maker = wt_kin_at(sim, wt_entity_index(kin->maker));
        maker->awaited -= maker->awaited > 0;
        wt_call_muster(sim, wt_entity_index(kin->maker));
    }
    kin->flags &= ~(uint32_t)(WT_KIN_AWAITED | WT_KIN_ASKED);
}

bool wt_give_body(wt_sim *sim, uint32_t index, const wits_pose *pose)
{
    if (!sim->society->registrar->recast(sim, index, wt_archetype_at(sim, index)->twin - 1))
        return false;
    const wits_call call = wt_peek_at(sim, index);
    wt_kin *kin = wt_kin_of(&call);
    *wt_pose_of(&call) = *pose;
    if (kin->flags & WT_KIN_NEWBORN)
        kin->home = wt_world_pose(sim, pose).position;
    if (wt_has_part(&call, WT_PART_MOVER))
        wt_mover_of(&call)->home = pose->frame ? (wits_place){pose->position, pose->frame} : (wits_place){kin->home, 0};
    kin->flags &= ~(uint32_t)WT_KIN_NEWBORN;
    wt_stop_awaiting(sim, index);
    wt_set_level(sim, index, wt_kin_at(sim, wt_unit_of(sim, index))->detail);
    wt_keep_near(sim, wt_unit_of(sim, index));
    if (kin->parent != wt_root_of(sim))
        wt_call_muster(sim, kin->parent);
    return true;
}

void wt_refuse_body(wt_sim *sim, uint32_t index)
{
    wt_kin *kin = wt_kin_at(sim, index);
    if ((kin->flags & WT_KIN_AWAITED) && wt_alive(sim, kin->maker))
        wt_kin_at(sim, wt_entity_index(kin->maker))->flags |= WT_KIN_DENIED;
    wt_stop_awaiting(sim, index);
    kin->retry_at = wt_deadline(sim, RETRY);
    if (kin->flags & WT_KIN_NEWBORN)
        wt_remove_one(sim, index, WITS_REASON_GAME);
}

void wt_take_body(wt_sim *sim, uint32_t index)
{
    const wt_archetype *archetype = wt_archetype_at(sim, index);
    if (!(archetype->flags & WT_HAS_BODY) && !(wt_kin_at(sim, index)->flags & WT_KIN_ASKED))
        return;
    if (archetype->flags & WT_HAS_BODY) {
        sim->society->registrar->doze(sim, index, true);
        if (!sim->society->registrar->recast(sim, index, archetype->twin - 1))
            return;
    }
    wt_pose_at(sim, index)->velocity = (wits_vec3){0, 0, 0};
    wt_stop_awaiting(sim, index);
    wt_announce(sim, index, WITS_EVENT_BODY_TAKEN, WITS_REASON_NONE, archetype->shown_name, 0);
}
