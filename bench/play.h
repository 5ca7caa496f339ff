/* A scenario that is played in the sandbox, with the library's time and memory counted. */
#ifndef BENCH_PLAY_H
#define BENCH_PLAY_H

#include "sandbox/sandbox.h"

typedef struct bench_play {
    wits_pack *pack;
    sandbox *game;
    size_t bytes, peak; /* that the world has allocated */
} bench_play;

/* Cooks a file, or `text` in its place, with the sandbox's keys. NULL on failure. */
wits_pack *bench_pack(const char *path, const char *text, wits_error *error);

/* The play owns the pack, which may be NULL after a failure, and must not move. */
bool bench_play_begin(bench_play *play, wits_pack *pack, sandbox_def def, wits_error *error);
void bench_play_end(bench_play *play);

#endif
