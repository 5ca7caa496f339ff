/* The board as one unit knows it: the terrain, and only those others whom it remembers. */
#ifndef WT_TACTICS_RECON_H
#define WT_TACTICS_RECON_H

#include "facts/memory.h"
#include "nav/terrain.h"

enum {
    WT_RECON_SIDE = 64, /* a larger board is surveyed only this far round the unit */
    WT_RECON_CELLS = WT_RECON_SIDE * WT_RECON_SIDE,
    WT_WALK_MAPS = 6
};

typedef struct wt_unit_seen {
    wits_entity entity;
    uint32_t cell;
    uint32_t attitude;
} wt_unit_seen;

/* Maps that are worked out when first read in a decision. They affect nothing but speed. */
typedef struct wt_recon {
    wits_board_def grid;
    wt_window window;
    uint32_t own_cell; /* WT_NONE off the board */
    uint32_t unit_count;
    wt_unit_seen units[WT_MAX_MEMORIES];
    uint32_t forecasts[WT_MAX_MEMORIES];
    bool has_reach, has_threat;
    uint32_t walk_count, walk_goals[WT_WALK_MAPS];
    uint8_t marks[WT_RECON_CELLS];
    float reach[WT_RECON_CELLS], threat[WT_RECON_CELLS], spare[WT_RECON_CELLS], walks[WT_WALK_MAPS][WT_RECON_CELLS];
    uint32_t places[WT_RECON_CELLS];
    uint64_t heap[WT_RECON_CELLS];
} wt_recon;

extern const wt_vocabulary wt_board_vocabulary;

/* Gives a world the pack's cells, and its lanes their maps. */
bool wt_board_init(wt_sim *sim);
bool wt_board_fits(const wt_tables *tables);

/* NULL without a board, and outside a decision. */
wt_recon *wt_recon_of(wits_call *call);

/* Lists those whom an agent knows to be standing on the board. */
uint32_t wt_known_units(const wits_call *call, const wits_board_def *grid, wt_unit_seen units[WT_MAX_MEMORIES]);

/* The points that the unit needs to walk to a cell and stop there, or WT_UNREACHED. */
float wt_reach_of(wt_recon *s, uint32_t cell);
const float *wt_reach_map(wt_recon *s); /* the same for each cell of the window */

/* The same for anyone on an empty board. */
float wt_walk_between(wt_recon *s, uint32_t from, uint32_t to);

/* The strength of the foes who could strike a cell in their next turn. */
float wt_threat_to(wits_call *call, wt_recon *s, uint32_t cell);

/* Where a foe will be if it closes in on the nearest of the unit's side. */
uint32_t wt_forecast(wits_call *call, wt_recon *s, const wt_unit_seen *foe);

/* One of the archetype's `tactics`, with another as the candidate. */
float wt_estimate(wits_call *call, uint32_t trait, wits_entity other);

#endif
