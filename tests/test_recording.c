/* A game that uses every kind of callback and call is recorded, and replayed without it. */
#include "support/program.h"
#include "support/worlds.h"

#include "cli/tools/pool.h"
#include "debug/bytes.h"
#include "wits/wits.h"

#include <stdlib.h>

static const char DATA[] = "buttons: [dig]\n"
                           "facts: {danger: {default: 0, computed: true}, ore: 0}\n"
                           "events: {dug: number}\n"
                           "stimuli: {bang: {range: 30}}\n"
                           "actions: {dig: {state: 4}}\n"
                           "factions: {miners: {hostile: trolls}, trolls: {}}\n"
                           "subtrees: {bow: {wait: 0.2s}}\n"
                           "archetypes:\n"
                           "  troll: {faction: trolls, body: {}}\n"
                           "  miner:\n"
                           "    faction: miners\n"
                           "    move: {speed: 3}\n"
                           "    senses: [{sight: {shape: sphere, far: 30, test: lamp}}, hearing]\n"
                           "    blackboard: {depth: 0}\n"
                           "    scenes: {can: bow}\n"
                           "    brain:\n"
                           "      first_of:\n"
                           "        - {name: hide, when: danger > 0.97, wait: 0.1s}\n"
                           "        - {name: flee, when: target.visible and danger > 0.5, wander: self.position}\n"
                           "        - {name: work, do: [dig, {patrol: shaft, timeout: 0.3s}]}\n"
                           "routes: {shaft: {points: [[0, 0, 0], [5, 0, 5]]}}\n";

enum {
    MINERS = 80,
    TICKS = 90
};

typedef struct mine {
    wits_world *world;
    wits_entity all[MINERS + 1];
    uint64_t noise; /* what the replay cannot know */
    wd_bytes bytes;
    size_t ends[TICKS + 1];
    uint64_t hashes[TICKS + 1];
    size_t room; /* on its disk */
} mine;

static float noise_of(const mine *m, const wits_call *call, uint64_t salt)
{
    return (float)(wits_hash_bytes(m->noise + salt, &(wits_entity){wits_call_entity(call)}, sizeof(wits_entity)) %
                   1000) /
           1000;
}

static wits_status dig(void *user, wits_call *call)
{
    const wits_value depth =
        wits_number_value((float)(*(uint32_t *)wits_call_state(call, 4) += noise_of(user, call, 1) > 0.5f));
    wits_call_hold(call, "dig");
    wits_call_set(call, "depth", depth);
    wits_call_rest(call, noise_of(user, call, 2) / 10);
    if (depth.as.number < 3)
        return WITS_RUNNING;
    wits_call_emit(call, "dug", &depth);
    return noise_of(user, call, 3) > 0.2f ? WITS_SUCCESS : WITS_FAILURE;
}

static void stop_digging(void *user, wits_call *call)
{
    wits_call_set(call, "depth", wits_number_value(-noise_of(user, call, 4)));
}

static void read_danger(void *user, wits_call *call, wits_payload *value)
{
    value->number = noise_of(user, call, (uint64_t)fabsf(wits_call_get(call, "depth").as.number));
}

static bool lamp(void *user, wits_call *call, wits_vec3 local)
{
    return fabsf(local.x) < 30 * noise_of(user, call, 5);
}

static void cast_rays(void *user, wits_ray *rays, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        rays[i].fraction = (((mine *)user)->noise + i) % 3 ? 1 : 0.25f;
}

static bool keep_bytes(void *user, const void *bytes, size_t size)
{
    mine *m = user;
    wd_put(&m->bytes, bytes, size);
    return m->bytes.size <= m->room;
}

