/* The world: the modules' state for one pack, and what outlasts a change of pack. */
#ifndef WT_WORLD_WORLD_H
#define WT_WORLD_WORLD_H

#include "facts/registry.h"
#include "group/society.h"
#include "move/crowd.h"
#include "move/routing.h"
#include "move/traffic.h"
#include "sense/sensing.h"
#include "tactics/station.h"
#include "world/pack.h"

/* A load builds a new one and swaps it in, so a load that fails changes nothing. */
typedef struct wt_state {
    wt_sim sim;
    wt_registry registry;
    wt_sensing sensing;
    wt_grounds grounds;
    wt_routing routing;
    wt_crowd crowd;
    wt_traffic traffic;
    wt_arbiter arbiter;
    wt_society society;
    const wits_pack *pack;
} wt_state;

/* A callback of the game's. One of the three is in use. */
typedef struct wt_binding {
    wits_name name;
    wits_action_def action;
    wits_fact_def fact;
    wt_shape_test shape;
    wits_world *world;
    bool is_its_own_user; /* its callbacks get the binding itself */
} wt_binding;

/* What a step's jobs are doing. */
typedef enum wt_work {
    WT_NO_WORK,
    WT_GATHERING, /* what the agents of a phase will read of each other's bodies */
    WT_VISITING,
    WT_DELIVERING, /* the probes that looks have made, from the lanes to the list */
    WT_CASTING     /* rays, before WT_PHASE_PERCEIVE opens */
} wt_work;

struct wits_world {
    wt_lane lanes[WT_LANES];
    wits_world_def def;
    wt_state *state;
    wt_binding *bindings;
    struct wt_recorder *recorder; /* or NULL */
    struct wits_replay *replay;   /* that it belongs to, or NULL */
    wt_event_list losses;         /* of the last load */
    uint32_t *due;                /* the agents of the running phase */
    uint16_t *rewoken;            /* beside those whose wake times have changed: for which phases */
    uint32_t binding_count, binding_capacity, due_count, due_capacity, rewoken_capacity;
    uint32_t phase;      /* the running one, while stepping */
    uint32_t lane_count; /* in use by that phase; 0 between phases */
    uint32_t decisions;
    wt_work work;        /* of that phase */
    uint8_t trace_level; /* of new entities */
    bool stepping;
    bool between_jobs; /* inside wits_step_begin or wits_step_next, where callbacks run too */
    bool busy;         /* stepping, or inside another call that may run a callback */
    wits_error error;
};

/* An empty state with the world's bindings. NULL when out of memory. */
wt_state *wt_state_create(wits_world *world, const wits_pack *pack);
void wt_state_destroy(wt_state *state);

/* Adds a binding, in place of any of the same name and kind. It need not be one that the pack has a use for. */
wits_result wt_keep_binding(wits_world *world, wt_binding binding);

/* Gives a state the game's callbacks, through the recorder if there is one. */
void wt_apply_bindings(wits_world *world, wt_sim *sim);
void wt_release_recorder(wits_world *world);

/* As wits_load, and the world moves to that pack. */
wits_result wt_load_under(wits_world *world, const wits_pack *pack, const void *bytes, size_t size);

/* WITS_OK if the world may be used now. */
static inline wits_result wt_world_ready(const wits_world *world)
{
    return !world ? WITS_ERROR_ARGUMENT : world->busy ? WITS_ERROR_BUSY : WITS_OK;
}

extern const wt_registrar wt_world_registrar;

wits_result wt_out_of_memory(wits_world *world);

/* Brings a state's grounds into line with its fixtures and tiles. */
wits_result wt_world_reshape(wits_world *world, wt_sim *sim);

/* Moves the lanes' notes to the world's events and trace. On failure they stay in the lanes for the next try. */
bool wt_gather_notes(wits_world *world, uint32_t lane_count);

wits_result wt_step_begin(wits_world *world, double seconds);

#endif
