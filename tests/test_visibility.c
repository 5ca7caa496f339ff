/* What comes between an eye and a body: occluders, darkness and modifiers. */
#include "support/stage.h"

#define SIGHT "senses: [sight]"
#define NIGHT(keys) "senses: [{sight: {needs_light: 0.2" keys "}}]"
#define VEILS "materials: {smoke: {depth: 3}, grass: {depth: 6}, glass: {clear: true}}"
#define MODIFIERS                                                                                                      \
    "modifiers: {fog: {senses: {sight: 0.5}, cue: squint}, blind: {senses: {sight: 0}, cue: grope}, "                  \
    "flash: {senses: {sight: 0}, lasts: 1s, cue: grope}}\n"

static wits_sight_line line_of(const wits_world *world, wits_entity observer)
{
    wits_sight_line line;
    for (uint32_t i = 0; wits_get_sight_line(world, i, &line); i++)
        if (line.observer == observer)
            return line;
    return (wits_sight_line){0};
}

static void add_cloud(wits_world *world, const char *material, float z, float radius)
{
    wits_fixture cloud = test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){0, 1.6f, z}, (wits_vec3){0}, radius);
    cloud.material = wits_name_of(material);
    test_add_fixture(world, cloud);
}

#define CART                                                                                                           \
    "  cart: {body: {radius: 1.5, height: 3, mesh: slats}}\n"                                                          \
    "meshes: {slats: {boxes: [{from: [-1.5, 0, -0.1], to: [-0.3, 3, 0.1]}, {from: [0.3, 0, -0.1], to: [1.5, 3, "       \
    "0.1]}]}}\n"

TEST(a_ray_ends_at_the_first_wall)
{
    test_stage s = test_stage_of(SIGHT, "",
                                 CART "level: {boxes: [{from: [-2, 0, 7], to: [2, 3, 8]}, {from: [-2, 0, 3], to: [2, "
                                      "3, 4]}]}");
    test_spawn(s.world, "cart", 1, 12);
    assert_false(test_sees_at(s, 0, 0, 15));
    assert_int_equal(test_miss(s.world, s.thief).reason, WITS_REASON_BLOCKED);
    assert_float_equal(line_of(s.world, s.guard).end.z, 3, 1e-3);
    assert_int_equal(wits_get_sense_counts(s.world).mesh_tests, 0);
}

TEST(each_sight_line_has_its_owner_result_and_blocker)
{
    test_stage s = test_stage_of(SIGHT, "",
                                 "  ox: {body: {radius: 1, blocks_sight: true}}\n"
                                 "level: {occluders: [{name: screen, from: [2, 0, 4], to: [4, 3, 6]}]}");
    wits_entity ox = test_spawn(s.world, "ox", 0, 5);
    wits_entity screened = test_spawn(s.world, "guard", 6, 0), unhindered = test_spawn(s.world, "guard", -6, 0);
    assert_ok(wits_set_trace(s.world, 0, WITS_TRACE_CHANGES));
    assert_false(test_sees_at(s, 0, 0, 10));
    wits_sight_line line = line_of(s.world, s.guard);
    assert_true(line.target == s.thief && line.blocker == ox && line.reason == WITS_REASON_OCCLUDED);
    assert_float_equal(line.end.z, 4, 1e-3);
    assert_name(line_of(s.world, screened).obstacle, "screen");
    line = line_of(s.world, unhindered);
    assert_true(line.target == s.thief && line.reason == WITS_REASON_NONE && line.end.z == 10);
}

TEST(a_passing_body_breaks_sight_which_then_returns)
{
    test_stage s = test_stage_of(SIGHT, "body: {blocks_sight: true}", "  ox: {body: {radius: 1, blocks_sight: true}}");
    wits_entity ox = test_spawn(s.world, "ox", 0, 0);
    for (int x = -3; x <= 3; x += 3) {
        test_put(s.world, ox, (float)x, 5);
        assert_int_equal(test_sees_at(s, 0, 0, 10), x != 0);
        assert_int_equal(test_miss(s.world, s.thief).reason, x ? WITS_REASON_NONE : WITS_REASON_OCCLUDED);
    }
}

