#include "nav/triangles.h"

#include "core/memory.h"

#define NONE WITS_NO_INDEX

void wt_triangles_reset(wt_triangles *t, double snap)
{
    t->point_count = t->half_count = t->first = 0;
    t->snap = snap;
    t->out_of_memory = false;
}

void wt_triangles_release(wt_triangles *t)
{
    wt_release(t->allocator, t->points);
    wt_release(t->allocator, t->halves);
}

static bool make_room(wt_triangles *t, size_t halves)
{
    t->out_of_memory |=
        !wt_reserve(t->allocator, &t->points, &t->point_room, (size_t)t->point_count + 1, sizeof *t->points) ||
        !wt_reserve(t->allocator, &t->halves, &t->half_room, t->half_count + halves, sizeof *t->halves);
    return !t->out_of_memory;
}

static wt_xz rounded(wt_xz point)
{
    return wt_xz_of(wt_xz_at_height(point, 0));
}

/* How far a point is to the left of the line from `a` to `b`. */
static double height(wt_xz a, wt_xz b, wt_xz point)
{
    return wt_xz_side(a, b, point) / wt_xz_distance(a, b);
}

/* A side that is yet to be given its twin. */
static wt_half inner(uint32_t from)
{
    return (wt_half){from, .twin = NONE, .origin = NONE};
}

static void pair(wt_triangles *t, uint32_t one, uint32_t other)
{
    t->halves[one].twin = other;
    if (other != NONE)
        t->halves[other].twin = one;
}

/* Writes a triangle at `at`, and tells the twins of its sides. */
static void put(wt_triangles *t, uint32_t at, wt_half a, wt_half b, wt_half c)
{
    const wt_half sides[3] = {a, b, c};
    for (uint32_t i = 0; i < 3; i++) {
        t->halves[at + i] = sides[i];
        t->halves[at + i].next = at + (i + 1) % 3;
        t->halves[at + i].previous = at + (i + 2) % 3;
        pair(t, at + i, sides[i].twin);
    }
}

static uint32_t append(wt_triangles *t, wt_half a, wt_half b, wt_half c)
{
    put(t, t->half_count, a, b, c);
    t->half_count += 3;
    return t->half_count - 3;
}

static uint32_t triangle_of(const wt_triangles *t, uint32_t half)
{
    return half - (half - t->first) % 3;
}

void wt_triangles_outline(wt_triangles *t, wt_xz point, uint32_t origin)
{
    if (!make_room(t, 1))
        return;
    t->halves[t->half_count++] = (wt_half){t->point_count, .twin = NONE, .origin = origin};
    t->points[t->point_count++] = rounded(point);
}

/* How much room cutting off the corner at the start of a side leaves, both in the corner and beyond the cut. */
static double ear_room(const wt_triangles *t, uint32_t side, uint32_t sides)
{
    const uint32_t before = t->halves[side].previous, after = t->halves[side].next;
    const wt_xz a = wt_half_start(t, before), c = wt_half_start(t, after);
    const double rooms[] = {-height(a, c, wt_half_start(t, side)), height(a, c, wt_half_end(t, after)),
                            height(a, c, wt_half_start(t, t->halves[before].previous))};
    double least = rooms[0];
    for (int i = 1; sides > 3 && i < 3; i++)
        least = rooms[i] < least ? rooms[i] : least;
    return least;
}

bool wt_triangles_fill(wt_triangles *t)
{
    const uint32_t count = t->half_count;
    if (!make_room(t, 3 * (size_t)count))
        return false;
    t->first = count;
    for (uint32_t i = 0; i < count; i++) {
        t->halves[i].next = (i + 1) % count;
        t->halves[i].previous = (i + count - 1) % count;
    }
    for (uint32_t sides = count, start = 0; sides >= 3; sides--) {
        uint32_t ear = NONE;
        double most = 0;
        for (uint32_t i = 0, side = start; i < sides; i++, side = t->halves[side].next) {
            double room = ear_room(t, side, sides);
            ear = room > most ? side : ear;
            most = room > most ? room : most;
        }
        if (ear == NONE)
            return false;
        const wt_half cut = t->halves[ear], after = t->halves[cut.next];
        start = cut.previous;
        const wt_half before = t->halves[start];
        const uint32_t at = append(t, before, cut, sides == 3 ? after : inner(after.from));
        t->halves[start] = (wt_half){before.from, cut.next, before.previous, at + 2, NONE};
        t->halves[cut.next].previous = start;
    }
    return true;
}

