/* wits/board.h, against a slow reference that knows only where the cells' middles are. */
#include "support/worlds.h"
#include "wits/board.h"

#include <math.h>
#include <string.h>

enum {
    MOST_CELLS = 144,
    BOARDS = 90
};

typedef struct sample {
    wits_board_def def;
    wits_cell cells[MOST_CELLS];
    wits_occupant occupants[MOST_CELLS];
    uint32_t count;
    wits_board *board;
} sample;

static void destroy_board(void *board)
{
    wits_board_destroy(board);
}

static void create(sample *s)
{
    s->count = s->def.width * s->def.height;
    s->def.cells = s->cells;
    s->board = test_keep(wits_board_create(&s->def, NULL), destroy_board);
    for (uint32_t i = 0; i < s->count; i++)
        assert_ok(wits_board_set_occupant(s->board, i, s->occupants[i]));
}

/* One in five has even ground and nobody on it, which a faster search takes. */
static void make_random(sample *s, uint64_t seed)
{
    const bool even = seed % 5 == 0;
    wits_board_defaults(&s->def, sizeof s->def);
    s->def.kind = (uint32_t)(seed % 3);
    s->def.width = 1 + test_below(&seed, 12);
    s->def.height = 1 + test_below(&seed, 12);
    s->def.origin = (wits_vec3){test_random(&seed, -50, 50), 0, test_random(&seed, -50, 50)};
    s->def.spacing = test_random(&seed, 0.5f, 3);
    s->def.climb_cost = (float)test_below(&seed, 3);
    s->def.zone_cost = (float)test_below(&seed, 3);
    s->def.zone_stops = test_below(&seed, 2);
    s->def.pass_friends = test_below(&seed, 2);
    for (uint32_t i = 0; i < MOST_CELLS; i++) {
        const bool wall = test_below(&seed, 6) == 0;
        s->cells[i] =
            (wits_cell){0,
                        wall   ? 0
                        : even ? 1
                               : 0.5f * (float)(1 + test_below(&seed, 6)),
                        even || test_below(&seed, 4) ? 0 : (float)test_below(&seed, 4), wall ? WITS_CELL_OPAQUE : 0};
        s->occupants[i] = even || test_below(&seed, 12) ? WITS_NOBODY : (wits_occupant)(1 + test_below(&seed, 2));
    }
    create(s);
}

/* In spacings. */
static wits_vec3 middle(const sample *s, uint32_t cell)
{
    const uint32_t row = cell / s->def.width;
    const bool hex = s->def.kind == WITS_BOARD_HEX;
    return (wits_vec3){(float)(cell % s->def.width) + (hex && row % 2 ? 0.5f : 0), 0,
                       (float)row * (hex ? sqrtf(0.75f) : 1)};
}

static float apart(const sample *s, uint32_t a, uint32_t b)
{
    return hypotf(middle(s, a).x - middle(s, b).x, middle(s, a).z - middle(s, b).z);
}

static bool touch(const sample *s, uint32_t a, uint32_t b)
{
    return a != b && apart(s, a, b) < (s->def.kind == WITS_BOARD_DIAGONAL ? 1.5f : 1.1f);
}

/* INFINITY if the move cannot be made. */
static double move_cost(const sample *s, uint32_t start, uint32_t a, uint32_t b)
{
    const float climb = s->cells[b].height - s->cells[a].height;
    if (!touch(s, a, b) || s->cells[b].cost == 0 || fabsf(climb) > 1 || s->occupants[b] == WITS_FOE ||
        (s->occupants[b] == WITS_FRIEND && !s->def.pass_friends))
        return INFINITY;
    bool in_zone = false, cuts_corner = false;
    for (uint32_t i = 0; i < s->count; i++) {
        in_zone |= s->occupants[i] == WITS_FOE && touch(s, a, i);
        cuts_corner |= apart(s, a, b) > 1.1f && s->cells[i].cost == 0 && apart(s, a, i) < 1.1f && apart(s, b, i) < 1.1f;
    }
    if (cuts_corner || (in_zone && s->def.zone_stops && a != start))
        return INFINITY;
    return (double)(s->cells[b].cost * apart(s, a, b) + fmaxf(climb, 0) * s->def.climb_cost +
                    (in_zone ? s->def.zone_cost : 0));
}

