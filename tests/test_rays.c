#include "support/test.h"

#include "core/maths.h"
#include "wits/level.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TRIANGLES = 3000
};

/* Triangles that own their corners, prepared once for each instruction set that this processor has. */
typedef struct scene {
    wits_vec3 corners[3 * MOST_TRIANGLES];
    uint32_t indices[3 * MOST_TRIANGLES];
    uint32_t count, set_count;
    wits_geometry *sets[3];
} scene;

static scene *scene_create(void)
{
    scene *s = calloc(1, sizeof *s);
    assert_non_null(s);
    for (uint32_t i = 0; i < 3 * MOST_TRIANGLES; i++)
        s->indices[i] = i;
    return s;
}

static void scene_destroy(scene *s)
{
    for (uint32_t i = 0; i < s->set_count; i++)
        wits_geometry_destroy(s->sets[i]);
    free(s);
}

static void add(scene *s, wits_vec3 a, wits_vec3 b, wits_vec3 c)
{
    assert_true(s->count < MOST_TRIANGLES);
    memcpy(s->corners + (size_t)3 * s->count++, (wits_vec3[]){a, b, c}, 3 * sizeof a);
}

static wits_geometry_def def_of(const scene *s, uint32_t first, uint32_t count)
{
    wits_geometry_def def;
    wits_geometry_defaults(&def, sizeof def);
    def.triangles = (wits_triangles){s->corners, s->indices + (size_t)3 * first, 3 * s->count, count};
    return def;
}

static void prepare_triangles(scene *s, wits_triangles triangles)
{
    wits_geometry_def def = def_of(s, 0, 0);
    def.triangles = triangles;
    for (def.simd = WITS_SIMD_SCALAR; def.simd <= WITS_SIMD_NEON; def.simd++) {
        wits_error error;
        wits_geometry *geometry = wits_geometry_create(&def, &error);
        if (geometry) {
            assert_int_equal(wits_geometry_simd(geometry), def.simd);
            s->sets[s->set_count++] = geometry;
        } else {
            assert_contains(error.message, "lacks");
        }
    }
    assert_true(s->set_count > 0);
}

static void prepare(scene *s)
{
    prepare_triangles(s, def_of(s, 0, s->count).triangles);
}

/* Asks every query of every instruction set, and requires the same bits from all. */
static wits_hit cast(const scene *s, wits_vec3 from, wits_vec3 to)
{
    wits_hit hits[3] = {0};
    for (uint32_t i = 0; i < s->set_count; i++) {
        bool met = wits_geometry_cast(s->sets[i], from, to, &hits[i]);
        assert_int_equal(met, hits[i].triangle != WITS_NO_INDEX);
        assert_int_equal(met, wits_geometry_blocks(s->sets[i], from, to));
        uint8_t blocked;
        assert_int_equal(wits_geometry_blocks_many(s->sets[i], &(wits_segment){from, to}, 1, &blocked), WITS_OK);
        assert_int_equal(met, blocked);
        assert_memory_equal(&hits[i], &hits[0], sizeof hits[0]);
    }
    return hits[0];
}

static bool blocks(const scene *s, wits_vec3 from, wits_vec3 to)
{
    return cast(s, from, to).triangle != WITS_NO_INDEX;
}

static wits_vec3 near(uint64_t *seed, wits_vec3 centre, float reach)
{
    centre.x += test_random(seed, -reach, reach);
    centre.y += test_random(seed, -reach, reach);
    centre.z += test_random(seed, -reach, reach);
    return centre;
}

static double volume(wits_vec3 a, wits_vec3 b, wits_vec3 c, wits_vec3 d)
{
    const double m[3][3] = {{(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z},
                            {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z},
                            {(double)d.x - a.x, (double)d.y - a.y, (double)d.z - a.z}};
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) - m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
           m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
}

static wits_hit brute_force(const scene *s, wits_vec3 from, wits_vec3 to)
{
    wits_hit best = {.fraction = 1, .triangle = WITS_NO_INDEX};
    for (uint32_t i = 0; i < s->count; i++) {
        const wits_vec3 *p = s->corners + (size_t)3 * i;
        double before = volume(p[0], p[1], p[2], from), after = volume(p[0], p[1], p[2], to);
        if (before * after >= 0)
            continue;
        double u = volume(from, to, p[0], p[1]), v = volume(from, to, p[1], p[2]), w = volume(from, to, p[2], p[0]);
        bool inside = (u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0);
        if (inside && before / (before - after) < best.fraction)
            best = (wits_hit){.fraction = (float)(before / (before - after)), .triangle = i};
    }
    return best;
}

