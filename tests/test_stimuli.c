/* Sounds, bumps, scents, flashes and markers, and the sixth sense. */
#include "support/stage.h"

#define EARS "senses: [hearing]"
#define SOUNDS "stimuli: {step: {range: 15}, hum: {range: 15, lasts: 3.5s}}\n"

TEST(a_sound_is_heard_within_its_range_from_any_side)
{
    test_stage s = test_stage_of(EARS, "", SOUNDS);
    for (int heading = 0; heading < 360; heading += 45) {
        wits_vec3 way = wits_heading_direction((float)heading);
        assert_true(test_notices(s, "step", way.x * 14.9f, 0, way.z * 14.9f));
        assert_false(test_notices(s, "step", way.x * 15.1f, 0, way.z * 15.1f));
        assert_int_equal(test_miss(s.world, 0).reason, WITS_REASON_OUT_OF_RANGE);
    }
    assert_int_equal(test_memory_of(s.world, s.guard, s.thief).entity, 0);
    assert_true(test_notices(test_stage_of("senses: [{hearing: {acuity: 2}}]", "", SOUNDS), "step", 0, 0, 29));
}

TEST(a_sound_that_lasts_comes_again_each_second_until_it_is_removed)
{
    test_stage s = test_stage_of(EARS, "", SOUNDS);
    test_emit(s.world, "hum", 0, 0, 0, 5);
    assert_int_equal(test_await(s.world, 60, s.guard, WITS_EVENT_NOTICED, NULL), 4);
    wits_handle hum = test_emit(s.world, "hum", 0, 0, 0, 5);
    test_steps(s.world, 1);
    assert_ok(wits_remove(s.world, hum));
    assert_int_equal(test_await(s.world, 30, s.guard, WITS_EVENT_NOTICED, NULL), 0);
}

TEST(sound_goes_through_doors_and_seems_to_come_from_them)
{
    test_stage s = test_stage_of(EARS, "",
                                 SOUNDS "level:\n"
                                        "  rooms: [{name: here, from: [-5, 0, -5], to: [20, 3, 1]}, "
                                        "{name: there, from: [-5, 0, 1], to: [20, 3, 5]}]\n"
                                        "  portals: [{from: [14.5, 0, 0.9], to: [15.5, 2, 1.1]}, "
                                        "{name: door, from: [-3.5, 0, 0.9], to: [-2.5, 2, 1.1], shut: true}]");
    assert_false(test_notices(s, "step", 0, 0, 2));
    assert_int_equal(test_miss(s.world, 0).reason, WITS_REASON_TOO_FAINT);
    assert_ok(wits_switch_fixture(s.world, wits_find_fixture(s.world, "door"), false));
    assert_true(test_notices(s, "step", 0, 0, 2));
    assert_float_equal(test_alertness(s.world, s.guard).clue_position.x, -3, 1e-3);
}

static void add_room(wits_world *world, const char *name, float y)
{
    wits_fixture room = test_fixture(WITS_FIXTURE_ROOM, (wits_vec3){0, y, 0}, (wits_vec3){20, 1.5f, 20}, 0);
    room.rooms[0] = wits_name_of(name);
    test_add_fixture(world, room);
}

TEST(rooms_from_the_game_carry_sound_between_floors_only_by_their_openings)
{
    test_stage s = test_stage_of(EARS, "", SOUNDS);
    add_room(s.world, "ground", 1.5f);
    add_room(s.world, "first", 4.5f);
    add_room(s.world, "attic", 7.5f);
    wits_fixture stairs = test_fixture(WITS_FIXTURE_PORTAL, (wits_vec3){15, 3, 0}, (wits_vec3){1, 0.1f, 1}, 0);
    stairs.active = 0;
    wits_handle handle = test_add_fixture(s.world, stairs);
    assert_false(test_notices(s, "step", 0, 3, 0));
    stairs.position.x = 3;
    assert_ok(wits_set_fixture(s.world, handle, &stairs));
    assert_true(test_notices(s, "step", 0, 3, 0));
    assert_false(test_notices(s, "step", 0, 6, 0));
    stairs.position.y = 6;
    test_add_fixture(s.world, stairs);
    assert_true(test_notices(s, "step", 0, 6, 0));
}

