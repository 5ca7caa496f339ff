/* What a group is told, and tells its members and its own group. Each hop takes the `delay` of the group that it
 * passes through. */
#ifndef WT_GROUP_DISPATCHES_H
#define WT_GROUP_DISPATCHES_H

#include "group/society.h"
#include "sense/body.h"

typedef enum wt_dispatch_kind {
    WT_OF_HOSTILE,
    WT_OF_CLUE,
    WT_OF_EVENT
} wt_dispatch_kind;

/* Sorted by group. */
typedef struct wt_dispatch {
    wits_entity group;
    uint64_t due;
    wits_entity from;
    wt_report report;
    wits_payload value; /* a clue's place, or an event's value */
    wits_vec3 origin;   /* where the first to tell of it stood */
    uint32_t kind;
    wits_name event;
    float amount; /* a grudge or an alarm */
    uint32_t fallen;
    uint32_t first_hand; /* so it is lost if its sender falls before it is due */
} wt_dispatch;

bool wt_dispatches_sound(const wt_sim *sim);

/* Sends what a group's own members have sensed, and lets it forget what is old. */
void wt_hear_members(wt_sim *sim, uint32_t group);

/* Sends an emitted event on, if its sender's group relays it. The list must have room for one. */
void wt_relay_event(wt_sim *sim, const wits_event *event);

void wt_deliver_dispatches(wt_sim *sim);

/* Gives a new subgroup what its group knows. */
void wt_brief(wt_sim *sim, uint32_t subgroup, uint32_t group);

#endif
