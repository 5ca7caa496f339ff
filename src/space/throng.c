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

static uint32_t cell_of(float coordinate, float cells_a_metre)
{
    return (uint32_t)((double)wt_clamp(coordinate * cells_a_metre, -0x1p29f, 0x1p29f) + 0x1p30);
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

typedef struct sieve {
    wt_quad x, z, square;
    wt_throng_fn *visit;
    void *context;
    uint32_t found[WT_THRONG_BATCH];
} sieve;

static inline uint32_t sift(const wt_throng *grid, sieve *s, uint32_t count, uint32_t at, uint32_t end)
{
    /* It goes round once even for an empty run, which costs less than a guess that fails. */
    do {
        const wt_quad x = wt_quad_sub(wt_quad_load(grid->xs + at), s->x),
                      z = wt_quad_sub(wt_quad_load(grid->zs + at), s->z);
        const uint32_t left = end - at < 4 ? end - at : 4;
        const uint32_t hits = wt_quad_signs(wt_quad_sub(wt_quad_dot(x, x, z, z), s->square)) & ((1u << left) - 1);
        for (uint32_t i = 0; i < 4; i++) {
            s->found[count] = grid->ids[at + i];
            count += hits >> i & 1;
        }
        if (count > WT_THRONG_BATCH - 5) {
            s->visit(s->context, s->found, count);
            count = 0;
        }
        at += 4;
    } while (at < end);
    return count;
}

void wt_throng_visit(const wt_throng *grid, wits_vec3 centre, float radius, wt_throng_fn *visit, void *context)
{
    if (grid->count == 0)
        return;
    sieve s;
    s.x = wt_quad_of(centre.x);
    s.z = wt_quad_of(centre.z);
    s.square = wt_quad_of(radius * radius);
    s.visit = visit;
    s.context = context;
    const uint32_t width = 1u << grid->column_bits, height = 1u << grid->row_bits;
    const uint32_t column = cell_of(centre.x - radius, COLUMNS_A_METRE), row = cell_of(centre.z - radius, ROWS_A_METRE);
    const uint32_t columns = cell_of(centre.x + radius, COLUMNS_A_METRE) - column + 1,
                   rows = cell_of(centre.z + radius, ROWS_A_METRE) - row + 1;
    const uint32_t first = column & (width - 1), end = first + (columns < width ? columns : width);
    uint32_t count = 0;
    for (uint32_t i = 0; i < rows && i < height; i++) {
        const uint32_t *starts = grid->starts + (((row + i) & (height - 1)) << grid->column_bits);
        count = sift(grid, &s, count, starts[first], starts[end < width ? end : width]);
        if (end > width)
            count = sift(grid, &s, count, starts[0], starts[end - width]);
    }
    visit(context, s.found, count);
}
