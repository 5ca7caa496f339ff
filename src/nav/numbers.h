/* A growing list of indices. */
#ifndef WT_NAV_NUMBERS_H
#define WT_NAV_NUMBERS_H

#include "core/memory.h"

typedef struct wt_numbers {
    uint32_t *items;
    uint32_t count, room;
} wt_numbers;

/* False when out of memory. */
static inline bool wt_numbers_push(const wits_allocator *allocator, wt_numbers *numbers, uint32_t number)
{
    if (!wt_reserve(allocator, &numbers->items, &numbers->room, (size_t)numbers->count + 1, sizeof number))
        return false;
    numbers->items[numbers->count++] = number;
    return true;
}

#endif
