/* Chooses the order of hubs. Each round samples trees of the paths that pass no hub yet, and takes the corners that lie
 * on the most of them until half are gone, in the manner of Delling, Goldberg, Pajor and Werneck (2014). */
#include "core/memory.h"
#include "nav/labeller.h"

enum {
    NODES_PER_CORNER = 8, /* in a sample */
    STRIDE = 65537        /* a prime above any count of corners, so that it visits them all */
};

/* Trees are stored depth first. */
typedef struct node {
    uint32_t corner, parent;
    uint32_t span; /* of its subtree */
    uint32_t live; /* how many of those are reached through no hub */
    uint32_t same; /* the corner's node in an earlier tree */
} node;

typedef struct tally {
    uint32_t paths;      /* that it lies on, leaving out those from itself */
    uint32_t last;       /* its latest node */
    uint32_t span, slot; /* in the tree being added: its subtree's size, and where its next child goes */
} tally;

typedef struct sample {
    node *nodes;
    tally *tallies;
    uint32_t count, live, cursor;
    wt_key_heap best;
} sample;

static void add_tree(const wt_labeller *l, sample *s)
{
    for (uint32_t i = 0; i < l->tree_size; i++)
        s->tallies[l->tree[i]].span = 1;
    for (uint32_t i = l->tree_size; i-- > 1;)
        s->tallies[l->corners[l->tree[i]].parent].span += s->tallies[l->tree[i]].span;
    for (uint32_t i = 0; i < l->tree_size; i++) {
        tally *own = &s->tallies[l->tree[i]], *parent = &s->tallies[l->corners[l->tree[i]].parent];
        const uint32_t at = i == 0 ? s->count : parent->slot;
        s->nodes[at] = (node){l->tree[i], i == 0 ? WT_NONE : parent->last, own->span, own->span, own->last};
        parent->slot += own->span;
        own->slot = at + 1;
        own->last = at;
        own->paths += i == 0 ? 1 : own->span;
    }
    s->count += l->tree_size;
}

static void draw_sample(wt_labeller *l, sample *s)
{
    s->count = 0;
    for (uint32_t c = 0; c < l->count; c++)
        s->tallies[c] = (tally){0, WT_NONE};
    const uint32_t enough = NODES_PER_CORNER * (l->count - l->hub_count);
    for (uint32_t i = 0; i < l->count && s->count < enough && wt_labeller_goes_on(l); i++) {
        s->cursor = (s->cursor + STRIDE) % l->count;
        if (l->corners[s->cursor].is_hub)
            continue;
        wt_labeller_grow_tree(l, s->cursor);
        add_tree(l, s);
    }
    s->live = s->count;
}

static void lose_paths(sample *s, node *n, uint32_t count)
{
    n->live -= count;
    if (n->parent != WT_NONE)
        s->tallies[n->corner].paths -= count;
}

static void drop_paths_through(sample *s, uint32_t corner)
{
    for (uint32_t at = s->tallies[corner].last; at != WT_NONE; at = s->nodes[at].same) {
        const uint32_t live = s->nodes[at].live, end = at + s->nodes[at].span;
        s->live -= live;
        for (uint32_t up = s->nodes[at].parent; live > 0 && up != WT_NONE; up = s->nodes[up].parent)
            lose_paths(s, &s->nodes[up], live);
        for (uint32_t i = at; i < end;) {
            node *n = &s->nodes[i];
            i += n->live > 0 ? 1 : n->span;
            lose_paths(s, n, n->live);
        }
    }
}

static uint64_t key_of(const sample *s, uint32_t corner)
{
    return (uint64_t)~s->tallies[corner].paths << 32 | corner;
}

static void take_hubs(wt_labeller *l, sample *s)
{
    s->best.count = 0;
    for (uint32_t c = 0; c < l->count; c++)
        if (!l->corners[c].is_hub)
            wt_key_heap_push(l, &s->best, key_of(s, c));
    while (s->best.count > 0 && 2 * s->live >= s->count && wt_labeller_goes_on(l)) {
        const uint64_t key = wt_key_heap_pop(&s->best);
        const uint32_t corner = (uint32_t)key;
        if (key != key_of(s, corner)) {
            wt_key_heap_push(l, &s->best, key_of(s, corner));
            continue;
        }
        wt_labeller_add_hub(l, corner);
        drop_paths_through(s, corner);
    }
}

void wt_choose_hubs(wt_labeller *l)
{
    sample s = {0};
    s.nodes = wt_labeller_allocate(l, (NODES_PER_CORNER + 1) * (size_t)l->count, sizeof *s.nodes);
    s.tallies = wt_labeller_allocate(l, l->count, sizeof *s.tallies);
    while (s.nodes && s.tallies && l->hub_count < l->count && wt_labeller_goes_on(l)) {
        draw_sample(l, &s);
        take_hubs(l, &s);
    }
    wt_release(&l->mesh->allocator, s.nodes);
    wt_release(&l->mesh->allocator, s.tallies);
    wt_release(&l->mesh->allocator, s.best.keys);
}
