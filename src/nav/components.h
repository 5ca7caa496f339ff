/* Mends a mesh's components after a change, without visiting the largest that it touches. */
#ifndef WT_NAV_COMPONENTS_H
#define WT_NAV_COMPONENTS_H

#include "nav/mesh.h"

/* Scratch. It begins zeroed. */
typedef struct wt_census {
    struct wt_caller *queue;
    uint32_t *places; /* of each polygon in the queue, if it is there */
    uint32_t count, queue_room, place_room;
} wt_census;

/* `changed` lists every new polygon, whose component must be WT_NONE, and every old one that has lost a neighbour. It
 * may repeat itself, and name polygons that have gone. False when out of memory. */
bool wt_nav_mend_components(wits_navmesh *mesh, wt_census *census, const uint32_t *changed, uint32_t count);

void wt_census_release(wt_census *census, const wits_allocator *allocator);

#endif