TEST(without_rooms_sound_goes_round_walls_over_the_navmesh)
{
    static const char level[] = SOUNDS "level: {boxes: [{from: [-20, -1, -9], to: [20, 0, 9]}, "
                                       "{from: [-20, 0, 1], to: [15, 3, 1.3]}]}";
    test_stage s = test_stage_of(EARS ", move: {speed: 3}", "", level);
    assert_true(test_notices(s, "step", 0, 0, -8));
    assert_false(test_notices(s, "step", 0, 0, 3));
    assert_int_equal(test_miss(s.world, 0).reason, WITS_REASON_TOO_FAINT);
    test_put(s.world, s.guard, 11, 0);
    assert_true(test_notices(s, "step", 11, 0, 3));
    s = test_stage_of("senses: [{hearing: {through_walls: true}}], move: {speed: 3}", "", level);
    assert_true(test_notices(s, "step", 0, 0, 3));
}

TEST(a_machine_drowns_a_footstep_for_those_beside_it)
{
    test_stage s = test_stage_of(EARS, "", SOUNDS "level: {noises: [{at: [1, 0, 0], radius: 6}]}");
    assert_false(test_notices(s, "step", 0, 0, 8));
    assert_int_equal(test_miss(s.world, 0).reason, WITS_REASON_DROWNED);
    test_put(s.world, s.guard, 0, 16);
    assert_true(test_notices(s, "step", 0, 0, 8));
}

TEST(a_sound_is_missed_with_a_reason_by_the_deaf_and_the_indifferent)
{
    test_stage s = test_stage_of(EARS, "",
                                 "stimuli: {step: {range: 9}, jeer: {ignored_by: hostile}}\n"
                                 "modifiers: {deaf: {senses: {hearing: 0}}}");
    assert_false(test_notices(s, "jeer", 0, 0, 2));
    assert_int_equal(test_miss(s.world, 0).reason, WITS_REASON_FILTERED);
    assert_true(wits_add_modifier(s.world, s.guard, "deaf", 1));
    assert_false(test_notices(s, "step", 0, 0, 2));
    assert_int_equal(test_miss(s.world, 0).reason, WITS_REASON_IMPAIRED);
}

static void bump(wits_world *world, wits_entity source, wits_entity target)
{
    wits_stimulus stimulus;
    wits_stimulus_defaults(&stimulus, sizeof stimulus);
    stimulus.kind = "bump";
    stimulus.source = source;
    stimulus.target = target;
    assert_true(wits_emit_stimulus(world, &stimulus));
}

TEST(a_bump_tells_the_brain_who_it_was_unless_it_was_its_own)
{
    test_stage s =
        test_stage_of("senses: [{touch: {event: bumped}}], blackboard: {by: entity}, "
                      "brain: {first_of: [{name: start, on: bumped, do: [{set: {by: event.bumped}}, "
                      "{wait: 9s}]}, {name: idle, wait: 9s}]}",
                      "", "events: {bumped: entity}\nstimuli: {bump: {sense: touch, alarm: 1, reveals: true}}");
    wits_entity bystander = test_spawn(s.world, "guard", 1, 0);
    test_put(s.world, s.thief, 0, -0.8f);
    bump(s.world, s.guard, s.guard);
    assert_int_equal(test_await(s.world, 2, s.guard, WITS_EVENT_NOTICED, NULL), 0);
    bump(s.world, s.thief, s.guard);
    test_steps(s.world, 1);
    assert_string_equal(test_doing(s.world, s.guard), "start");
    assert_int_equal(test_value(s.world, s.guard, "by").as.entity, s.thief);
    assert_int_equal(test_alertness(s.world, s.guard).target, s.thief);
    assert_name(test_memory_of(s.world, s.guard, s.thief).sense, "touch");
    assert_string_equal(test_doing(s.world, bystander), "idle");
}

