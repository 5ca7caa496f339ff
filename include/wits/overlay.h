/* A navmesh that changes: obstacles cut it, areas give it costs, and links join it. Usable without a world. */
#ifndef WITS_OVERLAY_H
#define WITS_OVERLAY_H

#include "wits/nav.h"
#include "wits/value.h"

#ifdef __cplusplus
extern "C" {
#endif

#define WITS_CUT_CORNERS 16

/* An upright convex prism. The ground inside it is closed, or has a cost. */
typedef struct wits_cut {
    uint64_t id;                        /* the game's own */
    float corners[WITS_CUT_CORNERS][2]; /* x and z, in either winding */
    uint32_t corner_count;
    float bottom, top;
    float cost; /* of a metre, from 0.01 to 1000, where plain ground has 1; or 0, which closes it */
} wits_cut;

/* The outline of a box that is turned to `forward`, as seen from above, grown all round by `margin`. A `half_size`
 * with only a height makes a cylinder. Its id and cost are 0. */
wits_cut wits_cut_box(wits_vec3 middle, wits_vec3 half_size, wits_vec3 forward, float margin);

/* A way that is not walked, such as a jump or a ladder. It leads one way, and only while both ends are on ground. */
typedef struct wits_link {
    uint64_t id; /* the game's own */
    wits_vec3 from, to;
    float cost;     /* of a metre along it, from 1 to 1000 */
    wits_name kind; /* the game's own */
} wits_link;

typedef struct wits_overlay_def {
    uint32_t size;            /* set by the defaults call */
    const wits_navmesh *base; /* from wits_navmesh_create; must outlive the overlay, and is never changed */
    wits_allocator allocator;
} wits_overlay_def;

/* Paths over it depend only on its present cuts and links, never on how it came by them. */
typedef struct wits_overlay wits_overlay;

void wits_overlay_defaults(wits_overlay_def *def, size_t size);

/* NULL on failure. */
wits_overlay *wits_overlay_create(const wits_overlay_def *def, wits_error *error);
void wits_overlay_destroy(wits_overlay *overlay);

/* For queries and searches; the same for as long as the overlay lives. Nothing may use it during a change. After one,
 * locate points again and begin searches afresh. */
const wits_navmesh *wits_overlay_mesh(const wits_overlay *overlay);

/* Replaces all cuts with these, whose ids must ascend. Only the ground under those that differ is cut again. Where
 * cuts overlap, closing wins, and then the later one. A bad cut changes nothing; running out of memory removes all
 * cuts and links. */
wits_result wits_overlay_set_cuts(wits_overlay *overlay, const wits_cut *cuts, uint32_t count, wits_error *error);

/* Replaces all links, in the same way. Each end snaps to the base mesh as a path's does. */
wits_result wits_overlay_set_links(wits_overlay *overlay, const wits_link *links, uint32_t count, wits_error *error);

/* The link that starts at one of the points of the path that was found, with its ends as they snapped. False if the way
 * on from there is walked. */
bool wits_search_link(const wits_search *search, uint32_t point, wits_link *link);

#ifdef __cplusplus
}
#endif
#endif
