#include "support/stage.h"

const char *test_stage_data(const char *guard, const char *thief, const char *rest)
{
    return test_format("factions: {watch: {hostile: thieves}, thieves: {hostile: watch}}\n"
                       "archetypes:\n"
                       "  guard: {faction: watch, %s}\n"
                       "  thief: {faction: thieves, %s}\n"
                       "%s\n",
                       guard, *thief ? thief : "body: {radius: 0.4}", rest);
}

static void destroy_world(void *world)
{
    wits_world_destroy(world);
}

test_stage test_stage_in(const wits_world_def *def)
{
    wits_error error;
    test_stage stage = {wits_world_create(def, &error)};
    if (!stage.world)
        fail_msg("%s", error.message);
    test_keep(stage.world, destroy_world);
    stage.guard = test_spawn(stage.world, "guard", 0, 0);
    stage.thief = test_spawn(stage.world, "thief", 500, -500);
    assert_ok(wits_set_trace(stage.world, stage.guard, WITS_TRACE_ALL));
    return stage;
}

test_stage test_stage_of(const char *guard, const char *thief, const char *rest)
{
    const wits_world_def def = test_world_def(test_pack(test_stage_data(guard, thief, rest)));
    return test_stage_in(&def);
}

void test_pose(wits_world *world, wits_entity entity, wits_vec3 position, float heading)
{
    assert_ok(wits_set_pose(world, entity, &(wits_pose){position, wits_heading_direction(heading)}));
}

void test_set_name(wits_world *world, wits_entity entity, const char *key, const char *name)
{
    assert_ok(wits_set_value(world, entity, key, wits_name_value(name)));
}

wits_memory test_memory_of(const wits_world *world, wits_entity observer, wits_entity other)
{
    wits_memory memory;
    for (uint32_t i = 0; wits_get_memory(world, observer, i, &memory); i++)
        if (memory.entity == other)
            return memory;
    return (wits_memory){0};
}

wits_alertness test_alertness(const wits_world *world, wits_entity entity)
{
    wits_alertness alertness;
    assert_ok(wits_get_alertness(world, entity, &alertness));
    return alertness;
}

wits_sensor_info test_sensor(const wits_world *world, wits_entity entity, uint32_t index)
{
    wits_sensor_info info;
    assert_true(wits_get_sensor(world, entity, index, &info));
    return info;
}

bool test_sees_at(test_stage stage, float x, float y, float z)
{
    test_pose(stage.world, stage.thief, (wits_vec3){x, y, z}, 0);
    test_steps(stage.world, 1);
    return test_memory_of(stage.world, stage.guard, stage.thief).visible;
}

wits_event test_miss(const wits_world *world, wits_entity other)
{
    wits_event record;
    for (uint32_t i = 0; wits_get_trace(world, i, &record); i++)
        if (record.type == WITS_TRACE_MISSED && record.other == other)
            return record;
    return (wits_event){0};
}

uint32_t test_await(wits_world *world, uint32_t steps, wits_entity entity, wits_event_type type, wits_event *last)
{
    uint32_t count = 0;
    while (steps-- > 0) {
        test_steps(world, 1);
        wits_event event;
        for (uint32_t i = 0; wits_get_event(world, i, &event); i++) {
            if (event.type != type || event.entity != entity)
                continue;
            count++;
            if (last)
                *last = event;
        }
    }
    return count;
}

static wits_handle made(const wits_world *world, wits_handle handle)
{
    if (!handle)
        fail_msg("%s", wits_world_error(world)->message);
    return handle;
}

wits_handle test_emit(wits_world *world, const char *kind, wits_entity source, float x, float y, float z)
{
    wits_stimulus stimulus;
    wits_stimulus_defaults(&stimulus, sizeof stimulus);
    stimulus.kind = kind;
    stimulus.source = source;
    stimulus.place = (wits_place){{x, y, z}, 0};
    return made(world, wits_emit_stimulus(world, &stimulus));
}

wits_handle test_add_fixture(wits_world *world, wits_fixture fixture)
{
    return made(world, wits_add_fixture(world, &fixture));
}

wits_fixture test_fixture(wits_fixture_kind kind, wits_vec3 position, wits_vec3 half_size, float radius)
{
    wits_fixture fixture;
    wits_fixture_defaults(&fixture, sizeof fixture);
    fixture.kind = kind;
    fixture.position = position;
    fixture.half_size = half_size;
    fixture.radius = radius;
    return fixture;
}

bool test_notices(test_stage stage, const char *kind, float x, float y, float z)
{
    test_emit(stage.world, kind, stage.thief, x, y, z);
    return test_await(stage.world, 1, stage.guard, WITS_EVENT_NOTICED, NULL) > 0;
}