TEST(the_game_can_add_a_sense_of_its_own)
{
    test_stage s = test_stage_of("senses: [{other: {name: magic}}]", "",
                                 "stimuli: {spell: {sense: magic, range: 8}, step: {range: 8}}");
    assert_true(test_notices(s, "spell", 0, 0, -7));
    assert_name(test_alertness(s.world, s.guard).clue_sense, "magic");
    assert_false(test_notices(s, "spell", 0, 0, -9) || test_notices(s, "step", 0, 0, 1));
}

TEST(a_crumb_of_scent_widens_and_fades_until_it_is_gone)
{
    test_stage s =
        test_stage_of("senses: [smell]", "", "stimuli: {scent: {sense: smell, range: 1, spread: 1, lasts: 5s}}");
    test_emit(s.world, "scent", s.thief, 0, 0, 3.5f);
    wits_stimulus_info crumb;
    for (int second = 1; second < 5; second++) {
        assert_int_equal(test_await(s.world, 10, s.guard, WITS_EVENT_NOTICED, NULL), second == 3);
        assert_true(wits_get_stimulus(s.world, 0, &crumb));
        assert_float_equal(crumb.radius, (float)(1 + second), 1e-3);
        assert_float_equal(crumb.strength, (1 - (float)second * 0.2f), 1e-3);
    }
    test_steps(s.world, 11);
    assert_false(wits_get_stimulus(s.world, 0, &crumb));
}

TEST(a_tracker_follows_ever_fresher_crumbs_round_a_bend)
{
    test_scenario(test_stage_data(
        "move: {speed: 3}, senses: [smell, {sight: {far: 3}}], brain: {first_of: [{when: target.visible, wait: 9s}, "
        "{when: clue.exists, move_to: clue}, {wait: 1s}]}",
        "move: {speed: 3}",
        "stimuli: {scent: {sense: smell, range: 2.5, lasts: 60s}}\n"
        "rules: {trails: {scent: {every: 0.4s, when: self.faction == thieves}}}\n"
        "level: {boxes: [{from: [-5, -1, -5], to: [15, 0, 15]}, {from: [2, 0, -5], to: [3, 3, 10]}]}\n"
        "cast: {dog: {archetype: guard, facing: 180}, thief: {archetype: thief, script: {move_to: [6, 0, -2]}}}\n"
        "timeline: [{at: 10s, who: dog, do: spawn}]\n"
        "run: {duration: 25s}\n"
        "expect: [{order: [dog notices scent, dog detects thief]}, {at_end: 'distance(dog, thief) < 3.5'}]"));
}

TEST(fresher_crumbs_behind_a_wall_do_not_mask_a_trail)
{
    test_stage s = test_stage_of("senses: [smell]", "",
                                 "stimuli: {scent: {sense: smell, range: 3, lasts: 60s}}\n"
                                 "level: {boxes: [{from: [-9, 0, 1], to: [9, 3, 1.2]}]}");
    test_emit(s.world, "scent", s.thief, 2, 0, 0);
    for (int i = 0; i < 10; i++)
        test_emit(s.world, "scent", s.thief, 0, 0, 2);
    assert_int_equal(test_await(s.world, 20, s.guard, WITS_EVENT_NOTICED, NULL), 1);
    assert_true(test_alertness(s.world, s.guard).clue_position.x == 2);
}

#define SIGNS "stimuli: {flash: {sense: sight, range: 30}, stain: {sense: sight, range: 30, lasts: 60s}}\n"

