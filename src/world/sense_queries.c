/* The calls that read what agents sense, and why. */
#include "core/error.h"
#include "core/maths.h"
#include "core/origin.h"
#include "sense/awareness.h"
#include "sense/belief.h"
#include "sense/stimuli.h"
#include "world/world.h"

/* NULL if the world cannot be read now. */
static const wt_sim *sim_of(const wits_world *world)
{
    return wt_world_ready(world) == WITS_OK ? &world->state->sim : NULL;
}

static bool peek_part(const wits_world *world, wits_entity entity, wt_part part, wits_call *call)
{
    return sim_of(world) && wt_call_peek(call, sim_of(world), entity) && wt_has_part(call, part);
}

wits_result wits_get_fixture(const wits_world *world, wits_handle handle, wits_fixture *fixture)
{
    if (!sim_of(world) || !fixture || fixture->size < sizeof fixture->size)
        return sim_of(world) ? WITS_ERROR_ARGUMENT : wt_world_ready(world);
    const wt_fixture *found = wt_find_fixture(sim_of(world), handle);
    if (!found)
        return WITS_ERROR_GONE;
    const wits_fixture def = wt_fixture_moved(found->def, wt_point_to_game(sim_of(world), (wits_vec3){0}));
    wt_def_write(fixture, fixture->size, &def, sizeof def);
    return WITS_OK;
}

wits_handle wits_find_fixture(const wits_world *world, const char *name)
{
    const wt_list *list = sim_of(world) ? &sim_of(world)->lists[WT_LIST_FIXTURES] : NULL;
    const wits_name wanted = wits_name_of(name);
    for (uint32_t i = 0; list && wanted && i < list->count; i++)
        if (((const wt_fixture *)wt_list_at(list, i))->def.name == wanted)
            return ((const wt_fixture *)wt_list_at(list, i))->handle;
    return 0;
}

wits_handle wits_next_fixture(const wits_world *world, wits_handle handle)
{
    const wt_list *list = sim_of(world) ? &sim_of(world)->lists[WT_LIST_FIXTURES] : NULL;
    uint32_t at = list && handle < UINT64_MAX ? wt_list_search(list, handle + 1) : WT_NONE;
    return list && at < list->count ? ((const wt_fixture *)wt_list_at(list, at))->handle : 0;
}

bool wits_get_stimulus(const wits_world *world, uint32_t index, wits_stimulus_info *info)
{
    const wt_sim *sim = sim_of(world);
    if (!sim || !info || index >= sim->lists[WT_LIST_STIMULI].count)
        return false;
    *info = wt_stimulus_info(sim, wt_list_at(&sim->lists[WT_LIST_STIMULI], index));
    info->position = wt_point_to_game(sim, info->position);
    return true;
}

bool wits_get_memory(const wits_world *world, wits_entity entity, uint32_t index, wits_memory *memory)
{
    wits_call call;
    if (!memory || !peek_part(world, entity, WT_PART_MEMORY, &call) || index >= wt_memory_of(&call)->count)
        return false;
    const wt_recollection *known = wt_recollection_at(wt_memory_of(&call), index);
    uint64_t mode = wt_float_mode_enter();
    wits_pose pose = wt_world_pose(call.sim, &known->pose);
    *memory = (wits_memory){known->entity,
                            wt_point_to_game(call.sim, pose.position),
                            pose.velocity,
                            known->visible ? 0 : wt_seconds(call.sim->clock.now - known->seen_at),
                            known->visible != 0,
                            known->detected != 0,
                            wt_meter_now(call.sim, known),
                            wt_confidence(&call, known),
                            known->light,
                            known->sense,
                            known->zone,
                            known->in_line_of_fire != 0,
                            known->fallen != 0};
    wt_float_mode_leave(mode);
    return true;
}

float wits_get_meter(const wits_world *world, wits_entity observer, wits_entity other)
{
    wits_call call;
    const wt_recollection *known = peek_part(world, observer, WT_PART_MEMORY, &call) ? wt_recall(&call, other) : NULL;
    return known ? wt_meter_now(call.sim, known) : 0;
}

