/* The compact trace: what a game's tracer writes, and how it is read back. */
#include "support/program.h"
#include "support/worlds.h"

#include "debug/json.h"
#include "debug/reader.h"
#include "wits/debug.h"

#include <stdlib.h>

static const char YARD[] =
    "factions: {watch: {hostile: thieves}, thieves: {}}\n"
    "facts: {bored: false}\n"
    "archetypes:\n"
    "  thief: {faction: thieves, body: {}}\n"
    "  guard:\n"
    "    faction: watch\n"
    "    senses: [sight]\n"
    "    brain:\n"
    "      first_of:\n"
    "        - {name: yawn, when: bored, do: idle}\n"
    "        - {name: stare, when: target.visible, do: idle}\n"
    "        - {name: doze, do: idle}\n"
    "  clock: {brain: [{name: tick, wait: 0.1s}, {name: tock, wait: [0.1s, 0.3s]}]}\n"
    "cast: {guard: {archetype: guard}, thief: {archetype: thief, at: [0, 0, 5]}, clock: {archetype: clock}}\n";

typedef struct traced {
    wits_world *world;
    wits_entity guard;
    wits_tracer *tracer;
    wd_bytes bytes;
    bool refuses;
} traced;

static bool keep_bytes(void *user, const void *bytes, size_t size)
{
    traced *t = user;
    wd_put(&t->bytes, bytes, size);
    return !t->refuses;
}

static void begin(traced *t, float keeps)
{
    *t = (traced){test_world(YARD)};
    t->guard = wits_spawn_cast(t->world, "guard", 0);
    wits_spawn_cast(t->world, "thief", 0);
    wits_spawn_cast(t->world, "clock", 0);
    wits_tracer_def def;
    wits_tracer_defaults(&def, sizeof def);
    def.world = t->world;
    def.keeps = keeps;
    def.write = keep_bytes;
    def.user = t;
    t->tracer = wits_tracer_create(&def, NULL);
    assert_non_null(t->tracer);
}

static void play(traced *t, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_ok(wits_step(t->world, 1.0 / 30));
        assert_ok(wits_tracer_follow(t->tracer));
    }
}

static const char *finish(traced *t)
{
    wits_tracer_destroy(t->tracer);
    test_keep(t->bytes.data, free);
    return test_write_bytes("t.trace", t->bytes.data, t->bytes.size);
}

static const char *why(const char *file, const char *options)
{
    return test_shell_ending(0, test_format("wits why %s --agent guard %s", file, options)).out;
}

static bool count_line(void *user, json_t *line)
{
    *(int *)user += line != NULL;
    return true;
}

static wd_reading read_part(const char *path, double from, double until)
{
    int lines = 0;
    wd_reading reading = {from, until};
    assert_ok(wd_read_trace(path, &reading, (wd_sink){count_line, NULL, &lines}, NULL));
    assert_true(lines > 2);
    return reading;
}

TEST(both_forms_of_a_trace_give_the_same_answers)
{
    test_shell_ending(0, "for f in a.trace a.jsonl; do wits run " WITS_ROOT
                         "/scenarios/firefight.yaml --ticks 400 --trace $f; done");
    static const char *const questions[] = {"", "--position", "--not flush_out", "--knows player", "--sees player"};
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
        const char *compact =
            test_shell_ending(0, test_format("wits why a.trace --agent rifleman --at 12 %s", questions[i])).out;
        assert_contains(compact, "rifleman");
        assert_string_equal(
            compact,
            test_shell_ending(0, test_format("wits why a.jsonl --agent rifleman --at 12 %s", questions[i])).out);
    }
}

TEST(a_long_trace_is_not_read_whole_and_still_knows_what_began_long_ago)
{
    traced t;
    begin(&t, 0);
    play(&t, 30 * 600);
    const char *path = finish(&t);
    assert_true(read_part(path, 500, 501).bytes_read < t.bytes.size / 20);
    assert_float_equal(read_part(path, 590, INFINITY).end, 600, 0.01);
    const char *answer = why("t.trace", "--at 500");
    assert_contains(answer, "guard is in guard/stare");
    assert_contains(answer, "0.03 s");
    assert_contains(why("t.trace", "--at 500 --sees thief"), "guard sees thief");
    test_write_bytes("unindexed.trace", t.bytes.data, t.bytes.size - 1);
    assert_string_equal(why("unindexed.trace", "--at 500"), answer);
}

