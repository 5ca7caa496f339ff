/* Recast lets a straightened wall stray equally far to both sides, which cuts the corners of obstacles by a third of
 * the body's radius and can close a tight passage. */
#include "bake/straighten.h"

#include <math.h>
#include <stdbool.h>

/* How many cells a wall may move into the obstacle, and into the region. */
typedef struct leeway {
    double outward, inward;
} leeway;

static int side(const wt_contour_vertex *a, const wt_contour_vertex *b, const wt_contour_vertex *point)
{
    return (b->x - a->x) * (point->z - a->z) - (b->z - a->z) * (point->x - a->x);
}

/* How far a point is beyond the nearer end of the line from a to b, times that line's length. */
static int overshoot(const wt_contour_vertex *a, const wt_contour_vertex *b, const wt_contour_vertex *point)
{
    int before = (a->x - point->x) * (b->x - a->x) + (a->z - point->z) * (b->z - a->z);
    int after = (point->x - b->x) * (b->x - a->x) + (point->z - b->z) * (b->z - a->z);
    return before > after ? before : after;
}

/* The vertex between two others that most exceeds the leeway of the line between them, or else the second. */
static int worst_between(const wt_contour_vertex *all, int count, int first, int last, leeway allowed)
{
    const wt_contour_vertex *a = &all[first % count], *b = &all[last % count];
    double length = hypot(b->x - a->x, b->z - a->z), most = length;
    int worst = last;
    for (int i = first + 1; i < last; i++) {
        const wt_contour_vertex *point = &all[i % count];
        int off = side(a, b, point);
        double excess = fmax(off < 0 ? -off / allowed.outward : off / allowed.inward, overshoot(a, b, point));
        if (length == 0)
            excess = hypot(point->x - a->x, point->z - a->z);
        if (excess > most) {
            most = excess;
            worst = i;
        }
    }
    return worst;
}

/* Appends the vertices to keep from `first` up to `last`, and returns the new count. */
static int split(wt_contour_vertex *to, int kept, const wt_contour_vertex *from, int count, int first, int last,
                 leeway allowed)
{
    for (int worst; (worst = worst_between(from, count, first, last, allowed)) != last; first = worst)
        kept = split(to, kept, from, count, first, worst, allowed);
    to[kept] = from[first % count];
    to[kept].beyond = 0;
    return kept + 1;
}

static bool is_junction(const wt_contour_vertex *all, int count, int index)
{
    return all[index % count].beyond != all[(index + 1) % count].beyond;
}

static int simplify(wt_contour_vertex *to, const wt_contour_vertex *from, int count, leeway allowed)
{
    int start = 0, kept = 0;
    for (int i = 0; i < count && !is_junction(from, count, start); i++)
        if (is_junction(from, count, i) || from[i].x + from[i].z < from[start].x + from[start].z)
            start = i;
    for (int first = start, last = start + 1; last <= start + count; last++) {
        if (last == start + count || is_junction(from, count, last)) {
            kept = split(to, kept, from, count, first, last, allowed);
            first = last;
        }
    }
    return kept;
}

/* Whether a contour is still wound to the right, and neither crosses nor touches itself. */
static bool is_simple(const wt_contour_vertex *all, int count)
{
    int area = 0;
    for (int i = 0; i < count; i++) {
        const wt_contour_vertex *a = &all[i], *b = &all[(i + 1) % count];
        area += side(all, a, b);
        for (int k = 2; k < count; k++) {
            const wt_contour_vertex *c = &all[(i + k) % count], *d = &all[(i + k + 1) % count];
            if ((side(a, b, c) == 0 && overshoot(a, b, c) <= 0) ||
                (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0))
                return false;
        }
    }
    return area < 0;
}

int wt_straighten(wt_contour_vertex *to, const wt_contour_vertex *from, int count)
{
    /* The cells along a straight wall stray up to the square root of 2 from it. The last try keeps every corner. */
    const leeway tries[] = {{0.8, 1.45}, {1.45, 0.75}, {0.001, 0.001}};
    int kept = 0;
    for (int i = 0; i < 3 && !is_simple(to, kept); i++)
        kept = simplify(to, from, count, tries[i]);
    return kept;
}
