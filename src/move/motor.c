#include "move/motor.h"

#include "move/craft.h"
#include "move/walk.h"
#include "nav/mesh.h"

wits_vec3 wt_step_on(const wits_navmesh *mesh, uint32_t hint, wits_vec3 position, wits_vec3 step)
{
    const wits_vec3 aim = wt_add(position, step);
    wits_nav_point at;
    if (!wt_nav_locate_near(mesh, hint, position, WT_RECOVERY_DISTANCE, &at))
        return position;
    const wits_vec3 end = wits_navmesh_slide(mesh, at, aim).position;
    const float way = wt_flat_distance(end, position), most = wt_length(step);
    return way > most + WT_REACHED ? wt_along(position, wt_sub(end, position), most / way) : end;
}

static inline wits_vec3 step_on(const wits_navmesh *mesh, uint32_t hint, wits_vec3 position, wits_vec3 step)
{
    const wits_vec3 aim = wt_add(position, step);
    return wt_nav_is_on_level(mesh, hint, position) && wt_nav_is_on_level(mesh, hint, aim)
               ? (wits_vec3){aim.x, mesh->fences[hint].level, aim.z}
               : wt_step_on(mesh, hint, position, step);
}

static wits_vec3 sail(const wt_craft *craft, const wits_input *input, float seconds, wits_pose *pose)
{
    const float heading = wits_direction_heading(pose->forward), change = craft->acceleration * seconds;
    const float before =
        wt_in_range(pose->velocity) ? wt_max(wt_dot(pose->velocity, wits_heading_direction(heading)), 0) : 0;
    const float speed = wt_clamp(wt_clamp(input->sail, 0, 1) * craft->top, before - change, before + change);
    const float turn = wt_clamp(input->helm, -1, 1) * wt_turn_limit(craft, speed) * seconds;
    pose->forward = turn != 0 ? wits_heading_direction(heading + turn) : pose->forward;
    return wt_scale(wits_heading_direction(heading + turn / 2), speed);
}

static wits_vec3 glide(const wt_craft *craft, const wits_input *input, float seconds, wits_pose *pose)
{
    const wits_vec3 velocity = wt_scale(wt_limit(input->move, 1), craft->top);
    /* Only one that hovers can face away from where it goes. */
    const wits_vec3 look =
        wt_hovers(craft) || wt_dot(wt_unit(input->look), wt_unit(velocity)) > 0.9f ? input->look : velocity;
    if (wt_dot(wt_flat(look), wt_flat(look)) > 1e-6f) {
        const wits_vec3 level = wt_turn_towards(pose->forward, look, craft->turn_rate * seconds);
        const float rise = wt_hovers(craft) ? 0 : wt_unit(look).y;
        pose->forward = wt_scale(level, sqrtf(wt_max(1 - rise * rise, 0)));
        pose->forward.y = rise;
    }
    return velocity;
}

/* It lets a body scrape the level, but not pass through it or leave its medium. */
static void move_craft(wits_call *call, const wits_input *input, float seconds, wits_pose *pose)
{
    const wt_craft craft = wt_craft_of(call);
    const wits_bulk *bulk = &craft.octree->bulk;
    const bool sails = craft.medium == WITS_MEDIUM_SURFACE;
    const wits_vec3 velocity = (sails ? sail : glide)(&craft, input, seconds, pose);
    const wits_vec3 from = pose->position, lift = {0, sails ? -bulk->below : bulk->above / 2, 0};
    wits_vec3 to = wt_along(from, velocity, seconds);
    if (wits_geometry_blocks(craft.octree->geometry, wt_add(from, lift), wt_add(to, lift)))
        to = from;
    pose->velocity = wt_distance(from, to) > 0 ? velocity : (wits_vec3){0, 0, 0};
    if (craft.medium != WITS_MEDIUM_AIR)
        to.y = sails ? craft.band.high : wt_min(to.y, craft.band.high + bulk->headroom);
    pose->position = to;
}

/* `input` is for a craft, and NULL for its own. */
static void move_body(wits_call *call, const wits_input *input, const wits_vec3 *stick, const wits_vec3 *gaze,
                      float seconds, wits_pose *pose)
{
    const wt_archetype *a = wt_archetype_of(call);
    if (!(a->flags & WT_MOVES))
        return;
    const wt_mover *mover = wt_has_part(call, WT_PART_MOVER) ? wt_mover_of(call) : NULL;
    const wt_ground *ground = wt_ground_at(call->sim, a->gait, 0);
    wits_vec3 look = *gaze, move = *stick;
    if (pose->frame != 0) {
        const wt_footing footing = wt_footing_at(call, pose);
        *pose = footing.pose;
        ground = footing.ground;
        look = wt_direction_in(call->sim, look, pose->frame);
        move = wt_direction_in(call->sim, move, pose->frame);
    }
    if (wt_is_craft(call)) {
        move_craft(call, input ? input : (wits_input[]){wt_input_of(call)}, seconds, pose);
        return;
    }
    if (look.x * look.x + look.z * look.z > 1e-6f)
        pose->forward = wt_turn_towards(pose->forward, look, wt_turn_rate(call) * seconds);
    move = wt_limit(wt_flat(move), 1);
    const bool on_link = mover && mover->crossing.active && !mover->crossing.is_door && mover->frame == pose->frame;
    if ((wt_dot(move, move) == 0 && !on_link) || seconds == 0) {
        pose->velocity = (wits_vec3){0, 0, 0};
        return;
    }
    const wits_vec3 step = wt_scale(move, wt_top_speed(call) * seconds), start = pose->position;
    const wits_vec3 end =
        on_link
            ? wt_crossing_point(&mover->crossing, wt_seconds(call->sim->clock.now - mover->crossing.began) + seconds)
        : ground ? step_on(ground->mesh, mover ? mover->polygon : WT_NONE, start, step)
                 : wt_add(start, step);
    pose->velocity = wt_scale(wt_sub(end, start), 1 / seconds);
    pose->position = end;
}

void wt_motor_move(wits_call *call, const wits_input *input, float seconds, wits_pose *pose)
{
    move_body(call, input, &input->move, &input->look, seconds, pose);
}

void wt_motor_obey(wits_call *call, float seconds)
{
    static const wt_controller idle = {0};
    const wt_controller *controller = wt_has_part(call, WT_PART_CONTROLLER) ? wt_controller_of(call) : &idle;
    wits_pose *pose = wt_pose_of(call);
    const wits_pose before = *pose;
    move_body(call, NULL, &controller->move, &controller->look, seconds, pose);
    if (!wt_in_range(pose->position) || !wt_in_range(pose->velocity))
        *pose = before;
}
