/* What a world does differently when it has hundreds or thousands of bodies. */
#include "support/program.h"
#include "support/stage.h"
#include "support/worlds.h"

#include "cli/tools/pool.h"
#include "core/maths.h"

#include <stdlib.h>
#include <string.h>

#define BYSTANDERS "  bystanders: {archetype: bystander, at: [900, 0, 900], count: 256, spread: 60}\n"

static const float STEP = 1.0f / 30;

static const char HOSTS[] = "include: " WITS_ROOT "/scenarios/casts/hosts.yaml\n"
                            "level:\n"
                            "  boxes: [{from: [-45, -1, -45], to: [45, 0, 45]}, {from: [-2, 0, -9], to: [2, 3, 9]}]\n"
                            "cast:\n"
                            "  dawn: {archetype: dawn_soldier, count: 1100, spread: 44}\n"
                            "  dusk: {archetype: dusk_soldier, count: 1100, spread: 44}\n";

static void run_backwards(void *user, uint32_t count, wits_job_fn *job, void *context)
{
    (void)user;
    while (count-- > 0)
        job(context, count);
}

/* With a filter, the sandbox moves each body by calls of its own. */
static void leave_alone(void *user, uint32_t actor, wits_input *input)
{
    (void)user, (void)actor, (void)input;
}

TEST(thousands_do_the_same_however_they_are_stepped_and_moved)
{
    const wits_pack *pack = test_pack(HOSTS);
    cli_pool *pool = cli_pool_create(3, NULL);
    sandbox *plain = test_sandbox_of(&(sandbox_def){pack, 1}),
            *others[] = {test_sandbox_of(&(sandbox_def){pack, 1, cli_pool_tasks(pool)}),
                         test_sandbox_of(&(sandbox_def){pack, 1, {run_backwards, NULL}}),
                         test_sandbox_of(&(sandbox_def){pack, 1, .filter_input = leave_alone}),
                         test_sandbox_of(&(sandbox_def){pack, 1}), test_sandbox_of(&(sandbox_def){pack, 1})};
    wits_world *traced = sandbox_world(others[3]), *loaded = sandbox_world(others[4]);
    assert_ok(wits_set_trace(traced, 0, WITS_TRACE_CHANGES));
    for (int tick = 0; tick < 24 / TEST_THINNING; tick++) {
        test_play(plain, 1);
        for (size_t i = 0; i < sizeof others / sizeof(sandbox *); i++) {
            test_play(others[i], 1);
            assert_int_equal(wits_hash(sandbox_world(others[i])), wits_hash(sandbox_world(plain)));
        }
        const test_bytes save = test_save(loaded);
        assert_ok(wits_load(loaded, save.bytes, save.size));
        free(save.bytes);
    }
    assert_true(wits_get_sense_counts(traced).rays > 1024);
    assert_true(wits_get_sight_line(traced, 1024, &(wits_sight_line){0}));
    cli_pool_destroy(pool);
}

static wits_world *field_of_hosts(uint32_t ray_budget, float ray_sharing)
{
    wits_world_def def = test_world_def(test_pack(HOSTS));
    def.ray_budget = ray_budget;
    def.ray_sharing = ray_sharing;
    wits_world *world = test_world_from(&def);
    for (int i = 0; i < 1200; i++)
        test_spawn(world, i % 2 ? "dawn_soldier" : "dusk_soldier", (float)(i % 35) * 2.3f - 40,
                   floorf((float)i / 35) * 2.3f - 40);
    return world;
}

TEST(looks_that_cast_their_own_rays_see_what_rounds_of_rays_do)
{
    wits_world *prompt = field_of_hosts(20000, 0), *in_rounds = field_of_hosts(20000, 1e-3f);
    for (int tick = 0; tick < 12; tick++) {
        test_steps(prompt, 1);
        test_steps(in_rounds, 1);
        assert_int_equal(wits_hash(prompt), wits_hash(in_rounds));
    }
    assert_true(wits_get_sense_counts(prompt).rays > 500);
}

TEST(a_multitude_keeps_to_a_short_ray_budget_and_none_starves)
{
    wits_world *plain = field_of_hosts(600, 0), *traced = field_of_hosts(600, 0);
    assert_ok(wits_set_trace(traced, 0, WITS_TRACE_CHANGES));
    uint32_t waiting = 0;
    for (int tick = 0; tick < 45; tick++) {
        test_steps(plain, 1);
        test_steps(traced, 1);
        const wits_sense_counts counts = wits_get_sense_counts(plain);
        assert_true(counts.rays <= 600 && (counts.waiting == 0 || counts.rays == 600) && counts.longest_wait < 1);
        assert_int_equal(wits_hash(plain), wits_hash(traced));
        waiting += counts.waiting;
    }
    assert_true(waiting > 1000);
}

