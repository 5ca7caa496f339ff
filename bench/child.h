/* A peer that runs as another process, and answers each line with one of its own. */
#ifndef BENCH_CHILD_H
#define BENCH_CHILD_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct bench_child {
    FILE *to, *from;
    pid_t id;
} bench_child;

/* The program is looked for on the PATH. Call bench_child_end even after a failure. */
bool bench_child_start(bench_child *child, char *const arguments[]);
void bench_child_end(bench_child *child);

#endif
