/* The inside of a navmesh. Its polygons are exactly convex and wound to the left, and meet along whole edges. */
#ifndef WT_NAV_MESH_H
#define WT_NAV_MESH_H

#include "nav/boxes.h"
#include "nav/plane.h"
#include "wits/nav.h"

/* As many as are quicker to try one by one than to look up. */
#define WT_NAV_FEW_TRIANGLES 48

/* One side of one polygon, which lies to its left. */
typedef struct wt_nav_edge {
    float x, z;      /* where it starts */
    uint32_t next;   /* the edge of the same polygon that starts where this one ends */
    uint32_t twin;   /* the same edge in the polygon across it; WITS_NO_INDEX in a wall */
    uint32_t across; /* that polygon, or WITS_NO_INDEX */
    uint32_t corner; /* the corner at its start, or WITS_NO_INDEX */
} wt_nav_edge;

typedef struct wt_nav_polygon {
    uint32_t first_edge, edge_count;
    uint32_t first_triangle, triangle_count; /* none if it is level */
    float level;                             /* its height if so */
    uint32_t component;
    /* A pocket is a polygon with all that lies behind it, if that has no loop and one way out: `pocket_exit`, which
     * is WITS_NO_INDEX elsewhere. The polygons of a pocket are numbered from its `rank`, for `pocket_size`. */
    uint32_t pocket_exit, rank, pocket_size;
} wt_nav_polygon;

/* A vertex where the ground spans more than a half turn between two walls: the only place where a shortest path
 * bends. Patches of ground that touch only at a vertex each have their own. */
typedef struct wt_nav_corner {
    wits_vec3 position;
    bool overlaps;     /* the ground spans a whole turn or more, as where a ramp winds over a floor */
    float walls[2][2]; /* x and z of the far end of each wall */
} wt_nav_corner;

/* Ground, wound to the left. */
typedef struct wt_nav_triangle {
    wits_vec3 a, b, c;
} wt_nav_triangle;

struct wits_navmesh {
    wits_allocator allocator;
    wt_nav_polygon *polygons;
    wt_nav_edge *edges;
    wt_nav_corner *corners;
    wt_nav_triangle *triangles;
    uint32_t polygon_count, edge_count, corner_count, triangle_count;
    wt_box_tree hills; /* of the triangles of polygons with more than a few */
    wt_box_tree tree;  /* of polygons */
    float tolerance;   /* metres by which a point may be off the mesh through rounding */
};

static inline wt_xz wt_nav_start(const wits_navmesh *mesh, uint32_t edge)
{
    return (wt_xz){mesh->edges[edge].x, mesh->edges[edge].z};
}

static inline wt_xz wt_nav_end(const wits_navmesh *mesh, uint32_t edge)
{
    return wt_nav_start(mesh, mesh->edges[edge].next);
}

/* The edge of `polygon` that ends where `edge` starts. */
static inline uint32_t wt_nav_previous(const wits_navmesh *mesh, uint32_t polygon, uint32_t edge)
{
    const wt_nav_polygon *p = &mesh->polygons[polygon];
    return edge == p->first_edge ? edge + p->edge_count - 1 : edge - 1;
}

/* The point of a polygon that is nearest to `point` seen from above. */
wt_xz wt_nav_clamp(const wits_navmesh *mesh, uint32_t polygon, wt_xz point);

/* A point of a polygon, put on the ground. */
wits_nav_point wt_nav_ground(const wits_navmesh *mesh, uint32_t polygon, wt_xz point);

#endif
