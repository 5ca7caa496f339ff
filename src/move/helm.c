/* How a craft steers for its goal: arcs in the plane, with its changes of height laid over them. */
#include "move/craft.h"

static const float BRAKING = 0.6f;   /* the share of its acceleration that it plans to brake with */
static const float ASTRAY = 45;      /* degrees off its quarry at which an attacker slows */
static const float LINED_UP = 10;    /* and at which it speeds up again */
static const float IDLE_PACE = 0.5f; /* of one that cannot stop, and has nowhere to go */

/* What it would do if it could do it at once. */
typedef struct wish {
    float speed, turn, pitch_rate;
} wish;

typedef struct aim {
    wits_vec3 offset;
    float bearing;  /* from its heading */
    float distance; /* in the plane */
    bool is_end;
} aim;

static float turn_radius(const wt_craft *c, float speed)
{
    return c->medium == WITS_MEDIUM_SURFACE ? wt_max(c->circle / 2, speed * WT_RADIAN / c->turn_rate)
                                            : speed * WT_RADIAN / wt_turn_limit(c, speed);
}

static bool is_last_leg(const wt_voyage *v, const wt_motion *m)
{
    return !v->path || m->next + 1 >= v->path->count;
}

float wt_way_left(const wt_voyage *v, const wt_motion *m)
{
    if (!v->path)
        return wt_distance(m->position, v->end);
    float left = wt_distance(m->position, v->path->points[m->next]) + v->path->rest;
    for (uint32_t i = m->next + 1; i < v->path->count; i++)
        left += wt_distance(v->path->points[i - 1], v->path->points[i]);
    return left;
}

bool wt_is_there(const wt_craft *c, const wt_voyage *v, const wt_motion *m, float seconds)
{
    if (!v->path || v->path->more || !is_last_leg(v, m))
        return false;
    const wits_vec3 offset = wt_sub(v->end, m->position);
    const float distance = wt_length(offset);
    return distance <= wt_max(v->within, m->speed * seconds / 2) ||
           (!v->attack && distance <= v->within + c->overshoot &&
            wt_dot(offset, wits_heading_direction(m->heading)) <= 0);
}

/* Metres from the start of the leg that it is on. */
static float way_along(const wt_path *path, const wt_motion *m, float *length)
{
    const wits_vec3 leg = wt_sub(path->points[m->next], path->points[m->next - 1]);
    *length = wt_length(leg);
    return wt_clamp(wt_dot(wt_sub(m->position, path->points[m->next - 1]), wt_unit(leg)), 0, *length);
}

/* A point that runs ahead of it along the path, which rounds each corner into a turn that it can make. */
static wits_vec3 lure_on(const wt_craft *c, const wt_path *path, wt_motion *m, bool *is_end)
{
    const float lead =
        wt_max(wt_max(turn_radius(c, m->speed), 2.5f * m->speed * c->response), 2 * c->octree->bulk.radius);
    float length, along = way_along(path, m, &length);
    while (m->next + 1 < path->count && length - along < lead / 3 &&
           wt_distance(m->position, path->points[m->next]) < 3 * lead) {
        m->next++;
        along = way_along(path, m, &length);
    }
    along += lead;
    uint32_t i = m->next;
    for (; along > length && i + 1 < path->count; i++) {
        along -= length;
        length = wt_distance(path->points[i], path->points[i + 1]);
    }
    *is_end = along >= length;
    return *is_end ? path->points[i]
                   : wt_along(path->points[i - 1], wt_sub(path->points[i], path->points[i - 1]), along / length);
}

/* Straight behind, it goes on the way that it is turning. */
static float bearing_of(const wt_motion *m, float heading, float side)
{
    const float bearing = wt_wrap(heading - m->heading), way = m->turn != 0 ? m->turn : side;
    return fabsf(bearing) > 150 && bearing * way < 0 ? -bearing : bearing;
}

static aim take_aim(const wt_craft *c, const wt_voyage *v, const wt_tactic *t, wt_motion *m)
{
    aim a = {.is_end = true};
    wits_vec3 point = v->path ? lure_on(c, v->path, m, &a.is_end) : v->end;
    /* Near its end, the line of the last leg would lead it round and round the goal. */
    const bool arcs =
        c->medium == WITS_MEDIUM_WATER || (!wt_hovers(c) && wt_flat_distance(m->position, v->end) < 2 * c->circle);
    if (arcs && is_last_leg(v, m) && t->easing == 0) {
        point = v->end;
        a.is_end = true;
    }
    point.y = wt_clamp(point.y, c->band.low, c->band.high);
    a.offset = wt_sub(point, m->position);
    /* Sway and the flock let go of it as it nears a point that it must pass. */
    const float freedom =
        wt_clamp(wt_distance(m->position, v->path ? v->path->points[m->next] : v->end) / c->circle - 0.5f, 0, 1);
    a.offset = wt_along(a.offset, v->pull, freedom * wt_length(a.offset));
    a.distance = wt_max(wt_length(wt_flat(a.offset)), 1e-3f);
    a.bearing = bearing_of(m, wits_direction_heading(a.offset) + v->veer * freedom, t->side);
    return a;
}