TEST(a_mesh_is_tried_only_after_its_box_and_lets_rays_through_its_gaps)
{
    test_stage s = test_stage_of(SIGHT, "", CART);
    wits_entity cart = test_spawn(s.world, "cart", 0, 0);
    for (int x = 0; x <= 2; x++) {
        test_put(s.world, cart, (float)x, 5);
        assert_int_equal(test_sees_at(s, 0, 0, 10), x != 1);
        assert_int_equal(wits_get_sense_counts(s.world).mesh_tests, x < 2);
    }
}

TEST(a_cart_hides_from_a_calm_guard_but_not_from_an_alert_one)
{
    test_stage s = test_stage_of(SIGHT ", sees_through: {wood: self.awareness == alert}", "",
                                 "  cart: {body: {radius: 1, material: wood}}\nmaterials: {wood: {solid: true}}");
    test_spawn(s.world, "cart", 0, 5);
    assert_false(test_sees_at(s, 0, 0, 10));
    assert_true(test_sees_at(s, 6, 0, 10));
    assert_true(test_sees_at(s, 0, 0, 10));
}

TEST(smoke_hides_at_its_middle_and_not_at_its_edge)
{
    test_stage s = test_stage_of(SIGHT, "", VEILS);
    add_cloud(s.world, "smoke", 10, 4);
    assert_true(test_sees_at(s, 0, 0, 7));
    assert_false(test_sees_at(s, 0, 0, 10));
    assert_int_equal(test_miss(s.world, s.thief).reason, WITS_REASON_VEILED);
    assert_name(test_miss(s.world, s.thief).name, "smoke");
}

TEST(depths_add_up_across_clouds)
{
    test_stage s = test_stage_of(SIGHT, "", VEILS);
    add_cloud(s.world, "smoke", 3, 1);
    assert_true(test_sees_at(s, 0, 0, 10));
    add_cloud(s.world, "smoke", 7, 1);
    assert_false(test_sees_at(s, 0, 0, 10));
}

TEST(each_material_hides_at_its_own_depth)
{
    static const char *const materials[] = {"smoke", "grass", "glass"};
    for (int i = 0; i < 3; i++) {
        test_stage s = test_stage_of(SIGHT ", fire_from: eyes", "", VEILS);
        add_cloud(s.world, materials[i], 5, 2);
        assert_int_equal(test_sees_at(s, 0, 0, 10), i > 0);
        assert_int_equal(test_memory_of(s.world, s.guard, s.thief).in_line_of_fire, i == 1);
    }
}

TEST(a_fixture_follows_its_owner_and_ends_with_it_or_with_its_time)
{
    test_stage s = test_stage_of(SIGHT, "", "  porter: {body: {radius: 0.4}}");
    wits_fixture pane = test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){2, 1.6f, 0}, (wits_vec3){1, 1, 0.1f}, 0);
    pane.owner = test_spawn(s.world, "porter", -2, 5);
    wits_handle handle = test_add_fixture(s.world, pane);
    assert_false(test_sees_at(s, 0, 0, 10));
    assert_ok(wits_despawn(s.world, pane.owner));
    assert_true(test_sees_at(s, 0, 0, 10));
    assert_int_equal(wits_remove(s.world, handle), WITS_ERROR_GONE);
    pane = test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){0, 1.6f, 5}, (wits_vec3){0}, 1);
    pane.lasts = 0.45f;
    test_add_fixture(s.world, pane);
    for (int step = 1; step <= 6; step++)
        assert_int_equal(test_sees_at(s, 0, 0, 10), step > 4);
}

#define LAMP                                                                                                           \
    "level: {lights: [{name: lamp, at: [6, 1.6, 10], radius: 30}], "                                                   \
    "boxes: [{from: [3, 0, 11], to: [3.2, 4, 16]}]}"

