/* The calls of wits/movement.h. */
#include "core/error.h"
#include "core/maths.h"
#include "core/origin.h"
#include "move/mover.h"
#include "move/tiles.h"
#include "move/walk.h"
#include "world/commands.h"

wits_result wt_world_reshape(wits_world *world, wt_sim *sim)
{
    const uint64_t mode = wt_float_mode_enter();
    const wits_result result = wt_grounds_rebuild(sim, &world->error);
    wt_float_mode_leave(mode);
    return result;
}

void wits_tile_defaults(wits_tile *tile, size_t size)
{
    wt_def_write(tile, size, &(wits_tile){0}, sizeof *tile);
}

wits_result wt_accept_tile(wits_world *world, const wits_tile *given, wits_tile *tile)
{
    if (!wt_def_read(tile, sizeof *tile, given, &world->error))
        return WITS_ERROR_ARGUMENT;
    const wt_sim *sim = &world->state->sim;
    const uint32_t archetype = WT_FIND(&sim->tables, archetypes, wits_name_of(tile->archetype));
    if (tile->archetype && (archetype == WT_NONE || sim->tables.archetypes[archetype].gait == WT_NONE))
        return wt_unknown_name(world, "walking archetype", tile->archetype);
    if (tile->polygons.polygon_count == 0 || !wt_frame_exists(sim, tile->frame))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "a tile needs polygons, and a frame that has been set");
    wits_navmesh *alone = wits_navmesh_create(
        &(wits_navmesh_def){sizeof(wits_navmesh_def), tile->polygons, sim->allocator}, &world->error);
    const wits_result result = alone ? WITS_OK : (wits_result)world->error.result;
    wits_navmesh_destroy(alone);
    return result;
}

wits_result wt_command_add_tile(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    wits_tile tile = {0};
    wits_result result = wt_accept_tile(world, command->def, &tile);
    if (result != WITS_OK)
        return result;
    const wits_handle handle = wt_new_handle(sim);
    const wt_edit edit = {.first = handle, .last = handle, .frames = tile.frame != 0};
    result = wt_tile_add(sim, &tile, handle) ? wt_grounds_patch(sim, &edit, &world->error) : wt_out_of_memory(world);
    if (result == WITS_OK) {
        command->handle = handle;
        return WITS_OK;
    }
    sim->clock.handles--;
    if (wt_tile_remove(sim, handle)) {
        sim->lists[WT_LIST_CHANGES].count -= 2;
        wt_grounds_patch(sim, &edit, NULL);
    }
    return result;
}

wits_handle wits_add_tile(wits_world *world, const wits_tile *tile)
{
    wt_command command = {WT_COMMAND_add_tile, .def = tile};
    wt_command_run(world, &command);
    return command.handle;
}

const wits_navmesh *wits_world_navmesh(const wits_world *world, const char *archetype, uint32_t frame)
{
    if (wt_world_ready(world) != WITS_OK)
        return NULL;
    const wt_sim *sim = &world->state->sim;
    const uint32_t index = WT_FIND(&sim->tables, archetypes, wits_name_of(archetype));
    const wt_ground *ground = index == WT_NONE ? NULL : wt_ground_at(sim, sim->tables.archetypes[index].gait, frame);
    return ground ? ground->mesh : NULL;
}

wits_result wt_command_set_water_level(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    wt_list *water = &sim->lists[WT_LIST_WATER];
    if (!(fabsf(command->value->as.number) <= WT_MAX_COORDINATE))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "the water's level must be finite, and within 1e7 of 0");
    if (water->count == 0 && !wt_list_insert(sim, water, 0))
        return wt_out_of_memory(world);
    *(float *)water->items = command->value->as.number + sim->clock.origin.y;
    return WITS_OK;
}

wits_result wits_set_water_level(wits_world *world, float height)
{
    return wt_command_run(
        world, &(wt_command){WT_COMMAND_set_water_level, .value = (wits_value[]){wits_number_value(height)}});
}

bool wits_get_water_level(const wits_world *world, float *height)
{
    float level = 0;
    const bool wet = wt_world_ready(world) == WITS_OK && wt_water_level(&world->state->sim, &level);
    if (height)
        *height = wet ? level - world->state->sim.clock.origin.y : level;
    return wet;
}

wits_result wits_get_world_pose(const wits_world *world, wits_entity entity, wits_pose *pose)
{
    const wits_result result = wits_get_pose(world, entity, pose);
    if (result == WITS_OK && pose->frame)
        *pose = wt_pose_to_game(&world->state->sim, wt_world_pose(&world->state->sim, pose));
    return result;
}

static wits_result open_mover(const wits_world *world, wits_entity entity, wits_call *call)
{
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    if (!wt_call_peek(call, &world->state->sim, entity))
        return WITS_ERROR_GONE;
    return wt_has_part(call, WT_PART_MOVER) ? WITS_OK : WITS_ERROR_ARGUMENT;
}

static wits_vec3 in_world(const wits_call *call, wits_vec3 point)
{
    return wt_point_to_game(call->sim, wt_resolve(call->sim, (wits_place){point, wt_mover_of(call)->frame}).point);
}

static bool has_path(const wits_call *call)
{
    return wt_mover_of(call)->path.count > 0 && wt_has_driver(call);
}

static wits_progress progress_of(const wits_call *call)
{
    const wt_mover *mover = wt_mover_of(call);
    if (mover->crossing.active || mover->manners.yielding)
        return mover->crossing.active ? WITS_CROSSING : WITS_YIELDING;
    return has_path(call) ? WITS_UNDER_WAY : mover->request.pending ? WITS_AWAITING_PATH : WITS_STANDING;
}

wits_result wits_get_movement(const wits_world *world, wits_entity entity, wits_movement *movement)
{
    wits_call call;
    const wits_result result = movement ? open_mover(world, entity, &call) : WITS_ERROR_ARGUMENT;
    if (result != WITS_OK)
        return result;
    const wt_mover *mover = wt_mover_of(&call);
    const wt_crossing crossing = mover->crossing.active ? mover->crossing : (wt_crossing){0};
    const wits_vec3 position = wt_footing_at(&call, wt_pose_of(&call)).pose.position;
    *movement = (wits_movement){crossing.fixture,
                                progress_of(&call),
                                crossing.way,
                                in_world(&call, crossing.from),
                                in_world(&call, crossing.to),
                                in_world(&call, mover->trip.goal.point),
                                has_path(&call) ? wt_path_left(&mover->path, position) : 0,
                                wt_resolve_direction(call.sim, mover->velocity, mover->frame),
                                wt_length(mover->velocity),
                                mover->turn_rate,
                                mover->searches};
    if (wt_is_craft(&call)) {
        const wt_pilot *pilot = wt_pilot_of(&call);
        movement->medium = pilot->stage == WT_ALIGHTED ? WITS_MEDIUM_LAND : wt_archetype_of(&call)->medium;
        movement->avoiding = pilot->tactic.lasts > 0;
        if (has_path(&call))
            movement->distance_left =
                wt_way_left(&(wt_voyage){&mover->path}, &(wt_motion){position, .next = mover->path.next});
    }
    return WITS_OK;
}

uint32_t wits_get_path(const wits_world *world, wits_entity entity, wits_vec3 *points, uint32_t capacity)
{
    wits_call call;
    if (open_mover(world, entity, &call) != WITS_OK || !has_path(&call))
        return 0;
    const wt_path *path = &wt_mover_of(&call)->path;
    for (uint32_t i = 0; points && i < capacity && path->next + i < path->count; i++)
        points[i] = in_world(&call, path->points[path->next + i]);
    return path->count - path->next;
}
