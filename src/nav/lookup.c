#include "nav/lookup.h"

#include "core/memory.h"
#include "nav/corners.h"
#include "nav/index.h"

enum {
    MOST_CONES = 1024,
    MOST_SEEN = 16384,
    LINKS_PER_UNIT = 8,
    /* A way is an era, a length of 34 bits and the last corner before the goal. */
    CORNER_BITS = 16,
    ERA_SHIFT = 50
};

static const uint64_t ONE_ERA = (uint64_t)1 << ERA_SHIFT;

bool wt_lookup_init(wt_lookup *k, const wits_navmesh *mesh, const wits_allocator *allocator)
{
    const wits_navmesh *base = mesh->uncut ? mesh->uncut : mesh;
    *k = (wt_lookup){mesh, base};
    if (!base->index)
        return true;
    k->view = (wt_view){base, .cone_room = base->edge_count < MOST_CONES ? base->edge_count : MOST_CONES,
                        .corner_room = base->edge_count < MOST_SEEN / 4 ? 4 * base->edge_count : MOST_SEEN};
    k->view.cones = wt_allocate(allocator, k->view.cone_room, sizeof *k->view.cones);
    k->view.corners = wt_allocate(allocator, k->view.corner_room, sizeof *k->view.corners);
    k->ways = wt_allocate(allocator, base->corner_count, sizeof *k->ways);
    k->route = wt_allocate(allocator, (size_t)base->corner_count + 1, sizeof *k->route);
    return k->view.cones && k->view.corners && k->ways && k->route;
}

void wt_lookup_release(wt_lookup *k, const wits_allocator *allocator)
{
    wt_release(allocator, k->view.cones);
    wt_release(allocator, k->view.corners);
    wt_release(allocator, k->ways);
    wt_release(allocator, k->route);
}

static uint32_t base_of(const wt_lookup *k, wits_nav_point point)
{
    return k->mesh->polygons[point.polygon].base;
}

static wt_xz corner_at(const wt_lookup *k, uint32_t corner)
{
    return wt_xz_of(k->base->corners[corner].position);
}

bool wt_lookup_applies(const wt_lookup *k, wits_nav_point from, wits_nav_point to)
{
    return k->base->index && k->mesh->least_cost >= 1 &&
           k->base->polygons[base_of(k, from)].component == k->base->polygons[base_of(k, to)].component;
}

static void enter(wt_lookup *k, wt_lookup_stage stage, uint32_t cursor)
{
    k->stage = stage;
    k->cursor = cursor;
}

void wt_lookup_begin(wt_lookup *k, wits_nav_point from, wits_nav_point to)
{
    if (k->era == 0) {
        /* The era above the first is left empty, so that adding a length to a way never overflows. */
        k->era = 0 - 2 * ONE_ERA;
        for (uint32_t hub = 0; hub < k->base->corner_count; hub++)
            k->ways[hub] = k->era;
    }
    k->era -= ONE_ERA;
    k->best = k->era + ONE_ERA;
    k->from = from;
    k->to = to;
    k->start = wt_nav_inside(k->base, (wits_nav_point){from.position, base_of(k, from)});
    k->goal = wt_nav_inside(k->base, (wits_nav_point){to.position, base_of(k, to)});
    k->route_count = k->view.corner_count = 0;
    k->view.target = k->start;
    k->view.target_polygon = base_of(k, from);
    wt_view_from_point(&k->view, k->goal, base_of(k, to));
    k->stage = WT_LOOKUP_GOAL_VIEW;
}

static void measure_route(wt_lookup *k)
{
    wt_xz at = k->start;
    k->length = 0;
    for (uint32_t i = 0; i < k->route_count; at = corner_at(k, k->route[i++]))
        k->length += wt_xz_distance(at, corner_at(k, k->route[i]));
    k->length += wt_xz_distance(at, k->goal);
    k->walker = k->from;
    enter(k, k->mesh->link_count > 0 ? WT_LOOKUP_LINKS : k->mesh->is_cut ? WT_LOOKUP_WALK : WT_LOOKUP_FOUND, 0);
}

/* Drops the listed corners from `first` on that a path from the eye could not bend round. */
static void keep_bends(wt_lookup *k, uint32_t first)
{
    wt_view *view = &k->view;
    const uint32_t end = view->corner_count;
    view->corner_count = first;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t corner = view->corners[view->corner_count] = view->corners[i];
        view->corner_count += wt_nav_can_wrap(&k->base->corners[corner], wt_xz_sub(corner_at(k, corner), view->eye));
    }
}

