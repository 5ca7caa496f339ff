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
    WITS_EVENT_LOST_SIGHT = 8,   /* `other` left sight for `reason`, behind `name` if any, last seen at place `value` */
    WITS_EVENT_FORGOT = 9,       /* `other` left memory for `reason` */
    WITS_EVENT_FLIP_FLOP = 10,   /* branch `node` keeps being started and interrupted */
    WITS_EVENT_OVERFLOW = 11,    /* the agent made too many events or records in one step; `value` were dropped */
    WITS_EVENT_DETECTED = 12,    /* the meter for `other` is full, by sense `name`, with it at place `value` */
    WITS_EVENT_ENTERED = 13,     /* `other` came into the zone called `name`, at place `value` */
    WITS_EVENT_NOTICED = 14,     /* it sensed a `name` at place `value`; `other` is whom that gave away, or 0 */
    WITS_EVENT_FOUND_BODY = 15,  /* it saw `other` fallen at place `value` */
    WITS_EVENT_AWARENESS = 16,   /* its awareness became `name`; `value` is the wits_awareness */
    WITS_EVENT_CUE_STARTED = 17, /* a modifier asks for the body language called `name` */
    WITS_EVENT_CUE_ENDED = 18,   /* the last such modifier is gone */
    WITS_EVENT_SIGNALLED = 19,   /* the brain made stimulus `name`, such as a shout, at place `value` */
    WITS_EVENT_SEARCHING = 20,   /* it began to search around place `value`, for `other` if it knows whom */
    WITS_EVENT_PLANNED =
        21, /* it has a plan of `value` steps for task `name`; `reason` is why it left the one before */
    WITS_EVENT_NO_PLAN = 22,   /* it has none for task `name`, for `reason` */
    WITS_EVENT_BAD_VALUE = 23, /* computed fact `name` was not a number, so the options that it scores were left out */
    WITS_EVENT_LINK_STARTED = 24, /* animate a link of kind `name`, or open a door, to place `value` */
    WITS_EVENT_LINK_ENDED = 25,   /* it is across, or has given up for `reason` */
    WITS_EVENT_TOOK_OFF = 26,     /* a flyer has risen from the ground to place `value` */
    WITS_EVENT_LANDED = 27,       /* it is down, at place `value` */
    WITS_EVENT_TOOK_TOKEN = 28,   /* of pool `name` */
    WITS_EVENT_TOOK_SPOT = 29,    /* query `name` gave it place `value`, which is that of `other` if not 0 */
    WITS_EVENT_NO_SPOT = 30,  /* query `name` found none; `value` names the filter that removed the last candidates */
    WITS_EVENT_BARKED = 31,   /* play line `name` */
    WITS_EVENT_BARK_CUT = 32, /* stop line `name`, since a more urgent one has begun */
    WITS_EVENT_JOINED = 33,   /* it became a member of encounter `name` */
    WITS_EVENT_BODY_WANTED =
        34, /* make a `name` at place `value`, and answer by wits/groups.h; `other` is its director */
    WITS_EVENT_BODY_TAKEN = 35,    /* remove its body, or drop the request for one; the entity lives on */
    WITS_EVENT_REMOVED = 36,       /* the library has despawned this `name` for `reason`; remove any body that it had */
    WITS_EVENT_SPAWN_REFUSED = 37, /* it could not make a `name`, for `reason` */
    WITS_EVENT_TRANSFERRED = 38,   /* it is now in group `other`, which is a `name`, for `reason` */
    WITS_EVENT_TURNED_AWAY = 39,   /* group `other`, which is a `name`, would not take it, for `reason` */
    WITS_EVENT_APPOINTED = 40,     /* group `other` gave it role `name`, or with 0 none; `value` is its fitness */
    WITS_EVENT_ORDERED = 41,       /* group `other` gave it goal `name`, at place `value` if there is one */
    WITS_EVENT_SURVEYED = 42,      /* the group has a new loop round place `value`; see wits_get_round */
    WITS_EVENT_MIGRATED = 43,      /* its home is now place `value`, in region `name` */
    WITS_EVENT_SLEPT = 44,         /* the game has put it to sleep, and its brain has stopped */
    WITS_EVENT_WOKE = 45,
    WITS_EVENT_ATTACKING = 46,     /* attack `name` on `other` is in the wits_window `ticket`, for `value` seconds */
    WITS_EVENT_SCENE_STARTED = 47, /* scene `name` with `ticket` has begun, or begun again after an interruption */
    WITS_EVENT_SCENE_ENDED = 48,   /* it is over: well if there is no `reason` */
    WITS_EVENT_RESTARTED = 49,     /* new data has replaced its brain, which is a `name`'s; only from wits_get_loss */

    /* These are only in the trace. */
    WITS_TRACE_STARTED = 256,   /* `node` began */
    WITS_TRACE_SUCCEEDED = 257, /* `node` ended well */
    WITS_TRACE_FAILED = 258,    /* `node` failed */
    WITS_TRACE_ABORTED = 259,   /* `node` was stopped for `reason` */
    WITS_TRACE_REFUSED = 260,   /* `node` did not begin for `reason` */
    WITS_TRACE_VALUE = 261,     /* part `expression` of the condition in the record before had `value` */
    WITS_TRACE_DREW = 262,      /* `node` was drawn at random with share `value` */
    WITS_TRACE_WROTE = 263,     /* blackboard key `name` became `value` */
    WITS_TRACE_MISSED = 264,  /* `other`, or a stimulus, was not sensed, for `reason`; `name` is what was in the way, or
                                else the stimulus, and `value` is where */
    WITS_TRACE_TARGET = 265,  /* the target became `other` */
    WITS_TRACE_PATH = 266,    /* a path of `value` metres was found, or none for `reason` */
    WITS_TRACE_PRESSED = 267, /* button `name` went down */
    WITS_TRACE_RELEASED = 268, /* button `name` came up */
    WITS_TRACE_OPTION =
        269, /* option `name` is weighed, with `value` as its variable; a refusal or its score follows */
    WITS_TRACE_CONSIDERED = 270, /* its consideration `name` read `expression`; `value` is (input, response, how far
                                    along curve `ticket` that is; see wits_pack_curve) */
    WITS_TRACE_SCORED = 271,     /* `value` is its (score, share, rank); `reason` is why it has no share */
    WITS_TRACE_CHOSE = 272,      /* option `name` won; `value` is (score, share, the draw from 0 to 1 or else -1) */
    WITS_TRACE_METHOD = 273,     /* the plan uses method `name`, `ticket` levels down; `value` is its first argument */
    WITS_TRACE_PLAN_STEP = 274,  /* the same for a primitive task */
    WITS_TRACE_METHOD_REFUSED =
        275 /* method or task `name` was given up for `reason`; `value` is the pattern at fault */
        ,
    WITS_TRACE_YIELDED = 276,      /* it began to make way for `other` */
    WITS_TRACE_VEERED = 277,       /* it left its course for what it would meet at place `value`: `other`, or 0 */
    WITS_TRACE_FELT = 278,         /* a whisker touched something at place `value`: `other`, or 0 */
    WITS_TRACE_TOKEN_DENIED = 279, /* it does not get, or loses, a token of pool `name`; `value` is its score */
    WITS_TRACE_QUERIED = 280,      /* query `name` had `value` candidates; up to 512 follow */
    WITS_TRACE_CANDIDATE = 281,    /* at place `value`; at WITS_TRACE_ALL its considerations follow */
    WITS_TRACE_RATED =
        282, /* it has score `value`; was removed by filter `name`; or is outscored, and could reach only `value` */
    WITS_TRACE_HUSHED = 283,       /* bark `name` was dropped for `reason` */
    WITS_TRACE_TOLD = 284,         /* `other` told it of a `name` at place `value` */
    WITS_TRACE_AIMED = 285,        /* a shot at `other`; `value` is (its chance, 1 if it is meant to hit, 0) */
    WITS_TRACE_RELAYED = 286,      /* `other` passed event `name` on to it */
    WITS_TRACE_UNTOLD = 287,       /* word from `other` did not reach it, for `reason` */
    WITS_TRACE_RUMOUR = 288,       /* `other` told the group of a clue at place `value` */
    WITS_TRACE_NOT_ADMITTED = 289, /* as WITS_EVENT_TURNED_AWAY, for a survivor that asked by itself */
    WITS_TRACE_DETAIL = 290,       /* its level of detail became `name`, for `reason` */
    WITS_TRACE_LEFT_VACANT = 291,  /* the root could not fill a plot of site `name`, for `reason` */
    WITS_TRACE_FEARS = 292,        /* it has learnt of a hazard `name` at place `value` */
    WITS_TRACE_SLOTTED = 293,      /* it has slot `value`, from 1, of the ring round `other`; or none, for `reason` */
    WITS_TRACE_REGARDS = 294       /* it has come to regard `other` as `name`; the values behind that follow */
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
    X(WITS_REASON_START_OFF_MESH, 15, "the agent has no way back to the navmesh")                                      \
    X(WITS_REASON_GOAL_OFF_MESH, 16, "the goal is more than 1 m from the navmesh")                                     \
    X(WITS_REASON_UNREACHABLE, 17, "no path leads to the goal")                                                        \
    X(WITS_REASON_OUT_OF_NODES, 18, "the path search ran out of room")                                                 \
    X(WITS_REASON_STUCK, 19, "the body does not move as asked")                                                        \
    X(WITS_REASON_DISPLACED, 20, "another action took over the legs")                                                  \
    X(WITS_REASON_UNKNOWN_NAME, 21, "the data has nothing of that name")                                               \
    X(WITS_REASON_OUT_OF_RANGE, 22, "it is out of range")                                                              \
    X(WITS_REASON_OUTSIDE_SHAPE, 23, "it is outside the sensor's shape")                                               \
    X(WITS_REASON_BLOCKED, 24, "the level is in the way")                                                              \
    X(WITS_REASON_VANISHED, 25, "it vanished in plain sight")                                                          \
    X(WITS_REASON_FADED, 26, "it has not been seen for too long")                                                      \
    X(WITS_REASON_CROWDED, 27, "memory is full")                                                                       \
    X(WITS_REASON_CHOICE, 28, "the brain chose to")                                                                    \
    X(WITS_REASON_NOT_INSTANT, 29, "it is declared instant but kept running")                                          \
    X(WITS_REASON_FILTERED, 30, "no sense looks for its kind")                                                         \
    X(WITS_REASON_OCCLUDED, 31, "something is in the way")                                                             \
    X(WITS_REASON_VEILED, 32, "it is too deep in something that hides")                                                \
    X(WITS_REASON_TOO_DARK, 33, "it is too dark")                                                                      \
    X(WITS_REASON_WAITING, 34, "it is waiting for the ray budget")                                                     \
    X(WITS_REASON_TOO_FAINT, 35, "it is too faint by the time that it arrives")                                        \
    X(WITS_REASON_IMPAIRED, 36, "the sense is switched off or blinded")                                                \
    X(WITS_REASON_DROWNED, 37, "it is drowned out by noise")                                                           \
    X(WITS_REASON_EMPTY_POOL, 38, "no option is open")                                                                 \
    X(WITS_REASON_CUT_OFF, 39, "its score is not above the cut-off")                                                   \
    X(WITS_REASON_OUTRANKED, 40, "an option of a higher rank is open")                                                 \
    X(WITS_REASON_BETTERED, 41, "the option stands with another value")                                                \
    X(WITS_REASON_OUTSCORED, 42, "another option won")                                                                 \
    X(WITS_REASON_NOT_A_NUMBER, 43, "a value is not a number")                                                         \
    X(WITS_REASON_TOO_COSTLY, 44, "it costs more points than are left")                                                \
    X(WITS_REASON_NO_MATCH, 45, "the facts do not match")                                                              \
    X(WITS_REASON_NO_METHOD, 46, "none of its methods works")                                                          \
    X(WITS_REASON_LOOP, 47, "it has been tried from the same state")                                                   \
    X(WITS_REASON_FAILED_BEFORE, 48, "it has just failed")                                                             \
    X(WITS_REASON_STEP_FAILED, 49, "a step failed")                                                                    \
    X(WITS_REASON_PLAN_BROKE, 50, "the plan no longer holds")                                                          \
    X(WITS_REASON_BETTER_METHOD, 51, "a better method opened")                                                         \
    X(WITS_REASON_OUT_OF_BUDGET, 52, "the search took more than it may")                                               \
    X(WITS_REASON_OUT_OF_ROOM, 53, "the plan would be too long or too deep")                                           \
    X(WITS_REASON_JAMMED, 54, "others have been in the way for too long")                                              \
    X(WITS_REASON_SHUT, 55, "the door was not opened")                                                                 \
    X(WITS_REASON_CORNERED, 56, "there is nowhere farther to flee to")                                                 \
    X(WITS_REASON_DRY, 57, "the goal is on dry land")                                                                  \
    X(WITS_REASON_BURIED, 58, "the goal is inside rock")                                                               \
    X(WITS_REASON_TOO_LARGE, 59, "the body is too large for the space at the goal")                                    \
    X(WITS_REASON_STRANDED, 60, "the body has no room to move where it is")                                            \
    X(WITS_REASON_NO_GROUND, 61, "there is no ground to land on")                                                      \
    X(WITS_REASON_NO_TOKEN, 62, "it has no token")                                                                     \
    X(WITS_REASON_OVER_LIMIT, 63, "the limit was lowered")                                                             \
    X(WITS_REASON_TURN_OVER, 64, "it has had its turn, and another waits")                                             \
    X(WITS_REASON_STOLEN, 65, "another has a much better score")                                                       \
    X(WITS_REASON_REGROUPED, 66, "its target or its group changed")                                                    \
    X(WITS_REASON_NO_SPOT, 67, "it has no spot")                                                                       \
    X(WITS_REASON_NO_CANDIDATES, 68, "there are no candidates")                                                        \
    X(WITS_REASON_FILTERED_OUT, 69, "a filter is not met")                                                             \
    X(WITS_REASON_SPOT_GONE, 70, "its cover or its object is gone")                                                    \
    X(WITS_REASON_TALKED_OVER, 71, "a friend is saying something as urgent")                                           \
    X(WITS_REASON_FRIEND_IN_LINE, 72, "a friend is in the line of fire")                                               \
    X(WITS_REASON_NO_LINE_OF_FIRE, 73, "it has no line of fire")                                                       \
    X(WITS_REASON_UNSEEN, 74, "the target is out of sight")                                                            \
    X(WITS_REASON_NO_ARC, 75, "no clear arc leads there")                                                              \
    X(WITS_REASON_NO_GROUP, 76, "it is no group, or can be in none")                                                   \
    X(WITS_REASON_WRONG_KIND, 77, "the group takes none of its archetype")                                             \
    X(WITS_REASON_WRONG_SIDE, 78, "it is of another faction")                                                          \
    X(WITS_REASON_NOT_ACCEPTED, 79, "it is not what the group accepts")                                                \
    X(WITS_REASON_GROUP_FULL, 80, "the group is full")                                                                 \
    X(WITS_REASON_OWN_MEMBER, 81, "a group cannot be inside itself")                                                   \
    X(WITS_REASON_TOO_DEEP, 82, "groups would be nested over 8 deep")                                                  \
    X(WITS_REASON_DISSOLVED, 83, "its group was dissolved")                                                            \
    X(WITS_REASON_TOO_FEW, 84, "too few members are left")                                                             \
    X(WITS_REASON_REBALANCED, 85, "the subgroups are being evened out")                                                \
    X(WITS_REASON_RECYCLED, 86, "it was left alone, and this group can use it")                                        \
    X(WITS_REASON_WORLD_FULL, 87, "the population is at its limit")                                                    \
    X(WITS_REASON_REGION_FULL, 88, "the region is at its full strength")                                               \
    X(WITS_REASON_NO_HIDDEN_PLACE, 89, "there is no room for it out of the players' view")                             \
    X(WITS_REASON_CULLED, 90, "there are too many, and it is the farthest")                                            \
    X(WITS_REASON_WITHDRAWN, 91, "its director has no more use for it")                                                \
    X(WITS_REASON_SILENCED, 92, "the sender fell first")                                                               \
    X(WITS_REASON_NO_LOOP, 93, "there is no loop to walk")                                                             \
    X(WITS_REASON_DISTANCE, 94, "that suits its distance from the players")                                            \
    X(WITS_REASON_ENGAGED, 95, "it is engaged")                                                                        \
    X(WITS_REASON_IN_VIEW, 96, "a player can see it")                                                                  \
    X(WITS_REASON_OVER_BUDGET, 97, "nearer ones have used the budget")                                                 \
    X(WITS_REASON_BROKEN_OFF, 98, "its `unless` holds")                                                                \
    X(WITS_REASON_CANCELLED, 99, "the game called it off")                                                             \
    X(WITS_REASON_POSSESSED, 100, "the game took the agent over")                                                      \
    X(WITS_REASON_ERASED, 101, "the game erased it")                                                                   \
    X(WITS_REASON_DANGEROUS, 102, "its spot is in a hazard")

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

