/* The `plan` node: what it finds, how it shares out the search, and how it watches a plan that is running. */
#include "support/worlds.h"
#include "wits/turns.h"

#include <stdlib.h>
#include <string.h>

/* Every primitive task asks for `act`, which goes on until the test answers. The brain under test runs once. */
static const char DATA[] =
    "facts: {ammo: 0, gold: 0, hurt: false, enemy: false, bridge: true, locked: false}\n"
    "actions: {act: {}}\n"
    "relations:\n"
    "  road:\n"
    "    of: [name, name]\n"
    "    rows: [[camp, bog], [bog, camp], [camp, ford], [ford, camp], [ford, mill], [mill, tower], [tower, keep],\n"
    "           [camp, pass], [pass, tower]]\n"
    "  flooded: {of: name, rows: [ford], if: not bridge}\n"
    "  price: {of: [name, number], rows: [[sword, 9], [knife, 3], [axe, 5]]}\n"
    "  coin: {of: number, for_each: {n: [1, 5, 2]}, order: n}\n"
    "  owns: {of: name}\n"
    "tasks:\n"
    "  walk: {params: {to: name}, match: not flooded to, sets: {here: to}, do: act}\n"
    "  load: {sets: {ammo: 2}, do: act}\n"
    "  fire: {if: ammo > 0, sets: {ammo: ammo - 1}, do: act}\n"
    "  buy: {params: {item: name, cost: number}, if: gold >= cost, sets: {gold: gold - cost}, adds: owns item, do: "
    "act}\n"
    "  sell: {params: {item: name}, match: owns item, removes: owns item, do: act}\n"
    "  pay: {params: {sum: number}, do: act}\n"
    "  open: {if: not locked, do: act}\n"
    "  nap: {do: act}\n"
    "  travel:\n"
    "    params: {goal: name}\n"
    "    methods:\n"
    "      - {name: there, if: here == goal}\n"
    "      - {name: onward, vars: next, match: road here next, do: [walk next, travel goal]}\n"
    "  arm: {methods: [{name: armed, if: ammo > 0}, {name: unarmed, do: load}]}\n"
    "  volley: {methods: [{do: [arm, fire]}]}\n"
    "  live:\n"
    "    methods:\n"
    "      - {name: flee, if: hurt, do: travel bog}\n"
    "      - {name: attack, if: enemy, do: [volley, volley]}\n"
    "      - {name: relocate, do: travel tower}\n"
    "  shop: {methods: [{vars: [item, cost], match: price item cost, do: buy item cost}]}\n"
    "  job: {methods: [%s]}\n"
    "archetypes:\n"
    "  agent: {%sblackboard: {here: camp}, brain: [{try_each: [{plan: %s}, succeed]}, idle]}\n";

typedef struct stage {
    wits_world *world;
    wits_entity agent;
    uint32_t ticket;
    const char *trace; /* all so far, a line for each record */
} stage;

static stage stage_in(wits_world *world)
{
    const wits_entity agent = test_spawn(world, "agent", 0, 0);
    assert_ok(wits_set_trace(world, agent, WITS_TRACE_CHANGES));
    return (stage){world, agent, 0, ""};
}

static stage stage_for(const char *plan, const char *methods_of_job)
{
    return stage_in(test_world(test_format(DATA, *methods_of_job ? methods_of_job : "{}", "", plan)));
}

static void steps(stage *s, int count)
{
    while (count-- > 0) {
        test_steps(s->world, 1);
        wits_event event;
        char text[200];
        for (uint32_t i = 0; wits_get_trace(s->world, i, &event); i++)
            s->trace = test_format("%s%s\n", s->trace, wits_describe_event(s->world, &event, text, sizeof text));
        if (test_count_events(s->world, WITS_EVENT_ACTION_STARTED, &event) > 0)
            s->ticket = event.ticket;
    }
}

static void answer(stage *s, bool succeeded)
{
    assert_ok(wits_finish_action(s->world, s->agent, s->ticket, succeeded));
    steps(s, 1);
}

