/* Files as each release wrote them, which every later one must open. They are never written again: a new version of a
 * format gets a new folder. `--write FOLDER` fills one from the yard.yaml in it. */
#include "support/program.h"
#include "support/worlds.h"

#include "wits/wits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT_1 WITS_ROOT "/tests/formats/1/"

static const wits_pack *stored_pack(void)
{
    size_t size;
    const char *bytes = test_read(FORMAT_1 "yard.pack", &size);
    return test_pack_from_bytes(bytes, size);
}

static wits_entity find(const wits_world *world, const char *cast)
{
    wits_entity_info info;
    wits_entity e = wits_next_entity(world, 0);
    while (e && wits_get_info(world, e, &info) == WITS_OK && info.cast != wits_name_of(cast))
        e = wits_next_entity(world, e);
    return e;
}

static void assert_is_the_guard(const wits_world *world, wits_entity guard)
{
    wits_membership membership;
    assert_float_equal(test_number(world, guard, "health"), 42, 0);
    assert_float_equal(test_number(world, guard, "alarms"), 1, 0);
    assert_true(wits_get_meter(world, guard, find(world, "thief")) == 1);
    assert_ok(wits_get_membership(world, guard, &membership));
    assert_int_equal(membership.group, find(world, "patrol"));
}

TEST(a_pack_plays)
{
    assert_contains(test_shell_ending(0, "wits run " FORMAT_1 "yard.pack").out, "1 of 1 expectation met");
}

TEST(a_save_and_a_stored_agent_load_under_their_pack_and_under_their_data_cooked_again)
{
    const wits_pack *packs[] = {stored_pack(), test_open(test_cook(FORMAT_1 "yard.yaml", NULL))};
    for (int i = 0; i < 2; i++) {
        wits_world *world = test_world_of(packs[i]);
        size_t size;
        const char *bytes = test_read(FORMAT_1 "yard.save", &size);
        assert_ok(wits_load(world, bytes, size));
        assert_false(wits_get_loss(world, 0, &(wits_event){0}));
        assert_is_the_guard(world, find(world, "guard"));
        assert_string_equal(test_doing(world, find(world, "guard")), "chase");
        assert_ok(wits_despawn(world, find(world, "guard")));
        bytes = test_read(FORMAT_1 "guard.soul", &size);
        assert_is_the_guard(world, wits_bring_back(world, bytes, size, NULL));
        test_steps(world, 10);
    }
}

TEST(a_sandbox_goes_on_from_its_save)
{
    assert_contains(test_shell_ending(0, "wits run " FORMAT_1 "yard.pack --resume " FORMAT_1 "yard.play").out,
                    "1 of 1 expectation met");
}

TEST(a_trace_answers_in_either_form)
{
    for (int i = 0; i < 2; i++) {
        const char *file = i ? FORMAT_1 "yard.jsonl" : FORMAT_1 "yard.trace";
        assert_contains(test_shell_ending(0, test_format("wits why %s --agent guard --at 1", file)).out,
                        "after guard sees thief");
        test_shell_ending(0, test_format("wits view %s -o page.html", file));
    }
}

/* A version that corrects what agents do has other hashes, and says so, but still plays every step. */
TEST(a_recording_plays_to_its_end)
{
    const test_outcome outcome = test_shell("wits replay " FORMAT_1 "yard.rec --trace again.trace");
    assert_in_range(outcome.status, 0, 1);
    assert_contains(outcome.out, "45 steps to tick 45");
    assert_contains(test_shell_ending(0, "wits why again.trace --agent guard --at 1").out, "guard is in guard/chase");
}

static void write_file(const char *folder, const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(test_format("%s/%s", folder, name), "wb");
    assert_true(file && fwrite(bytes, size, 1, file) == 1 && fclose(file) == 0);
}

static void write_files(const char *folder)
{
    test_shell_ending(
        0,
        test_format("cd %s && wits cook yard.yaml -o yard.pack && wits run yard.pack --ticks 45 --trace yard.jsonl && "
                    "wits run yard.pack --ticks 45 --trace yard.trace --record yard.rec --save yard.play",
                    folder));
    size_t size;
    const char *bytes = test_read(test_format("%s/yard.pack", folder), &size);
    sandbox *game = test_sandbox_of(&(sandbox_def){test_pack_from_bytes(bytes, size), 1});
    test_play(game, 45);
    const test_bytes save = test_save(sandbox_world(game));
    write_file(folder, "yard.save", save.bytes, save.size);
    assert_ok(wits_store_agent(sandbox_world(game), test_actor(game, "guard")->entity, save.bytes, save.size, &size));
    write_file(folder, "guard.soul", save.bytes, size);
    free(save.bytes);
}

int main(int count, char **words)
{
    if (count == 3 && strcmp(words[1], "--write") == 0) {
        write_files(test_keep(realpath(words[2], NULL), free));
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_plays),
        cmocka_unit_test(a_save_and_a_stored_agent_load_under_their_pack_and_under_their_data_cooked_again),
        cmocka_unit_test(a_sandbox_goes_on_from_its_save),
        cmocka_unit_test(a_trace_answers_in_either_form),
        cmocka_unit_test(a_recording_plays_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