static float speed_for_path(const wt_craft *c, const wt_voyage *v, const wt_motion *m)
{
    float speed = c->top * v->pace;
    const float braking = 2 * BRAKING * c->acceleration;
    if (v->stops) {
        const float left = wt_max(wt_way_left(v, m) - v->within / 2, 0);
        speed = wt_min(speed, wt_min(sqrtf(braking * left), left / c->response));
    }
    if (is_last_leg(v, m) || c->medium == WITS_MEDIUM_SURFACE)
        return speed;
    const wits_vec3 *corner = &v->path->points[m->next];
    const float straightness = wt_dot(wt_unit(wt_sub(corner[0], corner[-1])), wt_unit(wt_sub(corner[1], corner[0])));
    const float there = c->top * wt_clamp(straightness * fabsf(straightness), 0.4f, 1);
    return wt_min(speed, sqrtf(there * there + braking * wt_max(wt_distance(m->position, *corner) - c->circle / 4, 0)));
}

static float pitch_towards(const wt_craft *c, const wt_motion *m, float pitch)
{
    return (wt_clamp(pitch, -c->climb_angle, c->climb_angle) - m->pitch) * 1.5f / c->response;
}

/* The cubic Bezier from its present slope to a level arrival. Fitting it afresh at each step gives the same curve. */
static float pitch_along_curve(const wt_craft *c, const wt_motion *m, const aim *a)
{
    const float bend = wt_min(fabsf(a->bearing), 90), cosine = wt_cos(m->pitch);
    const float arc = bend < 1 ? a->distance : a->distance * bend / WT_RADIAN / wt_sin(bend);
    const float run = wt_max(arc, 2 * m->speed * c->response + 1e-3f);
    const float curvature = (6 * a->offset.y / run * cosine - 4 * wt_sin(m->pitch)) / run;
    return curvature * cosine * cosine * m->speed * WT_RADIAN;
}

/* The pitch that brings it smoothly up or down to a height. */
static float pitch_to_meet(const wt_craft *c, const wt_motion *m, float height)
{
    const float run = 3 * c->response * wt_max(m->speed, c->top / 4), rise = height - m->position.y;
    return fabsf(rise) > 20 * run ? copysignf(90, rise) : wt_atan2(rise, wt_max(run - fabsf(rise), 0));
}

static float pitch_within_band(const wt_craft *c, const wt_motion *m, float pitch)
{
    const float kept = wt_clamp(pitch, pitch_to_meet(c, m, c->band.low), pitch_to_meet(c, m, c->band.high));
    return wt_clamp(kept, -c->climb_angle, c->climb_angle);
}

static wish hover_to(const wt_craft *c, const wt_motion *m, const aim *a, float speed)
{
    /* On a steep way, it leans only towards what is ahead of it. */
    const float run = fabsf(a->offset.y) > 2 * a->distance ? a->distance * wt_max(wt_cos(a->bearing), 0) : a->distance;
    /* Outside its band it must first get back in, or it would wait for a pitch that it is not allowed. */
    const bool is_outside = m->position.y > c->band.high || m->position.y < c->band.low;
    const float direct = wt_atan2(a->offset.y, run);
    const float pitch =
        is_outside ? pitch_within_band(c, m, direct) : wt_clamp(direct, -c->climb_angle, c->climb_angle);
    const float level = wt_cos(wt_atan2(a->offset.y, a->distance));
    const float aligned = wt_max(wt_cos(pitch - m->pitch) - level * wt_cos(m->pitch) * (1 - wt_cos(a->bearing)), 0);
    /* Near its goal, what it cannot turn for it must slow for. */
    const float sine = fabsf(wt_sin(a->bearing)) * level + fabsf(wt_sin(pitch - m->pitch)) + 1e-3f;
    /* From rest it first turns, so as not to slide off its line. */
    const float share = m->speed < c->top / 4 ? wt_max(5 * aligned - 4, 0) : aligned * aligned;
    return (wish){wt_min(speed * share, wt_length(a->offset) / (3 * c->response * sine)),
                  a->bearing * wt_min(4 * level, 1) / (1.5f * c->response), pitch_towards(c, m, pitch)};
}

