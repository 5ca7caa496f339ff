#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 64
};

/* Stands just before each block, so that callers need not keep sizes. */
typedef struct prefix {
    void *start;
    size_t size;
} prefix;

void *wt_allocate(const wits_allocator *allocator, size_t count, size_t size)
{
    const size_t extra = ALIGNMENT + sizeof(prefix);
    if (size != 0 && count > (SIZE_MAX - extra) / size)
        return NULL;
    size_t total = count * size + extra;
    char *start = allocator->allocate ? allocator->allocate(allocator->user, total, sizeof(void *)) : calloc(1, total);
    if (!start)
        return NULL;
    if (allocator->allocate)
        memset(start, 0, total);
    char *block = start + extra - ((uintptr_t)(start + extra) % ALIGNMENT);
    prefix head = {start, total};
    memcpy(block - sizeof head, &head, sizeof head);
    return block;
}

void wt_release(const wits_allocator *allocator, void *block)
{
    if (!block)
        return;
    prefix head;
    memcpy(&head, (char *)block - sizeof head, sizeof head);
    if (!allocator->allocate)
        free(head.start);
    else if (allocator->release)
        allocator->release(allocator->user, head.start, head.size);
}

static bool grow(const wits_allocator *allocator, void *array, uint32_t *capacity, size_t count, size_t size,
                 size_t least)
{
    if (count > UINT32_MAX / 2)
        return false;
    const size_t grown = count > least ? count : least;
    void *fresh = wt_allocate(allocator, grown, size);
    if (!fresh)
        return false;
    void *old;
    memcpy(&old, array, sizeof old);
    if (old)
        memcpy(fresh, old, *capacity * size);
    wt_release(allocator, old);
    memcpy(array, &fresh, sizeof fresh);
    *capacity = (uint32_t)grown;
    return true;
}

bool wt_reserve(const wits_allocator *allocator, void *array, uint32_t *capacity, size_t count, size_t size)
{
    return count <= *capacity || grow(allocator, array, capacity, count, size, (size_t)*capacity * 2);
}

bool wt_reserve_snugly(const wits_allocator *allocator, void *array, uint32_t *capacity, size_t count, size_t size)
{
    const size_t now = *capacity, large = 65536;
    return count <= now || grow(allocator, array, capacity, count, size, now + (now * size < large ? now : now / 8));
}
