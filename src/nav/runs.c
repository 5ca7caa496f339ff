#include "nav/runs.h"

#include "core/memory.h"

static uint32_t class_of(uint32_t count)
{
    uint32_t power = 0;
    while (power < WT_RUN_CLASSES && 1u << power < count)
        power++;
    return power;
}

bool wt_runs_take(wt_runs *runs, const wits_allocator *allocator, wt_range *run)
{
    const uint32_t power = class_of(run->count);
    run->first = 0;
    if (run->count == 0)
        return true;
    if (power < WT_RUN_CLASSES && runs->spare[power]) {
        run->first = runs->spare[power] - 1;
        runs->spare[power] = runs->next[run->first];
        return true;
    }
    const uint32_t end = runs->end + (1u << power);
    if (end >> WT_RUN_CLASSES || !wt_reserve(allocator, &runs->next, &runs->room, end, sizeof *runs->next))
        return false;
    run->first = runs->end;
    runs->end = end;
    return true;
}

void wt_runs_give_back(wt_runs *runs, wt_range *run)
{
    if (run->count > 0) {
        runs->next[run->first] = runs->spare[class_of(run->count)];
        runs->spare[class_of(run->count)] = run->first + 1;
    }
    *run = (wt_range){0, 0};
}
