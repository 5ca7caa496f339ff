/* The state that all modules share: time, entities and their records, frames and events. */
#ifndef WT_CORE_SIM_H
#define WT_CORE_SIM_H

#include "core/layout.h"
#include "core/tables.h"
#include "core/wakeups.h"
#include "wits/events.h"

/* The phases of a step, in order. Within one, an agent writes only its own record. */
typedef enum wt_phase {
    WT_PHASE_SENSE,    /* agents ask for rays, which are cast before the next */
    WT_PHASE_PERCEIVE, /* they take in the answers */
    WT_PHASE_DIRECT,   /* groups and the omniscient, one at a time, because others read their records or they others' */
    WT_PHASE_DECIDE,
    WT_PHASE_ARBITRATE, /* one at a time, because they compete for tokens and spots */
    WT_PHASE_SEARCH,    /* searchers, one at a time, because they share what they believe */
    WT_PHASE_ROUTE,
    WT_PHASE_STEER,
    WT_PHASE_ORGANISE, /* groups and directors, on one thread and not as visits; see group/society.h */
    WT_PHASE_COUNT
} wt_phase;

typedef enum wt_sleep {
    WT_PUT_TO_SLEEP = 1, /* by the game */
    WT_DOZES = 2         /* by its level of detail */
} wt_sleep;

/* The start of every record. */
typedef struct wt_agent {
    uint64_t wake[WT_PHASE_COUNT]; /* when each phase must next visit it */
    uint32_t index;
    uint32_t asleep; /* wt_sleep bits */
    wits_name rank;
    wits_name cast;
    uint32_t member;
    uint32_t tickets;   /* how many it has issued */
    float every;        /* the least time between its looks and its decisions, by its level of detail */
    uint32_t possessed; /* by the game, so that its brain does not run */
} wt_agent;

typedef struct wt_slot {
    uint32_t generation;
    uint32_t archetype; /* WT_NONE while it is free */
    uint32_t row;       /* in the archetype's pool; while free, the next free slot */
} wt_slot;

/* What a pass over many records reads of each. */
typedef enum wt_reading {
    WT_READS_LITTLE,
    WT_READS_BODY,
    WT_READS_INPUT,
    WT_READS_MOTOR,
    WT_READS_LEGS,
    WT_READS_SENSES,
    WT_READS_MIND,
    WT_READING_COUNT
} wt_reading;

/* The records of one archetype, without gaps. */
typedef struct wt_pool {
    wt_layout layout;
    uint32_t *fresh; /* a record as it is spawned */
    uint32_t *records;
    uint32_t count, capacity;
    uint32_t headroom;                /* the events that one agent may make in one visit */
    uint32_t record_room;             /* and the trace records */
    uint32_t think_phase;             /* WT_NONE without a brain */
    uint32_t root;                    /* its first node */
    float speed, turn_rate;           /* of a walker, where they are constants; else below zero */
    bool moves_alone;                 /* the motor reads no other's record for it, and calls nothing of the game's */
    uint64_t lines[WT_READING_COUNT]; /* a bit for each 64 bytes of a record that are worth sending for */
} wt_pool;

typedef wits_basis wt_frame;

/* The lists of state that belong to no one entity. A save keeps each by its position here, and pads a record that has
 * since grown with zeros. */
typedef enum wt_list_id {
    WT_LIST_FIXTURES,
    WT_LIST_STIMULI,
    WT_LIST_MODIFIERS,
    WT_LIST_PROBES,
    WT_LIST_RAYS,
    WT_LIST_HUNTS,
    WT_LIST_CELLS,
    WT_LIST_TILES,
    WT_LIST_TILE_WORDS,
    WT_LIST_CHANGES,
    WT_LIST_WATER, /* its level, once the game has set one */
    WT_LIST_LIMITS,
    WT_LIST_INQUEST,
    WT_LIST_CANDIDATES,
    WT_LIST_MESSAGES,
    WT_LIST_UTTERANCES,
    WT_LIST_REGISTER,
    WT_LIST_DISPATCHES,
    WT_LIST_NEAR,
    WT_LIST_PLOTS,
    WT_LIST_STRENGTHS,
    WT_LIST_DAY,
    WT_LIST_TILEMAP,
    WT_LIST_TILEMAP_WORDS,
    WT_LIST_ROUTES, /* that the game has set */
    WT_LIST_WAYPOINTS,
    WT_LIST_CHUNKS,
    WT_LIST_CHUNK_COVERS,
    WT_LIST_CHUNK_ROUTES,
    WT_LIST_COUNT
} wt_list_id;

