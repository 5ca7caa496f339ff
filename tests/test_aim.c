/* Aim as input, judged by what the sandbox's shots and throws hit. */
#include "support/holdings.h"

#include <stdlib.h>

static const char STEADY[] = "accuracy: 1, settle: 0, reaction: 0";

/* A gunman at the origin and a dummy at (0, 10), at 30 ticks a second. `cast` has more entries, and then any more
 * sections. */
static const char *range_data(const char *aim, const char *keys, const char *dummy, const char *cast)
{
    return test_format("buttons: [fire, throw]\n"
                       "facts: {health: 0}\n"
                       "factions: {red: {hostile: blue}, blue: {}}\n"
                       "rules:\n"
                       "  abilities:\n"
                       "    gun: {button: fire, shoots: 90, hit: {health: -1}}\n"
                       "    frag: {button: throw, lobs: 14, blast: 1, hit: {health: -1}}\n"
                       "archetypes:\n"
                       "  gunman: {faction: red, move: {speed: 4}, senses: [sight: {shape: sphere, far: 50}], "
                       "aim: {%s}, %s}\n"
                       "  friend: {faction: red, move: {speed: 1}}\n"
                       "  dummy: {faction: blue, move: {speed: 3}}\n"
                       "cast:\n"
                       "  gunman: {archetype: gunman}\n"
                       "  dummy: {archetype: dummy, %s}\n"
                       "%s\n",
                       aim, *keys ? keys : "brain: {when: target.exists, shoot: fire, bursts: 1e6}",
                       *dummy ? dummy : "at: [0, 0, 10]", cast);
}

typedef struct score {
    uint32_t shots, hits, friends_hit;
    uint32_t ticks[16]; /* of the first shots */
    wits_reason failure;
} score;

static score play(sandbox *game, uint32_t most_shots, uint32_t most_ticks)
{
    score s = {0};
    for (uint32_t tick = 0; tick < most_ticks && s.shots < most_shots; tick++) {
        test_play(game, 1);
        uint32_t count;
        const sandbox_happening *all = sandbox_happenings(game, &count);
        for (const sandbox_happening *h = all; h < all + count; h++) {
            if (h->kind == SANDBOX_USES && s.shots++ < 16)
                s.ticks[s.shots - 1] = tick;
            s.hits += h->kind == SANDBOX_HITS && h->other == 1;
            s.friends_hit += h->kind == SANDBOX_HITS && h->other > 1;
            s.failure = h->kind == SANDBOX_CANNOT && h->actor == 0 ? h->reason : s.failure;
        }
    }
    return s;
}

static sandbox *range(const char *aim, const char *dummy, const char *cast)
{
    return test_sandbox(range_data(aim, "", dummy, test_format("%s\nrun: {duration: 3600s}", cast)));
}

TEST(hit_rates_follow_accuracy_over_1000_shots_at_any_range)
{
    for (int percent = 0; percent <= 100; percent += 25) {
        const char *aim = test_format("accuracy: %d / 100, settle: 0, pause: 0.1s", percent);
        const score s = play(range(aim, percent % 2 ? "at: [20, 0, 30]" : "at: [0, 0, 3]", ""), 1000, 9000);
        assert_int_equal(s.shots, 1000);
        assert_true(abs((int)s.hits - 10 * percent) <= (percent % 100 ? 45 : 0));
    }
}

TEST(a_miss_misses_from_any_height_and_leaves_the_heading_steady)
{
    for (int height = -8; height <= 8; height += 4) {
        sandbox *game = range("accuracy: 0, pause: 0.1s", test_format("at: [0, %d, 2]", height), "");
        for (int shot = 0; shot < 100; shot++) {
            const score s = play(game, 1, 30);
            assert_true(s.shots == 1 && s.hits == 0 && test_actor(game, "gunman")->pose.forward.z > 0.9999f);
        }
    }
}

TEST(accuracy_halves_at_twice_the_range_that_it_holds_to)
{
    const score s = play(range("accuracy: 0.8, accurate_to: 5, settle: 0, pause: 0.1s", "", ""), 1000, 9000);
    assert_in_range(s.hits, 355, 445);
}

TEST(accuracy_settles_and_starts_again_when_the_target_comes_back)
{
    sandbox *game =
        range("accuracy: 1, first_accuracy: 0, settle: 20s, pause: 0.1s", "",
              "timeline: [{at: 30s, who: dummy, teleport: [0, 0, 70]}, {at: 31s, who: dummy, teleport: [0, 0, 10]}]");
    const score early = play(game, 1000, 200), later = play(game, 1000, 410), settled = play(game, 1000, 290);
    const score again = play(game, 1000, 200);
    assert_true(early.shots > 30 && early.hits < early.shots / 3 && later.hits > later.shots / 2);
    assert_true(settled.shots > 30 && settled.hits == settled.shots);
    assert_true(again.shots > 30 && again.hits < again.shots / 3);
}

