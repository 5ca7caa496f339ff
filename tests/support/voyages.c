#include "support/voyages.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_FIXES = 601 * TEST_RATE
};

void test_assert_between(double value, double low, double high, const char *what, const char *file, int line)
{
    if (!(value >= low && value <= high))
        fail_msg("%s:%d: %s is %g, and not from %g to %g", file, line, what, value, low, high);
}

float test_distance(wits_vec3 a, wits_vec3 b)
{
    return hypotf(hypotf(a.x - b.x, a.z - b.z), a.y - b.y);
}

float test_nearest(const test_voyage *v, float x, float z)
{
    float nearest = INFINITY;
    for (uint32_t i = 0; i < v->count; i++)
        nearest = fminf(nearest, hypotf(v->fixes[i].at.x - x, v->fixes[i].at.z - z));
    return nearest;
}

test_voyage test_voyage_of(const char *keys, const char *steps, const char *rest, wits_vec3 start)
{
    test_voyage v = {
        test_world(test_format("events: {done: }\narchetypes:\n  it: {%s, brain: [%s, {emit: done}, idle]}\n%s\n", keys,
                               steps, rest)),
        .pose = {start, {0, 0, 1}}, .fixes = test_keep(calloc(MOST_FIXES, sizeof(test_fix)), free), .count = 1};
    v.entity = wits_spawn(v.world, "it", &v.pose);
    v.fixes[0].at = start;
    assert_ok(wits_set_trace(v.world, v.entity, WITS_TRACE_CHANGES));
    return v;
}

static void read_trace(test_voyage *v)
{
    wits_event e;
    for (uint32_t i = 0; wits_get_trace(v->world, i, &e); i++) {
        v->done = !v->done && e.type == WITS_EVENT_EMITTED ? v->count : v->done;
        v->failure = !v->failure && e.type == WITS_EVENT_ACTION_FAILED ? e.reason : v->failure;
        v->veered = !v->veered && e.type == WITS_TRACE_VEERED ? v->count : v->veered;
        v->touched = !v->felt && e.type == WITS_TRACE_FELT ? e.other : v->touched;
        v->felt = !v->felt && e.type == WITS_TRACE_FELT ? v->count : v->felt;
    }
}

static void step(test_voyage *v)
{
    assert_true(v->count < MOST_FIXES);
    test_fix *fix = &v->fixes[v->count];
    assert_ok(wits_step(v->world, 1.0 / TEST_RATE));
    assert_ok(wits_get_input(v->world, v->entity, &fix->input));
    assert_ok(wits_get_movement(v->world, v->entity, &fix->movement));
    read_trace(v);
    const wits_vec3 from = v->pose.position, move = fix->input.move;
    const float stride = fix->input.speed / TEST_RATE;
    if (v->own_physics)
        v->pose.position = (wits_vec3){from.x + move.x * stride, from.y + move.y * stride, from.z + move.z * stride};
    else
        assert_ok(wits_motor_move(v->world, v->entity, &fix->input, 1.0f / TEST_RATE, &v->pose));
    assert_ok(wits_set_pose(v->world, v->entity, &v->pose));
    fix->at = v->pose.position;
    fix->speed = test_distance(from, fix->at) * TEST_RATE;
    fix->heading = fix->speed > 0 ? atan2f(fix->at.x - from.x, fix->at.z - from.z) * 57.29578f : fix[-1].heading;
    fix->turn_rate = remainderf(fix->heading - fix[-1].heading, 360) * TEST_RATE;
    v->count++;
}

void test_sail(test_voyage *v, float seconds)
{
    for (int i = (int)lroundf(seconds * TEST_RATE); i > 0; i--)
        step(v);
}

void test_sail_to_end(test_voyage *v, float most)
{
    for (int i = (int)lroundf(most * TEST_RATE); i > 0 && !v->done && !v->failure; i--)
        step(v);
    if (!v->done && !v->failure)
        fail_msg("after %g s it is still under way, at [%g, %g, %g]", (double)most, (double)v->pose.position.x,
                 (double)v->pose.position.y, (double)v->pose.position.z);
}
