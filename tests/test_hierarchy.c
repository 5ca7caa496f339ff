/* Whatever a game does in whatever order, the hierarchy stays a tree within its limits. */
#include "support/herds.h"

#include <stdlib.h>

enum {
    CAP = 120
};

static const char DATA[] =
    "goals: [graze, fight]\nevents: {alarm: }\nfacts: {health: 100}\n"
    "factions: {wild: {hostile: people}, people: {}}\n"
    "archetypes:\n"
    "  player: {faction: people, body: {}, viewer: {view_range: 40}}\n"
    "  deer: {faction: wild, senses: [sight: {angle: 360, far: 15}], memory: {span: 1s}, awareness: {alert_for: 0, "
    "search_for: 0}}\n"
    "  stag: {extends: deer, tactics: {strength: 2.5}}\n"
    "  pet: {faction: people, body: {}}\n"
    "  guard: {faction: wild, memory: {span: 1s}, group: {members: deer, roles: {lead: {limit: 1}, watch: {limit: "
    "2}}}, brain: {order: fight}}\n"
    "  herd:\n    faction: wild\n    memory: {span: 1s}\n"
    "    group:\n      stock: {deer: 3, stag: 1}\n      least: 2\n      most: 9\n      refill: 3s\n      members: "
    "herd\n"
    "      roles: {lead: {for: stag, limit: 1, fitness: other.health, margin: 5}, watch: {limit: 2, able: other.health "
    "> 30}}\n"
    "    brain: {first_of: [{on: alarm, timeout: 2s, form: guard, count: 3}, {when: target.exists, form: guard}, "
    "{order: graze}]}\n"
    "  god: {omniscient: true, brain: [{wait: 1s}, {random: [{spawn: herd, far: 90}, {spawn: deer, far: 90, count: 2}, "
    "{timeout: 1s, do: withdraw}]}]}\n"
    "population:\n  cap: 120\n  cull_above: 100\n  full_within: 30\n  reduced_within: 60\n  abstract_within: 120\n"
    "  most_awake: 50\n  budget: 16\n  each_player: god\n"
    "  regions: {all: {from: [-100, 0, -100], to: [100, 0, 100], density: 300, spawns: {herd: 1}, respawn: 1s, "
    "strength: [20, 90]}}\n";

static wits_entity any_entity(const wits_world *world, uint64_t *seed)
{
    wits_entity e = wits_next_entity(world, 0);
    for (int skip = (int)test_random(seed, 0, (float)wits_world_get_info(world).entities - 0.01f); skip > 0; skip--)
        e = wits_next_entity(world, e);
    return e;
}

static wits_entity any_of(const wits_world *world, const char *archetype, uint64_t *seed)
{
    return test_one_of(world, archetype, (uint32_t)test_random(seed, 0, (float)test_count_of(world, archetype)));
}

static void assert_within_limits(const wits_world *world)
{
    test_assert_hierarchy(world, 2);
    assert_in_range(wits_take_census(world, 0).agents, 0, CAP);
    float in_region = 0;
    for (wits_entity g = wits_next_entity(world, 0); g; g = wits_next_entity(world, g)) {
        uint32_t leads = 0, watches = 0;
        for (wits_entity m = wits_next_member(world, g, 0); m; m = wits_next_member(world, g, m)) {
            const wits_membership member = test_membership(world, m);
            leads += member.role == wits_name_of("lead");
            watches += member.role == wits_name_of("watch");
            in_region += g == wits_get_root(world) && member.region ? member.strength : 0;
        }
        assert_true(leads <= 1 && watches <= 2);
    }
    assert_float_equal(in_region, wits_get_strength(world, "all"), 0);
}

/* What has come of the run, to show that it tried everything. */
typedef struct outcomes {
    uint32_t joins, refusals, events[WITS_TRACE_STARTED];
} outcomes;

static void step(wits_world *world, uint64_t *seed, outcomes *o)
{
    test_steps(world, 1);
    wits_event event;
    for (uint32_t i = 0; wits_get_event(world, i, &event); i++) {
        o->events[event.type]++;
        if (event.type == WITS_EVENT_BODY_WANTED)
            test_random(seed, 0, 1) < 0.1f ? wits_refuse_body(world, event.entity)
                                           : wits_give_body(world, event.entity, NULL);
    }
}

