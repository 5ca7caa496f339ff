#include "move/motor.h"

#include "move/walk.h"
#include "nav/mesh.h"

/* One who is off the mesh gets back to it at its own speed. */
static wits_vec3 step_on(const wits_navmesh *mesh, uint32_t hint, wits_vec3 position, wits_vec3 step)
{
    const wits_vec3 aim = wt_add(position, step);
    if (wt_nav_is_on_level(mesh, hint, position) && wt_nav_contains(mesh, hint, wt_xz_of(aim)))
        return (wits_vec3){aim.x, mesh->polygons[hint].level, aim.z};
    wits_nav_point at;
    if (!wt_nav_locate_near(mesh, hint, position, WT_RECOVERY_DISTANCE, &at))
        return position;
    const wits_vec3 end = wits_navmesh_slide(mesh, at, aim).position;
    const float way = wt_flat_distance(end, position), most = wt_length(step);
    return way > most + WT_REACHED ? wt_along(position, wt_sub(end, position), most / way) : end;
}

void wt_motor_move(wits_call *call, const wits_input *input, float seconds, wits_pose *pose)
{
    if (!(wt_archetype_of(call)->flags & WT_MOVES))
        return;
    const wt_footing footing = wt_footing_at(call, pose);
    const wt_mover *mover = wt_has_part(call, WT_PART_MOVER) ? wt_mover_of(call) : NULL;
    *pose = footing.pose;
    const wits_vec3 look = wt_flat(wt_direction_in(call->sim, input->look, pose->frame));
    if (wt_dot(look, look) > 1e-6f)
        pose->forward = wt_turn_towards(pose->forward, look, wt_turn_rate(call) * seconds);
    const wits_vec3 move = wt_limit(wt_flat(wt_direction_in(call->sim, input->move, pose->frame)), 1);
    const bool on_link = mover && mover->crossing.active && !mover->crossing.is_door && mover->frame == pose->frame;
    pose->velocity = (wits_vec3){0, 0, 0};
    if ((wt_dot(move, move) == 0 && !on_link) || seconds == 0)
        return;
    const wits_vec3 step = wt_scale(move, wt_top_speed(call) * seconds);
    const wits_vec3 end =
        on_link
            ? wt_crossing_point(&mover->crossing, wt_seconds(call->sim->clock.now - mover->crossing.began) + seconds)
        : footing.ground ? step_on(footing.ground->mesh, mover ? mover->polygon : WT_NONE, pose->position, step)
                         : wt_add(pose->position, step);
    pose->velocity = wt_scale(wt_sub(end, pose->position), 1 / seconds);
    pose->position = end;
}
