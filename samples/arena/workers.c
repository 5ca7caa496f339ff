#include "workers.h"

static void take_jobs(workers *w)
{
    for (int i = SDL_AtomicAdd(&w->next, 1); i < w->job_count; i = SDL_AtomicAdd(&w->next, 1))
        w->job(w->context, (uint32_t)i);
}

static int work(void *user)
{
    workers *w = user;
    while (SDL_SemWait(w->start) == 0 && w->job) {
        take_jobs(w);
        SDL_SemPost(w->done);
    }
    return 0;
}

static void parallel_for(void *user, uint32_t count, wits_job_fn *job, void *context)
{
    workers *w = user;
    w->job = job;
    w->context = context;
    w->job_count = (int)count;
    SDL_AtomicSet(&w->next, 0);
    for (int i = 0; i < w->thread_count; i++)
        SDL_SemPost(w->start);
    take_jobs(w);
    for (int i = 0; i < w->thread_count; i++)
        SDL_SemWait(w->done);
}

wits_tasks workers_start(workers *w, int count)
{
    *w = (workers){.start = SDL_CreateSemaphore(0), .done = SDL_CreateSemaphore(0)};
    for (int i = 0; w->start && w->done && i < count && i < MOST_WORKERS; i++) {
        w->threads[w->thread_count] = SDL_CreateThread(work, "worker", w);
        w->thread_count += w->threads[w->thread_count] != NULL;
    }
    return (wits_tasks){parallel_for, w};
}

void workers_stop(workers *w)
{
    w->job = NULL;
    for (int i = 0; i < w->thread_count; i++)
        SDL_SemPost(w->start);
    for (int i = 0; i < w->thread_count; i++)
        SDL_WaitThread(w->threads[i], NULL);
    SDL_DestroySemaphore(w->start);
    SDL_DestroySemaphore(w->done);
}
