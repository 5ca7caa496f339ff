/* Which way a path leads, and how fast the body may go along it. */
#include "facts/expression.h"
#include "move/lag.h"
#include "move/paces.h"
#include "move/walk.h"
#include "nav/mesh.h"

static const float OFF_LINE = 0.05f;   /* metres beside its path at which it starts to look where it is going */
static const float LOOK_PERIOD = 0.2f; /* seconds between such looks */
static const float CUTS_FROM = 2.5f;   /* metres before a corner from which it may make for the next */
static const float SIGHT_TIME = 0.7f;  /* seconds of its way, beyond that, that it looks along in a multitude */
static const float JUMPED = 0.75f;     /* metres from where it should be that show a shove or a teleport */
static const float SWING = 0.25f;      /* metres by which it may swing wide of a corner */
static const float FLOW_REACH = 3;     /* metres along its path by which others judge which way it is going */
static const float AT_LINK = 0.3f;
static const float CHECK_PERIOD = 0.5f;  /* seconds between checks that the body moves */
static const float LEAST_HEADWAY = 0.1f; /* of the distance that it should have covered */
static const float MOST_STALL = 3;       /* seconds */

static bool can_reach(const wt_stride *s, wits_vec3 point)
{
    wits_nav_point end;
    return wits_navmesh_walk(s->mesh, s->at, point, &end) && fabsf(end.position.y - point.y) <= WITS_SNAP_DISTANCE;
}

/* Others push a body off its line. It may then see past its corner, or have lost sight of it. */
static void look_ahead(wits_call *call, const wt_stride *s)
{
    wt_mover *mover = wt_mover_of(call);
    wt_path *path = &mover->path;
    const uint32_t next = path->next;
    const wits_vec3 *points = path->points, leg = wt_sub(points[next], points[next - 1]);
    const wits_vec3 from = wt_sub(s->at.position, points[next - 1]);
    const float aside = leg.x * from.z - leg.z * from.x, square = leg.x * leg.x + leg.z * leg.z;
    if (call->sim->clock.now < mover->headway.look_at ||
        (aside * aside <= OFF_LINE * OFF_LINE * square && leg.x * from.x + leg.z * from.z >= 0 &&
         !mover->manners.jostled))
        return;
    mover->headway.look_at = wt_next_beat(call->sim, call->agent->index, LOOK_PERIOD);
    const wits_vec3 way = wt_sub(points[next], s->at.position);
    const float distance = wt_length(wt_flat(way)), sight = CUTS_FROM + SIGHT_TIME * s->speed;
    const bool is_far = distance > sight && mover->manners.look_at != WT_NOW;
    if (next + 1 < path->count && !(path->links >> next & 1) && distance < CUTS_FROM &&
        (s->mesh->uniform || mover->manners.jostled) && can_reach(s, points[next + 1])) {
        wt_path_aim(path, next + 1);
    } else if (is_far ? !wits_navmesh_walk(s->mesh, s->at, wt_along(s->at.position, way, sight / distance), NULL)
                      : !can_reach(s, points[next])) {
        if (next > 1 && !(path->links >> (next - 2) & 1) &&
            wt_flat_distance(s->at.position, points[next - 1]) < CUTS_FROM && can_reach(s, points[next - 1]))
            wt_path_aim(path, next - 1);
        else
            wt_request_path(call);
        return;
    }
    if (path->next == 1 && !is_far)
        path->points[0] = s->at.position;
}

/* The most speed from which it can slow to `then` within a distance, in whole steps. */
static float braking_speed(float distance, float then, float acceleration, float seconds)
{
    const float half_step = acceleration * seconds / 2;
    return sqrtf(then * then + 2 * acceleration * wt_max(distance, 0) + half_step * half_step) - half_step;
}

/* The most speed at which it can change from one direction to another without swinging wide. */
static float cornering_speed(wits_vec3 in, wits_vec3 out, float acceleration, float radians_a_second)
{
    const float bend = wt_max(1 - wt_dot(in, out), 1e-6f);
    const float by_grip = acceleration > 0 ? sqrtf(acceleration * SWING / bend) : WT_MAX_COORDINATE;
    return radians_a_second > 0 ? wt_min(by_grip, radians_a_second * SWING / bend) : by_grip;
}

