#include "game.h"

#include <math.h>
#include <stdio.h>

static const wits_pose START = {.position = {-13, 0, 8}, .forward = {0, 0, -1}};

static void add_body(game *g, wits_entity entity)
{
    body *b = &g->bodies[g->body_count];
    if (g->body_count < MOST_BODIES && wits_get_pose(g->world, entity, &b->pose) == WITS_OK) {
        b->entity = entity;
        g->body_count++;
    }
}

bool game_start(game *g, const wits_pack *pack, wits_tasks tasks, wits_error *error)
{
    *g = (game){.fire = wits_pack_button(pack, "fire"), .health = FULL_HEALTH};
    physics_load(&g->physics, pack);
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    def.tasks = tasks;
    def.cast_rays = physics_answer_rays;
    def.rays_user = &g->physics;
    g->world = wits_world_create(&def, error);
    if (!g->world)
        return false;
    add_body(g, wits_spawn(g->world, "player", &START));
    wits_cast_info cast;
    for (uint32_t i = 0; wits_pack_cast(pack, i, &cast); i++)
        add_body(g, wits_spawn_cast(g->world, wits_pack_text(pack, cast.name), 0));
    return true;
}

static wits_vec3 along(wits_vec3 from, wits_vec3 direction, float metres)
{
    return (wits_vec3){from.x + direction.x * metres, from.y + direction.y * metres, from.z + direction.z * metres};
}

static float level_distance(wits_vec3 a, wits_vec3 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

/* The shot follows the pitch of `look` too, since that is how an agent misses on purpose. */
static void shoot(game *g, body *shooter, wits_vec3 look)
{
    const float range = 20, height = 1.8f;
    const wits_vec3 eyes = along(shooter->pose.position, (wits_vec3){0, 1, 0}, 1.6f);
    const wits_vec3 player = g->bodies[0].pose.position;
    float reach = range * physics_cast(&g->physics, eyes, along(eyes, look, range));
    float abreast = level_distance(eyes, player) / fmaxf(0.01f, level_distance(look, (wits_vec3){0}));
    wits_vec3 there = along(eyes, look, abreast);
    bool hits = abreast < reach && level_distance(there, player) < BODY_RADIUS && there.y > 0 && there.y < height;
    shooter->shot_end = hits ? there : along(eyes, look, reach);
    shooter->flash = 0.1f;
    g->health -= hits;
    if (hits)
        printf("%4.1f s  the player is hit\n", g->time);
}

static void move(game *g, body *b, const wits_input *input)
{
    const wits_vec3 before = b->pose.position;
    physics_move(&g->physics, &b->pose, input, TICK);
    b->walked += level_distance(before, b->pose.position);
    b->flash -= TICK;
    if (input->pressed & g->fire)
        shoot(g, b, input->look);
    wits_set_pose(g->world, b->entity, &b->pose);
}

static void play_player(game *g, const wits_input *input)
{
    body *player = &g->bodies[0];
    const float steps = floorf(player->walked);
    move(g, player, input);
    if (floorf(player->walked) > steps && input->speed > 3) {
        wits_stimulus step;
        wits_stimulus_defaults(&step, sizeof step);
        step.kind = "footstep";
        step.source = player->entity;
        wits_emit_stimulus(g->world, &step);
    }
    bool wins = level_distance(player->pose.position, GOLD) < 1;
    if (wins || g->health <= 0) {
        printf("%4.1f s  the player %s\n", g->time, wins ? "takes the gold" : "is down");
        g->score += wins;
        g->health = FULL_HEALTH;
        player->pose = START;
    }
}

static void tell_events(const game *g)
{
    wits_event event;
    for (uint32_t i = 0; wits_get_event(g->world, i, &event); i++) {
        char text[200];
        wits_entity_info info;
        bool matters = event.type == WITS_EVENT_BRANCH_STARTED || event.type == WITS_EVENT_LOST_SIGHT;
        if (matters && wits_get_info(g->world, event.entity, &info) == WITS_OK)
            printf("%4.1f s  %s %s\n", g->time, wits_pack_text(wits_world_get_info(g->world).pack, info.cast),
                   wits_describe_event(g->world, &event, text, sizeof text));
    }
}

void game_tick(game *g, const wits_input *player)
{
    g->time += TICK;
    physics_roll_cart(&g->physics, g->time);
    wits_step(g->world, TICK);
    tell_events(g);
    play_player(g, player);
    for (uint32_t i = 1; i < g->body_count; i++) {
        wits_input input;
        wits_get_input(g->world, g->bodies[i].entity, &input);
        move(g, &g->bodies[i], &input);
    }
}
