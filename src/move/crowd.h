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
    WT_HUDDLE_ROOM = WT_HUDDLE + 4,
    WT_NUDGES = 3,
    WT_RANK_SHIFT = 56, /* a rank's top byte is `right_of_way` */
    WT_RANK_ZERO = 128
};

/* Metres within which one makes way. */
#define WT_PUSH_GAP 0.5f

/* Metres that it leaves to one who comes first. */
#define WT_BERTH 0.15f

/* And in passing. */
#define WT_ELBOW_ROOM 0.2f

/* Metres of bias, so that two who meet head on pick the same hand. */
#define WT_KEEP_SIDE 0.04f

typedef enum wt_figurant_flag {
    WT_STEERS = 1,  /* it does its share of avoiding */
    WT_DORMANT = 2, /* it would, if it were woken */
    WT_PRESSES = 4, /* it asks those in its way to move */
    WT_RESTS = 8,   /* it has arrived at `goal` */
    WT_YIELDS = 16,
    WT_WARY = 32 /* it has lately been in a jam */
} wt_figurant_flag;

/* A body as it was before this step's steering, in the frame of its footing. It fills one line of the cache. */
typedef struct wt_figurant {
    wits_vec3 position;
    float velocity[2], intent[2], far[2]; /* x and z */
    uint32_t archetype;
    uint64_t rank, urge;
    uint32_t usher; /* the slot of the one for whom it makes way, or its own */
    uint16_t frame;
    uint8_t flags, corners;
} wt_figurant;

/* Its goal, and the next few corners of its path. */
typedef struct wt_lookahead {
    float goal[2], corners[7][2];
} wt_lookahead;

typedef struct wt_way_spot {
    float x, z;
    float leg_x, leg_z; /* from the corner before it to the one after */
    float distance;
} wt_way_spot;

/* Where a body is in the world, if it is there to be steered round. */
typedef struct wt_crowd_spot {
    float place[2];
    bool is_solid;
} wt_crowd_spot;

/* Derived afresh in each step. */
typedef struct wt_crowd {
    wt_figurant *figurants;        /* for each slot */
    uint32_t (*nudges)[WT_NUDGES]; /* for each slot: the dormant whom it wants woken, plus one; or WT_NONE for any who
                                      are near */
    wt_lookahead *ways;            /* the same */
    wt_crowd_spot *spots;          /* the same */
    uint32_t figurant_capacity, way_capacity, nudge_capacity, spot_capacity;
    wt_throng grid;
    float widest;
} wt_crowd;

/* Those near one agent, from its own place. Each array is padded to a whole number of quads. */
typedef struct wt_huddle {
    float x[WT_HUDDLE_ROOM], z[WT_HUDDLE_ROOM];   /* their places; and later the unit directions to them */
    float vx[WT_HUDDLE_ROOM], vz[WT_HUDDLE_ROOM]; /* their velocities */
    float touch[WT_HUDDLE_ROOM];                  /* the distance at which they touch it */
    float share[WT_HUDDLE_ROOM];                  /* its part in veering */
    float lean[WT_HUDDLE_ROOM];                   /* how far from the nearer hand it will go to pass on the other */
    float gap[WT_HUDDLE_ROOM];
    uint32_t slots[WT_HUDDLE_ROOM];
    uint32_t count;
} wt_huddle;

static inline float wt_radius_of(const wt_sim *sim, const wt_figurant *figurant)
{
    return sim->tables.archetypes[figurant->archetype].radius;
}

/* These go in order, before the agents steer. The first makes room, even while all stand still, so that setting off
 * allocates nothing. The second tells whether the others are needed, which they may be even if no agent is due.
 * Gathering is for a range of slots, and threads may do different ones at once. */
bool wt_crowd_reset(wt_sim *sim);
bool wt_crowd_matters(const wt_sim *sim, bool anyone_due);
void wt_crowd_gather(const wt_sim *sim, uint32_t from, uint32_t to);
void wt_crowd_index(wt_sim *sim);

/* After they have: wakes those who stand in somebody's way. */
void wt_crowd_nudge(wt_sim *sim);

void wt_crowd_release(wt_sim *sim);

/* Fills a huddle with the bodies within `reach` of touching the agent that it knows of, or that it could touch in one
 * step at that speed. The second kind have no `share`. */
void wt_huddle_up(const wits_call *call, const wt_stride *stride, float reach, float speed, wt_huddle *huddle);

/* Sums the sidesteps that would clear everyone by WT_ELBOW_ROOM. */
wits_vec3 wt_huddle_veer(const wt_huddle *huddle, wits_vec3 wish, float seconds_left);

/* After that, turns places into directions and gaps. */
void wt_huddle_measure(wt_huddle *huddle);

/* Where an usher's way passes nearest to a point. One behind the usher is infinitely far from it. */
wt_way_spot wt_spot_on_way(const wt_crowd *crowd, uint32_t usher, wits_vec3 point);

/* The velocity that takes the agent out of the way of one of its huddle. */
wits_vec3 wt_make_way(const wits_call *call, const wt_stride *stride, const wt_huddle *huddle, uint32_t pusher);

/* The velocity that the agent wants, given those around it. */
wits_vec3 wt_find_room(wits_call *call, wt_stride *stride, wt_huddle *huddle);

/* The nearest velocity to `wanted` that touches nobody and stays on the mesh. */
wits_vec3 wt_keep_clear(wits_call *call, wt_stride *stride, const wt_huddle *huddle, wits_vec3 wanted);

#endif
