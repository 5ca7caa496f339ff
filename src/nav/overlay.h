/* The inside of an overlay: a copy of its base's polygons and edges, followed by the pieces of those that are cut.
 * What becomes of a base polygon depends only on the cuts that touch it, so each can be cut again by itself. Pieces
 * that have been replaced stay as litter until there is enough to start afresh. */
#ifndef WT_NAV_OVERLAY_H
#define WT_NAV_OVERLAY_H

#include "nav/components.h"
#include "nav/triangles.h"

/* Wound to the left. */
typedef struct wt_cutter {
    wits_cut cut;
    wt_box box;
} wt_cutter;

struct wits_overlay {
    wits_navmesh mesh;
    const wits_navmesh *base;
    wt_box *boxes;     /* of base polygons */
    uint32_t *origins; /* for each edge, the base edge that it is all or part of, or WITS_NO_INDEX */
    uint32_t *stamps;  /* for each polygon */
    wt_cutter *cutters, *incoming;
    wits_link *given;     /* the links as the game gave them */
    wt_nav_link *snapped; /* the same, on the base */
    uint32_t snapped_room;
    uint32_t cutter_count, given_count;
    uint32_t area_count, filed_count; /* cutters with a cost, and links that are on the base */
    uint32_t polygon_room, edge_room, origin_room, stamp_room, cutter_room, incoming_room, link_room, given_room;
    uint32_t stamp;
    uint32_t base_edges;  /* how many the base had when it was copied */
    uint64_t most_litter; /* edges and corners */

    /* Scratch. */
    wt_numbers dirty, near, queue;
    wt_numbers local; /* the cutters that may touch the dirty polygons */
    wt_triangles triangles;
    wt_census census;
    double *shares;
    uint32_t share_room;
    bool out_of_memory;
};

/* Makes room in an array of the overlay's, and notes a failure. */
bool wt_overlay_reserve(wits_overlay *o, void *array, uint32_t *room, size_t count, size_t size);
bool wt_numbers_add(wits_overlay *o, wt_numbers *numbers, uint32_t number);

static inline bool wt_boxes_meet_flat(const wt_box *a, const wt_box *b)
{
    return a->low.x <= b->high.x && a->high.x >= b->low.x && a->low.z <= b->high.z && a->high.z >= b->low.z;
}

/* A change lists the base polygons that it makes `dirty`, and then mends all of them but their links. The last call
 * returns the box of what it has cut. */
void wt_begin_mending(wits_overlay *o);
void wt_mark_dirty(wits_overlay *o, uint32_t base);
void wt_mark_dirty_under(wits_overlay *o, const wt_cutter *cutter);
wt_box wt_mend_dirty(wits_overlay *o);

/* Replaces what is left of a base polygon with what the `local` cutters leave. Edges that lie on its own are left
 * walls. */
void wt_carve(wits_overlay *o, uint32_t base);

/* Finds the pieces that the ends of links are in, after the base polygons in a box, or with NULL any, were cut. */
void wt_land_links(wits_overlay *o, const wt_box *changed);

/* Finds the base polygons that they are on again, after those in a box have changed. */
void wt_refile_links(wits_overlay *o, const wt_box *changed);

/* Follows a change to some polygons of a base that is a quilt. False if the overlay must be made anew instead, because
 * the quilt has outgrown it or memory has run out. */
bool wt_overlay_follow(wits_overlay *o, const wt_numbers *changed);

/* Whether so much has been replaced that the next change of cuts must give them all. */
bool wt_overlay_is_littered(const wits_overlay *o);

/* Of records that start with an id and are in its order, those with one from `first` to `last`. */
wt_range wt_span_of_ids(const void *records, uint32_t count, size_t size, uint64_t first, uint64_t last);

/* These replace the cuts or links whose ids are from `first` to `last`, and leave the rest alone. All must be in order
 * of id, and the links sound. The base must be a quilt. */
wits_result wt_overlay_splice_cuts(wits_overlay *o, uint64_t first, uint64_t last, const wits_cut *cuts,
                                   uint32_t count);
wits_result wt_overlay_splice_links(wits_overlay *o, uint64_t first, uint64_t last, const wits_link *links,
                                    uint32_t count);

/* Removes all cuts and links, and reports that memory ran out. */
wits_result wt_overlay_give_up(wits_overlay *o, wits_error *error);

/* After a change of cuts or links. */
void wt_overlay_sum_up(wits_overlay *o);

#endif
