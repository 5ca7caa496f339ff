/* The public calls about groups and the population. */
#include "core/error.h"
#include "core/maths.h"
#include "core/origin.h"
#include "group/detail.h"
#include "group/hierarchy.h"
#include "group/sites.h"
#include "world/commands.h"

/* NULL unless the world can be read and has a root. */
static const wt_sim *society_of(const wits_world *world)
{
    return wt_world_ready(world) == WITS_OK && wt_register_of(&world->state->sim) ? &world->state->sim : NULL;
}

static wits_entity entity_or_none(const wt_sim *sim, uint32_t index)
{
    return index == WT_NONE ? 0 : wt_entity_at(sim, index);
}

bool wits_pack_has_groups(const wits_pack *pack)
{
    return pack && pack->tables.count.populations > 0;
}

wits_entity wits_get_root(const wits_world *world)
{
    const wt_sim *sim = society_of(world);
    return sim ? wt_entity_at(sim, wt_root_of(sim)) : 0;
}

wits_result wits_get_membership(const wits_world *world, wits_entity entity, wits_membership *membership)
{
    const wt_sim *sim = society_of(world);
    if (wt_world_ready(world) != WITS_OK || !membership)
        return membership ? wt_world_ready(world) : WITS_ERROR_ARGUMENT;
    if (!wt_alive(&world->state->sim, entity))
        return WITS_ERROR_GONE;
    if (!sim)
        return WITS_ERROR_NAME;
    const uint32_t index = wt_entity_index(entity);
    const wt_kin *kin = wt_kin_at(sim, index), *unit = wt_kin_at(sim, wt_unit_of(sim, index));
    *membership = (wits_membership){entity_or_none(sim, kin->parent),
                                    kin->maker,
                                    kin->goal_who,
                                    wt_place_to_game(sim, kin->goal_place),
                                    kin->role,
                                    kin->goal,
                                    unit->region,
                                    kin->detail,
                                    wt_troop_at(sim, index) != NULL,
                                    (wt_archetype_at(sim, index)->flags & WT_HAS_BODY) != 0,
                                    kin->size,
                                    (float)kin->weight / WT_WEIGHT_UNIT};
    return WITS_OK;
}

wits_entity wits_next_member(const wits_world *world, wits_entity group, wits_entity member)
{
    const wt_sim *sim = society_of(world);
    if (!sim || !wt_alive(sim, group))
        return 0;
    if (!member)
        return entity_or_none(sim, wt_first_member(sim, wt_entity_index(group)));
    const wt_kin *kin = wt_alive(sim, member) ? wt_kin_at(sim, wt_entity_index(member)) : NULL;
    return kin && kin->parent == wt_entity_index(group) ? entity_or_none(sim, kin->next) : 0;
}

uint32_t wits_get_round(const wits_world *world, wits_entity group, wits_vec3 *points, uint32_t capacity)
{
    const wt_sim *sim = society_of(world);
    const wt_troop *troop = sim && wt_alive(sim, group) ? wt_troop_at(sim, wt_entity_index(group)) : NULL;
    for (uint32_t i = 0; troop && points && i < troop->round_count && i < capacity; i++)
        points[i] = wt_point_to_game(sim, troop->round[i]);
    return troop ? troop->round_count : 0;
}

wits_entity wits_next_body(const wits_world *world, wits_entity entity)
{
    const wt_sim *sim = world ? &world->state->sim : NULL;
    const uint32_t index = wt_entity_index(entity);
    return sim && index != WT_NONE ? entity_or_none(sim, wt_next_body(sim, entity ? index + 1 : 0)) : 0;
}

bool wits_is_in_view(const wits_world *world, wits_vec3 feet, float height)
{
    if (wt_world_ready(world) != WITS_OK || !wt_in_range(feet) || !(height >= 0 && height <= 1e4f))
        return false;
    const uint64_t mode = wt_float_mode_enter();
    const bool watched = wt_is_watched(&world->state->sim, wt_point_from_game(&world->state->sim, feet), height, 0);
    wt_float_mode_leave(mode);
    return watched;
}

