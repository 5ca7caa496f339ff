/* Decides where a body can step, and where it has room. */
#include "bake/field.h"

#include "bake/shard.h"
#include "core/memory.h"
#include "nav/plane.h"

#include <float.h>

enum {
    MAX_BEVEL = 16 /* cells */
};

/* The nearest wall or drop known to a span, in cells. */
typedef struct hazard {
    float x, z;
    float room; /* how much nearer than the body's radius it is, as a difference of squares; 0 for none */
    bool queued;
} hazard;

typedef struct erosion {
    wt_field *field;
    hazard *hazards;
    uint32_t *queue; /* a ring with room for every span */
    uint32_t head, waiting;
    float square_radius;
} erosion;

/* The span in the next column that is within a step and shares headroom, or WITS_NO_INDEX. */
static inline uint32_t step_from(const wt_field *field, const wt_span *from, int direction)
{
    const wt_bake_plan *plan = field->plan;
    uint32_t column = wt_field_beside(field, from->column, direction);
    if (column == WITS_NO_INDEX)
        return WITS_NO_INDEX;
    for (uint32_t s = field->first_span[column]; s < field->first_span[column + 1]; s++) {
        const wt_span *to = &field->spans[s];
        if (wt_span_rise(from, to) <= plan->walker.step + plan->slack &&
            wt_min(from->ceiling, to->ceiling) - wt_max(from->top, to->top) >= plan->walker.height - plan->slack)
            return s;
    }
    return WITS_NO_INDEX;
}

/* Gives footing to the steep spans that begin at `first`, if floor follows soon and all of it is within one step. */
static void cross_bevel(wt_field *field, const wt_span *floor, uint32_t first, int direction, uint32_t longest)
{
    uint32_t crossed[MAX_BEVEL], count = 0, s = first;
    float low = floor->high, high = floor->low;
    for (; s != WITS_NO_INDEX; s = step_from(field, &field->spans[s], direction)) {
        const wt_span *span = &field->spans[s];
        low = wt_min(low, span->high);
        high = wt_max(high, span->low);
        if (high - low > field->plan->walker.step + field->plan->slack)
            return;
        if (span->footing == WT_FOOTING_FLOOR)
            break;
        if (count == longest)
            return;
        crossed[count++] = s;
    }
    while (s != WITS_NO_INDEX && count > 0)
        field->spans[crossed[--count]].footing = WT_FOOTING_BEVEL;
}

static void unlink_span(wt_field *field, wt_span *span)
{
    for (int d = 0; d < 4; d++) {
        if (span->links[d] != WITS_NO_INDEX)
            field->spans[span->links[d]].links[d ^ 2] = WITS_NO_INDEX;
        span->links[d] = WITS_NO_INDEX;
    }
}

/* Whether a span is a tread too narrow for a foot, such as a skirting board, in a rise of more than a step. */
static bool is_toehold(const wt_field *field, const wt_span *span, float steepest)
{
    float most = wt_max(field->plan->walker.step + span->high - span->low, steepest) + field->plan->slack;
    for (int d = 0; d < 2; d++)
        if (span->links[d] != WITS_NO_INDEX && span->links[d + 2] != WITS_NO_INDEX &&
            wt_span_rise(&field->spans[span->links[d]], &field->spans[span->links[d + 2]]) > most)
            return true;
    return false;
}

static void link_span(wt_field *field, uint32_t s, int direction)
{
    uint32_t next = step_from(field, &field->spans[s], direction);
    if (next == WITS_NO_INDEX || field->spans[next].links[direction ^ 2] != WITS_NO_INDEX)
        return;
    field->spans[s].links[direction] = next;
    field->spans[next].links[direction ^ 2] = s;
}

void wt_field_link(wt_field *field)
{
    const wt_bake_plan *plan = field->plan;
    double gradient = sqrt(1 - plan->level_enough * plan->level_enough) / plan->level_enough;
    /* A bevel is longest when it is only just too steep and is crossed diagonally. */
    uint32_t longest = (uint32_t)fmin(1 + 1.5 * plan->walker.step / (gradient * plan->cell), MAX_BEVEL);
    wt_span *spans = field->spans;
    for (uint32_t s = 0; s < field->span_count; s++) {
        for (int d = 1; d <= 2; d++) {
            link_span(field, s, d);
            uint32_t next = spans[s].links[d];
            if (spans[s].footing == WT_FOOTING_FLOOR && next != WITS_NO_INDEX &&
                spans[next].footing != WT_FOOTING_FLOOR)
                cross_bevel(field, &spans[s], next, d, longest);
        }
    }
    for (uint32_t s = 0; s < field->span_count; s++)
        if (is_toehold(field, &spans[s], (float)(2 * plan->cell * gradient)))
            spans[s].footing = WT_FOOTING_NONE;
    for (uint32_t s = 0; s < field->span_count; s++)
        if (spans[s].footing == WT_FOOTING_NONE)
            unlink_span(field, &spans[s]);
}

static wt_xz column_centre(const wt_field *field, uint32_t column)
{
    uint32_t x = column % (uint32_t)field->width, z = column / (uint32_t)field->width;
    return (wt_xz){x + 0.5, z + 0.5};
}

