/* Shots and throws, which go where the input looks and arrive at once. */
#include "sandbox/game.h"

#include "wits/tactics.h"

#include <math.h>

static wits_vec3 along(wits_vec3 from, wits_vec3 way, float amount)
{
    return (wits_vec3){from.x + way.x * amount, from.y + way.y * amount, from.z + way.z * amount};
}

static wits_vec3 muzzle_of(const sandbox *game, uint32_t actor)
{
    wits_entity_info info = {0};
    wits_get_info(game->world, game->actors[actor].entity, &info);
    return along(game->actors[actor].pose.position, (wits_vec3){0, 1, 0}, info.eye_height * info.stretch);
}

static wits_vec3 aim_of(const sandbox_actor *a)
{
    const wits_vec3 look = a->input.look;
    return look.x == 0 && look.y == 0 && look.z == 0 ? a->pose.forward : look;
}

/* Metres along a ray to where it passes nearest to an upright body, or infinity if that is outside it. */
static float meeting(wits_vec3 from, wits_vec3 way, wits_vec3 feet, const wits_entity_info *body)
{
    const float flat = fmaxf(way.x * way.x + way.z * way.z, 1e-9f);
    const float distance = ((feet.x - from.x) * way.x + (feet.z - from.z) * way.z) / flat;
    const wits_vec3 at = along(from, way, distance);
    const float x = at.x - feet.x, y = at.y - feet.y, z = at.z - feet.z;
    return distance > 0 && x * x + z * z < body->radius * body->radius && y >= 0 && y <= body->height * body->stretch
               ? distance
               : INFINITY;
}

uint32_t sandbox_shoot(const sandbox *game, uint32_t actor, float range)
{
    const wits_vec3 from = muzzle_of(game, actor), way = aim_of(&game->actors[actor]);
    uint32_t victim = WITS_NO_INDEX;
    for (uint32_t i = 0; i < game->actor_count; i++) {
        wits_entity_info info;
        if (i == actor || wits_get_info(game->world, game->actors[i].entity, &info) != WITS_OK)
            continue;
        const float distance = meeting(from, way, game->actors[i].pose.position, &info);
        if (distance < range) {
            range = distance;
            victim = i;
        }
    }
    return victim == WITS_NO_INDEX || wits_shot_is_blocked(game->world, from, along(from, way, range)) ? WITS_NO_INDEX
                                                                                                       : victim;
}

wits_vec3 sandbox_lob(const sandbox *game, uint32_t actor, float speed)
{
    const float step = 0.02f; /* seconds */
    const wits_vec3 from = muzzle_of(game, actor), way = aim_of(&game->actors[actor]);
    wits_vec3 last = from;
    for (int i = 1; i < 500; i++) {
        const float t = step * (float)i;
        wits_vec3 next = along(from, way, speed * t);
        next.y -= WITS_GRAVITY / 2 * t * t;
        if (wits_shot_is_blocked(game->world, last, next))
            break;
        last = next;
    }
    return last;
}

bool sandbox_is_caught(const sandbox *game, uint32_t actor, wits_vec3 blast, float radius)
{
    const wits_vec3 body = along(game->actors[actor].pose.position, (wits_vec3){0, 1, 0}, 0.5f);
    const wits_vec3 way = along(body, blast, -1);
    return game->actors[actor].present && !game->actors[actor].bodiless &&
           way.x * way.x + way.y * way.y + way.z * way.z <= radius * radius &&
           !wits_shot_is_blocked(game->world, blast, body);
}
