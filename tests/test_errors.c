/* What a designer is told of a faulty file. */
#include "support/worlds.h"

#include <string.h>

static const char SOUND[] = "buttons: [fire]\n"
                            "facts:\n"
                            "  health: {type: number, known: seen}\n"
                            "actions:\n"
                            "  shout: {params: {volume: 1}}\n"
                            "events: {alarm: place}\n"
                            "factions: {watch: {hostile: thieves}, thieves: {}}\n"
                            "routes: {round: {mode: loop, points: [[0, 0, 0], [5, 0, 0]]}}\n"
                            "subtrees: {flee: {wait: 1s}}\n"
                            "archetypes:\n"
                            "  person: {params: {nerve: 1}, blackboard: {alert: false}, ranks: {old: {nerve: 2}}}\n"
                            "  guard:\n"
                            "    extends: person\n"
                            "    faction: watch\n"
                            "    move: {speed: 3}\n"
                            "    senses: [sight]\n"
                            "    brain:\n"
                            "      first_of:\n"
                            "        - {when: self.health < nerve, do: flee}\n"
                            "        - {if: \"not target.visible\", cooldown: 2s, shout: {volume: 2}}\n"
                            "        - {on: alarm, do: [{press: fire}, {set: {alert: true}}]}\n"
                            "        - states: {walk: {patrol: round, then: rest}, rest: idle}\n"
                            "cast:\n"
                            "  bob: {archetype: guard, rank: old, set: {health: 5}}\n"
                            "rules: {dies_when: health <= 0}\n"
                            "expect: [{happens: bob presses fire}]\n";

/* What stands before a word, the word, and a slip for it of the same length. */
static const char *const SLIPS[][3] = {{"type: ", "number", "nubmer"},     {"known: ", "seen", "sene"},
                                       {"alarm: ", "place", "plaec"},      {"hostile: ", "thieves", "theives"},
                                       {"mode: ", "loop", "lopo"},         {"old: {", "nerve", "nevre"},
                                       {"faction: ", "watch", "wacth"},    {"move: {", "speed", "speeb"},
                                       {"self.", "health", "haelth"},      {"< ", "nerve", "Nerve"},
                                       {"do: ", "flee", "flea"},           {"target.", "visible", "visable"},
                                       {"\", ", "cooldown", "cooldwon"},   {"shout: {", "volume", "volmue"},
                                       {"{on: ", "alarm", "alram"},        {"press: ", "fire", "fier"},
                                       {"set: {", "alert", "alret"},       {"patrol: ", "round", "ruond"},
                                       {"then: ", "rest", "rset"},         {"rank: ", "old", "odl"},
                                       {"set: {", "health", "helath"},     {"dies_when: ", "health", "heatlh"},
                                       {"presses ", "fire", "frie"},       {"\n", "expect", "expcet"},
                                       {"extends: ", "person", "persno"},  {"archetype: ", "guard", "gaurd"},
                                       {"      ", "first_of", "frist_of"}, {"\n", "buttons", "buttnos"}};

/* Makes a slip in `text`, and returns how its message must begin. */
static const char *slip(char *text, size_t index)
{
    const char *found = strstr(SOUND, test_format("%s%s", SLIPS[index][0], SLIPS[index][1]));
    size_t offset = found ? (size_t)(found - SOUND) + strlen(SLIPS[index][0]) : 0;
    for (size_t i = 0; SLIPS[index][2][i]; i++)
        text[offset + i] = SLIPS[index][2][i];
    int line = 1;
    int column = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + 1;
    }
    return test_format("test.yaml:%d:%d: ", line, column);
}

static void assert_suggests(const char *faults, const char *place, size_t index)
{
    assert_contains(faults, place);
    const char *line = strstr(faults, place);
    assert_contains(test_format("%.*s", (int)strcspn(line, "\n"), line),
                    test_format("did you mean '%s'?", SLIPS[index][1]));
}

TEST(a_slip_gets_its_place_and_the_nearest_name)
{
    assert_string_equal(test_faults(test_cook(NULL, SOUND)), "");
    for (size_t i = 0; i < sizeof SLIPS / sizeof *SLIPS; i++) {
        char text[sizeof SOUND];
        memcpy(text, SOUND, sizeof text);
        const char *place = slip(text, i);
        const wits_cooked *cooked = test_cook(NULL, text);
        assert_suggests(test_faults(cooked), place, i);
        assert_null(wits_cooked_bytes(cooked, &(size_t){0}));
    }
}

TEST(all_slips_of_a_file_are_listed_in_one_run_in_order_and_once)
{
    /* The rest would hide others. */
    const char *places[23];
    char text[sizeof SOUND];
    memcpy(text, SOUND, sizeof text);
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        places[i] = slip(text, i);
    const char *faults = test_faults(test_cook(NULL, text));
    const char *line = faults;
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        assert_suggests(faults, places[i], i);
        assert_string_equal(test_format("%.*s", (int)strlen(places[i]), line), places[i]);
        line += strcspn(line, "\n") + 1;
    }
    assert_string_equal(line, "");
}

TEST(a_fault_that_archetypes_share_is_listed_once)
{
    static const char data[] = "events: {lead: entity}\n"
                               "archetypes:\n"
                               "  a: {blackboard: {leader: entity}, brain: {on: lead, set: {leader: lead}}}\n"
                               "  b: {extends: a}\n";
    assert_string_equal(test_faults(test_cook(NULL, data)),
                        "test.yaml:3:69: 'lead' is an event; react to it with 'on: lead', and read its value as "
                        "'event.lead'\n");
}

