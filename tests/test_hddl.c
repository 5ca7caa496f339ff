/* The dialect that `wits plan` reads, and each way in which it can end. */
#include "support/program.h"
#include "support/test.h"
#include "support/verifier.h"
#include "wits/hddl.h"

#include <stdlib.h>
#include <string.h>

static const char DOMAIN[] = "(define (domain yard) ; a comment (\n"
                             "(:types cat dog - pet pet stone) (:constants tom - cat)\n"
                             "(:predicates (fed ?p - pet) (likes ?a ?b - pet) (one) (two) (three))\n"
                             "(:task job :parameters ()) (:task tend :parameters (?p - pet))\n"
                             "(:action feed :parameters (?p - pet) :precondition (not (fed ?p)) :effect (fed ?p))\n"
                             "(:action pat :parameters (?p - pet))\n"
                             "%s)";

static const char PROBLEM[] = "(define (problem day) (:domain yard) (:objects flint - stone kit - cat rex fido - dog)\n"
                              "(:htn :subtasks (job)) %s)";

#define JOB "(:method m :task (job) "

static wits_hddl_result solve(const char *domain, const char *problem, wits_error *error)
{
    wits_hddl_def def;
    wits_hddl_defaults(&def, sizeof def);
    def = (wits_hddl_def){def.size, "domain", "problem", domain, problem, 300000};
    return wits_hddl_solve(&def, error);
}

/* The actions of a plan that has been verified, or else why there is none. */
static const char *outcome(const char *methods, const char *sections)
{
    const char *domain = test_format(DOMAIN, methods), *problem = test_format(PROBLEM, sections);
    wits_error error;
    const wits_hddl_result result = solve(domain, problem, &error);
    if (result.status == WITS_HDDL_BAD_INPUT)
        return test_format("%s", error.message);
    if (!result.plan)
        return result.status == WITS_HDDL_UNSOLVABLE ? "unsolvable" : "out of budget";
    assert_string_equal(test_verify_plan(domain, problem, test_keep(result.plan, free)), "");
    const char *actions = "";
    for (const char *line = result.plan + 4; *line != 'r'; line = strchr(line, '\n') + 1)
        actions = test_format("%s%s%.*s", actions, *actions ? ", " : "", (int)strcspn(line + 2, "\n"), line + 2);
    return actions;
}

#define assert_outcome(methods, sections, wanted) assert_string_equal(outcome(methods, sections), wanted)

TEST(a_variable_takes_only_objects_of_its_type)
{
    assert_outcome(JOB ":parameters (?p - dog) :subtasks (feed ?p))", "(:init (fed rex))", "feed fido");
    assert_outcome(JOB ":parameters (?p - stone) :subtasks (pat ?p))", "", "unsolvable");
    assert_outcome(JOB ":subtasks (tend rex)) (:method cats :parameters (?p - cat) :task (tend ?p) :subtasks (pat ?p))"
                       "(:method dogs :parameters (?p - dog) :task (tend ?p) :subtasks (feed ?p))",
                   "", "feed rex");
}

TEST(constants_and_equality_bind_and_tell_apart)
{
    assert_outcome(JOB ":parameters (?p - cat) :precondition (not (= ?p tom)) :subtasks (pat ?p))", "", "pat kit");
    assert_outcome(JOB ":parameters (?p ?q - pet) :precondition (and (= ?p ?q) (fed ?q)) :subtasks (pat ?p))",
                   "(:init (fed rex))", "pat rex");
    assert_outcome(JOB ":parameters (?p - pet) :precondition (likes ?p ?p) :subtasks (pat ?p))",
                   "(:init (likes tom kit) (likes rex rex))", "pat rex");
    assert_outcome(JOB ":subtasks (tend kit)) (:method only :task (tend tom) :subtasks ())", "", "unsolvable");
}

TEST(quantifiers_range_over_a_type)
{
    const char *all = JOB ":precondition (forall (?d - dog) (fed ?d)) :subtasks (pat tom))";
    assert_outcome(all, "(:init (fed rex) (fed fido))", "pat tom");
    assert_outcome(all, "(:init (fed rex) (fed kit))", "unsolvable");
    assert_outcome(JOB ":parameters (?p - pet) :precondition (exists (?d - dog) (likes ?p ?d)) :subtasks (pat ?p))",
                   "(:init (likes tom kit) (likes kit rex))", "pat kit");
    assert_outcome(JOB ":ordered-subtasks (and (fast) (feed rex)))"
                       "(:action fast :effect (forall (?d - dog) (not (fed ?d))))",
                   "(:init (fed rex))", "fast, feed rex");
}

TEST(constraints_narrow_a_method)
{
    assert_outcome(JOB ":parameters (?p ?q - pet) :ordered-subtasks (and (pat ?p) (pat ?q))"
                       ":constraints (and (sortof ?p - dog) (sortof ?q - dog) (not (= ?p ?q))))",
                   "", "pat rex, pat fido");
}

