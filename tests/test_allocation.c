/* A steady step takes no memory, and any request for memory may be refused. */
#include "support/stage.h"
#include "support/worlds.h"

#include <stdlib.h>

static const char DATA[] =
    "include: " WITS_ROOT "/scenarios/casts/keep.yaml\n"
    "level: {boxes: [{from: [-9, 0, -9], to: [9, 0, 9]}, {from: [-1, 0, -4], to: [1, 3, 4]}]}\n"
    "routes: {round: {points: [[-6, 0, 0], [6, 0, 0]]}}\n"
    "cast:\n"
    "  watch: {archetype: guard, at: [-6, 0, 0], count: 12, spread: 2, set: {route: round}}\n"
    "  raider:\n"
    "    archetype: raider\n"
    "    at: [6, 0, 0]\n"
    "    set: {health: 1e6}\n"
    "    script: {repeat: forever, do: [{move_to: [-6, 0, 6]}, {wait: 2s}, {move_to: [6, 0, -6]}]}\n";

TEST(a_steady_step_allocates_nothing)
{
    static test_memory memory;
    sandbox *game = test_sandbox_of(&(sandbox_def){test_pack(DATA), 1, .allocator = test_allocator(&memory)});
    test_play(game, 30);
    size_t calls = memory.calls;
    assert_true(calls > 0);
    test_play(game, 1500);
    assert_true(test_number(sandbox_world(game), test_actor(game, "raider")->entity, "health") < 1e6f);
    assert_int_equal(memory.calls, calls);
}

static void set_all_asleep(wits_world *world, bool asleep)
{
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
        assert_ok(wits_set_asleep(world, e, asleep));
}

TEST(the_first_looks_long_after_a_load_or_a_new_fixture_allocate_nothing)
{
    static test_memory memory;
    wits_world_def def =
        test_world_def(test_pack("factions: {watch: {hostile: watch}}\n"
                                 "archetypes:\n"
                                 "  sentry: {faction: watch, body: {}, senses: [sight: {far: 20}]}\n"));
    def.allocator = test_allocator(&memory);
    wits_world *world = test_world_from(&def);
    for (int i = 0; i < 100; i++)
        test_spawn(world, "sentry", (float)(i % 10), (float)i / 10);
    for (int i = 0; i < 9; i++)
        assert_true(
            test_add_fixture(world, test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){50}, (wits_vec3){1, 1, 1}, 0)));
    for (int round = 0; round < 4; round++) {
        set_all_asleep(world, true);
        if (round == 2) {
            const test_bytes save = test_save(world);
            test_keep(save.bytes, free);
            assert_ok(wits_load(world, save.bytes, save.size));
        }
        if (round == 3)
            assert_true(test_add_fixture(world, test_fixture(WITS_FIXTURE_NOISE, (wits_vec3){50}, (wits_vec3){0}, 2)));
        test_steps(world, 60);
        const size_t calls = memory.calls;
        set_all_asleep(world, false);
        test_steps(world, 1);
        assert_true(wits_get_sense_counts(world).rays > 300);
        test_steps(world, 30);
        /* The first two rounds find the world's size. */
        assert_true(round < 2 || memory.calls == calls);
    }
}

TEST(rolling_back_and_respawning_soon_stop_allocating)
{
    static test_memory memory;
    sandbox *game = test_sandbox_of(&(sandbox_def){test_pack(DATA), 1, .allocator = test_allocator(&memory)});
    wits_world *world = sandbox_world(game);
    test_play(game, 30);
    test_bytes snapshot = test_snapshot(world);
    test_keep(snapshot.bytes, free);
    size_t calls = 0;
    for (int i = 0; i < 100; i++) {
        assert_ok(wits_despawn(world, wits_next_entity(world, 0)));
        test_spawn(world, "guard", 5, 5);
        test_steps(world, 1);
        calls = i < 20 ? memory.calls : calls;
        if (i % 10 == 0)
            assert_ok(wits_restore(world, snapshot.bytes, snapshot.size));
    }
    assert_int_equal(memory.calls, calls);
}

TEST(a_load_keeps_the_room_that_the_world_had)
{
    static test_memory memory;
    sandbox *game = test_sandbox_of(&(sandbox_def){test_pack(DATA), 1, .allocator = test_allocator(&memory)});
    wits_world *world = sandbox_world(game);
    const test_bytes few = test_save(world);
    test_keep(few.bytes, free);
    for (int i = 0; i < 100; i++)
        test_spawn(world, "guard", 5, 5);
    assert_ok(wits_load(world, few.bytes, few.size));
    const size_t calls = memory.calls;
    for (int i = 0; i < 100; i++)
        test_spawn(world, "guard", 5, 5);
    assert_int_equal(memory.calls, calls);
}

