/* Level of detail. */
#include "support/herds.h"

#include <math.h>

static const char *data_with(const char *population)
{
    return test_format(
        "goals: [walk]\nevents: {poke: }\nactions: {dig: {}}\nfacts: {health: 100}\n"
        "factions: {wild: {hostile: people}, people: {}}\n"
        "archetypes:\n"
        "  player: {faction: people, body: {}, viewer: {view_range: 60}}\n"
        "  poacher: {faction: people, body: {}, presence: {relevance: 1000}}\n"
        "  deer:\n    faction: wild\n    move: {}\n    params: {shy: 1}\n    ranks: {old: {shy: 2}}\n"
        "    senses: [sight: {angle: 360, far: 5, sees: [hostile, friendly]}]\n    memory: {span: 1000}\n"
        "    blackboard: {thoughts: 0, pokes: 0}\n"
        "    brain: {first_of: [{on: poke, set: {pokes: pokes + 1}}, {set: {thoughts: thoughts + 1}}]}\n"
        "  mole: {body: {}, brain: dig}\n"
        "  herd:\n    faction: wild\n    params: {goal: place}\n"
        "    group: {stock: {deer: 4}, speed: 5, radius: 2, roles: {lead: {limit: 1}}}\n"
        "    brain: [{order: walk, at: goal, await: true}, {name: there, do: idle}]\n"
        "population:\n  full_within: 40\n  reduced_within: 100\n  abstract_within: 400\n%s",
        population);
}

static uint32_t detail_of(const wits_world *world, wits_entity entity)
{
    return test_membership(world, entity).detail;
}

TEST(detail_follows_the_nearest_of_many_players_and_reduced_agents_think_less)
{
    wits_world *world = test_world(data_with(""));
    test_spawn(world, "player", 0, 0);
    test_spawn(world, "player", 5000, 0);
    static const float places[] = {30, 90, 300, 1000, 4700, 4910, 4970};
    static const uint32_t levels[] = {0, 1, 2, 3, 2, 1, 0};
    wits_entity deer[7];
    for (int i = 0; i < 7; i++)
        deer[i] = test_spawn(world, "deer", places[i], 0);
    test_embody(world, 100);
    for (int i = 0; i < 7; i++) {
        assert_int_equal(detail_of(world, deer[i]), levels[i]);
        assert_int_equal(test_membership(world, deer[i]).has_body, levels[i] < 2);
        assert_float_equal(test_number(world, deer[i], "thoughts"), levels[i] == 0 ? 100 : levels[i] == 1 ? 21 : 1, 2);
    }
    assert_ok(wits_send_event(world, deer[1], "poke", NULL));
    test_embody(world, 1);
    assert_float_equal(test_number(world, deer[1], "pokes"), 1, 0);
}

TEST(a_player_on_the_edge_of_a_range_makes_nothing_flicker)
{
    wits_world *world = test_world(data_with(""));
    const wits_entity player = test_spawn(world, "player", 0, 0);
    test_spawn(world, "deer", 100, 0);
    for (int i = 0; i < 20; i++) {
        test_put(world, player, i % 2 ? -3 : 3, 0);
        assert_int_equal(test_embody_counting(world, 5, WITS_EVENT_BODY_TAKEN, NULL), 0);
    }
}

TEST(memory_values_rank_role_and_membership_outlast_every_change)
{
    wits_world *world = test_world(data_with(""));
    const wits_entity player = test_spawn(world, "player", 0, 0), herd = test_spawn(world, "herd", 0, 30);
    test_embody(world, 10);
    const wits_entity lead = wits_next_member(world, herd, 0), mate = wits_next_member(world, herd, lead);
    const wits_vec3 place = test_position(world, lead), seen_at = test_memory_of(world, lead, mate).position;
    assert_ok(wits_set_rank(world, lead, "old"));
    assert_ok(wits_set_number(world, lead, "health", 42));
    assert_true(test_memory_of(world, lead, mate).visible);
    static const float tour[] = {-50, -200, -2000, -200};
    for (uint32_t i = 0; i < 4; i++) {
        test_pose(world, player, (wits_vec3){0, 0, tour[i]}, 180);
        test_embody(world, 6);
        assert_int_equal(detail_of(world, lead), i < 3 ? i + 1 : 2);
        assert_true(test_membership(world, lead).group == herd && test_membership(world, herd).size == 4);
        assert_name(test_membership(world, lead).role, "lead");
        assert_float_equal(test_memory_of(world, lead, mate).position.x, seen_at.x, 0);
    }
    test_pose(world, player, (wits_vec3){0, 0, 0}, 180);
    assert_int_equal(test_embody_counting(world, 6, WITS_EVENT_BODY_WANTED, NULL), 4);
    assert_true(test_number(world, lead, "health") == 42 && test_number(world, lead, "shy") == 2);
    assert_name(test_membership(world, lead).role, "lead");
    assert_float_equal(test_position(world, lead).x, place.x, 0);
    assert_float_equal(test_value(world, lead, "home").as.place.point.x, place.x, 0);
}

