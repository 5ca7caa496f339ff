/* The questions that moving bodies ask on every tick. */
#include "nav/mesh.h"

#include <float.h>

/* The polygons round one place, in the order found. More than fit are left unvisited. */
typedef struct patch {
    uint32_t polygons[64];
    uint32_t count;
} patch;

/* A straight walk. */
typedef struct course {
    wt_xz start, end, direction;
    double length;
    bool plain; /* only over ground of cost 1 */
} course;

static void patch_add(patch *to, uint32_t polygon)
{
    for (uint32_t i = 0; i < to->count; i++)
        if (to->polygons[i] == polygon)
            return;
    if (polygon != WITS_NO_INDEX && to->count < sizeof to->polygons / sizeof to->polygons[0])
        to->polygons[to->count++] = polygon;
}

static bool is_point(const wits_navmesh *mesh, wits_nav_point point)
{
    return mesh && point.polygon < mesh->polygon_count && mesh->polygons[point.polygon].cost > 0 &&
           wt_in_range(point.position);
}

wt_xz wt_nav_clamp(const wits_navmesh *mesh, uint32_t polygon, wt_xz point)
{
    const wt_nav_polygon *p = &mesh->polygons[polygon];
    wt_xz best = point;
    double least = DBL_MAX;
    for (uint32_t e = p->first_edge; e < p->first_edge + p->edge_count; e++) {
        wt_xz a = wt_nav_start(mesh, e), b = wt_nav_end(mesh, e);
        if (wt_xz_side(a, b, point) >= 0)
            continue;
        wt_xz nearest = wt_xz_nearest(a, b, point);
        double square = wt_xz_square(nearest, point);
        if (square < least) {
            least = square;
            best = nearest;
        }
    }
    return best;
}

/* The height of the nearest point of a triangle's rim, and the square of the distance to it. */
static double rim_height(const wt_nav_triangle *t, wt_xz point, double *square)
{
    const wits_vec3 rim[4] = {t->a, t->b, t->c, t->a};
    double height = 0;
    *square = DBL_MAX;
    for (int i = 0; i < 3; i++) {
        wt_xz a = wt_xz_of(rim[i]), b = wt_xz_of(rim[i + 1]), nearest = wt_xz_nearest(a, b, point);
        if (wt_xz_square(nearest, point) < *square) {
            *square = wt_xz_square(nearest, point);
            height = rim[i].y + (rim[i + 1].y - rim[i].y) * sqrt(wt_xz_square(a, nearest) / wt_xz_square(a, b));
        }
    }
    return height;
}

/* The height of a triangle at a point, if that is inside it. */
static bool height_inside(const wt_nav_triangle *t, wt_xz point, double *height)
{
    wt_xz a = wt_xz_sub(wt_xz_of(t->a), point), b = wt_xz_sub(wt_xz_of(t->b), point);
    wt_xz c = wt_xz_sub(wt_xz_of(t->c), point);
    double u = wt_xz_cross(b, c), v = wt_xz_cross(c, a), w = wt_xz_cross(a, b), whole = u + v + w;
    /* The slack lets a point that was clamped to the polygon's edge count as inside. */
    double slack = -1e-4 * whole;
    if (u < slack || v < slack || w < slack || whole <= 0)
        return false;
    *height = t->a.y + (v * (t->b.y - t->a.y) + w * (t->c.y - t->a.y)) / whole;
    return true;
}

double wt_nav_slope_height(const wits_navmesh *mesh, const wt_nav_polygon *polygon, wt_xz point)
{
    const wt_nav_triangle *triangles = mesh->triangles + polygon->first_triangle;
    double height = polygon->level, least = DBL_MAX;
    if (polygon->triangle_count > WT_NAV_FEW_TRIANGLES) {
        wt_box plumb = {{(float)point.x, -FLT_MAX, (float)point.z}, {(float)point.x, FLT_MAX, (float)point.z}};
        uint32_t cursor = 0, found;
        while ((found = wt_box_tree_next(&mesh->hills, &plumb, &cursor)) != WITS_NO_INDEX)
            if (found - polygon->first_triangle < polygon->triangle_count &&
                height_inside(&mesh->triangles[found], point, &height))
                return height;
    }
    for (uint32_t i = 0; i < polygon->triangle_count; i++)
        if (height_inside(&triangles[i], point, &height))
            return height;
    for (uint32_t i = 0; i < polygon->triangle_count; i++) {
        double square, candidate = rim_height(&triangles[i], point, &square);
        if (square < least) {
            least = square;
            height = candidate;
        }
    }
    return height;
}