static const wits_vec3 places[] = {{0, 0, 0}, {12000, 300, -9000}};

TEST(agrees_with_brute_force)
{
    uint64_t seed = 0;
    for (size_t place = 0; place < 2; place++) {
        scene *s = scene_create();
        while (s->count < 800) {
            wits_vec3 a = near(&seed, places[place], 30);
            float size = s->count % 200 == 0 ? 30 : test_random(&seed, 0.01f, 5);
            wits_vec3 b = near(&seed, a, size);
            add(s, a, b, near(&seed, a, size));
        }
        prepare(s);
        uint32_t met = 0;
        for (int i = 0; i < 3000; i++) {
            wits_vec3 from = near(&seed, places[place], 35), to = near(&seed, from, i % 2 ? 60 : 15);
            to.x = i % 5 == 0 ? from.x : to.x;
            to.y = i % 3 == 0 ? from.y : to.y;
            wits_hit want = brute_force(s, from, to), got = cast(s, from, to);
            assert_int_equal(got.triangle, want.triangle);
            assert_float_equal(got.fraction, want.fraction, 1e-6f);
            assert_true(wt_distance(got.point, wt_add(from, wt_scale(wt_sub(to, from), want.fraction))) < 0.01f);
            met += got.triangle != WITS_NO_INDEX;
        }
        assert_in_range(met, 300, 2700);
        scene_destroy(s);
    }
}

static wits_vec3 on_lumpy_ball(wits_vec3 centre, int ring, int spoke)
{
    spoke = ring == 0 || ring == 18 ? 0 : spoke % 24;
    uint64_t seed = (uint64_t)ring * 24 + spoke;
    float radius = test_random(&seed, 6, 9), down = 10.0f * (float)ring, round = 15.0f * (float)spoke;
    wits_vec3 direction = {wt_sin(down) * wt_cos(round), wt_cos(down), wt_sin(down) * wt_sin(round)};
    return wt_add(centre, wt_scale(direction, radius));
}

TEST(nothing_leaves_a_closed_shape_by_an_edge_or_a_corner)
{
    uint64_t seed = 0;
    for (size_t place = 0; place < 2; place++) {
        scene *s = scene_create();
        wits_vec3 centre = places[place];
        for (int ring = 0; ring < 18; ring++)
            for (int spoke = 0; spoke < 24; spoke++) {
                wits_vec3 a = on_lumpy_ball(centre, ring, spoke), c = on_lumpy_ball(centre, ring + 1, spoke + 1);
                add(s, a, on_lumpy_ball(centre, ring + 1, spoke), c);
                add(s, a, c, on_lumpy_ball(centre, ring, spoke + 1));
            }
        prepare(s);
        for (uint32_t i = 0; i < 3 * s->count; i++)
            for (int step = 0; step < 8; step++) {
                wits_vec3 edge = wt_sub(s->corners[i - i % 3 + (i + 1) % 3], s->corners[i]);
                wits_vec3 aim = wt_add(s->corners[i], wt_scale(edge, step < 4 ? 0 : (float)step / 8));
                wits_vec3 from = step % 2 ? centre : near(&seed, centre, 0.2f);
                wits_vec3 to = wt_add(from, wt_scale(wt_sub(aim, from), step % 4 < 2 ? 2 : 4096));
                assert_true(blocks(s, from, to));
                assert_true(blocks(s, to, from));
            }
        scene_destroy(s);
    }
}

static wits_vec3 on_lattice(uint64_t *seed, wits_vec3 centre, float reach)
{
    wits_vec3 p = near(seed, centre, reach);
    return (wits_vec3){roundf(p.x), roundf(p.y), roundf(p.z)};
}

/* On a lattice, rays meet edges, corners and planes exactly all the time. The reference is one tree per triangle. */
TEST(the_shape_of_the_tree_changes_no_answer)
{
    enum {
        COUNT = 300
    };
    uint64_t seed = 0;
    scene *s = scene_create();
    wits_geometry *alone[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        wits_vec3 a = on_lattice(&seed, places[0], 6), b = on_lattice(&seed, a, 2);
        add(s, a, b, on_lattice(&seed, a, 2));
        wits_geometry_def def = def_of(s, i, 1);
        alone[i] = wits_geometry_create(&def, NULL);
    }
    prepare(s);
    for (int i = 0; i < 2000; i++) {
        wits_vec3 from = on_lattice(&seed, places[0], 7), to = on_lattice(&seed, from, 5);
        wits_hit want = {to, 1, WITS_NO_INDEX}, one, got = cast(s, from, to);
        for (uint32_t j = 0; j < COUNT; j++)
            if (wits_geometry_cast(alone[j], from, to, &one) && one.fraction < want.fraction)
                want = (wits_hit){one.point, one.fraction, j};
        assert_memory_equal(&got, &want, sizeof got);
        assert_float_equal(got.fraction, brute_force(s, from, to).fraction, 1e-6f);
    }
    for (uint32_t i = 0; i < COUNT; i++)
        wits_geometry_destroy(alone[i]);
    scene_destroy(s);
}

