/* The commands that make, change and remove entities. */
#include "core/error.h"
#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"
#include "mind/brain.h"
#include "move/mover.h"
#include "sense/perceive.h"
#include "world/commands.h"
#include "world/records.h"

static wits_result add_entity(wits_world *world, uint32_t archetype, const wt_agent *who, const wits_pose *given,
                              wits_entity *entity)
{
    wt_sim *sim = &world->state->sim;
    wits_pose pose = {0};
    if (wt_accept_pose(world, given, &pose) != WITS_OK)
        return WITS_ERROR_ARGUMENT;
    if (sim->clock.entity_count >= world->def.max_entities)
        return wt_fail(&world->error, WITS_ERROR_FULL, "the world is at its limit of %u entities",
                       world->def.max_entities);
    if (!wt_sim_reserve_slots(sim, sim->clock.slot_count + 1) ||
        !wt_sim_reserve_rows(sim, archetype, sim->pools[archetype].count + 1))
        return wt_out_of_memory(world);
    uint32_t index = wt_sim_take_slot(sim);
    wt_dress(&sim->tables, &sim->pools[archetype].layout, wt_sim_add_record(sim, index, archetype), who, false);
    sim->trace_levels[index] = world->trace_level;
    wits_call call;
    wt_call_open(&call, sim, index, NULL);
    *wt_pose_of(&call) = pose;
    if (wt_has_part(&call, WT_PART_MOVER))
        wt_mover_of(&call)->home = (wits_place){pose.position, pose.frame};
    wt_sim_schedule(sim, call.agent);
    *entity = wt_entity_at(sim, index);
    return WITS_OK;
}

wits_result wt_command_spawn(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    uint32_t archetype = WT_FIND(&world->state->sim.tables, archetypes, wits_name_of(command->name));
    if (archetype == WT_NONE)
        return wt_unknown_name(world, "archetype", command->name);
    return add_entity(world, archetype, &(wt_agent){0}, command->pose ? command->pose : &(wits_pose){0},
                      &command->entity);
}

wits_entity wits_spawn(wits_world *world, const char *archetype, const wits_pose *pose)
{
    wt_command command = {WT_COMMAND_spawn, .name = archetype, .pose = pose};
    wt_command_run(world, &command);
    return command.entity;
}

/* A spot within the entry's spread that can be reached from its centre: on the ground, or level with it in the open. */
static wits_vec3 scatter(const wt_state *state, const wt_cast_entry *entry, uint32_t member)
{
    const wt_ground *ground =
        wt_ground_at(&state->sim, state->sim.tables.archetypes[entry->archetype].gait, entry->frame);
    const wt_archetype *a = &state->sim.tables.archetypes[entry->archetype];
    const wits_octree *octree = a->medium == WITS_MEDIUM_LAND ? NULL : state->pack->octrees[a->bulk];
    octree = octree && wits_octree_cast(octree, entry->position, entry->position) == 1 ? octree : NULL;
    const wits_navmesh *mesh = ground && !octree ? ground->mesh : NULL;
    wits_nav_point centre = {entry->position, WT_NONE};
    if (mesh && !wits_navmesh_locate(mesh, entry->position, WITS_SNAP_DISTANCE, &centre))
        return entry->position;
    for (uint64_t attempt = 0; entry->spread > 0 && attempt < 32; attempt++) {
        float heading = 360 * wt_draw(state->sim.clock.seed, entry->name, member, attempt * 2);
        float distance = entry->spread * sqrtf(wt_draw(state->sim.clock.seed, entry->name, member, attempt * 2 + 1));
        wits_nav_point spot = {wt_add(centre.position, wt_scale(wits_heading_direction(heading), distance)), WT_NONE};
        if (octree && wits_octree_cast(octree, centre.position, spot.position) < 1)
            continue;
        if (!mesh || (wits_navmesh_locate(mesh, spot.position, WITS_SNAP_DISTANCE + distance / 4, &spot) &&
                      wt_flat_distance(spot.position, centre.position) <= entry->spread &&
                      wits_navmesh_connected(mesh, centre, spot)))
            return spot.position;
    }
    return centre.position;
}

wits_result wt_command_spawn_cast(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    uint32_t index = WT_FIND(&sim->tables, cast, wits_name_of(command->name));
    if (index == WT_NONE)
        return wt_unknown_name(world, "cast entry", command->name);
    const wt_cast_entry *entry = &sim->tables.cast[index];
    wt_agent who = {.rank = entry->rank, .cast = entry->name, .member = command->number};
    wits_pose pose = {.position = scatter(world->state, entry, command->number),
                      .forward = wits_heading_direction(entry->heading),
                      .frame = entry->frame};
    wits_result result = add_entity(world, entry->archetype, &who, &pose, &command->entity);
    if (result == WITS_OK && command->number == 0)
        sim->cast[index] = command->entity;
    return result;
}

