#include "support/worlds.h"

#include "debug/bytes.h"
#include "support/trials.h"

#include <stdlib.h>
#include <string.h>

static void destroy_cooked(void *cooked)
{
    wits_cooked_destroy(cooked);
}

static void destroy_pack(void *pack)
{
    wits_pack_destroy(pack);
}

static void destroy_world(void *world)
{
    wits_world_destroy(world);
}

static void destroy_sandbox(void *game)
{
    sandbox_destroy(game);
}

static void *keep_or_fail(void *thing, void (*destroy)(void *), const wits_error *error)
{
    if (!thing)
        fail_msg("%s", error->message);
    return test_keep(thing, destroy);
}

const wits_cooked *test_cook(const char *path, const char *yaml)
{
    wits_error error;
    return keep_or_fail(test_try_cook(path ? path : test_scratch("test.yaml"), yaml, &error), destroy_cooked, &error);
}

const wits_pack *test_pack_from_bytes(const void *bytes, size_t size)
{
    wits_error error;
    return keep_or_fail(test_try_pack(bytes, size, &error), destroy_pack, &error);
}

typedef struct fault_list {
    const char *text;
    bool has_error;
} fault_list;

static void add_fault(void *user, wits_data where, bool is_error, const char *message)
{
    fault_list *list = user;
    const char *slash = strrchr(where.file, '/');
    list->text = test_format("%s%s:%u:%u: %s%s\n", list->text, slash ? slash + 1 : where.file, where.line, where.column,
                             is_error ? "" : "warning: ", message);
    list->has_error |= is_error;
}

static const wits_pack *open_and_list(const wits_cooked *cooked, fault_list *list)
{
    wits_diagnostic d;
    for (uint32_t i = 0; wits_cooked_diagnostic(cooked, i, &d); i++)
        add_fault(list, (wits_data){.file = d.file, .line = d.line, .column = d.column}, d.is_error, d.message);
    size_t size;
    const void *bytes = wits_cooked_bytes(cooked, &size);
    const wits_pack *pack = bytes ? test_pack_from_bytes(bytes, size) : NULL;
    if (pack)
        sandbox_check(pack, add_fault, list);
    return pack;
}

const char *test_faults(const wits_cooked *cooked)
{
    fault_list list = {"", false};
    open_and_list(cooked, &list);
    return list.text;
}

const wits_pack *test_open(const wits_cooked *cooked)
{
    fault_list list = {"", false};
    const wits_pack *pack = open_and_list(cooked, &list);
    if (list.has_error)
        fail_msg("the data has errors:\n%s", list.text);
    return pack;
}

const wits_pack *test_pack(const char *yaml)
{
    return test_open(test_cook(NULL, yaml));
}

wits_world_def test_world_def(const wits_pack *pack)
{
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    return def;
}

wits_world *test_world_from(const wits_world_def *def)
{
    wits_error error;
    return keep_or_fail(wits_world_create(def, &error), destroy_world, &error);
}

wits_world *test_world_of(const wits_pack *pack)
{
    return test_world_from((wits_world_def[]){test_world_def(pack)});
}

wits_world *test_world(const char *yaml)
{
    return test_world_of(test_pack(yaml));
}

wits_entity test_spawn(wits_world *world, const char *archetype, float x, float z)
{
    wits_entity entity = wits_spawn(world, archetype, &(wits_pose){.position = {x, 0, z}});
    if (!entity)
        fail_msg("%s", wits_world_error(world)->message);
    return entity;
}

void test_put(wits_world *world, wits_entity entity, float x, float z)
{
    assert_ok(wits_set_pose(world, entity, &(wits_pose){.position = {x, 0, z}}));
}

wits_vec3 test_position(const wits_world *world, wits_entity entity)
{
    wits_pose pose;
    assert_ok(wits_get_pose(world, entity, &pose));
    return pose.position;
}

