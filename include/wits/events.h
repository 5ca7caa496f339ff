/* What happened in a step: events, which a game acts on, and the trace, which says why. */
#ifndef WITS_EVENTS_H
#define WITS_EVENTS_H

#include "wits/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Numbers never change, and later versions add more: ignore a type that you do not know. */
typedef enum wits_event_type {
    WITS_EVENT_ACTION_STARTED = 1,  /* the game's action `name` began; answer `ticket`; `value` is its first argument */
    WITS_EVENT_ACTION_ARGUMENT = 2, /* follows that once for each argument: `name`, `value` and `ticket` */
    WITS_EVENT_ACTION_ABORTED = 3,  /* stop action `name`; `ticket` needs no answer */
    WITS_EVENT_ACTION_FAILED = 4,   /* action `name` failed for `reason` */
    WITS_EVENT_EMITTED = 5,         /* the brain emitted event `name` with `value` */
    WITS_EVENT_BRANCH_STARTED = 6,  /* the state or branch called `name` began */
    WITS_EVENT_SIGHTED = 7,         /* `other` came into sight at place `value` */
    WITS_EVENT_LOST_SIGHT = 8,      /* `other` left sight for `reason`, last seen at place `value` */
    WITS_EVENT_FORGOT = 9,          /* `other` left memory for `reason` */
    WITS_EVENT_FLIP_FLOP = 10,      /* branch `node` keeps being started and interrupted */
    WITS_EVENT_OVERFLOW = 11,       /* the agent made too many events or records in one step; `value` were dropped */

    /* These are only in the trace. */
    WITS_TRACE_STARTED = 64,   /* `node` began */
    WITS_TRACE_SUCCEEDED = 65, /* `node` ended well */
    WITS_TRACE_FAILED = 66,    /* `node` failed */
    WITS_TRACE_ABORTED = 67,   /* `node` was stopped for `reason` */
    WITS_TRACE_REFUSED = 68,   /* `node` did not begin for `reason` */
    WITS_TRACE_VALUE = 69,     /* part `expression` of the condition in the record before had `value` */
    WITS_TRACE_DREW = 70,      /* `node` was drawn at random with share `value` */
    WITS_TRACE_WROTE = 71,     /* blackboard key `name` became `value` */
    WITS_TRACE_MISSED = 72,    /* `other` was in range but not seen, for `reason` */
    WITS_TRACE_TARGET = 73,    /* the target became `other` */
    WITS_TRACE_PATH = 74,      /* a path of `value` metres was found, or none for `reason` */
    WITS_TRACE_PRESSED = 75,   /* button `name` went down */
    WITS_TRACE_RELEASED = 76   /* button `name` came up */
} wits_event_type;

#define WITS_REASONS(X)                                                                                                \
    X(WITS_REASON_NONE, 0, "")                                                                                         \
    X(WITS_REASON_CONDITION, 1, "its condition is false")                                                              \
    X(WITS_REASON_PREEMPTED, 2, "a branch of higher priority opened")                                                  \
    X(WITS_REASON_UNTIL, 3, "its goal came true")                                                                      \
    X(WITS_REASON_TIMEOUT, 4, "it ran out of time")                                                                    \
    X(WITS_REASON_COOLDOWN, 5, "it is cooling down")                                                                   \
    X(WITS_REASON_LIMIT, 6, "it has run as often as it may")                                                           \
    X(WITS_REASON_SIBLING, 7, "a branch beside it ended")                                                              \
    X(WITS_REASON_TRANSITION, 8, "the state changed")                                                                  \
    X(WITS_REASON_DESPAWNED, 9, "the agent was despawned")                                                             \
    X(WITS_REASON_ASLEEP, 10, "the agent was put to sleep")                                                            \
    X(WITS_REASON_RELOADED, 11, "the agent's brain was replaced")                                                      \
    X(WITS_REASON_GAME, 12, "the game reported failure")                                                               \
    X(WITS_REASON_NO_EVENT, 13, "its event has not come")                                                              \
    X(WITS_REASON_NOWHERE, 14, "it has no place to go to or look at")                                                  \
    X(WITS_REASON_START_OFF_MESH, 15, "the agent is more than 1 m from the navmesh")                                   \
    X(WITS_REASON_GOAL_OFF_MESH, 16, "the goal is more than 1 m from the navmesh")                                     \
    X(WITS_REASON_UNREACHABLE, 17, "no path leads to the goal")                                                        \
    X(WITS_REASON_OUT_OF_NODES, 18, "the path search ran out of room")                                                 \
    X(WITS_REASON_STUCK, 19, "the body does not move as asked")                                                        \
    X(WITS_REASON_DISPLACED, 20, "another action took over the legs")                                                  \
    X(WITS_REASON_UNKNOWN_NAME, 21, "the data has no route, button or event of that name")                             \
    X(WITS_REASON_OUT_OF_RANGE, 22, "it is out of range")                                                              \
    X(WITS_REASON_OUTSIDE_CONE, 23, "it is outside the cone")                                                          \
    X(WITS_REASON_BLOCKED, 24, "the level is in the way")                                                              \
    X(WITS_REASON_VANISHED, 25, "it vanished in plain sight")                                                          \
    X(WITS_REASON_FADED, 26, "it has not been seen for too long")                                                      \
    X(WITS_REASON_CROWDED, 27, "memory is full")                                                                       \
    X(WITS_REASON_CHOICE, 28, "the brain chose to")                                                                    \
    X(WITS_REASON_NOT_INSTANT, 29, "it is declared instant but kept running")

