/* Keeps an overlay in step with its cuts: finds the base polygons that a change touches, and mends round them. */
#include "nav/overlay.h"

#include "core/error.h"
#include "core/memory.h"
#include "nav/corners.h"
#include "nav/live_boxes.h"

#include <float.h>
#include <string.h>

enum {
    SPARE_LITTER = 4096,
    MOST_CUTS = 1 << 20,
    NEARBY = 256 /* polygons that are searched to show that a change has parted nothing */
};

static const wt_box NO_BOX = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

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

static void next_stamp(wits_overlay *o)
{
    if (++o->stamp == 0) {
        memset(o->stamps, 0, o->stamp_room * sizeof *o->stamps);
        o->stamp = 1;
    }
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

static void mark(wits_overlay *o, uint32_t base)
{
    if (o->stamps[base] != o->stamp && wt_numbers_add(o, &o->dirty, base))
        o->stamps[base] = o->stamp;
}

/* A neighbour beyond the cutter's heights may still share an edge that it crosses. */
static void mark_under(wits_overlay *o, const wt_cutter *cutter)
{
    const wits_navmesh *base = o->base;
    uint32_t cursor = 0, p;
    while ((p = wt_box_tree_next(&base->tree, &cutter->box, &cursor)) != WT_NONE) {
        mark(o, p);
        for (uint32_t i = 0; i < base->polygons[p].edge_count; i++) {
            const uint32_t across = base->edges[base->polygons[p].first_edge + i].across;
            if (across != WT_NONE && wt_boxes_meet_flat(&cutter->box, &o->boxes[across]))
                mark(o, across);
        }
    }
}

/* The edges of what is left of a base polygon. */
static wt_range edges_of(const wits_navmesh *mesh, uint32_t base)
{
    const wt_range pieces = mesh->polygons[base].pieces;
    if (pieces.count == 0)
        return pieces;
    const wt_nav_polygon *first = &mesh->polygons[pieces.first], *last = first + pieces.count - 1;
    return (wt_range){first->first_edge, last->first_edge + last->edge_count - first->first_edge};
}

/* The piece of a base polygon that has an edge. */
static uint32_t owner_of(const wits_navmesh *mesh, uint32_t base, uint32_t edge)
{
    uint32_t p = mesh->polygons[base].pieces.first;
    while (edge >= mesh->polygons[p].first_edge + mesh->polygons[p].edge_count)
        p++;
    return p;
}

/* Joins the pieces on the two sides of a base edge. */
static void join(wits_overlay *o, uint32_t base, uint32_t origin)
{
    wits_navmesh *mesh = &o->mesh;
    const uint32_t opposite = o->base->edges[origin].twin, neighbour = o->base->edges[origin].across;
    const wt_range own = edges_of(mesh, base), theirs = edges_of(mesh, neighbour);
    for (uint32_t t = theirs.first; t < theirs.first + theirs.count; t++) {
        if (o->origins[t] != opposite)
            continue;
        wt_nav_edge *twin = &mesh->edges[t];
        twin->twin = twin->across = twin->gate = WT_NONE;
        for (uint32_t e = own.first; e < own.first + own.count; e++) {
            if (o->origins[e] != origin || wt_xz_square(wt_nav_start(mesh, e), wt_nav_end(mesh, t)) > 0 ||
                wt_xz_square(wt_nav_end(mesh, e), wt_nav_start(mesh, t)) > 0)
                continue;
            mesh->edges[e].twin = t;
            mesh->edges[e].across = owner_of(mesh, neighbour, t);
            twin->twin = e;
            twin->across = owner_of(mesh, base, e);
            o->out_of_memory |= o->stamps[neighbour] != o->stamp && !wt_nav_find_gates(mesh, mesh->edges[e].across, t);
        }
    }
}

static void rejoin(wits_overlay *o, uint32_t base)
{
    const wt_nav_polygon *whole = &o->base->polygons[base];
    for (uint32_t e = whole->first_edge; e < whole->first_edge + whole->edge_count; e++)
        if (o->base->edges[e].twin != WT_NONE)
            join(o, base, e);
}

static void mend_gates(wits_overlay *o, uint32_t base)
{
    const wt_range edges = edges_of(&o->mesh, base);
    for (uint32_t e = edges.first; e < edges.first + edges.count; e++)
        o->out_of_memory |= !wt_nav_find_gates(&o->mesh, owner_of(&o->mesh, base, e), e);
}

static wt_box with_margin(const wits_navmesh *mesh, const wt_box *box)
{
    const wits_vec3 margin = {mesh->tolerance, 0.1f, mesh->tolerance};
    return (wt_box){wt_sub(box->low, margin), wt_add(box->high, margin)};
}

/* Every corner that a change can have made or unmade is on the base polygon that changed. */
static void mend_corners(wits_overlay *o, const wt_box_tree *tree, uint32_t base, uint32_t first_new)
{
    wits_navmesh *mesh = &o->mesh;
    const wt_box box = with_margin(mesh, &o->boxes[base]);
    uint32_t cursor = 0, near;
    while ((near = wt_box_tree_next(tree, &box, &cursor)) != WT_NONE) {
        const wt_range edges = near == base || o->stamps[near] != o->stamp ? edges_of(mesh, near) : (wt_range){0, 0};
        for (uint32_t e = edges.first; e < edges.first + edges.count; e++) {
            const wt_nav_edge *edge = &mesh->edges[e];
            const wt_box at = wt_box_at((wits_vec3){edge->x, 0, edge->z}, 0);
            if (wt_boxes_meet_flat(&box, &at) && (edge->corner < first_new || edge->corner == WT_NONE))
                o->out_of_memory |= !wt_nav_find_corner(mesh, owner_of(mesh, near, e), e);
        }
    }
}

/* Lists in `near` the pieces of the changed polygons, and all pieces of their neighbours. False if those were not all
 * of one component. */
static bool list_surroundings(wits_overlay *o, uint32_t *component)
{
    const wits_navmesh *mesh = &o->mesh;
    bool alike = true;
    o->near.count = 0;
    for (uint32_t i = 0; i < o->dirty.count; i++) {
        const wt_nav_polygon *whole = &o->base->polygons[o->dirty.items[i]];
        for (uint32_t k = 0; k <= whole->edge_count; k++) {
            const uint32_t base = k < whole->edge_count ? o->base->edges[whole->first_edge + k].across : whole->base;
            const wt_range pieces = base == WT_NONE ? (wt_range){0, 0} : mesh->polygons[base].pieces;
            for (uint32_t p = pieces.first; p < pieces.first + pieces.count; p++) {
                wt_numbers_add(o, &o->near, p);
                if (o->stamps[base] == o->stamp)
                    continue;
                alike &= *component == WT_NONE || *component == mesh->polygons[p].component;
                *component = mesh->polygons[p].component;
            }
        }
    }
    return alike && *component != WT_NONE;
}

/* Most changes part nothing and join nothing, which a short walk round them shows. */
static bool keep_component(wits_overlay *o)
{
    wits_navmesh *mesh = &o->mesh;
    uint32_t component = WT_NONE;
    if (!list_surroundings(o, &component) || o->out_of_memory)
        return false;
    next_stamp(o);
    o->queue.count = 0;
    o->stamps[o->near.items[0]] = o->stamp;
    wt_numbers_add(o, &o->queue, o->near.items[0]);
    uint32_t found = 0;
    for (uint32_t i = 0; found < o->near.count && i < o->queue.count && i < 4 * o->near.count + NEARBY; i++) {
        const wt_nav_polygon *polygon = &mesh->polygons[o->queue.items[i]];
        for (uint32_t e = polygon->first_edge; e < polygon->first_edge + polygon->edge_count; e++) {
            const uint32_t across = mesh->edges[e].across;
            if (across != WT_NONE && o->stamps[across] != o->stamp && wt_numbers_add(o, &o->queue, across))
                o->stamps[across] = o->stamp;
        }
        while (found < o->near.count && o->stamps[o->near.items[found]] == o->stamp)
            mesh->polygons[o->near.items[found++]].component = component;
    }
    return found == o->near.count;
}

/* A quilt's changes often join or part its ground, and it may be too large to label afresh. */
static void mend_components(wits_overlay *o)
{
    wits_navmesh *mesh = &o->mesh;
    if (!mesh->is_quilt) {
        if (!keep_component(o) &&
            wt_overlay_reserve(o, &o->queue.items, &o->queue.room, mesh->polygon_count, sizeof(uint32_t)))
            wt_nav_find_components(mesh, o->queue.items);
        return;
    }
    list_surroundings(o, &(uint32_t){WT_NONE});
    for (uint32_t i = 0; i < o->near.count; i++) {
        wt_nav_polygon *piece = &mesh->polygons[o->near.items[i]];
        piece->component = o->stamps[piece->base] == o->stamp ? WT_NONE : piece->component;
    }
    o->out_of_memory = o->out_of_memory || !wt_nav_mend_components(mesh, &o->census, o->near.items, o->near.count);
}

static void widen(wt_box *box, const wt_box *by)
{
    wt_box_include(box, by->low);
    wt_box_include(box, by->high);
}

/* Returns the box of the dirty polygons. */
static wt_box list_local_cutters(wits_overlay *o)
{
    wt_box all = NO_BOX;
    for (uint32_t i = 0; i < o->dirty.count; i++)
        widen(&all, &o->boxes[o->dirty.items[i]]);
    o->local.count = 0;
    for (uint32_t i = 0; i < o->cutter_count; i++)
        if (wt_boxes_meet_flat(&o->cutters[i].box, &all))
            wt_numbers_add(o, &o->local, i);
    return all;
}

/* All but the links. Returns the box of what it has cut. */
static wt_box mend(wits_overlay *o)
{
    wits_navmesh *mesh = &o->mesh;
    const uint32_t first_new = mesh->corner_count;
    const wt_box all = list_local_cutters(o), region = with_margin(mesh, &all);
    const wt_box_tree tree = wt_live_boxes_within(&mesh->tree, &region);
    for (uint32_t i = 0; i < o->dirty.count && !o->out_of_memory; i++)
        wt_carve(o, o->dirty.items[i]);
    for (uint32_t i = 0; i < o->dirty.count && !o->out_of_memory; i++)
        rejoin(o, o->dirty.items[i]);
    for (uint32_t i = 0; i < o->dirty.count && !o->out_of_memory; i++)
        mend_gates(o, o->dirty.items[i]);
    for (uint32_t i = 0; i < o->dirty.count && !o->out_of_memory; i++)
        mend_corners(o, &tree, o->dirty.items[i], first_new);
    if (!o->out_of_memory)
        mend_components(o);
    return all;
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
    next_stamp(o);
    o->dirty.count = 0;
    wt_box all = NO_BOX;
    for (uint32_t i = 0; i < changed->count; i++) {
        const uint32_t p = changed->items[i];
        const wt_range old = mesh->polygons[p].pieces;
        const wt_nav_polygon *now = &base->polygons[p];
        for (uint32_t k = old.first; k < old.first + old.count; k++)
            mesh->polygons[k].cost = 0;
        if (mesh->polygons[p].edge_count > 0)
            widen(&all, &o->boxes[p]);
        mesh->polygons[p] = *now;
        if (now->cost == 0)
            continue;
        memcpy(mesh->edges + now->first_edge, base->edges + now->first_edge, now->edge_count * sizeof *mesh->edges);
        o->boxes[p] = *wt_live_box_of(&base->tree, p);
        widen(&all, &o->boxes[p]);
        mark(o, p);
    }
    mend(o);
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
            mark_under(o, &o->cutters[was]);
        if (comes && !stays)
            mark_under(o, &o->incoming[now]);
        was += goes;
        now += comes;
    }
}

static uint32_t place_of_id(const char *records, uint32_t count, size_t size, uint64_t id)
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        uint64_t own;
        memcpy(&own, records + middle * size, sizeof own);
        if (own < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

wt_range wt_span_of_ids(const void *records, uint32_t count, size_t size, uint64_t first, uint64_t last)
{
    const uint32_t at = place_of_id(records, count, size, first);
    return (wt_range){at, place_of_id(records, count, size, last + 1) - at};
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
    next_stamp(o);
    o->dirty.count = 0;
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
    const wt_box changed = mend(o);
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
