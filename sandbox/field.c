/* The board of a battle as it really is: where units start, walk and are pushed. */
#include "sandbox/game.h"

#include <stdlib.h>

static const float ROUNDING = 1e-4f;

static uint32_t size_of(const sandbox_field *field)
{
    return field->def.width * field->def.height;
}

static void refuse(sandbox *game, const char *message)
{
    sandbox_fail(game, sandbox_item(game->def.pack, WITS_DATA_ROOT, "rules.battle"), WITS_ERROR_DATA, message);
}

void sandbox_open_field(sandbox *game)
{
    sandbox_field *field = &game->field;
    game->turn->actor = WITS_NO_INDEX;
    wits_board_defaults(&field->def, sizeof field->def);
    if (wits_get_board(game->world, &field->def) != WITS_OK) {
        refuse(game, "a battle needs a 'board' with a 'map'");
        return;
    }
    field->costs = calloc(size_of(field), sizeof *field->costs);
    field->path = calloc(size_of(field), sizeof *field->path);
    field->board = field->costs && field->path ? wits_board_create(&field->def, NULL) : NULL;
    field->def.cells = NULL;
    if (!field->board)
        sandbox_fail(game, WITS_NO_INDEX, WITS_ERROR_MEMORY, "out of memory");
}

void sandbox_close_field(sandbox *game)
{
    wits_board_destroy(game->field.board);
    free(game->field.costs);
    free(game->field.path);
}

uint32_t sandbox_cell_of(const sandbox *game, uint32_t actor)
{
    return wits_board_cell_at(game->field.board, game->actors[actor].pose.position);
}

static void put(sandbox *game, uint32_t actor, uint32_t cell)
{
    sandbox_actor *a = &game->actors[actor];
    a->pose.position = wits_board_position(game->field.board, cell);
    sandbox_expect_ok(game, WITS_NO_INDEX, wits_set_pose(game->world, a->entity, &a->pose));
}

static wits_occupant regard(const sandbox *game, uint32_t actor, uint32_t other)
{
    return other != WITS_NO_INDEX && game->fighters[other].faction == game->fighters[actor].faction ? WITS_FRIEND
                                                                                                    : WITS_FOE;
}

/* Who besides an actor is in a cell. */
static wits_occupant occupant_of(const sandbox *game, uint32_t actor, uint32_t cell)
{
    for (uint32_t i = 0; i < game->actor_count; i++)
        if (i != actor && game->actors[i].present && sandbox_cell_of(game, i) == cell)
            return regard(game, actor, i);
    return WITS_NOBODY;
}

void sandbox_deploy(sandbox *game, uint32_t actor)
{
    sandbox_field *field = &game->field;
    wits_entity_info info;
    wits_get_info(game->world, game->actors[actor].entity, &info);
    game->fighters[actor] = (sandbox_fighter){info.faction, false};
    uint32_t nearest = WITS_NO_INDEX;
    wits_board_clear_occupants(field->board);
    if (wits_board_reach(field->board, sandbox_cell_of(game, actor), 1e6f, field->costs) == WITS_OK)
        for (uint32_t i = 0; i < size_of(field); i++)
            if (field->costs[i] >= 0 && (nearest == WITS_NO_INDEX || field->costs[i] < field->costs[nearest]) &&
                occupant_of(game, actor, i) == WITS_NOBODY)
                nearest = i;
    if (nearest == WITS_NO_INDEX)
        refuse(game, "one of the cast starts off the board, or with no free cell in reach");
    else
        put(game, actor, nearest);
}

static void mark_truth(sandbox *game, uint32_t actor)
{
    wits_board_clear_occupants(game->field.board);
    for (uint32_t i = 0; i < game->actor_count; i++)
        if (i != actor && game->actors[i].present)
            wits_board_set_occupant(game->field.board, sandbox_cell_of(game, i), regard(game, actor, i));
}

static void mark_belief(sandbox *game, uint32_t actor)
{
    wits_board *board = game->field.board;
    wits_board_clear_occupants(board);
    wits_memory known;
    for (uint32_t i = 0; wits_get_memory(game->world, game->actors[actor].entity, i, &known); i++)
        if (known.detected && !known.fallen)
            wits_board_set_occupant(board, wits_board_cell_at(board, known.position),
                                    regard(game, actor, sandbox_find_actor(game, known.entity)));
}

static bool is_in_zone(const sandbox *game, uint32_t actor, uint32_t cell)
{
    for (uint32_t i = 0; i < game->actor_count; i++)
        if (game->actors[i].present && regard(game, actor, i) == WITS_FOE &&
            wits_board_steps(game->field.board, sandbox_cell_of(game, i), cell) == 1)
            return true;
    return false;
}

/* It sets out by the way that it believes best, so it walks into an ambush and not round it. */
wits_reason sandbox_walk(sandbox *game, uint32_t actor, wits_vec3 place)
{
    sandbox_field *field = &game->field;
    const uint32_t from = sandbox_cell_of(game, actor);
    mark_belief(game, actor);
    double cost;
    const uint32_t count = wits_board_path(field->board, from, wits_board_cell_at(field->board, place), field->path,
                                           size_of(field), &cost);
    if (count == 0)
        return WITS_REASON_UNREACHABLE;
    mark_truth(game, actor);
    wits_board_reach(field->board, from, game->turn->points + ROUNDING, field->costs);
    field->walker = actor;
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t cell = field->path[i];
        if (field->costs[cell] >= 0)
            field->walked = i;
        else if (!field->def.pass_friends || occupant_of(game, actor, cell) != WITS_FRIEND)
            break;
        if (field->def.zone_stops && is_in_zone(game, actor, cell))
            break;
    }
    const wits_reason shortfall =
        cost > (double)(game->turn->points + ROUNDING) ? WITS_REASON_TOO_COSTLY : WITS_REASON_OCCLUDED;
    const float left = game->turn->points - field->costs[field->path[field->walked]];
    game->turn->points = left > 0 ? left : 0;
    put(game, actor, field->path[field->walked]);
    return field->walked + 1 == count ? WITS_REASON_NONE : shortfall;
}

bool sandbox_get_footstep(const sandbox *game, uint32_t index, uint32_t *actor, wits_vec3 *position)
{
    if (index >= game->field.walked)
        return false;
    *actor = game->field.walker;
    *position = wits_board_position(game->field.board, game->field.path[index + 1]);
    return true;
}

/* Straight back if it can be, and else to one side of that. */
bool sandbox_push(sandbox *game, uint32_t actor, uint32_t victim)
{
    wits_board *board = game->field.board;
    const uint32_t from = sandbox_cell_of(game, actor), at = sandbox_cell_of(game, victim);
    const wits_vec3 origin = wits_board_position(board, from);
    uint32_t near[8], best = WITS_NO_INDEX;
    float farthest = 0;
    wits_board_clear_occupants(board);
    for (uint32_t i = 0, count = wits_board_neighbours(board, at, near); i < count; i++) {
        const wits_vec3 p = wits_board_position(board, near[i]);
        const float away = (p.x - origin.x) * (p.x - origin.x) + (p.z - origin.z) * (p.z - origin.z);
        if (away > farthest && wits_board_steps(board, from, near[i]) > wits_board_steps(board, from, at) &&
            occupant_of(game, victim, near[i]) == WITS_NOBODY &&
            wits_board_path(board, at, near[i], NULL, 0, NULL) == 2) {
            best = near[i];
            farthest = away;
        }
    }
    if (best != WITS_NO_INDEX)
        put(game, victim, best);
    return best != WITS_NO_INDEX;
}
