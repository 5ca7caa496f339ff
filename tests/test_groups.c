/* Members, roles, orders and subgroups. */
#include "support/herds.h"

/* `rest` begins with more archetypes. */
static wits_world *world_with(const char *rest)
{
    return test_world(test_format("goals: [graze, walk, fight]\n"
                                  "events: {alarm: , calm: }\n"
                                  "facts: {health: 100, level: 1}\n"
                                  "factions: {herd: {hostile: hunters}, hunters: {}, tame: {}}\n"
                                  "archetypes:\n"
                                  "  hunter: {faction: hunters, body: {}}\n"
                                  "  beast: {faction: herd, senses: [sight: {angle: 360, far: 10}]}\n"
                                  "  scout: {extends: beast}\n"
                                  "  brute: {extends: beast, tactics: {strength: 3}}\n"
                                  "  pet: {faction: tame, body: {}}\n%s",
                                  rest));
}

static uint32_t count_role(const wits_world *world, wits_entity group, const char *role)
{
    uint32_t count = 0;
    for (wits_entity m = wits_next_member(world, group, 0); m; m = wits_next_member(world, group, m))
        count += test_membership(world, m).role == wits_name_of(role);
    return count;
}

TEST(a_group_has_no_body_and_stands_in_the_middle_of_its_members)
{
    wits_world *world =
        world_with("  pack: {faction: herd, group: {}}\n"
                   "  watcher: {faction: hunters, senses: [sight: {angle: 360, far: 50, sees: neutral}]}\n");
    const wits_entity pack = test_spawn(world, "pack", 0, 0), watcher = test_spawn(world, "watcher", 5, 0);
    test_recruit(world, pack, "beast", 10, 0);
    test_recruit(world, pack, "beast", 10, 8);
    test_embody(world, 5);
    assert_float_equal(test_position(world, pack).x, 10, 1e-4);
    assert_float_equal(test_position(world, pack).z, 4, 1e-4);
    assert_float_equal(test_number(world, pack, "spread"), 4, 1e-4);
    assert_true(wits_get_memory(world, watcher, 1, &(wits_memory){0}));
    assert_false(test_memory_of(world, watcher, pack).entity);
    for (wits_entity e = wits_next_body(world, 0); e; e = wits_next_body(world, e))
        assert_true(e != pack);
}

TEST(a_passport_is_checked_and_a_refusal_says_why)
{
    wits_world *world =
        world_with("  pack: {faction: herd, group: {members: scout, accepts: other.level <= 5, most: 1}}\n");
    const wits_entity pack = test_spawn(world, "pack", 0, 0), elder = test_spawn(world, "scout", 0, 0);
    assert_ok(wits_set_number(world, elder, "level", 9));
    assert_int_equal(wits_join(world, elder, pack), WITS_ERROR_REFUSED);
    assert_string_equal(wits_world_error(world)->message,
                        "a 'scout' cannot join this 'pack': it is not what the group accepts (other.level <= 5)");
    test_recruit(world, pack, "scout", 0, 0);
    static const struct {
        const char *archetype;
        wits_reason reason;
    } cases[] = {{"brute", WITS_REASON_WRONG_KIND}, {"pet", WITS_REASON_WRONG_SIDE}, {"scout", WITS_REASON_GROUP_FULL}};
    test_embody(world, 1);
    for (size_t i = 0; i < 3; i++) {
        wits_event event;
        assert_int_equal(wits_join(world, test_spawn(world, cases[i].archetype, 0, 0), pack), WITS_ERROR_REFUSED);
        assert_int_equal(test_embody_counting(world, 1, WITS_EVENT_TURNED_AWAY, &event), 1);
        assert_int_equal(event.reason, cases[i].reason);
    }
    assert_int_equal(test_membership(world, pack).size, 1);
}

TEST(no_group_can_be_put_inside_itself_or_too_deep)
{
    wits_world *world = world_with("  pack: {group: {}}\n");
    wits_entity packs[9];
    for (int i = 0; i < 9; i++) {
        packs[i] = test_spawn(world, "pack", 0, 0);
        assert_int_equal(wits_join(world, packs[i], i ? packs[i - 1] : 0), i < 8 ? WITS_OK : WITS_ERROR_REFUSED);
    }
    assert_contains(wits_world_error(world)->message, "over 8 deep");
    assert_int_equal(wits_join(world, packs[0], packs[3]), WITS_ERROR_REFUSED);
    assert_contains(wits_world_error(world)->message, "inside itself");
    assert_int_equal(wits_join(world, wits_get_root(world), packs[8]), WITS_ERROR_REFUSED);
    assert_int_equal(wits_join(world, packs[8], test_spawn(world, "beast", 0, 0)), WITS_ERROR_REFUSED);
    assert_ok(wits_despawn(world, wits_get_root(world)));
    assert_true(test_membership(world, packs[0]).group == wits_get_root(world));
    assert_ok(wits_despawn(world, packs[3]));
    assert_true(test_membership(world, packs[4]).group == packs[2]);
    test_assert_hierarchy(world, 0);
}

