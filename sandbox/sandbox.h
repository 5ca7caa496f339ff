/* A small game on the public API. It owns the bodies and applies the rules that a pack's own data gives it, and it
 * judges a scenario's expectations. Scripted players and agents go through one controller. */
#ifndef SANDBOX_SANDBOX_H
#define SANDBOX_SANDBOX_H

#include "wits/groups.h"
#include "wits/movement.h"
#include "wits/schema.h"
#include "wits/senses.h"

/* The sandbox's own top-level keys, for cook. */
extern const wits_schema sandbox_schema[];

/* What a scenario's `run` section says. */
typedef struct sandbox_plan {
    uint64_t ticks, seed;
    uint32_t rate, seeds;
    uint32_t ray_budget; /* 0 for the world's default */
    uint32_t rounds;     /* the most that a battle lasts, and then `ticks` is only a bound; 0 without a battle */
    uint32_t extras;     /* actors for those whom the library spawns */
} sandbox_plan;

sandbox_plan sandbox_plan_of(const wits_pack *pack);

/* Finds the faults that a schema cannot express. */
typedef void sandbox_fault_fn(void *user, wits_data where, bool is_error, const char *message);
void sandbox_check(const wits_pack *pack, sandbox_fault_fn *report, void *user);

typedef struct sandbox sandbox;

/* One member of the cast, whether it is in the world or not; or after those, room for one that the library spawns. */
typedef struct sandbox_actor {
    wits_entity entity; /* its latest id, or 0 before it first spawns */
    wits_pose pose;     /* in world space */
    wits_pose before;   /* it last moved, in its own frame */
    float last_turn, wobble;
    wits_input input; /* what the controller was last given */
    wits_name cast;   /* for an extra, its archetype; 0 if there has been none */
    uint32_t member;
    uint32_t scripted, present; /* 0 or 1. One whose body has been taken is not present */
    uint32_t bodiless;          /* 1 for a group or a director */
    uint32_t driven;            /* 1 while `hand` takes the place of its brain */
    wits_input hand;
} sandbox_actor;

typedef struct sandbox_def {
    const wits_pack *pack; /* cooked with sandbox_schema */
    uint64_t seed;
    wits_tasks tasks;
    wits_allocator allocator; /* for the world */
    uint32_t path_budget;     /* 0 for the world's default */
    double (*clock)(void);    /* in seconds; may be NULL */

    /* Hooks, each of which may be NULL. */
    void (*before_step)(void *user, sandbox *game);
    void (*filter_input)(void *user, uint32_t actor, wits_input *input);
    void *user;
    uint32_t ray_budget; /* 0 for the scenario's */
} sandbox_def;

/* Spawns the cast. NULL on failure. */
sandbox *sandbox_create(const sandbox_def *def, wits_error *error);
void sandbox_destroy(sandbox *game);

/* On failure the message starts with its place in the data, if it has one. */
bool sandbox_tick(sandbox *game, wits_error *error);

/* Moves to another pack and keeps what still fits: actors by their cast entries, abilities by name. New entries of the
 * cast spawn, and those that have gone despawn. On failure the game is as it was. */
bool sandbox_reload(sandbox *game, const wits_pack *pack, wits_error *error);

/* Holds an actor's controller: its stick, look and buttons. NULL gives it back to its brain. */
wits_result sandbox_drive(sandbox *game, uint32_t actor, const wits_input *hand);
wits_result sandbox_teleport(sandbox *game, uint32_t actor, wits_vec3 to);

/* Whether a battle has been won or has run out of rounds. Later ticks do nothing. */
bool sandbox_is_over(const sandbox *game);

/* Where the last tick's walker stood after each of its steps, from 0. False past the last. */
bool sandbox_get_footstep(const sandbox *game, uint32_t index, uint32_t *actor, wits_vec3 *position);

sandbox_plan sandbox_get_plan(const sandbox *game);
wits_world *sandbox_world(const sandbox *game);
const sandbox_actor *sandbox_actors(const sandbox *game, uint32_t *count);

/* WITS_NO_INDEX if no actor has that id. */
uint32_t sandbox_find_actor(const sandbox *game, wits_entity entity);

/* "guard", or "guard#2" in an entry of several. Returns `text`. */
const char *sandbox_actor_name(const sandbox *game, uint32_t actor, char *text, size_t capacity);

/* The time that the library has taken since the sandbox was made, by the definition's clock. */
double sandbox_library_seconds(const sandbox *game);

/* Of the world and the game together. */
uint64_t sandbox_hash(const sandbox *game);

/* Bytes to be freed with free(), or NULL when out of memory. */
void *sandbox_save(sandbox *game, size_t *size);

/* On failure the game is as it was. */
bool sandbox_load(sandbox *game, const void *bytes, size_t size, wits_error *error);

