#include "support/meshes.h"
#include "support/test.h"

#include "cli/tools/pool.h"
#include "core/maths.h"
#include "core/memory.h"
#include "wits/level.h"

#include <string.h>

/* A level under construction, and the body to bake it for. */
typedef struct scene {
    test_placement placement;
    wits_vec3 vertices[3000];
    uint32_t indices[3000];
    wits_bake_def def;
} scene;

/* How a level lies on the grid must not matter. */
static const test_placement placements[] = {
    {0}, {45, {3.03f, 0.37f, -7.51f}}, {1.5f, {-2.2f, -11, 6.4f}}, {208, {12000, 300, -9000}}, {-63, {41, 5, 77}}};

static void begin(scene *s, const test_placement *placement)
{
    s->placement = *placement;
    wits_bake_defaults(&s->def, sizeof s->def);
    s->def.triangles = (wits_triangles){s->vertices, s->indices};
}

static void add_quad(scene *s, wits_vec3 a, wits_vec3 b, wits_vec3 c, wits_vec3 d)
{
    const wits_vec3 corners[] = {a, b, c, a, c, d};
    uint32_t *count = &s->def.triangles.vertex_count;
    assert_true(*count + 6 <= WT_COUNT(s->vertices));
    for (int i = 0; i < 6; i++, ++*count) {
        s->vertices[*count] = test_place(s->placement, corners[i]);
        s->indices[*count] = *count;
    }
    s->def.triangles.triangle_count += 2;
}

/* Ground from z0 to z1 that rises along X. */
static void add_slope(scene *s, float x0, float y0, float x1, float y1, float z0, float z1)
{
    add_quad(s, (wits_vec3){x0, y0, z0}, (wits_vec3){x0, y0, z1}, (wits_vec3){x1, y1, z1}, (wits_vec3){x1, y1, z0});
}

static void add_hall(scene *s, const test_placement *placement)
{
    begin(s, placement);
    add_slope(s, 0, 0, 10, 0, 0, 4);
}

/* The faces point inwards if x0 is the greater. The bottom comes last. */
static void add_box(scene *s, float x0, float y0, float z0, float x1, float y1, float z1)
{
    const wits_vec3 low[] = {{x0, y0, z0}, {x0, y0, z1}, {x1, y0, z1}, {x1, y0, z0}};
    const wits_vec3 high[] = {{x0, y1, z0}, {x0, y1, z1}, {x1, y1, z1}, {x1, y1, z0}};
    for (int i = 0; i < 4; i++)
        add_quad(s, low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]);
    add_quad(s, high[0], high[1], high[2], high[3]);
    add_quad(s, low[3], low[2], low[1], low[0]);
}

static void add_door(scene *s, float width, float thickness)
{
    add_box(s, 4, 0, 0, 4 + thickness, 3, 2 - width / 2);
    add_box(s, 4, 0, 2 + width / 2, 4 + thickness, 3, 4);
}

/* Fails the test on an error or a warning. */
static wits_navmesh *bake(const wits_bake_def *def)
{
    wits_error error;
    wits_baked *baked = wits_bake(def, &error);
    if (!baked || wits_baked_warning(baked))
        fail_msg("%s", baked ? wits_baked_warning(baked) : error.message);
    wits_navmesh *mesh = test_navmesh(wits_baked_polygons(baked));
    wits_baked_destroy(baked);
    return mesh;
}

static test_path find(const scene *s, wits_vec3 from, wits_vec3 to)
{
    wits_navmesh *mesh = bake(&s->def);
    test_path path = test_find_path(mesh, test_place(s->placement, from), test_place(s->placement, to));
    if (path.status == WITS_PATH_FOUND)
        test_follow_path(mesh, &path, 0.15f);
    wits_navmesh_destroy(mesh);
    return path;
}

