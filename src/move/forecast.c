#include "move/forecast.h"

#include "move/craft.h"
#include "move/lag.h"
#include "move/paces.h"
#include "move/walk.h"

static const float SLICE = 0.025f; /* seconds */

typedef struct ghost {
    wt_stride stride; /* with the pose that it has come to */
    wt_path path;
    float speed;
    float elapsed;
} ghost;

static bool has_path(const wits_call *call)
{
    const wt_mover *mover = wt_mover_of(call);
    return mover->path.count > 0 && wt_has_driver(call) && mover->arrival == WT_NOT_ARRIVED;
}

static float acceleration_of(wits_call *call)
{
    return wt_is_craft(call) ? wt_craft_of(call).acceleration : wt_acceleration(call);
}

float wt_stopping_distance(wits_call *call)
{
    const float speed = wt_length(wt_mover_of(call)->velocity), acceleration = acceleration_of(call);
    return wt_way_pending(call) + speed * wt_rest_of_clip(call) +
           (acceleration > 0 ? speed * speed / (2 * acceleration) : 0);
}

/* Takes a point so far along a path, as measured from above. */
static void advance(wt_path *path, wits_vec3 *position, float way)
{
    for (;; wt_path_aim(path, path->next + 1)) {
        const wits_vec3 point = path->points[path->next];
        const float distance = wt_flat_distance(*position, point);
        *position = way < distance ? wt_along(*position, wt_sub(point, *position), way / distance) : point;
        way -= distance;
        if (way < 0 || path->next + 1 >= path->count)
            return;
    }
}

/* The part of the input that is on its way which the body will act on in the coming seconds. */
static wits_vec3 pending_step(const wits_call *call, float from, float seconds)
{
    const wt_lag *lag = wt_lag_of(call);
    wits_vec3 step = {0, 0, 0};
    float end = wt_archetype_of(call)->lag;
    for (uint32_t i = lag->count; i-- > 0; end -= lag->spans[i].seconds) {
        const wt_span *span = &lag->spans[i];
        const float shared = wt_min(end, from + seconds) - wt_max(end - span->seconds, from);
        step = wt_along(step, (wits_vec3){span->x, 0, span->z}, wt_max(shared, 0) / span->seconds);
    }
    return step;
}

static void walk_on(wits_call *call, ghost *g)
{
    wits_pose *pose = &g->stride.footing.pose;
    const wt_trip *trip = &wt_mover_of(call)->trip;
    const float seconds = g->stride.seconds, change = acceleration_of(call) * seconds;
    float wanted = 0, spare = WT_MAX_COORDINATE;
    if (g->path.count > 0) {
        const wits_vec3 ahead = wt_flat(wt_sub(g->path.points[g->path.next], pose->position));
        spare = wt_max(wt_path_left(&g->path, pose->position) - trip->within, 0);
        wanted =
            wt_speed_within(call, wt_safe_speed(call, &g->stride, &g->path, wt_unit(ahead), wt_length(ahead), spare));
    }
    g->speed = change > 0 ? wt_clamp(wanted, g->speed - change, g->speed + change) : wanted;
    if (g->path.count > 0)
        advance(&g->path, &pose->position, wt_min(g->speed * seconds, spare));
    else
        pose->position = wt_along(pose->position, wt_unit(wt_mover_of(call)->velocity), g->speed * seconds);
}

/* A craft, one on a link and one who makes way have no line to keep to. */
static void carry_on(wits_call *call, ghost *g)
{
    const wt_mover *mover = wt_mover_of(call);
    wits_pose *pose = &g->stride.footing.pose;
    const float turn = wt_is_craft(call) ? mover->turn_rate * g->elapsed : 0, c = wt_cos(turn), s = wt_sin(turn);
    const wits_vec3 v = mover->velocity;
    if (mover->crossing.active && !mover->crossing.is_door)
        pose->position = wt_crossing_point(&mover->crossing, wt_seconds(call->sim->clock.now - mover->crossing.began) +
                                                                 g->elapsed + g->stride.seconds);
    else
        pose->position =
            wt_along(pose->position, (wits_vec3){v.x * c + v.z * s, v.y, v.z * c - v.x * s}, g->stride.seconds);
}

static void take_slice(wits_call *call, ghost *g)
{
    const wt_mover *mover = wt_mover_of(call);
    wits_pose *pose = &g->stride.footing.pose;
    const wits_vec3 before = pose->position;
    const float seconds = g->stride.seconds;
    if (wt_is_craft(call) || mover->crossing.active || mover->manners.yielding)
        carry_on(call, g);
    else if (wt_lags(call) && g->elapsed + seconds / 2 < wt_archetype_of(call)->lag)
        pose->position = wt_add(before, pending_step(call, g->elapsed, seconds));
    else
        walk_on(call, g);
    g->elapsed += seconds;
    pose->velocity = wt_scale(wt_sub(pose->position, before), 1 / seconds);
    if (wt_length(wt_flat(pose->velocity)) > WT_REACHED)
        pose->forward = wt_turn_towards(pose->forward, pose->velocity, wt_turn_rate(call) * seconds);
}

void wt_foresee_poses(wits_call *call, float interval, wits_pose *poses, uint32_t count)
{
    const wt_mover *mover = wt_mover_of(call);
    const uint32_t slices = (uint32_t)(interval / SLICE) + 1;
    ghost g = {
        {wt_footing_at(call, wt_pose_of(call)), .seconds = interval / (float)slices, .speed = wt_top_speed(call)},
        mover->path,
        wt_length(mover->velocity)};
    g.path.count = has_path(call) && g.stride.footing.pose.frame == mover->frame ? g.path.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < slices; k++)
            take_slice(call, &g);
        poses[i] = g.stride.footing.pose;
    }
}

bool wt_foresee_arrival(wits_call *call, wits_pose *pose, float *seconds)
{
    const wt_mover *mover = wt_mover_of(call);
    const wt_footing footing = wt_footing_ahead(call);
    const bool coasts = mover->arrival == WT_ARRIVED && wt_has_driver(call) && wt_way_pending(call) > 0;
    if (!(has_path(call) || coasts) || mover->trip.flags & WT_TRIP_THROUGH || footing.pose.frame != mover->frame)
        return false;
    *pose = (wits_pose){footing.pose.position, wt_unit(wt_flat(footing.pose.forward)), .frame = mover->frame};
    if (coasts) {
        *seconds = wt_min(wt_way_pending(call) / wt_max(wt_length(wt_pose_of(call)->velocity), WT_REACHED),
                          wt_archetype_of(call)->lag);
        return true;
    }
    wt_path path = mover->path;
    const float way = wt_max(wt_path_left(&path, pose->position) - mover->trip.within, 0);
    advance(&path, &pose->position, way);
    const wits_vec3 leg = wt_flat(path.more ? wt_sub(path.goal, pose->position)
                                            : wt_sub(path.points[path.next], path.points[path.next - 1]));
    pose->position = path.more ? path.goal : pose->position;
    pose->forward = wt_dot(leg, leg) > 0 ? wt_unit(leg) : pose->forward;
    const float speed = wt_length(mover->velocity), acceleration = acceleration_of(call);
    float peak = wt_speed_within(call, wt_top_speed(call) * mover->trip.pace);
    if (acceleration > 0)
        peak = wt_min(peak, sqrtf(acceleration * way + speed * speed / 2));
    peak = wt_max(peak, WT_REACHED);
    const float ramps = acceleration > 0 ? ((peak - speed) * (peak - speed) + peak * peak) / (2 * acceleration) : 0;
    *seconds = wt_archetype_of(call)->lag + (way + ramps) / peak;
    return true;
}
