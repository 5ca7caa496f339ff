/* The calls that read a world. */
#include "core/claims.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/origin.h"
#include "facts/expression.h"
#include "facts/keys.h"
#include "move/controller.h"
#include "move/motor.h"
#include "world/vocabulary.h"
#include "world/world.h"

static wits_result peek(const wits_world *world, wits_entity entity, const void *out, wits_call *call)
{
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    if (!out)
        return WITS_ERROR_ARGUMENT;
    return wt_call_peek(call, &world->state->sim, entity) ? WITS_OK : WITS_ERROR_GONE;
}

wits_world_info wits_world_get_info(const wits_world *world)
{
    if (!world)
        return (wits_world_info){0};
    const wt_clock *clock = &world->state->sim.clock;
    return (wits_world_info){world->state->pack, clock->seed,         clock->tick,
                             clock->now,         clock->entity_count, world->decisions};
}

bool wits_exists(const wits_world *world, wits_entity entity)
{
    return world && wt_alive(&world->state->sim, entity);
}

wits_entity wits_next_entity(const wits_world *world, wits_entity entity)
{
    const wt_sim *sim = world ? &world->state->sim : NULL;
    for (uint64_t i = entity ? (uint64_t)wt_entity_index(entity) + 1 : 0; sim && i < sim->clock.slot_count; i++)
        if (sim->slots[i].archetype != WT_NONE)
            return wt_entity_at(sim, (uint32_t)i);
    return 0;
}

wits_result wits_get_info(const wits_world *world, wits_entity entity, wits_entity_info *info)
{
    wits_call call;
    wits_result result = peek(world, entity, info, &call);
    if (result != WITS_OK)
        return result;
    const wt_archetype *archetype = wt_archetype_of(&call);
    const wt_claim *branch = wt_claim_find(&call, NULL, WITS_CLAIM_BRANCH);
    const uint32_t *at = call.pool->layout.at;
    *info = (wits_entity_info){
        .archetype = archetype->shown_name,
        .rank = call.agent->rank,
        .faction = archetype->faction,
        .cast = call.agent->cast,
        .member = call.agent->member,
        .doing = branch ? branch->name : 0,
        .asleep = call.agent->asleep != 0,
        .has_brain = archetype->nodes.count > 0,
        .radius = archetype->flags & WT_HAS_BODY ? archetype->radius : 0,
        .height = archetype->flags & WT_HAS_BODY ? archetype->height : 0,
        .bytes = call.pool->layout.words * 4,
        .tree_bytes = at[WT_PART_TREE] ? (at[WT_PART_MEMO] + archetype->memo_words - at[WT_PART_TREE]) * 4 : 0,
        .medium = archetype->medium,
        .draught = archetype->medium == WITS_MEDIUM_LAND ? 0 : call.sim->tables.bulks[archetype->bulk].below,
        .eye_height = archetype->eye_height,
        .stretch = wt_appearance_of(&call).stretch,
        .trace_level = call.sim->trace_levels[call.agent->index]};
    return WITS_OK;
}

wits_result wits_get_pose(const wits_world *world, wits_entity entity, wits_pose *pose)
{
    wits_call call;
    wits_result result = peek(world, entity, pose, &call);
    if (result == WITS_OK)
        *pose = wt_pose_to_game(call.sim, *wt_pose_of(&call));
    return result;
}

wits_result wits_get_value(const wits_world *world, wits_entity entity, const char *name, wits_value *value)
{
    wits_call call;
    wits_result result = peek(world, entity, value, &call);
    if (result != WITS_OK)
        return result;
    *value = wt_value_to_game(call.sim, wt_key_get(&call, wits_name_of(name)));
    if (value->type != WITS_TYPE_NONE)
        return WITS_OK;
    const wt_fact_kind *fact = wt_find_built_in_fact(wits_name_of(name), WITS_TYPE_NONE);
    if (!fact || fact->argument)
        return WITS_ERROR_NAME;
    uint64_t mode = wt_float_mode_enter();
    fact->read(NULL, &call, &value->as);
    wt_float_mode_leave(mode);
    *value = wt_value_to_game(call.sim, (wits_value){.type = fact->type, .as = value->as});
    return WITS_OK;
}

bool wits_get_key(const wits_world *world, wits_entity entity, uint32_t index, wits_key_info *key)
{
    wits_call call;
    if (peek(world, entity, key, &call) != WITS_OK || index >= wt_archetype_of(&call)->keys.count)
        return false;
    const wt_key *found = &call.sim->tables.keys[wt_archetype_of(&call)->keys.first + index];
    *key = (wits_key_info){wt_value_to_game(call.sim, wt_value_read(found->initial.type, call.keys + found->slot)),
                           found->initial.name, found->kind};
    for (uint32_t i = 0; found->kind == WITS_KEY_EVENT && i < call.sim->tables.count.events; i++)
        if (wt_event_key_name(call.sim->tables.events[i].name) == found->initial.name)
            key->name = call.sim->tables.events[i].name;
    return true;
}

