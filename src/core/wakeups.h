/* Which entities a phase must visit. One that waits for a time sits in a heap and costs nothing until then. It is
 * derived from the agents' wake times, so it is rebuilt, not saved. */
#ifndef WT_CORE_WAKEUPS_H
#define WT_CORE_WAKEUPS_H

#include "wits/base.h"

#define WT_NOW 0u
#define WT_NEVER UINT64_MAX

/* The position of the lowest bit that is set. There must be one. */
static inline uint32_t wt_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t position = 0;
    for (; !(bits & 1); bits >>= 1)
        position++;
    return position;
#endif
}

typedef struct wt_timer {
    uint64_t time;
    uint32_t index;
} wt_timer;

typedef struct wt_wakeups {
    uint64_t *due;      /* a bit for each entity */
    wt_timer *heap;     /* from 1 */
    uint32_t *position; /* of each entity in the heap, or 0 */
    uint32_t timers, due_capacity, heap_capacity, position_capacity;
} wt_wakeups;

bool wt_wakeups_reserve(wt_wakeups *queue, const wits_allocator *allocator, uint32_t entities);
void wt_wakeups_release(wt_wakeups *queue, const wits_allocator *allocator);
void wt_wakeups_clear(wt_wakeups *queue);

/* An entity stays due from `time` until it is given another. */
void wt_wakeups_set(wt_wakeups *queue, uint32_t index, uint64_t time);

/* Lists the entities that are due, in order of index, and returns how many. */
uint32_t wt_wakeups_collect(wt_wakeups *queue, uint64_t now, uint32_t *list);

#endif
