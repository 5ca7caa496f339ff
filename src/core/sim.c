#include "core/sim.h"

#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"

#include <string.h>

bool wt_sim_reserve_slots(wt_sim *sim, uint32_t count)
{
    bool ok = wt_reserve_snugly(&sim->allocator, (void *)&sim->slots, &sim->slot_capacity, count, sizeof(wt_slot)) &&
              wt_reserve(&sim->allocator, (void *)&sim->trace_levels, &sim->trace_level_capacity, count, 1) &&
              wt_reserve(&sim->allocator, (void *)&sim->bodies, &sim->body_words, count / 64 + 1, sizeof *sim->bodies);
    for (int phase = 0; ok && phase < WT_PHASE_COUNT; phase++)
        ok = wt_wakeups_reserve(&sim->wakeups[phase], &sim->allocator, count);
    return ok;
}

uint32_t wt_body_capacity(const wt_sim *sim)
{
    uint32_t capacity = 0;
    for (const wt_pool *pool = sim->pools; pool < sim->pools + sim->tables.count.archetypes; pool++)
        capacity += pool->layout.archetype->flags & WT_HAS_BODY ? pool->capacity : 0;
    return capacity;
}

static void note_body(wt_sim *sim, uint32_t index, bool has_body)
{
    sim->bodies[index / 64] = (sim->bodies[index / 64] & ~((uint64_t)1 << index % 64)) | (uint64_t)has_body
                                                                                             << index % 64;
}

bool wt_sim_reserve_rows(wt_sim *sim, uint32_t archetype, uint32_t count)
{
    wt_pool *pool = &sim->pools[archetype];
    return wt_reserve_snugly(&sim->allocator, (void *)&pool->records, &pool->capacity, count,
                             pool->layout.words * sizeof(uint32_t));
}

bool wt_sim_reserve_frames(wt_sim *sim, uint32_t count)
{
    return wt_reserve(&sim->allocator, (void *)&sim->frames, &sim->frame_capacity, count, sizeof(wt_frame));
}

