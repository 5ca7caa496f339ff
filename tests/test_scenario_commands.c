/* `wits run`, `test`, `check` and `cook`, as a script that calls them sees them. */
#include "support/program.h"
#include "support/test.h"

#include <jansson.h>
#include <string.h>

static const char HERD[] = "level: {boxes: [{from: [-9, 0, -9], to: [9, 0, 9]}, {from: [-1, 0, -1], to: [1, 1, 1]}]}\n"
                           "archetypes: {cow: {move: {}, brain: wander}, stone: {body: {}}}\n"
                           "cast:\n"
                           "  cows: {archetype: cow, at: [5, 0, 5], count: 200, spread: 9}\n"
                           "  calf: {archetype: cow, at: [5, 0, 5]}\n"
                           "  herder: {archetype: cow, at: [5, 0, 5], script: wander}\n"
                           "  stone: {archetype: stone}\n"
                           "timeline: [{at: 1s, who: calf, do: sleep}]\n"
                           "run: {duration: 2s}\n"
                           "expect: [{at_end: calf.asleep}]\n";

static const char DIE[] =
    "archetypes: {die: {blackboard: {face: 0}, brain: [{wait: 1s}, {set: {face: floor(random() * 6) + 1}}, idle]}}\n"
    "cast: {die: {archetype: die}}\n"
    "run: {duration: 2s, seeds: 60}\n"
    "expect:\n"
    "  - %s\n";

static int write_inputs(__attribute__((unused)) void **state)
{
    test_shell_ending(0, "mkdir -p suite/deep");
    test_write("suite/herd.yaml", HERD);
    test_write("suite/parts.yaml", "buttons: [use]\n");
    test_write("suite/deep/fair.yml", test_format(DIE, "{that: die.face > 3, rate: [0.25, 0.75]}"));
    test_write("bob's die.yaml", test_format(DIE, "never: die.face == 6"));
    test_write("lost.yaml", test_format(DIE, "always: die.face == 0"));
    test_write("bad.yaml", "butons: [use]\nfacts: {gold: {type: nubmer}}\n");
    test_write("dead.yaml", "archetypes: {a: {brain: [idle, idle]}}\n");
    return 0;
}

static void release_json(void *json)
{
    json_decref(json);
}

static json_t *answer(int status, const char *line)
{
    json_t *json = json_loads(test_shell_ending(status, test_format("%s --json", line)).out, 0, NULL);
    assert_true(json_is_object(json));
    return test_keep(json, release_json);
}

static json_int_t integer(const json_t *json, const char *key)
{
    assert_true(json_is_integer(json_object_get(json, key)));
    return json_integer_value(json_object_get(json, key));
}

static const char *text(const json_t *json, const char *key)
{
    assert_true(json_is_string(json_object_get(json, key)));
    return json_string_value(json_object_get(json, key));
}

static const char *hash_of(const char *arguments)
{
    return text(answer(0, test_format("wits run %s", arguments)), "hash");
}

static void refused(const char *line, const char *part)
{
    assert_contains(test_shell_ending(2, line).err, part);
}

TEST(run_counts_agents_at_its_last_tick)
{
    json_t *json = answer(0, "wits run suite/herd.yaml");
    assert_int_equal(integer(json, "tick"), 60);
    assert_int_equal(integer(json, "agents"), 201);
    assert_int_equal(integer(json, "awake"), 200);
    assert_in_range(integer(json, "moving"), 150, 200);
    assert_true(json_number_value(json_object_get(json, "ms_per_tick")) > 0);
    json = answer(0, "wits run suite/herd.yaml --ticks 0");
    assert_true(integer(json, "tick") == 0 && integer(json, "awake") == 201 && integer(json, "open") == 1);
}

TEST(the_hash_depends_on_the_seed_and_not_on_threads_or_outputs)
{
    const char *hash = hash_of("suite/herd.yaml");
    assert_string_equal(hash_of("suite/herd.yaml --threads 2 --seed 1"), hash);
    assert_string_equal(hash_of("suite/herd.yaml --threads 8 --trace t.jsonl --picture p.png --save s.save"), hash);
    assert_string_not_equal(hash_of("suite/herd.yaml --seed 2"), hash);
    assert_memory_equal(test_read(test_scratch("p.png"), NULL), "\x89PNG", 4);
}

TEST(a_resumed_run_ends_as_an_unbroken_one)
{
    static const int ticks[] = {0, 1, 30, 31, 60};
    const char *hash = hash_of("suite/herd.yaml --seed 7");
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
        hash_of(test_format("suite/herd.yaml --seed 7 --ticks %d --save part.save", ticks[i]));
        assert_string_equal(hash_of("suite/herd.yaml --resume part.save --threads 2"), hash);
    }
}

