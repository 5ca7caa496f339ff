/* Shapes without a world. */
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "sense/solid.h"
#include "space/bvh.h"

#include <string.h>

struct wits_shape {
    wits_allocator allocator;
    wt_solid solid;
    wits_simd simd;
    float shares[];
};

static const wits_shape_def DEFAULT_SHAPE = {.angle = 110,
                                             .far_distance = 20,
                                             .top = WITS_AUTO,
                                             .bottom = WITS_AUTO,
                                             .far_top = WITS_AUTO,
                                             .far_bottom = WITS_AUTO,
                                             .width = WITS_AUTO,
                                             .near_width = WITS_AUTO,
                                             .far_width = WITS_AUTO,
                                             .widest_at = WITS_AUTO};

wits_basis wits_basis_of(wits_vec3 origin, wits_vec3 forward, wits_vec3 up)
{
    wits_vec3 z = wt_unit(forward);
    if (!(wt_dot(z, z) > 0))
        z = (wits_vec3){0, 0, 1};
    const wits_vec3 ups[] = {up, {0, 1, 0}, {0, 0, z.y > 0 ? -1.0f : 1.0f}};
    wits_vec3 x = {0, 0, 0};
    for (size_t i = 0; i < WT_COUNT(ups) && !(wt_dot(x, x) > 1e-8f); i++)
        x = wt_cross(wt_unit(ups[i]), z);
    x = wt_unit(x);
    return (wits_basis){origin, x, wt_cross(z, x), z};
}

wits_bearing wits_bearing_of(const wits_basis *basis, wits_vec3 point)
{
    const wits_vec3 ahead = {0, 0, 1};
    wits_vec3 local = basis ? wt_to_local(basis, point) : point;
    return (wits_bearing){local, wt_length(local), wt_angle(ahead, wt_flat(local)), wt_angle(ahead, local)};
}

void wits_shape_defaults(wits_shape_def *def, size_t size)
{
    wt_def_write(def, size, &DEFAULT_SHAPE, sizeof DEFAULT_SHAPE);
}

static const float *keep(float **room, const float *shares, size_t count)
{
    if (count > 0)
        memcpy(*room, shares, count * sizeof *shares);
    *room += count;
    return *room - count;
}

wits_shape *wits_shape_create(const wits_shape_def *def, wits_error *error)
{
    wits_shape_def d = DEFAULT_SHAPE;
    if (!wt_def_read(&d, sizeof d, def, error))
        return NULL;
    const char *key;
    const char *fault = wt_shape_fault(&d, &key);
    wits_simd simd = wt_choose_simd(d.simd, &(wt_ray_queries){0});
    if (fault || simd == WITS_SIMD_BEST) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "%s", fault ? fault : "this processor lacks that instruction set");
        return NULL;
    }
    size_t cells = (size_t)d.map_rows * d.map_columns;
    wits_shape *shape = wt_allocate(
        &d.allocator, sizeof *shape / sizeof(float) + cells + d.sides.count + d.heights.count, sizeof(float));
    if (!shape) {
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    float *room = shape->shares;
    d.sides.shares = keep(&room, d.sides.shares, d.sides.count);
    d.heights.shares = keep(&room, d.heights.shares, d.heights.count);
    d.height_map = keep(&room, d.height_map, cells);
    shape->allocator = d.allocator;
    shape->solid = wt_solid_of(&d, 1);
    shape->simd = simd;
    return shape;
}

void wits_shape_destroy(wits_shape *shape)
{
    if (shape)
        wt_release((wits_allocator[]){shape->allocator}, shape);
}

bool wits_shape_contains(const wits_shape *shape, const wits_basis *basis, wits_vec3 point)
{
    return shape && basis && wt_solid_miss(&shape->solid, wt_to_local(basis, point)) == WITS_REASON_NONE;
}

void wits_shape_test(const wits_shape *shape, const wits_basis *basis, const float *x, const float *y, const float *z,
                     uint32_t count, uint64_t *inside)
{
    bool usable = shape && basis && x && y && z;
    for (size_t i = 0; inside && i < count; i += 64)
        inside[i / 64] = usable ? wt_solid_test(&shape->solid, basis, x + i, y + i, z + i,
                                                count - i < 64 ? (uint32_t)(count - i) : 64, shape->simd)
                                : 0;
}
