/* The senses' rays: their budget, their sharing, and a game's physics that answers them. */
#include "support/stage.h"

#include <stdlib.h>

#define SIGHT "senses: [{sight: {angle: 360, far: 100}}]"

static wits_world_def def_of(const char *guard, const char *rest)
{
    return test_world_def(test_pack(test_stage_data(guard, "", rest)));
}

static void spawn_guards(wits_world *world, wits_entity *guards, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        guards[i] = test_spawn(world, "guard", 0.01f * (float)(i + 1), 0);
}

static uint32_t count_seeing(test_stage s)
{
    uint32_t count = 0;
    for (wits_entity e = wits_next_entity(s.world, 0); e; e = wits_next_entity(s.world, e))
        count += test_memory_of(s.world, e, s.thief).visible;
    return count;
}

TEST(the_budget_holds_and_every_request_is_answered)
{
    wits_world_def def = def_of(SIGHT, "");
    def.ray_budget = 50;
    test_stage s = test_stage_in(&def);
    wits_entity guards[499];
    spawn_guards(s.world, guards, 499);
    test_put(s.world, s.thief, 0, 10);
    assert_ok(wits_set_trace(s.world, guards[498], WITS_TRACE_ALL));
    test_steps(s.world, 1);
    assert_int_equal(wits_get_sense_counts(s.world).waiting, 450);
    assert_int_equal(test_miss(s.world, s.thief).reason, WITS_REASON_WAITING);
    for (int step = 0; step < 100; step++) {
        test_steps(s.world, 1);
        assert_int_equal(wits_get_sense_counts(s.world).rays, 50);
        assert_true(wits_get_sense_counts(s.world).longest_wait < 2);
        assert_true(step < 20 || count_seeing(s) == 500);
    }
}

TEST(the_engaged_and_the_watched_go_first_and_the_distant_idler_still_has_its_turn)
{
    wits_world_def def = def_of(SIGHT ", params: {engaged: 0}, awareness: {time: 1000s, priority: engaged}", "");
    def.ray_budget = 1;
    test_stage s = test_stage_in(&def);
    const wits_entity watched = test_spawn(s.world, "guard", 60, 0), engaged = test_spawn(s.world, "guard", 1, 0);
    assert_ok(wits_set_number(s.world, engaged, "engaged", 2));
    test_add_fixture(s.world, test_fixture(WITS_FIXTURE_VIEWPOINT, (wits_vec3){60, 2, 0}, (wits_vec3){0}, 0));
    test_put(s.world, s.thief, 0, 10);
    const wits_entity order[] = {engaged, watched, s.guard};
    for (uint32_t i = 0; i < 3; i++) {
        for (int step = 0; step < 40 && count_seeing(s) == i; step++)
            test_steps(s.world, 1);
        assert_int_equal(count_seeing(s), i + 1);
        assert_true(test_memory_of(s.world, order[i], s.thief).visible);
    }
}

TEST(an_alert_agent_gets_its_ray_before_a_calm_one)
{
    wits_world_def def = def_of("senses: [sight, hearing]", "stimuli: {shot: {range: 2, alarm: 1, reveals: true}}");
    def.ray_budget = 1;
    test_stage s = test_stage_in(&def);
    const wits_entity alert = test_spawn(s.world, "guard", 5, 0);
    test_emit(s.world, "shot", s.thief, 5, 0, 0);
    test_steps(s.world, 2);
    assert_false(test_sees_at(s, 0, 0, 10));
    assert_true(test_memory_of(s.world, alert, s.thief).visible);
}

TEST(neighbours_share_a_ray_and_get_the_same_answers)
{
    for (int shared = 0; shared < 2; shared++) {
        wits_world_def def = def_of(SIGHT, "level: {boxes: [{from: [3, 0, 5], to: [9, 3, 6]}]}");
        def.ray_sharing = shared ? 0.5f : 0;
        test_stage s = test_stage_in(&def);
        spawn_guards(s.world, (wits_entity[9]){0}, 9);
        for (int hidden = 0; hidden < 2; hidden++) {
            assert_int_equal(test_sees_at(s, hidden ? 10 : 0, 0, 10), !hidden);
            assert_int_equal(count_seeing(s), hidden ? 0 : 10);
            assert_int_equal(wits_get_sense_counts(s.world).rays, shared ? 1 : 10);
            assert_int_equal(wits_get_sense_counts(s.world).shared, shared ? 9 : 0);
        }
    }
}

TEST(an_answer_is_reused_for_its_lifetime_while_occluders_still_count)
{
    wits_world_def def = def_of(SIGHT, "");
    def.ray_lifetime = 0.45f;
    test_stage s = test_stage_in(&def);
    for (int step = 0; step < 12; step++) {
        assert_true(test_sees_at(s, 0, 0, 10));
        assert_int_equal(wits_get_sense_counts(s.world).rays, step % 5 == 0);
    }
    test_add_fixture(s.world, test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){0, 1.6f, 5}, (wits_vec3){0}, 1));
    assert_false(test_sees_at(s, 0, 0, 10));
    assert_int_equal(wits_get_sense_counts(s.world).rays, 0);
}

