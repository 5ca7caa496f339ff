/* Makes a quilt's mesh. A patch is cut into outlines together with the polygons of others that touch it, in the order
 * of their keys. Both sides of a seam then have the same vertices, and are joined edge by edge. */
#include "core/error.h"
#include "core/memory.h"
#include "nav/corners.h"
#include "nav/live_boxes.h"
#include "nav/outlines.h"
#include "nav/quilt.h"

#include <float.h>

static bool note(wt_quilt *q, uint32_t polygon)
{
    return wt_numbers_push(&q->mesh.allocator, &q->changed, polygon);
}

bool wt_quilt_unpick(wt_quilt *q, wt_patch *patch)
{
    wits_navmesh *mesh = &q->mesh;
    bool ok = true;
    for (uint32_t e = patch->edges.first; e < patch->edges.first + patch->edges.count; e++) {
        const wt_nav_edge *edge = &mesh->edges[e];
        if (q->hems[e].shared && edge->twin != WT_NONE) {
            mesh->edges[edge->twin].twin = mesh->edges[edge->twin].across = WT_NONE;
            ok = ok && note(q, edge->across);
        }
    }
    for (uint32_t p = patch->polygons.first; p < patch->polygons.first + patch->polygons.count; p++) {
        wt_live_boxes_remove(&mesh->tree, p);
        mesh->polygons[p] = (wt_nav_polygon){0};
        ok = ok && note(q, p);
    }
    mesh->queue_room -= patch->edges.count;
    wt_runs_give_back(&q->polygon_runs, &patch->polygons);
    wt_runs_give_back(&q->edge_runs, &patch->edges);
    return ok;
}

/* Lists in `near`, by key. */
static bool list_patches(wt_quilt *q, const wt_box *reach)
{
    uint32_t cursor = 0, found;
    q->near.count = 0;
    while ((found = wt_box_tree_next(&q->tree, reach, &cursor)) != WT_NONE) {
        if (!wt_numbers_push(&q->mesh.allocator, &q->near, found))
            return false;
        uint32_t *at = q->near.items + q->near.count - 1;
        for (; at > q->near.items && q->patches[at[-1]].key > q->patches[found].key; at--)
            *at = at[-1];
        *at = found;
    }
    return true;
}

static bool gather_swatch(wt_quilt *q, const wt_patch *patch, wt_range corners)
{
    const wits_allocator *allocator = &q->mesh.allocator;
    const size_t end = (size_t)q->indices.count + corners.count;
    if (!wt_numbers_push(allocator, &q->counts, corners.count) ||
        !wt_reserve(allocator, &q->vertices, &q->vertex_room, end, sizeof *q->vertices) ||
        !wt_reserve(allocator, &q->indices.items, &q->indices.room, end, sizeof(uint32_t)))
        return false;
    for (uint32_t i = 0; i < corners.count; i++, q->indices.count++) {
        q->vertices[q->indices.count] = patch->corners[corners.first + i];
        q->indices.items[q->indices.count] = q->indices.count;
    }
    return true;
}

/* Lists a patch's polygons among those that touch it. `first` gets the place of its own. */
static bool gather(wt_quilt *q, uint32_t index, uint32_t *first)
{
    const wt_box reach = wt_quilt_reach(*wt_live_box_of(&q->tree, index));
    bool ok = list_patches(q, &reach);
    q->counts.count = q->indices.count = 0;
    for (uint32_t i = 0; ok && i < q->near.count; i++) {
        const wt_patch *patch = &q->patches[q->near.items[i]];
        *first = q->near.items[i] == index ? q->counts.count : *first;
        for (uint32_t k = 0; ok && k < patch->swatch_count; k++)
            ok = !wt_boxes_meet(&patch->swatches[k].box, &reach) || gather_swatch(q, patch, patch->swatches[k].corners);
    }
    return ok;
}

