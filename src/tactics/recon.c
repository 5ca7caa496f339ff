#include "tactics/recon.h"

#include "core/maths.h"
#include "core/memory.h"
#include "facts/expression.h"

bool wt_board_fits(const wt_tables *tables)
{
    for (uint32_t i = 0; i < tables->count.terrains; i++)
        if (!wt_cell_is_sound(&tables->terrains[i]))
            return false;
    if (tables->count.boards == 0)
        return true;
    const wits_board_def grid = wt_board_view(tables->boards, tables->cells);
    return (uint64_t)grid.width * grid.height == tables->count.cells && !wt_grid_fault(&grid);
}

bool wt_board_init(wt_sim *sim)
{
    wt_list *cells = &sim->lists[WT_LIST_CELLS];
    cells->size = sizeof(wits_cell);
    if (!wt_has_board(sim))
        return true;
    sim->recons = wt_allocate(&sim->allocator, WT_LANES, sizeof(wt_recon));
    if (!sim->recons || !wt_list_reserve(sim, cells, sim->tables.count.cells))
        return false;
    cells->count = sim->tables.count.cells;
    memcpy(cells->items, sim->tables.cells, cells->count * sizeof(wits_cell));
    return true;
}

uint32_t wt_known_units(const wits_call *call, const wits_board_def *grid, wt_unit_seen units[WT_MAX_MEMORIES])
{
    uint32_t count = 0;
    for (uint32_t i = 0; wt_has_part(call, WT_PART_MEMORY) && i < wt_memory_of(call)->count; i++) {
        const wt_recollection *known = wt_recollection_at(wt_memory_of(call), i);
        units[count] = (wt_unit_seen){
            known->entity, wt_grid_cell_at(grid, wt_resolve(call->sim, wt_last_place(known)).point), known->attitude};
        count += units[count].cell != WT_NONE && known->detected && !known->fallen;
    }
    return count;
}

static uint32_t start_of_window(uint32_t middle, uint32_t length)
{
    uint32_t start = middle > WT_RECON_SIDE / 2 ? middle - WT_RECON_SIDE / 2 : 0;
    return length <= WT_RECON_SIDE ? 0 : start + WT_RECON_SIDE > length ? length - WT_RECON_SIDE : start;
}

static uint32_t index_of(const wt_recon *s, uint32_t cell)
{
    return cell == WT_NONE ? WT_NONE : wt_window_index(&s->grid, s->window, cell);
}

static void mark(wt_recon *s, uint32_t cell, uint32_t bits)
{
    if (index_of(s, cell) != WT_NONE)
        s->marks[index_of(s, cell)] |= (uint8_t)bits;
}

wt_recon *wt_recon_of(wits_call *call)
{
    if (!call->lane || !wt_has_board(call->sim))
        return NULL;
    wt_recon *s = &call->sim->recons[call->lane->number];
    if (call->surveyed)
        return s;
    call->surveyed = true;
    s->grid = wt_board_of(call->sim);
    s->own_cell = wt_grid_cell_at(&s->grid, wt_world_pose(call->sim, wt_pose_of(call)).position);
    const uint32_t middle = s->own_cell == WT_NONE ? 0 : s->own_cell;
    s->window = (wt_window){start_of_window(middle % s->grid.width, s->grid.width),
                            start_of_window(middle / s->grid.width, s->grid.height),
                            s->grid.width < WT_RECON_SIDE ? s->grid.width : WT_RECON_SIDE,
                            s->grid.height < WT_RECON_SIDE ? s->grid.height : WT_RECON_SIDE};
    s->unit_count = wt_known_units(call, &s->grid, s->units);
    s->has_reach = s->has_threat = false;
    s->walk_count = 0;
    memset(s->forecasts, 0xff, sizeof s->forecasts);
    memset(s->marks, 0, (size_t)s->window.width * s->window.height);
    for (const wt_unit_seen *unit = s->units; unit && unit < s->units + s->unit_count; unit++) {
        uint32_t near[8];
        mark(s, unit->cell, unit->attitude == WT_HOSTILE ? WITS_FOE : WITS_FRIEND);
        for (uint32_t i = unit->attitude == WT_HOSTILE ? wt_grid_neighbours(&s->grid, unit->cell, near) : 0; i-- > 0;)
            mark(s, near[i], WT_IN_ZONE);
    }
    return s;
}

static void flow(wt_recon *s, wt_flow f, uint32_t start)
{
    f.window = s->window;
    f.heap = s->heap;
    f.places = s->places;
    wt_grid_flow(&s->grid, &f, start, WT_NONE);
}

const float *wt_reach_map(wt_recon *s)
{
    if (s->has_reach)
        return s->reach;
    s->has_reach = true;
    const uint32_t own = index_of(s, s->own_cell);
    if (own != WT_NONE)
        flow(s, (wt_flow){.marks = s->marks, .costs = s->reach, .limit = WT_UNREACHED}, s->own_cell);
    for (uint32_t i = 0; i < s->window.width * s->window.height; i++)
        if (own == WT_NONE || (i != own && (s->marks[i] & WITS_FRIEND)))
            s->reach[i] = WT_UNREACHED;
    return s->reach;
}

float wt_reach_of(wt_recon *s, uint32_t cell)
{
    const uint32_t index = index_of(s, cell);
    return index == WT_NONE ? WT_UNREACHED : wt_reach_map(s)[index];
}

