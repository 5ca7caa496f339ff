/* Keeps a ground's quilt in line with what it is made of: the pack's mesh, the blocks of the tile map, and tiles. */
#ifndef WT_MOVE_PATCHING_H
#define WT_MOVE_PATCHING_H

#include "move/ground.h"

/* Applies an edit, or with NULL compares everything. After a failure the ground must be cleared. */
wits_result wt_patch_ground(wt_sim *sim, wt_ground *ground, const wt_gait *gait, uint32_t frame, const wt_edit *edit,
                            wits_error *error);

/* Whether a ground is more than the pack's mesh. */
bool wt_needs_quilt(const wt_sim *sim, const wt_gait *gait, uint32_t frame);

#endif
