/* What a game tells the senses, and what it can read of them. docs/senses.md explains the model. */
#ifndef WITS_SENSES_H
#define WITS_SENSES_H

#include "wits/calls.h"
#include "wits/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A fixture, a stimulus, a modifier or a tile. None is given out twice in one world, and 0 is none. */
typedef uint64_t wits_handle;

/* Takes any of these away. WITS_ERROR_GONE if it has already ended. */
wits_result wits_remove(wits_world *world, wits_handle handle);

/* A time that never runs out, in seconds. */
#define WITS_FOREVER 1e9f

/* Poses one of the bones that the entity's archetype declares, relative to its body: +Z is the way that it faces. A
 * bone that has not been posed for the archetype's `bones_last` goes back to its declared place. */
wits_result wits_set_bone(wits_world *world, wits_entity entity, const char *bone, wits_vec3 position,
                          wits_vec3 forward, wits_vec3 up);

typedef enum wits_fixture_kind {
    WITS_FIXTURE_OCCLUDER = 0, /* a box or a sphere of `material`: a cart, a window, smoke */
    WITS_FIXTURE_LIGHT = 1,    /* `strength` at `position`, falling to nothing at `radius` */
    WITS_FIXTURE_AMBIENT = 2,  /* `strength` throughout a box, or everywhere without one; the smallest counts */
    WITS_FIXTURE_MIRROR = 3,   /* the rectangle of half_size.x and .y that faces `forward` */
    WITS_FIXTURE_ROOM = 4,     /* a box or a sphere that is all or part of rooms[0] */
    WITS_FIXTURE_PORTAL = 5,   /* an opening between two rooms. While active it is a shut door: an occluder that adds
                                  `strength` metres to a sound's way */
    WITS_FIXTURE_NOISE = 6,    /* takes a share `strength` from hearing at `position`, falling to nothing at `radius` */
    WITS_FIXTURE_VIEWPOINT = 7, /* a player's camera; those near it get rays sooner */
    WITS_FIXTURE_OBSTACLE = 8,  /* a box, or with `radius` a cylinder, that walkers go round. It hides nothing */
    WITS_FIXTURE_AREA = 9,      /* the same shapes, in which a metre of ground of kind `way` costs `strength` */
    WITS_FIXTURE_LINK = 10,     /* a `way` such as a ladder from `position` to `end`; a metre of it costs `strength` */
    WITS_FIXTURE_DECK = 11,     /* those whose poses are in `frame` walk on the walkable `mesh` */
    WITS_FIXTURE_OBJECT = 12,   /* a smart object of the kind `way`, as declared under `objects` */
    WITS_FIXTURE_ENCOUNTER =
        13,                /* a box or a sphere in which faction `way` shares what it knows, `strength` seconds late */
    WITS_FIXTURE_ZONE = 14 /* a box or a sphere that expressions know as `way`; the smallest counts */
} wits_fixture_kind;

/* Something in the level that affects the senses, movement or tactics. */
typedef struct wits_fixture {
    uint32_t size;       /* set by the defaults call */
    uint32_t kind;       /* a wits_fixture_kind */
    wits_entity owner;   /* if not 0, it is placed relative to that body and ends with it */
    wits_vec3 position;  /* of its middle */
    wits_vec3 forward;   /* of its own +Z; zero means unturned */
    wits_vec3 half_size; /* of a box */
    float radius;        /* makes an occluder or a room a sphere */
    float angle;         /* of a spot light from edge to edge; default 360 */
    float strength;      /* default 1 */
    float lasts;         /* seconds from when it is added or set; default WITS_FOREVER */
    uint32_t frame;      /* what it is placed relative to, if it has no owner */
    uint32_t active;     /* 0 or 1; default 1 */
    wits_name name;      /* for wits_find_fixture and for reports; may be 0 */
    wits_name material;  /* one that the data declares, or 0 for one that stops everything */
    wits_name mesh;      /* one that the data declares, or 0. A ray that meets the box is then tried against it */
    wits_name rooms[2];  /* 0 is outdoors. For a portal, two zeros mean the rooms on its two broad sides */
    wits_vec3 end;
    wits_name way;    /* of an area or a link. A portal that blocks and has one is a link of that kind while shut */
    uint32_t blocks;  /* 1 if an occluder or a portal is also an obstacle while active */
    uint32_t one_way; /* 1 if a link leads only to its `end` */
} wits_fixture;

