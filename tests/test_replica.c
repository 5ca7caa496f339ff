/* One authority, and observers that have no world. */
#include "support/worlds.h"
#include "wits/groups.h"
#include "wits/replica.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char DATA[] =
    "include: " WITS_ROOT "/scenarios/casts/keep.yaml\n"
    "level: {boxes: [{from: [-9, 0, -9], to: [9, 0, 9]}, {from: [-1, 0, -4], to: [1, 3, 4]}]}\n"
    "routes: {round: {points: [[-6, 0, 0], [6, 0, 0]]}}\n"
    "cast:\n"
    "  watch: {archetype: guard, at: [-6, 0, 0], count: 6, spread: 2, set: {route: round}}\n"
    "  raider:\n"
    "    archetype: raider\n"
    "    at: [6, 0, 0]\n"
    "    set: {health: 1e6}\n"
    "    script: {repeat: forever, do: [{move_to: [-6, 0, 6]}, {wait: 2s}, {move_to: [6, 0, -6]}]}\n";

static const char CRIERS[] = "events: {cry: {}}\n"
                             "archetypes:\n"
                             "  rock: {body: {}}\n"
                             "  crier: {body: {}, brain: {repeat: forever, do: [{emit: cry}, {wait: 0.1s}]}}\n";

typedef struct packet {
    size_t size;
    uint8_t bytes[1 << 16];
} packet;

static void destroy_feed(void *feed)
{
    wits_feed_destroy(feed);
}

static void destroy_replica(void *replica)
{
    wits_replica_destroy(replica);
}

static wits_feed_def feed_def(void)
{
    wits_feed_def def;
    wits_feed_defaults(&def, sizeof def);
    return def;
}

static wits_replica_def replica_def(void)
{
    wits_replica_def def;
    wits_replica_defaults(&def, sizeof def);
    return def;
}

static wits_feed *feed_of(wits_feed_def def)
{
    wits_feed *feed = wits_feed_create(&def, NULL);
    assert_non_null(feed);
    return test_keep(feed, destroy_feed);
}

static wits_replica *replica_of(wits_replica_def def)
{
    wits_replica *replica = wits_replica_create(&def, NULL);
    assert_non_null(replica);
    return test_keep(replica, destroy_replica);
}

static void write_next(wits_feed *feed, const wits_world *world, packet *p)
{
    assert_ok(wits_feed_write(feed, world, p->bytes, sizeof p->bytes, &p->size));
}

static void write_whole(const wits_feed *feed, packet *p)
{
    assert_ok(wits_feed_write_whole(feed, p->bytes, sizeof p->bytes, &p->size));
}

/* Of all that a replica tells. */
static uint64_t digest(const wits_replica *replica)
{
    const wits_stream_info info = wits_replica_get_info(replica);
    uint64_t hash = wits_hash_bytes(0, &info, sizeof info);
    wits_shown body;
    wits_event event;
    for (uint32_t i = 0; wits_replica_get_body(replica, i, &body); i++)
        hash = wits_hash_bytes(hash, &body, sizeof body);
    for (uint32_t i = 0; wits_replica_get_event(replica, i, &event); i++)
        hash = wits_hash_bytes(hash, &event, sizeof event);
    for (uint32_t i = 0; wits_replica_get_departure(replica, i); i++)
        hash = wits_hash_bytes(hash ^ wits_replica_get_departure(replica, i), NULL, 0);
    return hash;
}

/* From a block of the exact size, for the sanitizers' sake. A refusal must change nothing, and say why. */
static wits_result apply(wits_replica *replica, const packet *p)
{
    const uint64_t before = digest(replica);
    void *copy = p->size > 0 ? malloc(p->size) : NULL;
    if (copy)
        memcpy(copy, p->bytes, p->size);
    wits_error error = {0};
    const wits_result result = wits_replica_apply(replica, copy, p->size, &error);
    free(copy);
    assert_int_equal(error.result, result);
    if (result != WITS_OK)
        assert_int_equal(digest(replica), before);
    return result;
}

