#include "nav/outlines.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"
#include "nav/boxes.h"
#include "nav/numbers.h"
#include "nav/plane.h"

#include <float.h>
#include <string.h>

/* Leaves room to count sides, tree nodes and hash slots in 32 bits. */
#define MAX_CORNERS (1u << 27)

/* How far apart in height two edges may be and still be one. */
#define JOIN_HEIGHT 0.05f

typedef struct builder {
    const wits_polygons *input;
    const wits_allocator *allocator;
    wits_error *error;
    wits_result result;
    float tolerance;
    uint32_t *stand_in; /* for each vertex, an earlier one that replaces it, or itself */
    wt_numbers ring;    /* the vertices of the outline in hand */
    wt_numbers pieces;  /* a stack of rings, each followed by its length */
} builder;

static bool out_of_memory(builder *b)
{
    b->result = wt_fail(b->error, WITS_ERROR_MEMORY, "out of memory for a navmesh");
    return false;
}

static bool refuse(builder *b, uint32_t polygon, const char *why)
{
    b->result = wt_fail(b->error, WITS_ERROR_ARGUMENT, "navmesh polygon %u %s", (unsigned)polygon, why);
    return false;
}

static bool append(builder *b, wt_numbers *to, uint32_t value)
{
    return wt_numbers_push(b->allocator, to, value) || out_of_memory(b);
}

static wt_xz place(const builder *b, uint32_t vertex)
{
    return wt_xz_of(b->input->vertices[vertex]);
}

/* The place of a vertex of the ring, counting round as often as needed. */
static wt_xz ring_place(const builder *b, uint32_t index)
{
    return place(b, b->ring.items[index % b->ring.count]);
}

/* Checks the indices from `first` up to `end`, and widens the tolerance to what floats resolve at their vertices. */
static bool check_vertices(builder *b, uint32_t polygon, const uint32_t *indices, uint64_t first, uint64_t end)
{
    if (end > MAX_CORNERS)
        return refuse(b, polygon, "takes the mesh past its limit of 134 million corners");
    for (uint64_t i = first; i < end; i++) {
        if (indices[i] >= b->input->vertex_count)
            return refuse(b, polygon, "uses a vertex that does not exist");
        wits_vec3 at = b->input->vertices[indices[i]];
        if (!wt_in_range(at))
            return refuse(b, polygon, "has a vertex that is not a number or is over 10,000 km out");
        b->tolerance = wt_max(b->tolerance, WT_BASE_TOLERANCE + wt_max(fabsf(at.x), fabsf(at.z)) * FLT_EPSILON);
    }
    return true;
}

static bool check_input(builder *b)
{
    const wits_polygons *in = b->input;
    if (in->polygon_count > 0 && (!in->vertices || !in->corners || !in->corner_counts)) {
        b->result = wt_fail(b->error, WITS_ERROR_ARGUMENT, "a navmesh needs vertices, corners and corner counts");
        return false;
    }
    uint64_t corner = 0, detail = 0;
    for (uint32_t p = 0; p < in->polygon_count; p++) {
        uint64_t corners = in->corner_counts[p], details = in->detail_counts ? 3 * (uint64_t)in->detail_counts[p] : 0;
        if (corners < 3)
            return refuse(b, p, "has fewer than three corners");
        if (details > 0 && !in->detail)
            return refuse(b, p, "counts detail triangles, but there are none");
        if (!check_vertices(b, p, in->corners, corner, corner + corners) ||
            !check_vertices(b, p, in->detail, detail, detail + details))
            return false;
        corner += corners;
        detail += details;
    }
    return true;
}

/* A hash table of indices plus one, at most half full with `count` of them. */
static uint32_t *make_table(builder *b, uint32_t count, size_t *mask)
{
    size_t size = 2;
    while (size / 2 < count && size <= SIZE_MAX / 2)
        size *= 2;
    *mask = size - 1;
    return wt_allocate(b->allocator, size, sizeof(uint32_t));
}

static uint64_t float_key(float value)
{
    uint32_t bits = 0; /* the two zeros must hash alike */
    if (value != 0)
        memcpy(&bits, &value, sizeof bits);
    return bits;
}

