/* A member's goal is the newest of its group's running orders that is for it, or else the group's own goal. */
#include "core/hash.h"
#include "core/maths.h"
#include "group/hierarchy.h"
#include "group/muster.h"
#include "sense/awareness.h"

enum {
    MOST_ORDERS = 16 /* at once */
};

typedef struct order {
    wits_entity who;
    wits_place place;
    wits_name goal, role;
    uint32_t serial;
    uint32_t claim; /* its position in the ledger; WT_NONE for the group's own goal */
    uint32_t addressed, done;
    bool awaits;
} order;

/* The oldest is first, and is the group's own goal. */
static uint32_t list_orders(wt_sim *sim, uint32_t group, order *orders)
{
    const wt_kin *kin = wt_kin_at(sim, group);
    uint32_t count = 0;
    orders[count++] = (order){kin->goal_who, kin->goal_place, kin->goal, 0, kin->order, WT_NONE};
    wits_call call;
    wt_claim *claim;
    for (uint32_t i = 0; count < MOST_ORDERS && (claim = wt_open_claim(&call, sim, group, i)) != NULL; i++) {
        if (!call.node || claim->kind != WITS_CLAIM_ORDER)
            continue;
        if (claim->number == 0)
            claim->number = (uint32_t)wt_mix(wt_entity_at(sim, group), ++wt_troop_at(sim, group)->orders) | 1;
        const wits_place place = wt_argument(&call, 2).place;
        orders[count++] = (order){wt_argument(&call, 3).entity,
                                  wt_in_range(place.point) ? place : WT_NO_PLACE,
                                  claim->name,
                                  wt_argument(&call, 1).name,
                                  claim->number,
                                  i,
                                  .awaits = wt_argument(&call, 4).number != 0};
    }
    return count;
}

/* An order about a comrade comes with word of where that one is, so that an escort can follow it out of sight. */
static void point_out(wt_sim *sim, uint32_t member, wits_entity who)
{
    wits_call comrade;
    if (!wt_call_peek(&comrade, sim, who) || !(wt_archetype_of(&comrade)->flags & WT_HAS_BODY) ||
        wt_entity_index(who) == member || wt_unit_of(sim, wt_entity_index(who)) != wt_unit_of(sim, member) ||
        !wt_has_part((wits_call[]){wt_peek_at(sim, member)}, WT_PART_SENSES))
        return;
    wits_call call = wt_attend(sim, member);
    wt_hear_of(&call, who, (wt_report[]){wt_report_of(&comrade)}, wt_appearance_of(&comrade).fallen, 0);
    wt_dismiss(sim, &call);
}

static void give(wt_sim *sim, uint32_t group, uint32_t member, const order *o)
{
    wt_kin *kin = wt_kin_at(sim, member);
    const bool is_new = kin->order != o->serial;
    const bool differs = is_new || kin->goal_who != o->who || kin->goal_place.frame != o->place.frame ||
                         wt_distance(kin->goal_place.point, o->place.point) > 0;
    kin->order = o->serial;
    kin->goal = o->goal;
    kin->goal_who = o->who;
    kin->goal_place = o->place;
    point_out(sim, member, o->who);
    if (is_new && o->goal)
        wt_announce(sim, member, WITS_EVENT_ORDERED, WITS_REASON_NONE, o->goal, wt_entity_at(sim, group))->value =
            o->place.frame == WITS_NOWHERE ? (wits_value){0} : wits_place_value(o->place.point, o->place.frame);
    if (differs)
        wt_rouse_brain(sim, member);
    if (is_new && wt_troop_at(sim, member))
        wt_call_muster(sim, member);
}

void wt_hand_down_orders(wt_sim *sim, uint32_t group)
{
    order orders[MOST_ORDERS];
    const uint32_t count = list_orders(sim, group, orders);
    for (uint32_t m = wt_first_member(sim, group); m != WT_NONE; m = wt_next_sibling(sim, m)) {
        order *o = &orders[count - 1];
        while (o->role && o->role != wt_kin_at(sim, m)->role)
            o--;
        if (!wt_is_on_duty(sim, m)) {
            give(sim, group, m, &(order){.place = WT_NO_PLACE});
            continue;
        }
        give(sim, group, m, o);
        o->addressed++;
        o->done += wt_kin_at(sim, m)->fulfilled == o->serial;
    }
    if (orders[0].addressed > 0 && orders[0].done == orders[0].addressed)
        wt_kin_at(sim, group)->fulfilled = orders[0].serial;
    for (const order *o = orders + 1; o < orders + count; o++)
        if (o->awaits && o->addressed > 0 && o->done == o->addressed)
            wt_answer_claim(sim, group, o->claim, WITS_REASON_NONE);
}

void wt_travel(wt_sim *sim, uint32_t group, float seconds)
{
    order orders[MOST_ORDERS];
    const uint32_t count = list_orders(sim, group, orders);
    wits_pose *pose = wt_pose_at(sim, group);
    const order *lead = &orders[count - 1];
    while (lead > orders && wt_resolve(sim, lead->place).frame == WITS_NOWHERE)
        lead--;
    const wits_place goal = wt_resolve(sim, lead->place);
    bool arrived = true;
    if (wt_kin_at(sim, group)->parent != wt_root_of(sim)) {
        *pose = *wt_pose_at(sim, wt_kin_at(sim, group)->parent);
    } else if (goal.frame == WITS_NOWHERE || pose->frame != 0) {
        pose->velocity = (wits_vec3){0, 0, 0};
    } else {
        const wits_vec3 way = wt_sub(goal.point, pose->position);
        const float speed = wt_clamp(wt_group_number(sim, group, WT_GROUP_speed), 0, 1e4f);
        arrived = wt_length(way) <= speed * seconds;
        *pose = (wits_pose){wt_add(pose->position, wt_limit(way, speed * seconds)),
                            arrived ? pose->forward : wt_unit(way), wt_scale(wt_unit(way), arrived ? 0 : speed), 0};
    }
    for (const order *o = orders + 1; arrived && o < orders + count; o++)
        if (o->awaits)
            wt_answer_claim(sim, group, o->claim, WITS_REASON_NONE);
}