wits_result wits_get_input(const wits_world *world, wits_entity entity, wits_input *input)
{
    wits_call call;
    wits_result result = peek(world, entity, input, &call);
    if (input)
        *input = result == WITS_OK ? wt_input_of(&call) : (wits_input){0};
    return result;
}

wits_result wits_get_inputs(const wits_world *world, const wits_entity *entities, wits_input *inputs, uint32_t count)
{
    if (count > 0 && (!entities || !inputs))
        return WITS_ERROR_ARGUMENT;
    for (uint32_t i = 0; wt_world_ready(world) != WITS_OK && i < count; i++)
        inputs[i] = (wits_input){0};
    if (count == 0 || wt_world_ready(world) != WITS_OK)
        return count == 0 ? WITS_OK : wt_world_ready(world);
    const wt_sim *sim = &world->state->sim;
    bool all = true;
    for (uint32_t i = 0; i < count; i++) {
        if (i + 2 * WT_AHEAD < count && wt_alive(sim, entities[i + 2 * WT_AHEAD]))
            wt_prefetch_record(sim, wt_entity_index(entities[i + 2 * WT_AHEAD]), WT_READS_INPUT);
        wits_call call;
        all &= wt_call_peek(&call, sim, entities[i]);
        inputs[i] = wt_input_of(&call);
    }
    return all ? WITS_OK : WITS_ERROR_GONE;
}

wits_result wits_motor_move(const wits_world *world, wits_entity entity, const wits_input *input, float seconds,
                            wits_pose *pose)
{
    wits_call call;
    wits_result result = peek(world, entity, pose, &call);
    if (result != WITS_OK)
        return result;
    if (!input || !pose || !(seconds >= 0 && seconds <= 3600) || !wt_in_range(input->move) ||
        !wt_in_range(input->look) || !wt_in_range((wits_vec3){input->helm, input->sail, 0}) ||
        !wt_in_range(pose->position) || !wt_in_range(pose->forward) || !wt_frame_exists(call.sim, pose->frame))
        return WITS_ERROR_ARGUMENT;
    uint64_t mode = wt_float_mode_enter();
    *pose = wt_pose_from_game(call.sim, *pose);
    wt_motor_move(&call, input, seconds, pose);
    *pose = wt_pose_to_game(call.sim, *pose);
    wt_float_mode_leave(mode);
    return WITS_OK;
}

wits_result wits_evaluate(const wits_world *world, uint32_t expression, wits_entity self, wits_value *value)
{
    return wits_evaluate_pair(world, expression, self, 0, value);
}

wits_result wits_evaluate_pair(const wits_world *world, uint32_t expression, wits_entity self, wits_entity other,
                               wits_value *value)
{
    wits_call call;
    wits_result result = peek(world, self, value, &call);
    if (result != WITS_OK && !(result == WITS_ERROR_GONE && self == 0))
        return result;
    const wt_tables *tables = &world->state->sim.tables;
    if (!value || expression >= tables->count.expressions || tables->expressions[expression].key_words > 0)
        return WITS_ERROR_ARGUMENT;
    call.candidate = other;
    uint64_t mode = wt_float_mode_enter();
    *value = wt_value_to_game(&world->state->sim, wt_evaluate_value(&call, expression));
    wt_float_mode_leave(mode);
    return WITS_OK;
}

static bool get_from(const wt_sim *sim, const wt_event_list *list, uint32_t index, wits_event *event)
{
    if (!event || index >= list->published)
        return false;
    *event = list->items[index];
    event->value = wt_value_to_game(sim, event->value);
    return true;
}

bool wits_get_event(const wits_world *world, uint32_t index, wits_event *event)
{
    return world && get_from(&world->state->sim, &world->state->sim.events, index, event);
}

bool wits_get_trace(const wits_world *world, uint32_t index, wits_event *record)
{
    return world && get_from(&world->state->sim, &world->state->sim.trace, index, record);
}

wits_result wits_set_trace(wits_world *world, wits_entity entity, wits_trace_level level)
{
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    wt_sim *sim = &world->state->sim;
    if ((uint32_t)level > WITS_TRACE_ALL)
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "there is no such trace level");
    if (entity == 0) {
        world->trace_level = (uint8_t)level;
        memset(sim->trace_levels, (int)level, sim->trace_level_capacity);
    } else if (wt_alive(sim, entity)) {
        sim->trace_levels[wt_entity_index(entity)] = (uint8_t)level;
    } else {
        return wt_fail(&world->error, WITS_ERROR_GONE, "the entity to trace does not exist");
    }
    return WITS_OK;
}

wits_result wits_set_profile(wits_world *world, wits_profile_fn *profile, void *user)
{
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    world->def.profile = profile;
    world->def.profile_user = user;
    return WITS_OK;
}

bool wits_get_claim(const wits_world *world, wits_entity entity, uint32_t index, wits_claim *claim)
{
    wits_call call;
    if (peek(world, entity, claim, &call) != WITS_OK || index >= wt_claim_count(&call))
        return false;
    const wt_claim *held = &wt_claims_of(&call)->items[index];
    *claim = (wits_claim){held->kind, held->name, wt_archetype_of(&call)->nodes.first + held->owner, held->number};
    return true;
}
