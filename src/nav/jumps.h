/* Jump point search (Harabor and Grastien), for a board with diagonals whose open cells are all alike. Of the many
 * equally short walks it follows only those that go diagonally first, so it needs to stop only beside corners. */
#ifndef WT_NAV_JUMPS_H
#define WT_NAV_JUMPS_H

#include "nav/grid.h"

typedef struct wt_jumps {
    int16_t (*runs)[4]; /* for each cell and straight way: the steps to the next stop, or minus those before a wall */
    uint32_t *parents;
    float cost; /* of each open cell */
} wt_jumps;

/* False if the board is not even. */
bool wt_jumps_measure(wt_jumps *jumps, const wits_board_def *grid);

/* Offers the stops that can be reached from one. The flow's window is the whole board. */
void wt_jump_from(wt_grid_search *search, uint32_t cell, bool is_start);

/* Gives the cells between the stops of a walk their ways too. */
void wt_jumps_fill_ways(const wits_board_def *grid, const wt_flow *flow, uint32_t from, uint32_t to);

#endif