TEST(malformed_yaml_is_reported_with_its_likely_cause)
{
    static const char *const cases[][3] = {
        {"facts:\n\thealth: 1", ":2:1: ", "indent with spaces"},
        {"facts: {health: 1\nbuttons: [a]", ":2:8: ", "bracket at line 1, column 8 may be unclosed"},
        {"facts:\n  a: 1\n  a: 2", ":3:3: ", "'a' is given twice; the first is on line 2"},
        {"```yaml\nfacts: {}\n```", ":1:1: ", "Markdown fence"},
        {"description:\xc2\xa0x\nfacts: {}", ":2:6: ", "line 1 has a non-breaking space"},
        {"\ndescription: caf\xe9 noir", ":2:", "save the file as UTF-8"},
        {"facts: {}\n---\nbuttons: [a]", ":3:1: ", "one document"},
        {"rules:\n  dies_when: !alive", ":2:14: ", "write 'not'"},
        {"facts: *base", ":1:8: ", "no anchor called 'base'"},
        {"- facts", ":1:1: ", "a list"},
        {"run:\n  duration: 1,5", ":2:13: ", "'1,5'"},
        {"run: {duration: 2min}", ":1:17: ", "'2min'"},
        {"run: {rate: 2.5}", ":1:13: ", "2.5"},
        {"facts:\n  health: 1,5", ":2:11: ", "a decimal needs a point"},
        {"level: {boxes: [{from: [0, 0], to: [1, 1, 1]}]}", ":1:24: ", "[x, y, z]"},
        {"facts:\n  chill: \342\200\2235", ":2:10: ", "write '-' in place of this dash"},
        {"facts:\n  item: \342\200\234sword\342\200\235", ":2:9: ", "write a straight quote"},
        {"archetypes: {a: {brain: {repeat: 5s, wait: 1}}}", ":1:34: ", "'repeat' is a count"},
        {"archetypes: {a: {brain: {limit: 1.5, wait: 1}}}", ":1:33: ", "'limit' is a count"},
        {"archetypes: {a: {}}\ncast: {self: {archetype: a}}\nexpect: [{that: self.exists}]", ":2:8: ", "'self'"},
        {"archetypes: {'': {abstract: true}}\ncast: {bob: {}}", ":1:14: ", "a key cannot be empty"},
        {"cast: {bob: {}}", ":1:8: ", "'archetype'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *faults = test_faults(test_cook(NULL, cases[i][0]));
        assert_contains(faults, cases[i][1]);
        assert_contains(faults, cases[i][2]);
    }
}

TEST(files_as_other_editors_save_them_are_read_alike)
{
    static const char *const texts[] = {"\357\273\277facts:\r\n  gold: 7\r\narchetypes:\r\n  a: {}\r\n",
                                        "{\n\t\"facts\": {\"gold\": 7.0},\n\t\"archetypes\": {\"a\": {}}\n}",
                                        "---\ngame: &base {gold: 7}\nfacts: {<<: *base}\narchetypes: {a: {}}\n...\n"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        wits_world *world = test_world(texts[i]);
        assert_true(test_number(world, test_spawn(world, "a", 0, 0), "gold") == 7);
    }
}

TEST(what_can_never_run_is_a_warning)
{
    static const char *const cases[][2] = {
        {"[idle, fail]", "test.yaml:1:32: warning: this can never run"},
        {"{first_of: [{wait: 1}, idle]}", "test.yaml:1:48: warning: this can never run"},
        {"{states: {one: idle, two: idle}}", "test.yaml:1:46: warning: "}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const wits_cooked *cooked = test_cook(NULL, test_format("archetypes: {a: {brain: %s}}", cases[i][0]));
        assert_contains(test_faults(cooked), cases[i][1]);
        assert_non_null(test_open(cooked));
    }
}

TEST(data_that_would_swell_without_end_is_refused)
{
    const char *aliases = "game:\n  a0: &a0 [x, x]\n";
    const char *subtrees = "archetypes: {a: {brain: s40}}\nsubtrees:\n  s0: {wait: 1}\n";
    for (int i = 1; i <= 40; i++) {
        aliases = test_format("%s  a%d: &a%d [*a%d, *a%d]\n", aliases, i, i, i - 1, i - 1);
        subtrees = test_format("%s  s%d: [s%d, s%d]\n", subtrees, i, i - 1, i - 1);
    }
    char brackets[2000] = "game: ";
    memset(brackets + 6, '[', sizeof brackets - 7);
    assert_contains(test_faults(test_cook(NULL, aliases)), "aliases expand to over");
    assert_contains(test_faults(test_cook(NULL, subtrees)), "65536");
    assert_contains(test_faults(test_cook(NULL, brackets)), "nested over 100 levels");
}

TEST(cooking_in_one_call_gives_the_first_fault)
{
    wits_error error;
    assert_null(wits_cook_file(test_write("one.yaml", "\nfatcs: {}\nbutons: []"), &error));
    assert_contains(error.message, "one.yaml:2:1: unknown key 'fatcs'");
    assert_null(wits_cook_file(test_scratch("absent.yaml"), &error));
    assert_contains(error.message, "absent.yaml");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_gets_its_place_and_the_nearest_name),
        cmocka_unit_test(all_slips_of_a_file_are_listed_in_one_run_in_order_and_once),
        cmocka_unit_test(a_fault_that_archetypes_share_is_listed_once),
        cmocka_unit_test(malformed_yaml_is_reported_with_its_likely_cause),
        cmocka_unit_test(files_as_other_editors_save_them_are_read_alike),
        cmocka_unit_test(what_can_never_run_is_a_warning),
        cmocka_unit_test(data_that_would_swell_without_end_is_refused),
        cmocka_unit_test(cooking_in_one_call_gives_the_first_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
