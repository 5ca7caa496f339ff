/* Include after core/quad.h, in whichever form is to be tried. */
#ifndef TESTS_SUPPORT_QUADS_H
#define TESTS_SUPPORT_QUADS_H

enum {
    TEST_QUAD_RESULTS = 44
};

static inline void test_every_quad_operation(const float in[8], float out[TEST_QUAD_RESULTS])
{
    const wt_quad a = wt_quad_load(in), b = wt_quad_load(in + 4), positive = wt_quad_max(b, wt_quad_of(0.1f));
    const wt_quad results[] = {wt_quad_add(a, b),
                               wt_quad_sub(a, b),
                               wt_quad_mul(a, b),
                               wt_quad_div(a, positive),
                               wt_quad_min(a, b),
                               wt_quad_max(a, b),
                               wt_quad_root(a, positive),
                               wt_quad_less(a, b),
                               wt_quad_signed_by(a, b),
                               wt_quad_of((float)wt_quad_signs(a)),
                               wt_quad_of((float)wt_quad_outside(a, b, positive))};
    for (size_t i = 0; i < TEST_QUAD_RESULTS / 4; i++)
        wt_quad_store(out + 4 * i, results[i]);
}

void test_native_quads(const float in[8], float out[TEST_QUAD_RESULTS]);

#endif
