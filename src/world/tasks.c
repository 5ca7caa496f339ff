/* The game's threads, for calls that take many entities at once. */
#include "core/maths.h"
#include "world/world.h"

enum {
    LEAST_FOR_THREADS = 512
};

typedef struct sharing {
    bool (*work)(void *context, uint32_t from, uint32_t to);
    void *context;
    uint32_t count;
    bool results[WT_LANES];
} sharing;

static void run_share(void *context, uint32_t index)
{
    sharing *s = context;
    const uint64_t mode = wt_float_mode_enter();
    s->results[index] =
        s->work(s->context, wt_share_start(s->count, index, WT_LANES), wt_share_start(s->count, index + 1, WT_LANES));
    wt_float_mode_leave(mode);
}

bool wt_share_among_tasks(const wits_world *world, uint32_t count,
                          bool (*work)(void *context, uint32_t from, uint32_t to), void *context)
{
    const wits_tasks *tasks = &world->def.tasks;
    if (!tasks->parallel_for || count < LEAST_FOR_THREADS)
        return work(context, 0, count);
    sharing s = {work, context, count};
    tasks->parallel_for(tasks->user, WT_LANES, run_share, &s);
    bool all = true;
    for (uint32_t i = 0; i < WT_LANES; i++)
        all &= s.results[i];
    return all;
}