static void change_the_level(wits_world *world, int tick)
{
    static const wits_vec3 corners[] = {{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}};
    static const wits_waypoint points[] = {{{1, 0, 1}, 0.1f}, {{-6, 0, 2}}};
    const wits_tile tile = {sizeof tile, .polygons = {corners, (uint32_t[]){0, 1, 2, 3}, (uint32_t[]){4},
                                                      .vertex_count = 4, .polygon_count = 1}};
    const wits_route route = {sizeof route, .name = tick == 10 ? "adit" : "shaft", points, 2};
    wits_fixture cart;
    wits_fixture_defaults(&cart, sizeof cart);
    cart.half_size = (wits_vec3){1, 2, (float)tick / 20};
    wits_tilemap map;
    wits_tilemap_defaults(&map, sizeof map);
    map.width = map.height = 2;
    map.origin.x = 100;
    map.cells = (uint8_t[]){0, 3, 1, 0};
    if (tick == 10)
        assert_true(wits_attach_chunk(
            world, &(wits_chunk){sizeof(wits_chunk), 1, 1, 1, 1, &tile, &cart,
                                 &(wits_cover){0, {2, 0, 0}, {2, 0, 0}, {-1, 0, 0}, WITS_COVER_CROUCH}, &route}));
    if (tick == 20) {
        assert_ok(wits_set_route(world, &route));
        assert_ok(wits_set_fixture(world, wits_add_fixture(world, &cart), &cart));
        assert_ok(wits_remove(world, wits_add_tile(world, &tile)));
        assert_ok(wits_set_tilemap(world, &map));
        assert_ok(wits_fill_tilemap(world, 0, 0, 1, 2, WITS_BLOCKS_SIGHT));
        assert_ok(wits_set_hour(world, 3, 100));
        assert_ok(wits_shift_origin(world, (wits_vec3){2, 0, 0}));
    }
}

static void direct(mine *m, int tick)
{
    wits_stimulus bang;
    wits_stimulus_defaults(&bang, sizeof bang);
    bang.kind = "bang";
    bang.source = m->all[MINERS];
    wits_scene_def bow;
    wits_scene_defaults(&bow, sizeof bow);
    bow.scene = "bow";
    if (tick == 30) {
        assert_true(wits_emit_stimulus(m->world, &bang) && wits_push_scene(m->world, m->all[1], &bow));
        assert_ok(wits_plant_memory(m->world, m->all[2], m->all[MINERS], &(wits_place){{1, 0, 1}, 0}));
        char soul[1 << 14];
        size_t size;
        assert_ok(wits_store_agent(m->world, m->all[3], soul, sizeof soul, &size));
        assert_ok(wits_despawn(m->world, m->all[3]));
        m->all[3] = wits_bring_back(m->world, soul, size, NULL);
        assert_int_equal(wits_set_number(m->world, m->all[4], "no_such_fact", 1), WITS_ERROR_NAME);
    }
    if (tick == 50)
        assert_ok(
            wits_reload(m->world, test_pack(test_format("%.*sname: toil%s", (int)(strstr(DATA, "name: work") - DATA),
                                                        DATA, strstr(DATA, "name: work") + 10))));
    if (tick == 70) {
        const test_bytes snapshot = test_snapshot(m->world);
        assert_ok(wits_despawn(m->world, m->all[5]));
        assert_ok(wits_restore(m->world, snapshot.bytes, snapshot.size));
        free(snapshot.bytes);
    }
}

static void destroy_pool(void *pool)
{
    cli_pool_destroy(pool);
}

/* Returns what stopping the recording does. With no room, it is not recorded. */
static wits_result play(mine *m, size_t room)
{
    *m = (mine){.noise = 7, .room = room};
    wits_world_def def = test_world_def(test_pack(DATA));
    def.cast_rays = cast_rays;
    def.rays_user = m;
    def.tasks = cli_pool_tasks(test_keep(cli_pool_create(3, NULL), destroy_pool));
    m->world = wits_world_create(&def, NULL);
    assert_ok(
        wits_bind_action(m->world, &(wits_action_def){sizeof(wits_action_def), "dig", dig, dig, stop_digging, m}));
    assert_ok(wits_bind_shape(m->world, "lamp", lamp, m));
    for (int i = 0; i <= MINERS; i++)
        m->all[i] = test_spawn(m->world, i < MINERS ? "miner" : "troll", (float)(i % 9), (float)i / 9);
    test_steps(m->world, 3);
    if (room > 0)
        assert_ok(wits_start_recording(m->world, keep_bytes, m));
    assert_ok(wits_bind_fact(m->world, &(wits_fact_def){sizeof(wits_fact_def), "danger", read_danger, m}));
    m->ends[0] = m->bytes.size;
    for (int tick = 1; tick <= TICKS; tick++) {
        m->noise = m->noise * 6364136223846793005u + 1;
        change_the_level(m->world, tick);
        direct(m, tick);
        test_put(m->world, m->all[MINERS], (float)tick / 10, 3);
        assert_ok(wits_set_number(m->world, m->all[0], "ore", (float)tick));
        assert_ok(wits_move_bodies(m->world, m->all, NULL, MINERS, 1.0f / 30));
        assert_ok(wits_step(m->world, 1.0 / 30));
        m->ends[tick] = m->bytes.size;
        m->hashes[tick] = wits_hash(m->world);
    }
    const wits_result result = wits_stop_recording(m->world);
    wits_world_destroy(m->world);
    if (room > 0)
        test_keep(m->bytes.data, free);
    return result;
}

