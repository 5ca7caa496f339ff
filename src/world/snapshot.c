/* The hash and the snapshot, which both take the state as it lies in memory. */
#include "core/error.h"
#include "core/hash.h"
#include "wits/state.h"
#include "world/recorder.h"
#include "world/stream.h"

static uint32_t pending_events(const wt_sim *sim)
{
    return sim->events.count - sim->events.published;
}

uint64_t wits_hash(const wits_world *world)
{
    if (wt_world_ready(world) != WITS_OK)
        return 0;
    const wt_sim *sim = &world->state->sim;
    uint64_t hash = wits_hash_bytes(0, &sim->clock, sizeof sim->clock);
    hash = wits_hash_bytes(hash, sim->frames, sim->clock.frame_count * sizeof *sim->frames);
    hash = wits_hash_bytes(hash, sim->cast, sim->tables.count.cast * sizeof *sim->cast);
    hash = wits_hash_bytes(hash, sim->events.items + sim->events.published, pending_events(sim) * sizeof(wits_event));
    for (const wt_list *list = sim->lists; list < sim->lists + WT_LIST_COUNT; list++)
        hash = wits_hash_bytes(wt_mix(hash, list->count), list->items, (size_t)list->count * list->size);
    /* By slot, because the order of a pool's rows affects nothing and a save does not keep it. */
    for (const wt_slot *slot = sim->slots; slot < sim->slots + sim->clock.slot_count; slot++) {
        hash = wt_mix(wt_mix(hash, slot->generation), slot->archetype);
        const wt_pool *pool = slot->archetype == WT_NONE ? NULL : &sim->pools[slot->archetype];
        hash = pool ? wits_hash_bytes(hash, wt_pool_record(pool, slot->row), pool->layout.words * sizeof(uint32_t))
                    : wt_mix(hash, slot->row);
    }
    return hash;
}

typedef struct snapshot_head {
    uint64_t pack, size;
    wt_clock clock;
    uint32_t events, padding;
    uint32_t lists[WT_LIST_COUNT];
} snapshot_head;

static uint64_t stamp_of(const wt_sim *sim)
{
    return wits_hash_bytes(sim->tables.checksum, WITS_VERSION, sizeof WITS_VERSION);
}

static void write_snapshot(const wt_sim *sim, wt_writer *out, size_t size)
{
    snapshot_head head = {stamp_of(sim), size, sim->clock, pending_events(sim), 0};
    for (int i = 0; i < WT_LIST_COUNT; i++)
        head.lists[i] = sim->lists[i].count;
    wt_put(out, &head, sizeof head);
    for (uint32_t i = 0; i < sim->tables.count.archetypes; i++)
        wt_put_word(out, sim->pools[i].count);
    wt_put(out, sim->slots, sim->clock.slot_count * sizeof *sim->slots);
    wt_put(out, sim->frames, sim->clock.frame_count * sizeof *sim->frames);
    wt_put(out, sim->cast, sim->tables.count.cast * sizeof *sim->cast);
    wt_put(out, sim->events.items + sim->events.published, head.events * sizeof(wits_event));
    for (const wt_pool *pool = sim->pools; pool < sim->pools + sim->tables.count.archetypes; pool++)
        wt_put(out, pool->records, (size_t)pool->count * pool->layout.words * sizeof(uint32_t));
    for (const wt_list *list = sim->lists; list < sim->lists + WT_LIST_COUNT; list++)
        wt_put(out, list->items, (size_t)list->count * list->size);
}

wits_result wits_snapshot(const wits_world *world, void *bytes, size_t capacity, size_t *size)
{
    if (wt_world_ready(world) != WITS_OK || !size)
        return size ? wt_world_ready(world) : WITS_ERROR_ARGUMENT;
    wt_writer measure = {0};
    write_snapshot(&world->state->sim, &measure, 0);
    *size = measure.size;
    if (!bytes || capacity < *size)
        return WITS_ERROR_FULL;
    write_snapshot(&world->state->sim, &(wt_writer){bytes, capacity, 0}, *size);
    return WITS_OK;
}

wits_result wits_restore(wits_world *world, const void *bytes, size_t size)
{
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    wt_sim *sim = &world->state->sim;
    wt_reader in = {bytes, bytes ? size : 0, false};
    snapshot_head head = {0};
    wt_get(&in, &head, 1, sizeof head);
    if (in.failed || head.size != size)
        return wt_fail(&world->error, WITS_ERROR_CORRUPT, "this is not a whole snapshot");
    if (head.pack != stamp_of(sim))
        return wt_fail(&world->error, WITS_ERROR_MISMATCH, "the snapshot is of another pack or version; use a save");
    wt_reader counts = in;
    bool room = wt_sim_reserve_slots(sim, head.clock.slot_count) &&
                wt_sim_reserve_frames(sim, head.clock.frame_count) &&
                wt_sim_reserve_events(sim, &sim->events, head.events);
    for (uint32_t i = 0; room && i < sim->tables.count.archetypes; i++)
        room = wt_sim_reserve_rows(sim, i, wt_get_word(&in));
    for (int i = 0; room && i < WT_LIST_COUNT; i++)
        room = head.lists[i] <= sim->lists[i].count ||
               wt_list_reserve(sim, &sim->lists[i], head.lists[i] - sim->lists[i].count);
    if (!room)
        return wt_out_of_memory(world);
    sim->clock = head.clock;
    sim->events.count = head.events;
    sim->events.published = sim->trace.count = sim->trace.published = 0;
    wt_get(&in, sim->slots, sim->clock.slot_count, sizeof *sim->slots);
    wt_get(&in, sim->frames, sim->clock.frame_count, sizeof *sim->frames);
    wt_get(&in, sim->cast, sim->tables.count.cast, sizeof *sim->cast);
    wt_get(&in, sim->events.items, head.events, sizeof(wits_event));
    for (wt_pool *pool = sim->pools; pool < sim->pools + sim->tables.count.archetypes; pool++) {
        pool->count = wt_get_word(&counts);
        wt_get(&in, pool->records, pool->count, pool->layout.words * sizeof(uint32_t));
    }
    for (int i = 0; i < WT_LIST_COUNT; i++) {
        sim->lists[i].count = head.lists[i];
        wt_get(&in, sim->lists[i].items, head.lists[i], sim->lists[i].size);
    }
    wt_sim_reschedule(sim);
    const wits_result result = wt_world_reshape(world, sim);
    wt_record_state(world, false);
    return result;
}
