#include "move/walk.h"

#include "facts/expression.h"
#include "move/craft.h"
#include "move/crowd.h"
#include "move/lag.h"
#include "move/paces.h"
#include "nav/mesh.h"

static const float BEARING_TIME = 0.2f; /* seconds */
static const float SHUFFLE = 0.25f;     /* of its speed */
static const float STANDING = 0.02f;    /* metres a second that count as none */

wits_vec3 wt_turn_far(wits_vec3 forward, wits_vec3 to, float most)
{
    const wits_vec3 from = wt_unit(wt_flat(forward));
    if (most >= 180 || wt_dot(from, from) == 0)
        return to;
    const float c = wt_cos(most), s = from.z * to.x - from.x * to.z < 0 ? -wt_sin(most) : wt_sin(most);
    return wt_dot(from, to) >= c ? to : (wits_vec3){from.x * c + from.z * s, 0, from.z * c - from.x * s};
}

/* The nearest to a velocity that the body can manage in one step. */
static wits_vec3 within_limits(wits_call *call, const wt_stride *s, wits_vec3 wanted)
{
    const wits_vec3 last = wt_mover_of(call)->velocity;
    const float change = wt_acceleration(call) * s->seconds;
    if (!(wt_archetype_of(call)->flags & WT_NEVER_STRAFES))
        return change > 0 ? wt_add(last, wt_limit(wt_sub(wanted, last), change)) : wanted;
    const wits_vec3 forward =
        wt_turn_towards(s->footing.pose.forward, wt_dot(wanted, wanted) > 0 ? wanted : s->footing.pose.forward,
                        wt_turn_rate(call) * s->seconds);
    const float speed = wt_max(wt_dot(wanted, forward), 0), before = wt_length(last);
    return wt_scale(forward, change > 0 ? wt_clamp(speed, before - change, before + change) : speed);
}

static void open_stride(wits_call *call, wt_stride *s)
{
    wt_mover *mover = wt_mover_of(call);
    const wits_pose *pose = wt_pose_of(call);
    const wt_archetype *a = wt_archetype_of(call);
    if (pose->frame == 0 && mover->frame == 0 && a->medium == WITS_MEDIUM_LAND && !wt_lags(call)) {
        s->footing.ground = wt_ground_at(call->sim, a->gait, 0);
        s->footing.pose = *pose;
    } else {
        s->footing = wt_find_footing(call);
        pose = &s->footing.pose;
    }
    const wits_navmesh *mesh = s->footing.ground ? s->footing.ground->mesh : NULL;
    const float step = wt_seconds(call->sim->clock.step);
    s->seconds = step > 0 && wt_lags(call) ? wt_max(step, a->clip) : step;
    s->speed = wt_top_speed(call);
    s->wish = (wits_vec3){0, 0, 0};
    s->left = 0;
    s->crowded = false;
    s->mesh = mesh;
    s->at = (wits_nav_point){pose->position, mover->polygon};
    if (!mesh || wt_nav_is_on_level(mesh, mover->polygon, pose->position))
        return;
    if (wt_nav_locate_near(mesh, mover->polygon, pose->position, WT_RECOVERY_DISTANCE, &s->at))
        mover->polygon = mesh->is_quilt ? WT_NONE : mesh->polygons[s->at.polygon].base;
    else
        s->mesh = NULL;
}

void wt_prefetch_ground(const wt_sim *sim, uint32_t index)
{
    const wt_address at = wt_address_of(sim, index);
    const wt_pool *pool = at.pool;
    const wt_ground *ground =
        pool->layout.at[WT_PART_MOVER] ? wt_ground_at(sim, pool->layout.archetype->gait, 0) : NULL;
    const wt_mover *mover = (const wt_mover *)(at.record + pool->layout.at[WT_PART_MOVER]);
    if (ground && mover->polygon < ground->mesh->hint_count)
        wt_prefetch(&ground->mesh->fences[mover->polygon], 1);
}

/* One that has waited a step for its path sets off, if the way towards its goal begins clear. */
static void set_off(const wits_call *call, wt_stride *s)
{
    wt_mover *mover = wt_mover_of(call);
    const wits_vec3 way = wt_flat(wt_sub(mover->trip.goal.point, s->at.position));
    if (s->mesh && (uint32_t)call->sim->clock.tick != mover->request.tick && wt_length(way) > mover->trip.within + 2 &&
        wits_navmesh_walk(s->mesh, s->at, wt_along(s->at.position, wt_unit(way), 2), NULL)) {
        s->wish = wt_scale(wt_unit(way), s->speed * mover->trip.pace);
        s->left = wt_length(way);
        mover->manners.far = wt_along(s->at.position, wt_unit(way), 2);
    }
}

static void find_wish(wits_call *call, wt_stride *s)
{
    if (wt_hold_course(call, s))
        return;
    wt_mover *mover = wt_mover_of(call);
    mover->manners.steady = false;
    const bool driven =
        mover->driven != 0 && mover->failure == WITS_REASON_NONE && mover->arrival != WT_SETTLED && wt_has_driver(call);
    if (driven)
        mover->driven = (uint32_t)call->sim->clock.tick;
    if (driven && !mover->crossing.active && mover->path.count > 0)
        wt_follow_path(call, s);
    else if (driven && !mover->crossing.active)
        wt_request_path(call);
    if (mover->crossing.active)
        wt_go_on_crossing(call, s);
    else if (driven && mover->path.count == 0)
        set_off(call, s);
    if (driven || mover->crossing.active)
        wt_wake_by(call, WT_NOW);
}

