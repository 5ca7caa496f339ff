/* Smart objects: their slots, their own behaviour, and starting together. */
#include "support/holdings.h"

static const char BAND[] =
    "buttons: [draw, play]\n"
    "objects:\n"
    "  stage:\n"
    "    slots: [{at: [-3, 0, 0]}, {at: [-1, 0, 0]}, {at: [1, 0, 0]}, {at: [3, 0, 0], facing: 90}]\n"
    "    prepare: {name: drawing, press: draw, for: fumbling}\n"
    "    together: 4\n"
    "    do: {name: playing, press: play, for: 60s}\n"
    "archetypes:\n"
    "  musician: {move: {speed: 2}, params: {fumbling: 1}, think_every: %s, brain: {use: stage}}\n"
    "level:\n"
    "  boxes: [{from: [-20, -1, -20], to: [20, 0, 20]}]\n"
    "  objects: [{name: bandstand, kind: stage, at: [0, 0, 5], facing: 180}]\n";

static bool is_doing(const wits_world *world, wits_entity entity, const char *branch)
{
    return wits_name_of(test_doing(world, entity)) == wits_name_of(branch);
}

static uint32_t count_playing(const wits_world *world)
{
    uint32_t count = 0;
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
        count += is_doing(world, e, "playing");
    return count;
}

static wits_world *scatter(wits_entity band[4], const char *think_every)
{
    const float places[4][2] = {{-15, -12}, {2, 3}, {12, 15}, {-6, 9}};
    wits_world *world = test_world(test_format(BAND, think_every));
    for (int i = 0; i < 4; i++)
        band[i] = test_spawn(world, "musician", places[i][0], places[i][1]);
    return world;
}

TEST(a_scattered_band_takes_distinct_slots_and_begins_on_one_tick_once_the_last_is_ready)
{
    for (int slow = 0; slow < 2; slow++) {
        wits_entity band[4];
        wits_world *world = scatter(band, slow ? "0.4s" : "0s");
        assert_ok(wits_set_number(world, band[1], "fumbling", 15));
        int last_drawing = 0, tick = 0;
        for (; count_playing(world) == 0 && tick < 300; tick++) {
            test_live(world, 1);
            for (int i = 0; i < 4; i++)
                last_drawing = is_doing(world, band[i], "drawing") ? tick : last_drawing;
        }
        assert_int_equal(count_playing(world), 4);
        assert_true(last_drawing > 150);
        assert_in_range(tick - last_drawing, 2, 3);
        assert_float_equal(test_least_spacing(world), 2, 1e-3);
        for (int i = 0; i < 4; i++) {
            const wits_spot slot = test_spot(world, band[i]);
            wits_pose pose;
            assert_ok(wits_get_pose(world, band[i], &pose));
            assert_at(pose.position, slot.position.x, 5);
            assert_true(slot.position.x < -2 ? pose.forward.x < -0.95f : pose.forward.z < -0.95f);
        }
    }
}

TEST(a_band_that_loses_a_member_waits_for_a_stand_in)
{
    wits_entity band[4];
    wits_world *world = scatter(band, "0s");
    test_live(world, 60);
    assert_ok(wits_despawn(world, band[1]));
    test_live(world, 200);
    assert_int_equal(count_playing(world), 0);
    test_spawn(world, "musician", 0, 0);
    test_live(world, 60);
    assert_int_equal(count_playing(world), 4);
}

TEST(one_too_many_is_told_that_the_slots_are_claimed)
{
    wits_entity band[4];
    wits_world *world = scatter(band, "0s");
    const wits_entity fifth = test_spawn(world, "musician", 0, 0);
    wits_event event;
    assert_int_equal(test_await(world, 20, fifth, WITS_EVENT_NO_SPOT, &event), 1);
    assert_name(event.value.as.name, "unclaimed");
}

