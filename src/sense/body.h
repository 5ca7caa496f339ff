/* A body as others find it: its stance, its bones and the points that rays aim at. */
#ifndef WT_SENSE_BODY_H
#define WT_SENSE_BODY_H

#include "core/call.h"

/* Others read this and never the body's own expressions, which may depend on what it is writing at the time. */
typedef struct wt_appearance {
    float stretch; /* of heights, by its stance */
    float visibility;
    float light; /* WITS_AUTO unless the game says how lit it is */
    uint32_t fallen;
} wt_appearance;

/* Relative to the body. */
typedef struct wt_joint {
    uint64_t fresh_until;
    wits_vec3 position, forward, up;
    uint32_t tick; /* it is fresh for this one, however long the step */
} wt_joint;

/* A body as it was at some time. */
typedef struct wt_report {
    wits_entity entity;
    uint64_t at;
    wits_pose pose;
    wits_name faction, archetype;
} wt_report;

void wt_bones_declare(wt_layout *layout, const wt_tables *tables);
bool wt_bones_sound(wits_call *call);

/* NULL if the archetype declares no such bone. */
wt_joint *wt_joint_of(const wits_call *call, wits_name bone);

wt_appearance wt_appearance_of(wits_call *call);
wt_report wt_report_of(const wits_call *call);

/* Upright in its frame, at its feet. */
wits_basis wt_body_basis(const wt_sim *sim, const wits_pose *pose);

/* A bone in the body's space, `weight` of the way from rest to its pose. An undeclared one is at the
 * eyes, except for "root". */
wt_joint wt_bone_now(const wits_call *call, wits_name bone, float stretch, float weight);

static inline uint32_t wt_point_count(const wt_archetype *archetype)
{
    return archetype->points.count > 0 ? archetype->points.count : 1;
}

/* In world space, for the body at `pose`. */
wits_vec3 wt_point_of(const wits_call *call, const wits_pose *pose, float stretch, uint32_t point);

#endif