TEST(opening_a_pack_survives_every_refusal_of_memory)
{
    wits_pack_def def;
    wits_pack_defaults(&def, sizeof def);
    def.bytes = wits_cooked_bytes(test_cook(NULL, DATA), &def.byte_count);
    for (bool opened = false; !opened;) {
        static test_memory memory;
        memory = (test_memory){.fail_at = memory.fail_at + 1};
        def.allocator = test_allocator(&memory);
        wits_error error = {0};
        wits_pack *pack = wits_pack_create(&def, &error);
        opened = pack != NULL;
        assert_int_equal(opened, memory.calls < memory.fail_at);
        assert_int_equal(error.result, opened ? WITS_OK : WITS_ERROR_MEMORY);
        wits_pack_destroy(pack);
        assert_int_equal(memory.live_bytes, 0);
    }
}

static wits_result spawn(wits_world *world, const char *cast, uint32_t member)
{
    return wits_spawn_cast(world, cast, member) ? WITS_OK : (wits_result)wits_world_error(world)->result;
}

static void read_nothing(void *user, wits_call *call, wits_payload *value)
{
    (void)user, (void)call, (void)value;
}

/* A call that was refused memory must say so, and work when it is made again. */
#define insist(call)                                                                                                   \
    do {                                                                                                               \
        wits_result result = (call);                                                                                   \
        assert_ok(result == WITS_ERROR_MEMORY ? (call) : result);                                                      \
    } while (0)

/* Makes every kind of call that allocates, and returns the hash before the first step. */
static uint64_t live_a_life(wits_world *world, const wits_pack *other)
{
    static char bytes[1 << 17];
    size_t size = 0;
    wits_fact_def fact;
    wits_fact_defaults(&fact, sizeof fact);
    fact.name = "luck";
    fact.read = read_nothing;
    insist(wits_bind_fact(world, &fact));
    insist(wits_set_trace(world, 0, WITS_TRACE_ALL));
    insist(spawn(world, "raider", 0));
    for (uint32_t i = 0; i < 20; i++)
        insist(spawn(world, "watch", i));
    insist(wits_set_frame(world, 5, (wits_vec3){0, 0, 0}, (wits_vec3){0, 0, 1}, (wits_vec3){0, 1, 0}));
    insist(wits_set_archetype(world, wits_next_entity(world, 0), "raider"));
    insist(wits_save(world, bytes, sizeof bytes, &size));
    insist(wits_load(world, bytes, size));
    uint64_t hash = wits_hash(world);
    for (int i = 0; i < 3; i++)
        insist(wits_step(world, 0.1));
    insist(wits_snapshot(world, bytes, sizeof bytes, &size));
    insist(wits_despawn(world, wits_next_entity(world, 0)));
    insist(wits_restore(world, bytes, size));
    insist(wits_reload(world, other));
    insist(wits_step(world, 0.1));
    assert_int_equal(wits_world_get_info(world).entities, 21);
    for (wits_entity e = wits_next_entity(world, wits_next_entity(world, 0)); e; e = wits_next_entity(world, e))
        assert_string_not_equal(test_doing(world, e), "");
    return hash;
}

TEST(a_world_survives_every_refusal_of_memory)
{
    static const char more[] =
        "%sfacts: {luck: {default: 0, computed: true}}\narchetypes: {gambler: {brain: {check: luck > %d}}}";
    wits_world_def def = test_world_def(test_pack(test_format(more, DATA, 1)));
    const wits_pack *other = test_pack(test_format(more, DATA, 2));
    uint64_t hash = live_a_life(test_world_of(def.pack), other);
    test_memory memory = {0};
    while (memory.calls >= memory.fail_at) {
        memory = (test_memory){.fail_at = memory.fail_at + 1};
        def.allocator = test_allocator(&memory);
        wits_error error;
        wits_world *world = wits_world_create(&def, &error);
        if (world)
            assert_int_equal(live_a_life(world, other), hash);
        else
            assert_int_equal(error.result, WITS_ERROR_MEMORY);
        wits_world_destroy(world);
        assert_int_equal(memory.live_bytes, 0);
    }
    assert_true(memory.fail_at > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_step_allocates_nothing),
        cmocka_unit_test(the_first_looks_long_after_a_load_or_a_new_fixture_allocate_nothing),
        cmocka_unit_test(rolling_back_and_respawning_soon_stop_allocating),
        cmocka_unit_test(a_load_keeps_the_room_that_the_world_had),
        cmocka_unit_test(opening_a_pack_survives_every_refusal_of_memory),
        cmocka_unit_test(a_world_survives_every_refusal_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