typedef enum wits_reason {
    WITS_REASONS(WITS_ENUMERATOR)
} wits_reason;

typedef struct wits_event {
    wits_entity entity; /* whom it happened to */
    wits_entity other;
    wits_value value;
    uint32_t type;   /* a wits_event_type */
    uint32_t reason; /* a wits_reason */
    wits_name name;
    uint32_t ticket;     /* 0 for an instant action, which needs no answer */
    uint32_t node;       /* for wits_pack_node, or WITS_NO_INDEX */
    uint32_t expression; /* the condition behind it, or WITS_NO_INDEX */
} wits_event;

/* Lists the events of the last step, after those that calls before it caused. False past the last. The list stays as
 * it is until the next step, so the loop that reads it may change the world. */
bool wits_get_event(const wits_world *world, uint32_t index, wits_event *event);

typedef enum wits_trace_level {
    WITS_TRACE_OFF = 0,
    WITS_TRACE_CHANGES = 1, /* events, and what started, ended and why */
    WITS_TRACE_ALL = 2      /* also every refusal and every miss, each time that it is checked */
} wits_trace_level;

/* Records one entity, or with 0 all of them, present and future. Tracing never changes what agents do. */
wits_result wits_set_trace(wits_world *world, wits_entity entity, wits_trace_level level);

/* Lists the last step's trace, in the same way as its events. */
bool wits_get_trace(const wits_world *world, uint32_t index, wits_event *record);

/* Static text: one word such as "sighted", and a phrase. */
const char *wits_event_type_text(uint32_t type);
const char *wits_reason_text(uint32_t reason);

/* These write a zero-terminated text, cut to `capacity`, and return `text`. */

/* An entity's name in the cast, or else its archetype and slot. */
const char *wits_describe_entity(const wits_world *world, wits_entity entity, char *text, size_t capacity);

/* An event or a record in words, without the agent's own name. */
const char *wits_describe_event(const wits_world *world, const wits_event *event, char *text, size_t capacity);

/* The values that an expression from the game's own data reads, such as "player.health = 0.5". */
const char *wits_describe_expression(const wits_world *world, uint32_t expression, wits_entity self, char *text,
                                     size_t capacity);

typedef enum wits_claim_kind {
    WITS_CLAIM_BRANCH = 1, /* the branch called `name` is running */
    WITS_CLAIM_BUTTON = 2, /* button `name` is held */
    WITS_CLAIM_LEGS = 3,
    WITS_CLAIM_GAZE = 4,
    WITS_CLAIM_TICKET = 5 /* the game's action `name` awaits its answer */
} wits_claim_kind;

/* Something that a running node holds, until it ends for any reason. */
typedef struct wits_claim {
    uint32_t kind; /* a wits_claim_kind */
    wits_name name;
    uint32_t node;   /* for wits_pack_node */
    uint32_t ticket; /* of a WITS_CLAIM_TICKET */
} wits_claim;

/* Lists an agent's claims, oldest first. False past the last. */
bool wits_get_claim(const wits_world *world, wits_entity entity, uint32_t index, wits_claim *claim);

/* What an agent knows of another entity, in world space. */
typedef struct wits_memory {
    wits_entity entity;
    wits_vec3 position; /* where it was last seen */
    wits_vec3 velocity;
    float age;        /* seconds since then; 0 while it is in sight */
    uint32_t visible; /* 0 or 1 */
} wits_memory;

/* Lists an agent's memory. False past the last. */
bool wits_get_memory(const wits_world *world, wits_entity entity, uint32_t index, wits_memory *memory);

/* A sight cone as it is now, in world space, for drawing. */
typedef struct wits_cone {
    wits_vec3 eye;
    wits_vec3 forward;
    float angle; /* the whole opening, seen from above */
    float near_distance, far_distance;
} wits_cone;

/* Lists an agent's cones. False past the last. */
bool wits_get_cone(const wits_world *world, wits_entity entity, uint32_t index, wits_cone *cone);

#ifdef __cplusplus
}
#endif
#endif
