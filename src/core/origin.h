/* The game's coordinates and the level's. All state is in the level's, so moving the game's origin changes one vector,
 * and whatever crosses the API is converted. What is relative to a frame needs neither. */
#ifndef WT_CORE_ORIGIN_H
#define WT_CORE_ORIGIN_H

#include "core/maths.h"
#include "core/sim.h"
#include "wits/senses.h"

static inline wits_vec3 wt_point_to_game(const wt_sim *sim, wits_vec3 point)
{
    return wt_sub(point, sim->clock.origin);
}

static inline wits_vec3 wt_point_from_game(const wt_sim *sim, wits_vec3 point)
{
    return wt_add(point, sim->clock.origin);
}

static inline wits_place wt_place_to_game(const wt_sim *sim, wits_place place)
{
    return (wits_place){place.frame ? place.point : wt_point_to_game(sim, place.point), place.frame};
}

static inline wits_place wt_place_from_game(const wt_sim *sim, wits_place place)
{
    return (wits_place){place.frame ? place.point : wt_point_from_game(sim, place.point), place.frame};
}

static inline wits_pose wt_pose_to_game(const wt_sim *sim, wits_pose pose)
{
    pose.position = pose.frame ? pose.position : wt_point_to_game(sim, pose.position);
    return pose;
}

static inline wits_pose wt_pose_from_game(const wt_sim *sim, wits_pose pose)
{
    pose.position = pose.frame ? pose.position : wt_point_from_game(sim, pose.position);
    return pose;
}

static inline wits_value wt_value_to_game(const wt_sim *sim, wits_value value)
{
    if (value.type == WITS_TYPE_PLACE)
        value.as.place = wt_place_to_game(sim, value.as.place);
    return value;
}

static inline wits_value wt_value_from_game(const wt_sim *sim, wits_value value)
{
    if (value.type == WITS_TYPE_PLACE)
        value.as.place = wt_place_from_game(sim, value.as.place);
    return value;
}

static inline wits_ray wt_ray_to_game(const wt_sim *sim, wits_ray ray)
{
    ray.from = wt_point_to_game(sim, ray.from);
    ray.to = wt_point_to_game(sim, ray.to);
    return ray;
}

static inline wits_fixture wt_fixture_moved(wits_fixture fixture, wits_vec3 by)
{
    if (!fixture.owner && !fixture.frame) {
        fixture.position = wt_add(fixture.position, by);
        fixture.end = fixture.kind == WITS_FIXTURE_LINK ? wt_add(fixture.end, by) : fixture.end;
    }
    return fixture;
}

#endif
