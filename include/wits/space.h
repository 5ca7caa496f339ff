/* Rays against triangles. Usable without a world. */
#ifndef WITS_SPACE_H
#define WITS_SPACE_H

#include "wits/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A view of a triangle mesh; it owns nothing. */
typedef struct wits_triangles {
    const wits_vec3 *vertices;
    const uint32_t *indices; /* three for each triangle, counter-clockwise seen from the front */
    uint32_t vertex_count;
    uint32_t triangle_count;
} wits_triangles;

/* Instruction sets. All give the same answers. */
typedef enum wits_simd {
    WITS_SIMD_BEST = 0, /* the widest that this processor has */
    WITS_SIMD_SCALAR = 1,
    WITS_SIMD_SSE2 = 2,
    WITS_SIMD_AVX2 = 3,
    WITS_SIMD_NEON = 4
} wits_simd;

typedef struct wits_geometry_def {
    uint32_t size;            /* set by the defaults call */
    uint32_t simd;            /* a wits_simd; one that the processor lacks is WITS_ERROR_ARGUMENT */
    wits_triangles triangles; /* copied; may be empty */
    wits_allocator allocator;
} wits_geometry_def;

typedef struct wits_hit {
    wits_vec3 point;
    float fraction;    /* 0 at the ray's start, 1 at its end */
    uint32_t triangle; /* index into the definition's triangles; the lowest wins a tie */
} wits_hit;

/* Triangles prepared for rays. Immutable, so any threads may query it at once. Triangles block from both sides, and
 * no ray slips between two that share an edge. */
typedef struct wits_geometry wits_geometry;

void wits_geometry_defaults(wits_geometry_def *def, size_t size);

/* NULL on failure. */
wits_geometry *wits_geometry_create(const wits_geometry_def *def, wits_error *error);
void wits_geometry_destroy(wits_geometry *geometry);

/* The instruction set in use; never WITS_SIMD_BEST. */
wits_simd wits_geometry_simd(const wits_geometry *geometry);

/* Whether any triangle lies between two points. One that they only end on, or whose plane they lie in, does not count.
 * False if a point is not a number or is over 10,000 km from the origin. */
bool wits_geometry_blocks(const wits_geometry *geometry, wits_vec3 from, wits_vec3 to);

typedef struct wits_segment {
    wits_vec3 from, to;
} wits_segment;

/* The same for many segments, which is quicker from a few dozen. It writes 1 or 0 for each. */
wits_result wits_geometry_blocks_many(const wits_geometry *geometry, const wits_segment *segments, uint32_t count,
                                      uint8_t *blocked);

/* The same answer, and the first triangle on the way. With none, `hit` is `to`, 1 and WITS_NO_INDEX. */
bool wits_geometry_cast(const wits_geometry *geometry, wits_vec3 from, wits_vec3 to, wits_hit *hit);

#ifdef __cplusplus
}
#endif
#endif