static void relax(const sample *s, uint32_t start, double costs[MOST_CELLS])
{
    for (uint32_t i = 0; i < MOST_CELLS; i++)
        costs[i] = i == start ? 0 : (double)INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t a = 0; a < s->count; a++)
            for (uint32_t b = 0; isfinite(costs[a]) && b < s->count; b++)
                if (costs[a] + move_cost(s, start, a, b) < costs[b]) {
                    costs[b] = costs[a] + move_cost(s, start, a, b);
                    changed = true;
                }
    }
    for (uint32_t i = 0; i < s->count; i++)
        costs[i] = !isfinite(costs[i]) || (i != start && s->occupants[i]) ? -1 : costs[i];
}

static void assert_path(const sample *s, uint32_t from, uint32_t to, double expected)
{
    uint32_t cells[MOST_CELLS];
    double cost, walked = 0;
    const uint32_t count = wits_board_path(s->board, from, to, cells, MOST_CELLS, &cost);
    assert_float_equal(cost, expected, 1e-3);
    assert_int_equal(count > 0, expected >= 0);
    for (uint32_t i = 1; i < count; i++)
        walked += move_cost(s, from, cells[i - 1], cells[i]);
    assert_true(count == 0 || (cells[0] == from && cells[count - 1] == to && fabs(walked - expected) < 1e-3));
}

TEST(paths_and_reach_cost_what_the_reference_says)
{
    uint32_t reached = 0;
    for (uint64_t seed = 1; seed <= BOARDS; seed++) {
        sample s;
        make_random(&s, seed);
        for (uint32_t from = (uint32_t)seed % s.count; from < s.count; from += 41) {
            double expected[MOST_CELLS];
            float reach[MOST_CELLS];
            relax(&s, from, expected);
            assert_ok(wits_board_reach(s.board, from, 7.3f, reach));
            for (uint32_t to = 0; to < s.count; to++) {
                assert_float_equal(reach[to], (float)(expected[to] <= 7.3 ? expected[to] : -1), 1e-3);
                assert_path(&s, from, to, expected[to]);
                reached += expected[to] > 0;
            }
        }
    }
    assert_true(reached > 1500);
}

TEST(steps_and_neighbours_agree_with_the_geometry)
{
    for (uint64_t seed = 1; seed <= BOARDS; seed += 4) {
        sample s;
        make_random(&s, seed);
        for (uint32_t a = 0; a < s.count; a++) {
            uint32_t near[8], touching = 0;
            const uint32_t count = wits_board_neighbours(s.board, a, near);
            for (uint32_t b = 0; b < s.count; b++) {
                uint32_t least = a == b ? 0 : UINT32_MAX;
                for (uint32_t i = 0; i < count; i++) {
                    assert_true(touch(&s, a, near[i]));
                    least = wits_board_steps(s.board, near[i], b) + 1 < least
                                ? wits_board_steps(s.board, near[i], b) + 1
                                : least;
                }
                assert_int_equal(wits_board_steps(s.board, a, b), least);
                touching += touch(&s, a, b);
            }
            assert_int_equal(count, touching);
        }
    }
}

TEST(a_point_is_in_the_cell_with_the_nearest_middle)
{
    for (uint64_t seed = 1; seed <= BOARDS; seed++) {
        sample s;
        make_random(&s, seed);
        uint64_t dice = seed;
        for (int i = 0; i < 100; i++) {
            const float x = test_random(&dice, -1, 13), z = test_random(&dice, -1, 13);
            const uint32_t cell = wits_board_cell_at(
                s.board, (wits_vec3){s.def.origin.x + x * s.def.spacing, 9, s.def.origin.z + z * s.def.spacing});
            const float own = cell == WITS_NO_INDEX ? 0.5f : hypotf(middle(&s, cell).x - x, middle(&s, cell).z - z);
            assert_true(own < 0.71f);
            for (uint32_t k = 0; k < s.count; k++)
                assert_true(hypotf(middle(&s, k).x - x, middle(&s, k).z - z) > own - 1e-3f);
        }
    }
}

