#include "move/routes.h"

#include "core/maths.h"
#include "move/mover.h"

#include <string.h>

wt_route_view wt_find_route(const wt_sim *sim, wits_name name)
{
    const wt_list *own = &sim->lists[WT_LIST_ROUTES];
    const uint32_t set = wt_find(own->items, own->count, sizeof(wt_route), name);
    const uint32_t cooked = set == WT_NONE ? WT_FIND(&sim->tables, routes, name) : WT_NONE;
    if (set == WT_NONE && cooked == WT_NONE)
        return (wt_route_view){0};
    const wt_route *route = set != WT_NONE ? wt_list_at(own, set) : &sim->tables.routes[cooked];
    const wt_waypoint *all = set != WT_NONE ? sim->lists[WT_LIST_WAYPOINTS].items : sim->tables.waypoints;
    return (wt_route_view){name, route->mode, route->waypoints.count, all + route->waypoints.first};
}

bool wt_waypoint_is_sound(const wt_waypoint *waypoint)
{
    return wt_in_range(waypoint->position) && wt_in_range(waypoint->facing) && waypoint->wait >= 0 &&
           waypoint->wait <= WITS_FOREVER;
}

static void forget(wt_list *routes, wt_list *waypoints, uint32_t index)
{
    const wt_range gone = ((wt_route *)wt_list_at(routes, index))->waypoints;
    waypoints->count -= gone.count;
    memmove(wt_list_at(waypoints, gone.first), wt_list_at(waypoints, gone.first + gone.count),
            (waypoints->count - gone.first) * sizeof(wt_waypoint));
    wt_list_remove(routes, index);
    for (; index < routes->count; index++)
        ((wt_route *)wt_list_at(routes, index))->waypoints.first -= gone.count;
}

static void restart_patrols(wt_sim *sim, wits_name name)
{
    for (uint32_t i = wt_next_body(sim, 0); i != WT_NONE; i = wt_next_body(sim, i + 1)) {
        wits_call call;
        wt_call_open(&call, sim, i, NULL);
        if (!wt_has_part(&call, WT_PART_MOVER) || wt_mover_of(&call)->round.route != name)
            continue;
        wt_mover_of(&call)->round = (wt_round){0};
        wt_wake_brain(&call);
        wt_sim_schedule(sim, call.agent);
    }
}

void wt_route_forget(wt_sim *sim, wits_name name)
{
    wt_list *routes = &sim->lists[WT_LIST_ROUTES];
    const uint32_t old = wt_find(routes->items, routes->count, sizeof(wt_route), name);
    if (old != WT_NONE)
        forget(routes, &sim->lists[WT_LIST_WAYPOINTS], old);
    restart_patrols(sim, name);
}

wt_waypoint wt_waypoint_of(const wits_route *route, uint32_t index, wits_vec3 origin)
{
    const wits_waypoint *given = &route->waypoints[index];
    return (wt_waypoint){route->on_deck ? given->position : wt_add(given->position, origin), given->wait,
                         given->facing};
}

bool wt_route_set(wt_sim *sim, const wits_route *route, wits_vec3 origin)
{
    wt_list *routes = &sim->lists[WT_LIST_ROUTES], *waypoints = &sim->lists[WT_LIST_WAYPOINTS];
    if (!wt_list_reserve(sim, routes, 1) || !wt_list_reserve(sim, waypoints, route->count))
        return false;
    wt_route_forget(sim, wits_name_of(route->name));
    if (route->count > 0)
        *(wt_route *)wt_list_at(routes, routes->count++) =
            (wt_route){wits_name_of(route->name), route->mode, {waypoints->count, route->count}};
    for (uint32_t i = 0; i < route->count; i++) {
        wt_waypoint *waypoint = wt_list_at(waypoints, waypoints->count++);
        *waypoint = wt_waypoint_of(route, i, origin);
        waypoint->facing = wt_unit(wt_flat(waypoint->facing));
    }
    return true;
}

bool wt_routes_sound(const wt_sim *sim)
{
    const wt_list *routes = &sim->lists[WT_LIST_ROUTES], *waypoints = &sim->lists[WT_LIST_WAYPOINTS];
    uint32_t taken = 0;
    for (uint32_t i = 0; i < routes->count; i++) {
        const wt_route *route = wt_list_at(routes, i);
        if (route->mode > WT_ROUTE_ONCE || route->waypoints.first != taken || route->waypoints.count == 0 ||
            !wt_range_fits(route->waypoints, waypoints->count))
            return false;
        taken += route->waypoints.count;
    }
    for (uint32_t i = 0; i < waypoints->count; i++)
        if (!wt_waypoint_is_sound(wt_list_at(waypoints, i)))
            return false;
    return taken == waypoints->count;
}
