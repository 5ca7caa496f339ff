/* A grid for many small questions of who is near, as seen from above. It wraps round in both directions, so its size
 * follows the number of points and not their spread, and a row's points lie side by side to be tried four at a time. */
#ifndef WT_SPACE_THRONG_H
#define WT_SPACE_THRONG_H

#include "wits/base.h"

typedef struct wt_throng_point {
    float x, z;
    uint32_t id, cell;
} wt_throng_point;

/* All zero is an empty grid. */
typedef struct wt_throng {
    wt_throng_point *added;
    float *xs, *zs; /* these three are sorted by cell, and in the order given within one */
    uint32_t *ids, *starts;
    uint32_t count, added_room, x_room, z_room, id_room, start_room;
    uint32_t column_bits, row_bits;
} wt_throng;

/* Empties the grid and makes room for `capacity` points. It allocates only to grow. */
bool wt_throng_reset(wt_throng *grid, const wits_allocator *allocator, uint32_t capacity);
void wt_throng_release(wt_throng *grid, const wits_allocator *allocator);

static inline void wt_throng_add(wt_throng *grid, wits_vec3 position, uint32_t id)
{
    grid->added[grid->count++] = (wt_throng_point){position.x, position.z, id};
}

void wt_throng_build(wt_throng *grid);

enum {
    WT_THRONG_BATCH = 64
};

typedef void wt_throng_fn(void *context, const uint32_t *ids, uint32_t count);

/* Gives the ids of the points within `radius`, each once, in batches. */
void wt_throng_visit(const wt_throng *grid, wits_vec3 centre, float radius, wt_throng_fn *visit, void *context);

#endif