TEST(touching_is_not_blocking)
{
    scene *s = scene_create();
    add(s, (wits_vec3){-50.3f, 0.1f, -70.7f}, (wits_vec3){-50.3f, 0.1f, 90.1f}, (wits_vec3){80.9f, 0.1f, 0.3f});
    prepare(s);
    wits_vec3 feet = {1.7f, 0.1f, 2.3f}, eye = {30, 1.6f, -4};
    assert_false(blocks(s, eye, feet));
    assert_false(blocks(s, feet, eye));
    assert_false(blocks(s, feet, feet));
    assert_false(blocks(s, feet, (wits_vec3){200, 0.1f, 9}));
    assert_true(blocks(s, eye, (wits_vec3){1.7f, 0.0999f, 2.3f}));
    assert_true(blocks(s, (wits_vec3){1, 1e7f, 1}, (wits_vec3){1, -1e7f, 1}));
    assert_true(blocks(s, (wits_vec3){1, 0.1001f, 1}, (wits_vec3){1, 0.0999f, 1}));
    assert_false(blocks(s, eye, (wits_vec3){0, -INFINITY, 0}));
    assert_false(blocks(s, (wits_vec3){NAN, -1, 0}, eye));
    scene_destroy(s);
}

/* The instruction sets sift differently, and `blocks` and `cast` hold them to one answer. */
TEST(an_end_within_rounding_of_a_triangle_is_not_sifted_out)
{
    uint64_t seed = 0;
    uint32_t met = 0;
    for (int i = 0; i < 400; i++) {
        const float size = exp2f(test_random(&seed, -36, 18));
        const wits_vec3 a = near(&seed, places[0], i % 2 ? size : 8 * size), b = near(&seed, a, size);
        const wits_vec3 c = near(&seed, b, i % 3 ? size : size / 1000);
        scene *s = scene_create();
        add(s, a, b, c);
        prepare(s);
        for (int j = 0; j < 100; j++) {
            const wits_vec3 side = wt_along(b, wt_sub(c, b), test_random(&seed, 0, 1));
            const wits_vec3 on = wt_along(a, wt_sub(side, a), test_random(&seed, 0, 1));
            const float reach = wt_min(size * exp2f(test_random(&seed, -16, 20)), 1e6f);
            const wits_vec3 off = j % 4 ? near(&seed, on, reach) : wt_along(on, wt_sub(b, a), reach / size);
            met += blocks(s, off, on);
            met += cast(s, on, off).triangle == 0;
        }
        scene_destroy(s);
    }
    assert_in_range(met, 10000, 70000);
}

TEST(heaps_of_equal_or_ever_smaller_triangles_still_make_a_tree)
{
    scene *s = scene_create();
    while (s->count < 2000)
        add(s, (wits_vec3){-2, 0, 0}, (wits_vec3){-2, 1, 0}, (wits_vec3){-2, 0, 1});
    for (float x = 9e6f; s->count < MOST_TRIANGLES; x *= 0.95f)
        add(s, (wits_vec3){x, -x, -x}, (wits_vec3){x, x, -x}, (wits_vec3){x, 0, x});
    prepare(s);
    assert_int_equal(cast(s, (wits_vec3){-3, 0.2f, 0.2f}, (wits_vec3){-1, 0.2f, 0.2f}).triangle, 0);
    assert_int_equal(cast(s, (wits_vec3){1e7f, 0, 0}, (wits_vec3){-1, 0, 0}).triangle, 2000);
    scene_destroy(s);
}

TEST(no_triangles_block_nothing)
{
    scene *s = scene_create();
    prepare_triangles(s, (wits_triangles){0});
    assert_false(blocks(s, (wits_vec3){-1e7f, -1e7f, -1e7f}, (wits_vec3){1e7f, 1e7f, 1e7f}));
    scene_destroy(s);
}

static void assert_refused(const wits_geometry_def *def, const char *part)
{
    wits_error error;
    assert_null(wits_geometry_create(def, &error));
    assert_int_equal(error.result, WITS_ERROR_ARGUMENT);
    assert_contains(error.message, part);
}

