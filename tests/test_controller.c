/* Agents act only through buttons, under the same rules as a player. */
#include "support/worlds.h"
#include "wits/tilemap.h"

#include <string.h>

#define KEEP "include: " WITS_ROOT "/scenarios/casts/keep.yaml\n"

static const char DUEL[] = KEEP "cast:\n"
                                "  guard: {archetype: guard, set: {loaves: 1}}\n"
                                "  victim: {archetype: raider, at: [0, 0, 6], set: {health: 1000}}\n"
                                "timeline: [{at: 5s, who: guard, set: {health: 30}}]\n";

enum {
    DUEL_TICKS = 300
};

TEST(one_brain_stands_guard_fights_or_eats_as_the_situation_asks)
{
    test_scenario(KEEP "cast:\n"
                       "  calm: {archetype: guard, at: [-100, 0, 0]}\n"
                       "  roused: {archetype: guard}\n"
                       "  hurt: {archetype: guard, at: [100, 0, 0], set: {health: 30, loaves: 1}}\n"
                       "  raider: {archetype: raider, at: [0, 0, 1]}\n"
                       "run: {duration: 1s}\n"
                       "expect: [{at_end: calm.doing(stand_guard) and roused.doing(attack) and hurt.doing(eat)}]\n");
}

TEST(a_sighting_ends_a_long_idle_in_the_same_tick)
{
    sandbox *game = test_sandbox(KEEP "cast: {guard: {archetype: guard}, raider: {archetype: raider, at: [0, 0, 2]}}\n"
                                      "timeline: [{at: 30s, who: raider, do: spawn}]\n");
    wits_world *world = sandbox_world(game);
    wits_entity guard = test_actor(game, "guard")->entity;
    test_play(game, 1);
    while (test_count_events(world, WITS_EVENT_SIGHTED, NULL) == 0) {
        assert_string_equal(test_doing(world, guard), "stand_guard");
        assert_true(wits_world_get_info(world).tick < 1200);
        test_play(game, 1);
    }
    assert_true(wits_world_get_info(world).tick > 900);
    assert_string_equal(test_doing(world, guard), "chase");
}

static void unplug(void *user, uint32_t actor, wits_input *input)
{
    (void)user, (void)actor;
    input->buttons = input->pressed = input->released = 0;
}

TEST(an_attack_is_presses_and_releases_and_harmless_when_unplugged)
{
    for (int plugged = 0; plugged < 2; plugged++) {
        sandbox *game = test_sandbox_of(&(sandbox_def){test_pack(DUEL), 1, .filter_input = plugged ? NULL : unplug});
        assert_ok(wits_set_trace(sandbox_world(game), 0, WITS_TRACE_CHANGES));
        uint32_t edges = 0;
        for (int tick = 0; tick < 140; tick++) {
            test_play(game, 1);
            wits_event record;
            for (uint32_t i = 0; wits_get_trace(sandbox_world(game), i, &record); i++)
                if (record.name == wits_name_of("use"))
                    assert_int_equal(record.type, edges++ % 2 ? WITS_TRACE_RELEASED : WITS_TRACE_PRESSED);
        }
        assert_true(edges >= 4);
        assert_int_equal(test_number_of(game, "victim", "health") < 1000, plugged);
    }
}

typedef struct tape {
    wits_input inputs[DUEL_TICKS];
    uint32_t next;
} tape;

static void record_input(void *user, uint32_t actor, wits_input *input)
{
    tape *t = user;
    if (actor == 0)
        t->inputs[t->next++] = *input;
}

static void replay_input(void *user, uint32_t actor, wits_input *input)
{
    tape *t = user;
    if (actor == 0)
        *input = t->inputs[t->next++];
}

/* All that the controller made of the first actor's input. */
static const char *deeds_of(sandbox *game)
{
    const char *deeds = "";
    for (int tick = 0; tick < DUEL_TICKS; tick++) {
        test_play(game, 1);
        uint32_t count;
        const sandbox_happening *happenings = sandbox_happenings(game, &count);
        char text[200];
        for (const sandbox_happening *h = happenings; h < happenings + count; h++)
            if (h->kind == SANDBOX_PRESSES || h->kind == SANDBOX_RELEASES || h->kind == SANDBOX_USES ||
                h->kind == SANDBOX_HITS)
                deeds = test_format("%s%d %s\n", deeds, tick, sandbox_describe(game, h, text, sizeof text));
    }
    return test_format("%sat %a, health %g and %g", deeds, (double)test_actor(game, "guard")->pose.position.z,
                       (double)test_number_of(game, "guard", "health"),
                       (double)test_number_of(game, "victim", "health"));
}

