/* Disguises, and attitudes that differ from one observer to the next. */
#include "support/herds.h"

static wits_world *manor(void)
{
    return test_world(
        "facts: {outfit: {default: livery, known: seen}, item: {default: tray, known: seen}}\n"
        "factions: {house: {hostile: spies}, spies: {}, guests: {}}\n"
        "stimuli: {stab: {sense: damage, alarm: 1, reveals: true}}\n"
        "archetypes:\n"
        "  spy: {faction: spies, body: {disguise: \"if(outfit == 'livery', 'house', none)\"}}\n"
        "  guest: {faction: guests, body: {}}\n"
        "  footman: {faction: house, senses: [sight: {angle: 360, far: 10}]}\n"
        "  guard:\n    extends: footman\n    params: {shrewd: false}\n    awareness: {time: 0.5, close_gain: 1}\n"
        "    senses: [sight: {angle: 360, far: 10, sees: [hostile, neutral]}, damage]\n"
        "    regards: >\n"
        "      if(candidate.item == 'knife' or candidate.position.zone == vault or candidate.grudge > 0 or\n"
        "         (shrewd and candidate.archetype == spy) or (candidate.hostile and candidate.detected), 'hostile', "
        "none)\n"
        "  staff: {faction: house, group: {}}\n"
        "level: {zones: [{kind: grounds, at: [0, 0, 0], radius: 90}, {kind: vault, from: [4, 0, -2], to: [8, 3, "
        "2]}]}\n");
}

static wits_entity target_of(const wits_world *world, wits_entity entity)
{
    return test_alertness(world, entity).target;
}

TEST(a_disguise_passes_until_it_is_dropped_and_only_the_shrewd_see_through_it)
{
    wits_world *world = manor();
    const wits_entity spy = test_spawn(world, "spy", 0, 3), footman = test_spawn(world, "footman", 0, 0);
    const wits_entity guard = test_spawn(world, "guard", 1, 0), shrewd = test_spawn(world, "guard", 2, 0);
    assert_ok(wits_set_bool(world, shrewd, "shrewd", true));
    test_steps(world, 20);
    assert_true(test_memory_of(world, footman, spy).visible && !target_of(world, footman) && !target_of(world, guard));
    assert_true(target_of(world, shrewd) == spy);
    test_set_name(world, spy, "outfit", "rags");
    test_steps(world, 8);
    assert_true(target_of(world, footman) == spy && target_of(world, guard) == spy);
    test_set_name(world, spy, "outfit", "livery");
    test_steps(world, 8);
    assert_true(!target_of(world, footman) && target_of(world, guard) == spy);
}

TEST(an_item_a_zone_or_a_blow_turns_a_guard_and_its_meter_then_starts_from_nothing)
{
    for (int offence = 0; offence < 3; offence++) {
        wits_world *world = manor();
        const wits_entity guest = test_spawn(world, offence ? "spy" : "guest", 0, 3),
                          guard = test_spawn(world, "guard", 0, 0);
        assert_ok(wits_set_trace(world, guard, WITS_TRACE_CHANGES));
        test_steps(world, 20);
        if (offence == 0)
            test_set_name(world, guest, "item", "knife");
        else if (offence == 1)
            test_put(world, guest, 6, 0);
        else
            assert_true(wits_emit_stimulus(
                world, &(wits_stimulus){sizeof(wits_stimulus), 1, "stab", guest, guard, {.frame = WITS_NOWHERE}}));
        wits_event record;
        assert_int_equal(test_embody_counting(world, 3, WITS_TRACE_REGARDS, &record), 1);
        assert_name(record.name, "hostile");
        assert_int_equal(target_of(world, guard) == guest, offence == 2);
        test_steps(world, 5);
        assert_true(target_of(world, guard) == guest);
    }
}

TEST(what_a_guard_does_not_see_does_not_turn_him)
{
    wits_world *world = manor();
    const wits_entity spy = test_spawn(world, "spy", 0, 3), guard = test_spawn(world, "guard", -8, 0);
    test_steps(world, 10);
    test_put(world, spy, 6, 0);
    test_set_name(world, spy, "item", "knife");
    test_steps(world, 20);
    test_set_name(world, spy, "item", "tray");
    test_put(world, spy, 0, 3);
    test_steps(world, 20);
    assert_false(target_of(world, guard));
}

TEST(a_comrade_s_word_blows_one_spy_s_cover_and_not_another_s)
{
    wits_world *world = manor();
    const wits_entity staff = test_spawn(world, "staff", 0, 0), far = test_recruit(world, staff, "guard", -50, 0);
    const wits_entity caught = test_spawn(world, "spy", 6, 0), other = test_spawn(world, "spy", 0, 3);
    const wits_entity hidden = test_spawn(world, "spy", 0, 40), near = test_recruit(world, staff, "guard", 0, 0);
    test_steps(world, 20);
    assert_true(target_of(world, near) == caught && target_of(world, far) == caught);
    assert_true(!test_memory_of(world, far, other).entity && !test_memory_of(world, near, hidden).entity);
    test_put(world, caught, -48, 0);
    test_steps(world, 10);
    assert_true(target_of(world, far) == caught && test_number(world, near, "threats") == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disguise_passes_until_it_is_dropped_and_only_the_shrewd_see_through_it),
        cmocka_unit_test(an_item_a_zone_or_a_blow_turns_a_guard_and_its_meter_then_starts_from_nothing),
        cmocka_unit_test(what_a_guard_does_not_see_does_not_turn_him),
        cmocka_unit_test(a_comrade_s_word_blows_one_spy_s_cover_and_not_another_s),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
