/* Groups and the population. All their work is done in the last phase of a step, on one thread, where entities may be
 * made, changed and removed. That moves records, so this layer holds slots and opens a call only briefly. */
#ifndef WT_GROUP_SOCIETY_H
#define WT_GROUP_SOCIETY_H

#include "core/claims.h"
#include "core/kin.h"
#include "facts/expression.h"
#include "facts/registry.h"
#include "wits/groups.h"

enum {
    WT_ROUND_POINTS = 24,
    WT_WEIGHT_UNIT = 16
};

/* The part that only a group has. */
typedef struct wt_troop {
    wits_entity mark; /* the hostile that was dealt to it */
    uint64_t refill_at, rumour_at, mustered_at;
    wits_place rumour;
    float rumour_alarm, spread;
    uint32_t first, last;
    uint32_t orders; /* how many it has given */
    uint32_t round_count;
    wits_vec3 round[WT_ROUND_POINTS];
} wt_troop;

/* The one record of WT_LIST_REGISTER, which is there once the root is. */
typedef struct wt_register {
    uint64_t ranked_at, rank_again;
    uint32_t root;
    uint32_t next_unit, next_plot; /* of the two sweeps */
    uint32_t curtained;            /* the next step may do what players must not see */
} wt_register;

/* What only the world can do. Each opens the calls that it needs. */
typedef struct wt_registrar {
    uint32_t (*create)(wt_sim *sim, uint32_t archetype, wits_name rank, const wits_pose *pose); /* or WT_NONE */
    void (*destroy)(wt_sim *sim, uint32_t index);
    bool (*recast)(wt_sim *sim, uint32_t index, uint32_t archetype);
    void (*doze)(wt_sim *sim, uint32_t index, bool asleep);
} wt_registrar;

/* None of it outlasts a phase or a command. */
typedef struct wt_society {
    const wt_registrar *registrar;
    const void *world;
    wt_lane *lane;
    wt_list keys, roster, arrivals, views, phantom; /* scratch */
    wits_event unheard;                             /* takes the notes that nobody wants */
    uint32_t surveys;                               /* that this step may still make */
    bool out_of_memory;
} wt_society;

extern const wt_vocabulary wt_group_vocabulary, wt_director_vocabulary;

static inline bool wt_has_society(const wt_sim *sim)
{
    return sim->tables.count.populations > 0;
}

/* NULL before there is a root. */
static inline wt_register *wt_register_of(const wt_sim *sim)
{
    return sim->lists[WT_LIST_REGISTER].count > 0 ? sim->lists[WT_LIST_REGISTER].items : NULL;
}

static inline float wt_population_number(const wt_sim *sim, uint32_t which)
{
    return sim->tables.populations->numbers[which];
}

static inline const wt_archetype *wt_archetype_at(const wt_sim *sim, uint32_t index)
{
    return &sim->tables.archetypes[sim->slots[index].archetype];
}

/* NULL unless it is a group's. */
static inline const wt_group *wt_group_of(const wt_sim *sim, const wt_archetype *archetype)
{
    return archetype->group ? &sim->tables.groups[archetype->group - 1] : NULL;
}

/* One who has a body, or would have near a player. */
static inline bool wt_is_individual(const wt_archetype *archetype)
{
    return (archetype->flags & (WT_HAS_BODY | WT_IS_PROXY)) && !(archetype->flags & WT_VIEWS);
}

static inline wits_call wt_peek_at(const wt_sim *sim, uint32_t index)
{
    wits_call call;
    wt_call_open(&call, sim, index, NULL);
    return call;
}

static inline wits_pose *wt_pose_at(const wt_sim *sim, uint32_t index)
{
    return wt_pose_of((wits_call[]){wt_peek_at(sim, index)});
}

static inline wits_vec3 wt_position_at(const wt_sim *sim, uint32_t index)
{
    return wt_world_pose(sim, wt_pose_at(sim, index)).position;
}

/* NULL unless it is a group. */
static inline wt_troop *wt_troop_at(const wt_sim *sim, uint32_t index)
{
    const wits_call call = wt_peek_at(sim, index);
    return wt_has_part(&call, WT_PART_TROOP) ? wt_part_of(&call, WT_PART_TROOP) : NULL;
}

/* One of a group's WT_GROUP_AMOUNTS. */
float wt_group_number(const wt_sim *sim, uint32_t group, uint32_t which);

/* A call that may make events and wake its agent. Close it before any entity is made, changed or removed. */
wits_call wt_attend(wt_sim *sim, uint32_t index);
void wt_dismiss(wt_sim *sim, wits_call *call);

/* A call on a new entity of an archetype as it would be under a parent, for asking before making one. It lasts until
 * the next. */
wits_call wt_imagine(wt_sim *sim, uint32_t archetype, uint32_t parent);

/* Makes an event, or a trace record if the entity is traced. The result is never NULL. */
wits_event *wt_announce(wt_sim *sim, uint32_t index, wits_event_type type, wits_reason reason, wits_name name,
                        wits_entity other);

void wt_rouse_brain(wt_sim *sim, uint32_t index);
void wt_call_muster(wt_sim *sim, uint32_t index);

/* False, with the failure noted, if a list cannot have so many more. */
bool wt_make_room(wt_sim *sim, wt_list *list, size_t more);

/* The actions of groups and directors only make a claim, which is served here. This opens a call in which the one at
 * a position in the ledger can read its arguments. NULL past the last; one that has been answered has no `node`. */
wt_claim *wt_open_claim(wits_call *call, const wt_sim *sim, uint32_t index, uint32_t position);
void wt_answer_claim(wt_sim *sim, uint32_t index, uint32_t position, wits_reason failure);
wits_status wt_start_claim(wits_call *call, wits_claim_kind kind, wits_name name);
wits_action_fn wt_await_claim;

void wt_kin_declare(wt_layout *layout, const wt_tables *tables);
void wt_kin_init(const wt_layout *layout, const wt_tables *tables, uint32_t *record);
bool wt_kin_sound(wits_call *call);

void wt_society_init(wt_sim *sim, const wt_registrar *registrar, const void *world, wt_lane *lane);
void wt_society_release(wt_sim *sim);

/* Whether a pack's groups and sites are safe to run. */
bool wt_society_fits(const wt_tables *tables);

/* After a load: mends the hierarchy, and brings the sites into line with the pack. False if the save is damaged. */
bool wt_society_settle(wt_sim *sim);

/* Makes the root if there is none yet. False if it cannot. */
bool wt_found_society(wt_sim *sim);

/* The phase. `due` are the groups and directors whose time has come. False when out of memory. */
bool wt_organise(wt_sim *sim, const uint32_t *due, uint32_t count);

#endif
