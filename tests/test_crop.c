#include "support/meshes.h"
#include "support/test.h"

#include "core/maths.h"
#include "core/memory.h"
#include "wits/level.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROOM = 1 << 17,
    YARD = 30 /* squares of 2 m */
};

/* The polygons of several pieces. */
typedef struct quilt {
    wits_vec3 vertices[ROOM];
    uint32_t corners[ROOM], corner_counts[ROOM], detail[ROOM], detail_counts[ROOM];
    uint32_t vertex_count, polygon_count, corner_count, detail_count;
} quilt;

static void add_piece(quilt *q, wits_polygons piece)
{
    for (uint32_t p = 0; p < piece.polygon_count; p++) {
        assert_true(q->corner_count + piece.corner_counts[p] < ROOM);
        assert_true(q->detail_count + 3 * piece.detail_counts[p] < ROOM);
        for (uint32_t i = 0; i < piece.corner_counts[p]; i++)
            q->corners[q->corner_count++] = q->vertex_count + *piece.corners++;
        for (uint32_t i = 0; i < 3 * piece.detail_counts[p]; i++)
            q->detail[q->detail_count++] = q->vertex_count + *piece.detail++;
        q->corner_counts[q->polygon_count] = piece.corner_counts[p];
        q->detail_counts[q->polygon_count++] = piece.detail_counts[p];
    }
    assert_true(q->vertex_count + piece.vertex_count < ROOM);
    memcpy(q->vertices + q->vertex_count, piece.vertices, piece.vertex_count * sizeof *piece.vertices);
    q->vertex_count += piece.vertex_count;
}

/* From the triangles that come within a margin of a box. NULL if they have no floor. */
static wits_baked *bake_round(wits_triangles level, wits_vec3 low, wits_vec3 high, float margin)
{
    uint32_t *indices = calloc(level.triangle_count, 3 * sizeof *indices), count = 0;
    assert_non_null(indices);
    for (const uint32_t *t = level.indices; t < level.indices + 3 * level.triangle_count; t += 3) {
        unsigned outside = 15;
        for (int i = 0; i < 3; i++) {
            const wits_vec3 v = level.vertices[t[i]];
            outside &= (v.x < low.x - margin) | (v.x > high.x + margin) << 1 | (v.z < low.z - margin) << 2 |
                       (v.z > high.z + margin) << 3;
        }
        if (outside == 0)
            memcpy(indices + 3 * count++, t, 3 * sizeof *t);
    }
    wits_bake_def def;
    wits_bake_defaults(&def, sizeof def);
    def.triangles = (wits_triangles){level.vertices, indices, level.vertex_count, count};
    wits_baked *baked = wits_bake(&def, NULL);
    free(indices);
    return baked;
}

/* Crops `whole` to each box of a grid, or with a margin crops a bake for each box, and joins the pieces. */
static wits_navmesh *rejoin(const wits_baked *whole, wits_triangles level, float size, float margin)
{
    static quilt q;
    q.vertex_count = q.polygon_count = q.corner_count = q.detail_count = 0;
    const wits_polygons all = wits_baked_polygons(whole);
    int first[2] = {INT32_MAX, INT32_MAX}, last[2] = {INT32_MIN, INT32_MIN};
    for (uint32_t i = 0; i < 2 * all.vertex_count; i++) {
        const int box = (int)floorf((i % 2 ? all.vertices[i / 2].z : all.vertices[i / 2].x) / size);
        first[i % 2] = box < first[i % 2] ? box : first[i % 2];
        last[i % 2] = box > last[i % 2] ? box : last[i % 2];
    }
    for (int x = first[0]; x <= last[0]; x++) {
        for (int z = first[1]; z <= last[1]; z++) {
            const wits_vec3 low = {(float)x * size, 0, (float)z * size};
            const wits_vec3 high = {(float)(x + 1) * size, 0, (float)(z + 1) * size};
            wits_baked *own = margin > 0 ? bake_round(level, low, high, margin) : NULL;
            wits_baked *piece = wits_baked_crop(margin > 0 ? own : whole, low, high, NULL);
            if (piece)
                add_piece(&q, wits_baked_polygons(piece));
            wits_baked_destroy(piece);
            wits_baked_destroy(own);
        }
    }
    return test_navmesh((wits_polygons){q.vertices, q.corners, q.corner_counts, q.detail, q.detail_counts,
                                        q.vertex_count, q.polygon_count});
}

static wits_vec3 middle_of_any(const wits_navmesh *mesh, uint32_t polygon_count, uint64_t *state)
{
    wits_vec3 corners[64], sum = {0, 0, 0};
    const uint32_t polygon = (uint32_t)test_random(state, 0, (float)polygon_count);
    const uint32_t count = wits_navmesh_polygon(mesh, polygon, corners, WT_COUNT(corners), NULL);
    assert_true(count <= WT_COUNT(corners));
    for (uint32_t i = 0; i < count; i++)
        sum = wt_add(sum, wt_scale(wt_sub(corners[i], corners[0]), 1 / (float)count));
    wits_nav_point ground;
    assert_true(wits_navmesh_locate(mesh, wt_add(corners[0], sum), 10, &ground));
    return ground.position;
}

