#include "bench/levels.h"

#include "core/hash.h"
#include "core/maths.h"

#include <stdio.h>
#include <unistd.h>

enum {
    MOST_CORNERS = 64
};

wits_level *bench_level(bench *b, const char *folder, const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/../shared/data/%s/%s", WITS_ROOT, folder, name);
    if (access(path, R_OK) != 0) {
        bench_note(b, "skipped: ../shared/data/%s/%s is absent", folder, name);
        return NULL;
    }
    wits_import_def def;
    wits_import_defaults(&def, sizeof def);
    def.path = path;
    wits_error error;
    wits_level *level = wits_level_import(&def, &error);
    if (!level)
        bench_fail(b, "%s: %s", name, error.message);
    return level;
}

wits_navmesh *bench_navmesh(bench *b, wits_polygons polygons, uint32_t index_bytes)
{
    const wits_navmesh_def def = {sizeof def, .polygons = polygons, .index_bytes = index_bytes};
    wits_error error;
    wits_navmesh *mesh = wits_navmesh_create(&def, &error);
    if (!mesh)
        bench_fail(b, "%s", error.message);
    return mesh;
}

wits_navmesh *bench_level_navmesh(bench *b, const wits_level *level, bool finished)
{
    if (finished)
        return bench_navmesh(b, wits_level_faces(level), 0);
    wits_bake_def def;
    wits_bake_defaults(&def, sizeof def);
    def.triangles = wits_level_triangles(level);
    wits_error error;
    wits_baked *baked = wits_bake(&def, &error);
    if (!baked)
        bench_fail(b, "%s", error.message);
    wits_navmesh *mesh = baked ? bench_navmesh(b, wits_baked_polygons(baked), 0) : NULL;
    wits_baked_destroy(baked);
    return mesh;
}

wits_overlay *bench_overlay(bench *b, const wits_navmesh *base)
{
    const wits_overlay_def def = {sizeof def, .base = base};
    wits_error error;
    wits_overlay *overlay = wits_overlay_create(&def, &error);
    if (!overlay)
        bench_fail(b, "%s", error.message);
    return overlay;
}

static float draw(uint64_t seed, uint64_t index)
{
    return (float)(wt_mix(seed, index) >> 40) / (1 << 24);
}

wits_vec3 bench_ground_point(const wits_navmesh *mesh, uint64_t seed)
{
    const float root = sqrtf(draw(seed, 0)), across = draw(seed, 1);
    wits_vec3 c[MOST_CORNERS], chosen = {0, 0, 0};
    double total = 0;
    uint64_t draws = 2;
    for (uint32_t p = 0, count; (count = wits_navmesh_polygon(mesh, p, c, MOST_CORNERS, NULL)) != WITS_NO_INDEX; p++) {
        for (uint32_t i = 2; i < count && i < MOST_CORNERS; i++) {
            const wits_vec3 one = wt_sub(c[i - 1], c[0]), other = wt_sub(c[i], c[0]);
            const double area = fabsf(wt_cross(one, other).y);
            total += area;
            if (draw(seed, draws++) * total < area)
                chosen = wt_add(c[0], wt_add(wt_scale(one, root * across), wt_scale(other, root * (1 - across))));
        }
    }
    return chosen;
}

wits_vec3 bench_crate_forward(uint64_t id)
{
    return wits_heading_direction(360 * draw(id, 0));
}

wits_cut bench_crate(wits_vec3 ground, uint64_t id)
{
    wits_cut cut = wits_cut_box(ground, (wits_vec3){0.5f, 1, 0.5f}, bench_crate_forward(id), 0.4f);
    cut.id = id;
    return cut;
}