/* The same with no world, for one that was kept. `other` and `value` are what to call the entities in those fields. */
const char *wits_describe_record(const wits_pack *pack, const wits_event *record, const char *other, const char *value,
                                 char *text, size_t capacity);

/* The values that an expression from the game's own data reads, such as "player.health = 0.5". */
const char *wits_describe_expression(const wits_world *world, uint32_t expression, wits_entity self, char *text,
                                     size_t capacity);

typedef enum wits_claim_kind {
    WITS_CLAIM_BRANCH = 1, /* the branch called `name` is running */
    WITS_CLAIM_BUTTON = 2, /* button `name` is held */
    WITS_CLAIM_LEGS = 3,
    WITS_CLAIM_GAZE = 4,
    WITS_CLAIM_TICKET = 5,   /* the game's action `name` awaits its answer */
    WITS_CLAIM_MODIFIER = 6, /* modifier `name` is on its senses */
    WITS_CLAIM_SEARCH = 7,   /* it has a part in a search */
    WITS_CLAIM_PLAN = 8,     /* it plans, or follows a plan, for task `name` */
    WITS_CLAIM_TOKEN = 9,    /* of pool `name` */
    WITS_CLAIM_SPOT = 10,    /* from query `name`; see wits_get_spot */
    WITS_CLAIM_GATHER = 11,  /* it waits for others at an object */
    WITS_CLAIM_ORDER = 12,   /* its members have goal `name` */
    WITS_CLAIM_FORM = 13,    /* it keeps subgroups of archetype `name` */
    WITS_CLAIM_SURVEY = 14,
    WITS_CLAIM_SPAWN = 15, /* of archetype `name` */
    WITS_CLAIM_WITHDRAWAL = 16,
    WITS_CLAIM_ATTACK = 17, /* it is making attack `name` */
    WITS_CLAIM_SLOT = 18    /* of a ring round another */
} wits_claim_kind;