TEST(shadow_hides_and_only_a_sensor_that_needs_light_casts_rays_to_lamps)
{
    test_stage s = test_stage_of(NIGHT(""), "", LAMP);
    assert_true(test_sees_at(s, 0, 0, 10));
    assert_float_equal(test_memory_of(s.world, s.guard, s.thief).light, 0.8, 1e-3);
    assert_int_equal(wits_get_sense_counts(s.world).rays, 2);
    assert_false(test_sees_at(s, 0, 0, 15));
    assert_int_equal(test_miss(s.world, s.thief).reason, WITS_REASON_TOO_DARK);
    assert_ok(wits_switch_fixture(s.world, wits_find_fixture(s.world, "lamp"), false));
    assert_false(test_sees_at(s, 0, 0, 10));
    assert_true(test_sees_at(s, 0, 0, 0.9f));
    s = test_stage_of(SIGHT, "", LAMP);
    assert_true(test_sees_at(s, 0, 0, 15));
    assert_int_equal(wits_get_sense_counts(s.world).rays, 1);
}

TEST(a_reload_moves_the_levels_fixtures_and_keeps_what_the_game_did)
{
    test_stage s = test_stage_of(SIGHT, "",
                                 "level: {occluders: [{name: a, at: [0, 1.6, 5], radius: 1}, "
                                 "{name: b, at: [3, 1.6, 5], radius: 1}]}");
    assert_ok(wits_switch_fixture(s.world, wits_find_fixture(s.world, "b"), false));
    test_add_fixture(s.world, test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){-3, 1.6f, 5}, (wits_vec3){0}, 1));
    assert_ok(wits_reload(s.world, test_pack(test_stage_data(SIGHT, "",
                                                             "level: {occluders: [{name: b, at: [3, 1.6, 5], radius: "
                                                             "1}, {name: a, at: [0, 1.6, 12], radius: 1}]}"))));
    assert_true(test_sees_at(s, 0, 0, 10) && test_sees_at(s, 6, 0, 10));
    assert_false(test_sees_at(s, 0, 0, 15) || test_sees_at(s, -6, 0, 10));
}

TEST(a_body_half_in_shadow_is_half_lit)
{
    test_stage s = test_stage_of(NIGHT(""), "body: {points: [[0, 1.6, -2], [0, 1.6, 2]]}", LAMP);
    assert_true(test_sees_at(s, 0, 0, 12));
    assert_float_equal(test_memory_of(s.world, s.guard, s.thief).light, 0.4, 1e-3);
}

TEST(shades_spot_lights_and_the_games_own_word_decide_how_lit_a_body_is)
{
    static const char level[] = "level: {ambient: 0.5, shades: [{from: [-9, 0, 9], to: [9, 3, 19], light: 0}], "
                                "lights: [{at: [5, 6, 12], towards: [5, 0, 12], angle: 40, radius: 20}]}";
    test_stage s = test_stage_of(NIGHT(""), "", level);
    assert_true(test_sees_at(s, 0, 0, 5) && test_sees_at(s, 5, 0, 12));
    assert_false(test_sees_at(s, 0, 0, 12));
    s = test_stage_of(NIGHT(""), "body: {light: 0.1}", level);
    assert_false(test_sees_at(s, 5, 0, 12));
    assert_int_equal(wits_get_sense_counts(s.world).rays, 1);
}

TEST(a_silhouette_is_seen_only_by_a_sensor_that_asks_for_it)
{
    static const char fire[] = "level: {lights: [{at: [0, 1.6, 16], radius: 3}]}";
    assert_false(test_sees_at(test_stage_of(NIGHT(""), "", fire), 0, 0, 8));
    test_stage s = test_stage_of(NIGHT(", silhouettes: true"), "", fire);
    assert_true(test_sees_at(s, 0, 0, 8));
    assert_false(test_sees_at(s, 4, 0, 8));
}

TEST(a_shadow_in_view_is_a_clue_only_for_a_sensor_that_asks_for_it)
{
    static const char corner[] =
        "level: {lights: [{at: [8, 3, 10], radius: 20}], boxes: [{from: [1, 0, 7], to: [9, 4, 7.2]}]}";
    for (int on = 0; on < 2; on++) {
        test_stage s = test_stage_of(on ? "senses: [{sight: {shadows: true}}]" : SIGHT, "", corner);
        assert_false(test_sees_at(s, 4, 0, 10));
        assert_int_equal(test_alertness(s.world, s.guard).clue_kind, on ? wits_name_of("shadow") : 0);
        assert_int_equal(test_memory_of(s.world, s.guard, s.thief).entity, 0);
    }
}

