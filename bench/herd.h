/* Walkers on a field of 200 by 200 m, as Wits's agents or DetourCrowd's. Each goes to a spot up to 40 m away, and gets
 * another on arriving. */
#ifndef BENCH_HERD_H
#define BENCH_HERD_H

#include "bench/detour.h"
#include "space/neighbours.h"
#include "wits/wits.h"

enum {
    BENCH_HERD_TICKS = 2 /* in a round, at 30 a second */
};

#define BENCH_HERD_RADIUS 0.4f

typedef struct bench_herd {
    uint32_t count;
    const wits_navmesh *mesh;
    wits_world *world; /* with a `walker` who moves to its `goal`; or else: */
    bench_detour_crowd *peer;
    wits_entity *entities;
    wits_pose *poses;
    wits_vec3 *goals;
    uint32_t *trips;
    wt_neighbours grid;
    uint64_t arrivals, overlaps, ticks, failures;
} bench_herd;

/* For one whose first four fields are set. The herd then owns the world or the peer. */
bool bench_herd_populate(bench_herd *h);
void bench_herd_release(bench_herd *h);

uint64_t bench_herd_run(void *context);

/* Between rounds, off the clock. An overlap is a pair that is over 5 cm into each other. */
void bench_herd_review(void *context);

#endif
