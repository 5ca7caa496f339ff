#include "nav/grid.h"

#include "core/maths.h"
#include "nav/jumps.h"

#include <stdlib.h>

static const float ROW = 0.8660254f; /* between rows of hexes, in spacings */
static const float DIAGONAL = 1.41421356f;
static const float EYE = 1; /* levels above the ground */

/* Directions come in opposite pairs. Those of hexes are for an even row. */
const int32_t wt_square_ways[8][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}};
static const int8_t HEX_WAYS[6][2] = {{1, 0}, {-1, 0}, {0, 1}, {-1, -1}, {-1, 1}, {0, -1}};

typedef struct spot {
    int32_t x, y;
} spot;

static uint32_t way_count(const wits_board_def *g)
{
    return g->kind == WITS_BOARD_HEX ? 6 : g->kind == WITS_BOARD_SQUARE ? 4 : 8;
}

static spot spot_of(const wits_board_def *g, uint32_t cell)
{
    return (spot){(int32_t)(cell % g->width), (int32_t)(cell / g->width)};
}

static uint32_t cell_of(const wits_board_def *g, spot s)
{
    return (uint32_t)s.x < g->width && (uint32_t)s.y < g->height ? (uint32_t)s.y * g->width + (uint32_t)s.x
                                                                 : WITS_NO_INDEX;
}

static spot beside(const wits_board_def *g, spot s, uint32_t way)
{
    if (g->kind != WITS_BOARD_HEX)
        return (spot){s.x + wt_square_ways[way][0], s.y + wt_square_ways[way][1]};
    return (spot){s.x + HEX_WAYS[way][0] + (way >= 2 ? s.y & 1 : 0), s.y + HEX_WAYS[way][1]};
}

static bool is_measure(float value)
{
    return value >= 0 && value <= 1e4f;
}

bool wt_cell_is_sound(const wits_cell *cell)
{
    return (cell->cost == 0 || (cell->cost >= 1e-3f && cell->cost <= 1e4f)) && fabsf(cell->height) <= 1e3f;
}

const char *wt_grid_fault(const wits_board_def *g)
{
    if (g->kind > WITS_BOARD_DIAGONAL || g->width - 1 >= 8192 || g->height - 1 >= 8192)
        return "a board needs a kind, and from 1 to 8192 rows and columns";
    if (!wt_in_range(g->origin) || !(g->spacing >= 1e-3f && g->spacing <= 1e3f) || !is_measure(g->rise) ||
        !is_measure(g->climb_cost) || !is_measure(g->max_climb) || !is_measure(g->zone_cost))
        return "a board's spacing goes from 0.001 to 1000, and its other measures from 0 to 10000";
    for (uint32_t i = 0; g->cells && i < wt_grid_size(g); i++)
        if (!wt_cell_is_sound(&g->cells[i]))
            return "a cell's cost is 0 or from 0.001 to 10000, and its height within 1000";
    return NULL;
}

wits_vec3 wt_grid_position(const wits_board_def *g, uint32_t cell)
{
    spot s = spot_of(g, cell);
    bool hex = g->kind == WITS_BOARD_HEX;
    return wt_add(g->origin, (wits_vec3){((float)s.x + (hex && (s.y & 1) ? 0.5f : 0)) * g->spacing,
                                         g->cells[cell].height * g->rise, (float)s.y * (hex ? ROW : 1) * g->spacing});
}

static int32_t rounded(float value)
{
    const float shifted = wt_clamp(value, -1e6f, 1e6f) + 0.5f;
    return (int32_t)shifted - ((float)(int32_t)shifted > shifted);
}

/* In spacings from the origin. */
static spot spot_at(const wits_board_def *g, float x, float z)
{
    if (g->kind != WITS_BOARD_HEX)
        return (spot){rounded(x), rounded(z)};
    spot best = {0, 0};
    float least = 0;
    for (int32_t i = 0, row = rounded(z / ROW); i < 2; i++, row += z < (float)row * ROW ? -1 : 1) {
        float shift = row & 1 ? 0.5f : 0;
        spot s = {rounded(x - shift), row};
        float dx = (float)s.x + shift - x, dz = (float)s.y * ROW - z;
        if (i == 0 || dx * dx + dz * dz < least) {
            best = s;
            least = dx * dx + dz * dz;
        }
        /* Within the circle that fits in a hex, no other can be nearer. */
        if (least < 0.24f)
            break;
    }
    return best;
}

