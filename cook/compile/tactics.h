/* Compiling tokens, queries, objects, barks and cover. */
#ifndef WT_COOK_COMPILE_TACTICS_H
#define WT_COOK_COMPILE_TACTICS_H

#include "compile/tree.h"

/* What belongs to no archetype. */
void wt_compile_tactical_tables(wt_cook *cook);
void wt_compile_attacks(wt_cook *cook);

/* Compiles the queries and pools that no brain uses, only to report their faults. */
void wt_check_unused_tactics(wt_cook *cook, const wt_kind *anyone);

void wt_add_tactical_names(wt_cook *cook, const char *set, wt_names *names);

/* A step or a query that cook writes for the user. Faults in it are reported at `at`. */
wt_doc *wt_doc_from_text(wt_cook *cook, const char *yaml, wt_source at);

/* Gives the last mesh, which is also in `cook->navmesh`, the covers among the level's triangles if they are wanted. */
void wt_find_covers(wt_cook *cook, const wt_doc *level, const wt_kind *kind);

#endif
