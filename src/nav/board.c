/* Boards without a world. */
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "nav/jumps.h"

#include <string.h>

struct wits_board {
    wits_board_def grid;
    wits_cell *cells;
    uint8_t *marks;
    wt_flow flow;
    wt_jumps jumps; /* only for a large board with diagonals */
    uint32_t occupied;
    bool surveyed, is_even; /* the first is false once a cell has changed */
};

enum {
    LEAST_FOR_JUMPS = 2048 /* cells */
};

static const wits_board_def DEFAULTS = {.spacing = 1, .rise = 0.5f, .climb_cost = 1, .max_climb = 1};

void wits_board_defaults(wits_board_def *def, size_t size)
{
    wt_def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

wits_board *wits_board_create(const wits_board_def *def, wits_error *error)
{
    wits_board_def full = DEFAULTS;
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    if (wt_grid_fault(&full)) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "%s", wt_grid_fault(&full));
        return NULL;
    }
    const size_t count = wt_grid_size(&full);
    const bool jumps = full.kind == WITS_BOARD_DIAGONAL && count >= LEAST_FOR_JUMPS;
    const size_t each = (jumps ? sizeof(uint32_t) + sizeof(int16_t[4]) : 0) + sizeof(uint64_t) + sizeof(wits_cell) +
                        sizeof(float) + sizeof(uint32_t) + 2;
    wits_board *board = wt_allocate(&full.allocator, count + sizeof *board / each + 1, each);
    if (!board) {
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    wt_flow *flow = &board->flow;
    *flow = (wt_flow){{0, 0, full.width, full.height}, .heap = (uint64_t *)(board + 1), .cheapest = WT_UNREACHED};
    board->cells = (wits_cell *)(flow->heap + count);
    flow->costs = (float *)(board->cells + count);
    flow->places = (uint32_t *)(flow->costs + count);
    board->jumps.parents = jumps ? flow->places + count : NULL;
    board->jumps.runs = jumps ? (int16_t(*)[4])(board->jumps.parents + count) : NULL;
    flow->ways = jumps ? (uint8_t *)(board->jumps.runs + count) : (uint8_t *)(flow->places + count);
    flow->marks = board->marks = flow->ways + count;
    board->grid = full;
    board->grid.cells = board->cells;
    for (uint32_t i = 0; i < count; i++)
        wits_board_set_cell(board, i, full.cells ? &full.cells[i] : &(wits_cell){.cost = 1});
    return board;
}

void wits_board_destroy(wits_board *board)
{
    if (board)
        wt_release((wits_allocator[]){board->grid.allocator}, board);
}

static bool has(const wits_board *board, uint32_t cell)
{
    return board && cell < wt_grid_size(&board->grid);
}

wits_result wits_board_set_cell(wits_board *board, uint32_t cell, const wits_cell *contents)
{
    if (!has(board, cell) || !contents || !wt_cell_is_sound(contents))
        return WITS_ERROR_ARGUMENT;
    board->cells[cell] = *contents;
    board->surveyed = false;
    if (contents->cost > 0)
        board->flow.cheapest = wt_min(board->flow.cheapest, contents->cost);
    return WITS_OK;
}

wits_result wits_board_set_occupant(wits_board *board, uint32_t cell, wits_occupant occupant)
{
    if (!has(board, cell) || (uint32_t)occupant > WITS_FOE)
        return WITS_ERROR_ARGUMENT;
    board->occupied += (uint32_t)(occupant != WITS_NOBODY) - ((board->marks[cell] & ~WT_IN_ZONE) != 0);
    board->marks[cell] = (uint8_t)((board->marks[cell] & WT_IN_ZONE) | occupant);
    uint32_t near[8], beyond[8];
    for (uint32_t i = wt_grid_neighbours(&board->grid, cell, near); i-- > 0;) {
        board->marks[near[i]] &= (uint8_t)~WT_IN_ZONE;
        for (uint32_t k = wt_grid_neighbours(&board->grid, near[i], beyond); k-- > 0;)
            board->marks[near[i]] |= board->marks[beyond[k]] & WITS_FOE ? WT_IN_ZONE : 0;
    }
    return WITS_OK;
}

