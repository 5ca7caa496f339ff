/* Random calls over the world's whole API; support/monkey.h says what must hold. `scripts/fuzz calls` searches longer.
 */
#include "support/monkey.h"
#include "support/worlds.h"

#include "debug/bytes.h"

enum {
    CALLS = 120
};

typedef struct script {
    uint8_t bytes[CALLS * TEST_MONKEY_CALL];
} script;

static script script_of(uint64_t seed)
{
    script s;
    for (size_t i = 0; i < sizeof s.bytes; i++)
        s.bytes[i] = (uint8_t)wits_hash_bytes(seed, &(uint64_t){i}, sizeof(uint64_t));
    return s;
}

static test_monkey_def monkey_def(void)
{
    static test_monkey_def def;
    for (uint32_t i = 0; i < TEST_MONKEY_PACKS && !def.packs[i]; i++)
        def.packs[i] = test_pack(test_monkey_data(i));
    return def;
}

static void play(const test_monkey_def *def, uint64_t seed, size_t calls)
{
    const script s = script_of(seed);
    const char *broken = test_monkey(def, s.bytes, calls * TEST_MONKEY_CALL);
    if (broken)
        fail_msg("with seed %d, %s", (int)seed, broken);
}

TEST(any_call_works_or_is_refused_and_the_world_stays_usable)
{
    uint32_t successes[256] = {0};
    test_monkey_def def = monkey_def();
    def.successes = successes;
    for (uint64_t seed = 0; seed < 600; seed++)
        play(&def, seed, CALLS);
    for (uint32_t kind = 0; kind < test_monkey_kinds(); kind++)
        if (successes[kind] == 0)
            fail_msg("%s was only ever refused, so it has not been tested", test_monkey_kind(kind));
}

static bool keep(void *user, const void *bytes, size_t size)
{
    wd_put(user, bytes, size);
    return true;
}

TEST(any_run_replays_from_its_recording)
{
    test_monkey_def def = monkey_def();
    def.write = keep;
    for (uint64_t seed = 0; seed < 200 / TEST_THINNING; seed++) {
        wd_bytes recording = {0};
        def.user = &recording;
        play(&def, seed, CALLS);
        wits_error error;
        wits_replay *replay =
            wits_replay_create(&(wits_replay_def){sizeof(wits_replay_def), 0, recording.data, recording.size}, &error);
        while (replay && wits_replay_step(replay, &error) == WITS_OK)
            continue;
        wits_replay_destroy(replay);
        wd_bytes_release(&recording);
        if (error.result != WITS_ERROR_GONE)
            fail_msg("with seed %d, %s", (int)seed, error.message);
    }
}

TEST(every_allocation_of_such_runs_may_be_refused)
{
    test_monkey_def def = monkey_def();
    size_t refusals = 0;
    for (uint64_t seed = 1; seed < 2 + 6 / TEST_THINNING; seed++)
        for (test_memory memory = {0}; memory.calls >= memory.fail_at; refusals++) {
            memory = (test_memory){.fail_at = memory.fail_at + 1};
            def.allocator = test_allocator(&memory);
            play(&def, seed, CALLS / 3);
            assert_int_equal(memory.live_bytes, 0);
        }
    assert_true(refusals > 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_call_works_or_is_refused_and_the_world_stays_usable),
        cmocka_unit_test(any_run_replays_from_its_recording),
        cmocka_unit_test(every_allocation_of_such_runs_may_be_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
