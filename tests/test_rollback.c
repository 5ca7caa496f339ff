/* Two peers of a game that hear of each other's inputs late, and roll back on every frame. */
#include "support/program.h"
#include "support/worlds.h"

#include "debug/bytes.h"
#include "wits/wits.h"

#include <stdlib.h>

static const char DATA[] = "include: <casts>/squad.yaml\n"
                           "actions: {count_up: {state: 4}}\n"
                           "events: {rung: number}\n"
                           "archetypes:\n"
                           "  bell: {brain: {repeat: forever, do: count_up}, facts: {health: 0}}\n"
                           "level:\n"
                           "  boxes:\n"
                           "    - {from: [-22, -0.5, -15], to: [22, 0, 15]}\n"
                           "    - {from: [3, 0, 0], to: [3.6, 1.1, 4]}\n"
                           "    - {from: [9, 0, -3], to: [9.6, 1.1, 1]}\n"
                           "  occluders: [{name: crates, from: [-1, 0, -2], to: [0.2, 2, 2], blocks: true}]\n"
                           "cast:\n"
                           "  left: {archetype: intruder, at: [-10, 0, -4]}\n"
                           "  right: {archetype: intruder, at: [-10, 0, 4]}\n"
                           "  bell: {archetype: bell}\n"
                           "  squad: {archetype: rifleman, at: [14, 0, 0], facing: -90, count: 5, spread: 4}\n";

enum {
    FRAMES = 1200,
    LATE = 8, /* ticks */
    ACTORS = 8,
    ROOM = 1 << 18
};

typedef struct peer {
    wits_world *world;
    test_memory memory;
    wits_entity actors[ACTORS];
    int player;    /* whose inputs it has at once; -1 for both */
    bool has_door; /* that cuts the navmesh */
    int slips_at;  /* the tick in which it has a bug, or 0 */
    char *snapshots[LATE + 1];
    size_t sizes[LATE + 1];
    uint64_t hashes[FRAMES + 1]; /* as each tick was last played */
    uint32_t rung, wrong_guesses;
    wd_bytes recording;
} peer;

static wits_status count_up(void *user, wits_call *call)
{
    (void)user;
    uint32_t *count = wits_call_state(call, sizeof *count);
    *count += 1 + (uint32_t)wits_call_get(call, "health").as.number;
    return *count < 20                                                                                 ? WITS_RUNNING
           : wits_call_emit(call, "rung", (wits_value[]){wits_number_value((float)*count)}) == WITS_OK ? WITS_SUCCESS
                                                                                                       : WITS_FAILURE;
}

static float heading_of(int player, int tick)
{
    return (float)(wits_hash_bytes((uint64_t)player, &(int){tick / 5}, sizeof(int)) % 360);
}

/* The other player's input is guessed to be the last that is known. */
static void play_tick(peer *p, int tick, int known_to)
{
    int buttons = 0;
    for (int player = 0; player < 2; player++) {
        const float heading = heading_of(player, player == p->player || tick <= known_to ? tick : known_to);
        wits_pose pose;
        assert_ok(wits_get_pose(p->world, p->actors[player], &pose));
        assert_ok(wits_motor_move(p->world, p->actors[player], &(wits_input){.move = wits_heading_direction(heading)},
                                  1.0f / 30, &pose));
        assert_ok(wits_set_pose(p->world, p->actors[player], &pose));
        buttons += heading > 300;
    }
    assert_ok(wits_set_number(p->world, p->actors[2], "health", (float)buttons));
    assert_ok(wits_switch_fixture(p->world, wits_find_fixture(p->world, "crates"), !p->has_door || buttons == 0));
    if (tick == p->slips_at)
        assert_ok(wits_set_number(p->world, p->actors[5], "grenades", 2));
    assert_ok(wits_step(p->world, 1.0 / 30));
    assert_ok(wits_move_bodies(p->world, p->actors + 3, NULL, ACTORS - 3, 1.0f / 30));
    p->rung += test_count_events(p->world, WITS_EVENT_EMITTED, NULL);
    p->wrong_guesses += p->hashes[tick] != 0 && p->hashes[tick] != wits_hash(p->world);
    p->hashes[tick] = wits_hash(p->world);
}

static void keep(peer *p, int tick)
{
    const size_t calls = p->memory.calls;
    assert_ok(wits_snapshot(p->world, p->snapshots[tick % (LATE + 1)], ROOM, &p->sizes[tick % (LATE + 1)]));
    assert_int_equal(p->memory.calls, calls);
}