wits_census wits_take_census(const wits_world *world, wits_entity group)
{
    const wt_sim *sim = society_of(world);
    wits_census census = {0};
    if (!sim || (group && !wt_alive(sim, group)))
        return census;
    const uint32_t top = group ? wt_entity_index(group) : wt_root_of(sim);
    census.strength = (float)wt_kin_at(sim, top)->weight / WT_WEIGHT_UNIT;
    for (uint32_t m = top; (m = wt_next_under(sim, top, m)) != WT_NONE;) {
        const wt_archetype *archetype = wt_archetype_at(sim, m);
        census.groups += archetype->group != 0;
        census.agents += wt_is_individual(archetype);
        census.bodies += (archetype->flags & WT_HAS_BODY) != 0;
        census.at_detail[wt_kin_at(sim, m)->detail] += wt_is_individual(archetype);
    }
    return census;
}

float wits_get_strength(const wits_world *world, const char *region)
{
    const wt_sim *sim = society_of(world);
    return sim ? (float)wt_strength_of(sim, wits_name_of(region)) / WT_WEIGHT_UNIT : 0;
}

wits_result wt_admit_to_group(wits_world *world, uint32_t index, wits_entity group)
{
    wt_sim *sim = &world->state->sim;
    if (!wt_register_of(sim))
        return wt_fail(&world->error, WITS_ERROR_NAME, "the data has no groups");
    if (group && !wt_alive(sim, group))
        return wt_fail(&world->error, WITS_ERROR_GONE, "the group does not exist, or no longer does");
    const uint32_t to = group ? wt_entity_index(group) : wt_root_of(sim);
    if (wt_kin_at(sim, index)->parent == to)
        return WITS_OK;
    const wits_reason reason = wt_check_admission(sim, to, index);
    if (!reason) {
        wt_transfer(sim, index, to, WITS_REASON_NONE);
        return WITS_OK;
    }
    wt_turn_away(sim, index, to, reason, true);
    const wt_group *def = wt_group_of(sim, wt_archetype_at(sim, to));
    const bool quotes = reason == WITS_REASON_NOT_ACCEPTED;
    return wt_fail(&world->error, WITS_ERROR_REFUSED, "a '%s' cannot join this '%s': %s%s%s%s",
                   wt_name_text_of(&sim->tables, wt_archetype_at(sim, index)->shown_name),
                   wt_name_text_of(&sim->tables, wt_archetype_at(sim, to)->shown_name), wits_reason_text(reason),
                   quotes ? " (" : "", quotes ? sim->tables.text + sim->tables.expressions[def->accepts].text : "",
                   quotes ? ")" : "");
}

wits_result wt_command_join(wits_world *world, wt_command *command, wits_call *call)
{
    return wt_admit_to_group(world, call->agent->index, command->other);
}

wits_result wits_join(wits_world *world, wits_entity entity, wits_entity group)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_join, entity, .other = group});
}

wits_result wt_command_answer_for_body(wits_world *world, wt_command *command, wits_call *call)
{
    wt_sim *sim = &world->state->sim;
    const uint32_t index = call->agent->index;
    wits_pose pose = *wt_pose_of(call);
    if (!(wt_archetype_of(call)->flags & WT_IS_PROXY) || !(wt_kin_of(call)->flags & WT_KIN_ASKED))
        return wt_fail(&world->error, WITS_ERROR_GONE, "the entity is not waiting for a body");
    if (command->pose && wt_accept_pose(world, command->pose, &pose) != WITS_OK)
        return WITS_ERROR_ARGUMENT;
    call->agent = NULL;
    if (!command->flag)
        wt_refuse_body(sim, index);
    return !command->flag || wt_give_body(sim, index, &pose) ? WITS_OK : wt_out_of_memory(world);
}

wits_result wits_give_body(wits_world *world, wits_entity entity, const wits_pose *pose)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_answer_for_body, entity, .pose = pose, .flag = true});
}

wits_result wits_refuse_body(wits_world *world, wits_entity entity)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_answer_for_body, entity});
}

wits_result wt_command_populate(wits_world *world, wt_command *command, wits_call *call)
{
    (void)command, (void)call;
    const wits_result result = wt_ensure_root(world);
    if (result == WITS_OK && wt_register_of(&world->state->sim))
        wt_register_of(&world->state->sim)->curtained = true;
    return result;
}

wits_result wits_populate(wits_world *world)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_populate});
}
