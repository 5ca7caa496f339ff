/* A grid that finds the points near a place. It hashes cells as seen from above, so empty space costs nothing. */
#ifndef WT_SPACE_NEIGHBOURS_H
#define WT_SPACE_NEIGHBOURS_H

#include "wits/base.h"

typedef struct wt_neighbour {
    wits_vec3 position;
    uint32_t id;
} wt_neighbour;

/* All zero is an empty grid. */
typedef struct wt_neighbours {
    wt_neighbour *added;  /* in the order given */
    wt_neighbour *sorted; /* by bucket, and in the order given within one */
    uint32_t *starts;     /* where each bucket begins in `sorted` */
    uint32_t count, added_capacity, sorted_capacity, starts_capacity, bucket_mask;
    uint32_t row_stride; /* buckets from one row of cells to the next */
    float cells_per_metre;
} wt_neighbours;

typedef void wt_neighbour_fn(void *context, const wt_neighbour *neighbour);

/* Empties the grid and makes room for `capacity` points. It allocates only to grow. */
bool wt_neighbours_reset(wt_neighbours *grid, const wits_allocator *allocator, uint32_t capacity);
void wt_neighbours_release(wt_neighbours *grid, const wits_allocator *allocator);

static inline void wt_neighbours_add(wt_neighbours *grid, wits_vec3 position, uint32_t id)
{
    grid->added[grid->count++] = (wt_neighbour){position, id};
}

/* Sorts what was added into cells; queries are valid from here until the next reset. */
void wt_neighbours_build(wt_neighbours *grid, float cell_size);

/* Visits each point within `radius` of `centre` once, in an order that callers must not depend on. */
void wt_neighbours_visit(const wt_neighbours *grid, wits_vec3 centre, float radius, wt_neighbour_fn *visit,
                         void *context);

#endif
