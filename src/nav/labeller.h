/* What the stages that build an index share. */
#ifndef WT_NAV_LABELLER_H
#define WT_NAV_LABELLER_H

#include "nav/index.h"

typedef struct wt_sight_line {
    uint32_t to, length;
} wt_sight_line;

typedef struct wt_labelled {
    wt_label *labels;
    uint32_t label_count, label_room;
    uint32_t first_line, line_count;
    uint32_t parent; /* in the last tree */
    bool is_hub;
} wt_labelled;

/* A binary heap with the least on top. */
typedef struct wt_key_heap {
    uint64_t *keys;
    uint32_t count, room;
} wt_key_heap;

typedef struct wt_labeller {
    const wits_navmesh *mesh;
    wt_labelled *corners;
    wt_sight_line *lines;
    uint32_t count, hub_count;
    int64_t work_left, labels_left;
    bool out_of_memory;

    uint32_t *tree, tree_size; /* the corners of the last tree, parents first */
    uint32_t *distances;       /* by corner, from its root */
    uint32_t *touched;         /* the corners that have one */
    uint32_t touched_count;
    uint32_t *root_distances; /* by hub */
    wt_key_heap open;
} wt_labeller;

static inline bool wt_labeller_goes_on(const wt_labeller *l)
{
    return !l->out_of_memory && l->work_left >= 0 && l->labels_left >= 0;
}

/* Allocates through the mesh, and notes a failure. */
void *wt_labeller_allocate(wt_labeller *l, size_t count, size_t size);

void wt_key_heap_push(wt_labeller *l, wt_key_heap *heap, uint64_t key);
uint64_t wt_key_heap_pop(wt_key_heap *heap);

/* Finds the tree of the shortest paths from a corner that pass no hub yet. */
void wt_labeller_grow_tree(wt_labeller *l, uint32_t root);

/* Makes a corner the next hub, and labels its tree. */
void wt_labeller_add_hub(wt_labeller *l, uint32_t corner);

/* Makes every corner a hub, in an order that keeps the labels few. */
void wt_choose_hubs(wt_labeller *l);

#endif
