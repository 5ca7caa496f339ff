/* The calls of wits/chunks.h. A chunk is checked whole before any of it is added, and the grounds change once. */
#include "wits/chunks.h"

#include "core/error.h"
#include "core/maths.h"
#include "move/ground.h"
#include "move/routes.h"
#include "move/shaping.h"
#include "move/tiles.h"
#include "nav/boxes.h"
#include "tactics/chunks.h"
#include "world/commands.h"

#include <string.h>

enum {
    MOST_PARTS = 1 << 20 /* of each kind */
};

static const wits_vec3 LEVEL = {0, 0, 0}; /* the origin of a chunk's places */

void wits_chunk_defaults(wits_chunk *chunk, size_t size)
{
    wt_def_write(chunk, size, &(wits_chunk){0}, sizeof *chunk);
}

/* An array of definitions is spaced as the game was compiled, which the first one's size tells. */
static const void *def_at(const void *defs, uint32_t index)
{
    return (const char *)defs + (size_t)index * *(const uint32_t *)defs;
}

/* Puts the part's name before the error that it has left. */
static wits_result blame(wits_world *world, const char *part, uint32_t index)
{
    const wits_error fault = world->error;
    return wt_fail(&world->error, fault.result, "%s %u of the chunk: %.200s", part, (unsigned)index, fault.message);
}

static wt_cover cover_of(const wits_cover *given)
{
    return (wt_cover){given->hide, given->fire, given->facing, given->kind};
}

static wits_result check_route(wits_world *world, const wits_chunk *chunk, uint32_t index)
{
    const wt_list *set = &world->state->sim.lists[WT_LIST_ROUTES];
    wits_route route;
    if (wt_accept_route(world, def_at(chunk->routes, index), LEVEL, &route) != WITS_OK)
        return WITS_ERROR_ARGUMENT;
    const wits_name name = wits_name_of(route.name);
    bool taken = wt_find(set->items, set->count, set->size, name) != WT_NONE;
    for (uint32_t i = 0; i < index; i++)
        taken |= wits_name_of(((const wits_route *)def_at(chunk->routes, i))->name) == name;
    if (taken || route.count == 0)
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "'%.60s' %s", route.name,
                       taken ? "is the name of a route that is already set" : "has no waypoints");
    return WITS_OK;
}

static wits_result check(wits_world *world, const wits_chunk *c)
{
    if ((c->tile_count && !c->tiles) || (c->fixture_count && !c->fixtures) || (c->cover_count && !c->covers) ||
        (c->route_count && !c->routes) ||
        (c->tile_count | c->fixture_count | c->cover_count | c->route_count) >= MOST_PARTS)
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                       "a chunk needs an array for each count that is not 0, and counts below %d", MOST_PARTS);
    for (uint32_t i = 0; i < c->tile_count; i++)
        if (wt_accept_tile(world, def_at(c->tiles, i), &(wits_tile){0}) != WITS_OK)
            return blame(world, "tile", i);
    for (uint32_t i = 0; i < c->fixture_count; i++)
        if (wt_accept_fixture(world, def_at(c->fixtures, i), LEVEL, &(wt_fixture){0}) != WITS_OK)
            return blame(world, "fixture", i);
    for (uint32_t i = 0; i < c->cover_count; i++) {
        const char *fault = wt_cover_fault((wt_cover[]){cover_of(&c->covers[i])});
        if (fault)
            return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "cover %u of the chunk: %s", (unsigned)i, fault);
    }
    for (uint32_t i = 0; i < c->route_count; i++)
        if (check_route(world, c, i) != WITS_OK)
            return blame(world, "route", i);
    return WITS_OK;
}

/* For all but the tiles, and for the changes that taking it all back would note. */
static bool make_room(wt_sim *sim, const wits_chunk *c)
{
    size_t waypoints = 0;
    for (uint32_t i = 0; i < c->route_count; i++)
        waypoints += ((const wits_route *)def_at(c->routes, i))->count;
    wt_list *lists = sim->lists;
    return wt_list_reserve(sim, &lists[WT_LIST_CHUNKS], 1) &&
           wt_list_reserve(sim, &lists[WT_LIST_FIXTURES], c->fixture_count) &&
           wt_list_reserve(sim, &lists[WT_LIST_CHUNK_COVERS], c->cover_count) &&
           wt_list_reserve(sim, &lists[WT_LIST_CHUNK_ROUTES], c->route_count) &&
           wt_list_reserve(sim, &lists[WT_LIST_ROUTES], (size_t)c->route_count + 1) &&
           wt_list_reserve(sim, &lists[WT_LIST_WAYPOINTS], waypoints) &&
           wt_list_reserve(sim, &lists[WT_LIST_CHANGES], 2 * ((size_t)c->tile_count + c->fixture_count));
}

static void *append(wt_sim *sim, wt_list_id id)
{
    return wt_list_at(&sim->lists[id], sim->lists[id].count++);
}

/* The tiles and the fixtures. False when out of memory. */
static bool add_ground(wits_world *world, const wits_chunk *c, wt_edit *edit)
{
    wt_sim *sim = &world->state->sim;
    for (uint32_t i = 0; i < c->tile_count; i++) {
        wits_tile tile = {0};
        wt_def_read(&tile, sizeof tile, def_at(c->tiles, i), NULL);
        edit->last = wt_new_handle(sim);
        edit->frames |= tile.frame != 0;
        if (!wt_tile_add(sim, &tile, edit->last))
            return false;
    }
    for (uint32_t i = 0; i < c->fixture_count; i++) {
        wt_fixture fixture = {0};
        wt_accept_fixture(world, def_at(c->fixtures, i), LEVEL, &fixture);
        edit->last_fixture = fixture.handle = wt_new_handle(sim);
        wt_place_fixture(sim, &fixture);
        wt_note_fixture(sim, &fixture, true);
        *(wt_fixture *)append(sim, WT_LIST_FIXTURES) = fixture;
        edit->fixtures |= wt_shapes_ground(&fixture.def);
        edit->frames |= fixture.def.kind == WITS_FIXTURE_DECK;
    }
    return true;
}

