/* Senses that make no sense, in data and in calls. */
#include "support/stage.h"

#include <math.h>
#include <string.h>

/* The fault must be reported at `culprit`. */
static void assert_fault(const char *guard, const char *rest, const char *culprit, const char *message)
{
    const char *data = test_stage_data(guard, "", rest);
    const char *at = strstr(data, culprit), *start = data;
    int line = 1;
    for (const char *c = data; c < at; c++) {
        line += *c == '\n';
        start = *c == '\n' ? c + 1 : start;
    }
    const char *faults = test_faults(test_cook(NULL, data));
    assert_contains(faults, test_format("test.yaml:%d:%d: ", line, (int)(at - start) + 1));
    assert_contains(faults, message);
}

TEST(a_nonsensical_sensor_is_refused_with_its_place)
{
    static const char *const cases[][3] = {
        {"near: 77, far: 5", "77", "'near' is beyond 'far'"},
        {"far: -77", "-77", "cannot be negative"},
        {"angle: 777", "777", "0 to 360"},
        {"bone: tail", "tail", "bone"},
        {"top: 1, bottom: 77", "77", "'bottom' is above 'top'"},
        {"shape: box, angle: 5", "angle", "a box has no 'angle'"},
        {"needs_light: 77", "77", "needs_light"},
        {"height_map: [[1, 1], [0]]", "[0]", "every row"},
        {"sides: [1, 77]", "77", "1"},
        {"only: ghost", "ghost", "archetype"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_fault(test_format("senses: [{sight: {%s}}]", cases[i][0]), "", cases[i][1], cases[i][2]);
    assert_fault("params: {reach: -1}, senses: [{sight: {far: reach}}]", "", "reach}", "cannot be negative");
    assert_fault("senses: [sight], body: {points: [tail]}", "", "tail", "bone");
}

TEST(nonsensical_modifiers_stimuli_and_fixtures_are_refused_with_their_place)
{
    static const char *const cases[][3] = {
        {"modifiers: {keen: {senses: {sight: 1.5}}}", "1.5", "1"},
        {"modifiers: {keen: {senses: {sihgt: 0.5}}}", "sihgt", "sight"},
        {"stimuli: {step: {range: -7}}", "-7", "0"},
        {"stimuli: {step: {sense: taste}}", "taste", "sense"},
        {"materials: {odd: {clear: true, depth: 1}}", "depth", "clear"},
        {"level: {occluders: [{from: [0, 0, 0]}]}", "{from", "'from' and 'to'"},
        {"level: {lights: [{at: [0, 0, 0], radius: 1, angle: 9}]}", "angle", "towards"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_fault("senses: [sight]", cases[i][0], cases[i][1], cases[i][2]);
}

TEST(a_brain_that_reads_what_only_senses_tell_is_warned_if_it_has_none)
{
    assert_fault("body: {radius: 0.4}, brain: {when: target.visible, wait: 1s}", "", "target", "no 'senses'");
    assert_fault("body: {radius: 0.4}, brain: {face: clue}", "", "clue", "no 'senses'");
    assert_string_equal(
        test_faults(test_cook(NULL, test_stage_data("abstract: true, body: {radius: 0.4}, brain: {face: clue}", "",
                                                    "  heir: {extends: guard, senses: [hearing]}"))),
        "");
}

static const char *faults_of_glazed_room(const char *end_of_wall)
{
    return test_faults(test_cook(
        NULL, test_stage_data("move: {speed: 3}, senses: [sight]", "",
                              test_format("materials: {glass: {clear: true}}\n"
                                          "level:\n"
                                          "  boxes: [{from: [-8, -1, -8], to: [8, 0, 8]}, {from: [-8, 0, 2], to: [-1, "
                                          "3, 2.3]}, {from: [1, 0, 2], to: [%s, 3, 2.3]}]\n"
                                          "  occluders: [{from: [-1, 0, 2.1], to: [1, 3, 2.2], material: glass}]\n"
                                          "cast: {guard: {archetype: guard}}",
                                          end_of_wall))));
}

TEST(a_glazed_room_is_flagged_until_it_has_a_door)
{
    assert_contains(faults_of_glazed_room("8"), "but not reached");
    assert_string_equal(faults_of_glazed_room("5"), "");
}

TEST(a_stimulus_that_nobody_can_sense_is_a_warning)
{
    static const char data[] = "stimuli:\n  step: {}\n  flash: {sense: sight}\n%s";
    static const char *const cases[][2] = {
        {"archetypes: {a: {senses: [sight]}}",
         "test.yaml:2:3: warning: nobody can notice 'step', since no archetype has a sense called 'hearing'\n"},
        {"archetypes: {a: {senses: [hearing, {sight: {name: eyes}}]}}",
         "test.yaml:3:3: warning: nobody can notice 'flash', since no archetype has a sense called 'sight'\n"},
        {"archetypes: {a: {senses: [sight]}, b: {senses: [hearing]}}", ""},
        {"", ""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(test_faults(test_cook(NULL, test_format(data, cases[i][0]))), cases[i][1]);
}

static bool anywhere(void *user, wits_call *call, wits_vec3 local)
{
    (void)user, (void)call, (void)local;
    return true;
}

static void assert_nothing_to_read(const wits_world *world, wits_entity entity)
{
    wits_vec3 point = {0, 1, 1};
    assert_int_not_equal(wits_get_alertness(world, entity, &(wits_alertness){0}), WITS_OK);
    assert_true(wits_get_meter(world, entity, entity) == 0);
    assert_false(wits_get_memory(world, entity, 0, &(wits_memory){0}));
    assert_false(wits_get_sensor(world, entity, 0, &(wits_sensor_info){0}));
    assert_false(wits_sensor_contains(world, entity, 0, point));
    assert_false(wits_get_point(world, entity, 0, &point));
    assert_int_equal(wits_get_belief(world, entity, &point, 1), 0);
    assert_false(wits_get_stimulus(world, 0, &(wits_stimulus_info){0}));
    assert_false(wits_get_ray(world, 0, &(wits_ray){0}));
    assert_false(wits_get_sight_line(world, 0, &(wits_sight_line){0}));
    assert_int_equal(wits_find_fixture(world, "lamp"), 0);
    assert_int_equal(wits_next_fixture(world, 0), 0);
}

TEST(every_call_takes_no_world_and_an_entity_that_is_gone)
{
    const wits_vec3 zero = {0, 0, 0};
    wits_fixture fixture = test_fixture(WITS_FIXTURE_LIGHT, zero, zero, 1);
    assert_nothing_to_read(NULL, 1);
    assert_int_equal(wits_get_sense_counts(NULL).looks, 0);
    assert_false(wits_add_fixture(NULL, &fixture) || wits_emit_stimulus(NULL, NULL) ||
                 wits_add_modifier(NULL, 0, "fog", 1));
    const wits_result results[] = {wits_remove(NULL, 1),
                                   wits_set_bone(NULL, 1, "head", zero, zero, zero),
                                   wits_set_fixture(NULL, 1, &fixture),
                                   wits_get_fixture(NULL, 1, &fixture),
                                   wits_switch_fixture(NULL, 1, true),
                                   wits_bind_shape(NULL, "ring", anywhere, NULL),
                                   wits_answer_ray(NULL, 0, 1)};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        assert_int_equal(results[i], WITS_ERROR_ARGUMENT);
    wits_fixture_defaults(NULL, sizeof fixture);
    wits_stimulus_defaults(NULL, sizeof(wits_stimulus));
    test_stage s = test_stage_of("senses: [sight]", "", "modifiers: {fog: {senses: {sight: 0.5}}}");
    assert_ok(wits_despawn(s.world, s.guard));
    assert_nothing_to_read(s.world, s.guard);
    assert_nothing_to_read(s.world, 0);
    fixture.owner = s.guard;
    assert_false(wits_add_fixture(s.world, &fixture) || wits_add_modifier(s.world, s.guard, "fog", 1));
    assert_int_equal(wits_set_bone(s.world, s.guard, "head", zero, zero, zero), WITS_ERROR_GONE);
}

TEST(a_bad_fixture_is_refused_and_changes_nothing)
{
    test_stage s = test_stage_of("senses: [sight]", "", "");
    const wits_fixture good = test_fixture(WITS_FIXTURE_LIGHT, (wits_vec3){1, 2, 3}, (wits_vec3){0}, 1);
    const wits_handle handle = test_add_fixture(s.world, good);
    wits_fixture bad[11];
    for (size_t i = 0; i < 11; i++)
        bad[i] = good;
    bad[0].size = 0;
    bad[1].kind = 99;
    bad[2].position.x = NAN;
    bad[3].radius = 0;
    bad[4].half_size.y = -1;
    bad[5].angle = 400;
    bad[6].strength = INFINITY;
    bad[7].lasts = -1;
    bad[8].frame = 7;
    bad[9].material = wits_name_of("cheese");
    bad[10].mesh = wits_name_of("cheese");
    const uint64_t hash = wits_hash(s.world);
    for (size_t i = 0; i <= 11; i++) {
        assert_int_equal(wits_add_fixture(s.world, i < 11 ? &bad[i] : NULL), 0);
        assert_int_not_equal(wits_set_fixture(s.world, handle, i < 11 ? &bad[i] : NULL), WITS_OK);
    }
    wits_fixture read = good;
    assert_int_equal(wits_get_fixture(s.world, handle, NULL), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_get_fixture(s.world, handle + 1, &read), WITS_ERROR_GONE);
    assert_int_equal(wits_set_fixture(s.world, 0, &good), WITS_ERROR_GONE);
    assert_int_equal(wits_switch_fixture(s.world, 0, true), WITS_ERROR_GONE);
    assert_int_equal(wits_remove(s.world, 0), WITS_ERROR_GONE);
    assert_int_equal(wits_hash(s.world), hash);
    assert_ok(wits_get_fixture(s.world, wits_next_fixture(s.world, 0), &read));
    assert_memory_equal(&read, &good, sizeof good);
    assert_false(wits_next_fixture(s.world, handle) || wits_next_fixture(s.world, UINT64_MAX) ||
                 wits_find_fixture(s.world, NULL));
}

TEST(bad_stimuli_bones_modifiers_and_answers_are_refused_and_change_nothing)
{
    wits_world_def def = test_world_def(
        test_pack(test_stage_data("senses: [{sight: {test: ring}}], body: {bones: {head: [0, 1, 0]}}", "",
                                  "stimuli: {step: {range: 1}}\nmodifiers: {fog: {senses: {sight: 0.5}}}")));
    def.defer_rays = 1;
    test_stage s = test_stage_in(&def);
    assert_int_equal(wits_bind_shape(s.world, "hoop", anywhere, NULL), WITS_ERROR_NAME);
    assert_int_not_equal(wits_bind_shape(s.world, NULL, anywhere, NULL), WITS_OK);
    assert_ok(wits_bind_shape(s.world, "ring", anywhere, NULL));
    assert_false(test_sees_at(s, 0, 0, 5));
    const uint64_t hash = wits_hash(s.world);
    const uint32_t size = sizeof(wits_stimulus);
    const wits_stimulus bad[] = {{0, 1, "step"},
                                 {size, -1, "step"},
                                 {size, NAN, "step"},
                                 {size, 1, NULL},
                                 {size, 1, "stomp"},
                                 {size, 1, "step", .target = 77},
                                 {size, 1, "step", .place = {{INFINITY, 0, 0}, 0}},
                                 {size, 1, "step", .place = {.frame = 7}},
                                 {size, 1, "step", .place = {.frame = WITS_NOWHERE}}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(wits_emit_stimulus(s.world, &bad[i]), 0);
    assert_int_equal(wits_emit_stimulus(s.world, NULL), 0);
    const wits_vec3 up = {0, 1, 0}, odd = {NAN, 0, 0};
    assert_int_equal(wits_set_bone(s.world, s.guard, "tail", up, up, up), WITS_ERROR_NAME);
    assert_int_equal(wits_set_bone(s.world, s.thief, "head", up, up, up), WITS_ERROR_NAME);
    assert_int_not_equal(wits_set_bone(s.world, s.guard, NULL, up, up, up), WITS_OK);
    for (int i = 0; i < 3; i++)
        assert_int_equal(
            wits_set_bone(s.world, s.guard, "head", i == 0 ? odd : up, i == 1 ? odd : up, i == 2 ? odd : up),
            WITS_ERROR_ARGUMENT);
    assert_false(wits_add_modifier(s.world, 0, "mist", 1) || wits_add_modifier(s.world, 0, NULL, 1) ||
                 wits_add_modifier(s.world, 0, "fog", NAN));
    assert_int_equal(wits_answer_ray(s.world, 1, 1), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_answer_ray(s.world, 0, NAN), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_answer_ray(s.world, 0, 2), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_hash(s.world), hash);
    assert_false(wits_get_ray(s.world, 0, NULL) || wits_get_sensor(s.world, s.guard, 0, NULL) ||
                 wits_get_point(s.world, s.guard, 0, NULL) || wits_get_stimulus(s.world, 0, NULL) ||
                 wits_get_sight_line(s.world, 0, NULL) || wits_get_memory(s.world, s.guard, 0, NULL));
    assert_int_equal(wits_get_alertness(s.world, s.guard, NULL), WITS_ERROR_ARGUMENT);
}

TEST(a_world_with_nonsensical_rays_is_refused)
{
    const wits_world_def good = test_world_def(test_pack(test_stage_data("senses: [sight]", "", "")));
    wits_world_def bad[] = {good, good, good, good, good};
    bad[0].ray_budget = 0;
    bad[1].ray_sharing = -1;
    bad[2].ray_sharing = NAN;
    bad[3].ray_lifetime = -1;
    bad[4].ray_lifetime = NAN;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        wits_error error;
        assert_null(wits_world_create(&bad[i], &error));
        assert_int_equal(error.result, WITS_ERROR_ARGUMENT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_nonsensical_sensor_is_refused_with_its_place),
        cmocka_unit_test(nonsensical_modifiers_stimuli_and_fixtures_are_refused_with_their_place),
        cmocka_unit_test(a_brain_that_reads_what_only_senses_tell_is_warned_if_it_has_none),
        cmocka_unit_test(a_glazed_room_is_flagged_until_it_has_a_door),
        cmocka_unit_test(a_stimulus_that_nobody_can_sense_is_a_warning),
        cmocka_unit_test(every_call_takes_no_world_and_an_entity_that_is_gone),
        cmocka_unit_test(a_bad_fixture_is_refused_and_changes_nothing),
        cmocka_unit_test(bad_stimuli_bones_modifiers_and_answers_are_refused_and_change_nothing),
        cmocka_unit_test(a_world_with_nonsensical_rays_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
