/* Keeps an overlay in step with its cuts and its base, by finding the base polygons that a change touches. */
#include "nav/overlay.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/sim.h"
#include "nav/live_boxes.h"

#include <float.h>
#include <string.h>

enum {
    SPARE_LITTER = 4096,
    MOST_CUTS = 1 << 20
};

bool wt_overlay_reserve(wits_overlay *o, void *array, uint32_t *room, size_t count, size_t size)
{
    o->out_of_memory |= !wt_reserve(&o->mesh.allocator, array, room, count, size);
    return !o->out_of_memory;
}

bool wt_numbers_add(wits_overlay *o, wt_numbers *numbers, uint32_t number)
{
    o->out_of_memory = o->out_of_memory || !wt_numbers_push(&o->mesh.allocator, numbers, number);
    return !o->out_of_memory;
}

/* Back to the uncut mesh, but for what links have made of its polygons. */
static void start_afresh(wits_overlay *o)
{
    wits_navmesh *mesh = &o->mesh;
    const wits_navmesh *base = o->base;
    mesh->polygon_count = base->polygon_count;
    mesh->edge_count = base->edge_count;
    mesh->corner_count = base->corner_count;
    mesh->component_count = base->component_count;
    for (uint32_t p = 0; p < base->polygon_count; p++) {
        const wt_nav_polygon old = mesh->polygons[p];
        mesh->polygons[p] = base->polygons[p];
        if (mesh->link_count > 0) {
            mesh->polygons[p].links = old.links;
            mesh->polygons[p].pocket_size = old.pocket_size;
        }
    }
    if (base->edge_count > 0)
        memcpy(mesh->edges, base->edges, base->edge_count * sizeof *mesh->edges);
    if (base->corner_count > 0)
        memcpy(mesh->corners, base->corners, base->corner_count * sizeof *mesh->corners);
}

static uint64_t size_of(const wits_navmesh *mesh)
{
    return (uint64_t)mesh->edge_count + mesh->corner_count;
}

bool wt_overlay_is_littered(const wits_overlay *o)
{
    return size_of(&o->mesh) > o->most_litter;
}

static void count_areas(wits_overlay *o)
{
    o->area_count = 0;
    o->mesh.least_cost = 1;
    for (uint32_t i = 0; i < o->cutter_count; i++) {
        const float cost = o->cutters[i].cut.cost;
        o->area_count += cost > 0;
        o->mesh.least_cost = cost > 0 ? wt_min(o->mesh.least_cost, cost) : o->mesh.least_cost;
    }
}

void wt_overlay_sum_up(wits_overlay *o)
{
    wits_navmesh *mesh = &o->mesh;
    const uint32_t areas = o->area_count;
    mesh->is_cut = o->cutter_count > 0;
    mesh->uniform = areas == 0;
    mesh->queue_room = o->base->queue_room + 32 * o->cutter_count + 4 * o->filed_count +
                       (areas == 0 ? 0 : 16384 + 512 * (areas < 256 ? areas : 256));
}

bool wt_overlay_follow(wits_overlay *o, const wt_numbers *changed)
{
    wits_navmesh *mesh = &o->mesh;
    const wits_navmesh *base = o->base;
    if (base->polygon_count != mesh->base_count || base->edge_count != o->base_edges ||
        base->tolerance != mesh->tolerance || wt_overlay_is_littered(o))
        return false;
    mesh->tree = base->tree;
    mesh->triangles = base->triangles;
    wt_begin_mending(o);
    wt_box all = WT_NO_BOX;
    for (uint32_t i = 0; i < changed->count; i++) {
        const uint32_t p = changed->items[i];
        const wt_range old = mesh->polygons[p].pieces;
        const wt_nav_polygon *now = &base->polygons[p];
        for (uint32_t k = old.first; k < old.first + old.count; k++)
            mesh->polygons[k].cost = 0;
        if (mesh->polygons[p].edge_count > 0)
            wt_box_widen(&all, &o->boxes[p]);
        mesh->polygons[p] = *now;
        if (now->cost == 0)
            continue;
        memcpy(mesh->edges + now->first_edge, base->edges + now->first_edge, now->edge_count * sizeof *mesh->edges);
        o->boxes[p] = *wt_live_box_of(&base->tree, p);
        wt_box_widen(&all, &o->boxes[p]);
        wt_mark_dirty(o, p);
    }
    wt_mend_dirty(o);
    if (o->given_count > 0 && !o->out_of_memory)
        wt_refile_links(o, &all);
    wt_overlay_sum_up(o);
    return !o->out_of_memory;
}

