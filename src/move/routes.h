/* The routes that agents patrol: those that the game has set, and else the data's. */
#ifndef WT_MOVE_ROUTES_H
#define WT_MOVE_ROUTES_H

#include "core/sim.h"
#include "wits/movement.h"

/* It is valid until a route is next set. */
typedef struct wt_route_view {
    wits_name name;
    uint32_t mode;
    uint32_t count; /* 0 if there is no such route */
    const wt_waypoint *waypoints;
} wt_route_view;

wt_route_view wt_find_route(const wt_sim *sim, wits_name name);

/* One of a route from the game, whose places are from `origin`. */
wt_waypoint wt_waypoint_of(const wits_route *route, uint32_t index, wits_vec3 origin);

bool wt_waypoint_is_sound(const wt_waypoint *waypoint);

/* Replaces the game's route of that name, or with no waypoints forgets it. False when out of memory, which changes
 * nothing. */
bool wt_route_set(wt_sim *sim, const wits_route *route, wits_vec3 origin);
void wt_route_forget(wt_sim *sim, wits_name name);

bool wt_routes_sound(const wt_sim *sim);

#endif