static void assert_level(const wits_feed *feed, const wits_replica *replica)
{
    const wits_stream_info sent = wits_feed_get_info(feed), got = wits_replica_get_info(replica);
    assert_memory_equal(&sent, &got, sizeof sent);
}

/* Returns the packet's size. */
static size_t relay(wits_feed *feed, const wits_world *world, wits_replica *replica)
{
    static packet p;
    write_next(feed, world, &p);
    assert_ok(apply(replica, &p));
    assert_level(feed, replica);
    return p.size;
}

/* Besides the rounding of a float. */
static void assert_near(wits_vec3 a, wits_vec3 b, float most)
{
    most += 1e-7f * (fabsf(b.x) + fabsf(b.y) + fabsf(b.z));
    assert_true(fabsf(a.x - b.x) <= most && fabsf(a.y - b.y) <= most && fabsf(a.z - b.z) <= most);
}

static void assert_shows(const wits_replica *replica, const wits_world *world)
{
    const float step = wits_replica_get_info(replica).precision;
    uint32_t count = 0;
    for (wits_entity e = wits_next_body(world, 0); e; e = wits_next_body(world, e), count++) {
        wits_shown body;
        wits_entity_info info;
        wits_pose pose;
        wits_input input;
        wits_alertness alertness;
        assert_true(wits_replica_find_body(replica, e, &body));
        assert_ok(wits_get_info(world, e, &info));
        assert_ok(wits_get_pose(world, e, &pose));
        assert_ok(wits_get_input(world, e, &input));
        assert_ok(wits_get_alertness(world, e, &alertness));
        assert_int_equal(body.entity, e);
        assert_int_equal(body.archetype, info.archetype);
        assert_int_equal(body.rank, info.rank);
        wits_membership membership = {0};
        wits_get_membership(world, e, &membership);
        assert_int_equal(body.role, membership.role);
        assert_int_equal(body.doing, info.doing);
        assert_int_equal(body.buttons, input.buttons);
        assert_int_equal(body.awareness, alertness.awareness);
        assert_int_equal(body.target, alertness.target);
        assert_int_equal(body.pose.frame, pose.frame);
        assert_near(body.pose.position, pose.position, step * 0.501f);
        assert_near(body.pose.velocity, pose.velocity, step * 4.01f);
        assert_near(body.pose.forward, pose.forward, 0.005f);
    }
    assert_int_equal(wits_replica_get_info(replica).bodies, count);
    assert_int_equal(wits_replica_get_info(replica).tick, wits_world_get_info(world).tick);
    assert_int_equal(wits_replica_get_info(replica).time, wits_world_get_info(world).time);
}

static uint32_t count_events(const wits_replica *replica)
{
    wits_event event;
    uint32_t count = 0;
    while (wits_replica_get_event(replica, count, &event))
        count++;
    return count;
}

static void assert_plays(const wits_replica *replica, const wits_world *world, uint64_t types)
{
    wits_event sent, got;
    uint32_t count = 0;
    for (uint32_t i = 0; wits_get_event(world, i, &sent); i++)
        if (types & WITS_EVENT_BIT(sent.type)) {
            assert_true(wits_replica_get_event(replica, count++, &got));
            sent.node = sent.expression = WITS_NO_INDEX;
            assert_memory_equal(&sent, &got, sizeof sent);
        }
    assert_int_equal(count_events(replica), count);
}

