#include "world/world.h"

#include "core/error.h"
#include "core/memory.h"
#include "facts/day.h"
#include "mind/desk.h"
#include "tactics/recon.h"
#include "world/recorder.h"
#include "world/records.h"
#include "world/vocabulary.h"

static const wits_world_def DEFAULTS = {
    .path_budget = 40000, .seed = 1, .max_entities = 1u << 20, .ray_budget = 20000, .query_budget = 20000};

enum {
    FIRST_EVENTS = 256
};

void wits_world_defaults(wits_world_def *def, size_t size)
{
    wt_def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static bool bind_shape(wt_sim *sim, const wt_binding *binding)
{
    bool found = false;
    for (uint32_t i = 0; i < sim->tables.count.sensors; i++)
        if (binding->name && sim->tables.sensors[i].test == binding->name) {
            sim->sensing->tests[i] = binding->shape;
            found = true;
        }
    return found;
}

static bool apply_binding(wt_sim *sim, const wt_binding *binding)
{
    if (binding->shape.test)
        return bind_shape(sim, binding);
    if (binding->action.start)
        return wt_bind_action(sim, binding->name, &binding->action, false);
    return wt_bind_fact(sim, binding->name, &binding->fact, false, WITS_TYPE_NONE);
}

void wt_apply_bindings(wits_world *world, wt_sim *sim)
{
    for (wt_binding *b = world->bindings; b && b < world->bindings + world->binding_count; b++) {
        if (b->is_its_own_user)
            b->action.user = b->fact.user = b->shape.user = b;
        apply_binding(sim, (wt_binding[]){world->recorder ? wt_listening_to(b) : *b});
    }
    const bool listens = world->recorder && world->def.cast_rays;
    sim->sensing->rays.cast = listens ? wt_listen_to_rays : world->def.cast_rays;
    sim->sensing->rays.user = listens ? world : world->def.rays_user;
}

/* Those that the data uses exist from the start, unmoved. */
static bool lay_frames(wt_sim *sim)
{
    uint32_t last = 0;
    for (uint32_t i = 0; i < sim->tables.count.fixtures; i++)
        last = sim->tables.fixtures[i].frame > last ? sim->tables.fixtures[i].frame : last;
    return last == 0 || wt_sim_add_frames(sim, last + 1);
}

static bool init_state(wt_state *state, wits_world *world)
{
    wt_sim *sim = &state->sim;
    const wt_tables *tables = &sim->tables;
    sim->pools = wt_allocate(&sim->allocator, tables->count.archetypes, sizeof(wt_pool));
    sim->cast = wt_allocate(&sim->allocator, tables->count.cast, sizeof(wits_entity));
    state->registry.actions = wt_allocate(&sim->allocator, tables->count.actions, sizeof(wits_action_def));
    state->registry.facts = wt_allocate(&sim->allocator, tables->count.facts, sizeof(wits_fact_def));
    if (!sim->pools || !sim->cast || !state->registry.actions || !state->registry.facts)
        return false;
    for (uint32_t i = 0; i < tables->count.archetypes; i++)
        if (!wt_pool_init(sim, i))
            return false;
    const wits_pack *pack = state->pack;
    if (!wt_sensing_init(sim, (wt_terrain){pack->geometry, pack->details, pack->navmeshes}, &world->def))
        return false;
    if (!wt_board_init(sim) || !wt_desks_reserve(sim, 1))
        return false;
    wt_traffic_init(sim, pack->octrees);
    wt_arbiter_init(sim, world->def.query_budget);
    wt_society_init(sim, &wt_world_registrar, world, &world->lanes[0]);
    sim->lists[WT_LIST_DAY].size = sizeof(wt_day_setting);
    wt_bind_built_ins(sim);
    wt_apply_bindings(world, sim);
    return wt_sim_reserve_slots(sim, 1) && wt_sim_reserve_frames(sim, 1) &&
           wt_sim_reserve_events(sim, &sim->events, FIRST_EVENTS) && lay_frames(sim) &&
           wt_grounds_init(sim, pack->navmeshes);
}

wt_state *wt_state_create(wits_world *world, const wits_pack *pack)
{
    wt_state *state = wt_allocate(&world->def.allocator, 1, sizeof *state);
    if (!state)
        return NULL;
    state->pack = pack;
    state->sim = (wt_sim){.clock = {.seed = world->def.seed, .free_slot = WT_NONE},
                          .tables = pack->tables,
                          .allocator = world->def.allocator,
                          .registry = &state->registry,
                          .sensing = &state->sensing,
                          .grounds = &state->grounds,
                          .routing = &state->routing,
                          .crowd = &state->crowd,
                          .traffic = &state->traffic,
                          .arbiter = &state->arbiter,
                          .society = &state->society};
    state->routing.budget = world->def.path_budget;
    if (init_state(state, world))
        return state;
    wt_state_destroy(state);
    return NULL;
}

void wt_state_destroy(wt_state *state)
{
    if (!state)
        return;
    wits_allocator allocator = state->sim.allocator;
    wt_grounds_release(&state->sim);
    wt_crowd_release(&state->sim);
    wt_traffic_release(&state->sim);
    wt_arbiter_release(&state->sim);
    wt_society_release(&state->sim);
    wt_release(&allocator, state->routing.order);
    wt_sensing_release(&state->sim);
    wt_sim_release(&state->sim);
    wt_release(&allocator, state->registry.actions);
    wt_release(&allocator, state->registry.facts);
    wt_release(&allocator, state);
}

wits_world *wits_world_create(const wits_world_def *def, wits_error *error)
{
    wits_world_def full = DEFAULTS;
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    if (!full.pack || full.path_budget == 0 || full.path_budget > 1u << 30 || full.query_budget == 0 ||
        full.query_budget > 1u << 30 || full.max_entities > 1u << 30) {
        wt_fail(error, WITS_ERROR_ARGUMENT,
                "a world needs a pack, path and query budgets from 1 to 2^30, and at most 2^30 entities");
        return NULL;
    }
    if (full.ray_budget == 0 || full.ray_budget > 1u << 28 ||
        !(full.ray_sharing == 0 || (full.ray_sharing >= 1e-3f && full.ray_sharing <= 1e4f)) ||
        !(full.ray_lifetime >= 0 && full.ray_lifetime <= 3600) || (full.defer_rays && full.cast_rays)) {
        wt_fail(error, WITS_ERROR_ARGUMENT,
                "rays need a budget from 1 to 2^28, sharing of 0 or from 0.001 to 10000 m, a lifetime of up to an "
                "hour, and only one of defer_rays and cast_rays");
        return NULL;
    }
    wits_world *world = wt_allocate(&full.allocator, 1, sizeof *world);
    if (world) {
        world->def = full;
        for (uint32_t i = 0; i < WT_LANES; i++)
            world->lanes[i] =
                (wt_lane){.probes.size = sizeof(wt_probe), .lines.size = sizeof(wits_sight_line), .number = i};
        world->state = wt_state_create(world, full.pack);
        if (world->state)
            return world;
    }
    wits_world_destroy(world);
    wt_fail(error, WITS_ERROR_MEMORY, "out of memory while creating the world");
    return NULL;
}

void wits_world_destroy(wits_world *world)
{
    if (!world)
        return;
    wits_allocator allocator = world->def.allocator;
    wt_state_destroy(world->state);
    for (uint32_t i = 0; i < WT_LANES; i++) {
        wt_release(&allocator, world->lanes[i].notes.items);
        wt_release(&allocator, world->lanes[i].probes.items);
        wt_release(&allocator, world->lanes[i].lines.items);
    }
    wt_release_recorder(world);
    wt_release(&allocator, world->losses.items);
    wt_release(&allocator, world->bindings);
    wt_release(&allocator, world->due);
    wt_release(&allocator, world->rewoken);
    wt_release(&allocator, world);
}

const wits_error *wits_world_error(const wits_world *world)
{
    static const wits_error NO_WORLD = {WITS_ERROR_ARGUMENT, 0, 0, "there is no world"};
    return world ? &world->error : &NO_WORLD;
}

wits_result wt_out_of_memory(wits_world *world)
{
    return wt_fail(&world->error, WITS_ERROR_MEMORY, "out of memory");
}

void wits_action_defaults(wits_action_def *def, size_t size)
{
    wt_def_write(def, size, &(wits_action_def){0}, sizeof *def);
}

void wits_fact_defaults(wits_fact_def *def, size_t size)
{
    wt_def_write(def, size, &(wits_fact_def){0}, sizeof *def);
}

wits_result wt_keep_binding(wits_world *world, wt_binding binding)
{
    const bool room = wt_reserve(&world->def.allocator, (void *)&world->bindings, &world->binding_capacity,
                                 world->binding_count + 1, sizeof binding);
    uint32_t i = 0;
    while (i < world->binding_count &&
           (world->bindings[i].name != binding.name || !world->bindings[i].fact.read != !binding.fact.read ||
            !world->bindings[i].shape.test != !binding.shape.test))
        i++;
    if (room) {
        binding.world = world;
        world->bindings[i] = binding;
        world->binding_count += i == world->binding_count;
        wt_record_binding(world, &binding);
    }
    wt_apply_bindings(world, &world->state->sim);
    return room ? WITS_OK : wt_out_of_memory(world);
}

static wits_result bind(wits_world *world, wt_binding binding, const char *name, const char *what)
{
    if (!name || (!binding.action.start && !binding.fact.read && !binding.shape.test))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "a binding needs a name and its first callback");
    binding.name = wits_name_of(name);
    binding.action.name = binding.fact.name = NULL;
    if (!wt_reserve(&world->def.allocator, (void *)&world->bindings, &world->binding_capacity, world->binding_count + 1,
                    sizeof binding))
        return wt_out_of_memory(world);
    if (apply_binding(&world->state->sim, &binding))
        return wt_keep_binding(world, binding);
    wt_apply_bindings(world, &world->state->sim);
    return wt_fail(&world->error, WITS_ERROR_NAME, "the data declares no %s called '%s'", what, name);
}

wits_result wits_bind_action(wits_world *world, const wits_action_def *def)
{
    wt_binding binding = {0};
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    if (!wt_def_read(&binding.action, sizeof binding.action, def, &world->error))
        return WITS_ERROR_ARGUMENT;
    return bind(world, binding, binding.action.name, "action");
}

wits_result wits_bind_fact(wits_world *world, const wits_fact_def *def)
{
    wt_binding binding = {0};
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    if (!wt_def_read(&binding.fact, sizeof binding.fact, def, &world->error))
        return WITS_ERROR_ARGUMENT;
    return bind(world, binding, binding.fact.name, "computed fact");
}

wits_result wits_bind_shape(wits_world *world, const char *name, wits_shape_fn *test, void *user)
{
    return wt_world_ready(world) == WITS_OK
               ? bind(world, (wt_binding){.shape = {test, user}}, name, "sense with a test")
               : wt_world_ready(world);
}