TEST(a_flash_of_one_frame_reaches_only_those_who_faced_it_even_with_late_rays)
{
    for (uint32_t deferred = 0; deferred < 2; deferred++) {
        wits_world_def def = test_world_def(test_pack(test_stage_data("senses: [sight], sense_every: 5s", "", SIGNS)));
        def.defer_rays = deferred;
        test_stage s = test_stage_in(&def);
        wits_entity other = test_spawn(s.world, "guard", 0, 0);
        test_pose(s.world, other, (wits_vec3){1, 0, 0}, 180);
        test_steps(s.world, 1);
        test_emit(s.world, "flash", 0, 0, 1, 10);
        test_steps(s.world, 1);
        test_pose(s.world, s.guard, (wits_vec3){0}, 180);
        test_pose(s.world, other, (wits_vec3){1, 0, 0}, 0);
        test_steps(s.world, 2);
        for (uint32_t i = 0; wits_get_ray(s.world, i, &(wits_ray){0}); i++)
            assert_ok(wits_answer_ray(s.world, i, 1));
        test_steps(s.world, 1);
        assert_name(test_alertness(s.world, s.guard).clue_kind, "flash");
        assert_int_equal(test_alertness(s.world, other).clue_kind, 0);
    }
}

TEST(a_marker_is_found_once_by_one_who_comes_later)
{
    test_stage s = test_stage_of("senses: [sight]", "", SIGNS);
    test_emit(s.world, "stain", s.thief, 100, 0, 10);
    assert_int_equal(test_await(s.world, 20, s.guard, WITS_EVENT_NOTICED, NULL), 0);
    test_put(s.world, s.guard, 100, 0);
    assert_int_equal(test_await(s.world, 20, s.guard, WITS_EVENT_NOTICED, NULL), 1);
    assert_int_equal(test_alertness(s.world, s.guard).awareness, WITS_SUSPICIOUS);
    assert_true(test_alertness(s.world, s.guard).clue_position.z == 10);
}

TEST(a_floor_full_of_markers_does_not_startle_for_ever)
{
    test_stage s = test_stage_of("senses: [sight]", "", SIGNS);
    for (int i = 0; i < 40; i++)
        test_emit(s.world, "stain", s.thief, 0, 0, 5 + (float)(i * 7 % 40) / 4);
    assert_in_range(test_await(s.world, 20, s.guard, WITS_EVENT_NOTICED, NULL), 1, 40);
    assert_int_equal(test_await(s.world, 20, s.guard, WITS_EVENT_NOTICED, NULL), 0);
    assert_true(test_notices(s, "stain", 1, 0, 5));
}

TEST(markers_behind_a_wall_do_not_hide_one_in_plain_view)
{
    test_stage s = test_stage_of("senses: [sight]", "", SIGNS "level: {boxes: [{from: [-9, 0, 2], to: [0, 3, 2.2]}]}");
    test_pose(s.world, s.guard, (wits_vec3){0}, 180);
    for (int i = 0; i < 10; i++)
        test_emit(s.world, "stain", s.thief, -1, 0, 4 + (float)i / 4);
    test_emit(s.world, "stain", s.thief, 4, 0, 12);
    test_steps(s.world, 2);
    test_pose(s.world, s.guard, (wits_vec3){0}, 0);
    assert_int_equal(test_await(s.world, 20, s.guard, WITS_EVENT_NOTICED, NULL), 1);
}

#define TURNS_TO_CLUES                                                                                                 \
    "move: {speed: 3}, senses: [sight, sixth, hearing], "                                                              \
    "brain: {first_of: [{name: glance, when: clue.exists, face: clue}, {wait: 1s}]}"

static const char *behind_a_guard(const char *distance, const char *rest)
{
    return test_stage_data(TURNS_TO_CLUES, "",
                           test_format(SOUNDS "cast: {guard: {archetype: guard}, thief: {archetype: thief, at: [0, 0, "
                                              "-%s]}}\nrun: {duration: 3s}\n%s",
                                       distance, rest));
}

