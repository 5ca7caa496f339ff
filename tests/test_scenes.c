/* Scenes, possession, planted memories, the clock, and storing an agent. */
#include "support/herds.h"
#include "wits/scenes.h"

static const char *data_with(const char *scenes)
{
    return test_format(
        "buttons: [aim]\nactions: {bow: {}}\ntokens: {post: {per: world}}\nfacts: {health: 100}\n"
        "factions: {watch: {hostile: thieves}, thieves: {}}\nstimuli: {clang: {}}\nmodifiers: {absorbed: {senses: "
        "{hearing: 0}}}\n"
        "subtrees:\n  pause: {params: {seconds: number}, with: {impair: absorbed}, wait: seconds}\n"
        "  hurry: {params: {to: place}, timeout: 0.5s, move_to: to}\n"
        "archetypes:\n  thief: {faction: thieves, body: {}}\n  statue: {body: {}}\n  squad: {group: {}}\n"
        "  guard:\n    faction: watch\n    move: {}\n    senses: [sight: {far: 10}, hearing]\n    memory: {span: 100}\n"
        "    params: {zeal: 1}\n    ranks: {chief: {zeal: 2}}\n    blackboard: {grudges: 0}\n"
        "    scenes: {can: [%s], urgency: \"if(target.exists, 5, 0)\"}\n"
        "    brain: {name: duty, first_of: [{token: post, with: {hold: aim}, do: idle}, idle]}\n"
        "level: {boxes: [{from: [-9, -1, -9], to: [9, 0, 9]}, {from: [20, -1, 0], to: [25, 0, 5]}]}\n",
        scenes);
}

typedef struct stage {
    wits_world *world;
    wits_entity guard, thief;
} stage;

static stage set_stage(void)
{
    wits_world *world = test_world(data_with("pause, hurry, move_to, face, bow"));
    const stage s = {world, test_spawn(world, "guard", 0, 0), test_spawn(world, "thief", 30, 0)};
    test_steps(world, 4);
    return s;
}

static uint32_t push(stage s, const char *scene, float priority, float number)
{
    wits_scene_def def;
    wits_scene_defaults(&def, sizeof def);
    def.scene = scene;
    def.priority = priority;
    def.number = number;
    def.at = (wits_place){{number, 0, 2}, 0};
    return wits_push_scene(s.world, s.guard, &def);
}

static bool holds(stage s, wits_claim_kind kind)
{
    wits_claim claim;
    for (uint32_t i = 0; wits_get_claim(s.world, s.guard, i, &claim); i++)
        if (claim.kind == kind)
            return true;
    return false;
}

/* The one scene that ends within so many steps. */
static wits_event await_end(stage s, uint32_t steps)
{
    wits_event event;
    assert_int_equal(test_await(s.world, steps, s.guard, WITS_EVENT_SCENE_ENDED, &event), 1);
    return event;
}

TEST(a_scene_releases_the_brain_s_claims_ignores_noise_and_gives_the_brain_back)
{
    const stage s = set_stage();
    assert_true(holds(s, WITS_CLAIM_TOKEN) && holds(s, WITS_CLAIM_BUTTON));
    const uint32_t ticket = push(s, "pause", 0, 1);
    test_steps(s.world, 2);
    assert_true(wits_has_scene(s.world, s.guard, ticket) && !holds(s, WITS_CLAIM_TOKEN) &&
                !holds(s, WITS_CLAIM_BUTTON));
    test_emit(s.world, "clang", 0, 1, 0, 0);
    const wits_event end = await_end(s, 13);
    assert_true(end.ticket == ticket && end.reason == WITS_REASON_NONE && !wits_has_scene(s.world, s.guard, ticket));
    assert_true(holds(s, WITS_CLAIM_TOKEN) && holds(s, WITS_CLAIM_BUTTON) &&
                !test_alertness(s.world, s.guard).clue_sense);
}

TEST(one_that_cannot_be_carried_out_fails_with_its_reason)
{
    const stage s = set_stage();
    push(s, "move_to", 0, 22);
    assert_int_equal(await_end(s, 5).reason, WITS_REASON_UNREACHABLE);
    push(s, "move_to", 0, 15);
    assert_int_equal(await_end(s, 5).reason, WITS_REASON_GOAL_OFF_MESH);
    push(s, "hurry", 0, 5);
    assert_int_equal(await_end(s, 8).reason, WITS_REASON_TIMEOUT);
    assert_true(wits_push_scene(s.world, s.guard,
                                &(wits_scene_def){sizeof(wits_scene_def), 0, "face", .at.frame = WITS_NOWHERE}));
    assert_int_equal(await_end(s, 2).reason, WITS_REASON_NOWHERE);
    assert_int_equal(push(s, "dance", 0, 0), 0);
    assert_string_equal(wits_world_error(s.world)->message, "there is no scene of this archetype called 'dance'");
    for (int i = 0; i < 5; i++)
        assert_int_equal(push(s, "pause", 0, 1) != 0, i < 4);
    assert_int_equal(wits_world_error(s.world)->result, WITS_ERROR_FULL);
}