static uint32_t add_point(wt_triangles *t, wt_xz point)
{
    t->points[t->point_count] = point;
    return t->point_count++;
}

/* The two triangles on either side of an inner side: a to b is that side, c is to its left and d to its right. */
typedef struct kite {
    wt_half bc, ca, ad, db;
    wt_xz a, b, c, d;
    uint32_t left, right;
} kite;

static kite kite_of(const wt_triangles *t, uint32_t half)
{
    const wt_half *h = t->halves, *own = &h[half], *twin = &h[own->twin];
    const wt_xz *p = t->points;
    return (kite){h[own->next],
                  h[own->previous],
                  h[twin->next],
                  h[twin->previous],
                  p[own->from],
                  p[twin->from],
                  p[h[own->previous].from],
                  p[h[twin->previous].from],
                  triangle_of(t, half),
                  triangle_of(t, own->twin)};
}

static bool split_side(wt_triangles *t, uint32_t half, wt_xz point)
{
    const kite k = kite_of(t, half);
    const bool fixed = t->halves[half].fixed;
    if (wt_xz_side(k.b, k.c, point) <= 0 || wt_xz_side(k.c, k.a, point) <= 0 || wt_xz_side(k.a, k.d, point) <= 0 ||
        wt_xz_side(k.d, k.b, point) <= 0 || !make_room(t, 6))
        return false;
    const uint32_t middle = add_point(t, point);
    const wt_half rim[4] = {k.bc, k.ca, k.ad, k.db};
    const uint32_t at[4] = {k.left, k.right, t->half_count, t->half_count + 3};
    t->half_count += 6;
    for (int i = 0; i < 4; i++)
        put(t, at[i], rim[i], inner(rim[(i + 1) % 4].from), inner(middle));
    for (int i = 0; i < 4; i++) {
        pair(t, at[i] + 1, at[(i + 1) % 4] + 2);
        t->halves[at[i] + 1].fixed = t->halves[at[(i + 1) % 4] + 2].fixed = fixed && i % 2 == 1;
    }
    return true;
}

static void split_triangle(wt_triangles *t, uint32_t triangle, wt_xz point)
{
    if (!make_room(t, 6))
        return;
    const uint32_t middle = add_point(t, point);
    const wt_half rim[3] = {t->halves[triangle], t->halves[triangle + 1], t->halves[triangle + 2]};
    const uint32_t at[3] = {triangle, t->half_count, t->half_count + 3};
    t->half_count += 6;
    for (int i = 0; i < 3; i++)
        put(t, at[i], rim[i], inner(rim[(i + 1) % 3].from), inner(middle));
    for (int i = 0; i < 3; i++)
        pair(t, at[i] + 1, at[(i + 1) % 3] + 2);
}

void wt_triangles_point(wt_triangles *t, wt_xz point)
{
    point = rounded(point);
    for (uint32_t i = 0; i < t->point_count; i++)
        if (wt_xz_square(t->points[i], point) <= t->snap * t->snap)
            return;
    for (uint32_t at = t->first; at < t->half_count; at += 3) {
        const wt_xz a = wt_half_start(t, at), b = wt_half_start(t, at + 1), c = wt_half_start(t, at + 2);
        if (wt_xz_side(a, b, point) < 0 || wt_xz_side(b, c, point) < 0 || wt_xz_side(c, a, point) < 0)
            continue;
        const double heights[3] = {height(a, b, point), height(b, c, point), height(c, a, point)};
        uint32_t nearest = heights[1] < heights[0];
        nearest = heights[2] < heights[nearest] ? 2 : nearest;
        const bool on_side = heights[nearest] <= t->snap / 8;
        if (on_side && (t->halves[at + nearest].twin == NONE || split_side(t, at + nearest, point)))
            return;
        if (heights[nearest] > 0)
            split_triangle(t, at, point);
        return;
    }
}

