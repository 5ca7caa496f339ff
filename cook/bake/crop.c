/* Cuts a bake to a box. The pieces on the two sides of a cut work out the same points along it. */
#include "bake/baked.h"

#include "core/error.h"
#include "core/memory.h"

#include <string.h>

/* A corner this near to a side of the box is taken as on it, so that no sliver is cut off. */
static const double ON_SIDE = 0.0009;

typedef struct ring_point {
    double at[3];
    uint32_t vertex; /* of the whole bake; WITS_NO_INDEX for a point that a cut made */
} ring_point;

typedef struct cropper {
    const wits_baked *whole;
    wits_baked *part;
    wits_vec3 low, high;
    uint32_t *copies; /* for each vertex of the whole, its number in the part plus one */
    ring_point *ring, *spare;
    uint32_t corner_count, detail_count;
} cropper;

static ring_point crossing(const ring_point *a, const ring_point *b, int axis, double limit)
{
    if (a->at[axis] > b->at[axis])
        return crossing(b, a, axis, limit);
    const double share = (limit - a->at[axis]) / (b->at[axis] - a->at[axis]);
    ring_point point = {.vertex = WITS_NO_INDEX};
    for (int i = 0; i < 3; i++)
        point.at[i] = i == axis ? limit : a->at[i] + share * (b->at[i] - a->at[i]);
    return point;
}

/* Keeps what is above a limit if `sign` is 1, or below it if -1. Returns the ring's new length. */
static uint32_t clip(cropper *c, uint32_t count, int axis, double limit, double sign)
{
    ring_point *kept = c->spare;
    uint32_t kept_count = 0;
    bool has_area = false;
    for (uint32_t i = 0; i < count; i++) {
        const ring_point *a = &c->ring[i], *b = &c->ring[(i + 1) % count];
        const double from = sign * (a->at[axis] - limit), to = sign * (b->at[axis] - limit);
        has_area |= from > ON_SIDE;
        if (from >= -ON_SIDE)
            kept[kept_count++] = *a;
        if ((from > ON_SIDE && to < -ON_SIDE) || (from < -ON_SIDE && to > ON_SIDE))
            kept[kept_count++] = crossing(a, b, axis, limit);
    }
    c->spare = c->ring;
    c->ring = kept;
    return has_area ? kept_count : 0;
}

static uint32_t copy_vertex(cropper *c, uint32_t vertex)
{
    if (c->copies[vertex] == 0) {
        c->part->vertices[c->part->vertex_count++] = c->whole->vertices[vertex];
        c->copies[vertex] = c->part->vertex_count;
    }
    return c->copies[vertex] - 1;
}

static wits_vec3 rounded(const ring_point *point)
{
    return (wits_vec3){(float)point->at[0], (float)point->at[1], (float)point->at[2]};
}

/* Far from the origin, rounding can flatten the tip of a polygon. */
static bool keeps_area(const ring_point *ring, uint32_t count)
{
    float area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += wt_cross(wt_sub(rounded(&ring[i - 1]), rounded(ring)), wt_sub(rounded(&ring[i]), rounded(ring))).y;
    return area != 0;
}

static bool add_outline(cropper *c, const uint32_t *corners, uint32_t count)
{
    wits_baked *part = c->part;
    for (uint32_t i = 0; i < count; i++) {
        const wits_vec3 at = c->whole->vertices[corners[i]];
        c->ring[i] = (ring_point){{at.x, at.y, at.z}, corners[i]};
    }
    count = clip(c, clip(c, count, 0, c->low.x, 1), 0, c->high.x, -1);
    count = clip(c, clip(c, count, 2, c->low.z, 1), 2, c->high.z, -1);
    if (!keeps_area(c->ring, count))
        return false;
    for (const ring_point *point = c->ring; point < c->ring + count; point++) {
        if (point->vertex == WITS_NO_INDEX)
            part->vertices[part->vertex_count++] = rounded(point);
        part->corners[c->corner_count++] =
            point->vertex == WITS_NO_INDEX ? part->vertex_count - 1 : copy_vertex(c, point->vertex);
    }
    part->corner_counts[part->polygon_count++] = count;
    return true;
}

