/* The navmeshes that a world's agents walk on: one for each gait in the world's frame, and the same in each frame that
 * has a deck. All are derived from the pack, the fixtures, the tiles and the tile map, so none is saved. */
#ifndef WT_MOVE_GROUND_H
#define WT_MOVE_GROUND_H

#include "core/call.h"
#include "core/maths.h"
#include "nav/grid.h"
#include "wits/overlay.h"

/* Each lane has an equal share of the budget. Their number is part of the result, so it cannot follow the threads. */
enum {
    WT_ROUTE_LANES = 4
};

/* A search and what it was last asked, so that a request can tell whether its work is still there. */
typedef struct wt_workspace {
    wits_search *search;
    wits_vec3 from, to;
    uint32_t work, partial;
} wt_workspace;

typedef struct wt_ground {
    const wits_navmesh *mesh; /* NULL where there is no ground */
    const wits_navmesh *base;
    struct wt_quilt *quilt; /* that has the base, if tiles or the tile map have a part in it */
    wits_overlay *overlay;  /* once anything has cut or linked it */
    uint64_t map_hash;      /* of the tile map when all of it was last compared with the quilt; 0 after an edit */
    uint32_t baked;         /* the pack's mesh that it starts from; optional */
    wt_workspace workspaces[WT_ROUTE_LANES];
    wits_search *flood; /* if the pack has position queries */
    wits_search *echo;  /* over a quilt, if anyone hears */
    wits_overlay *wary; /* see move/wary.h; both are made when first needed */
    wits_search *wary_search;
} wt_ground;

typedef struct wt_grounds {
    wits_navmesh *const *meshes; /* the pack's */
    wt_ground **frames;          /* for each frame, NULL or one for each gait */
    uint32_t frame_capacity;
    wt_list cuts, links;          /* scratch */
    struct wt_clearing *clearing; /* scratch, once there has been a tile map */
    bool stale;                   /* the last update failed */
} wt_grounds;

/* What has changed in the state. */
typedef struct wt_edit {
    wt_window cells;         /* of the tile map; may be empty */
    wits_handle first, last; /* the handles among which tiles have come or gone; 0 for none */
    bool fixtures;           /* some that shape the ground */
    bool frames;             /* one may have got its first ground */
    /* If not 0, the fixtures from `first` to this have either all gone or come as the newest, and no other has changed.
     */
    wits_handle last_fixture;
} wt_edit;

/* Where an agent is, in the frame of the ground that it walks on. */
typedef struct wt_footing {
    wt_ground *ground; /* NULL without a navmesh, and it then walks in straight lines */
    wits_pose pose;
} wt_footing;

bool wt_grounds_init(wt_sim *sim, wits_navmesh *const *meshes);
void wt_grounds_release(wt_sim *sim);

/* These bring the grounds into line with the state, after a change to anything, to the fixtures alone, or to what an
 * edit says. They fail for lack of memory, or for tiles that make no mesh, and the next step then tries again. */
wits_result wt_grounds_rebuild(wt_sim *sim, wits_error *error);
wits_result wt_grounds_update(wt_sim *sim, wits_error *error);
wits_result wt_grounds_patch(wt_sim *sim, const wt_edit *edit, wits_error *error);

/* NULL if there is none. */
static inline wt_ground *wt_ground_at(const wt_sim *sim, uint32_t gait, uint32_t frame)
{
    const wt_grounds *all = sim->grounds;
    wt_ground *grounds = gait != WT_NONE && frame < all->frame_capacity ? all->frames[frame] : NULL;
    return grounds && grounds[gait].mesh ? &grounds[gait] : NULL;
}

/* For an agent at a pose, which need not be its own. */
wt_footing wt_footing_at(const wits_call *call, const wits_pose *pose);

/* A place as a point of a frame that exists. The place must not be nowhere. */
wits_vec3 wt_point_in(const wt_sim *sim, wits_place place, uint32_t frame);
wits_vec3 wt_direction_in(const wt_sim *sim, wits_vec3 world_direction, uint32_t frame);

/* Where the agent's straight walk from a place along a way ends, at a wall or at its full length. */
wits_place wt_reach(wits_call *call, wits_place start, wits_vec3 way);

#endif