static void act(wits_world *world, uint64_t *seed, outcomes *o)
{
    static const char *const kinds[] = {"deer", "deer", "stag", "pet", "herd", "guard"};
    const wits_pose pose = {{test_random(seed, -110, 110), 0, test_random(seed, -110, 110)}};
    const char *kind = kinds[(int)test_random(seed, 0, 5.99f)];
    const wits_entity someone = any_entity(world, seed);
    const int deed = (int)test_random(seed, 0, 9.99f);
    if (deed < 2)
        wits_spawn(world, kind, &pose);
    else if (deed < 4 && test_membership(world, someone).group && !test_membership(world, someone).maker)
        assert_ok(wits_despawn(world, someone));
    else if (deed == 4)
        wits_send_event(world, any_of(world, "herd", seed), "alarm", NULL);
    else if (deed == 5)
        wits_set_pose(world, any_of(world, kind == kinds[0] ? "player" : "deer", seed), &pose);
    else if (deed == 6)
        pose.position.x < 0 ? wits_set_archetype(world, someone, kind)
                            : wits_set_asleep(world, someone, pose.position.z > 80);
    else if (deed == 7)
        wits_set_number(world, someone, "health", pose.position.x);
    else
        *(wits_join(world, someone, any_of(world, deed == 8 ? "herd" : "guard", seed)) ? &o->refusals : &o->joins) += 1;
}

TEST(ten_thousand_random_spawns_deaths_alarms_and_transfers_keep_one_parent_each_and_every_limit)
{
    wits_world *world = test_world(DATA), *twin = test_world(DATA);
    test_spawn(world, "player", 0, 0);
    test_spawn(world, "player", 50, 50);
    uint64_t seed = 7;
    outcomes o = {0};
    for (int i = 0; i < 10000; i++) {
        const bool compares = i % 100 == 0;
        uint64_t twin_seed = seed;
        if (compares) {
            const test_bytes save = test_save(world);
            assert_ok(wits_load(twin, save.bytes, save.size));
            free(save.bytes);
            assert_true(wits_hash(twin) == wits_hash(world));
            act(twin, &twin_seed, &(outcomes){0});
            step(twin, &twin_seed, &(outcomes){0});
        }
        act(world, &seed, &o);
        if (i % 2 == 0)
            step(world, &seed, &o);
        assert_true(!compares || wits_hash(twin) == wits_hash(world));
        if (i % TEST_THINNING == 0)
            assert_within_limits(world);
    }
    assert_true(o.joins > 300 && o.refusals > 300);
    static const wits_event_type expected[] = {WITS_EVENT_BODY_WANTED,   WITS_EVENT_BODY_TAKEN,  WITS_EVENT_REMOVED,
                                               WITS_EVENT_SPAWN_REFUSED, WITS_EVENT_TRANSFERRED, WITS_EVENT_APPOINTED,
                                               WITS_EVENT_ORDERED};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_in_range(o.events[expected[i]], 30, 1000000);
}

TEST(a_world_that_runs_out_of_memory_anywhere_says_so_and_stays_a_tree)
{
    const wits_pack *pack = test_pack(DATA);
    bool failed = true;
    for (size_t fail_at = 1; failed; fail_at += TEST_THINNING) {
        test_memory memory = {.fail_at = fail_at};
        wits_world_def def = test_world_def(pack);
        def.allocator = test_allocator(&memory);
        wits_world *world = wits_world_create(&def, NULL);
        const uint32_t players = world && wits_spawn(world, "player", NULL);
        bool told = !players;
        wits_event event;
        for (int i = 0; world && i < 25; i++) {
            told |= wits_step(world, 0.1) == WITS_ERROR_MEMORY;
            for (uint32_t k = 0; wits_get_event(world, k, &event); k++)
                told |= event.type == WITS_EVENT_BODY_WANTED &&
                        wits_give_body(world, event.entity, NULL) == WITS_ERROR_MEMORY;
        }
        if (world)
            test_assert_hierarchy(world, players);
        wits_world_destroy(world);
        failed = memory.calls >= fail_at;
        assert_int_equal(told, failed);
        assert_int_equal(memory.live_bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_random_spawns_deaths_alarms_and_transfers_keep_one_parent_each_and_every_limit),
        cmocka_unit_test(a_world_that_runs_out_of_memory_anywhere_says_so_and_stays_a_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
