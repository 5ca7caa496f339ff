/* A craft's step. */
#include "facts/expression.h"
#include "move/traffic.h"

static const float SWAY_ANGLE = 14, SWAY_PACE = 0.12f; /* at a `sway` of 1 */
static const float SETTLES_AFTER = 2;                  /* seconds of being kept from a goal by those who are at it */

/* The game has the last word on where the body is. Its heading and speed are the pilot's own, since a body may face
 * elsewhere or lag behind; but a ship's are the game's, and a body that has been moved starts afresh. */
static void take_bearings(wits_call *call, const wt_craft *craft, float seconds)
{
    wt_motion *m = &wt_pilot_of(call)->motion;
    const wits_pose pose = wt_world_pose(call->sim, wt_pose_of(call));
    const bool moved = wt_distance(pose.position, m->position) > 1 + 4 * craft->top * seconds;
    if (moved || craft->medium == WITS_MEDIUM_SURFACE)
        m->heading = wits_direction_heading(pose.forward);
    if (craft->medium == WITS_MEDIUM_SURFACE && wt_dot(pose.velocity, pose.velocity) > 0)
        m->speed = wt_clamp(wt_dot(pose.velocity, wits_heading_direction(m->heading)), 0, 1e4f);
    m->position = pose.position;
    if (moved) {
        wt_pilot_of(call)->look_at = 0;
        wt_pilot_of(call)->tactic.lasts = 0;
    }
}

/* From -1 to 1, smooth, and with no period that the eye finds. */
static float drift(const wits_call *call, float phase, uint64_t period)
{
    const uint64_t now = call->sim->clock.now, other = period * 100 / 237;
    return 0.6f * wt_sin(phase + 360 * (float)(now % period) / (float)period) +
           0.4f * wt_sin(3 * phase + 360 * (float)(now % other) / (float)other);
}

static wt_voyage open_voyage(wits_call *call, wt_craft *craft)
{
    wt_mover *mover = wt_mover_of(call);
    wt_pilot *pilot = wt_pilot_of(call);
    const uint32_t flags = mover->trip.flags;
    wt_voyage v = {.pace = 1};
    if (mover->driven != 0 && mover->failure == WITS_REASON_NONE && mover->arrival == WT_NOT_ARRIVED &&
        wt_has_driver(call)) {
        mover->driven = (uint32_t)call->sim->clock.tick;
        const wt_path *path = mover->path.count > 0 ? &mover->path : NULL;
        v = (wt_voyage){path,
                        path ? path->points[path->count - 1] : wt_fit_goal(call, craft),
                        true,
                        .attack = mover->trip.quarry != 0,
                        mover->trip.pace,
                        mover->trip.within};
        pilot->motion.next = mover->path.next;
        if (!path)
            wt_request_path(call);
        /* Wings flare for a landing. */
        const float flare = craft->circle + craft->least * craft->least / craft->acceleration;
        if ((flags & WT_TRIP_LANDING) && craft->least > 0 && wt_way_left(&v, &pilot->motion) < flare) {
            craft->least = craft->overshoot = 0;
            craft->climb_angle = 90;
        }
        v.stops = craft->least == 0 && !(flags & WT_TRIP_THROUGH);
    }
    const float given = wt_trait(call, WT_AMOUNT_sway);
    const float sway = v.attack                             ? 0
                       : given < WITS_AUTO                  ? wt_min(given, 1)
                       : craft->medium == WITS_MEDIUM_WATER ? 0.5f
                                                            : 0;
    if (sway > 0) {
        v.veer = sway * SWAY_ANGLE * drift(call, pilot->phase, 7300000);
        v.pace *= 1 - sway * SWAY_PACE * (1 + drift(call, 2 * pilot->phase, 9100000));
    }
    return v;
}

static void arrive(wits_call *call, uint32_t how)
{
    wt_mover *mover = wt_mover_of(call);
    mover->arrival = how;

    wt_wake_brain(call);
}