/* Also prints the rows of the table in docs/multiplayer.md. */
TEST(an_authority_and_two_observers_hold_the_same_state_at_every_tick)
{
    static const char *const paths[] = {
        "scenarios/first_contact.yaml", "scenarios/heist.yaml",  "scenarios/firefight.yaml",  "scenarios/quayside.yaml",
        "scenarios/reef.yaml",          "scenarios/canyon.yaml", "tests/scenarios/crowd.yaml"};
    static packet p;
    uint32_t events = 0;
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        const wits_pack *pack = test_open(test_cook(paths[i], NULL));
        const sandbox_plan plan = sandbox_plan_of(pack);
        sandbox *game = test_sandbox_of(&(sandbox_def){pack, plan.seed});
        const wits_world *world = sandbox_world(game);
        wits_feed_def rich = feed_def();
        rich.events = UINT64_MAX;
        rich.precision = 0.001f;
        wits_feed *feed = feed_of(feed_def()), *rich_feed = feed_of(rich);
        wits_replica *one = replica_of(replica_def()), *two = replica_of(replica_def());
        wits_replica *three = replica_of(replica_def());
        const uint64_t ticks = plan.ticks / TEST_THINNING;
        double bytes = 0, bodies = 0;
        for (uint64_t tick = 0; tick < ticks; tick++) {
            test_play(game, 1);
            write_next(feed, world, &p);
            assert_ok(apply(one, &p));
            assert_ok(apply(two, &p));
            assert_level(feed, one);
            assert_int_equal(digest(one), digest(two));
            assert_shows(one, world);
            assert_plays(one, world, feed_def().events);
            relay(rich_feed, world, three);
            assert_shows(three, world);
            assert_plays(three, world, UINT64_MAX);
            events += count_events(one);
            bytes += (double)p.size;
            bodies += wits_feed_get_info(feed).bodies;
        }
        write_whole(feed, &p);
        print_message("| `%s` | %.0f | %.0f | %.1f | %zu |\n", paths[i], bodies / (double)ticks, bytes / (double)ticks,
                      bytes / bodies, p.size);
        assert_true(bytes < 20 * (double)ticks + 8 * bodies);
    }
    assert_true(events > 0);
}

TEST(a_body_that_has_not_changed_costs_nothing)
{
    wits_world *world = test_world(CRIERS);
    wits_feed *feed = feed_of(feed_def());
    wits_replica *replica = replica_of(replica_def());
    relay(feed, world, replica);
    const size_t empty = relay(feed, world, replica);
    wits_entity rocks[1000];
    for (int i = 0; i < 1000; i++)
        rocks[i] = test_spawn(world, "rock", (float)i, 0);
    relay(feed, world, replica);
    test_put(world, rocks[3], 3.001f, 0);
    assert_int_equal(relay(feed, world, replica), empty);
    test_put(world, rocks[3], 3.5f, 0);
    assert_int_equal(relay(feed, world, replica), empty + 3);
    wits_shown body;
    for (uint32_t i = 0; wits_replica_get_body(replica, i, &body); i++)
        assert_int_equal(body.changes, body.entity == rocks[3] ? WITS_CHANGE_POSE : 0);
}

TEST(comings_goings_and_changes_are_listed)
{
    wits_world *world = test_world(CRIERS);
    wits_feed *feed = feed_of(feed_def());
    wits_replica *replica = replica_of(replica_def());
    const wits_entity first = test_spawn(world, "rock", 0, 0), stays = test_spawn(world, "rock", -1e7f, 1e7f);
    relay(feed, world, replica);
    assert_ok(wits_despawn(world, first));
    const wits_entity heir = test_spawn(world, "rock", 0, 0);
    assert_ok(wits_set_archetype(world, stays, "crier"));
    relay(feed, world, replica);
    assert_shows(replica, world);
    wits_shown body;
    assert_false(wits_replica_find_body(replica, first, &body));
    assert_int_equal(wits_replica_get_departure(replica, 0), first);
    assert_int_equal(wits_replica_get_departure(replica, 1), 0);
    assert_true(wits_replica_find_body(replica, heir, &body) && body.changes & WITS_CHANGE_CAME);
    assert_true(wits_replica_find_body(replica, stays, &body) && body.changes == WITS_CHANGE_ARCHETYPE);
}

