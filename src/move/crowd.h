/* Bodies among bodies. An agent first looks for room: it veers from those that it is about to meet, and makes way for
 * one with the right of way. Then it keeps clear: it takes no more than half of the gap to anyone, so no two overlap.
 *
 * Those who are going the same way are one flow. Within a flow, the one behind gives the one in front its berth, so no
 * arch can form at a door. Between flows, right of way goes by the data's `right_of_way`, then to one who has a goal,
 * then to whoever set out first. Neighbours in a flow share their best right, so a whole file gives way to another. */
#ifndef WT_MOVE_CROWD_H
#define WT_MOVE_CROWD_H

#include "move/walk.h"
#include "space/throng.h"

enum {
    WT_HUDDLE = 16, /* the most bodies that one heeds */
    WT_NUDGES = 3,
    WT_RANK_SHIFT = 56, /* a rank's top byte is `right_of_way` */
    WT_RANK_ZERO = 128
};

/* Metres within which one makes way. */
#define WT_PUSH_GAP 0.5f

/* Metres that it leaves to one who comes first. */
#define WT_BERTH 0.15f

typedef enum wt_figurant_flag {
    WT_STEERS = 1,  /* it does its share of avoiding */
    WT_DORMANT = 2, /* it would, if it were woken */
    WT_PRESSES = 4, /* it asks those in its way to move */
    WT_RESTS = 8,   /* it has arrived at `goal` */
    WT_YIELDS = 16,
    WT_WARY = 32 /* it has lately been in a jam */
} wt_figurant_flag;

/* A body as it was before this step's steering, in the frame of its footing. */
typedef struct wt_figurant {
    wits_vec3 position;
    float radius, height;
    float velocity[2], intent[2], goal[2], far[2]; /* x and z */
    uint32_t archetype;
    uint64_t rank, urge;
    uint16_t frame, flags;
    uint32_t usher; /* the slot of the one for whom it makes way, or its own */
} wt_figurant;

/* The next few corners of a body's path. */
typedef struct wt_lookahead {
    uint32_t count;
    float points[7][2];
} wt_lookahead;

typedef struct wt_way_spot {
    wits_vec3 nearest, onward;
    float distance;
} wt_way_spot;

/* Derived afresh in each step. */
typedef struct wt_crowd {
    wt_figurant *figurants;        /* for each slot */
    uint32_t (*nudges)[WT_NUDGES]; /* for each slot: the dormant whom it wants woken, plus one */
    wt_lookahead *ways;
    uint32_t figurant_capacity, way_capacity, nudge_capacity;
    wt_throng grid;
    float widest;
} wt_crowd;

/* Those near one agent, from its own place. Each array is padded to a whole number of quads. */
typedef struct wt_huddle {
    float x[WT_HUDDLE], z[WT_HUDDLE];   /* their places; and later the unit directions to them */
    float vx[WT_HUDDLE], vz[WT_HUDDLE]; /* their velocities */
    float touch[WT_HUDDLE];             /* the distance at which they touch it */
    float share[WT_HUDDLE];             /* its part in veering */
    float lean[WT_HUDDLE];              /* how far from the nearer hand it will go to pass on the other */
    float gap[WT_HUDDLE];
    uint32_t slots[WT_HUDDLE];
    uint32_t count;
} wt_huddle;

/* Before the agents steer, even if none is due to. */
bool wt_crowd_gather(wt_sim *sim, bool anyone_due);

/* After they have: wakes those who stand in somebody's way. */
void wt_crowd_nudge(wt_sim *sim);

void wt_crowd_release(wt_sim *sim);

/* Fills a huddle with the bodies within `reach` of touching the agent that it knows of, or that it could touch in one
 * step. The second kind have no `share`. */
void wt_huddle_up(const wits_call *call, const wt_stride *stride, float reach, wt_huddle *huddle);

/* Where an usher's way passes nearest to a point. One behind the usher is infinitely far from it. */
wt_way_spot wt_spot_on_way(const wt_crowd *crowd, uint32_t usher, wits_vec3 point);

/* The velocity that takes the agent out of the way of one of its huddle. */
wits_vec3 wt_make_way(const wits_call *call, const wt_stride *stride, const wt_huddle *huddle, uint32_t pusher);

/* The velocity that the agent wants, given those around it. */
wits_vec3 wt_find_room(wits_call *call, wt_stride *stride, wt_huddle *huddle);

/* The nearest velocity to `wanted` that touches nobody and stays on the mesh. */
wits_vec3 wt_keep_clear(wits_call *call, wt_stride *stride, const wt_huddle *huddle, wits_vec3 wanted);

#endif
