/* The calls of wits/animation.h. */
#include "wits/animation.h"

#include "core/claims.h"
#include "core/origin.h"
#include "facts/expression.h"
#include "move/forecast.h"
#include "move/paces.h"
#include "move/routes.h"
#include "wits/tactics.h"
#include "world/world.h"

static const float MOST_AHEAD = 10; /* seconds */
static const float SAME_PLACE = 0.1f;

static wits_result open_agent(const wits_world *world, wits_entity entity, wits_call *call)
{
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    if (!wt_call_peek(call, &world->state->sim, entity))
        return WITS_ERROR_GONE;
    return wt_has_part(call, WT_PART_CONTROLLER) ? WITS_OK : WITS_ERROR_ARGUMENT;
}

static wits_name stance_of(wits_call *call)
{
    const wt_archetype *a = wt_archetype_of(call);
    if (a->fallen != WT_NONE && wt_holds(call, a->fallen))
        return wits_name_of("fallen");
    const wits_name name = a->stances.count > 0 ? wt_amount_name(call, a->stance) : 0;
    return name && wt_find(call->sim->tables.stances + a->stances.first, a->stances.count, sizeof(wt_stance), name) !=
                       WT_NONE
               ? name
               : 0;
}

/* Level and of unit length; `otherwise` if `direction` gives none. */
static wits_vec3 heading_or(wits_vec3 direction, wits_vec3 otherwise)
{
    return wt_length(wt_flat(direction)) > 1e-4f ? wt_unit(wt_flat(direction)) : otherwise;
}

/* What the waypoint or the spot that it is going to asks for, or zero. */
static wits_vec3 facing_at_goal(const wits_world *world, wits_entity entity, const wits_call *call)
{
    const wt_mover *mover = wt_mover_of(call);
    const wt_route_view route = wt_find_route(call->sim, mover->round.route);
    const wt_waypoint *waypoint = mover->round.waypoint < route.count ? &route.waypoints[mover->round.waypoint] : NULL;
    if (waypoint && wt_distance(waypoint->position, mover->trip.goal.point) < SAME_PLACE)
        return wt_resolve_direction(call->sim, waypoint->facing, mover->frame);
    wits_spot spot;
    for (uint32_t i = 0; wits_get_spot(world, entity, i, &spot); i++)
        if (wt_distance(wt_point_from_game(call->sim, spot.position), wt_resolve(call->sim, mover->trip.goal).point) <
            SAME_PLACE)
            return spot.facing;
    return (wits_vec3){0, 0, 0};
}

static void describe_legs(const wits_world *world, wits_entity entity, wits_call *call, wits_animation *out)
{
    const wt_mover *mover = wt_mover_of(call);
    const float speed = wt_length(mover->velocity);
    const wt_pace pace = speed > 0 ? wt_nearest_pace(call, speed) : (wt_pace){0};
    out->gait = pace.name;
    out->gait_speed = pace.speed;
    out->stopping_distance = wt_stopping_distance(call);
    const wits_vec3 going = heading_or(mover->manners.bearing, mover->velocity);
    if (out->aiming)
        out->facing = heading_or(wt_resolve_direction(call->sim, going, mover->frame),
                                 wt_has_driver(call) ? heading_or(mover->facing, out->facing) : out->facing);
    wits_pose end;
    out->arrives = wt_foresee_arrival(call, &end, &out->arrival_time);
    if (!out->arrives)
        return;
    end = wt_world_pose(call->sim, &end);
    out->arrival = wt_point_to_game(call->sim, end.position);
    out->arrival_facing = heading_or(facing_at_goal(world, entity, call), heading_or(end.forward, out->facing));
}

wits_result wits_get_animation(const wits_world *world, wits_entity entity, wits_animation *animation)
{
    wits_call call;
    const wits_result result = animation ? open_agent(world, entity, &call) : WITS_ERROR_ARGUMENT;
    if (result != WITS_OK)
        return result;
    const wits_vec3 forward = heading_or(wt_world_pose(call.sim, wt_pose_of(&call)).forward, (wits_vec3){0, 0, 1});
    const wt_controller *controller = wt_controller_of(&call);
    *animation =
        (wits_animation){.stance = stance_of(&call),
                         .aiming = wt_claim_find(&call, NULL, WITS_CLAIM_GAZE) && wt_length(controller->gaze) > 0,
                         .facing = heading_or(controller->look, forward)};
    if (wt_has_part(&call, WT_PART_MOVER))
        describe_legs(world, entity, &call, animation);
    animation->aim = animation->aiming ? wt_unit(controller->gaze) : animation->facing;
    return WITS_OK;
}

wits_result wits_get_trajectory(const wits_world *world, wits_entity entity, float interval, wits_pose *poses,
                                uint32_t count)
{
    wits_call call;
    const bool sound = (poses || count == 0) && interval >= 1e-3f && interval <= MOST_AHEAD &&
                       interval * (float)count <= MOST_AHEAD + 1e-3f;
    const wits_result result = sound ? open_agent(world, entity, &call) : WITS_ERROR_ARGUMENT;
    if (result != WITS_OK)
        return result;
    const bool moves = wt_has_part(&call, WT_PART_MOVER);
    if (moves)
        wt_foresee_poses(&call, interval, poses, count);
    for (uint32_t i = 0; i < count; i++)
        poses[i] = wt_pose_to_game(call.sim, wt_world_pose(call.sim, moves ? &poses[i] : wt_pose_of(&call)));
    return WITS_OK;
}
