#include "sense/body.h"

#include "core/maths.h"
#include "facts/expression.h"
#include "sense/solid.h"

static const float FALLEN_STRETCH = 0.15f;

void wt_bones_declare(wt_layout *layout, const wt_tables *tables)
{
    const uint32_t words = sizeof(wt_joint) / 4;
    wt_range bones = layout->archetype->bones;
    if (bones.count > 0)
        wt_layout_part(layout, WT_PART_BONES, (size_t)bones.count * words);
    for (uint32_t i = 0; i < bones.count; i++)
        wt_layout_field(layout, WT_PART_BONES, "bone", tables->bones[bones.first + i].name, 0, i * words, words);
}

bool wt_bones_sound(wits_call *call)
{
    const wt_joint *joints = wt_part_of(call, WT_PART_BONES);
    for (uint32_t i = 0; i < wt_archetype_of(call)->bones.count; i++)
        if (!wt_in_range(joints[i].position) || !wt_in_range(joints[i].forward) || !wt_in_range(joints[i].up))
            return false;
    return true;
}

static uint32_t find_bone(const wits_call *call, wits_name bone)
{
    wt_range bones = wt_archetype_of(call)->bones;
    return wt_find(call->sim->tables.bones + bones.first, bones.count, sizeof(wt_bone), bone);
}

wt_joint *wt_joint_of(const wits_call *call, wits_name bone)
{
    uint32_t index = find_bone(call, bone);
    return index == WT_NONE ? NULL : (wt_joint *)wt_part_of(call, WT_PART_BONES) + index;
}

wt_appearance wt_appearance_of(wits_call *call)
{
    const wt_archetype *archetype = wt_archetype_of(call);
    wt_appearance a = {1, wt_clamp(wt_trait(call, WT_AMOUNT_visibility), 0, 1000), wt_trait(call, WT_AMOUNT_light),
                       archetype->fallen != WT_NONE && wt_holds(call, archetype->fallen)};
    if (a.fallen)
        a.stretch = FALLEN_STRETCH;
    if (archetype->stances.count == 0)
        return a;
    const wt_stance *stances = call->sim->tables.stances + archetype->stances.first;
    uint32_t index = wt_find(stances, archetype->stances.count, sizeof *stances,
                             a.fallen ? wits_name_of("fallen") : wt_amount_name(call, archetype->stance));
    if (index != WT_NONE) {
        a.stretch = wt_min(stances[index].eye_height / wt_max(archetype->eye_height, 1e-3f), 100);
        a.visibility *= stances[index].visibility;
    }
    return a;
}

wt_report wt_report_of(const wits_call *call)
{
    const wt_archetype *archetype = wt_archetype_of(call);
    const wits_name disguise =
        archetype->disguise ? wt_evaluate((wits_call[]){*call}, archetype->disguise - 1).name : 0;
    return (wt_report){wits_call_entity(call), call->sim->clock.now, *wt_pose_of(call),
                       disguise ? disguise : archetype->faction, archetype->shown_name};
}

wits_basis wt_body_basis(const wt_sim *sim, const wits_pose *pose)
{
    wits_vec3 z = wt_unit(wt_flat(pose->forward));
    if (z.x == 0 && z.z == 0)
        z.z = 1;
    wits_basis basis = {pose->position, {z.z, 0, -z.x}, {0, 1, 0}, z};
    if (pose->frame == 0 || !wt_frame_exists(sim, pose->frame))
        return basis;
    const wt_frame *frame = &sim->frames[pose->frame];
    return (wits_basis){wt_to_world(frame, basis.origin), wt_turn_to_world(frame, basis.x), frame->y,
                        wt_turn_to_world(frame, z)};
}

wt_joint wt_bone_now(const wits_call *call, wits_name bone, float stretch, float weight)
{
    const wt_archetype *archetype = wt_archetype_of(call);
    wt_joint rest = {.position = {0, archetype->eye_height * stretch, 0}, .forward = {0, 0, 1}, .up = {0, 1, 0}};
    uint32_t index = bone ? find_bone(call, bone) : WT_NONE;
    if (index == WT_NONE) {
        rest.position.y = bone && bone == wits_name_of("root") ? 0 : rest.position.y;
        return rest;
    }
    rest.position = call->sim->tables.bones[archetype->bones.first + index].offset;
    rest.position.y *= stretch;
    const wt_joint *posed = (const wt_joint *)wt_part_of(call, WT_PART_BONES) + index;
    bool fresh = call->sim->clock.now < posed->fresh_until ||
                 (posed->tick != 0 && (uint32_t)call->sim->clock.tick <= posed->tick);
    if (!fresh || !(weight > 0))
        return rest;
    return (wt_joint){0, wt_blend(rest.position, posed->position, weight),
                      wt_blend(rest.forward, posed->forward, weight), wt_blend(rest.up, posed->up, weight)};
}

wits_vec3 wt_point_of(const wits_call *call, const wits_pose *pose, float stretch, uint32_t point)
{
    const wt_archetype *archetype = wt_archetype_of(call);
    wits_vec3 local = {0, archetype->eye_height * stretch, 0};
    if (point < archetype->points.count) {
        const wt_bone *bone = &call->sim->tables.bones[archetype->points.first + point];
        local = bone->name ? wt_bone_now(call, bone->name, stretch, 1).position
                           : (wits_vec3){bone->offset.x, bone->offset.y * stretch, bone->offset.z};
    }
    /* A point on the ground would be hidden or not by rounding. */
    local.y = wt_max(local.y, 0.05f);
    if (pose->frame == 0 && local.x == 0 && local.z == 0)
        return wt_add(pose->position, local);
    wits_basis body = wt_body_basis(call->sim, pose);
    return wt_to_world(&body, local);
}