uint32_t wt_grid_cell_at(const wits_board_def *g, wits_vec3 point)
{
    return cell_of(g, spot_at(g, (point.x - g->origin.x) / g->spacing, (point.z - g->origin.z) / g->spacing));
}

uint32_t wt_grid_neighbours(const wits_board_def *g, uint32_t cell, uint32_t neighbours[8])
{
    uint32_t count = 0;
    for (uint32_t way = 0; way < way_count(g); way++) {
        uint32_t next = cell_of(g, beside(g, spot_of(g, cell), way));
        if (next != WITS_NO_INDEX)
            neighbours[count++] = next;
    }
    return count;
}

static uint32_t steps_between(const wits_board_def *g, spot a, spot b)
{
    int32_t dx = b.x - a.x, dy = b.y - a.y;
    if (g->kind == WITS_BOARD_HEX) {
        dx -= b.y / 2 - a.y / 2;
        return (uint32_t)(abs(dx) + abs(dy) + abs(dx + dy)) / 2;
    }
    return (uint32_t)(g->kind == WITS_BOARD_SQUARE ? abs(dx) + abs(dy) : abs(dx) > abs(dy) ? abs(dx) : abs(dy));
}

uint32_t wt_grid_steps(const wits_board_def *g, uint32_t from, uint32_t to)
{
    return steps_between(g, spot_of(g, from), spot_of(g, to));
}

static bool line_is_clear(const wits_board_def *g, uint32_t from, uint32_t to, float nudge)
{
    const wits_vec3 a = wt_scale(wt_sub(wt_grid_position(g, from), g->origin), 1 / g->spacing);
    const wits_vec3 b = wt_scale(wt_sub(wt_grid_position(g, to), g->origin), 1 / g->spacing);
    const wits_vec3 aside = wt_scale(wt_unit((wits_vec3){b.z - a.z, 0, a.x - b.x}), nudge);
    const uint32_t samples = wt_grid_steps(g, from, to) * (g->kind == WITS_BOARD_HEX ? 1 : 3);
    for (uint32_t i = 1; i < samples; i++) {
        float t = (float)i / (float)samples;
        uint32_t cell = cell_of(g, spot_at(g, a.x + (b.x - a.x) * t + aside.x, a.z + (b.z - a.z) * t + aside.z));
        float line = g->cells[from].height + (g->cells[to].height - g->cells[from].height) * t + EYE;
        if (cell == WITS_NO_INDEX ||
            (cell != from && cell != to && ((g->cells[cell].flags & WITS_CELL_OPAQUE) || g->cells[cell].height > line)))
            return false;
    }
    return true;
}

/* A line along the edge of two cells passes if either lets it. It is drawn from the lower index, so that both ends
 * agree. */
bool wt_grid_sees(const wits_board_def *g, uint32_t from, uint32_t to)
{
    if ((g->cells[to].flags & WITS_CELL_CONCEALS) && wt_grid_steps(g, from, to) > 1)
        return false;
    uint32_t low = from < to ? from : to, high = from < to ? to : from;
    return line_is_clear(g, low, high, 0.01f) || line_is_clear(g, low, high, -0.01f);
}

static float move_cost(const wits_board_def *g, spot a, spot b)
{
    const wits_cell *from = &g->cells[(uint32_t)a.y * g->width + (uint32_t)a.x];
    const wits_cell *to = &g->cells[(uint32_t)b.y * g->width + (uint32_t)b.x];
    const float climb = to->height - from->height;
    if (to->cost == 0 || fabsf(climb) > g->max_climb)
        return 0;
    const bool diagonal = g->kind == WITS_BOARD_DIAGONAL && a.x != b.x && a.y != b.y;
    if (diagonal && (from[b.x - a.x].cost == 0 || to[a.x - b.x].cost == 0))
        return 0;
    return to->cost * (diagonal ? DIAGONAL : 1) + wt_max(climb, 0) * g->climb_cost;
}

