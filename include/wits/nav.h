/* Navmeshes and paths over them. Usable without a world. */
#ifndef WITS_NAV_H
#define WITS_NAV_H

#include "wits/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How far a path's ends may be from the mesh, in metres. */
#define WITS_SNAP_DISTANCE 1.0f

/* A view of a finished navmesh as plain arrays; it owns nothing. Polygons are convex seen from above, of any size and
 * either winding. Two are joined where they share all or part of an edge, never where they share only a vertex. */
typedef struct wits_polygons {
    const wits_vec3 *vertices;
    const uint32_t *corners;       /* vertex indices, polygon after polygon */
    const uint32_t *corner_counts; /* one for each polygon */
    const uint32_t *detail;        /* optional: triangles of vertex indices that give the ground's true height */
    const uint32_t *detail_counts; /* NULL, or the number of those triangles for each polygon */
    uint32_t vertex_count;
    uint32_t polygon_count;
} wits_polygons;

typedef struct wits_navmesh_def {
    uint32_t size;          /* set by the defaults call */
    wits_polygons polygons; /* copied */
    wits_allocator allocator;
    /* The most memory for an index, which makes long paths many times quicker to find and the mesh far slower to make.
     * The default is 0, for none. A mesh does without if it needs more, or is so open that it would not gain. */
    uint32_t index_bytes;
} wits_navmesh_def;

/* A point on a navmesh. */
typedef struct wits_nav_point {
    wits_vec3 position;
    uint32_t polygon; /* the mesh's own numbering, which is the same whenever it is made from the same polygons */
} wits_nav_point;

/* Any threads may query it at once. It never changes, unless it is an overlay's; see wits/overlay.h. */
typedef struct wits_navmesh wits_navmesh;

void wits_navmesh_defaults(wits_navmesh_def *def, size_t size);

/* NULL on failure. Bad polygons are WITS_ERROR_ARGUMENT, and the message names the first, counting from 0. */
wits_navmesh *wits_navmesh_create(const wits_navmesh_def *def, wits_error *error);
void wits_navmesh_destroy(wits_navmesh *mesh);

/* The size of its index, or 0 if it has none. An overlay shares its base's. */
size_t wits_navmesh_index_bytes(const wits_navmesh *mesh);

/* Finds the nearest point of the mesh within `reach` metres. It prefers the point straight above or below, where that
 * is on the same stretch of ground. */
bool wits_navmesh_locate(const wits_navmesh *mesh, wits_vec3 position, float reach, wits_nav_point *found);

/* Whether a walk, with no links, joins two points. It takes constant time. */
bool wits_navmesh_connected(const wits_navmesh *mesh, wits_nav_point a, wits_nav_point b);

/* Walks straight towards `to` as seen from above and stops at the first wall. True if it got there. It may
 * run along walls and graze corners. `end` may be NULL, and is `from` if either end is not valid. */
bool wits_navmesh_walk(const wits_navmesh *mesh, wits_nav_point from, wits_vec3 to, wits_nav_point *end);

/* Makes a short move towards `to`, sliding along walls. The result is always on the mesh, unless that is empty. */
wits_nav_point wits_navmesh_slide(const wits_navmesh *mesh, wits_nav_point from, wits_vec3 to);

typedef enum wits_path_status {
    WITS_PATH_SEARCHING = 0,
    WITS_PATH_FOUND = 1,
    WITS_PATH_START_OFF_MESH = 2,
    WITS_PATH_GOAL_OFF_MESH = 3,
    WITS_PATH_UNREACHABLE = 4,
    WITS_PATH_OUT_OF_NODES = 5,
    WITS_PATH_PARTIAL = 6,    /* found, but only to the nearest point that can be reached */
    WITS_PATH_GOAL_BURIED = 7 /* inside a solid; only an octree can tell */
} wits_path_status;

typedef struct wits_search_def {
    uint32_t size;            /* set by the defaults call */
    uint32_t max_nodes;       /* how many may wait at once; 0 picks a number that suits the mesh */
    const wits_navmesh *mesh; /* must outlive the search */
    wits_allocator allocator;
} wits_search_def;

/* The workspace of one path search at a time, for one thread at a time. It allocates only when created, and when
 * it begins on an overlay that has outgrown it. */
typedef struct wits_search wits_search;

void wits_search_defaults(wits_search_def *def, size_t size);

/* NULL on failure. */
wits_search *wits_search_create(const wits_search_def *def, wits_error *error);
void wits_search_destroy(wits_search *search);

/* Starts a search, with both ends snapped to the mesh. */
wits_path_status wits_search_begin(wits_search *search, wits_vec3 from, wits_vec3 to);

/* The same, but a goal that is off the mesh or out of reach gives way to the nearest point that can be reached. */
wits_path_status wits_search_begin_partial(wits_search *search, wits_vec3 from, wits_vec3 to);

/* Does at most `*budget` units of work and subtracts what it did. How the work is sliced never changes the path or
 * the total, and nothing depends on earlier searches. A unit is about one polygon crossed. NULL is no limit. */
wits_path_status wits_search_advance(wits_search *search, uint32_t *budget);

/* Copies up to `capacity` points of the path that was found, from its start, and returns how many it has: the two
 * ends and the corners seen from above. */
uint32_t wits_search_points(const wits_search *search, wits_vec3 *points, uint32_t capacity);

/* That path's length as seen from above, with each part multiplied by its cost. */
float wits_search_cost(const wits_search *search);

/* Copies up to `capacity` corners of a polygon, and returns how many it has: 0 for one that a cut has replaced, and
 * WITS_NO_INDEX past the last. `cost` may be NULL. */
uint32_t wits_navmesh_polygon(const wits_navmesh *mesh, uint32_t polygon, wits_vec3 *corners, uint32_t capacity,
                              float *cost);

#ifdef __cplusplus
}
#endif
#endif
