/* An entity's place in the hierarchy of groups. It changes only between phases, so any visit may read another's. The
 * one exception is `fulfilled`. src/group/ keeps it. */
#ifndef WT_CORE_KIN_H
#define WT_CORE_KIN_H

#include "core/call.h"

typedef enum wt_kin_flag {
    WT_KIN_FORMED = 1,     /* a subgroup that lasts only as long as the step that formed it */
    WT_KIN_MANNED = 2,     /* a group that has had its least number */
    WT_KIN_STOCKED = 4,    /* and one that has been given its stock */
    WT_KIN_NEAR = 8,       /* a unit that is in the list of those near a player */
    WT_KIN_ASKED = 16,     /* the game has been asked for its body */
    WT_KIN_NEWBORN = 32,   /* it has never had one */
    WT_KIN_AWAITED = 64,   /* its maker waits for that answer */
    WT_KIN_SEEKING = 128,  /* a survivor that asks to join a group */
    WT_KIN_ATTENDED = 256, /* a player who has directors */
    WT_KIN_ESSENTIAL = 512,
    WT_KIN_DENIED = 1024,      /* a director whose last spawn the game refused */
    WT_KIN_DIVIDED = 2048,     /* a group that may have formed subgroups */
    WT_KIN_ATTENDS = 4096,     /* a player's director */
    WT_KIN_WANTS_BODIES = 8192 /* a unit that is near enough for them, and within the budget */
} wt_kin_flag;

/* Links are slots, or WT_NONE. A *unit* is a child of the root: a loner or an outermost group. */
typedef struct wt_kin {
    wits_entity maker; /* the director that spawned it; for a player's director, that player */
    wits_entity goal_who;
    uint64_t retry_at;
    uint64_t plot; /* of a unit: the key of the one that it fills, or 0 */
    wits_place goal_place;
    wits_vec3 home;
    uint32_t parent, next, previous;
    wits_name role, goal;
    uint32_t order;     /* tells one order from the next */
    uint32_t fulfilled; /* the order that its brain has carried out */
    uint32_t flags;
    uint32_t detail;       /* a wits_detail */
    wits_name region;      /* of a unit */
    uint32_t size, weight; /* individuals in all of it, and their strength in sixteenths */
    uint32_t spawned, awaited;
    float intensity;
} wt_kin;

enum {
    WT_MAX_NESTING = 8 /* of groups under the root */
};

static inline wt_kin *wt_kin_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_KIN);
}

static inline wt_kin *wt_kin_at(const wt_sim *sim, uint32_t index)
{
    const wt_pool *pool = &sim->pools[sim->slots[index].archetype];
    return (wt_kin *)(wt_pool_record(pool, sim->slots[index].row) + pool->layout.at[WT_PART_KIN]);
}

/* WT_NONE if it has none. */
static inline uint32_t wt_parent_of(const wits_call *call)
{
    return wt_has_part(call, WT_PART_KIN) ? wt_kin_of(call)->parent : WT_NONE;
}

#endif
