/* Allocation through the game's allocator. */
#ifndef WT_CORE_MEMORY_H
#define WT_CORE_MEMORY_H

#include "wits/base.h"

#define WT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* How many turns of a short loop it takes for memory to arrive. */
#define WT_AHEAD 8

/* A hint that some bytes will soon be read. */
static inline void wt_prefetch(const void *bytes, size_t size)
{
#ifdef __GNUC__
    for (size_t at = 0; at < size; at += 64)
        __builtin_prefetch((const char *)bytes + at);
    /* GCC takes a function that only prefetches to have no effect, and drops the calls to it. */
    __asm__ volatile("");
#else
    (void)bytes;
    (void)size;
#endif
}

/* Zeroed memory on a 64-byte boundary, or NULL when out of memory or when count * size overflows. An empty request
 * succeeds. */
void *wt_allocate(const wits_allocator *allocator, size_t count, size_t size);

/* Frees what wt_allocate or wt_reserve returned; NULL is allowed. */
void wt_release(const wits_allocator *allocator, void *block);

/* Makes room for `count` items in the array whose pointer is at `array`, at least doubling it when it must grow. New
 * room is zeroed. On failure the array is as it was. */
bool wt_reserve(const wits_allocator *allocator, void *array, uint32_t *capacity, size_t count, size_t size);

/* The same for room that is costly to leave unused. Once the array is large it grows by an eighth. */
bool wt_reserve_snugly(const wits_allocator *allocator, void *array, uint32_t *capacity, size_t count, size_t size);

#endif