static bool weld(builder *b)
{
    const wits_vec3 *vertices = b->input->vertices;
    uint32_t count = b->input->polygon_count > 0 ? b->input->vertex_count : 0;
    size_t mask;
    uint32_t *table = make_table(b, count, &mask);
    b->stand_in = wt_allocate(b->allocator, count, sizeof *b->stand_in);
    bool ok = table && b->stand_in;
    for (uint32_t v = 0; ok && v < count; v++) {
        wits_vec3 at = vertices[v];
        if (!wt_in_range(at))
            continue; /* unused, or it would have been refused */
        size_t slot = (size_t)wt_mix(wt_mix(0, float_key(at.x) << 32 | float_key(at.z)), float_key(at.y)) & mask;
        for (; table[slot]; slot = (slot + 1) & mask) {
            wits_vec3 other = vertices[table[slot] - 1];
            if (other.x == at.x && other.y == at.y && other.z == at.z)
                break;
        }
        if (!table[slot])
            table[slot] = v + 1;
        b->stand_in[v] = table[slot] - 1;
    }
    wt_release(b->allocator, table);
    return ok || out_of_memory(b);
}

static uint32_t welded(const builder *b, uint32_t vertex)
{
    while (b->stand_in[vertex] != vertex)
        vertex = b->stand_in[vertex];
    return vertex;
}

/* Welds the ring's vertices and drops each that is in the same place as the one before. */
static void tidy_ring(builder *b)
{
    uint32_t *items = b->ring.items, kept = 0;
    for (uint32_t i = 0; i < b->ring.count; i++) {
        uint32_t vertex = welded(b, items[i]);
        if (kept == 0 || wt_xz_square(place(b, vertex), place(b, items[kept - 1])) > 0)
            items[kept++] = vertex;
    }
    if (kept > 1 && wt_xz_square(place(b, items[0]), place(b, items[kept - 1])) == 0)
        kept--;
    b->ring.count = kept;
}

/* Twice the ring's area, positive if it winds to the left. */
static double ring_area(const builder *b)
{
    double area = 0;
    for (uint32_t i = 2; i < b->ring.count; i++)
        area += wt_xz_side(ring_place(b, 0), ring_place(b, i - 1), ring_place(b, i));
    return area;
}

static bool emit_ring(builder *b, wt_outlines *to, uint32_t source)
{
    uint32_t count = b->ring.count;
    if (!wt_reserve(b->allocator, &to->sides, &to->side_capacity, (size_t)to->side_count + count, sizeof(wt_side)) ||
        !wt_reserve(b->allocator, &to->items, &to->capacity, (size_t)to->count + 1, sizeof(wt_outline)))
        return out_of_memory(b);
    to->items[to->count] = (wt_outline){to->side_count, count, source};
    for (uint32_t i = 0; i < count; i++)
        to->sides[to->side_count++] =
            (wt_side){b->ring.items[i], b->ring.items[(i + 1) % count], to->count, WITS_NO_INDEX};
    to->count++;
    return true;
}

static bool read_polygon(builder *b, wt_outlines *to, uint32_t polygon, const uint32_t *corners)
{
    b->ring.count = 0;
    for (uint32_t i = 0; i < b->input->corner_counts[polygon]; i++)
        if (!append(b, &b->ring, corners[i]))
            return false;
    tidy_ring(b);
    uint32_t count = b->ring.count;
    double area = ring_area(b);
    if (area == 0)
        return refuse(b, polygon, "has no area seen from above");
    for (uint32_t i = 0; area < 0 && i < count / 2; i++) {
        uint32_t moved = b->ring.items[i];
        b->ring.items[i] = b->ring.items[count - 1 - i];
        b->ring.items[count - 1 - i] = moved;
    }
    for (uint32_t i = 0; i < count; i++) {
        wt_xz before = ring_place(b, i), after = ring_place(b, i + 2);
        if (wt_xz_side(before, after, ring_place(b, i + 1)) > b->tolerance * wt_xz_distance(before, after))
            return refuse(b, polygon, "is not convex seen from above");
    }
    return emit_ring(b, to, polygon);
}