float wt_safe_speed(wits_call *call, const wt_stride *s, const wt_path *path, wits_vec3 direction, float distance,
                    float spare)
{
    const wt_mover *mover = wt_mover_of(call);
    const float acceleration = wt_acceleration(call);
    const float turning = wt_archetype_of(call)->flags & WT_NEVER_STRAFES ? wt_turn_rate(call) / 57.29578f : 0;
    float most = s->speed * mover->trip.pace;
    if (turning > 0) {
        /* Its turning circle must fit inside the way to its point, or it would go round and round that. */
        const wits_vec3 forward = wt_unit(wt_flat(s->footing.pose.forward));
        const float sine = fabsf(forward.x * direction.z - forward.z * direction.x);
        most = wt_min(most, wt_min(cornering_speed(forward, direction, 0, turning),
                                   turning * distance / wt_max(2 * sine, 1e-3f)));
    }
    if (acceleration <= 0)
        return most;
    if (!(mover->trip.flags & WT_TRIP_THROUGH))
        most = wt_min(most, braking_speed(spare, 0, acceleration, s->seconds));
    for (uint32_t i = path->next; i + 1 < path->count && distance < most * most / acceleration; i++) {
        const wits_vec3 out = wt_flat(wt_sub(path->points[i + 1], path->points[i]));
        const float then = path->links >> i & 1 ? 1 : cornering_speed(direction, wt_unit(out), acceleration, turning);
        most = wt_min(most, wt_max(braking_speed(distance - most * s->seconds, then, acceleration, s->seconds), then));
        distance += wt_length(out);
        direction = wt_length(out) > 2 * SWING ? wt_unit(out) : direction;
    }
    return most;
}

/* Whether the body can keep its speed through a corner that is nearer than one stride, and stay on the mesh. */
static bool can_run_wide(const wt_stride *s, const wt_path *path, wits_vec3 beyond)
{
    wits_nav_point at;
    return s->mesh && path->next + 1 < path->count && !(path->links >> path->next & 1) &&
           wt_flat_distance(beyond, path->points[path->next]) < 2 * SWING &&
           wits_navmesh_walk(s->mesh, s->at, beyond, &at) &&
           wits_navmesh_walk(s->mesh, at, path->points[path->next + 1], NULL);
}

static bool has_jumped(const wt_mover *mover, const wt_stride *s)
{
    const wits_vec3 surprise = wt_sub(s->footing.pose.position, mover->headway.awaited);
    const float allowed = JUMPED + 2 * s->speed * s->seconds;
    return mover->headway.check_at != 0 && wt_dot(surprise, surprise) > allowed * allowed;
}

static void keep_path_fresh(wits_call *call, const wt_stride *s)
{
    wt_mover *mover = wt_mover_of(call);
    wt_path *path = &mover->path;
    const wits_vec3 position = s->footing.pose.position;
    wt_pass_corners(path, position);
    if (s->mesh)
        look_ahead(call, s);
    if ((path->more && path->next + 2 >= path->count) || (s->footing.ground && !s->mesh) || has_jumped(mover, s))
        wt_request_path(call);
    mover->headway.awaited = position;
}

static wits_vec3 far_point(const wt_path *path, wits_vec3 from)
{
    float left = FLOW_REACH;
    for (uint32_t i = path->next; i < path->count; from = path->points[i++]) {
        const float length = wt_flat_distance(from, path->points[i]);
        if (length > left)
            return wt_along(from, wt_sub(path->points[i], from), left / length);
        left -= length;
    }
    return from;
}

