/* The pack's records for groups and the population. The rules of core/format.h hold here too. */
#ifndef WT_CORE_GROUP_FORMAT_H
#define WT_CORE_GROUP_FORMAT_H

#include "core/decider_format.h"

/* Its expressions are the group's, with the member as the candidate. */
typedef struct wt_role {
    wits_name name;
    wt_range kinds; /* of name_lists: the archetypes that may hold it, or empty for any */
    uint32_t able;  /* optional expression */
    wt_amount limit, fitness, margin;
} wt_role;

/* An archetype with a head-count or a weight. */
typedef struct wt_quota {
    uint32_t archetype;
    wt_amount amount;
} wt_quota;

/* X(key in the data, default) */
#define WT_GROUP_AMOUNTS(X)                                                                                            \
    X(delay, 0.5f) X(range, WITS_AUTO) X(most, WITS_AUTO) X(least, 1) X(refill, WITS_AUTO) X(speed, 2) X(radius, 8)

#define WT_GROUP_AMOUNT_ID(key, otherwise) WT_GROUP_##key,
enum {
    WT_GROUP_AMOUNTS(WT_GROUP_AMOUNT_ID) WT_GROUP_AMOUNT_COUNT
};

typedef struct wt_group {
    wt_range kinds;  /* of name_lists: the archetypes that may join, or empty for any */
    wt_range relays; /* of name_lists: events */
    wt_range roles;
    wt_range stock;   /* of quotas */
    uint32_t accepts; /* optional expression */
    uint32_t like;    /* optional archetype, whose ground and medium it has */
    uint32_t is_private;
    wt_amount amounts[WT_GROUP_AMOUNT_COUNT]; /* last, so that it can grow */
} wt_group;

/* A marked site or a region. Each of its plots holds one loner or one group. Its expressions are the root's. */
typedef struct wt_site {
    wits_name name;
    wits_vec3 centre;
    wits_vec3 half_size; /* of a region; zero for a marked site */
    float radius;
    uint32_t plots;
    wt_range spawns; /* of quotas */
    wt_amount rank;  /* a name */
    float respawn;
    float least, most; /* strength */
} wt_site;

enum {
    WT_MAX_PLOTS = 1 << 20
};

/* X(key in the data, default) */
/* clang-format off */
#define WT_POPULATION_NUMBERS(X)                                                                                       \
    X(cap, WITS_AUTO) X(cull_above, WITS_AUTO) X(recycle_within, 300) X(full_within, WITS_AUTO)                        \
    X(reduced_within, WITS_AUTO) X(abstract_within, WITS_AUTO) X(most_full, WITS_AUTO) X(most_awake, WITS_AUTO)        \
    X(most_bodies, WITS_AUTO) X(reduced_every, 0.5f) X(abstract_every, 2) X(budget, 128)
/* clang-format on */

#define WT_POPULATION_NUMBER_ID(key, otherwise) WT_POPULATION_##key,
enum {
    WT_POPULATION_NUMBERS(WT_POPULATION_NUMBER_ID) WT_POPULATION_NUMBER_COUNT
};

/* A pack has one if it has any group, and then every entity has a place in the hierarchy. */
typedef struct wt_population {
    uint32_t root;                             /* an archetype */
    wt_range attendants;                       /* of quotas: the archetypes of which each player gets one */
    float numbers[WT_POPULATION_NUMBER_COUNT]; /* last, so that it can grow */
} wt_population;

#endif
