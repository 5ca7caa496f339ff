/* Shifting the origin. Two worlds play the same chase; one is shifted in the middle of it. */
#include "support/holdings.h"
#include "wits/movement.h"
#include "wits/scenes.h"

#include <math.h>
#include <stdlib.h>

static const char DATA[] =
    "factions: {watch: {hostile: thieves}, thieves: {}}\nstimuli: {musk: {sense: smell, lasts: 60}}\n"
    "events: {tip: place}\nactions: {point: {params: {at: place}}}\nfacts: {rally: {type: place, computed: true}}\n"
    "archetypes:\n  thief: {faction: thieves, move: {speed: 2}, brain: [{move_to: [15, 0, 15]}, idle]}\n"
    "  guard:\n    faction: watch\n    move: {speed: 2}\n    senses: [sight: {angle: 360, far: 40}]\n"
    "    blackboard: {mark: place}\n    scenes: {can: move_to}\n"
    "    brain:\n      first_of:\n        - {on: tip, do: [{set: {mark: event.tip}}, {point: rally}]}\n"
    "        - {when: target.exists, find: {among: ring, around: [-9, 0, 0], radius: 1}, move_to: target}\n        - "
    "idle\n"
    "level: {boxes: [{from: [-20, -1, -20], to: [20, 0, 20]}, {from: [-2, 0, -2], to: [2, 1, 2]}]}\n";

static const wits_vec3 SHIFT = {10000, 64, -10000};

static wits_vec3 shifted(wits_vec3 p)
{
    return (wits_vec3){p.x - SHIFT.x, p.y - SHIFT.y, p.z - SHIFT.z};
}

static float gap(wits_vec3 a, wits_vec3 b)
{
    return test_apart(a, b) + fabsf(a.y - b.y);
}

#define assert_shifted(moved, plain) assert_float_equal(gap(moved, shifted(plain)), 0, 0.003)

static test_stage chase(bool shift)
{
    wits_world *world = test_world(DATA);
    const test_stage s = {world, test_spawn(world, "guard", -8, -8), test_spawn(world, "thief", 4, 4)};
    test_emit(world, "musk", s.thief, 4, 0, 4);
    test_live(world, 10);
    if (shift)
        assert_ok(wits_shift_origin(world, SHIFT));
    test_live(world, 10);
    return s;
}

TEST(paths_memories_scents_and_claims_follow_a_shift_of_ten_kilometres_in_mid_chase)
{
    const test_stage a = chase(false), b = chase(true);
    assert_shifted(test_position(b.world, b.guard), test_position(a.world, a.guard));
    assert_shifted(test_memory_of(b.world, b.guard, b.thief).position,
                   test_memory_of(a.world, a.guard, a.thief).position);
    assert_shifted(test_spot(b.world, b.guard).position, test_spot(a.world, a.guard).position);
    assert_shifted(test_sensor(b.world, b.guard, 0).basis.origin, test_sensor(a.world, a.guard, 0).basis.origin);
    assert_shifted(test_value(b.world, b.guard, "home").as.place.point, ((wits_vec3){-8, 0, -8}));
    wits_vec3 plain[8] = {0}, moved[8] = {0};
    const uint32_t corners = wits_get_path(a.world, a.guard, plain, 8);
    assert_true(corners > 1 && corners == wits_get_path(b.world, b.guard, moved, 8));
    for (uint32_t i = 0; i < corners; i++)
        assert_shifted(moved[i], plain[i]);
    wits_stimulus_info scent;
    assert_true(wits_get_stimulus(b.world, 0, &scent));
    assert_shifted(scent.position, ((wits_vec3){4, 0, 4}));
    assert_true(wits_shot_is_blocked(b.world, shifted((wits_vec3){-5, 0.5f, 0}), shifted((wits_vec3){5, 0.5f, 0})));
    test_live(a.world, 200);
    test_live(b.world, 200);
    assert_shifted(test_position(b.world, b.guard), test_position(a.world, a.guard));
    assert_true(test_apart(test_position(b.world, b.guard), test_position(b.world, b.thief)) < 1.5f);
}

static void read_rally(void *user, wits_call *call, wits_payload *value)
{
    (void)call;
    value->place = (wits_place){*(const wits_vec3 *)user, 0};
}

/* Gives the world one of everything that has a place, and returns where the guard is then told to point. */
static wits_vec3 feed_in(test_stage s, wits_vec3 by)
{
    static wits_vec3 at;
    at = (wits_vec3){6 - by.x, -by.y, -6 - by.z};
    wits_fact_def fact;
    wits_fact_defaults(&fact, sizeof fact);
    fact.name = "rally";
    fact.read = read_rally;
    fact.user = &at;
    assert_ok(wits_bind_fact(s.world, &fact));
    assert_ok(wits_set_pose(s.world, s.thief, &(wits_pose){at}));
    assert_ok(wits_set_frame(s.world, 1, at, (wits_vec3){0, 0, 1}, (wits_vec3){0, 1, 0}));
    assert_ok(wits_set_water_level(s.world, at.y - 5));
    assert_ok(wits_plant_memory(s.world, s.guard, s.thief, &(wits_place){at, 0}));
    assert_ok(wits_send_event(s.world, s.guard, "tip", (wits_value[]){wits_place_value(at, 0)}));
    assert_true(wits_spawn(s.world, "thief", &(wits_pose){{1, 0, 0}, .frame = 1}));
    test_emit(s.world, "musk", 0, at.x, at.y, at.z);
    wits_fixture crate = test_fixture(WITS_FIXTURE_OCCLUDER, at, (wits_vec3){1, 1, 1}, 0);
    assert_ok(wits_get_fixture(s.world, test_add_fixture(s.world, crate), &crate));
    assert_float_equal(gap(crate.position, at), 0, 0);
    wits_event argument;
    assert_int_equal(test_await(s.world, 1, s.guard, WITS_EVENT_ACTION_ARGUMENT, &argument), 1);
    wits_scene_def scene;
    wits_scene_defaults(&scene, sizeof scene);
    scene.scene = "move_to";
    scene.at = (wits_place){at, 0};
    assert_true(wits_push_scene(s.world, s.guard, &scene));
    test_live(s.world, 5);
    return argument.value.as.place.point;
}

TEST(what_the_game_gives_after_a_shift_means_the_same_and_a_shift_back_leaves_no_trace)
{
    const test_stage a = chase(false), b = chase(true);
    assert_shifted(feed_in(b, SHIFT), feed_in(a, (wits_vec3){0}));
    assert_true(wits_hash(a.world) != wits_hash(b.world));
    assert_ok(wits_shift_origin(b.world, shifted((wits_vec3){0})));
    assert_int_equal(wits_hash(a.world), wits_hash(b.world));
}

TEST(the_origin_is_saved_and_a_bad_one_is_refused)
{
    const test_stage s = chase(true);
    const test_bytes save = test_save(s.world);
    wits_world *other = test_world(DATA);
    assert_ok(wits_load(other, test_keep(save.bytes, free), save.size));
    assert_float_equal(gap(wits_get_origin(other), SHIFT), 0, 0);
    assert_int_equal(wits_shift_origin(other, (wits_vec3){NAN}), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_hash(other), wits_hash(s.world));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_memories_scents_and_claims_follow_a_shift_of_ten_kilometres_in_mid_chase),
        cmocka_unit_test(what_the_game_gives_after_a_shift_means_the_same_and_a_shift_back_leaves_no_trace),
        cmocka_unit_test(the_origin_is_saved_and_a_bad_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
