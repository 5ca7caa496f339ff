/* Serves path requests within a budget of work. */
#ifndef WT_MOVE_ROUTING_H
#define WT_MOVE_ROUTING_H

#include "move/ground.h"

typedef struct wt_routing {
    uint64_t *order;
    uint32_t order_capacity;
    uint32_t budget;
    uint32_t left[WT_ROUTE_LANES];
} wt_routing;

/* Asks for new paths for those whom the changes to the ground concern, and empties that list. */
void wt_routing_heed_changes(wt_sim *sim);

/* Deals the due agents out to the lanes, oldest request first, reordering `due` to match. */
bool wt_routing_prepare(wt_sim *sim, uint32_t *due, uint32_t count, wt_lane *lanes);

/* Works on one agent's request with what is left of its lane's budget. */
void wt_route_agent(wits_call *call);

#endif
