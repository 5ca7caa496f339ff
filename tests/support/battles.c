#include "support/battles.h"

#include <stdlib.h>
#include <string.h>

const char *test_battle_data(const char *map, const char *cast, const char *rest)
{
    char *ground = test_keep(
        strdup(map ? map
                   : "............,............,............,............,............,............,............"),
        free);
    char *heights = test_keep(strdup(ground), free);
    for (size_t i = 0; ground[i]; i++) {
        const bool raised = ground[i] >= '0' && ground[i] <= '9';
        heights[i] = raised || ground[i] == ',' ? ground[i] : 'x';
        ground[i] = raised ? '.' : ground[i] == '*' ? '"' : ground[i];
    }
    const char *rows = "";
    for (const char *row = strtok(ground, ","); row; row = strtok(NULL, ","))
        rows = test_format("%s%s%s", rows, *rows ? "', '" : "", row);
    return test_format("include: " WITS_ROOT "/scenarios/casts/warbands.yaml\n"
                       "board:\n"
                       "  map: ['%s']\n  heights: [%s]\n"
                       "cast: {%s}\n"
                       "archetypes:\n  post: {extends: unit, faction: company, facts: {health: 1000}}\n%s\n",
                       rows, heights, cast, rest);
}

const wits_pack *test_battle(const char *map, const char *cast, const char *rest)
{
    return test_pack(test_battle_data(map, cast, rest));
}

sandbox *test_first_order(const wits_pack *pack, uint64_t seed, const char *who)
{
    sandbox *game = test_sandbox_of(&(sandbox_def){pack, seed});
    const wits_entity entity = test_actor(game, who)->entity;
    assert_ok(wits_set_trace(sandbox_world(game), entity, WITS_TRACE_ALL));
    while (test_number(sandbox_world(game), entity, "turn") == 0) {
        assert_false(sandbox_is_over(game));
        test_play(game, 1);
    }
    return game;
}

float test_traced_score(const wits_world *world, const char *option)
{
    float best = 0;
    wits_event record;
    for (uint32_t i = 0; wits_get_trace(world, i, &record); i++)
        if (record.type == WITS_TRACE_SCORED && record.name == wits_name_of(option) && record.value.as.vector.x > best)
            best = record.value.as.vector.x;
    return best;
}

uint32_t test_fight(sandbox *game, uint32_t last_round, const char *phrase)
{
    uint32_t found = 0;
    while (!sandbox_is_over(game) && wits_world_get_info(sandbox_world(game)).time <= (uint64_t)last_round * 1000000) {
        test_play(game, 1);
        uint32_t count;
        const sandbox_happening *happenings = sandbox_happenings(game, &count);
        char text[200];
        for (uint32_t i = 0; i < count; i++)
            found += strcmp(sandbox_describe(game, &happenings[i], text, sizeof text), phrase) == 0;
    }
    return found;
}

uint32_t test_seeds_with(const wits_pack *pack, uint32_t seeds, uint32_t last_round, const char *phrase)
{
    uint32_t found = 0;
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        wits_error error;
        sandbox *game = sandbox_create(&(sandbox_def){pack, seed}, &error);
        if (!game)
            fail_msg("%s", error.message);
        found += test_fight(game, last_round, phrase) > 0;
        sandbox_destroy(game);
    }
    return found;
}

static void destroy_board(void *board)
{
    wits_board_destroy(board);
}

static const wits_board *board_of(const sandbox *game, wits_board_def *def)
{
    wits_board_defaults(def, sizeof *def);
    assert_ok(wits_get_board(sandbox_world(game), def));
    return test_keep(wits_board_create(def, NULL), destroy_board);
}

uint32_t test_cell_of(const sandbox *game, const char *who)
{
    wits_board_def def;
    const uint32_t cell = wits_board_cell_at(board_of(game, &def), test_actor(game, who)->pose.position);
    return cell % def.width * 100 + cell / def.width;
}

wits_cell test_ground_of(const sandbox *game, const char *who)
{
    wits_board_def def;
    const uint32_t cell = wits_board_cell_at(board_of(game, &def), test_actor(game, who)->pose.position);
    return def.cells[cell];
}

uint32_t test_steps_between(const sandbox *game, const char *one, const char *other)
{
    wits_board_def def;
    const wits_board *board = board_of(game, &def);
    return wits_board_steps(board, wits_board_cell_at(board, test_actor(game, one)->pose.position),
                            wits_board_cell_at(board, test_actor(game, other)->pose.position));
}
