/* Sparse voxel octrees, and paths through the open space in them. Usable without a world. */
#ifndef WITS_OCTREE_H
#define WITS_OCTREE_H

#include "wits/nav.h"
#include "wits/shape.h"
#include "wits/space.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wits_octree_def {
    uint32_t size;  /* set by the defaults call */
    wits_bulk bulk; /* by default a metre wide and high, with 0.25 m to spare */
    wits_triangles triangles;
    const wits_geometry *geometry; /* of the same triangles, to outlive the octree; if NULL, it makes its own */
    wits_allocator allocator;
} wits_octree_def;

/* Where one size of body can be. All that lies beyond the triangles is open. Any threads may query it at once. */
typedef struct wits_octree wits_octree;

void wits_octree_defaults(wits_octree_def *def, size_t size);

/* NULL on failure. */
wits_octree *wits_octree_create(const wits_octree_def *def, wits_error *error);
void wits_octree_destroy(wits_octree *octree);

typedef struct wits_octree_info {
    wits_bulk bulk; /* with the size of voxel that was picked */
    uint32_t nodes; /* of four bytes each */
    uint32_t spare[4];
} wits_octree_info;

wits_octree_info wits_octree_get_info(const wits_octree *octree);

/* The share of a straight way that the body can go through open voxels: 1 for all of it, and 0 if it starts in a
 * closed one or an end is not valid. */
float wits_octree_cast(const wits_octree *octree, wits_vec3 from, wits_vec3 to);

typedef struct wits_course_def {
    uint32_t size; /* set by the defaults call */
    wits_vec3 from, to;
    float lowest, highest; /* the heights that it keeps between, such as a water's surface; by default any */
    float climb_angle;     /* steeper stretches cost what a spiral would; default 90 degrees */
    float turn_room;       /* metres by which corners are moved off the walls, where there is room; default 0 */
    uint32_t partial;      /* 1 if the nearest point that can be reached will do */
} wits_course_def;

void wits_course_defaults(wits_course_def *def, size_t size);

/* The workspace of one search at a time, through any octree, for one thread at a time. It allocates only when it is
 * created. */
typedef struct wits_course wits_course;

/* A search looks at up to `max_nodes` voxels; 0 means 65536. The allocator may be NULL. NULL on failure. */
wits_course *wits_course_create(uint32_t max_nodes, const wits_allocator *allocator, wits_error *error);
void wits_course_destroy(wits_course *course);

/* Starts a search. An end in a closed voxel is joined to an open one nearby. WITS_PATH_START_OFF_MESH and
 * WITS_PATH_GOAL_OFF_MESH mean that the body has no room there, or that the argument is not valid. */
wits_path_status wits_course_begin(wits_course *course, const wits_octree *octree, const wits_course_def *def);

/* As wits_search_advance. A unit is about one voxel. */
wits_path_status wits_course_advance(wits_course *course, uint32_t *budget);

/* Copies up to `capacity` points of the path that was found, from its start, and returns how many it has. */
uint32_t wits_course_points(const wits_course *course, wits_vec3 *points, uint32_t capacity);

#ifdef __cplusplus
}
#endif
#endif