static wits_replay *open_replay(const void *bytes, size_t size, wits_error *error)
{
    return wits_replay_create(&(wits_replay_def){sizeof(wits_replay_def), .bytes = bytes, size}, error);
}

TEST(a_replay_has_every_hash_of_the_game_whether_traced_or_not)
{
    static mine m, unrecorded;
    assert_ok(play(&m, SIZE_MAX));
    play(&unrecorded, 0);
    assert_memory_equal(m.hashes, unrecorded.hashes, sizeof m.hashes);
    for (uint32_t level = WITS_TRACE_OFF; level <= WITS_TRACE_ALL; level++) {
        wits_replay *replay = open_replay(m.bytes.data, m.bytes.size, NULL);
        wits_world *world = wits_replay_world(replay);
        assert_ok(wits_set_trace(world, 0, level));
        uint32_t sightings = 0, finds = 0;
        for (int tick = 1; tick <= TICKS; tick++) {
            assert_ok(wits_replay_step(replay, NULL));
            assert_int_equal(wits_hash(world), m.hashes[tick]);
            sightings += test_count_events(world, WITS_EVENT_SIGHTED, NULL);
            finds += test_count_events(world, WITS_EVENT_EMITTED, NULL);
        }
        assert_true(sightings > 10 && finds > 10);
        assert_int_equal(wits_replay_step(replay, NULL), WITS_ERROR_GONE);
        assert_false(wits_replay_is_cut(replay));
        wits_replay_destroy(replay);
    }
}

TEST(the_program_replays_it_and_yields_a_trace_to_ask_why)
{
    static mine m;
    play(&m, SIZE_MAX);
    test_write_bytes("mine.rec", m.bytes.data, m.bytes.size);
    assert_contains(test_shell_ending(0, "wits replay mine.rec --trace mine.trace").out,
                    "90 steps to tick 93, each as in the game");
    assert_contains(test_shell_ending(0, "wits why mine.trace --agent 'miner#7' --at 3 --not hide").out,
                    "it reads danger as 0.");
    test_write_bytes("cut.rec", m.bytes.data, m.ends[40] + 20);
    const test_outcome cut = test_shell_ending(0, "wits replay cut.rec");
    assert_contains(cut.out, "40 steps");
    assert_contains(cut.err, "cut short");
    assert_contains(test_shell_ending(2, "wits replay mine.trace").err, "mine.trace: this is not a recording");
}

TEST(damage_and_a_run_that_parts_are_told_with_their_tick)
{
    static mine m;
    play(&m, SIZE_MAX);
    unsigned char *block = m.bytes.data + m.ends[19];
    const size_t size = m.ends[20] - m.ends[19] - 8;
    block[8 + size - 1] ^= 1;
    test_write_bytes("damaged.rec", m.bytes.data, m.bytes.size);
    assert_contains(test_shell_ending(2, "wits replay damaged.rec").err, "cannot be read past tick 22");
    memcpy(block + 4, &(uint32_t){(uint32_t)wits_hash_bytes(0, block + 8, size)}, 4);
    test_write_bytes("parted.rec", m.bytes.data, m.bytes.size);
    assert_contains(test_shell_ending(1, "wits replay parted.rec --json").out, "\"parted_at\": 23");
    wits_error error;
    m.bytes.data[8]++;
    assert_null(open_replay(m.bytes.data, m.bytes.size, &error));
    assert_int_equal(error.result, WITS_ERROR_VERSION);
}

TEST(a_full_disk_ends_the_recording_and_leaves_the_game_alone)
{
    static mine whole, m;
    play(&whole, SIZE_MAX);
    assert_int_equal(play(&m, whole.ends[10]), WITS_ERROR_FILE);
    assert_int_equal(m.bytes.size, whole.ends[11]);
    assert_memory_equal(m.hashes, whole.hashes, sizeof m.hashes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_has_every_hash_of_the_game_whether_traced_or_not),
        cmocka_unit_test(the_program_replays_it_and_yields_a_trace_to_ask_why),
        cmocka_unit_test(damage_and_a_run_that_parts_are_told_with_their_tick),
        cmocka_unit_test(a_full_disk_ends_the_recording_and_leaves_the_game_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
