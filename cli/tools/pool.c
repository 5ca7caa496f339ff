#include "cli/tools/pool.h"

#include "cli/tools/clock.h"
#include "cli/tools/error.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A step enters the pool several times a millisecond and waking a thread takes tens of microseconds, so an idle thread
 * keeps looking for this many seconds before it sleeps. */
static const double vigil = 1e-3;

/* How long the caller waits for the last jobs without yielding its processor. */
static const double impatience = 50e-6;

struct cli_pool {
    /* The current batch. A worker reads it only while it holds a job, and the batch cannot end until that is done. */
    wits_job_fn *job;
    void *context;
    uint32_t count;

    atomic_uint unclaimed, unfinished, sleepers;
    atomic_bool busy, stopping, caller_sleeps;
    pthread_mutex_t lock;
    pthread_cond_t work_arrived, work_finished;
    uint32_t worker_count;
    pthread_t workers[];
};

/* The number of processors that are online. */
static uint32_t processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

static void wake(cli_pool *pool, pthread_cond_t *condition)
{
    pthread_mutex_lock(&pool->lock);
    pthread_cond_signal(condition);
    pthread_mutex_unlock(&pool->lock);
}

static void run_jobs(cli_pool *pool)
{
    unsigned left = atomic_load(&pool->unclaimed);
    while (left > 0) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1))
            continue;
        pool->job(pool->context, pool->count - left);
        if (atomic_fetch_sub(&pool->unfinished, 1) == 1 && atomic_load(&pool->caller_sleeps))
            wake(pool, &pool->work_finished);
        left = atomic_load(&pool->unclaimed);
    }
}

static bool has_news(cli_pool *pool)
{
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->stopping);
}

static void await_work(cli_pool *pool)
{
    /* Yielding keeps a pool with more threads than processors out of the way of those that have work. */
    for (double until = cli_seconds() + vigil; cli_seconds() < until; sched_yield())
        if (has_news(pool))
            return;
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (!has_news(pool))
        pthread_cond_wait(&pool->work_arrived, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    /* Each woken worker wakes the next, which spares the caller, and stops as soon as the jobs run out. */
    pthread_cond_signal(&pool->work_arrived);
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *argument)
{
    cli_pool *pool = argument;
    while (!atomic_load(&pool->stopping)) {
        run_jobs(pool);
        await_work(pool);
    }
    return NULL;
}

static void await_finish(cli_pool *pool)
{
    for (double until = cli_seconds() + impatience; cli_seconds() < until;)
        if (atomic_load(&pool->unfinished) == 0)
            return;
    for (double until = cli_seconds() + vigil; cli_seconds() < until; sched_yield())
        if (atomic_load(&pool->unfinished) == 0)
            return;
    pthread_mutex_lock(&pool->lock);
    atomic_store(&pool->caller_sleeps, true);
    while (atomic_load(&pool->unfinished) > 0)
        pthread_cond_wait(&pool->work_finished, &pool->lock);
    atomic_store(&pool->caller_sleeps, false);
    pthread_mutex_unlock(&pool->lock);
}

static void parallel_for(void *user, uint32_t count, wits_job_fn *job, void *context)
{
    cli_pool *pool = user;
    if (count < 2 || pool->worker_count == 0 || atomic_exchange(&pool->busy, true)) {
        for (uint32_t i = 0; i < count; i++)
            job(context, i);
        return;
    }
    pool->job = job;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    if (atomic_load(&pool->sleepers) > 0)
        wake(pool, &pool->work_arrived);
    run_jobs(pool);
    await_finish(pool);
    atomic_store(&pool->busy, false);
}

cli_pool *cli_pool_create(uint32_t threads, wits_error *error)
{
    if (threads == 0)
        threads = processor_count();
    cli_pool *pool = calloc(1, sizeof *pool + threads * sizeof(pthread_t));
    if (!pool) {
        cli_fail(error, WITS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_arrived, NULL);
    pthread_cond_init(&pool->work_finished, NULL);
    for (; pool->worker_count < threads - 1; pool->worker_count++) {
        int failure = pthread_create(&pool->workers[pool->worker_count], NULL, work, pool);
        if (failure) {
            cli_fail(error, WITS_ERROR_MEMORY, "cannot start %u threads: %s", threads, strerror(failure));
            cli_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void cli_pool_destroy(cli_pool *pool)
{
    if (!pool)
        return;
    atomic_store(&pool->stopping, true);
    wake(pool, &pool->work_arrived);
    for (uint32_t i = 0; i < pool->worker_count; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->work_finished);
    pthread_cond_destroy(&pool->work_arrived);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

wits_tasks cli_pool_tasks(cli_pool *pool)
{
    return (wits_tasks){parallel_for, pool};
}