/* All that lies beyond x = 3 is hidden. */
static float fraction_of(const wits_ray *ray)
{
    return ray->to.x > 3 ? 0.5f : 1;
}

static void cast_rays(void *user, wits_ray *rays, uint32_t count)
{
    *(wits_ray *)user = rays[0];
    for (uint32_t i = 0; i < count; i++)
        rays[i].fraction = fraction_of(&rays[i]);
}

TEST(the_games_physics_answers_at_once_in_place_of_the_level)
{
    wits_world_def def = def_of(SIGHT, "level: {boxes: [{from: [-2, 0, 5], to: [2, 3, 6]}]}");
    wits_ray asked = {0};
    def.cast_rays = cast_rays;
    def.rays_user = &asked;
    test_stage s = test_stage_in(&def);
    assert_true(test_sees_at(s, 0, 0, 10));
    assert_true(asked.observer == s.guard && asked.target == s.thief && asked.purpose == WITS_RAY_SIGHT);
    assert_false(test_sees_at(s, 10, 0, 0));
    assert_int_equal(test_miss(s.world, s.thief).reason, WITS_REASON_BLOCKED);
}

static uint32_t answer_rays(wits_world *world)
{
    uint32_t count = 0;
    for (wits_ray ray; wits_get_ray(world, count, &ray); count++)
        assert_ok(wits_answer_ray(world, count, fraction_of(&ray)));
    return count;
}

static void answer_for(wits_world *world, uint32_t steps)
{
    while (steps-- > 0) {
        answer_rays(world);
        test_steps(world, 1);
    }
}

#define LIT "senses: [{sight: {needs_light: 0.1}}]"
#define LAMP "level: {lights: [{at: [0, 3, 10], radius: 9}]}"

static test_stage awaiting_rays(const char *guard, const char *rest)
{
    wits_world_def def = def_of(guard, rest);
    def.defer_rays = 1;
    test_stage s = test_stage_in(&def);
    assert_false(test_sees_at(s, 0, 0, 10));
    assert_true(wits_get_ray(s.world, 0, &(wits_ray){0}));
    return s;
}

TEST(a_late_answer_tells_of_the_world_as_it_was_and_no_answer_is_asked_for_again)
{
    test_stage s = awaiting_rays(SIGHT, "");
    assert_false(test_sees_at(s, 10, 0, 0));
    assert_int_equal(answer_rays(s.world), 1);
    assert_true(test_sees_at(s, 10, 0, 0));
    assert_true(test_memory_of(s.world, s.guard, s.thief).position.z == 10);
    answer_for(s.world, 3);
    assert_false(test_memory_of(s.world, s.guard, s.thief).visible);
}

TEST(late_answers_cost_no_looks)
{
    test_stage s = awaiting_rays(SIGHT, "");
    uint32_t looks = 0;
    for (int step = 0; step < 60; step++) {
        answer_rays(s.world);
        assert_ok(wits_step(s.world, 1.0 / 60));
        looks += wits_get_sense_counts(s.world).looks;
    }
    assert_in_range(looks, 9, 11);
}

TEST(saves_and_snapshots_keep_the_rays_that_are_out)
{
    test_stage s = awaiting_rays(LIT, LAMP);
    wits_world_def def = test_world_def(wits_world_get_info(s.world).pack);
    def.defer_rays = 1;
    wits_world *loaded = test_stage_in(&def).world, *restored = test_stage_in(&def).world;
    for (int step = 0; step < 8; step++) {
        if (step % 2)
            answer_rays(s.world);
        test_bytes save = test_save(s.world), snapshot = test_snapshot(s.world);
        assert_ok(wits_load(loaded, save.bytes, save.size));
        assert_ok(wits_restore(restored, snapshot.bytes, snapshot.size));
        free(save.bytes);
        free(snapshot.bytes);
        wits_world *const worlds[] = {s.world, loaded, restored};
        for (int i = 0; i < 3; i++) {
            if (step % 2 == 0)
                answer_rays(worlds[i]);
            test_steps(worlds[i], 1);
            assert_int_equal(wits_hash(worlds[i]), wits_hash(s.world));
        }
    }
    assert_true(test_memory_of(loaded, s.guard, s.thief).visible);
}

TEST(a_save_with_rays_out_goes_on_in_a_world_that_casts_its_own)
{
    test_stage s = awaiting_rays(LIT, LAMP);
    test_bytes save = test_save(s.world);
    s.world = test_world_of(wits_world_get_info(s.world).pack);
    assert_ok(wits_load(s.world, test_keep(save.bytes, free), save.size));
    assert_true(test_sees_at(s, 0, 0, 10));
}

