/* What all tiles of one bake share. */
#ifndef WT_BAKE_PLAN_H
#define WT_BAKE_PLAN_H

#include "nav/boxes.h"
#include "wits/level.h"

/* The width of a tile in cells. Cell and tile 0 begin at the origin. */
#define WT_TILE_CELLS 128

typedef struct wt_bake_plan {
    wits_walker walker;
    wits_triangles triangles;
    wt_box_tree tree;    /* of the triangles */
    wits_allocator heap; /* all zero: jobs allocate, so it must be the C library */
    double level_enough; /* the least upward part of the unit normal of a floor */
    double cell;         /* metres; every multiple of it in the level is exactly a float */
    int32_t margin;      /* cells round a tile that can affect it */
    float slack;         /* metres of height that rounding may add, so that a limit that is just met counts as met */
} wt_bake_plan;

typedef struct wt_point {
    double x, y, z;
} wt_point;

static inline wits_vec3 wt_bake_vertex(const wits_triangles *triangles, uint32_t triangle, uint32_t corner)
{
    return triangles->vertices[triangles->indices[3 * (size_t)triangle + corner]];
}

/* Points out of the front, and is as long as the triangle's area. */
static inline wt_point wt_bake_normal(const wits_triangles *triangles, uint32_t triangle)
{
    wits_vec3 a = wt_bake_vertex(triangles, triangle, 0), b = wt_bake_vertex(triangles, triangle, 1);
    wits_vec3 c = wt_bake_vertex(triangles, triangle, 2);
    wt_point u = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    wt_point v = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    return (wt_point){(u.y * v.z - u.z * v.y) / 2, (u.z * v.x - u.x * v.z) / 2, (u.x * v.y - u.y * v.x) / 2};
}

static inline double wt_point_length(wt_point a)
{
    return sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
}

/* Whether a face with this normal is within about 25 degrees of level, facing up or down. */
static inline bool wt_point_is_gentle(wt_point normal)
{
    return fabs(normal.y) > 0.9 * wt_point_length(normal);
}

static inline bool wt_bake_is_floor(const wt_bake_plan *plan, uint32_t triangle)
{
    wt_point normal = wt_bake_normal(&plan->triangles, triangle);
    return normal.y > 0 && normal.y >= plan->level_enough * wt_point_length(normal);
}

static inline wt_box wt_bake_box(const wits_triangles *triangles, uint32_t triangle)
{
    wt_box box = wt_box_at(wt_bake_vertex(triangles, triangle, 0), triangle);
    wt_box_include(&box, wt_bake_vertex(triangles, triangle, 1));
    wt_box_include(&box, wt_bake_vertex(triangles, triangle, 2));
    return box;
}

#endif