void wits_fixture_defaults(wits_fixture *fixture, size_t size);

/* 0 on failure. */
wits_handle wits_add_fixture(wits_world *world, const wits_fixture *fixture);
wits_result wits_set_fixture(wits_world *world, wits_handle handle, const wits_fixture *fixture);

/* Turns a lamp on or off, or shuts or opens a door. */
wits_result wits_switch_fixture(wits_world *world, wits_handle handle, bool active);

/* `fixture` must have come from the defaults call. */
wits_result wits_get_fixture(const wits_world *world, wits_handle handle, wits_fixture *fixture);

/* These give 0 if there is none. The level's own fixtures are among them. Pass 0 for the first. */
wits_handle wits_find_fixture(const wits_world *world, const char *name);
wits_handle wits_next_fixture(const wits_world *world, wits_handle handle);

/* Something to be sensed: a sound, a bump, a flash, a stain, a crumb of scent. */
typedef struct wits_stimulus {
    uint32_t size;      /* set by the defaults call */
    float scale;        /* of the declared range; default 1 */
    const char *kind;   /* as declared under `stimuli` */
    wits_entity source; /* who caused it, or 0. It never notices its own */
    wits_entity target; /* if not 0, the only one who can notice it, at any distance: for touch and damage */
    wits_place place;   /* by default nowhere, which means where the source is, or else the target */
} wits_stimulus;

void wits_stimulus_defaults(wits_stimulus *stimulus, size_t size);

/* It is sensed in the next step, and for as long after as its kind `lasts`. 0 on failure. */
wits_handle wits_emit_stimulus(wits_world *world, const wits_stimulus *stimulus);

/* A stimulus that has yet to be sensed, or that lasts. */
typedef struct wits_stimulus_info {
    wits_handle handle;
    wits_entity source;
    wits_vec3 position;
    float radius;
    float strength; /* from 1 down to 0 over its life */
    wits_name kind;
    uint32_t spare[4];
} wits_stimulus_info;

/* Lists them, oldest first. False past the last. */
bool wits_get_stimulus(const wits_world *world, uint32_t index, wits_stimulus_info *info);

/* Puts one of the data's `modifiers` on an entity, or with 0 on everyone. `strength` is from 0 for no effect to 1 for
 * all that is declared. 0 on failure. */
wits_handle wits_add_modifier(wits_world *world, wits_entity entity, const char *modifier, float strength);

typedef enum wits_awareness {
    WITS_UNAWARE = 0,
    WITS_SUSPICIOUS = 1,
    WITS_SEARCHING = 2,
    WITS_ALERT = 3
} wits_awareness;

/* An agent's state of mind, in world space. */
typedef struct wits_alertness {
    wits_entity target;      /* the detected hostile that matters most, or 0 */
    wits_entity suspect;     /* the hostile with the fullest meter, or 0 */
    float suspicion;         /* that meter */
    uint32_t awareness;      /* a wits_awareness */
    wits_vec3 clue_position; /* of what it last noticed and could not identify */
    float clue_age;          /* seconds */
    wits_name clue_sense;    /* 0 without a clue */
    wits_name clue_kind;     /* the stimulus, or "glimpse", "presence", "shadow" or "body" */
    uint32_t spare[6];
} wits_alertness;

wits_result wits_get_alertness(const wits_world *world, wits_entity entity, wits_alertness *alertness);

/* How near `observer` is to detecting `other`, from 0 to 1. It moves smoothly between looks. */
float wits_get_meter(const wits_world *world, wits_entity observer, wits_entity other);