/* Whether the body gets from one end of the hall to the other, which is at height `y`. It must go straight. */
static bool crosses(const scene *s, float y)
{
    test_path path = find(s, (wits_vec3){1, 0, 2}, (wits_vec3){9, y, 2});
    if (path.status != WITS_PATH_FOUND) {
        assert_int_equal(path.status, WITS_PATH_UNREACHABLE);
        return false;
    }
    assert_float_equal(path.length, 8, 0.1);
    assert_float_equal(path.points[path.count - 1].y, y + s->placement.offset.y, 0.06);
    return true;
}

static void assert_refused(const wits_bake_def *def, wits_result result, const char *cause, const char *cure)
{
    wits_error error;
    assert_null(wits_bake(def, &error));
    assert_int_equal(error.result, result);
    assert_contains(error.message, cause);
    assert_contains(error.message, cure);
}

/* Asserts that the error, or else the warning, contains `advice`. */
static void assert_advised(const wits_bake_def *def, const char *advice)
{
    wits_error error;
    wits_baked *baked = wits_bake(def, &error);
    const char *message = baked ? wits_baked_warning(baked) : error.message;
    assert_contains(message ? message : "no warning", advice);
    wits_baked_destroy(baked);
}

static void rescale(wits_vec3 *vertices, uint32_t count, float factor, bool z_up)
{
    for (wits_vec3 *v = vertices; v < vertices + count; v++)
        *v = wt_scale(z_up ? (wits_vec3){v->x, -v->z, v->y} : *v, factor);
}

TEST(a_body_passes_the_gaps_that_it_fits_and_no_others)
{
    const struct {
        float radius, width, thickness;
        bool passes;
    } doors[] = {{0.4f, 0.96f, 0.3f, true}, {0.4f, 1, 3, true},        {0.4f, 0.78f, 0.3f, false},
                 {0.4f, 0.78f, 0, false},   {0.4f, 0, 0, false},       {0.6f, 1.15f, 0.3f, false},
                 {0.2f, 0.5f, 0.3f, true},  {0.8f, 1.85f, 0.3f, true}, {0, 0.3f, 0.3f, true}};
    scene s;
    for (const test_placement *p = placements; p < placements + WT_COUNT(placements); p++) {
        for (size_t i = 0; i < WT_COUNT(doors); i++) {
            add_hall(&s, p);
            add_door(&s, doors[i].width, doors[i].thickness);
            s.def.walker.radius = doors[i].radius;
            assert_int_equal(crosses(&s, 0), doors[i].passes);
        }
    }
}

TEST(a_step_exactly_as_high_as_the_limit_is_climbed)
{
    const float limits[] = {0.4f, 0.23f, 0.75f};
    scene s;
    for (const test_placement *p = placements; p < placements + WT_COUNT(placements); p++) {
        for (size_t i = 0; i < 2 * WT_COUNT(limits); i++) {
            float height = limits[i / 2] + (i % 2 ? 0.01f : 0);
            add_hall(&s, p);
            add_box(&s, 5, 0, 0, 10, height, 4);
            s.def.walker.step = limits[i / 2];
            assert_int_equal(crosses(&s, height), i % 2 == 0);
        }
    }
}

TEST(a_bevelled_step_is_climbed_but_a_skirting_board_is_no_foothold)
{
    scene s;
    for (const test_placement *p = placements; p < placements + WT_COUNT(placements); p++) {
        add_hall(&s, p);
        add_slope(&s, 5, 0, 5.3f, 0.38f, 0, 4);
        add_slope(&s, 5.3f, 0.38f, 10, 0.38f, 0, 4);
        assert_true(crosses(&s, 0.38f));
        add_hall(&s, p);
        add_box(&s, 4.97f, 0, 0, 5, 0.3f, 4);
        add_box(&s, 5, 0, 0, 10, 0.6f, 4);
        assert_false(crosses(&s, 0.6f));
    }
}