TEST(a_carried_torch_gives_its_hidden_bearer_away)
{
    test_stage s =
        test_stage_of("senses: [{sight: {shadows: true}}]", "", "level: {boxes: [{from: [1, 0, 7], to: [9, 4, 7.2]}]}");
    wits_fixture torch = test_fixture(WITS_FIXTURE_LIGHT, (wits_vec3){0, 1.2f, 0}, (wits_vec3){0}, 8);
    torch.owner = s.thief;
    torch.forward = (wits_vec3){-1, 0, 0};
    test_add_fixture(s.world, torch);
    assert_false(test_sees_at(s, 5, 0, 10));
    assert_name(test_alertness(s.world, s.guard).clue_kind, "shadow");
}

TEST(a_mirror_shows_one_round_a_corner_only_to_a_sensor_that_asks_for_it)
{
    static const char corner[] =
        "level: {mirrors: [{at: [0, 1.5, 8], facing: 135}], boxes: [{from: [1, 0, 6], to: [9, 4, 6.2]}]}";
    assert_false(test_sees_at(test_stage_of(SIGHT, "", corner), 5, 0, 8));
    test_stage s = test_stage_of("senses: [{sight: {mirrors: true}}]", "", corner);
    assert_true(test_sees_at(s, 5, 0, 8));
    assert_false(test_memory_of(s.world, s.guard, s.thief).in_line_of_fire);
    assert_false(test_sees_at(s, 5, 0, 12));
}

TEST(fog_shortens_sight_and_is_shown_until_it_lifts)
{
    test_stage s = test_stage_of(SIGHT, "", MODIFIERS);
    assert_true(test_sees_at(s, 0, 0, 16));
    wits_handle fog = wits_add_modifier(s.world, 0, "fog", 1);
    wits_event cue;
    assert_int_equal(test_await(s.world, 3, s.guard, WITS_EVENT_CUE_STARTED, &cue), 1);
    assert_name(cue.name, "squint");
    assert_false(test_sees_at(s, 0, 0, 16));
    assert_true(test_sees_at(s, 0, 0, 9));
    assert_ok(wits_remove(s.world, fog));
    assert_int_equal(test_await(s.world, 3, s.guard, WITS_EVENT_CUE_ENDED, NULL), 1);
    assert_true(test_sees_at(s, 0, 0, 16));
}

TEST(modifiers_multiply_and_never_lengthen_a_range)
{
    test_stage s = test_stage_of(SIGHT, "", MODIFIERS);
    assert_int_equal(wits_add_modifier(s.world, s.guard, "fog", -1), 0);
    assert_int_equal(wits_add_modifier(s.world, s.guard, "fog", 1.5f), 0);
    assert_true(wits_add_modifier(s.world, s.thief, "blind", 1) && wits_add_modifier(s.world, s.guard, "fog", 0));
    assert_true(test_sensor(s.world, s.guard, 0).far_distance == 20);
    assert_true(wits_add_modifier(s.world, 0, "fog", 1) && wits_add_modifier(s.world, s.guard, "fog", 0.5f));
    assert_true(test_sensor(s.world, s.guard, 0).far_distance == 7.5f);
}

TEST(one_who_is_blinded_stays_blind_when_a_flash_wears_off)
{
    test_stage s = test_stage_of(SIGHT, "", MODIFIERS);
    wits_handle blind = wits_add_modifier(s.world, s.guard, "blind", 1);
    wits_handle flash = wits_add_modifier(s.world, s.guard, "flash", 1);
    assert_int_equal(test_await(s.world, 15, s.guard, WITS_EVENT_CUE_ENDED, NULL), 0);
    assert_int_equal(wits_remove(s.world, flash), WITS_ERROR_GONE);
    assert_false(test_sees_at(s, 0, 0, 2));
    assert_int_equal(test_miss(s.world, s.thief).reason, WITS_REASON_IMPAIRED);
    assert_ok(wits_remove(s.world, blind));
    assert_true(test_sees_at(s, 0, 0, 2));
}

