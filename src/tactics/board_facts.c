/* What expressions can read of a board. A cell is the place at its middle. */
#include "core/maths.h"
#include "core/value.h"
#include "mind/turn.h"
#include "tactics/recon.h"

static const float FALL_OFF = 0.7f; /* of influence, with each step */

typedef struct cell_view {
    wits_board_def grid;
    uint32_t cell; /* WT_NONE off the board */
} cell_view;

static cell_view view_of(wits_call *call, wits_place place)
{
    cell_view v = {.cell = WT_NONE};
    wt_wake_by(call, WT_NOW);
    if (wt_has_board(call->sim) && place.frame == 0) {
        v.grid = wt_board_of(call->sim);
        v.cell = wt_grid_cell_at(&v.grid, place.point);
    }
    return v;
}

static wits_place place_of(const wits_board_def *grid, uint32_t cell)
{
    return cell == WT_NONE ? WT_NO_PLACE : (wits_place){wt_grid_position(grid, cell), 0};
}

/* Those whom it knows of: from its survey in a decision, and otherwise listed afresh. */
typedef struct roster {
    const wt_unit_seen *first, *end;
    wt_unit_seen room[WT_MAX_MEMORIES];
} roster;

static void call_roll(wits_call *call, const cell_view *v, roster *r)
{
    const wt_recon *s = wt_recon_of(call);
    r->first = s ? s->units : r->room;
    r->end = r->first + (s ? s->unit_count : wt_known_units(call, &v->grid, r->room));
}

/* Those at exactly so many steps, with any of some attitudes. */
static float count_units(wits_call *call, const cell_view *v, uint32_t steps, uint32_t attitudes)
{
    roster r;
    call_roll(call, v, &r);
    float count = 0;
    for (const wt_unit_seen *u = r.first; u < r.end; u++)
        count += (float)((attitudes >> u->attitude % 4 & 1) && wt_grid_steps(&v->grid, u->cell, v->cell) == steps);
    return count;
}

static float openings_at(wits_call *call, const cell_view *v)
{
    roster r;
    call_roll(call, v, &r);
    uint32_t near[8];
    float count = 0;
    for (uint32_t i = wt_grid_neighbours(&v->grid, v->cell, near); i-- > 0;) {
        const wt_unit_seen *u = r.first;
        while (u < r.end && u->cell != near[i])
            u++;
        count += (float)(u == r.end && v->grid.cells[near[i]].cost > 0);
    }
    return count;
}

static float influence_at(wits_call *call, const cell_view *v)
{
    roster r;
    call_roll(call, v, &r);
    float sum = 0;
    for (const wt_unit_seen *u = r.first; u < r.end; u++) {
        float weight = u->attitude == WT_NEUTRAL ? 0 : wt_estimate(call, WT_AMOUNT_strength, u->entity);
        for (uint32_t steps = wt_grid_steps(&v->grid, u->cell, v->cell); steps > 0 && weight > 0; steps--)
            weight = weight > 1e-6f ? weight * FALL_OFF : 0;
        sum += u->attitude == WT_HOSTILE ? -weight : weight;
    }
    return sum;
}

static float exposure_at(wits_call *call, const cell_view *v)
{
    roster r;
    call_roll(call, v, &r);
    float count = 0;
    for (const wt_unit_seen *u = r.first; u < r.end; u++)
        count += (float)(u->attitude == WT_HOSTILE && wt_grid_sees(&v->grid, u->cell, v->cell));
    return count;
}

static float nearest_of(wits_call *call, const cell_view *v, uint32_t attitude)
{
    roster r;
    call_roll(call, v, &r);
    float least = WT_FAR;
    for (const wt_unit_seen *u = r.first; u < r.end; u++)
        least = u->attitude == attitude ? wt_min(least, (float)wt_grid_steps(&v->grid, u->cell, v->cell)) : least;
    return least;
}

static uint32_t approach(wits_call *call, wt_recon *s, uint32_t goal)
{
    uint32_t best = WT_NONE;
    float least = 0, cheapest = 0;
    const float *map = wt_reach_map(s), points = wt_points_of(call);
    for (uint32_t i = 0; i < s->window.width * s->window.height; i++) {
        const float reach = map[i];
        if (reach > points || reach == WT_UNREACHED)
            continue;
        const uint32_t cell = wt_window_cell(&s->grid, s->window, i);
        /* Where no walk leads, it gets as near as it can. */
        float left = wt_walk_between(s, cell, goal);
        left = left < WT_UNREACHED ? left : 1e6f + (float)wt_grid_steps(&s->grid, cell, goal);
        if (best == WT_NONE || left < least || (left == least && reach < cheapest)) {
            best = cell;
            least = left;
            cheapest = reach;
        }
    }
    return best;
}

