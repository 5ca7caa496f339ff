/* What a step's jobs do, on any threads. */
#ifndef WT_WORLD_JOBS_H
#define WT_WORLD_JOBS_H

#include "world/world.h"

typedef struct wt_phase_kind {
    void (*visit)(wits_call *call);
    void (*gather)(const wt_sim *sim, uint32_t from, uint32_t to); /* of slots */
    wt_reading reading;
    uint32_t lanes; /* if their number is fixed */
} wt_phase_kind;

extern const wt_phase_kind wt_phase_kinds[WT_PHASE_COUNT];

/* Copies a lane's probes to their places in the world's list, from its `next` to its `end`. */
void wt_deliver_probes(const wt_sim *sim, wt_lane *lane);

#endif
