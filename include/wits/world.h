/* A world holds the agents and steps them.
 *
 * Threads: calls that take a const world may run on any threads at once. Every other call needs the world to itself.
 * No call may overlap a step, except those of wits/calls.h; calls made from a callback return WITS_ERROR_BUSY. */
#ifndef WITS_WORLD_H
#define WITS_WORLD_H

#include "wits/pack.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wits_world wits_world;

/* Receives warnings, on the thread that steps the world. */
typedef void wits_log_fn(void *user, const char *message);

/* Sets the `fraction` of each ray (see wits/senses.h), on the thread that steps the world. It may be called several
 * times in a step. */
struct wits_ray;
typedef void wits_rays_fn(void *user, struct wits_ray *rays, uint32_t count);

/* Is told, on that thread, as each part of a step begins: "sense", "decide", "arbitrate", "route", "steer" or, with
 * groups, "organise"; and NULL at the end. */
typedef void wits_profile_fn(void *user, const char *part);

typedef struct wits_world_def {
    uint32_t size;         /* set by the defaults call */
    uint32_t path_budget;  /* units of path search in one step, for all agents together; default 40000 */
    const wits_pack *pack; /* must outlive the world */
    uint64_t seed;         /* of every random draw; default 1 */
    uint32_t max_entities; /* default 1048576; memory is taken only as they spawn */
    wits_allocator allocator;
    wits_tasks tasks; /* for wits_step and wits_move_bodies */
    wits_log_fn *log; /* may be NULL */
    void *log_user;
    uint32_t ray_budget; /* rays for the senses in one step, for all agents together; default 20000 */
    float ray_sharing; /* rays whose ends are in the same cubes of this many metres share an answer; default 0, for only
                          equal ones */
    uint32_t defer_rays;     /* 1 if the game answers rays between steps, through wits_get_ray */
    float ray_lifetime;      /* seconds for which an answer goes on being shared; default 0, for only its own step */
    wits_rays_fn *cast_rays; /* or the game's physics at once; with neither, the pack's level answers */
    void *rays_user;
    wits_profile_fn *profile; /* may be NULL */
    void *profile_user;
    uint32_t query_budget; /* units of position queries in one step, for all agents together; default 20000 */
} wits_world_def;

void wits_world_defaults(wits_world_def *def, size_t size);

/* NULL on failure. */
wits_world *wits_world_create(const wits_world_def *def, wits_error *error);
void wits_world_destroy(wits_world *world);

/* Replaces the definition's `profile`. */
wits_result wits_set_profile(wits_world *world, wits_profile_fn *profile, void *user);

/* Why the last call that could change the world failed. It lives as long as the world. */
const wits_error *wits_world_error(const wits_world *world);

typedef struct wits_world_info {
    const wits_pack *pack;
    uint64_t seed;
    uint64_t tick; /* steps taken */
    uint64_t time; /* microseconds */
    uint32_t entities;
    uint32_t decisions; /* brains that ran in the last step; one that only waits does not */
    uint32_t spare[8];
} wits_world_info;

wits_world_info wits_world_get_info(const wits_world *world);

/* Where a body is. The game owns it and tells the world. */
typedef struct wits_pose {
    wits_vec3 position; /* of the feet */
    wits_vec3 forward;  /* where it faces, of any length; zero means +Z */
    wits_vec3 velocity; /* metres a second */
    uint32_t frame;     /* what all three are relative to; 0 is the world */
} wits_pose;

/* Adds an entity of an archetype; a NULL pose is the origin. 0 on failure. It first thinks in the next step, so set its
 * rank and values before then. */
wits_entity wits_spawn(wits_world *world, const char *archetype, const wits_pose *pose);

/* Spawns one member (from 0) of an entry of the data's `cast`, with its place, rank and values. The number
 * may exceed the entry's `count`, as for reinforcements. 0 on failure. */
