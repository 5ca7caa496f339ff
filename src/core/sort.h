/* Sorting with one result on every platform, which qsort does not promise. */
#ifndef WT_CORE_SORT_H
#define WT_CORE_SORT_H

#include "wits/base.h"

/* A key that sorts as the number does. */
static inline uint32_t wt_sortable(float number)
{
    const union {
        float number;
        uint32_t word;
    } bits = {number + 0.0f};
    return bits.word >> 31 ? ~bits.word : bits.word | 1u << 31;
}

/* In place, and without memory of its own. */
void wt_sort_keys(uint64_t *keys, uint32_t count);

#endif