static void set(const stage *s, const char *fact, bool value)
{
    assert_ok(wits_set_bool(s->world, s->agent, fact, value));
}

/* With a + before each step that is done. */
static const char *plan_of(const stage *s)
{
    const wits_pack *pack = wits_world_get_info(s->world).pack;
    const char *text = "";
    wits_plan_step step;
    for (uint32_t i = 0; wits_get_plan_step(s->world, s->agent, i, &step); i++) {
        text = test_format("%s%s%s%s", text, i ? ", " : "", step.done ? "+" : "", wits_pack_text(pack, step.task));
        for (const wits_value *v = step.arguments; v < step.arguments + step.argument_count; v++)
            text = v->type == WITS_TYPE_NAME ? test_format("%s %s", text, wits_pack_text(pack, v->as.name))
                                             : test_format("%s %g", text, (double)v->as.number);
    }
    return text;
}

static const char *first_plan(const char *plan, const char *methods_of_job, float gold)
{
    stage s = stage_for(plan, methods_of_job);
    assert_ok(wits_set_number(s.world, s.agent, "gold", gold));
    steps(&s, 1);
    return plan_of(&s);
}

static int times(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

#define BY_THE_FORD "walk ford, walk mill, walk tower"

TEST(a_task_expands_in_the_authored_order_and_runs_so)
{
    stage s = stage_for("job", "{do: [nap, volley, open]}");
    steps(&s, 1);
    assert_string_equal(plan_of(&s), "nap, load, fire, open");
    assert_true(test_number(s.world, s.agent, "ammo") == 0);
    answer(&s, true);
    assert_string_equal(plan_of(&s), "+nap, load, fire, open");
    assert_string_equal(test_doing(s.world, s.agent), "load");
    assert_ok(wits_set_number(s.world, s.agent, "ammo", 2));
    for (int i = 0; i < 3; i++)
        answer(&s, true);
    assert_contains(s.trace, "finishes agent/open");
    assert_int_equal(times(s.trace, "plans job"), 1);
    assert_string_equal(plan_of(&s), "");
}

TEST(a_failed_precondition_selects_another_method_and_the_trace_says_why)
{
    stage s = stage_for("job", "{name: shoot, if: ammo > 0, do: fire}, {name: trade, match: owns axe, do: sell axe},"
                               "{name: reload, do: load}");
    steps(&s, 1);
    assert_string_equal(plan_of(&s), "load");
    assert_contains(s.trace, "gives up shoot: ");
    assert_contains(s.trace, "ammo > 0");
    assert_contains(s.trace, "gives up trade: the facts do not match (owns axe)");
    assert_contains(s.trace, "plans by reload\nplans to load");
}

TEST(requests_to_relocate_attack_and_flee_each_give_a_plan_that_runs)
{
    static const char *const requests[][3] = {
        {"bridge", BY_THE_FORD, "tower"}, {"enemy", "fire, fire", "camp"}, {"hurt", "walk bog", "bog"}};
    for (size_t i = 0; i < 3; i++) {
        stage s = stage_for("live", "");
        assert_ok(wits_set_number(s.world, s.agent, "ammo", 2));
        set(&s, requests[i][0], true);
        steps(&s, 1);
        assert_string_equal(plan_of(&s), requests[i][1]);
        for (int left = times(requests[i][1], ","); left >= 0; left--)
            answer(&s, true);
        assert_string_equal(plan_of(&s), "");
        assert_int_equal(test_value(s.world, s.agent, "here").as.name, wits_name_of(requests[i][2]));
    }
}

TEST(variables_unify_across_patterns)
{
    assert_string_equal(first_plan("job", "{vars: via, match: [road here via, road via tower], do: walk via}", 0),
                        "walk pass");
    assert_string_equal(first_plan("job", "{vars: at, match: [road _ at, not road at _], do: walk at}", 0),
                        "walk keep");
    assert_string_equal(first_plan("job", "{vars: n, match: coin n, if: n < 5, do: pay (n * 10)}", 0), "pay 20");
}

TEST(numeric_effects_are_seen_by_later_conditions)
{
    assert_string_equal(first_plan("job", "{do: [volley, volley, volley]}", 0), "load, fire, fire, load, fire");
    assert_string_equal(first_plan("shop", "", 9), "buy sword 9");
    assert_string_equal(first_plan("shop", "", 4), "buy knife 3");
}

TEST(backtracking_undoes_numbers_and_facts)
{
    assert_string_equal(first_plan("job", "{do: [shop, shop]}", 9), "buy knife 3, buy knife 3");
    assert_string_equal(first_plan("job", "{do: [shop, sell axe]}", 9), "buy axe 5, sell axe");
    assert_string_equal(first_plan("job", "{do: [shop, fire]}, {do: sell sword}, {do: nap}", 9), "nap");
}

TEST(recursion_does_not_go_round_in_circles)
{
    stage s = stage_for("travel moon", "");
    steps(&s, 1);
    assert_contains(s.trace, "gives up travel: it has been tried from the same state");
    assert_contains(s.trace, "finds no plan for travel: none of its methods works");
    assert_string_equal(first_plan("job", "{do: [job, nap]}, {do: load}", 0), "load");
}

TEST(scored_methods_are_tried_from_the_highest_and_never_at_zero)
{
    const char *methods = "{score: 2, do: nap}, {score: gold, do: pay gold}, {score: 9, do: fire}";
    assert_string_equal(first_plan("job", methods, 1), "nap");
    assert_string_equal(first_plan("job", methods, 3), "pay 3");
    assert_string_equal(first_plan("job", "{score: gold, do: nap}", 0), "");
}

TEST(what_steps_have_added_to_a_relation_lasts_through_the_plan)
{
    stage s = stage_for("job", "{do: [buy knife 0, nap, sell knife, nap]}");
    steps(&s, 1);
    for (int i = 0; i < 3; i++) {
        answer(&s, true);
        steps(&s, 5);
    }
    assert_string_equal(plan_of(&s), "+buy knife 0, +nap, +sell knife, nap");
    assert_string_equal(first_plan("job", "{do: [buy knife 0, sell knife, sell knife]}", 0), "");
}

TEST(the_plan_is_the_same_whatever_the_slice)
{
    for (int budget = 1; budget < 60; budget += 1 + budget / 4) {
        stage s = stage_for(test_format("{task: job, budget: %d}", budget), "{do: [travel keep, volley]}");
        int taken = 0;
        for (; s.ticket == 0 && taken < 200; taken++)
            steps(&s, 1);
        assert_string_equal(plan_of(&s), BY_THE_FORD ", walk keep, load, fire");
        assert_true(taken > 1);
    }
}

TEST(a_search_goes_on_bit_for_bit_from_a_save_and_whether_traced_or_not)
{
    stage s = stage_for("{task: travel keep, budget: 2}", "");
    assert_ok(wits_set_trace(s.world, 0, WITS_TRACE_ALL));
    int slices = 0;
    for (; s.ticket == 0 && slices < 200; slices++) {
        wits_world *other = test_world_of(wits_world_get_info(s.world).pack);
        const test_bytes save = test_save(s.world);
        assert_ok(wits_load(other, test_keep(save.bytes, free), save.size));
        assert_ok(wits_set_trace(other, 0, WITS_TRACE_OFF));
        steps(&s, 1);
        test_steps(other, 1);
        assert_int_equal(wits_hash(other), wits_hash(s.world));
    }
    assert_in_range(slices, 8, 199);
}

TEST(an_exhausted_budget_is_reported_and_fails_the_node)
{
    stage s = stage_for("{task: travel keep, budget: 4, give_up: 12}", "");
    steps(&s, 2);
    assert_int_equal(times(s.trace, "no plan"), 0);
    steps(&s, 1);
    assert_contains(s.trace, "finds no plan for travel: the search took more than it may\nfails ");
}

TEST(a_plan_that_would_be_too_long_is_reported_whatever_the_slice)
{
    for (int budget = 1; budget <= 1000; budget *= 10) {
        stage s = stage_for(test_format("{task: job, max_steps: 2, budget: %d}", budget),
                            "{do: [nap, nap, nap]}, {if: hurt}, {if: enemy}");
        steps(&s, 9);
        assert_contains(s.trace, "finds no plan for job: the plan would be too long or too deep");
    }
    stage s = stage_for("{task: job, max_steps: 256, budget: 100000}", "{do: [pay 1, buy axe -1, job]}");
    steps(&s, 1);
    assert_contains(s.trace, "finds no plan for job: the plan would be too long or too deep");
}

TEST(a_plan_may_have_as_many_steps_as_the_data_allows)
{
    const char *calls = "nap";
    for (int i = 1; i < 256; i++)
        calls = test_format("%s, %s", calls, i % 2 ? "pay 1" : "open");
    const char *plan = first_plan("{task: job, max_steps: 256, budget: 9000}", test_format("{do: [%s]}", calls), 0);
    assert_string_equal(plan, calls);
}

TEST(a_short_plan_is_found_through_a_state_that_a_long_one_has_reached)
{
    assert_string_equal(first_plan("{task: travel keep, max_steps: 3}", "", 0), "walk pass, walk tower, walk keep");
}

TEST(an_invalidated_plan_is_replaced)
{
    stage s = stage_for("job", "{do: [nap, travel tower]}");
    steps(&s, 1);
    assert_string_equal(plan_of(&s), "nap, " BY_THE_FORD);
    set(&s, "bridge", false);
    steps(&s, 3);
    assert_string_equal(plan_of(&s), "nap, walk pass, walk tower");
    assert_contains(s.trace, "gives up walk: the facts do not match (not flooded to)");
    assert_contains(s.trace, "plans job in 3 steps: the plan no longer holds");
}

TEST(a_step_is_checked_before_it_starts_even_if_the_plan_is_never_reconsidered)
{
    stage s = stage_for("{task: job, reconsider: 100}", "{do: [nap, open]}, {do: load}");
    steps(&s, 1);
    set(&s, "locked", true);
    steps(&s, 9);
    assert_string_equal(plan_of(&s), "nap, open");
    answer(&s, true);
    assert_string_equal(plan_of(&s), "load");
}

TEST(a_better_method_takes_over_and_a_worse_one_does_not)
{
    stage s = stage_for("live", "");
    steps(&s, 1);
    set(&s, "hurt", true);
    steps(&s, 3);
    assert_string_equal(plan_of(&s), "walk bog");
    assert_contains(s.trace, "calls off act: a better method opened");
    set(&s, "enemy", true);
    steps(&s, 9);
    assert_int_equal(times(s.trace, "plans live"), 2);
}

TEST(progress_along_a_plan_is_not_taken_for_a_better_one)
{
    stage s = stage_for("job", "{do: [travel tower, volley]}");
    steps(&s, 1);
    for (int i = 0; i < 3; i++) {
        answer(&s, true);
        steps(&s, 5);
    }
    assert_ok(wits_set_number(s.world, s.agent, "ammo", 2));
    steps(&s, 5);
    assert_string_equal(plan_of(&s), "+walk ford, +walk mill, +walk tower, load, fire");
    assert_int_equal(times(s.trace, "better"), 0);
}

TEST(its_own_effects_do_not_send_it_back_to_the_start)
{
    stage s = stage_for("job", "{if: hurt, do: [nap, open]}, {do: [nap, volley, open]}");
    steps(&s, 1);
    answer(&s, true);
    assert_ok(wits_set_number(s.world, s.agent, "ammo", 2));
    answer(&s, true);
    steps(&s, 9);
    assert_string_equal(plan_of(&s), "+nap, +load, fire, open");
    set(&s, "hurt", true);
    steps(&s, 3);
    assert_string_equal(plan_of(&s), "nap, open");
}

TEST(a_step_that_failed_is_avoided)
{
    stage s = stage_for("travel tower", "");
    steps(&s, 1);
    answer(&s, false);
    assert_string_equal(plan_of(&s), "walk pass, walk tower");
    assert_contains(s.trace, "gives up walk: it has just failed");
    assert_contains(s.trace, "plans travel in 2 steps: a step failed");
    answer(&s, false);
    assert_contains(s.trace, "finds no plan for travel");
}

TEST(planning_afresh_allocates_nothing)
{
    static test_memory memory;
    wits_world_def def = test_world_def(test_pack(test_format(DATA, "{}", "", "live")));
    def.allocator = test_allocator(&memory);
    stage s = stage_in(wits_world_create(&def, NULL));
    steps(&s, 1);
    const size_t calls = memory.calls;
    answer(&s, false);
    set(&s, "enemy", true);
    steps(&s, 5);
    assert_int_equal(times(s.trace, "plans live"), 3);
    assert_int_equal(memory.calls, calls);
    wits_world_destroy(s.world);
}

TEST(a_unit_that_takes_turns_plans_in_one_go_and_gives_a_step_for_each_order)
{
    const stage s =
        stage_in(test_world(test_format(DATA, "{}", "turn_based: true, ", "{task: travel tower, budget: 2}")));
    static const char *const plans[] = {BY_THE_FORD, "+walk ford, walk mill, walk tower",
                                        "+walk ford, +walk mill, walk tower", ""};
    assert_ok(wits_begin_turn(s.world, s.agent, 9));
    for (size_t i = 0; i < 4; i++) {
        wits_order order;
        assert_ok(wits_next_order(s.world, s.agent, &order));
        assert_int_equal(order.action, i < 3 ? wits_name_of("act") : 0);
        assert_string_equal(plan_of(&s), plans[i]);
    }
}

TEST(bad_data_is_refused_with_its_place)
{
    static const char *const cases[][3] = {
        {"{do: napp}", ":24: ", "nap"},
        {"{do: walk}", ":24: ", "takes 1 argument, not 0"},
        {"{do: walk(camp)}", ":24: ", "only spaces between"},
        {"{do: pay hurt + 1}", ":24: ", "put brackets round"},
        {"{match: raod here camp}", ":27: ", "road"},
        {"{vars: x, do: nap}", ":26: ", "no pattern under 'match' gives 'x' a value"},
        {"{vars: x, match: not owns x}", ":45: ", "'x' has no value here"},
        {"{vars: x, match: road x x}", ":43: ", "gives 'x' its value once"},
        {"{vars: n, match: coin n, do: walk n}", ":53: ", "expected a name"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *faults = test_faults(test_cook(NULL, test_format(DATA, cases[i][0], "", "job")));
        assert_contains(faults, test_format("test.yaml:34%s", cases[i][1]));
        assert_contains(faults, cases[i][2]);
    }
}

TEST(a_word_that_is_taken_as_a_name_by_mistake_is_a_warning)
{
    static const char data[] = "relations:\n"
                               "  road: {of: [name, name], rows: [[camp, ford], [ford, keep]]}\n"
                               "  near: {of: name, rows: [here]}\n"
                               "  seen: {of: name, rows: [camp]}\n"
                               "tasks:\n"
                               "  walk: {params: {to: name}, adds: seen to, do: idle}\n"
                               "  roam: {methods: [{vars: next, match: road here next, do: walk next}]}\n"
                               "  job: {methods: [%s]}\n"
                               "archetypes: {a: {blackboard: {here: camp}, brain: {plan: job}}, b: {extends: a}}\n";
    static const char *const cases[][2] = {
        {"{match: road here x, do: walk x}", "8:37: warning: no row of 'road' has the name 'x' in this position; if it "
                                             "is a variable, list it under 'vars'"},
        {"{match: not road here kep}",
         "8:41: warning: no row of 'road' has the name 'kep' in this position; did you mean 'keep'?"},
        {"{match: not road keep _}", "8:36: warning: no row of 'road' has the name 'keep' in this position"},
        {"{match: near x, do: walk x}",
         "8:32: warning: 'x' is taken as a name; if it is a variable, list it under 'vars', and if not, quote it"},
        {"{do: walk next}",
         "8:29: warning: 'next' is taken as a name; if it is a variable, list it under 'vars', and if not, quote it"},
        {"{match: road camp ford, do: walk ford}"},
        {"{match: near keep, do: walk keep}"},
        {"{match: near 'x', do: walk 'x'}"},
        {"{match: seen mill, do: walk mill}, {do: walk mill}"},
        {"{match: not seen keep, do: walk mill}"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(test_faults(test_cook(NULL, test_format(data, cases[i][0]))),
                            cases[i][1] ? test_format("test.yaml:%s\n", cases[i][1]) : "");
}

TEST(desks_are_allocated_only_for_the_lanes_that_agents_can_fill)
{
    static test_memory memory;
    wits_world_def def = test_world_def(test_pack("tasks: {nap: {do: {wait: 9}}}\n"
                                                  "archetypes: {a: {brain: {plan: nap}}}"));
    def.allocator = test_allocator(&memory);
    wits_world *world = wits_world_create(&def, NULL);
    test_spawn(world, "a", 0, 0);
    test_steps(world, 1);
    assert_in_range(memory.live_bytes, 1, 400000);
    wits_entity last = 0;
    for (int i = 0; i < 600; i++)
        last = test_spawn(world, "a", 0, 0);
    test_steps(world, 1);
    assert_true(wits_get_plan_step(world, last, 0, &(wits_plan_step){0}));
    wits_world_destroy(world);
    assert_int_equal(memory.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_task_expands_in_the_authored_order_and_runs_so),
        cmocka_unit_test(a_failed_precondition_selects_another_method_and_the_trace_says_why),
        cmocka_unit_test(requests_to_relocate_attack_and_flee_each_give_a_plan_that_runs),
        cmocka_unit_test(variables_unify_across_patterns),
        cmocka_unit_test(numeric_effects_are_seen_by_later_conditions),
        cmocka_unit_test(backtracking_undoes_numbers_and_facts),
        cmocka_unit_test(recursion_does_not_go_round_in_circles),
        cmocka_unit_test(scored_methods_are_tried_from_the_highest_and_never_at_zero),
        cmocka_unit_test(what_steps_have_added_to_a_relation_lasts_through_the_plan),
        cmocka_unit_test(the_plan_is_the_same_whatever_the_slice),
        cmocka_unit_test(a_search_goes_on_bit_for_bit_from_a_save_and_whether_traced_or_not),
        cmocka_unit_test(an_exhausted_budget_is_reported_and_fails_the_node),
        cmocka_unit_test(a_plan_that_would_be_too_long_is_reported_whatever_the_slice),
        cmocka_unit_test(a_plan_may_have_as_many_steps_as_the_data_allows),
        cmocka_unit_test(a_short_plan_is_found_through_a_state_that_a_long_one_has_reached),
        cmocka_unit_test(an_invalidated_plan_is_replaced),
        cmocka_unit_test(a_step_is_checked_before_it_starts_even_if_the_plan_is_never_reconsidered),
        cmocka_unit_test(a_better_method_takes_over_and_a_worse_one_does_not),
        cmocka_unit_test(progress_along_a_plan_is_not_taken_for_a_better_one),
        cmocka_unit_test(its_own_effects_do_not_send_it_back_to_the_start),
        cmocka_unit_test(a_step_that_failed_is_avoided),
        cmocka_unit_test(planning_afresh_allocates_nothing),
        cmocka_unit_test(a_unit_that_takes_turns_plans_in_one_go_and_gives_a_step_for_each_order),
        cmocka_unit_test(bad_data_is_refused_with_its_place),
        cmocka_unit_test(a_word_that_is_taken_as_a_name_by_mistake_is_a_warning),
        cmocka_unit_test(desks_are_allocated_only_for_the_lanes_that_agents_can_fill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