/* Defines a fact of the cell at a place. */
#define OF_CELL(function, member, on_board, off_board)                                                                 \
    static void function(void *user, wits_call *call, wits_payload *value)                                             \
    {                                                                                                                  \
        (void)user;                                                                                                    \
        const cell_view v = view_of(call, value->place);                                                               \
        value->member = v.cell != WT_NONE ? (on_board) : (off_board);                                                  \
    }

/* The same for one that needs the unit's own maps. */
#define SURVEYED(function, member, on_board, off_board)                                                                \
    OF_CELL(function, member, wt_recon_of(call) ? (on_board) : (off_board), off_board)

OF_CELL(read_cell, place, place_of(&v.grid, v.cell), WT_NO_PLACE)
OF_CELL(read_terrain, name, v.grid.cells[v.cell].terrain, 0)
OF_CELL(read_cost, number, v.grid.cells[v.cell].cost, 0.0f)
OF_CELL(read_height, number, v.grid.cells[v.cell].height, 0.0f)
OF_CELL(read_conceals, number, (float)((v.grid.cells[v.cell].flags & WITS_CELL_CONCEALS) != 0), 0.0f)
OF_CELL(read_chokepoint, number, wt_grid_chokepoint(&v.grid, v.cell), 0.0f)
OF_CELL(read_free, number, (float)(v.grid.cells[v.cell].cost > 0 && count_units(call, &v, 0, ~0u) == 0), 0.0f)
OF_CELL(read_openings, number, openings_at(call, &v), 0.0f)
OF_CELL(read_allies, number, count_units(call, &v, 1, 1u << WT_FRIENDLY), 0.0f)
OF_CELL(read_foes, number, count_units(call, &v, 1, 1u << WT_HOSTILE), 0.0f)
OF_CELL(read_nearest_ally, number, nearest_of(call, &v, WT_FRIENDLY), WT_FAR)
OF_CELL(read_nearest_foe, number, nearest_of(call, &v, WT_HOSTILE), WT_FAR)
OF_CELL(read_influence, number, influence_at(call, &v), 0.0f)
OF_CELL(read_exposure, number, exposure_at(call, &v), 0.0f)
SURVEYED(read_reach, number, wt_reach_of(wt_recon_of(call), v.cell), WT_FAR)
SURVEYED(read_threat, number, wt_threat_to(call, wt_recon_of(call), v.cell), 0.0f)
SURVEYED(read_approach, place, place_of(&v.grid, approach(call, wt_recon_of(call), v.cell)), WT_NO_PLACE)

/* Defines a function of the cells at two places. */
#define OF_PAIR(function, on_board, off_board)                                                                         \
    static void function(void *user, wits_call *call, wits_payload *value)                                             \
    {                                                                                                                  \
        (void)user;                                                                                                    \
        const cell_view v = view_of(call, value[0].place);                                                             \
        const uint32_t other = view_of(call, value[1].place).cell;                                                     \
        value->number = v.cell != WT_NONE && other != WT_NONE ? (on_board) : (off_board);                              \
    }

OF_PAIR(read_steps, (float)wt_grid_steps(&v.grid, v.cell, other), WT_FAR)
OF_PAIR(read_sees, (float)wt_grid_sees(&v.grid, v.cell, other), 0.0f)
OF_PAIR(read_walk, wt_recon_of(call) ? wt_walk_between(wt_recon_of(call), v.cell, other) : WT_FAR, WT_FAR)

static void read_forecast(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wits_entity entity = value->entity;
    const wt_recollection *known = wt_recall(call, entity);
    wt_recon *s = wt_recon_of(call);
    value->place = known ? wt_last_place(known) : WT_NO_PLACE;
    for (uint32_t i = 0; s && i < s->unit_count; i++)
        if (s->units[i].entity == entity)
            value->place = place_of(&s->grid, wt_forecast(call, s, &s->units[i]));
}

static void list_cells(wits_call *call, wits_payload *value, float points)
{
    wt_recon *s = wt_recon_of(call);
    const float *reach = s ? wt_reach_map(s) : NULL;
    for (uint32_t i = value[1].name; s && i < s->window.width * s->window.height; i++) {
        if (reach[i] <= points && reach[i] < WT_UNREACHED) {
            value[0].place = place_of(&s->grid, wt_window_cell(&s->grid, s->window, i));
            value[1].name = i + 1;
            return;
        }
    }
    value[1].name = WT_NONE;
}

