/* What the players can see. Nothing may appear or vanish there. */
#ifndef WT_GROUP_VIEWS_H
#define WT_GROUP_VIEWS_H

#include "group/society.h"

typedef struct wt_viewer_cone {
    wits_vec3 eyes, forward;
    float half_angle, range, near;
    uint32_t index;
    float pressure; /* of those who fight this player */
} wt_viewer_cone;

/* The player in the lowest slot from this one on, or WT_NONE. */
uint32_t wt_next_player(const wt_sim *sim, uint32_t from);

/* These two may be called at any time. */
bool wt_is_watched(const wt_sim *sim, wits_vec3 feet, float height, float radius);
float wt_distance_to_players(const wt_sim *sim, wits_vec3 point);

/* Fills the society's list, which the next two read. It lasts for the phase. */
bool wt_gather_views(wt_sim *sim);

/* False for all while the world is being populated. */
bool wt_would_be_seen(const wt_sim *sim, wits_vec3 feet, const wt_archetype *body);
float wt_distance_to_views(const wt_sim *sim, wits_vec3 point);

#endif
