#include "move/walk.h"

#include "facts/expression.h"
#include "move/crowd.h"
#include "move/lag.h"
#include "move/paces.h"
#include "nav/mesh.h"

static const float BEARING_TIME = 0.2f; /* seconds */
static const float SHUFFLE = 0.25f;     /* of its speed */
static const float STANDING = 0.02f;    /* metres a second that count as none */

float wt_turn_rate(wits_call *call)
{
    return wt_clamp(wt_evaluate(call, wt_archetype_of(call)->turn_rate).number, 0, 1e6f);
}

wits_vec3 wt_turn_towards(wits_vec3 forward, wits_vec3 wanted, float most)
{
    const wits_vec3 from = wt_unit(wt_flat(forward)), to = wt_unit(wt_flat(wanted));
    const float sine = from.z * to.x - from.x * to.z, cosine = wt_dot(from, to);
    /* A small angle is little more than its sine, which settles most turns without trigonometry. */
    if (most >= 180 || wt_dot(from, from) == 0 || (cosine > 0.9f && fabsf(sine) * 59.5f <= most))
        return to;
    const float c = wt_cos(most), s = sine < 0 ? -wt_sin(most) : wt_sin(most);
    return cosine >= c ? to : (wits_vec3){from.x * c + from.z * s, 0, from.z * c - from.x * s};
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

static wt_stride open_stride(wits_call *call)
{
    wt_stride s = {wt_find_footing(call), .seconds = wt_seconds(call->sim->clock.step), .speed = wt_top_speed(call)};
    wt_mover *mover = wt_mover_of(call);
    s.seconds = s.seconds > 0 && wt_lags(call) ? wt_max(s.seconds, wt_archetype_of(call)->clip) : s.seconds;
    s.at.position = s.footing.pose.position;
    if (s.footing.ground && wt_nav_is_on_level(s.footing.ground->mesh, mover->polygon, s.at.position)) {
        s.mesh = s.footing.ground->mesh;
        s.at.polygon = mover->polygon;
    } else if (s.footing.ground &&
               wt_nav_locate_near(s.footing.ground->mesh, mover->polygon, s.at.position, WT_RECOVERY_DISTANCE, &s.at)) {
        s.mesh = s.footing.ground->mesh;
        mover->polygon = s.mesh->is_quilt ? WT_NONE : s.mesh->polygons[s.at.polygon].base;
    }
    return s;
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
    wt_mover *mover = wt_mover_of(call);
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
    *bearing = wt_along(*bearing, wt_sub(going, *bearing), wt_min(s->seconds / BEARING_TIME, 1));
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
    return 57.29578f * slope * (1 - slope * slope / 3);
}

static void set_stick(const wits_call *call, float speed, wt_controller *controller)
{
    const wt_mover *mover = wt_mover_of(call);
    controller->speed = speed;
    controller->move =
        speed > 0 ? wt_resolve_direction(call->sim, wt_limit(wt_scale(mover->velocity, 1 / speed), 1), mover->frame)
                  : (wits_vec3){0, 0, 0};
}

/* It goes on settling who makes way for whom, since word of that passes only one body in a step. */
static void play_out_clip(wits_call *call, wt_controller *controller)
{
    wt_mover *mover = wt_mover_of(call);
    if (mover->driven != 0 && wt_has_driver(call))
        mover->driven = (uint32_t)call->sim->clock.tick;
    if (!mover->crossing.active) {
        wt_stride s = open_stride(call);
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
    wt_stride s = open_stride(call);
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
    mover->turn_rate = turn_between(mover->velocity, velocity) / s.seconds;
    mover->velocity = velocity;
    if (wt_dot(velocity, velocity) > 0 || wt_dot(wanted, wanted) > 0)
        wt_wake_by(call, WT_NOW);
    const wits_vec3 look = look_for(call, &s, wanted, velocity);
    set_stick(call, s.speed, controller);
    controller->look = wt_dot(look, look) > 0 ? wt_resolve_direction(call->sim, look, mover->frame)
                       : wt_has_driver(call)  ? mover->facing
                                              : look;
    if (wt_lags(call)) {
        wt_lag_of(call)->look = controller->look;
        wt_send_late(call, velocity);
    }
}
