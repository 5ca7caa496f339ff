/* The actions that use an agent's legs. */
#include "core/claims.h"
#include "core/kin.h"
#include "core/maths.h"
#include "core/value.h"
#include "move/craft.h"
#include "move/routes.h"

static wits_status move_to_tick(void *user, wits_call *call)
{
    (void)user;
    const uint32_t flags = (wt_argument(call, 3).number != 0 ? WT_TRIP_PARTIAL : 0u) |
                           (wt_argument(call, 4).number != 0 ? WT_TRIP_EXACT : 0u) |
                           (wt_argument(call, 5).number != 0 ? WT_TRIP_LEVEL : 0u);
    return wt_go(
        call, (wt_trip){wt_argument(call, 0).place, wt_argument(call, 1).number, wt_argument(call, 2).number, flags});
}

static wits_status move_to_start(void *user, wits_call *call)
{
    wt_take_legs(call);
    return move_to_tick(user, call);
}

static const float CLOSE_ENOUGH = 0.25f;

static wits_status wander_tick(void *user, wits_call *call)
{
    (void)user;
    return wt_go(call, (wt_trip){*(wits_place *)wt_action_state(call), CLOSE_ENOUGH, wt_argument(call, 2).number,
                                 wt_is_craft(call) ? WT_TRIP_PARTIAL : 0});
}

static wits_status wander_start(void *user, wits_call *call)
{
    wits_place *goal = wt_action_state(call);
    *goal = wt_argument(call, 0).place;
    if (wt_resolve(call->sim, *goal).frame != WITS_NOWHERE) {
        /* The nearest part of the disc is left out: a step or two does not look like going anywhere. */
        float radius = wt_clamp(wt_argument(call, 1).number, 0, 1e4f) * (0.4f + 0.6f * wits_call_random(call, 0));
        wits_vec3 way = wt_scale(wits_heading_direction(360 * wits_call_random(call, 1)), radius);
        way.y = wt_is_craft(call) ? radius * 0.3f * (wits_call_random(call, 2) - 0.5f) : 0;
        *goal = wt_reach(call, *goal, way);
    }
    wt_take_legs(call);
    return wander_tick(user, call);
}

/* Its goal runs ahead of it round the circle, and the arc to a point of a circle is that circle. */
static wits_status circle_tick(void *user, wits_call *call)
{
    (void)user;
    const float lead = 50; /* degrees */
    const wits_place centre = wt_resolve(call->sim, wt_argument(call, 0).place);
    if (centre.frame == WITS_NOWHERE)
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    const wits_vec3 out = wt_flat(wt_sub(wt_world_pose(call->sim, wt_pose_of(call)).position, centre.point));
    const float radius = wt_clamp(wt_argument(call, 1).number, 0.5f, 1e4f), side = *(float *)wt_action_state(call);
    wits_vec3 goal = wt_along(centre.point, wits_heading_direction(wits_direction_heading(out) + side * lead), radius);
    goal.y += wt_clamp(wt_argument(call, 3).number - wt_argument(call, 4).number, -1e4f, 1e4f);
    const wits_status status =
        wt_go(call, (wt_trip){{goal, 0}, CLOSE_ENOUGH, wt_argument(call, 2).number, WT_TRIP_THROUGH | WT_TRIP_PARTIAL});
    call->rest = WT_NOW;
    return status == WITS_FAILURE ? status : WITS_RUNNING;
}

static wits_status circle_start(void *user, wits_call *call)
{
    const wits_pose pose = wt_world_pose(call->sim, wt_pose_of(call));
    const wits_vec3 out = wt_sub(pose.position, wt_resolve(call->sim, wt_argument(call, 0).place).point);
    *(float *)wt_action_state(call) = wt_cross(out, pose.forward).y < 0 ? -1.0f : 1.0f;
    wt_take_legs(call);
    return circle_tick(user, call);
}

typedef struct patrol_state {
    uint64_t wait_until; /* 0 while it walks */
} patrol_state;

static uint32_t nearest_waypoint(const wits_call *call, const wt_route_view *route)
{
    const wt_waypoint *waypoints = route->waypoints;
    wits_vec3 position = wt_footing_at(call, wt_pose_of(call)).pose.position;
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < route->count; i++)
        if (wt_distance(position, waypoints[i].position) < wt_distance(position, waypoints[nearest].position))
            nearest = i;
    return nearest;
}

/* False at the end of a route that is walked once. */
static bool advance(wt_round *round, const wt_route_view *route)
{
    uint32_t last = route->count - 1;
    if (route->mode == WT_ROUTE_BACK_AND_FORTH && last > 0) {
        round->backwards = round->waypoint == last || (round->backwards && round->waypoint > 0);
        round->waypoint += round->backwards ? UINT32_MAX : 1;
        return true;
    }
    round->waypoint = round->waypoint == last ? 0 : round->waypoint + 1;
    return route->mode != WT_ROUTE_ONCE || round->waypoint != 0;
}

/* On a deck, a route is in the deck's frame. */
static wits_place place_of(const wits_call *call, const wt_waypoint *waypoint)
{
    return (wits_place){waypoint->position, wt_footing_at(call, wt_pose_of(call)).pose.frame};
}

static wits_status walk_to(wits_call *call, const wt_route_view *route, const wt_waypoint *waypoint)
{
    const bool stops = waypoint->wait > 0 || route->mode != WT_ROUTE_LOOP;
    return wt_go(call, (wt_trip){place_of(call, waypoint), CLOSE_ENOUGH, wt_argument(call, 1).number,
                                 stops ? 0 : WT_TRIP_THROUGH});
}

