/* Aim as input: where to look, and when to press the trigger. */
#ifndef WT_TACTICS_AIM_H
#define WT_TACTICS_AIM_H

#include "facts/memory.h"

/* The archetype that someone was seen to have, or else the agent's own. */
const wt_archetype *wt_build_of(const wits_call *call, const wt_recollection *known);

/* Whether a shot would pass too near to a friend. Friends are taken to stand, since they may at any moment. */
bool wt_endangers_a_friend(const wits_call *call, wits_vec3 from, wits_vec3 to);

/* Metres from a point to the skin of the nearest friend, or WT_FAR. */
float wt_nearest_friend(const wits_call *call, wits_vec3 point);

#endif
