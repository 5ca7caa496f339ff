/* What must hold of any run. Every file with expectations under scenarios/ and tests/scenarios/ is put to each check.
 * An argument picks checks by name, as in `test_every_scenario '*crowd*'`. A second, such as 2/4, takes
 * only the second of every four files. */
#include "support/program.h"
#include "support/worlds.h"

#include "cli/tools/pool.h"
#include "debug/bytes.h"
#include "move/mover.h"
#include "wits/recording.h"
#include "world/world.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SCENARIOS = 1024,
    TINY_BUDGET = 8,     /* so that a search takes several steps */
    SAVED_ACTORS = 12000 /* how many are saved in one run; it decides how many ticks a large scenario passes over */
};

typedef struct scenario {
    const char *path;
    bool needs_shared;
    bool is_vast; /* too large to hash at every tick, so only its expectations are checked; small_world.yaml has its
                     parts */
    const wits_cooked *cooked;
    const wits_pack *pack;
    sandbox_plan plan;
    uint64_t *hashes; /* of a plain run, after each tick */
} scenario;

static scenario *open_scenario(scenario *s)
{
    if (s->needs_shared)
        test_shared("data");
    if (!s->pack) {
        s->cooked = test_cook(s->path, NULL);
        s->pack = test_open(s->cooked);
        s->plan = sandbox_plan_of(s->pack);
        if (s->plan.rounds > 0) {
            sandbox *game = test_sandbox_of(&(sandbox_def){s->pack, s->plan.seed});
            for (s->plan.ticks = 0; !sandbox_is_over(game); s->plan.ticks++)
                test_play(game, 1);
        }
    }
    return s;
}

static sandbox *start(const scenario *s, uint32_t path_budget)
{
    return test_sandbox_of(&(sandbox_def){s->pack, s->plan.seed, .path_budget = path_budget});
}

static uint64_t *hashes_of(const scenario *s, uint32_t path_budget)
{
    uint64_t *hashes = test_keep(calloc(s->plan.ticks + 1, sizeof *hashes), free);
    sandbox *game = start(s, path_budget);
    for (uint64_t tick = 1; tick <= s->plan.ticks; tick++) {
        test_play(game, 1);
        hashes[tick] = sandbox_hash(game);
    }
    return hashes;
}

static const uint64_t *plain_hashes(scenario *s)
{
    s->hashes = s->hashes ? s->hashes : hashes_of(s, 0);
    return s->hashes;
}

static uint64_t tick_of(const sandbox *game)
{
    return wits_world_get_info(sandbox_world(game)).tick;
}

static void play_in_step(sandbox *game, const uint64_t *hashes)
{
    test_play(game, 1);
    if (sandbox_hash(game) != hashes[tick_of(game)])
        fail_msg("the run parts from the plain one at tick %" PRIu64, tick_of(game));
}

static void meets_its_expectations(void **state)
{
    const scenario *s = open_scenario(*state);
    size_t size;
    const void *bytes = wits_cooked_bytes(s->cooked, &size);
    test_write_bytes("scenario.pack", bytes, size);
    /* A scenario that expects a rate keeps all its seeds. */
    const uint32_t seeds = (s->plan.seeds + TEST_THINNING - 1) / TEST_THINNING;
    test_shell_ending(0, test_format("wits test scenario.pack --seeds %u", seeds));
}

static void destroy_pool(void *pool)
{
    cli_pool_destroy(pool);
}

static void is_the_same_on_any_number_of_threads(void **state)
{
    scenario *s = open_scenario(*state);
    static const uint32_t threads[] = {2, 8};
    static cli_pool *pools[2];
    for (size_t i = 0; i < 2; i++) {
        pools[i] = pools[i] ? pools[i] : test_keep(cli_pool_create(threads[i], NULL), destroy_pool);
        sandbox *game = test_sandbox_of(&(sandbox_def){s->pack, s->plan.seed, cli_pool_tasks(pools[i])});
        while (tick_of(game) < s->plan.ticks)
            play_in_step(game, plain_hashes(s));
    }
}