static wits_status patrol_tick(void *user, wits_call *call)
{
    (void)user;
    patrol_state *state = wt_action_state(call);
    wt_round *round = &wt_mover_of(call)->round;
    const wt_route_view found = wt_find_route(call->sim, wt_argument(call, 0).name), *route = &found;
    if (route->count == 0)
        return wt_fail_because(call, WITS_REASON_UNKNOWN_NAME);
    const wt_waypoint *waypoints = route->waypoints;
    if (round->route != route->name || round->waypoint >= route->count) {
        *round = (wt_round){route->name, route->mode == WT_ROUTE_ONCE ? 0 : nearest_waypoint(call, route), false};
        state->wait_until = 0;
    }
    if (!wt_claim_leads(call, WITS_CLAIM_LEGS))
        return wt_fail_because(call, WITS_REASON_DISPLACED);
    if (state->wait_until == 0) {
        wits_status status = walk_to(call, route, &waypoints[round->waypoint]);
        if (status != WITS_SUCCESS)
            return status;
        wt_halt(call);
        wt_mover_of(call)->facing =
            wt_resolve_direction(call->sim, waypoints[round->waypoint].facing, wt_mover_of(call)->frame);
        state->wait_until = wt_deadline(call->sim, waypoints[round->waypoint].wait);
    }
    if (call->sim->clock.now < state->wait_until) {
        call->rest = state->wait_until;
        return WITS_RUNNING;
    }
    state->wait_until = 0;
    wt_halt(call);
    return advance(round, route) ? walk_to(call, route, &waypoints[round->waypoint]) : WITS_SUCCESS;
}

static wits_status patrol_start(void *user, wits_call *call)
{
    wt_take_legs(call);
    return patrol_tick(user, call);
}

static void read_home(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->place = wt_has_part(call, WT_PART_MOVER) ? wt_mover_of(call)->home
                   : wt_has_part(call, WT_PART_KIN) ? (wits_place){wt_kin_of(call)->home, 0}
                                                    : WT_NO_PLACE;
}

static void read_post(void *user, wits_call *call, wits_payload *value)
{
    read_home(user, call, value);
    if (!wt_has_part(call, WT_PART_MOVER))
        return;
    const wt_round *round = &wt_mover_of(call)->round;
    const wt_route_view route = wt_find_route(call->sim, round->route);
    if (round->waypoint < route.count)
        value->place = place_of(call, &route.waypoints[round->waypoint]);
}

static void read_crossing(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->number = wt_has_part(call, WT_PART_MOVER) && wt_mover_of(call)->crossing.active;
}

static void read_yielding(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    wt_wake_by(call, WT_NOW);
    value->number = wt_has_part(call, WT_PART_MOVER) && wt_mover_of(call)->manners.yielding;
}

static const wt_fact_kind FACTS[] = {
    {"crossing", WT_SCOPE_SELF, WITS_TYPE_BOOL, read_crossing, WT_HELP("Whether it is on a link, or waits at a door.")},
    {"yielding", WT_SCOPE_SELF, WITS_TYPE_BOOL, read_yielding, WT_HELP("Whether it is making way for another.")},
    {"home", WT_SCOPE_SELF, WITS_TYPE_PLACE, read_home, WT_HELP("Where it was spawned, if it can move or is a group.")},
    {"post", WT_SCOPE_SELF, WITS_TYPE_PLACE, read_post,
     WT_HELP("The waypoint where its patrol goes on, or else its home.")},
    {0},
};

enum {
    LEGS = WT_NEEDS_BODY | WT_NEEDS_LEGS
};

static const wt_action_kind ACTIONS[] = {
    {"move_to", move_to_start, move_to_tick, LEGS, 0, 1,
     WT_HELP("Goes until the path to a place, which may move, is no longer than `within`. `pace` is a share of its "
             "speed. With `partial`, as near as the ground allows will do; unless `exact`, so will as near as other "
             "bodies allow. With `level`, a swimmer or a flyer keeps its height."),
     WT_PARAMETERS({"to", WITS_TYPE_PLACE}, {"within", WITS_TYPE_NUMBER, "0.25"},
                   {"pace", WITS_TYPE_NUMBER, "1", .most = 1}, {"partial", WITS_TYPE_BOOL, "false"},
                   {"exact", WITS_TYPE_BOOL, "false"}, {"level", WITS_TYPE_BOOL, "false"})},
    {"wander", wander_start, wander_tick, LEGS, sizeof(wits_place), 1,
     WT_HELP("Walks to a random spot that is a straight walk of up to `radius` from a place."),
     WT_PARAMETERS({"around", WITS_TYPE_PLACE, "self.position"}, {"radius", WITS_TYPE_NUMBER, "5"},
                   {"pace", WITS_TYPE_NUMBER, "1", .most = 1})},
    {"circle", circle_start, circle_tick, LEGS | WT_ENDLESS, sizeof(float), 1,
     WT_HELP("Goes round a place, which may move, the way that it is already heading. A swimmer or a flyer keeps "
             "`height` over it, or `depth` under it."),
     WT_PARAMETERS({"around", WITS_TYPE_PLACE}, {"radius", WITS_TYPE_NUMBER, "5"},
                   {"pace", WITS_TYPE_NUMBER, "1", .most = 1}, {"height", WITS_TYPE_NUMBER, "0"},
                   {"depth", WITS_TYPE_NUMBER, "0"})},
    {"patrol", patrol_start, patrol_tick, LEGS, sizeof(patrol_state), 1,
     WT_HELP("Walks a route from its nearest point, or from where it left off. Only a route that is walked once ends."),
     WT_PARAMETERS({"route", WITS_TYPE_NAME, NULL, "route"}, {"pace", WITS_TYPE_NUMBER, "1", .most = 1})},
    {0},
};

const wt_vocabulary wt_mover_vocabulary = {FACTS, ACTIONS};
