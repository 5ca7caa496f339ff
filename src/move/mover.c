#include "move/mover.h"

#include "core/claims.h"
#include "core/maths.h"
#include "core/memory.h"
#include "facts/expression.h"
#include "move/routing.h"

static const float REACHED = 0.01f;       /* metres from a corner that count as on it */
static const float OFF_TRACK = 1.25f;     /* metres from the path; more than an end can have been snapped */
static const float CHECK_PERIOD = 1.0f;   /* seconds between checks that the body moves */
static const float LEAST_PROGRESS = 0.1f; /* of the distance that it should have covered */
enum {
    STRIKES = 3
};

static const wt_member MEMBERS[] = {
    WT_MEMBER(wt_mover, progress, false), WT_MEMBER(wt_mover, home, false),   WT_MEMBER(wt_mover, within, false),
    WT_MEMBER(wt_mover, pace, false),     WT_MEMBER(wt_mover, failure, true), WT_MEMBER(wt_mover, round, false),
    WT_MEMBER(wt_mover, request, true),   WT_MEMBER(wt_mover, path, true),    WT_MEMBER(wt_mover, facing, false),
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
    return !(archetype->flags & WT_MOVES) || (archetype->speed != WT_NONE && archetype->turn_rate != WT_NONE &&
                                              wt_expression_fits(tables, archetype->speed, archetype) &&
                                              wt_expression_fits(tables, archetype->turn_rate, archetype));
}

bool wt_mover_sound(wits_call *call)
{
    if (!wt_has_part(call, WT_PART_MOVER))
        return true;
    const wt_path *path = &wt_mover_of(call)->path;
    return path->count == 0 || (path->count <= WT_PATH_POINTS && path->next > 0 && path->next < path->count);
}

float wt_top_speed(wits_call *call)
{
    return wt_clamp(wt_evaluate(call, wt_archetype_of(call)->speed).number, 0, 1e4f);
}

static wits_vec3 position_of(const wits_call *call)
{
    return wt_world_pose(call->sim, wt_pose_of(call)).position;
}

static float flat_distance(wits_vec3 a, wits_vec3 b)
{
    return wt_length(wt_flat(wt_sub(a, b)));
}

void wt_halt(wits_call *call)
{
    wt_mover *mover = wt_mover_of(call);
    mover->path.count = 0;
    mover->facing = (wits_vec3){0, 0, 0};
    mover->request = (wt_request){0};
    mover->progress = (wt_progress){0};
    mover->failure = WITS_REASON_NONE;
}

void wt_take_legs(wits_call *call)
{
    /* An older holder must not take them back when this one ends, with a path that is no longer its own. */
    wt_claim *older = wt_claim_find(call, NULL, WITS_CLAIM_LEGS);
    if (older)
        older->answer = WITS_FAILURE;
    wt_claim_add(call, call->node, WITS_CLAIM_LEGS, 0);
    wt_halt(call);
}

static void request_path(wits_call *call, wits_vec3 goal)
{
    wt_request *request = &wt_mover_of(call)->request;
    if (request->pending)
        return;
    *request = (wt_request){.pending = true, .tick = (uint32_t)call->sim->clock.tick, .to = goal};
    wt_wake_phase(call, WT_PHASE_ROUTE);
}

/* Moves on past every corner that the body has reached, or has gone by. */
static void pass_corners(wt_path *path, wits_vec3 position)
{
    for (; path->next + 1 < path->count; path->next++) {
        wits_vec3 corner = path->points[path->next];
        wits_vec3 ahead = wt_flat(wt_sub(corner, position));
        float distance = wt_length(ahead);
        if (distance > REACHED &&
            (distance > OFF_TRACK || wt_dot(ahead, wt_sub(corner, path->points[path->next - 1])) > 0))
            break;
    }
}

static float length_left(const wt_path *path, wits_vec3 position)
{
    float length = flat_distance(position, path->points[path->next]);
    for (uint32_t i = path->next + 1; i < path->count; i++)
        length += flat_distance(path->points[i - 1], path->points[i]);
    return length;
}

static bool is_off_track(const wt_path *path, wits_vec3 position)
{
    wits_vec3 start = path->points[path->next - 1];
    wits_vec3 along = wt_flat(wt_sub(path->points[path->next], start));
    float squared = wt_dot(along, along);
    float t = squared > 1e-9f ? wt_clamp(wt_dot(wt_sub(position, start), along) / squared, 0, 1) : 0;
    return flat_distance(position, wt_add(start, wt_scale(along, t))) > OFF_TRACK;
}

