/* Placing crates one by one on an overlay, beside baking the tile under each again. */
#include "bench/levels.h"
#include "bench/recast_tile.h"
#include "core/maths.h"
#include "core/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STANDING = 40,
    PLACED = 12,
    TILE_CELLS = 128,
    MOST_VERTICES = 3 * 8192 /* in a tile */
};

/* The baker's for the default body. */
static const float cell = 51.0f / 512;

/* The triangles over one tile, cut off at its sides. */
typedef struct tile {
    float x, z;
    wits_vec3 vertices[MOST_VERTICES];
    uint32_t count;
} tile;

typedef struct yard {
    wits_overlay *overlay;
    wits_cut crates[STANDING + PLACED];
    tile tiles[PLACED];
    uint32_t indices[MOST_VERTICES];
} yard;

/* Keeps the part of a polygon that is at least `least` along an axis. */
static uint32_t clip(wits_vec3 *corners, uint32_t count, wits_vec3 axis, float least)
{
    wits_vec3 kept[8];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count && kept_count + 2 <= WT_COUNT(kept); i++) {
        const wits_vec3 a = corners[i], b = corners[(i + 1) % count];
        const float from = wt_dot(a, axis) - least, to = wt_dot(b, axis) - least;
        if (from >= 0)
            kept[kept_count++] = a;
        if (from * to < 0)
            kept[kept_count++] = wt_add(a, wt_scale(wt_sub(b, a), from / (from - to)));
    }
    memcpy(corners, kept, kept_count * sizeof *kept);
    return kept_count;
}

static void add_triangle(tile *t, wits_vec3 a, wits_vec3 b, wits_vec3 c)
{
    const float inset = 0.01f, far = TILE_CELLS * cell - inset;
    wits_vec3 corners[8] = {a, b, c};
    uint32_t count = clip(corners, 3, (wits_vec3){1, 0, 0}, t->x + inset);
    count = clip(corners, count, (wits_vec3){0, 0, 1}, t->z + inset);
    count = clip(corners, count, (wits_vec3){-1, 0, 0}, -t->x - far);
    count = clip(corners, count, (wits_vec3){0, 0, -1}, -t->z - far);
    for (uint32_t i = 2; i < count && t->count < MOST_VERTICES; i++) {
        t->vertices[t->count++] = corners[0];
        t->vertices[t->count++] = corners[i - 1];
        t->vertices[t->count++] = corners[i];
    }
}

static void add_crate(tile *t, wits_vec3 ground, uint64_t id)
{
    const wits_vec3 up = {0, 1, 0};
    wits_vec3 out = wt_scale(bench_crate_forward(id), 0.5f);
    for (int side = 0; side < 4; side++) {
        const wits_vec3 along = wt_cross(up, out), middle = wt_add(ground, out);
        const wits_vec3 a = wt_sub(middle, along), b = wt_add(middle, along);
        add_triangle(t, a, b, wt_add(b, up));
        add_triangle(t, a, wt_add(b, up), wt_add(a, up));
        add_triangle(t, wt_add(a, up), wt_add(b, up), wt_add(ground, up));
        out = along;
    }
}

/* All faces of a finished mesh are floor, however they are wound. */
static void fill_tile(tile *t, wits_triangles level, bool finished, wits_vec3 ground)
{
    const float size = TILE_CELLS * cell;
    t->x = floorf(ground.x / size) * size;
    t->z = floorf(ground.z / size) * size;
    for (const uint32_t *i = level.indices; i < level.indices + 3 * (size_t)level.triangle_count; i += 3) {
        const wits_vec3 a = level.vertices[i[0]], b = level.vertices[i[1]], c = level.vertices[i[2]];
        const bool turn = finished && wt_cross(wt_sub(b, a), wt_sub(c, a)).y < 0;
        add_triangle(t, a, turn ? c : b, turn ? b : c);
    }
}

static void take_crates_away(void *context)
{
    yard *y = context;
    wits_overlay_set_cuts(y->overlay, y->crates, STANDING, NULL);
}

/* Each side returns how many of the crates it dealt with. */
static uint64_t run_overlay(void *context)
{
    yard *y = context;
    uint64_t done = 0;
    for (uint32_t i = 1; i <= PLACED; i++)
        done += wits_overlay_set_cuts(y->overlay, y->crates, STANDING + i, NULL) == WITS_OK;
    return done;
}

static wits_triangles triangles_of(const yard *y, const tile *t)
{
    return (wits_triangles){t->vertices, y->indices, t->count, t->count / 3};
}

static void count_tiles(void *user, uint32_t done, uint32_t total)
{
    *(uint32_t *)user = done == total ? total : 0;
}

static uint64_t run_baker(void *context)
{
    const yard *y = context;
    uint64_t done = 0;
    for (const tile *t = y->tiles; t < y->tiles + PLACED; t++) {
        uint32_t tiles = 0;
        wits_bake_def def;
        wits_bake_defaults(&def, sizeof def);
        def.triangles = triangles_of(y, t);
        def.progress = count_tiles;
        def.progress_user = &tiles;
        wits_baked_destroy(wits_bake(&def, NULL));
        done += tiles == 1;
    }
    return done;
}

static uint64_t run_recast(void *context)
{
    const yard *y = context;
    uint64_t done = 0;
    for (const tile *t = y->tiles; t < y->tiles + PLACED; t++)
        done += bench_recast_tile(triangles_of(y, t), t->x, t->z, TILE_CELLS, cell);
    return done;
}

static void compare(bench *b, const char *name, yard *y, const wits_navmesh *mesh, wits_triangles level, bool finished)
{
    for (uint32_t i = 0; i < MOST_VERTICES; i++)
        y->indices[i] = i;
    for (uint32_t i = 0; i < STANDING + PLACED; i++) {
        const wits_vec3 ground = bench_ground_point(mesh, i);
        y->crates[i] = bench_crate(ground, i + 1);
        if (i >= STANDING) {
            fill_tile(&y->tiles[i - STANDING], level, finished, ground);
            add_crate(&y->tiles[i - STANDING], ground, i + 1);
        }
    }
    const bench_side ours = {"overlay", run_overlay, y, take_crates_away};
    bench_compare(b, &(bench_comparison){name, "crate", PLACED, 10, ours, {"wits_bake", run_baker, y}});
    bench_compare(b, &(bench_comparison){name, "crate", PLACED, 10, ours, {"Recast", run_recast, y}});
}

static void measure(bench *b, const char *folder, const char *name, bool finished)
{
    wits_level *level = bench_level(b, folder, name);
    wits_navmesh *mesh = level ? bench_level_navmesh(b, level, finished) : NULL;
    wits_overlay *overlay = mesh ? bench_overlay(b, mesh) : NULL;
    yard *y = calloc(1, sizeof *y);
    if (!y) {
        bench_fail(b, "out of memory");
    } else if (overlay) {
        y->overlay = overlay;
        compare(b, name, y, mesh, wits_level_triangles(level), finished);
    }
    free(y);
    wits_overlay_destroy(overlay);
    wits_navmesh_destroy(mesh);
    wits_level_destroy(level);
}

void bench_obstacles(bench *b)
{
    measure(b, "levels", "dungeon.obj", false);
    measure(b, "navmeshes", "aurora.obj", true);
}
