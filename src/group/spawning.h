/* Making entities. An individual is made as a proxy, without a body; group/detail.h asks the game for that. */
#ifndef WT_GROUP_SPAWNING_H
#define WT_GROUP_SPAWNING_H

#include "group/society.h"

typedef struct wt_birth {
    uint32_t archetype, group;
    wits_name rank; /* ignored by an archetype that lacks it */
    wits_vec3 position;
    wits_entity maker;
    uint64_t plot;
    wits_name region;
    bool essential;
} wt_birth;

/* Returns why it cannot. */
wits_reason wt_beget(wt_sim *sim, const wt_birth *birth, uint32_t *index);

/* Whether the population has room for one more, or for one that nobody has asked for. */
bool wt_is_under_cap(const wt_sim *sim);
bool wt_has_room_to_spare(const wt_sim *sim);

/* The archetype with a body that stands for one: itself, its twin or its group's. NULL if there is none. */
const wt_archetype *wt_body_for(const wt_sim *sim, const wt_archetype *archetype);

/* Moves a point to where a body can be: onto its navmesh within `reach`, or up or down into its medium. */
bool wt_find_standing(const wt_sim *sim, const wt_archetype *archetype, float reach, wits_vec3 *point);

/* A draw from a ring round a point, as seen from above. */
wits_vec3 wt_draw_point(const wt_sim *sim, uint64_t key, uint32_t attempt, wits_vec3 centre, float near, float far);

/* Gives a new group its stock, and later replaces its losses. */
void wt_restock(wt_sim *sim, uint32_t group);

/* Finds a survivor a group that needs it. */
void wt_recycle(wt_sim *sim, uint32_t index);

void wt_serve_spawn(wt_sim *sim, uint32_t director, uint32_t position);

#endif
