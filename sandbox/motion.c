/* Moving the bodies, and what a scenario can expect of how they move. */
#include "sandbox/game.h"

#include <math.h>

static const float OVERLAP = 0.05f; /* metres */
static const float MOVING = 0.05f;  /* metres a second */
static const float TWITCH = 45;     /* degrees a second of turning that count */
static const float WOBBLE_FADE = 4; /* reversals of that a second that are still natural */

enum {
    BATCH = 512 /* inputs that one job reads */
};

void sandbox_read_watched(sandbox *game)
{
    const wits_pack *pack = game->def.pack;
    const uint32_t list = sandbox_item(pack, WITS_DATA_ROOT, "expect");
    for (uint32_t i = 0; i < 2 * game->verdict_count; i++) {
        const wits_data phrase =
            sandbox_data(pack, wits_data_at(pack, list, i / 2), i % 2 ? "happens" : "never_happens");
        if (phrase.present && phrase.value.as.number >= 0 && phrase.value.as.number < SANDBOX_HAPPENING_COUNT)
            game->watched[(uint32_t)phrase.value.as.number] = true;
    }
}

void sandbox_carry_frames(sandbox *game)
{
    const wits_pack *pack = game->def.pack;
    const uint32_t table = sandbox_item(pack, WITS_DATA_ROOT, "rules.frames");
    for (uint32_t i = 0; i < wits_data_get(pack, table).count; i++) {
        const wits_data entry = wits_data_get(pack, wits_data_at(pack, table, i));
        for (const sandbox_actor *a = game->actors; a < game->actors + game->actor_count; a++)
            if (a->cast == entry.key && a->member == 0 && a->present)
                sandbox_expect_ok(game, table,
                                  wits_set_frame(game->world,
                                                 (uint32_t)fminf(fmaxf(entry.value.as.number, 0), WITS_MAX_FRAMES),
                                                 a->pose.position, a->pose.forward, (wits_vec3){0, 1, 0}));
    }
    for (uint32_t i = 0; table != WITS_NO_INDEX && i < game->actor_count; i++)
        wits_get_world_pose(game->world, game->actors[i].entity, &game->actors[i].pose);
}

static void move_alone(sandbox *game, uint32_t actor)
{
    sandbox_actor *a = &game->actors[actor];
    if (!a->bodiless) {
        if (a->driven)
            sandbox_obey_hand(game, actor);
        else
            wits_get_input(game->world, a->entity, &a->input);
        if (game->def.filter_input)
            game->def.filter_input(game->def.user, actor, &a->input);
        wits_get_pose(game->world, a->entity, &a->before);
        a->before = a->before.frame == 0 ? a->pose : a->before;
        wits_pose pose = a->before;
        wits_motor_move(game->world, a->entity, &a->input, 1.0f / (float)game->plan.rate, &pose);
        sandbox_expect_ok(game, WITS_NO_INDEX, wits_set_pose(game->world, a->entity, &pose));
    }
    wits_get_world_pose(game->world, a->entity, &a->pose);
}

/* Those who only obey their own input, on the world's ground, are moved by one call. */
static bool marches(const sandbox *game, const sandbox_actor *a)
{
    return a->present && !a->bodiless && !a->driven && !game->def.filter_input && a->before.frame == 0;
}

typedef struct reading {
    sandbox *game;
    uint32_t count;
} reading;

static void read_batch(void *context, uint32_t index)
{
    const reading *r = context;
    const uint32_t first = index * BATCH;
    wits_get_inputs(r->game->world, r->game->marchers + first, r->game->inputs + first,
                    r->count - first < BATCH ? r->count - first : BATCH);
}

static void read_inputs(sandbox *game, uint32_t count)
{
    const wits_tasks *tasks = &game->def.tasks;
    if (tasks->parallel_for && count > BATCH)
        tasks->parallel_for(tasks->user, (count + BATCH - 1) / BATCH, read_batch, &(reading){game, count});
    else
        wits_get_inputs(game->world, game->marchers, game->inputs, count);
}

void sandbox_move(sandbox *game)
{
    uint32_t count = 0, others = 0;
    for (const sandbox_actor *a = game->actors; a < game->actors + game->actor_count; a++)
        if (marches(game, a))
            game->marchers[count++] = a->entity;
        else
            others += a->present;
    const double start = sandbox_now(game);
    read_inputs(game, count);
    if (count > 0)
        sandbox_expect_ok(
            game, WITS_NO_INDEX,
            wits_move_bodies(game->world, game->marchers, game->poses, count, 1.0f / (float)game->plan.rate));
    for (uint32_t i = 0; others > 0 && i < game->actor_count; i++)
        if (game->actors[i].present && !marches(game, &game->actors[i]))
            move_alone(game, i);
    game->library_seconds += sandbox_now(game) - start;
    for (sandbox_actor *a = game->actors + game->actor_count; count > 0; count--) {
        while ((--a)->entity != game->marchers[count - 1])
            continue;
        const wits_pose *pose = &game->poses[count - 1];
        a->input = game->inputs[count - 1];
        a->before = pose->frame == 0 ? a->pose : *pose;
        a->pose = *pose;
        if (pose->frame != 0)
            wits_get_world_pose(game->world, a->entity, &a->pose);
    }
}

