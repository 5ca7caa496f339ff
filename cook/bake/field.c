/* Cuts triangles into columns. Recast's own voxels round heights and forget which triangle made them; exact step
 * heights and clearances need both. */
#include "bake/field.h"

#include "bake/shard.h"
#include "core/memory.h"

#include <float.h>
#include <stdlib.h>

typedef struct fragment_list {
    wt_fragment *items;
    uint32_t count, capacity;
} fragment_list;

/* The cells that a shard within the field touches along one axis. */
static void cell_range(const wt_field *field, const wt_shard *shard, int axis, int32_t *first, int32_t *last)
{
    double low, high;
    wt_shard_range(shard, axis, &low, &high);
    *first = (int32_t)low;
    *last = high < field->width ? (int32_t)high : field->width - 1;
}

static bool cut_row(const wt_field *field, fragment_list *list, const wt_shard *row, int32_t z, wt_fragment fragment)
{
    int32_t first, last;
    cell_range(field, row, WT_X, &first, &last);
    if (!wt_reserve(&field->plan->heap, &list->items, &list->capacity, (size_t)list->count + field->width,
                    sizeof fragment))
        return false;
    double low, high;
    wt_shard_range(row, WT_Y, &low, &high);
    bool level = low == high;
    for (int32_t x = first; x <= last; x++) {
        if (!level && first < last) {
            wt_shard piece;
            if (!wt_shard_cut(&piece, row, WT_X, x, x + 1))
                continue;
            wt_shard_range(&piece, WT_Y, &low, &high);
        }
        fragment.low = (float)low;
        fragment.high = (float)high;
        fragment.column = (uint32_t)(z * field->width + x) & 0x7fffffffu;
        list->items[list->count++] = fragment;
    }
    return true;
}

static bool cut_triangle(const wt_field *field, fragment_list *list, uint32_t triangle)
{
    wt_shard whole, row;
    wt_shard_of(&whole, field->plan, triangle, field->origin_x, field->origin_z);
    if (!wt_shard_cut(&whole, &whole, WT_X, 0, field->width) || !wt_shard_cut(&whole, &whole, WT_Z, 0, field->width))
        return true;
    wt_fragment fragment = {.triangle = triangle, .floor = wt_bake_is_floor(field->plan, triangle)};
    int32_t first, last;
    cell_range(field, &whole, WT_Z, &first, &last);
    for (int32_t z = first; z <= last; z++)
        if (wt_shard_cut(&row, &whole, WT_Z, z, z + 1) && !cut_row(field, list, &row, z, fragment))
            return false;
    return true;
}

static int compare_fragments(const void *left, const void *right)
{
    const wt_fragment *a = left, *b = right;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static void sort_column(wt_fragment *fragments, uint32_t count)
{
    if (count > 16) {
        qsort(fragments, count, sizeof *fragments, compare_fragments);
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        wt_fragment moved = fragments[i];
        uint32_t k = i;
        for (; k > 0 && compare_fragments(&moved, &fragments[k - 1]) < 0; k--)
            fragments[k] = fragments[k - 1];
        fragments[k] = moved;
    }
}

static void group_by_column(wt_field *field, const fragment_list *list, uint32_t columns)
{
    uint32_t *first = field->first_fragment;
    for (uint32_t i = 0; i < list->count; i++)
        first[list->items[i].column]++;
    for (uint32_t c = 0; c < columns; c++)
        first[c + 1] += first[c];
    for (uint32_t i = 0; i < list->count; i++)
        field->fragments[--first[list->items[i].column]] = list->items[i];
}

/* The span on top of fragments with no room for a body between them. */
static wt_span make_span(const wt_bake_plan *plan, const wt_fragment *fragments, uint32_t count, float top)
{
    wt_span span = {.low = top,
                    .high = top,
                    .top = top,
                    .links = {WITS_NO_INDEX, WITS_NO_INDEX, WITS_NO_INDEX, WITS_NO_INDEX},
                    .column = fragments->column};
    float high = -FLT_MAX;
    for (uint32_t i = 0; i < count; i++)
        if (fragments[i].floor)
            high = wt_max(high, fragments[i].high);
    if (high < top - plan->walker.step - plan->slack)
        return span;
    span.footing = WT_FOOTING_FLOOR;
    span.low = span.high = high;
    for (uint32_t i = count; i-- > 0;)
        if (fragments[i].floor && fragments[i].high >= span.low - plan->slack)
            span.low = wt_min(span.low, fragments[i].low);
    return span;
}

static void stack_spans(wt_field *field, const wt_fragment *fragments, uint32_t count)
{
    float room = field->plan->walker.height - field->plan->slack;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        float top = fragments[end++].high;
        for (; end < count && fragments[end].low - top < room; end++)
            top = wt_max(top, fragments[end].high);
        wt_span *span = &field->spans[field->span_count++];
        *span = make_span(field->plan, fragments + first, end - first, top);
        span->ceiling = end < count ? fragments[end].low : FLT_MAX;
    }
}

