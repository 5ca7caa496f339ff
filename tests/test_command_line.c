/* What every command shares, through `wits sight`, and the answers of `wits path`. */
#include "support/program.h"
#include "support/test.h"

#include "wits/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#define RAY " --from 0,1,0 --to 4,1,0"

static int write_inputs(__attribute__((unused)) void **state)
{
    test_write("wall.obj", "v 1 0 -1\nv 1 0 1\nv 1 2 1\nv 1 2 -1\nf 1 2 3 4\n");
    test_write("bad.obj", "v 0 0 0\nv 0 zero 0\n");
    test_write("rays.tsv", "from\tto\n0,1,0\t4,1,0\n0,3,0\t4,3,0\n");
    test_write("bad.tsv", "0,1,0\t4,1,0\n0,3,0\t4,3\n");
    test_write("floor.obj", "v 0 0 0\nv 0 0 3\nv 5 0 3\nv 5 0 0\nf 1 2 3 4\n");
    test_write("dart.obj", "v 0 0 0\nv 0 0 4\nv 1 0 1\nv 4 0 0\nf 1 2 3 4\n");
    return 0;
}

/* A run that ends well must keep standard error empty, and one that does not must keep standard output empty. */
static void expect(const char *arguments, int status, const char *part)
{
    char command[2000];
    snprintf(command, sizeof command, "cd '%s' && '%s/wits' >out 2>err %s", test_scratch(""), WITS_BUILD, arguments);
    int ending = system(command);
    size_t size;
    char *said = wits_read_file(test_scratch(status == 0 ? "out" : "err"), 1 << 16, &size, NULL);
    char *other = wits_read_file(test_scratch(status == 0 ? "err" : "out"), 1 << 16, &size, NULL);
    assert_string_equal(other, "");
    assert_contains(said, part);
    assert_true(WIFEXITED(ending));
    assert_int_equal(WEXITSTATUS(ending), status);
    free(said);
    free(other);
}

TEST(sight_answers_in_words_and_in_json)
{
    expect("sight wall.obj" RAY, 0, "blocked at 1.000,1.000,0.000, 25% of the way\n");
    expect("sight --json --from=-4,0.1,0 --to 4,0.1,0 -- wall.obj", 0,
           "{\"visible\": false, \"blocked_at\": [1.0, 0.1, 0.0]}\n");
    expect("sight wall.obj --from -1,1,0 --to 0.5,1,0 --json", 0, "{\"visible\": true, \"blocked_at\": null}\n");
    expect("sight wall.obj --queries rays.tsv", 0, "blocked\nvisible\n");
    expect("sight wall.obj --queries /dev/stdin --json <rays.tsv", 0, "{\"visible\": [false, true]}\n");
}

TEST(new_makes_a_project_that_passes_its_test_and_overwrites_nothing)
{
    expect("new 'my game' --json", 0, "\"my game/game.c\"");
    expect("test 'my game' --json", 0, "\"failed\": 0");
    expect("check 'my game' --json", 0, "\"warnings\": 0");

    test_shell_ending(0, "mkdir taken && echo mine > taken/level.yaml");
    expect("new taken", 2, "taken/level.yaml exists already");
    assert_string_equal(test_shell("ls taken; cat taken/*").out, "level.yaml\nmine\n");
    expect("new wall.obj", 2, "cannot write wall.obj/");
    expect("new no/such", 2, "cannot make the folder no/such");
}

TEST(path_answers_in_words_and_in_json)
{
    expect("path floor.obj --from 1,0.5,1 --to 4,0,1", 0, "3.000 m through 2 points\n1.000,0.000,1.000\n");
    expect("path floor.obj --from 1,0,1 --to 9,0,1", 0,
           "not reachable: there is nowhere to stand within 1 m of the goal");
    expect("path floor.obj --navmesh --json" RAY, 0,
           "{\"reachable\": true, \"length\": 4.0, \"points\": [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0]]");
    expect("path floor.obj --navmesh --queries rays.tsv", 0, "4.000\n-1\n");
    expect("path floor.obj --navmesh --queries rays.tsv --json", 0, "{\"lengths\": [4.0, -1.0], \"us_per_query\": ");
    expect("path floor.obj --radius 2 --threads 2" RAY, 2, "too small for the body");
    expect("path dart.obj --navmesh" RAY, 2, "dart.obj: navmesh polygon 0 is not convex");
}

TEST(level_options_reach_the_importer)
{
    expect("sight wall.obj --unit 3" RAY, 0, "blocked at 3.000");
    expect("sight wall.obj --up Z --from 0,-0.5,-1.5 --to 4,-0.5,-1.5", 0, "blocked");
    expect("sight wall.obj --up y --from 0,-0.5,-1.5 --to 4,-0.5,-1.5", 0, "visible");
}

TEST(help_and_version_are_answers)
{
    expect("--version", 0, "wits " WITS_VERSION "\n");
    expect("--help", 0, "\n  sight ");
    expect("sight --help", 0, "--queries FILE");
    expect("help sight", 0, "--queries FILE");
    expect("", 2, "usage: wits COMMAND");
}

TEST(bad_usage_says_what_was_wanted)
{
    expect("sihgt", 2, "did you mean 'sight'?");
    expect("--json sight", 2, "before the command");
    expect("sight wall.obj --form 0,0,0", 2, "did you mean --from?");
    expect("sight wall.obj --quer rays.tsv", 2, "did you mean --queries?");
    expect("sight wall.obj -x", 2, "unknown option -x");
    expect("sight wall.obj --json=yes", 2, "--json takes no value");
    expect("sight wall.obj --from", 2, "--from needs a value");
    expect("sight wall.obj --from 1,2", 2, "--from needs a point");
    expect("sight wall.obj --from 1,inf,2", 2, "--from needs a point");
    expect("sight wall.obj --unit 0,01" RAY, 2, "--unit needs a number");
    expect("sight wall.obj --unit -1" RAY, 2, "--unit needs a number");
    expect("sight wall.obj --up x" RAY, 2, "one of y|z");
    expect("sight wall.obj --to 1,1,1" RAY, 2, "--to is given twice");
    expect("sight wall.obj --from 1,2,3", 2, "both --from and --to");
    expect("sight wall.obj --queries rays.tsv" RAY, 2, "cannot be combined");
    expect("sight" RAY, 2, "usage: wits sight LEVEL");
    expect("sight wall.obj more.obj" RAY, 2, "unexpected argument 'more.obj'");
}

TEST(bad_input_is_reported_at_its_place)
{
    expect("sight bad.obj --json" RAY, 2, "bad.obj:2:5: expected a number: 'zero'\n");
    expect("sight wall.obj --queries bad.tsv", 2, "bad.tsv:2:7: expected a point");
    expect("sight absent.obj" RAY, 2, "wits: cannot read absent.obj");
    expect("sight rays.tsv" RAY, 2, "rays.tsv: a level's file name");
    expect("sight wall.obj" RAY " >&-", 2, "cannot write to standard output");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_answers_in_words_and_in_json),
        cmocka_unit_test(level_options_reach_the_importer),
        cmocka_unit_test(help_and_version_are_answers),
        cmocka_unit_test(bad_usage_says_what_was_wanted),
        cmocka_unit_test(new_makes_a_project_that_passes_its_test_and_overwrites_nothing),
        cmocka_unit_test(path_answers_in_words_and_in_json),
        cmocka_unit_test(bad_input_is_reported_at_its_place),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
