/* Cuts a face into triangles by clipping ears. A convex face becomes a fan round its first corner. */
#include "import/import.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A corner in the plane of the face, where the face runs counter-clockwise. */
typedef struct corner {
    double x, y;
    struct corner *previous, *next;
    struct corner *next_dent; /* the corners that were not convex at the start; only these can lie in an ear */
    uint32_t vertex;
    bool clipped;
} corner;

static double turn(const corner *a, const corner *b, const corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

/* Drops the axis along which the face has the most area. */
static void flatten(const wits_vec3 *vertices, const uint32_t *indices, uint32_t count, corner *ring)
{
    double area[3] = {0};
    for (uint32_t i = 0; i < count; i++) {
        wits_vec3 a = vertices[indices[i]], b = vertices[indices[(i + 1) % count]];
        area[0] += ((double)a.y - b.y) * ((double)a.z + b.z);
        area[1] += ((double)a.z - b.z) * ((double)a.x + b.x);
        area[2] += ((double)a.x - b.x) * ((double)a.y + b.y);
    }
    int axis = 0;
    for (int i = 1; i < 3; i++)
        if (fabs(area[i]) > fabs(area[axis]))
            axis = i;
    for (uint32_t i = 0; i < count; i++) {
        wits_vec3 v = vertices[indices[i]];
        const double point[3] = {v.x, v.y, v.z};
        ring[i] = (corner){.x = point[(axis + 1) % 3],
                           .y = area[axis] < 0 ? -point[(axis + 2) % 3] : point[(axis + 2) % 3],
                           .previous = &ring[(i + count - 1) % count],
                           .next = &ring[(i + 1) % count],
                           .vertex = indices[i]};
    }
}

static bool is_ear(const corner *tip, const corner *dents)
{
    const corner *a = tip->previous, *c = tip->next;
    if (tip->vertex == a->vertex || tip->vertex == c->vertex)
        return true;
    if (turn(a, tip, c) <= 0)
        return false;
    for (const corner *p = dents; p; p = p->next_dent) {
        /* A face with a hole visits the ends of the bridge to it twice. */
        if (p->clipped || p->vertex == a->vertex || p->vertex == tip->vertex || p->vertex == c->vertex)
            continue;
        if (turn(a, tip, p) >= 0 && turn(tip, c, p) >= 0 && turn(c, a, p) >= 0)
            return false;
    }
    return true;
}

bool wt_triangulate(const wits_vec3 *vertices, const uint32_t *corners, uint32_t count, uint32_t *triangles)
{
    if (count == 3) {
        memcpy(triangles, corners, 3 * sizeof *corners);
        return true;
    }
    corner *ring = calloc(count, sizeof *ring);
    if (!ring)
        return false;
    flatten(vertices, corners, count, ring);
    corner *dents = NULL;
    for (corner *p = ring; p < ring + count; p++)
        if (turn(p->previous, p, p->next) <= 0) {
            p->next_dent = dents;
            dents = p;
        }

    /* A face that crosses itself or has no area runs out of ears; the rest of it is then a fan. */
    bool earless = false;
    corner *tip = &ring[1];
    for (uint32_t left = count; left >= 3; left--) {
        for (uint32_t tried = 1; left > 3 && !earless && !is_ear(tip, dents); tried++) {
            tip = tip->next;
            earless = tried == left;
        }
        *triangles++ = tip->previous->vertex;
        *triangles++ = tip->vertex;
        *triangles++ = tip->next->vertex;
        tip->clipped = true;
        tip->previous->next = tip->next;
        tip->next->previous = tip->previous;
        tip = tip->next;
    }
    free(ring);
    return true;
}
