/* The short cut of a decision that changes nothing, which is nearly every one.
 *
 * Most nodes only pass a resume down to their running child, after checking some conditions. So the first node on the
 * way down that does more, the focus, has a flat list of those checks. While they all come out as before, a decision
 * resumes the focus directly. The result is that of the full walk, which takes over at the first surprise. */
#ifndef WT_MIND_WATCH_H
#define WT_MIND_WATCH_H

#include "core/quad.h"
#include "mind/tree.h"

typedef enum wt_watch_kind {
    WT_WATCH_KEEPS,   /* the node's `keep` must hold */
    WT_WATCH_FAILS,   /* a probe of the node must fail */
    WT_WATCH_SUCCEEDS /* or must succeed */
} wt_watch_kind;

typedef struct wt_watch {
    wt_test test;
    uint32_t calm; /* the test's result that makes the full check needless: 0 or 1, or 2 for neither */
    uint32_t kind, node;
    uint32_t owner; /* the node whose resume makes this check */
} wt_watch;

enum {
    WT_CALM_WORDS = 12
};

/* Bounds on a run of stored values, within which every check of a list comes out as before, and its focus may go on.
 * They are tried all at once, and without a branch for the processor to guess. */
typedef struct wt_calm {
    float low[WT_CALM_WORDS], high[WT_CALM_WORDS];
    uint32_t first; /* WT_NONE for a list that has no such bounds */
} wt_calm;

/* Works out the lists for a pack whose trees have been prepared. False when out of memory. */
bool wt_watches_build(wt_tables *tables, const wits_allocator *allocator);

/* The focus, at or below a running node that has a list. */
uint32_t wt_find_focus(const wits_call *call, uint32_t from);

/* The owner of the first check that has changed, or else the focus. */
uint32_t wt_first_surprise(wits_call *call, uint32_t focus);

static inline bool wt_is_calm(const wt_calm *calm, const uint32_t *keys)
{
    if (calm->first == WT_NONE)
        return false;
    uint32_t faults = 0;
    for (size_t i = 0; i < WT_CALM_WORDS; i += 4)
        faults |= wt_quad_outside(wt_quad_load((const float *)(keys + calm->first) + i), wt_quad_load(calm->low + i),
                                  wt_quad_load(calm->high + i));
    return faults == 0;
}

#endif
