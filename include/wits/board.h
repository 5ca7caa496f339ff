/* Boards of squares or hexes. Usable without a world. A cell is known by its index, row * width + column. */
#ifndef WITS_BOARD_H
#define WITS_BOARD_H

#include "wits/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wits_board_kind {
    WITS_BOARD_HEX = 0,     /* in rows, with each odd one half a cell towards +X */
    WITS_BOARD_SQUARE = 1,  /* four neighbours */
    WITS_BOARD_DIAGONAL = 2 /* eight; a diagonal costs the root of 2 times as much, and cuts no corner */
} wits_board_kind;

typedef enum wits_cell_flag {
    WITS_CELL_OPAQUE = 1,  /* nothing is seen past it */
    WITS_CELL_CONCEALS = 2 /* one who is in it is seen only from next to it */
} wits_cell_flag;

typedef struct wits_cell {
    wits_name terrain;
    float cost;     /* of entering it; 0 if it cannot be entered */
    float height;   /* in levels */
    uint32_t flags; /* wits_cell_flag bits; a world keeps notes of its own in the upper 16 */
} wits_cell;

typedef struct wits_board_def {
    uint32_t size; /* set by the defaults call */
    uint32_t kind; /* a wits_board_kind */
    uint32_t width, height;
    const wits_cell *cells; /* copied; NULL for open ground that costs 1 */
    wits_vec3 origin;       /* the middle of cell 0; columns run along +X and rows along +Z */
    float spacing;          /* metres between neighbours in a row; default 1 */
    float rise;             /* metres in a level; default 0.5 */
    float climb_cost;       /* added for each level up; default 1 */
    float max_climb;        /* levels between neighbours, up or down; default 1 */
    float zone_cost;        /* added for leaving a cell next to a foe */
    uint32_t zone_stops;    /* 1 if a walk ends at the first cell next to a foe */
    uint32_t pass_friends;  /* 1 if a walk may go through friends, though not end on one */
    wits_allocator allocator;
} wits_board_def;

/* Its const calls may run on any threads at once, and the others on one at a time. It allocates only when created. */
typedef struct wits_board wits_board;

void wits_board_defaults(wits_board_def *def, size_t size);

/* NULL on failure. */
wits_board *wits_board_create(const wits_board_def *def, wits_error *error);
void wits_board_destroy(wits_board *board);

wits_result wits_board_set_cell(wits_board *board, uint32_t cell, const wits_cell *contents);

/* Who stands in a cell, as the walker regards him. */
typedef enum wits_occupant {
    WITS_NOBODY = 0,
    WITS_FRIEND = 1,
    WITS_FOE = 2 /* the cells next to him are his zone of control */
} wits_occupant;

wits_result wits_board_set_occupant(wits_board *board, uint32_t cell, wits_occupant occupant);
void wits_board_clear_occupants(wits_board *board);

/* The middle of a cell's ground; and the cell at a point as seen from above, or WITS_NO_INDEX. */
wits_vec3 wits_board_position(const wits_board *board, uint32_t cell);
uint32_t wits_board_cell_at(const wits_board *board, wits_vec3 point);

/* Copies those that are on the board, and returns how many. */
uint32_t wits_board_neighbours(const wits_board *board, uint32_t cell, uint32_t neighbours[8]);

/* The moves between two cells if nothing were in the way. */
uint32_t wits_board_steps(const wits_board *board, uint32_t from, uint32_t to);

/* Whether no opaque cell or higher ground is between them, and `to` is not concealed. */
bool wits_board_sees(const wits_board *board, uint32_t from, uint32_t to);

/* 1 in a gap of one cell between two stretches of ground, 1/2 or 1/3 in a wider one, and else 0. */
float wits_board_chokepoint(const wits_board *board, uint32_t cell);

/* Finds a cheapest walk. Copies up to `capacity` of its cells, `from` first, and returns how many it has: 0 if there is
 * none. `cost` may be NULL. */
uint32_t wits_board_path(wits_board *board, uint32_t from, uint32_t to, uint32_t *cells, uint32_t capacity,
                         double *cost);

/* Writes the cost of a walk to each cell of the board, or -1 where none ends within `points`. */
wits_result wits_board_reach(wits_board *board, uint32_t from, float points, float *costs);

#ifdef __cplusplus
}
#endif
#endif