float wt_grid_move(const wits_board_def *g, uint32_t from, uint32_t to)
{
    return move_cost(g, spot_of(g, from), spot_of(g, to));
}

enum {
    WIDEST_GAP = 3,
    AROUND = 4, /* steps from a gap within which its two sides must not meet */
    SIDE = 2 * AROUND + 1,
    LEAST_GROUND = 4
};

/* How many stretches of ground the neighbours of a cell are in, once `seen` has been taken away. */
static uint32_t count_sides(const wits_board_def *g, spot centre, bool seen[SIDE][SIDE])
{
    uint32_t sides = 0;
    for (uint32_t first = 0; first < way_count(g); first++) {
        spot queue[SIDE * SIDE] = {centre};
        uint32_t count = 1;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t way = i == 0 ? first : 0; way < (i == 0 ? first + 1 : way_count(g)); way++) {
                spot s = beside(g, queue[i], way);
                if (cell_of(g, s) == WITS_NO_INDEX || abs(s.x - centre.x) > AROUND || abs(s.y - centre.y) > AROUND ||
                    seen[s.y - centre.y + AROUND][s.x - centre.x + AROUND] || move_cost(g, queue[i], s) == 0)
                    continue;
                seen[s.y - centre.y + AROUND][s.x - centre.x + AROUND] = true;
                queue[count++] = s;
            }
        sides += count > LEAST_GROUND;
    }
    return sides;
}

/* A line across a gap: the ways that it takes by turns to one side, and to the other. */
typedef uint8_t crossing[2][2];

static const crossing SQUARE_CROSSINGS[] = {{{0, 0}, {1, 1}}, {{2, 2}, {3, 3}}, {{4, 4}, {5, 5}}, {{6, 6}, {7, 7}}};

/* A wall of hexes may also zigzag, as a column of the map does. */
static const crossing HEX_CROSSINGS[] = {{{0, 0}, {1, 1}}, {{2, 2}, {3, 3}}, {{4, 4}, {5, 5}},
                                         {{2, 4}, {5, 3}}, {{4, 2}, {3, 5}}, {{0, 2}, {3, 1}},
                                         {{0, 5}, {4, 1}}, {{1, 4}, {5, 0}}, {{1, 3}, {2, 0}}};

float wt_grid_chokepoint(const wits_board_def *g, uint32_t cell)
{
    const spot centre = spot_of(g, cell);
    const bool hex = g->kind == WITS_BOARD_HEX;
    const crossing *lines = hex ? HEX_CROSSINGS : SQUARE_CROSSINGS;
    const size_t count = hex ? sizeof HEX_CROSSINGS / sizeof *HEX_CROSSINGS : way_count(g) / 2;
    float best = 0;
    for (size_t line = 0; line < count && g->cells[cell].cost > 0; line++) {
        bool seen[SIDE][SIDE] = {{false}};
        uint32_t width = 1;
        seen[AROUND][AROUND] = true;
        for (uint32_t side = 0; side < 2; side++) {
            spot at = centre;
            for (uint32_t i = 0; width <= WIDEST_GAP; i++, width++) {
                const spot s = beside(g, at, lines[line][side][i % 2]);
                if (cell_of(g, s) == WITS_NO_INDEX || move_cost(g, at, s) == 0)
                    break;
                seen[s.y - centre.y + AROUND][s.x - centre.x + AROUND] = true;
                at = s;
            }
        }
        if (width <= WIDEST_GAP && count_sides(g, centre, seen) > 1)
            best = wt_max(best, 1 / (float)width);
    }
    return best;
}

/* The heap holds an estimate's bits above a cell's index in the window, so that ties fall one way everywhere. */
static void put(const wt_flow *f, uint32_t at, uint64_t key)
{
    f->heap[at] = key;
    f->places[(uint32_t)key] = at;
}

static void rise(const wt_flow *f, uint32_t at, uint64_t key)
{
    for (; at > 0 && key < f->heap[(at - 1) / 2]; at = (at - 1) / 2)
        put(f, at, f->heap[(at - 1) / 2]);
    put(f, at, key);
}

