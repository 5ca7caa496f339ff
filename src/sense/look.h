/* One agent's look around: filters, then shapes, and a probe for whatever is left. */
#ifndef WT_SENSE_LOOK_H
#define WT_SENSE_LOOK_H

#include "sense/casting.h"
#include "sense/lens.h"

/* What the files that add to a look share. */
typedef struct wt_look {
    wits_call *call;
    wt_probe blank; /* what its probes have in common */
    wt_probe *probes;
    uint32_t probe_count, lens_count;
    float reach, flat_reach; /* from `centre`, of all its shapes; and the same as seen from above */
    wits_vec3 centre;
    wt_lens lenses[WT_MAX_SENSORS]; /* those without a shape are off */
} wt_look;

static inline bool wt_has_room_to_look(const wt_lane *lane, bool traced)
{
    return lane->probes.capacity - lane->probes.count >= WT_MOST_PROBES &&
           (!traced || lane->allowance == 0 || lane->lines.capacity - lane->lines.count >= WT_MOST_PROMPT_RAYS);
}

bool wt_make_room_to_look(const wt_sim *sim, wt_lane *lane, bool traced);

/* The visit of WT_PHASE_SENSE. The lane must have that room. */
void wt_look_around(wits_call *call);

/* A probe with an observer's priority and exemptions. */
void wt_blank_probe(wits_call *call, wt_probe *probe);

/* Fits a probe to one sensor, for something at `point`. */
void wt_aim_probe(wt_probe *probe, const wt_lens *lens, uint32_t index, wits_vec3 point);

/* Adds a probe to a look and begins it, if there is room. */
void wt_ask(wt_look *look, const wt_probe *probe);

/* Adds probes for the bodies round it. */
void wt_look_for_bodies(wt_look *look, float stretch);

/* Adds probes for a body's reflections and shadow. `direct` is a probe of the body itself. */
void wt_look_for_signs(wt_look *look, uint32_t lens, const wt_probe *direct, wits_vec3 point);

#endif
