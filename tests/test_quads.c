/* The plain form of four floats at once, which other processors use, against this one's. */
#include "support/test.h"

#define WT_PLAIN_QUADS
#include "core/quad.h"

#include "support/quads.h"

TEST(plain_quads_give_the_same_bits)
{
    static const float special[] = {0, -0.0f, 1, -1, 1e-40f, 3e18f};
    uint64_t state = 1;
    for (int round = 0; round < 5000; round++) {
        float in[8], plain[TEST_QUAD_RESULTS], native[TEST_QUAD_RESULTS];
        for (int i = 0; i < 8; i++)
            in[i] =
                test_random(&state, 0, 1) < 0.3f ? special[(int)test_random(&state, 0, 6)] : test_random(&state, -9, 9);
        test_every_quad_operation(in, plain);
        test_native_quads(in, native);
        assert_memory_equal(plain, native, sizeof plain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_quads_give_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
