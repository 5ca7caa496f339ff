#include "nav/view.h"

#include "core/memory.h"

/* Passes a cone over the edges from `first` up to `stop`, and notes the corners between them. */
static inline void sweep(wt_view *view, wt_view_cone cone, bool open, uint32_t polygon, uint32_t first, uint32_t stop)
{
    const wits_navmesh *mesh = view->mesh;
    const wt_xz eye = view->eye, right = cone.right, left = cone.left;
    if (polygon == view->target_polygon) {
        const wt_xz way = wt_xz_sub(view->target, eye);
        view->sees_target |= wt_xz_cross(right, way) >= 0 && wt_xz_cross(left, way) <= 0;
    }
    wt_xz a = wt_xz_sub(wt_nav_start(mesh, first), eye);
    double a_right = wt_xz_cross(right, a), a_left = wt_xz_cross(left, a);
    for (uint32_t e = first;;) {
        const wt_nav_edge *edge = &mesh->edges[e], *next = &mesh->edges[edge->next];
        const wt_xz b = wt_xz_sub((wt_xz){next->x, next->z}, eye);
        const double b_right = wt_xz_cross(right, b), b_left = wt_xz_cross(left, b);
        /* Each cone and corner is written before it is known to count, which spares branches that are hard to guess. */
        const wt_xz rights[2] = {a, right}, lefts[2] = {b, left};
        view->cones[view->cone_count] =
            (wt_view_cone){rights[a_right < 0], lefts[b_left > 0], edge->twin, edge->across, polygon, cone.hops + 1};
        view->cone_count += (edge->twin != WT_NONE) & (open | ((b_right > 0) & (a_left < 0))) & (wt_xz_cross(a, b) > 0);
        e = edge->next;
        if (e == stop && !open)
            return;
        view->corners[view->corner_count] = next->corner;
        view->corner_count += (next->corner != WT_NONE) & (b_right >= 0) & (b_left <= 0);
        if (e == stop)
            return;
        a = b;
        a_right = b_right;
        a_left = b_left;
    }
}

static bool has_room(wt_view *view, uint32_t polygon)
{
    const uint32_t most = view->mesh->polygons[polygon].edge_count;
    view->overflowed |= view->corner_room - view->corner_count < most || view->cone_room - view->cone_count < most;
    return !view->overflowed;
}

static void reset(wt_view *view, wt_xz eye)
{
    view->eye = eye;
    view->cone_count = 0;
    view->sees_target = view->overflowed = false;
}

void wt_view_from_point(wt_view *view, wt_xz eye, uint32_t polygon)
{
    const uint32_t first = view->mesh->polygons[polygon].first_edge;
    reset(view, eye);
    if (has_room(view, polygon))
        sweep(view, (wt_view_cone){0}, true, polygon, first, first);
}

void wt_view_from_wall(wt_view *view, uint32_t polygon, uint32_t wall)
{
    const wits_navmesh *mesh = view->mesh;
    reset(view, wt_nav_start(mesh, wall));
    for (uint32_t edge = wall; edge != WT_NONE && has_room(view, polygon);) {
        const uint32_t previous = wt_nav_previous(mesh, polygon, edge);
        sweep(view, (wt_view_cone){0}, true, polygon, edge, previous);
        edge = mesh->edges[previous].twin;
        polygon = mesh->edges[previous].across;
    }
}

void wt_view_step(wt_view *view)
{
    const wits_navmesh *mesh = view->mesh;
    const wt_view_cone cone = view->cones[--view->cone_count];
    const wt_nav_polygon *polygons = mesh->polygons;
    if (view->target_polygon != WT_NONE &&
        wt_nav_is_dead_end(&polygons[cone.polygon], polygons[cone.behind].rank, polygons[view->target_polygon].rank))
        return;
    if (cone.hops <= mesh->polygon_count && has_room(view, cone.polygon))
        sweep(view, cone, false, cone.polygon, mesh->edges[cone.entry].next, cone.entry);
    if (view->cone_count > 1) {
        wt_prefetch(&polygons[view->cones[view->cone_count - 2].polygon], 1);
        wt_prefetch(&mesh->edges[view->cones[view->cone_count - 2].entry], 1);
    }
}
