#include "move/mover.h"

#include "core/claims.h"
#include "core/memory.h"
#include "facts/expression.h"
#include "move/craft.h"
#include "move/lag.h"
#include "move/paces.h"
#include "nav/mesh.h"

static const float NEAR_CORNER = 1.25f; /* metres; more than an end can have been snapped */
static const float SAME_GOAL = 0.25f;
static const float MOST_SPEED = 1e4f, MOST_TURN_RATE = 1e6f;

static const wt_member MEMBERS[] = {
    WT_MEMBER(wt_mover, headway, false),  WT_MEMBER(wt_mover, manners, false),   WT_MEMBER(wt_mover, trip, false),
    WT_MEMBER(wt_mover, velocity, false), WT_MEMBER(wt_mover, turn_rate, false), WT_MEMBER(wt_mover, frame, false),
    WT_MEMBER(wt_mover, polygon, true),   WT_MEMBER(wt_mover, driven, false),    WT_MEMBER(wt_mover, arrival, false),
    WT_MEMBER(wt_mover, failure, true),   WT_MEMBER(wt_mover, searches, false),  WT_MEMBER(wt_mover, facing, false),
    WT_MEMBER(wt_mover, request, true),   WT_MEMBER(wt_mover, crossing, false),  WT_MEMBER(wt_mover, path, true),
    WT_MEMBER(wt_mover, home, false),     WT_MEMBER(wt_mover, round, false),     WT_MEMBER(wt_mover, rested, false),
};

void wt_mover_declare(wt_layout *layout, const wt_tables *tables)
{
    const wt_archetype *archetype = layout->archetype;
    if (!(archetype->flags & WT_MOVES) || !layout->at[WT_PART_CONTROLLER])
        return;
    wt_layout_part(layout, WT_PART_MOVER, sizeof(wt_mover) / 4);
    wt_layout_members(layout, WT_PART_MOVER, MEMBERS, WT_COUNT(MEMBERS),
                      archetype->navmesh == WT_NONE ? 0 : tables->meshes[archetype->navmesh].hash);
}

bool wt_mover_fits(const wt_tables *tables, const wt_archetype *archetype)
{
    if (archetype->medium != WITS_MEDIUM_LAND &&
        (archetype->medium > WITS_MEDIUM_AIR || archetype->bulk >= tables->count.bulks ||
         !(archetype->flags & WT_MOVES) || wt_bulk_fault(&tables->bulks[archetype->bulk])))
        return false;
    return !(archetype->flags & WT_MOVES) || (archetype->speed != WT_NONE && archetype->turn_rate != WT_NONE &&
                                              wt_expression_fits(tables, archetype->speed, archetype) &&
                                              wt_expression_fits(tables, archetype->turn_rate, archetype));
}

bool wt_mover_sound(wits_call *call)
{
    if (!wt_has_part(call, WT_PART_MOVER))
        return true;
    const wt_mover *mover = wt_mover_of(call);
    const wt_path *path = &mover->path;
    bool sound = path->count == 0 || (path->count <= WT_PATH_POINTS && path->next > 0 && path->next < path->count);
    for (uint32_t i = 0; sound && i < path->count; i++)
        sound = wt_in_range(path->points[i]);
    return sound && wt_frame_exists(call->sim, mover->frame) && wt_in_range(mover->velocity) &&
           wt_in_range(mover->manners.intent) && wt_in_range(mover->manners.far) &&
           wt_in_range(mover->manners.bearing) && wt_in_range(mover->manners.dodge) &&
           wt_in_range(wt_at_xz(mover->manners.wished)) && wt_in_range(wt_at_xz(mover->manners.swerve)) &&
           wt_in_range(mover->crossing.from) && wt_in_range(mover->crossing.to) && mover->trip.pace >= 0 &&
           mover->trip.pace <= 1;
}

void wt_mover_study(wt_pool *pool, const wt_tables *tables)
{
    const wt_archetype *a = pool->layout.archetype;
    const bool walks = a->flags & WT_MOVES && a->medium == WITS_MEDIUM_LAND;
    float number;
    pool->speed = walks && wt_is_constant(tables, a->speed, &number) ? wt_clamp(number, 0, MOST_SPEED) : -1;
    pool->turn_rate = walks && wt_is_constant(tables, a->turn_rate, &number) ? wt_clamp(number, 0, MOST_TURN_RATE) : -1;
    pool->moves_alone = !(a->flags & WT_MOVES) || (walks && wt_expression_is_private(tables, a->speed) &&
                                                   wt_expression_is_private(tables, a->turn_rate));
}

float wt_work_out_speed(wits_call *call)
{
    const wt_archetype *a = wt_archetype_of(call);
    const bool alighted = a->medium == WITS_MEDIUM_AIR && !wt_is_craft(call);
    return wt_clamp(alighted ? wt_trait(call, WT_AMOUNT_walk_speed) : wt_evaluate(call, a->speed).number, 0,
                    MOST_SPEED);
}

