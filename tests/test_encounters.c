/* Encounters: who belongs, what they tell each other, their bounds and their tasks. */
#include "support/holdings.h"

/* The depot reaches 10 m to each side of the origin. Guards see 6 m. */
static test_stage depot(const char *delay, const char *keys, const char *rest)
{
    return test_stage_of(
        test_format("senses: [sight: {far: 6}, hearing], %s", keys), "",
        test_format("level:\n"
                    "  boxes: [{from: [-30, -1, -30], to: [30, 0, 30]}]\n"
                    "  encounters:\n"
                    "    - {name: depot, faction: watch, from: [-10, 0, -10], to: [10, 5, 10], delay: %s}\n"
                    "    - {name: gate, faction: watch, from: [20, 0, -10], to: [30, 5, 10]}\n"
                    "%s",
                    delay, rest));
}

static bool knows(test_stage s, wits_entity who)
{
    return test_memory_of(s.world, who, s.thief).detected;
}

TEST(members_learn_what_one_sees_after_the_delay_and_outsiders_do_not)
{
    for (int seconds = 0; seconds <= 4; seconds += 2) {
        const test_stage s = depot(test_format("%d", seconds), "", "");
        const wits_entity member = test_spawn(s.world, "guard", -8, -8),
                          outsider = test_spawn(s.world, "guard", -12, -8),
                          neighbour = test_spawn(s.world, "guard", 25, 0);
        test_steps(s.world, 10);
        assert_true(test_sees_at(s, 0, 0, 5));
        int steps = 0;
        for (; !knows(s, member) && steps < 99; steps++)
            test_steps(s.world, 1);
        assert_in_range(steps, 10 * seconds, 10 * seconds + 2);
        const wits_memory told = test_memory_of(s.world, member, s.thief);
        assert_name(told.sense, "relay");
        assert_at(told.position, 0, 5);
        assert_true(!told.visible && test_value(s.world, member, "target").as.entity == s.thief);
        test_steps(s.world, 50);
        assert_false(knows(s, outsider) || knows(s, neighbour));
    }
}

TEST(word_is_of_where_the_hostile_was_seen_and_not_of_where_it_is)
{
    const test_stage s = depot("2s", "", "");
    const wits_entity member = test_spawn(s.world, "guard", -8, -8);
    test_steps(s.world, 10);
    assert_true(test_sees_at(s, 0, 0, 5));
    assert_false(test_sees_at(s, 0, 0, 25));
    test_steps(s.world, 30);
    assert_at(test_memory_of(s.world, member, s.thief).position, 0, 5);
    assert_float_equal(test_memory_of(s.world, member, s.thief).age, 3.1, 0.15);
}

TEST(a_glimpse_between_two_briefings_is_passed_on)
{
    for (int before = 30; before < 36; before++) {
        const test_stage s = depot("0.5s", "sense_every: 0s", "");
        const wits_entity member = test_spawn(s.world, "guard", -8, -8);
        for (int i = 0; i < before + 60; i++) {
            test_put(s.world, s.thief, 0, i == before ? 5 : 25);
            assert_ok(wits_step(s.world, 1.0 / 60));
        }
        assert_true(knows(s, s.guard));
        assert_true(knows(s, member));
    }
}

TEST(one_joins_on_coming_inside_and_stays_until_it_is_switched_off)
{
    const test_stage s = depot("0.5s", "", "");
    const wits_handle handle = wits_find_fixture(s.world, "depot");
    test_put(s.world, s.guard, -15, 0);
    test_put(s.world, s.thief, -9, -9);
    assert_int_equal(test_await(s.world, 10, s.guard, WITS_EVENT_JOINED, NULL), 0);
    test_put(s.world, s.guard, -5, 0);
    wits_event joined;
    assert_int_equal(test_await(s.world, 10, s.guard, WITS_EVENT_JOINED, &joined), 1);
    assert_name(joined.name, "depot");
    test_put(s.world, s.guard, 25, 0);
    test_steps(s.world, 10);
    assert_int_equal(wits_get_encounter(s.world, s.guard), handle);
    assert_int_equal(wits_get_encounter(s.world, s.thief), 0);
    assert_ok(wits_switch_fixture(s.world, handle, false));
    assert_int_equal(test_await(s.world, 10, s.guard, WITS_EVENT_JOINED, &joined), 1);
    assert_name(joined.name, "gate");
}

