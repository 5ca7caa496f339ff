/* The regions that senses cover, without a world. */
#include "support/test.h"
#include "wits/shape.h"

#include <math.h>

static const wits_basis HERE = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static wits_shape_def def_of(wits_shape_kind kind, float far_distance)
{
    wits_shape_def def;
    wits_shape_defaults(&def, sizeof def);
    def.kind = kind;
    def.far_distance = far_distance;
    return def;
}

static bool has(const wits_shape_def *def, float x, float y, float z)
{
    wits_shape *shape = wits_shape_create(def, NULL);
    assert_non_null(shape);
    bool inside = wits_shape_contains(shape, &HERE, (wits_vec3){x, y, z});
    wits_shape_destroy(shape);
    return inside;
}

TEST(bearings_are_local_and_follow_the_scene)
{
    for (int heading = 0; heading < 360; heading += 37) {
        const wits_vec3 origin = {(float)heading, 3, -40};
        const wits_vec3 ahead = wits_heading_direction((float)heading);
        const wits_vec3 left = wits_heading_direction((float)heading + 90);
        const wits_basis basis = wits_basis_of(origin, ahead, (wits_vec3){0, 1, 0});
        wits_bearing b = wits_bearing_of(
            &basis, (wits_vec3){origin.x + 3 * left.x + 3 * ahead.x, 6, origin.z + 3 * left.z + 3 * ahead.z});
        assert_float_equal(b.local.x, 3, 1e-3);
        assert_float_equal(b.distance, 5.196, 1e-3);
        assert_float_equal(b.flat_angle, 45, 0.02);
        assert_float_equal(b.angle, 54.736, 0.02);
    }
}

TEST(a_basis_is_whole_whatever_it_is_given)
{
    const wits_vec3 ways[] = {{0, 0, 0}, {0, 1, 0}, {0, -5, 0}, {3, 0, 4}, {NAN, 0, 0}, {INFINITY, 0, 0}};
    for (size_t i = 0; i < 36; i++) {
        wits_basis b = wits_basis_of((wits_vec3){0}, ways[i / 6], ways[i % 6]);
        float volume = b.x.x * (b.y.y * b.z.z - b.y.z * b.z.y) - b.x.y * (b.y.x * b.z.z - b.y.z * b.z.x) +
                       b.x.z * (b.y.x * b.z.y - b.y.y * b.z.x);
        assert_true(fabsf(volume - 1) < 1e-4f);
    }
}

TEST(a_pie_ends_at_its_angle_its_ranges_and_its_heights)
{
    wits_shape_def d = def_of(WITS_SHAPE_PIE, 10);
    d.angle = 90;
    d.near_distance = 1;
    d.top = 2;
    d.bottom = -1;
    assert_true(has(&d, 4.99f, 0, 5) && has(&d, -4.99f, 0, 5));
    assert_false(has(&d, 5.01f, 0, 5) || has(&d, -5.01f, 0, 5) || has(&d, 0, 0, -5));
    assert_true(has(&d, 0, 0, 10) && has(&d, 0, 0, 1));
    assert_false(has(&d, 0, 0, 10.01f) || has(&d, 0, 0, 0.99f));
    assert_true(has(&d, 0, 2, 5) && has(&d, 0, -1, 5));
    assert_false(has(&d, 0, 2.01f, 5) || has(&d, 0, -1.01f, 5));
}

TEST(a_slope_shows_the_yard_below_a_balcony)
{
    wits_shape_def d = def_of(WITS_SHAPE_PIE, 15);
    d.top = 1;
    d.bottom = -1;
    assert_false(has(&d, 0, -5, 10));
    d.far_bottom = -10;
    assert_true(has(&d, 0, -5, 10));
    assert_false(has(&d, 0, -5, 2));
}

TEST(a_spline_rounds_off_the_corners)
{
    wits_shape_def d = def_of(WITS_SHAPE_PIE, 10);
    d.angle = 90;
    assert_true(has(&d, 6.5f, 0, 7));
    d.sides = (wits_curve){(const float[]){1, 0.9f, 0.4f}, 3};
    assert_false(has(&d, 6.5f, 0, 7));
    assert_true(has(&d, 0, 0, 9.9f) && has(&d, 2, 0, 2.2f));
}