TEST(a_save_that_does_not_fit_is_refused)
{
    hash_of("suite/herd.yaml --seed 7 --ticks 10 --save ten.save");
    refused("wits run suite/herd.yaml --resume ten.save --seed 8", "the save has seed 7");
    refused("wits run suite/herd.yaml --resume ten.save --ticks 9", "already at 10");
    refused("wits run lost.yaml --resume ten.save", "another cast");
    refused("head -c 999 ten.save >cut.save && wits run suite/herd.yaml --resume cut.save",
            "cut.save: the save is damaged");
    refused("wits run lost.yaml --resume lost.yaml", "not a save");
}

TEST(a_trace_is_one_json_object_a_line)
{
    test_shell_ending(1, "wits run lost.yaml --trace lost.jsonl");
    const char *trace = test_read(test_scratch("lost.jsonl"), NULL);
    assert_contains(trace, "\"type\":\"wrote\"");
    for (const char *line = trace; *line; line += strcspn(line, "\n") + 1) {
        json_t *record = json_loadb(line, strcspn(line, "\n"), 0, NULL);
        if (json_is_null(json_object_get(record, "agent")))
            assert_contains("stage frame", text(record, "type"));
        else
            assert_string_equal(text(record, line == trace ? "format" : "agent"), line == trace ? "wits-trace" : "die");
        json_decref(record);
    }
}

TEST(run_says_when_there_is_nobody_to_play)
{
    assert_contains(test_shell_ending(0, ": >empty.yaml && wits run empty.yaml").err,
                    "empty.yaml: warning: nothing will happen");
}

TEST(a_failure_prints_seed_tick_values_and_a_command_that_reproduces_it)
{
    json_t *failure = json_array_get(json_object_get(answer(1, "wits test bob*.yaml"), "failures"), 0);
    const char *told = test_format("  seed %d, tick 31 (1.03 s): die.face = 6\n  reproduce: %s\n",
                                   (int)integer(failure, "seed"), text(failure, "command"));
    const char *err = test_shell_ending(1, "wits test bob*.yaml").err;
    assert_contains(err, "bob's die.yaml:5:5: failed: never: die.face == 6\n");
    assert_contains(err, " of 60 seeds broke it");
    assert_contains(err, told);
    assert_contains(test_shell_ending(1, text(failure, "command")).err, told);
}

TEST(a_rate_fails_when_too_low_or_too_high)
{
    test_write("low.yaml", test_format(DIE, "{that: die.face == 6, rate: 0.5}"));
    test_write("high.yaml", test_format(DIE, "{that: die.face < 6, rate: [0, 0.5]}"));
    assert_contains(test_shell_ending(1, "wits test low.yaml").err, "not from 0.5 to 1; one that did not:\n  seed ");
    assert_contains(test_shell_ending(1, "wits test high.yaml --seeds 1").err, " of 60 seeds met it");
    assert_int_equal(integer(answer(0, "wits run low.yaml"), "broken"), 0);
}

TEST(test_counts_the_scenarios_in_files_and_folders)
{
    json_t *json = answer(0, "wits test suite");
    assert_true(integer(json, "passed") == 2 && integer(json, "failed") == 0);
    json = answer(1, "wits test lost.yaml suite/deep");
    assert_true(integer(json, "passed") == 1 && integer(json, "failed") == 1);
    assert_int_equal(integer(answer(2, "wits test bad.yaml suite/deep"), "passed"), 1);
    assert_contains(test_shell_ending(0, "wits test suite/herd.yaml --seeds 3").out, "1 expectation, 3 seeds");
    refused("wits test suite/parts.yaml", "nothing to test");
    refused("wits test absent", "absent");
}

TEST(check_lists_every_fault_and_fails_only_for_errors)
{
    json_t *json = answer(2, "wits check bad.yaml dead.yaml suite");
    assert_true(integer(json, "files") == 5 && integer(json, "errors") == 2 && integer(json, "warnings") == 1);
    json_t *second = json_array_get(json_object_get(json, "diagnostics"), 1);
    assert_true(integer(second, "line") == 2 && integer(second, "column") == 22);
    refused("wits check bad.yaml", "bad.yaml:1:1: unknown key 'butons'; did you mean 'buttons'?\nbad.yaml:2:22: ");
    assert_int_equal(integer(answer(0, "wits check dead.yaml"), "errors"), 0);
}

TEST(a_pack_is_the_same_each_time_and_plays_as_its_source)
{
    json_t *json = answer(0, "wits cook suite/herd.yaml -o herd.pack");
    size_t size;
    test_read(test_scratch("herd.pack"), &size);
    assert_int_equal(integer(json, "bytes"), size);
    test_shell_ending(0, "wits cook suite/herd.yaml -o again.pack && cmp herd.pack again.pack && wits test herd.pack");
    assert_string_equal(hash_of("herd.pack"), hash_of("suite/herd.yaml"));
    refused("head -c 999 herd.pack >cut.pack && wits run cut.pack", "cut.pack: the pack should have");
    refused("wits cook suite/herd.yaml", "-o");
}

