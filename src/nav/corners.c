#include "nav/corners.h"

#include "core/memory.h"

static const double GATE_SPACING = 0.5; /* metres, unless that would take too many */
static const double GATE_INSET = 0.02;  /* from the ends of the edge */
enum {
    MOST_GATES = 64
};

static bool reserve_corners(wits_navmesh *mesh, uint32_t more)
{
    return wt_reserve(&mesh->allocator, &mesh->corners, &mesh->corner_capacity, (size_t)mesh->corner_count + more,
                      sizeof(wt_nav_corner));
}

/* Goes left round the start of a bound as far as the next. True if that is over a half turn. */
static bool measure_corner(const wits_navmesh *mesh, uint32_t polygon, uint32_t bound, wt_nav_corner *corner)
{
    wt_xz at = wt_nav_start(mesh, bound), first = wt_nav_end(mesh, bound), last = first;
    bool past_half = false, past_whole = false;
    for (uint32_t edge = bound, p = polygon; edge != WITS_NO_INDEX;) {
        uint32_t previous = wt_nav_previous(mesh, p, edge);
        bool from_half = wt_xz_side(at, first, last) == 0 && wt_xz_dot(wt_xz_sub(first, at), wt_xz_sub(last, at)) < 0;
        last = wt_nav_start(mesh, previous);
        double side = wt_xz_side(at, first, last);
        past_half = past_half || from_half || side < 0;
        past_whole = past_whole || (past_half && side >= 0);
        edge = wt_nav_is_bound(&mesh->edges[previous]) ? WITS_NO_INDEX : mesh->edges[previous].twin;
        p = mesh->edges[previous].across;
    }
    if (past_half)
        *corner = (wt_nav_corner){wt_nav_ground(mesh, polygon, at).position,
                                  WITS_NO_INDEX,
                                  past_whole,
                                  {{(float)first.x, (float)first.z}, {(float)last.x, (float)last.z}}};
    return past_half;
}

bool wt_nav_find_corner(wits_navmesh *mesh, uint32_t polygon, uint32_t edge)
{
    uint32_t first = edge;
    while (!wt_nav_is_bound(&mesh->edges[first])) {
        polygon = mesh->edges[first].across;
        first = mesh->edges[mesh->edges[first].twin].next;
        if (first == edge)
            break;
    }
    wt_nav_corner corner;
    uint32_t index = WITS_NO_INDEX;
    if (wt_nav_is_bound(&mesh->edges[first]) && measure_corner(mesh, polygon, first, &corner)) {
        /* A quilt has room for one at each edge, so it never has any to clear away. */
        const bool in_place = mesh->is_quilt && !mesh->changes;
        if (!in_place && !reserve_corners(mesh, 1))
            return false;
        index = in_place ? first : mesh->corner_count++;
        mesh->corners[index] = corner;
    }
    for (edge = first;;) {
        mesh->edges[edge].corner = index;
        const wt_nav_edge *previous = &mesh->edges[wt_nav_previous(mesh, polygon, edge)];
        edge = previous->twin;
        polygon = previous->across;
        if (wt_nav_is_bound(previous) || edge == first)
            return true;
    }
}

uint32_t wt_nav_gate_count(const wits_navmesh *mesh, uint32_t edge)
{
    double gaps = wt_xz_distance(wt_nav_start(mesh, edge), wt_nav_end(mesh, edge)) / GATE_SPACING;
    return gaps < MOST_GATES - 2 ? (uint32_t)gaps + 2 : MOST_GATES;
}

bool wt_nav_find_gates(wits_navmesh *mesh, uint32_t polygon, uint32_t edge)
{
    const uint32_t beyond = mesh->edges[edge].across, count = wt_nav_gate_count(mesh, edge);
    mesh->edges[edge].gate = WITS_NO_INDEX;
    if (beyond == WITS_NO_INDEX || mesh->polygons[beyond].cost == mesh->polygons[polygon].cost)
        return true;
    if (!reserve_corners(mesh, count))
        return false;
    mesh->edges[edge].gate = mesh->corner_count;
    const wt_xz start = wt_nav_start(mesh, edge), along = wt_xz_sub(wt_nav_end(mesh, edge), start);
    const double length = sqrt(wt_xz_dot(along, along)), inset = length > 4 * GATE_INSET ? GATE_INSET / length : 0.25;
    for (uint32_t i = 0; i < count; i++) {
        wt_xz at = wt_xz_along(start, along, inset + (1 - 2 * inset) * i / (count - 1));
        /* Clear of the edge, so that a path may run beside it on the cheaper side. */
        at = wt_nav_clamp(mesh, beyond, wt_xz_along(at, (wt_xz){along.z, -along.x}, mesh->tolerance / length));
        mesh->corners[mesh->corner_count++] = (wt_nav_corner){wt_nav_ground(mesh, beyond, at).position, beyond};
    }
    return true;
}

void wt_nav_find_components(wits_navmesh *mesh, uint32_t *stack)
{
    mesh->component_count = mesh->polygon_count;
    for (uint32_t p = 0; p < mesh->polygon_count; p++)
        mesh->polygons[p].component = WITS_NO_INDEX;
    for (uint32_t seed = 0; seed < mesh->polygon_count; seed++) {
        if (mesh->polygons[seed].component != WITS_NO_INDEX || mesh->polygons[seed].cost == 0)
            continue;
        uint32_t waiting = 0;
        mesh->polygons[seed].component = seed;
        stack[waiting++] = seed;
        while (waiting > 0) {
            const wt_nav_polygon *polygon = &mesh->polygons[stack[--waiting]];
            for (uint32_t e = polygon->first_edge; e < polygon->first_edge + polygon->edge_count; e++) {
                uint32_t across = mesh->edges[e].across;
                if (across != WITS_NO_INDEX && mesh->polygons[across].component == WITS_NO_INDEX) {
                    mesh->polygons[across].component = seed;
                    stack[waiting++] = across;
                }
            }
        }
    }
}