float wt_walk_between(wt_recon *s, uint32_t from, uint32_t to)
{
    if (index_of(s, from) == WT_NONE || index_of(s, to) == WT_NONE)
        return WT_UNREACHED;
    uint32_t map = 0;
    while (map < s->walk_count && map < WT_WALK_MAPS && s->walk_goals[map] != to)
        map++;
    if (map == s->walk_count || map == WT_WALK_MAPS) {
        map = s->walk_count++ % WT_WALK_MAPS;
        s->walk_goals[map] = to;
        flow(s, (wt_flow){.costs = s->walks[map], .limit = WT_UNREACHED, .inwards = true}, to);
    }
    return s->walks[map][index_of(s, from)];
}

float wt_estimate(wits_call *call, uint32_t trait, wits_entity other)
{
    if (call->estimating)
        return 0;
    /* Without a lane it cannot lead back to the maps that it is for. */
    wits_call reader = *call;
    reader.lane = NULL;
    reader.candidate = other;
    reader.estimating = true;
    return wt_clamp(wt_trait(&reader, trait), 0, 1e6f);
}

/* Into `spare`: what it costs a foe to walk to each cell in one turn. The unit itself is left out, since it is about to
 * move. */
static void flow_foe(wits_call *call, wt_recon *s, const wt_unit_seen *foe)
{
    uint8_t marks[WT_RECON_CELLS];
    for (uint32_t i = 0; i < s->window.width * s->window.height; i++)
        marks[i] = s->marks[i] & WITS_FRIEND ? WITS_FOE : 0;
    flow(s, (wt_flow){.marks = marks, .costs = s->spare, .limit = wt_estimate(call, WT_AMOUNT_foe_points, foe->entity)},
         foe->cell);
}

static uint32_t below(uint32_t middle, uint32_t range)
{
    return middle > range ? middle - range : 0;
}

/* Marks in `places` the cells that can be struck from one. */
static void mark_struck(wt_recon *s, uint32_t column, uint32_t row, uint32_t range)
{
    const wt_window w = s->window;
    const uint32_t from = (w.top + row) * s->grid.width + w.left + column;
    for (uint32_t y = below(row, range); y <= row + range && y < w.height; y++)
        for (uint32_t x = below(column, range); x <= column + range && x < w.width; x++) {
            const uint32_t cell = (w.top + y) * s->grid.width + w.left + x;
            if (!s->places[y * w.width + x] && cell != from && wt_grid_steps(&s->grid, from, cell) <= range)
                s->places[y * w.width + x] = range <= 1 || wt_grid_sees(&s->grid, from, cell);
        }
}

static void add_threat(wits_call *call, wt_recon *s, const wt_unit_seen *foe)
{
    const uint32_t count = s->window.width * s->window.height;
    const uint32_t range = (uint32_t)wt_estimate(call, WT_AMOUNT_foe_range, foe->entity);
    const float strength = wt_estimate(call, WT_AMOUNT_strength, foe->entity);
    flow_foe(call, s, foe);
    memset(s->places, 0, count * sizeof *s->places);
    for (uint32_t y = 0; y < s->window.height; y++)
        for (uint32_t x = 0; x < s->window.width; x++)
            if (s->spare[y * s->window.width + x] < WT_UNREACHED)
                mark_struck(s, x, y, range);
    for (uint32_t i = 0; i < count; i++)
        s->threat[i] += s->places[i] ? strength : 0;
}

float wt_threat_to(wits_call *call, wt_recon *s, uint32_t cell)
{
    if (!s->has_threat) {
        memset(s->threat, 0, (size_t)s->window.width * s->window.height * sizeof *s->threat);
        for (uint32_t i = 0; i < s->unit_count; i++)
            if (s->units[i].attitude == WT_HOSTILE)
                add_threat(call, s, &s->units[i]);
    }
    s->has_threat = true;
    return index_of(s, cell) == WT_NONE ? 0 : s->threat[index_of(s, cell)];
}

uint32_t wt_forecast(wits_call *call, wt_recon *s, const wt_unit_seen *foe)
{
    uint32_t *known = &s->forecasts[foe - s->units];
    if (*known != WT_NONE)
        return *known;
    uint32_t prey = s->own_cell;
    for (const wt_unit_seen *u = s->units; u && u < s->units + s->unit_count; u++)
        if (u->attitude == WT_FRIENDLY &&
            (prey == WT_NONE || wt_grid_steps(&s->grid, u->cell, foe->cell) < wt_grid_steps(&s->grid, prey, foe->cell)))
            prey = u->cell;
    *known = foe->cell;
    if (prey == WT_NONE || foe->attitude != WT_HOSTILE)
        return *known;
    const uint32_t range = (uint32_t)wt_estimate(call, WT_AMOUNT_foe_range, foe->entity);
    flow_foe(call, s, foe);
    float least = 2 * WT_UNREACHED;
    for (uint32_t i = 0; i < s->window.width * s->window.height; i++) {
        const uint32_t cell = wt_window_cell(&s->grid, s->window, i);
        if (s->spare[i] == WT_UNREACHED || cell == prey || (cell != foe->cell && (s->marks[i] & WITS_FOE)))
            continue;
        /* It stops as soon as it is in range. */
        float left = wt_grid_steps(&s->grid, cell, prey) <= range ? 0 : wt_walk_between(s, cell, prey);
        if (left * 16 + s->spare[i] < least) {
            least = left * 16 + s->spare[i];
            *known = cell;
        }
    }
    return *known;
}
