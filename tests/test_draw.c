/* Debug drawing. */
#include "support/holdings.h"
#include "wits/draw.h"

typedef struct sheet {
    uint32_t layers, lines;
    float farthest; /* of any line's end from the origin, as seen from above */
    const char *labels;
} sheet;

static void take(void *user, const wits_stroke *stroke)
{
    sheet *s = user;
    const float away = test_apart(stroke->to, (wits_vec3){0});
    s->layers |= stroke->layer;
    s->lines += !stroke->text;
    s->farthest = away > s->farthest ? away : s->farthest;
    s->labels = stroke->text ? test_format("%s%s;", s->labels, stroke->text) : s->labels;
}

static sheet drawn(const wits_world *world, wits_entity entity, uint32_t layers)
{
    sheet s = {.labels = ""};
    assert_ok(wits_draw(world, entity, layers, take, &s));
    return s;
}

TEST(each_layer_shows_its_own_part_of_one_entity_or_of_all)
{
    const test_stage s = test_stage_of("move: {}, senses: [sight: {far: 12}], sense_every: 0, brain: {name: flank, "
                                       "when: target.exists, find: {among: [[7, 0, 0]]}, move_to: spot}",
                                       "body: {}",
                                       "stimuli: {musk: {sense: smell, range: 2, lasts: 9}}\nlevel: {boxes: [{from: "
                                       "[-20, -1, -20], to: [20, 0, 20]}, {from: [-4, 0, 3], to: [-1, 3, 4]}]}\n");
    test_put(s.world, s.thief, 0, 5);
    test_emit(s.world, "musk", s.thief, 0, 0, 0);
    test_steps(s.world, 4);
    assert_float_equal(drawn(s.world, s.guard, WITS_LAYER_SENSES).farthest, 12, 0.01);
    assert_float_equal(drawn(s.world, s.guard, WITS_LAYER_PATHS).farthest, 7, 0.01);
    assert_float_equal(drawn(s.world, s.guard, WITS_LAYER_SPOTS).farthest, 7.4, 0.01);
    assert_float_equal(drawn(s.world, s.guard, WITS_LAYER_MEMORY).farthest, 5, 0.01);
    assert_float_equal(drawn(s.world, 0, WITS_LAYER_STIMULI).farthest, 2, 0.01);
    assert_int_equal(drawn(s.world, s.guard, WITS_LAYER_STIMULI).lines, 0);
    assert_string_equal(drawn(s.world, s.guard, WITS_LAYER_BODIES).labels, "flank;");
    assert_int_equal(drawn(s.world, 0, WITS_LAYER_BODIES).lines, 2 * drawn(s.world, s.guard, WITS_LAYER_BODIES).lines);
    assert_int_equal(drawn(s.world, 0, WITS_LAYER_ALL).layers, 127);
    test_put(s.world, s.thief, -4, 7);
    test_steps(s.world, 1);
    assert_contains(drawn(s.world, s.guard, WITS_LAYER_RAYS).labels, "the level is in the way");
    assert_ok(wits_despawn(s.world, s.thief));
    assert_int_equal(wits_draw(s.world, s.thief, WITS_LAYER_ALL, take, NULL), WITS_ERROR_GONE);
    assert_int_equal(wits_draw(s.world, 0, WITS_LAYER_ALL, NULL, NULL), WITS_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_layer_shows_its_own_part_of_one_entity_or_of_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
