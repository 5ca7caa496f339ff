/* Actions and facts written in C. They are optional: by default an action reaches the game as an event with a ticket,
 * and a fact is a value that the game writes before the step.
 *
 * Threads: callbacks run inside a step on any of its threads, for different agents at once. An abort may also run
 * inside the call that despawns, changes or reloads the agent. A callback sees only its own agent, through the calls
 * below; to stay deterministic it must depend on nothing that another callback writes. */
#ifndef WITS_CALLS_H
#define WITS_CALLS_H

#include "wits/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One agent during one callback. Do not keep it. */
typedef struct wits_call wits_call;

typedef enum wits_status {
    WITS_RUNNING = 0,
    WITS_SUCCESS = 1,
    WITS_FAILURE = 2
} wits_status;

typedef wits_status wits_action_fn(void *user, wits_call *call);
typedef void wits_abort_fn(void *user, wits_call *call);

/* An action that starts ends exactly once: `start` or `tick` returns a result, or `abort` is called. */
typedef struct wits_action_def {
    uint32_t size;         /* set by the defaults call */
    const char *name;      /* as declared under `actions` */
    wits_action_fn *start; /* required */
    wits_action_fn *tick;  /* at each later decision; if NULL it runs until aborted */
    wits_abort_fn *abort;  /* may be NULL */
    void *user;
} wits_action_def;

void wits_action_defaults(wits_action_def *def, size_t size);

/* Bindings last across loads and reloads. */
wits_result wits_bind_action(wits_world *world, const wits_action_def *def);

/* Writes a value of the declared type. It may be called any number of times, so it must change nothing. */
typedef void wits_fact_fn(void *user, wits_call *call, wits_payload *value);

typedef struct wits_fact_def {
    uint32_t size;    /* set by the defaults call */
    const char *name; /* as declared under `facts`, with `computed: true` */
    wits_fact_fn *read;
    void *user;
} wits_fact_def;

void wits_fact_defaults(wits_fact_def *def, size_t size);
wits_result wits_bind_fact(wits_world *world, const wits_fact_def *def);

wits_entity wits_call_entity(const wits_call *call);

/* The world's time in microseconds. */
uint64_t wits_call_time(const wits_call *call);

/* A stored fact, parameter or blackboard key of this agent; WITS_TYPE_NONE if there is none. */
wits_value wits_call_get(const wits_call *call, const char *name);

/* The rest are for actions only. */

/* An argument's present value; WITS_TYPE_NONE if the action declares none of that name. */
wits_value wits_call_argument(wits_call *call, const char *name);

/* The `state` bytes that the action declares: zero at its start, aligned to 8, and part of hashes, snapshots and
 * saves, so no place for pointers. NULL if it declares fewer than `size`. */
void *wits_call_state(wits_call *call, size_t size);

/* Writes a blackboard key of this agent. */
wits_result wits_call_set(wits_call *call, const char *name, wits_value value);

/* Holds a button until this action ends; up to four. The agent needs a `body`. */
wits_result wits_call_hold(wits_call *call, const char *button);

/* Emits a declared event. `value` is NULL for one that carries none. */
wits_result wits_call_emit(wits_call *call, const char *event, const wits_value *value);

/* A draw from [0, 1), keyed by the seed, the agent, this node, the tick and `purpose`. */
float wits_call_random(const wits_call *call, uint32_t purpose);

/* Says that the action needs no tick for so long. It may still get one sooner. */
void wits_call_rest(wits_call *call, float seconds);

#ifdef __cplusplus
}
#endif
#endif
