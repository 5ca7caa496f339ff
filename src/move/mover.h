/* An agent's legs: the goal that an action set, the path to it, and following that path. */
#ifndef WT_MOVE_MOVER_H
#define WT_MOVE_MOVER_H

#include "move/controller.h"

enum {
    WT_PATH_POINTS = 16 /* a longer path is asked for again on the way */
};

/* A path in world space, or as much of its start as fits. */
typedef struct wt_path {
    uint32_t count; /* 0 without a path */
    uint32_t next;  /* the point being walked to */
    uint32_t partial;
    wits_vec3 goal; /* what it was asked for */
    wits_vec3 points[WT_PATH_POINTS];
} wt_path;

/* A search that is wanted. Its progress is only a number: the search itself can be played again up to there. */
typedef struct wt_request {
    uint32_t pending;
    uint32_t tick; /* when it was made; the oldest is served first */
    uint32_t work; /* done so far */
    uint32_t lane; /* whose workspace holds that work */
    wits_vec3 from, to;
} wt_request;

typedef struct wt_progress {
    uint64_t check_at;
    wits_vec3 mark; /* where the body was at the last check */
    uint32_t strikes;
} wt_progress;

/* Where it is on a route. It outlasts the patrol action, so that an interrupted round goes on from there. */
typedef struct wt_round {
    wits_name route;
    uint32_t waypoint;
    uint32_t backwards;
} wt_round;

typedef struct wt_mover {
    wt_progress progress;
    wits_place home;
    wits_vec3 facing; /* where to look while it stands */
    float within, pace;
    uint32_t failure; /* a wits_reason */
    wt_round round;
    wt_request request;
    wt_path path;
} wt_mover;

extern const wt_vocabulary wt_mover_vocabulary;

void wt_mover_declare(wt_layout *layout, const wt_tables *tables);
bool wt_mover_fits(const wt_tables *tables, const wt_archetype *archetype);
bool wt_mover_sound(wits_call *call);

static inline wt_mover *wt_mover_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_MOVER);
}

/* Gives the legs to the running action, with no goal yet. */
void wt_take_legs(wits_call *call);

/* For the action that took the legs, at each tick: heads for a place, and says whether it has arrived or cannot. */
wits_status wt_go(wits_call *call, wits_place goal, float within, float pace);

/* Drops the goal, so that the agent stands or can be given another. */
void wt_halt(wits_call *call);

/* Sets the controller's move and look. */
void wt_follow_path(wits_call *call, wt_controller *controller);

/* Metres a second. */
float wt_top_speed(wits_call *call);

#endif