TEST(switching_an_object_off_ends_its_use)
{
    wits_entity band[4];
    wits_world *world = scatter(band, "0s");
    test_live(world, 200);
    assert_int_equal(count_playing(world), 4);
    assert_ok(wits_switch_fixture(world, wits_find_fixture(world, "bandstand"), false));
    test_live(world, 3);
    assert_int_equal(count_playing(world), 0);
    assert_int_equal(test_spot(world, band[0]).query, 0);
}

static const char BENCHES[] = "objects: {bench: {do: {name: sitting, do: idle}}}\n"
                              "queries: {farthest: {among: bench, consider: {far: {input: spot.distance, from: 0, to: "
                              "50}}}}\n"
                              "archetypes:\n"
                              "  sitter: {move: {speed: 4}, brain: {use: bench}}\n"
                              "  loner: {move: {speed: 4}, brain: {use: bench, by: farthest}}\n";

static wits_fixture bench_at(float x, float z)
{
    wits_fixture bench = test_fixture(WITS_FIXTURE_OBJECT, (wits_vec3){x, 0, z}, (wits_vec3){0}, 0);
    bench.way = wits_name_of("bench");
    return bench;
}

TEST(the_nearest_object_is_used_unless_a_query_picks_another)
{
    wits_world *world = test_world(BENCHES);
    for (int i = 1; i <= 3; i++)
        test_add_fixture(world, bench_at(0, 4 * (float)i));
    const wits_entity loner = test_spawn(world, "loner", 2, 0), sitter = test_spawn(world, "sitter", 0, 0);
    test_live(world, 60);
    assert_at(test_position(world, sitter), 0, 4);
    assert_at(test_position(world, loner), 0, 12);
    assert_string_equal(test_doing(world, loner), "sitting");
}

TEST(a_user_follows_an_object_that_the_game_moves)
{
    wits_world *world = test_world(BENCHES);
    const wits_handle bench = test_add_fixture(world, bench_at(0, 4));
    const wits_entity sitter = test_spawn(world, "sitter", 0, 0);
    test_live(world, 30);
    const wits_fixture moved = bench_at(6, 4);
    assert_ok(wits_set_fixture(world, bench, &moved));
    test_live(world, 40);
    assert_at(test_position(world, sitter), 6, 4);
    assert_string_equal(test_doing(world, sitter), "sitting");
}

TEST(a_slot_moves_with_the_frame_that_carries_its_object)
{
    wits_world *world = test_world(BENCHES);
    wits_fixture bench = bench_at(0, 4);
    bench.frame = 1;
    assert_ok(wits_set_frame(world, 1, (wits_vec3){0}, (wits_vec3){0, 0, 1}, (wits_vec3){0, 1, 0}));
    test_add_fixture(world, bench);
    const wits_entity sitter = test_spawn(world, "sitter", 0, 0);
    test_steps(world, 2);
    assert_ok(wits_set_frame(world, 1, (wits_vec3){3, 0, 0}, (wits_vec3){1, 0, 0}, (wits_vec3){0, 1, 0}));
    assert_int_equal(test_await(world, 10, sitter, WITS_EVENT_TOOK_SPOT, NULL), 0);
    assert_at(test_spot(world, sitter).position, 7, 0);
}

TEST(an_object_cannot_need_more_users_than_it_has_slots)
{
    assert_contains(test_faults(test_cook(NULL, "objects: {seesaw: {together: 2}}\n")), "has only 1 slot");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scattered_band_takes_distinct_slots_and_begins_on_one_tick_once_the_last_is_ready),
        cmocka_unit_test(a_band_that_loses_a_member_waits_for_a_stand_in),
        cmocka_unit_test(one_too_many_is_told_that_the_slots_are_claimed),
        cmocka_unit_test(switching_an_object_off_ends_its_use),
        cmocka_unit_test(the_nearest_object_is_used_unless_a_query_picks_another),
        cmocka_unit_test(a_user_follows_an_object_that_the_game_moves),
        cmocka_unit_test(a_slot_moves_with_the_frame_that_carries_its_object),
        cmocka_unit_test(an_object_cannot_need_more_users_than_it_has_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