TEST(a_role_keeps_to_its_limit_and_passes_on_when_a_holder_dies_is_trapped_or_is_tamed)
{
    wits_world *world = world_with("  pack:\n    faction: herd\n    group:\n      roles:\n"
                                   "        watch: {for: scout, limit: 2, fitness: other.health}\n"
                                   "        rest: {}\n");
    const wits_entity pack = test_spawn(world, "pack", 0, 0), brute = test_recruit(world, pack, "brute", 0, 0);
    wits_entity scouts[5];
    for (int i = 0; i < 5; i++) {
        scouts[i] = test_recruit(world, pack, "scout", 0, 0);
        assert_ok(wits_set_number(world, scouts[i], "health", (float)(10 + i)));
    }
    for (int best = 4; best >= 1; best--) {
        test_embody(world, 1);
        assert_int_equal(count_role(world, pack, "watch"), 2);
        assert_name(test_membership(world, scouts[best]).role, "watch");
        assert_name(test_membership(world, scouts[best - 1]).role, "watch");
        assert_name(test_membership(world, brute).role, "rest");
        assert_ok(best == 4   ? wits_despawn(world, scouts[4])
                  : best == 3 ? wits_set_asleep(world, scouts[3], true)
                              : wits_set_archetype(world, scouts[2], "pet"));
    }
    assert_int_equal(test_membership(world, scouts[3]).role, 0);
    assert_int_equal(test_membership(world, scouts[2]).role, 0);
    assert_true(test_membership(world, scouts[2]).group == wits_get_root(world));
}

TEST(a_holder_gives_way_only_to_one_who_is_fitter_by_the_margin)
{
    for (int has_margin = 0; has_margin < 2; has_margin++) {
        wits_world *world =
            world_with(test_format("  pack: {group: {roles: {lead: {limit: 1, fitness: other.health%s}}}}\n",
                                   has_margin ? ", margin: 20" : ""));
        const wits_entity pack = test_spawn(world, "pack", 0, 0), first = test_recruit(world, pack, "beast", 0, 0);
        const wits_entity second = test_recruit(world, pack, "beast", 0, 0);
        test_embody(world, 3);
        assert_ok(wits_set_number(world, second, "health", 115));
        test_embody(world, 3);
        assert_name(test_membership(world, first).role, "lead");
        assert_ok(wits_set_number(world, second, "health", 125));
        test_embody(world, 3);
        assert_name(test_membership(world, has_margin ? second : first).role, "lead");
    }
}

TEST(the_steps_of_a_group_s_plan_become_goals_that_each_member_plans_for_itself)
{
    wits_world *world =
        world_with("  walker: {extends: beast, params: {slow: 1}, brain: {first_of: [{plan: obey}, idle]}}\n"
                   "  pack: {faction: herd, group: {}, brain: [{plan: day}, idle]}\n"
                   "tasks:\n"
                   "  day: {methods: [{do: [go, eat]}]}\n"
                   "  go: {do: {order: walk, at: [5, 0, 7], await: true}}\n"
                   "  eat: {do: {order: graze}}\n"
                   "  obey:\n    methods:\n"
                   "      - {if: self.goal == walk and not self.fulfilled, do: [stroll, report]}\n"
                   "      - {if: self.goal == graze, do: chew}\n"
                   "  stroll: {do: {wait: slow}}\n  report: {do: fulfil}\n  chew: {do: idle}\n");
    const wits_entity pack = test_spawn(world, "pack", 0, 0), quick = test_recruit(world, pack, "walker", 0, 0);
    const wits_entity slow = test_recruit(world, pack, "walker", 0, 0);
    assert_ok(wits_set_number(world, slow, "slow", 3));
    test_embody(world, 5);
    assert_string_equal(test_doing(world, pack), "go");
    assert_string_equal(test_doing(world, quick), "stroll");
    assert_float_equal(test_membership(world, quick).goal_place.point.z, 7, 0);
    test_embody(world, 20);
    assert_name(test_membership(world, quick).goal, "walk");
    assert_true(test_number(world, quick, "fulfilled") == 1 && test_number(world, slow, "fulfilled") == 0);
    test_embody(world, 12);
    assert_string_equal(test_doing(world, pack), "eat");
    assert_string_equal(test_doing(world, quick), "chew");
    assert_string_equal(test_doing(world, slow), "chew");
}