TEST(slopes_and_beams_are_passed_up_to_their_limits)
{
    scene s;
    for (const test_placement *p = placements; p < placements + WT_COUNT(placements); p++) {
        for (int over = 0; over < 2; over++) {
            float top = over ? 3.2f : 3;
            begin(&s, p);
            add_slope(&s, 0, 0, 3, 0, 0, 4);
            add_slope(&s, 3, 0, 6, top, 0, 4);
            add_slope(&s, 6, top, 10, top, 0, 4);
            s.def.walker.step = 0.1f;
            assert_int_equal(crosses(&s, top), !over);
            add_hall(&s, p);
            add_box(&s, 4, over ? 1.79f : 1.8f, 0, 6, 3, 4);
            assert_int_equal(crosses(&s, 0), !over);
        }
    }
}

TEST(narrow_stairs_lead_to_the_floor_above_at_their_true_height)
{
    scene s;
    for (const test_placement *p = placements; p < placements + WT_COUNT(placements); p++) {
        begin(&s, p);
        add_slope(&s, 0, 0, 20, 0, 0, 4);
        for (int i = 0; i < 15; i++)
            add_box(&s, 9 + 0.28f * (float)i, 0, 2.8f, 9.28f + 0.28f * (float)i, 0.2f * (float)(i + 1), 4);
        add_slope(&s, 13.2f, 3, 20, 3, 0, 4);
        test_path path = find(&s, (wits_vec3){18, 0, 1}, (wits_vec3){18, 3, 1});
        assert_in_range(path.length, 18, 21);
        wits_navmesh *mesh = bake(&s.def);
        for (int i = 0; i < 15; i++) {
            wits_vec3 tread = test_place(*p, (wits_vec3){9.14f + 0.28f * (float)i, 0.2f * (float)(i + 1), 3.4f});
            assert_true(wits_navmesh_locate(mesh, tread, 0.25f, NULL));
        }
        wits_navmesh_destroy(mesh);
    }
}

static wits_vec3 hill(float x, float z)
{
    return (wits_vec3){x, 0.4f * wt_sin(50 * x) * wt_cos(40 * z) + 0.1f * x, z};
}

TEST(the_mesh_follows_hilly_ground)
{
    scene s;
    begin(&s, &placements[4]);
    for (int i = 0; i < 22 * 22; i++) {
        float x = (float)(i % 22), z = floorf((float)i / 22);
        add_quad(&s, hill(x, z), hill(x, z + 1), hill(x + 1, z + 1), hill(x + 1, z));
    }
    wits_navmesh *mesh = bake(&s.def);
    for (int i = 0; i < 21 * 21; i++) {
        wits_vec3 ground = hill((float)(1 + i % 21), 1 + floorf((float)i / 21));
        assert_true(wits_navmesh_locate(mesh, test_place(s.placement, ground), 0.12f, NULL));
    }
    wits_navmesh_destroy(mesh);
}

TEST(nobody_stands_inside_solids_even_if_they_abut_or_lack_a_bottom)
{
    scene s;
    for (const test_placement *p = placements; p < placements + WT_COUNT(placements); p++) {
        begin(&s, p);
        add_box(&s, 16, 0, -4, -4, 9, 8);
        add_box(&s, 0, 0, 0, 4, 4, 4);
        add_box(&s, 4, 0, 0, 8, 4, 4);
        add_box(&s, 7, 0, -1, 12, 5, 5);
        s.def.triangles.triangle_count -= 2;
        wits_navmesh *mesh = bake(&s.def);
        for (int x = -2; x <= 14; x += 4)
            assert_int_equal(wits_navmesh_locate(mesh, test_place(*p, (wits_vec3){(float)x, 0, 2}), 1, NULL),
                             x < 0 || x > 12);
        assert_true(wits_navmesh_locate(mesh, test_place(*p, (wits_vec3){2, 4, 2}), 0.1f, NULL));
        wits_navmesh_destroy(mesh);
    }
}

TEST(sealed_rooms_and_floors_under_floors_are_walkable)
{
    scene s;
    begin(&s, placements);
    add_box(&s, 10, 0, 0, 0, 3, 4);
    assert_true(crosses(&s, 0));
    add_box(&s, 0, 0, 0, 10, 3, 4);
    assert_true(crosses(&s, 0));
    begin(&s, placements);
    add_box(&s, 10, 0, 0, 0, 3, 4);
    add_box(&s, -0.3f, -0.3f, -0.3f, 10.3f, 3.3f, 4.3f);
    assert_true(crosses(&s, 0));
    add_hall(&s, placements);
    add_slope(&s, 0, 3, 10, 3, 0, 4);
    assert_true(crosses(&s, 0));
    assert_false(crosses(&s, 3));
}