typedef struct segment {
    wt_xz from, direction;
    double length, snap;
} segment;

static double offset_from(const segment *s, wt_xz point)
{
    return wt_xz_cross(s->direction, wt_xz_sub(point, s->from));
}

static double progress_along(const segment *s, wt_xz point)
{
    return wt_xz_dot(s->direction, wt_xz_sub(point, s->from));
}

static bool crosses(const segment *s, wt_xz a, wt_xz b, wt_xz *at)
{
    const double from = offset_from(s, a), to = offset_from(s, b);
    if (!((from > s->snap && to < -s->snap) || (from < -s->snap && to > s->snap)))
        return false;
    *at = wt_xz_along(a, wt_xz_sub(b, a), from / (from - to));
    return progress_along(s, *at) >= -s->snap && progress_along(s, *at) <= s->length + s->snap;
}

/* Swaps a side for the kite's other diagonal, if that is clear of the segment. */
static bool flip(wt_triangles *t, uint32_t half, const segment *s)
{
    const kite k = kite_of(t, half);
    wt_xz at;
    if (t->halves[half].fixed || crosses(s, k.c, k.d, &at) || height(k.d, k.c, k.a) <= t->snap ||
        height(k.c, k.d, k.b) <= t->snap)
        return false;
    put(t, k.left, k.ca, k.ad, inner(k.db.from));
    put(t, k.right, k.db, k.bc, inner(k.ca.from));
    pair(t, k.left + 2, k.right + 2);
    return true;
}

static bool lies_along(const segment *s, wt_xz point)
{
    return fabs(offset_from(s, point)) <= s->snap && progress_along(s, point) >= -s->snap &&
           progress_along(s, point) <= s->length + s->snap;
}

void wt_triangles_segment(wt_triangles *t, wt_xz from, wt_xz to)
{
    const double length = wt_xz_distance(from, to);
    if (length <= t->snap)
        return;
    const segment s = {from, {(to.x - from.x) / length, (to.z - from.z) / length}, length, t->snap};
    /* Each change takes one crossing away and adds none. A split adds a point, so it waits until no flip helps. */
    for (bool may_split = false, changed = true; changed || !may_split;) {
        may_split = !changed;
        changed = false;
        for (uint32_t h = t->first; h < t->half_count && !(changed && may_split); h++) {
            wt_xz at;
            if (t->halves[h].twin != NONE && h < t->halves[h].twin &&
                crosses(&s, wt_half_start(t, h), wt_half_end(t, h), &at))
                changed |= may_split ? split_side(t, h, rounded(at)) : flip(t, h, &s);
        }
    }
    for (uint32_t h = t->first; h < t->half_count; h++)
        t->halves[h].fixed |= lies_along(&s, wt_half_start(t, h)) && lies_along(&s, wt_half_end(t, h));
}

/* Whether going along one side and then along another turns left or goes straight on. */
static bool is_convex(const wt_triangles *t, uint32_t in, uint32_t out)
{
    const wt_xz a = wt_half_start(t, in), b = wt_half_start(t, out), c = wt_half_end(t, out);
    const double side = wt_xz_side(a, b, c);
    return side > 0 || (side == 0 && wt_xz_dot(wt_xz_sub(b, a), wt_xz_sub(c, b)) > 0);
}

void wt_triangles_merge(wt_triangles *t)
{
    wt_half *h = t->halves;
    for (uint32_t i = t->first; i < t->half_count; i++) {
        wt_half *own = &h[i], *twin = own->twin == NONE ? NULL : &h[own->twin];
        if (!twin || own->taken || own->cost != twin->cost || !is_convex(t, own->previous, twin->next) ||
            !is_convex(t, twin->previous, own->next))
            continue;
        own->taken = twin->taken = true;
        h[own->previous].next = twin->next;
        h[twin->next].previous = own->previous;
        h[twin->previous].next = own->next;
        h[own->next].previous = twin->previous;
    }
}