/* Asks for a new path when it gets no nearer, and gives up when that has not helped. */
static void check_headway(wits_call *call, const wt_craft *craft, const wt_voyage *v, float seconds)
{
    wt_mover *mover = wt_mover_of(call);
    wt_headway *h = &mover->headway;
    const wt_pilot *pilot = wt_pilot_of(call);
    const float left = wt_way_left(v, &pilot->motion), radius = craft->octree->bulk.radius;
    if (h->check_at == 0 || left < h->best - wt_min(radius, left / 4) || v->pace == 0) {
        *h = (wt_headway){1, .best = left};
        return;
    }
    h->queued += seconds;
    h->stalled += seconds;
    if (pilot->hindered && !(mover->trip.flags & WT_TRIP_EXACT) && h->queued > SETTLES_AFTER &&
        left < v->within + 10 * radius) {
        arrive(call, WT_SETTLED);
    } else if (h->queued > wt_max(wt_trait(call, WT_AMOUNT_patience), 6 * craft->horizon)) {
        wt_give_up(call, pilot->hindered ? WITS_REASON_JAMMED : WITS_REASON_STUCK);
    } else if (h->stalled > craft->horizon) {
        h->stalled = 0;
        wt_request_path(call);
    }
}

static void keep_to_path(wits_call *call, const wt_craft *craft, const wt_voyage *v, float seconds)
{
    wt_mover *mover = wt_mover_of(call);
    const wt_pilot *pilot = wt_pilot_of(call);
    wt_path *path = &mover->path;
    const wt_motion *m = &pilot->motion;
    if (wt_is_there(craft, v, m, seconds) && !mover->request.pending) {
        const bool reached =
            !v->attack || wt_distance(m->position, wt_fit_goal(call, craft)) <= v->within + WITS_SNAP_DISTANCE;
        if (reached || (mover->trip.flags & WT_TRIP_PARTIAL))
            arrive(call, WT_ARRIVED);
        else
            wt_give_up(call, WITS_REASON_TOO_LARGE);
        return;
    }
    /* One that has been driven off its leg goes straight on from where it is, or else needs another way. */
    const wits_vec3 leg = wt_unit(wt_sub(path->points[path->next], path->points[path->next - 1]));
    const float astray = wt_length(wt_cross(wt_sub(m->position, path->points[path->next - 1]), leg));
    if (call->sim->clock.now >= pilot->look_at && astray > craft->circle / 2) {
        const float open = wits_octree_cast(craft->octree, m->position, path->points[path->next]);
        if (open == 1)
            path->points[path->next - 1] = m->position;
        else if (astray > 1.5f * craft->circle)
            wt_request_path(call);
    }
    if (path->more && path->next + 2 >= path->count)
        wt_request_path(call);
    check_headway(call, craft, v, seconds);
}

static wits_vec3 cruise(wits_call *call, wt_craft *craft, float seconds)
{
    wt_mover *mover = wt_mover_of(call);
    wt_pilot *pilot = wt_pilot_of(call);
    wt_voyage v = open_voyage(call, craft);
    if (v.path) {
        keep_to_path(call, craft, &v, seconds);
        v.path = mover->path.count > 0 ? v.path : NULL;
        /* One that is passing through keeps its way for the step in which its brain finds the next goal. */
        v.bound = mover->failure == WITS_REASON_NONE;
    }
    if (!v.bound && craft->least == 0 && pilot->motion.speed == 0) {
        pilot->motion.turn = pilot->tactic.lasts = 0;
        return (wits_vec3){0, 0, 0};
    }
    wt_vicinity vicinity;
    wt_survey(call, craft, &v, &vicinity);
    v.pull = v.attack ? v.pull : wt_flock_pull(call, &vicinity);
    wt_look_out(call, craft, &v, &vicinity);
    const wits_vec3 velocity = wt_advance(craft, &v, &pilot->tactic, &pilot->motion, seconds);
    pilot->tactic.lasts = wt_max(pilot->tactic.lasts - seconds, 0);
    pilot->tactic.easing = pilot->tactic.lasts > 0 ? pilot->tactic.easing : 0;
    if (v.path && pilot->motion.next != v.path->next)
        wt_path_aim(&mover->path, pilot->motion.next);
    wt_wake_by(call, WT_NOW);
    return velocity;
}

