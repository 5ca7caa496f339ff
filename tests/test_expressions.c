/* The expression language, as a brain evaluates it. */
#include "support/worlds.h"

#include <math.h>
#include <string.h>

static const char DATA[] =
    "facts:\n"
    "  health: {default: 80, known: seen}\n"
    "  mood: {default: calm, one_of: [calm, angry], known: seen}\n"
    "  gold: 5\n"
    "  doom: {default: 1, known: omniscient}\n"
    "events: {result: %s}\n"
    "factions: {us: {hostile: them}, them: {}}\n"
    "cast:\n"
    "  me: {archetype: agent, at: [1, 0, 2], rank: old}\n"
    "  foe: {archetype: other, at: [4, 0, 6], facing: 90, set: {health: 30, gold: 9, mood: angry}}\n"
    "archetypes:\n"
    "  other: {faction: them, body: {radius: 0.4}}\n"
    "  agent:\n"
    "    faction: us\n"
    "    omniscient: %s\n"
    "    params: {two: 2, zero: 0, up: {type: vector, default: [0, 1, 0]}, spot: [1, 0, 12], sure: true}\n"
    "    ranks: {old: {two: 2}}\n"
    "    blackboard: {unset: place, nobody: entity}\n"
    "    senses: [{sight: {angle: 360}}]\n"
    "    brain:\n"
    "      - wait_until: target.visible\n"
    "      - emit: result\n"
    "        value: |-\n"
    "          %s\n"
    "      - idle\n";

static wits_value evaluate_as(const char *omniscient, const char *type, const char *expression)
{
    wits_world *world = test_world(test_format(DATA, type, omniscient, expression));
    wits_spawn_cast(world, "me", 0);
    wits_spawn_cast(world, "foe", 0);
    wits_event event = {0};
    for (int i = 0; i < 50 && event.type == 0; i++) {
        test_steps(world, 1);
        test_count_events(world, WITS_EVENT_EMITTED, &event);
    }
    assert_int_equal(event.type, WITS_EVENT_EMITTED);
    return event.value;
}

static void number_is(const char *expression, float wanted)
{
    float got = evaluate_as("false", "number", expression).as.number;
    if (!(fabsf(got - wanted) <= 1e-4f * fmaxf(1, fabsf(wanted))))
        fail_msg("%s is %g, not %g", expression, (double)got, (double)wanted);
}

/* Conditions and values are compiled differently, so each is tried as both. */
static void holds(const char *expression)
{
    if (evaluate_as("false", "bool", expression).as.number != 1 ||
        evaluate_as("false", "bool", test_format("not (%s)", expression)).as.number != 0)
        fail_msg("%s does not hold", expression);
    number_is(test_format("if(%s, 3, 4)", expression), 3);
}

static void point_is(const char *type, const char *expression, float x, float y, float z)
{
    wits_vec3 got = evaluate_as("false", type, expression).as.vector;
    if (!(fabsf(got.x - x) + fabsf(got.y - y) + fabsf(got.z - z) < 1e-4f))
        fail_msg("%s is [%g, %g, %g]", expression, (double)got.x, (double)got.y, (double)got.z);
}

static void refused(const char *expression, const char *message)
{
    const wits_cooked *cooked = test_cook(NULL, test_format(DATA, "bool", "false", expression));
    assert_contains(test_faults(cooked), message);
    assert_null(wits_cooked_bytes(cooked, &(size_t){0}));
}

TEST(arithmetic_has_the_usual_precedence)
{
    number_is("1 + two * 3", 7);
    number_is("(1 + two) * 3", 9);
    number_is("10 - two - 3", 5);
    number_is("12 / two / 3", 2);
    number_is("-two * -3 + +1", 7);
    number_is("1.5e2 + .5", 150.5f);
    number_is("250ms + 2s", 2.25f);
}

TEST(no_sum_gives_infinity_or_nan)
{
    number_is("1 / zero", 0);
    number_is("sqrt(-two)", 0);
    number_is("1e18 * 1e18 * 1e18", 1e18f);
    number_is("angle(up * 0, up)", 0);
    point_is("vector", "up / zero", 0, 0, 0);
    point_is("vector", "direction(spot, spot)", 0, 0, 0);
}

TEST(functions_of_numbers)
{
    number_is("min(two, 1) + max(two, 10)", 11);
    number_is("clamp(two, 3, 5)", 3);
    number_is("clamp(two, 0, 1)", 1);
    number_is("clamp(two, 0, 5)", 2);
    number_is("abs(-two) + floor(-1.5) + sqrt(81)", 9);
    number_is("if(two > 2, 1, if(sure, 2, 3))", 2);
    holds("random() >= 0 and random() < 1 and random() != random()");
}

TEST(a_draw_does_not_depend_on_comments_or_layout)
{
    float draws[2];
    for (int i = 0; i < 2; i++) {
        wits_world *world = test_world(test_format("%sarchetypes: {a: {blackboard: {x: 0, y: 0}, brain: [%*s"
                                                   "{set: {x: random(), y: random()}}, idle]}}",
                                                   i ? "# a note\n" : "", i, ""));
        wits_entity agent = test_spawn(world, "a", 0, 0);
        test_steps(world, 1);
        draws[i] = test_number(world, agent, "x");
        assert_true(draws[i] != test_number(world, agent, "y"));
    }
    assert_true(draws[0] == draws[1]);
}

