/* wits_shape_test beside the loop that a game would write for one shape: no calls, no trigonometry, and each point
 * dropped at the first test that it fails. */
#include "bench/bench.h"

#include "core/hash.h"
#include "core/maths.h"
#include "wits/shape.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    POINTS = 1 << 16,
    PASSES = 16 /* in a round, each from another place and heading */
};

static const float far_distance = 20, angle = 110, half_height = 3, half_width = 5;

typedef struct workload {
    float x[POINTS], y[POINTS], z[POINTS];
    uint64_t inside[POINTS / 64];
    wits_basis bases[PASSES];
    wits_shape_kind kind;
    wits_shape *shape;
} workload;

static float along(wits_vec3 axis, wits_vec3 way)
{
    return way.x * axis.x + way.y * axis.y + way.z * axis.z;
}

/* `kind` is a constant at each call, so each shape gets a loop of its own. */
static inline void test_plainly(workload *w, wits_basis b, wits_shape_kind kind)
{
    const float edge = wt_cos(angle / 2);
    for (uint32_t first = 0; first < POINTS; first += 64) {
        uint64_t bits = 0;
        for (uint32_t i = first; i < first + 64; i++) {
            const wits_vec3 way = {w->x[i] - b.origin.x, w->y[i] - b.origin.y, w->z[i] - b.origin.z};
            const float ahead = along(b.z, way), left = along(b.x, way), up = along(b.y, way);
            if (ahead < 0 || ahead > far_distance || fabsf(up) > half_height)
                continue;
            bool inside = fabsf(left) <= half_width;
            if (kind != WITS_SHAPE_BOX) {
                const float flat = left * left + ahead * ahead;
                const float distance = sqrtf(kind == WITS_SHAPE_CONE ? flat + up * up : flat);
                inside = distance <= far_distance && edge * distance <= ahead;
            }
            bits |= (uint64_t)inside << (i - first);
        }
        w->inside[first / 64] = bits;
    }
}

static uint64_t fold(const workload *w, uint64_t checksum)
{
    for (uint32_t i = 0; i < POINTS / 64; i++)
        checksum = checksum * 31 + w->inside[i];
    return checksum;
}

static uint64_t run_plain(void *context)
{
    workload *w = context;
    uint64_t checksum = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        if (w->kind == WITS_SHAPE_PIE)
            test_plainly(w, w->bases[pass], WITS_SHAPE_PIE);
        else if (w->kind == WITS_SHAPE_CONE)
            test_plainly(w, w->bases[pass], WITS_SHAPE_CONE);
        else
            test_plainly(w, w->bases[pass], WITS_SHAPE_BOX);
        checksum = fold(w, checksum);
    }
    return checksum;
}

static uint64_t run_ours(void *context)
{
    workload *w = context;
    uint64_t checksum = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        wits_shape_test(w->shape, &w->bases[pass], w->x, w->y, w->z, POINTS, w->inside);
        checksum = fold(w, checksum);
    }
    return checksum;
}

static float draw(uint64_t *count, float reach)
{
    return ((float)(wt_mix(1, ++*count) >> 40) / (1 << 23) - 1) * reach;
}

static void scatter(workload *w, float reach)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < POINTS; i++) {
        w->x[i] = draw(&count, reach);
        w->y[i] = draw(&count, 2);
        w->z[i] = draw(&count, reach);
    }
    for (int pass = 0; pass < PASSES; pass++) {
        const wits_vec3 origin = {draw(&count, 1), 0, (float)pass / PASSES};
        w->bases[pass] = wits_basis_of(origin, wits_heading_direction(draw(&count, 180)), (wits_vec3){0, 1, 0});
    }
}

static void compare(bench *b, workload *w, const char *work, wits_shape_kind kind, wits_simd simd, double least)
{
    wits_shape_def def;
    wits_shape_defaults(&def, sizeof def);
    def.kind = w->kind = kind;
    def.angle = angle;
    def.far_distance = far_distance;
    def.top = half_height;
    def.bottom = -half_height;
    def.width = 2 * half_width;
    def.simd = simd;
    wits_error error;
    w->shape = wits_shape_create(&def, &error);
    if (w->shape)
        bench_compare(b, &(bench_comparison){
                             work, "point", POINTS * PASSES, least, {"wits", run_ours, w}, {"plain C", run_plain, w}});
    else
        bench_note(b, "%s is skipped: %s", work, error.message);
    wits_shape_destroy(w->shape);
}

void bench_shapes(bench *b)
{
    workload *w = calloc(1, sizeof *w);
    if (!w) {
        bench_fail(b, "out of memory");
        return;
    }
    scatter(w, far_distance);
    compare(b, w, "pie", WITS_SHAPE_PIE, WITS_SIMD_BEST, 4);
    compare(b, w, "cone", WITS_SHAPE_CONE, WITS_SIMD_BEST, 4);
    compare(b, w, "box", WITS_SHAPE_BOX, WITS_SIMD_BEST, 4);
    compare(b, w, "pie, SSE2 only", WITS_SHAPE_PIE, WITS_SIMD_SSE2, 0);
    compare(b, w, "pie, scalar only", WITS_SHAPE_PIE, WITS_SIMD_SCALAR, 0);
    /* The plain loop at its best: it drops every point at its first test, and never mispredicts. */
    for (int pass = 0; pass < PASSES; pass++)
        w->bases[pass].origin = wt_scale(w->bases[pass].z, 3 * far_distance);
    compare(b, w, "pie, all points behind it", WITS_SHAPE_PIE, WITS_SIMD_BEST, 0);
    free(w);
}
