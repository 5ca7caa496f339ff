/* `wits path` on the maps and scenarios of the Moving AI benchmarks. */
#include "support/program.h"
#include "support/test.h"

static const char MAP[] = "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.T.@.\n...@.\n";
static const char SCENARIO[] = "version 1\n0\ta.map\t5\t3\t0\t0\t2\t0\t6\n0\ta.map\t5\t3\t0\t0\t4\t0\t0\n";
static const char LENGTHS[] = "6.000\n-1\n";

static test_outcome answer(const char *map, const char *scenario)
{
    test_write("a.map", map);
    test_write("a.scen", scenario);
    return test_shell("wits path a.map --scen a.scen");
}

TEST(each_query_gets_its_length_without_cutting_corners)
{
    assert_string_equal(answer(MAP, SCENARIO).out, LENGTHS);
    assert_string_equal(answer("type octile\nheight 2\nwidth 2\nmap\n..\n..\n", "0 a.map 2 2 0 0 1 1 1.41").out,
                        "1.414\n");
    assert_contains(test_shell_ending(0, "wits path a.map --scen a.scen --json").out, "\"lengths\"");
}

TEST(files_saved_in_other_ways_give_the_same_lengths)
{
    assert_string_equal(
        answer("\xef\xbb\xbftype octile\r\nWidth 5\r\nheight  3 \r\nmap\r\n.@.@.\r\n.T.@. \r\n...@.\r\n\r\n", SCENARIO)
            .out,
        LENGTHS);
    assert_string_equal(answer(MAP, "version 1.0\r\r0 my maps/a.map 5 3 0 0 2 0 6\r 0  a.map 5 3 0 0 4 0 0").out,
                        LENGTHS);
    char wide[2 * sizeof MAP] = {'\xff', '\xfe'};
    for (size_t i = 0; MAP[i]; i++)
        wide[2 + 2 * i] = MAP[i];
    test_write_bytes("a.map", wide, sizeof wide);
    assert_string_equal(test_shell_ending(0, "wits path a.map --scen a.scen").out, LENGTHS);
}

TEST(bad_files_are_refused_with_their_place)
{
    static const char *const rows[][3] = {{"", SCENARIO, "a.map:1:1"},
                                          {"type octile\nheight 3\nmap\n", SCENARIO, "a.map:3:1"},
                                          {"height 2\nwidth 2\nmap\n..\n.\n", SCENARIO, "a.map:5:1"},
                                          {"height 2\nwidth 2\nmap\n..\n", SCENARIO, "fewer rows"},
                                          {"height 1\nwidth 2\nmap\n..\n..\n", SCENARIO, "a.map:5:1"},
                                          {"height 1\nwidth 2\nmap\n.x\n", SCENARIO, "a.map:4:2"},
                                          {MAP, "version 1\n0 a.map 5 3 0 0 5 0 1\n", "a.scen:2:1"},
                                          {MAP, "0 a.map 9 9 0 0 2 0 1\n", "another size"},
                                          {MAP, "0 a.map 5 3 0 -1 2 0 1\n", "a.scen:1:15"},
                                          {MAP, "version 1\n", "no queries"},
                                          {MAP, "0 0 2 0\n", "a.scen:1:1"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const test_outcome outcome = answer(rows[i][0], rows[i][1]);
        assert_int_equal(outcome.status, 2);
        assert_contains(outcome.err, rows[i][2]);
        assert_string_equal(outcome.out, "");
    }
    assert_contains(test_shell_ending(2, "wits path a.map").err, "--scen");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_query_gets_its_length_without_cutting_corners),
        cmocka_unit_test(files_saved_in_other_ways_give_the_same_lengths),
        cmocka_unit_test(bad_files_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
