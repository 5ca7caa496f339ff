/* `wits cover`, and covers in the picture of `wits run`. */
#include "support/program.h"
#include "support/stage.h"
#include "wits/tactics.h"

#include <jansson.h>
#include <stb_image.h>
#include <string.h>

enum {
    MOST_COVERS = 200
};

static const char YARD[] = "archetypes:\n"
                           "  man: {move: {}}\n"
                           "  giant: {move: {}, body: {height: 4}}\n"
                           "level:\n"
                           "  cover: true\n"
                           "  boxes: [{from: [-20, -1, -20], to: [20, 0, 20]}, {from: [-9, 0, 0], to: [-5, 1.1, 1]}]\n";
static const char CRATES[] = "  occluders:\n"
                             "    - {name: crates, from: [2, 0, 2], to: [6, 1.25, 3], blocks: true}\n"
                             "    - {from: [2, 0, -8], to: [4, 3, -5], blocks: true}\n";

/* A floor of 20 by 20 m, and a wall of 4 by 1.1 m across its middle. */
static const char WALL_OBJ[] = "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n"
                               "v -2 0 0\nv 2 0 0\nv 2 1.1 0\nv -2 1.1 0\nf 5 6 7 8\n";

static bool has_point(const json_t *listed, const char *key, wits_vec3 point)
{
    double x, y, z;
    assert_int_equal(json_unpack(json_object_get(listed, key), "[FFF!]", &x, &y, &z), 0);
    return (float)x == point.x && (float)y == point.y && (float)z == point.z;
}

static bool is_same(const json_t *listed, const wits_cover *cover)
{
    static const char *const kinds[] = {"", "crouch", "peek", "crouch_peek"};
    return strcmp(json_string_value(json_object_get(listed, "kind")), kinds[cover->kind]) == 0 &&
           (strcmp(json_string_value(json_object_get(listed, "source")), "level") == 0) == !cover->fixture &&
           has_point(listed, "hide", cover->hide) && has_point(listed, "fire", cover->fire) &&
           has_point(listed, "facing", cover->facing);
}

/* The same covers to the bit, in any order. Returns how many there are. */
static uint32_t assert_lists(const char *arguments, const wits_world *world, const char *archetype)
{
    wits_cover covers[MOST_COVERS];
    const uint32_t count = wits_get_covers(world, archetype, 0, covers, MOST_COVERS);
    json_t *answer = json_loads(test_shell_ending(0, test_format("wits cover --json %s", arguments)).out, 0, NULL);
    json_t *listed = json_object_get(answer, "covers");
    assert_in_range(count, 1, MOST_COVERS);
    assert_int_equal(json_array_size(listed), count);
    for (uint32_t i = 0; i < count; i++) {
        size_t at = 0;
        while (at < json_array_size(listed) && !is_same(json_array_get(listed, at), &covers[i]))
            at++;
        assert_int_equal(json_array_remove(listed, at), 0);
    }
    json_decref(answer);
    return count;
}

/* Whether a command's picture has the colour of cover to fire over. */
static bool draws_cover(const char *command)
{
    test_shell_ending(0, test_format("%s --picture picture.png", command));
    int width, height;
    uint8_t *rgb = stbi_load(test_scratch("picture.png"), &width, &height, NULL, 3);
    assert_non_null(rgb);
    bool found = false;
    for (size_t i = 0; i < (size_t)width * height; i++)
        found |= memcmp(rgb + 3 * i, "\x1b\x7f\x79", 3) == 0;
    stbi_image_free(rgb);
    return found;
}

static const char *write_yard(const char *rest)
{
    return test_read(test_write("yard.yaml", test_format("%s%s%s", YARD, CRATES, rest)), NULL);
}

TEST(a_data_file_and_its_pack_list_what_the_library_gives)
{
    const wits_world *world = test_world(write_yard(""));
    test_shell_ending(0, "wits cook yard.yaml -o yard.pack");
    const uint32_t count = assert_lists("yard.yaml --archetype man", world, "man");
    assert_lists("yard.pack --archetype man", world, "man");
    assert_true(assert_lists("yard.yaml --archetype giant", world, "giant") < count);
}

TEST(one_command_gives_the_points_of_boxes_that_are_added_one_by_one)
{
    write_yard("");
    wits_world *world = test_world(YARD);
    wits_fixture boxes[] = {
        test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){4, 0.625f, 2.5f}, (wits_vec3){2, 0.625f, 0.5f}, 0),
        test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){3, 1.5f, -6.5f}, (wits_vec3){1, 1.5f, 1.5f}, 0)};
    for (int i = 0; i < 2; i++) {
        const uint32_t before = wits_get_covers(world, "man", 0, NULL, 0);
        boxes[i].blocks = true;
        test_add_fixture(world, boxes[i]);
        test_steps(world, 1);
        assert_true(wits_get_covers(world, "man", 0, NULL, 0) > before);
    }
    assert_lists("yard.yaml --archetype man", world, "man");
}

