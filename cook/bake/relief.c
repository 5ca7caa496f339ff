/* A Delaunay triangulation that takes in the worst sample of each triangle until none is far off. Recast's detail mesh
 * starts over for each sample, which takes minutes on hilly ground, and it can miss stairs under narrow polygons. */
#include "bake/relief.h"

#include "nav/plane.h"

#include <float.h>

#define NO_EDGE UINT16_MAX

typedef struct sampler {
    wt_relief *relief;
    const wt_field *field;
    const wt_recast_span *spans;
    uint32_t region;
    double error;
    float heights[WT_RELIEF_SAMPLES][WT_RELIEF_SAMPLES]; /* FLT_MAX outside the polygon, and once used */
} sampler;

static wt_xz flat(wt_point point)
{
    return (wt_xz){point.x, point.z};
}

static uint32_t region_span(const sampler *s, int32_t x, int32_t z)
{
    if (x < 0 || z < 0 || x >= s->field->width || z >= s->field->width)
        return WITS_NO_INDEX;
    const uint32_t *first = s->field->first_span + (z * s->field->width + x);
    for (uint32_t span = first[0]; span < first[1]; span++)
        if (s->spans[span].region == s->region)
            return span;
    return WITS_NO_INDEX;
}

/* A span of the region near a column. A straightened polygon reaches a little beyond its region's cells. */
static uint32_t nearest_span(const sampler *s, int32_t x, int32_t z)
{
    uint32_t found = WITS_NO_INDEX;
    for (int32_t reach = 0; found == WITS_NO_INDEX && reach < s->field->width; reach++)
        for (int32_t i = 0; found == WITS_NO_INDEX && i < (2 * reach + 1) * (2 * reach + 1); i++)
            found = region_span(s, x - reach + i % (2 * reach + 1), z - reach + i / (2 * reach + 1));
    return found;
}

/* The height where a span's links lead in a column, or as near to it as they go. */
static double height_towards(const wt_field *field, uint32_t from, int32_t x, int32_t z)
{
    const wt_span *span = &field->spans[from];
    int32_t across = x - (int32_t)span->column % field->width, along = z - (int32_t)span->column / field->width;
    for (;;) {
        uint32_t sideways = across == 0 ? WITS_NO_INDEX : span->links[across < 0 ? 0 : 2];
        uint32_t ahead = along == 0 ? WITS_NO_INDEX : span->links[along < 0 ? 3 : 1];
        if (sideways != WITS_NO_INDEX) {
            span = &field->spans[sideways];
            across += across < 0 ? 1 : -1;
        } else if (ahead != WITS_NO_INDEX) {
            span = &field->spans[ahead];
            along += along < 0 ? 1 : -1;
        } else {
            return ((double)span->low + span->high) / 2;
        }
    }
}

/* A point of the ground, with its height blended from the four cells round it. */
static wt_point ground_at(const sampler *s, wt_xz at)
{
    double across = at.x + s->field->plan->margin - 0.5, along = at.z + s->field->plan->margin - 0.5, height = 0;
    int32_t x = (int32_t)across, z = (int32_t)along;
    uint32_t span = nearest_span(s, x, z);
    for (int k = 0; k < 4; k++) {
        double weight = (k & 1 ? across - x : 1 - (across - x)) * (k & 2 ? along - z : 1 - (along - z));
        if (weight > 0)
            height += weight * height_towards(s->field, span, x + (k & 1), z + (k >> 1));
    }
    return (wt_point){at.x, height, at.z};
}

static void join(wt_relief *r, uint32_t edge, uint32_t twin)
{
    r->twins[edge] = (uint16_t)twin;
    if (twin != NO_EDGE)
        r->twins[twin] = (uint16_t)edge;
}

