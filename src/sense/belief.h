/* Where searchers think that their quarry may be: spots on the navmesh round where it was lost. A spot comes into play
 * once the quarry could have run there, and leaves it when a searcher has seen it. */
#ifndef WT_SENSE_BELIEF_H
#define WT_SENSE_BELIEF_H

#include "sense/look.h"

enum {
    WT_SPOTS = 256,
    WT_POSTINGS = 16
};

typedef struct wt_search_spot {
    wits_vec3 position;
    float distance; /* walking from the origin */
} wt_search_spot;

/* The spot that a searcher is heading for. */
typedef struct wt_posting {
    wits_entity searcher;
    uint32_t spot, padding;
} wt_posting;

/* Shared by those of one faction who search round one place. Sorted by handle. */
typedef struct wt_hunt {
    wits_handle handle;
    uint64_t lost_at, visited_at;
    uint64_t cleared[WT_SPOTS / 64];
    wt_posting postings[WT_POSTINGS];
    wits_vec3 origin;
    wits_vec3 heading; /* that the quarry had, or zero */
    wits_name faction;
    uint32_t navmesh;
    float speed;
    uint32_t count;
    wt_search_spot spots[WT_SPOTS];
} wt_hunt;

/* An agent's part in a search. */
typedef struct wt_quest {
    wits_handle hunt; /* 0 until it has joined one */
    uint64_t lost_at;
    wits_vec3 origin, heading;
    wits_vec3 goal;
    float radius, speed;
    uint32_t state, spot;
    uint32_t padding;
} wt_quest;

static inline wt_quest *wt_quest_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_QUEST);
}

/* NULL if there is none. */
wt_hunt *wt_find_hunt(const wt_sim *sim, wits_handle handle);

/* Lays a hunt's spots within a walk of `radius` from its origin. */
void wt_hunt_spread(const wt_sim *sim, wt_hunt *hunt, uint32_t gait, float radius);

/* `hunt` may be NULL. */
void wt_hunt_clear(wt_hunt *hunt, uint32_t spot);

static inline bool wt_spot_is_cleared(const wt_hunt *hunt, uint32_t spot)
{
    return hunt->cleared[spot / 64] >> spot % 64 & 1;
}

/* Whether the quarry may be there now. */
bool wt_spot_is_believed(const wt_sim *sim, const wt_hunt *hunt, uint32_t spot);

void wt_hunts_expire(wt_sim *sim);
bool wt_hunts_sound(const wt_sim *sim);

/* Adds probes for some of the spots that a searcher has in view. */
void wt_look_for_quarry(wt_look *look);

#endif
