/* The commands that make, change and remove entities. */
#include "core/error.h"
#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"
#include "group/hierarchy.h"
#include "group/spawning.h"
#include "mind/brain.h"
#include "mind/scenes.h"
#include "move/mover.h"
#include "sense/perceive.h"
#include "world/commands.h"
#include "world/records.h"

static bool is_full(const wt_sim *sim)
{
    return sim->clock.entity_count >= ((const wits_world *)sim->society->world)->def.max_entities;
}

/* WT_NONE if the world is full or out of memory. */
static uint32_t create(wt_sim *sim, uint32_t archetype, const wt_agent *who, const wits_pose *pose)
{
    if (is_full(sim))
        return WT_NONE;
    if (!wt_sim_reserve_slots(sim, sim->clock.slot_count + 1) ||
        !wt_sim_reserve_rows(sim, archetype, sim->pools[archetype].count + 1)) {
        sim->society->out_of_memory = true;
        return WT_NONE;
    }
    const uint32_t index = wt_sim_take_slot(sim);
    wt_dress(&sim->tables, &sim->pools[archetype].layout, wt_sim_add_record(sim, index, archetype), who, false);
    sim->trace_levels[index] = ((const wits_world *)sim->society->world)->trace_level;
    wits_call call;
    wt_call_open(&call, sim, index, NULL);
    *wt_pose_of(&call) = *pose;
    if (wt_has_part(&call, WT_PART_MOVER))
        wt_mover_of(&call)->home = (wits_place){pose->position, pose->frame};
    if (wt_has_part(&call, WT_PART_KIN))
        wt_kin_of(&call)->home = wt_world_pose(sim, pose).position;
    wt_sim_schedule(sim, call.agent);
    return index;
}

static uint32_t create_with_rank(wt_sim *sim, uint32_t archetype, wits_name rank, const wits_pose *pose)
{
    return create(sim, archetype, &(wt_agent){.rank = rank}, pose);
}

static void destroy(wt_sim *sim, uint32_t index)
{
    wits_call call = wt_attend(sim, index);
    wt_brain_stop(&call, WITS_REASON_DESPAWNED);
    wt_end_scenes(&call, NULL, WITS_REASON_DESPAWNED);
    if (wt_register_of(sim))
        wt_strike_off(sim, index);
    wt_sim_remove_record(sim, sim->slots[index]);
    wt_sim_free_slot(sim, index);
}

static void set_sleep(wits_call *call, wt_sleep cause, bool asleep)
{
    const uint32_t before = call->agent->asleep, after = asleep ? before | cause : before & ~(uint32_t)cause;
    if (after && !before)
        wt_brain_stop(call, WITS_REASON_ASLEEP);
    call->agent->asleep = after;
    if (after && !before)
        wt_close_senses(call, WITS_REASON_ASLEEP);
    if (!after != !before)
        wt_settle(call, true);
}

static void doze(wt_sim *sim, uint32_t index, bool asleep)
{
    if (((wt_peek_at(sim, index).agent->asleep & WT_DOZES) != 0) == asleep)
        return;
    wits_call call = wt_attend(sim, index);
    set_sleep(&call, WT_DOZES, asleep);
    wt_dismiss(sim, &call);
}

static bool recast(wt_sim *sim, uint32_t index, uint32_t archetype)
{
    const wt_slot old_slot = sim->slots[index];
    const wt_layout *from = &sim->pools[old_slot.archetype].layout, *to = &sim->pools[archetype].layout;
    if (!wt_make_room(sim, &sim->society->phantom, from->words))
        return false;
    if (!wt_sim_reserve_rows(sim, archetype, sim->pools[archetype].count + 1)) {
        sim->society->out_of_memory = true;
        return false;
    }
    wits_call call = wt_attend(sim, index);
    if (from->archetype->brain_hash != to->archetype->brain_hash)
        wt_brain_stop(&call, WITS_REASON_RELOADED);
    wt_end_scenes(&call, to->archetype, WITS_REASON_RELOADED);
    const uint32_t *old = (const uint32_t *)call.agent;
    uint32_t *baseline = sim->society->phantom.items;
    wt_baseline(&sim->tables, call.pool, old, baseline);
    uint32_t *record = wt_sim_add_record(sim, index, archetype);
    wt_dress(&sim->tables, to, record, call.agent, false);
    for (const wt_field *field = from->fields; field < from->fields + from->field_count; field++)
        if (wt_is_carried(field, old, baseline))
            wt_carry(wt_layout_match(to, field), record, field, old);
    wt_sim_remove_record(sim, old_slot);
    call = wt_peek_at(sim, index);
    wt_settle(&call, true);
    wt_dismiss(sim, &call);
    return true;
}

const wt_registrar wt_world_registrar = {create_with_rank, destroy, recast, doze};

static wits_result say_why_not(wits_world *world)
{
    return is_full(&world->state->sim) ? wt_fail(&world->error, WITS_ERROR_FULL,
                                                 "the world is at its limit of %u entities", world->def.max_entities)
                                       : wt_out_of_memory(world);
}

wits_result wt_ensure_root(wits_world *world)
{
    wt_sim *sim = &world->state->sim;
    return !wt_has_society(sim) || wt_found_society(sim) ? WITS_OK : say_why_not(world);
}

