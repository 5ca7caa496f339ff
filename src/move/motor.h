/* The optional motor, for games with no character physics of their own. */
#ifndef WT_MOVE_MOTOR_H
#define WT_MOVE_MOTOR_H

#include "core/call.h"

/* An archetype without a `move` part stays as it is. */
void wt_motor_move(wits_call *call, const wits_input *input, float seconds, wits_pose *pose);

#endif
