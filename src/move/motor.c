#include "move/motor.h"

#include "core/maths.h"
#include "facts/expression.h"
#include "move/mover.h"
#include "move/routing.h"

static wits_vec3 turn_towards(wits_vec3 forward, wits_vec3 wanted, float most)
{
    float heading = wits_direction_heading(forward);
    float turn = wits_direction_heading(wanted) - heading;
    turn -= 360 * floorf((turn + 180) / 360);
    return wits_heading_direction(heading + wt_clamp(turn, -most, most));
}

void wt_motor_move(wits_call *call, const wits_input *input, float seconds, wits_pose *pose)
{
    if (!(wt_archetype_of(call)->flags & WT_MOVES))
        return;
    *pose = wt_world_pose(call->sim, pose);
    if (wt_length(wt_flat(input->look)) > 1e-3f) {
        float rate = wt_max(wt_evaluate(call, wt_archetype_of(call)->turn_rate).number, 0);
        pose->forward = turn_towards(pose->forward, input->look, rate * seconds);
    }
    wits_vec3 move = wt_flat(input->move);
    float tilt = wt_length(move);
    pose->velocity = (wits_vec3){0, 0, 0};
    if (tilt == 0 || seconds == 0)
        return;
    wits_vec3 end = wt_add(pose->position, wt_scale(move, wt_top_speed(call) * seconds / wt_max(tilt, 1)));
    const wits_navmesh *mesh = wt_navmesh_of(call);
    wits_nav_point at;
    if (mesh)
        end = wits_navmesh_locate(mesh, pose->position, WITS_SNAP_DISTANCE, &at)
                  ? wits_navmesh_slide(mesh, at, end).position
                  : pose->position;
    pose->velocity = wt_scale(wt_sub(end, pose->position), 1 / seconds);
    pose->position = end;
}