static bool read_polygons(builder *b, wt_outlines *to)
{
    const uint32_t *corners = b->input->corners;
    for (uint32_t p = 0; p < b->input->polygon_count; corners += b->input->corner_counts[p++])
        if (!read_polygon(b, to, p, corners))
            return false;
    return true;
}

static uint32_t *side_slot(const wt_outlines *all, uint32_t *table, size_t mask, uint32_t from, uint32_t to)
{
    size_t slot = (size_t)wt_mix(0, (uint64_t)from << 32 | to) & mask;
    while (table[slot] && (all->sides[table[slot] - 1].from != from || all->sides[table[slot] - 1].to != to))
        slot = (slot + 1) & mask;
    return &table[slot];
}

/* Finds twins. Where several sides run the same way between two vertices only the first gets one, and an outline with
 * no side of its own, such as the back of a two-sided face, is emptied. */
static bool pair_sides(builder *b, wt_outlines *all)
{
    size_t mask;
    uint32_t *table = make_table(b, all->side_count, &mask);
    if (!table)
        return out_of_memory(b);
    for (uint32_t o = 0; o < all->count; o++) {
        wt_outline *outline = &all->items[o];
        bool repeats = true;
        for (uint32_t s = outline->first; s < outline->first + outline->count; s++) {
            wt_side *side = &all->sides[s];
            uint32_t *slot = side_slot(all, table, mask, side->from, side->to);
            if (*slot)
                continue;
            *slot = s + 1;
            repeats = false;
            uint32_t opposite = *side_slot(all, table, mask, side->to, side->from);
            if (opposite) {
                side->twin = opposite - 1;
                all->sides[opposite - 1].twin = s;
            }
        }
        if (repeats)
            outline->count = 0;
    }
    wt_release(b->allocator, table);
    return true;
}

static wt_box side_box(const builder *b, const wt_side *side, uint32_t item)
{
    wt_box box = wt_box_at(b->input->vertices[side->from], item);
    wt_box_include(&box, b->input->vertices[side->to]);
    wits_vec3 margin = {b->tolerance, JOIN_HEIGHT, b->tolerance};
    box.low = wt_sub(box.low, margin);
    box.high = wt_add(box.high, margin);
    return box;
}

static bool index_open_sides(builder *b, const wt_outlines *all, wt_box_tree *tree)
{
    wt_box *leaves = wt_allocate(b->allocator, all->side_count, sizeof *leaves);
    uint32_t count = 0;
    for (uint32_t s = 0; leaves && s < all->side_count; s++)
        if (all->sides[s].twin == WITS_NO_INDEX && all->items[all->sides[s].outline].count > 0)
            leaves[count++] = side_box(b, &all->sides[s], s);
    bool ok = leaves && wt_box_tree_build(tree, b->allocator, leaves, count);
    wt_release(b->allocator, leaves);
    return ok || out_of_memory(b);
}

static bool lies_on(const builder *b, const wt_side *side, uint32_t vertex)
{
    wt_xz from = place(b, side->from), to = place(b, side->to), nearest = wt_xz_nearest(from, to, place(b, vertex));
    if (wt_xz_distance(nearest, place(b, vertex)) > b->tolerance)
        return false;
    const wits_vec3 *v = b->input->vertices;
    double share = wt_xz_distance(from, nearest) / wt_xz_distance(from, to);
    return fabs(v[side->from].y + share * (v[side->to].y - v[side->from].y) - v[vertex].y) <= JOIN_HEIGHT;
}

/* Whether two sides run against each other for more than a point. */
static bool overlap(const builder *b, const wt_side *one, const wt_side *other)
{
    wt_xz direction = wt_xz_sub(place(b, one->to), place(b, one->from));
    if (one->outline == other->outline ||
        wt_xz_dot(direction, wt_xz_sub(place(b, other->to), place(b, other->from))) >= 0)
        return false;
    uint32_t start = lies_on(b, one, other->to) ? other->to : one->from;
    uint32_t end = lies_on(b, one, other->from) ? other->from : one->to;
    return lies_on(b, other, start) && lies_on(b, other, end) &&
           wt_xz_distance(place(b, start), place(b, end)) > 3 * b->tolerance;
}

