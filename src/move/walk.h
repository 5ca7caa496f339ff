/* A walker's step: following its path, within its limits, among others. */
#ifndef WT_MOVE_WALK_H
#define WT_MOVE_WALK_H

#include "move/mover.h"

/* What one visit knows. Vectors are level, and in the footing's frame. */
typedef struct wt_stride {
    wt_footing footing;
    const wits_navmesh *mesh; /* NULL without one, or if the body is far off it */
    wits_nav_point at;
    float seconds;
    float speed;    /* its top speed */
    wits_vec3 wish; /* the velocity that it would have alone */
    float left;     /* metres to its goal; 0 without one */
    bool crowded;   /* somebody is in its way */
} wt_stride;

/* Sets the controller's move and look. */
void wt_walk(wits_call *call, wt_controller *controller);

/* Sends for the ground under an entity whose record has arrived. */
void wt_prefetch_ground(const wt_sim *sim, uint32_t index);

/* Sets the wish of one who has a path. */
void wt_follow_path(wits_call *call, wt_stride *stride);

/* Does the same by keeping its last wish, if that is sure to be right. */
bool wt_hold_course(wits_call *call, wt_stride *stride);

/* The most speed at which to make for a path's next point, which is `distance` away, with `spare` metres to stop in. */
float wt_safe_speed(wits_call *call, const wt_stride *stride, const wt_path *path, wits_vec3 direction, float distance,
                    float spare);

/* Asks for a new path when the body makes no headway, and gives up when that has not helped. */
void wt_check_headway(wits_call *call, const wt_stride *stride);

/* Takes the link that starts at the path's next point. */
void wt_begin_crossing(wits_call *call, const wt_stride *stride);

/* Sets the wish of one who is crossing, and ends that in time. */
void wt_go_on_crossing(wits_call *call, wt_stride *stride);

/* Where the motor has a body after so long on a link. */
wits_vec3 wt_crossing_point(const wt_crossing *crossing, float seconds);

/* Turns a heading towards another by at most so many degrees. The first is for a `to` that is level and of length 1. */
wits_vec3 wt_turn_far(wits_vec3 forward, wits_vec3 to, float most);

static inline wits_vec3 wt_turn_towards(wits_vec3 forward, wits_vec3 wanted, float most)
{
    const wits_vec3 flat = wt_flat(wanted), to = fabsf(wt_dot(flat, flat) - 1) <= 1e-6f ? flat : wt_unit(flat);
    const float sine = forward.z * to.x - forward.x * to.z, cosine = forward.x * to.x + forward.z * to.z;
    /* A small angle is less than its tangent, which settles most turns without trigonometry. */
    return fabsf(sine) * 57.3f <= most * cosine && cosine > 0 ? to : wt_turn_far(forward, to, most);
}

#endif
