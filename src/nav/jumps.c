#include "nav/jumps.h"

#include <stdlib.h>

static bool is_open(const wits_board_def *g, int32_t x, int32_t y)
{
    return (uint32_t)x < g->width && (uint32_t)y < g->height && g->cells[(uint32_t)y * g->width + (uint32_t)x].cost > 0;
}

/* Whether a straight walk that has come to a cell has just passed a corner. */
static bool is_stop(const wits_board_def *g, int32_t x, int32_t y, int32_t dx, int32_t dy)
{
    return (is_open(g, x + dy, y + dx) && !is_open(g, x + dy - dx, y + dx - dy)) ||
           (is_open(g, x - dy, y - dx) && !is_open(g, x - dy - dx, y - dx - dy));
}

bool wt_jumps_measure(wt_jumps *jumps, const wits_board_def *g)
{
    const uint32_t count = wt_grid_size(g);
    const wits_cell *first = NULL;
    for (const wits_cell *cell = g->cells; cell < g->cells + count; cell++) {
        if (cell->cost == 0)
            continue;
        first = first ? first : cell;
        if (cell->cost != first->cost || cell->height != first->height)
            return false;
    }
    jumps->cost = first ? first->cost : 1;
    for (uint32_t way = 0; way < 4; way++) {
        const int32_t dx = wt_square_ways[way][0], dy = wt_square_ways[way][1];
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t cell = dx + dy > 0 ? count - 1 - i : i;
            const int32_t x = (int32_t)(cell % g->width) + dx, y = (int32_t)(cell / g->width) + dy;
            const int32_t onward = is_open(g, x, y) ? jumps->runs[(uint32_t)y * g->width + (uint32_t)x][way] : 0;
            jumps->runs[cell][way] = (int16_t)(!is_open(g, x, y)          ? 0
                                               : is_stop(g, x, y, dx, dy) ? 1
                                                                          : onward + (onward > 0 ? 1 : -1));
        }
    }
    return true;
}

/* The steps of a straight walk to the goal or the next stop, or 0 if it meets only a wall. */
static int32_t run_from(const wt_grid_search *s, int32_t x, int32_t y, uint32_t way)
{
    const int32_t dx = wt_square_ways[way][0], dy = wt_square_ways[way][1];
    const int32_t run = s->flow->jumps->runs[(uint32_t)y * s->grid->width + (uint32_t)x][way];
    const int32_t to_goal = (s->goal_x - x) * dx + (s->goal_y - y) * dy;
    if ((dx ? s->goal_y == y : s->goal_x == x) && to_goal > 0 && to_goal <= abs(run))
        return to_goal;
    return run > 0 ? run : 0;
}

static int32_t slant_from(const wt_grid_search *s, int32_t x, int32_t y, uint32_t way)
{
    const int32_t dx = wt_square_ways[way][0], dy = wt_square_ways[way][1];
    const uint32_t across = dx > 0 ? 0 : 1, down = dy > 0 ? 2 : 3;
    int16_t(*const runs)[4] = s->flow->jumps->runs;
    for (int32_t steps = 1;; steps++) {
        const uint32_t cell = (uint32_t)y * s->grid->width + (uint32_t)x;
        if (!runs[cell][across] || !runs[cell][down] || !runs[cell + (uint32_t)dx][down])
            return 0;
        x += dx;
        y += dy;
        if ((x == s->goal_x && y == s->goal_y) || run_from(s, x, y, across) || run_from(s, x, y, down))
            return steps;
    }
}

void wt_jump_from(wt_grid_search *s, uint32_t cell, bool is_start)
{
    const wt_flow *f = s->flow;
    const int32_t x = (int32_t)(cell % s->grid->width), y = (int32_t)(cell / s->grid->width);
    const int32_t *came = wt_square_ways[f->ways[cell]];
    for (uint32_t way = 0; way < 8; way++) {
        const int32_t dx = wt_square_ways[way][0], dy = wt_square_ways[way][1];
        const int32_t agreement = dx * came[0] + dy * came[1];
        if (!is_start && agreement < (f->ways[cell] >= 4))
            continue;
        const int32_t steps = way < 4 ? run_from(s, x, y, way) : slant_from(s, x, y, way);
        if (steps > 0 &&
            wt_grid_offer(s, x + dx * steps, y + dy * steps,
                          f->costs[cell] + (float)steps * f->jumps->cost * (way < 4 ? 1 : 1.41421356f), way))
            f->jumps->parents[(uint32_t)(y + dy * steps) * s->grid->width + (uint32_t)(x + dx * steps)] = cell;
    }
}

void wt_jumps_fill_ways(const wits_board_def *g, const wt_flow *f, uint32_t from, uint32_t to)
{
    for (uint32_t stop = to; stop != from; stop = f->jumps->parents[stop])
        for (uint32_t cell = stop; cell != f->jumps->parents[stop]; cell = wt_grid_back(g, cell, f->ways[stop]))
            f->ways[cell] = f->ways[stop];
}
