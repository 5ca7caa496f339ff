/* Sight: a filter by attitude, then a cone, then a ray. It is the only writer of what an agent knows of others. */
#ifndef WT_SENSE_SIGHT_H
#define WT_SENSE_SIGHT_H

#include "core/call.h"
#include "space/neighbours.h"

/* What the agents of a world share while they look. All of it is derived. */
typedef struct wt_sensing {
    const wits_geometry *geometry;
    wt_neighbours bodies;
    uint8_t *attitudes; /* of each archetype to each */
    bool *watched;      /* whether any sensor looks for an archetype */
} wt_sensing;

bool wt_sensing_init(wt_sim *sim, const wits_geometry *geometry);
void wt_sensing_release(wt_sim *sim);
bool wt_sensors_fit(const wt_tables *tables, const wt_archetype *archetype);

/* Gathers the bodies that can be seen, before anyone looks. */
bool wt_sensing_prepare(wt_sim *sim);

/* One agent looks, and updates its memory. */
void wt_sense(wits_call *call);

/* For an agent that stops looking. */
void wt_lose_sight_of_all(wits_call *call, wits_reason reason);

wits_cone wt_cone_of(wits_call *call, const wt_sensor *sensor);

#endif