/* Boxes of 12.75 m fall on the baker's own tiles. */
static void assert_pieces_join(wits_triangles level)
{
    const struct {
        float size, margin;
    } grids[] = {{3.3f, 0}, {12.75f, 0}, {16, 0}, {32, 26}, {38.25f, 14}};
    wits_baked *whole = bake_round(level, (wits_vec3){0, 0, 0}, (wits_vec3){0, 0, 0}, INFINITY);
    assert_non_null(whole);
    wits_navmesh *uncut = test_navmesh(wits_baked_polygons(whole));
    for (size_t g = 0; g < WT_COUNT(grids); g++) {
        wits_navmesh *joined = rejoin(whole, level, grids[g].size, grids[g].margin);
        uint64_t state = g;
        for (int i = 0; i < 300; i++) {
            const wits_vec3 from = middle_of_any(uncut, wits_baked_polygons(whole).polygon_count, &state);
            const wits_vec3 to = middle_of_any(uncut, wits_baked_polygons(whole).polygon_count, &state);
            const test_path expected = test_find_path(uncut, from, to), path = test_find_path(joined, from, to);
            if (fabs(path.length - expected.length) > 0.02)
                fail_msg("boxes of %g m: %f, not %f", grids[g].size, path.length, expected.length);
            if (path.count > 0)
                assert_float_equal(path.points[0].y, expected.points[0].y, 0.01);
        }
        wits_navmesh_destroy(joined);
    }
    wits_navmesh_destroy(uncut);
    wits_baked_destroy(whole);
}

/* Rolling ground with pits. */
static wits_triangles yard(test_placement placement)
{
    static wits_vec3 vertices[(YARD + 1) * (YARD + 1)];
    static uint32_t indices[6 * YARD * YARD];
    uint32_t count = 0;
    uint64_t state = 1;
    for (uint32_t x = 0, v = 0; x <= YARD; x++) {
        for (uint32_t z = 0; z <= YARD; z++, v++) {
            vertices[v] = test_place(placement, (wits_vec3){2 * (float)x, test_random(&state, 0, 0.6f), 2 * (float)z});
            if (x == YARD || z == YARD || test_random(&state, 0, 1) < 0.15f)
                continue;
            memcpy(indices + count, (uint32_t[]){v, v + 1, v + YARD + 2, v, v + YARD + 2, v + YARD + 1}, 6 * sizeof v);
            count += 6;
        }
    }
    return (wits_triangles){vertices, indices, WT_COUNT(vertices), count / 3};
}

TEST(pieces_of_hilly_ground_join_again)
{
    assert_pieces_join(yard((test_placement){0}));
    assert_pieces_join(yard((test_placement){33, {4000, 20, -2500}}));
}

TEST(pieces_of_a_real_level_join_again)
{
    wits_import_def def;
    wits_import_defaults(&def, sizeof def);
    def.path = test_shared("data/levels/dungeon.obj");
    wits_level *level = wits_level_import(&def, NULL);
    assert_non_null(level);
    assert_pieces_join(wits_level_triangles(level));
    wits_level_destroy(level);
}

TEST(a_piece_has_only_what_is_in_its_box_and_a_bad_box_is_refused)
{
    const wits_vec3 low = {10, 0, 12}, high = {17, 0, 20};
    wits_baked *whole = bake_round(yard((test_placement){0}), low, high, 2);
    wits_baked *piece = wits_baked_crop(whole, low, high, NULL);
    wits_polygons polygons = wits_baked_polygons(piece);
    assert_true(polygons.polygon_count > 0);
    for (uint32_t p = 0; p < polygons.polygon_count; p++) {
        for (uint32_t i = 0; i < polygons.corner_counts[p]; i++) {
            const wits_vec3 at = polygons.vertices[*polygons.corners++];
            assert_true(fabsf(at.x - 13.5f) < 3.501f && fabsf(at.z - 16) < 4.001f);
        }
    }
    wits_baked *empty = wits_baked_crop(piece, (wits_vec3){17, 0, 12}, (wits_vec3){INFINITY, 0, 20}, NULL);
    assert_non_null(empty);
    assert_int_equal(wits_baked_polygons(empty).polygon_count, 0);
    wits_error error;
    assert_null(wits_baked_crop(whole, high, low, &error));
    assert_int_equal(error.result, WITS_ERROR_ARGUMENT);
    assert_null(wits_baked_crop(whole, (wits_vec3){NAN, 0, 0}, high, NULL));
    assert_null(wits_baked_crop(NULL, low, high, NULL));
    wits_baked_destroy(empty);
    wits_baked_destroy(piece);
    wits_baked_destroy(whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_of_hilly_ground_join_again),
        cmocka_unit_test(pieces_of_a_real_level_join_again),
        cmocka_unit_test(a_piece_has_only_what_is_in_its_box_and_a_bad_box_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
