/* The calls that set and read patrol routes. */
#include "move/routes.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/origin.h"
#include "world/commands.h"

enum {
    MOST_WAYPOINTS = 65536
};

void wits_route_defaults(wits_route *route, size_t size)
{
    wt_def_write(route, size, &(wits_route){0}, sizeof *route);
}

wits_result wt_command_set_route(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    wits_route route = {0};
    if (!wt_def_read(&route, sizeof route, command->def, &world->error))
        return WITS_ERROR_ARGUMENT;
    if (wits_name_of(route.name) == 0 || route.mode > WITS_ROUTE_ONCE || route.count > MOST_WAYPOINTS ||
        (route.count > 0 && !route.waypoints))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "a route needs a name, a valid mode and up to %d waypoints",
                       MOST_WAYPOINTS);
    wt_waypoint *waypoints = wt_allocate(&sim->allocator, route.count + 1, sizeof *waypoints);
    wits_result result = waypoints ? WITS_OK : wt_out_of_memory(world);
    for (uint32_t i = 0; waypoints && result == WITS_OK && i < route.count; i++) {
        waypoints[i] = (wt_waypoint){route.waypoints[i].position, route.waypoints[i].wait, route.waypoints[i].facing};
        if (!route.on_deck)
            waypoints[i].position = wt_point_from_game(sim, waypoints[i].position);
        if (wt_waypoint_is_sound(&waypoints[i]))
            waypoints[i].facing = wt_unit(wt_flat(waypoints[i].facing));
        else
            result = wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                             "waypoint %u of '%.60s' needs a finite position and facing, and a wait of 0 or more",
                             (unsigned)i, route.name);
    }
    if (result == WITS_OK &&
        !wt_route_set(sim, (wt_route_view){wits_name_of(route.name), route.mode, route.count, waypoints}))
        result = wt_out_of_memory(world);
    wt_release(&sim->allocator, waypoints);
    return result;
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