/* A sense with a shape, as it is now in world space, for drawing. */
typedef struct wits_sensor_info {
    wits_basis basis;
    wits_name sense, zone;
    uint32_t kind; /* a wits_shape_kind */
    float angle, near_distance;
    float far_distance; /* after modifiers; 0 while it is switched off */
    wits_entity tracking;
    uint32_t spare[6];
} wits_sensor_info;

/* Lists an agent's. False past the last. */
bool wits_get_sensor(const wits_world *world, wits_entity entity, uint32_t index, wits_sensor_info *info);

/* Whether a point is in one of them, ignoring all that could block the view. */
bool wits_sensor_contains(const wits_world *world, wits_entity entity, uint32_t index, wits_vec3 point);

/* Lists the points of a body that others' rays aim at, in world space. False past the last. */
bool wits_get_point(const wits_world *world, wits_entity entity, uint32_t index, wits_vec3 *point);

/* Lists the places where an agent's search still thinks that its quarry may be. Copies up to `capacity`, and returns
 * how many there are. */
uint32_t wits_get_belief(const wits_world *world, wits_entity entity, wits_vec3 *points, uint32_t capacity);

/* Whether a point, in the sensor's own space, is inside. It may be called any number of times from any thread. */
typedef bool wits_shape_fn(void *user, wits_call *call, wits_vec3 local);

/* Gives meaning to the `test` of that name in a sense. Until then the test passes nothing. */
wits_result wits_bind_shape(wits_world *world, const char *name, wits_shape_fn *test, void *user);

typedef enum wits_ray_purpose {
    WITS_RAY_SIGHT = 0,
    WITS_RAY_FIRE = 1,
    WITS_RAY_LIGHT = 2,
    WITS_RAY_SCENT = 3,
    WITS_RAY_PRESENCE = 4 /* of the sixth sense */
} wits_ray_purpose;

/* A question for the game's physics; see wits_world_def. It is asked of the level alone, or of bodies too if the game
 * leaves out `observer` and `target`. The library's own occluders are applied afterwards. */
typedef struct wits_ray {
    wits_entity observer, target; /* either may be 0 */
    wits_vec3 from, to;
    uint32_t purpose;      /* a wits_ray_purpose */
    uint32_t sees_through; /* bit i is set if the i-th declared material does not count */
    float fraction;        /* the answer: the share of the way to the first hit, or 1 for none */
    uint32_t answered;     /* 0 or 1 */
} wits_ray;

/* With `defer_rays`: lists the rays of the last step, to be answered before the next. False past the last. One that
 * gets no answer is asked again. */
bool wits_get_ray(const wits_world *world, uint32_t index, wits_ray *ray);
wits_result wits_answer_ray(wits_world *world, uint32_t index, float fraction);

/* A ray of a traced agent, and what came of it. */
typedef struct wits_sight_line {
    wits_entity observer, target;
    wits_entity blocker; /* the body or the fixture's owner that stopped it, or 0 */
    wits_vec3 from, to;
    wits_vec3 end;      /* where it stopped, or `to` */
    uint32_t purpose;   /* a wits_ray_purpose */
    uint32_t reason;    /* a wits_reason; none if it got through */
    wits_name obstacle; /* the fixture's name, or else its material */
    uint32_t spare[4];
} wits_sight_line;

/* Lists those of the last step. False past the last. */
bool wits_get_sight_line(const wits_world *world, uint32_t index, wits_sight_line *line);

/* The work of the last step, stage by stage. */
typedef struct wits_sense_counts {
    uint32_t looks;
    uint32_t candidates; /* bodies within reach, of the factions that it looks for */
    uint32_t filtered;   /* of those, the ones that this agent does not look for */
    uint32_t outside;    /* and the ones that are in none of its shapes */
    uint32_t rays;       /* cast, or handed to the game */
    uint32_t shared;     /* answered by another's ray */
    uint32_t mesh_tests; /* against the meshes of occluders */
    uint32_t waiting;    /* rays that the budget put off */
    float longest_wait;  /* seconds since the oldest of those was asked for */
    uint32_t spare[7];
} wits_sense_counts;

wits_sense_counts wits_get_sense_counts(const wits_world *world);

#ifdef __cplusplus
}
#endif
#endif