wits_result wt_overlay_give_up(wits_overlay *o, wits_error *error)
{
    o->cutter_count = o->given_count = o->filed_count = o->mesh.link_count = 0;
    o->out_of_memory = false;
    start_afresh(o);
    count_areas(o);
    wt_overlay_sum_up(o);
    return wt_fail(error, WITS_ERROR_MEMORY, "out of memory for changing a navmesh");
}

/* What makes no sense in a cut, or NULL. */
static const char *accept(const wits_cut *cut, float tolerance, wt_cutter *cutter)
{
    const uint32_t count = cut->corner_count;
    if (count < 3 || count > WITS_CUT_CORNERS)
        return "needs from 3 to 16 corners";
    if (!(cut->bottom <= cut->top) || !(cut->cost == 0 || (cut->cost >= 0.01f && cut->cost <= 1000)))
        return "needs a bottom that is not above its top, and a cost of 0 or from 0.01 to 1000";
    *cutter = (wt_cutter){{cut->id, .corner_count = count, cut->bottom, cut->top, cut->cost},
                          {{FLT_MAX, cut->bottom, FLT_MAX}, {-FLT_MAX, cut->top, -FLT_MAX}}};
    uint32_t lefts = 0, rights = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float *a = cut->corners[i], *b = cut->corners[(i + 1) % count], *c = cut->corners[(i + 2) % count];
        if (!wt_in_range((wits_vec3){a[0], 0, a[1]}) || (a[0] == b[0] && a[1] == b[1]))
            return "has a corner that is repeated, is not a number or is over 10,000 km out";
        const wt_xz from = {a[0], a[1]}, to = {c[0], c[1]};
        const double side = wt_xz_side(from, (wt_xz){b[0], b[1]}, to), slack = tolerance * wt_xz_distance(from, to);
        lefts += side > slack;
        rights += side < -slack;
        wt_box_include(&cutter->box, (wits_vec3){a[0] - 4 * tolerance, cut->top, a[1] - 4 * tolerance});
        wt_box_include(&cutter->box, (wits_vec3){a[0] + 4 * tolerance, cut->top, a[1] + 4 * tolerance});
    }
    for (uint32_t i = 0; i < count; i++)
        memcpy(cutter->cut.corners[i], cut->corners[rights > 0 ? count - 1 - i : i], sizeof cut->corners[i]);
    return lefts > 0 && rights > 0 ? "is not convex" : NULL;
}

bool wt_cut_is_sound(const wits_cut *cut)
{
    wt_cutter cutter;
    return !accept(cut, 0.002f, &cutter);
}

static bool is_same(const wits_cut *a, const wits_cut *b)
{
    bool same = a->corner_count == b->corner_count && a->bottom == b->bottom && a->top == b->top && a->cost == b->cost;
    for (uint32_t i = 0; same && i < a->corner_count; i++)
        same = a->corners[i][0] == b->corners[i][0] && a->corners[i][1] == b->corners[i][1];
    return same;
}

static void mark_differences(wits_overlay *o, wt_range old, uint32_t count)
{
    const uint32_t end = old.first + old.count;
    for (uint32_t was = old.first, now = 0; was < end || now < count;) {
        const bool goes = now == count || (was < end && o->cutters[was].cut.id <= o->incoming[now].cut.id);
        const bool comes = !goes || (now < count && o->cutters[was].cut.id == o->incoming[now].cut.id);
        const bool stays = goes && comes && is_same(&o->cutters[was].cut, &o->incoming[now].cut);
        if (goes && !stays)
            wt_mark_dirty_under(o, &o->cutters[was]);
        if (comes && !stays)
            wt_mark_dirty_under(o, &o->incoming[now]);
        was += goes;
        now += comes;
    }
}

wt_range wt_span_of_ids(const void *records, uint32_t count, size_t size, uint64_t first, uint64_t last)
{
    const wt_list list = {(void *)records, count, .size = (uint32_t)size};
    const uint32_t at = wt_list_search(&list, first);
    return (wt_range){at, wt_list_search(&list, last + 1) - at};
}

static bool has_areas(const wt_cutter *cutters, wt_range range)
{
    for (uint32_t i = range.first; i < range.first + range.count; i++)
        if (cutters[i].cut.cost > 0)
            return true;
    return false;
}

