/* Patrol routes that a group finds for itself. */
#include "support/herds.h"

#include <math.h>

typedef struct patch {
    float x0, z0, x1, z1;
} patch;

static const patch GRASS[] = {{17, -8, 26, 6}, {-10, 8, 4, 12.5f}, {-18, -16, -8, -6}};
static const patch BOG = {2, -17, 9, -11};
static const patch MOUND = {-20, 0, -12, 6};

static const char *data_with(const char *survey, const char *more_boxes)
{
    const char *areas =
        test_format("    - {kind: bog, cost: 4, from: [%g, 0, %g], to: [%g, 1, %g]}\n", BOG.x0, BOG.z0, BOG.x1, BOG.z1);
    for (const patch *p = GRASS; p < GRASS + 3; p++)
        areas = test_format("%s    - {kind: grass, cost: 1, from: [%g, 0, %g], to: [%g, 1, %g]}\n", areas, p->x0, p->z0,
                            p->x1, p->z1);
    return test_format(
        "archetypes:\n"
        "  scout: {move: {speed: 5}, brain: {first_of: [make_rounds, {wait: 0.2s}]}}\n"
        "  herd: {group: {stock: {scout: 1}, radius: 0}, brain: [{survey: {around: self.home, %s}, optional: true}, "
        "idle]}\n"
        "level:\n  boxes: [{from: [-30, -1, -30], to: [30, 0, 30]}, {from: [8, 0, 8], to: [13, 3, 13]}%s]\n"
        "  ramps: [{from: [-16, 0, 0], to: [-16, 2.2, 3], width: 8}, {from: [-16, 0, 6], to: [-16, 2.2, 3], width: "
        "8}]\n"
        "  areas:\n%scast: {herd: {archetype: herd}}\n",
        survey, more_boxes, areas);
}

static float gap(patch p, wits_vec3 at)
{
    return hypotf(fmaxf(fmaxf(p.x0 - at.x, at.x - p.x1), 0), fmaxf(fmaxf(p.z0 - at.z, at.z - p.z1), 0));
}

static float gap_to_grass(wits_vec3 at)
{
    return fminf(gap(GRASS[0], at), fminf(gap(GRASS[1], at), gap(GRASS[2], at)));
}

/* Metres of a loop. */
typedef struct lengths {
    float in_grass, beside_grass, in_bog, on_mound, off_mesh;
    float turns; /* about the herd */
} lengths;

static lengths measure(const char *survey, const char *more_boxes)
{
    sandbox *game = test_sandbox(data_with(survey, more_boxes));
    test_play(game, 2);
    const wits_navmesh *mesh = wits_world_navmesh(sandbox_world(game), "scout", 0);
    wits_vec3 points[24];
    const uint32_t count = wits_get_round(sandbox_world(game), test_actor(game, "herd")->entity, points, 24);
    lengths l = {0};
    for (uint32_t i = 0; i < count; i++) {
        const wits_vec3 a = points[i], b = points[(i + 1) % count];
        const float step = hypotf(b.x - a.x, b.z - a.z) / 100;
        l.turns += atan2f(a.x * b.z - a.z * b.x, a.x * b.x + a.z * b.z) / 6.2831853f;
        for (int k = 0; k < 100; k++) {
            const float t = (float)k / 100;
            const wits_vec3 at = {a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
            l.in_grass += gap_to_grass(at) == 0 ? step : 0;
            l.beside_grass += gap_to_grass(at) <= 2 ? step : 0;
            l.in_bog += gap(BOG, at) == 0 ? step : 0;
            l.on_mound += gap(MOUND, at) == 0 && at.y > 0.6f ? step : 0;
            l.off_mesh += wits_navmesh_locate(mesh, at, 0.35f, NULL) ? 0 : step;
        }
    }
    return l;
}

TEST(a_loop_goes_round_the_herd_and_keeps_off_rocks_bogs_steep_ground_and_grass)
{
    for (int radius = 12; radius <= 20; radius += 2) {
        const lengths l = measure(test_format("radius: %d, beside: grass", radius), "");
        assert_float_equal(fabsf(l.turns), 1, 0.01);
        assert_float_equal(l.in_grass + l.in_bog + l.on_mound + l.off_mesh, 0, 0);
    }
}

TEST(without_those_rules_the_same_loop_crosses_the_grass_and_the_mound)
{
    const lengths l = measure("radius: 16, steepest: 80", "");
    assert_true(l.in_grass > 3 && l.on_mound > 1);
}

TEST(a_liking_for_grass_puts_more_of_the_loop_beside_it)
{
    const lengths without = measure("beside: grass, liking: 0", ""), with = measure("beside: grass", "");
    assert_float_equal(without.in_grass, 0, 0);
    assert_true(with.beside_grass > 1.5f * without.beside_grass && with.beside_grass > 25);
}

TEST(a_survey_fails_where_no_loop_goes_round)
{
    wits_world *world = test_world(data_with("radius: 15", ", {from: [-0.5, 0, -30], to: [0.5, 3, -1]}"));
    const wits_entity herd = test_spawn(world, "herd", 0, 0);
    wits_event event;
    assert_int_equal(test_await(world, 4, herd, WITS_EVENT_ACTION_FAILED, &event), 1);
    assert_int_equal(event.reason, WITS_REASON_NO_LOOP);
    assert_int_equal(wits_get_round(world, herd, NULL, 0), 0);
}

TEST(a_member_walks_the_loop_without_stopping_or_entering_the_grass)
{
    sandbox *game = test_sandbox(data_with("beside: grass", ""));
    test_play(game, 150);
    float turns = 0;
    for (int tick = 0; tick < 1500; tick++) {
        const wits_vec3 a = test_actor(game, "scout")->pose.position;
        test_play(game, 1);
        const wits_vec3 b = test_actor(game, "scout")->pose.position;
        turns += atan2f(a.x * b.z - a.z * b.x, a.x * b.x + a.z * b.z) / 6.2831853f;
        assert_true(gap_to_grass(b) > 0.4f && hypotf(b.x - a.x, b.z - a.z) > 0);
    }
    assert_true(fabsf(turns) > 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_goes_round_the_herd_and_keeps_off_rocks_bogs_steep_ground_and_grass),
        cmocka_unit_test(without_those_rules_the_same_loop_crosses_the_grass_and_the_mound),
        cmocka_unit_test(a_liking_for_grass_puts_more_of_the_loop_beside_it),
        cmocka_unit_test(a_survey_fails_where_no_loop_goes_round),
        cmocka_unit_test(a_member_walks_the_loop_without_stopping_or_entering_the_grass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
