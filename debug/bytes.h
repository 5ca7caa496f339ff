/* Growing byte strings, and the small numbers that a trace is made of. */
#ifndef DEBUG_BYTES_H
#define DEBUG_BYTES_H

#include "wits/base.h"

#include <math.h>
#include <string.h>

/* All zero is an empty one. After running out of memory it takes no more, and says so in `failed`. */
typedef struct wd_bytes {
    unsigned char *data;
    size_t size, capacity;
    bool failed;
} wd_bytes;

bool wd_grow(wd_bytes *b, size_t more);
void wd_bytes_release(wd_bytes *b);

static inline bool wd_reserve(wd_bytes *b, size_t more)
{
    return b->capacity - b->size >= more || wd_grow(b, more);
}

static inline void wd_put(wd_bytes *b, const void *bytes, size_t size)
{
    if (size > 0 && wd_reserve(b, size)) {
        memcpy(b->data + b->size, bytes, size);
        b->size += size;
    }
}

/* Seven bits a byte, lowest first. */
static inline void wd_put_count(wd_bytes *b, uint64_t count)
{
    if (!wd_reserve(b, 10))
        return;
    unsigned char *out = b->data + b->size;
    for (; count >= 0x80; count >>= 7)
        *out++ = (unsigned char)(count | 0x80);
    *out++ = (unsigned char)count;
    b->size = (size_t)(out - b->data);
}

static inline void wd_put_signed(wd_bytes *b, int64_t number)
{
    wd_put_count(b, number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1);
}

static inline int32_t wd_hundredths(float number)
{
    return fabsf(number) < 1e7f ? (int32_t)(number * 100 + copysignf(0.5f, number)) : 0;
}

static inline void wd_put_measure(wd_bytes *b, float number)
{
    wd_put_signed(b, wd_hundredths(number));
}

static inline void wd_put_point(wd_bytes *b, wits_vec3 point)
{
    wd_put_measure(b, point.x);
    wd_put_measure(b, point.y);
    wd_put_measure(b, point.z);
}

static inline void wd_put_name(wd_bytes *b, uint32_t name)
{
    wd_put(b, &name, sizeof name);
}

/* Without its zero. */
static inline void wd_put_plain(wd_bytes *b, const void *text)
{
    wd_put(b, text, strlen(text));
}

static inline void wd_put_text(wd_bytes *b, const char *text)
{
    wd_put(b, text, strlen(text) + 1);
}

/* Past its end it gives zeros, and says so in `failed`. */
typedef struct wd_cursor {
    const unsigned char *data;
    size_t left;
    bool failed;
} wd_cursor;

/* The next bytes, as a cursor of their own. */
wd_cursor wd_get_part(wd_cursor *c, uint64_t size);
void wd_get(wd_cursor *c, void *bytes, size_t size);
uint64_t wd_get_count(wd_cursor *c);
int64_t wd_get_signed(wd_cursor *c);
uint32_t wd_get_name(wd_cursor *c);
const char *wd_get_text(wd_cursor *c);

/* Writes beside a file and then replaces it, so that a failure or a crash leaves the old one whole. */
wits_result wd_replace_file(const char *path, const wd_bytes *bytes, wits_error *error);

#endif
