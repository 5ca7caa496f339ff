/* The pack's records for tokens, position queries, cover, objects and barks. The rules of core/format.h hold here too.
 */
#ifndef WT_CORE_TACTICS_FORMAT_H
#define WT_CORE_TACTICS_FORMAT_H

#include "core/decider_format.h"
#include "wits/shape.h"

/* Who shares a pool. */
typedef enum wt_per {
    WT_PER_TARGET,
    WT_PER_ENCOUNTER,
    WT_PER_FACTION,
    WT_PER_WORLD,
    WT_PER_GROUP
} wt_per;

/* X(key in the data, default) */
#define WT_TOKEN_AMOUNTS(X)                                                                                            \
    X(limit, 1) X(cost, 1) X(score, 0) X(fairness, 1) X(steal, WITS_AUTO) X(hold, WITS_AUTO) X(rest, 0) X(gap, 0)

#define WT_TOKEN_AMOUNT_ID(key, otherwise) WT_TOKEN_##key,
enum {
    WT_TOKEN_AMOUNTS(WT_TOKEN_AMOUNT_ID) WT_TOKEN_AMOUNT_COUNT
};

/* A pool, with its expressions compiled for one archetype. */
typedef struct wt_token {
    wits_name name;
    uint32_t per;
    uint32_t exempt;                          /* optional expression */
    wt_amount amounts[WT_TOKEN_AMOUNT_COUNT]; /* last, so that it can grow */
} wt_token;

typedef enum wt_generator {
    WT_AMONG_GRID,
    WT_AMONG_RING,
    WT_AMONG_CONE,
    WT_AMONG_COVER,
    WT_AMONG_OBJECTS,
    WT_AMONG_WATER,
    WT_AMONG_AIR,
    WT_AMONG_LIST,
    WT_GENERATOR_COUNT
} wt_generator;

typedef enum wt_query_flag {
    WT_SUMS = 1,
    WT_ROAMS = 2,       /* beyond its encounter's bounds */
    WT_SHUNS_DANGER = 4 /* so its spot is given up when a known hazard covers it */
} wt_query_flag;

/* X(key in the data, default) */
#define WT_QUERY_AMOUNTS(X)                                                                                            \
    X(radius, 15) X(near, 0) X(spacing, 1.5f) X(angle, 90) X(apart, WITS_AUTO) X(every, 0.5f) X(longest_path, WITS_AUTO)

#define WT_QUERY_AMOUNT_ID(key, otherwise) WT_QUERY_##key,
enum {
    WT_QUERY_AMOUNTS(WT_QUERY_AMOUNT_ID) WT_QUERY_AMOUNT_COUNT
};

enum {
    WT_MAX_TRIALS = 32
};

/* A filter or a score of a query. They are listed from the cheapest. */
typedef struct wt_trial {
    wits_name name;
    uint32_t filter;        /* optional expression */
    uint32_t consideration; /* without one */
    uint32_t expense;       /* a wt_expense */
    uint32_t is_path;       /* its input is the length of the path, and nothing else */
} wt_trial;

/* Each is that of one node. */
typedef struct wt_query {
    wits_name name;
    uint32_t generator, flags;
    uint32_t around, against, towards; /* expressions that are places; the last two are optional */
    wits_name object;
    wt_subjects list;     /* of places or entities */
    wt_subjects variable; /* that holds the place */
    wt_range trials;
    uint32_t node;                            /* derived */
    wt_amount amounts[WT_QUERY_AMOUNT_COUNT]; /* last, so that it can grow */
} wt_query;

/* Those of a mesh are sorted by the x of `hide`. */
typedef struct wt_cover {
    wits_vec3 hide, fire;
    wits_vec3 facing; /* towards what it hides behind */
    uint32_t kind;    /* a wits_cover_kind */
} wt_cover;

/* A place at a kind of object, in the object's space. */
typedef struct wt_object_slot {
    wits_name object;
    wits_vec3 offset, facing;
} wt_object_slot;

/* Its windows are in seconds. */
typedef struct wt_attack {
    wits_name name, button, signal;
    uint32_t signals_at_target;
    float near, range, arc;
    float telegraph, committed, cancel, recovery;
    float chance;
    wt_range follow_ups; /* of name_lists */
} wt_attack;

typedef struct wt_bark {
    wits_name name;
    float priority, lasts, cooldown, range;
} wt_bark;

#endif