TEST(the_first_shot_waits_for_the_reaction_and_for_the_turn)
{
    assert_in_range(play(range("reaction: 0.2s", "", ""), 1, 99).ticks[0], 6, 7);
    assert_in_range(play(range("reaction: 2s", "", ""), 1, 99).ticks[0], 60, 61);
    sandbox *game = range(STEADY, "at: [0, 0, -10]", "");
    assert_true(play(game, 1, 99).ticks[0] > 3);
    assert_true(test_actor(game, "gunman")->pose.forward.z < -0.97f);
}

TEST(shots_come_in_bursts_and_one_to_a_press_however_seldom_it_thinks)
{
    for (int slow = 0; slow < 2; slow++) {
        const char *keys =
            test_format("think_every: %s, brain: {when: target.distance < 40, do: [{shoot: fire, bursts: 2}, idle]}",
                        slow ? "0.5s" : "0s");
        const score s = play(test_sandbox(range_data("burst: 4, cadence: 0.19s, pause: 0.99s", keys, "", "")), 99, 300);
        assert_int_equal(s.shots, 8);
        for (int i = 1; i < 8; i++)
            assert_int_equal(s.ticks[i] - s.ticks[i - 1], i == 4 ? 30 : 6);
    }
}

TEST(the_pause_holds_when_the_step_starts_again)
{
    const char *keys = "brain: {repeat: forever, shoot: fire}";
    const score s = play(test_sandbox(range_data("burst: 2, cadence: 0.19s, pause: 1.99s", keys, "", "")), 99, 300);
    assert_in_range(s.shots, 8, 10);
    for (int i = 1; i < 8; i++)
        assert_int_equal(s.ticks[i] - s.ticks[i - 1], i % 2 ? 6 : 60);
}

TEST(it_hits_a_runner_with_shots_that_arrive_at_once)
{
    const score s = play(range(STEADY, "at: [-20, 0, 10], script: {move_to: [20, 0, 10]}", ""), 99, 360);
    assert_true(s.shots > 25);
    assert_int_equal(s.hits, s.shots);
}

TEST(it_leads_a_runner_by_the_flight_of_a_slow_shot)
{
    sandbox *game =
        range(test_format("%s, shot_speed: 10", STEADY), "at: [-20, 0, 10], script: {move_to: [40, 0, 10]}", "");
    test_play(game, 60);
    for (int i = 0; i < 20; i++) {
        assert_int_equal(play(game, 1, 60).shots, 1);
        const wits_vec3 look = test_actor(game, "gunman")->input.look;
        const float flight = 10 / look.z / 10;
        assert_float_equal(look.x * 10 * flight, test_actor(game, "dummy")->pose.position.x + 3 * flight, 0.25);
    }
}

TEST(it_aims_at_the_head_if_only_that_shows)
{
    const char *level =
        "level: {boxes: [{from: [-9, -1, -9], to: [9, 0, 19]}, {from: [-3, 0, 9], to: [3, 1.45, 9.2]}]}";
    const score s = play(range(STEADY, "", level), 20, 900);
    assert_true(s.shots == 20 && s.hits == 20);
}

TEST(it_holds_its_fire_while_a_friend_is_in_the_line)
{
    sandbox *game =
        range(STEADY, "", "  friend: {archetype: friend, at: [0, 0, 5], script: [{wait: 3s}, {move_to: [3, 0, 5]}]}");
    const score blocked = play(game, 99, 90);
    assert_true(blocked.shots == 0 && blocked.failure == WITS_REASON_FRIEND_IN_LINE);
    assert_int_equal(play(game, 10, 300).hits, 10);
}

TEST(no_hit_or_miss_strikes_friends_who_cross_before_and_behind_the_target)
{
    const char *cast =
        "  near: {archetype: friend, at: [2, 0, 5], script: {repeat: forever, do: [{move_to: [-2, 0, 5]}, "
        "{move_to: [2, 0, 5]}]}}\n"
        "  far: {archetype: friend, at: [3, 0, 14], script: {repeat: forever, do: [{move_to: [-3, 0, 14]}, "
        "{move_to: [3, 0, 14]}]}}";
    const score s = play(range("accuracy: 0.5, settle: 0, pause: 0.1s", "", cast), 1000, 20000);
    assert_true(s.shots == 1000 && s.friends_hit == 0);
}