TEST(an_order_for_a_role_outranks_one_for_all_passes_through_a_subgroup_and_ends_with_its_step)
{
    wits_world *world = world_with(
        "  squad: {group: {}}\n"
        "  pack:\n    group: {roles: {watch: {for: scout}}}\n"
        "    brain: [{timeout: 1s, optional: true, parallel: [{order: graze}, {order: walk, to: watch}]}, idle]\n");
    const wits_entity pack = test_spawn(world, "pack", 0, 0), scout = test_recruit(world, pack, "scout", 0, 0);
    const wits_entity inner = test_recruit(world, test_recruit(world, pack, "squad", 0, 0), "beast", 0, 0);
    test_embody(world, 4);
    assert_name(test_membership(world, scout).goal, "walk");
    assert_name(test_membership(world, inner).goal, "graze");
    test_embody(world, 10);
    assert_int_equal(test_membership(world, scout).goal | test_membership(world, inner).goal, 0);
}

TEST(twenty_members_share_one_query_through_the_blackboard)
{
    wits_world *world = world_with("  sheep: {extends: beast, move: {}, blackboard: {own: place}, brain: [{wait_until: "
                                   "group.refuge.exists}, {set: {own: group.refuge}}, idle]}\n"
                                   "  fold: {group: {}}\n"
                                   "  pack:\n    group: {like: sheep}\n    blackboard: {refuge: place}\n"
                                   "    brain: [{find: {among: ring, radius: 12, consider: {east: {input: spot.x, "
                                   "from: -20, to: 20}}}, set: {refuge: spot}}, idle]\n"
                                   "level: {boxes: [{from: [-20, -1, -20], to: [20, 0, 20]}]}\n");
    const wits_entity pack = test_spawn(world, "pack", 0, 0), fold = test_recruit(world, pack, "fold", 0, 0);
    for (int i = 0; i < 20; i++)
        test_recruit(world, i % 2 ? pack : fold, "sheep", 0, 0);
    assert_int_equal(test_embody_counting(world, 20, WITS_EVENT_TOOK_SPOT, NULL), 1);
    for (uint32_t i = 0; i < 20; i++)
        assert_float_equal(test_value(world, test_one_of(world, "sheep", i), "own").as.place.point.x, 12, 0.2);
}

static const char *const DIVIDED =
    "  runners: {group: {members: scout}}\n"
    "  fighters: {faction: herd, group: {accepts: other.archetype != scout and other.health > 20}}\n"
    "  pack:\n    faction: herd\n    targeting: {score: -candidate.distance}\n    group: {delay: 0}\n    params: "
    "{parts: 2}\n"
    "    brain:\n      - wait_for: alarm\n"
    "      - {finish: first, parallel: [{form: runners}, {form: fighters, count: parts}, {wait_for: calm}]}\n";

static wits_entity divided_pack(wits_world *world)
{
    const wits_entity pack = test_spawn(world, "pack", 0, 0);
    for (int i = 0; i < 11; i++)
        test_recruit(world, pack, i < 6 ? "beast" : i < 8 ? "brute" : "scout", (float)i / 4, 0);
    test_embody(world, 1);
    assert_ok(wits_send_event(world, pack, "alarm", NULL));
    test_embody(world, 2);
    return pack;
}

TEST(an_alarm_forms_subgroups_and_calm_dissolves_them_leaving_no_orphan)
{
    wits_world *world = world_with(DIVIDED);
    const wits_entity pack = divided_pack(world);
    assert_int_equal(wits_take_census(world, pack).groups, 3);
    assert_int_equal(test_membership(world, test_one_of(world, "runners", 0)).size, 3);
    test_assert_hierarchy(world, 0);
    assert_ok(wits_send_event(world, pack, "calm", NULL));
    assert_int_equal(test_embody_counting(world, 2, WITS_EVENT_REMOVED, NULL), 3);
    assert_int_equal(wits_take_census(world, pack).groups, 0);
    assert_int_equal(wits_take_census(world, pack).agents, 11);
    test_assert_hierarchy(world, 0);
}

TEST(big_ones_are_spread_with_small_ones_in_support_and_losses_are_evened_out)
{
    wits_world *world = world_with(DIVIDED);
    const wits_entity pack = divided_pack(world), brute = test_one_of(world, "brute", 0);
    assert_true(test_membership(world, brute).group != test_membership(world, test_one_of(world, "brute", 1)).group);
    for (uint32_t i = 0; i < 2; i++)
        assert_int_equal(test_membership(world, test_one_of(world, "fighters", i)).size, 4);
    assert_ok(wits_set_number(world, brute, "health", 10));
    test_embody(world, 6);
    assert_true(test_membership(world, brute).group == pack);
    assert_float_equal(test_membership(world, test_one_of(world, "fighters", 0)).strength,
                       test_membership(world, test_one_of(world, "fighters", 1)).strength, 1);
}

