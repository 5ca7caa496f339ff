/* The public calls that direct an agent from the game. */
#include "wits/scenes.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/origin.h"
#include "facts/day.h"
#include "mind/brain.h"
#include "mind/scenes.h"
#include "sense/awareness.h"
#include "sense/dangers.h"
#include "world/commands.h"
#include "world/records.h"

static const wits_scene_def DEFAULTS = {.at.frame = WITS_NOWHERE};

void wits_scene_defaults(wits_scene_def *def, size_t size)
{
    wt_def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static bool is_place(const wt_sim *sim, wits_place place)
{
    return wt_in_range(place.point) && wt_frame_exists(sim, place.frame);
}

wits_result wt_command_push_scene(wits_world *world, wt_command *command, wits_call *call)
{
    wits_scene_def def = DEFAULTS;
    if (!wt_def_read(&def, sizeof def, command->def, &world->error))
        return WITS_ERROR_ARGUMENT;
    def.at = wt_place_from_game(call->sim, def.at);
    if (wt_archetype_of(call)->flags & WT_IS_PROXY)
        return wt_fail(&world->error, WITS_ERROR_TYPE,
                       "it is far from the players, and has no body to play a scene with");
    if (!wt_can_play(&call->sim->tables, wt_archetype_of(call), wits_name_of(def.scene)))
        return wt_unknown_name(world, "scene of this archetype", def.scene);
    if (!(fabsf(def.priority) <= WT_MAX_NUMBER && fabsf(def.number) <= WT_MAX_NUMBER) ||
        (def.at.frame != WITS_NOWHERE && !is_place(call->sim, def.at)))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                       "a scene's numbers and place must be finite, in a frame that is set");
    if (wt_scene_count(call) == WT_MAX_SCENES)
        return wt_fail(&world->error, WITS_ERROR_FULL, "it holds %d scenes already", WT_MAX_SCENES);
    command->number = wt_queue_scene(call, (wt_scene){def.who, def.at.frame == WITS_NOWHERE ? WT_NO_PLACE : def.at,
                                                      wits_name_of(def.scene), def.name, def.priority, def.number});
    return WITS_OK;
}

uint32_t wits_push_scene(wits_world *world, wits_entity entity, const wits_scene_def *def)
{
    wt_command command = {WT_COMMAND_push_scene, entity, .def = def};
    wt_command_run(world, &command);
    return command.number;
}

static uint32_t position_of(const wits_call *call, uint32_t ticket)
{
    for (uint32_t i = 0; i < wt_scene_count(call); i++)
        if (wt_scene_at(call, i)->ticket == ticket)
            return i;
    return WT_NONE;
}

wits_result wt_command_cancel_scene(wits_world *world, wt_command *command, wits_call *call)
{
    if (command->number == 0)
        wt_end_scenes(call, NULL, WITS_REASON_CANCELLED);
    else if (position_of(call, command->number) != WT_NONE)
        wt_end_scene(call, position_of(call, command->number), WITS_REASON_CANCELLED);
    else
        return wt_fail(&world->error, WITS_ERROR_GONE, "scene %u has ended, or never was", command->number);
    wt_wake_brain(call);
    return WITS_OK;
}

wits_result wits_cancel_scene(wits_world *world, wits_entity entity, uint32_t ticket)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_cancel_scene, entity, .number = ticket});
}

bool wits_has_scene(const wits_world *world, wits_entity entity, uint32_t ticket)
{
    wits_call call;
    return wt_world_ready(world) == WITS_OK && wt_call_peek(&call, &world->state->sim, entity) &&
           position_of(&call, ticket) != WT_NONE;
}

wits_result wt_command_set_possessed(wits_world *world, wt_command *command, wits_call *call)
{
    (void)world;
    if (command->flag == (call->agent->possessed != 0))
        return WITS_OK;
    if (command->flag)
        wt_brain_stop(call, WITS_REASON_POSSESSED);
    call->agent->possessed = command->flag;
    wt_settle(call, true);
    return WITS_OK;
}

wits_result wits_set_possessed(wits_world *world, wits_entity entity, bool possessed)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_possessed, entity, .flag = possessed});
}

static wits_result needs_memory(wits_world *world)
{
    return wt_fail(&world->error, WITS_ERROR_TYPE, "it has no memory, since it has no senses and is no group");
}

wits_result wt_command_plant_memory(wits_world *world, wt_command *command, wits_call *call)
{
    const wits_place *place = command->def;
    wits_call other;
    if (!wt_has_part(call, WT_PART_MEMORY))
        return needs_memory(world);
    if (!wt_call_peek(&other, call->sim, command->other))
        return wt_fail(&world->error, WITS_ERROR_GONE, "the other does not exist, or no longer does");
    if (other.agent == call->agent || (place && !is_place(call->sim, *place)))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                       "a memory is of another, at a finite place in a frame that is set");
    wt_report report = wt_report_of(&other);
    if (place)
        report.pose =
            wt_pose_from_game(call->sim, (wits_pose){place->point, report.pose.forward, .frame = place->frame});
    wt_recollection *known = wt_recall(call, command->other);
    if (!known && !wt_admit(call, command->other, WT_HOSTILE))
        return wt_fail(&world->error, WITS_ERROR_FULL, "its memory is full of those whom it can see");
    known = wt_recall(call, command->other);
    known->detected &= known->visible;
    wt_hear_of(call, command->other, &report, wt_appearance_of(&other).fallen, 0);
    wt_settle(call, true);
    return WITS_OK;
}

wits_result wits_plant_memory(wits_world *world, wits_entity observer, wits_entity other, const wits_place *place)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_plant_memory, observer, .def = place, .other = other});
}

wits_result wt_command_erase_memory(wits_world *world, wt_command *command, wits_call *call)
{
    if (!wt_has_part(call, WT_PART_MEMORY))
        return needs_memory(world);
    wt_memory *memory = wt_memory_of(call);
    for (uint32_t i = memory->count; i-- > 0;)
        if (!command->other || wt_recollection_at(memory, i)->entity == command->other)
            wt_forget(call, wt_recollection_at(memory, i), WITS_REASON_ERASED);
    wt_choose_target_and_wake(call, true);
    if (!command->other && wt_has_part(call, WT_PART_DANGERS))
        *wt_dangers_of(call) = (wt_dangers){0};
    if (!command->other && wt_has_part(call, WT_PART_SENSES))
        wt_calm_down(call);
    return WITS_OK;
}

wits_result wits_erase_memory(wits_world *world, wits_entity observer, wits_entity other)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_erase_memory, observer, .other = other});
}

wits_result wt_command_set_hour(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    wt_list *list = &sim->lists[WT_LIST_DAY];
    const wt_day day = *(const wt_day *)command->def;
    if (!(day.starts >= 0 && day.starts < 24 && day.lasts >= 0 && day.lasts <= 1e7f))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                       "an hour is from 0 up to 24, and a day lasts from 0 to 1e7 seconds");
    if (list->count == 0 && !wt_list_insert(sim, list, 0))
        return wt_out_of_memory(world);
    *(wt_day_setting *)list->items = (wt_day_setting){sim->clock.now, day};
    return WITS_OK;
}

wits_result wits_set_hour(wits_world *world, float hour, float day_seconds)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_hour, .def = &(wt_day){hour, day_seconds}});
}

float wits_get_hour(const wits_world *world)
{
    return world ? wt_hour(&world->state->sim) : 0;
}