/* There is one root, so a spawn of its archetype gives that, with the place and the values that were asked for. */
static wits_entity claim_root(wt_sim *sim, const wt_agent *who, const wits_pose *pose)
{
    const wits_call call = wt_peek_at(sim, wt_root_of(sim));
    wt_dress(&sim->tables, &call.pool->layout, (uint32_t *)call.agent, who, false);
    *wt_pose_of(&call) = *pose;
    wt_kin_of(&call)->home = wt_world_pose(sim, pose).position;
    return wits_call_entity(&call);
}

wits_result wt_add_entity(wits_world *world, uint32_t archetype, const wt_agent *who, const wits_pose *given,
                          wits_entity *entity)
{
    wt_sim *sim = &world->state->sim;
    wits_pose pose = {0};
    const wits_result result =
        wt_accept_pose(world, given, &pose) == WITS_OK ? wt_ensure_root(world) : WITS_ERROR_ARGUMENT;
    if (result != WITS_OK)
        return result;
    if (wt_has_society(sim) && archetype == sim->tables.populations->root) {
        *entity = claim_root(sim, who, &pose);
        return WITS_OK;
    }
    if (wt_has_society(sim) && wt_is_individual(&sim->tables.archetypes[archetype]) && !wt_is_under_cap(sim))
        return wt_fail(&world->error, WITS_ERROR_FULL, "the population is at its cap of %u agents",
                       wt_kin_at(sim, wt_root_of(sim))->size);
    const uint32_t index = create(sim, archetype, who, &pose);
    if (index == WT_NONE)
        return say_why_not(world);
    if (wt_has_society(sim))
        wt_enrol(sim, index, wt_root_of(sim));
    *entity = wt_entity_at(sim, index);
    return WITS_OK;
}

/* WT_NONE for a proxy, which is the library's own. */
static uint32_t archetype_named(const wt_tables *tables, const char *name)
{
    const uint32_t index = WT_FIND(tables, archetypes, wits_name_of(name));
    return index != WT_NONE && (tables->archetypes[index].flags & WT_IS_PROXY) ? WT_NONE : index;
}

wits_result wt_command_spawn(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    uint32_t archetype = archetype_named(&world->state->sim.tables, command->name);
    if (archetype == WT_NONE)
        return wt_unknown_name(world, "archetype", command->name);
    return wt_add_entity(world, archetype, &(wt_agent){0}, command->pose ? command->pose : &(wits_pose){0},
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
    wits_result result = wt_add_entity(world, entry->archetype, &who, &pose, &command->entity);
    if (result == WITS_OK && command->number == 0)
        sim->cast[index] = command->entity;
    /* One whose group is gone, or will not have it, starts alone. */
    const uint32_t group = entry->group ? WT_FIND(&sim->tables, cast, entry->group) : WT_NONE;
    if (result == WITS_OK && group != WT_NONE && wt_alive(sim, sim->cast[group])) {
        wt_admit_to_group(world, wt_entity_index(command->entity), sim->cast[group]);
        wt_gather_notes(world, 1);
    }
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
    /* A new root takes the place of an old one at once, and its slot. */
    if (wt_register_of(sim) && call->agent->index == wt_root_of(sim))
        sim->lists[WT_LIST_REGISTER].count = 0;
    destroy(sim, wt_entity_index(command->entity));
    call->agent = NULL;
    return wt_ensure_root(world);
}

wits_result wits_despawn(wits_world *world, wits_entity entity)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_despawn, entity});
}

wits_result wt_command_set_asleep(wits_world *world, wt_command *command, wits_call *call)
{
    if (command->flag == ((call->agent->asleep & WT_PUT_TO_SLEEP) != 0))
        return WITS_OK;
    set_sleep(call, WT_PUT_TO_SLEEP, command->flag);
    wt_note(call, command->flag ? WITS_EVENT_SLEPT : WITS_EVENT_WOKE, WITS_REASON_NONE);
    if (wt_parent_of(call) != WT_NONE)
        wt_call_muster(&world->state->sim, wt_parent_of(call));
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
    if (wt_parent_of(call) != WT_NONE)
        wt_reweigh(&world->state->sim, call->agent->index);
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
    const uint32_t index = wt_entity_index(command->entity);
    uint32_t archetype = archetype_named(&sim->tables, command->name);
    if (archetype == WT_NONE)
        return wt_unknown_name(world, "archetype", command->name);
    const wt_archetype *from = wt_archetype_of(call), *to = &sim->tables.archetypes[archetype];
    if (wt_has_society(sim) && from != to &&
        (!from->group != !to->group || wt_is_individual(from) != wt_is_individual(to) ||
         ((from->flags ^ to->flags) & WT_VIEWS) || index == wt_root_of(sim) ||
         archetype == sim->tables.populations->root))
        return wt_fail(
            &world->error, WITS_ERROR_TYPE,
            "an individual, a player, a group or a director can become only another such, and the root nothing");
    archetype = from->flags & WT_IS_PROXY ? to->twin - 1 : archetype;
    if (archetype == sim->slots[index].archetype)
        return WITS_OK;
    call->agent = NULL;
    if (!recast(sim, index, archetype))
        return wt_out_of_memory(world);
    if (wt_has_society(sim) && wt_kin_at(sim, index)->parent != WT_NONE)
        wt_reweigh(sim, index);
    return WITS_OK;
}

wits_result wits_set_archetype(wits_world *world, wits_entity entity, const char *archetype)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_archetype, entity, archetype});
}