float wt_work_out_turn_rate(wits_call *call)
{
    return wt_clamp(wt_evaluate(call, wt_archetype_of(call)->turn_rate).number, 0, MOST_TURN_RATE);
}

static void forget_the_way(wt_mover *mover)
{
    mover->path.count = 0;
    mover->request = (wt_request){0};
    mover->headway = (wt_headway){0};
}

wt_footing wt_find_footing(wits_call *call)
{
    if (wt_has_part(call, WT_PART_PILOT))
        wt_launch(call);
    const wt_footing footing = wt_footing_ahead(call);
    wt_mover *mover = wt_mover_of(call);
    if (footing.pose.frame == mover->frame)
        return footing;
    forget_the_way(mover);
    mover->velocity =
        wt_direction_in(call->sim, wt_resolve_direction(call->sim, mover->velocity, mover->frame), footing.pose.frame);
    mover->crossing.active = false;
    if (wt_lags(call))
        *wt_lag_of(call) = (wt_lag){0};
    mover->frame = footing.pose.frame;
    wt_wake_brain(call);
    return footing;
}

void wt_halt(wits_call *call)
{
    wt_mover *mover = wt_mover_of(call);
    forget_the_way(mover);
    mover->facing = (wits_vec3){0, 0, 0};
    mover->failure = WITS_REASON_NONE;
    mover->driven = 0;
}

void wt_take_legs(wits_call *call)
{
    /* An older holder must not take them back when this one ends, with a path that is no longer its own. */
    wt_claim *older = wt_claim_find(call, NULL, WITS_CLAIM_LEGS);
    if (older)
        older->answer = WITS_FAILURE;
    wt_claim_add(call, call->node, WITS_CLAIM_LEGS, 0);
    /* One that takes over in mid-stride is only a new goal, or a brain that starts afresh at each tick would never
     * get a long path, nor find that it is stuck. */
    wt_mover *mover = wt_mover_of(call);
    if (mover->driven == 0 || (uint32_t)call->sim->clock.tick - mover->driven > 1 ||
        mover->failure != WITS_REASON_NONE || mover->arrival != WT_NOT_ARRIVED)
        wt_halt(call);
}

bool wt_has_driver(const wits_call *call)
{
    const wt_claim *legs = wt_claim_find(call, NULL, WITS_CLAIM_LEGS);
    return legs && legs->answer != WITS_FAILURE;
}

void wt_give_up(wits_call *call, wits_reason reason)
{
    wt_mover *mover = wt_mover_of(call);
    forget_the_way(mover);
    mover->failure = reason;
    wt_wake_brain(call);
}

void wt_request_path(wits_call *call)
{
    wt_request *request = &wt_mover_of(call)->request;
    if (request->pending)
        return;
    *request = (wt_request){.pending = true, .tick = (uint32_t)call->sim->clock.tick};
    wt_wake_phase(call, WT_PHASE_ROUTE);
}

void wt_path_aim(wt_path *path, uint32_t next)
{
    path->next = next;
    path->length = 0;
    for (uint32_t i = next + 1; i < path->count; i++)
        path->length += wt_flat_distance(path->points[i - 1], path->points[i]);
}

void wt_pass_corners(wt_path *path, wits_vec3 position)
{
    while (path->next + 1 < path->count && !(path->links >> path->next & 1)) {
        wits_vec3 corner = path->points[path->next];
        wits_vec3 ahead = wt_flat(wt_sub(corner, position));
        float square = wt_dot(ahead, ahead);
        if (square > WT_REACHED * WT_REACHED &&
            (square > NEAR_CORNER * NEAR_CORNER || wt_dot(ahead, wt_sub(corner, path->points[path->next - 1])) > 0))
            break;
        wt_path_aim(path, path->next + 1);
    }
}

/* A goal that has moved a little, and is still a straight walk away, needs no search. */
static bool stretch_to_goal(wt_mover *mover, const wt_footing *footing)
{
    wt_path *path = &mover->path;
    wits_nav_point at = {mover->trip.goal.point};
    if (path->next + 1 < path->count || path->more || wt_distance(at.position, path->goal) > 1)
        return false;
    if (footing->ground &&
        !(wt_nav_locate_near(footing->ground->mesh, mover->polygon, footing->pose.position, WITS_SNAP_DISTANCE, &at) &&
          wits_navmesh_walk(footing->ground->mesh, at, mover->trip.goal.point, &at) &&
          fabsf(at.position.y - mover->trip.goal.point.y) <= WITS_SNAP_DISTANCE))
        return false;
    path->goal = mover->trip.goal.point;
    path->points[path->next - 1] = footing->pose.position;
    path->points[path->next] = at.position;
    return true;
}