TEST(a_small_buffer_or_a_slow_rate_loses_nothing)
{
    static packet p;
    wits_world *world = test_world(CRIERS);
    wits_feed *feed = feed_of(feed_def());
    wits_replica *replica = replica_of(replica_def());
    const wits_entity crier = test_spawn(world, "crier", 0, 0);
    uint32_t cries = 0;
    for (int i = 0; i < 200; i++) {
        test_put(world, crier, (float)i, 0);
        test_steps(world, 1);
        cries += test_count_events(world, WITS_EVENT_EMITTED, NULL);
        if (i % 2)
            assert_ok(wits_feed_collect(feed, world));
        else
            assert_int_equal(wits_feed_write(feed, world, p.bytes, 10, &p.size), WITS_ERROR_FULL);
    }
    size_t needed;
    assert_int_equal(wits_feed_write(feed, world, NULL, 0, &needed), WITS_ERROR_FULL);
    for (size_t capacity = needed - 10; capacity < needed; capacity++) {
        p.bytes[capacity] = 0xa5;
        assert_int_equal(wits_feed_write(feed, world, p.bytes, capacity, &p.size), WITS_ERROR_FULL);
        assert_int_equal(p.bytes[capacity], 0xa5);
    }
    assert_ok(wits_feed_write(feed, world, p.bytes, needed, &p.size));
    assert_ok(apply(replica, &p));
    assert_shows(replica, world);
    assert_true(cries >= 100);
    assert_int_equal(count_events(replica), cries);
    relay(feed, world, replica);
    assert_int_equal(count_events(replica), 0);
}

TEST(gaps_and_repeats_are_refused_and_a_whole_state_mends_them)
{
    static packet p[4], whole;
    sandbox *game = test_sandbox(DATA);
    const wits_world *world = sandbox_world(game);
    wits_feed *feed = feed_of(feed_def());
    wits_replica *steady = replica_of(replica_def()), *lossy = replica_of(replica_def());
    wits_replica *late = replica_of(replica_def());
    write_whole(feed, &whole);
    assert_ok(apply(lossy, &whole));
    for (int i = 0; i < 4; i++) {
        test_play(game, 10);
        write_next(feed, world, &p[i]);
    }
    assert_ok(apply(steady, &p[0]));
    assert_int_equal(apply(steady, &p[0]), WITS_ERROR_GONE);
    assert_int_equal(apply(steady, &p[2]), WITS_ERROR_MISMATCH);
    for (int i = 1; i < 4; i++)
        assert_ok(apply(steady, &p[i]));
    for (int i = 0; i < 4; i++)
        assert_int_equal(apply(steady, &p[i]), WITS_ERROR_GONE);
    assert_ok(apply(lossy, &p[0]));
    assert_int_equal(apply(lossy, &p[3]), WITS_ERROR_MISMATCH);
    assert_int_equal(apply(late, &p[3]), WITS_ERROR_MISMATCH);
    write_whole(feed, &whole);
    assert_int_equal(wits_feed_write_whole(feed, p->bytes, whole.size - 1, &p->size), WITS_ERROR_FULL);
    assert_int_equal(apply(steady, &whole), WITS_ERROR_GONE);
    assert_ok(apply(lossy, &whole));
    assert_ok(apply(late, &whole));
    test_play(game, 1);
    write_next(feed, world, p);
    assert_ok(apply(steady, p));
    assert_ok(apply(lossy, p));
    assert_ok(apply(late, p));
    assert_shows(late, world);
    assert_int_equal(digest(late), digest(steady));
    assert_int_equal(digest(lossy), digest(steady));
}

TEST(a_packet_of_another_feed_is_refused)
{
    static packet p;
    wits_world *world = test_world(CRIERS);
    wits_feed *feed = feed_of(feed_def()), *other = feed_of(feed_def());
    wits_replica *replica = replica_of(replica_def());
    const wits_entity rock = test_spawn(world, "rock", 0, 0);
    relay(feed, world, replica);
    test_put(world, rock, 1, 1);
    write_next(other, world, &p);
    write_next(other, world, &p);
    assert_int_equal(apply(replica, &p), WITS_ERROR_MISMATCH);
}

