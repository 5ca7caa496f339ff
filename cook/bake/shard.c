#include "bake/shard.h"

#include "core/memory.h"

#include <string.h>

void wt_shard_of(wt_shard *shard, const wt_bake_plan *plan, uint32_t triangle, int32_t origin_x, int32_t origin_z)
{
    shard->count = 3;
    for (uint32_t i = 0; i < 3; i++) {
        wits_vec3 at = wt_bake_vertex(&plan->triangles, triangle, i);
        shard->corners[i][WT_X] = at.x / plan->cell - origin_x;
        shard->corners[i][WT_Y] = at.y;
        shard->corners[i][WT_Z] = at.z / plan->cell - origin_z;
    }
}

/* Keeps the side of `limit` that `sign` points to. */
static void cut_once(wt_shard *to, const wt_shard *from, int axis, double limit, double sign)
{
    int count = 0;
    for (int i = 0, last = from->count - 1; i < from->count && count + 2 <= (int)WT_COUNT(to->corners); last = i++) {
        const double *a = from->corners[last], *b = from->corners[i];
        double depth_a = sign * (a[axis] - limit), depth_b = sign * (b[axis] - limit);
        if (depth_a * depth_b < 0) {
            double share = depth_a / (depth_a - depth_b), *crossing = to->corners[count++];
            for (int k = 0; k < 3; k++)
                crossing[k] = a[k] + (b[k] - a[k]) * share;
            crossing[axis] = limit;
        }
        if (depth_b >= 0)
            memcpy(to->corners[count++], b, sizeof to->corners[0]);
    }
    to->count = count;
}

bool wt_shard_cut(wt_shard *to, const wt_shard *from, int axis, double low, double high)
{
    wt_shard half;
    cut_once(&half, from, axis, low, 1);
    cut_once(to, &half, axis, high, -1);
    return to->count > 0;
}

void wt_shard_range(const wt_shard *shard, int axis, double *low, double *high)
{
    double least = shard->corners[0][axis], most = least;
    for (int i = 1; i < shard->count; i++) {
        double value = shard->corners[i][axis];
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    *low = least;
    *high = most;
}