/* True while the path ends too far from the goal to count. */
static bool keep_up_with_goal(wits_call *call, const wt_footing *footing, float left)
{
    wt_mover *mover = wt_mover_of(call);
    /* The farther the goal, the more it may drift before the path is worth renewing. */
    const float drift = wt_distance(mover->trip.goal.point, mover->path.goal);
    if (drift <= 0.02f * left || stretch_to_goal(mover, footing) || drift <= wt_max(0.1f * left, SAME_GOAL))
        return false;
    if (drift > wt_max(0.5f * left, NEAR_CORNER))
        mover->path.count = 0;
    wt_request_path(call);
    return true;
}

static void set_trip(wits_call *call, wt_trip trip, uint32_t frame)
{
    wt_mover *mover = wt_mover_of(call);
    trip = (wt_trip){{wt_point_in(call->sim, trip.goal, frame), frame},
                     wt_max(trip.within, wt_max(0.6f * wt_least_stride(call), WT_REACHED)),
                     wt_clamp(trip.pace, 0, 1),
                     trip.flags,
                     trip.quarry};
    if ((trip.flags & WT_TRIP_LEVEL) && wt_is_craft(call))
        trip.goal.point.y = mover->driven != 0 && (mover->trip.flags & WT_TRIP_LEVEL)
                                ? mover->trip.goal.point.y
                                : wt_world_pose(call->sim, wt_pose_of(call)).position.y;
    const float moved = wt_distance(trip.goal.point, mover->trip.goal.point);
    /* A craft may be past its goal by the time that its brain hears, so its arrival stands until then. */
    if (wt_is_craft(call) ? mover->driven == 0 || moved > trip.within + NEAR_CORNER
                          : moved > SAME_GOAL || ((trip.flags & WT_TRIP_EXACT) && mover->arrival == WT_SETTLED))
        mover->arrival = WT_NOT_ARRIVED;
    if (mover->driven == 0)
        mover->manners.since = (uint32_t)call->sim->clock.tick;
    mover->headway.drift = mover->driven != 0 ? moved : 0;
    mover->headway.best += mover->headway.check_at != 0 ? moved : 0;
    mover->driven = (uint32_t)call->sim->clock.tick;
    mover->trip = trip;
    mover->manners.steady = false;
}

/* A body that answers late has yet to come to where its agent has stopped it. */
static wits_status await_body(wits_call *call)
{
    const wt_trip *trip = &wt_mover_of(call)->trip;
    if (wt_way_pending(call) == 0 || trip->flags & WT_TRIP_THROUGH || wt_mover_of(call)->arrival == WT_SETTLED ||
        wt_distance(wt_footing_at(call, wt_pose_of(call)).pose.position, trip->goal.point) <= trip->within + WT_REACHED)
        return WITS_SUCCESS;
    call->rest = WT_NOW;
    return WITS_RUNNING;
}

wits_status wt_go(wits_call *call, wt_trip trip)
{
    wt_mover *mover = wt_mover_of(call);
    const wt_claim *legs = wt_claim_find(call, call->node, WITS_CLAIM_LEGS);
    if (!legs || legs->answer == WITS_FAILURE)
        return wt_fail_because(call, WITS_REASON_DISPLACED);
    if (trip.goal.frame == WITS_NOWHERE || !wt_frame_exists(call->sim, trip.goal.frame))
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    if (mover->failure != WITS_REASON_NONE)
        return wt_fail_because(call, mover->failure);
    const wt_footing footing = wt_find_footing(call);
    const wits_vec3 position = footing.pose.position;
    set_trip(call, trip, footing.pose.frame);
    wt_wake_phase(call, WT_PHASE_STEER);
    /* Steering wakes the brain as the end nears, and arguments that change by themselves have asked for the next step.
     */
    call->rest = trip.goal.frame == footing.pose.frame ? WT_NEVER : WT_NOW;
    if (wt_is_craft(call))
        return wt_craft_go(call);
    /* One who is sent again to where it has arrived is there. */
    if ((mover->arrival == WT_SETTLED && wt_distance(position, mover->rested) <= NEAR_CORNER) ||
        (mover->arrival == WT_ARRIVED &&
         wt_distance(position, mover->trip.goal.point) <= mover->trip.within + WT_REACHED))
        return await_body(call);
    mover->arrival = WT_NOT_ARRIVED;
    wt_path *path = &mover->path;
    if (mover->crossing.active)
        return WITS_RUNNING;
    if (path->count == 0) {
        wt_request_path(call);
        return WITS_RUNNING;
    }
    wt_pass_corners(path, position);
    const bool stale = keep_up_with_goal(call, &footing, wt_path_left(path, position));
    const float within = mover->trip.within;
    if (path->count == 0 || path->more || path->links >> path->next != 0 ||
        wt_path_left(path, position) > within + WT_REACHED)
        return WITS_RUNNING;
    /* Standing above or below the end is not being there: the body has fallen or been moved. */
    if (fabsf(position.y - path->points[path->count - 1].y) > within + NEAR_CORNER) {
        wt_request_path(call);
        return WITS_RUNNING;
    }
    if (stale && wt_distance(position, mover->trip.goal.point) > within)
        return WITS_RUNNING;
    mover->arrival = WT_ARRIVED;
    return await_body(call);
}