TEST(a_player_given_an_agent_s_inputs_does_the_same)
{
    static tape t;
    const char *deeds =
        deeds_of(test_sandbox_of(&(sandbox_def){test_pack(DUEL), 1, .filter_input = record_input, .user = &t}));
    assert_contains(deeds, "guard uses chew");
    assert_contains(deeds, "guard hits victim");
    const char *rest = strstr(DUEL, "set: {loaves");
    const wits_pack *brainless = test_pack(test_format("%.*sscript: idle, %s", (int)(rest - DUEL), DUEL, rest));
    t.next = 0;
    assert_string_equal(
        deeds_of(test_sandbox_of(&(sandbox_def){brainless, 1, .filter_input = replay_input, .user = &t})), deeds);
}

TEST(eating_selects_the_food_and_then_uses_it)
{
    test_scenario(KEEP "cast: {guard: {archetype: guard, set: {health: 30, loaves: 2}}}\n"
                       "run: {duration: 8s}\n"
                       "expect:\n"
                       "  - order: [guard presses take_bread, guard uses draw_bread, guard releases take_bread, guard "
                       "presses use, guard uses chew]\n"
                       "  - {happens: guard presses use, times: 1}\n"
                       "  - at_end: guard.health == 70 and guard.loaves == 1\n");
}

TEST(eating_without_food_heals_nothing)
{
    test_scenario(KEEP "cast:\n"
                       "  guard: {archetype: guard, set: {health: 30}}\n"
                       "  hopeful: {archetype: guard, set: {health: 30, item: bread}, script: eat}\n"
                       "run: {duration: 8s}\n"
                       "expect:\n"
                       "  - happens: hopeful presses use\n"
                       "  - always: guard.health == 30 and hopeful.health == 30 and hopeful.loaves == 0\n");
}

static const char RANGE[] =
    "buttons: [fire, reload]\n"
    "facts: {ammo: 3, reloading: false, shots: 0, fouls: 0}\n"
    "rules:\n"
    "  abilities:\n"
    "    shoot:\n"
    "      button: fire\n"
    "      requires: %s\n"
    "      overlaps: true\n"
    "      set: {ammo: ammo - 1, shots: shots + 1, fouls: 'fouls + if(reloading, 1, 0)'}\n"
    "      recover: 0.2s\n"
    "    load: {button: reload, at_start: {reloading: true}, windup: 1s, set: {ammo: 3}, at_end: {reloading: false}}\n"
    "archetypes:\n"
    "  gunner:\n"
    "    body: {}\n"
    "    brain: {with: {hold: fire}, do: [{wait: [0.1s, 2s]}, {press: reload}]}\n"
    "cast: {gunner: {archetype: gunner}}\n"
    "run: {duration: 300s}\n"
    "expect: [{at_end: gunner.shots > 100 and gunner.fouls %s}]\n";

TEST(a_rule_for_players_binds_agents_too)
{
    test_scenario(test_format(RANGE, "ammo > 0", "> 0"));
    test_scenario(test_format(RANGE, "ammo > 0 and not reloading", "== 0"));
}

TEST(an_action_that_bypasses_input_is_flagged)
{
    static const char yaml[] = "facts: {ammo: 0}\n"
                               "actions: {conjure: {}}\n"
                               "rules: {actions: {conjure: {set: {ammo: 9}}}}\n"
                               "archetypes: {wizard: {brain: [conjure, idle]}}\n"
                               "cast: {wizard: {archetype: wizard}}\n"
                               "run: {duration: 1s}\n"
                               "expect: [{happens: wizard cheats, times: 1}]\n";
    assert_contains(test_faults(test_cook(NULL, yaml)),
                    "test.yaml:3:34: warning: action 'conjure' changes facts without any input");
    test_scenario(yaml);
}

TEST(an_intent_may_only_give_input)
{
    assert_contains(
        test_faults(test_cook(NULL, "actions: {heal: {}}\nintents: {eat: [heal]}\narchetypes: {a: {brain: eat}}")),
        "test.yaml:2:17: ");
}

TEST(a_new_mechanic_reaches_agents_through_data_alone)
{
    test_scenario(KEEP "buttons: [throw]\n"
                       "facts: {bombs: 2}\n"
                       "rules:\n"
                       "  abilities:\n"
                       "    lob: {button: throw, requires: bombs > 0, windup: 0.5s, reach: 10, hit: {health: -50}, "
                       "set: {bombs: bombs - 1}}\n"
                       "intents: {bomb: [{face: target}, {press: throw}, {wait: 0.6s}]}\n"
                       "archetypes:\n"
                       "  grenadier: {extends: guard, brain: {when: target.visible, do: bomb}}\n"
                       "cast: {tom: {archetype: grenadier}, raider: {archetype: raider, at: [1, 0, 3]}}\n"
                       "run: {duration: 5s}\n"
                       "expect:\n"
                       "  - order: [tom uses lob, tom hits raider, tom uses lob, raider dies]\n"
                       "  - at_end: tom.bombs == 0 and not raider.exists\n");
}

