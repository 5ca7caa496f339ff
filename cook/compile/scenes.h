/* Compiling scenes and the day. */
#ifndef WT_COOK_COMPILE_SCENES_H
#define WT_COOK_COMPILE_SCENES_H

#include "compile/tree.h"

/* Returns the whole tree. `brain` may be NULL, and so is the result if there are no scenes either. */
wt_branch *wt_add_scenes(wt_builder *b, wt_archetype *archetype, wt_branch *brain);

void wt_compile_day(wt_cook *cook);
void wt_add_scene_names(wt_cook *cook, const char *set, wt_names *names);

#endif
