/* Hands out runs of an array's indices, and takes them back for others of about their length. */
#ifndef WT_NAV_RUNS_H
#define WT_NAV_RUNS_H

#include "core/format.h"

enum {
    WT_RUN_CLASSES = 28
};

/* It begins zeroed. Runs are a power of two long, and the spare ones of each length are chained. */
typedef struct wt_runs {
    uint32_t spare[WT_RUN_CLASSES]; /* one more than the first's index, or 0 */
    uint32_t *next;                 /* the same, at the start of each spare run */
    uint32_t end, room;             /* no run reaches beyond `end` */
} wt_runs;

/* Sets `run->first`. False when out of memory. */
bool wt_runs_take(wt_runs *runs, const wits_allocator *allocator, wt_range *run);

/* Empties the run. */
void wt_runs_give_back(wt_runs *runs, wt_range *run);

#endif
