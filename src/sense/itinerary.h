/* The order in which observers look. Neighbours go one after another, so that their looks, probes and rays find the
 * same bodies, fixtures and triangles in the cache. */
#ifndef WT_SENSE_ITINERARY_H
#define WT_SENSE_ITINERARY_H

#include "core/call.h"

/* Sorts slots by where their bodies stand, unless they are too few to gain by it. The order follows from the state
 * alone. False when out of memory. */
bool wt_order_by_place(wt_sim *sim, uint32_t *slots, uint32_t count);

#endif