/* Makes `vertex`, where it lies on `side`, a vertex of the ring, in which the side begins at `first`. */
static bool adopt(builder *b, const wt_side *side, uint32_t first, uint32_t vertex)
{
    if (!lies_on(b, side, vertex))
        return true;
    wt_xz at = place(b, vertex), from = place(b, side->from);
    bool at_start = wt_xz_distance(at, from) <= b->tolerance;
    if (at_start || wt_xz_distance(at, place(b, side->to)) <= b->tolerance) {
        uint32_t own = welded(b, at_start ? side->from : side->to), other = welded(b, vertex);
        b->stand_in[own > other ? own : other] = own > other ? other : own;
        return true;
    }
    if (!append(b, &b->ring, vertex))
        return false;
    uint32_t *items = b->ring.items, i = b->ring.count - 1;
    for (; i > first + 1 && wt_xz_square(place(b, items[i - 1]), from) > wt_xz_square(at, from); i--)
        items[i] = items[i - 1];
    items[i] = vertex;
    return true;
}

/* Whether bending a side to pass through a vertex would turn its outline inside out, as it can a sliver. */
static bool would_fold(const builder *b, const wt_outlines *all, const wt_side *side, uint32_t vertex)
{
    const wt_outline *outline = &all->items[side->outline];
    wt_xz from = place(b, side->from), to = place(b, side->to), at = place(b, vertex);
    if (wt_xz_side(from, to, at) <= 0 || wt_xz_distance(at, from) <= b->tolerance ||
        wt_xz_distance(at, to) <= b->tolerance || !lies_on(b, side, vertex))
        return false;
    for (const wt_side *s = all->sides + outline->first; s < all->sides + outline->first + outline->count; s++)
        if (wt_xz_side(place(b, s->from), place(b, s->to), at) <= 0 &&
            wt_xz_dot(wt_xz_sub(place(b, s->to), place(b, s->from)), wt_xz_sub(to, from)) < 0)
            return true;
    return false;
}

/* Appends a side to the ring, cut wherever a side that runs against it begins or ends. */
static bool cut_side(builder *b, const wt_outlines *all, const wt_box_tree *open, const wt_side *side)
{
    uint32_t first = b->ring.count, cursor = 0, found;
    if (!append(b, &b->ring, side->from))
        return false;
    if (side->twin != WITS_NO_INDEX)
        return true;
    wt_box box = side_box(b, side, 0);
    while ((found = wt_box_tree_next(open, &box, &cursor)) != WITS_NO_INDEX) {
        const wt_side *other = &all->sides[found];
        if (!overlap(b, side, other) || would_fold(b, all, side, other->to) || would_fold(b, all, side, other->from))
            continue;
        if (!adopt(b, side, first, other->to) || !adopt(b, side, first, other->from))
            return false;
    }
    return true;
}

static bool close_junctions(builder *b, const wt_outlines *from, wt_outlines *to)
{
    wt_box_tree open = {0};
    bool ok = index_open_sides(b, from, &open);
    for (uint32_t o = 0; ok && o < from->count; o++) {
        const wt_outline *outline = &from->items[o];
        b->ring.count = 0;
        for (uint32_t i = 0; ok && i < outline->count; i++)
            ok = cut_side(b, from, &open, &from->sides[outline->first + i]);
        ok = ok && (outline->count == 0 || emit_ring(b, to, outline->source));
    }
    wt_release(b->allocator, open.nodes);
    return ok;
}

/* The index of a vertex at which the ring turns right, or WITS_NO_INDEX. */
static uint32_t find_dent(const builder *b)
{
    for (uint32_t i = 1; i <= b->ring.count; i++)
        if (wt_xz_side(ring_place(b, i - 1), ring_place(b, i), ring_place(b, i + 1)) < 0)
            return i % b->ring.count;
    return WITS_NO_INDEX;
}

