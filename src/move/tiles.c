#include "move/tiles.h"

#include "core/hash.h"
#include "move/shaping.h"
#include "nav/boxes.h"

#include <string.h>

wits_polygons wt_polygons_of(const wt_tables *tables, const wt_mesh *mesh)
{
    bool detailed = mesh->detail_counts.count > 0;
    return (wits_polygons){tables->nav_vertices + mesh->vertices.first,
                           tables->nav_indices + mesh->corners.first,
                           tables->nav_indices + mesh->corner_counts.first,
                           detailed ? tables->nav_indices + mesh->detail.first : NULL,
                           detailed ? tables->nav_indices + mesh->detail_counts.first : NULL,
                           mesh->vertices.count,
                           mesh->corner_counts.count};
}

static uint64_t words_of(const wt_tile_record *t)
{
    return 3 * (uint64_t)t->vertices + 2 * (uint64_t)t->polygons + t->corners + 3 * (uint64_t)t->triangles;
}

static void count_in(wt_tile_record *t, const wits_polygons *p)
{
    t->vertices += p->vertex_count;
    t->polygons += p->polygon_count;
    t->corners += (uint32_t)wt_total(p->corner_counts, p->polygon_count);
    t->triangles += (uint32_t)wt_total(p->detail_counts, p->polygon_count);
}

wits_polygons wt_tile_polygons(const wt_sim *sim, const wt_tile_record *t)
{
    const uint32_t *words = (const uint32_t *)sim->lists[WT_LIST_TILE_WORDS].items + t->words.first;
    const uint32_t *counts = words + 3 * (size_t)t->vertices, *corners = counts + 2 * (size_t)t->polygons;
    return (wits_polygons){(const wits_vec3 *)words, corners,     counts,     corners + t->corners,
                           counts + t->polygons,     t->vertices, t->polygons};
}

static void copy_in(const wt_tile_record *t, uint32_t *words, const wits_polygons *p)
{
    uint32_t *counts = words + 3 * (size_t)t->vertices, *corners = counts + 2 * (size_t)t->polygons;
    memcpy(words, p->vertices, t->vertices * sizeof *p->vertices);
    for (uint32_t i = 0; i < t->polygons; i++) {
        counts[i] = p->corner_counts[i];
        counts[t->polygons + i] = p->detail_counts ? p->detail_counts[i] : 0;
    }
    memcpy(corners, p->corners, t->corners * sizeof *corners);
    if (t->triangles > 0)
        memcpy(corners + t->corners, p->detail, 3 * (size_t)t->triangles * sizeof *corners);
}

static void note_change(wt_sim *sim, const wt_tile_record *tile)
{
    const wits_polygons p = wt_tile_polygons(sim, tile);
    wt_box box = wt_box_at(p.vertices[p.corners[0]], 0);
    for (uint32_t i = 0; i < tile->corners; i++)
        wt_box_include(&box, p.vertices[p.corners[i]]);
    wt_list *changes = &sim->lists[WT_LIST_CHANGES];
    *(wt_change *)wt_list_at(changes, changes->count++) = (wt_change){box.low, box.high, tile->frame, false};
}

bool wt_tile_add(wt_sim *sim, const wits_tile *tile, wits_handle handle)
{
    wt_list *tiles = &sim->lists[WT_LIST_TILES], *words = &sim->lists[WT_LIST_TILE_WORDS];
    wt_tile_record record = {handle, 0, wits_name_of(tile->archetype), tile->frame};
    count_in(&record, &tile->polygons);
    if (!wt_list_reserve(sim, words, words_of(&record)) || !wt_list_reserve(sim, tiles, 1) ||
        !wt_list_reserve(sim, &sim->lists[WT_LIST_CHANGES], 2))
        return false;
    record.words = (wt_range){words->count, (uint32_t)words_of(&record)};
    copy_in(&record, wt_list_at(words, words->count), &tile->polygons);
    record.hash = wits_hash_bytes(0, wt_list_at(words, words->count), record.words.count * sizeof(uint32_t));
    words->count += record.words.count;
    *(wt_tile_record *)wt_list_at(tiles, tiles->count++) = record;
    note_change(sim, &record);
    return true;
}

