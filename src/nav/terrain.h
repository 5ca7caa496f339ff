/* A world's board: the pack's measures, and cells that the game may change. */
#ifndef WT_NAV_TERRAIN_H
#define WT_NAV_TERRAIN_H

#include "core/sim.h"
#include "nav/grid.h"

/* A cell that the game has changed has the board's width in its flags from this bit up. New data does not replace it,
 * unless the board is then of another shape, where its index would mean another place. */
#define WT_CELL_CHANGED_SHIFT 16

static inline bool wt_has_board(const wt_sim *sim)
{
    return sim->tables.count.boards > 0;
}

static inline wits_board_def wt_board_view(const wt_board *b, const wits_cell *cells)
{
    return (wits_board_def){sizeof(wits_board_def),
                            b->kind,
                            b->width,
                            b->height,
                            cells,
                            b->origin,
                            b->spacing,
                            b->rise,
                            b->climb_cost,
                            b->max_climb,
                            b->zone_cost,
                            b->zone_stops,
                            b->pass_friends};
}

static inline wits_board_def wt_board_of(const wt_sim *sim)
{
    return wt_board_view(sim->tables.boards, sim->lists[WT_LIST_CELLS].items);
}

/* Whether the board hides one point from another. Off the board it hides nothing. */
static inline bool wt_board_hides(const wt_sim *sim, wits_vec3 from, wits_vec3 to)
{
    if (!wt_has_board(sim))
        return false;
    const wits_board_def grid = wt_board_of(sim);
    uint32_t a = wt_grid_cell_at(&grid, from), b = wt_grid_cell_at(&grid, to);
    return a != WT_NONE && b != WT_NONE && !wt_grid_sees(&grid, a, b);
}

#endif
