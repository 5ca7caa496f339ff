/* Floor inside a solid is always an island of its own, so solids are found island by island, with rays. That needs
 * no watertight mesh: a block may lack its bottom, or overlap and abut others. */
#include "bake/baked.h"

#include "core/error.h"
#include "core/memory.h"
#include "nav/outlines.h"
#include "nav/plane.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES = 8 /* polygons of an island that must all be inside a solid */
};

/* Kept for each polygon. The totals are those of an island in the polygon that is its own `parent`. */
typedef struct island {
    uint32_t parent;
    uint32_t size, seen;
    bool exposed;
    double area;
} island;

typedef struct crossing {
    double distance;
    int leaves; /* 1 through the back of a face, -1 through the front */
} crossing;

typedef struct pruner {
    const wt_bake_plan *plan;
    wits_baked *baked;
    island *islands;
    crossing *crossings; /* room for every triangle */
} pruner;

static uint32_t find_root(island *islands, uint32_t polygon)
{
    while (islands[polygon].parent != polygon) {
        islands[polygon].parent = islands[islands[polygon].parent].parent;
        polygon = islands[polygon].parent;
    }
    return polygon;
}

static double polygon_area(const wits_baked *baked, const uint32_t *corners, uint32_t count)
{
    const wits_vec3 *v = baked->vertices;
    double area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += wt_xz_side(wt_xz_of(v[corners[0]]), wt_xz_of(v[corners[i - 1]]), wt_xz_of(v[corners[i]]));
    return fabs(area) / 2;
}

static void find_islands(pruner *p, const wt_outlines *outlines)
{
    const wits_baked *baked = p->baked;
    for (uint32_t i = 0; i < baked->polygon_count; i++)
        p->islands[i].parent = i;
    for (uint32_t s = 0; s < outlines->side_count; s++) {
        const wt_side *side = &outlines->sides[s];
        if (side->twin == WITS_NO_INDEX)
            continue;
        uint32_t root = find_root(p->islands, outlines->items[side->outline].source);
        p->islands[find_root(p->islands, outlines->items[outlines->sides[side->twin].outline].source)].parent = root;
    }
    const uint32_t *corners = baked->corners;
    for (uint32_t i = 0; i < baked->polygon_count; corners += baked->corner_counts[i++]) {
        island *root = &p->islands[find_root(p->islands, i)];
        root->size++;
        root->area += polygon_area(baked, corners, baked->corner_counts[i]);
    }
}

/* Where a ray along an axis passes through a triangle. */
static bool cross_triangle(const pruner *p, uint32_t triangle, wits_vec3 from, wits_vec3 direction, crossing *found)
{
    wits_vec3 across = {direction.y, direction.z, direction.x}, up = wt_cross(direction, across);
    wt_xz seen[3];
    double depths[3], whole = 0, distance = 0;
    for (uint32_t i = 0; i < 3; i++) {
        wits_vec3 corner = wt_sub(wt_bake_vertex(&p->plan->triangles, triangle, i), from);
        seen[i] = (wt_xz){wt_dot(corner, across), wt_dot(corner, up)};
        depths[i] = wt_dot(corner, direction);
    }
    int leaves = wt_xz_side(seen[0], seen[1], seen[2]) > 0 ? 1 : -1;
    for (int i = 0; i < 3; i++) {
        wt_xz a = seen[(i + 1) % 3], b = seen[(i + 2) % 3];
        double weight = leaves * wt_xz_cross(a, b);
        /* A ray exactly through an edge belongs to one of the two triangles there. */
        if (weight < 0 || (weight == 0 && leaves * (a.z != b.z ? b.z - a.z : b.x - a.x) <= 0))
            return false;
        whole += weight;
        distance += weight * depths[i];
    }
    if (whole == 0 || distance <= 0)
        return false;
    /* Faces back to back are met front first, so that a two-sided wall does not read as the way out of a solid. */
    *found = (crossing){distance / whole + leaves * 5.0 * p->plan->slack, leaves};
    return true;
}

static int compare_crossings(const void *left, const void *right)
{
    const crossing *a = left, *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return a->leaves - b->leaves;
}

/* Whether a ray along an axis at some point has left more solids than it has entered. */
static bool leaves_solid(const pruner *p, wits_vec3 from, wits_vec3 direction)
{
    wt_box ray = wt_box_at(from, 0);
    wt_box_include(&ray, wt_add(from, wt_scale(direction, 2 * WT_MAX_COORDINATE)));
    uint32_t cursor = 0, count = 0, triangle;
    while ((triangle = wt_box_tree_next(&p->plan->tree, &ray, &cursor)) != WITS_NO_INDEX)
        count += cross_triangle(p, triangle, from, direction, &p->crossings[count]);
    qsort(p->crossings, count, sizeof *p->crossings, compare_crossings);
    int balance = 0;
    for (uint32_t i = 0; i < count && balance <= 0; i++)
        balance += p->crossings[i].leaves;
    return balance > 0;
}