/* Puts the incoming cutters in the place of some. */
static void swap_cutters(wits_overlay *o, wt_range old, uint32_t count)
{
    const uint32_t tail = o->cutter_count - old.first - old.count;
    const bool areas_change = has_areas(o->cutters, old) || has_areas(o->incoming, (wt_range){0, count});
    wt_begin_mending(o);
    mark_differences(o, old, count);
    if (tail > 0)
        memmove(o->cutters + old.first + count, o->cutters + old.first + old.count, tail * sizeof *o->cutters);
    if (count > 0)
        memcpy(o->cutters + old.first, o->incoming, count * sizeof *o->cutters);
    o->cutter_count = old.first + count + tail;
    if (areas_change)
        count_areas(o);
    if (o->dirty.count == 0)
        return;
    const wt_box changed = wt_mend_dirty(o);
    if (!o->out_of_memory)
        wt_land_links(o, &changed);
}

/* The `old` cutters must be all of them if the overlay is littered. */
static wits_result set_cuts(wits_overlay *o, wt_range old, const wits_cut *cuts, uint32_t count, wits_error *error)
{
    const size_t total = (size_t)o->cutter_count - old.count + count;
    if (!wt_overlay_reserve(o, &o->incoming, &o->incoming_room, count, sizeof *o->incoming) ||
        !wt_overlay_reserve(o, &o->cutters, &o->cutter_room, total, sizeof *o->cutters))
        return wt_overlay_give_up(o, error);
    for (uint32_t i = 0; i < count; i++) {
        const char *fault = i > 0 && cuts[i].id <= cuts[i - 1].id
                                ? "has an id that is not above the one before"
                                : accept(&cuts[i], o->mesh.tolerance, &o->incoming[i]);
        if (fault)
            return wt_fail(error, WITS_ERROR_ARGUMENT, "cut %u %s", (unsigned)i, fault);
    }
    const bool afresh = o->cutter_count == 0 || wt_overlay_is_littered(o);
    if (wt_overlay_is_littered(o)) {
        start_afresh(o);
        wt_land_links(o, NULL);
        o->cutter_count = old.count = 0;
        count_areas(o);
    }
    const uint64_t before = size_of(&o->mesh);
    swap_cutters(o, old, count);
    if (afresh)
        o->most_litter = size_of(o->base) * 3 / 2 + 4 * (size_of(&o->mesh) - before) + SPARE_LITTER;
    wt_overlay_sum_up(o);
    return o->out_of_memory ? wt_overlay_give_up(o, error) : WITS_OK;
}

wits_result wits_overlay_set_cuts(wits_overlay *overlay, const wits_cut *cuts, uint32_t count, wits_error *error)
{
    if (!overlay || (count > 0 && !cuts) || count > MOST_CUTS)
        return wt_fail(error, WITS_ERROR_ARGUMENT, "this needs an overlay, and up to 1048576 cuts");
    uint64_t mode = wt_float_mode_enter();
    wits_result result = set_cuts(overlay, (wt_range){0, overlay->cutter_count}, cuts, count, error);
    wt_float_mode_leave(mode);
    return result;
}

wits_result wt_overlay_splice_cuts(wits_overlay *o, uint64_t first, uint64_t last, const wits_cut *cuts, uint32_t count)
{
    const wt_range old = wt_span_of_ids(o->cutters, o->cutter_count, sizeof *o->cutters, first, last);
    if ((size_t)o->cutter_count - old.count + count > MOST_CUTS)
        return WITS_ERROR_ARGUMENT;
    const uint64_t mode = wt_float_mode_enter();
    const wits_result result = set_cuts(o, old, cuts, count, NULL);
    wt_float_mode_leave(mode);
    return result;
}

void wits_overlay_defaults(wits_overlay_def *def, size_t size)
{
    wt_def_write(def, size, &(wits_overlay_def){0}, sizeof *def);
}

