/* Sorting with one result on every platform, which qsort does not promise. */
#ifndef WT_CORE_SORT_H
#define WT_CORE_SORT_H

#include "wits/base.h"

/* In place, and without memory of its own. */
void wt_sort_keys(uint64_t *keys, uint32_t count);

#endif
