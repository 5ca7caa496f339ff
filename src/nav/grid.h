/* The geometry of a board, and walks over it. A wits_board_def serves as the view of one. */
#ifndef WT_NAV_GRID_H
#define WT_NAV_GRID_H

#include "wits/board.h"

#define WT_UNREACHED 1e9f

/* Marks of a cell, beside its wits_occupant. */
enum {
    WT_IN_ZONE = 4
};

/* What makes no sense in it, or NULL. */
const char *wt_grid_fault(const wits_board_def *grid);
bool wt_cell_is_sound(const wits_cell *cell);

static inline uint32_t wt_grid_size(const wits_board_def *grid)
{
    return grid->width * grid->height;
}

wits_vec3 wt_grid_position(const wits_board_def *grid, uint32_t cell);
uint32_t wt_grid_cell_at(const wits_board_def *grid, wits_vec3 point);
uint32_t wt_grid_neighbours(const wits_board_def *grid, uint32_t cell, uint32_t neighbours[8]);
uint32_t wt_grid_steps(const wits_board_def *grid, uint32_t from, uint32_t to);
bool wt_grid_sees(const wits_board_def *grid, uint32_t from, uint32_t to);
float wt_grid_chokepoint(const wits_board_def *grid, uint32_t cell);

/* The cost of a move between neighbours on an empty board, or 0 if it cannot be made. */
float wt_grid_move(const wits_board_def *grid, uint32_t from, uint32_t to);

/* A rectangle of a board. Arrays that go with it have an entry for each of its cells. */
typedef struct wt_window {
    uint32_t left, top, width, height;
} wt_window;

/* WITS_NO_INDEX outside it. */
static inline uint32_t wt_window_index(const wits_board_def *grid, wt_window window, uint32_t cell)
{
    uint32_t x = cell % grid->width - window.left, y = cell / grid->width - window.top;
    return x < window.width && y < window.height ? y * window.width + x : WITS_NO_INDEX;
}

static inline uint32_t wt_window_cell(const wits_board_def *grid, wt_window window, uint32_t index)
{
    return (window.top + index / window.width) * grid->width + window.left + index % window.width;
}

typedef struct wt_flow {
    wt_window window;
    const uint8_t *marks; /* may be NULL */
    float *costs;
    uint8_t *ways; /* NULL, or gets the direction by which each cell was reached */
    uint64_t *heap;
    uint32_t *places; /* in the heap */
    float limit;
    float cheapest;               /* no cell costs less; it steers a search for a goal */
    const struct wt_jumps *jumps; /* NULL, or lets a search for a goal leap over an even board */
    bool inwards;                 /* the costs are those of walks that end at the start */
} wt_flow;

/* Fills in costs outwards from `start`, until `goal` is reached if there is one. */
void wt_grid_flow(const wits_board_def *grid, const wt_flow *flow, uint32_t start, uint32_t goal);

/* A search under way, as nav/jumps.c adds to it. */
typedef struct wt_grid_search {
    const wits_board_def *grid;
    const wt_flow *flow;
    int32_t goal_x, goal_y; /* negative without a goal */
    uint32_t count;         /* in the heap */
} wt_grid_search;

/* True if this is the cheapest way to the cell so far. */
bool wt_grid_offer(wt_grid_search *search, int32_t x, int32_t y, float cost, uint32_t way);

/* Directions on squares, in opposite pairs. */
extern const int32_t wt_square_ways[8][2];

/* The cell that a flow came to another from. */
uint32_t wt_grid_back(const wits_board_def *grid, uint32_t cell, uint8_t way);

#endif
