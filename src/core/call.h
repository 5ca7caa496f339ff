/* One visit to one agent: what every phase, fact and action works through. */
#ifndef WT_CORE_CALL_H
#define WT_CORE_CALL_H

#include "core/memory.h"
#include "core/sim.h"
#include "wits/senses.h"

enum {
    WT_GAME_EVENTS = 128 /* that callbacks may emit in one visit to an agent */
};

enum {
    WT_LANES = 16
};

/* A run of agents that one job visits in order. Their events are merged lane by lane, so in the same order however
 * the lanes were shared among threads. */
typedef struct wt_lane {
    _Alignas(64) wt_event_list notes; /* events and trace records together */
    wt_list probes;
    wt_list lines;             /* of sight, for the traced among those who cast their own rays */
    uint32_t allowance;        /* of such rays */
    uint32_t begin, next, end; /* in the step's list of due agents */
    uint32_t changed;          /* how many agents have new wake times; they overwrite the list from `begin` */
    uint32_t number;
    bool running; /* its job is, so a callback cannot start it again */
    wits_sense_counts counts;
} wt_lane;

/* Where a job's part of so many things starts. Later jobs get less, so that threads finish nearly together. */
static inline uint32_t wt_share_start(uint32_t count, uint32_t job, uint32_t jobs)
{
    return (uint32_t)((uint64_t)count * job * (3 * jobs - job) / (2 * jobs * jobs));
}

struct wits_call {
    const wt_sim *sim;
    const wt_pool *pool;
    wt_agent *agent; /* NULL for an expression that has no `self` */
    uint32_t *keys;
    wt_lane *lane;        /* NULL where nothing may be changed */
    const wt_node *node;  /* the running action, during its callback */
    const wt_node *ended; /* a focus whose result the nodes above it have yet to hear of; see mind/watch.h */
    uint32_t result;
    uint64_t wake;    /* when this phase must come again */
    uint64_t rest;    /* until when the running action needs no tick */
    uint32_t reason;  /* why the running action failed, or why a branch is being stopped */
    uint32_t failure; /* the last reason that anything failed for in this visit */
    uint32_t trace_level;
    uint32_t facts_read;               /* a bit for each, by its index modulo 32 */
    uint32_t events, records, dropped; /* made in this visit */
    wits_name bad_fact;                /* the last computed one that was not a number */
    float owed;                        /* action points that a node above is about to take */
    wits_entity candidate;             /* the one who is being scored or estimated */
    struct wt_inquiry *inquiry;        /* the position query that is running, or NULL */
    uint16_t rewoken;                  /* a bit for each phase whose wake time has changed */
    bool surveyed, estimating;         /* the lane's maps of the board are this visit's; or are being made */
    bool rechecking;                   /* a running tree is only looking for a reason to change */
    bool punctual;                     /* the brain's next decision cannot wait for `think_every` */
};

/* The wits_trace_level of a slot, and of a visit. Defining WITS_NO_TRACE compiles all tracing out. */
#ifdef WITS_NO_TRACE
#define WT_TRACES 0
#else
#define WT_TRACES 1
#endif

static inline uint32_t wt_tracing_at(const wt_sim *sim, uint32_t index)
{
    return WT_TRACES ? sim->trace_levels[index] : WITS_TRACE_OFF;
}

static inline uint32_t wt_tracing(const wits_call *call)
{
    return WT_TRACES ? call->trace_level : WITS_TRACE_OFF;
}

typedef struct wt_address {
    const wt_pool *pool;
    uint32_t *record;
} wt_address;

static inline wt_address wt_address_of(const wt_sim *sim, uint32_t index)
{
    const wt_slot *slot = &sim->slots[index];
    const wt_pool *pool = &sim->pools[slot->archetype];
    return (wt_address){pool, wt_pool_record(pool, slot->row)};
}

static inline void wt_call_open_at(wits_call *call, const wt_sim *sim, uint32_t index, wt_address at, wt_lane *lane)
{
    *call = (wits_call){.sim = sim,
                        .pool = at.pool,
                        .agent = (wt_agent *)at.record,
                        .keys = at.record + at.pool->layout.at[WT_PART_KEYS],
                        .lane = lane,
                        .wake = WT_NEVER,
                        .trace_level = lane ? wt_tracing_at(sim, index) : 0};
}

static inline void wt_call_open(wits_call *call, const wt_sim *sim, uint32_t index, wt_lane *lane)
{
    wt_call_open_at(call, sim, index, wt_address_of(sim, index), lane);
}

/* Whether there are so many records that it pays to send for them. */
static inline bool wt_outgrows_cache(const wt_sim *sim)
{
    return sim->clock.entity_count > 2000;
}

/* Sends for what will soon be read of an entity's record. */
static inline void wt_prefetch_record(const wt_sim *sim, uint32_t index, wt_reading reading)
{
    const wt_address at = wt_address_of(sim, index);
    for (uint64_t lines = at.pool->lines[reading]; lines != 0; lines &= lines - 1)
        wt_prefetch((const char *)at.record + (size_t)64 * wt_lowest_bit(lines), 1);
}

/* Opens a call that only reads. False, and a call without an agent, if the entity is gone. */
bool wt_call_peek(wits_call *call, const wt_sim *sim, wits_entity entity);

static inline const wt_archetype *wt_archetype_of(const wits_call *call)
{
    return call->pool->layout.archetype;
}

static inline bool wt_has_part(const wits_call *call, wt_part part)
{
    return call->agent && call->pool->layout.at[part] != 0;
}

static inline void *wt_part_of(const wits_call *call, wt_part part)
{
    return (uint32_t *)call->agent + call->pool->layout.at[part];
}

/* The body in its own frame, and in world space. */
static inline wits_pose *wt_pose_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_BODY);
}

wits_pose wt_world_pose(const wt_sim *sim, const wits_pose *pose);

/* Asks for the running phase to visit again by `time`. */
static inline void wt_wake_by(wits_call *call, uint64_t time)
{
    if (time < call->wake)
        call->wake = time;
}

/* True once `deadline` has come; until then, asks for a visit when it does. */
static inline bool wt_reached(wits_call *call, uint64_t deadline)
{
    if (call->sim->clock.now >= deadline)
        return true;
    wt_wake_by(call, deadline);
    return false;
}

/* Asks for another phase to visit as soon as it can. */
static inline void wt_wake_phase(wits_call *call, wt_phase phase)
{
    call->rewoken |= (uint16_t)((call->agent->wake[phase] != WT_NOW) << phase);
    call->agent->wake[phase] = WT_NOW;
}

void wt_wake_brain(wits_call *call);

/* Notes an event or a trace record of this agent, and returns it for the caller to fill in. NULL if it is not wanted
 * or there is no room. */
wits_event *wt_note(wits_call *call, wits_event_type type, wits_reason reason);

/* Notes an event about a name, another entity and a place, any of which may be absent. */
void wt_note_about(wits_call *call, wits_event_type type, wits_reason reason, wits_name name, wits_entity other,
                   wits_place place);

/* The room that a lane needs before a visit. */
static inline uint32_t wt_visit_room(const wt_pool *pool, uint32_t trace_level)
{
    return pool->headroom + 1 + (trace_level == WITS_TRACE_OFF ? 0 : pool->record_room);
}

/* Reports what wt_note had to drop. */
void wt_note_overflow(wits_call *call);

static inline bool wt_is_event(uint32_t type)
{
    return type < WITS_TRACE_STARTED;
}

/* A draw from [0, 1) for this agent at this tick. */
float wt_call_draw(const wits_call *call, uint64_t purpose);

#endif