TEST(a_friend_behind_the_target_does_not_make_it_a_better_shot)
{
    const score s =
        play(range("accuracy: 0.3, settle: 0, pause: 0.1s", "", "  behind: {archetype: friend, at: [0, 1, 13]}"), 1000,
             6000);
    assert_int_equal(s.friends_hit, 0);
    assert_true(s.shots > 100 && s.hits < s.shots * 2 / 5);
}

TEST(it_fires_at_one_out_of_sight_only_when_told_to)
{
    for (int blind = 0; blind < 2; blind++) {
        const char *keys = test_format("brain: {when: target.exists and not target.visible, shoot: fire, blind: %s}",
                                       blind ? "true" : "false");
        const char *gone = "timeline: [{at: 1s, who: dummy, teleport: [0, 0, -70]}]";
        const score s = play(test_sandbox(range_data(STEADY, keys, "", gone)), 3, 90);
        assert_int_equal(s.shots, blind ? 3 : 0);
        assert_int_equal(s.failure, blind ? WITS_REASON_NONE : WITS_REASON_UNSEEN);
    }
}

static score lob_over(const char *obstacle)
{
    const char *level = test_format("level: {boxes: [{from: [-9, -1, -9], to: [9, 0, 19]}, %s]}", obstacle);
    return play(
        test_sandbox(range_data("", "think_every: 0.5s, brain: [{lob: throw, at: [0, 0, 10]}, idle]", "", level)), 9,
        60);
}

TEST(a_throw_takes_the_low_arc_or_the_high_one_and_fails_with_neither)
{
    const char *wall = "{from: [-9, 0, 5], to: [9, 4, 5.2]}", *roof = "{from: [-9, 4, -9], to: [9, 4.2, 19]}";
    const score low = lob_over(roof), high = lob_over(wall), none = lob_over(test_format("%s, %s", wall, roof));
    assert_true(low.shots == 1 && low.hits == 1 && high.shots == 1 && high.hits == 1);
    assert_true(none.shots == 0 && none.failure == WITS_REASON_NO_ARC);
}

TEST(a_throw_is_refused_while_a_friend_is_within_the_blast)
{
    const char *cast = "  friend: {archetype: friend, at: [2.5, 0, 10]}\n"
                       "level: {boxes: [{from: [-9, -1, -9], to: [9, 0, 19]}]}";
    const char *brain = "brain: [{check: target.position.nearest_friend < 2.2}, {lob: throw%s}, idle]";
    const score wide = play(test_sandbox(range_data("", test_format(brain, ""), "", cast)), 9, 60);
    assert_true(wide.shots == 0 && wide.failure == WITS_REASON_FRIEND_IN_LINE);
    const score tight = play(test_sandbox(range_data("", test_format(brain, ", blast: 2"), "", cast)), 9, 60);
    assert_true(tight.shots == 1 && tight.hits == 1 && tight.friends_hit == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hit_rates_follow_accuracy_over_1000_shots_at_any_range),
        cmocka_unit_test(a_miss_misses_from_any_height_and_leaves_the_heading_steady),
        cmocka_unit_test(accuracy_halves_at_twice_the_range_that_it_holds_to),
        cmocka_unit_test(accuracy_settles_and_starts_again_when_the_target_comes_back),
        cmocka_unit_test(the_first_shot_waits_for_the_reaction_and_for_the_turn),
        cmocka_unit_test(shots_come_in_bursts_and_one_to_a_press_however_seldom_it_thinks),
        cmocka_unit_test(the_pause_holds_when_the_step_starts_again),
        cmocka_unit_test(it_hits_a_runner_with_shots_that_arrive_at_once),
        cmocka_unit_test(it_leads_a_runner_by_the_flight_of_a_slow_shot),
        cmocka_unit_test(it_aims_at_the_head_if_only_that_shows),
        cmocka_unit_test(it_holds_its_fire_while_a_friend_is_in_the_line),
        cmocka_unit_test(no_hit_or_miss_strikes_friends_who_cross_before_and_behind_the_target),
        cmocka_unit_test(a_friend_behind_the_target_does_not_make_it_a_better_shot),
        cmocka_unit_test(it_fires_at_one_out_of_sight_only_when_told_to),
        cmocka_unit_test(a_throw_takes_the_low_arc_or_the_high_one_and_fails_with_neither),
        cmocka_unit_test(a_throw_is_refused_while_a_friend_is_within_the_blast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