TEST(ordering_constraints_give_the_order)
{
    assert_outcome(JOB ":subtasks (and (a (pat tom)) (b (pat kit)) (c (pat rex))) :ordering (and (< c a) (b < c)))", "",
                   "pat kit, pat rex, pat tom");
}

TEST(a_goal_picks_among_plans)
{
    const char *any = JOB ":parameters (?p - pet) :subtasks (feed ?p))";
    assert_outcome(any, "(:goal (and (fed fido) (not (fed tom))))", "feed fido");
    assert_outcome(any, "(:goal (and (fed fido) (fed tom)))", "unsolvable");
}

TEST(an_action_that_deletes_and_adds_a_fact_leaves_it_true)
{
    assert_outcome(JOB ":subtasks (both)) (:action both :effect (and (one) (not (one))))", "(:goal (one))", "both");
}

TEST(a_subtask_leaves_alone_what_a_later_one_needs)
{
    assert_outcome(JOB ":ordered-subtasks (and (tend tom) (feed tom) (tend tom)))"
                       "(:method any :parameters (?p ?q - pet) :task (tend ?p) :subtasks (feed ?q))",
                   "", "feed kit, feed tom, feed rex");
}

TEST(letter_case_does_not_matter)
{
    assert_outcome("(:METHOD M :Task (JOB) :Parameters (?P - DOG) :PRECONDITION (AND (Fed ?p)) :SUBTASKS (Pat ?p))",
                   "(:INIT (FED Fido))", "pat fido");
}

TEST(left_recursion_is_repeated_as_often_as_the_goal_needs)
{
    assert_outcome(JOB ":ordered-subtasks (and (job) (tend tom))) (:method stop :task (job) :subtasks ())"
                       "(:method any :parameters (?p ?q - pet) :task (tend ?p) :subtasks (feed ?q))",
                   "(:init (fed kit)) (:goal (and (fed tom) (fed rex) (fed fido)))", "feed fido, feed rex, feed tom");
}

TEST(recursion_without_a_way_out_is_unsolvable)
{
    assert_outcome(JOB ":ordered-subtasks (and (job) (pat tom)))", "", "unsolvable");
    assert_outcome(JOB ":ordered-subtasks (and (pat tom) (job))) (:method stop :task (job) :precondition (one))", "",
                   "unsolvable");
}

TEST(partial_order_is_refused_by_name)
{
    assert_outcome(JOB ":subtasks (and (a (pat tom)) (b (pat kit))))", "",
                   "domain:7:53: partial order is not supported: in 'm', nothing orders 'a' and 'b'");
}

