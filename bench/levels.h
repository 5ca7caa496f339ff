/* Other people's levels, from ../shared/data. */
#ifndef BENCH_LEVELS_H
#define BENCH_LEVELS_H

#include "bench/bench.h"
#include "wits/level.h"
#include "wits/overlay.h"

/* Each of these says why if it returns NULL. */

wits_level *bench_level(bench *b, const char *folder, const char *name);

wits_navmesh *bench_navmesh(bench *b, wits_polygons polygons, uint32_t index_bytes);

/* Baked for the default body, unless the level's faces are the `finished` mesh. */
wits_navmesh *bench_level_navmesh(bench *b, const wits_level *level, bool finished);

wits_overlay *bench_overlay(bench *b, const wits_navmesh *base);

/* A point drawn evenly from the mesh's area. */
wits_vec3 bench_ground_point(const wits_navmesh *mesh, uint64_t seed);

/* What a crate of 1 m on the ground closes to the default body. Its heading follows from its id. */
wits_cut bench_crate(wits_vec3 ground, uint64_t id);
wits_vec3 bench_crate_forward(uint64_t id);

#endif
