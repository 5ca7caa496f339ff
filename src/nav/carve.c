/* Cuts one base polygon into convex pieces, each wholly inside or outside each cutter. */
#include "nav/overlay.h"

static wt_xz corner_of(const wits_cut *cut, uint32_t index)
{
    const float *corner = cut->corners[index % cut->corner_count];
    return (wt_xz){corner[0], corner[1]};
}

static bool reaches(const wits_overlay *o, const wt_cutter *cutter, uint32_t base)
{
    return base != WT_NONE && cutter->box.low.y <= o->boxes[base].high.y && cutter->box.high.y >= o->boxes[base].low.y;
}

/* Whether no side of a polygon has the whole cut beyond it, and the other way round. */
static bool overlaps(const wits_overlay *o, const wits_cut *cut, uint32_t base)
{
    const wits_navmesh *mesh = o->base;
    const uint32_t first = mesh->polygons[base].first_edge, end = first + mesh->polygons[base].edge_count;
    bool meets = true;
    for (uint32_t e = first; meets && e < end; e++) {
        meets = false;
        for (uint32_t i = 0; !meets && i < cut->corner_count; i++)
            meets = wt_xz_side(wt_nav_start(mesh, e), wt_nav_end(mesh, e), corner_of(cut, i)) > 0;
    }
    for (uint32_t i = 0; meets && i < cut->corner_count; i++) {
        meets = false;
        for (uint32_t e = first; !meets && e < end; e++)
            meets = wt_xz_side(corner_of(cut, i), corner_of(cut, i + 1), wt_nav_start(mesh, e)) > 0;
    }
    return meets;
}

/* Adds the shares of the way from `a` to `b` at which a cut's sides cross it, in order. */
static uint32_t add_crossings(wits_overlay *o, const wits_cut *cut, wt_xz a, wt_xz b, uint32_t count)
{
    for (uint32_t i = 0; i < cut->corner_count; i++) {
        const wt_xz c = corner_of(cut, i), d = corner_of(cut, i + 1);
        const double from = wt_xz_side(c, d, a), to = wt_xz_side(c, d, b);
        if (from * to >= 0)
            continue;
        const double share = from / (from - to);
        const wt_xz at = wt_xz_along(a, wt_xz_sub(b, a), share);
        if (wt_xz_distance(wt_xz_nearest(c, d, at), at) > o->triangles.snap ||
            !wt_overlay_reserve(o, &o->shares, &o->share_room, (size_t)count + 1, sizeof share))
            continue;
        uint32_t k = count++;
        for (; k > 0 && o->shares[k - 1] > share; k--)
            o->shares[k] = o->shares[k - 1];
        o->shares[k] = share;
    }
    return count;
}

/* Adds a base edge to the outline, with the points where cutters cross it. Both its polygons find the same ones. */
static void trace_edge(wits_overlay *o, uint32_t base, uint32_t e)
{
    const wt_nav_edge *edge = &o->base->edges[e];
    const wt_nav_edge *next = &o->base->edges[edge->next];
    const bool backwards = !o->base->is_quilt
                               ? edge->twin < e
                               : edge->twin != WT_NONE && (next->x != edge->x ? next->x < edge->x : next->z < edge->z);
    const wt_xz a = wt_nav_start(o->base, backwards ? edge->twin : e),
                b = wt_nav_end(o->base, backwards ? edge->twin : e);
    wt_box span = wt_box_at(wt_xz_at_height(a, 0), 0);
    wt_box_include(&span, wt_xz_at_height(b, 0));
    uint32_t count = 0, kept = 0;
    for (uint32_t i = 0; i < o->near.count; i++) {
        const wt_cutter *cutter = &o->cutters[o->near.items[i]];
        if (wt_boxes_meet_flat(&cutter->box, &span) && (reaches(o, cutter, base) || reaches(o, cutter, edge->across)))
            count = add_crossings(o, &cutter->cut, a, b, count);
    }
    const double least = o->triangles.snap / wt_xz_distance(a, b);
    for (uint32_t i = 0; i < count; i++)
        if (o->shares[i] - (kept > 0 ? o->shares[kept - 1] : 0) > least && 1 - o->shares[i] > least)
            o->shares[kept++] = o->shares[i];
    wt_triangles_outline(&o->triangles, wt_nav_start(o->base, e), e);
    for (uint32_t i = 0; i < kept; i++)
        wt_triangles_outline(&o->triangles, wt_xz_along(a, wt_xz_sub(b, a), o->shares[backwards ? kept - 1 - i : i]),
                             e);
}