static uint32_t next_edge(uint32_t edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

/* Makes a triangle, wound to the right, whose first edge runs from `a` to `b` along `outer`. */
static void set_triangle(wt_relief *r, uint32_t triangle, uint32_t a, uint32_t b, uint32_t apex, uint32_t outer)
{
    r->starts[3 * triangle] = (uint16_t)a;
    r->starts[3 * triangle + 1] = (uint16_t)b;
    r->starts[3 * triangle + 2] = (uint16_t)apex;
    r->twins[3 * triangle + 1] = r->twins[3 * triangle + 2] = NO_EDGE;
    r->checked[triangle] = false;
    join(r, 3 * triangle, outer);
}

/* Whether the quadrilateral a, d, b, c is better cut from c to d than from a to b. */
static bool should_flip(wt_xz a, wt_xz b, wt_xz c, wt_xz d)
{
    if (wt_xz_side(c, a, d) >= 0 || wt_xz_side(d, b, c) >= 0)
        return false;
    /* The sine of the sum of the angles at c and d, times the four sides. */
    double sine = -wt_xz_side(c, a, b) * wt_xz_dot(wt_xz_sub(a, d), wt_xz_sub(b, d)) -
                  wt_xz_side(d, b, a) * wt_xz_dot(wt_xz_sub(a, c), wt_xz_sub(b, c));
    return sine < -1e-6;
}

/* Flips the edge that faces a new apex, and those behind it, as far as that makes triangles rounder. */
static void relax(wt_relief *r, uint32_t triangle)
{
    uint32_t edge = 3 * triangle, twin = r->twins[edge];
    if (twin == NO_EDGE)
        return;
    uint32_t after = next_edge(twin), before = next_edge(after), other = twin / 3;
    uint32_t a = r->starts[edge], b = r->starts[edge + 1], c = r->starts[edge + 2], d = r->starts[before];
    if (!should_flip(flat(r->points[a]), flat(r->points[b]), flat(r->points[c]), flat(r->points[d])))
        return;
    uint32_t ad = r->twins[after], db = r->twins[before], bc = r->twins[edge + 1], ca = r->twins[edge + 2];
    set_triangle(r, triangle, a, d, c, ad);
    set_triangle(r, other, d, b, c, db);
    join(r, edge + 1, 3 * other + 2);
    join(r, edge + 2, ca);
    join(r, 3 * other + 1, bc);
    relax(r, triangle);
    relax(r, other);
}

/* Adds a point to the triangle of `edge`: on that edge if it is on the rim and `on_rim`, and otherwise inside. */
static void insert(wt_relief *r, uint32_t edge, wt_point point, bool on_rim)
{
    uint32_t count = on_rim ? 2 : 3, triangles[3] = {edge / 3}, starts[4], outers[3];
    for (uint32_t i = 0; i < 3; i++) {
        edge = next_edge(edge);
        starts[i] = r->starts[edge];
        outers[i] = r->twins[edge];
    }
    starts[3] = starts[0];
    for (uint32_t i = 0; i < count; i++) {
        triangles[i] = i > 0 ? r->triangle_count++ : triangles[0];
        set_triangle(r, triangles[i], starts[i], starts[i + 1], r->point_count, outers[i]);
    }
    for (uint32_t i = 0; i < (on_rim ? 1 : 3); i++)
        join(r, 3 * triangles[i] + 1, 3 * triangles[(i + 1) % 3] + 2);
    r->points[r->point_count++] = point;
    for (uint32_t i = 0; i < count; i++)
        relax(r, triangles[i]);
}

/* The edge of the rim that starts at a point. */
static uint32_t rim_edge(const wt_relief *r, uint32_t start)
{
    for (uint32_t edge = 0; edge < 3 * r->triangle_count; edge++)
        if (r->starts[edge] == start && r->twins[edge] == NO_EDGE)
            return edge;
    return NO_EDGE;
}

/* Refines the rim between two points that are `steps` samples apart. */
static void follow_rim(sampler *s, uint32_t from, uint32_t to, int steps)
{
    wt_point a = s->relief->points[from], b = s->relief->points[to], worst = a;
    double most = s->error;
    int split = 0;
    for (int i = 1; i < steps; i++) {
        double share = (double)i / steps;
        wt_point ground = ground_at(s, wt_xz_along(flat(a), wt_xz_sub(flat(b), flat(a)), share));
        double error = fabs(ground.y - (a.y + (b.y - a.y) * share));
        if (error > most) {
            most = error;
            worst = ground;
            split = i;
        }
    }
    if (split == 0)
        return;
    uint32_t middle = s->relief->point_count;
    insert(s->relief, rim_edge(s->relief, from), worst, true);
    follow_rim(s, from, middle, split);
    follow_rim(s, middle, to, steps - split);
}

static wt_xz sample_place(int x, int z)
{
    return (wt_xz){(x + 0.5) * WT_RELIEF_STRIDE + 0.5, (z + 0.5) * WT_RELIEF_STRIDE + 0.5};
}

/* Samples keep a little way in from the rim, where they would make slivers. */
static void take_samples(sampler *s)
{
    const wt_relief *r = s->relief;
    for (int z = 0; z < WT_RELIEF_SAMPLES; z++) {
        for (int x = 0; x < WT_RELIEF_SAMPLES; x++) {
            bool inside = true;
            for (uint32_t i = 0, last = r->corner_count - 1; inside && i < r->corner_count; last = i++) {
                wt_xz a = flat(r->points[last]), b = flat(r->points[i]);
                double side = wt_xz_side(a, b, sample_place(x, z));
                inside = side < 0 && side * side > wt_xz_square(a, b);
            }
            s->heights[z][x] = inside ? (float)ground_at(s, sample_place(x, z)).y : FLT_MAX;
        }
    }
}

/* Inserts the sample that a triangle misses by most. False if it misses none by much. */
static bool refine(sampler *s, uint32_t triangle)
{
    const wt_relief *r = s->relief;
    const uint16_t *starts = r->starts + 3 * triangle;
    wt_point a = r->points[starts[0]], b = r->points[starts[1]], c = r->points[starts[2]];
    int left = (int)fmin(a.x, fmin(b.x, c.x)), right = (int)fmax(a.x, fmax(b.x, c.x));
    int front = (int)fmin(a.z, fmin(b.z, c.z)), back = (int)fmax(a.z, fmax(b.z, c.z));
    double most = s->error;
    float *worst = NULL;
    wt_xz place = {0, 0};
    for (int z = front / WT_RELIEF_STRIDE; z * WT_RELIEF_STRIDE < back; z++) {
        for (int x = left / WT_RELIEF_STRIDE; x * WT_RELIEF_STRIDE < right; x++) {
            wt_xz at = sample_place(x, z);
            double u = wt_xz_side(flat(b), flat(c), at), v = wt_xz_side(flat(c), flat(a), at);
            double w = wt_xz_side(flat(a), flat(b), at);
            if (s->heights[z][x] == FLT_MAX || u > 0 || v > 0 || w > 0 || u + v + w == 0)
                continue;
            double error = fabs((u * a.y + v * b.y + w * c.y) / (u + v + w) - s->heights[z][x]);
            if (error > most) {
                most = error;
                worst = &s->heights[z][x];
                place = at;
            }
        }
    }
    if (!worst)
        return false;
    insert(s->relief, 3 * triangle, (wt_point){place.x, *worst, place.z}, false);
    *worst = FLT_MAX;
    return true;
}

void wt_relief_build(wt_relief *relief, const wt_field *field, const wt_recast_span *spans,
                     const wt_recast_polygon *polygon)
{
    sampler s = {relief, field, spans, polygon->region, field->plan->cell / 2};
    uint32_t count = relief->corner_count = relief->point_count = polygon->corner_count;
    relief->triangle_count = 0;
    for (uint32_t i = 0; i < count; i++)
        relief->points[i] = ground_at(&s, (wt_xz){polygon->corners[i][0], polygon->corners[i][1]});
    for (uint32_t i = 2; i < count; i++) {
        uint32_t closing = rim_edge(relief, i - 1), triangle = relief->triangle_count++;
        set_triangle(relief, triangle, 0, i - 1, i, closing);
        relax(relief, triangle);
    }
    for (uint32_t i = 0; i < count; i++) {
        double length = wt_xz_distance(flat(relief->points[i]), flat(relief->points[(i + 1) % count]));
        follow_rim(&s, i, (i + 1) % count, (int)ceil(length / WT_RELIEF_STRIDE));
    }
    take_samples(&s);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t t = 0; t < relief->triangle_count; t++) {
            if (!relief->checked[t]) {
                relief->checked[t] = true;
                changed = refine(&s, t) || changed;
            }
        }
    }
}
