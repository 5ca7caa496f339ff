/* A craft's goal, and its path there. */
#include "facts/expression.h"
#include "move/traffic.h"

#include <string.h>

enum {
    START_COST = 16 /* the work that finding a path's ends counts as */
};

wits_vec3 wt_fit_goal(wits_call *call, const wt_craft *craft)
{
    const wits_bulk *bulk = &craft->octree->bulk;
    wits_vec3 goal = wt_mover_of(call)->trip.goal.point;
    goal.y = wt_clamp(goal.y, craft->band.low, craft->band.high);
    /* A goal on the ground means just over it. */
    const wits_vec3 over = {goal.x, wt_min(goal.y + bulk->headroom + bulk->radius, craft->band.high), goal.z};
    return over.y > goal.y && !wt_is_open(craft->octree->nodes[wt_voxel_at(craft->octree, goal).node]) &&
                   wt_room_at(craft->octree, goal, 1) < wt_room_at(craft->octree, over, 1)
               ? over
               : goal;
}

/* Whether the body can go straight, with most of its clearance: through open voxels, or for a short way by the
 * triangles themselves. */
static bool is_straight(const wits_octree *octree, wits_vec3 from, wits_vec3 to)
{
    const float length = wt_distance(from, to), open = wits_octree_cast(octree, from, to);
    if (open == 1 || length * (1 - open) > 2 * wt_snap_reach(octree))
        return open == 1;
    const int count = (int)wt_min(ceilf(length * (1 - open) / octree->bulk.radius), 32);
    for (int i = 0; i < count; i++)
        if (wt_room_at(octree, wt_along(to, wt_sub(from, to), (1 - open) * (float)i / (float)count), 1) < 0.9f)
            return false;
    return true;
}

/* Only a goal over the water can be on land; one under it is in rock, if anything. */
static bool is_dry(const wits_call *call, const wt_craft *craft)
{
    float level;
    wt_water_level(call->sim, &level);
    const wits_vec3 goal = wt_mover_of(call)->trip.goal.point, surface = {goal.x, level, goal.z};
    return craft->medium != WITS_MEDIUM_AIR && (goal.y >= level || craft->medium == WITS_MEDIUM_SURFACE) &&
           (wt_is_buried(craft->octree, surface, false) ||
            wits_geometry_blocks(craft->octree->geometry, (wits_vec3){goal.x, wt_max(goal.y, level) + 0.1f, goal.z},
                                 surface));
}

/* A goal that has moved, and is still a straight way off, needs no search. */
static void keep_up_with_goal(wits_call *call, const wt_craft *craft)
{
    wt_mover *mover = wt_mover_of(call);
    wt_path *path = &mover->path;
    const wits_vec3 goal = wt_fit_goal(call, craft), position = wt_world_pose(call->sim, wt_pose_of(call)).position;
    const float drift = wt_distance(goal, path->goal), left = wt_distance(position, goal);
    if (drift <= WT_REACHED)
        return;
    if (path->next + 1 == path->count && !path->more && is_straight(craft->octree, position, goal) &&
        !is_dry(call, craft)) {
        *path = (wt_path){2, 1, .goal = goal, .points = {position, goal}};
        wt_pilot_of(call)->look_at = drift > craft->circle / 4 ? 0 : wt_pilot_of(call)->look_at;
    } else if (drift > wt_max(0.15f * left, craft->octree->bulk.radius)) {
        wt_request_path(call);
    }
}

wits_status wt_craft_go(wits_call *call)
{
    wt_mover *mover = wt_mover_of(call);
    const wt_pilot *pilot = wt_pilot_of(call);
    if (pilot->stage == WT_ALIGHTED && !wt_lift_off(call, 0))
        return wt_fail_because(call, WITS_REASON_STRANDED);
    if (pilot->stage != WT_AT_LARGE)
        return WITS_RUNNING;
    if (mover->arrival != WT_NOT_ARRIVED) {
        /* An action that goes on, as following does, sets out again from here. */
        mover->arrival = WT_NOT_ARRIVED;
        mover->headway = (wt_headway){0};
        mover->path.count = 0;
        return WITS_SUCCESS;
    }
    const wt_craft craft = wt_craft_of(call);
    if (mover->path.count == 0)
        wt_request_path(call);
    else
        keep_up_with_goal(call, &craft);
    return WITS_RUNNING;
}

wits_place wt_craft_reach(wits_call *call, wits_place start, wits_vec3 way)
{
    const wits_octree *octree = wt_octree_of(call);
    const wt_band band = wt_band_of(call);
    const wits_vec3 point = wt_resolve(call->sim, start).point;
    wits_vec3 from, to = wt_add(point, way);
    if (wt_dot(way, way) == 0 || !wt_nearest_open(octree, point, band, 0, &from))
        return (wits_place){point, 0};
    to.y = wt_clamp(to.y + from.y - wt_clamp(point.y, band.low, band.high), band.low, band.high);
    const float open = wits_octree_cast(octree, from, to);
    const float short_by = open < 1 ? (octree->bulk.radius + octree->cell.x) / wt_max(wt_distance(from, to), 1e-3f) : 0;
    return (wits_place){wt_along(from, wt_sub(to, from), wt_max(open - short_by, 0)), 0};
}