TEST(replicas_follow_a_restore_and_a_load)
{
    sandbox *game = test_sandbox(DATA);
    wits_world *world = sandbox_world(game);
    wits_feed *feed = feed_of(feed_def());
    wits_replica *replica = replica_of(replica_def());
    test_play(game, 60);
    size_t size;
    void *save = test_keep(sandbox_save(game, &size), free);
    const test_bytes snapshot = test_snapshot(world);
    test_keep(snapshot.bytes, free);
    for (int round = 0; round < 6; round++) {
        for (int i = 0; i < 40; i++) {
            test_play(game, 1);
            relay(feed, world, replica);
            assert_shows(replica, world);
            assert_plays(replica, world, feed_def().events);
        }
        assert_ok(wits_despawn(world, wits_next_entity(world, 0)));
        test_spawn(world, "raider", 3, 3);
        const wits_entity extra = test_spawn(world, "guard", 4, 4);
        relay(feed, world, replica);
        wits_error error;
        if (round % 2) {
            assert_ok(wits_restore(world, snapshot.bytes, snapshot.size));
            relay(feed, world, replica);
            assert_shows(replica, world);
            assert_int_equal(wits_replica_get_departure(replica, 1), extra);
        }
        assert_true(sandbox_load(game, save, size, &error));
        relay(feed, world, replica);
        assert_shows(replica, world);
    }
}

TEST(a_tick_that_is_played_again_sends_its_events_only_if_they_differ)
{
    wits_world *world = test_world(CRIERS);
    wits_feed *feed = feed_of(feed_def());
    wits_replica *replica = replica_of(replica_def());
    test_spawn(world, "crier", 0, 0);
    const test_bytes snapshot = test_snapshot(world);
    test_keep(snapshot.bytes, free);
    static const uint32_t expected[] = {1, 0, 2};
    for (int i = 0; i < 3; i++) {
        assert_ok(wits_restore(world, snapshot.bytes, snapshot.size));
        if (i == 2)
            test_spawn(world, "crier", 5, 0);
        test_steps(world, 1);
        relay(feed, world, replica);
        assert_int_equal(count_events(replica), expected[i]);
    }
}

TEST(a_focus_shows_only_what_is_near_it)
{
    wits_world *world = test_world(CRIERS);
    wits_feed *feed = feed_of(feed_def());
    wits_replica *replica = replica_of(replica_def());
    assert_ok(wits_set_frame(world, 3, (wits_vec3){100, 0, 0}, (wits_vec3){0, 0, 1}, (wits_vec3){0, 1, 0}));
    const wits_entity ashore = test_spawn(world, "crier", 0, 0);
    const wits_entity aboard = wits_spawn(world, "crier", &(wits_pose){.position = {1, 0, 0}, .frame = 3});
    assert_ok(wits_feed_set_focus(feed, (wits_vec3){0, 0, 0}, 10));
    test_steps(world, 1);
    relay(feed, world, replica);
    wits_event event;
    wits_shown body;
    assert_int_equal(test_count_events(world, WITS_EVENT_EMITTED, NULL), 2);
    assert_int_equal(count_events(replica), 1);
    assert_true(wits_replica_get_event(replica, 0, &event) && event.entity == ashore);
    static const struct {
        float x;
        bool ashore, aboard;
    } moves[] = {{11, true, false}, {13, false, false}, {11, false, false}, {9, true, false}, {95, false, true}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        assert_ok(wits_feed_set_focus(feed, (wits_vec3){moves[i].x, 0, 0}, 10));
        relay(feed, world, replica);
        assert_int_equal(wits_replica_find_body(replica, ashore, &body), moves[i].ashore);
        assert_int_equal(wits_replica_find_body(replica, aboard, &body), moves[i].aboard);
    }
    assert_ok(wits_feed_set_focus(feed, (wits_vec3){0, 0, 0}, 0));
    relay(feed, world, replica);
    assert_shows(replica, world);
}

