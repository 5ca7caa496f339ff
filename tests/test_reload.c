/* Saves, snapshots and reloads when the data has changed, or the bytes are wrong. */
#include "support/worlds.h"

#include "wits/groups.h"

#include <stdlib.h>
#include <string.h>

static const char DATA[] = "facts: {health: 100}\n"
                           "actions: {work: {}, rest: {}}\n"
                           "archetypes:\n"
                           "  worker:\n"
                           "    params: {pay: 1, bonus: 1}\n"
                           "    blackboard: {tally: 0}\n"
                           "    ranks: {old: {pay: 5}}\n"
                           "    brain:\n"
                           "      first_of:\n"
                           "        - {name: greet, limit: 1, do: [{set: {tally: tally + 1}}, succeed]}\n"
                           "        - {name: toil, do: [work, rest]}\n"
                           "  pet: {brain: rest}\n";

typedef struct shop {
    wits_world *world;
    wits_entity worker;
    uint32_t ticket;
} shop;

/* Its worker has greeted once, and is at work. */
static shop open_shop(void)
{
    wits_world *world = test_world(DATA);
    wits_entity worker = test_spawn(world, "worker", 3, 4);
    wits_event started = {0};
    for (int i = 0; i < 3; i++) {
        test_steps(world, 1);
        test_count_events(world, WITS_EVENT_ACTION_STARTED, &started);
    }
    assert_int_equal(started.name, wits_name_of("work"));
    return (shop){world, worker, started.ticket};
}

static test_bytes kept(test_bytes bytes)
{
    test_keep(bytes.bytes, free);
    return bytes;
}

TEST(a_reload_changes_only_the_parameters_that_the_game_left_alone)
{
    shop s = open_shop();
    wits_entity elder = test_spawn(s.world, "worker", 0, 0);
    assert_ok(wits_set_rank(s.world, elder, "old"));
    assert_ok(wits_set_number(s.world, s.worker, "bonus", 7));
    const char *data =
        test_replaced(test_replaced(DATA, "pay: 1, bonus: 1", "extra: 4, bonus: 3, pay: 2"), "pay: 5", "pay: 6");
    assert_ok(wits_reload(s.world, test_pack(test_replaced(data, "health: 100", "gold: 9, health: 50"))));
    assert_true(test_number(s.world, s.worker, "pay") == 2 && test_number(s.world, s.worker, "bonus") == 7);
    assert_true(test_number(s.world, elder, "pay") == 6 && test_number(s.world, elder, "bonus") == 3);
    assert_true(test_number(s.world, s.worker, "extra") == 4 && test_number(s.world, s.worker, "gold") == 9);
    assert_true(test_number(s.world, s.worker, "health") == 100 && test_number(s.world, s.worker, "tally") == 1);
    assert_true(test_value(s.world, s.worker, "position").as.place.point.z == 4);
}

TEST(a_brain_whose_tree_is_unchanged_goes_on)
{
    shop s = open_shop();
    const char *data =
        test_replaced(test_replaced(DATA, "archetypes:\n", "# new\narchetypes:\n  first: {brain: [rest, work]}\n"),
                      "{work: {}", "{play: {}, work: {}");
    assert_ok(wits_reload(s.world, test_pack(test_replaced(data, "{tally: 0}", "{other: 0, tally: 0}"))));
    test_steps(s.world, 1);
    assert_false(wits_get_event(s.world, 0, &(wits_event){0}));
    assert_ok(wits_finish_action(s.world, s.worker, s.ticket, true));
    test_steps(s.world, 1);
    wits_event started;
    assert_int_equal(test_count_events(s.world, WITS_EVENT_ACTION_STARTED, &started), 1);
    assert_int_equal(started.name, wits_name_of("rest"));
}

TEST(a_changed_brain_calls_off_its_action_and_starts_again_with_its_limits_spent)
{
    const wits_pack *changed = test_pack(test_replaced(DATA, "[work, rest]", "[rest, rest, work]"));
    for (int by_save = 0; by_save < 2; by_save++) {
        shop s = open_shop();
        test_bytes save = kept(test_save(s.world));
        wits_world *world = by_save ? test_world_of(changed) : s.world;
        assert_ok(by_save ? wits_load(world, save.bytes, save.size) : wits_reload(world, changed));
        test_steps(world, 1);
        wits_event event;
        assert_int_equal(test_count_events(world, WITS_EVENT_ACTION_ABORTED, &event), 1);
        assert_true(event.ticket == s.ticket && event.reason == WITS_REASON_RELOADED &&
                    event.name == wits_name_of("work"));
        assert_int_equal(test_count_events(world, WITS_EVENT_ACTION_STARTED, &event), 1);
        assert_int_equal(event.name, wits_name_of("rest"));
        assert_int_equal(wits_finish_action(world, s.worker, s.ticket, true), WITS_ERROR_GONE);
        assert_true(test_number(world, s.worker, "tally") == 1);
    }
}