TEST(hairline_cracks_and_faces_with_no_area_are_no_obstacle)
{
    scene s;
    for (const test_placement *p = placements; p < placements + WT_COUNT(placements); p++) {
        begin(&s, p);
        for (int i = 0; i < 10; i++)
            add_slope(&s, (float)i, 0, (float)i + 0.998f, 0, 0, 4);
        add_quad(&s, (wits_vec3){5, 1, 0}, (wits_vec3){5, 1, 1}, (wits_vec3){5, 1, 3}, (wits_vec3){5, 1, 4});
        assert_true(crosses(&s, 0));
    }
}

TEST(gaps_between_boards_are_crossed_if_under_half_the_radius)
{
    scene s;
    for (const test_placement *p = placements; p < placements + WT_COUNT(placements); p++) {
        for (int wide = 0; wide < 2; wide++) {
            begin(&s, p);
            for (int i = 0; i < 5; i++)
                add_box(&s, 2.0f * (float)i, -0.1f, 0, 2.0f * (float)i + (wide ? 1.65f : 1.81f), 0, 4);
            assert_int_equal(crosses(&s, 0), !wide);
        }
    }
}

static void count_tiles(void *user, uint32_t done, uint32_t total)
{
    uint32_t *last = user;
    assert_in_range(done, last[0] + 1, total);
    last[0] = done;
    last[1] = total;
}

TEST(empty_space_costs_no_tiles_and_open_ground_stays_straight)
{
    scene s;
    uint32_t progress[2] = {0};
    add_hall(&s, placements);
    add_slope(&s, 30000, 900, 30010, 900, 30000, 30004);
    add_slope(&s, 0, 5000, 10, 5000, 0, 4);
    s.def.progress = count_tiles;
    s.def.progress_user = progress;
    assert_true(crosses(&s, 0));
    assert_in_range(progress[1], 2, 5);
    assert_int_equal(progress[0], progress[1]);

    begin(&s, placements);
    add_slope(&s, 0.5f, 0, 114, 9, 0.5f, 101);
    assert_int_equal(find(&s, (wits_vec3){2, 0, 99}, (wits_vec3){112, 9, 3}).count, 2);
    begin(&s, placements);
    add_box(&s, 0.5f, -3, 0.5f, 63, 0, 63);
    add_slope(&s, 0.5f, 0.5f, 63, 6, 0.5f, 63);
    assert_int_equal(find(&s, (wits_vec3){45, 0, 18}, (wits_vec3){20, 0, 60}).count, 2);
    assert_int_equal(find(&s, (wits_vec3){45, 0, 18}, (wits_vec3){5, 0, 45}).status, WITS_PATH_UNREACHABLE);
}

static void run_backwards(__attribute__((unused)) void *user, uint32_t count, wits_job_fn *job, void *context)
{
    while (count > 0)
        job(context, --count);
}

static uint64_t hash_bake(const wits_bake_def *def)
{
    wits_baked *baked = wits_bake(def, NULL);
    assert_non_null(baked);
    wits_polygons p = wits_baked_polygons(baked);
    size_t corners = 0, triangles = 0;
    for (uint32_t i = 0; i < p.polygon_count; i++) {
        corners += p.corner_counts[i];
        triangles += p.detail_counts[i];
    }
    uint64_t hash = wits_hash_bytes(0, p.vertices, p.vertex_count * sizeof *p.vertices);
    hash = wits_hash_bytes(hash, p.corners, corners * sizeof *p.corners);
    hash = wits_hash_bytes(hash, p.detail, 3 * triangles * sizeof *p.detail);
    wits_baked_destroy(baked);
    return hash;
}