/* Something that a running node holds, until it ends for any reason. */
typedef struct wits_claim {
    uint32_t kind; /* a wits_claim_kind */
    wits_name name;
    uint32_t node;   /* for wits_pack_node */
    uint32_t ticket; /* of a WITS_CLAIM_TICKET */
    uint32_t spare[4];
} wits_claim;

/* Lists an agent's claims, oldest first. False past the last. */
bool wits_get_claim(const wits_world *world, wits_entity entity, uint32_t index, wits_claim *claim);

/* What an agent knows of another entity, in world space. */
typedef struct wits_memory {
    wits_entity entity;
    wits_vec3 position; /* where it was last known to be */
    wits_vec3 velocity;
    float age;         /* seconds since then; 0 while it is in sight */
    uint32_t visible;  /* 0 or 1: it is perceived now, whether or not it has been identified */
    uint32_t detected; /* 0 or 1: the meter has filled */
    float meter;       /* from 0 to 1 */
    float confidence;  /* from 1 in sight down to 0 when it is forgotten; less from the start for hearsay */
    float light;       /* how lit it was, from 0 to 1; 1 for a sense that needs no light */
    wits_name sense;   /* that last told of it */
    wits_name zone;    /* that it is in sight in, or 0 */
    uint32_t in_line_of_fire, fallen; /* 0 or 1 */
    uint32_t spare[8];
} wits_memory;

/* Lists an agent's memory. False past the last. */
bool wits_get_memory(const wits_world *world, wits_entity entity, uint32_t index, wits_memory *memory);

#ifdef __cplusplus
}
#endif
#endif
