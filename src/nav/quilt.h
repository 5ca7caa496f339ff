/* A navmesh of patches that come and go. A change remakes only the patches that touch it, and what a patch becomes
 * depends only on itself and on them. So paths depend on which patches there are and not on their history, though
 * the numbers of polygons do. */
#ifndef WT_NAV_QUILT_H
#define WT_NAV_QUILT_H

#include "nav/components.h"
#include "nav/runs.h"

/* One polygon of a patch, as it was given. */
typedef struct wt_swatch {
    wt_box box;
    wt_range corners;
} wt_swatch;

typedef struct wt_patch {
    uint64_t key, hash; /* a key of 0 marks a spare record */
    wt_swatch *swatches;
    wt_nav_floor *floors; /* for each swatch */
    wits_vec3 *corners;
    uint32_t swatch_count;
    wt_range polygons, edges, triangles; /* in the mesh */
    bool dirty;
} wt_patch;

typedef struct wt_patch_entry {
    uint64_t key;
    uint32_t patch;
} wt_patch_entry;

/* What the mesh does not keep of an edge. */
typedef struct wt_hem {
    float height; /* of its start */
    bool shared;  /* with another patch */
} wt_hem;

typedef struct wt_quilt {
    wits_navmesh mesh; /* its counts are those of its arrays, in which some polygons are spare */
    wt_patch *patches;
    wt_patch_entry *entries; /* by key */
    wt_hem *hems;
    wt_box_tree tree; /* of patches */
    wt_runs patch_runs, polygon_runs, edge_runs, triangle_runs;
    uint32_t count; /* of patches */
    uint32_t patch_room, entry_room, hem_room;
    wt_numbers dirty;   /* patches to be remade */
    wt_numbers changed; /* polygons that have come, gone or changed neighbours; its user empties the list */

    /* Scratch. */
    wt_census census;
    wt_numbers near, counts, indices;
    wits_vec3 *vertices;
    uint32_t vertex_room;
} wt_quilt;

/* NULL when out of memory. */
wt_quilt *wt_quilt_create(const wits_allocator *allocator);
void wt_quilt_destroy(wt_quilt *quilt);

/* NULL if there is none. */
wt_patch *wt_quilt_find(const wt_quilt *quilt, uint64_t key);

/* After a failure of either of these, the quilt can only be destroyed. */

/* Adds or replaces a patch, or with no polygons removes it. `hash` is kept for the caller. */
wits_result wt_quilt_set(wt_quilt *quilt, uint64_t key, uint64_t hash, const wits_polygons *polygons,
                         wits_error *error);

/* Makes the mesh fit for use again after patches have been set. */
wits_result wt_quilt_sew(wt_quilt *quilt, wits_error *error);

/* For the two files of the quilt: a box grown by as much as may lie between edges that join, and the removal of a
 * patch's polygons from the mesh. */
wt_box wt_quilt_reach(wt_box box);
bool wt_quilt_unpick(wt_quilt *quilt, wt_patch *patch);

#endif