wits_result sandbox_teleport(sandbox *game, uint32_t actor, wits_vec3 to)
{
    sandbox_actor *a = &game->actors[actor];
    wits_pose pose = a->pose;
    pose.position = to;
    const wits_result result = wits_set_pose(game->world, a->entity, &pose);
    a->pose = result == WITS_OK ? pose : a->pose;
    return result;
}

static void watch_heading(sandbox *game, uint32_t actor, const wits_pose *now)
{
    sandbox_actor *a = &game->actors[actor];
    const float turn =
        (a->before.forward.z * now->forward.x - a->before.forward.x * now->forward.z) * 57.3f * (float)game->plan.rate;
    a->wobble = fmaxf(a->wobble - WOBBLE_FADE / (float)game->plan.rate, 0);
    if (fabsf(turn) < TWITCH)
        return;
    a->wobble += turn * a->last_turn < 0 ? 1.0f : 0.0f;
    a->last_turn = turn;
    if (a->wobble > 3) {
        sandbox_happen(game, SANDBOX_JITTERS, actor, WITS_NO_INDEX, 0);
        a->wobble = 0;
    }
}

/* Each pair is found by the wider of the two, and both are told. */
static void watch_overlaps(sandbox *game, uint32_t actor, const wits_entity_info *own)
{
    const wits_vec3 at = game->actors[actor].pose.position;
    for (uint32_t i = 0; i < game->actor_count; i++) {
        const wits_vec3 to = game->actors[i].pose.position;
        const float apart = sqrtf((to.x - at.x) * (to.x - at.x) + (to.z - at.z) * (to.z - at.z));
        wits_entity_info other;
        if (i != actor && apart < 2 * own->radius &&
            wits_get_info(game->world, game->actors[i].entity, &other) == WITS_OK &&
            apart < own->radius + other.radius - OVERLAP && to.y - at.y < own->height && at.y - to.y < other.height &&
            other.radius > 0 && other.radius <= own->radius) {
            sandbox_happen(game, SANDBOX_OVERLAPS, actor, i, 0);
            if (other.radius < own->radius)
                sandbox_happen(game, SANDBOX_OVERLAPS, i, actor, 0);
        }
    }
}

/* Whether a game with no motor to hold it would have let the body leave the mesh. */
static bool strays(const sandbox *game, const sandbox_actor *a, const wits_entity_info *info)
{
    const wits_navmesh *mesh = wits_world_navmesh(game->world, wits_pack_text(game->def.pack, info->archetype), 0);
    const float stride = a->input.speed / (float)game->plan.rate;
    const wits_vec3 from = a->before.position,
                    to = {from.x + a->input.move.x * stride, from.y, from.z + a->input.move.z * stride};
    wits_movement movement;
    wits_nav_point at;
    if (!mesh || a->before.frame != 0 || wits_get_movement(game->world, a->entity, &movement) != WITS_OK ||
        movement.progress == WITS_CROSSING)
        return false;
    return !wits_navmesh_locate(mesh, to, WITS_SNAP_DISTANCE, &at) ||
           fabsf(at.position.x - to.x) + fabsf(at.position.z - to.z) > 2 * OVERLAP;
}

static bool is_moving(wits_vec3 v)
{
    return v.x * v.x + v.y * v.y + v.z * v.z > MOVING * MOVING;
}

void sandbox_watch_motion(sandbox *game)
{
    const bool *watched = game->watched;
    if (!watched[SANDBOX_MOVES] && !watched[SANDBOX_STOPS] && !watched[SANDBOX_JITTERS] && !watched[SANDBOX_OVERLAPS] &&
        !watched[SANDBOX_STRAYS])
        return;
    for (uint32_t i = 0; i < game->actor_count; i++) {
        const sandbox_actor *a = &game->actors[i];
        wits_entity_info info;
        wits_pose now;
        if (!a->present || a->bodiless || wits_get_info(game->world, a->entity, &info) != WITS_OK ||
            wits_get_pose(game->world, a->entity, &now) != WITS_OK)
            continue;
        if (watched[SANDBOX_MOVES] && is_moving(now.velocity))
            sandbox_happen(game, SANDBOX_MOVES, i, WITS_NO_INDEX, 0);
        if (watched[SANDBOX_STOPS] && is_moving(a->before.velocity) && !is_moving(now.velocity))
            sandbox_happen(game, SANDBOX_STOPS, i, WITS_NO_INDEX, 0);
        if (watched[SANDBOX_JITTERS])
            watch_heading(game, i, &now);
        if (watched[SANDBOX_OVERLAPS] && info.radius > 0)
            watch_overlaps(game, i, &info);
        if (watched[SANDBOX_STRAYS] && strays(game, a, &info))
            sandbox_happen(game, SANDBOX_STRAYS, i, WITS_NO_INDEX, 0);
    }
}
