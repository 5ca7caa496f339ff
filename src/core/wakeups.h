/* Which entities a phase must visit. They are kept in blocks of 64, and a block in which all wait costs one
 * comparison. It is derived from the agents' wake times, so it is rebuilt, not saved. */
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

/* Times are stored as their complements, so that zeroed room means never. */
typedef struct wt_wakeup_block {
    uint64_t due;     /* a bit for each entity */
    uint64_t soonest; /* none of the others is due before this */
} wt_wakeup_block;

typedef struct wt_wakeups {
    wt_wakeup_block *blocks;
    uint64_t *times; /* for each entity */
    uint32_t block_capacity, time_capacity;
} wt_wakeups;

bool wt_wakeups_reserve(wt_wakeups *queue, const wits_allocator *allocator, uint32_t entities);
void wt_wakeups_release(wt_wakeups *queue, const wits_allocator *allocator);
void wt_wakeups_clear(wt_wakeups *queue);

/* Gives an entity another time, from which it stays due. Threads may do this at once for different entities. */
static inline void wt_wakeups_propose(const wt_wakeups *queue, uint32_t index, uint64_t time)
{
    queue->times[index] = ~time;
}

/* Makes that count. */
static inline void wt_wakeups_confirm(wt_wakeups *queue, uint32_t index)
{
    wt_wakeup_block *block = &queue->blocks[index / 64];
    const uint64_t time = queue->times[index], now = ~time == WT_NOW;
    block->due = (block->due & ~((uint64_t)1 << index % 64)) | now << index % 64;
    block->soonest = !now && time > block->soonest ? time : block->soonest;
}

/* Both at once. */
void wt_wakeups_set(wt_wakeups *queue, uint32_t index, uint64_t time);

/* Lists the entities that are due, in order of index, and returns how many. */
uint32_t wt_wakeups_collect(wt_wakeups *queue, uint64_t now, uint32_t *list);

#endif
