/* Lines of sight between people who stand at random on real levels, beside Embree's single rays. */
#include "bench/levels.h"

#include "cli/tools/clock.h"
#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"
#include "wits/level.h"

#if BENCH_EMBREE == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RAYS = 100000,
    QUICK_RAYS = 5000
};

/* What rays in batches must reach, as a multiple of the speed of Embree. */
static const double least_speed = 1.2;

static const char *const simd_names[] = {"", "wits (scalar)", "wits (SSE2)", "wits (AVX2)", "wits (NEON)"};

typedef struct workload {
    const char *name;
    wits_triangles mesh;
    double *floor_areas; /* running totals over the triangles */
    wits_segment *rays;
    uint32_t ray_count;
    wits_geometry *geometry;
    RTCScene scene;
} workload;

static bool embree_blocks(RTCScene scene, wits_segment line)
{
    struct RTCRay ray = {line.from.x,
                         line.from.y,
                         line.from.z,
                         .dir_x = line.to.x - line.from.x,
                         .dir_y = line.to.y - line.from.y,
                         .dir_z = line.to.z - line.from.z,
                         .tfar = 1,
                         .mask = ~0U};
#if BENCH_EMBREE == 3
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene, &context, &ray);
#else
    rtcOccluded1(scene, &ray, NULL);
#endif
    return ray.tfar < 0;
}

static uint64_t run_embree(void *context)
{
    const workload *w = context;
    uint64_t checksum = 0;
    for (uint32_t i = 0; i < w->ray_count; i++)
        checksum = checksum * 3 + embree_blocks(w->scene, w->rays[i]);
    return checksum;
}

static uint64_t run_wits(void *context)
{
    const workload *w = context;
    uint64_t checksum = 0;
    for (uint32_t i = 0; i < w->ray_count; i++)
        checksum = checksum * 3 + wits_geometry_blocks(w->geometry, w->rays[i].from, w->rays[i].to);
    return checksum;
}

static uint64_t run_batches(void *context)
{
    const workload *w = context;
    uint64_t checksum = 0;
    uint8_t blocked[256];
    for (uint32_t first = 0; first < w->ray_count; first += sizeof blocked) {
        const uint32_t count = w->ray_count - first < sizeof blocked ? w->ray_count - first : sizeof blocked;
        wits_geometry_blocks_many(w->geometry, w->rays + first, count, blocked);
        for (uint32_t i = 0; i < count; i++)
            checksum = checksum * 3 + blocked[i];
    }
    return checksum;
}

/* Embree at its fastest: the best tree that it builds, and not its slower watertight mode. */
static RTCScene build_embree(RTCDevice device, wits_triangles mesh)
{
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const size_t stride = 3 * sizeof(uint32_t);
    memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(wits_vec3),
                                   mesh.vertex_count),
           mesh.vertices, mesh.vertex_count * sizeof(wits_vec3));
    memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, stride, mesh.triangle_count),
           mesh.indices, mesh.triangle_count * stride);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}

static wits_geometry *build_wits(wits_triangles mesh, wits_simd simd)
{
    wits_geometry_def def;
    wits_geometry_defaults(&def, sizeof def);
    def.triangles = mesh;
    def.simd = simd;
    return wits_geometry_create(&def, NULL);
}

static wits_vec3 corner(const workload *w, size_t triangle, size_t index)
{
    return w->mesh.vertices[w->mesh.indices[3 * triangle + index]];
}

static void measure_floors(workload *w)
{
    double total = 0;
    for (size_t i = 0; i < w->mesh.triangle_count; i++) {
        wits_vec3 normal = wt_cross(wt_sub(corner(w, i, 1), corner(w, i, 0)), wt_sub(corner(w, i, 2), corner(w, i, 0)));
        total += normal.y > 0.707f * wt_length(normal) ? normal.y : 0;
        w->floor_areas[i] = total;
    }
}

/* Eyes 1.6 m over a point that is drawn evenly from the floors. */
static wits_vec3 draw_eye(const workload *w, uint64_t occasion)
{
    size_t low = 0, high = w->mesh.triangle_count - 1;
    double area = wt_draw(0, 0, 0, occasion) * w->floor_areas[high];
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (w->floor_areas[middle] > area)
            high = middle;
        else
            low = middle + 1;
    }
    float out = sqrtf(wt_draw(0, 0, 1, occasion)), across = wt_draw(0, 0, 2, occasion);
    wits_vec3 base = wt_add(wt_scale(corner(w, low, 1), 1 - across), wt_scale(corner(w, low, 2), across));
    return wt_add(wt_add(wt_scale(corner(w, low, 0), 1 - out), wt_scale(base, out)), (wits_vec3){0, 1.6f, 0});
}

