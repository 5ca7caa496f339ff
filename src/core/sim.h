/* The state that all modules share: time, entities and their records, frames and events. */
#ifndef WT_CORE_SIM_H
#define WT_CORE_SIM_H

#include "core/layout.h"
#include "core/tables.h"
#include "core/wakeups.h"
#include "wits/events.h"

/* The phases of a step, in order. Within one, an agent writes only its own record. */
typedef enum wt_phase {
    WT_PHASE_SENSE,
    WT_PHASE_DIRECT, /* omniscient brains, one at a time, because they read the records of others */
    WT_PHASE_DECIDE,
    WT_PHASE_ROUTE,
    WT_PHASE_STEER,
    WT_PHASE_COUNT
} wt_phase;

/* The start of every record. */
typedef struct wt_agent {
    uint64_t wake[WT_PHASE_COUNT]; /* when each phase must next visit it */
    uint32_t index;
    uint32_t asleep;
    wits_name rank;
    wits_name cast;
    uint32_t member;
    uint32_t tickets; /* how many it has issued */
} wt_agent;

typedef struct wt_slot {
    uint32_t generation;
    uint32_t archetype; /* WT_NONE while it is free */
    uint32_t row;       /* in the archetype's pool; while free, the next free slot */
} wt_slot;

/* The records of one archetype, without gaps. */
typedef struct wt_pool {
    wt_layout layout;
    uint32_t *fresh; /* a record as it is spawned */
    uint32_t *records;
    uint32_t count, capacity;
    uint32_t headroom;    /* the events, and also the trace records, that one agent may make in one visit */
    uint32_t think_phase; /* WT_NONE without a brain */
} wt_pool;

typedef struct wt_frame {
    wits_vec3 origin, x, y, z;
} wt_frame;

typedef struct wt_event_list {
    wits_event *items;
    uint32_t count, capacity;
    uint32_t published; /* the first so many are the last step's; the rest wait for the next */
} wt_event_list;

/* The state that belongs to no entity. */
typedef struct wt_clock {
    uint64_t seed, tick;
    uint64_t now;   /* microseconds */
    uint32_t carry; /* nanoseconds that steps have added beyond that */
    uint32_t step;  /* the length of the last step in microseconds */
    uint32_t slot_count, free_slot, entity_count, frame_count;
} wt_clock;

typedef struct wt_sim {
    wt_clock clock;
    wt_tables tables; /* a view of the pack's */
    wits_allocator allocator;
    wt_pool *pools; /* one for each archetype */
    wt_slot *slots;
    wt_frame *frames;
    wits_entity *cast; /* the first member of each entry */
    wt_event_list events;

    /* The rest affects no result, or is derived. */
    wt_wakeups wakeups[WT_PHASE_COUNT];
    wt_event_list trace;
    uint8_t *trace_levels; /* for each slot */
    uint32_t slot_capacity, frame_capacity, trace_level_capacity;
    struct wt_registry *registry;
    struct wt_sensing *sensing;
    struct wt_routing *routing;
} wt_sim;

static inline uint32_t wt_entity_index(wits_entity entity)
{
    return (uint32_t)entity;
}

static inline wits_entity wt_entity_at(const wt_sim *sim, uint32_t index)
{
    return (uint64_t)sim->slots[index].generation << 32 | index;
}

static inline bool wt_alive(const wt_sim *sim, wits_entity entity)
{
    uint32_t index = wt_entity_index(entity);
    return index < sim->clock.slot_count && sim->slots[index].archetype != WT_NONE &&
           wt_entity_at(sim, index) == entity;
}

static inline uint32_t *wt_pool_record(const wt_pool *pool, uint32_t row)
{
    return pool->records + (size_t)row * pool->layout.words;
}

/* Makes room for so many slots in every array that has an entry for each. */
bool wt_sim_reserve_slots(wt_sim *sim, uint32_t count);
bool wt_sim_reserve_rows(wt_sim *sim, uint32_t archetype, uint32_t count);
bool wt_sim_reserve_frames(wt_sim *sim, uint32_t count);
bool wt_sim_reserve_events(wt_sim *sim, wt_event_list *list, size_t count);

/* These need room to have been reserved. A slot is taken and given a record, and loses it before it is freed. */
uint32_t wt_sim_take_slot(wt_sim *sim);
uint32_t *wt_sim_add_record(wt_sim *sim, uint32_t index, uint32_t archetype);
void wt_sim_remove_record(wt_sim *sim, wt_slot slot);
void wt_sim_free_slot(wt_sim *sim, uint32_t index);

/* Tells the wake queues an agent's wake times, or those of all agents. */
void wt_sim_schedule(wt_sim *sim, const wt_agent *agent);
void wt_sim_reschedule(wt_sim *sim);

void wt_sim_release(wt_sim *sim);

/* Into world space. Nowhere stays nowhere, and so does a place in a frame that was never set. */
wits_place wt_resolve(const wt_sim *sim, wits_place place);
wits_vec3 wt_resolve_direction(const wt_sim *sim, wits_vec3 direction, uint32_t frame);

static inline bool wt_frame_exists(const wt_sim *sim, uint32_t frame)
{
    return frame == 0 || frame < sim->clock.frame_count;
}

/* When something that takes so long from now ends. */
uint64_t wt_deadline(const wt_sim *sim, float seconds);

/* The next time in a rhythm of that period. Entities get different offsets, which spreads their work over steps. */
uint64_t wt_next_beat(const wt_sim *sim, uint32_t index, float period);

static inline float wt_seconds(uint64_t microseconds)
{
    return (float)((double)microseconds / 1e6);
}

#endif
