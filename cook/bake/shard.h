/* Pieces of triangles, cut along the axes. */
#ifndef WT_BAKE_SHARD_H
#define WT_BAKE_SHARD_H

#include "bake/plan.h"

enum {
    WT_X,
    WT_Y,
    WT_Z
};

/* A convex polygon with x and z in cells and y in metres. Each cut adds at most one corner. */
typedef struct wt_shard {
    double corners[12][3];
    int count;
} wt_shard;

/* A whole triangle, with x and z counted from the cell given. */
void wt_shard_of(wt_shard *shard, const wt_bake_plan *plan, uint32_t triangle, int32_t origin_x, int32_t origin_z);

/* Keeps the part from `low` to `high`, both included. `to` may be `from`. False if nothing is left. */
bool wt_shard_cut(wt_shard *to, const wt_shard *from, int axis, double low, double high);

/* The least and greatest coordinate of a shard that is not empty. */
void wt_shard_range(const wt_shard *shard, int axis, double *low, double *high);

#endif
