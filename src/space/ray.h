/* A segment, prepared for sifting boxes and triangles in floats. */
#ifndef WT_SPACE_RAY_H
#define WT_SPACE_RAY_H

#include "core/maths.h"
#include "space/bvh.h"

typedef struct wt_ray {
    /* Along each axis the segment enters a box at (planes[entry] - entry_origin) * inverse, and leaves it at the other
     * plane. The two origins are moved apart, which widens every box by more than rounding can narrow it. */
    float entry_origin[3], exit_origin[3], inverse[3];
    uint32_t entry[3];

    /* Triangles are seen from the start, along the segment. axes[2] is the axis that it mostly follows. */
    uint32_t axes[3];
    float origin[3], shear[2]; /* in the order of `axes` */
    float length, travel;      /* along axes[2], without and with its sign */
} wt_ray;

/* False if the segment can meet nothing: it has no length, or an end is not a valid point. */
static inline bool wt_ray_prepare(wt_ray *ray, const wits_segment *segment)
{
    if (!wt_in_range(segment->from) || !wt_in_range(segment->to))
        return false;
    wits_vec3 delta = wt_sub(segment->to, segment->from);
    const float from[3] = {segment->from.x, segment->from.y, segment->from.z}, along[3] = {delta.x, delta.y, delta.z};
    float longer = wt_max(fabsf(delta.x), fabsf(delta.y));
    ray->length = wt_max(longer, fabsf(delta.z));
    if (ray->length < 1e-12f)
        return false;
    float inverse[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        float margin = copysignf(0x1p-20f * ray->length + 0x1p-22f * fabsf(from[axis]), along[axis]);
        ray->entry_origin[axis] = from[axis] + margin;
        ray->exit_origin[axis] = from[axis] - margin;
        ray->inverse[axis] = inverse[axis] = 1 / (along[axis] + copysignf(1e-25f, along[axis]));
        ray->entry[axis] = 2 * axis + (signbit(along[axis]) != 0);
    }
    /* A table, because a branch on a ray's direction is mispredicted half of the time. */
    static const uint8_t orders[4][3] = {{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}};
    const uint8_t *order = orders[(fabsf(delta.y) > fabsf(delta.x)) + 2 * (fabsf(delta.z) > longer)];
    for (uint32_t i = 0; i < 3; i++)
        ray->axes[i] = order[i];
    for (uint32_t i = 0; i < 3; i++)
        ray->origin[i] = from[ray->axes[i]];
    for (uint32_t i = 0; i < 2; i++)
        ray->shear[i] = along[ray->axes[i]] * inverse[order[2]];
    ray->travel = along[order[2]];
    return true;
}

/* Seen along the segment, the three areas between it and a triangle's edges have one sign if it meets the triangle. For
 * one that it does meet, rounding moves them by less than
 *     WT_AREA_ERROR * (size + length) * (size + WT_AREA_ERROR * length). */
#define WT_AREA_ERROR 0x1p-17f

/* Weighted by those areas, the corners' depths beyond either end add up to a volume, whose sign is that end's side of
 * the plane. No depth is over size + length, so the three areas' errors and the sum's own rounding move it by less than
 *     WT_VOLUME_ERROR * (the error of an area) * (size + length) + WT_UNDERFLOW. */
#define WT_VOLUME_ERROR 8.0f
#define WT_UNDERFLOW 1e-30f

enum {
    WT_VOLLEY_STACK = 32 /* a ray that needs more is walked alone */
};

/* At the bottom of a stack. It reads as a leaf. */
#define WT_VOLLEY_END UINT32_MAX

/* Where a ray is: the top of its stack, as an index into all the stacks, and the child that is there. */
typedef struct wt_ray_stop {
    uint32_t top, child;
} wt_ray_stop;

static inline uint32_t wt_ray_at(uint32_t top)
{
    return top / WT_VOLLEY_STACK;
}

/* Triangles that have passed the sieve. */
typedef struct wt_near_hit {
    wt_ray_stop at;
    uint32_t lanes;
} wt_near_hit;

/* Rays that walk the tree in turns. */
typedef struct wt_volley {
    wt_ray rays[WT_VOLLEY];
    uint32_t stacks[WT_VOLLEY * WT_VOLLEY_STACK];
    wt_ray_stop at_nodes[WT_VOLLEY + 1], at_leaves[WT_VOLLEY + 1];
    uint32_t lanes[WT_VOLLEY], tops[WT_VOLLEY]; /* from one loop to the next, in the order of those lists */
    wt_near_hit hits[WT_VOLLEY];
} wt_volley;

static inline void wt_volley_file(wt_volley *v, uint32_t top, bool goes_on, uint32_t *nodes, uint32_t *leaves)
{
    const uint32_t next = v->stacks[top];
    v->at_nodes[*nodes] = v->at_leaves[*leaves] = (wt_ray_stop){top, next};
    *nodes += goes_on & ~next & 1;
    *leaves += goes_on & next & (next != WT_VOLLEY_END);
}

#endif
