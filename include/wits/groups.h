/* Groups, the population, and level of detail. docs/groups.md and docs/population.md explain the model. A group is an
 * entity: spawn it, read its values and despawn it as any other. */
#ifndef WITS_GROUPS_H
#define WITS_GROUPS_H

#include "wits/events.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wits_detail {
    WITS_DETAIL_FULL = 0,
    WITS_DETAIL_REDUCED = 1,  /* it senses and decides less often */
    WITS_DETAIL_ABSTRACT = 2, /* it has no body, and its group travels as one point */
    WITS_DETAIL_ASLEEP = 3    /* nothing of it runs; it has a body only if it is near a player */
} wits_detail;

/* Whether the data has any group, player or `population`. Without, there is no hierarchy and no level of detail. */
bool wits_pack_has_groups(const wits_pack *pack);

/* Where an entity stands in the hierarchy. */
typedef struct wits_membership {
    wits_entity group; /* 0 for the root and for a player */
    wits_entity maker; /* the director that spawned it, or the player that a director attends; else 0 */
    wits_entity goal_who;
    wits_place goal_place;
    wits_name role, goal;
    wits_name region;  /* that it is counted in, or 0 */
    uint32_t detail;   /* a wits_detail */
    uint32_t is_group; /* 0 or 1 */
    uint32_t has_body; /* 0 or 1 */
    uint32_t size;     /* the individuals in it, at any depth; 1 for an individual */
    float strength;    /* their sum */
    uint32_t spare[8];
} wits_membership;

/* WITS_ERROR_NAME if the data has no groups. */
wits_result wits_get_membership(const wits_world *world, wits_entity entity, wits_membership *membership);

/* The group that every agent is under. It is made with the first spawn or step, and despawning it makes a new one; 0 if
 * the data has no groups. */
wits_entity wits_get_root(const wits_world *world);

/* A group's direct member after `member`, in the order that they joined; pass 0 for the first. 0 after the last. */
wits_entity wits_next_member(const wits_world *world, wits_entity group, wits_entity member);

/* Moves an agent or a group into a group, or with 0 directly under the root. WITS_ERROR_REFUSED means that its
 * passport does not fit; the world's error and a WITS_EVENT_TURNED_AWAY say why. */
wits_result wits_join(wits_world *world, wits_entity entity, wits_entity group);

/* Copies up to `capacity` points of the loop that a group has surveyed, and returns how many it has. */
uint32_t wits_get_round(const wits_world *world, wits_entity group, wits_vec3 *points, uint32_t capacity);

/* These answer a WITS_EVENT_BODY_WANTED, at once or some steps later. A NULL pose takes the one that was asked for.
 * An agent that has never had a body is removed by a refusal; any other asks again later. WITS_ERROR_GONE means that
 * the request has been withdrawn. */
wits_result wits_give_body(wits_world *world, wits_entity entity, const wits_pose *pose);
wits_result wits_refuse_body(wits_world *world, wits_entity entity);

/* For behind a loading screen: the next step fills every site and settles every level of detail, whatever the players
 * can see and whatever it costs. A world's first step does so by itself. */
wits_result wits_populate(wits_world *world);

/* The next entity with a body after `entity`; pass 0 for the first. 0 after the last. It does not pass through the
 * bodiless, as wits_next_entity does. */
wits_entity wits_next_body(const wits_world *world, wits_entity entity);

/* Whether any player could see a body of this height with its feet there. */
bool wits_is_in_view(const wits_world *world, wits_vec3 feet, float height);

typedef struct wits_census {
    uint32_t agents;       /* individuals, with a body or not; players are not counted */
    uint32_t bodies;       /* those that have one */
    uint32_t groups;       /* besides the root */
    uint32_t at_detail[4]; /* individuals by wits_detail */
    float strength;
    uint32_t spare[8];
} wits_census;

/* Counts all that is under a group, or with 0 the whole population. It visits each of them. */
wits_census wits_take_census(const wits_world *world, wits_entity group);

/* The strength of all that belongs to one of the data's sites or regions; 0 for an unknown name. */
float wits_get_strength(const wits_world *world, const char *region);

#ifdef __cplusplus
}
#endif
#endif