TEST(the_mesh_does_not_depend_on_threads)
{
    scene s;
    uint64_t state = 5;
    begin(&s, &placements[1]);
    add_slope(&s, 0, 0, 30, 2, 0, 30);
    for (int i = 0; i < 40; i++) {
        float x = test_random(&state, 0, 28), z = test_random(&state, 0, 28);
        add_box(&s, x, 0, z, x + 2, test_random(&state, 0.2f, 3), z + 1.5f);
    }
    uint64_t alone = hash_bake(&s.def);
    s.def.tasks.parallel_for = run_backwards;
    assert_int_equal(hash_bake(&s.def), alone);
    cli_pool *pool = cli_pool_create(4, NULL);
    s.def.tasks = cli_pool_tasks(pool);
    assert_int_equal(hash_bake(&s.def), alone);
    cli_pool_destroy(pool);
}

TEST(a_level_in_the_wrong_unit_or_axis_is_told_the_option_that_mends_it)
{
    scene s;
    add_hall(&s, placements);
    add_door(&s, 1, 0.3f);
    rescale(s.vertices, s.def.triangles.vertex_count, 100, false);
    assert_refused(&s.def, WITS_ERROR_LEVEL, "centimetres", "`unit: 0.01` under `level:`, or pass --unit 0.01");
    rescale(s.vertices, s.def.triangles.vertex_count, 0.01f, true);
    assert_refused(&s.def, WITS_ERROR_LEVEL, "Z up", "`up: z` under `level:`, or pass --up z");
    add_hall(&s, placements);
    rescale(s.vertices, s.def.triangles.vertex_count, 1, true);
    assert_refused(&s.def, WITS_ERROR_LEVEL, "Z up", "--up z");

    begin(&s, placements);
    add_box(&s, 0, -0.5f, 0, 20, 0, 12);
    add_box(&s, 5, 0, 2, 9, 3, 6);
    rescale(s.vertices, s.def.triangles.vertex_count, 1, true);
    assert_advised(&s.def, "--up z");
}

TEST(a_level_too_small_for_the_body_is_told_what_does_not_fit)
{
    scene s;
    add_hall(&s, placements);
    s.def.walker.radius = 2.5f;
    assert_refused(&s.def, WITS_ERROR_LEVEL, "room for a radius of 2.5 m", "--radius");
    s.def.walker.radius = 1.85f;
    assert_advised(&s.def, "--radius");
    add_hall(&s, placements);
    rescale(s.vertices, s.def.triangles.vertex_count, 0.01f, false);
    assert_refused(&s.def, WITS_ERROR_LEVEL, "too small", "--unit");
    begin(&s, placements);
    add_box(&s, 10, 0, 0, 0, 1.5f, 4);
    assert_refused(&s.def, WITS_ERROR_LEVEL, "headroom for a height of 1.8 m", "--height");
    begin(&s, placements);
    add_slope(&s, 10, 0, 0, 0, 0, 4);
    assert_refused(&s.def, WITS_ERROR_LEVEL, "wound backwards", "counter-clockwise");
}

TEST(odd_but_ordinary_levels_raise_no_alarm)
{
    scene s;
    begin(&s, placements);
    add_box(&s, 10, 0, 1, 0, 3.5f, 3);
    assert_true(crosses(&s, 0));
    begin(&s, placements);
    add_box(&s, 10, 0, -2, 0, 40, 6);
    assert_true(crosses(&s, 0));
    add_hall(&s, placements);
    add_quad(&s, (wits_vec3){0, 0, 0}, (wits_vec3){10, 0, 0}, (wits_vec3){10, 8, 0}, (wits_vec3){0, 8, 0});
    assert_true(crosses(&s, 0));
}