wits_entity wits_spawn_cast(wits_world *world, const char *name, uint32_t member);

/* Aborts what it is doing, releases its claims and removes it. */
wits_result wits_despawn(wits_world *world, wits_entity entity);

/* A sleeping agent neither senses nor thinks, but keeps its memory and can be seen. Its brain starts afresh on waking.
 */
wits_result wits_set_asleep(wits_world *world, wits_entity entity, bool asleep);

/* Sets the parameters that a row of the archetype's `ranks` gives. */
wits_result wits_set_rank(wits_world *world, wits_entity entity, const char *rank);

/* Gives a live entity another archetype's parameters, senses and brain. Its id, pose, memory, facts and blackboard
 * stay, and its brain keeps running if the two trees are the same. */
wits_result wits_set_archetype(wits_world *world, wits_entity entity, const char *archetype);

typedef struct wits_entity_info {
    wits_name archetype;
    wits_name rank;
    wits_name faction;
    wits_name cast;       /* its entry in the cast, or 0 */
    uint32_t member;      /* which of that entry's spawns it is */
    wits_name doing;      /* the innermost named branch that is running, or 0 */
    uint32_t asleep;      /* 0 or 1 */
    uint32_t has_brain;   /* 0 or 1 */
    float radius, height; /* of its body */
    uint32_t bytes;       /* of its whole state */
    uint32_t tree_bytes;  /* the tree's share of that */
    uint32_t medium;      /* a wits_medium: its archetype's */
    float draught;        /* of a ship */
    float eye_height;     /* as it stands */
    float stretch;        /* of its heights, by its present stance */
    uint32_t trace_level; /* a wits_trace_level */
    uint32_t spare[15];
} wits_entity_info;

bool wits_exists(const wits_world *world, wits_entity entity);
wits_result wits_get_info(const wits_world *world, wits_entity entity, wits_entity_info *info);

/* The next live entity after `entity`; pass 0 for the first. 0 after the last. */
wits_entity wits_next_entity(const wits_world *world, wits_entity entity);

wits_result wits_set_pose(wits_world *world, wits_entity entity, const wits_pose *pose);
wits_result wits_get_pose(const wits_world *world, wits_entity entity, wits_pose *pose);

/* Sets every pose that it can, and returns the last failure. */
wits_result wits_set_poses(wits_world *world, const wits_entity *entities, const wits_pose *poses, uint32_t count);

#define WITS_MAX_FRAMES 4096u

/* Places a moving frame, such as a ship's deck, in the world: its +Z is `forward` and its +Y leans towards `up`. Poses
 * and remembered places in that frame move with it. The game picks the number, from 1 to WITS_MAX_FRAMES - 1. */
wits_result wits_set_frame(wits_world *world, uint32_t frame, wits_vec3 origin, wits_vec3 forward, wits_vec3 up);

/* Makes the point that the game now calls `to` its origin. From then on, every position that passes to or from this
 * world and its callbacks is less by `to`. Nothing in the world changes, and it takes no time. The data, navmeshes,
 * tiles, chunks, boards, stored agents and feeds stay in the level's own coordinates. */
wits_result wits_shift_origin(wits_world *world, wits_vec3 to);

/* Where the game's origin is in the level's coordinates: the sum of all shifts. */
wits_vec3 wits_get_origin(const wits_world *world);

/* Writes a fact, a parameter or a blackboard key of one entity. */
wits_result wits_set_value(wits_world *world, wits_entity entity, const char *name, wits_value value);
wits_result wits_set_number(wits_world *world, wits_entity entity, const char *name, float value);
wits_result wits_set_bool(wits_world *world, wits_entity entity, const char *name, bool value);

/* Reads one of those, or a built-in fact such as "target". */
wits_result wits_get_value(const wits_world *world, wits_entity entity, const char *name, wits_value *value);

