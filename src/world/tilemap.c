/* The calls of wits/tilemap.h. */
#include "nav/tilemap.h"

#include "core/error.h"
#include "core/maths.h"
#include "move/ground.h"
#include "move/shaping.h"
#include "world/commands.h"

#include <string.h>

static const wits_tilemap DEFAULTS = {.cell_size = 1, .cell_pixels = 16};

void wits_tilemap_defaults(wits_tilemap *map, size_t size)
{
    wt_def_write(map, size, &DEFAULTS, sizeof DEFAULTS);
}

static wits_result accept_map(wits_world *world, const void *def, wits_tilemap *given, wt_tilemap *map)
{
    if (!wt_def_read(given, sizeof *given, def, &world->error))
        return WITS_ERROR_ARGUMENT;
    *map = (wt_tilemap){given->width, given->height, given->cell_size, given->cell_pixels, given->origin, true};
    if (wt_tilemap_fault(map))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "%s", wt_tilemap_fault(map));
    for (uint32_t i = 0; given->cells && i < map->width * map->height; i++)
        if (given->cells[i] > WITS_BLOCKS_BOTH)
            return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                           "the cell in column %u of row %u is %u, which is not a wits_blocking",
                           (unsigned)(i % map->width), (unsigned)(i / map->width), (unsigned)given->cells[i]);
    return WITS_OK;
}

/* It needs room for one more change. */
static void note_change(wt_sim *sim, wits_vec3 low, wits_vec3 high, bool only_closes)
{
    wt_list *changes = &sim->lists[WT_LIST_CHANGES];
    *(wt_change *)wt_list_at(changes, changes->count++) = (wt_change){low, high, 0, only_closes};
}

wits_result wt_command_set_tilemap(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    wt_list *maps = &sim->lists[WT_LIST_TILEMAP], *words = &sim->lists[WT_LIST_TILEMAP_WORDS];
    wits_tilemap given = DEFAULTS;
    wt_tilemap map = {0};
    if (command->def && accept_map(world, command->def, &given, &map) != WITS_OK)
        return WITS_ERROR_ARGUMENT;
    const uint32_t count = wt_tilemap_words(&map);
    if (!wt_list_reserve(sim, maps, 1) ||
        !wt_list_reserve(sim, words, count - (count < words->count ? count : words->count)) ||
        !wt_list_reserve(sim, &sim->lists[WT_LIST_CHANGES], 1))
        return wt_out_of_memory(world);
    maps->count = command->def != NULL;
    *(wt_tilemap *)maps->items = map;
    words->count = count;
    if (count > 0)
        memset(words->items, 0, count * sizeof(uint32_t));
    for (uint32_t i = 0; given.cells && i < map.width * map.height; i++)
        wt_tilemap_put(words->items, i, given.cells[i]);
    const wits_vec3 far = {WT_MAX_COORDINATE, WT_MAX_COORDINATE, WT_MAX_COORDINATE};
    note_change(sim, wt_scale(far, -1), far, false);
    /* The map has changed whatever comes of this, and the next step tries again. */
    wt_grounds_rebuild(sim, NULL);
    return WITS_OK;
}

wits_result wits_set_tilemap(wits_world *world, const wits_tilemap *map)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_tilemap, .def = map});
}

wits_result wits_get_tilemap(const wits_world *world, wits_tilemap *map)
{
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    wits_tilemap full = DEFAULTS;
    if (!wt_def_read(&full, sizeof full, map, NULL))
        return WITS_ERROR_ARGUMENT;
    const wt_tilemap *own = wt_tilemap_of(&world->state->sim);
    if (!own)
        return WITS_ERROR_GONE;
    full = (wits_tilemap){0, own->width, own->height, own->cell_size, own->cell_pixels, own->origin};
    wt_def_write(map, map->size, &full, sizeof full);
    return WITS_OK;
}

static wits_vec3 corner_of(const wt_tilemap *map, uint32_t column, uint32_t row)
{
    return wt_along(map->origin, (wits_vec3){(float)column, 0, (float)row}, map->cell_size);
}

