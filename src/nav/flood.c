#include "nav/flood.h"

#include "nav/mesh.h"

enum {
    MOST_POLYGONS = 512
};

typedef struct reached {
    wt_xz entry;
    float distance; /* to the entry */
    uint32_t polygon;
} reached;

typedef struct flood {
    const wits_navmesh *mesh;
    wt_xz origin;
    float radius, spacing;
    wt_flood_fn *visit;
    void *context;
    uint32_t count, settled; /* the settled come first */
    reached items[MOST_POLYGONS];
} flood;

static float distance_via(const reached *r, wt_xz point)
{
    wt_xz way = wt_xz_sub(point, r->entry);
    return r->distance + (float)sqrt(wt_xz_dot(way, way));
}

static bool offer(const flood *f, const reached *r, wt_xz point)
{
    float distance = distance_via(r, point);
    return distance > f->radius || f->visit(f->context, wt_nav_ground(f->mesh, r->polygon, point), distance);
}

static bool sample(const flood *f, const reached *r)
{
    const wt_nav_polygon *polygon = &f->mesh->polygons[r->polygon];
    wt_xz middle = {0, 0};
    wt_xz low = wt_nav_start(f->mesh, polygon->first_edge);
    wt_xz high = low;
    for (uint32_t i = 0; i < polygon->edge_count; i++) {
        wt_xz corner = wt_nav_start(f->mesh, polygon->first_edge + i);
        middle = wt_xz_along(middle, corner, 1.0 / polygon->edge_count);
        low = (wt_xz){corner.x < low.x ? corner.x : low.x, corner.z < low.z ? corner.z : low.z};
        high = (wt_xz){corner.x > high.x ? corner.x : high.x, corner.z > high.z ? corner.z : high.z};
    }
    const int steps = (int)(f->radius / f->spacing);
    for (int row = -steps; row <= steps; row++)
        for (int column = -steps; column <= steps; column++) {
            wt_xz point = wt_xz_along(f->origin, (wt_xz){column, row}, f->spacing);
            if (point.x < low.x || point.x > high.x || point.z < low.z || point.z > high.z)
                continue;
            wt_xz inside = wt_nav_clamp(f->mesh, r->polygon, point);
            if (inside.x == point.x && inside.z == point.z && !offer(f, r, point))
                return false;
        }
    bool going = offer(f, r, middle);
    for (uint32_t i = 0; going && i < polygon->edge_count; i++) {
        wt_xz corner = wt_nav_start(f->mesh, polygon->first_edge + i);
        going = offer(f, r, wt_xz_along(corner, wt_xz_sub(middle, corner), 0.1));
    }
    return going;
}

static void cross_edge(flood *f, const reached *from, uint32_t edge)
{
    wt_xz start = wt_nav_start(f->mesh, edge);
    wt_xz along = wt_xz_sub(wt_nav_end(f->mesh, edge), start);
    double share = wt_xz_dot(wt_xz_sub(from->entry, start), along) / (wt_xz_dot(along, along) + 1e-12);
    reached next = {wt_xz_along(start, along, share < 0 ? 0 : share > 1 ? 1 : share), 0, f->mesh->edges[edge].across};
    next.distance = distance_via(from, next.entry);
    if (next.polygon == WITS_NO_INDEX || next.distance > f->radius)
        return;
    uint32_t at = 0;
    while (at < f->count && f->items[at].polygon != next.polygon)
        at++;
    if (at == f->count && f->count < MOST_POLYGONS)
        f->items[f->count++] = next;
    else if (at >= f->settled && at < f->count && next.distance < f->items[at].distance)
        f->items[at] = next;
}

void wt_nav_flood(const wits_navmesh *mesh, wits_nav_point start, float radius, float spacing, wt_flood_fn *visit,
                  void *context)
{
    flood f = {mesh,
               wt_xz_of(start.position),
               radius,
               spacing,
               visit,
               context,
               1,
               0,
               {{wt_xz_of(start.position), 0, start.polygon}}};
    while (f.settled < f.count) {
        uint32_t nearest = f.settled;
        for (uint32_t i = f.settled + 1; i < f.count; i++)
            nearest = f.items[i].distance < f.items[nearest].distance ? i : nearest;
        const reached r = f.items[nearest];
        f.items[nearest] = f.items[f.settled];
        f.items[f.settled++] = r;
        if (!sample(&f, &r))
            return;
        for (uint32_t i = 0; i < mesh->polygons[r.polygon].edge_count; i++)
            cross_edge(&f, &r, mesh->polygons[r.polygon].first_edge + i);
    }
}