TEST(comparisons_and_logic)
{
    holds("two < 3 and two <= 2 and two > 1 and two >= 2 and two == 2 and two != 3");
    holds("not two < 2 and not two > 2 and not two != 2 and not two <= 1 and not two >= 3");
    holds("3 > two and 2 >= two and 1 < two and 2 <= two and 2 == two and zero < two and -zero == 0");
    holds("sure or sure and not sure");
    holds("not ((sure or sure) and not sure)");
    holds("not sure or not (zero > 0 or two < 0) and sure");
    holds("sure == true and (two > 1) != false");
}

TEST(names_and_entities_compare)
{
    holds("mood == calm and mood != angry and 'calm' == mood and target.mood == angry and target.mood != mood");
    holds("self.rank == old and self.faction == us and self.archetype == agent and target.archetype == other");
    holds("nobody == none and target != none and target != self and target == target and not nobody.exists");
}

TEST(places_and_vectors)
{
    point_is("place", "spot + up * two", 1, 2, 12);
    point_is("place", "spot - [1, 1, two]", 0, -1, 10);
    point_is("place", "if(sure, target, spot)", 4, 0, 6);
    point_is("vector", "target - self", 3, 0, 4);
    point_is("vector", "-up / two + 3 * up", 0, 2.5f, 0);
    point_is("vector", "direction(self, target)", 0.6f, 0, 0.8f);
    point_is("vector", "target.forward", 1, 0, 0);
    number_is("(target.position - self.position).length", 5);
    number_is("spot.distance + distance(self, target) + target.distance", 20);
    number_is("spot.x + spot.y * 10 + spot.z * 100 + up.y", 1202);
    number_is("angle(self.forward, up)", 90);
    number_is("target.bearing", 36.8699f);
}

TEST(what_is_nowhere_or_nobody_is_far_away)
{
    holds("spot.exists and not unset.exists and not (unset + up).exists and not nobody.position.exists");
    number_is("unset.distance", 1e9f);
    number_is("distance(nobody, self)", 1e9f);
    number_is("nobody.health", 0);
}

TEST(seen_facts_are_read_from_memory)
{
    number_is("target.health + health + self.gold", 115);
    holds("target.hostile and target.faction == them and target.age == 0 and self.enemies_in_sight == 1");
}

TEST(a_brain_cannot_read_what_its_agent_cannot_know)
{
    refused("target.gold > 1", "an agent cannot know another's 'gold'; declare the fact with 'known: seen'");
    refused("target.two > 1", "an agent cannot know another's 'two'");
    refused("target.target.exists", "an agent cannot know another's 'target'");
    refused("foe.health > 1", "a brain cannot know of 'foe' by name");
    refused("distance(self, foe) > 1", "a brain cannot know of 'foe' by name");
    refused("actual(target).health > 1", "only an archetype with 'omniscient: true' may use actual()");
    refused("doom > 0", "'doom' is known only to an archetype with 'omniscient: true'");
    refused("self.doom > 0", "'doom' is known only to");
}

TEST(an_omniscient_brain_reads_the_truth)
{
    assert_true(evaluate_as("true", "number", "foe.gold + actual(target).gold + doom").as.number == 19);
}

TEST(type_errors_say_what_was_found)
{
    refused("two", "but 'two' is a number");
    refused("target", "add .exists to test it");
    refused("sure + 1 > 0", "expected a number, a vector or a place");
    refused("mood < 3", "expected a number");
    refused("spot == spot", "for places use distance()");
    refused("min(1) > 0", "min takes 2 values, not 1");
    refused("two.x > 0", "an entity, a place or a vector before the dot");
    refused("mood == clam", "did you mean 'calm'?");
    refused("sqr(4) > 0", "did you mean 'sqrt'?");
    refused("up.lenght > 0", "did you mean 'length'?");
}

TEST(habits_from_other_languages_are_named)
{
    refused("sure && sure", "write 'and' in place of '&&'");
    refused("two = 2", "write '==' in place of '='");
    refused("!sure", "write 'not' in place of '!'");
    refused("1 < two < 3", "comparisons do not chain");
    refused("two > 1,5", "a decimal needs a point, not a comma");
    refused("(two > 1", "the expression ends where ')' should follow");
    refused("mood == 'calm", "this quote is never closed");
    refused("two \xe2\x80\x93 1 > 0", "write '-' in place of this dash");
    refused("self.rank == \xe2\x80\x98old\xe2\x80\x99", "write a straight quote");
    refused("self.rank ==\xc2\xa0old", "this is a non-breaking space");
    refused("two > 1e30", "within 1e18");
}

TEST(an_expression_beyond_the_limits_is_refused)
{
    char brackets[1001] = {0};
    memset(brackets, '(', sizeof brackets - 1);
    refused(brackets, "nested too deeply");
    const char *sum = "two";
    for (int i = 0; i < 40; i++)
        sum = test_format("two + (%s)", sum);
    refused(test_format("%s > 0", sum), "too deeply");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_has_the_usual_precedence),
        cmocka_unit_test(no_sum_gives_infinity_or_nan),
        cmocka_unit_test(functions_of_numbers),
        cmocka_unit_test(a_draw_does_not_depend_on_comments_or_layout),
        cmocka_unit_test(comparisons_and_logic),
        cmocka_unit_test(names_and_entities_compare),
        cmocka_unit_test(places_and_vectors),
        cmocka_unit_test(what_is_nowhere_or_nobody_is_far_away),
        cmocka_unit_test(seen_facts_are_read_from_memory),
        cmocka_unit_test(a_brain_cannot_read_what_its_agent_cannot_know),
        cmocka_unit_test(an_omniscient_brain_reads_the_truth),
        cmocka_unit_test(type_errors_say_what_was_found),
        cmocka_unit_test(habits_from_other_languages_are_named),
        cmocka_unit_test(an_expression_beyond_the_limits_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