/* How far along the course an edge lets it leave its polygon, or -DBL_MAX. A vertex within the tolerance of the
 * course counts as on it, which is what lets a rounded point run along a wall or graze a corner. */
static double edge_progress(const wits_navmesh *mesh, const course *c, uint32_t edge)
{
    wt_xz a = wt_xz_sub(wt_nav_start(mesh, edge), c->start), b = wt_xz_sub(wt_nav_end(mesh, edge), c->start);
    double side_a = wt_xz_cross(c->direction, a), side_b = wt_xz_cross(c->direction, b);
    double along_a = wt_xz_dot(c->direction, a), along_b = wt_xz_dot(c->direction, b), progress = -DBL_MAX;
    if (side_a < 0 && side_b > 0)
        progress = along_a + (along_b - along_a) * (side_a / (side_a - side_b));
    if (fabs(side_a) <= mesh->tolerance && along_a > progress)
        progress = along_a;
    if (fabs(side_b) <= mesh->tolerance && along_b > progress)
        progress = along_b;
    return progress;
}

/* The run of a polygon's edges that holds all those with any progress. Mostly it is one edge. */
static wt_range exits_of(const wits_navmesh *mesh, const course *c, const wt_nav_polygon *p)
{
    const double tolerance = mesh->tolerance;
    uint32_t first = p->first_edge, end = first;
    double side_b = wt_xz_cross(c->direction, wt_xz_sub(wt_nav_start(mesh, p->first_edge), c->start));
    for (uint32_t e = p->first_edge + p->edge_count; e-- > p->first_edge;) {
        const double side_a = wt_xz_cross(c->direction, wt_xz_sub(wt_nav_start(mesh, e), c->start));
        const bool leads = ((side_a < 0) & (side_b > 0)) | (fabs(side_a) <= tolerance) | (fabs(side_b) <= tolerance);
        end = (leads & (e >= end)) ? e + 1 : end;
        first = leads ? e : first;
        side_b = side_a;
    }
    return (wt_range){first, end - first};
}

/* Follows a course from `*polygon`, leaves there the polygon where it ends, and returns how far it got. It spreads
 * over the polygons that touch the farthest point so far, until one of them leads farther. */
static double follow(const wits_navmesh *mesh, const course *c, uint32_t *polygon)
{
    patch near;
    near.polygons[0] = *polygon;
    near.count = 1;
    double reached = 0;
    for (uint32_t i = 0; i < near.count; i++) {
        uint32_t current = near.polygons[i];
        const wt_range exits = exits_of(mesh, c, &mesh->polygons[current]);
        const uint32_t end = exits.first + exits.count;
        for (uint32_t e = exits.first; e < end; e++) {
            double progress = edge_progress(mesh, c, e);
            if (progress > reached) {
                reached = progress;
                *polygon = near.polygons[0] = current;
                near.count = 1;
                i = 0;
            }
        }
        if (reached >= c->length)
            return c->length;
        for (uint32_t e = exits.first; e < end; e++)
            if (mesh->edges[e].across != WT_NONE && !(c->plain && mesh->edges[e].gate != WT_NONE) &&
                edge_progress(mesh, c, e) >= reached - mesh->tolerance)
                patch_add(&near, mesh->edges[e].across);
    }
    /* An end that was rounded to just outside a wall is close enough. */
    for (uint32_t i = 0; i < near.count; i++) {
        if (wt_xz_distance(wt_nav_clamp(mesh, near.polygons[i], c->end), c->end) <= mesh->tolerance) {
            *polygon = near.polygons[i];
            return c->length;
        }
    }
    return reached;
}

