/* The calls that tell the senses of bones, fixtures, stimuli and modifiers. */
#include "core/error.h"
#include "core/maths.h"
#include "core/origin.h"
#include "core/value.h"
#include "move/ground.h"
#include "move/shaping.h"
#include "move/tiles.h"
#include "sense/modifiers.h"
#include "sense/stimuli.h"
#include "world/commands.h"

static const wits_stimulus DEFAULT_STIMULUS = {.scale = 1, .place = {.frame = WITS_NOWHERE}};

static wits_result gone(wits_world *world, const char *what)
{
    return wt_fail(&world->error, WITS_ERROR_GONE, "the %s does not exist, or no longer does", what);
}

/* Puts one fixture in the place of another; either may be NULL. */
static wits_result replace_fixture(wits_world *world, wt_fixture *old, wt_fixture *fixture)
{
    wt_sim *sim = &world->state->sim;
    wt_list *list = &sim->lists[WT_LIST_FIXTURES];
    const bool reshapes = (old && wt_shapes_ground(&old->def)) || (fixture && wt_shapes_ground(&fixture->def));
    if ((reshapes && !wt_list_reserve(sim, &sim->lists[WT_LIST_CHANGES], 2)) ||
        (!old && !wt_list_reserve(sim, list, 1)))
        return wt_out_of_memory(world);
    if (old)
        wt_note_fixture(sim, old, false);
    if (fixture) {
        fixture->handle = old ? old->handle : wt_new_handle(sim);
        wt_place_fixture(sim, fixture);
        wt_note_fixture(sim, fixture, true);
        *(old ? old : (wt_fixture *)wt_list_at(list, list->count++)) = *fixture;
    } else if (old) {
        wt_list_remove(list, wt_list_search(list, old->handle));
    }
    /* The fixture has changed whatever comes of this, and the next step tries again. */
    if (reshapes)
        wt_grounds_update(sim, NULL);
    return WITS_OK;
}

wits_result wt_command_remove(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    wt_fixture *fixture = wt_find_fixture(sim, command->handle);
    if (fixture)
        return replace_fixture(world, fixture, NULL);
    if (wt_stimulus_remove(sim, command->handle) || wt_modifier_remove(sim, command->handle))
        return WITS_OK;
    if (!wt_list_reserve(sim, &sim->lists[WT_LIST_CHANGES], 1))
        return wt_out_of_memory(world);
    return wt_tile_remove(sim, command->handle)
               ? wt_grounds_patch(sim, &(wt_edit){.first = command->handle, .last = command->handle}, &world->error)
               : gone(world, "fixture, stimulus, modifier or tile");
}

wits_result wits_remove(wits_world *world, wits_handle handle)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_remove, .handle = handle});
}

wits_result wt_command_set_bone(wits_world *world, wt_command *command, wits_call *call)
{
    wt_joint *joint = wt_joint_of(call, wits_name_of(command->name));
    wits_pose pose = {0};
    if (!joint)
        return wt_unknown_name(world, "bone of this archetype", command->name);
    if (wt_accept_pose(world, command->pose, &pose) != WITS_OK)
        return WITS_ERROR_ARGUMENT;
    /* It is for the next step, however long that is, and then for as long as bones last. */
    uint64_t until = wt_expiry(call->sim, wt_archetype_of(call)->bones_last);
    *joint =
        (wt_joint){until, pose.position, pose.forward, wt_unit(pose.velocity), (uint32_t)call->sim->clock.tick + 1};
    return WITS_OK;
}

wits_result wits_set_bone(wits_world *world, wits_entity entity, const char *bone, wits_vec3 position,
                          wits_vec3 forward, wits_vec3 up)
{
    return wt_command_run(
        world, &(wt_command){WT_COMMAND_set_bone, entity, bone, .pose = &(wits_pose){position, forward, up, 0}});
}

void wits_fixture_defaults(wits_fixture *fixture, size_t size)
{
    wt_def_write(fixture, size, &wt_default_fixture, sizeof wt_default_fixture);
}

static bool is_walkable(const wt_tables *tables, wits_name mesh)
{
    for (uint32_t i = 0; i < tables->count.meshes; i++)
        if (tables->meshes[i].deck == mesh)
            return true;
    return false;
}

wits_result wt_accept_fixture(wits_world *world, const wits_fixture *given, wits_vec3 origin, wt_fixture *fixture)
{
    const wt_sim *sim = &world->state->sim;
    wits_fixture f = wt_default_fixture;
    if (!wt_def_read(&f, sizeof f, given, &world->error))
        return WITS_ERROR_ARGUMENT;
    f = wt_fixture_moved(f, origin);
    if (wt_fixture_fault(&f))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "%s", wt_fixture_fault(&f));
    if (f.owner && !wt_alive(sim, f.owner))
        return gone(world, "fixture's owner");
    if (!wt_frame_exists(sim, f.frame))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "frame %u has not been set", f.frame);
    if ((f.material && WT_FIND(&sim->tables, materials, f.material) == WT_NONE) ||
        (f.mesh && WT_FIND(&sim->tables, details, f.mesh) == WT_NONE))
        return wt_fail(&world->error, WITS_ERROR_NAME, "the data declares no such material or mesh");
    if (f.kind == WITS_FIXTURE_DECK && sim->tables.count.gaits > 0 && !is_walkable(&sim->tables, f.mesh))
        return wt_fail(&world->error, WITS_ERROR_NAME, "a deck's mesh must be declared `walkable`");
    f.size = sizeof f;
    f.active = f.active != 0;
    f.blocks = f.blocks != 0;
    f.one_way = f.one_way != 0;
    *fixture = (wt_fixture){0, wt_expiry(sim, f.lasts), true, .def = f};
    return WITS_OK;
}