/* Triangles that reach into the box are kept whole, so heights stay exactly as they were. */
static void add_detail(cropper *c, const uint32_t *triangles, uint32_t count)
{
    for (const uint32_t *t = triangles; t < triangles + 3 * count; t += 3) {
        wt_box box = wt_box_at(c->whole->vertices[t[0]], 0);
        wt_box_include(&box, c->whole->vertices[t[1]]);
        wt_box_include(&box, c->whole->vertices[t[2]]);
        if (box.high.x < c->low.x || box.low.x > c->high.x || box.high.z < c->low.z || box.low.z > c->high.z)
            continue;
        for (int i = 0; i < 3; i++)
            c->part->detail[c->detail_count++] = copy_vertex(c, t[i]);
        c->part->detail_counts[c->part->polygon_count - 1]++;
    }
}

/* Makes room for all of the whole, with two new points on each polygon for each side of the box. */
static bool reserve(cropper *c, const wits_allocator *heap)
{
    const wits_baked *whole = c->whole;
    const size_t made = 8 * (size_t)whole->polygon_count;
    size_t corners = 0, triangles = 0, longest = 0;
    for (uint32_t p = 0; p < whole->polygon_count; p++) {
        corners += whole->corner_counts[p];
        triangles += whole->detail_counts[p];
        longest = whole->corner_counts[p] > longest ? whole->corner_counts[p] : longest;
    }
    wits_baked *part = c->part;
    part->vertices = wt_allocate(heap, whole->vertex_count + made, sizeof *part->vertices);
    part->corners = wt_allocate(heap, corners + made, sizeof(uint32_t));
    part->corner_counts = wt_allocate(heap, whole->polygon_count, sizeof(uint32_t));
    part->detail = wt_allocate(heap, triangles, 3 * sizeof(uint32_t));
    part->detail_counts = wt_allocate(heap, whole->polygon_count, sizeof(uint32_t));
    c->copies = wt_allocate(heap, whole->vertex_count, sizeof(uint32_t));
    c->ring = wt_allocate(heap, longest + 8, sizeof *c->ring);
    c->spare = wt_allocate(heap, longest + 8, sizeof *c->spare);
    return part->vertices && part->corners && part->corner_counts && part->detail && part->detail_counts && c->copies &&
           c->ring && c->spare;
}

/* Swaps an array for a copy with no room to spare, if there is memory for that. */
static void *trimmed(const wits_allocator *heap, void *array, size_t bytes)
{
    void *copy = wt_allocate(heap, bytes, 1);
    if (!copy)
        return array;
    memcpy(copy, array, bytes);
    wt_release(heap, array);
    return copy;
}

static void crop(cropper *c, const wits_allocator *heap)
{
    const wits_baked *whole = c->whole;
    const uint32_t *corners = whole->corners, *detail = whole->detail;
    for (uint32_t p = 0; p < whole->polygon_count; p++) {
        if (add_outline(c, corners, whole->corner_counts[p]))
            add_detail(c, detail, whole->detail_counts[p]);
        corners += whole->corner_counts[p];
        detail += 3 * whole->detail_counts[p];
    }
    wits_baked *part = c->part;
    part->vertices = trimmed(heap, part->vertices, part->vertex_count * sizeof *part->vertices);
    part->corners = trimmed(heap, part->corners, c->corner_count * sizeof(uint32_t));
    part->corner_counts = trimmed(heap, part->corner_counts, part->polygon_count * sizeof(uint32_t));
    part->detail = trimmed(heap, part->detail, c->detail_count * sizeof(uint32_t));
    part->detail_counts = trimmed(heap, part->detail_counts, part->polygon_count * sizeof(uint32_t));
}

wits_baked *wits_baked_crop(const wits_baked *baked, wits_vec3 low, wits_vec3 high, wits_error *error)
{
    if (!baked || !(low.x < high.x && low.z < high.z)) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "cropping needs a bake, and a box with `low` below `high` in x and z");
        return NULL;
    }
    const wits_allocator heap = {0};
    cropper c = {baked, wt_allocate(&heap, 1, sizeof *baked), low, high};
    if (c.part && reserve(&c, &heap)) {
        const uint64_t mode = wt_float_mode_enter();
        crop(&c, &heap);
        wt_float_mode_leave(mode);
    } else {
        wits_baked_destroy(c.part);
        c.part = NULL;
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory for cropping a bake");
    }
    wt_release(&heap, c.copies);
    wt_release(&heap, c.ring);
    wt_release(&heap, c.spare);
    return c.part;
}
