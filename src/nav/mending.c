/* Cuts an overlay's dirty polygons again, and mends the edges, gates, corners and components round them. */
#include "nav/corners.h"
#include "nav/live_boxes.h"
#include "nav/overlay.h"

#include <string.h>

enum {
    NEARBY = 256 /* polygons that are searched to show that a change has parted nothing */
};

static void next_stamp(wits_overlay *o)
{
    if (++o->stamp == 0) {
        memset(o->stamps, 0, o->stamp_room * sizeof *o->stamps);
        o->stamp = 1;
    }
}

void wt_begin_mending(wits_overlay *o)
{
    next_stamp(o);
    o->dirty.count = 0;
}

void wt_mark_dirty(wits_overlay *o, uint32_t base)
{
    if (o->stamps[base] != o->stamp && wt_numbers_add(o, &o->dirty, base))
        o->stamps[base] = o->stamp;
}

/* A neighbour beyond the cutter's heights may still share an edge that it crosses. */
void wt_mark_dirty_under(wits_overlay *o, const wt_cutter *cutter)
{
    const wits_navmesh *base = o->base;
    uint32_t cursor = 0, p;
    while ((p = wt_box_tree_next(&base->tree, &cutter->box, &cursor)) != WT_NONE) {
        wt_mark_dirty(o, p);
        for (uint32_t i = 0; i < base->polygons[p].edge_count; i++) {
            const uint32_t across = base->edges[base->polygons[p].first_edge + i].across;
            if (across != WT_NONE && wt_boxes_meet_flat(&cutter->box, &o->boxes[across]))
                wt_mark_dirty(o, across);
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

/* Returns the box of the dirty polygons. */
static wt_box list_local_cutters(wits_overlay *o)
{
    wt_box all = WT_NO_BOX;
    for (uint32_t i = 0; i < o->dirty.count; i++)
        wt_box_widen(&all, &o->boxes[o->dirty.items[i]]);
    o->local.count = 0;
    for (uint32_t i = 0; i < o->cutter_count; i++)
        if (wt_boxes_meet_flat(&o->cutters[i].box, &all))
            wt_numbers_add(o, &o->local, i);
    return all;
}

wt_box wt_mend_dirty(wits_overlay *o)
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