/* How far inside a cut's outline a point is. */
static double depth_in(const wits_cut *cut, wt_xz point)
{
    double least = WT_MAX_COORDINATE;
    for (uint32_t i = 0; i < cut->corner_count; i++) {
        const wt_xz a = corner_of(cut, i), b = corner_of(cut, i + 1);
        const double depth = wt_xz_side(a, b, point) / wt_xz_distance(a, b);
        least = depth < least ? depth : least;
    }
    return least;
}

/* A sliver along a cut's side counts as inside, so that nothing slips between two cuts that touch. */
static bool covers(const wits_overlay *o, const wt_cutter *cutter, uint32_t base, const wt_xz corners[3])
{
    const double snap = o->triangles.snap;
    const wt_xz middle = {(corners[0].x + corners[1].x + corners[2].x) / 3,
                          (corners[0].z + corners[1].z + corners[2].z) / 3};
    const wt_box at = wt_box_at(wt_xz_at_height(middle, 0), 0);
    if (!wt_boxes_meet_flat(&cutter->box, &at))
        return false;
    const double depth = depth_in(&cutter->cut, middle);
    bool inside = depth >= -snap;
    for (int i = 0; inside && depth <= snap && i < 3; i++)
        inside = depth_in(&cutter->cut, corners[i]) >= -snap;
    if (!inside)
        return false;
    /* Any of it between the cutter's heights is enough, since ground may slope through a cutter's top. */
    wt_box heights = wt_box_at(wt_nav_ground(o->base, base, middle).position, 0);
    for (int i = 0; i < 3 && o->base->polygons[base].triangle_count > 0; i++)
        wt_box_include(&heights, wt_nav_ground(o->base, base, corners[i]).position);
    return heights.low.y <= cutter->cut.top && heights.high.y >= cutter->cut.bottom;
}

/* False if all of it is plain ground. */
static bool price_triangles(wits_overlay *o, uint32_t base)
{
    wt_triangles *t = &o->triangles;
    bool changed = false;
    for (uint32_t h = t->first; h < t->half_count; h += 3) {
        const wt_xz corners[3] = {wt_half_start(t, h), wt_half_start(t, h + 1), wt_half_start(t, h + 2)};
        float cost = 1;
        for (uint32_t i = 0; cost > 0 && i < o->near.count; i++)
            if (covers(o, &o->cutters[o->near.items[i]], base, corners))
                cost = o->cutters[o->near.items[i]].cut.cost;
        t->halves[h].cost = t->halves[h + 1].cost = t->halves[h + 2].cost = cost;
        changed |= cost != 1;
    }
    return changed;
}

/* Appends the polygon that a half belongs to, and leaves in each of its halves' `previous` the edge that it became. */
static void add_piece(wits_overlay *o, uint32_t base, uint32_t first)
{
    wits_navmesh *mesh = &o->mesh;
    wt_half *halves = o->triangles.halves;
    wt_nav_polygon *piece = &mesh->polygons[mesh->polygon_count];
    *piece = mesh->polygons[base];
    piece->first_edge = mesh->edge_count;
    piece->cost = halves[first].cost;
    for (uint32_t h = first; !halves[h].taken; h = halves[h].next) {
        const uint32_t e = mesh->edge_count++, next = halves[h].next == first ? piece->first_edge : e + 1;
        const wt_xz at = wt_half_start(&o->triangles, h);
        mesh->edges[e] = (wt_nav_edge){(float)at.x, (float)at.z, next, WT_NONE, WT_NONE, WT_NONE, WT_NONE};
        o->origins[e] = halves[h].origin;
        halves[h].taken = true;
        halves[h].previous = e;
        const wt_half *twin = halves[h].twin == WT_NONE ? NULL : &halves[halves[h].twin];
        if (!twin || !twin->taken)
            continue;
        uint32_t other = mesh->polygon_count - 1;
        while (mesh->polygons[other].first_edge > twin->previous)
            other--;
        mesh->edges[e].twin = twin->previous;
        mesh->edges[e].across = other;
        mesh->edges[twin->previous].twin = e;
        mesh->edges[twin->previous].across = mesh->polygon_count;
    }
    piece->edge_count = mesh->edge_count - piece->first_edge;
    mesh->polygon_count++;
}