/* What expectations can wait for, with the phrase that names each. */
#define SANDBOX_HAPPENINGS(X)                                                                                          \
    X(SEES, "sees", " <actor>")                                                                                        \
    X(LOSES, "loses", " <actor>")                                                                                      \
    X(FORGETS, "forgets", " <actor>")                                                                                  \
    X(STARTS, "starts", " <branch>")                                                                                   \
    X(EMITS, "emits", " <event>")                                                                                      \
    X(ASKS, "asks", " <action>")                                                                                       \
    X(CANCELS, "cancels", " <action>")                                                                                 \
    X(CANNOT, "cannot", " <any_action>")                                                                               \
    X(PRESSES, "presses", " <button>")                                                                                 \
    X(RELEASES, "releases", " <button>")                                                                               \
    X(USES, "uses", " <rules.abilities>")                                                                              \
    X(HITS, "hits", " <actor>")                                                                                        \
    X(DIES, "dies", "")                                                                                                \
    X(FLIP_FLOPS, "flip-flops", "")                                                                                    \
    X(CHEATS, "cheats", "")                                                                                            \
    X(DETECTS, "detects", " <actor>")                                                                                  \
    X(NOTICES, "notices", " <clue_kind>")                                                                              \
    X(BECOMES, "becomes", " <awareness>")                                                                              \
    X(FINDS, "finds", " <actor>")                                                                                      \
    X(ENTERS, "enters", " <zone>")                                                                                     \
    X(SIGNALS, "signals", " <stimulus>")                                                                               \
    X(SEARCHES, "searches", "")                                                                                        \
    X(MISSES, "misses", " <actor>")                                                                                    \
    X(PUSHES, "pushes", " <actor>")                                                                                    \
    X(WINS, "wins", "")                                                                                                \
    X(ABANDONS, "abandons", " <task>")                                                                                 \
    X(TAKES, "takes", " <way>")                                                                                        \
    X(MOVES, "moves", "")                                                                                              \
    X(JITTERS, "jitters", "")                                                                                          \
    X(OVERLAPS, "overlaps", " <actor>")                                                                                \
    X(STRAYS, "strays", "")                                                                                            \
    X(SCRAPES, "scrapes", "")                                                                                          \
    X(BEACHES, "beaches", "")                                                                                          \
    X(STOPS, "stops", "")                                                                                              \
    X(LANDS, "lands", "")                                                                                              \
    X(LIFTS, "takes-off", "")                                                                                          \
    X(GETS, "gets", " <token>")                                                                                        \
    X(PICKS, "picks", " <query>")                                                                                      \
    X(LACKS, "lacks", " <query>")                                                                                      \
    X(BARKS, "barks", " <bark>")                                                                                       \
    X(APPEARS, "appears", "")                                                                                          \
    X(VANISHES, "vanishes", "")                                                                                        \
    X(JOINS, "joins", " <actor>")                                                                                      \
    X(SERVES, "serves", " <role>")                                                                                     \
    X(OBEYS, "obeys", " <goal>")                                                                                       \
    X(SLEEPS, "sleeps", "")                                                                                            \
    X(TELEGRAPHS, "telegraphs", " <attack>")                                                                           \
    X(COMMITS, "commits", " <attack>")                                                                                 \
    X(PLAYS, "plays", " <scene>")                                                                                      \
    X(COMPLETES, "completes", " <scene>")                                                                              \
    X(DROPS, "drops", " <scene>")

#define SANDBOX_HAPPENING_ID(id, verb, object) SANDBOX_##id,
typedef enum sandbox_happening_kind {
    SANDBOX_HAPPENINGS(SANDBOX_HAPPENING_ID) SANDBOX_HAPPENING_COUNT
} sandbox_happening_kind;

typedef struct sandbox_happening {
    uint32_t kind;
    uint32_t actor, other; /* `other` may be WITS_NO_INDEX */
    wits_name name;        /* the phrase's last word, or 0 */
    uint32_t reason;       /* a wits_reason */
    uint32_t node;         /* for wits_pack_node, or WITS_NO_INDEX */
} sandbox_happening;

/* Those of the last tick. */
const sandbox_happening *sandbox_happenings(const sandbox *game, uint32_t *count);

const char *sandbox_happening_verb(uint32_t kind);

/* Its phrase, such as "guard sees player". Returns `text`. */
const char *sandbox_describe(const sandbox *game, const sandbox_happening *happening, char *text, size_t capacity);

typedef enum sandbox_outcome {
    SANDBOX_OPEN,
    SANDBOX_MET,
    SANDBOX_BROKEN
} sandbox_outcome;

/* How one expectation stands. */
typedef struct sandbox_verdict {
    uint64_t tick;     /* when it was settled, or last moved on */
    uint32_t outcome;  /* a sandbox_outcome */
    uint32_t progress; /* the happenings that it has counted */
    char detail[240];  /* why it is broken, with the values */
} sandbox_verdict;

const sandbox_verdict *sandbox_verdicts(const sandbox *game, uint32_t *count);

typedef struct sandbox_expectation {
    wits_data where;
    char text[240];
    bool is_rate;      /* it is judged over many seeds, and no one run fails it */
    float least, most; /* the share of seeds that must meet it */
} sandbox_expectation;

/* False past the last. */
bool sandbox_get_expectation(const wits_pack *pack, uint32_t index, sandbox_expectation *expectation);

#endif