static uint32_t pop(wt_grid_search *s)
{
    const wt_flow *f = s->flow;
    const uint32_t first = (uint32_t)f->heap[0];
    const uint64_t last = f->heap[--s->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < s->count; at = child, child = 2 * at + 1) {
        child += child + 1 < s->count && f->heap[child + 1] < f->heap[child];
        put(f, at, f->heap[child]);
    }
    rise(f, at, last);
    f->places[first] = WITS_NO_INDEX;
    return first;
}

bool wt_grid_offer(wt_grid_search *s, int32_t x, int32_t y, float cost, uint32_t way)
{
    const wt_flow *f = s->flow;
    const uint32_t index = ((uint32_t)y - f->window.top) * f->window.width + (uint32_t)x - f->window.left;
    const bool is_new = f->costs[index] == WT_UNREACHED;
    if (cost >= f->costs[index] || cost > f->limit || (!is_new && f->places[index] == WITS_NO_INDEX))
        return false;
    float left = 0;
    if (s->goal_x >= 0) {
        int32_t dx = abs(x - s->goal_x), dy = abs(y - s->goal_y);
        left = (float)steps_between(s->grid, (spot){x, y}, (spot){s->goal_x, s->goal_y}) +
               (s->grid->kind == WITS_BOARD_DIAGONAL ? (DIAGONAL - 1) * (float)(dx < dy ? dx : dy) : 0);
    }
    const union {
        float number;
        uint32_t bits;
    } estimate = {cost + left * f->cheapest};
    f->costs[index] = cost;
    if (f->ways)
        f->ways[index] = (uint8_t)way;
    rise(f, is_new ? s->count++ : f->places[index], (uint64_t)estimate.bits << 32 | index);
    return true;
}

static void expand(wt_grid_search *s, uint32_t index, bool is_start)
{
    const wits_board_def *g = s->grid;
    const wt_flow *f = s->flow;
    const wt_window w = f->window;
    const spot at = {(int32_t)(w.left + index % w.width), (int32_t)(w.top + index / w.width)};
    const bool in_zone = f->marks && (f->marks[index] & WT_IN_ZONE);
    const uint32_t blockers = g->pass_friends ? WITS_FOE : WITS_FOE | WITS_FRIEND;
    if (in_zone && g->zone_stops && !is_start)
        return;
    for (uint32_t way = 0; way < way_count(g); way++) {
        const spot next = beside(g, at, way);
        const uint32_t x = (uint32_t)next.x - w.left, y = (uint32_t)next.y - w.top;
        if (x >= w.width || y >= w.height || (f->marks && (f->marks[y * w.width + x] & blockers)))
            continue;
        float cost = !f->inwards                           ? move_cost(g, at, next)
                     : g->cells[cell_of(g, next)].cost > 0 ? move_cost(g, next, at)
                                                           : 0;
        if (cost > 0)
            wt_grid_offer(s, next.x, next.y, f->costs[index] + cost + (in_zone ? g->zone_cost : 0), way);
    }
}

void wt_grid_flow(const wits_board_def *g, const wt_flow *f, uint32_t start, uint32_t goal)
{
    const spot end = goal == WITS_NO_INDEX ? (spot){-1, -1} : spot_of(g, goal);
    wt_grid_search s = {g, f, end.x, end.y, 0};
    for (uint32_t i = 0; i < f->window.width * f->window.height; i++)
        f->costs[i] = WT_UNREACHED;
    const uint32_t first = wt_window_index(g, f->window, start);
    const uint32_t last = goal == WITS_NO_INDEX ? goal : wt_window_index(g, f->window, goal);
    if (first != WITS_NO_INDEX)
        wt_grid_offer(&s, spot_of(g, start).x, spot_of(g, start).y, 0, 0);
    while (s.count > 0) {
        uint32_t index = pop(&s);
        if (index == last)
            return;
        (f->jumps ? wt_jump_from : expand)(&s, index, index == first);
    }
}

uint32_t wt_grid_back(const wits_board_def *g, uint32_t cell, uint8_t way)
{
    return cell_of(g, beside(g, spot_of(g, cell), way ^ 1u));
}