TEST(a_scene_about_another_follows_it_unseen)
{
    const stage s = set_stage();
    assert_true(wits_push_scene(
        s.world, s.guard, &(wits_scene_def){sizeof(wits_scene_def), 0, "face", s.thief, {.frame = WITS_NOWHERE}}));
    for (int side = -1; side <= 1; side += 2) {
        wits_input input;
        test_put(s.world, s.thief, 30 * (float)side, 0);
        test_steps(s.world, 1);
        assert_ok(wits_get_input(s.world, s.guard, &input));
        assert_float_equal(input.look.x, side, 1e-4);
    }
}

TEST(the_highest_plays_first_equals_wait_their_turn_and_urgency_outranks_the_low)
{
    const stage s = set_stage();
    const uint32_t first = push(s, "pause", 1, 1), second = push(s, "pause", 1, 0.5f);
    test_steps(s.world, 5);
    const uint32_t urgent = push(s, "pause", 9, 0.3f);
    assert_int_equal(await_end(s, 6).ticket, urgent);
    assert_int_equal(await_end(s, 10).ticket, first);
    test_put(s.world, s.thief, 0, 5);
    assert_int_equal(test_await(s.world, 20, s.guard, WITS_EVENT_SCENE_ENDED, NULL), 0);
    assert_string_equal(test_doing(s.world, s.guard), "duty");
    test_put(s.world, s.thief, 30, 0);
    assert_ok(wits_erase_memory(s.world, s.guard, s.thief));
    assert_int_equal(await_end(s, 8).ticket, second);
}

TEST(every_ticket_ends_once_however_the_scene_is_cut_short)
{
    static const wits_reason reasons[] = {WITS_REASON_CANCELLED, WITS_REASON_DESPAWNED, WITS_REASON_RELOADED};
    for (int how = 0; how < 4; how++) {
        const stage s = set_stage();
        const uint32_t ticket = push(s, "bow", 0, 0);
        test_steps(s.world, 2);
        assert_ok(how == 0   ? wits_cancel_scene(s.world, s.guard, ticket)
                  : how == 1 ? wits_despawn(s.world, s.guard)
                  : how == 2 ? wits_set_archetype(s.world, s.guard, "statue")
                             : wits_reload(s.world, test_pack(data_with("pause"))));
        test_steps(s.world, 1);
        wits_event end;
        assert_int_equal(test_count_events(s.world, WITS_EVENT_ACTION_ABORTED, NULL), 1);
        assert_int_equal(test_count_events(s.world, WITS_EVENT_SCENE_ENDED, &end), 1);
        assert_true(end.ticket == ticket && (how < 3 ? end.reason == reasons[how] : end.reason != WITS_REASON_NONE));
        assert_int_equal(wits_cancel_scene(s.world, s.guard, ticket), WITS_ERROR_GONE);
    }
}

TEST(a_possessed_agent_lets_go_of_everything_goes_on_sensing_and_resumes_when_released)
{
    const stage s = set_stage();
    assert_ok(wits_set_possessed(s.world, s.guard, true));
    test_put(s.world, s.thief, 0, 5);
    test_steps(s.world, 5);
    wits_input input;
    assert_ok(wits_get_input(s.world, s.guard, &input));
    assert_true(!wits_get_claim(s.world, s.guard, 0, &(wits_claim){0}) && input.buttons == 0);
    assert_true(test_alertness(s.world, s.guard).target == s.thief);
    assert_ok(wits_set_possessed(s.world, s.guard, false));
    test_steps(s.world, 4);
    assert_true(holds(s, WITS_CLAIM_TOKEN));
}

TEST(a_memory_can_be_planted_at_a_false_place_and_all_can_be_erased)
{
    const stage s = set_stage();
    assert_ok(wits_plant_memory(s.world, s.guard, s.thief, &(wits_place){{-5, 0, -5}, 0}));
    test_emit(s.world, "clang", 0, 1, 0, 0);
    test_steps(s.world, 3);
    assert_true(test_alertness(s.world, s.guard).target == s.thief &&
                test_alertness(s.world, s.guard).awareness == WITS_ALERT);
    assert_float_equal(test_memory_of(s.world, s.guard, s.thief).position.x, -5, 0);
    assert_ok(wits_plant_memory(s.world, s.guard, s.thief, NULL));
    assert_float_equal(test_memory_of(s.world, s.guard, s.thief).position.x, 30, 0);
    assert_ok(wits_erase_memory(s.world, s.guard, 0));
    test_steps(s.world, 3);
    const wits_alertness after = test_alertness(s.world, s.guard);
    assert_true(!after.target && !after.clue_sense && after.awareness == WITS_UNAWARE);
    assert_int_equal(wits_plant_memory(s.world, s.thief, s.guard, NULL), WITS_ERROR_TYPE);
}