/* Between one handle that is given out and the next. The level's own are below it. */
#define WT_HANDLE_STEP ((uint64_t)1 << 32)

/* Records without pointers or padding. */
typedef struct wt_list {
    void *items;
    uint32_t count, capacity;
    uint32_t size; /* of a record */
} wt_list;

typedef struct wt_event_list {
    wits_event *items;
    uint32_t count, capacity;
    uint32_t published; /* the first so many are the last step's; the rest wait for the next */
} wt_event_list;

/* The state that belongs to no entity. */
typedef struct wt_clock {
    uint64_t seed, tick;
    uint64_t now;     /* microseconds */
    uint64_t handles; /* how many have been given out */
    uint32_t carry;   /* nanoseconds that steps have added beyond that */
    uint32_t step;    /* the length of the last step in microseconds */
    uint32_t slot_count, free_slot, entity_count, frame_count;
    wits_vec3 origin; /* the game's, in the level's coordinates */
    uint32_t padding;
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
    wt_list lists[WT_LIST_COUNT];

    /* The rest affects no result, or is derived. */
    wt_wakeups wakeups[WT_PHASE_COUNT];
    wt_event_list trace;
    uint8_t *trace_levels; /* for each slot */
    uint64_t *bodies;      /* a bit for each slot that has one */
    uint32_t slot_capacity, frame_capacity, trace_level_capacity, body_words;
    struct wt_registry *registry;
    struct wt_sensing *sensing;
    struct wt_grounds *grounds;
    struct wt_routing *routing;
    struct wt_crowd *crowd;
    struct wt_traffic *traffic;
    struct wt_arbiter *arbiter;
    struct wt_society *society;
    struct wt_desk *desks; /* one for each lane that its agents could fill, if the pack has plans */
    uint32_t desk_count;
    struct wt_recon *recons; /* one for each lane, if the pack has a board */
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

static inline bool wt_has_body(const wt_sim *sim, uint32_t index)
{
    return sim->bodies[index / 64] >> index % 64 & 1;
}

/* The first slot with a body from this one on, or WT_NONE. A world may have few among very many entities. */
static inline uint32_t wt_next_body(const wt_sim *sim, uint32_t from)
{
    for (; from < sim->clock.slot_count; from = (from | 63) + 1)
        if (sim->bodies[from / 64] >> from % 64)
            return from + wt_lowest_bit(sim->bodies[from / 64] >> from % 64);
    return WT_NONE;
}

/* How many bodies the pools have room for. */
uint32_t wt_body_capacity(const wt_sim *sim);

/* Makes room for so many slots in every array that has an entry for each. */
bool wt_sim_reserve_slots(wt_sim *sim, uint32_t count);
bool wt_sim_reserve_rows(wt_sim *sim, uint32_t archetype, uint32_t count);
bool wt_sim_reserve_frames(wt_sim *sim, uint32_t count);

/* Adds unmoved frames until there are so many. */
bool wt_sim_add_frames(wt_sim *sim, uint32_t count);

bool wt_sim_reserve_events(wt_sim *sim, wt_event_list *list, size_t count);

/* Makes room for so many more. */
bool wt_list_reserve(const wt_sim *sim, wt_list *list, uint64_t more);

/* A zeroed record at a position, or NULL when out of memory. */
void *wt_list_insert(const wt_sim *sim, wt_list *list, uint32_t at);
void wt_list_remove(wt_list *list, uint32_t at);

static inline void *wt_list_at(const wt_list *list, uint32_t at)
{
    return (char *)list->items + (size_t)at * list->size;
}

/* In a list that is sorted by the 64 bits that start each record: the first position whose key is not less. */
uint32_t wt_list_search(const wt_list *list, uint64_t key);

/* Keeps, in order, the records that `keep` is true of. */
void wt_list_filter(wt_sim *sim, wt_list *list, bool (*keep)(wt_sim *sim, void *record));

/* These need room to have been reserved. A slot is taken and given a record, and loses it before it is freed. */
uint32_t wt_sim_take_slot(wt_sim *sim);
uint32_t *wt_sim_add_record(wt_sim *sim, uint32_t index, uint32_t archetype);
void wt_sim_remove_record(wt_sim *sim, wt_slot slot);
void wt_sim_free_slot(wt_sim *sim, uint32_t index);

/* Tells the wake queues an agent's wake times, or those of all agents. The second also notes afresh who has a body. */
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
    return (float)((double)microseconds * 1e-6);
}

#endif
