/* The hazards that an agent knows of. It learns of one only by sensing its stimulus, and nothing else avoids it. */
#ifndef WT_SENSE_DANGERS_H
#define WT_SENSE_DANGERS_H

#include "facts/registry.h"

enum {
    WT_MAX_DANGERS = 4
};

typedef struct wt_danger {
    wits_handle stimulus;
    uint64_t until;
    wits_place place;
    float radius, cost;
    wits_name kind;
    uint32_t padding;
} wt_danger;

typedef struct wt_dangers {
    wt_danger items[WT_MAX_DANGERS];
    uint32_t are_new; /* its path has yet to be checked against them */
    uint32_t padding;
} wt_dangers;

extern const wt_vocabulary wt_danger_vocabulary;

/* Whether an archetype could ever know of one. */
bool wt_knows_dangers(const wt_tables *tables, bool has_senses);

void wt_dangers_declare(wt_layout *layout, const wt_tables *tables);
bool wt_dangers_sound(wits_call *call);

static inline wt_dangers *wt_dangers_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_DANGERS);
}

/* The next that it still believes in; pass NULL for the first. NULL after the last. */
const wt_danger *wt_next_danger(const wits_call *call, const wt_danger *danger);

/* The one that a body of the agent's size would be deepest in at a point of the world, or NULL. */
const wt_danger *wt_danger_at(const wits_call *call, wits_vec3 point);

/* Does nothing unless the kind is a hazard. */
void wt_learn_danger(wits_call *call, const wt_stimulus_kind *kind, wits_handle stimulus, wits_place place);

#endif
