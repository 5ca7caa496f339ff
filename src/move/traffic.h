/* What craft share: the octrees and their searches, and where hulls, other craft and obstacles are in this step. All of
 * it is derived. */
#ifndef WT_MOVE_TRAFFIC_H
#define WT_MOVE_TRAFFIC_H

#include "move/craft.h"
#include "space/neighbours.h"

enum {
    WT_HEEDED = 12 /* the most hazards that one craft heeds */
};

/* An upright box with rounded corners, which may be all corner. */
typedef struct wt_hazard {
    wits_vec3 position, velocity, forward;
    float half_x, half_z, radius;
    float below, above;
    uint32_t archetype; /* WT_NONE for a fixture */
    bool gives_way;     /* it is a swimmer or a flyer */
    wits_entity entity;
} wt_hazard;

/* A search and what it was last asked, so that a request can tell whether its work is still there. */
typedef struct wt_chart {
    wits_course *course;
    const wits_octree *octree;
    wits_course_def asked;
    uint32_t work;
} wt_chart;

typedef struct wt_traffic {
    wits_octree *const *octrees;     /* the pack's, one for each bulk */
    wt_chart charts[WT_ROUTE_LANES]; /* made when a craft first asks for a path */
    wt_list hazards;
    wt_neighbours grids[2]; /* of swimmers and flyers; and of hulls and fixtures, which are few and large */
    float widest[2], fastest[2];
} wt_traffic;

/* The hazards round one craft, nearest first. */
typedef struct wt_vicinity {
    const wt_hazard *hazards[WT_HEEDED];
    float distances[WT_HEEDED];
    bool known[WT_HEEDED]; /* only whiskers find the rest */
    uint32_t count;
} wt_vicinity;

void wt_traffic_init(wt_sim *sim, wits_octree *const *octrees);
bool wt_traffic_open_charts(wt_sim *sim);

/* Before the agents steer. */
bool wt_traffic_gather(wt_sim *sim);
void wt_traffic_release(wt_sim *sim);

void wt_survey(wits_call *call, const wt_craft *craft, const wt_voyage *voyage, wt_vicinity *vicinity);

/* As wt_room_at, between a body and where a hazard will be in so many seconds. */
float wt_room_from(const wt_hazard *hazard, const wits_bulk *bulk, wits_vec3 position, float seconds);

/* The pull of those of its kind: together, in line and apart. */
wits_vec3 wt_flock_pull(wits_call *call, const wt_vicinity *vicinity);

/* lookout.c: feels ahead with its whiskers, and from time to time picks a tactic that keeps it clear. */
void wt_look_out(wits_call *call, const wt_craft *craft, const wt_voyage *voyage, wt_vicinity *vicinity);

#endif
