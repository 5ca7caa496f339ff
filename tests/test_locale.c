/* A game may have called setlocale. Turkish has a decimal comma, letters above 127 and an I that is not the capital of
 * i. */
#include "support/program.h"
#include "support/worlds.h"

#include "debug/live.h"
#include "debug/page.h"
#include "wits/spelling.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static const char DATA[] = "level: {file: floor.obj, unit: 0.5}\n"
                           "factions: {us: {hostile: us}}\n"
                           "archetypes:\n"
                           "  a: {faction: us, move: {speed: 1.5}, senses: [sight],\n"
                           "      brain: {when: target.distance > 0.25, move_to: 'target.position + [0.5, 0, 0]'}}\n"
                           "cast: {a: {archetype: a, at: [0.5, 0.125, 0.5]}, b: {archetype: a, at: [0.5, 0.125, 3.5]}}";

static void use_turkish(void)
{
    test_shell_ending(0, "test -d comma || localedef -i tr_TR -f ISO-8859-9 ./comma");
    setenv("LOCPATH", test_scratch(""), 1);
    assert_non_null(setlocale(LC_ALL, "comma"));
    assert_string_equal(test_format("%.1f", 0.5), "0,5");
}

static void assert_same_in_turkish(const char *(*say)(void), const char *part)
{
    const char *plain = say();
    use_turkish();
    const char *turkish = say();
    setlocale(LC_ALL, "C");
    assert_string_equal(turkish, plain);
    assert_contains(plain, part);
}

static const char *play_and_explain(void)
{
    test_write("floor.obj", "v -9 0.25 -9\nv -9 0.25 9.5\nv 9 0.25 9\nv 9 0.25 -9\nf 1 2 3 4\n");
    sandbox *game = test_sandbox(DATA);
    wits_tracer_def def;
    wits_tracer_defaults(&def, sizeof def);
    def.world = sandbox_world(game);
    def.level = WITS_TRACE_ALL;
    wits_tracer *tracer = wits_tracer_create(&def, NULL);
    for (int i = 0; i < 20; i++) {
        test_play(game, 1);
        assert_ok(wits_tracer_follow(tracer));
    }
    assert_ok(wits_tracer_save(tracer, test_scratch("trace"), NULL));
    wits_tracer_destroy(tracer);
    wd_bytes page = {0};
    assert_ok(wd_make_page(test_scratch("trace"), &(wd_reading){0, INFINITY}, &page, &(bool){0}, NULL));
    wd_put_text(&page, test_format("%llx", (unsigned long long)sandbox_hash(game)));
    return test_keep(page.data, free);
}

TEST(cooking_playing_tracing_and_explaining_are_the_same)
{
    assert_same_in_turkish(play_and_explain, "0.5,0.1");
}

static const char *complain(void)
{
    test_write("small.obj", "v 0 0 0\nv 0 0 0.25\nv 0.25 0 0\nf 1 2 3\n");
    wits_nearest nearest = {"IDIOTIC"};
    wits_nearest_offer(&nearest, "idiotic");
    return test_format("%s%s%s %zu", test_faults(test_cook(NULL, "facts: {a: {default: 9, min: 0.5, max: 1.5}}")),
                       test_faults(test_cook(NULL, "level: {file: small.obj}\narchetypes: {a: {move: {}}}")),
                       wd_number_text(0.1f, (char[32]){0}), nearest.distance);
}

TEST(so_are_messages_and_numbers_that_are_saved)
{
    assert_same_in_turkish(complain, "0.25 by 0.25 m");
}

TEST(so_is_the_program)
{
    static const char line[] = "wits path floor.obj --from 0.5,0.25,0 --to 2,0.25,1.5";
    use_turkish();
    setlocale(LC_ALL, "C");
    assert_string_equal(test_shell_ending(0, test_format("LC_ALL=comma %s", line)).out, test_shell_ending(0, line).out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cooking_playing_tracing_and_explaining_are_the_same),
        cmocka_unit_test(so_are_messages_and_numbers_that_are_saved),
        cmocka_unit_test(so_is_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