static void look(wt_lookup *k)
{
    wt_view *view = &k->view;
    if (view->overflowed) {
        k->stage = WT_LOOKUP_FAILED;
    } else if (view->sees_target) {
        measure_route(k);
    } else if (view->cone_count > 0) {
        wt_view_step(view);
    } else if (k->stage == WT_LOOKUP_GOAL_VIEW) {
        keep_bends(k, 0);
        k->goal_corners = view->corner_count;
        view->target = k->goal;
        view->target_polygon = base_of(k, k->to);
        wt_view_from_point(view, k->start, base_of(k, k->from));
        k->stage = WT_LOOKUP_START_VIEW;
    } else if (k->stage == WT_LOOKUP_START_VIEW) {
        keep_bends(k, k->goal_corners);
        enter(k, WT_LOOKUP_GOAL_HUBS, 0);
    } else {
        enter(k, WT_LOOKUP_WIDE_HUBS, 0);
    }
}

/* Moves on to the next listed corner, and sends for the labels of the one after. */
static uint32_t take_corner(wt_lookup *k)
{
    const wt_nav_index *index = k->base->index;
    if (k->cursor + 1 < k->view.corner_count) {
        const uint32_t *starts = &index->starts[k->view.corners[k->cursor + 1]];
        wt_prefetch(index->labels + starts[0], (starts[1] - starts[0]) * sizeof(wt_label));
    }
    return k->view.corners[k->cursor++];
}

/* Offers each hub of a corner that the goal sees the way through it. */
static void spread(wt_lookup *k, uint32_t corner)
{
    const wt_nav_index *index = k->base->index;
    const uint32_t leg = wt_index_length(corner_at(k, corner), k->goal);
    const uint64_t last_leg = k->era | (uint64_t)leg << CORNER_BITS | corner;
    uint64_t *ways = k->ways;
    const wt_label *end = index->labels + index->starts[corner + 1];
    for (const wt_label *label = index->labels + index->starts[corner]; label < end; label++) {
        const uint64_t way = last_leg + ((uint64_t)label->distance << CORNER_BITS);
        ways[label->hub] = way < ways[label->hub] ? way : ways[label->hub];
    }
    if (leg >= WT_INDEX_FAR)
        k->stage = WT_LOOKUP_FAILED;
}

static uint64_t way_by(const wt_lookup *k, const wt_label *label)
{
    return k->ways[label->hub] + ((uint64_t)label->distance << CORNER_BITS);
}

/* The best way from a corner, which is of an earlier era if there is none. */
static uint64_t way_from(const wt_lookup *k, uint32_t corner)
{
    const wt_nav_index *index = k->base->index;
    const wt_label *end = index->labels + index->starts[corner + 1];
    uint64_t best = UINT64_MAX;
    for (const wt_label *label = index->labels + index->starts[corner]; label < end; label++)
        best = way_by(k, label) < best ? way_by(k, label) : best;
    return best;
}

static void try_goal_corner(wt_lookup *k)
{
    if (k->cursor == k->goal_corners)
        k->stage = WT_LOOKUP_START_HUBS;
    else
        spread(k, take_corner(k));
}

static void choose_hub(wt_lookup *k)
{
    const wt_nav_index *index = k->base->index;
    const uint64_t way = way_from(k, k->best_corner);
    const wt_label *label = index->labels + index->starts[k->best_corner];
    while (way_by(k, label) != way)
        label++;
    k->hub = label->hub;
    k->turn = 0;
    enter(k, WT_LOOKUP_TRACE, k->best_corner);
}

static void try_start_corner(wt_lookup *k)
{
    if (k->cursor == k->view.corner_count) {
        if (k->best < k->era + ONE_ERA)
            choose_hub(k);
        else
            k->stage = WT_LOOKUP_FAILED;
        return;
    }
    const uint32_t corner = take_corner(k), leg = wt_index_length(k->start, corner_at(k, corner));
    const uint64_t way = way_from(k, corner) + ((uint64_t)leg << CORNER_BITS);
    if (way < k->best) {
        k->best = way;
        k->best_corner = corner;
    }
    if (leg >= WT_INDEX_FAR)
        k->stage = WT_LOOKUP_FAILED;
}

static uint32_t next_towards_hub(const wt_lookup *k, uint32_t corner)
{
    const wt_nav_index *index = k->base->index;
    const wt_label *label = index->labels + index->starts[corner];
    /* Hubs ascend, so it is no later than its own number. */
    uint32_t count = index->starts[corner + 1] - index->starts[corner];
    for (count = count > k->hub ? k->hub + 1 : count; count > 1; count -= count / 2)
        label += label[count / 2].hub <= k->hub ? count / 2 : 0;
    return label->next;
}