static bool walk(const wits_navmesh *mesh, wits_nav_point from, wt_xz to, wits_nav_point *end)
{
    uint32_t polygon = from.polygon;
    bool arrived = true;
    if (!wt_nav_contains(mesh, polygon, to)) {
        course c = {wt_nav_clamp(mesh, polygon, wt_xz_of(from.position)), to};
        c.length = wt_xz_distance(c.start, to);
        if (c.length > 0) {
            c.direction = (wt_xz){(to.x - c.start.x) / c.length, (to.z - c.start.z) / c.length};
            double reached = follow(mesh, &c, &polygon);
            arrived = reached >= c.length;
            if (!end)
                return arrived;
            to = wt_nav_clamp(mesh, polygon, arrived ? to : wt_xz_along(c.start, c.direction, reached));
        }
    }
    if (end)
        *end = wt_nav_ground(mesh, polygon, to);
    return arrived;
}

bool wt_nav_walk_plain(const wits_navmesh *mesh, wits_nav_point *point, wits_vec3 to)
{
    course c = {wt_xz_of(point->position), wt_xz_of(to), .plain = true};
    c.length = wt_xz_distance(c.start, c.end);
    if (mesh->polygons[point->polygon].cost != 1)
        return false;
    if (c.length > 0) {
        c.direction = (wt_xz){(c.end.x - c.start.x) / c.length, (c.end.z - c.start.z) / c.length};
        if (follow(mesh, &c, &point->polygon) < c.length)
            return false;
    }
    *point = wt_nav_ground(mesh, point->polygon, c.end);
    return fabsf(point->position.y - to.y) <= WT_SAME_FLOOR;
}

/* The point nearest to `to` among the polygons joined to `from` within the circle that has the move as diameter.
 * That circle passes through wherever sliding along a straight wall would end. */
static wits_nav_point nearest_around(const wits_navmesh *mesh, wits_nav_point from, wt_xz to)
{
    wt_xz start = wt_xz_of(from.position), centre = wt_xz_along(start, wt_xz_sub(to, start), 0.5), best = start;
    double radius = wt_xz_distance(start, centre) + mesh->tolerance, least = DBL_MAX;
    uint32_t best_polygon = from.polygon;
    patch near;
    near.polygons[0] = from.polygon;
    near.count = 1;
    for (uint32_t i = 0; i < near.count && least > 0; i++) {
        wt_xz nearest = wt_nav_clamp(mesh, near.polygons[i], to);
        if (wt_xz_square(nearest, to) < least) {
            least = wt_xz_square(nearest, to);
            best = nearest;
            best_polygon = near.polygons[i];
        }
        const wt_nav_polygon *p = &mesh->polygons[near.polygons[i]];
        for (uint32_t e = p->first_edge; e < p->first_edge + p->edge_count; e++)
            if (mesh->edges[e].across != WITS_NO_INDEX &&
                wt_xz_square(wt_xz_nearest(wt_nav_start(mesh, e), wt_nav_end(mesh, e), centre), centre) <=
                    radius * radius)
                patch_add(&near, mesh->edges[e].across);
    }
    return wt_nav_ground(mesh, best_polygon, best);
}

static float square_between(wits_vec3 a, wits_vec3 b)
{
    return wt_dot(wt_sub(a, b), wt_sub(a, b));
}

/* A search for the nearest point. */
typedef struct nearness {
    wits_vec3 position;
    float least;           /* the square of the distance to beat */
    const uint32_t *marks; /* NULL for any component */
    uint32_t stamp;
    wits_nav_point best;
} nearness;

/* Breaks a tie between base polygons. A quilt's numbers depend on its history, so there their places decide. */
static bool precedes(const wits_navmesh *mesh, uint32_t a, uint32_t b)
{
    const wt_nav_polygon *one = &mesh->polygons[a], *other = &mesh->polygons[b];
    if (!mesh->is_quilt)
        return a < b;
    for (uint32_t i = 0; i < 3; i++) {
        const wt_nav_edge *own = &mesh->edges[one->first_edge + i], *theirs = &mesh->edges[other->first_edge + i];
        if (own->x != theirs->x || own->z != theirs->z)
            return own->x != theirs->x ? own->x < theirs->x : own->z < theirs->z;
    }
    return one->level < other->level;
}