/* How near the line between two cells comes to the middle of any other that could hide, and of an opaque one. */
static void measure_clearance(const sample *s, uint32_t a, uint32_t b, float *any, float *opaque)
{
    const wits_vec3 p = middle(s, a), q = middle(s, b);
    *any = *opaque = 9;
    for (uint32_t i = 0; i < s->count; i++) {
        const wits_vec3 m = middle(s, i);
        const float t =
            fminf(fmaxf(((m.x - p.x) * (q.x - p.x) + (m.z - p.z) * (q.z - p.z)) / powf(apart(s, a, b), 2), 0), 1);
        const float gap = i == a || i == b ? 9 : hypotf(p.x + (q.x - p.x) * t - m.x, p.z + (q.z - p.z) * t - m.z);
        *opaque = s->cells[i].flags ? fminf(*opaque, gap) : *opaque;
        *any = s->cells[i].flags || s->cells[i].height > 1 ? fminf(*any, gap) : *any;
    }
}

TEST(sight_is_mutual_passes_clear_lines_and_stops_at_walls)
{
    uint32_t clear = 0, walled = 0;
    for (uint64_t seed = 1; seed <= BOARDS; seed += 2) {
        sample s;
        make_random(&s, seed);
        for (uint32_t a = 0; a < s.count; a++)
            for (uint32_t b = 0; b < a; b++) {
                float any, opaque;
                measure_clearance(&s, a, b, &any, &opaque);
                const bool sees = wits_board_sees(s.board, a, b);
                assert_int_equal(wits_board_sees(s.board, b, a), sees);
                if ((any > 0.72f && !sees) || (opaque < 0.25f && sees))
                    fail_msg("seed %u: from cell %u to %u the line clears %g, or %g", (unsigned)seed, a, b, (double)any,
                             (double)opaque);
                clear += any > 0.72f;
                walled += opaque < 0.25f;
            }
    }
    assert_true(clear > 1000 && walled > 1000);
}

/* Rows without separators: # is a wall, * conceals and a digit is a height. */
static void draw(sample *s, wits_board_kind kind, uint32_t width, const char *map)
{
    memset(s, 0, sizeof *s);
    wits_board_defaults(&s->def, sizeof s->def);
    s->def.kind = kind;
    s->def.width = width;
    s->def.height = (uint32_t)strlen(map) / width;
    for (size_t i = 0; map[i]; i++)
        s->cells[i] = (wits_cell){0, map[i] != '#', map[i] >= '0' ? (float)(map[i] - '0') : 0,
                                  map[i] == '#'   ? WITS_CELL_OPAQUE
                                  : map[i] == '*' ? WITS_CELL_CONCEALS
                                                  : 0};
    create(s);
}

TEST(high_ground_hides_and_sees_over_and_brush_is_seen_only_from_beside_it)
{
    sample s;
    draw(&s, WITS_BOARD_HEX, 7, "4.2...*");
    assert_false(wits_board_sees(s.board, 1, 3));
    assert_true(wits_board_sees(s.board, 0, 4));
    assert_false(wits_board_sees(s.board, 4, 6));
    assert_true(wits_board_sees(s.board, 6, 4) && wits_board_sees(s.board, 5, 6));
}

TEST(a_gap_in_a_wall_is_a_chokepoint_by_its_width_on_every_kind_of_board)
{
    for (wits_board_kind kind = WITS_BOARD_HEX; kind <= WITS_BOARD_DIAGONAL; kind++)
        for (uint32_t gap = 1; gap <= 4; gap++)
            for (uint32_t turned = 0; turned < 2; turned++) {
                char map[MOST_CELLS + 1] = {0};
                const uint32_t along = turned ? 1 : 12, across = turned ? 12 : 1;
                memset(map, '.', MOST_CELLS);
                for (uint32_t i = 0; i < 12; i++)
                    map[i * along + 6 * across] = i < 4 || i >= 4 + gap ? '#' : '.';
                sample s;
                draw(&s, kind, 12, map);
                for (uint32_t i = 0; i < 12; i++) {
                    const bool counts = gap < 4 && i >= 4 && i < 4 + gap;
                    assert_float_equal(wits_board_chokepoint(s.board, i * along + 6 * across),
                                       counts ? 1 / (float)gap : 0, 1e-6);
                    assert_float_equal(wits_board_chokepoint(s.board, i * along + 2 * across), 0, 0);
                }
            }
}

