/* What a feed and its replicas both hold, and the packets that keep them equal.
 *
 * A number is a varint of 7 bits a byte, low bits first, and a difference is zigzagged. A word is 4 bytes.
 *
 *   'W', the version
 *   number   twice the sequence, plus 1 for a whole state, which is written as the changes from an empty scene
 *   word     the precision, only in a whole state
 *   the differences of the tick and of the time
 *   edits    each a number, 4 times the old bodies to keep first plus its kind; then 0
 *            changed: the fields. came: its slot less the one after the last body's, its generation, the fields
 *   events   each its type, its entity, a mask of the parts that it has, and those; then 0
 *   word     of the new scene's hash
 *   word     of the hash of all the bytes before
 *
 * Fields are a mask of those that differ, and then each of those in its own coding. */
#ifndef WT_WORLD_PACKET_H
#define WT_WORLD_PACKET_H

#include "wits/replica.h"
#include "world/stream.h"

#define WT_FINEST_PRECISION 1e-4f
#define WT_COARSEST_PRECISION 16.0f

enum {
    WT_TURN_STEPS = 1024,
    WT_VELOCITY_COARSENESS = 8,
    WT_FIRST_NEWS = 64 /* events that each end has room for from the start */
};

/* Each field's coding and its wits_change. The seven that change most come first, so that their mask is one byte. */
#define WT_SHOWN_FIELDS(X)                                                                                             \
    X(POSITION_X, STEPS, POSE)                                                                                         \
    X(POSITION_Y, STEPS, POSE)                                                                                         \
    X(POSITION_Z, STEPS, POSE)                                                                                         \
    X(HEADING, ANGLE, POSE)                                                                                            \
    X(VELOCITY_X, STEPS, POSE)                                                                                         \
    X(VELOCITY_Z, STEPS, POSE)                                                                                         \
    X(VELOCITY_Y, STEPS, POSE)                                                                                         \
    X(PITCH, ANGLE, POSE)                                                                                              \
    X(BUTTONS, BITS, BUTTONS)                                                                                          \
    X(DOING, NAME, DOING)                                                                                              \
    X(AWARENESS, AWARENESS, AWARENESS)                                                                                 \
    X(TARGET, ENTITY, TARGET)                                                                                          \
    X(FRAME, FRAME, POSE)                                                                                              \
    X(ARCHETYPE, NAME, ARCHETYPE)                                                                                      \
    X(RANK, NAME, RANK)                                                                                                \
    X(ROLE, NAME, ROLE)

#define WT_SHOWN_ID(id, coding, change) WT_SHOWN_##id,
enum {
    WT_SHOWN_FIELDS(WT_SHOWN_ID) WT_SHOWN_COUNT
};

/* A shown body. Steps are in two's complement, and angles are below WT_TURN_STEPS. */
typedef struct wt_likeness {
    uint64_t key;
    uint64_t fields[WT_SHOWN_COUNT];
} wt_likeness;

/* Between an entity and its key, in either direction. Keys sort by slot. */
static inline uint64_t wt_swap_halves(uint64_t id)
{
    return id << 32 | id >> 32;
}

typedef struct wt_feed_scene {
    wits_stream_info info;
    wt_likeness *bodies; /* by key, with no slot twice */
    uint32_t capacity;
} wt_feed_scene;

typedef struct wt_bulletin {
    wits_event *items;
    uint32_t count, capacity;
} wt_bulletin;

/* These are false when out of memory. */
bool wt_scene_reserve(const wits_allocator *allocator, wt_feed_scene *scene, size_t count);
bool wt_bulletin_reserve(const wits_allocator *allocator, wt_bulletin *news, size_t count);

uint64_t wt_scene_hash(const wt_feed_scene *scene);

/* NULL if it is not shown. */
const wt_likeness *wt_scene_find(const wt_feed_scene *scene, wits_entity entity);

/* A NULL `before` writes a whole state. With `only_shown`, events of those in neither scene are left out. */
void wt_packet_write(wt_writer *out, const wt_feed_scene *before, const wt_feed_scene *after, const wt_bulletin *news,
                     bool only_shown);

/* Fills `after` and `news`, which hold nothing of use after a failure. */
wits_result wt_packet_read(wt_reader in, const wits_replica_def *def, const wt_feed_scene *before, wt_feed_scene *after,
                           wt_bulletin *news, wits_error *error);

#endif
