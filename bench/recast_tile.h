/* Plain Recast. */
#ifndef BENCH_RECAST_TILE_H
#define BENCH_RECAST_TILE_H

#include "wits/space.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Bakes one square tile for the default body, as far as its detail mesh. False on failure. */
bool bench_recast_tile(wits_triangles triangles, float x, float z, int cells, float cell);

#ifdef __cplusplus
}
#endif
#endif
