#include "core/wakeups.h"

#include "core/memory.h"

#include <string.h>

bool wt_wakeups_reserve(wt_wakeups *queue, const wits_allocator *allocator, uint32_t entities)
{
    const size_t blocks = entities / 64 + 1;
    return wt_reserve_snugly(allocator, (void *)&queue->blocks, &queue->block_capacity, blocks,
                             sizeof *queue->blocks) &&
           wt_reserve_snugly(allocator, (void *)&queue->times, &queue->time_capacity, 64 * blocks,
                             sizeof *queue->times);
}

void wt_wakeups_release(wt_wakeups *queue, const wits_allocator *allocator)
{
    wt_release(allocator, queue->blocks);
    wt_release(allocator, queue->times);
}

void wt_wakeups_clear(wt_wakeups *queue)
{
    if (queue->blocks)
        memset(queue->blocks, 0, queue->block_capacity * sizeof *queue->blocks);
    if (queue->times)
        memset(queue->times, 0, queue->time_capacity * sizeof *queue->times);
}

void wt_wakeups_set(wt_wakeups *queue, uint32_t index, uint64_t time)
{
    wt_wakeups_propose(queue, index, time);
    wt_wakeups_confirm(queue, index);
}

static wt_wakeup_block review(const uint64_t *times, uint64_t now)
{
    wt_wakeup_block block = {0};
    for (uint32_t i = 64; i-- > 0;) {
        const uint64_t due = times[i] >= ~now, later = times[i] & (due - 1);
        block.due += block.due + due;
        block.soonest = later > block.soonest ? later : block.soonest;
    }
    return block;
}

uint32_t wt_wakeups_collect(wt_wakeups *queue, uint64_t now, uint32_t *list)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < queue->block_capacity; i++) {
        if (~queue->blocks[i].soonest <= now)
            queue->blocks[i] = review(queue->times + (size_t)i * 64, now);
        if (queue->blocks[i].due == UINT64_MAX) {
            for (uint32_t k = 0, *next = list + count; k < 64; k++)
                next[k] = i * 64 + k;
            count += 64;
            continue;
        }
        for (uint64_t bits = queue->blocks[i].due; bits != 0; bits &= bits - 1)
            list[count++] = i * 64 + wt_lowest_bit(bits);
    }
    return count;
}
