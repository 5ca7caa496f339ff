/* The regions that senses cover. Usable without a world. */
#ifndef WITS_SHAPE_H
#define WITS_SHAPE_H

#include "wits/space.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An origin and three unit axes: `z` is forward, `y` is up and `x` is to the left. */
typedef struct wits_basis {
    wits_vec3 origin, x, y, z;
} wits_basis;

/* `y` leans towards `up`. A zero `forward` is +Z, and an `up` that is zero or along it is +Y. */
wits_basis wits_basis_of(wits_vec3 origin, wits_vec3 forward, wits_vec3 up);

/* Where a point is for a sensor. */
typedef struct wits_bearing {
    wits_vec3 local; /* along the basis's axes */
    float distance;
    float flat_angle; /* degrees from forward as seen from the sensor's above, 0 to 180 */
    float angle;      /* the same in space */
} wits_bearing;

wits_bearing wits_bearing_of(const wits_basis *basis, wits_vec3 point);

typedef enum wits_shape_kind {
    WITS_SHAPE_PIE = 0,      /* a slice of `angle`; distance is measured as seen from above */
    WITS_SHAPE_CYLINDER = 1, /* a whole pie */
    WITS_SHAPE_CONE = 2,     /* round, of `angle`; distance is measured in space */
    WITS_SHAPE_SPHERE = 3,   /* a whole cone */
    WITS_SHAPE_BOX = 4,      /* of `width`; distance is measured along forward, and may start behind */
    WITS_SHAPE_COFFIN = 5    /* a box that widens from `near_width` to `width` and narrows to `far_width` */
} wits_shape_kind;

/* Leaves a measure to follow from the others. */
#define WITS_AUTO 1e9f

/* Shares from 0 to 1, evenly spaced, with a smooth curve through them. None means 1 everywhere. */
typedef struct wits_curve {
    const float *shares;
    uint32_t count;
} wits_curve;

/* A point on the boundary is inside. */
typedef struct wits_shape_def {
    uint32_t size;       /* set by the defaults call */
    uint32_t kind;       /* a wits_shape_kind */
    float angle;         /* degrees from edge to edge, up to 360; default 110 */
    float near_distance; /* default 0 */
    float far_distance;  /* default 20 */
    float top, bottom;   /* the highest and lowest y at the origin; by default far_distance above and below */
    float far_top;       /* the same at far_distance, which slopes the shape; by default `top` */
    float far_bottom;
    float width;      /* by default half of far_distance */
    float near_width; /* by default a quarter of `width` */
    float far_width;  /* by default half of `width` */
    float widest_at;  /* by default a third of the way from near to far */
    uint32_t simd;    /* a wits_simd */

    /* These cut more away, and are copied. */
    wits_curve sides;   /* the share of far_distance that is left, from the middle to the edge */
    wits_curve heights; /* the share of top and bottom that is left, from the origin to far_distance */

    /* The share of the way from bottom to top that is left, in rows over the square of far_distance each way, as seen
     * from above with forward at the top: the first value is far ahead on the left. */
    const float *height_map;
    uint32_t map_rows, map_columns;
    wits_allocator allocator;
} wits_shape_def;

/* Immutable, so any threads may use it at once. */
typedef struct wits_shape wits_shape;

void wits_shape_defaults(wits_shape_def *def, size_t size);

/* NULL on failure. Measures that make no sense are WITS_ERROR_ARGUMENT. */
wits_shape *wits_shape_create(const wits_shape_def *def, wits_error *error);
void wits_shape_destroy(wits_shape *shape);

bool wits_shape_contains(const wits_shape *shape, const wits_basis *basis, wits_vec3 point);

/* The same for many points, several at a time. Bit i % 64 of inside[i / 64] is the answer for point i. */
void wits_shape_test(const wits_shape *shape, const wits_basis *basis, const float *x, const float *y, const float *z,
                     uint32_t count, uint64_t *inside);

/* The room that a body needs round its position, in metres; see wits/octree.h. */
typedef struct wits_bulk {
    float radius, below, above;
    float clearance, headroom; /* kept free besides: at its sides, and over and under it */
    float cell, cell_height;   /* of the smallest voxels; 0 picks one that suits the body and the level */
} wits_bulk;

#ifdef __cplusplus
}
#endif
#endif