static uint32_t flood(const sample *s, uint32_t from, uint32_t centre, bool seen[MOST_CELLS])
{
    uint32_t count = 1;
    seen[from] = true;
    for (uint32_t i = 0; i < s->count; i++)
        if (!seen[i] && touch(s, from, i) && apart(s, i, centre) < 3.1f && isfinite(move_cost(s, from, from, i)))
            count += flood(s, i, centre, seen);
    return count;
}

TEST(a_cell_with_a_short_way_round_it_is_no_chokepoint_of_one)
{
    uint32_t found = 0;
    for (uint64_t seed = 5; seed <= 5 * BOARDS; seed += 5) {
        sample s;
        make_random(&s, seed);
        for (uint32_t cell = 0; cell < s.count; cell++) {
            if (wits_board_chokepoint(s.board, cell) < 1)
                continue;
            bool seen[MOST_CELLS] = {false};
            uint32_t sides = 0;
            seen[cell] = true;
            for (uint32_t i = 0; i < s.count; i++)
                sides += !seen[i] && isfinite(move_cost(&s, cell, cell, i)) && flood(&s, i, cell, seen) > 0;
            assert_true(sides > 1);
            found++;
        }
    }
    assert_true(found > 50);
}

TEST(a_zone_goes_with_its_foe_and_a_short_buffer_gets_the_start_of_a_path)
{
    sample s;
    draw(&s, WITS_BOARD_SQUARE, 5, ".....##.##");
    s.def.zone_stops = true;
    s.occupants[7] = WITS_FOE;
    create(&s);
    uint32_t cells[3] = {9, 9, 9};
    assert_int_equal(wits_board_path(s.board, 0, 4, NULL, 0, NULL), 0);
    assert_ok(wits_board_set_occupant(s.board, 7, WITS_NOBODY));
    assert_int_equal(wits_board_path(s.board, 0, 4, cells, 2, NULL), 5);
    assert_memory_equal(cells, ((uint32_t[]){0, 1, 9}), sizeof cells);
}

TEST(bad_boards_and_cells_are_refused)
{
    sample s;
    draw(&s, WITS_BOARD_HEX, 2, "....");
    float costs[4];
    assert_int_equal(wits_board_set_cell(s.board, 4, s.cells), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_board_set_cell(s.board, 0, &(wits_cell){.cost = NAN}), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_board_reach(s.board, 0, NAN, costs), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_board_path(s.board, 0, 4, NULL, 0, NULL), 0);
    assert_int_equal(wits_board_cell_at(s.board, (wits_vec3){NAN, 0, INFINITY}), WITS_NO_INDEX);
    wits_error error;
    s.cells[3].cost = -1;
    assert_null(wits_board_create(&s.def, &error));
    assert_contains(error.message, "cost");
    s.def.width = 0;
    assert_null(wits_board_create(&s.def, &error));
    assert_contains(error.message, "rows and columns");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_and_reach_cost_what_the_reference_says),
        cmocka_unit_test(steps_and_neighbours_agree_with_the_geometry),
        cmocka_unit_test(a_point_is_in_the_cell_with_the_nearest_middle),
        cmocka_unit_test(sight_is_mutual_passes_clear_lines_and_stops_at_walls),
        cmocka_unit_test(high_ground_hides_and_sees_over_and_brush_is_seen_only_from_beside_it),
        cmocka_unit_test(a_gap_in_a_wall_is_a_chokepoint_by_its_width_on_every_kind_of_board),
        cmocka_unit_test(a_cell_with_a_short_way_round_it_is_no_chokepoint_of_one),
        cmocka_unit_test(a_zone_goes_with_its_foe_and_a_short_buffer_gets_the_start_of_a_path),
        cmocka_unit_test(bad_boards_and_cells_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