/* It faces the way that it has lately been going, and hardly turns for a shuffle. */
static wits_vec3 look_for(const wits_call *call, const wt_stride *s, wits_vec3 wanted, wits_vec3 velocity)
{
    wt_mover *mover = wt_mover_of(call);
    wits_vec3 *bearing = &mover->manners.bearing;
    const wits_vec3 going =
        mover->manners.jostled ? wt_scale(s->wish, 0.5f) : wt_scale(wt_add(s->wish, velocity), 0.5f);
    if (mover->crossing.active)
        return wt_unit(wt_flat(wt_sub(mover->crossing.to, mover->crossing.from)));
    if (wt_archetype_of(call)->flags & WT_NEVER_STRAFES)
        return wt_unit(wanted);
    if (wt_dot(s->wish, s->wish) == 0)
        return *bearing = s->wish;
    *bearing = wt_along(*bearing, wt_sub(going, *bearing), wt_min(s->seconds * (1 / BEARING_TIME), 1));
    if (wt_dot(*bearing, *bearing) >= SHUFFLE * SHUFFLE * s->speed * s->speed)
        return wt_unit(*bearing);
    const float shuffle = wt_max(SHUFFLE * s->speed - wt_length(*bearing), 0);
    return wt_unit(wt_along(*bearing, wt_flat(s->footing.pose.forward),
                            wt_dot(*bearing, s->footing.pose.forward) > 0 ? shuffle : 0));
}

/* In degrees. Most turns are slight, and need only the start of a series. */
static float turn_between(wits_vec3 from, wits_vec3 to)
{
    const float sine = from.z * to.x - from.x * to.z, cosine = wt_dot(from, to);
    if (!(fabsf(sine) < 0.2f * cosine))
        return sine == 0 ? 0 : wt_atan2(sine, cosine);
    const float slope = sine / cosine;
    return slope * (57.29578f - 19.098593f * slope * slope);
}

static inline void set_stick(const wits_call *call, float speed, wt_controller *controller)
{
    const wt_mover *mover = wt_mover_of(call);
    controller->speed = speed;
    controller->move = speed > 0 ? wt_limit(wt_scale(mover->velocity, 1 / speed), 1) : (wits_vec3){0, 0, 0};
    if (mover->frame != 0)
        controller->move = wt_resolve_direction(call->sim, controller->move, mover->frame);
}

/* It goes on settling who makes way for whom, since word of that passes only one body in a step. */
static void play_out_clip(wits_call *call, wt_controller *controller)
{
    wt_mover *mover = wt_mover_of(call);
    if (mover->driven != 0 && wt_has_driver(call))
        mover->driven = (uint32_t)call->sim->clock.tick;
    if (!mover->crossing.active) {
        wt_stride s;
        open_stride(call, &s);
        wt_huddle huddle;
        find_wish(call, &s);
        s.seconds = wt_seconds(call->sim->clock.step);
        wt_find_room(call, &s, &huddle);
    }
    set_stick(call, wt_top_speed(call), controller);
    controller->look = wt_lag_of(call)->look;
    wt_send_late(call, mover->velocity);
    wt_wake_by(call, WT_NOW);
}

void wt_walk(wits_call *call, wt_controller *controller)
{
    wt_mover *mover = wt_mover_of(call);
    if (call->agent->asleep || call->agent->possessed) {
        mover->velocity = (wits_vec3){0, 0, 0};
        if (wt_lags(call))
            *wt_lag_of(call) = (wt_lag){0};
        return;
    }
    if (wt_lags(call) && wt_in_mid_clip(call)) {
        play_out_clip(call, controller);
        return;
    }
    wt_stride s;
    open_stride(call, &s);
    if (s.seconds == 0) {
        wt_wake_by(call, WT_NOW);
        return;
    }
    find_wish(call, &s);
    wits_vec3 wanted = s.wish, velocity = s.wish;
    if (!mover->crossing.active || mover->crossing.is_door) {
        wt_huddle huddle;
        wanted = wt_find_room(call, &s, &huddle);
        velocity = wt_keep_clear(call, &s, &huddle, within_limits(call, &s, wanted));
    } else if (wt_lags(call)) {
        /* Input that came late would carry it on past the far end. */
        velocity = (wits_vec3){0, 0, 0};
    }
    if (wt_dot(s.wish, s.wish) > 0 && !mover->crossing.active)
        wt_check_headway(call, &s);
    else
        mover->headway.check_at = 0;
    if (s.left == 0 && wt_dot(velocity, velocity) < STANDING * STANDING && wt_dot(wanted, wanted) < STANDING * STANDING)
        velocity = wanted = (wits_vec3){0, 0, 0};
    mover->turn_rate = turn_between(mover->velocity, velocity) * (1 / s.seconds);
    mover->velocity = velocity;
    if (wt_dot(velocity, velocity) > 0 || wt_dot(wanted, wanted) > 0)
        wt_wake_by(call, WT_NOW);
    const wits_vec3 look = look_for(call, &s, wanted, velocity);
    set_stick(call, s.speed, controller);
    controller->look = wt_dot(look, look) == 0 && wt_has_driver(call) ? mover->facing
                       : mover->frame == 0                            ? look
                                           : wt_resolve_direction(call->sim, look, mover->frame);
    if (wt_lags(call)) {
        wt_lag_of(call)->look = controller->look;
        wt_send_late(call, velocity);
    }
}