TEST(bad_input_is_refused)
{
    scene s;
    begin(&s, placements);
    assert_refused(&s.def, WITS_ERROR_LEVEL, "no faces", "");
    add_hall(&s, placements);
    s.def.walker.radius = NAN;
    assert_refused(&s.def, WITS_ERROR_ARGUMENT, "radius", "");
    add_hall(&s, placements);
    s.def.walker.slope = 90;
    assert_refused(&s.def, WITS_ERROR_ARGUMENT, "slope", "");
    add_hall(&s, placements);
    s.vertices[4].y = NAN;
    assert_refused(&s.def, WITS_ERROR_ARGUMENT, "triangle 1", "not a number");
    s.indices[0] = 6;
    assert_refused(&s.def, WITS_ERROR_ARGUMENT, "triangle 0", "does not exist");
    add_hall(&s, &(test_placement){0, {2e6f, 0, 0}});
    assert_refused(&s.def, WITS_ERROR_LEVEL, "2000 km from the origin", "");
    begin(&s, placements);
    add_slope(&s, 0, 0, 9e4f, 0, 0, 9e4f);
    assert_refused(&s.def, WITS_ERROR_LEVEL, "too much floor", "--unit 0.01");
    begin(&s, placements);
    for (int i = 0; i < 70; i++)
        add_slope(&s, 1, 3 * (float)i, 3, 3 * (float)i, 1, 3);
    assert_refused(&s.def, WITS_ERROR_LEVEL, "storeys", "");
    assert_null(wits_bake(NULL, NULL));
}

TEST(a_real_level_bakes_and_is_diagnosed_when_misread)
{
    wits_import_def import;
    wits_import_defaults(&import, sizeof import);
    import.path = test_shared("data/levels/dungeon.obj");
    wits_level *level = wits_level_import(&import, NULL);
    assert_non_null(level);
    wits_bake_def def;
    wits_bake_defaults(&def, sizeof def);
    def.triangles = wits_level_triangles(level);
    wits_navmesh *mesh = bake(&def);
    test_path path = test_find_path(mesh, (wits_vec3){19.7f, 10, -49}, (wits_vec3){-19, 5, -8.5f});
    assert_int_equal(path.status, WITS_PATH_FOUND);
    test_follow_path(mesh, &path, 0.1f);
    wits_navmesh_destroy(mesh);

    uint32_t count = def.triangles.vertex_count;
    wits_vec3 *vertices = test_malloc(count * sizeof *vertices);
    def.triangles.vertices = memcpy(vertices, def.triangles.vertices, count * sizeof *vertices);
    rescale(vertices, count, 100, false);
    assert_refused(&def, WITS_ERROR_LEVEL, "centimetres", "--unit 0.01");
    rescale(vertices, count, 0.01f, true);
    assert_advised(&def, "--up z");
    test_free(vertices);
    wits_level_destroy(level);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_passes_the_gaps_that_it_fits_and_no_others),
        cmocka_unit_test(a_step_exactly_as_high_as_the_limit_is_climbed),
        cmocka_unit_test(a_bevelled_step_is_climbed_but_a_skirting_board_is_no_foothold),
        cmocka_unit_test(slopes_and_beams_are_passed_up_to_their_limits),
        cmocka_unit_test(narrow_stairs_lead_to_the_floor_above_at_their_true_height),
        cmocka_unit_test(the_mesh_follows_hilly_ground),
        cmocka_unit_test(nobody_stands_inside_solids_even_if_they_abut_or_lack_a_bottom),
        cmocka_unit_test(sealed_rooms_and_floors_under_floors_are_walkable),
        cmocka_unit_test(hairline_cracks_and_faces_with_no_area_are_no_obstacle),
        cmocka_unit_test(gaps_between_boards_are_crossed_if_under_half_the_radius),
        cmocka_unit_test(empty_space_costs_no_tiles_and_open_ground_stays_straight),
        cmocka_unit_test(the_mesh_does_not_depend_on_threads),
        cmocka_unit_test(a_level_in_the_wrong_unit_or_axis_is_told_the_option_that_mends_it),
        cmocka_unit_test(a_level_too_small_for_the_body_is_told_what_does_not_fit),
        cmocka_unit_test(odd_but_ordinary_levels_raise_no_alarm),
        cmocka_unit_test(bad_input_is_refused),
        cmocka_unit_test(a_real_level_bakes_and_is_diagnosed_when_misread),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
