/* The short cut of a decision that changes nothing, which is nearly every one.
 *
 * Most nodes only pass a resume down to their running child, after checking some conditions. So the first node on the
 * way down that does more, the focus, has a flat list of those checks. While they all come out as before, a decision
 * resumes the focus directly. The result is that of the full walk, which takes over at the first surprise. */
#ifndef WT_MIND_WATCH_H
#define WT_MIND_WATCH_H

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

/* Works out the lists for a pack whose trees have been prepared. False when out of memory. */
bool wt_watches_build(wt_tables *tables, const wits_allocator *allocator);

/* The focus, at or below a running node that has a list. */
uint32_t wt_find_focus(const wits_call *call, uint32_t from);

bool wt_watch_holds(wits_call *call, const wt_watch *watch);

/* The node that a decision must resume: the focus, or else the owner of the first check that has changed. */
static inline uint32_t wt_first_surprise(wits_call *call, uint32_t focus)
{
    const wt_tables *tables = &call->sim->tables;
    wt_range range = tables->watch_lists[focus];
    for (const wt_watch *w = tables->watches + range.first, *end = w + range.count; w < end; w++)
        if ((uint32_t)wt_test_passes(call, &w->test) != w->calm && !wt_watch_holds(call, w))
            return w->owner;
    return focus;
}

#endif