static wish arc_to(const wt_craft *c, const wt_voyage *v, wt_motion *m, const aim *a, float speed)
{
    const float off = fabsf(a->bearing), side = a->bearing < 0 ? -1.0f : 1.0f;
    /* The arc that leaves along its heading and passes through the point. */
    const float fitted = 2 * wt_sin(off) / a->distance;
    float curvature = wt_max(fitted, off > 90 ? 2 / c->circle : wt_sin(off) / c->circle);
    if (!a->is_end)
        curvature = off > 90 ? 2 / a->distance : fitted;
    const float tightest = wt_max(turn_radius(c, c->least), 1e-3f);
    if (a->is_end && fitted * tightest > 1) {
        /* No turn reaches a point inside its tightest circle: unless the miss is small, it first stands off. */
        const float across = tightest - a->distance * wt_sin(off), ahead = a->distance * wt_cos(off);
        const float miss = tightest - sqrtf(across * across + ahead * ahead);
        /* It stands off all the way, or the turn that it began would only just fail. */
        const bool committed = off < 90 || side * m->turn > wt_turn_limit(c, m->speed) / 2;
        if (!committed || miss > 0.7f * (v->within + (v->attack ? 0 : c->overshoot)))
            curvature = 0;
    }
    if (c->medium != WITS_MEDIUM_SURFACE && curvature > 0)
        speed = wt_min(speed, wt_min(c->turn_rate / WT_RADIAN / curvature, sqrtf(c->grip / curvature)));
    const float way = c->medium == WITS_MEDIUM_SURFACE ? wt_turn_limit(c, m->speed) * c->circle / 2
                                                       : m->speed * wt_cos(m->pitch) * WT_RADIAN;
    float turn = curvature * way;
    m->lining_up = v->attack && c->medium != WITS_MEDIUM_SURFACE && off > (m->lining_up ? LINED_UP : ASTRAY);
    if (v->attack && curvature > 0)
        turn = wt_max(turn, off / (1.5f * c->response));
    if (m->lining_up)
        speed = wt_min(wt_min(speed, m->speed), wt_min(c->grip * WT_RADIAN / c->turn_rate, 0.4f * c->top));
    return (wish){speed, side * turn,
                  a->is_end && !v->attack ? pitch_along_curve(c, m, a)
                                          : pitch_towards(c, m, wt_atan2(a->offset.y, a->distance))};
}

static wish idle(const wt_craft *c, const wt_voyage *v, const wt_tactic *t, const wt_motion *m)
{
    if (c->least == 0)
        return (wish){0, 0, m->speed > 0 ? 0 : pitch_towards(c, m, 0)};
    const wits_vec3 way = wt_add(wits_heading_direction(m->heading), v->pull);
    const float drawn = wt_wrap(wits_direction_heading(way) - m->heading) + v->veer / 4;
    return (wish){c->top * v->pace * IDLE_PACE,
                  t->side * m->speed * wt_cos(m->pitch) * 2 / c->circle * WT_RADIAN + drawn / (2 * c->response),
                  pitch_towards(c, m, wt_atan2(v->pull.y, 1))};
}

static wish wish_for(const wt_craft *c, const wt_voyage *v, const wt_tactic *t, wt_motion *m)
{
    const uint32_t kind = t->lasts > 0 ? t->kind : WT_KEEP_ON;
    if (kind == WT_WHEEL)
        return (wish){0, t->side * c->turn_rate, pitch_towards(c, m, t->pitch)};
    wish w;
    if (v->bound) {
        const aim a = take_aim(c, v, t, m);
        const float speed = speed_for_path(c, v, m);
        w = wt_hovers(c) ? hover_to(c, m, &a, speed) : arc_to(c, v, m, &a, speed);
        w.speed = kind == WT_DODGE ? wt_max(speed, 0.3f * c->top * v->pace) : w.speed;
    } else {
        w = idle(c, v, t, m);
    }
    if (kind == WT_DODGE) {
        w.turn = wt_wrap(t->heading - m->heading) / (1.5f * c->response);
        w.pitch_rate = pitch_towards(c, m, t->pitch);
    }
    if (t->lasts > 0)
        w.speed = wt_min(w.speed, c->top * (1 - t->easing));
    return w;
}

wits_vec3 wt_advance(const wt_craft *c, const wt_voyage *v, const wt_tactic *t, wt_motion *m, float seconds)
{
    const wish w = wish_for(c, v, t, m);
    const float change = c->acceleration * seconds;
    const float before = m->speed;
    m->speed = wt_clamp(wt_clamp(w.speed, c->least, c->top), m->speed - change, m->speed + change);
    const float limit = wt_turn_limit(c, m->speed), swing = 2 * limit * seconds / c->response;
    m->turn = wt_clamp(wt_clamp(w.turn, m->turn - swing, m->turn + swing), -limit, limit);
    const float half_turn = m->turn * seconds / 2;
    if (c->medium != WITS_MEDIUM_SURFACE) {
        const float pitch = pitch_within_band(c, m, m->pitch + w.pitch_rate * seconds);
        const float tilt = (wt_hovers(c) && before < c->top / 4 ? 2 * limit : limit) * seconds;
        m->pitch = wt_clamp(pitch, m->pitch - tilt, m->pitch + tilt);
    }
    wits_vec3 velocity = wt_scale(wits_heading_direction(m->heading + half_turn), m->speed * wt_cos(m->pitch));
    velocity.y = m->speed * wt_sin(m->pitch);
    m->heading = wt_wrap(m->heading + 2 * half_turn);
    m->position = wt_along(m->position, velocity, seconds);
    return velocity;
}