/* Rules out the spikes and stars that have no dent. */
static bool winds_once(const builder *b)
{
    uint32_t turns = 0;
    for (uint32_t i = 0; i < b->ring.count; i++) {
        wt_xz in = wt_xz_sub(ring_place(b, i + 1), ring_place(b, i));
        wt_xz out = wt_xz_sub(ring_place(b, i + 2), ring_place(b, i + 1));
        if (wt_xz_cross(in, out) == 0 && wt_xz_dot(in, out) <= 0)
            return false;
        turns += in.z < 0 && out.z >= 0;
    }
    return turns == 1;
}

/* How many vertices after the dent the one lies that is deepest inside both of the dent's sides. */
static uint32_t find_opposite(const builder *b, uint32_t dent)
{
    wt_xz before = ring_place(b, dent + b->ring.count - 1), at = ring_place(b, dent), after = ring_place(b, dent + 1);
    double length_in = wt_xz_distance(before, at), length_out = wt_xz_distance(at, after), deepest = -DBL_MAX;
    uint32_t best = 2;
    for (uint32_t step = 2; step + 1 < b->ring.count; step++) {
        wt_xz other = ring_place(b, dent + step);
        double in = wt_xz_side(before, at, other) / length_in, out = wt_xz_side(at, after, other) / length_out;
        double depth = in < out ? in : out;
        if (depth > deepest) {
            deepest = depth;
            best = step;
        }
    }
    return best;
}

static bool push_piece(builder *b, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!append(b, &b->pieces, b->ring.items[(first + i) % b->ring.count]))
            return false;
    return append(b, &b->pieces, count);
}

/* Emits the ring in exactly convex pieces. Rounding dents straight sides, and a search could circle in a dent. */
static bool emit_convex(builder *b, wt_outlines *to, uint32_t source)
{
    for (;;) {
        if (ring_area(b) <= 0)
            return refuse(b, source, "is too thin, or not convex seen from above");
        uint32_t dent = find_dent(b);
        if (dent != WITS_NO_INDEX) {
            uint32_t step = find_opposite(b, dent);
            if (!push_piece(b, dent, step + 1) || !push_piece(b, dent + step, b->ring.count - step + 1))
                return false;
        } else if (!winds_once(b)) {
            return refuse(b, source, "crosses itself seen from above");
        } else if (!emit_ring(b, to, source)) {
            return false;
        }
        if (b->pieces.count == 0)
            return true;
        b->ring.count = b->pieces.items[--b->pieces.count];
        b->pieces.count -= b->ring.count;
        memcpy(b->ring.items, b->pieces.items + b->pieces.count, b->ring.count * sizeof *b->ring.items);
    }
}

static bool split_dents(builder *b, const wt_outlines *from, wt_outlines *to)
{
    for (uint32_t o = 0; o < from->count; o++) {
        const wt_outline *outline = &from->items[o];
        b->ring.count = 0;
        for (uint32_t i = 0; i < outline->count; i++)
            if (!append(b, &b->ring, from->sides[outline->first + i].from))
                return false;
        tidy_ring(b);
        if (!emit_convex(b, to, outline->source))
            return false;
    }
    return true;
}

wits_result wt_outlines_build(wt_outlines *result, const wits_polygons *input, const wits_allocator *allocator,
                              wits_error *error)
{
    builder b = {.input = input, .allocator = allocator, .error = error, .tolerance = WT_BASE_TOLERANCE};
    wt_outlines plain = {0}, joined = {0};
    *result = (wt_outlines){0};
    if (check_input(&b) && weld(&b) && read_polygons(&b, &plain) && pair_sides(&b, &plain) &&
        close_junctions(&b, &plain, &joined) && split_dents(&b, &joined, result) && pair_sides(&b, result))
        result->tolerance = b.tolerance;
    wt_outlines_release(&plain, allocator);
    wt_outlines_release(&joined, allocator);
    wt_release(allocator, b.stand_in);
    wt_release(allocator, b.ring.items);
    wt_release(allocator, b.pieces.items);
    return b.result;
}

void wt_outlines_release(wt_outlines *outlines, const wits_allocator *allocator)
{
    wt_release(allocator, outlines->sides);
    wt_release(allocator, outlines->items);
    *outlines = (wt_outlines){0};
}
