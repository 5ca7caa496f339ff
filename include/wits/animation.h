/* What a game's animation needs beyond the input. docs/animation.md explains the model. */
#ifndef WITS_ANIMATION_H
#define WITS_ANIMATION_H

#include "wits/movement.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In world space. Directions are unit vectors. */
typedef struct wits_animation {
    wits_name gait;           /* the declared one nearest to the speed that it asks for; 0 if it stands or has none */
    float gait_speed;         /* that gait's, in metres a second */
    wits_name stance;         /* one of its `stances`, or "fallen"; 0 for standing */
    uint32_t aiming;          /* 1 while an action has its gaze */
    wits_vec3 facing;         /* for its hips: level, and the way that it goes or is to stand */
    wits_vec3 aim;            /* for its head and weapon: its gaze, or else `facing` */
    float stopping_distance;  /* metres that it would still go if it were told to stop now */
    uint32_t arrives;         /* 1 if it has a path and will stop at its end; or else what follows is zero */
    wits_vec3 arrival;        /* where its feet will stop */
    wits_vec3 arrival_facing; /* level */
    float arrival_time;       /* an estimate, in seconds from now */
    uint32_t spare[8];
} wits_animation;

/* WITS_ERROR_ARGUMENT for an entity that has no brain or no body. */
wits_result wits_get_animation(const wits_world *world, wits_entity entity, wits_animation *animation);

/* Foretells an agent's poses in world space, `interval` seconds apart and the first so long from now. They may reach up
 * to 10 s ahead. */
wits_result wits_get_trajectory(const wits_world *world, wits_entity entity, float interval, wits_pose *poses,
                                uint32_t count);

#ifdef __cplusplus
}
#endif
#endif
