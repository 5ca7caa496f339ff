/* A craft is a swimmer, a ship or a flyer: a body that goes where it heads, and turns and climbs within limits. It is
 * always in world space. Angles are in degrees, and a positive turn goes from +Z towards +X. */
#ifndef WT_MOVE_CRAFT_H
#define WT_MOVE_CRAFT_H

#include "move/mover.h"
#include "nav/octree.h"
#include "wits/movement.h"

#define WT_RADIAN 57.29578f

/* What its data allows at this moment. */
typedef struct wt_craft {
    const wits_octree *octree;
    uint32_t medium;
    wt_band band;
    float top, least; /* speeds */
    float acceleration, turn_rate, grip;
    float circle; /* the diameter that it cruises round */
    float climb_angle;
    float overshoot;
    float horizon;  /* seconds that it looks ahead */
    float response; /* seconds in which it answers the helm */
} wt_craft;

typedef struct wt_motion {
    wits_vec3 position;
    float heading, pitch, speed, turn;
    uint32_t next;      /* the point of its path that it makes for */
    uint32_t lining_up; /* it has slowed to face its quarry */
} wt_motion;

typedef enum wt_tactic_kind {
    WT_KEEP_ON,
    WT_DODGE, /* to a heading and a pitch */
    WT_WHEEL  /* as tightly and as slowly as it can */
} wt_tactic_kind;

/* How it departs from its course for a while. It keeps on afterwards. */
typedef struct wt_tactic {
    uint32_t kind;
    float heading, pitch;
    float easing; /* the share of its speed that it gives up */
    float side;   /* 1 or -1: the way that it turns when it has the choice */
    float lasts;  /* seconds that are left */
} wt_tactic;

typedef enum wt_flight_stage {
    WT_UNLAUNCHED,
    WT_AT_LARGE,
    WT_ALIGHTING, /* straight down to `spot` */
    WT_ALIGHTED,
    WT_LIFTING /* straight up to it */
} wt_flight_stage;

typedef struct wt_pilot {
    uint64_t look_at, chosen_at, felt_until;
    wits_entity felt; /* what a whisker last touched */
    wt_motion motion; /* as its last input should leave it */
    wt_tactic tactic;
    wt_band searched; /* the band of the search that is under way */
    wits_vec3 spot;
    float phase; /* of its sway */
    uint32_t stage;
    uint32_t touching, hindered; /* a whisker touches something; another body made it leave its course */
    float helm, sail;
} wt_pilot;

/* Where it means to go in this step. */
typedef struct wt_voyage {
    const wt_path *path; /* NULL while it has none */
    wits_vec3 end;
    bool bound;  /* it has a goal */
    bool stops;  /* there */
    bool attack; /* it is after a quarry */
    float pace, within;
    float veer;     /* degrees of sway */
    wits_vec3 pull; /* of its flock, beside a unit pull of its goal */
} wt_voyage;

extern const wt_vocabulary wt_craft_vocabulary;

void wt_pilot_declare(wt_layout *layout, const wt_tables *tables);
bool wt_pilot_sound(wits_call *call);

static inline wt_pilot *wt_pilot_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_PILOT);
}

/* Whether it moves as a craft now, and not on its feet. */
static inline bool wt_is_craft(const wits_call *call)
{
    const wt_archetype *a = wt_archetype_of(call);
    return a->medium != WITS_MEDIUM_LAND &&
           (a->gait == WT_NONE || !wt_has_part(call, WT_PART_PILOT) || wt_pilot_of(call)->stage != WT_ALIGHTED);
}

static inline bool wt_hovers(const wt_craft *craft)
{
    return craft->medium != WITS_MEDIUM_SURFACE && craft->least == 0;
}

bool wt_water_sound(const wt_sim *sim);

/* False, and 0, in a world with no water. */
bool wt_water_level(const wt_sim *sim, float *level);

const wits_octree *wt_octree_of(const wits_call *call);
wt_band wt_band_of(wits_call *call);
wt_craft wt_craft_of(wits_call *call);

/* Degrees a second at a speed. */
float wt_turn_limit(const wt_craft *craft, float speed);

/* Gives a pilot its first motion and stage, once. */
void wt_launch(wits_call *call);

/* helm.c: one step of the body's motion as a tactic steers it, for the real step and for looking ahead alike. Returns
 * the velocity. */
wits_vec3 wt_advance(const wt_craft *craft, const wt_voyage *voyage, const wt_tactic *tactic, wt_motion *motion,
                     float seconds);
float wt_way_left(const wt_voyage *voyage, const wt_motion *motion);

/* Whether it is at the voyage's end, or has missed it by no more than it may. */
bool wt_is_there(const wt_craft *craft, const wt_voyage *voyage, const wt_motion *motion, float seconds);

/* pilot.c: sets the controller's move and look. */
void wt_pilot_steer(wits_call *call, wt_controller *controller);

/* voyage.c: a craft's part of wt_go, of wt_reach and of wt_route_agent. */
wits_status wt_craft_go(wits_call *call);
wits_place wt_craft_reach(wits_call *call, wits_place start, wits_vec3 way);
void wt_craft_route(wits_call *call, uint32_t *budget);

/* The trip's goal, moved up or down to where the body can be. */
wits_vec3 wt_fit_goal(wits_call *call, const wt_craft *craft);

/* flight.c: starts the rise from the ground. False if there is no room overhead. */
bool wt_lift_off(wits_call *call, float height);

#endif