/* The records of a sorted list whose handles are in a span. */
static wt_range span_of(const wt_list *list, wits_handle first, wits_handle last)
{
    const uint32_t at = wt_list_search(list, first);
    return (wt_range){at, wt_list_search(list, last + 1) - at};
}

static void cut_out(wt_list *list, wt_range span)
{
    list->count -= span.count;
    if (span.count > 0)
        memmove(wt_list_at(list, span.first), wt_list_at(list, span.first + span.count),
                (size_t)(list->count - span.first) * list->size);
}

/* It needs room for a change for each handle. */
static wt_edit remove_ground(wt_sim *sim, wits_handle first, wits_handle last)
{
    wt_list *fixtures = &sim->lists[WT_LIST_FIXTURES];
    const wt_range span = span_of(fixtures, first, last);
    wt_edit edit = {.first = first, .last = first, .last_fixture = last};
    for (uint32_t i = span.first; i < span.first + span.count; i++) {
        const wt_fixture *fixture = wt_list_at(fixtures, i);
        wt_note_fixture(sim, fixture, false);
        edit.fixtures |= wt_shapes_ground(&fixture->def);
    }
    cut_out(fixtures, span);
    for (wits_handle handle = last; handle > first; handle -= WT_HANDLE_STEP)
        if (wt_tile_remove(sim, handle) && handle > edit.last)
            edit.last = handle;
    return edit;
}

static void add_the_rest(wits_world *world, const wits_chunk *c, wits_handle handle)
{
    wt_sim *sim = &world->state->sim;
    wt_box box = wt_box_at(c->cover_count > 0 ? c->covers[0].hide : (wits_vec3){0}, 0);
    for (uint32_t i = 0; i < c->cover_count; i++) {
        wt_cover cover = cover_of(&c->covers[i]);
        cover.facing = wt_unit(wt_flat(cover.facing));
        *(wt_chunk_cover *)append(sim, WT_LIST_CHUNK_COVERS) = (wt_chunk_cover){handle, cover};
        wt_box_include(&box, cover.hide);
    }
    for (uint32_t i = 0; i < c->route_count; i++) {
        wits_route route;
        wt_accept_route(world, def_at(c->routes, i), LEVEL, &route);
        wt_route_set(sim, &route, LEVEL);
        *(wt_chunk_route *)append(sim, WT_LIST_CHUNK_ROUTES) = (wt_chunk_route){handle, wits_name_of(route.name)};
    }
    *(wt_chunk *)append(sim, WT_LIST_CHUNKS) =
        (wt_chunk){handle, sim->clock.handles * WT_HANDLE_STEP, box.low, box.high};
}

wits_result wt_command_attach_chunk(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    wits_chunk chunk = {0};
    wits_result result =
        wt_def_read(&chunk, sizeof chunk, command->def, &world->error) ? check(world, &chunk) : WITS_ERROR_ARGUMENT;
    if (result != WITS_OK || !make_room(sim, &chunk))
        return result != WITS_OK ? result : wt_out_of_memory(world);
    const uint32_t changes = sim->lists[WT_LIST_CHANGES].count;
    const wits_handle handle = wt_new_handle(sim);
    wt_edit edit = {.first = handle, .last = handle};
    result = add_ground(world, &chunk, &edit) ? wt_grounds_patch(sim, &edit, &world->error) : wt_out_of_memory(world);
    if (result == WITS_OK) {
        add_the_rest(world, &chunk, handle);
        command->handle = handle;
        return WITS_OK;
    }
    edit = remove_ground(sim, handle, sim->clock.handles * WT_HANDLE_STEP);
    sim->clock.handles = handle / WT_HANDLE_STEP - 1;
    sim->lists[WT_LIST_CHANGES].count = changes;
    wt_grounds_patch(sim, &edit, NULL);
    return result;
}

wits_handle wits_attach_chunk(wits_world *world, const wits_chunk *chunk)
{
    wt_command command = {WT_COMMAND_attach_chunk, .def = chunk};
    wt_command_run(world, &command);
    return command.handle;
}

wits_result wt_command_detach_chunk(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    const wits_handle handle = command->handle;
    const wt_chunk *chunk = wt_find_chunk(sim, handle);
    if (!chunk)
        return wt_fail(&world->error, WITS_ERROR_GONE, "the chunk is not attached, or no longer is");
    if (!wt_list_reserve(sim, &sim->lists[WT_LIST_CHANGES], (chunk->last - handle) / WT_HANDLE_STEP))
        return wt_out_of_memory(world);
    const wt_edit edit = remove_ground(sim, handle, chunk->last);
    const wt_list *routes = &sim->lists[WT_LIST_CHUNK_ROUTES];
    const wt_range own = span_of(routes, handle, handle);
    for (uint32_t i = own.first; i < own.first + own.count; i++)
        wt_route_forget(sim, ((const wt_chunk_route *)routes->items)[i].name);
    for (int id = WT_LIST_CHUNKS; id <= WT_LIST_CHUNK_ROUTES; id++)
        cut_out(&sim->lists[id], span_of(&sim->lists[id], handle, handle));
    /* The chunk has gone whatever comes of this, and the next step tries again. */
    wt_grounds_patch(sim, &edit, NULL);
    return WITS_OK;
}

wits_result wits_detach_chunk(wits_world *world, wits_handle chunk)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_detach_chunk, .handle = chunk});
}