/* The words of tiles that have gone stay where they are until they are most of the list. */
static void close_gaps(wt_list *tiles, wt_list *words)
{
    wt_tile_record *records = tiles->items;
    const wt_range last = tiles->count > 0 ? records[tiles->count - 1].words : (wt_range){0, 0};
    uint32_t used = 0;
    words->count = last.first + last.count;
    for (uint32_t i = 0; i < tiles->count; i++)
        used += records[i].words.count;
    if (used >= words->count / 2)
        return;
    words->count = 0;
    for (wt_tile_record *t = records; t < records + tiles->count; t++) {
        memmove(wt_list_at(words, words->count), wt_list_at(words, t->words.first), t->words.count * sizeof(uint32_t));
        t->words.first = words->count;
        words->count += t->words.count;
    }
}

bool wt_tile_remove(wt_sim *sim, wits_handle handle)
{
    wt_list *tiles = &sim->lists[WT_LIST_TILES];
    const wt_tile_record *records = tiles->items;
    const uint32_t at = wt_list_search(tiles, handle);
    if (at == tiles->count || records[at].handle != handle)
        return false;
    note_change(sim, &records[at]);
    wt_list_remove(tiles, at);
    close_gaps(tiles, &sim->lists[WT_LIST_TILE_WORDS]);
    return true;
}

static bool polygons_sound(const wt_tile_record *t, wits_polygons p)
{
    bool sound =
        wt_total(p.corner_counts, t->polygons) == t->corners && wt_total(p.detail_counts, t->polygons) == t->triangles;
    for (uint32_t i = 0; sound && i < t->polygons; i++)
        sound = p.corner_counts[i] >= 3;
    /* The detail follows the corners. */
    for (size_t i = 0; sound && i < t->corners + 3 * (size_t)t->triangles; i++)
        sound = p.corners[i] < t->vertices && wt_in_range(p.vertices[p.corners[i]]);
    return sound;
}

bool wt_tiles_sound(const wt_sim *sim)
{
    const wt_list *tiles = &sim->lists[WT_LIST_TILES], *words = &sim->lists[WT_LIST_TILE_WORDS];
    uint32_t taken = 0;
    for (uint32_t i = 0; i < tiles->count; i++) {
        const wt_tile_record *t = wt_list_at(tiles, i);
        if (t->handle % WT_HANDLE_STEP != 0 || t->handle <= (i > 0 ? t[-1].handle : 0) ||
            t->handle / WT_HANDLE_STEP > sim->clock.handles || t->words.first < taken ||
            !wt_range_fits(t->words, words->count) || t->words.count != words_of(t) || t->corners == 0 ||
            !wt_frame_exists(sim, t->frame) || !polygons_sound(t, wt_tile_polygons(sim, t)))
            return false;
        taken = t->words.first + t->words.count;
    }
    return taken == words->count;
}

static bool is_for(const wt_sim *sim, const wt_tile_record *tile, uint32_t body, uint32_t frame)
{
    const wt_tables *tables = &sim->tables;
    if (tile->frame != frame || tile->archetype == 0 || body == WT_NONE)
        return tile->frame == frame;
    const uint32_t archetype = WT_FIND(tables, archetypes, tile->archetype);
    const uint32_t gait = archetype == WT_NONE ? WT_NONE : tables->archetypes[archetype].gait;
    return gait != WT_NONE && tables->gaits[gait].body == body;
}

bool wt_has_tiles(const wt_sim *sim, uint32_t body, uint32_t frame)
{
    const wt_list *tiles = &sim->lists[WT_LIST_TILES];
    for (uint32_t i = 0; i < tiles->count; i++)
        if (is_for(sim, wt_list_at(tiles, i), body, frame))
            return true;
    return false;
}

const wt_tile_record *wt_tile_for(const wt_sim *sim, wits_handle handle, uint32_t body, uint32_t frame)
{
    const wt_list *tiles = &sim->lists[WT_LIST_TILES];
    const uint32_t at = wt_list_search(tiles, handle);
    const wt_tile_record *tile = at < tiles->count ? wt_list_at(tiles, at) : NULL;
    return tile && tile->handle == handle && is_for(sim, tile, body, frame) ? tile : NULL;
}
