/* A group's or a director's turn in the phase: it takes stock of its members, and its claims are served. */
#ifndef WT_GROUP_MUSTER_H
#define WT_GROUP_MUSTER_H

#include "group/society.h"

void wt_muster(wt_sim *sim, uint32_t index);

/* Its parts. */
void wt_keep_subgroups(wt_sim *sim, uint32_t group);
void wt_fill_roles(wt_sim *sim, uint32_t group);
void wt_hand_down_orders(wt_sim *sim, uint32_t group);
void wt_survey_round(wt_sim *sim, uint32_t group, uint32_t claim);

/* Moves a group without bodies towards the place of its order. */
void wt_travel(wt_sim *sim, uint32_t group, float seconds);

/* Whether a member is there to take a role or an order. */
bool wt_is_on_duty(const wt_sim *sim, uint32_t member);

wits_action_fn wt_make_rounds_start, wt_make_rounds_tick;

#endif