TEST(bad_definitions_are_refused)
{
    scene *s = scene_create();
    add(s, places[0], places[1], (wits_vec3){1, 2, 3});
    assert_refused(NULL, "defaults");
    wits_geometry_def def = def_of(s, 0, 2);
    assert_refused(&def, "triangle 1 uses vertex 3");
    def.triangles.indices = NULL;
    assert_refused(&def, "indices");
    def = def_of(s, 0, 1);
    def.simd = 9;
    assert_refused(&def, "instruction set");
    def.simd = WITS_SIMD_BEST;
    s->corners[2].y = NAN;
    assert_refused(&def, "vertex 2");
    scene_destroy(s);
}

TEST(every_failed_allocation_is_reported_and_leaks_nothing)
{
    uint64_t seed = 0;
    scene *s = scene_create();
    while (s->count < 200) {
        wits_vec3 a = near(&seed, places[0], 20);
        add(s, a, wt_add(a, (wits_vec3){1, 0, 0}), wt_add(a, (wits_vec3){0, 1, 0}));
    }
    wits_geometry_def def = def_of(s, 0, s->count);
    for (size_t fail_at = 1, built = 0; !built; fail_at++) {
        test_memory memory = {.fail_at = fail_at};
        def.allocator = test_allocator(&memory);
        wits_error error;
        wits_geometry *geometry = wits_geometry_create(&def, &error);
        built = geometry != NULL;
        assert_true(built ? fail_at > memory.calls : error.result == WITS_ERROR_MEMORY);
        wits_geometry_destroy(geometry);
        assert_int_equal(memory.live_bytes, 0);
    }
    scene_destroy(s);
}

TEST(instruction_sets_agree_between_the_corners_of_a_real_level)
{
    wits_import_def import;
    wits_import_defaults(&import, sizeof import);
    import.path = test_shared("data/levels/dungeon.obj");
    wits_level *level = wits_level_import(&import, NULL);
    wits_triangles mesh = wits_level_triangles(level);
    scene *s = scene_create();
    prepare_triangles(s, mesh);
    uint32_t blocked = 0;
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        blocked += blocks(s, mesh.vertices[i], mesh.vertices[(i + 1 + i % 700) % mesh.vertex_count]);
    assert_in_range(blocked, 100, mesh.vertex_count - 100);
    scene_destroy(s);
    wits_level_destroy(level);
}

/* Slivers that cross the whole scene make boxes that all overlap, and so the deepest stacks. */
TEST(rays_in_a_batch_get_the_answers_that_they_get_alone)
{
    for (int slivers = 0; slivers < 2; slivers++) {
        scene *s = scene_create();
        uint64_t seed = 3;
        while (s->count < MOST_TRIANGLES) {
            const wits_vec3 a = near(&seed, places[0], 20);
            add(s, a, near(&seed, a, slivers ? 0.05f : 2), slivers ? wt_scale(a, -1) : near(&seed, a, 2));
        }
        prepare(s);
        wits_segment segments[1000];
        uint8_t blocked[1000];
        for (int i = 0; i < 1000; i++)
            segments[i] = (wits_segment){near(&seed, places[0], 20), near(&seed, places[0], 20)};
        segments[5].to = segments[5].from;
        segments[70].to.x = NAN;
        for (uint32_t set = 0; set < s->set_count; set++) {
            int count = 0;
            assert_int_equal(wits_geometry_blocks_many(s->sets[set], segments, 1000, blocked), WITS_OK);
            for (int i = 0; i < 1000; count += blocked[i++])
                assert_int_equal(blocked[i], wits_geometry_blocks(s->sets[set], segments[i].from, segments[i].to));
            assert_in_range(count, 50, 950);
        }
        assert_int_equal(wits_geometry_blocks_many(s->sets[0], NULL, 1, blocked), WITS_ERROR_ARGUMENT);
        scene_destroy(s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_brute_force),
        cmocka_unit_test(nothing_leaves_a_closed_shape_by_an_edge_or_a_corner),
        cmocka_unit_test(the_shape_of_the_tree_changes_no_answer),
        cmocka_unit_test(touching_is_not_blocking),
        cmocka_unit_test(an_end_within_rounding_of_a_triangle_is_not_sifted_out),
        cmocka_unit_test(heaps_of_equal_or_ever_smaller_triangles_still_make_a_tree),
        cmocka_unit_test(no_triangles_block_nothing),
        cmocka_unit_test(bad_definitions_are_refused),
        cmocka_unit_test(every_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(instruction_sets_agree_between_the_corners_of_a_real_level),
        cmocka_unit_test(rays_in_a_batch_get_the_answers_that_they_get_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
