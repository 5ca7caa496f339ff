/* Paths for those who know of a hazard. Each is searched over a second overlay of its ground, which has that agent's
 * dangers as costly areas. Changing it takes memory, so these searches are made between phases and are not sliced. */
#ifndef WT_MOVE_WARY_H
#define WT_MOVE_WARY_H

#include "move/mover.h"

/* Whether its next path must be searched in that way. */
bool wt_is_wary(const wits_call *call, const wt_footing *footing);

/* Asks for a new path if the present one runs into a danger that it has just learnt of. */
void wt_heed_dangers(wits_call *call, const wt_footing *footing);

/* The search over its own view of the ground. NULL when out of memory. */
wits_search *wt_wary_search(wt_sim *sim, const wits_call *call, const wt_footing *footing);

#endif