static bool is_buried(const pruner *p, const uint32_t *corners, uint32_t count)
{
    const wits_vec3 directions[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    wits_vec3 first = p->baked->vertices[corners[0]], offset = {0, p->plan->walker.height / 2, 0};
    for (uint32_t i = 1; i < count; i++)
        offset = wt_add(offset, wt_scale(wt_sub(p->baked->vertices[corners[i]], first), 1 / (float)count));
    for (size_t d = 0; d < WT_COUNT(directions); d++)
        if (!leaves_solid(p, wt_add(first, offset), directions[d]))
            return false;
    return true;
}

static void find_exposed(pruner *p)
{
    const uint32_t *corners = p->baked->corners;
    for (uint32_t i = 0; i < p->baked->polygon_count; corners += p->baked->corner_counts[i++]) {
        island *root = &p->islands[find_root(p->islands, i)];
        if (!root->exposed && root->seen++ % (1 + root->size / SAMPLES) == 0)
            root->exposed = !is_buried(p, corners, p->baked->corner_counts[i]);
    }
}

/* Specks on furniture would catch the ends of paths that belong on the floor beside it. */
static double least_area(const pruner *p)
{
    double largest = 0, radius = p->plan->walker.radius;
    for (uint32_t i = 0; i < p->baked->polygon_count; i++)
        if (p->islands[i].exposed)
            largest = fmax(largest, p->islands[i].area);
    return fmin(radius * radius, largest);
}

/* Closes up the arrays of polygons, and returns how many corners and detail indices are left. */
static void drop_polygons(pruner *p, wt_bake_yield *yield, size_t *corner_total, size_t *detail_total)
{
    wits_baked *baked = p->baked;
    double least = least_area(p);
    size_t corner = 0, detail = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < baked->polygon_count; i++) {
        const island *root = &p->islands[find_root(p->islands, i)];
        uint32_t corners = baked->corner_counts[i], triangles = baked->detail_counts[i];
        double area = polygon_area(baked, baked->corners + corner, corners);
        if (!root->exposed) {
            yield->buried += area;
        } else if (root->area >= least) {
            yield->kept += area;
            memmove(baked->corners + *corner_total, baked->corners + corner, corners * sizeof(uint32_t));
            memmove(baked->detail + *detail_total, baked->detail + detail, 3 * sizeof(uint32_t) * triangles);
            *corner_total += corners;
            *detail_total += 3 * (size_t)triangles;
            baked->corner_counts[kept] = corners;
            baked->detail_counts[kept++] = triangles;
        }
        corner += corners;
        detail += 3 * (size_t)triangles;
    }
    baked->polygon_count = kept;
}

static void drop_vertices(wits_baked *baked, uint32_t *numbers, size_t corner_total, size_t detail_total)
{
    for (size_t i = 0; i < corner_total; i++)
        numbers[baked->corners[i]] = 1;
    for (size_t i = 0; i < detail_total; i++)
        numbers[baked->detail[i]] = 1;
    uint32_t kept = 0;
    for (uint32_t v = 0; v < baked->vertex_count; v++) {
        if (numbers[v]) {
            numbers[v] = kept;
            baked->vertices[kept++] = baked->vertices[v];
        }
    }
    baked->vertex_count = kept;
    for (size_t i = 0; i < corner_total; i++)
        baked->corners[i] = numbers[baked->corners[i]];
    for (size_t i = 0; i < detail_total; i++)
        baked->detail[i] = numbers[baked->detail[i]];
}

wits_result wt_bake_prune(wits_baked *baked, const wt_bake_plan *plan, wt_bake_yield *yield, wits_error *error)
{
    const wits_allocator *heap = &plan->heap;
    pruner p = {plan, baked, wt_allocate(heap, baked->polygon_count, sizeof *p.islands),
                wt_allocate(heap, (size_t)plan->triangles.triangle_count + 1, sizeof *p.crossings)};
    uint32_t *numbers = wt_allocate(heap, baked->vertex_count, sizeof *numbers);
    wits_polygons polygons = wits_baked_polygons(baked);
    wt_outlines outlines;
    wits_result result = wt_outlines_build(&outlines, &polygons, heap, error);
    *yield = (wt_bake_yield){0};
    if (!p.islands || !p.crossings || !numbers) {
        result = wt_fail(error, WITS_ERROR_MEMORY, "out of memory for baking");
    } else if (result == WITS_OK) {
        size_t corner_total = 0, detail_total = 0;
        find_islands(&p, &outlines);
        find_exposed(&p);
        drop_polygons(&p, yield, &corner_total, &detail_total);
        drop_vertices(baked, numbers, corner_total, detail_total);
    }
    wt_outlines_release(&outlines, heap);
    wt_release(heap, p.islands);
    wt_release(heap, p.crossings);
    wt_release(heap, numbers);
    return result;
}