TEST(a_value_whose_type_changed_takes_its_new_default)
{
    shop s = open_shop();
    assert_ok(wits_set_number(s.world, s.worker, "health", 33));
    assert_ok(wits_reload(s.world, test_pack(test_replaced(DATA, "health: 100", "health: hale"))));
    assert_int_equal(test_value(s.world, s.worker, "health").as.name, wits_name_of("hale"));
}

TEST(a_save_loaded_after_a_patch_keeps_memories_values_and_groups_and_reports_the_rest)
{
    static const char before[] =
        "factions: {a: {hostile: b}, b: {}}\n"
        "archetypes:\n"
        "  pack: {group: {}}\n"
        "  crow: {body: {}}\n"
        "  deer: {faction: b, body: {}, brain: {name: graze, wait: 100s}}\n"
        "  wolf: {faction: a, senses: [sight], blackboard: {kills: 0}, brain: [{name: howl, wait: 100s}]}\n"
        "cast: {pack: {archetype: pack}, wolf: {archetype: wolf, group: pack}}\n";
    wits_world *old = test_world(before);
    const wits_entity pack = wits_spawn_cast(old, "pack", 0), wolf = wits_spawn_cast(old, "wolf", 0);
    const wits_entity deer = test_spawn(old, "deer", 0, 5), crow = test_spawn(old, "crow", 9, 9);
    assert_ok(wits_set_number(old, wolf, "kills", 3));
    test_steps(old, 10);
    const test_bytes save = kept(test_save(old));
    wits_world *world = test_world(test_replaced(
        test_replaced(test_replaced(before, "  crow: {body: {}}\n", ""), "{kills: 0}", "{hunger: 1, kills: 0}"),
        "[{name: howl", "[{name: sniff, wait: 1s}, {name: howl"));
    assert_ok(wits_load(world, save.bytes, save.size));
    wits_event losses[3];
    assert_true(wits_get_loss(world, 0, &losses[0]) && wits_get_loss(world, 1, &losses[1]) &&
                !wits_get_loss(world, 2, &losses[2]));
    assert_true(losses[0].type == WITS_EVENT_REMOVED && losses[0].entity == crow &&
                losses[0].name == wits_name_of("crow"));
    assert_true(losses[1].type == WITS_EVENT_RESTARTED && losses[1].entity == wolf);
    wits_membership membership;
    assert_ok(wits_get_membership(world, wolf, &membership));
    assert_true(membership.group == pack && wits_get_meter(world, wolf, deer) == 1 &&
                test_number(world, wolf, "kills") == 3);
    test_steps(world, 1);
    wits_event started;
    assert_int_equal(test_count_events(world, WITS_EVENT_BRANCH_STARTED, &started), 1);
    assert_true(started.entity == wolf && started.name == wits_name_of("sniff"));
    assert_string_equal(test_doing(world, deer), "graze");
}

static void keep_message(void *user, const char *message)
{
    *(const char **)user = test_format("%s", message);
}

TEST(entities_whose_archetype_is_gone_are_dropped_and_logged)
{
    const char *logged = "";
    wits_world_def def = test_world_def(test_pack(DATA));
    def.log = keep_message;
    def.log_user = (void *)&logged;
    wits_world *world = wits_world_create(&def, NULL);
    wits_entity pet = test_spawn(world, "pet", 0, 0);
    wits_entity worker = test_spawn(world, "worker", 0, 0);
    assert_ok(wits_reload(world, test_pack(test_replaced(DATA, "  pet: {brain: rest}\n", ""))));
    assert_contains(logged, "1 saved entities were dropped");
    assert_int_not_equal(test_spawn(world, "worker", 0, 0), pet);
    assert_true(wits_exists(world, worker) && !wits_exists(world, pet));
    assert_int_equal(wits_world_get_info(world).entities, 2);
    wits_world_destroy(world);
}

TEST(the_old_pack_may_be_destroyed_after_a_reload)
{
    wits_pack *old = wits_cook_file(test_write("old.yaml", DATA), NULL);
    wits_world_def def = test_world_def(old);
    wits_world *world = wits_world_create(&def, NULL);
    wits_entity worker = test_spawn(world, "worker", 0, 0);
    assert_ok(wits_set_trace(world, 0, WITS_TRACE_ALL));
    test_steps(world, 3);
    assert_ok(
        wits_reload(world, test_pack(test_replaced(DATA, "name: toil, do: [work, rest]", "name: loaf, do: rest"))));
    wits_pack_destroy(old);
    test_steps(world, 1);
    assert_string_equal(test_doing(world, worker), "loaf");
    assert_true(wits_get_trace(world, 0, &(wits_event){0}));
    wits_world_destroy(world);
}

