/* Compiling what walkers walk on. */
#ifndef WT_COOK_COMPILE_GROUND_H
#define WT_COOK_COMPILE_GROUND_H

#include "compile/cook.h"
#include "wits/movement.h"

/* The kinds of link that need no declaring; the list ends with NULL. */
extern const char *const wt_way_words[];

/* A wits_medium. */
uint32_t wt_medium_of(const wt_kind *kind);

/* After archetypes. */
void wt_compile_media(wt_cook *cook, const wt_doc *level);
void wt_check_cast_floats(wt_cook *cook, const wt_doc *level);

static inline bool wt_walks(const wt_cook *cook, const wt_kind *kind)
{
    return kind->index != WT_NONE && (cook->tables.archetypes[kind->index].flags & WT_MOVES) &&
           (wt_medium_of(kind) == WITS_MEDIUM_LAND ||
            (wt_medium_of(kind) == WITS_MEDIUM_AIR && wt_inherited(kind, "move", "walk_speed")));
}

/* After archetypes. A gait's `body` is the index of the first kind that has it. */
void wt_compile_gaits(wt_cook *cook);

/* Adds the jumps, drops and climbs over `cook->navmesh` that any gait of a body can make among these triangles. */
wt_range wt_find_leaps(wt_cook *cook, uint32_t body, wits_triangles triangles);

/* After the triangles, which it rules out. */
void wt_compile_tilemap(wt_cook *cook, const wt_doc *level);

#endif
