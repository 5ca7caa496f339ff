/* How far a sound has to go: through rooms and portals if the level has them, or else over the navmesh. */
#ifndef WT_SENSE_HEARING_H
#define WT_SENSE_HEARING_H

#include "sense/scenery.h"

/* A portal within a sound's reach. */
typedef struct wt_doorway {
    const wt_placed *portal;
    wits_name rooms[2];
    float distance; /* that the sound has gone by the time that it is through */
    bool settled;
} wt_doorway;

/* Set the first three, and zero the rest. */
typedef struct wt_sound {
    wt_sim *sim;
    wits_vec3 position;
    float radius;
    wits_name room;
    bool spread; /* the world's doorways are those of this sound */
} wt_sound;

/* On one thread. WITS_REASON_NONE if it is heard, and then `seems` is changed if it comes through a portal. */
wits_reason wt_hear(wt_sound *sound, const wits_call *listener, const wt_sensor *sensor, float acuity,
                    wits_place *seems);

#endif