wits_status wt_go(wits_call *call, wits_place goal, float within, float pace)
{
    wt_mover *mover = wt_mover_of(call);
    const wt_claim *legs = wt_claim_find(call, call->node, WITS_CLAIM_LEGS);
    if (!legs || legs->answer == WITS_FAILURE)
        return wt_fail_because(call, WITS_REASON_DISPLACED);
    goal = wt_resolve(call->sim, goal);
    if (goal.frame == WITS_NOWHERE)
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    if (mover->failure != WITS_REASON_NONE)
        return wt_fail_because(call, mover->failure);
    mover->within = wt_max(within, REACHED);
    mover->pace = wt_clamp(pace, 0, 1);
    wt_wake_phase(call, WT_PHASE_STEER);
    wt_path *path = &mover->path;
    if (path->count == 0) {
        request_path(call, goal.point);
        return WITS_RUNNING;
    }
    wits_vec3 position = position_of(call);
    pass_corners(path, position);
    float left = length_left(path, position);
    /* The farther the goal, the more it may drift before the path is worth renewing. */
    float drift = wt_distance(goal.point, path->goal);
    bool stale = drift > wt_max(0.1f * left, 0.25f);
    if (stale || is_off_track(path, position) || (path->partial && path->next + 2 >= path->count))
        request_path(call, goal.point);
    if (path->partial || left > mover->within + REACHED)
        return WITS_RUNNING;
    /* Standing above or below the end is not being there: the body has fallen or been moved. */
    bool level = fabsf(position.y - path->points[path->count - 1].y) <= mover->within + OFF_TRACK;
    if (!level)
        request_path(call, goal.point);
    return level && (!stale || wt_distance(position, goal.point) <= mover->within) ? WITS_SUCCESS : WITS_RUNNING;
}

/* Asks for a new path when the body makes no headway, and gives up when that has not helped. */
static void check_progress(wits_call *call, wits_vec3 position, float speed)
{
    wt_mover *mover = wt_mover_of(call);
    wt_progress *progress = &mover->progress;
    if (call->sim->clock.now < progress->check_at)
        return;
    bool stalled =
        progress->check_at != 0 && wt_distance(position, progress->mark) < LEAST_PROGRESS * speed * CHECK_PERIOD;
    *progress = (wt_progress){wt_deadline(call->sim, CHECK_PERIOD), position, stalled ? progress->strikes + 1 : 0};
    if (progress->strikes >= STRIKES) {
        mover->failure = WITS_REASON_STUCK;
        wt_wake_brain(call);
    } else if (stalled) {
        request_path(call, mover->path.goal);
    }
}

/* Whether the body can keep its speed through a corner that is nearer than one stride, and stay on the mesh. */
static bool can_run_wide(const wits_call *call, wits_vec3 position, wits_vec3 beyond, wits_vec3 next_corner)
{
    const wits_navmesh *mesh = wt_navmesh_of(call);
    wits_nav_point at;
    return mesh && wits_navmesh_locate(mesh, position, WITS_SNAP_DISTANCE, &at) &&
           wits_navmesh_walk(mesh, at, beyond, &at) && wits_navmesh_walk(mesh, at, next_corner, &at);
}

void wt_follow_path(wits_call *call, wt_controller *controller)
{
    wt_mover *mover = wt_mover_of(call);
    wt_path *path = &mover->path;
    const wt_claim *legs = wt_claim_find(call, NULL, WITS_CLAIM_LEGS);
    if (!legs || legs->answer == WITS_FAILURE)
        return;
    controller->look = mover->facing;
    if (path->count == 0 || mover->failure != WITS_REASON_NONE)
        return;
    wt_wake_by(call, WT_NOW);
    controller->speed = wt_top_speed(call);
    wits_vec3 position = position_of(call);
    pass_corners(path, position);
    float spare = length_left(path, position) - (path->partial ? 0 : mover->within);
    float stride = controller->speed * mover->pace * wt_seconds(call->sim->clock.step);
    if (spare <= stride)
        wt_wake_brain(call);
    if (spare <= 0 || stride <= 0) {
        mover->progress.check_at = 0;
        return;
    }
    check_progress(call, position, controller->speed * mover->pace);
    wits_vec3 ahead = wt_flat(wt_sub(path->points[path->next], position));
    wits_vec3 direction = wt_unit(ahead);
    float length = wt_min(stride, spare);
    if (length > wt_length(ahead) &&
        !(path->next + 1 < path->count && length < OFF_TRACK &&
          can_run_wide(call, position, wt_add(position, wt_scale(direction, length)), path->points[path->next + 1])))
        length = wt_length(ahead);
    controller->move = wt_scale(direction, mover->pace * length / stride);
    controller->look = direction;
}