TEST(a_far_herd_travels_as_one_point_and_gets_its_bodies_where_it_has_come_to)
{
    wits_world *world = test_world(data_with(""));
    test_spawn(world, "player", 0, 0);
    const wits_entity herd = test_spawn(world, "herd", 0, -350), idler = test_spawn(world, "herd", 200, -200);
    assert_ok(wits_set_value(world, herd, "goal", wits_place_value((wits_vec3){0, 0, -20}, 0)));
    assert_ok(wits_set_value(world, idler, "goal", wits_place_value((wits_vec3){200, 0, -100}, 0)));
    test_embody(world, 300);
    assert_float_equal(test_position(world, herd).z, -205, 6);
    assert_string_equal(test_doing(world, idler), "there");
    assert_int_equal(wits_take_census(world, 0).bodies, 0);
    test_embody(world, 250);
    assert_int_equal(wits_take_census(world, herd).bodies, 4);
    assert_float_equal(test_position(world, wits_next_member(world, herd, 0)).z, -95, 8);
}

TEST(an_engaged_agent_is_never_dropped_and_one_that_is_dropped_has_its_actions_called_off)
{
    wits_world *world = test_world(data_with("  most_full: 0\n"));
    const wits_entity player = test_spawn(world, "player", 0, 0), herd = test_spawn(world, "herd", 0, -20);
    const wits_entity mole = test_spawn(world, "mole", 0, -30);
    test_spawn(world, "poacher", 0, -21);
    test_embody(world, 15);
    test_put(world, player, 0, 9000);
    wits_event event;
    assert_int_equal(test_embody_counting(world, 50, WITS_EVENT_ACTION_ABORTED, &event), 1);
    assert_true(event.entity == mole && !test_membership(world, mole).has_body);
    assert_int_equal(wits_take_census(world, herd).at_detail[WITS_DETAIL_FULL], 4);
}

TEST(over_the_budget_the_least_relevant_stop_and_they_resume_when_there_is_room)
{
    wits_world *world = test_world(data_with("  most_full: 1\n  most_awake: 3\n"));
    test_spawn(world, "player", 0, 0);
    wits_entity deer[5];
    for (int i = 0; i < 5; i++)
        deer[i] = test_spawn(world, "deer", 0, 10 + 6 * (float)i);
    test_embody(world, 30);
    for (uint32_t i = 0; i < 5; i++) {
        assert_int_equal(detail_of(world, deer[i]), i == 0 ? 0 : i < 3 ? 1 : 3);
        assert_int_equal(test_number(world, deer[i], "thoughts") > 1, i < 3);
        assert_true(test_membership(world, deer[i]).has_body);
    }
    assert_ok(wits_set_asleep(world, deer[4], true));
    assert_ok(wits_despawn(world, deer[0]));
    assert_ok(wits_despawn(world, deer[1]));
    test_embody(world, 30);
    assert_true(test_number(world, deer[3], "thoughts") > 4 && test_number(world, deer[4], "thoughts") == 1);
}

/* By its own arithmetic, on open ground. */
static bool is_in_view(wits_vec3 player, float heading, wits_vec3 at)
{
    const wits_vec3 forward = wits_heading_direction(heading);
    const float x = at.x - player.x, z = at.z - player.z, distance = hypotf(x, z);
    return distance < 60 && (distance < 10 || x * forward.x + z * forward.z > 0.5f * distance);
}

