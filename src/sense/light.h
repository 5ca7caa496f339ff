/* How much light there is at a point, before rays say how much of it gets there. */
#ifndef WT_SENSE_LIGHT_H
#define WT_SENSE_LIGHT_H

#include "sense/scenery.h"

enum {
    WT_LAMPS = 4 /* the most that light one body */
};

/* The brightest at a point, in order. */
typedef struct wt_lamps {
    const wt_placed *items[WT_LAMPS + 1];
    uint32_t count;
} wt_lamps;

float wt_ambient_at(const wt_sim *sim, wits_vec3 point);
float wt_lamp_light(const wt_placed *lamp, wits_vec3 point);

/* Those that could light anything within `radius` of the point. */
wt_lamps wt_lamps_at(const wt_sim *sim, wits_vec3 point, float radius);

/* The brightest spot on the line of sight behind a figure, and how bright it is. */
float wt_backdrop(const wt_sim *sim, wits_vec3 eye, wits_vec3 figure, wits_vec3 *spot);

#endif
