/* The calls of wits/tactics.h. */
#include "wits/tactics.h"

#include "core/error.h"
#include "core/origin.h"
#include "tactics/cover.h"
#include "tactics/encounters.h"
#include "tactics/query.h"
#include "tactics/tokens.h"
#include "world/commands.h"

typedef struct listing {
    const wt_sim *sim;
    const wt_fixture *encounter;
    wits_cover *covers;
    uint32_t count, capacity;
} listing;

static void list_cover(void *context, const wt_cover *cover, wits_handle fixture)
{
    listing *l = context;
    if (l->encounter && !wt_fixture_holds(l->sim, l->encounter, cover->hide))
        return;
    if (l->count < l->capacity)
        l->covers[l->count] = (wits_cover){fixture, wt_point_to_game(l->sim, cover->hide),
                                           wt_point_to_game(l->sim, cover->fire), cover->facing, cover->kind};
    l->count++;
}

uint32_t wits_get_covers(const wits_world *world, const char *archetype, wits_handle encounter, wits_cover *covers,
                         uint32_t capacity)
{
    if (wt_world_ready(world) != WITS_OK)
        return 0;
    const wt_sim *sim = &world->state->sim;
    const uint32_t index = WT_FIND(&sim->tables, archetypes, wits_name_of(archetype));
    listing l = {sim, encounter ? wt_find_fixture(sim, encounter) : NULL, covers, 0, covers ? capacity : 0};
    const uint64_t mode = wt_float_mode_enter();
    if (index != WT_NONE && (l.encounter || !encounter))
        wt_covers_visit(sim, &sim->tables.archetypes[index], wits_world_navmesh(world, archetype, 0), (wits_vec3){0},
                        2 * WT_MAX_COORDINATE, list_cover, &l);
    wt_float_mode_leave(mode);
    return l.count;
}

bool wits_shot_is_blocked(const wits_world *world, wits_vec3 from, wits_vec3 to)
{
    if (wt_world_ready(world) != WITS_OK || !wt_in_range(from) || !wt_in_range(to))
        return false;
    const uint64_t mode = wt_float_mode_enter();
    const bool blocked = wt_is_stopped(&world->state->sim, wt_point_from_game(&world->state->sim, from),
                                       wt_point_from_game(&world->state->sim, to), WITS_RAY_FIRE);
    wt_float_mode_leave(mode);
    return blocked;
}

static bool peek(const wits_world *world, wits_entity entity, wits_call *call)
{
    return wt_world_ready(world) == WITS_OK && wt_call_peek(call, &world->state->sim, entity);
}

bool wits_get_spot(const wits_world *world, wits_entity entity, uint32_t index, wits_spot *spot)
{
    wits_call call;
    const uint32_t count = spot && peek(world, entity, &call) ? wt_claim_count(&call) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const wt_query *query = wt_query_of_claim(&call, &wt_claims_of(&call)->items[i]);
        if (!query || index-- > 0)
            continue;
        const wt_spot *s = &wt_finding_of(&call, query)->spot;
        *spot =
            (wits_spot){s->fixture,
                        s->who,
                        wt_point_to_game(call.sim, wt_resolve(call.sim, s->place).point),
                        wt_point_to_game(call.sim, wt_resolve(call.sim, (wits_place){s->fire, s->place.frame}).point),
                        wt_resolve_direction(call.sim, s->facing, s->place.frame),
                        s->cover,
                        query->name,
                        s->score};
        return true;
    }
    return false;
}

wits_result wt_command_set_token_limit(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    wt_list *limits = &sim->lists[WT_LIST_LIMITS];
    const wt_limit_record record = {wits_name_of(command->name), command->value->as.number};
    const uint32_t at = wt_find(limits->items, limits->count, limits->size, record.pool);
    if (WT_FIND(&sim->tables, pools, record.pool) == WT_NONE)
        return wt_unknown_name(world, "pool of tokens", command->name);
    if (!(fabsf(record.limit) <= WITS_AUTO))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "a limit must be a finite number");
    if (at == WT_NONE && record.limit >= 0 && !wt_list_insert(sim, limits, limits->count))
        return wt_out_of_memory(world);
    if (record.limit >= 0)
        *(wt_limit_record *)wt_list_at(limits, at == WT_NONE ? limits->count - 1 : at) = record;
    else if (at != WT_NONE)
        wt_list_remove(limits, at);
    return WITS_OK;
}

wits_result wits_set_token_limit(wits_world *world, const char *pool, float limit)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_token_limit, .name = pool,
                                               .value = (wits_value[]){wits_number_value(limit)}});
}

wits_handle wits_get_encounter(const wits_world *world, wits_entity entity)
{
    wits_call call;
    return peek(world, entity, &call) && wt_encounter_of(&call) ? wt_encounter_of(&call)->handle : 0;
}

uint32_t wits_get_encounter_members(const wits_world *world, wits_handle encounter, wits_entity *members,
                                    uint32_t capacity)
{
    uint32_t count = 0;
    for (wits_entity e = wits_next_entity(world, 0); e && encounter; e = wits_next_entity(world, e))
        if (wits_get_encounter(world, e) == encounter && count++ < capacity && members)
            members[count - 1] = e;
    return count;
}