wits_value test_value(const wits_world *world, wits_entity entity, const char *name)
{
    wits_value value;
    wits_result result = wits_get_value(world, entity, name, &value);
    if (result != WITS_OK)
        fail_msg("cannot read '%s': %s", name, wits_result_text(result));
    return value;
}

float test_number(const wits_world *world, wits_entity entity, const char *name)
{
    return test_value(world, entity, name).as.number;
}

const char *test_doing(const wits_world *world, wits_entity entity)
{
    wits_entity_info info;
    assert_ok(wits_get_info(world, entity, &info));
    return wits_pack_text(wits_world_get_info(world).pack, info.doing);
}

void test_steps(wits_world *world, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        assert_ok(wits_step(world, 0.1));
}

uint32_t test_count_events(const wits_world *world, wits_event_type type, wits_event *last)
{
    uint32_t count = 0;
    wits_event event;
    for (uint32_t i = 0; wits_get_event(world, i, &event); i++) {
        count += event.type == type;
        if (last && event.type == type)
            *last = event;
    }
    return count;
}

test_bytes test_save(wits_world *world)
{
    test_bytes save = {0};
    assert_int_equal(wits_save(world, NULL, 0, &save.size), WITS_ERROR_FULL);
    save.bytes = malloc(save.size);
    assert_ok(wits_save(world, save.bytes, save.size, &save.size));
    return save;
}

test_bytes test_snapshot(const wits_world *world)
{
    test_bytes snapshot = {0};
    assert_int_equal(wits_snapshot(world, NULL, 0, &snapshot.size), WITS_ERROR_FULL);
    snapshot.bytes = malloc(snapshot.size);
    assert_ok(wits_snapshot(world, snapshot.bytes, snapshot.size, &snapshot.size));
    return snapshot;
}

bool test_keep_bytes(void *user, const void *bytes, size_t size)
{
    wd_put(user, bytes, size);
    return true;
}

sandbox *test_sandbox_of(const sandbox_def *def)
{
    wits_error error;
    return keep_or_fail(sandbox_create(def, &error), destroy_sandbox, &error);
}

sandbox *test_sandbox(const char *yaml)
{
    const wits_pack *pack = test_pack(yaml);
    return test_sandbox_of(&(sandbox_def){pack, sandbox_plan_of(pack).seed});
}

void test_play(sandbox *game, uint64_t ticks)
{
    wits_error error;
    for (uint64_t i = 0; i < ticks; i++)
        if (!sandbox_tick(game, &error))
            fail_msg("%s", error.message);
}

const sandbox_actor *test_actor(const sandbox *game, const char *cast)
{
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(game, &count);
    uint32_t index = 0;
    while (index < count && actors[index].cast != wits_name_of(cast))
        index++;
    if (index == count)
        fail_msg("the cast has no '%s'", cast);
    return &actors[index];
}

float test_number_of(const sandbox *game, const char *cast, const char *name)
{
    return test_number(sandbox_world(game), test_actor(game, cast)->entity, name);
}

sandbox *test_scenario(const char *yaml)
{
    sandbox *game = test_sandbox(yaml);
    const wits_pack *pack = wits_world_get_info(sandbox_world(game)).pack;
    test_play(game, sandbox_plan_of(pack).ticks);
    uint32_t count;
    const sandbox_verdict *verdicts = sandbox_verdicts(game, &count);
    assert_true(count > 0);
    sandbox_expectation expectation;
    for (uint32_t i = 0; sandbox_get_expectation(pack, i, &expectation); i++)
        if (verdicts[i].outcome != SANDBOX_MET)
            fail_msg("'%s' is broken at tick %llu: %s", expectation.text, (unsigned long long)verdicts[i].tick,
                     verdicts[i].detail);
    return game;
}

cli_twins test_play_twins(const wits_pack *pack, bool judge_omniscient)
{
    cli_twins result;
    wits_error error;
    if (!cli_play_twins(pack, sandbox_plan_of(pack).seed, judge_omniscient, &result, &error))
        fail_msg("%s", error.message);
    return result;
}
