/* Detour, on polygons of Wits's. */
#ifndef BENCH_DETOUR_H
#define BENCH_DETOUR_H

#include "wits/nav.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_detour bench_detour;

/* One tile with the polygons of a mesh. Detour takes six corners at most, so larger ones are split. NULL on failure. */
bench_detour *bench_detour_create(const wits_navmesh *mesh);
void bench_detour_destroy(bench_detour *detour);

/* The polygons as Detour has them. */
wits_polygons bench_detour_polygons(const bench_detour *detour);

/* Locates the ends, finds a corridor and then its corners. Returns how many points there are, or 0 without a path. */
uint32_t bench_detour_path(bench_detour *detour, wits_vec3 from, wits_vec3 to, wits_vec3 *points, uint32_t capacity);

#ifdef __cplusplus
}
#endif
#endif
