#include "support/test.h"

#include "core/maths.h"
#include "space/neighbours.h"

enum {
    MOST_POINTS = 700
};

static void count_visit(void *context, const wt_neighbour *neighbour)
{
    ((uint8_t *)context)[neighbour->id]++;
}

static wits_vec3 scatter(uint64_t *seed, float middle, float spread)
{
    wits_vec3 point = {middle + test_random(seed, -spread, spread)};
    point.y = test_random(seed, -2, 2);
    point.z = test_random(seed, -spread, spread) - middle;
    /* Whole numbers fall on the borders of cells and at exactly the radius. */
    return *seed % 2 ? point : (wits_vec3){roundf(point.x), 0, roundf(point.z)};
}

static void compare_with_brute_force(const wt_neighbours *grid, wits_vec3 centre, float radius)
{
    uint8_t visits[MOST_POINTS] = {0}, expected[MOST_POINTS] = {0};
    wt_neighbours_visit(grid, centre, radius, count_visit, visits);
    for (uint32_t i = 0; i < grid->count; i++) {
        wits_vec3 offset = wt_sub(grid->added[i].position, centre);
        expected[i] = wt_dot(offset, offset) <= radius * radius;
    }
    assert_memory_equal(visits, expected, sizeof visits);
}

TEST(visits_each_near_point_once)
{
    static const uint32_t counts[] = {0, 1, 3, MOST_POINTS, 40};
    static const float radii[] = {0, 1, 2, 5, 13, 80, 1e9f};
    static const struct {
        float middle, spread, cell;
    } crowds[] = {{0, 20, 2}, {0, 0.1f, 2}, {0, 60, 0.7f}, {12000, 30, 5}, {0, 1e7f, 1}, {9e6f, 9, 0}};
    test_memory memory = {0};
    wits_allocator allocator = test_allocator(&memory);
    wt_neighbours grid = {0};
    uint64_t seed = 0;
    compare_with_brute_force(&grid, (wits_vec3){0}, 5);
    for (size_t i = 0; i < 30; i++) {
        uint32_t count = counts[i % 5];
        assert_true(wt_neighbours_reset(&grid, &allocator, count));
        for (uint32_t id = 0; id < count; id++)
            wt_neighbours_add(&grid, scatter(&seed, crowds[i / 5].middle, crowds[i / 5].spread), id);
        wt_neighbours_build(&grid, crowds[i / 5].cell);
        for (uint32_t j = 0; j < 200; j++) {
            wits_vec3 anywhere = scatter(&seed, crowds[i / 5].middle, crowds[i / 5].spread);
            compare_with_brute_force(&grid, j < count && j % 3 ? grid.added[j].position : anywhere, radii[j % 7]);
        }
    }
    wt_neighbours_release(&grid, &allocator);
    assert_int_equal(memory.live_bytes, 0);
}

TEST(allocates_only_to_grow_and_survives_failing_to)
{
    test_memory memory = {.fail_at = 2};
    wits_allocator allocator = test_allocator(&memory);
    wt_neighbours grid = {0};
    assert_false(wt_neighbours_reset(&grid, &allocator, 100));
    assert_true(wt_neighbours_reset(&grid, &allocator, 100));
    size_t calls = memory.calls;
    assert_true(wt_neighbours_reset(&grid, &allocator, 7));
    assert_true(wt_neighbours_reset(&grid, &allocator, 100));
    assert_int_equal(memory.calls, calls);
    wt_neighbours_release(&grid, &allocator);
    assert_int_equal(memory.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(visits_each_near_point_once),
        cmocka_unit_test(allocates_only_to_grow_and_survives_failing_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
