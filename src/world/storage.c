/* One agent as bytes. After a wt_header come a wt_stored, and then what a save has for a pool of one entity. */
#include "core/error.h"
#include "core/kin.h"
#include "core/memory.h"
#include "facts/memory.h"
#include "group/hierarchy.h"
#include "move/mover.h"
#include "sense/perceive.h"
#include "wits/state.h"
#include "world/commands.h"
#include "world/records.h"
#include "world/save.h"

#define MAGIC "WITSSOUL"

typedef struct wt_stored {
    wits_entity group;
    wits_place home;
} wt_stored;

wits_result wits_store_agent(wits_world *world, wits_entity entity, void *bytes, size_t capacity, size_t *size)
{
    if (wt_world_ready(world) != WITS_OK || !size)
        return size ? wt_world_ready(world) : WITS_ERROR_ARGUMENT;
    const wt_sim *sim = &world->state->sim;
    wits_call call;
    if (!wt_call_peek(&call, sim, entity))
        return wt_fail(&world->error, WITS_ERROR_GONE, "the entity does not exist, or no longer does");
    const wt_archetype *archetype = wt_archetype_of(&call);
    if (archetype->group)
        return wt_fail(&world->error, WITS_ERROR_TYPE, "a group cannot be stored; store its members");
    const uint32_t parent = wt_parent_of(&call);
    const wt_stored stored = {parent == WT_NONE ? 0 : wt_entity_at(sim, parent),
                              wt_has_part(&call, WT_PART_MOVER) ? wt_mover_of(&call)->home
                              : wt_has_part(&call, WT_PART_KIN) ? (wits_place){wt_kin_of(&call)->home, 0}
                                                                : WT_NO_PLACE};
    wt_writer out = {bytes, bytes ? capacity : 0, sizeof(wt_header)};
    wt_put(&out, &stored, sizeof stored);
    const wits_name name =
        archetype->flags & WT_IS_PROXY ? sim->tables.archetypes[archetype->twin - 1].name : archetype->name;
    if (!wt_write_entities(sim, call.pool, name, (wt_range){sim->slots[call.agent->index].row, 1}, &out))
        return wt_out_of_memory(world);
    *size = out.size;
    if (out.size > out.capacity)
        return wt_fail(&world->error, WITS_ERROR_FULL, "the agent needs %llu bytes", (unsigned long long)out.size);
    wt_header_seal(bytes, out.size, MAGIC, WT_SAVE_VERSION, 0);
    return WITS_OK;
}

/* What it knows and is comes back. What it was in the middle of, and what it held, does not. */
static bool comes_back(const wt_layout *layout, const wt_field *field)
{
    uint32_t part = WT_PART_AGENT;
    for (uint32_t i = 0; i < WT_PART_COUNT; i++)
        part = layout->at[i] <= field->offset && layout->at[i] >= layout->at[part] ? i : part;
    return part == WT_PART_KEYS || part == WT_PART_BODY || part == WT_PART_MEMORY || part == WT_PART_SENSES ||
           part == WT_PART_DANGERS;
}

static bool fill(wits_call *call, wt_reader fields, const wt_saved_pool *pool, const unsigned char *carried,
                 const char *saved)
{
    const wt_layout *layout = &call->pool->layout;
    for (uint32_t i = 0; i < pool->field_count; i++) {
        wt_field field = {0};
        wt_get(&fields, &field, 1, sizeof field);
        const wt_field *match = wt_layout_match(layout, &field);
        if (!wt_range_fits((wt_range){field.offset, field.words}, pool->words))
            return false;
        if (match && (carried[i / 8] >> i % 8 & 1) && comes_back(layout, match))
            wt_carry(match, (uint32_t *)call->agent, &field, saved);
    }
    return wt_settle(call, true);
}

static wits_result damaged(wits_world *world)
{
    return wt_fail(&world->error, WITS_ERROR_CORRUPT,
                   "the stored agent is damaged, or stood in a frame that is not set");
}

wits_result wt_command_bring_back(wits_world *world, wt_command *command, wits_call *unused)
{
    (void)unused;
    wt_sim *sim = &world->state->sim;
    wt_header header;
    wits_result result =
        wt_header_open(command->def, command->size, MAGIC, WT_SAVE_VERSION, "stored agent", &header, &world->error);
    if (result != WITS_OK)
        return result;
    wt_reader in = {(const char *)command->def + sizeof header, command->size - sizeof header, false};
    wt_stored stored = {0};
    wt_saved_pool pool = {0};
    wt_saved_entity head = {0};
    wt_get(&in, &stored, 1, sizeof stored);
    wt_get(&in, &pool, 1, sizeof pool);
    const wt_reader fields = in;
    wt_skip(&in, pool.field_count, sizeof(wt_field));
    wt_get(&in, &head, 1, sizeof head);
    const unsigned char *carried = (const unsigned char *)wt_skip(&in, ((size_t)pool.field_count + 31) / 32, 4);
    const char *saved = wt_skip(&in, pool.words, 4);
    if (!saved || !carried || in.left > 0 || !wt_in_range(stored.home.point))
        return damaged(world);
    const uint32_t archetype = WT_FIND(&sim->tables, archetypes, pool.archetype);
    if (archetype == WT_NONE || sim->tables.archetypes[archetype].group ||
        (sim->tables.archetypes[archetype].flags & WT_IS_PROXY))
        return wt_fail(&world->error, WITS_ERROR_NAME, "the data no longer has the stored agent's archetype");
    wits_pose pose;
    if (command->pose && wt_accept_pose(world, command->pose, &pose) != WITS_OK)
        return WITS_ERROR_ARGUMENT;
    wits_entity entity = 0;
    result = wt_add_entity(world, archetype, &(wt_agent){.rank = head.rank, .cast = head.cast, .member = head.member},
                           &(wits_pose){0}, &entity);
    if (result != WITS_OK)
        return result;
    const uint32_t index = wt_entity_index(entity);
    wits_call call = wt_peek_at(sim, index);
    if (!fill(&call, fields, &pool, carried, saved)) {
        wt_world_registrar.destroy(sim, index);
        return damaged(world);
    }
    wt_close_senses(&call, WITS_REASON_ASLEEP);
    *wt_pose_of(&call) = command->pose ? pose : *wt_pose_of(&call);
    if (wt_has_part(&call, WT_PART_MOVER) && wt_frame_exists(sim, stored.home.frame))
        wt_mover_of(&call)->home = stored.home;
    wt_sim_schedule(sim, call.agent);
    const uint32_t entry = head.cast && head.member == 0 ? WT_FIND(&sim->tables, cast, head.cast) : WT_NONE;
    if (entry != WT_NONE && !wt_alive(sim, sim->cast[entry]))
        sim->cast[entry] = entity;
    if (wt_parent_of(&call) != WT_NONE) {
        wt_kin_of(&call)->home = wt_resolve(sim, stored.home).point;
        wt_detach(sim, index);
        wt_enrol(sim, index, wt_root_of(sim));
        if (wt_alive(sim, stored.group))
            wt_admit_to_group(world, index, stored.group);
        wt_gather_notes(world, 1);
    }
    command->entity = entity;
    return WITS_OK;
}

wits_entity wits_bring_back(wits_world *world, const void *bytes, size_t size, const wits_pose *pose)
{
    wt_command command = {WT_COMMAND_bring_back, .pose = pose, .def = bytes, .size = size};
    wt_command_run(world, &command);
    return command.entity;
}
