#include "core/quad.h"

#include "support/quads.h"

void test_native_quads(const float in[8], float out[TEST_QUAD_RESULTS])
{
    test_every_quad_operation(in, out);
}