static void add_pieces(wits_overlay *o, uint32_t base)
{
    wits_navmesh *mesh = &o->mesh;
    const wt_triangles *t = &o->triangles;
    const size_t edges = (size_t)mesh->edge_count + t->half_count,
                 polygons = (size_t)mesh->polygon_count + t->half_count / 3;
    if (!wt_overlay_reserve(o, &mesh->edges, &o->edge_room, edges, sizeof *mesh->edges) ||
        !wt_overlay_reserve(o, &o->origins, &o->origin_room, edges, sizeof *o->origins) ||
        !wt_overlay_reserve(o, &mesh->polygons, &o->polygon_room, polygons, sizeof *mesh->polygons) ||
        !wt_overlay_reserve(o, &o->stamps, &o->stamp_room, polygons, sizeof *o->stamps))
        return;
    const uint32_t first = mesh->polygon_count;
    for (uint32_t h = t->first; h < t->half_count; h++)
        if (!t->halves[h].taken && t->halves[h].cost > 0)
            add_piece(o, base, h);
    mesh->polygons[base].pieces = (wt_range){first, mesh->polygon_count - first};
}

static void make_whole(wits_overlay *o, uint32_t base)
{
    wt_nav_polygon *polygon = &o->mesh.polygons[base];
    polygon->pieces = (wt_range){base, 1};
    polygon->cost = 1;
    for (uint32_t e = polygon->first_edge; e < polygon->first_edge + polygon->edge_count; e++) {
        wt_nav_edge *edge = &o->mesh.edges[e];
        edge->twin = edge->across = edge->corner = edge->gate = WT_NONE;
    }
}

void wt_carve(wits_overlay *o, uint32_t base)
{
    wt_nav_polygon *polygons = o->mesh.polygons;
    wt_triangles *t = &o->triangles;
    const wt_nav_polygon whole = polygons[base];
    for (uint32_t p = whole.pieces.first; p < whole.pieces.first + whole.pieces.count; p++)
        polygons[p].cost = 0;
    polygons[base].pieces.count = 0;
    o->near.count = 0;
    for (uint32_t i = 0; i < o->local.count; i++)
        if (wt_boxes_meet_flat(&o->cutters[o->local.items[i]].box, &o->boxes[base]))
            wt_numbers_add(o, &o->near, o->local.items[i]);
    wt_triangles_reset(t, 2 * o->base->tolerance);
    for (uint32_t e = whole.first_edge; e < whole.first_edge + whole.edge_count; e++)
        trace_edge(o, base, e);
    const bool crossed = t->point_count > whole.edge_count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < o->near.count; i++)
        if (reaches(o, &o->cutters[o->near.items[i]], base) && overlaps(o, &o->cutters[o->near.items[i]].cut, base))
            o->near.items[kept++] = o->near.items[i];
    o->near.count = kept;
    /* One too thin to be filled is thinner than floats resolve, and is dropped. */
    const bool filled = (crossed || kept > 0) && wt_triangles_fill(t);
    for (uint32_t i = 0; filled && i < kept; i++) {
        const wits_cut *cut = &o->cutters[o->near.items[i]].cut;
        for (uint32_t k = 0; k < cut->corner_count; k++)
            wt_triangles_point(t, corner_of(cut, k));
        for (uint32_t k = 0; k < cut->corner_count; k++)
            wt_triangles_segment(t, corner_of(cut, k), corner_of(cut, k + 1));
    }
    o->out_of_memory |= t->out_of_memory;
    if (filled && (price_triangles(o, base) || crossed)) {
        wt_triangles_merge(t);
        add_pieces(o, base);
    } else if (!crossed) {
        make_whole(o, base);
    }
}
