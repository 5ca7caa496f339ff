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

/* Its dtNavMesh. */
void *bench_detour_mesh(bench_detour *detour);

typedef struct bench_detour_crowd bench_detour_crowd;

/* NULL on failure. Agents are numbered as they are added. */
bench_detour_crowd *bench_detour_crowd_create(bench_detour *detour, uint32_t count, float radius);
void bench_detour_crowd_destroy(bench_detour_crowd *crowd);
bool bench_detour_crowd_add(bench_detour_crowd *crowd, wits_vec3 at, float radius, float speed, float acceleration);
bool bench_detour_crowd_send(bench_detour_crowd *crowd, uint32_t agent, wits_vec3 goal);
void bench_detour_crowd_step(bench_detour_crowd *crowd, float seconds);
wits_vec3 bench_detour_crowd_position(bench_detour_crowd *crowd, uint32_t agent);

#ifdef __cplusplus
}
#endif
#endif