static void try_pieces(const wits_navmesh *mesh, uint32_t base, nearness *n)
{
    const wt_range pieces = mesh->polygons[base].pieces;
    for (uint32_t p = pieces.first; p < pieces.first + pieces.count; p++) {
        if (n->marks && n->marks[mesh->polygons[p].component] != n->stamp)
            continue;
        wits_nav_point point = wt_nav_ground(mesh, p, wt_nav_clamp(mesh, p, wt_xz_of(n->position)));
        float square = square_between(point.position, n->position);
        if (square < n->least || (square == n->least && (n->best.polygon == WT_NONE ||
                                                         precedes(mesh, base, mesh->polygons[n->best.polygon].base)))) {
            n->least = square;
            n->best = point;
        }
    }
}

static wits_nav_point nearest_within(const wits_navmesh *mesh, nearness n)
{
    const wits_vec3 position = n.position;
    n.best = (wits_nav_point){position, WITS_NO_INDEX};
    const wt_box *nodes = mesh->tree.nodes;
    const wt_box_link *links = mesh->tree.links;
    uint32_t stack[WT_BOX_DEPTH], waiting = 0;
    float squares[WT_BOX_DEPTH];
    for (uint32_t node = mesh->tree.root;;) {
        uint32_t polygon = nodes[node].item;
        if (polygon == WITS_NO_INDEX) {
            const uint32_t children[2] = {links ? links[node].children[0] : node + 1,
                                          links ? links[node].children[1] : nodes[node + 1].after};
            float gaps[2] = {wt_box_square(&nodes[children[0]], position),
                             wt_box_square(&nodes[children[1]], position)};
            int nearer = gaps[1] < gaps[0];
            stack[waiting] = children[!nearer];
            squares[waiting] = gaps[!nearer];
            waiting += gaps[!nearer] <= n.least;
            node = children[nearer];
            if (gaps[nearer] <= n.least)
                continue;
        } else {
            try_pieces(mesh, polygon, &n);
        }
        while (waiting > 0 && squares[waiting - 1] > n.least)
            waiting--;
        if (waiting == 0)
            return n.best;
        node = stack[--waiting];
    }
}

bool wits_navmesh_locate(const wits_navmesh *mesh, wits_vec3 position, float reach, wits_nav_point *found)
{
    wits_nav_point best = {position, WITS_NO_INDEX}, below;
    if (mesh && mesh->tree.count > 0 && wt_in_range(position) && reach >= 0) {
        float most = (reach + mesh->tolerance) * (reach + mesh->tolerance);
        best = nearest_within(mesh, (nearness){position, most});
        /* On a slope the nearest point is uphill or downhill of a body that is not quite on the ground. Taking it
         * would drag the body sideways. */
        if (best.polygon != WITS_NO_INDEX && (best.position.x != position.x || best.position.z != position.z) &&
            best.position.y != position.y && walk(mesh, best, wt_xz_of(position), &below) &&
            square_between(below.position, position) <= most)
            best = below;
    }
    if (found)
        *found = best;
    return best.polygon != WITS_NO_INDEX;
}

wits_nav_point wt_nav_nearest_marked(const wits_navmesh *mesh, wits_vec3 position, const uint32_t *marks,
                                     uint32_t stamp)
{
    return nearest_within(mesh, (nearness){position, FLT_MAX, marks, stamp});
}

uint32_t wt_nav_piece_at(const wits_navmesh *mesh, uint32_t base, wt_xz point)
{
    const wt_range pieces = mesh->polygons[base].pieces;
    for (uint32_t p = pieces.first; p < pieces.first + pieces.count; p++)
        if (wt_nav_contains(mesh, p, point))
            return p;
    for (uint32_t p = pieces.first; p < pieces.first + pieces.count; p++)
        if (wt_xz_square(wt_nav_clamp(mesh, p, point), point) <= mesh->tolerance * mesh->tolerance)
            return p;
    return WT_NONE;
}

