/* Barks take turns among friends. */
#include "support/holdings.h"

static test_stage chorus(void)
{
    const char *brain =
        "brain: {first_of: [{on: chat, bark: chat}, {on: joke, bark: joke}, {on: warn, bark: warn}, idle]}";
    const test_stage s =
        test_stage_of(brain, brain,
                      "events: {chat: , joke: , warn: }\n"
                      "barks: {chat: {lasts: 2s, cooldown: 5s, range: 20}, joke: {}, warn: {priority: 3}}");
    assert_ok(wits_set_trace(s.world, 0, WITS_TRACE_CHANGES));
    test_put(s.world, s.thief, 0, 2);
    test_steps(s.world, 1);
    return s;
}

/* Why the line was dropped, if it was. */
static wits_reason say(test_stage s, wits_entity who, const char *line)
{
    wits_event record;
    assert_ok(wits_send_event(s.world, who, line, NULL));
    const uint32_t said = test_await(s.world, 1, who, WITS_EVENT_BARKED, &record);
    assert_int_equal(said + test_count_records(s.world, who, WITS_TRACE_HUSHED, &record), 1);
    assert_name(record.name, line);
    return record.reason;
}

static wits_entity friend_at(test_stage s, float x)
{
    const wits_entity friend = test_spawn(s.world, "guard", x, 0);
    test_steps(s.world, 1);
    return friend;
}

TEST(a_line_is_not_repeated_by_a_friend_within_its_cooldown)
{
    const test_stage s = chorus();
    const wits_entity friend = friend_at(s, 5);
    assert_int_equal(say(s, s.guard, "chat"), WITS_REASON_NONE);
    test_steps(s.world, 47);
    assert_int_equal(say(s, friend, "chat"), WITS_REASON_COOLDOWN);
    test_steps(s.world, 1);
    assert_int_equal(say(s, friend, "chat"), WITS_REASON_NONE);
}

TEST(foes_and_distant_friends_do_not_take_turns)
{
    const test_stage s = chorus();
    const wits_entity far = friend_at(s, 21);
    assert_int_equal(say(s, s.guard, "chat"), WITS_REASON_NONE);
    assert_int_equal(say(s, s.thief, "chat"), WITS_REASON_NONE);
    assert_int_equal(say(s, far, "chat"), WITS_REASON_NONE);
}

TEST(nobody_talks_over_a_line_as_urgent_unless_its_speaker_is_gone)
{
    for (int gone = 0; gone < 2; gone++) {
        const test_stage s = chorus();
        const wits_entity friend = friend_at(s, 5);
        assert_int_equal(say(s, s.guard, "chat"), WITS_REASON_NONE);
        assert_int_equal(say(s, friend, "joke"), WITS_REASON_TALKED_OVER);
        if (gone)
            assert_ok(wits_despawn(s.world, s.guard));
        test_steps(s.world, gone ? 0 : 18);
        assert_int_equal(say(s, friend, "joke"), WITS_REASON_NONE);
    }
}

TEST(a_more_urgent_line_cuts_the_other_short)
{
    const test_stage s = chorus();
    const wits_entity friend = friend_at(s, 5);
    assert_int_equal(say(s, s.guard, "chat"), WITS_REASON_NONE);
    assert_int_equal(say(s, friend, "warn"), WITS_REASON_NONE);
    wits_event cut;
    assert_int_equal(test_count_events(s.world, WITS_EVENT_BARK_CUT, &cut) +
                         test_await(s.world, 1, s.guard, WITS_EVENT_BARK_CUT, &cut),
                     1);
    assert_name(cut.name, "chat");
}

TEST(of_two_lines_on_one_tick_only_the_more_urgent_is_said)
{
    const test_stage s = chorus();
    const wits_entity friend = friend_at(s, 5);
    assert_ok(wits_send_event(s.world, s.guard, "chat", NULL));
    assert_int_equal(say(s, friend, "warn"), WITS_REASON_NONE);
    assert_int_equal(test_count_events(s.world, WITS_EVENT_BARKED, NULL), 1);
    assert_int_equal(test_await(s.world, 3, s.guard, WITS_EVENT_BARK_CUT, NULL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_not_repeated_by_a_friend_within_its_cooldown),
        cmocka_unit_test(foes_and_distant_friends_do_not_take_turns),
        cmocka_unit_test(nobody_talks_over_a_line_as_urgent_unless_its_speaker_is_gone),
        cmocka_unit_test(a_more_urgent_line_cuts_the_other_short),
        cmocka_unit_test(of_two_lines_on_one_tick_only_the_more_urgent_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
