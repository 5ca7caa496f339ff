/* Measures Wits beside a peer that does the same work. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "cli/tools/error.h"

#include <jansson.h>

/* Every benchmark. X(name) refers to bench_name, defined in name.c. */
/* clang-format off */
#define BENCHMARKS(X) \
    X(cook) \
    X(tree) \
    X(utility) \
    X(plan) \
    X(shapes) \
    X(senses) \
    X(crowd) \
    X(rays) \
    X(paths) \
    X(obstacles) \
    X(streaming) \
    X(cover) \
    X(world) \
    X(siege) \
    X(trace) \
    X(snapshot)
/* clang-format on */

typedef struct bench {
    const char *name; /* of the benchmark that is running */
    bool quick;       /* do only enough to show that it runs */
    bool failed;
    json_t *results, *notes; /* NULL unless the output is JSON */
} bench;

#define BENCH_DECLARE(name) void bench_##name(bench *b);
BENCHMARKS(BENCH_DECLARE)
#undef BENCH_DECLARE

typedef struct bench_side {
    const char *name;
    uint64_t (*run)(void *context); /* does one round, best of 5 to 50 ms, and returns a checksum of its answers */
    void *context;
    void (*prepare)(void *context); /* NULL, or called before each round, off the clock */
    double units;                   /* in a round, if not as many as the comparison says */
    double (*clock)(void *context); /* NULL, or the seconds so far that count, where not all of a round does */
} bench_side;

typedef struct bench_comparison {
    const char *work; /* such as "dungeon.obj, any distance" */
    const char *unit; /* such as "ray" */
    double units;     /* how many of them one round does */
    double least;     /* the speed that we aim for, as a multiple of the peer's; 0 for no aim */
    bench_side ours, peer;
} bench_comparison;

/* Times both sides in alternating order and reports the ratio. Checksums that differ in any round fail the run. */
void bench_compare(bench *b, const bench_comparison *comparison);

/* Sorts the values, and gives the one that so many in a hundred lie below. */
double bench_percentile(double *values, size_t count, size_t percent);

/* Reports a fact, such as a version, a size or why something was skipped. */
void bench_note(bench *b, const char *format, ...) CLI_PRINTF(2, 3);

/* Reports why the benchmark cannot be trusted, and fails the run. */
void bench_fail(bench *b, const char *format, ...) CLI_PRINTF(2, 3);

#endif