static void run_backwards(void *user, uint32_t count, wits_job_fn *job, void *context)
{
    (void)user;
    while (count-- > 0)
        job(context, count);
}

/* Threads on a small machine may happen to take the jobs in order. */
static void is_the_same_with_jobs_in_reverse(void **state)
{
    scenario *s = open_scenario(*state);
    sandbox *game = test_sandbox_of(&(sandbox_def){s->pack, s->plan.seed, {run_backwards, NULL}});
    while (tick_of(game) < s->plan.ticks)
        play_in_step(game, plain_hashes(s));
}

static void is_the_same_when_traced(void **state)
{
    scenario *s = open_scenario(*state);
    for (wits_trace_level level = WITS_TRACE_CHANGES; level <= WITS_TRACE_ALL; level++) {
        sandbox *game = start(s, 0);
        assert_ok(wits_set_trace(sandbox_world(game), 0, level));
        bool traced = false;
        while (tick_of(game) < s->plan.ticks) {
            play_in_step(game, plain_hashes(s));
            traced |= wits_get_trace(sandbox_world(game), 0, &(wits_event){0});
        }
        assert_true(traced);
    }
}

static void is_replayed_from_its_recording(void **state)
{
    scenario *s = open_scenario(*state);
    sandbox *game = start(s, 0);
    wd_bytes bytes = {0};
    while (tick_of(game) < s->plan.ticks / 8)
        play_in_step(game, plain_hashes(s));
    assert_ok(wits_start_recording(sandbox_world(game), test_keep_bytes, &bytes));
    while (tick_of(game) < s->plan.ticks)
        play_in_step(game, plain_hashes(s));
    assert_ok(wits_stop_recording(sandbox_world(game)));
    wits_replay *replay =
        wits_replay_create(&(wits_replay_def){sizeof(wits_replay_def), .bytes = bytes.data, bytes.size}, NULL);
    for (uint64_t tick = s->plan.ticks / 8; tick < s->plan.ticks; tick++)
        assert_ok(wits_replay_step(replay, NULL));
    wits_replay_destroy(replay);
    wd_bytes_release(&bytes);
}

static bool is_searching(const wits_world *world)
{
    wits_call call;
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
        if (wt_call_peek(&call, &world->state->sim, e) && wt_has_part(&call, WT_PART_MOVER) &&
            wt_mover_of(&call)->request.pending && wt_mover_of(&call)->request.work > 0)
            return true;
    return false;
}

/* Goes on in the spare game, which has another past. */
static void hand_over_by_save(sandbox **game, sandbox **spare)
{
    size_t size;
    wits_error error;
    void *bytes = sandbox_save(*game, &size);
    bool loaded = sandbox_load(*spare, bytes, size, &error);
    free(bytes);
    if (!loaded)
        fail_msg("at tick %" PRIu64 ": %s", tick_of(*game), error.message);
    sandbox *next = *spare;
    *spare = *game;
    *game = next;
}

static void stray_and_restore(sandbox **game, sandbox **spare)
{
    (void)spare;
    wits_world *world = sandbox_world(*game);
    test_bytes snapshot = test_snapshot(world);
    test_steps(world, 1);
    wits_despawn(world, wits_next_entity(world, 0));
    test_steps(world, 1);
    assert_ok(wits_restore(world, snapshot.bytes, snapshot.size));
    free(snapshot.bytes);
}

/* Returns how many of the interruptions fell in the middle of a path search. */
static uint32_t play_interrupted(const scenario *s, uint32_t path_budget, const uint64_t *hashes,
                                 void (*interrupt)(sandbox **game, sandbox **spare))
{
    sandbox *game = start(s, path_budget);
    sandbox *spare = test_sandbox_of(&(sandbox_def){s->pack, s->plan.seed + 1, .path_budget = path_budget});
    uint32_t actors;
    sandbox_actors(game, &actors);
    uint64_t stride = 1 + s->plan.ticks * actors * TEST_THINNING / SAVED_ACTORS;
    uint32_t mid_search = 0;
    for (uint64_t tick = 0; tick < s->plan.ticks; tick++) {
        if (tick % stride == 0) {
            mid_search += is_searching(sandbox_world(game));
            interrupt(&game, &spare);
        }
        play_in_step(game, hashes);
    }
    return mid_search;
}