TEST(nothing_that_befalls_an_observer_with_rays_out_leaves_it_blind)
{
    static const char more[] = "  owl: {faction: watch, senses: [hearing, sight]}\n"
                               "  mole: {faction: watch, body: {radius: 0.4}}\n" LAMP;
    for (int how = 0; how < 6; how++) {
        test_stage s = awaiting_rays(LIT, more);
        if (how == 0)
            assert_ok(wits_reload(s.world, test_pack(test_stage_data("senses: [hearing, sight]", "", ""))));
        if (how == 1)
            assert_ok(wits_reload(s.world, test_pack(test_stage_data(LIT, "body: {radius: 0.3}", more))));
        if (how == 2 || how == 3)
            assert_ok(wits_set_archetype(s.world, s.guard, how == 2 ? "owl" : "mole"));
        if (how == 3)
            assert_ok(wits_set_archetype(s.world, s.guard, "guard"));
        if (how == 4) {
            assert_ok(wits_set_asleep(s.world, s.guard, true));
            assert_ok(wits_set_asleep(s.world, s.guard, false));
        }
        if (how == 5) {
            assert_ok(wits_despawn(s.world, s.thief));
            s.thief = test_spawn(s.world, "thief", 0, 0);
        }
        test_put(s.world, s.thief, 1, 10);
        for (int step = 0; step < 8; step++) {
            answer_for(s.world, 1);
            assert_int_not_equal(test_memory_of(s.world, s.guard, s.thief).sense, wits_name_of("hearing"));
        }
        wits_memory m = test_memory_of(s.world, s.guard, s.thief);
        if (!m.visible || m.position.x != 1)
            fail_msg("case %d leaves it blind", how);
    }
}

TEST(running_out_of_memory_in_any_step_leaves_nobody_blind)
{
    wits_world_def def =
        def_of("senses: [{sight: {needs_light: 0.1}}, hearing]", "stimuli: {step: {range: 20}}\n" LAMP);
    bool failed = true;
    for (size_t fail_at = 1; failed; fail_at++) {
        test_memory memory = {0};
        def.allocator = test_allocator(&memory);
        test_stage s = {wits_world_create(&def, NULL)};
        spawn_guards(s.world, (wits_entity[200]){0}, 200);
        s.thief = test_spawn(s.world, "thief", 0, 10);
        test_emit(s.world, "step", s.thief, 0, 0, 10);
        memory.fail_at = memory.calls + fail_at;
        for (int step = 0; step < 6; step++) {
            wits_result result = wits_step(s.world, 0.1);
            assert_true(result == WITS_OK || result == WITS_ERROR_MEMORY);
        }
        failed = memory.calls >= memory.fail_at;
        if (count_seeing(s) != 200)
            fail_msg("%u see after allocation %zu fails", count_seeing(s), fail_at);
        wits_world_destroy(s.world);
        assert_int_equal(memory.live_bytes, 0);
    }
}

static void note_part(void *user, const char *part)
{
    *(const char **)user = test_format("%s%s ", *(const char **)user, part ? part : "end");
}

TEST(the_cost_of_sensing_can_be_told_from_the_rest)
{
    wits_world_def def = def_of(SIGHT, "");
    const char *parts = "";
    def.profile = note_part;
    def.profile_user = (void *)&parts;
    assert_true(test_sees_at(test_stage_in(&def), 0, 0, 10));
    assert_string_equal(parts, "sense decide arbitrate route steer end ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_budget_holds_and_every_request_is_answered),
        cmocka_unit_test(the_engaged_and_the_watched_go_first_and_the_distant_idler_still_has_its_turn),
        cmocka_unit_test(an_alert_agent_gets_its_ray_before_a_calm_one),
        cmocka_unit_test(neighbours_share_a_ray_and_get_the_same_answers),
        cmocka_unit_test(an_answer_is_reused_for_its_lifetime_while_occluders_still_count),
        cmocka_unit_test(the_games_physics_answers_at_once_in_place_of_the_level),
        cmocka_unit_test(a_late_answer_tells_of_the_world_as_it_was_and_no_answer_is_asked_for_again),
        cmocka_unit_test(late_answers_cost_no_looks),
        cmocka_unit_test(saves_and_snapshots_keep_the_rays_that_are_out),
        cmocka_unit_test(a_save_with_rays_out_goes_on_in_a_world_that_casts_its_own),
        cmocka_unit_test(nothing_that_befalls_an_observer_with_rays_out_leaves_it_blind),
        cmocka_unit_test(running_out_of_memory_in_any_step_leaves_nobody_blind),
        cmocka_unit_test(the_cost_of_sensing_can_be_told_from_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
