/* Serves path requests within a budget of work. */
#ifndef WT_MOVE_ROUTING_H
#define WT_MOVE_ROUTING_H

#include "core/call.h"

/* Each lane has an equal share of the budget. Their number is part of the result, so it cannot follow the threads. */
enum {
    WT_ROUTE_LANES = 4
};

/* A search and what it was last asked, so that a request can tell whether its work is still there. */
typedef struct wt_workspace {
    wits_search *search;
    wits_vec3 from, to;
    uint32_t work;
} wt_workspace;

typedef struct wt_routing {
    wits_navmesh *const *meshes;
    wt_workspace *workspaces; /* one for each lane and mesh */
    uint64_t *order;
    uint32_t order_capacity;
    uint32_t budget;
    uint32_t left[WT_ROUTE_LANES];
} wt_routing;

bool wt_routing_init(wt_sim *sim, wits_navmesh *const *meshes, uint32_t budget);
void wt_routing_release(wt_sim *sim);

/* Deals the due agents out to the lanes, oldest request first, reordering `due` to match. */
bool wt_routing_prepare(wt_sim *sim, uint32_t *due, uint32_t count, wt_lane *lanes);

/* Works on one agent's request with what is left of its lane's budget. */
void wt_route_agent(wits_call *call);

/* NULL where there is no level; agents then walk in straight lines. */
const wits_navmesh *wt_navmesh_of(const wits_call *call);

/* Where a straight walk from `start` ends, at a wall or after `distance`. `mesh` may be NULL. */
wits_vec3 wt_reach_towards(const wits_navmesh *mesh, wits_vec3 start, float heading, float distance);

#endif