static void goes_on_bit_for_bit_after_saves(void **state)
{
    scenario *s = open_scenario(*state);
    play_interrupted(s, 0, plain_hashes(s), hand_over_by_save);
}

static void goes_on_bit_for_bit_after_snapshots(void **state)
{
    scenario *s = open_scenario(*state);
    play_interrupted(s, 0, plain_hashes(s), stray_and_restore);
}

static uint32_t interrupt_slow_searches(const scenario *s)
{
    const uint64_t *hashes = hashes_of(s, TINY_BUDGET);
    play_interrupted(s, TINY_BUDGET, hashes, stray_and_restore);
    return play_interrupted(s, TINY_BUDGET, hashes, hand_over_by_save);
}

static void goes_on_bit_for_bit_amid_path_searches(void **state)
{
    interrupt_slow_searches(open_scenario(*state));
}

/* The same data with the root of every tree renamed. */
static const wits_pack *with_other_brains(const scenario *s)
{
    size_t size;
    const void *bytes = wits_cooked_bytes(s->cooked, &size);
    const wits_allocator allocator = {0};
    wt_tables tables = {0};
    assert_ok(wt_tables_read(&tables, bytes, size, &allocator, NULL));
    for (uint32_t i = 0; i < tables.count.archetypes; i++)
        if (tables.archetypes[i].nodes.count > 0)
            tables.nodes[tables.archetypes[i].nodes.first].name = wits_name_of("edited");
    void *changed = test_keep(malloc(wt_tables_write(&tables, NULL)), free);
    size = wt_tables_write(&tables, changed);
    wt_tables_release(&tables, &allocator);
    return test_pack_from_bytes(changed, size);
}

static void assert_buttons_are_claimed(const wits_world *world)
{
    const wits_pack *pack = wits_world_get_info(world).pack;
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e)) {
        uint64_t claimed = 0;
        wits_claim claim;
        for (uint32_t i = 0; wits_get_claim(world, e, i, &claim); i++)
            if (claim.kind == WITS_CLAIM_BUTTON)
                claimed |= wits_pack_button(pack, wits_pack_text(pack, claim.name));
        wits_input input;
        assert_ok(wits_get_input(world, e, &input));
        assert_int_equal(input.buttons, claimed);
    }
}

typedef enum ending {
    DESPAWN,
    SLEEP,
    RELOAD,
    ENDING_COUNT
} ending;

static uint32_t count_aborts(const wits_world *world, wits_entity entity, uint32_t ticket)
{
    uint32_t count = 0;
    wits_event event;
    for (uint32_t i = 0; wits_get_event(world, i, &event); i++)
        count += event.type == WITS_EVENT_ACTION_ABORTED && event.entity == entity && event.ticket == ticket;
    return count;
}

/* `before` is the world as it was, and is used up: a ticket shows that it was open by taking an answer. */
static void assert_released(wits_world *after, wits_world *before, wits_entity entity, ending how)
{
    wits_claim claim;
    for (uint32_t i = 0; wits_get_claim(before, entity, i, &claim); i++) {
        if (claim.kind != WITS_CLAIM_TICKET)
            continue;
        bool was_open = wits_finish_action(before, entity, claim.ticket, true) == WITS_OK;
        assert_int_equal(count_aborts(after, entity, claim.ticket), was_open);
        assert_int_equal(wits_finish_action(after, entity, claim.ticket, true), WITS_ERROR_GONE);
    }
    wits_input held;
    wits_input input;
    assert_ok(wits_get_input(before, entity, &held));
    assert_int_equal(wits_get_input(after, entity, &input), how == DESPAWN ? WITS_ERROR_GONE : WITS_OK);
    if (how != SLEEP)
        return;
    assert_false(wits_get_claim(after, entity, 0, &claim));
    assert_int_equal(input.buttons, 0);
    assert_int_equal(input.released, held.buttons);
    assert_true(input.move.x == 0 && input.move.z == 0 && input.look.x == 0 && input.look.z == 0);
}