TEST(a_fault_is_reported_with_its_place)
{
    static const char *const cases[][4] = {
        {JOB ":subtasks (fead tom))", "", "domain:7:35:", "feed"},
        {JOB ":subtasks (pat))", "", "domain:7:34:", "takes 1 argument"},
        {JOB ":subtasks (pat ?who))", "", "domain:7:39:", "?who"},
        {JOB ":parameters (?p - bird))", "", "domain:7:42:", "bird"},
        {JOB ":precondition (or (one) (two)))", "", "domain:7:38:", "'or' is not supported"},
        {JOB ":tasks (and (a (job)) (b (job))) :order (and (< a b) (< b a)))", "", "domain:7:1:", "circle"},
        {JOB ":subtasks ()", "", "domain:1:1:", "never closed"},
        {"(:action pat)", "", "domain:7:10:", "declared twice"},
        {"(:functions (cost))", "", "domain:7:1:", "not supported"},
        {JOB ")", "(:init (fed bob))", "problem:2:36:", "bob"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (size_t k = 2; k < 4; k++)
            assert_contains(outcome(cases[i][0], cases[i][1]), cases[i][k]);
}

static test_outcome run(int status, const char *methods, const char *sections, const char *options)
{
    test_write("domain.hddl", test_format(DOMAIN, methods));
    test_write("problem.hddl", test_format(PROBLEM, sections));
    return test_shell_ending(status, test_format("wits plan domain.hddl problem.hddl %s", options));
}

TEST(windows_line_ends_and_encodings_give_the_same_plan)
{
    const char *plan = run(0, JOB ":subtasks (pat rex))", "", "").out;
    assert_string_equal(plan, "==>\n0 pat rex\nroot 1\n1 job -> m 0\n<==\n");
    static const char *const marks[] = {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};
    for (size_t i = 0; i < 3; i++) {
        char bytes[2048] = {0};
        size_t size = strlen(marks[i]);
        memcpy(bytes, marks[i], size);
        for (const char *c = test_read(test_scratch("domain.hddl"), NULL); *c; c++)
            for (int returns = *c == '\n'; returns >= 0; returns--, size += i > 0 ? 2 : 1)
                bytes[size + (i == 2)] = (char)(returns ? '\r' : *c);
        test_write_bytes("saved.hddl", bytes, size);
        assert_string_equal(test_shell_ending(0, "wits plan saved.hddl problem.hddl").out, plan);
    }
}

TEST(an_unsolvable_problem_is_reported_with_status_1)
{
    const test_outcome ending = run(1, JOB ":subtasks (feed rex))", "(:init (fed rex))", "");
    assert_string_equal(ending.out, "");
    assert_contains(ending.err, "no plan exists");
}

TEST(an_exhausted_budget_is_reported_with_status_1)
{
    const char *any = JOB ":parameters (?p - pet) :subtasks (feed ?p))";
    assert_contains(run(1, any, "(:goal (fed fido))", "--budget 3").err, "no plan was found in 3 steps");
    assert_contains(run(1, any, "(:goal (fed fido))", "--budget 3 --json").out, "out_of_budget");
    run(0, any, "(:goal (fed fido))", "");
}

TEST(missing_and_swapped_files_end_with_status_2)
{
    run(0, JOB ")", "", "");
    assert_contains(test_shell_ending(2, "wits plan problem.hddl domain.hddl").err, "give the domain first");
    assert_contains(test_shell_ending(2, "wits plan domain.hddl absent.hddl").err, "absent.hddl");
}

/* Replaces a word or a bracketed list with another from the same text, or with nothing. */
static const char *mutate(const char *text, uint64_t *state)
{
    const char *starts[2], *ends[2];
    for (int i = 0; i < 2; i++) {
        const char *c = text + (size_t)test_random(state, 0, (float)strlen(text));
        starts[i] = c += strcspn(c, " (");
        c += *c == ' ';
        for (int depth = 0; *c && (depth > 0 || !strchr(" )", *c)); c++)
            depth += (*c == '(') - (*c == ')');
        ends[i] = c;
    }
    return test_format("%.*s %.*s%s", (int)(starts[0] - text), text,
                       test_random(state, 0, 1) < 0.3f ? 0 : (int)(ends[1] - starts[1]), starts[1], ends[0]);
}

TEST(a_damaged_file_gives_a_placed_error_or_a_result)
{
    const char *texts[] = {
        test_format(DOMAIN, JOB ":parameters (?p ?q - pet) :precondition (forall (?d - dog) (not (likes ?d ?p)))"
                                " :subtasks (and (a (tend ?p)) (b (feed ?q))) :ordering (< a b)"
                                " :constraints (and (not (= ?p ?q)) (sortof ?q - dog)))"
                                " (:method n :parameters (?p - (either cat dog)) :task (tend ?p) :tasks (feed ?p))"),
        test_format(PROBLEM, "(:init (likes rex tom)) (:goal (fed fido))")};
    const char *multiple = getenv("WITS_MUTATIONS");
    uint64_t state = 1, counts[4] = {0};
    for (uint64_t round = 0; round < 1500 * (multiple ? strtoull(multiple, NULL, 10) : 1); round++) {
        const char *damaged[] = {texts[0], texts[1]};
        for (uint64_t i = 0; i <= round % 2; i++)
            damaged[round % 3 == 0] = mutate(damaged[round % 3 == 0], &state);
        wits_error error = {0};
        const wits_hddl_result result = solve(damaged[0], damaged[1], &error);
        assert_int_equal(result.status == WITS_HDDL_BAD_INPUT, error.line > 0 && error.column > 0);
        assert_int_equal(result.status == WITS_HDDL_SOLVED, result.plan != NULL);
        counts[result.status]++;
        free(result.plan);
    }
    assert_true(counts[WITS_HDDL_SOLVED] > 20 && counts[WITS_HDDL_BAD_INPUT] > 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variable_takes_only_objects_of_its_type),
        cmocka_unit_test(constants_and_equality_bind_and_tell_apart),
        cmocka_unit_test(quantifiers_range_over_a_type),
        cmocka_unit_test(constraints_narrow_a_method),
        cmocka_unit_test(ordering_constraints_give_the_order),
        cmocka_unit_test(a_goal_picks_among_plans),
        cmocka_unit_test(an_action_that_deletes_and_adds_a_fact_leaves_it_true),
        cmocka_unit_test(a_subtask_leaves_alone_what_a_later_one_needs),
        cmocka_unit_test(letter_case_does_not_matter),
        cmocka_unit_test(left_recursion_is_repeated_as_often_as_the_goal_needs),
        cmocka_unit_test(recursion_without_a_way_out_is_unsolvable),
        cmocka_unit_test(partial_order_is_refused_by_name),
        cmocka_unit_test(a_fault_is_reported_with_its_place),
        cmocka_unit_test(windows_line_ends_and_encodings_give_the_same_plan),
        cmocka_unit_test(an_unsolvable_problem_is_reported_with_status_1),
        cmocka_unit_test(an_exhausted_budget_is_reported_with_status_1),
        cmocka_unit_test(missing_and_swapped_files_end_with_status_2),
        cmocka_unit_test(a_damaged_file_gives_a_placed_error_or_a_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
