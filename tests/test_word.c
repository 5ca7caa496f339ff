/* How knowledge travels in a group. */
#include "support/herds.h"

typedef struct scene {
    wits_world *world;
    wits_entity pack, scout, near, far, hunter;
} scene;

/* The scout is at the origin. The others, 20 and 60 m away, can neither see nor hear what it does. */
static scene scene_with(const char *group)
{
    scene s = {test_world(test_format("events: {water: place, gossip: , speak: }\n"
                                      "facts: {health: 100}\n"
                                      "factions: {herd: {hostile: hunters}, hunters: {}}\n"
                                      "stimuli: {arrow: {sense: damage, alarm: 1, reveals: true}, twig: {range: 6}}\n"
                                      "archetypes:\n"
                                      "  hunter: {faction: hunters, body: {}}\n"
                                      "  beast:\n    faction: herd\n    body: {fallen: health <= 0}\n"
                                      "    senses: [sight: {angle: 360, far: 10}, hearing, damage]\n"
                                      "    targeting: {score: candidate.grudge * 100 - candidate.distance}\n"
                                      "    blackboard: {spring: place, rumours: 0}\n"
                                      "    brain:\n      first_of:\n"
                                      "        - {on: speak, do: [{emit: water, value: [1, 2, 3]}, {emit: gossip}]}\n"
                                      "        - {on: water, set: {spring: event.water}}\n"
                                      "        - {on: gossip, set: {rumours: rumours + 1}}\n"
                                      "        - idle\n"
                                      "  squad: {faction: herd, group: {delay: 0.3s}}\n"
                                      "  pack: {faction: herd, memory: {span: 5s}, group: {%s}}\n",
                                      group))};
    s.pack = test_spawn(s.world, "pack", 0, 0);
    s.scout = test_recruit(s.world, s.pack, "beast", 0, 0);
    s.near = test_recruit(s.world, s.pack, "beast", -20, 0);
    s.far = test_recruit(s.world, s.pack, "beast", -60, 0);
    s.hunter = test_spawn(s.world, "hunter", 30, 0);
    assert_ok(wits_set_trace(s.world, 0, WITS_TRACE_CHANGES));
    test_embody(s.world, 3);
    return s;
}

static bool knows(scene s, wits_entity who)
{
    return test_memory_of(s.world, who, s.hunter).detected;
}

/* In tenths of a second; 50 for never. */
static int steps_until_it_knows(scene s, wits_entity who)
{
    int steps = 0;
    for (; steps < 50 && !knows(s, who); steps++)
        test_embody(s.world, 1);
    return steps;
}

static void shoot_scout(scene s)
{
    wits_stimulus arrow;
    wits_stimulus_defaults(&arrow, sizeof arrow);
    arrow.kind = "arrow";
    arrow.source = s.hunter;
    arrow.target = s.scout;
    assert_true(wits_emit_stimulus(s.world, &arrow));
}

TEST(others_learn_of_a_sighting_after_the_delay_and_never_on_the_same_tick)
{
    for (int delay = 0; delay <= 20; delay += 10) {
        const scene s = scene_with(test_format("delay: %d", delay / 10));
        test_put(s.world, s.hunter, 5, 0);
        assert_in_range(steps_until_it_knows(s, s.scout), 1, 2);
        assert_in_range(steps_until_it_knows(s, s.near), delay > 0 ? delay : 1, delay + 3);
        assert_true(knows(s, s.pack) && knows(s, s.far));
        assert_name(test_memory_of(s.world, s.near, s.hunter).sense, "relay");
    }
}

TEST(word_gives_where_the_hostile_was_and_not_where_it_has_gone)
{
    const scene s = scene_with("delay: 1s");
    test_put(s.world, s.hunter, 5, 0);
    test_embody(s.world, 3);
    test_put(s.world, s.hunter, 50, 0);
    test_embody(s.world, 25);
    assert_float_equal(test_memory_of(s.world, s.near, s.hunter).position.x, 5, 0);
    assert_true(knows(s, s.pack));
    test_embody(s.world, 30);
    assert_false(knows(s, s.pack));
}

TEST(those_beyond_the_range_are_not_told_and_the_trace_says_so)
{
    const scene s = scene_with("range: 30");
    wits_event record;
    test_put(s.world, s.hunter, 5, 0);
    assert_true(test_embody_counting(s.world, 20, WITS_TRACE_UNTOLD, &record) > 0);
    assert_true(record.entity == s.far && record.reason == WITS_REASON_OUT_OF_RANGE);
    assert_true(knows(s, s.near) && !knows(s, s.far));
}

