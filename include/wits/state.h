/* Hashes, snapshots, saves and reloads. All of them happen between steps. */
#ifndef WITS_STATE_H
#define WITS_STATE_H

#include "wits/events.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A hash of the whole state. The same pack and calls give the same hash on every platform and thread count. */
uint64_t wits_hash(const wits_world *world);

typedef struct wits_difference {
    wits_entity entity;   /* 0 if it is in nobody's own state */
    wits_value values[2]; /* in each world, if it is a stored value or part of a pose */
    char field[80];       /* such as "health", "position" or "tree" */
    uint32_t spare[4];
} wits_difference;

/* False if two worlds' states are the same. Of several differences it prefers one in what the game writes. */
bool wits_find_difference(const wits_world *one, const wits_world *other, wits_difference *difference);

/* The two writers set `*size` to the bytes needed, and return WITS_ERROR_FULL if `capacity` is less; pass NULL and 0
 * to measure. */

/* A snapshot is close to a plain copy. It can be restored only into a world of the same pack and library version, and
 * is trusted: it has no checksum, so do not store or send one. */
wits_result wits_snapshot(const wits_world *world, void *bytes, size_t capacity, size_t *size);

/* Allocates only if the world has never held so many entities. No callback runs. */
wits_result wits_restore(wits_world *world, const void *bytes, size_t size);

/* A save is portable, checksummed and keyed by names. */
wits_result wits_save(wits_world *world, void *bytes, size_t capacity, size_t *size);

/* Replaces the world's state, seed included; on failure the world is as it was. With the same pack the run continues
 * bit for bit. With another, values and memories carry over by name, parameters that the game never changed take
 * their new values, and brains whose tree changed start again. No callback runs. */
wits_result wits_load(wits_world *world, const void *bytes, size_t size);

/* Moves a running world to another pack, as a save and a load would, but first aborts the brains that change. The old
 * pack may then be destroyed. */
wits_result wits_reload(wits_world *world, const wits_pack *pack);

/* Lists what the last load or reload could not keep: a WITS_EVENT_RESTARTED for each brain that began again, and a
 * WITS_EVENT_REMOVED for each entity whose archetype is gone. False past the last. */
bool wits_get_loss(const wits_world *world, uint32_t index, wits_event *loss);

/* Writes one agent as wits_save writes a world, and leaves it as it is. */
wits_result wits_store_agent(wits_world *world, wits_entity entity, void *bytes, size_t capacity, size_t *size);

/* Spawns it again with a new id, under the same data or newer. It has its values, rank, memory, awareness and home, and
 * rejoins its group if that will have it; its brain starts afresh. Its memories are of ids and times, so bring it back
 * into the world that stored it, or a save of that. A NULL pose is the one that it had. 0 on failure. */
wits_entity wits_bring_back(wits_world *world, const void *bytes, size_t size, const wits_pose *pose);

#ifdef __cplusplus
}
#endif
#endif