TEST(a_feed_follows_the_bodies_of_a_large_population)
{
    static test_memory memory;
    sandbox *game = test_sandbox(
        "factions: {wild: {}, people: {}}\n"
        "archetypes:\n"
        "  hiker: {faction: people, move: {speed: 12}, viewer: {view_range: 40}}\n"
        "  boar: {faction: wild, move: {speed: 2}, brain: [wander, {wait: 2s}]}\n"
        "  sounder: {faction: wild, group: {stock: {boar: 4}, roles: {lookout: {limit: 1}}}}\n"
        "population:\n"
        "  full_within: 30\n"
        "  reduced_within: 60\n"
        "  abstract_within: 200\n"
        "  regions: {woods: {from: [-800, -5, -800], to: [800, 5, 800], density: 400, spawns: {sounder: 1}}}\n"
        "cast: {hiker: {archetype: hiker, at: [-150, 0, 0], facing: 90, script: [{move_to: [150, 0, 0]}]}}\n");
    const wits_world *world = sandbox_world(game);
    wits_feed_def def = feed_def();
    def.allocator = test_allocator(&memory);
    wits_feed *feed = feed_of(def);
    wits_replica *replica = replica_of(replica_def());
    uint32_t came = 0, went = 0, lookouts = 0;
    for (int tick = 0; tick < 600; tick++) {
        test_play(game, 1);
        relay(feed, world, replica);
        assert_shows(replica, world);
        wits_shown body;
        for (uint32_t i = 0; wits_replica_get_body(replica, i, &body); i++) {
            came += tick > 30 && body.changes & WITS_CHANGE_CAME;
            lookouts += body.role == wits_name_of("lookout");
        }
        went += wits_replica_get_departure(replica, 0) != 0;
    }
    assert_true(came > 0 && went > 0 && lookouts > 0);
    assert_true(wits_world_get_info(world).entities > 4000);
    assert_in_range(memory.live_bytes, 1, 32 * 1024);
}

static void reseal(packet *p)
{
    const uint32_t checksum = (uint32_t)wits_hash_bytes(0, p->bytes, p->size - 4);
    memcpy(p->bytes + p->size - 4, &checksum, 4);
}

TEST(any_bytes_are_safe)
{
    static packet first, second, bad;
    sandbox *game = test_sandbox(DATA);
    wits_feed_def def = feed_def();
    def.events = UINT64_MAX;
    wits_feed *feed = feed_of(def);
    test_play(game, 1);
    write_next(feed, sandbox_world(game), &first);
    for (int i = 0; i < 90; i++) {
        test_play(game, 1);
        assert_ok(wits_feed_collect(feed, sandbox_world(game)));
    }
    assert_ok(wits_despawn(sandbox_world(game), wits_next_entity(sandbox_world(game), 0)));
    test_spawn(sandbox_world(game), "guard", 4, 4);
    write_next(feed, sandbox_world(game), &second);
    wits_replica *replica = replica_of(replica_def());
    assert_ok(apply(replica, &first));
    bad = second;
    for (bad.size = 0; bad.size < second.size; bad.size++)
        assert_int_equal(apply(replica, &bad), WITS_ERROR_CORRUPT);
    for (size_t bit = 0; bit < bad.size * 8; bit++) {
        bad.bytes[bit / 8] ^= (uint8_t)(1u << bit % 8);
        assert_int_equal(apply(replica, &bad), WITS_ERROR_CORRUPT);
        bad.bytes[bit / 8] ^= (uint8_t)(1u << bit % 8);
    }
    bad.bytes[1]++;
    reseal(&bad);
    assert_int_equal(apply(replica, &bad), WITS_ERROR_VERSION);

    /* With a right checksum, damage reaches the parser. */
    uint64_t seed = 1;
    const wits_replica_def plain = replica_def();
    for (int i = 0; i < 20000; i++) {
        const packet *good = i % 2 ? &second : &first;
        replica = wits_replica_create(&plain, NULL);
        if (good == &second)
            assert_ok(apply(replica, &first));
        bad.size = i % 7 ? good->size : (size_t)test_random(&seed, 6, (float)good->size);
        memcpy(bad.bytes, good->bytes, bad.size);
        for (int k = 0; k <= i % 3; k++)
            memset(bad.bytes + (size_t)test_random(&seed, 2, (float)bad.size), (int)test_random(&seed, 0, 256),
                   i % 11 ? 1 : 12);
        reseal(&bad);
        if (apply(replica, &bad) == WITS_OK)
            assert_int_equal(wits_replica_get_info(replica).bodies, 7);
        wits_replica_destroy(replica);
    }
}

