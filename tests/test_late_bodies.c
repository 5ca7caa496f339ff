/* The scenarios of tests/crowds, played by bodies that answer 0.3 s late, have three fixed speeds, and cannot be
 * steered in mid-clip. WITS_SEEDS in the environment asks for another number of seeds. */
#include "support/worlds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float LAG = 0.3f, CLIP = 0.2f; /* seconds */

enum {
    MOST_ACTORS = 64,
    MOST_LATE = 16 /* ticks */
};

typedef struct body {
    wits_input sent[MOST_LATE];
    wits_input playing;
    uint32_t tick, clip_left;
} body;

typedef struct bodies {
    body of[MOST_ACTORS];
    uint32_t rate;
} bodies;

static float gait_speed(float top, int gait)
{
    const float walk = fminf(1, top / 3);
    return gait == 0 ? walk : gait == 1 ? sqrtf(walk * top) : top;
}

static wits_input nearest_clip(wits_input input)
{
    const float asked = hypotf(input.move.x, input.move.z) * input.speed;
    float speed = 0;
    for (int gait = 0; gait < 3; gait++)
        speed =
            fabsf(gait_speed(input.speed, gait) - asked) < fabsf(speed - asked) ? gait_speed(input.speed, gait) : speed;
    const float scale = speed > 0 ? speed / asked : 0;
    input.move = (wits_vec3){input.move.x * scale, 0, input.move.z * scale};
    return input;
}

static void answer_late(void *user, uint32_t actor, wits_input *input)
{
    bodies *all = user;
    assert_true(actor < MOST_ACTORS);
    body *b = &all->of[actor];
    b->sent[(b->tick + (uint32_t)lroundf(LAG * (float)all->rate)) % MOST_LATE] = *input;
    if (b->clip_left == 0) {
        b->playing = nearest_clip(b->sent[b->tick % MOST_LATE]);
        b->clip_left =
            b->playing.move.x != 0 || b->playing.move.z != 0 ? (uint32_t)lroundf(CLIP * (float)all->rate) : 1;
    }
    b->tick++;
    b->clip_left--;
    *input = b->playing;
}

static const char *replaced(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    return at ? test_format("%.*s%s%s", (int)(at - text), text, new, replaced(at + strlen(old), old, new)) : text;
}

/* Has every archetype that states a speed declare the body too. */
static const char *declared(const char *text)
{
    const char *at = strstr(text, "{speed: ");
    if (!at)
        return text;
    const float top = strtof(at + strlen("{speed: "), NULL);
    return test_format(
        "%.*s{patience: 60, lag: %g, clip: %g, fixed_speeds: true, gaits: {walk: %g, jog: %g, run: %g}, %s",
        (int)(at - text), text, (double)LAG, (double)CLIP, (double)gait_speed(top, 0), (double)gait_speed(top, 1),
        (double)top, declared(at + 1));
}

/* NULL if every expectation is met. */
static const char *play(const wits_pack *pack, uint64_t seed)
{
    static bodies all;
    const sandbox_plan plan = sandbox_plan_of(pack);
    all = (bodies){.rate = plan.rate};
    sandbox *game = sandbox_create(&(sandbox_def){pack, seed, .filter_input = answer_late, .user = &all}, NULL);
    assert_non_null(game);
    test_play(game, plan.ticks);
    uint32_t count;
    const sandbox_verdict *verdicts = sandbox_verdicts(game, &count);
    assert_true(count > 0);
    const char *fault = NULL;
    sandbox_expectation expectation;
    for (uint32_t i = 0; !fault && sandbox_get_expectation(pack, i, &expectation); i++)
        if (verdicts[i].outcome != SANDBOX_MET)
            fault = test_format("seed %d, tick %d: %s: %s", (int)seed, (int)verdicts[i].tick, expectation.text,
                                verdicts[i].detail);
    sandbox_destroy(game);
    return fault;
}

/* `allowances` has pairs of a text in the scenario and what takes its place, and ends with NULL. */
static void check(const char *name, const char *const *allowances)
{
    const char *text = test_read(test_format("tests/crowds/%s.yaml", name), NULL);
    for (; *allowances; allowances += 2) {
        assert_contains(text, allowances[0]);
        text = replaced(text, allowances[0], allowances[1]);
    }
    test_write("people.yaml", declared(test_read("tests/crowds/people.yaml", NULL)));
    const wits_pack *pack = test_pack(declared(text));
    const char *asked = getenv("WITS_SEEDS");
    const int seeds = asked ? (int)strtol(asked, NULL, 10) : 12 / TEST_THINNING;
    int failures = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        const char *fault = play(pack, (uint64_t)seed);
        if (fault && failures++ < 4)
            print_message("%s\n", fault);
    }
    if (failures > 0)
        fail_msg("%s fails on %d of %d seeds", name, failures, seeds);
}

#define CHECK(name, ...) check(name, (const char *const[]){__VA_ARGS__})

TEST(they_swap_places)
{
    CHECK("swap", "{speed: haste}", "{speed: 5}", "- move_to:", "- pace: haste / 5\n        move_to:", "duration: 20s",
          "duration: 35s", NULL);
}

TEST(they_pass_in_a_corridor_and_at_a_door)
{
    CHECK("corridor", "duration: 50s", "duration: 120s", NULL);
}

TEST(idlers_step_aside)
{
    CHECK("plug", NULL);
}

TEST(fifty_settle_round_a_point)
{
    CHECK("gathering", "< 6", "< 7.5", NULL);
}

TEST(nobody_goes_over_a_cliff)
{
    CHECK("cliff", "duration: 60s", "duration: 100s", NULL);
}

TEST(a_chaser_takes_the_way_down)
{
    CHECK("ledge", "time < 0.1", "time < 0.7", "speed > 1", "speed > 0.99", NULL);
}

TEST(fast_bodies_take_a_hairpin)
{
    CHECK("hairpin", "rate: 8", "rate: 10", "within: 4.5s", "within: 7.5s", "within: 12s", "within: 14s",
          "duration: 14s", "duration: 16s", NULL);
}

TEST(paths_are_still_the_shortest)
{
    CHECK("slivers", "+ 0.1", "+ 1.5", "duration: 12s", "duration: 14s", NULL);
}

TEST(a_shoved_body_recovers_or_says_why_not)
{
    CHECK("shoved", "within: 1.2s", "within: 1.7s", NULL);
}

TEST(those_on_a_bridge_and_beneath_it_ignore_each_other)
{
    CHECK("bridge", "duration: 7s", "duration: 8s", "< 0.001", "< 0.05", NULL);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_swap_places),
        cmocka_unit_test(they_pass_in_a_corridor_and_at_a_door),
        cmocka_unit_test(idlers_step_aside),
        cmocka_unit_test(fifty_settle_round_a_point),
        cmocka_unit_test(nobody_goes_over_a_cliff),
        cmocka_unit_test(a_chaser_takes_the_way_down),
        cmocka_unit_test(fast_bodies_take_a_hairpin),
        cmocka_unit_test(paths_are_still_the_shortest),
        cmocka_unit_test(a_shoved_body_recovers_or_says_why_not),
        cmocka_unit_test(those_on_a_bridge_and_beneath_it_ignore_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
