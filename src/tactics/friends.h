/* Where an agent's friends are, for the sake of not hurting them. */
#ifndef WT_TACTICS_FRIENDS_H
#define WT_TACTICS_FRIENDS_H

#include "core/call.h"

/* For a new world: has the senses put in their grids those whom an aim must spare, even if nobody looks for them. */
void wt_watch_friends(wt_sim *sim);

/* Whether a shot would pass too near to a friend. Friends are taken to stand, since they may at any moment. */
bool wt_endangers_a_friend(const wits_call *call, wits_vec3 from, wits_vec3 to);

/* Metres from a point to the skin of the nearest friend, or WT_FAR. */
float wt_nearest_friend(const wits_call *call, wits_vec3 point);

#endif