TEST(a_spline_varies_height_with_distance)
{
    wits_shape_def d = def_of(WITS_SHAPE_PIE, 10);
    d.top = 4;
    d.heights = (wits_curve){(const float[]){0.1f, 0.5f, 1}, 3};
    assert_false(has(&d, 0, 3, 2));
    assert_true(has(&d, 0, 3, 9));
}

TEST(a_low_patch_of_the_height_map_hides_raised_points_only_there)
{
    wits_shape_def d = def_of(WITS_SHAPE_CYLINDER, 10);
    d.top = 4;
    d.bottom = 0;
    d.height_map = (const float[]){0.25f, 1, 1, 0};
    d.map_rows = d.map_columns = 2;
    assert_false(has(&d, 4, 2, 4));
    assert_true(has(&d, 4, 0.5f, 4) && has(&d, -4, 2, 4) && has(&d, 4, 2, -4));
    assert_false(has(&d, -4, 0, -4));
}

TEST(a_sphere_reaches_equally_far_every_way)
{
    const wits_shape_def d = def_of(WITS_SHAPE_SPHERE, 5);
    uint64_t state = 1;
    for (int i = 0; i < 200; i++) {
        float x = test_random(&state, -1, 1), y = test_random(&state, -1, 1), z = test_random(&state, -1, 1);
        float in = 4.99f / sqrtf(x * x + y * y + z * z), out = in * 1.004f;
        assert_true(has(&d, x * in, y * in, z * in));
        assert_false(has(&d, x * out, y * out, z * out));
    }
}

TEST(a_coffin_widens_and_then_narrows)
{
    wits_shape_def d = def_of(WITS_SHAPE_COFFIN, 12);
    d.width = 8;
    assert_false(has(&d, 3, 0, 1));
    assert_true(has(&d, 3, 0, 4));
    assert_false(has(&d, 3, 0, 11));
    assert_true(has(&d, 1.9f, 0, 11.9f));
}

static double between(double from, double to, double share)
{
    return from + (to - from) * share;
}

/* A Catmull-Rom spline in Hermite's form, level at its ends. */
static double spline(wits_curve c, double along)
{
    if (c.count == 0)
        return 1;
    const int last = (int)c.count - 1;
    const double at = fmin(fmax(along, 0), 1) * last;
    const int i = (int)fmin(floor(at), last - 1);
    const double t = at - i, a = (double)c.shares[i], b = (double)c.shares[i + 1];
    const double leaving = i == 0 ? 0 : (b - (double)c.shares[i - 1]) / 2;
    const double arriving = i + 1 == last ? 0 : ((double)c.shares[i + 2] - a) / 2;
    const double value = (1 + 2 * t) * (1 - t) * (1 - t) * a + t * (1 - t) * (1 - t) * leaving +
                         t * t * (3 - 2 * t) * b + t * t * (t - 1) * arriving;
    return fmin(fmax(value, 0), 1);
}

static double half_width_at(const wits_shape_def *d, double z)
{
    if (d->kind == WITS_SHAPE_BOX)
        return (double)d->width / 2;
    const double widest = (double)d->widest_at;
    const double end = (double)(z < widest ? d->near_distance : d->far_distance);
    return between((double)d->width, (double)(z < widest ? d->near_width : d->far_width),
                   (z - widest) / (end - widest)) /
           2;
}

