/* A quilt's patches as they were given. sewing.c makes its mesh of them. */
#include "nav/quilt.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/sim.h"
#include "nav/live_boxes.h"

#include <string.h>

wt_quilt *wt_quilt_create(const wits_allocator *allocator)
{
    wt_quilt *q = wt_allocate(allocator, 1, sizeof *q);
    if (q)
        q->mesh = (wits_navmesh){*allocator, .queue_room = 256, .least_cost = 1, .uniform = true, .is_quilt = true};
    return q;
}

static void release_patch(const wits_allocator *allocator, wt_patch *patch)
{
    wt_release(allocator, patch->swatches);
    wt_release(allocator, patch->floors);
    wt_release(allocator, patch->corners);
    *patch = (wt_patch){0};
}

void wt_quilt_destroy(wt_quilt *q)
{
    if (!q)
        return;
    const wits_allocator allocator = q->mesh.allocator;
    for (uint32_t i = 0; i < q->patch_room; i++)
        release_patch(&allocator, &q->patches[i]);
    wt_census_release(&q->census, &allocator);
    void *const blocks[] = {q->mesh.polygons,
                            q->mesh.edges,
                            q->mesh.corners,
                            q->mesh.triangles,
                            q->mesh.tree.nodes,
                            q->mesh.tree.links,
                            q->patches,
                            q->entries,
                            q->hems,
                            q->tree.nodes,
                            q->tree.links,
                            q->patch_runs.next,
                            q->polygon_runs.next,
                            q->edge_runs.next,
                            q->triangle_runs.next,
                            q->dirty.items,
                            q->changed.items,
                            q->near.items,
                            q->counts.items,
                            q->indices.items,
                            q->vertices,
                            q};
    for (size_t i = 0; i < WT_COUNT(blocks); i++)
        wt_release(&allocator, blocks[i]);
}

static uint32_t place_of(const wt_quilt *q, uint64_t key)
{
    return wt_list_search(&(wt_list){q->entries, q->count, .size = sizeof *q->entries}, key);
}

wt_patch *wt_quilt_find(const wt_quilt *q, uint64_t key)
{
    const uint32_t at = place_of(q, key);
    return at < q->count && q->entries[at].key == key ? &q->patches[q->entries[at].patch] : NULL;
}

wt_box wt_quilt_reach(wt_box box)
{
    const float farthest = wt_max(wt_max(-box.low.x, box.high.x), wt_max(-box.low.z, box.high.z));
    const float flat = 0.01f + 1e-6f * farthest;
    const wits_vec3 margin = {flat, 0.15f, flat};
    return (wt_box){wt_sub(box.low, margin), wt_add(box.high, margin), box.item, 0};
}

/* Marks a patch and those that touch it. */
static bool mark_round(wt_quilt *q, uint32_t patch)
{
    const wt_box reach = wt_quilt_reach(*wt_live_box_of(&q->tree, patch));
    uint32_t cursor = 0, near;
    while ((near = wt_box_tree_next(&q->tree, &reach, &cursor)) != WT_NONE) {
        if (!q->patches[near].dirty && !wt_numbers_push(&q->mesh.allocator, &q->dirty, near))
            return false;
        q->patches[near].dirty = true;
    }
    return true;
}

static bool remove_patch(wt_quilt *q, wt_patch *patch)
{
    const uint32_t index = (uint32_t)(patch - q->patches), at = place_of(q, patch->key);
    if (!mark_round(q, index) || !wt_quilt_unpick(q, patch))
        return false;
    wt_live_boxes_remove(&q->tree, index);
    wt_runs_give_back(&q->triangle_runs, &patch->triangles);
    wt_runs_give_back(&q->patch_runs, &(wt_range){index, 1});
    memmove(q->entries + at, q->entries + at + 1, (--q->count - at) * sizeof *q->entries);
    release_patch(&q->mesh.allocator, patch);
    return true;
}

static bool copy_floors(wt_quilt *q, wt_patch *patch, const wits_polygons *input)
{
    wits_navmesh *mesh = &q->mesh, own = {mesh->allocator};
    patch->floors = wt_allocate(&mesh->allocator, input->polygon_count, sizeof *patch->floors);
    bool ok = patch->floors && wt_nav_copy_floors(&own, input, patch->floors);
    patch->triangles.count = own.triangle_count;
    ok = ok && wt_runs_take(&q->triangle_runs, &mesh->allocator, &patch->triangles) &&
         wt_reserve(&mesh->allocator, &mesh->triangles, &mesh->triangle_count, q->triangle_runs.end,
                    sizeof *mesh->triangles);
    if (ok && own.triangle_count > 0)
        memcpy(mesh->triangles + patch->triangles.first, own.triangles, own.triangle_count * sizeof *own.triangles);
    wt_release(&mesh->allocator, own.triangles);
    return ok;
}

/* Widens `whole` to hold them. */
static bool copy_swatches(wt_quilt *q, wt_patch *patch, const wits_polygons *input, wt_box *whole)
{
    uint32_t corners = 0;
    for (uint32_t i = 0; i < input->polygon_count; i++)
        corners += input->corner_counts[i];
    patch->swatches = wt_allocate(&q->mesh.allocator, input->polygon_count, sizeof *patch->swatches);
    patch->corners = wt_allocate(&q->mesh.allocator, corners, sizeof *patch->corners);
    if (!patch->swatches || !patch->corners)
        return false;
    patch->swatch_count = input->polygon_count;
    for (uint32_t i = 0, at = 0; i < input->polygon_count; i++) {
        wt_swatch *swatch = &patch->swatches[i];
        *swatch = (wt_swatch){wt_box_at(input->vertices[input->corners[at]], i), {at, input->corner_counts[i]}};
        for (; at < swatch->corners.first + swatch->corners.count; at++) {
            patch->corners[at] = input->vertices[input->corners[at]];
            wt_box_include(&swatch->box, patch->corners[at]);
            wt_box_include(whole, patch->corners[at]);
        }
    }
    return true;
}

static bool add_patch(wt_quilt *q, uint64_t key, uint64_t hash, const wits_polygons *input)
{
    const wits_allocator *allocator = &q->mesh.allocator;
    wt_range run = {0, 1};
    if (!wt_runs_take(&q->patch_runs, allocator, &run) ||
        !wt_reserve(allocator, &q->patches, &q->patch_room, q->patch_runs.end, sizeof *q->patches) ||
        !wt_reserve(allocator, &q->entries, &q->entry_room, (size_t)q->count + 1, sizeof *q->entries))
        return false;
    const uint32_t at = place_of(q, key);
    memmove(q->entries + at + 1, q->entries + at, (q->count++ - at) * sizeof *q->entries);
    q->entries[at] = (wt_patch_entry){key, run.first};
    wt_patch *patch = &q->patches[run.first];
    *patch = (wt_patch){key, hash};
    wt_box box = wt_box_at(input->vertices[input->corners[0]], run.first);
    return copy_swatches(q, patch, input, &box) && copy_floors(q, patch, input) &&
           wt_live_boxes_add(&q->tree, allocator, box) && mark_round(q, run.first);
}

wits_result wt_quilt_set(wt_quilt *q, uint64_t key, uint64_t hash, const wits_polygons *polygons, wits_error *error)
{
    wt_patch *old = wt_quilt_find(q, key);
    return (!old || remove_patch(q, old)) && (polygons->polygon_count == 0 || add_patch(q, key, hash, polygons))
               ? WITS_OK
               : wt_fail(error, WITS_ERROR_MEMORY, "out of memory for joining tiles");
}
