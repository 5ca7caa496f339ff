#include "world/commands.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/origin.h"
#include "core/value.h"
#include "facts/keys.h"
#include "mind/brain.h"
#include "world/recorder.h"

typedef struct command_kind {
    wt_command_fn *apply;
    bool about_entity, makes_events;
} command_kind;

#define KIND(name, about_entity, makes_events) {wt_command_##name, about_entity, makes_events},
static const command_kind KINDS[WT_COMMAND_COUNT] = {WT_COMMANDS(KIND)};
#undef KIND

static wits_result apply_to_entity(wits_world *world, wt_command *command, const command_kind *kind)
{
    wt_sim *sim = &world->state->sim;
    if (!wt_alive(sim, command->entity))
        return wt_fail(&world->error, WITS_ERROR_GONE, "the entity does not exist, or no longer does");
    wits_call call;
    wt_lane *lane = kind->makes_events ? &world->lanes[0] : NULL;
    wt_call_open(&call, sim, wt_entity_index(command->entity), lane);
    if (lane) {
        /* With room reserved beforehand, the command either does nothing or loses no event. */
        size_t room = lane->notes.count + wt_visit_room(call.pool, wt_tracing(&call));
        if (!wt_sim_reserve_events(sim, &lane->notes, room) ||
            !wt_sim_reserve_events(sim, &sim->events, sim->events.count + room) ||
            (wt_tracing(&call) && !wt_sim_reserve_events(sim, &sim->trace, sim->trace.count + room)))
            return wt_out_of_memory(world);
    }
    wits_result result = kind->apply(world, command, &call);
    if (call.agent && call.rewoken)
        wt_sim_schedule(sim, call.agent);
    if (lane)
        wt_gather_notes(world, 1);
    return result;
}

wits_result wt_command_run(wits_world *world, wt_command *command)
{
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    const command_kind *kind = &KINDS[command->kind];
    uint64_t mode = wt_float_mode_enter();
    world->busy = true;
    const wits_pose *const given_pose = command->pose;
    const wits_value *const given_value = command->value;
    wits_pose pose;
    wits_value value;
    if (given_pose && command->kind != WT_COMMAND_set_bone) {
        pose = wt_pose_from_game(&world->state->sim, *given_pose);
        command->pose = &pose;
    }
    if (given_value) {
        value = wt_value_from_game(&world->state->sim, *given_value);
        command->value = &value;
    }
    wits_result result = kind->about_entity ? apply_to_entity(world, command, kind) : kind->apply(world, command, NULL);
    command->pose = given_pose;
    command->value = given_value;
    if (world->recorder)
        wt_record_command(world, command, result);
    world->busy = world->stepping;
    wt_float_mode_leave(mode);
    return result;
}

wits_result wt_unknown_name(wits_world *world, const char *what, const char *name)
{
    return wt_fail(&world->error, WITS_ERROR_NAME, "there is no %s called '%s'", what, name ? name : "");
}

wits_result wt_command_step(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    world->between_jobs = true;
    const wits_result result = wt_step_begin(world, command->seconds);
    world->between_jobs = false;
    return result;
}

wits_result wits_step_begin(wits_world *world, double seconds)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_step, .seconds = seconds});
}

wits_result wt_accept_pose(wits_world *world, const wits_pose *given, wits_pose *pose)
{
    if (!given || !wt_in_range(given->position) || !wt_in_range(given->forward) || !wt_in_range(given->velocity))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "a pose must be finite, and within 1e7 of the origin");
    if (!wt_frame_exists(&world->state->sim, given->frame))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "frame %u has not been set", given->frame);
    *pose = *given;
    if (fabsf(wt_dot(given->forward, given->forward) - 1) > 1e-6f)
        pose->forward = wt_unit(given->forward);
    if (wt_dot(pose->forward, pose->forward) == 0)
        pose->forward.z = 1;
    return WITS_OK;
}

wits_result wt_command_set_pose(wits_world *world, wt_command *command, wits_call *call)
{
    return wt_accept_pose(world, command->pose, wt_pose_of(call));
}

wits_result wits_set_pose(wits_world *world, wits_entity entity, const wits_pose *pose)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_pose, entity, .pose = pose});
}

wits_result wits_set_poses(wits_world *world, const wits_entity *entities, const wits_pose *poses, uint32_t count)
{
    if (count > 0 && (!entities || !poses))
        return WITS_ERROR_ARGUMENT;
    wits_result last = WITS_OK;
    for (uint32_t i = 0; i < count; i++) {
        wits_result result = wits_set_pose(world, entities[i], &poses[i]);
        last = result == WITS_OK ? last : result;
    }
    return last;
}

