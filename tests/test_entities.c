/* Ids, sleep, moving frames, and what the world makes of bad calls. */
#include "support/worlds.h"

#include <math.h>

static const char DATA[] =
    "facts: {health: {default: 100, known: seen}}\n"
    "events: {ping: , met: entity}\n"
    "actions: {work: {}}\n"
    "factions: {us: {hostile: them}, them: {}}\n"
    "archetypes:\n"
    "  prey: {faction: them, body: {}, ranks: {old: {}}, brain: work}\n"
    "  friend: {faction: us, body: {}}\n"
    "  hunter:\n"
    "    faction: us\n"
    "    senses: [{sight: {}}]\n"
    "    blackboard: {marked: entity, known: true, health_seen: 0}\n"
    "    brain:\n"
    "      first_of:\n"
    "        - {if: target.visible and marked == none, set: {marked: target}}\n"
    "        - each_tick: [{set: {known: marked.exists, health_seen: marked.health}}, idle]\n"
    "  director:\n"
    "    omniscient: true\n"
    "    blackboard: {marked: entity, known: true}\n"
    "    brain: {each_tick: [{set: {known: actual(marked).exists}}, idle]}\n"
    "  sailor:\n"
    "    move: {speed: 2}\n"
    "    blackboard: {post: place}\n"
    "    brain: {first_of: [{name: adrift, when: post.exists and post.distance > 1, move_to: post}, idle]}\n";

static void assert_near(wits_vec3 got, float x, float y, float z)
{
    if (!(fabsf(got.x - x) + fabsf(got.y - y) + fabsf(got.z - z) < 1e-3f))
        fail_msg("got [%g, %g, %g]", (double)got.x, (double)got.y, (double)got.z);
}

TEST(an_old_id_is_gone_for_every_call_after_its_slot_is_reused)
{
    wits_world *world = test_world(DATA);
    wits_entity old = test_spawn(world, "prey", 0, 0);
    test_steps(world, 1);
    assert_ok(wits_despawn(world, old));
    wits_entity heir = test_spawn(world, "prey", 0, 0);
    assert_true(heir != old && (uint32_t)heir == (uint32_t)old);
    test_steps(world, 1);
    wits_event started;
    assert_int_equal(test_count_events(world, WITS_EVENT_ACTION_STARTED, &started), 1);
    uint64_t hash = wits_hash(world);
    wits_pose pose = {0};
    wits_input input = {0};
    const wits_result results[] = {
        wits_despawn(world, old),
        wits_set_asleep(world, old, true),
        wits_set_rank(world, old, "old"),
        wits_set_archetype(world, old, "friend"),
        wits_set_pose(world, old, &pose),
        wits_set_poses(world, &old, &pose, 1),
        wits_get_pose(world, old, &pose),
        wits_set_number(world, old, "health", 1),
        wits_get_value(world, old, "health", &(wits_value){0}),
        wits_get_info(world, old, &(wits_entity_info){0}),
        wits_send_event(world, old, "ping", NULL),
        wits_finish_action(world, old, started.ticket, true),
        wits_get_input(world, old, &input),
        wits_get_inputs(world, &old, &input, 1),
        wits_motor_move(world, old, &input, 0.1f, &pose),
        wits_set_trace(world, old, WITS_TRACE_ALL),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        assert_int_equal(results[i], WITS_ERROR_GONE);
    assert_false(wits_exists(world, old) || wits_get_key(world, old, 0, &(wits_key_info){0}) ||
                 wits_get_claim(world, old, 0, &(wits_claim){0}));
    assert_int_equal(wits_hash(world), hash);
}

TEST(a_brain_does_not_take_the_heir_of_a_slot_for_its_old_target)
{
    wits_world *world = test_world(DATA);
    wits_entity hunter = test_spawn(world, "hunter", 0, 0);
    wits_entity director = test_spawn(world, "director", 0, 0);
    wits_entity old = test_spawn(world, "prey", 0, 2);
    assert_ok(wits_set_value(world, director, "marked", wits_entity_value(old)));
    test_steps(world, 20);
    assert_true(test_number(world, hunter, "health_seen") == 100 && test_number(world, director, "known") == 1);
    assert_ok(wits_despawn(world, old));
    wits_entity heir = test_spawn(world, "prey", 0, 2);
    assert_ok(wits_set_number(world, heir, "health", 7));
    test_steps(world, 20);
    assert_int_equal(test_value(world, hunter, "target").as.entity, heir);
    assert_int_equal(test_value(world, hunter, "marked").as.entity, old);
    assert_true(test_number(world, hunter, "known") == 0 && test_number(world, hunter, "health_seen") == 0);
    assert_true(test_number(world, director, "known") == 0);
}

TEST(a_loop_over_entities_may_despawn_them)
{
    wits_world *world = test_world(DATA);
    for (int i = 0; i < 100; i++)
        test_spawn(world, i % 2 ? "prey" : "friend", (float)i, 0);
    int visited = 0;
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e)) {
        assert_near(test_value(world, e, "position").as.place.point, (float)visited, 0, 0);
        if (visited++ % 3)
            assert_ok(wits_despawn(world, e));
    }
    assert_int_equal(visited, 100);
    assert_int_equal(wits_world_get_info(world).entities, 34);
}

