/* Pruned landmark labelling (Akiba, Iwata and Yoshida, 2013). */
#include "nav/labeller.h"

#include "core/memory.h"

enum {
    QUEUE_WORK = 32 /* a passage through the heap, where reading a label or a line is 1 */
};

void *wt_labeller_allocate(wt_labeller *l, size_t count, size_t size)
{
    void *block = wt_allocate(&l->mesh->allocator, count, size);
    l->out_of_memory |= !block;
    return block;
}

void wt_key_heap_push(wt_labeller *l, wt_key_heap *heap, uint64_t key)
{
    if (heap->count == heap->room &&
        !wt_reserve(&l->mesh->allocator, &heap->keys, &heap->room, (size_t)heap->count + 64, sizeof key)) {
        l->out_of_memory = true;
        return;
    }
    uint32_t i = heap->count++;
    for (; i > 0 && heap->keys[(i - 1) / 2] > key; i = (i - 1) / 2)
        heap->keys[i] = heap->keys[(i - 1) / 2];
    heap->keys[i] = key;
}

uint64_t wt_key_heap_pop(wt_key_heap *heap)
{
    uint64_t *keys = heap->keys;
    const uint64_t top = keys[0], last = keys[--heap->count];
    uint32_t i = 0;
    for (uint32_t child = 1; child < heap->count; child = 2 * i + 1) {
        child += keys[child + 1] < keys[child];
        if (last <= keys[child])
            break;
        keys[i] = keys[child];
        i = child;
    }
    keys[i] = last;
    return top;
}

/* Whether the labels so far give a way from the root that is as short. The latest hubs are the nearest. */
static bool is_covered(wt_labeller *l, const wt_labelled *corner, uint32_t distance)
{
    uint32_t left = corner->label_count;
    while (left > 0 && l->root_distances[corner->labels[left - 1].hub] + corner->labels[left - 1].distance > distance)
        left--;
    l->work_left -= corner->label_count - left;
    return left > 0;
}

static void offer(wt_labeller *l, uint32_t corner, uint32_t distance, uint32_t parent)
{
    if (l->distances[corner] == UINT32_MAX)
        l->touched[l->touched_count++] = corner;
    l->distances[corner] = distance;
    l->corners[corner].parent = parent;
    l->work_left -= QUEUE_WORK;
    wt_key_heap_push(l, &l->open, (uint64_t)distance << 32 | corner);
}

void wt_labeller_grow_tree(wt_labeller *l, uint32_t root)
{
    const wt_labelled *from = &l->corners[root];
    while (l->touched_count > 0)
        l->distances[l->touched[--l->touched_count]] = UINT32_MAX;
    for (uint32_t i = 0; i < from->label_count; i++)
        l->root_distances[from->labels[i].hub] = from->labels[i].distance;
    l->tree_size = l->open.count = 0;
    offer(l, root, 0, root);
    while (l->open.count > 0) {
        const uint64_t key = wt_key_heap_pop(&l->open);
        const uint32_t at = (uint32_t)key, distance = (uint32_t)(key >> 32);
        const wt_labelled *corner = &l->corners[at];
        if (distance >= WT_INDEX_FAR && distance == l->distances[at]) {
            l->work_left = -1;
            break;
        }
        if (distance != l->distances[at] || corner->is_hub || is_covered(l, corner, distance))
            continue;
        l->tree[l->tree_size++] = at;
        l->work_left -= corner->line_count;
        const wt_sight_line *line = l->lines + corner->first_line, *end = line + corner->line_count;
        for (; line < end; line++)
            if (distance + line->length < l->distances[line->to])
                offer(l, line->to, distance + line->length, at);
    }
    for (uint32_t i = 0; i < from->label_count; i++)
        l->root_distances[from->labels[i].hub] = WT_INDEX_FAR;
}

void wt_labeller_add_hub(wt_labeller *l, uint32_t corner)
{
    wt_labeller_grow_tree(l, corner);
    l->labels_left -= l->tree_size;
    for (uint32_t i = 0; i < l->tree_size; i++) {
        wt_labelled *to = &l->corners[l->tree[i]];
        if (!wt_reserve(&l->mesh->allocator, &to->labels, &to->label_room, (to->label_count | 15) + 1,
                        sizeof *to->labels)) {
            l->out_of_memory = true;
            return;
        }
        to->labels[to->label_count++] =
            (wt_label){(uint16_t)l->hub_count, (uint16_t)to->parent, l->distances[l->tree[i]]};
    }
    l->corners[corner].is_hub = true;
    l->hub_count++;
}
