/* The fixtures that shape the ground: obstacles, doors, areas, links and decks. */
#ifndef WT_MOVE_SHAPING_H
#define WT_MOVE_SHAPING_H

#include "sense/scenery.h"

/* Where the ground has changed since the last step, so that only those whom it concerns look for new paths. */
typedef struct wt_change {
    wits_vec3 low, high;
    uint32_t frame;
    uint32_t only_closes; /* so no path can have got shorter or dearer, only blocked */
} wt_change;

bool wt_shapes_ground(const wits_fixture *fixture);

/* Whether no body can pass it while it is active. */
bool wt_closes_ground(const wits_fixture *fixture);

/* Sets a fixture's `placement` from where its owner or its frame is now. */
void wt_place_fixture(const wt_sim *sim, wt_fixture *fixture);
void wt_place_level_fixtures(wt_sim *sim);

/* Notes that a fixture, as it is placed, comes or goes. It needs room for one more change. */
void wt_note_fixture(wt_sim *sim, const wt_fixture *fixture, bool comes);

/* Before a step: moves those whose owners have moved, and ends those that have run out. */
bool wt_shaping_begin(wt_sim *sim);

/* The mesh that is the deck of a frame, or 0. */
wits_name wt_deck_of(const wt_sim *sim, uint32_t frame);

/* Lists the wits_cut and wits_link records of one ground. `baked` is its mesh in the pack, and optional. */
bool wt_list_shapes(const wt_sim *sim, const wt_gait *gait, uint32_t frame, uint32_t baked, wt_list *cuts,
                    wt_list *links);

/* Appends those of a range of the fixtures. `follows_cuts` says that earlier ones have cuts that are not in the list.
 */
bool wt_add_shapes(const wt_sim *sim, const wt_gait *gait, uint32_t frame, wt_range fixtures, bool follows_cuts,
                   wt_list *cuts, wt_list *links);

#endif
