/* Compiling senses, and all that affects them. */
#ifndef WT_COOK_COMPILE_SENSES_H
#define WT_COOK_COMPILE_SENSES_H

#include "compile/tree.h"

/* Materials, meshes, stimuli and modifiers; before archetypes. */
void wt_compile_sensory_tables(wt_cook *cook);

/* After archetypes. A file with none is taken to be part of something larger. */
void wt_warn_of_unsensed_stimuli(wt_cook *cook);

void wt_compile_senses(wt_builder *b, wt_archetype *archetype);

/* Adds the members of a set such as "sense", "bone" or "fixture". */
void wt_add_sense_names(wt_cook *cook, const char *set, wt_names *names);

/* A bit for each choice in a checked list. */
uint32_t wt_choice_bits(const wt_doc *list);

void wt_compile_fixtures(wt_cook *cook, const wt_doc *level);

/* Adds the level's solid occluders to its triangles: all of them, or just those that cannot be seen through. */
void wt_add_solid_occluders(wt_cook *cook, const wt_doc *level, bool opaque_only);

/* Warns of ground that the walkers of the mesh in `cook->navmesh` can see but cannot reach. */
void wt_check_vistas(wt_cook *cook, const wt_doc *level, uint32_t mesh);

#endif