wits_result wt_command_add_fixture(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_fixture fixture = {0};
    wits_result result = wt_accept_fixture(world, command->def, wits_get_origin(world), &fixture);
    result = result == WITS_OK ? replace_fixture(world, NULL, &fixture) : result;
    command->handle = fixture.handle;
    return result;
}

wits_handle wits_add_fixture(wits_world *world, const wits_fixture *fixture)
{
    wt_command command = {WT_COMMAND_add_fixture, .def = fixture};
    wt_command_run(world, &command);
    return command.handle;
}

wits_result wt_command_set_fixture(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_fixture *fixture = wt_find_fixture(&world->state->sim, command->handle);
    wt_fixture changed = {0};
    const wits_result result =
        fixture ? wt_accept_fixture(world, command->def, wits_get_origin(world), &changed) : gone(world, "fixture");
    return result == WITS_OK ? replace_fixture(world, fixture, &changed) : result;
}

wits_result wits_set_fixture(wits_world *world, wits_handle handle, const wits_fixture *fixture)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_fixture, .handle = handle, .def = fixture});
}

wits_result wt_command_switch_fixture(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_fixture *fixture = wt_find_fixture(&world->state->sim, command->handle);
    if (!fixture)
        return gone(world, "fixture");
    if (fixture->def.active == command->flag)
        return WITS_OK;
    wt_fixture changed = *fixture;
    changed.changed = true;
    changed.def.active = command->flag;
    return replace_fixture(world, fixture, &changed);
}

wits_result wits_switch_fixture(wits_world *world, wits_handle handle, bool active)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_switch_fixture, .handle = handle, .flag = active});
}

void wits_stimulus_defaults(wits_stimulus *stimulus, size_t size)
{
    wt_def_write(stimulus, size, &DEFAULT_STIMULUS, sizeof DEFAULT_STIMULUS);
}

wits_result wt_command_emit(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    wits_stimulus s = DEFAULT_STIMULUS;
    if (!wt_def_read(&s, sizeof s, command->def, &world->error))
        return WITS_ERROR_ARGUMENT;
    s.place = wt_place_from_game(sim, s.place);
    const wt_stimulus_kind *kind = wt_stimulus_kind_of(sim, wits_name_of(s.kind));
    if (!kind)
        return wt_unknown_name(world, "stimulus", s.kind);
    if (s.target && !wt_alive(sim, s.target))
        return gone(world, "stimulus's target");
    wits_call body;
    if (s.place.frame == WITS_NOWHERE && (wt_call_peek(&body, sim, s.source) || wt_call_peek(&body, sim, s.target)))
        s.place = (wits_place){wt_pose_of(&body)->position, wt_pose_of(&body)->frame};
    if (!wt_frame_exists(sim, s.place.frame) || !wt_in_range(s.place.point) ||
        !(s.scale >= 0 && s.scale <= WT_MAX_COORDINATE))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                       "a stimulus needs a finite place, or a source or target that exists, and a scale from 0 up");
    command->handle = wt_stimulus_add(sim, kind, &s);
    return command->handle ? WITS_OK : wt_out_of_memory(world);
}

wits_handle wits_emit_stimulus(wits_world *world, const wits_stimulus *stimulus)
{
    wt_command command = {WT_COMMAND_emit, .def = stimulus};
    wt_command_run(world, &command);
    return command.handle;
}

wits_result wt_command_add_modifier(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    uint32_t kind = WT_FIND(&sim->tables, modifiers, wits_name_of(command->name));
    float strength = command->value->as.number;
    if (kind == WT_NONE)
        return wt_unknown_name(world, "modifier", command->name);
    if (command->entity && !wt_alive(sim, command->entity))
        return gone(world, "entity");
    if (!(strength >= 0 && strength <= 1))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                       "a modifier's strength goes from 0 to 1, since it may only weaken a sense");
    command->handle = wt_modifier_add(sim, command->entity, &sim->tables.modifiers[kind], strength);
    return command->handle ? WITS_OK : wt_out_of_memory(world);
}

wits_handle wits_add_modifier(wits_world *world, wits_entity entity, const char *modifier, float strength)
{
    wt_command command = {WT_COMMAND_add_modifier, entity, modifier,
                          &(wits_value){.as.number = strength, WITS_TYPE_NUMBER}};
    wt_command_run(world, &command);
    return command.handle;
}

wits_result wt_command_answer_ray(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wits_ray *ray = wt_deferred_ray(&world->state->sim, command->number);
    float fraction = command->value->as.number;
    if (!ray || !(fraction >= 0 && fraction <= 1))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                       "an answer needs a ray of the last step, and a fraction from 0 to 1");
    ray->fraction = fraction;
    ray->answered = true;
    return WITS_OK;
}

wits_result wits_answer_ray(wits_world *world, uint32_t index, float fraction)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_answer_ray,
                                               .value = &(wits_value){.as.number = fraction, WITS_TYPE_NUMBER},
                                               .number = index});
}