typedef enum wits_key_kind {
    WITS_KEY_FACT = 0,
    WITS_KEY_PARAMETER = 1,
    WITS_KEY_BLACKBOARD = 2,
    WITS_KEY_EVENT = 3
} wits_key_kind;

typedef struct wits_key_info {
    wits_value value;
    wits_name name;
    uint32_t kind; /* a wits_key_kind */
    uint32_t spare[4];
} wits_key_info;

/* Lists an entity's stored values. False past the last. */
bool wits_get_key(const wits_world *world, wits_entity entity, uint32_t index, wits_key_info *key);

/* Delivers a declared event to an agent's next decision. `value` is NULL for an event that carries none. */
wits_result wits_send_event(wits_world *world, wits_entity entity, const char *event, const wits_value *value);

/* Answers a WITS_EVENT_ACTION_STARTED. WITS_ERROR_GONE means that the action was aborted first. */
wits_result wits_finish_action(wits_world *world, wits_entity entity, uint32_t ticket, bool succeeded);

/* Senses, decides and steers. `seconds` is from 0 to 3600. */
wits_result wits_step(wits_world *world, double seconds);

/* The same step for a game that schedules its own jobs: after wits_step_begin, call wits_step_next until `*jobs` is 0,
 * and between calls run wits_step_job once for each index below `*jobs`, on any threads. After a failure the step is
 * over, and agents that it did not reach are served by the next. */
wits_result wits_step_begin(wits_world *world, double seconds);
wits_result wits_step_next(wits_world *world, uint32_t *jobs);
void wits_step_job(wits_world *world, uint32_t index);

/* An agent's virtual controller, in world space. Feed it to the code that the player's controller feeds. */
typedef struct wits_input {
    uint64_t buttons;  /* held now; see wits_pack_button */
    uint64_t pressed;  /* went down in the last step */
    uint64_t released; /* came up in the last step */
    wits_vec3 move;    /* up to 1 long, like a stick; level unless it swims or flies */
    wits_vec3 look;    /* the unit direction to face, or zero to stay as it is */
    float speed;       /* the metres a second that the agent expects of a full `move` */
    float helm;        /* a ship's: from -1 to 1 of its tightest turn, positive from +Z towards +X */
    float sail;        /* a ship's: the share of `speed` that it wants, from 0 to 1 */
    uint32_t spare[1];
} wits_input;

wits_result wits_get_input(const wits_world *world, wits_entity entity, wits_input *input);

/* Reads every input that it can, zeroes the rest, and returns the last failure. */
wits_result wits_get_inputs(const wits_world *world, const wits_entity *entities, wits_input *inputs, uint32_t count);

/* An optional motor for a game with no character physics: moves `pose` by an input, at the speed and turn rate of the
 * entity's archetype, and keeps it on the navmesh or in its medium. A ship obeys only `helm` and `sail`, and takes its
 * speed from the pose. The result is in world space unless the pose is on a deck, and the world is not told of it; call
 * wits_set_pose. */
wits_result wits_motor_move(const wits_world *world, wits_entity entity, const wits_input *input, float seconds,
                            wits_pose *pose);

/* The same for many at once: moves each by its own input, and tells the world. `poses` may be NULL, and otherwise gets
 * their new poses. It moves every one that it can, leaves the others' poses as they were, and returns the last failure.
 * It uses the world's `tasks`. */
wits_result wits_move_bodies(wits_world *world, const wits_entity *entities, wits_pose *poses, uint32_t count,
                             float seconds);

/* Evaluates an expression from the game's own data with `self`, which may be 0, as its agent. */
wits_result wits_evaluate(const wits_world *world, uint32_t expression, wits_entity self, wits_value *value);

/* The same for a rule between two, such as a chance to hit: `other.armour` is the truth about `other`, which may be 0.
 */
wits_result wits_evaluate_pair(const wits_world *world, uint32_t expression, wits_entity self, wits_entity other,
                               wits_value *value);

#ifdef __cplusplus
}
#endif
#endif