wits_entity wits_spawn_cast(wits_world *world, const char *name, uint32_t member)
{
    wt_command command = {WT_COMMAND_spawn_cast, .name = name, .number = member};
    wt_command_run(world, &command);
    return command.entity;
}

wits_result wt_command_despawn(wits_world *world, wt_command *command, wits_call *call)
{
    wt_sim *sim = &world->state->sim;
    uint32_t index = wt_entity_index(command->entity);
    wt_brain_stop(call, WITS_REASON_DESPAWNED);
    wt_sim_remove_record(sim, sim->slots[index]);
    wt_sim_free_slot(sim, index);
    call->agent = NULL;
    return WITS_OK;
}

wits_result wits_despawn(wits_world *world, wits_entity entity)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_despawn, entity});
}

wits_result wt_command_set_asleep(wits_world *world, wt_command *command, wits_call *call)
{
    (void)world;
    if (command->flag == (call->agent->asleep != 0))
        return WITS_OK;
    if (command->flag)
        wt_brain_stop(call, WITS_REASON_ASLEEP);
    call->agent->asleep = command->flag;
    if (command->flag)
        wt_close_senses(call, WITS_REASON_ASLEEP);
    wt_settle(call, true);
    return WITS_OK;
}

wits_result wits_set_asleep(wits_world *world, wits_entity entity, bool asleep)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_asleep, entity, .flag = asleep});
}

wits_result wt_command_restart(wits_world *world, wt_command *command, wits_call *call)
{
    (void)world, (void)command;
    wt_brain_stop(call, WITS_REASON_RELOADED);
    wt_wake_brain(call);
    return WITS_OK;
}

wits_result wt_command_set_rank(wits_world *world, wt_command *command, wits_call *call)
{
    wt_agent who = *call->agent;
    who.rank = wits_name_of(command->name);
    if (!wt_find_rank(&call->sim->tables, wt_archetype_of(call), who.rank))
        return wt_unknown_name(world, "rank of this archetype", command->name);

    wt_dress(&call->sim->tables, &call->pool->layout, (uint32_t *)call->agent, &who, true);
    wt_wake_brain(call);
    return WITS_OK;
}

wits_result wits_set_rank(wits_world *world, wits_entity entity, const char *rank)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_rank, entity, rank});
}

wits_result wt_command_set_archetype(wits_world *world, wt_command *command, wits_call *call)
{
    wt_sim *sim = &world->state->sim;
    uint32_t index = wt_entity_index(command->entity);
    uint32_t archetype = WT_FIND(&sim->tables, archetypes, wits_name_of(command->name));
    if (archetype == WT_NONE)
        return wt_unknown_name(world, "archetype", command->name);
    const wt_slot old_slot = sim->slots[index];
    if (archetype == old_slot.archetype)
        return WITS_OK;
    const wt_layout *from = &call->pool->layout;
    const wt_layout *to = &sim->pools[archetype].layout;
    uint32_t *baseline = wt_allocate(&sim->allocator, from->words, sizeof *baseline);
    if (!baseline || !wt_sim_reserve_rows(sim, archetype, sim->pools[archetype].count + 1)) {
        wt_release(&sim->allocator, baseline);
        return wt_out_of_memory(world);
    }
    if (from->archetype->brain_hash != to->archetype->brain_hash)
        wt_brain_stop(call, WITS_REASON_RELOADED);
    const uint32_t *old = (const uint32_t *)call->agent;
    wt_baseline(&sim->tables, call->pool, old, baseline);
    uint32_t *record = wt_sim_add_record(sim, index, archetype);
    wt_dress(&sim->tables, to, record, call->agent, false);
    for (const wt_field *field = from->fields; field < from->fields + from->field_count; field++)
        if (wt_is_carried(field, old, baseline))
            wt_carry(wt_layout_match(to, field), record, field, old);
    wt_release(&sim->allocator, baseline);
    wt_sim_remove_record(sim, old_slot);
    wt_call_open(call, sim, index, NULL);
    wt_settle(call, true);
    return WITS_OK;
}

wits_result wits_set_archetype(wits_world *world, wits_entity entity, const char *archetype)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_archetype, entity, archetype});
}
