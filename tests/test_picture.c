#include "support/test.h"

#include "cli/tools/picture.h"

#include <math.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLUE = 0x0072b2,
    VERMILION = 0xd55e00,
    WALL = 0x30343d,
    LEGEND_WIDTH = 380
};

/* A 20 by 10 m room: a floor, a wall across it at x = 10, and a roof. */
static const wits_vec3 vertices[] = {{0, 0, 0},   {0, 0, 10}, {20, 0, 10}, {20, 0, 0}, {10, 0, 0},  {10, 0, 10},
                                     {10, 3, 10}, {10, 3, 0}, {0, 3, 0},   {0, 3, 10}, {20, 3, 10}, {20, 3, 0}};
static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, 8, 9, 10, 8, 10, 11};
static const wits_triangles roofed = {vertices, indices, 12, 6}, roofless = {vertices, indices, 12, 4};
static const wits_vec3 north_west[] = {{2, 0, 2}, {8, 0, 2}}, south_east[] = {{12, 0, 8}, {18, 0, 8}};
static const cli_track pair[] = {{"guard", 2, north_west}, {"player", 2, south_east}};

typedef struct image {
    int width, height;
    uint8_t *rgb;
} image;

static image draw(const cli_picture *picture)
{
    const char *path = test_scratch("picture.png");
    assert_true(cli_picture_write(picture, path, NULL));
    image made;
    made.rgb = stbi_load(path, &made.width, &made.height, NULL, 3);
    assert_non_null(made.rgb);
    return made;
}

