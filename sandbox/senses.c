/* What the sandbox's game gives the senses: trails, bumps, doors, and the stimuli of abilities and cues. */
#include "sandbox/game.h"

#include <math.h>

static wits_entity entity_of(const sandbox *game, uint32_t actor)
{
    return actor == WITS_NO_INDEX ? 0 : game->actors[actor].entity;
}

void sandbox_emit(sandbox *game, uint32_t item, const char *kind, uint32_t source, uint32_t target, const wits_vec3 *at,
                  float scale)
{
    wits_stimulus stimulus;
    wits_stimulus_defaults(&stimulus, sizeof stimulus);
    stimulus.kind = kind;
    stimulus.source = entity_of(game, source);
    stimulus.target = entity_of(game, target);
    stimulus.scale = scale;
    if (at)
        stimulus.place = (wits_place){*at, 0};
    if (*kind && scale > 0 && !wits_emit_stimulus(game->world, &stimulus))
        sandbox_expect_ok(game, item, (wits_result)wits_world_error(game->world)->result);
}

wits_vec3 sandbox_landing(const sandbox *game, uint32_t actor, float distance)
{
    const wits_geometry *level = wits_pack_geometry(game->def.pack);
    const wits_pose *pose = &game->actors[actor].pose;
    const wits_vec3 hand = {pose->position.x, pose->position.y + 1.5f, pose->position.z};
    wits_hit hit;
    if (wits_geometry_cast(
            level, hand, (wits_vec3){hand.x + pose->forward.x * distance, hand.y, hand.z + pose->forward.z * distance},
            &hit))
        distance = fmaxf(distance * hit.fraction - 0.5f, 0);
    const wits_vec3 above = {hand.x + pose->forward.x * distance, hand.y, hand.z + pose->forward.z * distance};
    return wits_geometry_cast(level, above, (wits_vec3){above.x, above.y - 100, above.z}, &hit)
               ? hit.point
               : (wits_vec3){above.x, pose->position.y, above.z};
}

static void leave_trails(sandbox *game)
{
    const wits_pack *pack = game->def.pack;
    const uint32_t table = sandbox_item(pack, WITS_DATA_ROOT, "rules.trails");
    const uint64_t tick = wits_world_get_info(game->world).tick;
    for (uint32_t i = 0; i < wits_data_get(pack, table).count; i++) {
        const uint32_t item = wits_data_at(pack, table, i);
        const uint32_t every = sandbox_ticks(
            game->plan.rate, sandbox_number(game, sandbox_item(pack, item, "every"), WITS_NO_INDEX, 0.5f));
        for (uint32_t actor = 0; actor < game->actor_count; actor++)
            if (game->actors[actor].present && !game->actors[actor].bodiless &&
                (every == 0 || (tick + actor) % every == 0) &&
                sandbox_number(game, sandbox_item(pack, item, "when"), actor, 1) != 0)
                sandbox_emit(game, item, wits_pack_text(pack, wits_data_get(pack, item).key), actor, WITS_NO_INDEX,
                             NULL, sandbox_number(game, sandbox_item(pack, item, "scale"), actor, 1));
    }
}

static float distance_between(wits_vec3 a, wits_vec3 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

/* Whoever walks into another is the source. */
static void report_bumps(sandbox *game)
{
    const uint32_t item = sandbox_item(game->def.pack, WITS_DATA_ROOT, "rules.bump");
    wits_entity_info own, other;
    float widest = 0;
    for (uint32_t i = 0; item != WITS_NO_INDEX && i < game->actor_count; i++)
        if (wits_get_info(game->world, game->actors[i].entity, &own) == WITS_OK)
            widest = fmaxf(widest, own.radius);
    for (uint32_t i = 0; item != WITS_NO_INDEX && i < game->actor_count; i++) {
        const wits_pose *pose = &game->actors[i].pose;
        if ((pose->velocity.x == 0 && pose->velocity.z == 0) ||
            wits_get_info(game->world, game->actors[i].entity, &own) != WITS_OK)
            continue;
        for (uint32_t k = 0; k < game->actor_count; k++) {
            const wits_vec3 at = game->actors[k].pose.position;
            if (fabsf(at.x - pose->position.x) > 2 * widest || fabsf(at.z - pose->position.z) > 2 * widest)
                continue;
            const wits_vec3 before = {pose->position.x - pose->velocity.x / (float)game->plan.rate, pose->position.y,
                                      pose->position.z - pose->velocity.z / (float)game->plan.rate};
            if (k != i && wits_get_info(game->world, game->actors[k].entity, &other) == WITS_OK && other.radius > 0 &&
                distance_between(pose->position, at) <= own.radius + other.radius &&
                distance_between(before, at) > own.radius + other.radius)
                sandbox_emit(game, item, wits_data_get(game->def.pack, item).text, i, k, NULL, 1);
        }
    }
}

static void swing_doors(sandbox *game)
{
    const wits_pack *pack = game->def.pack;
    const uint32_t list = sandbox_item(pack, WITS_DATA_ROOT, "rules.doors");
    for (uint32_t i = 0; i < wits_data_get(pack, list).count; i++) {
        const wits_handle handle =
            wits_find_fixture(game->world, wits_data_get(pack, wits_data_at(pack, list, i)).text);
        wits_fixture door;
        wits_fixture_defaults(&door, sizeof door);
        wits_get_fixture(game->world, handle, &door);
        const wits_vec3 sill = {door.position.x, door.position.y - door.half_size.y, door.position.z};
        bool shut = true;
        for (const sandbox_actor *a = game->actors; a < game->actors + game->actor_count; a++) {
            wits_movement movement = {0};
            wits_get_movement(game->world, a->entity, &movement);
            const bool near = a->present && distance_between(a->pose.position, sill) <=
                                                fmaxf(door.half_size.x, door.half_size.z) + 0.5f;
            shut &= movement.link_fixture != handle && !(near && !(door.blocks && door.active));
        }
        sandbox_expect_ok(game, list, wits_switch_fixture(game->world, handle, shut));
    }
}

void sandbox_stir(sandbox *game)
{
    leave_trails(game);
    report_bumps(game);
    swing_doors(game);
}
