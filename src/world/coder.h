/* The format of a recording, with one routine for each part that both writes and reads it.
 *
 * After the mark and a version come blocks: a size, a checksum and entries, each a wt_entry_kind and its fields. The
 * first block sets the world up, and each later one ends with a step. The answers that callbacks gave during a command
 * come before it. Commands go by their place in WT_COMMANDS, so that list grows only at its end. */
#ifndef WT_WORLD_CODER_H
#define WT_WORLD_CODER_H

#include "nav/grid.h"
#include "wits/chunks.h"
#include "wits/scenes.h"
#include "wits/tilemap.h"
#include "world/commands.h"
#include "world/stream.h"

#define WT_RECORDING_MAGIC "WITSRECD"

enum {
    WT_RECORDING_VERSION = 1
};

typedef enum wt_entry_kind {
    WT_ENTRY_LIMITS = 1,  /* what matters of the world's definition */
    WT_ENTRY_PACK = 2,    /* its checksum, and its bytes */
    WT_ENTRY_STATE = 3,   /* a save: of the start, or after a load, a restore or a reload */
    WT_ENTRY_BINDING = 4, /* a name and wt_callback bits */
    WT_ENTRY_ANSWER = 5,  /* a key and bytes */
    WT_ENTRY_COMMAND = 6  /* for a step, the hash after it follows */
} wt_entry_kind;

typedef enum wt_callback {
    WT_CALLS_START = 1,
    WT_CALLS_TICK = 2,
    WT_CALLS_ABORT = 4,
    WT_CALLS_FACT = 8,
    WT_CALLS_SHAPE = 16,
    WT_CALLS_RAYS = 32
} wt_callback;

/* All zero but for its first two is a new one. */
typedef struct wt_coder {
    const wits_allocator *allocator;
    bool writes;
    bool failed, out_of_memory;
    char *out;
    uint32_t size, capacity;
    wt_reader in;
    wits_pose *poses; /* the last for each of some slots, against which the next is coded */
    void **blocks;    /* that hold the arrays of the command that was read last */
    uint32_t block_count, block_capacity;
} wt_coder;

void wt_coder_release(wt_coder *c);

void wt_code_bytes(wt_coder *c, void *bytes, size_t size);
void wt_code_count(wt_coder *c, uint64_t *count);
void wt_code_word(wt_coder *c, uint32_t *word);
void wt_code_text(wt_coder *c, const char **text);
void wt_code_value(wt_coder *c, wits_value *value);

/* Read bytes stay where they are, unaligned. */
void wt_code_blob(wt_coder *c, const void **bytes, size_t *size);

void wt_code_limits(wt_coder *c, wits_world_def *def, uint32_t *casts_rays);

/* A command, and room for what it points to. */
typedef struct wt_parcel {
    wt_command command;
    wits_value value;
    wits_pose pose;
    union {
        wits_fixture fixture;
        wits_stimulus stimulus;
        wits_tile tile;
        wits_route route;
        wits_chunk chunk;
        wits_tilemap map;
        wits_scene_def scene;
        wits_place place;
        wt_window window;
        wt_day day;
    } def;
} wt_parcel;

/* One that is written must be one that the world has accepted. */
void wt_code_command(wt_coder *c, wt_parcel *parcel);

/* What a callback's answer is found by. A fact may be read any number of times, so its key covers all that it can
 * depend on; `detail` is a shape's point, or NULL. */
uint32_t wt_answer_key(const wits_call *call, wits_name name, wt_callback callback, const wits_vec3 *detail);

#endif