/* Cuts a fragment from its triangle again, keeping only what is between two heights. */
static bool recut(const wt_field *field, const wt_fragment *fragment, float low, float high, wt_shard *shard)
{
    if (fragment->triangle == WITS_NO_INDEX || fragment->high < low || fragment->low > high)
        return false;
    wt_xz centre = column_centre(field, fragment->column);
    wt_shard_of(shard, field->plan, fragment->triangle, field->origin_x, field->origin_z);
    return wt_shard_cut(shard, shard, WT_Z, centre.z - 0.5, centre.z + 0.5) &&
           wt_shard_cut(shard, shard, WT_X, centre.x - 0.5, centre.x + 0.5) &&
           wt_shard_cut(shard, shard, WT_Y, low, high);
}

/* The nearest point in `column` of anything that the body on `span` would bump into. */
static bool find_wall(const wt_field *field, const wt_span *span, uint32_t column, wt_xz *found)
{
    const wt_bake_plan *plan = field->plan;
    wt_xz centre = column_centre(field, span->column);
    double least = DBL_MAX;
    for (uint32_t f = field->first_fragment[column]; f < field->first_fragment[column + 1]; f++) {
        wt_shard shard;
        if (!recut(field, &field->fragments[f], span->high + plan->walker.step + plan->slack,
                   span->high + plan->walker.height - plan->slack, &shard))
            continue;
        for (int i = 0, last = shard.count - 1; i < shard.count; last = i++) {
            const double *a = shard.corners[last], *b = shard.corners[i];
            wt_xz nearest = wt_xz_nearest((wt_xz){a[WT_X], a[WT_Z]}, (wt_xz){b[WT_X], b[WT_Z]}, centre);
            if (wt_xz_square(nearest, centre) < least) {
                least = wt_xz_square(nearest, centre);
                *found = nearest;
            }
        }
    }
    return least < DBL_MAX;
}

/* The farthest that the span's own surface reaches in a direction. */
static wt_xz find_brink(const wt_field *field, const wt_span *span, int direction)
{
    const wt_xz outward[4] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    wt_xz found = column_centre(field, span->column);
    double farthest = -DBL_MAX;
    for (uint32_t f = field->first_fragment[span->column]; f < field->first_fragment[span->column + 1]; f++) {
        wt_shard shard;
        if (!recut(field, &field->fragments[f], span->low - field->plan->slack, span->high + field->plan->slack,
                   &shard))
            continue;
        for (int i = 0; i < shard.count; i++) {
            wt_xz corner = {shard.corners[i][WT_X], shard.corners[i][WT_Z]};
            if (wt_xz_dot(corner, outward[direction]) > farthest) {
                farthest = wt_xz_dot(corner, outward[direction]);
                found = corner;
            }
        }
    }
    return found;
}

/* Tells a span of a wall or drop, and queues it to tell its neighbours if that is the nearest yet. */
static void warn(erosion *e, uint32_t span, wt_xz at)
{
    hazard *h = &e->hazards[span];
    float room = e->square_radius - (float)wt_xz_square(at, column_centre(e->field, e->field->spans[span].column));
    if (room <= h->room)
        return;
    if (!h->queued)
        e->queue[(e->head + e->waiting++) % e->field->span_count] = span;
    *h = (hazard){(float)at.x, (float)at.z, room, true};
}

/* Distances are measured to the triangles themselves, not to the cells that they touch, so that what a body fits
 * through hardly depends on how the level lies on the grid. */
static void find_hazards(erosion *e, uint32_t s)
{
    wt_span *span = &e->field->spans[s];
    bool rim = false;
    for (int d = 0; d < 4; d++) {
        if (span->links[d] != WITS_NO_INDEX)
            continue;
        rim = true;
        uint32_t column = wt_field_beside(e->field, span->column, d);
        if (column == WITS_NO_INDEX)
            continue;
        wt_xz at = {0, 0};
        if (!find_wall(e->field, span, column, &at))
            at = find_brink(e->field, span, d);
        warn(e, s, at);
    }
    /* Even a body with no width keeps off the rim, so that ground on two sides of a ledge never touches. */
    if (!rim)
        span->footing = WT_FOOTING_CLEAR;
}

bool wt_field_clear(wt_field *field)
{
    const wt_bake_plan *plan = field->plan;
    /* A corner's height is blended from the cells round it. Beside a rim two polygons may blend it differently, which
     * matters if a step is enough to confuse one floor with the next. */
    double radius = fmax(plan->walker.radius / plan->cell, plan->walker.step > plan->walker.height / 2 ? 2 : 0);
    erosion e = {.field = field,
                 .hazards = wt_allocate(&plan->heap, field->span_count, sizeof *e.hazards),
                 .queue = wt_allocate(&plan->heap, field->span_count, sizeof *e.queue),
                 .square_radius = (float)(radius * radius)};
    bool ok = e.hazards && e.queue;
    for (uint32_t s = 0; ok && s < field->span_count; s++)
        if (field->spans[s].footing != WT_FOOTING_NONE)
            find_hazards(&e, s);
    while (e.waiting > 0) {
        uint32_t s = e.queue[e.head];
        e.head = (e.head + 1) % field->span_count;
        e.waiting--;
        e.hazards[s].queued = false;
        field->spans[s].footing = WT_FOOTING_FLOOR;
        for (int d = 0; d < 4; d++)
            if (field->spans[s].links[d] != WITS_NO_INDEX)
                warn(&e, field->spans[s].links[d], (wt_xz){e.hazards[s].x, e.hazards[s].z});
    }
    wt_release(&plan->heap, e.hazards);
    wt_release(&plan->heap, e.queue);
    return ok;
}
