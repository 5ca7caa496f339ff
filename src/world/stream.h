/* Bytes in order, for snapshots and saves. */
#ifndef WT_WORLD_STREAM_H
#define WT_WORLD_STREAM_H

#include "wits/base.h"

#include <string.h>

/* Counts everything that it is given, and stores what fits. */
typedef struct wt_writer {
    char *bytes;
    size_t capacity, size;
} wt_writer;

static inline void wt_put(wt_writer *out, const void *bytes, size_t size)
{
    if (size > 0 && out->bytes && out->size + size <= out->capacity)
        memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static inline void wt_put_word(wt_writer *out, uint32_t word)
{
    wt_put(out, &word, sizeof word);
}

typedef struct wt_reader {
    const char *next;
    size_t left;
    bool failed;
} wt_reader;

/* Passes over `count` items and returns where they are, unaligned. NULL, from then on, if there are too few. */
static inline const char *wt_skip(wt_reader *in, size_t count, size_t size)
{
    in->failed |= size != 0 && count > in->left / size;
    if (in->failed)
        return NULL;
    const char *start = in->next;
    in->next += count * size;
    in->left -= count * size;
    return start;
}

static inline void wt_get(wt_reader *in, void *items, size_t count, size_t size)
{
    const char *start = wt_skip(in, count, size);
    if (start && count > 0)
        memcpy(items, start, count * size);
}

static inline uint32_t wt_get_word(wt_reader *in)
{
    uint32_t word = 0;
    wt_get(in, &word, 1, sizeof word);
    return word;
}

#endif