bool wt_sim_add_frames(wt_sim *sim, uint32_t count)
{
    if (!wt_sim_reserve_frames(sim, count))
        return false;
    while (sim->clock.frame_count < count)
        sim->frames[sim->clock.frame_count++] = (wt_frame){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return true;
}

bool wt_sim_reserve_events(wt_sim *sim, wt_event_list *list, size_t count)
{
    return wt_reserve(&sim->allocator, (void *)&list->items, &list->capacity, count, sizeof(wits_event));
}

bool wt_list_reserve(const wt_sim *sim, wt_list *list, uint64_t more)
{
    const uint64_t count = list->count + more;
    return count <= UINT32_MAX &&
           wt_reserve(&sim->allocator, (void *)&list->items, &list->capacity, (size_t)count, list->size);
}

void *wt_list_insert(const wt_sim *sim, wt_list *list, uint32_t at)
{
    if (!wt_list_reserve(sim, list, 1))
        return NULL;
    memmove(wt_list_at(list, at + 1), wt_list_at(list, at), (size_t)(list->count++ - at) * list->size);
    return memset(wt_list_at(list, at), 0, list->size);
}

void wt_list_remove(wt_list *list, uint32_t at)
{
    memmove(wt_list_at(list, at), wt_list_at(list, at + 1), (size_t)(--list->count - at) * list->size);
}

uint32_t wt_list_search(const wt_list *list, uint64_t key)
{
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (*(const uint64_t *)wt_list_at(list, middle) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void wt_list_filter(wt_sim *sim, wt_list *list, bool (*keep)(wt_sim *sim, void *record))
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (keep(sim, wt_list_at(list, i)) && kept++ != i)
            memcpy(wt_list_at(list, kept - 1), wt_list_at(list, i), list->size);
    list->count = kept;
}

uint32_t wt_sim_take_slot(wt_sim *sim)
{
    uint32_t index = sim->clock.free_slot;
    if (index == WT_NONE) {
        index = sim->clock.slot_count++;
        sim->slots[index].generation = 0;
    } else {
        sim->clock.free_slot = sim->slots[index].row;
    }
    sim->slots[index].generation++;
    sim->clock.entity_count++;
    return index;
}

uint32_t *wt_sim_add_record(wt_sim *sim, uint32_t index, uint32_t archetype)
{
    wt_pool *pool = &sim->pools[archetype];
    sim->slots[index].archetype = archetype;
    sim->slots[index].row = pool->count;
    note_body(sim, index, pool->layout.archetype->flags & WT_HAS_BODY);
    uint32_t *record = wt_pool_record(pool, pool->count++);
    memcpy(record, pool->fresh, pool->layout.words * sizeof *record);
    ((wt_agent *)record)->index = index;
    return record;
}

void wt_sim_remove_record(wt_sim *sim, wt_slot slot)
{
    wt_pool *pool = &sim->pools[slot.archetype];
    if (slot.row == --pool->count)
        return;
    uint32_t *record = wt_pool_record(pool, slot.row);
    memcpy(record, wt_pool_record(pool, pool->count), pool->layout.words * sizeof *record);
    sim->slots[((wt_agent *)record)->index].row = slot.row;
}

void wt_sim_free_slot(wt_sim *sim, uint32_t index)
{
    for (int phase = 0; phase < WT_PHASE_COUNT; phase++)
        wt_wakeups_set(&sim->wakeups[phase], index, WT_NEVER);
    wt_slot *slot = &sim->slots[index];
    slot->archetype = slot->row = WT_NONE;
    note_body(sim, index, false);
    sim->clock.entity_count--;
    /* A slot that has used up its generations is retired, so that no id can come round again. */
    if (slot->generation != UINT32_MAX) {
        slot->row = sim->clock.free_slot;
        sim->clock.free_slot = index;
    }
}

void wt_sim_schedule(wt_sim *sim, const wt_agent *agent)
{
    for (int phase = 0; phase < WT_PHASE_COUNT; phase++)
        wt_wakeups_set(&sim->wakeups[phase], agent->index, agent->wake[phase]);
}

void wt_sim_reschedule(wt_sim *sim)
{
    for (int phase = 0; phase < WT_PHASE_COUNT; phase++)
        wt_wakeups_clear(&sim->wakeups[phase]);
    memset(sim->bodies, 0, sim->body_words * sizeof *sim->bodies);
    for (const wt_pool *pool = sim->pools; pool < sim->pools + sim->tables.count.archetypes; pool++)
        for (uint32_t row = 0; row < pool->count; row++) {
            const wt_agent *agent = (const wt_agent *)wt_pool_record(pool, row);
            wt_sim_schedule(sim, agent);
            note_body(sim, agent->index, pool->layout.archetype->flags & WT_HAS_BODY);
        }
}

void wt_sim_release(wt_sim *sim)
{
    const wits_allocator *allocator = &sim->allocator;
    for (uint32_t i = 0; sim->pools && i < sim->tables.count.archetypes; i++) {
        wt_release(allocator, sim->pools[i].layout.fields);
        wt_release(allocator, sim->pools[i].layout.labels);
        wt_release(allocator, sim->pools[i].fresh);
        wt_release(allocator, sim->pools[i].records);
    }
    for (int phase = 0; phase < WT_PHASE_COUNT; phase++)
        wt_wakeups_release(&sim->wakeups[phase], allocator);
    for (int i = 0; i < WT_LIST_COUNT; i++)
        wt_release(allocator, sim->lists[i].items);
    void *arrays[] = {sim->pools,       sim->slots,        sim->frames, sim->cast,   sim->events.items,
                      sim->trace.items, sim->trace_levels, sim->desks,  sim->recons, sim->bodies};
    for (size_t i = 0; i < WT_COUNT(arrays); i++)
        wt_release(allocator, arrays[i]);
}

wits_vec3 wt_resolve_direction(const wt_sim *sim, wits_vec3 direction, uint32_t frame)
{
    if (frame == 0 || frame >= sim->clock.frame_count)
        return direction;
    const wt_frame *f = &sim->frames[frame];
    return wt_add(wt_add(wt_scale(f->x, direction.x), wt_scale(f->y, direction.y)), wt_scale(f->z, direction.z));
}

wits_place wt_resolve(const wt_sim *sim, wits_place place)
{
    if (place.frame == 0)
        return place;
    if (place.frame >= sim->clock.frame_count)
        return (wits_place){.frame = WITS_NOWHERE};
    return (wits_place){wt_add(sim->frames[place.frame].origin, wt_resolve_direction(sim, place.point, place.frame)),
                        0};
}

static uint64_t microseconds(float seconds)
{
    return seconds > 0 ? (uint64_t)((double)wt_min(seconds, 1e9f) * 1e6 + 0.5) : 0;
}

/* Steps such as 1/30 s are not whole microseconds. Without this, a wait of 1 s would often take a 31st step. */
enum {
    SLACK = 50
};

uint64_t wt_deadline(const wt_sim *sim, float seconds)
{
    uint64_t length = microseconds(seconds);
    return sim->clock.now + (length > SLACK ? length - SLACK : length);
}

uint64_t wt_next_beat(const wt_sim *sim, uint32_t index, float period)
{
    uint64_t length = microseconds(period);
    if (length == 0)
        return WT_NOW;
    return sim->clock.now + length - (sim->clock.now + wt_mix(0, index) % length) % length;
}