static void end_every_brain(const scenario *s, const wits_pack *edited, test_bytes save, ending how)
{
    wits_world_def def = test_world_def(s->pack);
    wits_world *before = wits_world_create(&def, NULL);
    wits_world *after = wits_world_create(&def, NULL);
    assert_ok(wits_load(before, save.bytes, save.size));
    assert_ok(wits_load(after, save.bytes, save.size));
    if (how == RELOAD)
        assert_ok(wits_reload(after, edited));
    for (wits_entity e = wits_next_entity(before, 0); e; e = wits_next_entity(before, e)) {
        if (how != RELOAD)
            assert_ok(how == DESPAWN ? wits_despawn(after, e) : wits_set_asleep(after, e, true));
        assert_false(wits_get_claim(after, e, 0, &(wits_claim){0}));
    }
    test_steps(after, 1);
    assert_buttons_are_claimed(after);
    for (wits_entity e = wits_next_entity(before, 0); e; e = wits_next_entity(before, e))
        assert_released(after, before, e, how);
    test_steps(after, 1);
    if (how != RELOAD)
        assert_int_equal(test_count_events(after, WITS_EVENT_ACTION_ABORTED, NULL), 0);
    wits_world_destroy(before);
    wits_world_destroy(after);
}

/* `tried` has a bit for each kind of claim that a node has been seen to hold. */
static bool has_untried_claim(const wits_world *world, uint32_t *tried)
{
    bool found = false;
    wits_claim claim;
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
        for (uint32_t i = 0; wits_get_claim(world, e, i, &claim); i++) {
            found |= !(tried[claim.node] >> claim.kind & 1);
            tried[claim.node] |= 1u << claim.kind;
        }
    return found;
}

static void releases_every_claim_on_despawn_sleep_and_reload(void **state)
{
    const scenario *s = open_scenario(*state);
    const wits_pack *edited = with_other_brains(s);
    uint32_t *tried = test_keep(calloc(s->pack->tables.count.nodes + 1, sizeof *tried), free);
    sandbox *game = start(s, 0);
    wits_world *world = sandbox_world(game);
    while (tick_of(game) < s->plan.ticks) {
        test_play(game, 1);
        assert_buttons_are_claimed(world);
        if (!has_untried_claim(world, tried) && tick_of(game) % (1 + s->plan.ticks / 8) != 0)
            continue;
        test_bytes save = test_save(world);
        for (ending how = DESPAWN; how < ENDING_COUNT; how++)
            end_every_brain(s, edited, save, how);
        free(save.bytes);
    }
}

static void is_blind_to_players_that_nobody_perceives(void **state)
{
    cli_twins result = test_play_twins(open_scenario(*state)->pack, false);
    if (result.tick != 0)
        fail_msg("at tick %" PRIu64 " %s acts on where an unperceived player is", result.tick, result.agent);
}

TEST(a_brain_that_peeks_is_caught)
{
    static const char data[] = "archetypes:\n"
                               "  walker: {move: {speed: 2}}\n"
                               "  peeker: {omniscient: true, body: {radius: 0.4}, brain: {look_at: player}}\n"
                               "cast:\n"
                               "  player: {archetype: walker, at: [5, 0, 0], script: {move_to: [5, 0, 9]}}\n"
                               "  spy: {archetype: peeker}\n"
                               "run: {duration: 1s}\n";
    cli_twins caught = test_play_twins(test_pack(data), true);
    assert_int_equal(caught.tick, 1);
    assert_string_equal(caught.agent, "spy");
    assert_int_equal(test_play_twins(test_pack(data), false).tick, 0);
}

