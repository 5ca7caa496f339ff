/* Lengths are whole units of about 2 cm, so that blocks agree exactly along their seams and no strip is thinner than a
 * navmesh can join. */
#include "nav/clearing.h"

#include "core/maths.h"

typedef struct scale {
    int32_t cell, radius; /* in units */
} scale;

/* One axis of a block, cut wherever a grown cell may end. */
typedef struct strips {
    int32_t bounds[WT_BLOCK_STRIPS + 1];
    int32_t first[WT_BLOCK_STRIPS], last[WT_BLOCK_STRIPS]; /* the cells that a body in each strip overlaps */
    uint32_t count;
} strips;

static scale scale_of(const wt_tilemap *map, float radius)
{
    const int32_t cell = (int32_t)(map->cell_size * 50 + 0.01f);
    const float units = wt_clamp(radius / map->cell_size, 0, WT_MOST_MAP_SIDE) * (float)cell;
    return (scale){cell, (int32_t)wt_max(ceilf(units - 0.01f), 1)};
}

uint32_t wt_clearing_reach(const wt_tilemap *map, float radius)
{
    const scale s = scale_of(map, radius);
    return (uint32_t)((s.radius + s.cell - 1) / s.cell);
}

static void cut_strips(strips *to, scale s, uint32_t block, uint32_t cells)
{
    const int32_t over = s.radius % s.cell, margin = 2 * over < s.cell ? over : s.cell - over;
    const int32_t first = (int32_t)block * WT_BLOCK_SIDE, ends[] = {margin, s.cell - margin, s.cell};
    to->bounds[0] = first * s.cell;
    to->count = 0;
    for (int32_t cell = first; cell < first + WT_BLOCK_SIDE && cell < (int32_t)cells; cell++)
        for (int i = 0; i < 3; i++) {
            const int32_t low = to->bounds[to->count], high = cell * s.cell + ends[i];
            if (high == low)
                continue;
            to->first[to->count] = low < s.radius ? -1 : (low - s.radius) / s.cell;
            to->last[to->count] = (high + s.radius - 1) / s.cell;
            to->bounds[++to->count] = high;
        }
}

static bool is_open(const wt_tilemap *map, const uint32_t *words, const strips *x, uint32_t i, const strips *z,
                    uint32_t k)
{
    for (int32_t row = z->first[k]; row <= z->last[k]; row++)
        for (int32_t column = x->first[i]; column <= x->last[i]; column++)
            if (wt_tilemap_cell(map, words, column, row) & WITS_BLOCKS_WALKING)
                return false;
    return true;
}

/* Takes the open stretch of a row that starts at a strip, and the rows below for as long as they are open under it. */
static void take_rectangle(wt_clearing *c, uint32_t columns, uint32_t rows, const uint32_t low[2], uint32_t high[2])
{
    for (high[0] = low[0]; high[0] < columns && c->open[low[1]][high[0]];)
        high[0]++;
    for (high[1] = low[1]; high[1] < rows; high[1]++) {
        bool *row = c->open[high[1]];
        for (uint32_t i = low[0]; i < high[0]; i++)
            if (!row[i])
                return;
        for (uint32_t i = low[0]; i < high[0]; i++)
            row[i] = false;
    }
}

static wits_vec3 point_at(const wt_tilemap *map, scale s, int32_t x, int32_t z)
{
    const double unit = (double)map->cell_size / s.cell;
    return (wits_vec3){(float)(map->origin.x + x * unit), map->origin.y, (float)(map->origin.z + z * unit)};
}

wits_polygons wt_clear_block(wt_clearing *c, const wt_tilemap *map, const uint32_t *words, float radius,
                             uint32_t block_column, uint32_t block_row)
{
    const scale s = scale_of(map, radius);
    strips x, z;
    cut_strips(&x, s, block_column, map->width);
    cut_strips(&z, s, block_row, map->height);
    for (uint32_t k = 0; k < z.count; k++)
        for (uint32_t i = 0; i < x.count; i++)
            c->open[k][i] = is_open(map, words, &x, i, &z, k);
    uint32_t count = 0;
    for (uint32_t k = 0; k < z.count; k++)
        for (uint32_t i = 0; i < x.count; i++) {
            if (!c->open[k][i])
                continue;
            uint32_t high[2];
            take_rectangle(c, x.count, z.count, (const uint32_t[]){i, k}, high);
            for (uint32_t corner = 0, at = 4 * count; corner < 4; corner++, at++) {
                c->vertices[at] = point_at(map, s, x.bounds[corner == 1 || corner == 2 ? high[0] : i],
                                           z.bounds[corner < 2 ? k : high[1]]);
                c->corners[at] = at;
            }
            c->counts[count++] = 4;
        }
    return (wits_polygons){c->vertices, c->corners, c->counts, .vertex_count = 4 * count, .polygon_count = count};
}