void wt_follow_path(wits_call *call, wt_stride *s)
{
    wt_mover *mover = wt_mover_of(call);
    wt_path *path = &mover->path;
    const wits_vec3 position = s->footing.pose.position;
    keep_path_fresh(call, s);
    const bool astray = s->mesh && wt_flat_distance(position, s->at.position) > SWING;
    const wits_vec3 ahead = wt_flat(wt_sub(astray ? s->at.position : path->points[path->next], position));
    const float distance = wt_length(ahead);
    s->left = wt_path_left(path, position);
    mover->manners.far = far_point(path, position);
    if (path->links >> path->next & 1 && path->next + 1 < path->count && !astray &&
        distance <= wt_max(AT_LINK, wt_least_stride(call))) {
        if (wt_way_pending(call) == 0)
            wt_begin_crossing(call, s);
        return;
    }
    /* A goal that moves will have moved on by the time that the body is just within reach of it. */
    const float within = mover->trip.within - wt_min(2 * mover->headway.drift, mover->trip.within);
    const float spare = path->links >> path->next != 0 ? s->left + 1 : s->left - within;
    if (s->left - mover->trip.within <= s->speed * s->seconds + WT_REACHED)
        wt_wake_brain(call);
    if (spare <= 0 || distance == 0)
        return;
    const wits_vec3 direction = wt_scale(ahead, 1 / distance);
    float length = wt_min(wt_safe_speed(call, s, path, direction, distance, spare) * s->seconds, spare);
    if (length > distance && !can_run_wide(s, path, wt_along(position, direction, length)))
        length = distance;
    s->wish = wt_scale(direction, length > 0 ? wt_speed_within(call, length / s->seconds) : 0);
    const float acceleration = wt_acceleration(call),
                straight = wt_min(distance, spare) - s->speed * (WT_LOOK_EVERY + 2 * s->seconds) - AT_LINK;
    mover->manners.steady =
        !astray && straight > 0 && (acceleration <= 0 || straight * acceleration > s->speed * s->speed);
}

bool wt_hold_course(wits_call *call, wt_stride *s)
{
    wt_mover *mover = wt_mover_of(call);
    const uint64_t now = call->sim->clock.now;
    if (!mover->manners.steady || now >= mover->manners.look_at || now >= mover->headway.check_at ||
        mover->path.count == 0 || s->speed != wt_controller_of(call)->speed || has_jumped(mover, s) ||
        !wt_has_driver(call))
        return false;
    mover->headway.awaited = s->footing.pose.position;
    mover->driven = (uint32_t)call->sim->clock.tick;
    s->wish = wt_at_xz(mover->manners.wished);
    s->left = wt_path_left(&mover->path, s->footing.pose.position);
    wt_wake_by(call, WT_NOW);
    return true;
}

void wt_check_headway(wits_call *call, const wt_stride *s)
{
    wt_mover *mover = wt_mover_of(call);
    wt_headway *h = &mover->headway;
    const wits_vec3 position = s->footing.pose.position;
    mover->manners.jostled |= s->crowded;
    if (call->sim->clock.now < h->check_at)
        return;
    const float enough = LEAST_HEADWAY * wt_length(s->wish) * CHECK_PERIOD;
    const bool first = h->check_at == 0, nearer = first || s->left < h->best - enough;
    const bool turning =
        (wt_archetype_of(call)->flags & WT_NEVER_STRAFES) && wt_dot(s->footing.pose.forward, wt_unit(s->wish)) < 0.9f;
    const bool stalled = !first && !turning && !mover->manners.jostled && wt_distance(position, h->mark) < enough;
    const bool flowing = wt_distance(position, h->mark) > 5 * enough;
    h->check_at = wt_deadline(call->sim, CHECK_PERIOD);
    h->stalled = stalled ? h->stalled + CHECK_PERIOD : 0;
    h->queued = nearer ? 0
                       : h->queued + (!mover->manners.jostled || flowing ? 0
                                      : mover->manners.deferring         ? CHECK_PERIOD / 2
                                                                         : CHECK_PERIOD);
    h->best = nearer ? s->left : h->best;
    h->mark = position;
    mover->manners.jostled = false;
    if (h->stalled >= MOST_STALL || (h->queued > 0 && h->queued >= wt_trait(call, WT_AMOUNT_patience)))
        wt_give_up(call, h->stalled > 0 ? WITS_REASON_STUCK : WITS_REASON_JAMMED);
    else if (stalled)
        wt_request_path(call);
    /* One whose right of way has got it nowhere lets the others have a turn. */
    if (h->queued >= MOST_STALL && !mover->manners.deferring && !flowing)
        mover->manners.since = (uint32_t)call->sim->clock.tick;
}
