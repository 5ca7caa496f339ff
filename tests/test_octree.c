/* Octrees and their paths, without a world. */
#include "support/voyages.h"

#include <math.h>

/* A closed room with a wall across it, which has a window 3 m square. */
static const char ROOM[] =
    "level:\n  boxes:\n"
    "    - {from: [-11, -1, -11], to: [11, 0, 11]}\n    - {from: [-11, 10, -11], to: [11, 11, 11]}\n"
    "    - {from: [-11, 0, -11], to: [-10, 10, 11]}\n    - {from: [10, 0, -11], to: [11, 10, 11]}\n"
    "    - {from: [-11, 0, -11], to: [11, 10, -10]}\n    - {from: [-11, 0, 10], to: [11, 10, 11]}\n"
    "    - {from: [-10, 0, -1], to: [4, 10, 1]}\n    - {from: [7, 0, -1], to: [10, 10, 1]}\n"
    "    - {from: [4, 0, -1], to: [7, 5, 1]}\n    - {from: [4, 8, -1], to: [7, 10, 1]}\n";

static wits_octree_def def_for(float radius)
{
    wits_octree_def def;
    wits_octree_defaults(&def, sizeof def);
    def.triangles = wits_pack_triangles(test_pack(ROOM));
    def.bulk = (wits_bulk){radius, radius, radius, 0.1f, 0.1f, 0.4f, 0};
    return def;
}

static wits_course_def trip(wits_vec3 from, wits_vec3 to)
{
    wits_course_def def;
    wits_course_defaults(&def, sizeof def);
    def.from = from;
    def.to = to;
    return def;
}

static wits_path_status search(wits_course *course, const wits_octree *octree, wits_course_def def)
{
    wits_course_begin(course, octree, &def);
    return wits_course_advance(course, NULL);
}

TEST(paths_keep_the_body_off_the_triangles_however_the_work_is_sliced)
{
    wits_octree *octree = wits_octree_create((wits_octree_def[]){def_for(0.5f)}, NULL);
    wits_course *course = wits_course_create(0, NULL, NULL);
    const wits_geometry *level = wits_pack_geometry(test_pack(ROOM));
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        wits_vec3 ends[2], whole[64], sliced[64];
        for (int k = 0; k < 2; k++)
            ends[k] = (wits_vec3){test_random(&seed, -8, 8), test_random(&seed, 2, 8),
                                  test_random(&seed, 3, 8) * (k ? 1.0f : -1.0f)};
        wits_course_def def = trip(ends[0], ends[1]);
        def.turn_room = (float)(i % 2) * 2;
        assert_int_equal(search(course, octree, def), WITS_PATH_FOUND);
        const uint32_t count = wits_course_points(course, whole, 64);
        float length = 0;
        for (uint32_t k = 1; k < count; k++) {
            length += test_distance(whole[k - 1], whole[k]);
            for (int corner = 0; corner < 8; corner++) {
                const wits_vec3 o = {corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f, corner & 4 ? 0.5f : -0.5f},
                                a = whole[k - 1], b = whole[k];
                assert_false(wits_geometry_blocks(level, (wits_vec3){a.x + o.x, a.y + o.y, a.z + o.z},
                                                  (wits_vec3){b.x + o.x, b.y + o.y, b.z + o.z}));
            }
        }
        const wits_vec3 window = {5.5f, 6.5f, 0};
        assert_between(length / (test_distance(ends[0], window) + test_distance(window, ends[1])), 0.8, 1.5);
        wits_path_status status = wits_course_begin(course, octree, &def);
        while (status == WITS_PATH_SEARCHING)
            status = wits_course_advance(course, (uint32_t[]){7});
        assert_int_equal(wits_course_points(course, sliced, 64), count);
        assert_memory_equal(whole, sliced, count * sizeof *whole);
    }
    wits_course_destroy(course);
    wits_octree_destroy(octree);
}

TEST(a_search_says_why_there_is_no_path)
{
    wits_octree *small = wits_octree_create((wits_octree_def[]){def_for(0.5f)}, NULL),
                *large = wits_octree_create((wits_octree_def[]){def_for(1.6f)}, NULL);
    wits_course *course = wits_course_create(0, NULL, NULL), *tiny = wits_course_create(4, NULL, NULL);
    wits_course_def def = trip((wits_vec3){-5, 3, -5}, (wits_vec3){-5, 3, 5});
    assert_int_equal(wits_course_begin(course, large, &def), WITS_PATH_UNREACHABLE);
    assert_int_equal(search(tiny, small, def), WITS_PATH_OUT_OF_NODES);
    assert_int_equal(search(course, small, trip(def.from, (wits_vec3){-5, 3, 0})), WITS_PATH_GOAL_BURIED);
    assert_int_equal(search(course, small, trip(def.from, (wits_vec3){NAN, 0, 0})), WITS_PATH_GOAL_OFF_MESH);
    assert_int_equal(search(course, NULL, def), WITS_PATH_START_OFF_MESH);
    def.lowest = 1;
    def.highest = 4;
    assert_int_equal(search(course, small, def), WITS_PATH_UNREACHABLE);
    def.partial = 1;
    wits_vec3 points[64];
    assert_int_equal(search(course, small, def), WITS_PATH_PARTIAL);
    assert_between(test_distance(points[wits_course_points(course, points, 64) - 1], def.to), 6.5, 7.3);
    wits_course_destroy(course);
    wits_course_destroy(tiny);
    wits_octree_destroy(small);
    wits_octree_destroy(large);
}

TEST(bad_definitions_and_lack_of_memory_are_refused_without_leaks)
{
    wits_error error;
    assert_null(wits_octree_create((wits_octree_def[]){def_for(NAN)}, &error));
    assert_contains(error.message, "radius");
    wits_octree_def def = def_for(2);
    for (test_memory memory = {.fail_at = 1};; memory = (test_memory){.fail_at = memory.fail_at + 1}) {
        def.allocator = test_allocator(&memory);
        wits_octree *octree = wits_octree_create(&def, &error);
        const bool made = octree != NULL;
        assert_true(made ? wits_octree_get_info(octree).nodes > 8 : error.result == WITS_ERROR_MEMORY);
        wits_octree_destroy(octree);
        assert_int_equal(memory.live_bytes, 0);
        if (made)
            break;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_keep_the_body_off_the_triangles_however_the_work_is_sliced),
        cmocka_unit_test(a_search_says_why_there_is_no_path),
        cmocka_unit_test(bad_definitions_and_lack_of_memory_are_refused_without_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