TEST(a_private_group_passes_nothing_on)
{
    const scene s = scene_with("private: true");
    test_put(s.world, s.hunter, 5, 0);
    assert_int_equal(steps_until_it_knows(s, s.near), 50);
    assert_true(knows(s, s.scout) && !knows(s, s.pack));
}

TEST(a_victim_that_lives_raises_the_alarm_and_one_that_dies_or_falls_in_time_does_not)
{
    for (int fate = 0; fate < 3; fate++) {
        const scene s = scene_with("delay: 0.6s");
        shoot_scout(s);
        test_embody(s.world, 4);
        assert_true(knows(s, s.scout) && !knows(s, s.near));
        assert_ok(fate == 1 ? wits_despawn(s.world, s.scout)
                            : wits_set_number(s.world, s.scout, "health", fate ? 0 : 50));
        assert_int_equal(steps_until_it_knows(s, s.near) < 50, fate == 0);
    }
}

TEST(a_witness_raises_the_alarm_though_the_victim_is_silenced)
{
    const scene s = scene_with("delay: 0.6s");
    test_put(s.world, s.near, 0, 3);
    test_put(s.world, s.hunter, 5, 0);
    test_embody(s.world, 4);
    assert_ok(wits_despawn(s.world, s.scout));
    assert_in_range(steps_until_it_knows(s, s.far), 1, 12);
}

TEST(a_grudge_turns_all_on_the_attacker_though_a_bystander_is_nearer)
{
    const scene s = scene_with("");
    const wits_entity bystander = test_spawn(s.world, "hunter", -24, 0);
    test_embody(s.world, 15);
    assert_true(test_alertness(s.world, s.near).target == bystander);
    shoot_scout(s);
    test_embody(s.world, 15);
    assert_true(test_alertness(s.world, s.near).target == s.hunter);
}

TEST(a_quiet_sound_reaches_only_the_nearest_and_then_the_group_as_a_rumour)
{
    const scene s = scene_with("");
    test_emit(s.world, "twig", 0, 3, 0, 0);
    test_embody(s.world, 2);
    assert_int_equal(test_value(s.world, s.pack, "rumour").as.place.frame, WITS_NOWHERE);
    test_embody(s.world, 8);
    assert_float_equal(test_value(s.world, s.pack, "rumour").as.place.point.x, 3, 0.01);
    assert_true(test_alertness(s.world, s.scout).clue_sense && !test_alertness(s.world, s.near).clue_sense);
}

TEST(what_one_subgroup_learns_reaches_its_sibling_through_their_group)
{
    const scene s = scene_with("delay: 0.5s, relays: water");
    const wits_entity left = test_recruit(s.world, s.pack, "squad", 0, 0),
                      right = test_recruit(s.world, s.pack, "squad", 0, 0);
    assert_ok(wits_join(s.world, s.scout, left));
    assert_ok(wits_join(s.world, s.far, right));
    test_put(s.world, s.hunter, 5, 0);
    assert_in_range(steps_until_it_knows(s, left), 4, 7);
    assert_int_equal(steps_until_it_knows(s, s.pack), 5);
    assert_int_equal(steps_until_it_knows(s, s.far), 3);
    assert_ok(wits_send_event(s.world, s.scout, "speak", NULL));
    test_embody(s.world, 10);
    assert_int_equal(test_value(s.world, s.far, "spring").as.place.frame, WITS_NOWHERE);
    test_embody(s.world, 4);
    assert_float_equal(test_value(s.world, s.far, "spring").as.place.point.z, 3, 0);
    assert_float_equal(test_number(s.world, s.far, "rumours"), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(others_learn_of_a_sighting_after_the_delay_and_never_on_the_same_tick),
        cmocka_unit_test(word_gives_where_the_hostile_was_and_not_where_it_has_gone),
        cmocka_unit_test(those_beyond_the_range_are_not_told_and_the_trace_says_so),
        cmocka_unit_test(a_private_group_passes_nothing_on),
        cmocka_unit_test(a_victim_that_lives_raises_the_alarm_and_one_that_dies_or_falls_in_time_does_not),
        cmocka_unit_test(a_witness_raises_the_alarm_though_the_victim_is_silenced),
        cmocka_unit_test(a_grudge_turns_all_on_the_attacker_though_a_bystander_is_nearer),
        cmocka_unit_test(a_quiet_sound_reaches_only_the_nearest_and_then_the_group_as_a_rumour),
        cmocka_unit_test(what_one_subgroup_learns_reaches_its_sibling_through_their_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
