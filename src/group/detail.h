/* Level of detail. A unit changes level as a whole. A sweep looks at a few far units in each step, and hands those that
 * have come near a player to a list, which is ranked four times a second. Every body belongs to a unit of that list. */
#ifndef WT_GROUP_DETAIL_H
#define WT_GROUP_DETAIL_H

#include "group/bodies.h"
#include "group/views.h"

/* By wits_detail, and then NULL. A pack with a population holds these names. */
extern const char *const wt_detail_words[];

/* Whether it, or any of its members, has a target, is searching for one, or is in the hands of the game. */
bool wt_is_engaged(const wt_sim *sim, uint32_t index);

/* Sets how often it and all under it run. It neither gives nor takes a body. */
void wt_set_level(wt_sim *sim, uint32_t index, uint32_t level);

/* Puts a unit in the list. */
void wt_keep_near(wt_sim *sim, uint32_t unit);

/* For a director's spawn: has it ranked in this step, and the director wait for the bodies that it is then given. */
void wt_place_at_once(wt_sim *sim, uint32_t unit);

void wt_settle_detail(wt_sim *sim);

#endif
