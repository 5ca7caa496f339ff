/* The queue of wake times, beside a plain array of them. */
#include "support/test.h"

#include "core/wakeups.h"

enum {
    AGENTS = 700
};

static void assert_due(wt_wakeups *queue, const uint64_t *times, uint64_t now)
{
    uint32_t due[AGENTS + 1];
    const uint32_t count = wt_wakeups_collect(queue, now, due);
    uint32_t expected = 0;
    for (uint32_t i = 0; i < AGENTS; i++)
        if (times[i] <= now) {
            assert_true(expected < count);
            assert_int_equal(due[expected++], i);
        }
    assert_int_equal(count, expected);
}

TEST(exactly_those_who_are_due_wake_whether_few_or_many)
{
    const wits_allocator allocator = {0};
    wt_wakeups queue = {0};
    assert_true(wt_wakeups_reserve(&queue, &allocator, AGENTS));
    uint64_t times[AGENTS] = {0}, now = 1, state = 1;
    for (int round = 0; round < 200; round++) {
        for (uint32_t i = 0; i < AGENTS; i++)
            if (times[i] <= now || test_random(&state, 0, 1) < 0.05f) {
                times[i] = test_random(&state, 0, 1) < 0.1f ? WT_NEVER : now + (uint64_t)test_random(&state, 1, 1000);
                wt_wakeups_set(&queue, i, times[i]);
            }
        now += round % 3 == 0 ? (uint64_t)test_random(&state, 0, 1200) : 5;
        assert_due(&queue, times, now);
    }
    wt_wakeups_release(&queue, &allocator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(exactly_those_who_are_due_wake_whether_few_or_many)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
