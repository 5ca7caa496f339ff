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

/* Sets the wish of one who has a path. */
void wt_follow_path(wits_call *call, wt_stride *stride);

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

/* Turns a heading towards another by at most so many degrees. */
wits_vec3 wt_turn_towards(wits_vec3 forward, wits_vec3 wanted, float most);

/* Degrees a second. */
float wt_turn_rate(wits_call *call);

#endif
