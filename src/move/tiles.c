#include "move/tiles.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"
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

static uint64_t sum_of(const uint32_t *numbers, uint32_t count)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; numbers && i < count; i++)
        sum += numbers[i];
    return sum;
}

static uint64_t words_of(const wt_tile_record *t)
{
    return 3 * (uint64_t)t->vertices + 2 * (uint64_t)t->polygons + t->corners + 3 * (uint64_t)t->triangles;
}

static void count_in(wt_tile_record *t, const wits_polygons *p)
{
    t->vertices += p->vertex_count;
    t->polygons += p->polygon_count;
    t->corners += (uint32_t)sum_of(p->corner_counts, p->polygon_count);
    t->triangles += (uint32_t)sum_of(p->detail_counts, p->polygon_count);
}

static wits_polygons view_of(const wt_tile_record *t, const uint32_t *words)
{
    const uint32_t *counts = words + 3 * (size_t)t->vertices, *corners = counts + 2 * (size_t)t->polygons;
    return (wits_polygons){(const wits_vec3 *)words, corners,     counts,     corners + t->corners,
                           counts + t->polygons,     t->vertices, t->polygons};
}

static wits_polygons polygons_at(const wt_sim *sim, const wt_tile_record *t)
{
    return view_of(t, (const uint32_t *)sim->lists[WT_LIST_TILE_WORDS].items + t->words.first);
}

/* Copies polygons into the words of `whole`, after the `done` that are there already. */
static void copy_in(const wt_tile_record *whole, uint32_t *words, wt_tile_record *done, const wits_polygons *p)
{
    const wt_tile_record before = *done;
    uint32_t *counts = words + 3 * (size_t)whole->vertices, *corners = counts + 2 * (size_t)whole->polygons;
    count_in(done, p);
    if (p->vertex_count > 0)
        memcpy(words + 3 * (size_t)before.vertices, p->vertices, p->vertex_count * sizeof *p->vertices);
    for (uint32_t i = 0; i < p->polygon_count; i++) {
        counts[before.polygons + i] = p->corner_counts[i];
        counts[whole->polygons + before.polygons + i] = p->detail_counts ? p->detail_counts[i] : 0;
    }
    for (uint32_t i = before.corners; i < done->corners; i++)
        corners[i] = p->corners[i - before.corners] + before.vertices;
    for (size_t i = 0; p->detail && i < 3 * (size_t)(done->triangles - before.triangles); i++)
        corners[whole->corners + 3 * (size_t)before.triangles + i] = p->detail[i] + before.vertices;
}

static void note_change(wt_sim *sim, const wt_tile_record *tile)
{
    const wits_polygons p = polygons_at(sim, tile);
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
    copy_in(&record, wt_list_at(words, words->count), &(wt_tile_record){0}, &tile->polygons);
    record.hash = wits_hash_bytes(0, wt_list_at(words, words->count), record.words.count * sizeof(uint32_t));
    words->count += record.words.count;
    *(wt_tile_record *)wt_list_at(tiles, tiles->count++) = record;
    note_change(sim, &record);
    return true;
}

bool wt_tile_remove(wt_sim *sim, wits_handle handle)
{
    wt_list *tiles = &sim->lists[WT_LIST_TILES], *words = &sim->lists[WT_LIST_TILE_WORDS];
    wt_tile_record *records = tiles->items;
    const uint32_t at = wt_list_search(tiles, handle);
    if (at == tiles->count || records[at].handle != handle)
        return false;
    note_change(sim, &records[at]);
    const wt_range gone = records[at].words;
    words->count -= gone.count;
    memmove(wt_list_at(words, gone.first), wt_list_at(words, gone.first + gone.count),
            (words->count - gone.first) * sizeof(uint32_t));
    wt_list_remove(tiles, at);
    for (uint32_t i = at; i < tiles->count; i++)
        records[i].words.first -= gone.count;
    return true;
}

bool wt_tiles_sound(const wt_sim *sim)
{
    const wt_list *tiles = &sim->lists[WT_LIST_TILES], *words = &sim->lists[WT_LIST_TILE_WORDS];
    uint32_t taken = 0;
    for (uint32_t i = 0; i < tiles->count; i++) {
        const wt_tile_record *t = wt_list_at(tiles, i);
        if (t->words.first != taken || !wt_range_fits(t->words, words->count) || t->words.count != words_of(t) ||
            t->corners == 0 || !wt_frame_exists(sim, t->frame))
            return false;
        const wits_polygons p = polygons_at(sim, t);
        bool sound =
            sum_of(p.corner_counts, t->polygons) == t->corners && sum_of(p.detail_counts, t->polygons) == t->triangles;
        for (uint32_t k = 0; sound && k < t->corners; k++)
            sound = p.corners[k] < t->vertices;
        if (!sound)
            return false;
        taken += t->words.count;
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

uint64_t wt_tiles_hash(const wt_sim *sim, uint32_t body, uint32_t frame)
{
    const wt_list *tiles = &sim->lists[WT_LIST_TILES];
    uint64_t hash = 0;
    for (uint32_t i = 0; i < tiles->count; i++)
        if (is_for(sim, wt_list_at(tiles, i), body, frame))
            hash = wt_mix(hash, ((const wt_tile_record *)tiles->items)[i].hash) | 1;
    return hash;
}

/* The pack's mesh and then each tile; one that has no part in this mesh is empty. */
static wits_polygons part_at(const wt_sim *sim, uint32_t index, uint32_t baked, uint32_t body, uint32_t frame)
{
    if (index == 0)
        return baked == WT_NONE ? (wits_polygons){0} : wt_polygons_of(&sim->tables, &sim->tables.meshes[baked]);
    const wt_tile_record *tile = wt_list_at(&sim->lists[WT_LIST_TILES], index - 1);
    return is_for(sim, tile, body, frame) ? polygons_at(sim, tile) : (wits_polygons){0};
}

wits_result wt_tiles_join(const wt_sim *sim, uint32_t baked, uint32_t body, uint32_t frame, wits_navmesh **mesh,
                          wits_error *error)
{
    const uint32_t parts = sim->lists[WT_LIST_TILES].count + 1;
    wt_tile_record whole = {0}, done = {0};
    for (uint32_t i = 0; i < parts; i++)
        count_in(&whole, (wits_polygons[]){part_at(sim, i, baked, body, frame)});
    uint32_t *words = wt_allocate(&sim->allocator, words_of(&whole), sizeof *words);
    if (!words)
        return wt_fail(error, WITS_ERROR_MEMORY, "out of memory for joining tiles");
    for (uint32_t i = 0; i < parts; i++)
        copy_in(&whole, words, &done, (wits_polygons[]){part_at(sim, i, baked, body, frame)});
    wits_error fault = {0};
    *mesh = wits_navmesh_create(&(wits_navmesh_def){sizeof(wits_navmesh_def), view_of(&whole, words), sim->allocator},
                                &fault);
    wt_release(&sim->allocator, words);
    return *mesh ? WITS_OK : wt_fail(error, fault.result, "with all its tiles, %.200s", fault.message);
}