wits_result wt_command_fill_tilemap(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    const wt_window *w = command->def;
    const uint32_t blocks = command->number;
    if (!wt_tilemap_of(sim))
        return wt_fail(&world->error, WITS_ERROR_GONE, "the world has no tile map");
    wt_tilemap *map = sim->lists[WT_LIST_TILEMAP].items;
    uint32_t *words = sim->lists[WT_LIST_TILEMAP_WORDS].items;
    if (w->left >= map->width || w->top >= map->height || w->width > map->width - w->left ||
        w->height > map->height - w->top)
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                       "%u by %u cells from column %d of row %d do not lie within the tile map, which is %u by %u",
                       (unsigned)w->width, (unsigned)w->height, (int)w->left, (int)w->top, (unsigned)map->width,
                       (unsigned)map->height);
    if (blocks > WITS_BLOCKS_BOTH)
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "%u is not a wits_blocking", (unsigned)blocks);
    if (!wt_list_reserve(sim, &sim->lists[WT_LIST_CHANGES], 1))
        return wt_out_of_memory(world);
    uint32_t changed = 0;
    for (uint32_t row = w->top; row < w->top + w->height; row++)
        for (uint32_t column = w->left; column < w->left + w->width; column++) {
            changed |= wt_tilemap_cell(map, words, (int32_t)column, (int32_t)row) ^ blocks;
            wt_tilemap_put(words, row * map->width + column, blocks);
        }
    map->changed |= changed != 0;
    if (changed & WITS_BLOCKS_WALKING) {
        /* A grown cell's corners reach farther than the margin that routing allows for. */
        float widest = 0;
        for (uint32_t i = 0; i < sim->tables.count.gaits; i++)
            widest = wt_max(widest, sim->tables.gaits[i].radius);
        const wits_vec3 margin = {widest / 2, 0, widest / 2};
        note_change(sim, wt_sub(corner_of(map, w->left, w->top), margin),
                    wt_add(corner_of(map, w->left + w->width, w->top + w->height), margin),
                    blocks & WITS_BLOCKS_WALKING);
        wt_grounds_patch(sim, &(wt_edit){.cells = *w}, NULL);
    }
    return WITS_OK;
}

wits_result wits_fill_tilemap(wits_world *world, int32_t column, int32_t row, uint32_t width, uint32_t height,
                              uint32_t blocks)
{
    const wt_window window = {(uint32_t)column, (uint32_t)row, width, height};
    return wt_command_run(world, &(wt_command){WT_COMMAND_fill_tilemap, .def = &window, .number = blocks});
}

static const wt_tilemap *map_or_metres(const wits_world *world)
{
    static const wt_tilemap metres = {.cell_size = 1, .cell_pixels = 1};
    return world && wt_tilemap_of(&world->state->sim) ? wt_tilemap_of(&world->state->sim) : &metres;
}

uint32_t wits_tilemap_at(const wits_world *world, int32_t column, int32_t row)
{
    return world ? wt_tilemap_cell(map_or_metres(world), world->state->sim.lists[WT_LIST_TILEMAP_WORDS].items, column,
                                   row)
                 : WITS_BLOCKS_WALKING;
}

wits_vec3 wits_from_pixels(const wits_world *world, wits_pixels point)
{
    const wt_tilemap *map = map_or_metres(world);
    return wt_along(wt_sub(map->origin, wits_get_origin(world)), (wits_vec3){point.x, 0, point.y},
                    map->cell_size / map->cell_pixels);
}

wits_pixels wits_to_pixels(const wits_world *world, wits_vec3 point)
{
    const wt_tilemap *map = map_or_metres(world);
    const wits_vec3 offset =
        wt_scale(wt_sub(point, wt_sub(map->origin, wits_get_origin(world))), map->cell_pixels / map->cell_size);
    return (wits_pixels){offset.x, offset.z};
}
