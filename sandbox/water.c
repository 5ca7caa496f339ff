/* The tide, and whether bodies touch the level or leave the water. These are judged by rays against the level's
 * triangles alone, so that they do not share the library's mistakes. */
#include "sandbox/game.h"

#include <math.h>

enum {
    SPOKES = 12
};

static const float SKIN = 0.02f; /* metres of a body that may touch */

void sandbox_turn_tide(sandbox *game)
{
    const wits_pack *pack = game->def.pack;
    const uint32_t tide = sandbox_item(pack, WITS_DATA_ROOT, "rules.tide");
    if (tide == WITS_NO_INDEX)
        return;
    const float from = sandbox_data(pack, tide, "from").value.as.number,
                to = sandbox_data(pack, tide, "to").value.as.number;
    const uint32_t period =
        sandbox_ticks(game->plan.rate, sandbox_number(game, sandbox_item(pack, tide, "period"), WITS_NO_INDEX, 60));
    const float phase = period > 0 ? (float)(sandbox_moment(game) % period) / (float)period : 0;
    sandbox_expect_ok(
        game, tide,
        wits_set_water_level(game->world, from + (to - from) * (1 - wits_heading_direction(360 * phase).z) / 2));
}

/* Rays from its middle to the rims of its cylinder, along its sides, and along the way that it has just come. */
static bool scrapes(const wits_geometry *level, const sandbox_actor *a, const wits_entity_info *info)
{
    const wits_vec3 at = a->pose.position;
    const float low = at.y - info->draught + SKIN, high = at.y + info->height - SKIN, lift = (low + high) / 2 - at.y;
    const wits_vec3 middle = {at.x, at.y + lift, at.z}, was = a->before.position;
    bool touches =
        wits_geometry_blocks(level, (wits_vec3){at.x, low, at.z}, (wits_vec3){at.x, high, at.z}) ||
        (a->before.frame == 0 && wits_geometry_blocks(level, (wits_vec3){was.x, was.y + lift, was.z}, middle));
    for (int i = 0; i < SPOKES && !touches; i++) {
        const wits_vec3 out = wits_heading_direction(360.0f * (float)i / SPOKES);
        const wits_vec3 foot = {at.x + out.x * (info->radius - SKIN), low, at.z + out.z * (info->radius - SKIN)};
        const wits_vec3 head = {foot.x, high, foot.z};
        touches = wits_geometry_blocks(level, middle, foot) || wits_geometry_blocks(level, middle, head) ||
                  wits_geometry_blocks(level, foot, head);
    }
    return touches;
}

/* Out of the water, or where the water is too shallow to hold it. */
static bool beaches(const sandbox *game, const sandbox_actor *a, const wits_entity_info *info)
{
    const wits_geometry *level = wits_pack_geometry(game->def.pack);
    const wits_triangles triangles = wits_pack_triangles(game->def.pack);
    const wits_vec3 at = a->pose.position;
    float surface;
    wits_get_water_level(game->world, &surface);
    const float needed = info->medium == WITS_MEDIUM_SURFACE ? info->draught : info->height;
    const float keel = fminf(at.y, surface - needed) + SKIN;
    wits_hit hit;
    if (at.y > surface + SKIN)
        return true;
    if (!wits_geometry_cast(level, (wits_vec3){at.x, keel, at.z}, (wits_vec3){at.x, keel + 1e4f, at.z}, &hit))
        return false;
    /* What is over its keel must be a roof, and not the top of the ground. */
    const uint32_t *corners = triangles.indices + (size_t)3 * hit.triangle;
    const wits_vec3 p = triangles.vertices[corners[0]], q = triangles.vertices[corners[1]],
                    r = triangles.vertices[corners[2]];
    return (q.z - p.z) * (r.x - p.x) - (q.x - p.x) * (r.z - p.z) > 0;
}

void sandbox_watch_contact(sandbox *game)
{
    for (uint32_t i = 0; (game->watched[SANDBOX_SCRAPES] || game->watched[SANDBOX_BEACHES]) && i < game->actor_count;
         i++) {
        const sandbox_actor *a = &game->actors[i];
        wits_entity_info info;
        wits_movement movement;
        if (wits_get_info(game->world, a->entity, &info) != WITS_OK || info.medium == WITS_MEDIUM_LAND ||
            (wits_get_movement(game->world, a->entity, &movement) == WITS_OK && movement.medium == WITS_MEDIUM_LAND))
            continue;
        if (game->watched[SANDBOX_SCRAPES] && scrapes(wits_pack_geometry(game->def.pack), a, &info))
            sandbox_happen(game, SANDBOX_SCRAPES, i, WITS_NO_INDEX, 0);
        if (game->watched[SANDBOX_BEACHES] && info.medium != WITS_MEDIUM_AIR && beaches(game, a, &info))
            sandbox_happen(game, SANDBOX_BEACHES, i, WITS_NO_INDEX, 0);
    }
}