TEST(one_who_stands_right_behind_is_felt_and_gets_a_glance)
{
    test_scenario(
        behind_a_guard("1.4", "expect: [{order: [guard notices presence, guard starts glance, guard sees thief]}]"));
    test_scenario(behind_a_guard("1.6", "expect: [{always: guard.awareness == unaware}]"));
}

TEST(a_noise_behind_an_idle_guard_makes_him_turn_and_look)
{
    test_scenario(behind_a_guard("4",
                                 "timeline: [{at: 1s, who: thief, emit: step}]\n"
                                 "expect: [{order: [guard notices step, guard starts glance, guard sees thief]}]"));
}

TEST(a_floor_a_door_or_a_sill_keeps_a_silent_thief_unseen_and_unfelt)
{
    static const struct {
        const char *level;
        wits_vec3 thief;
    } cases[] = {
        {"boxes: [{from: [-9, 2.2, -9], to: [9, 2.4, 9]}]", {0, 2.4f, 2}},
        {"portals: [{from: [-1, 0, 0.5], to: [1, 2.2, 0.6], shut: true}]", {0, 0, 1.1f}},
        {"boxes: [{from: [-9, -3, 0.5], to: [9, 1.2, 0.7]}], "
         "occluders: [{from: [-1, 1.2, 0.5], to: [1, 2.5, 0.7], material: glass}]",
         {0, -1.5f, 1.2f}},
    };
    for (size_t i = 0; i < 6; i++) {
        test_stage s = test_stage_of(
            "senses: [sight, {sixth: {far: 4}}]", "",
            i % 2 ? "" : test_format("materials: {glass: {clear: true}}\nlevel: {%s}", cases[i / 2].level));
        assert_int_equal(test_sees_at(s, 0, cases[i / 2].thief.y, cases[i / 2].thief.z), i % 2);
        assert_int_equal(test_alertness(s.world, s.guard).awareness, i % 2 ? WITS_ALERT : WITS_UNAWARE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_is_heard_within_its_range_from_any_side),
        cmocka_unit_test(a_sound_that_lasts_comes_again_each_second_until_it_is_removed),
        cmocka_unit_test(sound_goes_through_doors_and_seems_to_come_from_them),
        cmocka_unit_test(rooms_from_the_game_carry_sound_between_floors_only_by_their_openings),
        cmocka_unit_test(without_rooms_sound_goes_round_walls_over_the_navmesh),
        cmocka_unit_test(a_machine_drowns_a_footstep_for_those_beside_it),
        cmocka_unit_test(a_sound_is_missed_with_a_reason_by_the_deaf_and_the_indifferent),
        cmocka_unit_test(a_bump_tells_the_brain_who_it_was_unless_it_was_its_own),
        cmocka_unit_test(the_game_can_add_a_sense_of_its_own),
        cmocka_unit_test(a_crumb_of_scent_widens_and_fades_until_it_is_gone),
        cmocka_unit_test(a_tracker_follows_ever_fresher_crumbs_round_a_bend),
        cmocka_unit_test(fresher_crumbs_behind_a_wall_do_not_mask_a_trail),
        cmocka_unit_test(a_flash_of_one_frame_reaches_only_those_who_faced_it_even_with_late_rays),
        cmocka_unit_test(a_marker_is_found_once_by_one_who_comes_later),
        cmocka_unit_test(a_floor_full_of_markers_does_not_startle_for_ever),
        cmocka_unit_test(markers_behind_a_wall_do_not_hide_one_in_plain_view),
        cmocka_unit_test(one_who_stands_right_behind_is_felt_and_gets_a_glance),
        cmocka_unit_test(a_noise_behind_an_idle_guard_makes_him_turn_and_look),
        cmocka_unit_test(a_floor_a_door_or_a_sill_keeps_a_silent_thief_unseen_and_unfelt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