TEST(a_steady_tick_allocates_nothing)
{
    static test_memory memory;
    sandbox *game = test_sandbox(DATA);
    wits_feed_def server = feed_def();
    wits_replica_def client = replica_def();
    server.allocator = client.allocator = test_allocator(&memory);
    wits_feed *feed = feed_of(server);
    wits_replica *replica = replica_of(client);
    relay(feed, sandbox_world(game), replica);
    const size_t calls = memory.calls;
    for (int i = 0; i < 600; i++) {
        test_play(game, 1);
        relay(feed, sandbox_world(game), replica);
    }
    assert_int_equal(memory.calls, calls);
}

TEST(both_ends_survive_every_refusal_of_memory)
{
    static packet p;
    wits_world *world = test_world(CRIERS);
    for (int i = 0; i < 100; i++)
        test_spawn(world, "crier", (float)i, 0);
    test_steps(world, 1);
    test_memory memory = {0};
    while (memory.calls >= memory.fail_at) {
        memory = (test_memory){.fail_at = memory.fail_at + 1};
        wits_feed_def server = feed_def();
        wits_replica_def client = replica_def();
        server.allocator = client.allocator = test_allocator(&memory);
        wits_error error = {0};
        wits_feed *feed = wits_feed_create(&server, &error);
        wits_replica *replica = wits_replica_create(&client, &error);
        assert_int_equal(error.result, feed && replica ? WITS_OK : WITS_ERROR_MEMORY);
        if (feed && replica) {
            if (wits_feed_write(feed, world, p.bytes, sizeof p.bytes, &p.size) == WITS_ERROR_MEMORY)
                write_next(feed, world, &p);
            if (apply(replica, &p) == WITS_ERROR_MEMORY)
                assert_ok(apply(replica, &p));
            assert_shows(replica, world);
            assert_int_equal(count_events(replica), 100);
        }
        wits_feed_destroy(feed);
        wits_replica_destroy(replica);
        assert_int_equal(memory.live_bytes, 0);
    }
    assert_true(memory.fail_at > 10);
}

TEST(bad_arguments_are_refused)
{
    static packet p;
    wits_error error;
    wits_feed_def def = feed_def();
    def.precision = NAN;
    assert_null(wits_feed_create(&def, &error));
    assert_contains(error.message, "precision");
    assert_null(wits_feed_create(NULL, NULL));
    assert_null(wits_replica_create(&(wits_replica_def){0}, NULL));
    wits_world *world = test_world(CRIERS);
    wits_feed *feed = feed_of(feed_def());
    assert_int_equal(wits_feed_set_focus(feed, (wits_vec3){NAN, 0, 0}, 1), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_feed_set_focus(feed, (wits_vec3){0, 0, 0}, -1), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_feed_write(feed, NULL, p.bytes, 99, &p.size), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_feed_write(NULL, world, p.bytes, 99, &p.size), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_feed_write(feed, world, p.bytes, 99, NULL), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_replica_apply(NULL, p.bytes, 99, NULL), WITS_ERROR_ARGUMENT);
    test_spawn(world, "rock", 0, 0);
    test_spawn(world, "rock", 1, 0);
    write_next(feed, world, &p);
    wits_replica_def small = replica_def();
    small.max_bodies = 1;
    assert_int_equal(apply(replica_of(small), &p), WITS_ERROR_FULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_authority_and_two_observers_hold_the_same_state_at_every_tick),
        cmocka_unit_test(a_body_that_has_not_changed_costs_nothing),
        cmocka_unit_test(comings_goings_and_changes_are_listed),
        cmocka_unit_test(a_small_buffer_or_a_slow_rate_loses_nothing),
        cmocka_unit_test(gaps_and_repeats_are_refused_and_a_whole_state_mends_them),
        cmocka_unit_test(a_packet_of_another_feed_is_refused),
        cmocka_unit_test(replicas_follow_a_restore_and_a_load),
        cmocka_unit_test(a_tick_that_is_played_again_sends_its_events_only_if_they_differ),
        cmocka_unit_test(a_focus_shows_only_what_is_near_it),
        cmocka_unit_test(a_feed_follows_the_bodies_of_a_large_population),
        cmocka_unit_test(any_bytes_are_safe),
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(both_ends_survive_every_refusal_of_memory),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