TEST(a_trace_that_stops_anywhere_is_whole_up_to_its_last_tick)
{
    traced t;
    begin(&t, 0);
    size_t ends[41] = {t.bytes.size};
    for (int tick = 1; tick <= 40; tick++) {
        play(&t, 1);
        ends[tick] = t.bytes.size;
    }
    finish(&t);
    for (size_t size = ends[0], tick = 0; size <= ends[40]; size += 3) {
        while (tick < 40 && ends[tick + 1] <= size)
            tick++;
        const wd_reading reading = read_part(test_write_bytes("cut.trace", t.bytes.data, size), 0, INFINITY);
        assert_float_equal(reading.end, (double)tick / 30, 1e-3);
        assert_int_equal(reading.is_cut, size != ends[tick]);
    }
    test_write_bytes("cut.trace", t.bytes.data, ends[30] + 5);
    assert_contains(test_shell_ending(0, "wits view cut.trace -o cut.html").err, "its last whole tick is at 1.00 s");
    test_write_bytes("cut.trace", t.bytes.data, ends[0] - 1);
    assert_contains(test_shell_ending(2, "wits view cut.trace -o cut.html").err, "before its first tick");
}

TEST(the_flight_recorder_keeps_only_the_last_seconds)
{
    traced t;
    begin(&t, 15);
    play(&t, 30 * 100);
    assert_ok(wits_set_bool(t.world, t.guard, "bored", true));
    wits_tracer_note(t.tracer, t.guard, 0, "sighs", "sighs deeply");
    play(&t, 30);
    assert_ok(wits_tracer_save(t.tracer, test_scratch("last.trace"), NULL));
    wits_error error;
    assert_int_equal(wits_tracer_save(t.tracer, test_scratch("no/such/folder"), &error), WITS_ERROR_FILE);
    finish(&t);
    size_t size;
    test_read(test_scratch("last.trace"), &size);
    assert_true(size < t.bytes.size / 3);
    assert_contains(why("last.trace", "--at 86"), "guard is in guard/stare");
    assert_contains(why("last.trace", "--at 101"), "it reads bored as true");
    test_shell_ending(0, "wits view last.trace -o last.html && grep -q 'sighs deeply' last.html");
}

TEST(a_trace_goes_on_through_new_data_and_a_load)
{
    traced t;
    begin(&t, 0);
    play(&t, 30);
    char save[1 << 14];
    size_t size;
    assert_ok(wits_save(t.world, save, sizeof save, &size));
    assert_ok(wits_reload(t.world, test_pack(test_format("\n\n%s", YARD))));
    play(&t, 30);
    assert_ok(wits_set_bool(t.world, t.guard, "bored", true));
    play(&t, 30);
    assert_ok(wits_load(t.world, save, size));
    play(&t, 30);
    assert_float_equal(read_part(finish(&t), 0, INFINITY).end, 4, 0.01);
    assert_contains(why("t.trace", "--at 0.5"), "test.yaml:11]");
    assert_contains(why("t.trace", "--at 1.5"), "test.yaml:13]");
    assert_null(strstr(why("t.trace", "--at 2.5"), "guard begins guard/stare"));
    assert_null(strstr(why("t.trace", "--at 3.5"), "guard/yawn"));
}

TEST(a_writer_that_fails_ends_the_trace_and_not_the_game)
{
    traced t;
    begin(&t, 0);
    t.refuses = true;
    assert_ok(wits_step(t.world, 0.1));
    assert_int_equal(wits_tracer_follow(t.tracer), WITS_ERROR_FILE);
    const size_t size = t.bytes.size;
    assert_ok(wits_step(t.world, 0.1));
    assert_int_equal(wits_tracer_follow(t.tracer), WITS_ERROR_FILE);
    finish(&t);
    assert_int_equal(t.bytes.size, size);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_forms_of_a_trace_give_the_same_answers),
        cmocka_unit_test(a_long_trace_is_not_read_whole_and_still_knows_what_began_long_ago),
        cmocka_unit_test(a_trace_that_stops_anywhere_is_whole_up_to_its_last_tick),
        cmocka_unit_test(the_flight_recorder_keeps_only_the_last_seconds),
        cmocka_unit_test(a_trace_goes_on_through_new_data_and_a_load),
        cmocka_unit_test(a_writer_that_fails_ends_the_trace_and_not_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