static uint32_t colour_at(image in, int x, int y)
{
    const uint8_t *pixel = in.rgb + 3 * ((size_t)y * in.width + x);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

typedef struct patch {
    int count, left, top, right, bottom;
} patch;

/* The pixels left of the legend that have a colour, or with `other`, that differ between two images. */
static patch find(image in, uint32_t colour, const image *other)
{
    patch found = {0, in.width, in.height, 0, 0};
    for (int y = 0; y < in.height; y++)
        for (int x = 0; x < in.width - LEGEND_WIDTH; x++)
            if (other ? colour_at(in, x, y) != colour_at(*other, x, y) : colour_at(in, x, y) == colour)
                found = (patch){found.count + 1, x < found.left ? x : found.left, y < found.top ? y : found.top,
                                x > found.right ? x : found.right, y};
    return found;
}

static patch difference(const cli_picture *a, const cli_picture *b)
{
    image first = draw(a), second = draw(b);
    assert_int_equal(first.width, second.width);
    assert_int_equal(first.height, second.height);
    patch found = find(first, 0, &second);
    stbi_image_free(first.rgb);
    stbi_image_free(second.rgb);
    return found;
}

TEST(x_runs_right_and_z_runs_down)
{
    image made = draw(&(cli_picture){.level = roofed, .tracks = pair, .track_count = 2});
    patch guard = find(made, BLUE, NULL), wall = find(made, WALL, NULL), player = find(made, VERMILION, NULL);
    assert_true(guard.count > 300 && wall.count > 300 && player.count > 300);
    assert_true(guard.right < wall.left && wall.right < player.left && guard.bottom < player.top);
    stbi_image_free(made.rgb);
}

TEST(a_roof_over_the_tracks_is_cut_away)
{
    cli_picture indoors = {.level = roofed, .tracks = pair, .track_count = 2}, outdoors = indoors;
    outdoors.level = roofless;
    assert_int_equal(difference(&indoors, &outdoors).count, 0);
}

TEST(a_track_on_the_roof_shows_the_roof)
{
    const wits_vec3 above[] = {{2, 3, 2}, {18, 3, 8}};
    image made = draw(&(cli_picture){.level = roofed, .tracks = &(cli_track){"cat", 2, above}, .track_count = 1});
    assert_int_equal(find(made, WALL, NULL).count, 0);
    stbi_image_free(made.rgb);
}

static bool is_in_ring(void *context, wits_vec3 point)
{
    (void)context;
    return hypotf(point.x - 5, point.z - 5) >= 2 && hypotf(point.x - 5, point.z - 5) <= 4;
}

TEST(an_outline_follows_any_shape_and_leaves_its_holes_empty)
{
    const cli_outline ring = cli_trace_outline(is_in_ring, NULL, (wits_vec3){5, 0, 5}, 4);
    assert_true(ring.count > 100);
    for (uint32_t i = 0; i < ring.count; i++)
        assert_true(fabsf(fabsf(hypotf(ring.ends[i].x - 5, ring.ends[i].z - 5) - 3) - 1) < 0.01f);
    cli_picture bare = {.level = roofed, .tracks = pair, .track_count = 2}, ringed = bare;
    ringed.outlines = &ring;
    ringed.outline_count = 1;
    const patch drawn = difference(&bare, &ringed);
    const int square = (drawn.right - drawn.left) * (drawn.bottom - drawn.top);
    assert_in_range(drawn.count, square * 54 / 100, square * 62 / 100);
    free((void *)ring.ends);
}

TEST(storeys_that_overlap_get_a_map_each)
{
    const wits_vec3 above[] = {{2, 3, 2}, {8, 3, 2}};
    const cli_track tracks[] = {pair[0], {"cat", 2, above}};
    image made = draw(&(cli_picture){.level = roofed, .tracks = tracks, .track_count = 2});
    const patch guard = find(made, BLUE, NULL), wall = find(made, WALL, NULL), cat = find(made, VERMILION, NULL);
    assert_true(guard.count > 300 && wall.count > 300 && cat.count > 300);
    assert_true(guard.bottom < cat.top && wall.bottom < cat.top);
    stbi_image_free(made.rgb);
}

TEST(props_rays_and_specks_are_drawn_where_they_are)
{
    const cli_picture bare = {.level = roofed, .tracks = pair, .track_count = 2};
    cli_picture added[] = {bare, bare, bare};
    added[0].props = &(cli_prop){CLI_PROP_OCCLUDER, {15, 0, 3}, .half_size = {1, 1, 1}, .material = "grass"};
    added[1].rays = &(cli_ray){0, {12, 0, 3}, {15, 0, 3}, {18, 0, 3}, "cart"};
    added[2].specks = &(cli_speck){CLI_SPECK_BELIEF, 0, {15, 0, 3}};
    added[0].prop_count = added[1].ray_count = added[2].speck_count = 1;
    image made = draw(&bare);
    const int wall = find(made, WALL, NULL).right;
    for (int i = 0; i < 3; i++) {
        const patch drawn = difference(&bare, &added[i]);
        assert_true(drawn.count > 10 && drawn.left > wall);
    }
    stbi_image_free(made.rgb);
}

TEST(covers_spots_shots_objects_and_encounters_are_drawn_where_they_are)
{
    const cli_picture bare = {.level = roofed, .tracks = pair, .track_count = 2};
    const wits_cover cover = {0, {15, 0, 3}, {16, 0, 3}, {0, 0, 1}, WITS_COVER_PEEK};
    cli_picture added[] = {bare, bare, bare, bare, bare, bare};
    added[0].covers = &cover;
    added[1].spots = &(cli_spot){0, cover};
    added[2].spots = &(cli_spot){0, {0, cover.hide, cover.hide}};
    added[3].shots = &(cli_shot){0, {12, 0, 3}, {18, 0, 3}};
    added[4].props = &(cli_prop){CLI_PROP_OBJECT, cover.hide, .material = "bench"};
    added[5].props = &(cli_prop){CLI_PROP_ENCOUNTER, cover.hide, .half_size = {2, 2, 2}, .material = "garrison"};
    added[0].cover_count = added[1].spot_count = added[2].spot_count = added[3].shot_count = 1;
    added[4].prop_count = added[5].prop_count = 1;
    image made = draw(&bare);
    const int wall = find(made, WALL, NULL).right;
    patch drawn;
    for (int i = 0; i < 6; i++) {
        drawn = difference(&bare, &added[i]);
        assert_true(drawn.count > 10 && drawn.left > wall);
    }
    /* An encounter is only a border. */
    assert_true(5 * drawn.count < (drawn.right - drawn.left) * (drawn.bottom - drawn.top));
    stbi_image_free(made.rgb);
}

static int badge_pixels(uint32_t count)
{
    cli_mark marks[8];
    for (uint32_t i = 0; i < count; i++)
        marks[i] = (cli_mark){1, {5, 0, 6}, "4.2 s  guard sees player"};
    const cli_track tracks[] = {pair[0], {"player"}};
    image made =
        draw(&(cli_picture){.level = roofed, .tracks = tracks, .track_count = 2, .marks = marks, .mark_count = count});
    int pixels = find(made, VERMILION, NULL).count;
    stbi_image_free(made.rgb);
    return pixels;
}

TEST(marks_at_one_place_do_not_cover_each_other)
{
    int one = badge_pixels(1);
    assert_true(one > 150);
    assert_in_range(badge_pixels(8), 7 * one, 9 * one);
}

TEST(a_crowd_shares_colours_by_label)
{
    static char labels[300][16];
    static wits_vec3 paths[300][2];
    static cli_track tracks[300];
    uint64_t seed = 0;
    for (int i = 0; i < 300; i++) {
        snprintf(labels[i], sizeof labels[i], i % 2 ? "raider_%d" : "guard_%d", i);
        for (int j = 0; j < 2; j++) {
            paths[i][j].x = test_random(&seed, 1, 8) + (i % 2 ? 11.0f : 0);
            paths[i][j].z = test_random(&seed, 1, 9);
        }
        tracks[i] = (cli_track){labels[i], 2, paths[i]};
    }
    image made = draw(&(cli_picture){.level = roofed, .tracks = tracks, .track_count = 300});
    patch guards = find(made, BLUE, NULL), raiders = find(made, VERMILION, NULL);
    assert_true(guards.count > 300 && raiders.count > 300 && guards.right < raiders.left);
    stbi_image_free(made.rgb);
}

TEST(text_appears_without_a_font_file)
{
    cli_picture untitled = {.font = "no-such-font.ttf"}, titled = untitled;
    titled.title = "First contact";
    patch title = difference(&untitled, &titled);
    assert_true(title.count > 300 && title.bottom < 60);
}

TEST(odd_input_still_makes_a_picture)
{
    const wits_vec3 wild[] = {{NAN, 0, 0}, {1, 0, 1}, {INFINITY, 0, 0}, {-1e7f, 1e7f, 1e7f}, {1e7f, 0, 0}, {1e30f}};
    const char *const activities[] = {"", "\xff\xc3", NULL, "d\xc3\xa9j\xc3\xa0 vu", "a\nb", "end"};
    const cli_track tracks[] = {{NULL, 6, wild, activities}, {"", 0}, {"still", 1, north_west}};
    const cli_outline outlines[] = {{9, 6, wild}, {0, 5, wild + 1}, {0}};
    const cli_route routes[] = {{"wild", 6, wild, true}, {NULL, 0}};
    cli_mark marks[60] = {{0, {NAN}, NULL}};
    for (int i = 1; i < 60; i++)
        marks[i] = (cli_mark){WITS_NO_INDEX, {0}, "a line so long that the legend has to wrap it onto another one"};
    image made = draw(&(cli_picture){"\xf0\x9f", "", roofed, .tracks = tracks, outlines, routes, marks, 3, 3, 2, 60});
    assert_in_range(made.height, 1200, 2500);
    stbi_image_free(made.rgb);
}

TEST(an_unwritable_path_is_reported)
{
    wits_error error;
    assert_false(cli_picture_write(&(cli_picture){0}, test_scratch("missing/picture.png"), &error));
    assert_contains(error.message, "missing/picture.png: No such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(x_runs_right_and_z_runs_down),
        cmocka_unit_test(a_roof_over_the_tracks_is_cut_away),
        cmocka_unit_test(a_track_on_the_roof_shows_the_roof),
        cmocka_unit_test(an_outline_follows_any_shape_and_leaves_its_holes_empty),
        cmocka_unit_test(storeys_that_overlap_get_a_map_each),
        cmocka_unit_test(props_rays_and_specks_are_drawn_where_they_are),
        cmocka_unit_test(covers_spots_shots_objects_and_encounters_are_drawn_where_they_are),
        cmocka_unit_test(marks_at_one_place_do_not_cover_each_other),
        cmocka_unit_test(a_crowd_shares_colours_by_label),
        cmocka_unit_test(text_appears_without_a_font_file),
        cmocka_unit_test(odd_input_still_makes_a_picture),
        cmocka_unit_test(an_unwritable_path_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