/* With few of each archetype, friends are found by going through them all. */
static wits_world *firing_line(int archetypes, const char *action)
{
    wits_world *world = test_world(test_format("buttons: [fire]\n"
                                               "factions: {line: {hostile: foe}, foe: {}}\n"
                                               "archetypes:\n"
                                               "  foe: {faction: foe, body: {}}\n"
                                               "  s0:\n"
                                               "    faction: line\n"
                                               "    body: {}\n"
                                               "    senses: [{sight: {shape: sphere, far: 90}}]\n"
                                               "    sense_every: 0s\n"
                                               "    aim: {accuracy: 1, first_accuracy: 1, throw_speed: 40}\n"
                                               "    brain: {first_of: [{if: target.visible, %s}, idle]}\n"
                                               "  s1: {extends: s0}\n  s2: {extends: s0}\n  s3: {extends: s0}\n",
                                               action));
    for (int i = 0; i < 200; i++) {
        const wits_pose pose = {
            .position = {(float)(i % 20) * 4 + (float)(i * 7 % 5) / 2, 0, floorf((float)i / 20) * 5},
            .forward = {0, 0, 1}};
        assert_true(wits_spawn(world, test_format("s%d", i % archetypes), &pose));
    }
    for (int i = 0; i < 20; i++)
        test_spawn(world, "foe", (float)i * 4 + 1, 49 + (float)i / 2);
    return world;
}

static void assert_fires_alike(const char *action)
{
    wits_world *many = firing_line(1, action), *few = firing_line(4, action);
    bool fired[200] = {0};
    int firers = 0;
    for (int tick = 0; tick < 45; tick++) {
        test_steps(many, 1);
        test_steps(few, 1);
        wits_entity entity = 0;
        for (int i = 0; i < 200; i++) {
            wits_input own, other;
            entity = wits_next_entity(many, entity);
            assert_ok(wits_get_input(many, entity, &own));
            assert_ok(wits_get_input(few, entity, &other));
            assert_int_equal(own.pressed, other.pressed);
            firers += own.pressed && !fired[i];
            fired[i] |= own.pressed != 0;
        }
    }
    assert_in_range(firers, 15, 150);
}

TEST(many_shooters_spare_their_friends_as_few_do)
{
    assert_fires_alike("shoot: fire");
    assert_fires_alike("do: {lob: fire, blast: 7}");
}

static void play_among_bystanders(const char *name)
{
    const char *text = test_read(test_format("tests/crowds/%s.yaml", name), NULL), *cast = strstr(text, "\ncast:\n");
    assert_non_null(cast);
    const char *people = test_read("tests/crowds/people.yaml", NULL);
    test_write("people.yaml", test_format("%s  bystander: {body: {}}\n", people));
    test_write("crowd.yaml", test_format("%.*s\ncast:\n" BYSTANDERS "%s", (int)(cast - text), text, cast + 7));
    const char *asked = getenv("WITS_SEEDS");
    test_shell_ending(0, test_format("wits test crowd.yaml --seeds %s", asked ? asked : TEST_THINNING > 1 ? "1" : "4"));
}

