/* What an agent knows of others. Every fact about another entity is read from here and never from the world, even
 * whether it still exists; that is what keeps agents fair. Senses write it. */
#ifndef WT_FACTS_MEMORY_H
#define WT_FACTS_MEMORY_H

#include "facts/registry.h"

/* Followed by a copy of the entity's seen facts. */
typedef struct wt_recollection {
    wits_entity entity;
    uint64_t seen_at;
    uint64_t since; /* when it last came into sight */
    uint64_t metered_at;
    wits_pose pose;
    wits_name faction, archetype;
    uint32_t attitude, visible;
    uint32_t detected, fallen, in_line_of_fire;
    wits_name sense, zone;
    uint32_t sensors;  /* a bit for each that holds it now */
    float meter, rate; /* at `metered_at`, and its change in a second from then on */
    float light;
    float trust;   /* the confidence that it started with */
    float stretch; /* by its stance when last seen */
    float grudge;  /* the most blows from it that the agent, or one who told it, has felt */
} wt_recollection;

/* Followed by the recollections, oldest first. */
typedef struct wt_memory {
    wits_entity target;
    uint32_t count;
    uint32_t stride; /* the words of a recollection with its facts; set by the pack */
} wt_memory;

extern const wt_vocabulary wt_memory_vocabulary;

void wt_memory_declare(wt_layout *layout, const wt_tables *tables);
void wt_memory_init(const wt_layout *layout, const wt_tables *tables, uint32_t *record);

/* Fits a loaded memory to this archetype's size. */
bool wt_memory_repair(wits_call *call);

static inline wt_memory *wt_memory_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_MEMORY);
}

static inline wt_recollection *wt_recollection_at(wt_memory *memory, uint32_t index)
{
    return (wt_recollection *)((uint32_t *)(memory + 1) + (size_t)index * memory->stride);
}

/* NULL if the agent knows nothing of the entity. */
wt_recollection *wt_recall(const wits_call *call, wits_entity entity);
wits_payload wt_recall_fact(const wits_call *call, wits_entity entity, const wt_seen_fact *fact);

/* Copies another's seen facts into a recollection. */
void wt_memorise_facts(const wt_tables *tables, wt_recollection *recollection, const uint32_t *keys);

/* Adds a blank recollection, in place of a lesser one that is out of sight if memory is full. NULL if there is none. */
wt_recollection *wt_admit(wits_call *call, wits_entity entity, uint32_t attitude);

static inline wits_place wt_last_place(const wt_recollection *known)
{
    return (wits_place){known->pose.position, known->pose.frame};
}

/* Only a look fills the meter, so between looks it stops just short. */
float wt_meter_now(const wt_sim *sim, const wt_recollection *known);
float wt_confidence(wits_call *call, const wt_recollection *known);

/* The standing hostile with the fullest meter, or NULL. */
const wt_recollection *wt_suspect(const wits_call *call);

static inline bool wt_is_threat(const wt_recollection *known)
{
    return known->attitude == WT_HOSTILE && !known->fallen;
}

void wt_forget(wits_call *call, wt_recollection *recollection, wits_reason reason);

/* Picks the target among the detected hostiles in memory. */
void wt_choose_target(wits_call *call);

#endif