TEST(subgroups_are_dealt_different_hostiles_and_keep_them)
{
    wits_world *world = world_with(DIVIDED);
    const wits_entity pack = divided_pack(world);
    wits_entity hunters[3], marks[3];
    for (int i = 0; i < 3; i++)
        hunters[i] = test_spawn(world, "hunter", (float)i, 4 + (float)i);
    assert_ok(wits_set_number(world, pack, "parts", 3));
    test_embody(world, 15);
    for (uint32_t i = 0; i < 3; i++)
        marks[i] = test_value(world, test_one_of(world, "fighters", i), "mark").as.entity;
    assert_true(marks[0] && marks[1] && marks[2] && marks[0] != marks[1] && marks[1] != marks[2] &&
                marks[0] != marks[2]);
    test_put(world, hunters[2], 1, 1);
    test_embody(world, 15);
    assert_true(test_value(world, pack, "target").as.entity == hunters[2]);
    for (uint32_t i = 0; i < 3; i++)
        assert_true(test_value(world, test_one_of(world, "fighters", i), "mark").as.entity == marks[i]);
}

TEST(each_group_has_its_own_pool_of_tokens)
{
    wits_world *world = world_with("  biter: {extends: beast, brain: {first_of: [{token: bite, do: idle}, idle]}}\n"
                                   "  pack: {group: {stock: {biter: 3}}}\ntokens: {bite: {per: group}}\n");
    test_spawn(world, "pack", 0, 0);
    test_spawn(world, "pack", 0, 0);
    test_spawn(world, "biter", 0, 0);
    test_spawn(world, "biter", 0, 0);
    assert_int_equal(test_embody_counting(world, 20, WITS_EVENT_TOOK_TOKEN, NULL), 4);
}

TEST(groups_outlast_new_data_and_a_group_that_is_gone_leaves_its_members_to_the_root)
{
    wits_world *world = world_with("  pack: {group: {stock: {beast: 3}}}\n  flock: {group: {stock: {scout: 2}}}\n");
    const wits_entity pack = test_spawn(world, "pack", 0, 0);
    test_spawn(world, "flock", 0, 0);
    test_embody(world, 2);
    assert_ok(wits_reload(
        world,
        wits_world_get_info(world_with("  pack: {group: {}}\n  top: {group: {}}\npopulation: {root: top}\n")).pack));
    test_embody(world, 2);
    test_assert_hierarchy(world, 0);
    assert_int_equal(test_membership(world, pack).size, 3);
    assert_true(test_membership(world, test_one_of(world, "scout", 1)).group == test_one_of(world, "top", 0));
    assert_ok(wits_reload(world, wits_world_get_info(world_with("")).pack));
    test_embody(world, 2);
    assert_int_equal(wits_world_get_info(world).entities, 5);
    assert_int_equal(wits_get_membership(world, test_one_of(world, "scout", 0), &(wits_membership){0}),
                     WITS_ERROR_NAME);
    assert_ok(wits_reload(world, wits_world_get_info(world_with("population: {}\n")).pack));
    test_assert_hierarchy(world, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_has_no_body_and_stands_in_the_middle_of_its_members),
        cmocka_unit_test(a_passport_is_checked_and_a_refusal_says_why),
        cmocka_unit_test(no_group_can_be_put_inside_itself_or_too_deep),
        cmocka_unit_test(a_role_keeps_to_its_limit_and_passes_on_when_a_holder_dies_is_trapped_or_is_tamed),
        cmocka_unit_test(a_holder_gives_way_only_to_one_who_is_fitter_by_the_margin),
        cmocka_unit_test(the_steps_of_a_group_s_plan_become_goals_that_each_member_plans_for_itself),
        cmocka_unit_test(an_order_for_a_role_outranks_one_for_all_passes_through_a_subgroup_and_ends_with_its_step),
        cmocka_unit_test(twenty_members_share_one_query_through_the_blackboard),
        cmocka_unit_test(an_alarm_forms_subgroups_and_calm_dissolves_them_leaving_no_orphan),
        cmocka_unit_test(big_ones_are_spread_with_small_ones_in_support_and_losses_are_evened_out),
        cmocka_unit_test(subgroups_are_dealt_different_hostiles_and_keep_them),
        cmocka_unit_test(each_group_has_its_own_pool_of_tokens),
        cmocka_unit_test(groups_outlast_new_data_and_a_group_that_is_gone_leaves_its_members_to_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
