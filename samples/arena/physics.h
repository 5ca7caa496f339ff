/* The game's own physics: upright cylinders among boxes. */
#ifndef ARENA_PHYSICS_H
#define ARENA_PHYSICS_H

#include <wits/wits.h>

enum {
    MOST_WALLS = 64
};

#define BODY_RADIUS 0.4f

typedef struct box {
    wits_vec3 low, high;
} box;

typedef struct physics {
    box walls[MOST_WALLS];
    uint32_t wall_count;
    box cart, parked; /* it rolls to and fro, and hides those who walk through it */
    float travel;
    uint64_t rays; /* that Wits has asked for */
} physics;

/* From the data's `game` section. */
void physics_load(physics *p, const wits_pack *pack);

void physics_roll_cart(physics *p, float time);

/* Accelerates and turns a body as its input asks, and slides it along walls. */
void physics_move(const physics *p, wits_pose *pose, const wits_input *input, float dt);

/* The share of the way to the first hit, or 1. */
float physics_cast(const physics *p, wits_vec3 from, wits_vec3 to);

/* A wits_rays_fn, whose `user` is the physics. */
void physics_answer_rays(void *user, wits_ray *rays, uint32_t count);

#endif
