/* The compact trace: a wd_start, pieces, and if it was closed properly an index and a wd_end. Words are little-endian.
 *
 * A setting says what the pieces after it are about. An opening and the ticks that follow it make a *segment*: one
 * zstd stream, flushed after each piece, which can be read with no other but its setting. So a reader can begin at any
 * opening, and a file that stops anywhere is whole up to its last piece.
 *
 * Within a piece are a tick and a time in microseconds, and then items, each a wd_item and its fields. Numbers are
 * written as in bytes.h; lengths and angles are in hundredths. An entity is a number from 1 that a WD_NAME earlier in
 * the segment has given it. Later versions may add kinds of pieces, which a reader skips. */
#ifndef DEBUG_FORMAT_H
#define DEBUG_FORMAT_H

#include "debug/bytes.h"
#include "wits/value.h"

#define WD_MAGIC "WITSTRAC"
#define WD_END_MAGIC "WITSINDX"

enum {
    WD_VERSION = 1,
    WD_LARGEST_PIECE = 1 << 28, /* before compression, and after */
    WD_PARTS = 6
};

/* Of a step, in the order of a WD_COSTS. */
extern const char *const wd_part_names[WD_PARTS];

typedef struct wd_start {
    char magic[8];
    uint32_t version, padding;
} wd_start;

typedef enum wd_piece_kind {
    WD_SETTING = 1, /* one zstd frame of a JSON object, a zero and a pack */
    WD_OPENING = 2,
    WD_TICK = 3,
    WD_INDEX = 4 /* a wd_entry for each segment, as they are */
} wd_piece_kind;

typedef struct wd_piece {
    uint32_t kind, size;
    uint32_t milliseconds;
    uint32_t checksum; /* of the three above, and of the bytes that follow */
} wd_piece;

typedef struct wd_entry {
    uint64_t setting, opening; /* where they are in the file */
    uint64_t milliseconds;
} wd_entry;

typedef struct wd_end {
    uint64_t index;
    char magic[8];
} wd_end;

static inline uint32_t wd_checksum(const wd_piece *piece, const void *bytes)
{
    return (uint32_t)wits_hash_bytes(wits_hash_bytes(0, piece, offsetof(wd_piece, checksum)), bytes, piece->size);
}

typedef enum wd_item {
    WD_NAME = 1,     /* an entity and its text */
    WD_RECORD = 2,   /* a type, an entity, wd_field bits, and those fields in order */
    WD_STANDING = 3, /* a time and the same: a record from before the segment that still holds */
    WD_AFRESH = 4,   /* the standing records after it replace all that went before */
    WD_NOTE = 5,     /* two entities, a word and a phrase */
    WD_FRAME = 6,    /* a size, and a picture of the world; see frames.c */
    WD_RAYS = 7,     /* the same, for lines of sight */
    WD_COSTS = 8     /* nanoseconds a step for each part */
} wd_item;

typedef enum wd_field {
    WD_NODE = 1,
    WD_EXPRESSION = 2,
    WD_VALUE = 4, /* a wits_type, and an entity or the payload's words */
    WD_NAMED = 8,
    WD_REASON = 16,
    WD_OTHER = 32,
    WD_TICKET = 64
} wd_field;

/* Of a payload that is no entity. */
static inline size_t wd_payload_size(uint32_t type)
{
    return type == WITS_TYPE_PLACE ? 16 : type == WITS_TYPE_VECTOR ? 12 : 4;
}

#endif