TEST(a_level_file_needs_no_data_and_takes_a_body_and_a_unit)
{
    static const char data[] =
        "archetypes: {man: {move: {}, body: {%s}}}\nlevel: {file: \"it's a: wall.OBJ\", cover: true, %s}";
    test_write("it's a: wall.OBJ", WALL_OBJ);
    assert_lists("it*.OBJ", test_world(test_format(data, "", "")), "man");
    assert_lists("./it*.OBJ --radius 0.25 --height 1", test_world(test_format(data, "radius: 0.25, height: 1", "")),
                 "man");
    assert_lists("it*.OBJ --unit 2 --up y", test_world(test_format(data, "", "unit: 2")), "man");
    assert_contains(test_shell_ending(0, "wits cover it*.OBJ --height 3").out, "0 covers: ");
}

TEST(a_scenario_lists_the_best_covered_of_its_cast_as_text_and_as_a_picture)
{
    write_yard("cast: {a: {archetype: giant, at: [0, 0, 9]}, b: {archetype: man, at: [0, 0, -9]}}\n");
    const char *out = test_shell_ending(0, "wits cover yard.yaml").out;
    assert_contains(out, " covers for man: ");
    assert_contains(out, "\ncrouch\t4.000,0.000,3.600\t4.000,0.000,3.600\t180\tcrates\n");
    assert_contains(out, "\toccluder\n");
    assert_contains(out, "\tlevel\n");
    assert_true(draws_cover("wits cover yard.yaml"));
}

TEST(a_run_shows_covers_once_someone_has_taken_one)
{
    assert_false(draws_cover("wits run " WITS_ROOT "/scenarios/firefight.yaml --ticks 1"));
    assert_true(draws_cover("wits run " WITS_ROOT "/scenarios/firefight.yaml --ticks 60"));
}

TEST(mistakes_are_explained)
{
    write_yard("");
    test_write("wall.obj", WALL_OBJ);
    test_write("bare.yaml", "archetypes: {man: {move: {}}}\nlevel: {file: wall.obj}");
    assert_contains(test_shell_ending(0, "wits cover bare.yaml --archetype man").err, "'cover: true'");
    assert_contains(test_shell_ending(2, "wits cover yard.yaml").err, "--archetype");
    assert_contains(test_shell_ending(2, "wits cover yard.yaml --archetype gaint").err, "gaint");
    assert_contains(test_shell_ending(2, "wits cover yard.yaml --radius 1").err, "its own bodies");
    assert_contains(test_shell_ending(2, "wits cover wall.obj --archetype man").err, "--radius");
    assert_contains(test_shell_ending(2, "wits cover wall.obj --radius 0").err, "wall.obj: ");
    assert_contains(test_shell_ending(2, "wits cover wall.obj --picture wall.obj").err, "would overwrite");
    assert_contains(test_shell_ending(2, "wits cover wall.obj --picture absent/p.png").err, "cannot write");
    assert_contains(test_shell_ending(2, "wits cover absent.obj").err, "absent.obj: ");
}

TEST(a_story_names_the_filter_that_left_no_spot_and_a_trace_an_encounter_with_no_name)
{
    test_write("fussy.yaml", "factions: {red: {}}\n"
                             "archetypes: {man: {faction: red, move: {}, senses: [sight], brain: "
                             "{find: {among: ring, keep: {remote: spot.distance > 99}}, move_to: spot}}}\n"
                             "level: {encounters: [{faction: red, at: [0, 0, 0], radius: 50}]}\n"
                             "cast: {man: {archetype: man}}\n");
    assert_contains(test_shell_ending(0, "wits run fussy.yaml --ticks 9 --trace fussy.jsonl").out,
                    "man lacks ring: remote removed the last candidates");
    assert_contains(test_shell_ending(0, "grep joined fussy.jsonl").out, "joins an encounter");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_data_file_and_its_pack_list_what_the_library_gives),
        cmocka_unit_test(one_command_gives_the_points_of_boxes_that_are_added_one_by_one),
        cmocka_unit_test(a_level_file_needs_no_data_and_takes_a_body_and_a_unit),
        cmocka_unit_test(a_scenario_lists_the_best_covered_of_its_cast_as_text_and_as_a_picture),
        cmocka_unit_test(a_run_shows_covers_once_someone_has_taken_one),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(a_story_names_the_filter_that_left_no_spot_and_a_trace_an_encounter_with_no_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