TEST(a_sleeper_decides_nothing_and_starts_afresh_on_waking)
{
    wits_world *world = test_world(DATA);
    wits_entity prey = test_spawn(world, "prey", 0, 0);
    test_steps(world, 1);
    assert_ok(wits_set_asleep(world, prey, true));
    assert_ok(wits_send_event(world, prey, "ping", NULL));
    assert_ok(wits_set_number(world, prey, "health", 5));
    test_steps(world, 1);
    wits_event aborted;
    assert_int_equal(test_count_events(world, WITS_EVENT_ACTION_ABORTED, &aborted), 1);
    assert_int_equal(aborted.reason, WITS_REASON_ASLEEP);
    assert_int_equal(wits_world_get_info(world).decisions, 0);
    assert_ok(wits_set_asleep(world, prey, false));
    test_steps(world, 1);
    assert_int_equal(test_count_events(world, WITS_EVENT_ACTION_STARTED, NULL), 1);
}

TEST(a_pose_moves_and_turns_with_its_frame)
{
    wits_world *world = test_world(DATA);
    assert_ok(wits_set_frame(world, 3, (wits_vec3){100, 5, 0}, (wits_vec3){2, 0, 0}, (wits_vec3){0.3f, 1, 0}));
    wits_entity sailor = wits_spawn(world, "sailor", &(wits_pose){.position = {1, 0, 2}, .frame = 3});
    wits_pose pose = {0};
    assert_ok(wits_get_pose(world, sailor, &pose));
    assert_int_equal(pose.frame, 3);
    assert_near(pose.position, 1, 0, 2);
    assert_ok(wits_motor_move(world, sailor, &(wits_input){0}, 0.1f, &pose));
    assert_int_equal(pose.frame, 0);
    assert_near(pose.position, 102, 5, -1);
    assert_near(pose.forward, 1, 0, 0);
    assert_near(test_value(world, sailor, "forward").as.vector, 1, 0, 0);
}

TEST(a_place_in_a_frame_moves_with_it)
{
    wits_world *world = test_world(DATA);
    const wits_vec3 north = {0, 0, 1};
    const wits_vec3 up = {0, 1, 0};
    assert_ok(wits_set_frame(world, 1, (wits_vec3){0, 0, 0}, north, up));
    wits_entity aboard = wits_spawn(world, "sailor", &(wits_pose){.frame = 1});
    wits_entity ashore = test_spawn(world, "sailor", 0, 0);
    assert_ok(wits_set_value(world, aboard, "post", wits_place_value((wits_vec3){0, 0, 0.5f}, 1)));
    assert_ok(wits_set_value(world, ashore, "post", wits_place_value((wits_vec3){0, 0, 0.5f}, 1)));
    test_steps(world, 5);
    assert_string_equal(test_doing(world, ashore), "");
    assert_ok(wits_set_frame(world, 1, (wits_vec3){20, 0, -0.5f}, north, up));
    test_steps(world, 2);
    assert_string_equal(test_doing(world, aboard), "");
    assert_string_equal(test_doing(world, ashore), "adrift");
    wits_input input;
    assert_ok(wits_get_input(world, ashore, &input));
    assert_near(input.move, 1, 0, 0);
}

