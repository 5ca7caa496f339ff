/* Plans for the competition's problems are replayed by a verifier, which is itself shown to be strict. */
#include "support/test.h"
#include "support/verifier.h"
#include "wits/hddl.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char DOMAIN[] =
    "(define (domain post) (:types van bike - carrier carrier town)\n"
    "  (:predicates (at ?c - carrier ?t - town) (road ?a ?b - town) (sunny) (served ?t - town))\n"
    "  (:task serve :parameters (?t - town))\n"
    "  (:method by_road :parameters (?c - carrier ?a ?b - town) :task (serve ?b) :constraints (not (= ?a ?b))\n"
    "    :subtasks (and (second (ring ?b)) (first (drive ?c ?a ?b))) :ordering (< first second))\n"
    "  (:method on_foot :parameters (?b - town) :task (serve ?b) :precondition (sunny) :subtasks (ring ?b))\n"
    "  (:method never :parameters (?b - town) :task (serve ?b) :subtasks ())\n"
    "  (:action drive :parameters (?c - van ?a ?b - town) :precondition (and (at ?c ?a) (road ?a ?b))\n"
    "    :effect (and (not (at ?c ?a)) (at ?c ?b)))\n"
    "  (:action ring :parameters (?t - town) :effect (served ?t)))\n";

static const char PROBLEM[] = "(define (problem round) (:domain post) (:objects v - van b - bike x y z - town)\n"
                              "  (:htn :subtasks (serve y)) (:goal (served y))\n"
                              "  (:init (at v x) (at v y) (at b x) (road x y) (road y y) (road z y)))\n";

static const char *fault_of(const char *lines)
{
    return test_verify_plan(DOMAIN, PROBLEM, test_format("==>\n%s\n<==\n", lines));
}

TEST(the_verifier_rejects_each_kind_of_broken_plan)
{
#define BY_ROAD "\nroot 2\n2 serve y -> by_road 0 1"
    assert_string_equal(fault_of("0 drive v x y\n1 ring y" BY_ROAD), "");
    static const char *const cases[][2] = {
        {"0 drive v z y\n1 ring y" BY_ROAD, "not applicable: drive"},
        {"0 drive b x y\n1 ring y" BY_ROAD, "an argument of the wrong type: drive"},
        {"0 drive v y y\n1 ring y" BY_ROAD, "a method whose conditions fail: by_road"},
        {"0 drive v x y\n1 ring x" BY_ROAD, "a subtask that does not fit: by_road"},
        {"0 drive v x\n1 ring y" BY_ROAD, "a subtask that does not fit: by_road"},
        {"1 ring y\n0 drive v x y" BY_ROAD, "out of order: drive"},
        {"0 ring y\n1 drive v x y" BY_ROAD, "a subtask that does not fit: by_road"},
        {"0 drive v x y\n1 ring y\n3 ring x" BY_ROAD, "not part of the decomposition: ring"},
        {"0 drive v x y" BY_ROAD, "an id that is unknown or used twice: 1"},
        {"0 drive v x y\n0 ring y" BY_ROAD, "a line without an id of its own"},
        {"0 drive v x y\n1 ring y", "no root"},
        {"0 drive v x y\nroot 2\n1 ring y\n2 serve y -> by_road 0 1", "actions come before the root"},
        {"0 drive v x y\nroot 2\n2 serve y -> by_road 0", "the wrong number of subtasks: by_road"},
        {"0 ring y\nroot 1\n1 serve y -> on_foot 0", "a method whose conditions fail: on_foot"},
        {"0 ring y\nroot 1\n1 serve y -> by_air 0", "not a method of its task: by_air"},
        {"root 0\n0 serve x -> never", "a subtask that does not fit: root"},
        {"0 serve y\nroot 0", "not declared as that kind of task: serve"},
        {"root 0\n0 serve y -> never", "not reached: the goal"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(fault_of(cases[i][0]), cases[i][1]);
}

static wits_hddl_result solve_and_verify(const char *domain, const char *problem, const char *name)
{
    wits_hddl_def def;
    wits_hddl_defaults(&def, sizeof def);
    def.domain_path = "domain";
    def.problem_path = name;
    def.domain_text = domain;
    def.problem_text = problem;
    def.budget = 20000000;
    wits_error error = {0};
    const wits_hddl_result result = wits_hddl_solve(&def, &error);
    if (result.status != WITS_HDDL_SOLVED)
        fail_msg("%s: status %u %s", name, result.status, error.message);
    const char *fault = test_verify_plan(domain, problem, test_keep(result.plan, free));
    if (*fault)
        fail_msg("%s: %s", name, fault);
    return result;
}

TEST(every_competition_plan_passes_the_verifier)
{
    glob_t found;
    assert_int_equal(glob(test_format("%s/*/*.hddl", test_shared("data/hddl")), 0, NULL, &found), 0);
    size_t solved = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (strstr(strrchr(path, '/'), "domain"))
            continue;
        const char *domain = test_format("%.*s-domain.hddl", (int)strlen(path) - 5, path);
        if (access(domain, R_OK) != 0)
            domain = test_format("%.*s/domain.hddl", (int)(strrchr(path, '/') - path), path);
        solve_and_verify(test_read(domain, NULL), test_read(path, NULL), path);
        solved++;
    }
    globfree(&found);
    assert_true(solved >= 49);
}

TEST(a_tower_of_twelve_rings_takes_the_fewest_moves)
{
    const char *objects = "", *facts = "", *goal = "";
    for (int i = 1; i <= 12; i++) {
        objects = test_format("%s r%d", objects, i);
        for (int k = i + 1; k <= 15; k++)
            facts = test_format("%s (smallerThan r%d %c%d)", facts, i, k > 12 ? 't' : 'r', k > 12 ? k - 12 : k);
        if (i < 12) {
            facts = test_format("%s (on r%d r%d) (goal_on r%d r%d)", facts, i, i + 1, i, i + 1);
            goal = test_format("%s (on r%d r%d)", goal, i, i + 1);
        }
    }
    const char *problem = test_format("(define (problem p) (:objects t1 t2 t3 - tower %s - ring)"
                                      "(:htn :tasks (shiftTower t1 t2 t3)) (:goal (and %s (on r12 t3)))"
                                      "(:init %s (on r12 t1) (goal_on r12 t3)"
                                      "  (towerTop r1 t1) (towerTop t2 t2) (towerTop t3 t3)))",
                                      objects, goal, facts);
    const char *domain = test_read(test_shared("data/hddl/Towers/domain.hddl"), NULL);
    assert_int_equal(solve_and_verify(domain, problem, "twelve rings").actions, 4095);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_verifier_rejects_each_kind_of_broken_plan),
        cmocka_unit_test(every_competition_plan_passes_the_verifier),
        cmocka_unit_test(a_tower_of_twelve_rings_takes_the_fewest_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