/* A letter for each step: P and R at a press and a release, B for both, h while held, and a dot while up. */
static const char *edges_of(const char *brain)
{
    wits_world *world =
        test_world(test_format("buttons: [use]\narchetypes: {a: {body: {}, brain: [%s, idle]}}", brain));
    wits_entity agent = test_spawn(world, "a", 0, 0);
    char edges[7] = "";
    for (size_t i = 0; i + 1 < sizeof edges; i++) {
        test_steps(world, 1);
        wits_input input;
        assert_ok(wits_get_input(world, agent, &input));
        edges[i] = input.pressed ? "PB"[input.released] : input.released ? 'R' : ".h"[input.buttons];
    }
    return test_format("%s", edges);
}

TEST(buttons_go_down_and_up_as_asked)
{
    assert_string_equal(edges_of("{press: use}"), "PR....");
    assert_string_equal(edges_of("{press: use, for: 0.3s}"), "PhhR..");
    assert_string_equal(edges_of("{hold: use, timeout: 0.2s, optional: true}"), "PhR...");
    assert_string_equal(edges_of("{parallel: [{press: use, for: 0.4s}, {press: use, for: 0.2s}]}"), "PhhhR.");
}

TEST(two_presses_in_a_row_are_two_presses)
{
    test_scenario("buttons: [use]\n"
                  "archetypes: {a: {body: {}, brain: [{press: use}, {press: use}, idle]}}\n"
                  "cast: {a: {archetype: a}}\n"
                  "run: {duration: 1s}\n"
                  "expect: [{happens: a presses use, times: 2}, {happens: a releases use, times: 2}]\n");
}

TEST(a_blow_lands_only_on_a_foe_in_reach_in_the_arc_and_in_the_open)
{
    static const char *const cases[][2] = {{"raider, at: [0, 0, 1.9]", "85"},
                                           {"raider, at: [0, 0, 2.1]", "100"},
                                           {"raider, at: [0, 0, -1]", "100"},
                                           {"raider, at: [1, 0, 1.4]", "100"},
                                           {"guard, at: [0, 0, 1]", "100"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        test_scenario(test_format(
            KEEP "level: {boxes: [{from: [-5, 0, -5], to: [5, 0, 5]}, {from: [0.45, 0, 0.7], to: [0.55, 2, 0.7]}]}\n"
                 "cast: {a: {archetype: guard, script: strike}, b: {archetype: %s, script: idle}}\n"
                 "run: {duration: 1s}\n"
                 "expect: [{happens: a uses swing}, {at_end: b.health == %s}]\n",
            cases[i][0], cases[i][1]));
}

TEST(a_tile_map_s_wall_stops_a_blow_and_its_pits_and_curtains_do_not)
{
    for (uint32_t blocks = WITS_BLOCKS_NOTHING; blocks <= WITS_BLOCKS_BOTH; blocks++) {
        sandbox *game = test_sandbox(KEEP "cast:\n"
                                          "  a: {archetype: guard, script: strike}\n"
                                          "  b: {archetype: raider, at: [0, 0, 1.8], script: idle}\n");
        wits_tilemap map;
        wits_tilemap_defaults(&map, sizeof map);
        map.width = map.height = 20;
        map.cell_size = 0.5f;
        map.origin = (wits_vec3){-5.25f, 0, -5.25f};
        assert_ok(wits_set_tilemap(sandbox_world(game), &map));
        assert_ok(wits_fill_tilemap(sandbox_world(game), 0, 12, 20, 1, blocks));
        test_play(game, 30);
        assert_int_equal(test_number_of(game, "b", "health"), blocks == WITS_BLOCKS_BOTH ? 100 : 85);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_brain_stands_guard_fights_or_eats_as_the_situation_asks),
        cmocka_unit_test(a_sighting_ends_a_long_idle_in_the_same_tick),
        cmocka_unit_test(an_attack_is_presses_and_releases_and_harmless_when_unplugged),
        cmocka_unit_test(a_player_given_an_agent_s_inputs_does_the_same),
        cmocka_unit_test(eating_selects_the_food_and_then_uses_it),
        cmocka_unit_test(eating_without_food_heals_nothing),
        cmocka_unit_test(a_rule_for_players_binds_agents_too),
        cmocka_unit_test(an_action_that_bypasses_input_is_flagged),
        cmocka_unit_test(an_intent_may_only_give_input),
        cmocka_unit_test(a_new_mechanic_reaches_agents_through_data_alone),
        cmocka_unit_test(buttons_go_down_and_up_as_asked),
        cmocka_unit_test(two_presses_in_a_row_are_two_presses),
        cmocka_unit_test(a_blow_lands_only_on_a_foe_in_reach_in_the_arc_and_in_the_open),
        cmocka_unit_test(a_tile_map_s_wall_stops_a_blow_and_its_pits_and_curtains_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
