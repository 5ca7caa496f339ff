/* The optional motor, for games with no character physics of their own. */
#ifndef WT_MOVE_MOTOR_H
#define WT_MOVE_MOTOR_H

#include "core/call.h"
#include "wits/nav.h"

/* An archetype without a `move` part stays as it is. */
void wt_motor_move(wits_call *call, const wits_input *input, float seconds, wits_pose *pose);

/* Moves the agent itself by its own input. */
void wt_motor_obey(wits_call *call, float seconds);

/* Where a step along the mesh ends. One who is off the mesh gets back to it at its own speed. */
wits_vec3 wt_step_on(const wits_navmesh *mesh, uint32_t hint, wits_vec3 position, wits_vec3 step);

#endif