/* Returns the last frame in which a restore allocated, or 0. */
static int play(peer *p, int frames, bool recorded)
{
    static const char *const names[ACTORS] = {"left", "right", "bell", "squad", "squad", "squad", "squad", "squad"};
    wits_world_def def = test_world_def(test_pack(DATA));
    def.allocator = test_allocator(&p->memory);
    p->world = wits_world_create(&def, NULL);
    assert_ok(wits_bind_action(p->world, &(wits_action_def){sizeof(wits_action_def), "count_up", count_up, count_up}));
    for (uint32_t i = 0; i < ACTORS; i++)
        p->actors[i] = wits_spawn_cast(p->world, names[i], i < 3 ? 0 : i - 3);
    for (int i = 0; i <= LATE; i++)
        p->snapshots[i] = test_keep(malloc(ROOM), free);
    if (recorded)
        assert_ok(wits_start_recording(p->world, test_keep_bytes, &p->recording));
    keep(p, 0);
    int allocating = 0;
    for (int frame = 1; frame <= frames; frame++) {
        const int from = p->player < 0 ? frame - 1 : frame > LATE ? frame - LATE - 1 : 0;
        const size_t calls = p->memory.calls;
        if (p->player >= 0)
            assert_ok(wits_restore(p->world, p->snapshots[from % (LATE + 1)], p->sizes[from % (LATE + 1)]));
        allocating = p->memory.calls != calls ? frame : allocating;
        for (int tick = from + 1; tick <= frame; tick++) {
            play_tick(p, tick, p->player < 0 || frame == frames ? frame : frame - LATE);
            keep(p, tick);
        }
    }
    wits_world_destroy(p->world);
    if (recorded)
        test_keep(p->recording.data, free);
    return allocating;
}

TEST(peers_that_roll_back_eight_ticks_on_every_frame_match_the_straight_run)
{
    for (int has_door = 0; has_door < 2; has_door++) {
        static peer straight, late;
        straight = (peer){.player = -1, .has_door = has_door};
        play(&straight, FRAMES, false);
        assert_true(straight.rung > 10);
        for (int player = 0; player < 2; player++) {
            late = (peer){.player = player, .has_door = has_door};
            assert_in_range(play(&late, FRAMES, false), 0, has_door ? FRAMES / 2 : 0);
            assert_true(late.wrong_guesses > FRAMES);
            assert_memory_equal(late.hashes, straight.hashes, sizeof straight.hashes);
        }
    }
}

TEST(a_mismatch_is_named_by_its_first_tick_agent_and_field)
{
    static peer peers[3] = {{.player = 0}, {.player = 1}, {.player = 1, .slips_at = 37}};
    for (int i = 0; i < 3; i++) {
        play(&peers[i], 60, true);
        test_write_bytes(test_format("%d.rec", i), peers[i].recording.data, peers[i].recording.size);
    }
    assert_contains(test_shell_ending(0, "wits diff 0.rec 1.rec").out, "the same in the 60 ticks");
    assert_string_equal(test_shell_ending(1, "wits diff 0.rec 2.rec").out,
                        "they part at tick 37, in squad#3's grenades\n  0.rec: 0.0\n  2.rec: 2.0\n");
    assert_contains(test_shell_ending(1, "wits diff 0.rec 2.rec --json").out,
                    "\"agent\": \"squad#3\", \"field\": \"grenades\"");
}

TEST(any_difference_of_two_worlds_is_found)
{
    const wits_pack *pack = test_pack(DATA);
    wits_world *worlds[] = {test_world_of(pack), test_world_of(pack)};
    wits_difference d;
    wits_entity guard = 0;
    for (int i = 0; i < 2; i++)
        guard = wits_spawn_cast(worlds[i], "squad", 0);
    assert_false(wits_find_difference(worlds[0], worlds[1], &d));
    assert_ok(wits_switch_fixture(worlds[1], wits_find_fixture(worlds[1], "crates"), false));
    assert_true(wits_find_difference(worlds[0], worlds[1], &d));
    assert_true(d.entity == 0 && strcmp(d.field, "fixtures") == 0);
    assert_ok(wits_set_possessed(worlds[1], guard, true));
    assert_true(wits_find_difference(worlds[0], worlds[1], &d));
    assert_true(d.entity == guard && strcmp(d.field, "agent.possessed") == 0);
    test_put(worlds[1], guard, 1, 2);
    assert_true(wits_find_difference(worlds[0], worlds[1], &d));
    assert_true(strcmp(d.field, "position") == 0 && d.values[1].as.vector.z == 2);
    assert_ok(wits_despawn(worlds[0], guard));
    assert_true(wits_find_difference(worlds[0], worlds[1], &d));
    assert_true(d.entity == guard && strcmp(d.field, "existence") == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(peers_that_roll_back_eight_ticks_on_every_frame_match_the_straight_run),
        cmocka_unit_test(a_mismatch_is_named_by_its_first_tick_agent_and_field),
        cmocka_unit_test(any_difference_of_two_worlds_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
