/* The fixtures of a world, and where they all are in this step. */
#ifndef WT_SENSE_SCENERY_H
#define WT_SENSE_SCENERY_H

#include "core/call.h"
#include "space/neighbours.h"

enum {
    WT_SENSORY_KINDS = WITS_FIXTURE_VIEWPOINT + 1,
    WT_FIXTURE_KINDS = WITS_FIXTURE_ZONE + 1
};

/* Where a fixture shapes the ground: in the frame of a deck, or else in the world. */
typedef struct wt_placement {
    uint32_t frame;
    wits_vec3 position, forward, end;
} wt_placement;

/* Sorted by handle. The level's own have handles that fit 32 bits, made from their names so that they outlast edits. */
typedef struct wt_fixture {
    wits_handle handle;
    uint64_t until;
    uint32_t changed; /* by the game, so that new data does not replace it */
    uint32_t padding;
    wt_placement placement;
    wits_fixture def;
} wt_fixture;

/* A fixture, or a body that blocks sight, in world space. */
typedef struct wt_placed {
    const wits_fixture *def; /* NULL for a body */
    wits_entity owner;
    wits_basis basis;
    wits_vec3 half_size;
    float radius;
    float strength, angle;     /* copied, so that a ray to a lamp need not read its definition */
    float reach;               /* nothing farther from its middle is affected */
    float lift;                /* of its middle above its mesh's origin */
    uint32_t material, detail; /* optional indices */
    wits_name name;
    uint32_t next_large;
} wt_placed;

/* Small ones are found through a grid, and each of the few large ones is tried. */
typedef struct wt_shelf {
    wt_neighbours grid;
    float reach; /* of the largest in the grid */
    uint32_t first_large, count;
} wt_shelf;

typedef struct wt_scenery {
    wt_list placed;
    wt_shelf shelves[WT_SENSORY_KINDS]; /* a shut door is on that of occluders too */
} wt_scenery;

extern const wits_fixture wt_default_fixture;

/* Adds the level's own fixtures. */
bool wt_scenery_init(wt_sim *sim);
void wt_scenery_release(wt_sim *sim);

/* What makes no sense in a fixture, or NULL. */
const char *wt_fixture_fault(const wits_fixture *fixture);
wits_fixture wt_fixture_of_level(const wt_level_fixture *source);
bool wt_fixtures_sound(const wt_sim *sim);

/* NULL if there is none. */
wt_fixture *wt_find_fixture(const wt_sim *sim, wits_handle handle);
bool wt_fixture_lasts(const wt_sim *sim, const wt_fixture *fixture);
void wt_fixtures_expire(wt_sim *sim);

/* False if its owner or its frame is gone. */
bool wt_fixture_basis(const wt_sim *sim, const wits_fixture *fixture, wits_basis *basis);

/* False in the same cases. */
bool wt_placed_of(const wt_sim *sim, const wits_fixture *fixture, wt_placed *placed);

bool wt_scenery_place(wt_sim *sim);

/* The order of visits means nothing. To break a tie, compare addresses. */
typedef void wt_placed_fn(void *context, const wt_placed *placed);

/* Visits at least the active ones of a kind that reach to within `radius` of a point. */
void wt_scenery_visit(const wt_sim *sim, wits_fixture_kind kind, wits_vec3 point, float radius, wt_placed_fn *visit,
                      void *context);

/* The smallest of a kind that holds a point, or NULL. One without a size holds everything. */
const wt_placed *wt_innermost(const wt_sim *sim, wits_fixture_kind kind, wits_vec3 point);

/* The shares of a segment between which it is inside a box or a sphere. False if it never is. */
bool wt_passes_through(const wt_placed *placed, wits_vec3 from, wits_vec3 to, float *enters, float *leaves);

/* Whether feet at a position are inside a box or a sphere. */
bool wt_fixture_holds(const wt_sim *sim, const wt_fixture *fixture, wits_vec3 position);

/* The smallest, or NULL. */
const wt_fixture *wt_zone_at(const wt_sim *sim, wits_vec3 position);

#endif