TEST(a_command_that_fails_leaves_files_as_they_were)
{
    test_write("halt.yaml", "archetypes: {cat: {ranks: {old: {}}}, dog: {}}\ncast: {rex: {archetype: dog}}\n"
                            "timeline: [{at: 1s, who: rex, rank: old}]\n");
    test_shell_ending(0, "mkdir out && echo old >out/old");
    for (int i = 0; i < 2; i++) {
        const char *path = i ? "out/old" : "out/new";
        refused(test_format("wits cook bad.yaml -o %s", path), "bad.yaml:1:1: ");
        refused(test_format("wits run halt.yaml --trace %s --save out/save --picture out/picture", path),
                "halt.yaml:3:12: ");
        /* A limit on a file's size stands in for a full disk. */
        refused(test_format("trap '' XFSZ; ulimit -f 1; wits cook suite/herd.yaml -o %s", path), "cannot write");
        assert_string_equal(test_shell_ending(0, "ls -A out && cat out/old").out, "old\nold\n");
    }
    refused("wits cook suite/herd.yaml -o absent/pack", "cannot write absent/pack");
    refused("wits cook suite/herd.yaml -o lost.yaml", "would overwrite lost.yaml");
}

TEST(the_story_tells_of_a_plan_that_cannot_be_found)
{
    test_write("broke.yaml",
               "tasks: {shop: {methods: [{name: pay, if: coins > 0}]}}\n"
               "archetypes: {a: {blackboard: {coins: 0}, brain: [{wait: 1s}, {plan: shop}]}}\n"
               "cast: {bob: {archetype: a}}\nrun: {duration: 1.5s}\nexpect: [happens: bob abandons shop]\n");
    assert_contains(test_shell_ending(0, "wits run broke.yaml").out, "bob abandons shop: ");
}

TEST(the_story_keeps_the_name_of_an_extra_whose_place_another_has_taken)
{
    test_write(
        "relay.yaml",
        "facts: {health: 1}\n"
        "rules: {dies_when: health <= 0}\n"
        "archetypes:\n"
        "  moth: {body: {}, facts: {health: 0}}\n"
        "  owl: {body: {}}\n"
        "  night:\n"
        "    omniscient: true\n"
        "    brain: [{spawn: moth, at: [0, 0, 0], optional: true}, {wait: 1s}, {spawn: owl, at: [0, 0, 0]}, idle]\n"
        "population: {cap: 5}\n"
        "cast: {night: {archetype: night}}\n"
        "run: {duration: 3s, extras: 1}\n");
    const char *story = test_shell_ending(0, "wits run relay.yaml").out;
    assert_contains(story, "  moth#");
    assert_contains(story, "  owl#");
}

TEST(a_tally_shows_what_an_edited_weight_does)
{
    static const char data[] =
        "archetypes: {a: {brain: [{utility: {choose: draw, options: [{name: work, score: %d, wait: 9s}, "
        "{name: rest, wait: 9s}]}}]}}\ncast: {ann: {archetype: a}}\n"
        "run: {duration: 0.1s, seeds: 400}\nexpect: [never_happens: ann flip-flops]\n";
    test_write("even.yaml", test_format(data, 1));
    test_write("keen.yaml", test_format(data, 3));
    test_write("lazy.yaml", test_format(data, 0));
    const json_t *tallies = json_object_get(answer(0, "wits test even.yaml keen.yaml --tally"), "tallies");
    for (size_t i = 0; i < 2; i++) {
        const json_t *ann = json_object_get(json_object_get(json_array_get(tallies, i), "starts"), "ann");
        assert_in_range(integer(ann, "work"), 170 + 100 * i, 230 + 100 * i);
        assert_int_equal(integer(ann, "work") + integer(ann, "rest"), 400);
    }
    assert_contains(test_shell_ending(0, "wits test lazy.yaml --tally").out,
                    "100.0%  ann starts rest, 1.00 times a run");
    assert_null(json_object_get(answer(0, "wits test lazy.yaml"), "tallies"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(run_counts_agents_at_its_last_tick),
        cmocka_unit_test(the_hash_depends_on_the_seed_and_not_on_threads_or_outputs),
        cmocka_unit_test(a_resumed_run_ends_as_an_unbroken_one),
        cmocka_unit_test(a_save_that_does_not_fit_is_refused),
        cmocka_unit_test(a_trace_is_one_json_object_a_line),
        cmocka_unit_test(run_says_when_there_is_nobody_to_play),
        cmocka_unit_test(a_failure_prints_seed_tick_values_and_a_command_that_reproduces_it),
        cmocka_unit_test(a_rate_fails_when_too_low_or_too_high),
        cmocka_unit_test(test_counts_the_scenarios_in_files_and_folders),
        cmocka_unit_test(check_lists_every_fault_and_fails_only_for_errors),
        cmocka_unit_test(a_pack_is_the_same_each_time_and_plays_as_its_source),
        cmocka_unit_test(a_command_that_fails_leaves_files_as_they_were),
        cmocka_unit_test(the_story_tells_of_a_plan_that_cannot_be_found),
        cmocka_unit_test(the_story_keeps_the_name_of_an_extra_whose_place_another_has_taken),
        cmocka_unit_test(a_tally_shows_what_an_edited_weight_does),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
