/* Giving and taking bodies. Without one, an individual is of its archetype's *proxy*, which has the same values and
 * memory and nothing else, so that no other part of a step ever meets it. */
#ifndef WT_GROUP_BODIES_H
#define WT_GROUP_BODIES_H

#include "group/society.h"

/* Asks the game for a proxy's body at a place where no player would see it appear. False if there is none just now. */
bool wt_ask_for_body(wt_sim *sim, uint32_t index);

/* The game's answers. The first is false when out of memory. */
bool wt_give_body(wt_sim *sim, uint32_t index, const wits_pose *pose);
void wt_refuse_body(wt_sim *sim, uint32_t index);

/* Takes a body, or withdraws the request for one. */
void wt_take_body(wt_sim *sim, uint32_t index);

/* Its director no longer waits for its body. */
void wt_stop_awaiting(wt_sim *sim, uint32_t index);

#endif
