/* A server's feed writes what has changed in a world, and a client's replica shows it with no world and no pack.
 * docs/multiplayer.md explains the model.
 *
 * Threads: a feed or a replica is used by one thread at a time, except that calls which take it as const may overlap.
 * Feeds only read their world, so several may write at once between steps. */
#ifndef WITS_REPLICA_H
#define WITS_REPLICA_H

#include "wits/events.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wits_feed wits_feed;
typedef struct wits_replica wits_replica;

/* The bit of a wits_event_type in wits_feed_def.events. */
#define WITS_EVENT_BIT(type) ((uint64_t)1 << (type))

typedef struct wits_feed_def {
    uint32_t size;   /* set by the defaults call */
    float precision; /* the step of positions, from 0.0001 to 16 metres; velocities' is 8 times that; default 1/64 */
    uint64_t events; /* the types to send; by default actions, emitted events, cues, signals, links, take-offs,
                        landings and barks */
    wits_allocator allocator;
    float margin; /* metres beyond the focus's radius for which a shown body stays; default 2 */
    uint32_t padding;
} wits_feed_def;

void wits_feed_defaults(wits_feed_def *def, size_t size);

/* NULL on failure. */
wits_feed *wits_feed_create(const wits_feed_def *def, wits_error *error);
void wits_feed_destroy(wits_feed *feed);

/* Later writes show only the bodies within `radius` metres of a point in world space, and only their events. A radius
 * of 0, as at first, shows everything. */
wits_result wits_feed_set_focus(wits_feed *feed, wits_vec3 centre, float radius);

/* Keeps the last step's events for the next write. Call it after each step that no write follows. Calling it again for
 * the same step does nothing. */
wits_result wits_feed_collect(wits_feed *feed, const wits_world *world);

/* The two writers set `*size` to the bytes needed, and return WITS_ERROR_FULL if `capacity` is less; pass NULL and 0
 * to measure. A write that fails loses nothing: the next that succeeds has its changes and its events. */

/* Collects, and writes the next packet: what has changed since the last. The first is a whole state. */
wits_result wits_feed_write(wits_feed *feed, const wits_world *world, void *bytes, size_t capacity, size_t *size);

/* Writes the whole state as of the last packet, without events, for a replica that joins late or has lost one. That
 * replica can then apply the feed's next packet, and the feed's other replicas need not know. */
wits_result wits_feed_write_whole(const wits_feed *feed, void *bytes, size_t capacity, size_t *size);

/* Where one end of a stream stands. It is the same at both once a packet has been applied. */
typedef struct wits_stream_info {
    uint64_t sequence;   /* of the last packet, from 1 */
    uint64_t tick, time; /* the world's, when that was written */
    uint64_t hash;       /* of the tick, the time and every shown body */
    uint32_t bodies;     /* that are shown */
    float precision;
    uint32_t spare[4];
} wits_stream_info;

wits_stream_info wits_feed_get_info(const wits_feed *feed);

typedef struct wits_replica_def {
    uint32_t size;       /* set by the defaults call */
    uint32_t max_bodies; /* a packet that would show more is refused; default 1048576 */
    wits_allocator allocator;
} wits_replica_def;

void wits_replica_defaults(wits_replica_def *def, size_t size);

/* A replica follows one feed for its life. NULL on failure. */
wits_replica *wits_replica_create(const wits_replica_def *def, wits_error *error);
void wits_replica_destroy(wits_replica *replica);

/* Applies one packet. It is safe on any bytes, and after a failure the replica is as it was, lists included.
 *
 * WITS_ERROR_GONE      it is a repeat, or older than the state: drop it
 * WITS_ERROR_MISMATCH  a packet before it is missing, or it is of another feed: apply that first, or a whole state
 * WITS_ERROR_CORRUPT   it is cut short or damaged
 * WITS_ERROR_VERSION   it is of a later format
 * WITS_ERROR_FULL      it would show more than `max_bodies` */
wits_result wits_replica_apply(wits_replica *replica, const void *bytes, size_t size, wits_error *error);

wits_stream_info wits_replica_get_info(const wits_replica *replica);

typedef enum wits_change {
    WITS_CHANGE_CAME = 1, /* it was not shown before; every other bit is set too */
    WITS_CHANGE_POSE = 2,
    WITS_CHANGE_BUTTONS = 4,
    WITS_CHANGE_DOING = 8,
    WITS_CHANGE_AWARENESS = 16,
    WITS_CHANGE_TARGET = 32,
    WITS_CHANGE_ARCHETYPE = 64,
    WITS_CHANGE_RANK = 128,
    WITS_CHANGE_ROLE = 256
} wits_change;

/* A body as a client shows it. */
typedef struct wits_shown {
    wits_entity entity; /* its id on the server */
    wits_entity target; /* which need not be shown; or 0 */
    uint64_t buttons;   /* held */
    wits_pose pose;     /* in its frame; `forward` is a unit vector, in steps of 1/1024 of a turn */
    wits_name archetype, rank;
    wits_name role;     /* in its group, or 0 */
    wits_name doing;    /* the innermost named branch that is running, or 0 */
    uint32_t awareness; /* a wits_awareness */
    uint32_t changes;   /* the wits_change bits of what the last packet changed */
    uint32_t spare[8];
} wits_shown;

/* Lists the shown bodies, in the same order in every replica. False past the last. */
bool wits_replica_get_body(const wits_replica *replica, uint32_t index, wits_shown *body);

/* False if it is not shown. */
bool wits_replica_find_body(const wits_replica *replica, wits_entity entity, wits_shown *body);

/* Lists those that were shown until the last packet. 0 past the last. */
wits_entity wits_replica_get_departure(const wits_replica *replica, uint32_t index);

/* Lists the last packet's events, oldest first, with WITS_NO_INDEX for `node` and `expression`. False past the last. */
bool wits_replica_get_event(const wits_replica *replica, uint32_t index, wits_event *event);

#ifdef __cplusplus
}
#endif
#endif