/* Lists one corner of the way from the start to the hub, or then of that from the goal, which is turned round. */
static void trace(wt_lookup *k)
{
    const uint32_t corner = k->cursor, next = next_towards_hub(k, corner);
    if (k->route_count >= k->base->corner_count + (next == corner)) {
        k->stage = WT_LOOKUP_FAILED;
    } else if (next != corner) {
        k->route[k->route_count++] = corner;
        k->cursor = next;
    } else if (k->turn == 0) {
        k->route[k->route_count++] = corner;
        k->turn = k->route_count;
        k->cursor = (uint16_t)k->best;
    } else {
        for (uint32_t low = k->turn, high = k->route_count - 1; low < high; low++, high--) {
            const uint32_t moved = k->route[low];
            k->route[low] = k->route[high];
            k->route[high] = moved;
        }
        measure_route(k);
    }
}

/* No link costs less than its span, so a way that takes one is no shorter than this. */
static void try_links(wt_lookup *k)
{
    for (uint32_t i = 0; i < LINKS_PER_UNIT && k->cursor < k->mesh->link_count; i++) {
        const wt_nav_link *link = &k->mesh->links[k->cursor++];
        const wits_link *def = &link->def;
        if (link->from != WT_NONE && wt_xz_distance(k->start, wt_xz_of(def->from)) +
                                             def->cost * wt_distance(def->from, def->to) +
                                             wt_xz_distance(wt_xz_of(def->to), k->goal) <
                                         k->length) {
            k->stage = WT_LOOKUP_FAILED;
            return;
        }
    }
    if (k->cursor == k->mesh->link_count)
        enter(k, k->mesh->is_cut ? WT_LOOKUP_WALK : WT_LOOKUP_FOUND, 0);
}

static void walk_leg(wt_lookup *k)
{
    const bool last = k->cursor == k->route_count;
    const wits_vec3 end = last ? k->to.position : k->base->corners[k->route[k->cursor++]].position;
    if (wt_nav_walk_plain(k->mesh, &k->walker, end)) {
        k->stage = last ? WT_LOOKUP_FOUND : WT_LOOKUP_WALK;
    } else if (k->mesh->link_count > 0) {
        k->stage = WT_LOOKUP_FAILED;
    } else {
        /* Bounds are wanted from every corner, even one in a pocket or one that faces the goal. */
        k->view.corner_count = 0;
        k->view.target_polygon = WT_NONE;
        wt_view_from_point(&k->view, k->goal, base_of(k, k->to));
        k->stage = WT_LOOKUP_WIDE_VIEW;
    }
}

static void step(wt_lookup *k)
{
    switch (k->stage) {
    case WT_LOOKUP_GOAL_HUBS:
        try_goal_corner(k);
        break;
    case WT_LOOKUP_START_HUBS:
        try_start_corner(k);
        break;
    case WT_LOOKUP_TRACE:
        trace(k);
        break;
    case WT_LOOKUP_LINKS:
        try_links(k);
        break;
    case WT_LOOKUP_WALK:
        walk_leg(k);
        break;
    case WT_LOOKUP_WIDE_HUBS:
        if (k->cursor == k->view.corner_count)
            k->stage = WT_LOOKUP_BOUNDED;
        else
            spread(k, take_corner(k));
        break;
    default:
        look(k);
    }
}

uint32_t wt_lookup_advance(wt_lookup *k, uint32_t budget)
{
    for (; budget > 0 && k->stage > WT_LOOKUP_BOUNDED; budget--)
        step(k);
    return budget;
}

/* An overlay numbers a corner anew whenever a cut comes near, so it is known by its place. */
static uint32_t base_corner(const wt_lookup *k, uint32_t polygon, uint32_t edge)
{
    const wt_nav_edge *own = &k->mesh->edges[edge];
    const wt_nav_polygon *whole = &k->base->polygons[k->mesh->polygons[polygon].base];
    if (polygon < k->mesh->base_count)
        return k->base->edges[edge].corner;
    for (uint32_t e = whole->first_edge; e < whole->first_edge + whole->edge_count; e++)
        if (k->base->edges[e].x == own->x && k->base->edges[e].z == own->z)
            return k->base->edges[e].corner;
    return WT_NONE;
}

double wt_lookup_bound(const wt_lookup *k, uint32_t polygon, uint32_t edge)
{
    const uint32_t corner = base_corner(k, polygon, edge);
    const uint64_t way = corner == WT_NONE ? ONE_ERA : way_from(k, corner) - k->era;
    return way < ONE_ERA ? (double)(way >> CORNER_BITS) / WT_INDEX_METRE : 0;
}