static void list_in_reach(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    list_cells(call, value, wt_points_of(call));
}

static void list_all(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    list_cells(call, value, WT_UNREACHED);
}

static void list_adjacent(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_recon *s = wt_recon_of(call);
    uint32_t near[8];
    bool more = s && s->own_cell != WT_NONE && value[1].name < wt_grid_neighbours(&s->grid, s->own_cell, near);
    if (more)
        value[0].place = place_of(&s->grid, near[value[1].name]);
    value[1].name = more ? value[1].name + 1 : WT_NONE;
}

static const wt_fact_kind FACTS[] = {
    {"cell", WT_SCOPE_PLACE, WITS_TYPE_PLACE, read_cell,
     WT_HELP("The middle of the board's cell there; nowhere off the board.")},
    {"terrain", WT_SCOPE_PLACE, WITS_TYPE_NAME, read_terrain, WT_HELP("Its terrain.")},
    {"cost", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_cost,
     WT_HELP("The points that entering it takes; 0 if it cannot be entered.")},
    {"height", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_height, WT_HELP("Its height in levels.")},
    {"conceals", WT_SCOPE_PLACE, WITS_TYPE_BOOL, read_conceals,
     WT_HELP("Whether one who is in it is seen only from next to it.")},
    {"chokepoint", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_chokepoint,
     WT_HELP("1 in a gap of one cell, 1/2 or 1/3 in a wider one, and else 0.")},
    {"free", WT_SCOPE_PLACE, WITS_TYPE_BOOL, read_free,
     WT_HELP("Whether it can be entered, and no other is known to be in it.")},
    {"openings", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_openings,
     WT_HELP("How many cells next to it are free, counting the one that this unit is in.")},
    {"allies", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_allies, WT_HELP("How many known friends are next to it.")},
    {"foes", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_foes, WT_HELP("How many known hostiles are next to it.")},
    {"nearest_ally", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_nearest_ally,
     WT_HELP("Steps to the nearest known friend; 1e9 with none.")},
    {"nearest_foe", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_nearest_foe,
     WT_HELP("Steps to the nearest known hostile; 1e9 with none.")},
    {"influence", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_influence,
     WT_HELP("The strength of known friends less that of hostiles, each times 0.7 for every step away.")},
    {"exposure", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_exposure, WT_HELP("How many known hostiles can see into it.")},
    {"reach", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_reach,
     WT_HELP("In a brain: the points that a walk there takes, round known units and through their zones; 1e9 if none "
             "ends there.")},
    {"threat", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_threat,
     WT_HELP("In a brain: the strength of the known hostiles who could strike it in their next turn.")},
    {"approach", WT_SCOPE_PLACE, WITS_TYPE_PLACE, read_approach,
     WT_HELP("In a brain: the cell within its points from which the walk there is cheapest.")},
    {"steps", WT_SCOPE_PAIR, WITS_TYPE_NUMBER, read_steps,
     WT_HELP("Moves between two cells of the board if nothing were in the way; 1e9 off the board.")},
    {"sees", WT_SCOPE_PAIR, WITS_TYPE_BOOL, read_sees, WT_HELP("Whether the second cell can be seen from the first.")},
    {"walk", WT_SCOPE_PAIR, WITS_TYPE_NUMBER, read_walk,
     WT_HELP("In a brain: the points from the first cell to the second on an empty board; 1e9 if there is no way.")},
    {"forecast", WT_SCOPE_REMEMBERED, WITS_TYPE_PLACE, read_forecast,
     WT_HELP("In a brain: the cell that a hostile will be in if it closes in on the nearest of this side.")},
    {"cells", WT_SCOPE_SOURCE, WITS_TYPE_PLACE, list_in_reach,
     WT_HELP("The cells that it can walk to with its points, its own among them.")},
    {"all_cells", WT_SCOPE_SOURCE, WITS_TYPE_PLACE, list_all,
     WT_HELP("The cells that it could walk to in any number of turns.")},
    {"adjacent", WT_SCOPE_SOURCE, WITS_TYPE_PLACE, list_adjacent,
     WT_HELP("The cells next to its own, whatever is in them.")},
    {0},
};

static const wt_action_kind ACTIONS[] = {{0}};

const wt_vocabulary wt_board_vocabulary = {FACTS, ACTIONS};