TEST(a_walker_finds_a_new_way_when_the_level_changes)
{
    static const char yard[] =
        "level: {boxes: [{from: [-9, 0, -9], to: [9, 0, 9]}]}\n"
        "archetypes: {walker: {move: {speed: 4}, brain: [{move_to: [7, 0, 0]}, {name: there, do: idle}]}}\n";
    wits_world *world = test_world(yard);
    wits_entity walker = test_spawn(world, "walker", -7, 0);
    for (int tick = 0; tick < 70; tick++) {
        if (tick == 5)
            assert_ok(
                wits_reload(world, test_pack(test_replaced(yard, "}]}", "}, {from: [0, 0, -6], to: [1, 3, 6]}]}"))));
        test_steps(world, 1);
        assert_int_equal(test_count_events(world, WITS_EVENT_ACTION_FAILED, NULL), 0);
        wits_input input;
        wits_pose pose;
        assert_ok(wits_get_input(world, walker, &input));
        assert_ok(wits_get_pose(world, walker, &pose));
        assert_ok(wits_motor_move(world, walker, &input, 0.1f, &pose));
        assert_ok(wits_set_pose(world, walker, &pose));
    }
    assert_string_equal(test_doing(world, walker), "there");
}

TEST(a_restore_undoes_spawns_despawns_and_answers)
{
    shop s = open_shop();
    test_bytes snapshot = kept(test_snapshot(s.world));
    uint64_t hash = wits_hash(s.world);
    assert_ok(wits_finish_action(s.world, s.worker, s.ticket, true));
    wits_entity pet = test_spawn(s.world, "pet", 0, 0);
    test_steps(s.world, 2);
    assert_ok(wits_despawn(s.world, s.worker));
    assert_ok(wits_restore(s.world, snapshot.bytes, snapshot.size));
    assert_int_equal(wits_hash(s.world), hash);
    assert_false(wits_exists(s.world, pet));
    assert_ok(wits_finish_action(s.world, s.worker, s.ticket, true));
}

TEST(the_wrong_bytes_leave_the_world_as_it_was)
{
    shop s = open_shop();
    test_bytes save = kept(test_save(s.world));
    test_bytes snapshot = kept(test_snapshot(s.world));
    test_bytes foreign = kept(test_snapshot(test_world("archetypes: {a: {}}")));
    test_steps(s.world, 1);
    uint64_t hash = wits_hash(s.world);
    assert_int_equal(wits_restore(s.world, foreign.bytes, foreign.size), WITS_ERROR_MISMATCH);
    assert_int_equal(wits_restore(s.world, save.bytes, save.size), WITS_ERROR_CORRUPT);
    assert_int_equal(wits_restore(s.world, snapshot.bytes, snapshot.size - 1), WITS_ERROR_CORRUPT);
    assert_int_equal(wits_load(s.world, snapshot.bytes, snapshot.size), WITS_ERROR_CORRUPT);
    assert_int_equal(wits_load(s.world, save.bytes, save.size - 1), WITS_ERROR_CORRUPT);
    ((unsigned char *)save.bytes)[save.size / 2] ^= 1;
    assert_int_equal(wits_load(s.world, save.bytes, save.size), WITS_ERROR_CORRUPT);
    assert_contains(wits_world_error(s.world)->message, "checksum");
    assert_int_equal(wits_hash(s.world), hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reload_changes_only_the_parameters_that_the_game_left_alone),
        cmocka_unit_test(a_brain_whose_tree_is_unchanged_goes_on),
        cmocka_unit_test(a_changed_brain_calls_off_its_action_and_starts_again_with_its_limits_spent),
        cmocka_unit_test(a_value_whose_type_changed_takes_its_new_default),
        cmocka_unit_test(a_save_loaded_after_a_patch_keeps_memories_values_and_groups_and_reports_the_rest),
        cmocka_unit_test(entities_whose_archetype_is_gone_are_dropped_and_logged),
        cmocka_unit_test(the_old_pack_may_be_destroyed_after_a_reload),
        cmocka_unit_test(a_walker_finds_a_new_way_when_the_level_changes),
        cmocka_unit_test(a_restore_undoes_spawns_despawns_and_answers),
        cmocka_unit_test(the_wrong_bytes_leave_the_world_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
