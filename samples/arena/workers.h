/* The game's own threads, which Wits borrows. */
#ifndef ARENA_WORKERS_H
#define ARENA_WORKERS_H

#include <SDL.h>
#include <wits/wits.h>

enum {
    MOST_WORKERS = 16
};

typedef struct workers {
    SDL_Thread *threads[MOST_WORKERS];
    int thread_count;
    SDL_sem *start, *done;
    SDL_atomic_t next;
    wits_job_fn *job; /* NULL tells them to end */
    void *context;
    int job_count;
} workers;

/* Starts up to `count` threads besides the caller's. They keep a pointer to `w`. */
wits_tasks workers_start(workers *w, int count);
void workers_stop(workers *w);

#endif
