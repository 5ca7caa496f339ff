/* Allocation through the game's allocator. */
#ifndef WT_CORE_MEMORY_H
#define WT_CORE_MEMORY_H

#include "wits/base.h"

#define WT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A hint that some bytes will soon be read. */
static inline void wt_prefetch(const void *bytes, size_t size)
{
#ifdef __GNUC__
    for (size_t at = 0; at < size; at += 64)
        __builtin_prefetch((const char *)bytes + at);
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

#endif