TEST(a_schedule_follows_the_clock_that_the_game_sets_and_wraps_at_midnight)
{
    wits_world *world = test_world("archetypes: {monk: {brain: {schedule: {22: {name: sleep, do: idle}, \"6:30\": "
                                   "{name: pray, wait: 1s}, 9: {name: toil, do: idle}}}}}\n");
    const wits_entity monk = test_spawn(world, "monk", 0, 0);
    static const struct {
        float hour;
        const char *doing;
    } cases[] = {{0, "sleep"}, {6.4f, "sleep"}, {6.5f, "pray"}, {21.9f, "toil"}, {23, "sleep"}};
    for (size_t i = 0; i < 5; i++) {
        assert_ok(wits_set_hour(world, cases[i].hour, 0));
        test_steps(world, 25);
        assert_string_equal(test_doing(world, monk), cases[i].doing);
    }
    assert_ok(wits_set_hour(world, 23, 24));
    test_steps(world, 80);
    assert_float_equal(wits_get_hour(world), 7, 1e-3);
    assert_int_equal(wits_set_hour(world, 24, 1), WITS_ERROR_ARGUMENT);
    assert_contains(test_faults(test_cook(NULL, "archetypes: {a: {brain: {schedule: {noon: idle}}}}")),
                    "1:37: 'noon' is no time of day");
}

TEST(a_stored_agent_comes_back_with_its_memory_values_home_and_group_even_under_new_data)
{
    const stage s = set_stage();
    const wits_entity squad = test_spawn(s.world, "squad", 0, 0), mate = test_recruit(s.world, squad, "statue", 0, 0);
    assert_ok(wits_join(s.world, s.guard, squad));
    assert_ok(wits_set_rank(s.world, s.guard, "chief"));
    assert_ok(wits_set_number(s.world, s.guard, "grudges", 3));
    test_put(s.world, s.guard, 2, 2);
    test_put(s.world, s.thief, 2, 7);
    test_steps(s.world, 3);
    size_t size;
    char bytes[8192];
    assert_int_equal(wits_store_agent(s.world, s.guard, NULL, 0, &size), WITS_ERROR_FULL);
    assert_ok(wits_store_agent(s.world, s.guard, bytes, sizeof bytes, &size));
    assert_ok(wits_despawn(s.world, s.guard));
    test_put(s.world, s.thief, 30, 0);
    assert_ok(wits_reload(s.world, test_pack(data_with("pause"))));
    test_steps(s.world, 50);
    const stage back = {s.world, wits_bring_back(s.world, bytes, size, NULL), s.thief};
    test_steps(s.world, 4);
    const wits_memory memory = test_memory_of(s.world, back.guard, s.thief);
    assert_true(memory.detected && !memory.visible && memory.position.z == 7 && memory.age > 5);
    assert_true(test_number(s.world, back.guard, "grudges") == 3 && test_number(s.world, back.guard, "zeal") == 2);
    assert_at(test_position(s.world, back.guard), 2, 2);
    assert_at(test_value(s.world, back.guard, "home").as.place.point, 0, 0);
    assert_true(test_membership(s.world, back.guard).group == test_membership(s.world, mate).group &&
                holds(back, WITS_CLAIM_TOKEN));
    bytes[size / 2] ^= 1;
    assert_false(wits_bring_back(s.world, bytes, size, NULL));
    assert_int_equal(wits_world_error(s.world)->result, WITS_ERROR_CORRUPT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_releases_the_brain_s_claims_ignores_noise_and_gives_the_brain_back),
        cmocka_unit_test(one_that_cannot_be_carried_out_fails_with_its_reason),
        cmocka_unit_test(a_scene_about_another_follows_it_unseen),
        cmocka_unit_test(the_highest_plays_first_equals_wait_their_turn_and_urgency_outranks_the_low),
        cmocka_unit_test(every_ticket_ends_once_however_the_scene_is_cut_short),
        cmocka_unit_test(a_possessed_agent_lets_go_of_everything_goes_on_sensing_and_resumes_when_released),
        cmocka_unit_test(a_memory_can_be_planted_at_a_false_place_and_all_can_be_erased),
        cmocka_unit_test(a_schedule_follows_the_clock_that_the_game_sets_and_wraps_at_midnight),
        cmocka_unit_test(a_stored_agent_comes_back_with_its_memory_values_home_and_group_even_under_new_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
