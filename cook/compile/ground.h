/* Compiling what walkers walk on. */
#ifndef WT_COOK_COMPILE_GROUND_H
#define WT_COOK_COMPILE_GROUND_H

#include "compile/cook.h"

/* The kinds of link that need no declaring; the list ends with NULL. */
extern const char *const wt_way_words[];

static inline bool wt_walks(const wt_cook *cook, const wt_kind *kind)
{
    return kind->index != WT_NONE && (cook->tables.archetypes[kind->index].flags & WT_MOVES);
}

/* After archetypes. A gait's `body` is the index of the first kind that has it. */
void wt_compile_gaits(wt_cook *cook);

/* Adds the jumps, drops and climbs over `cook->navmesh` that any gait of a body can make among these triangles. */
wt_range wt_find_leaps(wt_cook *cook, uint32_t body, wits_triangles triangles);

#endif