bool wt_nav_locate_near(const wits_navmesh *mesh, uint32_t hint, wits_vec3 position, float reach, wits_nav_point *found)
{
    const wt_xz point = wt_xz_of(position);
    if (hint >= mesh->hint_count || mesh->polygons[hint].pieces.count == 0)
        return wits_navmesh_locate(mesh, position, reach, found);
    uint32_t polygon = wt_nav_piece_at(mesh, hint, point);
    const wt_nav_polygon *first = &mesh->polygons[mesh->polygons[hint].pieces.first];
    for (uint32_t e = first->first_edge; polygon == WT_NONE && e < first->first_edge + first->edge_count; e++)
        if (mesh->edges[e].across != WT_NONE && wt_nav_contains(mesh, mesh->edges[e].across, point))
            polygon = mesh->edges[e].across;
    if (polygon != WT_NONE)
        *found = wt_nav_ground(mesh, polygon, point);
    return (polygon != WT_NONE && fabsf(found->position.y - position.y) <= WT_SAME_FLOOR) ||
           wits_navmesh_locate(mesh, position, reach, found);
}

wt_xz wt_nav_inside(const wits_navmesh *mesh, wits_nav_point point)
{
    const wt_nav_polygon *p = &mesh->polygons[point.polygon];
    uint32_t end = p->first_edge + p->edge_count;
    wt_xz at = wt_nav_clamp(mesh, point.polygon, wt_xz_of(point.position)), moved = at, inward = {0, 0};
    for (uint32_t e = p->first_edge; e < end; e++)
        inward = wt_xz_along(inward, wt_xz_sub(wt_nav_start(mesh, e), at), 1.0 / p->edge_count);
    double share = 0x1p-28;
    for (uint32_t e = p->first_edge; e < end && share <= 1;) {
        wt_xz a = wt_nav_start(mesh, e), b = wt_nav_end(mesh, e);
        if (wt_xz_side(a, b, moved) > 1e-12 * wt_xz_square(a, b)) {
            e++;
        } else {
            moved = wt_xz_along(at, inward, share);
            share *= 16;
            e = p->first_edge;
        }
    }
    return moved;
}

uint32_t wits_navmesh_polygon(const wits_navmesh *mesh, uint32_t polygon, wits_vec3 *corners, uint32_t capacity,
                              float *cost)
{
    if (!mesh || polygon >= mesh->polygon_count)
        return WITS_NO_INDEX;
    const wt_nav_polygon *p = &mesh->polygons[polygon];
    const uint32_t count = p->cost > 0 ? p->edge_count : 0;
    for (uint32_t i = 0; corners && i < count && i < capacity; i++)
        corners[i] = wt_nav_ground(mesh, polygon, wt_nav_start(mesh, p->first_edge + i)).position;
    if (cost)
        *cost = p->cost;
    return count;
}

bool wits_navmesh_connected(const wits_navmesh *mesh, wits_nav_point a, wits_nav_point b)
{
    return is_point(mesh, a) && is_point(mesh, b) &&
           mesh->polygons[a.polygon].component == mesh->polygons[b.polygon].component;
}

bool wits_navmesh_walk(const wits_navmesh *mesh, wits_nav_point from, wits_vec3 to, wits_nav_point *end)
{
    if (is_point(mesh, from) && wt_in_range(to))
        return walk(mesh, from, wt_xz_of(to), end);
    if (end)
        *end = from;
    return false;
}

wits_nav_point wits_navmesh_slide(const wits_navmesh *mesh, wits_nav_point from, wits_vec3 to)
{
    if (!is_point(mesh, from)) {
        wits_vec3 guess = wt_in_range(from.position) ? from.position : (wits_vec3){0, 0, 0};
        if (!wits_navmesh_locate(mesh, guess, 4 * WT_MAX_COORDINATE, &from))
            return from;
    }
    wt_xz target = wt_xz_of(wt_in_range(to) ? to : from.position);
    wits_nav_point stop;
    return walk(mesh, from, target, &stop) ? stop : nearest_around(mesh, stop, target);
}
