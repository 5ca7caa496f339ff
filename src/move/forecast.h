/* Where a body is going to be, if nobody gets in its way. */
#ifndef WT_MOVE_FORECAST_H
#define WT_MOVE_FORECAST_H

#include "move/mover.h"

/* Poses in the frame of its footing, `interval` seconds apart. */
void wt_foresee_poses(wits_call *call, float interval, wits_pose *poses, uint32_t count);

float wt_stopping_distance(wits_call *call);

/* Where it will stop and the way that it will have come, in the mover's frame, and in how many seconds. False if it has
 * no path, or will not stop. */
bool wt_foresee_arrival(wits_call *call, wits_pose *pose, float *seconds);

#endif