/* What wits/shape.h says, as plainly as it can be put. */
static bool reference(const wits_shape_def *d, double x, double y, double z)
{
    const bool straight = d->kind == WITS_SHAPE_BOX || d->kind == WITS_SHAPE_COFFIN;
    const bool round = d->kind == WITS_SHAPE_CONE || d->kind == WITS_SHAPE_SPHERE;
    const bool whole = d->kind == WITS_SHAPE_CYLINDER || d->kind == WITS_SHAPE_SPHERE;
    const double off_axis = round ? hypot(x, y) : fabs(x);
    const double distance = straight ? z : hypot(off_axis, z);
    const double range = (double)d->far_distance;
    if (distance < (double)d->near_distance || distance > range)
        return false;
    const double aside = straight ? fabs(x) / half_width_at(d, z)
                                  : atan2(off_axis, z) * 180 / M_PI / (whole ? 180 : (double)d->angle / 2);
    const double share = spline(d->heights, distance / range);
    const double bottom = between((double)d->bottom, (double)d->far_bottom, distance / range) * share;
    double top = between((double)d->top, (double)d->far_top, distance / range) * share;
    if (d->map_rows > 0) {
        int row = (int)fmin(fmax((range - z) / (2 * range) * d->map_rows, 0), d->map_rows - 1);
        int column = (int)fmin(fmax((range - x) / (2 * range) * d->map_columns, 0), d->map_columns - 1);
        top = between(bottom, top, (double)d->height_map[row * (int)d->map_columns + column]);
    }
    return aside <= 1 && distance <= range * spline(d->sides, aside) && y >= bottom && y <= top;
}

enum {
    POINTS = 1003, /* so that no width of vector divides it */
    WORDS = (POINTS + 63) / 64
};

typedef struct trial {
    wits_shape_def def;
    wits_basis basis;
    float shares[14];
    float x[POINTS], y[POINTS], z[POINTS];
} trial;

static void draw_trial(trial *t, uint32_t round, uint64_t *state)
{
    wits_shape_def *d = &t->def;
    *d = def_of((wits_shape_kind)(round % 6), test_random(state, 6, 12));
    d->angle = test_random(state, 20, 360);
    d->near_distance = test_random(state, d->kind >= WITS_SHAPE_BOX ? -2 : 0, 2);
    d->top = test_random(state, 3, 8);
    d->bottom = test_random(state, -8, -3);
    d->far_top = test_random(state, 0, 8);
    d->far_bottom = test_random(state, -8, 0);
    d->width = test_random(state, 6, 16);
    d->near_width = test_random(state, 0.5f, 6);
    d->far_width = test_random(state, 0.5f, 6);
    d->widest_at = test_random(state, 2.5f, 5.5f);
    for (size_t i = 0; i < 14; i++)
        t->shares[i] = test_random(state, 0.3f, 1);
    d->sides = (wits_curve){t->shares, round / 6 & 1 ? 4 : 0};
    d->heights = (wits_curve){t->shares + 4, round / 6 & 2 ? 4 : 0};
    d->height_map = t->shares + 8;
    d->map_rows = round / 6 & 4 ? 2 : 0;
    d->map_columns = round / 6 & 4 ? 3 : 0;
    wits_vec3 v[3];
    for (size_t i = 0; i < 3; i++) {
        v[i].x = test_random(state, -50, 50);
        v[i].y = test_random(state, -50, 50);
        v[i].z = test_random(state, -50, 50);
    }
    t->basis = wits_basis_of(v[0], v[1], v[2]);
    for (size_t i = 0; i < POINTS; i++) {
        t->x[i] = v[0].x + test_random(state, -10, 10);
        t->y[i] = v[0].y + test_random(state, -10, 10);
        t->z[i] = v[0].z + test_random(state, -10, 10);
    }
}

static double along_axis(const trial *t, size_t i, wits_vec3 axis)
{
    return ((double)t->x[i] - (double)t->basis.origin.x) * (double)axis.x +
           ((double)t->y[i] - (double)t->basis.origin.y) * (double)axis.y +
           ((double)t->z[i] - (double)t->basis.origin.z) * (double)axis.z;
}

/* Rounding may tip a point that is within a millimetre of the boundary. */
static bool reference_allows(const trial *t, size_t i, bool inside)
{
    const double x = along_axis(t, i, t->basis.x), y = along_axis(t, i, t->basis.y), z = along_axis(t, i, t->basis.z);
    bool allowed = reference(&t->def, x, y, z) == inside;
    for (int k = 0; k < 8 && !allowed; k++)
        allowed = reference(&t->def, x + (k & 1 ? 1e-3 : -1e-3), y + (k & 2 ? 1e-3 : -1e-3),
                            z + (k & 4 ? 1e-3 : -1e-3)) == inside;
    return allowed;
}