static wits_reason reason_for(wits_path_status status)
{
    static const wits_reason reasons[] = {[WITS_PATH_START_OFF_MESH] = WITS_REASON_STRANDED,
                                          [WITS_PATH_GOAL_OFF_MESH] = WITS_REASON_TOO_LARGE,
                                          [WITS_PATH_UNREACHABLE] = WITS_REASON_UNREACHABLE,
                                          [WITS_PATH_OUT_OF_NODES] = WITS_REASON_OUT_OF_NODES,
                                          [WITS_PATH_GOAL_BURIED] = WITS_REASON_BURIED};
    return reasons[status];
}

static void read_course(wits_call *call, const wt_craft *craft, const wits_course *course, bool whole)
{
    wt_mover *mover = wt_mover_of(call);
    wt_path *path = &mover->path;
    wits_vec3 points[4 * WT_PATH_POINTS + 1];
    uint32_t count = wits_course_points(course, points, 4 * WT_PATH_POINTS);
    count = count < 4 * WT_PATH_POINTS ? count : 4 * WT_PATH_POINTS;
    /* The search ends in an open voxel, but the body may fit nearer. */
    if (whole && is_straight(craft->octree, points[count - 2], mover->request.to))
        points[count - 1] = mover->request.to;
    else if (whole && is_straight(craft->octree, points[count - 1], mover->request.to))
        points[count++] = mover->request.to;
    *path = (wt_path){count < WT_PATH_POINTS ? count : WT_PATH_POINTS, .more = count > WT_PATH_POINTS,
                      .goal = mover->request.to};
    memcpy(path->points, points, path->count * sizeof *points);
    for (uint32_t i = WT_PATH_POINTS; i < count; i++)
        path->rest += wt_distance(points[i - 1], points[i]);
    wt_path_aim(path, 1);
}

static void deliver(wits_call *call, wits_reason failure)
{
    wt_mover *mover = wt_mover_of(call);
    mover->request = (wt_request){0};
    mover->searches++;
    wt_pilot_of(call)->look_at = 0;
    wits_event *record = wt_note(call, WITS_TRACE_PATH, failure);
    if (record)
        record->value = wits_number_value(
            failure != WITS_REASON_NONE
                ? 0
                : wt_way_left(&(wt_voyage){&mover->path}, &(wt_motion){mover->path.points[0], .next = 1}));
    if (failure != WITS_REASON_NONE)
        wt_give_up(call, failure);
    wt_wake_phase(call, WT_PHASE_STEER);
}

/* After a load or a restore, a search that was under way is played again up to where it was, uncharged. */
static wits_path_status search(wits_call *call, const wt_craft *craft, wt_chart *chart, uint32_t *budget)
{
    wt_request *request = &wt_mover_of(call)->request;
    const wt_band band = wt_pilot_of(call)->searched;
    const wits_bulk *bulk = &craft->octree->bulk;
    const wits_course_def asked = {sizeof asked,
                                   request->from,
                                   request->to,
                                   band.low,
                                   band.high,
                                   craft->climb_angle,
                                   wt_max(craft->circle / 2, 3 * bulk->radius),
                                   (wt_mover_of(call)->trip.flags & WT_TRIP_PARTIAL) != 0};
    if (request->work == 0 || chart->work != request->work || chart->octree != craft->octree ||
        memcmp(&chart->asked, &asked, sizeof asked) != 0) {
        *chart = (wt_chart){chart->course, craft->octree, asked};
        uint32_t replay = request->work > START_COST ? request->work - START_COST : 0;
        wits_course_begin(chart->course, craft->octree, &asked);
        wits_course_advance(chart->course, &replay);
    }
    if (request->work == 0) {
        request->work = START_COST;
        *budget -= *budget < START_COST ? *budget : START_COST;
    }
    request->work += *budget;
    const wits_path_status status = wits_course_advance(chart->course, budget);
    request->work -= *budget;
    request->lane = call->lane->number;
    chart->work = status == WITS_PATH_SEARCHING ? request->work : 0;
    return status;
}

void wt_craft_route(wits_call *call, uint32_t *budget)
{
    wt_mover *mover = wt_mover_of(call);
    wt_request *request = &mover->request;
    wt_chart *chart = &call->sim->traffic->charts[call->lane->number];
    if (*budget == 0 || !chart->course) {
        wt_wake_by(call, WT_NOW);
        return;
    }
    const wt_craft craft = wt_craft_of(call);
    if (request->work == 0) {
        request->from = wt_world_pose(call->sim, wt_pose_of(call)).position;
        request->to = wt_fit_goal(call, &craft);
        wt_pilot_of(call)->searched = craft.band;
        if (!(mover->trip.flags & WT_TRIP_PARTIAL) && is_dry(call, &craft)) {
            deliver(call, WITS_REASON_DRY);
            return;
        }
    }
    const wits_path_status status = search(call, &craft, chart, budget);
    if (status == WITS_PATH_SEARCHING) {
        wt_wake_by(call, WT_NOW);
        return;
    }
    if (reason_for(status) == WITS_REASON_NONE)
        read_course(call, &craft, chart->course, status == WITS_PATH_FOUND);
    deliver(call, reason_for(status));
}