TEST(a_branch_impairs_its_agent_and_shows_it_for_as_long_as_it_runs)
{
    static const char *const senses[] = {"sight", "hearing"};
    for (int i = 0; i < 2; i++) {
        test_stage s = test_stage_of(test_format("senses: [%s], blackboard: {drowsy: false}, "
                                                 "brain: {first_of: [{when: drowsy, impair: blind}, {wait: 99s}]}",
                                                 senses[i]),
                                     "", MODIFIERS);
        test_steps(s.world, 3);
        assert_ok(wits_set_bool(s.world, s.guard, "drowsy", true));
        assert_int_equal(test_await(s.world, 2, s.guard, WITS_EVENT_CUE_STARTED, NULL), 1);
        assert_false(test_sees_at(s, 0, 0, 5));
        assert_ok(wits_set_bool(s.world, s.guard, "drowsy", false));
        assert_int_equal(test_await(s.world, 2, s.guard, WITS_EVENT_CUE_ENDED, NULL), 1);
        assert_int_equal(test_sees_at(s, 0, 0, 5), i == 0);
    }
}

TEST(one_who_comes_or_wakes_under_a_modifier_shows_its_cue)
{
    test_stage s = test_stage_of("senses: [hearing]", "", MODIFIERS);
    assert_true(wits_add_modifier(s.world, 0, "fog", 1));
    test_steps(s.world, 3);
    wits_entity late = test_spawn(s.world, "guard", 0, 0);
    assert_int_equal(test_await(s.world, 3, late, WITS_EVENT_CUE_STARTED, NULL), 1);
    assert_ok(wits_set_asleep(s.world, late, true));
    assert_int_equal(test_await(s.world, 3, late, WITS_EVENT_CUE_ENDED, NULL), 1);
    assert_ok(wits_set_asleep(s.world, late, false));
    assert_int_equal(test_await(s.world, 3, late, WITS_EVENT_CUE_STARTED, NULL), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_ends_at_the_first_wall),
        cmocka_unit_test(each_sight_line_has_its_owner_result_and_blocker),
        cmocka_unit_test(a_passing_body_breaks_sight_which_then_returns),
        cmocka_unit_test(a_mesh_is_tried_only_after_its_box_and_lets_rays_through_its_gaps),
        cmocka_unit_test(a_cart_hides_from_a_calm_guard_but_not_from_an_alert_one),
        cmocka_unit_test(smoke_hides_at_its_middle_and_not_at_its_edge),
        cmocka_unit_test(depths_add_up_across_clouds),
        cmocka_unit_test(each_material_hides_at_its_own_depth),
        cmocka_unit_test(a_fixture_follows_its_owner_and_ends_with_it_or_with_its_time),
        cmocka_unit_test(shadow_hides_and_only_a_sensor_that_needs_light_casts_rays_to_lamps),
        cmocka_unit_test(a_reload_moves_the_levels_fixtures_and_keeps_what_the_game_did),
        cmocka_unit_test(a_body_half_in_shadow_is_half_lit),
        cmocka_unit_test(shades_spot_lights_and_the_games_own_word_decide_how_lit_a_body_is),
        cmocka_unit_test(a_silhouette_is_seen_only_by_a_sensor_that_asks_for_it),
        cmocka_unit_test(a_shadow_in_view_is_a_clue_only_for_a_sensor_that_asks_for_it),
        cmocka_unit_test(a_carried_torch_gives_its_hidden_bearer_away),
        cmocka_unit_test(a_mirror_shows_one_round_a_corner_only_to_a_sensor_that_asks_for_it),
        cmocka_unit_test(fog_shortens_sight_and_is_shown_until_it_lifts),
        cmocka_unit_test(modifiers_multiply_and_never_lengthen_a_range),
        cmocka_unit_test(one_who_is_blinded_stays_blind_when_a_flash_wears_off),
        cmocka_unit_test(a_branch_impairs_its_agent_and_shows_it_for_as_long_as_it_runs),
        cmocka_unit_test(one_who_comes_or_wakes_under_a_modifier_shows_its_cue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
