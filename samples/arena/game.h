/* The rules: reach the gold without being shot down. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include "physics.h"

enum {
    MOST_BODIES = 16,
    FULL_HEALTH = 8
};

#define TICK (1.0f / 60)
#define GOLD ((wits_vec3){13.5f, 0, -8.5f})

typedef struct body {
    wits_entity entity;
    wits_pose pose;
    float walked; /* metres, which drive the legs and the footsteps */
    float flash;  /* seconds for which its last shot still shows */
    wits_vec3 shot_end;
} body;

typedef struct game {
    wits_world *world;
    physics physics;
    body bodies[MOST_BODIES]; /* the first is the player */
    uint32_t body_count;
    uint64_t fire; /* the button's bit */
    float time;
    int health, score;
} game;

/* The world keeps a pointer into `g`. The caller destroys g->world. */
bool game_start(game *g, const wits_pack *pack, wits_tasks tasks, wits_error *error);

void game_tick(game *g, const wits_input *player);

#endif
