/* The calls that set and read patrol routes. */
#include "move/routes.h"

#include "core/error.h"
#include "core/origin.h"
#include "world/commands.h"

enum {
    MOST_WAYPOINTS = 65536
};

void wits_route_defaults(wits_route *route, size_t size)
{
    wt_def_write(route, size, &(wits_route){0}, sizeof *route);
}

wits_result wt_accept_route(wits_world *world, const wits_route *given, wits_vec3 origin, wits_route *route)
{
    *route = (wits_route){0};
    if (!wt_def_read(route, sizeof *route, given, &world->error))
        return WITS_ERROR_ARGUMENT;
    if (wits_name_of(route->name) == 0 || route->mode > WITS_ROUTE_ONCE || route->count > MOST_WAYPOINTS ||
        (route->count > 0 && !route->waypoints))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "a route needs a name, a valid mode and up to %d waypoints",
                       MOST_WAYPOINTS);
    for (uint32_t i = 0; i < route->count; i++)
        if (!wt_waypoint_is_sound((wt_waypoint[]){wt_waypoint_of(route, i, origin)}))
            return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                           "waypoint %u of '%.60s' needs a finite position and facing, and a wait of 0 or more",
                           (unsigned)i, route->name);
    return WITS_OK;
}

wits_result wt_command_set_route(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wits_route route;
    if (wt_accept_route(world, command->def, wits_get_origin(world), &route) != WITS_OK)
        return WITS_ERROR_ARGUMENT;
    return wt_route_set(&world->state->sim, &route, wits_get_origin(world)) ? WITS_OK : wt_out_of_memory(world);
}

wits_result wits_set_route(wits_world *world, const wits_route *route)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_route, .def = route});
}

uint32_t wits_get_route(const wits_world *world, const char *name, wits_waypoint *waypoints, uint32_t capacity,
                        uint32_t *mode)
{
    const wt_route_view route =
        wt_world_ready(world) == WITS_OK ? wt_find_route(&world->state->sim, wits_name_of(name)) : (wt_route_view){0};
    for (uint32_t i = 0; waypoints && i < capacity && i < route.count; i++)
        waypoints[i] = (wits_waypoint){wt_point_to_game(&world->state->sim, route.waypoints[i].position),
                                       route.waypoints[i].wait, route.waypoints[i].facing};
    if (mode)
        *mode = route.mode;
    return route.count;
}