TEST(doors_corridors_and_cliffs_are_passed_in_a_multitude_too)
{
    static const char *const names[] = {"corridor", "plug", "gathering", "cliff", "loiterer", "shoved", "swap"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        play_among_bystanders(names[i]);
}

static wits_world *field_with_bystanders(void)
{
    wits_world *world = test_world("archetypes:\n"
                                   "  bystander: {body: {}}\n"
                                   "  runner:\n"
                                   "    move: {speed: haste}\n"
                                   "    blackboard: {goal: {type: place}, haste: 4, goes: true}\n"
                                   "    brain: {first_of: [{when: goes, move_to: goal}, idle]}\n"
                                   "level: {boxes: [{from: [-60, -1, -60], to: [60, 0, 60]}]}\n");
    for (int i = 0; i < 256; i++)
        test_spawn(world, "bystander", 900 + 2 * (float)i, 900);
    return world;
}

static wits_entity send(wits_world *world, float x, float goal, float haste)
{
    const wits_entity runner = test_spawn(world, "runner", x, 0);
    assert_ok(wits_set_value(world, runner, "goal", wits_place_value((wits_vec3){goal, 0, 0}, 0)));
    assert_ok(wits_set_number(world, runner, "haste", haste));
    return runner;
}

static wits_vec3 step_with(wits_world *world, wits_entity runner)
{
    wits_pose pose;
    assert_ok(wits_step(world, STEP));
    assert_ok(wits_move_bodies(world, &runner, &pose, 1, STEP));
    return pose.velocity;
}

static wits_entity under_way(wits_world *world, float haste, int steps)
{
    const wits_entity runner = send(world, -50, 50, haste);
    for (int i = 0; i < steps; i++)
        step_with(world, runner);
    return runner;
}

TEST(a_walker_between_looks_still_answers_in_the_very_step)
{
    for (int lead = 20; lead < 23; lead++) {
        wits_world *world = field_with_bystanders();
        const wits_entity runner = under_way(world, 4, lead);
        assert_ok(wits_set_number(world, runner, "haste", 2));
        assert_float_equal(step_with(world, runner).x, 2, 1e-2);
        assert_ok(wits_set_bool(world, runner, "goes", false));
        assert_float_equal(step_with(world, runner).x, 0, 1e-6);
        assert_ok(wits_set_bool(world, runner, "goes", true));
        for (int i = 0; i < lead; i++)
            step_with(world, runner);
        test_put(world, runner, 50, 30);
        assert_true(step_with(world, runner).z < -1.9f);
    }
}

TEST(a_body_that_appears_between_looks_is_not_run_into)
{
    for (int lead = 20; lead < 26; lead++) {
        wits_world *world = field_with_bystanders();
        const wits_entity far = test_spawn(world, "bystander", 0, 40), runner = under_way(world, 6, lead);
        const wits_vec3 ahead = {test_position(world, runner).x + 0.9f, 0, 0};
        if (lead % 2)
            test_spawn(world, "bystander", ahead.x, 0);
        else
            test_put(world, far, ahead.x, 0);
        for (int i = 0; i < 10; i++) {
            step_with(world, runner);
            assert_true(wt_distance(test_position(world, runner), ahead) > 0.79f);
        }
    }
}

/* How many of two hosts, which face each other through a gate of 5 m, are through it after 40 s. */
static int through_the_gate(int count)
{
    wits_world *world = test_world("archetypes:\n"
                                   "  walker:\n"
                                   "    move: {speed: 3.5, acceleration: 8}\n"
                                   "    blackboard: {goal: {type: place}}\n"
                                   "    brain: {move_to: goal}\n"
                                   "level:\n"
                                   "  boxes:\n"
                                   "    - {from: [-60, -1, -40], to: [60, 0, 40]}\n"
                                   "    - {from: [-0.5, 0, -40], to: [0.5, 3, -2.5]}\n"
                                   "    - {from: [-0.5, 0, 2.5], to: [0.5, 3, 40]}\n");
    wits_entity walkers[400];
    for (int i = 0; i < count; i++) {
        const float side = i % 2 ? 1 : -1, x = side * (8 + floorf((float)i / 28) * 1.2f),
                    z = ((float)(i / 2 % 14) - 6.5f) * 1.2f + (float)((i + count) % 7) * 0.03f;
        walkers[i] = test_spawn(world, "walker", x, z);
        assert_ok(wits_set_value(world, walkers[i], "goal", wits_place_value((wits_vec3){x - 55 * side, 0, 2 * z}, 0)));
    }
    for (int tick = 0; tick < 1200; tick++) {
        assert_ok(wits_step(world, STEP));
        assert_ok(wits_move_bodies(world, walkers, NULL, (uint32_t)count, STEP));
    }
    int through = 0;
    for (int i = 0; i < count; i++)
        through += test_position(world, walkers[i]).x * (i % 2 ? -1 : 1) > 3;
    return through;
}

/* One jam is a matter of luck, so this takes the mean of several. It is about 65 if those in a queue coast. */
TEST(two_hosts_get_through_one_gate)
{
    if (TEST_THINNING > 1)
        skip();
    int through = 0;
    for (int count = 260; count < 340; count += 10)
        through += through_the_gate(count);
    assert_in_range(through / 8, 80, 340);
}

TEST(a_new_path_is_followed_at_once_between_looks)
{
    for (int lead = 20; lead < 23; lead++) {
        wits_world *world = field_with_bystanders();
        const wits_entity runner = under_way(world, 6, lead);
        const wits_vec3 ahead = {test_position(world, runner).x + 2, 1, 0};
        assert_true(test_add_fixture(world, test_fixture(WITS_FIXTURE_OBSTACLE, ahead, (wits_vec3){0.5f, 1, 3}, 0)));
        assert_true(fabsf(step_with(world, runner).z) > 1);
    }
}

static void count_fans(void *user, uint32_t count, wits_job_fn *job, void *context)
{
    ++*(int *)user;
    run_backwards(NULL, count, job, context);
}

TEST(only_a_list_of_distinct_bodies_is_moved_on_threads_and_none_is_read_on_them)
{
    int fans = 0;
    wits_world_def def = test_world_def(test_pack(HOSTS));
    def.tasks = (wits_tasks){count_fans, &fans};
    wits_world *world = test_world_from(&def);
    static wits_entity all[600];
    static wits_input inputs[600];
    for (int i = 0; i < 600; i++)
        all[i] = test_spawn(world, "dawn_soldier", (float)(i % 25) * 2, floorf((float)i / 25) * 2);
    test_steps(world, 1);
    fans = 0;
    assert_ok(wits_get_inputs(world, all, inputs, 600));
    assert_int_equal(fans, 0);
    assert_ok(wits_move_bodies(world, all, NULL, 600, STEP));
    assert_int_equal(fans, 1);
    all[599] = all[0];
    assert_ok(wits_move_bodies(world, all, NULL, 600, STEP));
    assert_int_equal(fans, 1);
}

TEST(a_sprinter_is_not_missed_between_looks)
{
    for (int quarters = 0; quarters < 12; quarters++) {
        const float start = 40 + (float)quarters / 4;
        wits_world *world = field_with_bystanders();
        const wits_entity both[] = {send(world, 0, 50, 1), send(world, start, -50, 30)};
        for (int i = 0; i < 60; i++) {
            wits_pose poses[2];
            assert_ok(wits_step(world, STEP));
            assert_ok(wits_move_bodies(world, both, poses, 2, STEP));
            assert_true(wt_distance(poses[0].position, poses[1].position) > 0.79f);
        }
        assert_true(test_position(world, both[1]).x < 0);
    }
}

TEST(calls_for_many_serve_the_others_when_one_has_gone)
{
    wits_world *world = field_with_bystanders();
    const wits_entity all[] = {send(world, 0, 50, 3), send(world, 9, 50, 3), send(world, 18, 50, 3)};
    test_steps(world, 3);
    assert_ok(wits_despawn(world, all[1]));
    wits_input inputs[3];
    memset(inputs, 0xff, sizeof inputs);
    assert_int_equal(wits_get_inputs(world, all, inputs, 3), WITS_ERROR_GONE);
    assert_true(inputs[0].move.x > 0.99f && inputs[1].speed == 0 && inputs[2].move.x > 0.99f);
    assert_int_equal(wits_move_bodies(world, all, NULL, 3, 1), WITS_ERROR_GONE);
    assert_float_equal(test_position(world, all[0]).x, 3, 1e-2);
    assert_float_equal(test_position(world, all[2]).x, 21, 1e-2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thousands_do_the_same_however_they_are_stepped_and_moved),
        cmocka_unit_test(looks_that_cast_their_own_rays_see_what_rounds_of_rays_do),
        cmocka_unit_test(a_multitude_keeps_to_a_short_ray_budget_and_none_starves),
        cmocka_unit_test(many_shooters_spare_their_friends_as_few_do),
        cmocka_unit_test(doors_corridors_and_cliffs_are_passed_in_a_multitude_too),
        cmocka_unit_test(a_walker_between_looks_still_answers_in_the_very_step),
        cmocka_unit_test(a_body_that_appears_between_looks_is_not_run_into),
        cmocka_unit_test(two_hosts_get_through_one_gate),
        cmocka_unit_test(a_new_path_is_followed_at_once_between_looks),
        cmocka_unit_test(only_a_list_of_distinct_bodies_is_moved_on_threads_and_none_is_read_on_them),
        cmocka_unit_test(a_sprinter_is_not_missed_between_looks),
        cmocka_unit_test(calls_for_many_serve_the_others_when_one_has_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
