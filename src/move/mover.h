/* An agent's legs: the goal that an action set, and what it knows of the way there. Points are in `frame`. */
#ifndef WT_MOVE_MOVER_H
#define WT_MOVE_MOVER_H

#include "move/controller.h"
#include "move/ground.h"

enum {
    WT_PATH_POINTS = 16 /* a longer path is asked for again on the way */
};

/* Metres from a point that count as on it. */
#define WT_REACHED 0.01f

/* Seconds between a walker's looks for room, where it need not look in every step. */
#define WT_LOOK_EVERY 0.1f

/* How far off the mesh a body may be and yet find its way back. */
#define WT_RECOVERY_DISTANCE 3.0f

/* A path, or as much of its start as fits. */
typedef struct wt_path {
    uint32_t count; /* 0 without a path */
    uint32_t next;  /* the point being walked to */
    uint32_t links; /* a bit for each point at which a link starts */
    uint32_t more;  /* it goes on after its last point */
    float length;   /* from `next` to its last point */
    float rest;     /* and from there on */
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

typedef enum wt_trip_flag {
    WT_TRIP_PARTIAL = 1, /* as near as it can get will do */
    WT_TRIP_EXACT = 2,   /* as near as others let it get will not */
    WT_TRIP_THROUGH = 4, /* it goes on from there, so it need not brake */
    WT_TRIP_LANDING = 8,
    WT_TRIP_LEVEL = 16 /* a swimmer or a flyer keeps its height */
} wt_trip_flag;

typedef struct wt_trip {
    wits_place goal;
    float within, pace;
    uint32_t flags;
    uint32_t quarry; /* one more than the slot of a body that it means to meet, or 0 */
} wt_trip;

typedef struct wt_headway {
    uint64_t check_at;
    uint64_t look_at;  /* when it next makes sure that its next point is in reach */
    wits_vec3 mark;    /* where the body was at the last check */
    wits_vec3 awaited; /* where it should be now */
    float stalled;     /* seconds without moving, with nobody in the way */
    float queued;      /* seconds without getting nearer, with somebody */
    float best;        /* the least that has been left of the way */
    float drift;       /* how far the goal moved when it was last set */
} wt_headway;

/* Its dealings with those around it. */
typedef struct wt_manners {
    uint64_t rank;    /* its right of way; see move/crowd.h */
    uint64_t urge;    /* the right with which it asks for room: that, or its usher's */
    uint64_t look_at; /* when it next looks for room */
    wits_vec3 far;    /* a point some way along its path */
    wits_vec3 intent; /* the velocity that it would have if nothing were touching it */
    wits_vec3 dodge, bearing;
    float wished[2], swerve[2]; /* x and z of its wish when it last looked for room, and of what it added to that */
    float pressing;             /* seconds for which it goes on asking others to make way */
    float held;                 /* seconds for which it has been held up */
    float wary;                 /* and for which it looks about it after a jam */
    float hemmed;               /* seconds for which those who have arrived have held it up */
    uint32_t since;             /* the tick at which it set out */
    uint32_t usher;             /* the slot of the one for whom it yields */
    uint8_t yielding, deferring, jostled;
    uint8_t hindered; /* `swerve` is more than a sidestep */
    uint8_t steady;   /* nothing on its path will change its wish before `look_at` */
    uint8_t padding[3];
} wt_manners;

typedef enum wt_arrival {
    WT_NOT_ARRIVED,
    WT_ARRIVED,
    WT_SETTLED /* beside those who were there first */
} wt_arrival;

/* It outlasts the action that began it, since a body cannot stop in mid-air. */
typedef struct wt_crossing {
    wits_handle fixture;
    uint64_t began;
    wits_vec3 from, to;
    wits_name way;
    uint32_t active, is_door;
    float lasts; /* seconds, at its speed */
} wt_crossing;

/* Where it is on a route. It outlasts the patrol action, so that an interrupted round goes on from there. */
typedef struct wt_round {
    wits_name route;
    uint32_t waypoint;
    uint32_t backwards;
} wt_round;

/* What the motor reads comes first, then what steering does. */
typedef struct wt_mover {
    wt_crossing crossing;
    uint32_t frame;
    uint32_t polygon; /* the base polygon that it last stood on; only a hint */
    wt_manners manners;
    wits_vec3 velocity; /* that the last input asked for */
    float turn_rate;
    uint32_t driven;  /* the last tick in which it had a goal */
    uint32_t arrival; /* a wt_arrival */
    uint32_t failure; /* a wits_reason */
    uint32_t searches;
    wt_trip trip; /* the last, with its goal in `frame` */
    wt_headway headway;
    wits_vec3 facing; /* where to look while it stands, in world space */
    wt_path path;
    wits_vec3 rested; /* where it settled */
    wt_request request;
    wits_place home;
    wt_round round;
} wt_mover;

extern const wt_vocabulary wt_mover_vocabulary, wt_pursuit_vocabulary;

void wt_mover_declare(wt_layout *layout, const wt_tables *tables);
void wt_mover_study(wt_pool *pool, const wt_tables *tables);
bool wt_mover_fits(const wt_tables *tables, const wt_archetype *archetype);
bool wt_mover_sound(wits_call *call);

static inline wt_mover *wt_mover_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_MOVER);
}

/* Where the agent is. If that is another frame than before, it forgets the way. */
wt_footing wt_find_footing(wits_call *call);

/* Gives the legs to the running action, with no goal yet. */
void wt_take_legs(wits_call *call);

/* Whether an action has the legs. */
bool wt_has_driver(const wits_call *call);

/* For the action that took the legs, at each tick: heads for a place, and says whether it has arrived or cannot. */
wits_status wt_go(wits_call *call, wt_trip trip);

/* Drops the goal, so that the agent stands or can be given another. */
void wt_halt(wits_call *call);

/* Ends the trip, and wakes the brain to hear why. */
void wt_give_up(wits_call *call, wits_reason reason);

/* Asks for a path to the trip's goal, unless one is being searched for. */
void wt_request_path(wits_call *call);

/* Sets the point being walked to. */
void wt_path_aim(wt_path *path, uint32_t next);

/* Moves on past every corner that the body has reached, or has gone by. */
void wt_pass_corners(wt_path *path, wits_vec3 position);

static inline float wt_path_left(const wt_path *path, wits_vec3 position)
{
    return wt_flat_distance(position, path->points[path->next]) + path->length + path->rest;
}

float wt_work_out_speed(wits_call *call);
float wt_work_out_turn_rate(wits_call *call);

/* Metres a second. */
static inline float wt_top_speed(wits_call *call)
{
    return call->pool->speed >= 0 ? call->pool->speed : wt_work_out_speed(call);
}

/* Degrees a second. */
static inline float wt_turn_rate(wits_call *call)
{
    return call->pool->turn_rate >= 0 ? call->pool->turn_rate : wt_work_out_turn_rate(call);
}

#endif