TEST(a_bad_call_is_refused_and_changes_nothing)
{
    wits_world *world = test_world(DATA);
    wits_entity prey = test_spawn(world, "prey", 0, 0);
    const wits_vec3 up = {0, 1, 0};
    const wits_vec3 north = {0, 0, 1};
    uint64_t hash = wits_hash(world);
    const wits_result results[][2] = {
        {wits_step(world, -1), WITS_ERROR_ARGUMENT},
        {wits_step(world, (double)NAN), WITS_ERROR_ARGUMENT},
        {wits_step(NULL, 1), WITS_ERROR_ARGUMENT},
        {wits_set_pose(world, prey, NULL), WITS_ERROR_ARGUMENT},
        {wits_set_pose(world, prey, &(wits_pose){.position = {NAN, 0, 0}}), WITS_ERROR_ARGUMENT},
        {wits_set_pose(world, prey, &(wits_pose){.frame = 9}), WITS_ERROR_ARGUMENT},
        {wits_set_frame(world, 0, up, north, up), WITS_ERROR_ARGUMENT},
        {wits_set_frame(world, WITS_MAX_FRAMES, up, north, up), WITS_ERROR_ARGUMENT},
        {wits_set_frame(world, 1, up, up, up), WITS_ERROR_ARGUMENT},
        {wits_set_number(world, prey, "health", INFINITY), WITS_ERROR_ARGUMENT},
        {wits_set_bool(world, prey, "health", true), WITS_ERROR_TYPE},
        {wits_set_number(world, prey, NULL, 1), WITS_ERROR_NAME},
        {wits_set_archetype(world, prey, "dragon"), WITS_ERROR_NAME},
        {wits_send_event(world, prey, "met", NULL), WITS_ERROR_TYPE},
        {wits_despawn(world, 0), WITS_ERROR_GONE},
        {wits_despawn(world, UINT64_MAX), WITS_ERROR_GONE},
        {wits_load(world, NULL, 100), WITS_ERROR_CORRUPT},
        {wits_reload(world, NULL), WITS_ERROR_ARGUMENT},
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        if (results[i][0] != results[i][1])
            fail_msg("call %zu gave: %s", i, wits_result_text(results[i][0]));
    assert_int_equal(wits_spawn(world, "dragon", NULL), 0);
    assert_contains(wits_world_error(world)->message, "'dragon'");
    assert_int_equal(wits_hash(world), hash);
}

TEST(a_full_world_refuses_a_spawn_until_there_is_room)
{
    wits_world_def def = test_world_def(test_pack(DATA));
    def.max_entities = 1;
    wits_world *world = wits_world_create(&def, NULL);
    wits_entity first = test_spawn(world, "prey", 0, 0);
    assert_int_equal(wits_spawn(world, "prey", NULL), 0);
    assert_int_equal(wits_world_error(world)->result, WITS_ERROR_FULL);
    assert_ok(wits_despawn(world, first));
    test_spawn(world, "prey", 0, 0);
    wits_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_old_id_is_gone_for_every_call_after_its_slot_is_reused),
        cmocka_unit_test(a_brain_does_not_take_the_heir_of_a_slot_for_its_old_target),
        cmocka_unit_test(a_loop_over_entities_may_despawn_them),
        cmocka_unit_test(a_sleeper_decides_nothing_and_starts_afresh_on_waking),
        cmocka_unit_test(a_pose_moves_and_turns_with_its_frame),
        cmocka_unit_test(a_place_in_a_frame_moves_with_it),
        cmocka_unit_test(a_bad_call_is_refused_and_changes_nothing),
        cmocka_unit_test(a_full_world_refuses_a_spawn_until_there_is_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