wits_result wt_command_set_frame(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    wits_pose pose = {0};
    if (wt_accept_pose(world, command->pose, &pose) != WITS_OK)
        return WITS_ERROR_ARGUMENT;
    wits_vec3 x = wt_unit(wt_cross(pose.velocity, pose.forward));
    if (command->number == 0 || command->number >= WITS_MAX_FRAMES || wt_dot(x, x) == 0)
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                       "a frame needs a number from 1 to %u, and an up that is not along its forward",
                       WITS_MAX_FRAMES - 1);
    if (!wt_sim_add_frames(sim, command->number + 1))
        return wt_out_of_memory(world);
    sim->frames[command->number] = (wt_frame){pose.position, x, wt_cross(pose.forward, x), pose.forward};
    return WITS_OK;
}

wits_result wits_set_frame(wits_world *world, uint32_t frame, wits_vec3 origin, wits_vec3 forward, wits_vec3 up)
{
    return wt_command_run(
        world, &(wt_command){WT_COMMAND_set_frame, .pose = &(wits_pose){origin, forward, up, 0}, .number = frame});
}

/* The pose is the new origin, and has been converted like any other. */
wits_result wt_command_shift_origin(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    if (!wt_in_range(command->pose->position))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "the origin must be finite, and within 1e7 of the level's");
    world->state->sim.clock.origin = command->pose->position;
    return WITS_OK;
}

wits_result wits_shift_origin(wits_world *world, wits_vec3 to)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_shift_origin, .pose = &(wits_pose){to}});
}

wits_vec3 wits_get_origin(const wits_world *world)
{
    return world ? world->state->sim.clock.origin : (wits_vec3){0};
}

wits_result wt_command_set_value(wits_world *world, wt_command *command, wits_call *call)
{
    const wt_key *key = wt_find_key(&call->sim->tables, wt_archetype_of(call), wits_name_of(command->name));
    wits_value value = *command->value;
    if (!key || key->kind == WITS_KEY_EVENT)
        return wt_unknown_name(world, "fact, parameter or blackboard key", command->name);
    if (value.type != key->initial.type)
        return wt_fail(&world->error, WITS_ERROR_TYPE, "'%s' is of type %s, not %s", command->name,
                       wt_type_text(key->initial.type), wt_type_text(value.type));
    if (!wt_value_accept(&value))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "the value for '%s' is not finite, or too large",
                       command->name);
    if (wt_key_write(call, key, &value.as))
        wt_wake_brain(call);
    return WITS_OK;
}

wits_result wits_set_value(wits_world *world, wits_entity entity, const char *name, wits_value value)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_value, entity, name, &value});
}

wits_result wits_set_number(wits_world *world, wits_entity entity, const char *name, float value)
{
    return wits_set_value(world, entity, name, wits_number_value(value));
}

wits_result wits_set_bool(wits_world *world, wits_entity entity, const char *name, bool value)
{
    return wits_set_value(world, entity, name, wits_bool_value(value));
}

wits_result wt_command_send_event(wits_world *world, wt_command *command, wits_call *call)
{
    wits_value value;
    wits_name name = wits_name_of(command->name);
    wits_result result = wt_accept_event(&call->sim->tables, name, command->value, &value);
    if (result == WITS_ERROR_NAME)
        return wt_unknown_name(world, "event", command->name);
    if (result == WITS_ERROR_TYPE) {
        const wt_tables *tables = &call->sim->tables;
        return wt_fail(&world->error, result, "event '%s' carries a value of type %s, not %s", command->name,
                       wt_type_text(tables->events[WT_FIND(tables, events, name)].type), wt_type_text(value.type));
    }
    if (result != WITS_OK)
        return wt_fail(&world->error, result, "the value for '%s' is not finite, or too large", command->name);
    wt_deliver_event(call, name, &value.as);
    return WITS_OK;
}

wits_result wits_send_event(wits_world *world, wits_entity entity, const char *event, const wits_value *value)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_send_event, entity, event, value});
}

wits_result wt_command_finish_action(wits_world *world, wt_command *command, wits_call *call)
{
    if (wt_brain_answer(call, command->number, command->flag ? WITS_SUCCESS : WITS_FAILURE))
        return WITS_OK;
    return wt_fail(&world->error, WITS_ERROR_GONE, "ticket %u is not waiting for an answer", command->number);
}

wits_result wits_finish_action(wits_world *world, wits_entity entity, uint32_t ticket, bool succeeded)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_finish_action, entity, .number = ticket, .flag = succeeded});
}
