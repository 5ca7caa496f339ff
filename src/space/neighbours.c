#include "space/neighbours.h"

#include "core/maths.h"
#include "core/memory.h"

#include <string.h>

/* Buckets for each point, before rounding up. */
enum {
    USUAL_BUCKETS = 2,
    MOST_BUCKETS = 8
};

static size_t power_of_two_from(uint64_t least)
{
    size_t power = 1;
    while (power < least)
        power *= 2;
    return power;
}

bool wt_neighbours_reset(wt_neighbours *grid, const wits_allocator *allocator, uint32_t capacity)
{
    grid->count = 0;
    return wt_reserve(allocator, &grid->added, &grid->added_capacity, capacity, sizeof *grid->added) &&
           wt_reserve(allocator, &grid->sorted, &grid->sorted_capacity, capacity, sizeof *grid->sorted) &&
           wt_reserve(allocator, &grid->starts, &grid->starts_capacity,
                      power_of_two_from((uint64_t)MOST_BUCKETS * capacity) + 1, sizeof(uint32_t));
}

void wt_neighbours_release(wt_neighbours *grid, const wits_allocator *allocator)
{
    wt_release(allocator, grid->added);
    wt_release(allocator, grid->sorted);
    wt_release(allocator, grid->starts);
    *grid = (wt_neighbours){0};
}

static int32_t cell_of(const wt_neighbours *grid, float coordinate)
{
    float cells = wt_clamp(coordinate * grid->cells_per_metre, -0x1p29f, 0x1p29f);
    int32_t truncated = (int32_t)cells;
    return truncated - ((float)truncated > cells);
}

/* Only the row is hashed, so the cells of a row are consecutive buckets and a query reads each row in one run. */
static uint32_t bucket_of(const wt_neighbours *grid, int32_t column, int32_t row)
{
    return ((uint32_t)row * grid->row_stride + (uint32_t)column) & grid->bucket_mask;
}

static uint32_t bucket_at(const wt_neighbours *grid, wits_vec3 position)
{
    return bucket_of(grid, cell_of(grid, position.x), cell_of(grid, position.z));
}

/* If there is room for every cell of the points' rectangle, no two cells share a bucket. Otherwise the golden ratio
 * scatters the rows. */
static void lay_out_rows(wt_neighbours *grid)
{
    wits_vec3 low = grid->added[0].position, high = low;
    for (const wt_neighbour *point = grid->added; point < grid->added + grid->count; point++) {
        low = (wits_vec3){wt_min(low.x, point->position.x), 0, wt_min(low.z, point->position.z)};
        high = (wits_vec3){wt_max(high.x, point->position.x), 0, wt_max(high.z, point->position.z)};
    }
    const uint32_t columns = (uint32_t)(cell_of(grid, high.x) - cell_of(grid, low.x)) + 1;
    const uint64_t cells = (uint64_t)columns * ((uint32_t)(cell_of(grid, high.z) - cell_of(grid, low.z)) + 1);
    const uint64_t usual = (uint64_t)USUAL_BUCKETS * grid->count;
    const bool fits = cells > 0 && cells <= (uint64_t)MOST_BUCKETS * grid->count;
    const size_t buckets = power_of_two_from(fits && cells > usual ? cells : usual);
    grid->bucket_mask = (uint32_t)buckets - 1;
    grid->row_stride = fits ? columns : (uint32_t)((uint64_t)0x9e3779b9U * buckets >> 32) | 1;
}

void wt_neighbours_build(wt_neighbours *grid, float cell_size)
{
    if (grid->count == 0)
        return;
    grid->cells_per_metre = 1 / wt_max(cell_size, 1e-3f);
    lay_out_rows(grid);
    const size_t buckets = (size_t)grid->bucket_mask + 1;
    memset(grid->starts, 0, (buckets + 1) * sizeof *grid->starts);
    for (uint32_t i = 0; i < grid->count; i++)
        grid->starts[bucket_at(grid, grid->added[i].position)]++;
    for (size_t i = 1; i <= buckets; i++)
        grid->starts[i] += grid->starts[i - 1];
    for (uint32_t i = grid->count; i-- > 0;)
        grid->sorted[--grid->starts[bucket_at(grid, grid->added[i].position)]] = grid->added[i];
}

static bool is_within(const wt_neighbour *point, wits_vec3 centre, float radius)
{
    wits_vec3 offset = wt_sub(point->position, centre);
    return wt_dot(offset, offset) <= radius * radius;
}

void wt_neighbours_visit(const wt_neighbours *grid, wits_vec3 centre, float radius, wt_neighbour_fn *visit,
                         void *context)
{
    if (grid->count == 0 || !(radius >= 0))
        return;
    /* A little more than the radius, so that rounding never hides a point that the test of distance would take. */
    float reach = radius * (1 + 0x1p-20f);
    int32_t first_column = cell_of(grid, centre.x - reach), first_row = cell_of(grid, centre.z - reach);
    int32_t last_row = cell_of(grid, centre.z + reach);
    uint32_t columns = (uint32_t)(cell_of(grid, centre.x + reach) - first_column) + 1;
    uint32_t buckets = grid->bucket_mask + 1;
    if ((uint64_t)columns * (uint32_t)(last_row - first_row + 1) >= buckets) {
        for (uint32_t i = 0; i < grid->count; i++)
            if (is_within(&grid->sorted[i], centre, radius))
                visit(context, &grid->sorted[i]);
        return;
    }
    for (int32_t row = first_row; row <= last_row; row++) {
        uint32_t bucket = bucket_of(grid, first_column, row);
        /* A second run is needed where the row wraps round the end of the table. */
        for (uint32_t left = columns; left > 0; bucket = 0) {
            uint32_t run = left < buckets - bucket ? left : buckets - bucket;
            const wt_neighbour *end = grid->sorted + grid->starts[bucket + run];
            for (const wt_neighbour *point = grid->sorted + grid->starts[bucket]; point < end; point++)
                if (is_within(point, centre, radius) && cell_of(grid, point->position.z) == row)
                    visit(context, point);
            left -= run;
        }
    }
}
