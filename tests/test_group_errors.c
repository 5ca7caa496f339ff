/* What cook says of groups and populations that cannot work. */
#include "support/worlds.h"

#include <string.h>

/* `rest` begins on line 6, with more archetypes. It must have just this one fault. */
static void assert_fault(const char *rest, const char *fault)
{
    const char *faults = test_faults(
        test_cook(NULL, test_format("goals: [graze]\nfactions: {wild: {}, tame: {}}\narchetypes:\n"
                                    "  deer: {faction: wild, body: {}}\n  bear: {faction: wild, body: {}}\n%s",
                                    rest)));
    assert_contains(faults, fault);
    assert_string_equal(strchr(faults, '\n'), "\n");
}

TEST(a_cycle_of_groups_is_reported_where_it_closes)
{
    assert_fault("  a: {group: {stock: {b: 1}}}\n  b: {group: {stock: {a: 1}}}\n",
                 "test.yaml:7:23: 'a' would be inside itself, by way of this line of 'b'");
    assert_fault("  a: {group: {stock: {b: 1}}}\n  b: {group: {}, brain: {form: a}}\n",
                 "test.yaml:7:32: 'a' would be inside itself");
    assert_fault("  a: {group: {}, brain: {form: {subgroup: a, count: 2}}}\n", "'a' would be inside itself");
}

TEST(a_role_that_can_never_be_filled_is_reported)
{
    assert_fault("  a: {group: {members: deer, roles: {guard: {for: bear}}}}\n",
                 "test.yaml:6:38: 'a' can never fill the role 'guard': none of the archetypes that it is for can join "
                 "the group");
    assert_fault("  a: {faction: tame, group: {roles: {guard: {for: bear}}}}\n", "none of the archetypes");
    assert_fault("  a: {group: {roles: {guard: {limit: 0}}}}\n", "its limit is under 1");
    assert_fault("  a: {group: {roles: {guard: {able: false}}}}\n", "nobody is ever able");
    assert_fault("  a: {group: {roles: {all: {}, guard: {for: bear}}}}\n", "earlier roles with no limit take all");
    assert_fault("  a: {group: {roles: {guard: {for: baer}}}}\n", "did you mean 'bear'?");
}

TEST(what_only_a_group_or_a_director_can_do_is_refused_to_others)
{
    assert_fault("  a: {brain: {order: graze}}\n", "'a' cannot order, because it has no 'group' section");
    assert_fault("  a: {group: {}, brain: {spawn: deer}}\n", "'a' cannot spawn, because it lacks 'omniscient: true'");
    assert_fault("  a: {omniscient: true, brain: {spawn: deer}}\n", "the data has no 'population'");
    assert_fault("  a: {group: {}, brain: {check: self.position.watched}}\n", "'watched' is known only to");
    assert_fault("  a: {group: {}, move: {}}\n", "'a' is a group, which has no body and so no 'move'");
    assert_fault("  a: {group: {}}\n  b: {body: {}, brain: {check: group.target.exists}}\n",
                 "unknown value of a group 'target'");
}

TEST(slips_in_names_get_the_nearest)
{
    assert_fault("  a: {group: {}, brain: {order: grase}}\n", "did you mean 'graze'?");
    assert_fault("  a: {group: {roles: {guard: {}}}, brain: {order: graze, to: gaurd}}\n", "did you mean 'guard'?");
    assert_fault("  a: {group: {}, blackboard: {refuge: place}}\n  b: {brain: {check: group.refuje.exists}}\n",
                 "did you mean 'refuge'?");
    assert_fault("  a: {group: {stock: {dear: 2}}}\n", "did you mean 'deer'?");
    assert_fault("  a: {group: {}, brain: {form: deer}}\n", "unknown subgroup 'deer'");
}

TEST(members_that_could_not_stay_are_reported)
{
    assert_fault("  a: {faction: tame, group: {stock: {deer: 2}}}\n", "'deer' is not of the faction of 'a'");
    assert_fault("  a: {group: {members: deer}}\ncast: {a: {archetype: a}, b: {archetype: bear, group: a}}\n",
                 "'b' cannot join 'a': its 'members' and 'stock' lack this archetype");
    assert_fault("  a: {group: {}}\ncast: {b: {archetype: bear, group: a}, a: {archetype: a}}\n",
                 "it must come earlier");
    assert_fault("  p: {viewer: {}}\n  a: {group: {stock: {p: 1}}}\n", "'p' cannot be spawned: it is a player");
}

TEST(a_population_that_makes_no_sense_is_reported)
{
    assert_fault("population: {root: deer}\n", "the root needs 'group: {}'");
    assert_fault("  a: {group: {stock: {deer: 1}}}\npopulation: {root: a}\n", "the root has no 'stock'");
    assert_fault("  p: {viewer: {}}\npopulation: {full_within: 90, reduced_within: 50}\n",
                 "'full_within' cannot be more than 'reduced_within'");
    assert_fault("population: {full_within: 90}\n", "warning: no archetype has a 'viewer'");
    assert_fault("  p: {viewer: {}}\npopulation: {each_player: deer}\n",
                 "a player's director needs 'omniscient: true'");
    assert_fault("population: {regions: {r: {from: [0, 0, 0], to: [50, 0, 50], density: 5, spawns: {deer: 1}}}}\n",
                 "too small to hold anything");
    assert_fault("population: {regions: {r: {from: [0, 0, 0], to: [5000, 0, 0], density: 5, spawns: {deer: 1}}}}\n",
                 "has no area");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cycle_of_groups_is_reported_where_it_closes),
        cmocka_unit_test(a_role_that_can_never_be_filled_is_reported),
        cmocka_unit_test(what_only_a_group_or_a_director_can_do_is_refused_to_others),
        cmocka_unit_test(slips_in_names_get_the_nearest),
        cmocka_unit_test(members_that_could_not_stay_are_reported),
        cmocka_unit_test(a_population_that_makes_no_sense_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
