#include "core/wakeups.h"

#include "core/memory.h"

#include <string.h>

bool wt_wakeups_reserve(wt_wakeups *queue, const wits_allocator *allocator, uint32_t entities)
{
    return wt_reserve(allocator, (void *)&queue->due, &queue->due_capacity, entities / 64 + 1, sizeof *queue->due) &&
           wt_reserve(allocator, (void *)&queue->heap, &queue->heap_capacity, entities + 1, sizeof *queue->heap) &&
           wt_reserve(allocator, (void *)&queue->position, &queue->position_capacity, entities + 1, sizeof(uint32_t));
}

void wt_wakeups_release(wt_wakeups *queue, const wits_allocator *allocator)
{
    wt_release(allocator, queue->due);
    wt_release(allocator, queue->heap);
    wt_release(allocator, queue->position);
}

void wt_wakeups_clear(wt_wakeups *queue)
{
    for (; queue->timers > 0; queue->timers--)
        queue->position[queue->heap[queue->timers].index] = 0;
    if (queue->due)
        memset(queue->due, 0, queue->due_capacity * sizeof *queue->due);
}

static void put(wt_wakeups *queue, uint32_t at, wt_timer timer)
{
    queue->heap[at] = timer;
    queue->position[timer.index] = at;
}

/* Moves the hole at `at` up or down to where `timer` belongs. */
static void settle(wt_wakeups *queue, uint32_t at, wt_timer timer)
{
    for (; at > 1 && timer.time < queue->heap[at / 2].time; at /= 2)
        put(queue, at, queue->heap[at / 2]);
    for (uint32_t child = at * 2; child <= queue->timers; at = child, child *= 2) {
        child += child < queue->timers && queue->heap[child + 1].time < queue->heap[child].time;
        if (timer.time <= queue->heap[child].time)
            break;
        put(queue, at, queue->heap[child]);
    }
    put(queue, at, timer);
}

void wt_wakeups_set(wt_wakeups *queue, uint32_t index, uint64_t time)
{
    uint64_t bit = (uint64_t)1 << index % 64;
    uint64_t *word = &queue->due[index / 64];
    *word = time == WT_NOW ? *word | bit : *word & ~bit;
    uint32_t at = queue->position[index];
    if (time != WT_NOW && time != WT_NEVER) {
        if (at == 0 || queue->heap[at].time != time)
            settle(queue, at ? at : ++queue->timers, (wt_timer){time, index});
    } else if (at != 0) {
        queue->position[index] = 0;
        wt_timer last = queue->heap[queue->timers--];
        if (at <= queue->timers)
            settle(queue, at, last);
    }
}

/* Takes out all the timers that are due in one pass, and makes a new heap of the others. */
static void sweep(wt_wakeups *queue, uint64_t now)
{
    const uint32_t count = queue->timers;
    queue->timers = 0;
    for (uint32_t at = 1; at <= count; at++) {
        const wt_timer timer = queue->heap[at];
        if (timer.time > now) {
            settle(queue, ++queue->timers, timer);
        } else {
            queue->position[timer.index] = 0;
            queue->due[timer.index / 64] |= (uint64_t)1 << timer.index % 64;
        }
    }
}

uint32_t wt_wakeups_collect(wt_wakeups *queue, uint64_t now, uint32_t *list)
{
    /* One at a time is quicker only while few are due. */
    for (uint32_t left = 1 + queue->timers / 32; queue->timers > 0 && queue->heap[1].time <= now; left--)
        if (left > 0)
            wt_wakeups_set(queue, queue->heap[1].index, WT_NOW);
        else
            sweep(queue, now);
    uint32_t count = 0;
    for (uint32_t word = 0; word < queue->due_capacity; word++)
        for (uint64_t bits = queue->due[word]; bits != 0; bits &= bits - 1)
            list[count++] = word * 64 + wt_lowest_bit(bits);
    return count;
}
