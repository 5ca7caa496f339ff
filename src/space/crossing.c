/* A segment against one triangle, in doubles. A volume that is within its own rounding error of zero counts as zero, so
 * a segment through an edge or a corner meets every triangle there, and one that only ends on a triangle or lies in its
 * plane does not meet it. */
#include "space/bvh.h"

#include <math.h>

typedef struct vector {
    double x, y, z;
} vector;

static vector minus(vector a, vector b)
{
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static vector cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double magnitude(vector a)
{
    return fabs(a.x) + fabs(a.y) + fabs(a.z);
}

static vector corner(const wt_bvh_leaf *leaf, uint32_t lane, int index)
{
    return (vector){leaf->corners[0][index][lane], leaf->corners[1][index][lane], leaf->corners[2][index][lane]};
}

static bool outside(double value, double first, double second, double margin)
{
    return (value > margin && value > first + margin && value > second + margin) ||
           (value < -margin && value < first - margin && value < second - margin);
}

float wt_pierce(const wt_bvh_leaf *leaf, uint32_t lane, const wits_segment *segment)
{
    vector origin = corner(leaf, lane, 0);
    vector first = minus(corner(leaf, lane, 1), origin), second = minus(corner(leaf, lane, 2), origin);
    vector from = minus((vector){segment->from.x, segment->from.y, segment->from.z}, origin);
    vector to = minus((vector){segment->to.x, segment->to.y, segment->to.z}, origin);
    vector along = minus(to, from), normal = cross(first, second);
    double size = leaf->sizes[lane], reach = magnitude(from) + magnitude(to);

    double before = dot(normal, from), after = dot(normal, to);
    double side = copysign(1, before), plane_error = 0x1p-49 * size * size * reach;
    if (side * before <= plane_error || side * after >= -plane_error)
        return -1;

    /* Barycentric coordinates of the point where it crosses the plane, times `whole`. */
    vector moment = cross(from, to);
    double whole = side * (before - after), u = side * dot(second, moment), v = -side * dot(first, moment);
    double edge_error = 0x1p-49 * size * reach * (reach + size);
    if (u < -edge_error || v < -edge_error || u + v > whole + 3 * edge_error)
        return -1;

    /* A segment all but in the plane makes those margins wide. Holding its hit to the triangle's box keeps the promise
     * that sifting by boxes loses nothing. */
    double fraction = side * before / whole;
    double length = magnitude(along), margin = 0x1p-24 * length;
    if (8 * (plane_error * length + edge_error * size) > margin * whole) {
        if (outside(from.x + fraction * along.x, first.x, second.x, margin) ||
            outside(from.y + fraction * along.y, first.y, second.y, margin) ||
            outside(from.z + fraction * along.z, first.z, second.z, margin))
            return -1;
    }
    return (float)fraction;
}