void wits_board_clear_occupants(wits_board *board)
{
    if (!board)
        return;
    memset(board->marks, 0, wt_grid_size(&board->grid));
    board->occupied = 0;
}

wits_vec3 wits_board_position(const wits_board *board, uint32_t cell)
{
    return has(board, cell) ? wt_grid_position(&board->grid, cell) : (wits_vec3){0, 0, 0};
}

uint32_t wits_board_cell_at(const wits_board *board, wits_vec3 point)
{
    return board ? wt_grid_cell_at(&board->grid, point) : WITS_NO_INDEX;
}

uint32_t wits_board_neighbours(const wits_board *board, uint32_t cell, uint32_t neighbours[8])
{
    return has(board, cell) && neighbours ? wt_grid_neighbours(&board->grid, cell, neighbours) : 0;
}

uint32_t wits_board_steps(const wits_board *board, uint32_t from, uint32_t to)
{
    return has(board, from) && has(board, to) ? wt_grid_steps(&board->grid, from, to) : WITS_NO_INDEX;
}

bool wits_board_sees(const wits_board *board, uint32_t from, uint32_t to)
{
    return has(board, from) && has(board, to) && wt_grid_sees(&board->grid, from, to);
}

float wits_board_chokepoint(const wits_board *board, uint32_t cell)
{
    return has(board, cell) ? wt_grid_chokepoint(&board->grid, cell) : 0;
}

static void flow_from(wits_board *board, uint32_t from, uint32_t to, float limit)
{
    uint64_t mode = wt_float_mode_enter();
    const bool may_jump =
        board->jumps.runs && to != WITS_NO_INDEX && board->occupied == 0 && board->cells[from].cost > 0;
    if (may_jump && !board->surveyed) {
        board->is_even = wt_jumps_measure(&board->jumps, &board->grid);
        board->surveyed = true;
    }
    board->flow.limit = limit;
    board->flow.jumps = may_jump && board->is_even ? &board->jumps : NULL;
    wt_grid_flow(&board->grid, &board->flow, from, to);
    if (board->flow.jumps && board->flow.costs[to] < WT_UNREACHED)
        wt_jumps_fill_ways(&board->grid, &board->flow, from, to);
    wt_float_mode_leave(mode);
}

static bool can_end_at(const wits_board *board, uint32_t from, uint32_t cell)
{
    return cell == from || (board->cells[cell].cost > 0 && !(board->marks[cell] & (WITS_FRIEND | WITS_FOE)));
}

uint32_t wits_board_path(wits_board *board, uint32_t from, uint32_t to, uint32_t *cells, uint32_t capacity,
                         double *cost)
{
    if (cost)
        *cost = -1;
    if (!has(board, from) || !has(board, to) || !can_end_at(board, from, to))
        return 0;
    flow_from(board, from, to, WT_UNREACHED);
    if (board->flow.costs[to] == WT_UNREACHED)
        return 0;
    uint32_t count = 1;
    double total = 0;
    for (uint32_t at = to, before; at != from; at = before, count++) {
        before = wt_grid_back(&board->grid, at, board->flow.ways[at]);
        total += (double)wt_grid_move(&board->grid, before, at) +
                 (board->marks[before] & WT_IN_ZONE ? (double)board->grid.zone_cost : 0);
    }
    for (uint32_t at = to, i = count; cells && i-- > 0;
         at = i > 0 ? wt_grid_back(&board->grid, at, board->flow.ways[at]) : at)
        if (i < capacity)
            cells[i] = at;
    if (cost)
        *cost = total;
    return count;
}

wits_result wits_board_reach(wits_board *board, uint32_t from, float points, float *costs)
{
    if (!has(board, from) || !costs || !(points >= 0))
        return WITS_ERROR_ARGUMENT;
    flow_from(board, from, WITS_NO_INDEX, points);
    for (uint32_t i = 0; i < wt_grid_size(&board->grid); i++)
        costs[i] = board->flow.costs[i] < WT_UNREACHED && can_end_at(board, from, i) ? board->flow.costs[i] : -1;
    return WITS_OK;
}