static bool copy_base(wits_overlay *o)
{
    wits_navmesh *mesh = &o->mesh;
    const wits_navmesh *base = o->base;
    o->boxes = wt_allocate(&mesh->allocator, base->polygon_count, sizeof *o->boxes);
    if (!o->boxes ||
        !wt_overlay_reserve(o, &mesh->polygons, &o->polygon_room, base->polygon_count, sizeof *mesh->polygons) ||
        !wt_overlay_reserve(o, &o->stamps, &o->stamp_room, base->polygon_count, sizeof *o->stamps) ||
        !wt_overlay_reserve(o, &mesh->edges, &o->edge_room, base->edge_count, sizeof *mesh->edges) ||
        !wt_overlay_reserve(o, &o->origins, &o->origin_room, base->edge_count, sizeof *o->origins) ||
        !wt_overlay_reserve(o, &mesh->corners, &mesh->corner_capacity, base->corner_count, sizeof *mesh->corners))
        return false;
    for (uint32_t p = 0; base->is_quilt && p < base->polygon_count; p++)
        if (base->polygons[p].cost > 0)
            o->boxes[p] = *wt_live_box_of(&base->tree, p);
    for (uint32_t i = 0; !base->is_quilt && i < base->tree.count; i++)
        if (base->tree.nodes[i].item != WT_NONE)
            o->boxes[base->tree.nodes[i].item] = base->tree.nodes[i];
    for (uint32_t e = 0; e < base->edge_count; e++)
        o->origins[e] = e;
    o->base_edges = base->edge_count;
    start_afresh(o);
    o->most_litter = size_of(base) + SPARE_LITTER;
    return true;
}

wits_overlay *wits_overlay_create(const wits_overlay_def *def, wits_error *error)
{
    wits_overlay_def full = {0};
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    if (!full.base || full.base->changes) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "an overlay needs a base mesh that is not itself an overlay's");
        return NULL;
    }
    wits_overlay *o = wt_allocate(&full.allocator, 1, sizeof *o);
    if (o) {
        o->base = full.base;
        o->mesh = *full.base;
        o->mesh.allocator = full.allocator;
        o->mesh.changes = true;
        o->mesh.uncut = full.base;
        o->mesh.polygons = NULL;
        o->mesh.edges = NULL;
        o->mesh.corners = NULL;
        o->mesh.corner_capacity = 0;
        o->triangles.allocator = &o->mesh.allocator;
        if (copy_base(o))
            return o;
    }
    wits_overlay_destroy(o);
    wt_fail(error, WITS_ERROR_MEMORY, "out of memory for an overlay");
    return NULL;
}

void wits_overlay_destroy(wits_overlay *overlay)
{
    if (!overlay)
        return;
    wits_overlay *o = overlay;
    const wits_allocator allocator = o->mesh.allocator;
    wt_triangles_release(&o->triangles);
    wt_census_release(&o->census, &allocator);
    void *const blocks[] = {o->mesh.polygons,
                            o->mesh.edges,
                            o->mesh.corners,
                            o->mesh.links,
                            o->boxes,
                            o->origins,
                            o->stamps,
                            o->cutters,
                            o->incoming,
                            o->given,
                            o->dirty.items,
                            o->near.items,
                            o->queue.items,
                            o->shares,
                            o->snapped,
                            o->local.items,
                            o};
    for (size_t i = 0; i < WT_COUNT(blocks); i++)
        wt_release(&allocator, blocks[i]);
}

const wits_navmesh *wits_overlay_mesh(const wits_overlay *overlay)
{
    return overlay ? &overlay->mesh : NULL;
}

wits_cut wits_cut_box(wits_vec3 middle, wits_vec3 half_size, wits_vec3 forward, float margin)
{
    /* Each corner is bevelled by one side that touches the circle of the margin. */
    const float bevel = 0.41421357f * margin, x = wt_max(half_size.x, 0.005f), z = wt_max(half_size.z, 0.005f);
    const float quarter[2][2] = {{x + margin, z + bevel}, {x + bevel, z + margin}};
    const float signs[4][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    wits_vec3 ahead = wt_unit(wt_flat(forward));
    ahead.z = ahead.x == 0 && ahead.z == 0 ? 1 : ahead.z;
    wits_cut cut = {.bottom = middle.y - half_size.y, .top = middle.y + half_size.y};
    for (int i = 0; i<8; i += margin> 0.02f ? 1 : 2) {
        const float *sign = signs[i / 2], *local = quarter[(i / 2 + i) % 2];
        const float across = sign[0] * local[0], along = sign[1] * local[1];
        cut.corners[cut.corner_count][0] = middle.x + across * ahead.z + along * ahead.x;
        cut.corners[cut.corner_count++][1] = middle.z - across * ahead.x + along * ahead.z;
    }
    return cut;
}