/* The last metres of a landing and the first of a flight, where the ground is no hazard. */
static wits_vec3 go_to_spot(wits_call *call, const wt_craft *craft, float seconds)
{
    wt_pilot *pilot = wt_pilot_of(call);
    wt_motion *m = &pilot->motion;
    const wits_vec3 way = wt_sub(pilot->spot, m->position);
    const float left = wt_length(way), wanted = wt_min(craft->top / 2, sqrtf(craft->acceleration * left));
    wt_wake_by(call, WT_NOW);
    m->turn = m->pitch = 0;
    wt_headway *headway = &wt_mover_of(call)->headway;
    headway->stalled = left < headway->best - WT_REACHED || headway->best == 0 ? 0 : headway->stalled + seconds;
    headway->best = headway->stalled == 0 ? left : headway->best;
    if (headway->stalled > wt_max(wt_trait(call, WT_AMOUNT_patience), 2)) {
        pilot->stage = WT_AT_LARGE;
        wt_give_up(call, WITS_REASON_STUCK);
        return (wits_vec3){0, 0, 0};
    }
    /* The game may hold the body a little off the spot. */
    if (left < WT_REACHED || (left < 0.5f && headway->stalled > 1)) {
        pilot->stage = pilot->stage == WT_ALIGHTING ? WT_ALIGHTED : WT_AT_LARGE;
        m->speed = 0;
        wt_halt(call);
        wt_note_about(call, pilot->stage == WT_ALIGHTED ? WITS_EVENT_LANDED : WITS_EVENT_TOOK_OFF, WITS_REASON_NONE, 0,
                      0, (wits_place){m->position, 0});
        wt_wake_brain(call);
        return (wits_vec3){0, 0, 0};
    }
    m->speed = wt_min(wt_min(wanted, m->speed + craft->acceleration * seconds), left / seconds);
    const wits_vec3 velocity = wt_scale(way, m->speed / left);
    m->position = wt_along(m->position, velocity, seconds);
    return velocity;
}

void wt_pilot_steer(wits_call *call, wt_controller *controller)
{
    wt_mover *mover = wt_mover_of(call);
    wt_pilot *pilot = wt_pilot_of(call);
    wt_motion *m = &pilot->motion;
    const float seconds = wt_seconds(call->sim->clock.step);
    mover->velocity = (wits_vec3){0, 0, 0};
    mover->turn_rate = pilot->helm = pilot->sail = 0;
    if (call->agent->asleep || call->agent->possessed || pilot->stage == WT_ALIGHTED)
        return;
    if (seconds == 0) {
        wt_wake_by(call, WT_NOW);
        return;
    }
    wt_craft craft = wt_craft_of(call);
    wt_find_footing(call);
    take_bearings(call, &craft, seconds);
    mover->velocity = pilot->stage == WT_AT_LARGE ? cruise(call, &craft, seconds) : go_to_spot(call, &craft, seconds);
    mover->turn_rate = m->turn;
    controller->speed = craft.top;
    controller->move = wt_limit(wt_scale(mover->velocity, 1 / craft.top), 1);
    const bool pitches = !wt_hovers(&craft);
    controller->look = wt_scale(wits_heading_direction(m->heading), pitches ? wt_cos(m->pitch) : 1);
    controller->look.y = pitches ? wt_sin(m->pitch) : 0;
    if (craft.medium == WITS_MEDIUM_SURFACE) {
        pilot->helm = m->turn / wt_turn_limit(&craft, m->speed);
        pilot->sail = wt_min(m->speed / craft.top, 1);
    }
    if (!wt_in_range(m->position))
        m->position = wt_world_pose(call->sim, wt_pose_of(call)).position;
}