wits_result wits_get_alertness(const wits_world *world, wits_entity entity, wits_alertness *alertness)
{
    wits_call call;
    if (!sim_of(world) || !alertness)
        return sim_of(world) ? WITS_ERROR_ARGUMENT : wt_world_ready(world);
    *alertness = (wits_alertness){0};
    if (!peek_part(world, entity, WT_PART_SENSES, &call))
        return wits_exists(world, entity) ? WITS_OK : WITS_ERROR_GONE;
    const wt_recollection *suspect = wt_suspect(&call);
    const wt_senses *senses = wt_senses_of(&call);
    const wt_clue *clue = wt_clue_of(&call);
    *alertness = (wits_alertness){wt_memory_of(&call)->target,
                                  suspect ? suspect->entity : 0,
                                  suspect ? wt_meter_now(call.sim, suspect) : 0,
                                  senses->awareness,
                                  wt_place_to_game(call.sim, wt_resolve(call.sim, clue->place)).point,
                                  clue->sense ? wt_seconds(call.sim->clock.now - clue->at) : 0,
                                  clue->sense,
                                  clue->kind};
    return WITS_OK;
}

/* Opens the index-th sensor that has a shape, and returns its place among all of the agent's, or WT_NONE. */
static uint32_t open_shaped(const wits_world *world, wits_entity entity, uint32_t index, wits_call *call, wt_lens *lens)
{
    for (uint32_t i = 0; peek_part(world, entity, WT_PART_SENSES, call) && i < wt_archetype_of(call)->sensors.count;
         i++)
        if (wt_has_shape(wt_sensor_at(call, i)) && index-- == 0) {
            uint64_t mode = wt_float_mode_enter();
            wt_lens_of(call, i, wt_appearance_of(call).stretch, lens);
            wt_float_mode_leave(mode);
            return i;
        }
    return WT_NONE;
}

bool wits_get_sensor(const wits_world *world, wits_entity entity, uint32_t index, wits_sensor_info *info)
{
    wits_call call;
    wt_lens lens;
    uint32_t at = info ? open_shaped(world, entity, index, &call, &lens) : WT_NONE;
    if (at == WT_NONE)
        return false;
    *info = (wits_sensor_info){
        lens.basis,       lens.sensor->sense,       lens.sensor->zone, lens.sensor->shape,
        lens.solid.angle, lens.solid.near_distance, lens.solid.limit,  wt_swivel_of(&call, at)->tracking};
    if (info->kind == WITS_SHAPE_SPHERE || info->kind == WITS_SHAPE_CYLINDER)
        info->angle = 360;
    info->basis.origin = wt_point_to_game(call.sim, info->basis.origin);
    return true;
}

bool wits_sensor_contains(const wits_world *world, wits_entity entity, uint32_t index, wits_vec3 point)
{
    wits_call call;
    wt_lens lens;
    return open_shaped(world, entity, index, &call, &lens) != WT_NONE &&
           !wt_lens_miss(&call, &lens, wt_point_from_game(call.sim, point));
}

bool wits_get_point(const wits_world *world, wits_entity entity, uint32_t index, wits_vec3 *point)
{
    wits_call call;
    if (!point || !peek_part(world, entity, WT_PART_BODY, &call) || !(wt_archetype_of(&call)->flags & WT_HAS_BODY) ||
        index >= wt_point_count(wt_archetype_of(&call)))
        return false;
    *point = wt_point_to_game(call.sim, wt_point_of(&call, wt_pose_of(&call), wt_appearance_of(&call).stretch, index));
    return true;
}

uint32_t wits_get_belief(const wits_world *world, wits_entity entity, wits_vec3 *points, uint32_t capacity)
{
    wits_call call;
    const wt_hunt *hunt =
        peek_part(world, entity, WT_PART_QUEST, &call) ? wt_find_hunt(call.sim, wt_quest_of(&call)->hunt) : NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; hunt && i < hunt->count; i++)
        if (wt_spot_is_believed(call.sim, hunt, i) && count++ < capacity && points)
            points[count - 1] = wt_point_to_game(call.sim, hunt->spots[i].position);
    return count;
}

bool wits_get_ray(const wits_world *world, uint32_t index, wits_ray *ray)
{
    const wits_ray *found = sim_of(world) && ray ? wt_deferred_ray(sim_of(world), index) : NULL;
    if (found)
        *ray = wt_ray_to_game(sim_of(world), *found);
    return found != NULL;
}

bool wits_get_sight_line(const wits_world *world, uint32_t index, wits_sight_line *line)
{
    const wt_list *lines = sim_of(world) ? &sim_of(world)->sensing->rays.lines : NULL;
    if (!lines || !line || index >= lines->count)
        return false;
    *line = *(const wits_sight_line *)wt_list_at(lines, index);
    line->from = wt_point_to_game(sim_of(world), line->from);
    line->to = wt_point_to_game(sim_of(world), line->to);
    line->end = wt_point_to_game(sim_of(world), line->end);
    return true;
}

wits_sense_counts wits_get_sense_counts(const wits_world *world)
{
    return sim_of(world) ? sim_of(world)->sensing->counts : (wits_sense_counts){0};
}
