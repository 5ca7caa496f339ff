/* The runtime would join tiles by itself only if their edges agreed in height, which on stairs they do not. Here the
 * ground's detail and the body's height say which floor meets which. */
#include "bake/baked.h"

#include "bake/recast.h"
#include "core/memory.h"

#include <float.h>
#include <stdlib.h>

typedef struct stitcher {
    const wt_bake_plan *plan;
    wits_baked *baked;
    uint32_t shared; /* the first vertices are the welded corners, in order of x, z and y */
    uint32_t corner_count, corner_capacity, detail_count;
} stitcher;

static int compare_places(const void *left, const void *right)
{
    const wits_vec3 *a = left, *b = right;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    if (a->z != b->z)
        return a->z < b->z ? -1 : 1;
    return (a->y > b->y) - (a->y < b->y);
}

static void weld_corners(stitcher *s, const wt_tile *tiles, uint32_t count)
{
    wits_vec3 *vertices = s->baked->vertices;
    uint32_t total = 0;
    for (const wt_tile *tile = tiles; tile < tiles + count; tile++)
        for (uint32_t p = 0; p < tile->polygon_count; p++)
            for (uint32_t i = 0; i < tile->polygons[p].corner_count; i++)
                vertices[total++] = tile->points[tile->polygons[p].first_point + i];
    qsort(vertices, total, sizeof *vertices, compare_places);
    for (uint32_t i = 0; i < total; i++) {
        const wits_vec3 *last = &vertices[s->shared > 0 ? s->shared - 1 : 0];
        if (i == 0 || last->x != vertices[i].x || last->z != vertices[i].z ||
            vertices[i].y - last->y > s->plan->walker.height / 2)
            vertices[s->shared++] = vertices[i];
    }
    s->baked->vertex_count = s->shared;
}

/* The welded corner straight above or below `at` that is nearest, if it is within `reach`; else WITS_NO_INDEX. */
static uint32_t find_corner(const stitcher *s, wits_vec3 at, float reach)
{
    const wits_vec3 *vertices = s->baked->vertices, bottom = {at.x, at.y - reach, at.z};
    uint32_t low = 0, high = s->shared, found = WITS_NO_INDEX;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_places(&vertices[middle], &bottom) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < s->shared && vertices[low].x == at.x && vertices[low].z == at.z; low++) {
        if (fabsf(vertices[low].y - at.y) <= reach) {
            reach = fabsf(vertices[low].y - at.y);
            found = low;
        }
    }
    return found;
}

static bool add_corner(stitcher *s, uint32_t vertex)
{
    if (!wt_reserve(&s->plan->heap, &s->baked->corners, &s->corner_capacity, (size_t)s->corner_count + 1,
                    sizeof vertex))
        return false;
    s->baked->corners[s->corner_count++] = vertex;
    return true;
}

/* The height of the ground at a place on a polygon's edge, which runs along the unit vector `along`. */
static float edge_height(const stitcher *s, const wits_vec3 *points, uint32_t count, wits_vec3 at, wits_vec3 along)
{
    float behind = -FLT_MAX, ahead = FLT_MAX, behind_height = at.y, ahead_height = at.y;
    for (uint32_t i = 0; i < count; i++) {
        wits_vec3 offset = wt_flat(wt_sub(points[i], at));
        float distance = wt_dot(offset, along);
        if (fabsf(wt_cross(offset, along).y) > s->plan->cell / 4)
            continue;
        if (distance <= 0 && distance > behind) {
            behind = distance;
            behind_height = points[i].y;
        } else if (distance > 0 && distance < ahead) {
            ahead = distance;
            ahead_height = points[i].y;
        }
    }
    return behind_height + (ahead_height - behind_height) * (behind / (behind - ahead));
}

/* If an edge is on its tile's border, adds the corners that the next tile has along it. */
static bool split_border(stitcher *s, const wits_vec3 *points, uint32_t count, wits_vec3 from, wits_vec3 to)
{
    double cell = s->plan->cell, size = cell * WT_TILE_CELLS;
    if (!(from.x == to.x && fmod(from.x, size) == 0) && !(from.z == to.z && fmod(from.z, size) == 0))
        return true;
    wits_vec3 along = {(float)((to.x > from.x) - (to.x < from.x)), 0, (float)((to.z > from.z) - (to.z < from.z))};
    long cells = lround(wt_dot(wt_sub(to, from), along) / cell);
    for (long i = 1; i < cells; i++) {
        wits_vec3 at = wt_add(from, wt_scale(along, (float)((double)i * cell)));
        at.y = edge_height(s, points, count, at, along);
        uint32_t vertex = find_corner(s, at, 0.75f * s->plan->walker.height);
        if (vertex != WITS_NO_INDEX && !add_corner(s, vertex))
            return false;
    }
    return true;
}

static bool add_polygon(stitcher *s, const wt_tile *tile, const wt_tile_polygon *polygon)
{
    wits_baked *baked = s->baked;
    const wits_vec3 *points = tile->points + polygon->first_point;
    uint32_t first = s->corner_count, corners[WT_RECAST_CORNERS] = {0};
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        corners[i] = find_corner(s, points[i], s->plan->walker.height);
        if (!add_corner(s, corners[i]) ||
            !split_border(s, points, polygon->point_count, points[i], points[(i + 1) % polygon->corner_count]))
            return false;
    }
    for (uint32_t i = 0; i < 3 * polygon->triangle_count; i++) {
        uint32_t point = tile->triangles[polygon->first_triangle + i / 3][i % 3];
        baked->detail[s->detail_count++] =
            point < polygon->corner_count ? corners[point] : baked->vertex_count + point - polygon->corner_count;
    }
    for (uint32_t i = polygon->corner_count; i < polygon->point_count; i++)
        baked->vertices[baked->vertex_count++] = points[i];
    baked->corner_counts[baked->polygon_count] = s->corner_count - first;
    baked->detail_counts[baked->polygon_count++] = polygon->triangle_count;
    return true;
}

bool wt_bake_stitch(wits_baked *baked, const wt_bake_plan *plan, const wt_tile *tiles, uint32_t count)
{
    size_t polygons = 0, points = 0, triangles = 0;
    for (uint32_t t = 0; t < count; t++) {
        polygons += tiles[t].polygon_count;
        points += tiles[t].point_count;
        triangles += tiles[t].triangle_count;
    }
    baked->vertices = wt_allocate(&plan->heap, points, sizeof *baked->vertices);
    baked->corner_counts = wt_allocate(&plan->heap, polygons, sizeof(uint32_t));
    baked->detail_counts = wt_allocate(&plan->heap, polygons, sizeof(uint32_t));
    baked->detail = wt_allocate(&plan->heap, triangles, 3 * sizeof(uint32_t));
    if (!baked->vertices || !baked->corner_counts || !baked->detail_counts || !baked->detail)
        return false;
    stitcher s = {.plan = plan, .baked = baked};
    weld_corners(&s, tiles, count);
    for (const wt_tile *tile = tiles; tile < tiles + count; tile++)
        for (uint32_t p = 0; p < tile->polygon_count; p++)
            if (!add_polygon(&s, tile, &tile->polygons[p]))
                return false;
    return true;
}