TEST(the_crowd_has_what_the_checks_need)
{
    scenario *s = open_scenario(&(scenario){"tests/scenarios/crowd.yaml"});
    assert_true(interrupt_slow_searches(s) > 0);
    uint64_t hidden = test_play_twins(s->pack, false).hidden;
    assert_in_range(hidden, 1, 2 * s->plan.ticks - 1);
}

TEST(the_night_watch_is_short_of_rays)
{
    sandbox *game = start(open_scenario(&(scenario){"tests/scenarios/night_watch.yaml"}), 0);
    uint32_t short_ticks = 0;
    for (int tick = 0; tick < 30; tick++) {
        test_play(game, 1);
        const wits_sense_counts counts = wits_get_sense_counts(sandbox_world(game));
        short_ticks += counts.waiting > 0 && counts.looks > 64;
    }
    assert_true(short_ticks >= 5);
}

static scenario scenarios[MOST_SCENARIOS];
static size_t scenario_count;

static int consider(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)walk;
    const char *suffix = strrchr(path, '.');
    if (type != FTW_F || !suffix || (strcmp(suffix, ".yaml") != 0 && strcmp(suffix, ".yml") != 0))
        return 0;
    const char *text = test_format("\n%s", test_read(path, NULL));
    if (strstr(text, "\nexpect:"))
        scenarios[scenario_count++] = (scenario){test_format("%s", path), strstr(text, "shared/data") != NULL,
                                                 strstr(path, "/open_world.") || strstr(path, "/siege.")};
    return scenario_count == MOST_SCENARIOS;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const scenario *)a)->path, ((const scenario *)b)->path);
}

int main(int argc, char **argv)
{
    static const struct CMUnitTest checks[] = {
        cmocka_unit_test(meets_its_expectations),
        cmocka_unit_test(is_the_same_on_any_number_of_threads),
        cmocka_unit_test(is_the_same_with_jobs_in_reverse),
        cmocka_unit_test(is_the_same_when_traced),
        cmocka_unit_test(is_replayed_from_its_recording),
        cmocka_unit_test(goes_on_bit_for_bit_after_saves),
        cmocka_unit_test(goes_on_bit_for_bit_after_snapshots),
        cmocka_unit_test(goes_on_bit_for_bit_amid_path_searches),
        cmocka_unit_test(releases_every_claim_on_despawn_sleep_and_reload),
        cmocka_unit_test(is_blind_to_players_that_nobody_perceives),
    };
    enum {
        CHECK_COUNT = sizeof checks / sizeof *checks
    };
    static struct CMUnitTest tests[3 + MOST_SCENARIOS * CHECK_COUNT] = {
        cmocka_unit_test(a_brain_that_peeks_is_caught),
        cmocka_unit_test(the_crowd_has_what_the_checks_need),
        cmocka_unit_test(the_night_watch_is_short_of_rays),
    };
    if (nftw("scenarios", consider, 8, 0) != 0 || nftw("tests/scenarios", consider, 8, 0) != 0) {
        print_error("cannot list the scenarios; run this from the project's root\n");
        return 1;
    }
    qsort(scenarios, scenario_count, sizeof *scenarios, compare_paths);
    char *slash = NULL;
    const size_t shard = argc > 2 ? strtoul(argv[2], &slash, 10) : 1;
    const size_t shards = slash && *slash == '/' ? strtoul(slash + 1, NULL, 10) : 1;
    if (shard < 1 || shard > shards || shards > MOST_SCENARIOS) {
        print_error("a shard is written as in 2/4\n");
        return 1;
    }
    size_t count = shard == 1 ? 3 : 0;
    for (size_t k = shard - 1; k < scenario_count; k += shards)
        for (size_t i = 0; i < (scenarios[k].is_vast ? 1 : CHECK_COUNT); i++)
            tests[count++] = (struct CMUnitTest){test_format("%s %s", scenarios[k].path, checks[i].name),
                                                 checks[i].test_func, .initial_state = &scenarios[k]};
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests("every scenario", tests, count, NULL, NULL);
}