/* Makes the field's columns from the fragments, replacing any that it had. */
static bool stack_columns(wt_field *field, const fragment_list *list)
{
    const wits_allocator *heap = &field->plan->heap;
    uint32_t columns = (uint32_t)(field->width * field->width), capacity = 0;
    wt_field_release(field);
    field->spans = NULL;
    field->span_count = 0;
    field->fragments = wt_allocate(heap, list->count, sizeof *field->fragments);
    field->first_fragment = wt_allocate(heap, (size_t)columns + 1, sizeof(uint32_t));
    field->first_span = wt_allocate(heap, (size_t)columns + 1, sizeof(uint32_t));
    if (!field->fragments || !field->first_fragment || !field->first_span ||
        !wt_reserve(heap, &field->spans, &capacity, list->count < 2 * columns ? list->count : 2 * columns,
                    sizeof(wt_span)))
        return false;
    group_by_column(field, list, columns);
    for (uint32_t c = 0; c < columns; c++) {
        uint32_t first = field->first_fragment[c], size = field->first_fragment[c + 1] - first;
        size_t most = (size_t)field->span_count + size;
        if (most > capacity && !wt_reserve(heap, &field->spans, &capacity, most, sizeof(wt_span)))
            return false;
        sort_column(field->fragments + first, size);
        stack_spans(field, field->fragments + first, size);
        field->first_span[c + 1] = field->span_count;
    }
    return true;
}

/* Whether a floor has nothing beside it, and a floor within a step just beyond that. If so, `plank` spans the gap. */
static bool find_gap(const wt_field *field, const wt_span *from, int direction, wt_fragment *plank)
{
    const wits_walker *walker = &field->plan->walker;
    uint32_t gap = wt_field_beside(field, from->column, direction);
    if (from->footing != WT_FOOTING_FLOOR || gap == WITS_NO_INDEX)
        return false;
    for (uint32_t f = field->first_fragment[gap]; f < field->first_fragment[gap + 1]; f++)
        if (field->fragments[f].high >= from->low - walker->step &&
            field->fragments[f].low < from->high + walker->height)
            return false;
    uint32_t beyond = wt_field_beside(field, gap, direction);
    if (beyond == WITS_NO_INDEX)
        return false;
    for (uint32_t s = field->first_span[beyond]; s < field->first_span[beyond + 1]; s++) {
        const wt_span *to = &field->spans[s];
        if (to->footing == WT_FOOTING_FLOOR && wt_span_rise(from, to) <= walker->step + field->plan->slack) {
            float height = wt_min(from->high, to->high);
            *plank = (wt_fragment){height, height, WITS_NO_INDEX, gap & 0x7fffffffu, true};
            return true;
        }
    }
    return false;
}

/* Adds floor where one column is missing, as between the boards of a bridge, if the body is too wide to notice. */
static bool add_planks(const wt_field *field, fragment_list *list)
{
    if (field->plan->walker.radius < 3 * field->plan->cell)
        return true;
    for (uint32_t s = 0; s < field->span_count; s++) {
        for (int direction = 1; direction <= 2; direction++) {
            wt_fragment plank;
            if (!find_gap(field, &field->spans[s], direction, &plank))
                continue;
            if (!wt_reserve(&field->plan->heap, &list->items, &list->capacity, (size_t)list->count + 1, sizeof plank))
                return false;
            list->items[list->count++] = plank;
        }
    }
    return true;
}

bool wt_field_fill(wt_field *field, const uint32_t *triangles, uint32_t count)
{
    const wits_allocator *heap = &field->plan->heap;
    fragment_list list = {0};
    bool ok = wt_reserve(heap, &list.items, &list.capacity, 2 * field->width * field->width, sizeof *list.items);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = cut_triangle(field, &list, triangles[i]);
    uint32_t cut = list.count;
    ok = ok && stack_columns(field, &list) && add_planks(field, &list);
    ok = ok && (list.count == cut || stack_columns(field, &list));
    wt_release(heap, list.items);
    return ok;
}

void wt_field_release(wt_field *field)
{
    wt_release(&field->plan->heap, field->fragments);
    wt_release(&field->plan->heap, field->spans);
    wt_release(&field->plan->heap, field->first_fragment);
    wt_release(&field->plan->heap, field->first_span);
}