static bool make_room(wt_quilt *q, wt_patch *patch)
{
    wits_navmesh *mesh = &q->mesh;
    const wits_allocator *allocator = &mesh->allocator;
    const bool ok =
        wt_runs_take(&q->polygon_runs, allocator, &patch->polygons) &&
        wt_runs_take(&q->edge_runs, allocator, &patch->edges) &&
        wt_reserve(allocator, &mesh->polygons, &mesh->polygon_count, q->polygon_runs.end, sizeof *mesh->polygons) &&
        wt_reserve(allocator, &mesh->edges, &mesh->edge_count, q->edge_runs.end, sizeof *mesh->edges) &&
        wt_reserve(allocator, &mesh->corners, &mesh->corner_capacity, mesh->edge_count, sizeof *mesh->corners) &&
        wt_reserve(allocator, &q->hems, &q->hem_room, mesh->edge_count, sizeof *q->hems);
    mesh->base_count = mesh->polygon_count;
    mesh->corner_count = mesh->edge_count;
    mesh->queue_room += patch->edges.count;
    return ok;
}

/* Outlines keep the order of their sources, so a patch's own lie together, as do their sides. */
static bool lay(wt_quilt *q, wt_patch *patch, const wt_outlines *all, uint32_t first_source)
{
    wits_navmesh *mesh = &q->mesh;
    uint32_t first = 0, end = 0;
    for (uint32_t o = 0; o < all->count; o++) {
        first += all->items[o].source < first_source;
        end += all->items[o].source < first_source + patch->swatch_count;
    }
    if (first == end)
        return true;
    const uint32_t first_side = all->items[first].first,
                   end_side = end < all->count ? all->items[end].first : all->side_count;
    patch->polygons.count = end - first;
    patch->edges.count = end_side - first_side;
    if (!make_room(q, patch))
        return false;
    const uint32_t to_polygon = patch->polygons.first - first, to_edge = patch->edges.first - first_side;
    wt_box leaf = {0};
    for (uint32_t s = first_side; s < end_side; s++) {
        const wt_side *side = &all->sides[s];
        const wt_outline *outline = &all->items[side->outline];
        const wt_nav_floor *floor = &patch->floors[outline->source - first_source];
        const wits_vec3 at = q->vertices[side->from];
        const uint32_t p = side->outline + to_polygon;
        const bool last = s + 1 == end_side || side[1].outline != side->outline;
        const bool inner = side->twin >= first_side && side->twin < end_side;
        mesh->edges[s + to_edge] = (wt_nav_edge){at.x,
                                                 at.z,
                                                 (last ? outline->first : s + 1) + to_edge,
                                                 inner ? side->twin + to_edge : WT_NONE,
                                                 inner ? all->sides[side->twin].outline + to_polygon : WT_NONE,
                                                 WT_NONE,
                                                 WT_NONE};
        q->hems[s + to_edge] = (wt_hem){at.y, !inner && side->twin != WT_NONE};
        if (s == outline->first)
            leaf = wt_box_at((wits_vec3){at.x, floor->low, at.z}, p);
        wt_box_include(&leaf, (wits_vec3){at.x, floor->high, at.z});
        if (!last)
            continue;
        mesh->polygons[p] = (wt_nav_polygon){outline->first + to_edge,
                                             s + 1 - outline->first,
                                             patch->triangles.first + floor->first,
                                             floor->count,
                                             floor->low,
                                             WT_NONE,
                                             .cost = 1,
                                             .base = p,
                                             .pieces = {p, 1},
                                             .outer = WT_NONE};
        if (!wt_live_boxes_add(&mesh->tree, &mesh->allocator, leaf) || !note(q, p))
            return false;
    }
    return true;
}

static bool is_same_start(const wt_quilt *q, uint32_t a, uint32_t b)
{
    const wt_nav_edge *edges = q->mesh.edges;
    return edges[a].x == edges[b].x && edges[a].z == edges[b].z && q->hems[a].height == q->hems[b].height;
}

static bool join(wt_quilt *q, const wt_box_tree *tree, uint32_t polygon, uint32_t e)
{
    wt_nav_edge *edges = q->mesh.edges;
    const wt_box plumb = {{edges[e].x, -FLT_MAX, edges[e].z}, {edges[e].x, FLT_MAX, edges[e].z}};
    uint32_t cursor = 0, other;
    while ((other = wt_box_tree_next(tree, &plumb, &cursor)) != WT_NONE) {
        const wt_nav_polygon *p = &q->mesh.polygons[other];
        for (uint32_t t = p->first_edge; t < p->first_edge + p->edge_count; t++) {
            if (!q->hems[t].shared || edges[t].twin != WT_NONE || !is_same_start(q, e, edges[t].next) ||
                !is_same_start(q, t, edges[e].next))
                continue;
            edges[e].twin = t;
            edges[e].across = other;
            edges[t].twin = e;
            edges[t].across = polygon;
            return note(q, other);
        }
    }
    return true;
}

