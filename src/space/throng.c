#include "space/throng.h"

#include "core/memory.h"
#include "core/quad.h"

#include <string.h>

static const float COLUMNS_A_METRE = 0.5f, ROWS_A_METRE = 0.25f;

/* About two cells for each point. */
static uint32_t bits_for(uint32_t count)
{
    uint32_t bits = 4;
    while (bits < 30 && 1u << bits < 2 * count)
        bits++;
    return bits;
}

bool wt_throng_reset(wt_throng *grid, const wits_allocator *allocator, uint32_t capacity)
{
    const size_t padded = (size_t)capacity + 4;
    grid->count = 0;
    return wt_reserve(allocator, &grid->added, &grid->added_room, capacity, sizeof *grid->added) &&
           wt_reserve(allocator, &grid->xs, &grid->x_room, padded, sizeof(float)) &&
           wt_reserve(allocator, &grid->zs, &grid->z_room, padded, sizeof(float)) &&
           wt_reserve(allocator, &grid->ids, &grid->id_room, padded, sizeof(uint32_t)) &&
           wt_reserve(allocator, &grid->starts, &grid->start_room, ((size_t)1 << bits_for(capacity)) + 1,
                      sizeof(uint32_t));
}

void wt_throng_release(wt_throng *grid, const wits_allocator *allocator)
{
    void *const blocks[] = {grid->added, grid->xs, grid->zs, grid->ids, grid->starts};
    for (size_t i = 0; i < WT_COUNT(blocks); i++)
        wt_release(allocator, blocks[i]);
    *grid = (wt_throng){0};
}

/* It need only never fall as the coordinate rises. The offset keeps the wide cell, round zero, out of the way. */
static uint32_t cell_of(float coordinate, float cells_a_metre)
{
    return (uint32_t)(int32_t)wt_clamp(coordinate * cells_a_metre + 0x1p16f, -0x1p29f, 0x1p29f);
}

void wt_throng_build(wt_throng *grid)
{
    const uint32_t bits = bits_for(grid->count), cells = 1u << bits;
    grid->row_bits = (bits - 1) / 2;
    grid->column_bits = bits - grid->row_bits;
    memset(grid->starts, 0, ((size_t)cells + 1) * sizeof *grid->starts);
    for (wt_throng_point *p = grid->added; p < grid->added + grid->count; p++) {
        p->cell = (cell_of(p->z, ROWS_A_METRE) << grid->column_bits |
                   (cell_of(p->x, COLUMNS_A_METRE) & ((1u << grid->column_bits) - 1))) &
                  (cells - 1);
        grid->starts[p->cell]++;
    }
    for (uint32_t i = 1; i <= cells; i++)
        grid->starts[i] += grid->starts[i - 1];
    for (uint32_t i = grid->count; i-- > 0;) {
        const wt_throng_point *p = &grid->added[i];
        const uint32_t at = --grid->starts[p->cell];
        grid->xs[at] = p->x;
        grid->zs[at] = p->z;
        grid->ids[at] = p->id;
    }
}

/* For each set of four bits: the places of those that are set, and how many are. */
static const uint32_t PLACES[16][4] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                       {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
static const uint8_t HITS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

static void hand_over(const wt_throng *grid, uint32_t *found, size_t count, wt_throng_fn *visit, void *context)
{
    for (size_t i = 0; i < count; i++)
        found[i] = grid->ids[found[i]];
    visit(context, found, (uint32_t)count);
}

void wt_throng_visit(const wt_throng *grid, wits_vec3 centre, float radius, wt_throng_fn *visit, void *context)
{
    if (grid->count == 0)
        return;
    const wt_quad centre_x = wt_quad_of(centre.x), centre_z = wt_quad_of(centre.z),
                  square = wt_quad_of(radius * radius);
    const uint32_t width = 1u << grid->column_bits, height = 1u << grid->row_bits;
    const uint32_t column = cell_of(centre.x - radius, COLUMNS_A_METRE), row = cell_of(centre.z - radius, ROWS_A_METRE);
    const uint32_t columns = cell_of(centre.x + radius, COLUMNS_A_METRE) - column + 1,
                   rows = cell_of(centre.z + radius, ROWS_A_METRE) - row + 1;
    uint32_t found[WT_THRONG_BATCH];
    size_t count = 0;
    /* Columns that wrap round take a second turn. */
    for (uint32_t first = column & (width - 1), left = columns < width ? columns : width; left > 0; first = 0) {
        const uint32_t span = left < width - first ? left : width - first;
        left -= span;
        for (uint32_t i = 0; i < (rows < height ? rows : height); i++) {
            const uint32_t *starts = grid->starts + (((row + i) & (height - 1)) << grid->column_bits) + first;
            /* It goes round once even for an empty run, which costs less than a guess that fails. */
            uint32_t at = starts[0];
            const uint32_t end = starts[span];
            do {
                const wt_quad x = wt_quad_sub(wt_quad_load(grid->xs + at), centre_x),
                              z = wt_quad_sub(wt_quad_load(grid->zs + at), centre_z);
                const uint32_t hits = wt_quad_signs(wt_quad_sub(wt_quad_dot(x, x, z, z), square)) &
                                      ((1u << (end - at < 4 ? end - at : 4)) - 1);
                for (size_t k = 0; k < 4; k++)
                    found[count + k] = at + PLACES[hits][k];
                count += HITS[hits];
                if (count > WT_THRONG_BATCH - 5) {
                    hand_over(grid, found, count, visit, context);
                    count = 0;
                }
                at += 4;
            } while (at < end);
        }
    }
    hand_over(grid, found, count, visit, context);
}