TEST(every_shape_agrees_with_a_plain_reference)
{
    static trial t;
    uint64_t state = 1;
    uint32_t hits[6] = {0};
    for (uint32_t round = 0; round < 480; round++) {
        draw_trial(&t, round, &state);
        wits_shape *shape = wits_shape_create(&t.def, NULL);
        for (size_t i = 0; i < POINTS; i++) {
            bool inside = wits_shape_contains(shape, &t.basis, (wits_vec3){t.x[i], t.y[i], t.z[i]});
            hits[t.def.kind] += inside;
            if (!reference_allows(&t, i, inside))
                fail_msg("shape %u is wrong about point %zu", round, i);
        }
        wits_shape_destroy(shape);
    }
    for (size_t kind = 0; kind < 6; kind++)
        assert_in_range(hits[kind], 1000, 40000);
}

TEST(every_instruction_set_gives_the_same_bits)
{
    static const wits_simd sets[] = {WITS_SIMD_BEST, WITS_SIMD_SCALAR, WITS_SIMD_SSE2, WITS_SIMD_AVX2, WITS_SIMD_NEON};
    static trial t;
    uint64_t state = 2;
    for (uint32_t round = 0; round < 192; round++) {
        draw_trial(&t, round, &state);
        t.x[0] = NAN;
        t.y[1] = INFINITY;
        t.z[2] = -INFINITY;
        for (size_t k = 0; k < sizeof sets / sizeof *sets; k++) {
            t.def.simd = sets[k];
            wits_shape *shape = wits_shape_create(&t.def, NULL);
            assert_true(shape || k >= 2);
            uint64_t bits[WORDS], expected[WORDS] = {0};
            wits_shape_test(shape, &t.basis, t.x, t.y, t.z, POINTS, bits);
            for (size_t i = 3; i < POINTS; i++)
                expected[i / 64] |= (uint64_t)wits_shape_contains(shape, &t.basis, (wits_vec3){t.x[i], t.y[i], t.z[i]})
                                    << i % 64;
            assert_memory_equal(bits, expected, sizeof bits);
            wits_shape_destroy(shape);
        }
    }
}

TEST(nonsensical_measures_are_refused)
{
    wits_shape_def defs[10];
    for (size_t i = 0; i < 10; i++)
        defs[i] = def_of(WITS_SHAPE_PIE, 10);
    defs[0].near_distance = 11;
    defs[1].far_distance = -1;
    defs[2].far_distance = NAN;
    defs[3].angle = 361;
    defs[4].kind = 6;
    defs[5].bottom = 11;
    defs[6].sides.count = 2;
    defs[7].map_rows = 1;
    defs[8].simd = 99;
    defs[9].size = 0;
    for (size_t i = 0; i <= 10; i++) {
        wits_error error = {0};
        assert_null(wits_shape_create(i < 10 ? &defs[i] : NULL, &error));
        assert_int_equal(error.result, WITS_ERROR_ARGUMENT);
    }
    uint64_t bits = 1;
    wits_shape_test(NULL, NULL, NULL, NULL, NULL, 1, &bits);
    assert_int_equal(bits, 0);
    assert_false(wits_shape_contains(NULL, &HERE, HERE.z));
    wits_shape_destroy(NULL);
    test_memory memory = {.fail_at = 1};
    wits_shape_def def = def_of(WITS_SHAPE_PIE, 10);
    def.allocator = test_allocator(&memory);
    wits_error error;
    assert_null(wits_shape_create(&def, &error));
    assert_int_equal(error.result, WITS_ERROR_MEMORY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bearings_are_local_and_follow_the_scene),
        cmocka_unit_test(a_basis_is_whole_whatever_it_is_given),
        cmocka_unit_test(a_pie_ends_at_its_angle_its_ranges_and_its_heights),
        cmocka_unit_test(a_slope_shows_the_yard_below_a_balcony),
        cmocka_unit_test(a_spline_rounds_off_the_corners),
        cmocka_unit_test(a_spline_varies_height_with_distance),
        cmocka_unit_test(a_low_patch_of_the_height_map_hides_raised_points_only_there),
        cmocka_unit_test(a_sphere_reaches_equally_far_every_way),
        cmocka_unit_test(a_coffin_widens_and_then_narrows),
        cmocka_unit_test(every_shape_agrees_with_a_plain_reference),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(nonsensical_measures_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
