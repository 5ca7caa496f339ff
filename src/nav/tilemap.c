#include "nav/tilemap.h"

#include <float.h>
#include <string.h>

const char *wt_tilemap_fault(const wt_tilemap *map)
{
    const float reach = 16384; /* metres within which floats still tell a body's margins apart */
    if (map->width - 1 >= WT_MOST_MAP_SIDE || map->height - 1 >= WT_MOST_MAP_SIDE)
        return "a tile map needs from 1 to 8192 columns and rows";
    if (!(map->cell_size >= 0.1f && map->cell_size <= 100))
        return "a tile map's cells must be from 0.1 to 100 metres wide";
    if (!(map->cell_pixels >= 1e-3f && map->cell_pixels <= 1e6f))
        return "a tile map's cells must be from 0.001 to a million pixels wide";
    if (!wt_in_range(map->origin) || wt_min(map->origin.x, map->origin.z) < -reach ||
        map->origin.x + (float)map->width * map->cell_size > reach ||
        map->origin.z + (float)map->height * map->cell_size > reach)
        return "a tile map must lie within 16 km of the world's origin";
    return NULL;
}

bool wt_tilemap_sound(const wt_tilemap *maps, uint32_t count, uint32_t words)
{
    return count == 0 ? words == 0 : count == 1 && !wt_tilemap_fault(maps) && words == wt_tilemap_words(maps);
}

bool wt_tilemap_from_pack(wt_sim *sim)
{
    const wt_tables *tables = &sim->tables;
    wt_list *maps = &sim->lists[WT_LIST_TILEMAP], *words = &sim->lists[WT_LIST_TILEMAP_WORDS];
    maps->size = sizeof(wt_tilemap);
    words->size = sizeof(uint32_t);
    maps->count = words->count = 0;
    if (tables->count.tilemaps == 0)
        return true;
    if (!wt_list_reserve(sim, maps, 1) || !wt_list_reserve(sim, words, tables->count.tilemap_words))
        return false;
    maps->count = 1;
    words->count = tables->count.tilemap_words;
    memcpy(maps->items, tables->tilemaps, sizeof(wt_tilemap));
    memcpy(words->items, tables->tilemap_words, words->count * sizeof(uint32_t));
    return true;
}

/* A line's progress along one axis, in cells. */
typedef struct track {
    double start, way;
    int32_t cell, last, step;
} track;

static int32_t floor_of(double value)
{
    return (int32_t)value - ((double)(int32_t)value > value);
}

/* Narrows the shares of the line to those within the map. */
static track begin(float from, float to, float origin, float size, uint32_t cells, double *enters, double *leaves)
{
    const double start = ((double)from - origin) / size, end = ((double)to - origin) / size;
    const track t = {start, end - start, floor_of(start), floor_of(end), end > start ? 1 : -1};
    if (t.way != 0) {
        const double in = ((t.way > 0 ? 0 : cells) - start) / t.way, out = ((t.way > 0 ? cells : 0) - start) / t.way;
        *enters = in > *enters ? in : *enters;
        *leaves = out < *leaves ? out : *leaves;
    }
    return t;
}

/* The share at which it leaves its cell. */
static double exit_of(const track *t)
{
    return t->cell == t->last ? DBL_MAX : (t->cell + (t->step > 0) - t->start) / t->way;
}

float wt_tilemap_cast(const wt_sim *sim, wits_vec3 from, wits_vec3 to, uint32_t blocks)
{
    const wt_tilemap *map = wt_tilemap_of(sim);
    if (!map || !wt_in_range(from) || !wt_in_range(to))
        return 1;
    const uint32_t *words = sim->lists[WT_LIST_TILEMAP_WORDS].items;
    double share = 0, leaves = 1;
    track x = begin(from.x, to.x, map->origin.x, map->cell_size, map->width, &share, &leaves);
    track z = begin(from.z, to.z, map->origin.z, map->cell_size, map->height, &share, &leaves);
    if (share > leaves)
        return 1;
    bool first = share <= 0;
    x.cell = floor_of(x.start + x.way * share);
    z.cell = floor_of(z.start + z.way * share);
    for (; share <= leaves && (x.cell != x.last || z.cell != z.last); first = false) {
        if (!first && (wt_tilemap_cell(map, words, x.cell, z.cell) & blocks) == blocks)
            return wt_min((float)share, 0.99999f);
        track *next = exit_of(&x) < exit_of(&z) ? &x : &z;
        share = exit_of(next);
        next->cell += next->step;
    }
    return 1;
}
