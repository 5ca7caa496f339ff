/* A recording is a game's calls and its answers to callbacks. A replay repeats them with no game present, and checks
 * the state's hash after each step. docs/state.md explains both. */
#ifndef WITS_RECORDING_H
#define WITS_RECORDING_H

#include "wits/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Begins with the pack and a save, at any time between steps. `write` then gets the next bytes at the end of each step.
 * While a world with bound actions, facts or shapes is recorded, its jobs all run on the stepping thread. */
wits_result wits_start_recording(wits_world *world, wits_write_fn *write, void *user);

/* Also tells of a write that failed or a lack of memory, either of which ended the recording there and left the game
 * alone. Destroying the world stops it too. */
wits_result wits_stop_recording(wits_world *world);

typedef struct wits_replay_def {
    uint32_t size; /* set by the defaults call */
    uint32_t padding;
    const void *bytes; /* must outlive the replay */
    size_t byte_count;
    wits_allocator allocator;
} wits_replay_def;

typedef struct wits_replay wits_replay;

void wits_replay_defaults(wits_replay_def *def, size_t size);

/* NULL on failure. */
wits_replay *wits_replay_create(const wits_replay_def *def, wits_error *error);
void wits_replay_destroy(wits_replay *replay);

/* For reading and tracing. It lasts as long as the replay. */
wits_world *wits_replay_world(const wits_replay *replay);

/* Repeats the calls up to and with the next step, and returns:
 *
 *   WITS_OK              if the state is as it was in the game
 *   WITS_ERROR_MISMATCH  if it is not; the replay can go on, but is no longer the game's run
 *   WITS_ERROR_GONE      after the last step, which in a recording that was cut short is the last whole one
 *
 * Any other result is the end of it. */
wits_result wits_replay_step(wits_replay *replay, wits_error *error);

/* Whether it has come to an end that is in the middle of a step. */
bool wits_replay_is_cut(const wits_replay *replay);

#ifdef __cplusplus
}
#endif
#endif