TEST(on_a_tour_of_the_map_nothing_appears_or_vanishes_in_view_and_the_bodies_keep_to_their_limit)
{
    wits_world *world = test_world(
        data_with("  most_bodies: 40\n  regions:\n"
                  "    all: {from: [-400, 0, -400], to: [400, 0, 400], density: 400, spawns: {herd: 1, mole: 1}}\n"));
    const wits_entity players[] = {test_spawn(world, "player", 250, 0), test_spawn(world, "player", -250, 0)};
    uint32_t changes = 0, most = 0;
    test_embody(world, 1);
    for (int step = 0; step < 3000 / TEST_THINNING; step++) {
        const float angle = (float)step * 0.004f, heading = (float)(step * 7 % 360);
        const wits_vec3 at[] = {{250 * cosf(angle), 7, 250 * sinf(angle)}, {-250 * cosf(angle), 7, 100 * sinf(angle)}};
        for (int p = 0; p < 2; p++)
            test_pose(world, players[p], at[p], heading);
        test_embody(world, 1);
        wits_event event;
        for (uint32_t i = 0; wits_get_event(world, i, &event); i++)
            for (int p = 0; p < 2 && (event.type == WITS_EVENT_BODY_WANTED || event.type == WITS_EVENT_BODY_TAKEN);
                 p++) {
                assert_false(is_in_view(at[p], heading, test_position(world, event.entity)));
                changes++;
            }
        const uint32_t bodies = wits_take_census(world, 0).bodies;
        most = bodies > most ? bodies : most;
    }
    assert_true(changes > 200);
    assert_in_range(most, 37, 40);
}

TEST(a_wall_hides_an_arrival_and_so_does_a_loading_screen)
{
    wits_world *world = test_world(
        data_with("level: {boxes: [{from: [-40, -1, -40], to: [40, 0, 40]}, {from: [5, 0, 10], to: [25, 5, 11]}]}\n"));
    const wits_entity player = test_spawn(world, "player", 0, -2000);
    const wits_entity open = test_spawn(world, "deer", -10, 20), hidden = test_spawn(world, "deer", 20, 20);
    test_embody(world, 5);
    test_put(world, player, 0, 0);
    test_embody(world, 20);
    assert_true(!test_membership(world, open).has_body && test_membership(world, hidden).has_body);
    assert_true(wits_is_in_view(world, test_position(world, open), 1) &&
                !wits_is_in_view(world, test_position(world, hidden), 1));
    assert_ok(wits_populate(world));
    test_embody(world, 1);
    assert_true(test_membership(world, open).has_body);
}

TEST(one_whose_body_is_refused_asks_again)
{
    wits_world *world = test_world(data_with(""));
    const wits_entity player = test_spawn(world, "player", 0, 2000), deer = test_spawn(world, "deer", 0, 0);
    test_embody(world, 5);
    test_put(world, player, 0, 30);
    assert_int_equal(test_await(world, 10, deer, WITS_EVENT_BODY_WANTED, NULL), 1);
    assert_ok(wits_refuse_body(world, deer));
    assert_int_equal(test_await(world, 18, deer, WITS_EVENT_BODY_WANTED, NULL), 0);
    assert_int_equal(test_await(world, 6, deer, WITS_EVENT_BODY_WANTED, NULL), 1);
    test_put(world, player, 0, 2000);
    assert_int_equal(test_await(world, 5, deer, WITS_EVENT_BODY_TAKEN, NULL), 1);
    assert_int_equal(wits_give_body(world, deer, NULL), WITS_ERROR_GONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(detail_follows_the_nearest_of_many_players_and_reduced_agents_think_less),
        cmocka_unit_test(a_player_on_the_edge_of_a_range_makes_nothing_flicker),
        cmocka_unit_test(memory_values_rank_role_and_membership_outlast_every_change),
        cmocka_unit_test(a_far_herd_travels_as_one_point_and_gets_its_bodies_where_it_has_come_to),
        cmocka_unit_test(an_engaged_agent_is_never_dropped_and_one_that_is_dropped_has_its_actions_called_off),
        cmocka_unit_test(over_the_budget_the_least_relevant_stop_and_they_resume_when_there_is_room),
        cmocka_unit_test(on_a_tour_of_the_map_nothing_appears_or_vanishes_in_view_and_the_bodies_keep_to_their_limit),
        cmocka_unit_test(a_wall_hides_an_arrival_and_so_does_a_loading_screen),
        cmocka_unit_test(one_whose_body_is_refused_asks_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
