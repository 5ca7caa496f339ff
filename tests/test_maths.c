#include "support/test.h"

#include "core/hash.h"
#include "core/maths.h"

#include <fenv.h>

static const double RADIANS = 3.14159265358979323846 / 180;

TEST(trigonometry_agrees_with_the_platform_to_float_precision)
{
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        float angle = test_random(&seed, -1000, 1000);
        float x = test_random(&seed, -5, 5);
        float y = test_random(&seed, -5, 5);
        assert_true(fabs(wt_sin(angle) - sin(angle * RADIANS)) < 1e-7);
        assert_true(fabs(wt_cos(angle) - cos(angle * RADIANS)) < 1e-7);
        assert_true(fabs(wt_atan2(y, x) - atan2((double)y, (double)x) / RADIANS) < 2e-5);
    }
}

TEST(right_angles_are_exact)
{
    wits_vec3 east = wits_heading_direction(90);
    assert_true(east.x == 1 && east.z == 0);
    assert_true(wits_direction_heading(east) == 90);
    assert_true(wt_cos(180) == -1 && wt_sin(-180) == 0);
    assert_true(wt_atan2(0, 0) == 0 && wt_sin(NAN) == 0);
}

TEST(draws_are_uniform_along_every_key)
{
    for (int key = 0; key < 4; key++) {
        int bins[10] = {0};
        for (uint64_t i = 0; i < 100000; i++)
            bins[(int)(10 * wt_draw(key == 0 ? i : 0, key == 1 ? i : 0, key == 2 ? i : 0, key == 3 ? i : 0))]++;
        for (int bin = 0; bin < 10; bin++)
            assert_in_range(bins[bin], 9600, 10400);
    }
}

static __attribute__((noinline)) float third(void)
{
    volatile float one = 1;
    return one / 3;
}

TEST(the_float_mode_is_set_and_restored)
{
    float (*volatile divide)(void) = third;
    float nearest = divide();
    fesetround(FE_DOWNWARD);
    uint64_t mode = wt_float_mode_enter();
    float inside = divide();
    wt_float_mode_leave(mode);
    float outside = divide();
    fesetround(FE_TONEAREST);
    assert_true(inside == nearest && outside < nearest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_the_platform_to_float_precision),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(draws_are_uniform_along_every_key),
        cmocka_unit_test(the_float_mode_is_set_and_restored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