/* Embree rounds in floats, so it may differ on a ray that grazes an edge. Those are counted and left out. */
static void draw_rays(bench *b, workload *w, float range, char *description, size_t size)
{
    uint32_t wanted = b->quick ? QUICK_RAYS : RAYS, blocked = 0, disputed = 0;
    w->ray_count = 0;
    for (uint64_t occasion = 0; w->ray_count + disputed < wanted; occasion += 2) {
        wits_segment line = {draw_eye(w, occasion), draw_eye(w, occasion + 1)};
        if (wt_distance(line.from, line.to) > range)
            continue;
        bool blocks = wits_geometry_blocks(w->geometry, line.from, line.to);
        if (blocks != embree_blocks(w->scene, line)) {
            disputed++;
            continue;
        }
        w->rays[w->ray_count++] = line;
        blocked += blocks;
    }
    if (disputed > wanted / 5000)
        bench_fail(b, "%s: Embree disagrees on %u of %u rays", w->name, disputed, wanted);
    char reach[32] = "any distance";
    if (isfinite(range))
        snprintf(reach, sizeof reach, "within %g m", range);
    snprintf(description, size, "%s, %s (%u%% blocked, %u disputed)", w->name, reach, 100 * blocked / wanted, disputed);
}

static void compare(bench *b, workload *w, const char *description, double least)
{
    const char *name = simd_names[wits_geometry_simd(w->geometry)];
    bench_compare(b, &(bench_comparison){
                         description, "ray", w->ray_count, least, {name, run_batches, w}, {"Embree", run_embree, w}});
    if (least > 0)
        bench_compare(
            b, &(bench_comparison){
                   "the same, one at a time", "ray", w->ray_count, 0, {name, run_wits, w}, {"Embree", run_embree, w}});
}

static void compare_all(bench *b, workload *w, bool every_simd)
{
    char description[160];
    measure_floors(w);
    draw_rays(b, w, 25, description, sizeof description);
    compare(b, w, description, least_speed);
    draw_rays(b, w, INFINITY, description, sizeof description);
    compare(b, w, description, least_speed);
    for (int simd = (int)wits_geometry_simd(w->geometry) - 1; every_simd && simd >= WITS_SIMD_SCALAR; simd--) {
        workload narrower = *w;
        narrower.geometry = build_wits(w->mesh, (wits_simd)simd);
        if (narrower.geometry)
            compare(b, &narrower, description, 0);
        wits_geometry_destroy(narrower.geometry);
    }
}

static void measure_level(bench *b, RTCDevice device, const char *name, bool every_simd)
{
    wits_level *level = bench_level(b, "levels", name);
    if (!level)
        return;
    workload w = {name, wits_level_triangles(level)};
    w.floor_areas = calloc(w.mesh.triangle_count, sizeof *w.floor_areas);
    w.rays = calloc(RAYS, sizeof *w.rays);
    double start = cli_seconds();
    w.geometry = build_wits(w.mesh, WITS_SIMD_BEST);
    double middle = cli_seconds();
    w.scene = build_embree(device, w.mesh);
    bench_note(b, "%s has %u triangles; wits builds its tree in %.1f ms, Embree in %.1f ms", name,
               w.mesh.triangle_count, 1e3 * (middle - start), 1e3 * (cli_seconds() - middle));
    if (w.floor_areas && w.rays && w.geometry)
        compare_all(b, &w, every_simd);
    else
        bench_fail(b, "out of memory");
    rtcReleaseScene(w.scene);
    wits_geometry_destroy(w.geometry);
    free(w.rays);
    free(w.floor_areas);
    wits_level_destroy(level);
}

void bench_rays(bench *b)
{
    static const char *const levels[] = {"dungeon.obj", "deathmatch.glb", "nav_test.obj"};
    RTCDevice device = rtcNewDevice("threads=1");
    if (!device) {
        bench_fail(b, "Embree does not start");
        return;
    }
    long version = (long)rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_VERSION);
    bench_note(b, "the peer is rtcOccluded1 of Embree %ld.%ld.%ld", version / 10000, version / 100 % 100,
               version % 100);
    for (size_t i = 0; i < WT_COUNT(levels); i++)
        measure_level(b, device, levels[i], i == 0);
    rtcReleaseDevice(device);
}