static bool join_patch(wt_quilt *q, const wt_patch *patch)
{
    wt_box column = wt_quilt_reach(*wt_live_box_of(&q->tree, (uint32_t)(patch - q->patches)));
    column.low.y = -FLT_MAX;
    column.high.y = FLT_MAX;
    const wt_box_tree tree = wt_live_boxes_within(&q->mesh.tree, &column);
    bool ok = true;
    for (uint32_t p = patch->polygons.first; p < patch->polygons.first + patch->polygons.count; p++) {
        const wt_nav_polygon *polygon = &q->mesh.polygons[p];
        for (uint32_t e = polygon->first_edge; ok && e < polygon->first_edge + polygon->edge_count; e++)
            ok = !q->hems[e].shared || join(q, &tree, p, e);
    }
    return ok;
}

static wits_result remake(wt_quilt *q, uint32_t index, wits_error *error)
{
    wt_patch *patch = &q->patches[index];
    uint32_t first = 0;
    if (!gather(q, index, &first))
        return WITS_ERROR_MEMORY;
    const wits_polygons input = {q->vertices, q->indices.items, q->counts.items, .vertex_count = q->indices.count,
                                 .polygon_count = q->counts.count};
    wt_outlines outlines;
    wits_result result = wt_outlines_build(&outlines, &input, &q->mesh.allocator, error);
    if (result == WITS_OK && !(lay(q, patch, &outlines, first) && join_patch(q, patch)))
        result = WITS_ERROR_MEMORY;
    wt_outlines_release(&outlines, &q->mesh.allocator);
    return result;
}

/* A new polygon starts with no corners, so only its walls need be gone round. */
static void mend_corners(wt_quilt *q)
{
    wits_navmesh *mesh = &q->mesh;
    for (uint32_t i = 0; i < q->changed.count; i++) {
        const wt_nav_polygon *p = &mesh->polygons[q->changed.items[i]];
        for (uint32_t e = p->first_edge; e < p->first_edge + p->edge_count; e++)
            if (p->component != WT_NONE || mesh->edges[e].twin == WT_NONE)
                wt_nav_find_corner(mesh, q->changed.items[i], e);
    }
}

/* It changes only when the mesh's reach doubles, since all that was cut from it must then be cut again. */
static float tolerance_of(const wt_quilt *q)
{
    float reach = 1024;
    const wt_box *all = q->count > 0 ? &q->tree.nodes[q->tree.root] : NULL;
    while (all && reach < wt_max(wt_max(-all->low.x, all->high.x), wt_max(-all->low.z, all->high.z)))
        reach *= 2;
    return WT_BASE_TOLERANCE + reach * FLT_EPSILON;
}

wits_result wt_quilt_sew(wt_quilt *q, wits_error *error)
{
    wits_error fault = {0};
    wits_result result = WITS_OK;
    for (uint32_t i = 0; result == WITS_OK && i < q->dirty.count; i++)
        result = wt_quilt_unpick(q, &q->patches[q->dirty.items[i]]) ? WITS_OK : WITS_ERROR_MEMORY;
    for (uint32_t i = 0; result == WITS_OK && i < q->dirty.count; i++) {
        wt_patch *patch = &q->patches[q->dirty.items[i]];
        result = patch->dirty ? remake(q, q->dirty.items[i], &fault) : WITS_OK;
        patch->dirty = false;
    }
    q->dirty.count = 0;
    if (result != WITS_OK && result != WITS_ERROR_MEMORY)
        return wt_fail(error, result, "where tiles meet, %.200s", fault.message);
    q->mesh.tolerance = tolerance_of(q);
    if (result == WITS_OK)
        mend_corners(q);
    return result == WITS_OK && wt_nav_mend_components(&q->mesh, &q->census, q->changed.items, q->changed.count)
               ? WITS_OK
               : wt_fail(error, WITS_ERROR_MEMORY, "out of memory for joining tiles");
}