TEST(a_member_that_wakes_is_briefed_again)
{
    const test_stage s = depot("0.5s", "", "");
    const wits_entity member = test_spawn(s.world, "guard", -8, -8);
    test_steps(s.world, 10);
    assert_ok(wits_set_asleep(s.world, member, true));
    assert_true(test_sees_at(s, 0, 0, 5));
    test_steps(s.world, 20);
    assert_false(knows(s, member));
    assert_ok(wits_set_asleep(s.world, member, false));
    test_steps(s.world, 5);
    assert_true(knows(s, member));
}

static wits_handle add_wall(test_stage s, float x)
{
    return test_add_fixture(
        s.world, test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){x, 0.55f, 2}, (wits_vec3){1, 0.55f, 0.2f}, 0));
}

TEST(a_better_cover_just_outside_is_taken_only_by_a_query_that_may_roam)
{
    for (int roams = 0; roams < 2; roams++) {
        const test_stage s = depot(
            "0.5s",
            test_format("move: {speed: 4}, brain: {find: {among: cover, against: [5, 0, 25], anywhere: %s}, do: idle}",
                        roams ? "true" : "false"),
            "");
        const wits_handle inside = add_wall(s, 0), outside = add_wall(s, 11.5f);
        test_put(s.world, s.guard, 9.5f, 0);
        test_steps(s.world, 3);
        assert_int_equal(test_spot(s.world, s.guard).fixture, roams ? outside : inside);
    }
}

TEST(a_member_can_list_the_covers_allies_and_threats_of_its_encounter)
{
    const test_stage s = depot(
        "0.5s",
        "blackboard: {friends: 0, foes: 0}, brain: [{set: {friends: 0, foes: 0}}, "
        "{try_each: [{find: {among: allies, apart: 0, keep: {far: spot.distance > 9}}, set: {friends: 1}}, succeed]}, "
        "{try_each: [{find: {among: hostiles, apart: 0}, set: {foes: 1}}, succeed]}, {when: friends + foes == 2, name: "
        "informed, do: idle}]",
        "");
    const wits_entity member = test_spawn(s.world, "guard", -8, -8), outsider = test_spawn(s.world, "guard", -18, -8);
    const wits_handle inside = add_wall(s, 5), handle = wits_find_fixture(s.world, "depot");
    add_wall(s, 15);
    test_put(s.world, s.thief, 0, 5);
    test_steps(s.world, 30);
    assert_string_equal(test_doing(s.world, member), "informed");
    assert_string_equal(test_doing(s.world, outsider), "");
    assert_at(test_memory_of(s.world, member, s.guard).position, 0, 0);
    wits_entity members[4];
    assert_int_equal(wits_get_encounter_members(s.world, handle, members, 4), 2);
    assert_true(members[0] == s.guard && members[1] == member);
    wits_cover covers[32];
    const uint32_t count = wits_get_covers(s.world, "guard", handle, covers, 32);
    assert_true(count > 0 && 2 * count == wits_get_covers(s.world, "guard", 0, NULL, 0));
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(covers[i].fixture, inside);
}

TEST(a_task_goes_to_the_best_able_member_of_each_encounter)
{
    const test_stage s = depot(
        "0.5s", "params: {able: true}, brain: {first_of: [{if: clue.exists and able, token: look, do: idle}, idle]}",
        "stimuli: {clatter: {range: 60}}\ntokens: {look: {per: encounter, score: -clue.distance}}");
    const wits_entity near = test_spawn(s.world, "guard", 4, 0), unable = test_spawn(s.world, "guard", 7, 0),
                      neighbour = test_spawn(s.world, "guard", 25, 0);
    assert_ok(wits_set_bool(s.world, unable, "able", false));
    test_steps(s.world, 10);
    test_emit(s.world, "clatter", s.thief, 8, 0, 0);
    test_steps(s.world, 20);
    assert_true(test_has_token(s.world, near, "look") && test_has_token(s.world, neighbour, "look"));
    assert_int_equal(test_count_holders(s.world, "look"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_learn_what_one_sees_after_the_delay_and_outsiders_do_not),
        cmocka_unit_test(word_is_of_where_the_hostile_was_seen_and_not_of_where_it_is),
        cmocka_unit_test(a_glimpse_between_two_briefings_is_passed_on),
        cmocka_unit_test(one_joins_on_coming_inside_and_stays_until_it_is_switched_off),
        cmocka_unit_test(a_member_that_wakes_is_briefed_again),
        cmocka_unit_test(a_better_cover_just_outside_is_taken_only_by_a_query_that_may_roam),
        cmocka_unit_test(a_member_can_list_the_covers_allies_and_threats_of_its_encounter),
        cmocka_unit_test(a_task_goes_to_the_best_able_member_of_each_encounter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
