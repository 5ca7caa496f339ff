#include "move/patching.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"
#include "move/tiles.h"
#include "nav/clearing.h"
#include "nav/quilt.h"

/* The keys of patches. A tile's is its handle, which is above all of these. */
enum {
    BAKED_KEY = 1,
    FIRST_BLOCK_KEY = 2
};

typedef struct job {
    wt_sim *sim;
    wt_quilt *quilt;
    const wt_gait *gait;
    uint32_t frame;
    const wt_tilemap *map; /* NULL if it has no part in this ground */
    wits_error *error;
    wits_result result;
} job;

bool wt_needs_quilt(const wt_sim *sim, const wt_gait *gait, uint32_t frame)
{
    return (frame == 0 && wt_tilemap_of(sim)) || wt_has_tiles(sim, gait->body, frame);
}

/* An empty patch is none. */
static void set_patch(job *j, uint64_t key, uint64_t hash, wits_polygons polygons)
{
    const wt_patch *old = wt_quilt_find(j->quilt, key);
    if (j->result == WITS_OK && !(old && old->hash == hash && polygons.polygon_count > 0))
        j->result = wt_quilt_set(j->quilt, key, hash, &polygons, j->error);
}

static void patch_tile(job *j, wits_handle handle)
{
    const wt_tile_record *tile = wt_tile_for(j->sim, handle, j->gait->body, j->frame);
    set_patch(j, handle, tile ? tile->hash : 0, tile ? wt_tile_polygons(j->sim, tile) : (wits_polygons){0});
}

static wt_range blocks_near(uint32_t first, uint32_t count, uint32_t reach, uint32_t cells)
{
    const uint32_t low = (first > reach ? first - reach : 0) / WT_BLOCK_SIDE, end = first + count + reach;
    return (wt_range){low, wt_blocks_across(end < cells ? end : cells) - low};
}

static void patch_cells(job *j, wt_window cells)
{
    wt_grounds *all = j->sim->grounds;
    if (!all->clearing)
        all->clearing = wt_allocate(&j->sim->allocator, 1, sizeof *all->clearing);
    if (!all->clearing)
        j->result = wt_fail(j->error, WITS_ERROR_MEMORY, "out of memory for a tile map's navmesh");
    const uint32_t reach = wt_clearing_reach(j->map, j->gait->radius);
    const wt_range columns = blocks_near(cells.left, cells.width, reach, j->map->width),
                   rows = blocks_near(cells.top, cells.height, reach, j->map->height);
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++)
        for (uint32_t column = columns.first; j->result == WITS_OK && column < columns.first + columns.count;
             column++) {
            const wits_polygons p = wt_clear_block(all->clearing, j->map, j->sim->lists[WT_LIST_TILEMAP_WORDS].items,
                                                   j->gait->radius, column, row);
            set_patch(j, FIRST_BLOCK_KEY + row * wt_blocks_across(j->map->width) + column,
                      wits_hash_bytes(0, p.vertices, p.vertex_count * sizeof *p.vertices), p);
        }
}

static uint64_t hash_of_map(const job *j)
{
    const wt_list *words = &j->sim->lists[WT_LIST_TILEMAP_WORDS];
    return j->map ? wits_hash_bytes(wits_hash_bytes(0, j->map, sizeof *j->map), words->items,
                                    words->count * sizeof(uint32_t)) |
                        1
                  : 0;
}

static void patch_all(job *j, wt_ground *ground)
{
    const uint32_t baked = ground->baked;
    const uint64_t map_hash = hash_of_map(j);
    const wt_tables *tables = &j->sim->tables;
    const wt_list *tiles = &j->sim->lists[WT_LIST_TILES];
    const uint32_t blocks = j->map ? wt_blocks_across(j->map->width) * wt_blocks_across(j->map->height) : 0;
    /* Whatever is above the blocks is a tile, or has gone. */
    for (uint32_t i = j->quilt->count; i-- > 0 && j->quilt->entries[i].key >= FIRST_BLOCK_KEY + blocks;)
        patch_tile(j, j->quilt->entries[i].key);
    set_patch(j, BAKED_KEY, baked,
              baked == WT_NONE ? (wits_polygons){0} : wt_polygons_of(tables, &tables->meshes[baked]));
    if (j->map && map_hash != ground->map_hash)
        patch_cells(j, (wt_window){0, 0, j->map->width, j->map->height});
    ground->map_hash = map_hash;
    for (uint32_t i = 0; i < tiles->count; i++)
        patch_tile(j, ((const wt_tile_record *)tiles->items)[i].handle);
}

wits_result wt_patch_ground(wt_sim *sim, wt_ground *ground, const wt_gait *gait, uint32_t frame, const wt_edit *edit,
                            wits_error *error)
{
    const bool is_new = !ground->quilt;
    if (is_new)
        ground->quilt = wt_quilt_create(&sim->allocator);
    if (!ground->quilt)
        return wt_fail(error, WITS_ERROR_MEMORY, "out of memory for joining tiles");
    job j = {sim, ground->quilt, gait, frame, frame == 0 ? wt_tilemap_of(sim) : NULL, error};
    if (is_new || !edit) {
        patch_all(&j, ground);
    } else {
        if (j.map && edit->cells.width > 0) {
            patch_cells(&j, edit->cells);
            ground->map_hash = 0;
        }
        for (wits_handle handle = edit->first; handle != 0 && handle <= edit->last; handle += WT_HANDLE_STEP)
            patch_tile(&j, handle);
    }
    return j.result == WITS_OK ? wt_quilt_sew(j.quilt, error) : j.result;
}
