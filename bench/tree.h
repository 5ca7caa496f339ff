/* The benchmark tree as a yardstick for other work. */
#ifndef BENCH_TREE_H
#define BENCH_TREE_H

#include "bench/bench.h"

/* Fills in the peer as one agent's tick, with new facts every 8 ticks. Its checksum is 0. */
void bench_against_tree(bench *b, bench_comparison comparison);

#endif
