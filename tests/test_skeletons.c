/* What the ranks and variants of scenarios/casts/skeletons.yaml change. */
#include "support/casts.h"

#include <math.h>

enum {
    RANK_COUNT = 4,
    SEEDS = 100 / TEST_THINNING
};

static const char *const RANKS[RANK_COUNT] = {"shambler", "swabber", "corsair", "dread"};

/* `player` has more keys of that entry. The skeleton starts `away` metres off, and faces him. */
static const wits_pack *duel(const char *archetype, const char *rank, float away, const char *player)
{
    return test_pack(test_with_cast("skeletons",
                                    "cast:\n"
                                    "  foe: {archetype: %s, rank: %s, at: [0, 0, %g], facing: 180}\n"
                                    "  player: {archetype: pirate, set: {health: 1e5}, %s}\n"
                                    "run: {extras: 0}",
                                    archetype, rank, (double)away, player));
}

static sandbox *start(const wits_pack *pack, uint64_t seed)
{
    return test_sandbox_of(&(sandbox_def){pack, seed});
}

static float foe_number(const sandbox *game, const char *key)
{
    return test_number(sandbox_world(game), test_actor(game, "foe")->entity, key);
}

static void set_foe(sandbox *game, const char *key, float value)
{
    assert_ok(wits_set_value(sandbox_world(game), test_actor(game, "foe")->entity, key, wits_number_value(value)));
}

static float foe_speed(const sandbox *game)
{
    const wits_vec3 velocity = test_actor(game, "foe")->pose.velocity;
    return hypotf(velocity.x, velocity.z);
}

TEST(the_lowest_rank_only_claws_and_never_eats_or_gives_ground)
{
    const wits_pack *pack = duel("skeleton", "shambler", 8,
                                 "script: [{wait_until: \"distance(foe, self) < 1.5\"}, {press: slash, for: 0.4s}, "
                                 "{wander: self.home, radius: 2, repeat: forever}]");
    uint32_t claws = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        sandbox *game = start(pack, seed);
        set_foe(game, "fruit", 5);
        for (int tick = 0; tick < 12 * TEST_RATE; tick++) {
            test_play(game, 1);
            claws += test_happened(game, "foe", SANDBOX_USES, "claws");
            assert_int_equal(test_happened(game, "foe", SANDBOX_USES, NULL),
                             test_happened(game, "foe", SANDBOX_USES, "claws"));
            assert_int_equal(test_happened(game, "foe", SANDBOX_STARTS, "skeleton_back_away"), 0);
            assert_int_equal(test_happened(game, "foe", SANDBOX_STARTS, "skeleton_eat"), 0);
        }
        assert_between(foe_number(game, "health"), 1, 39);
    }
    assert_true(claws >= SEEDS);
}

TEST(each_rank_runs_strafes_and_attacks_faster_than_the_last)
{
    float last_speed = 0, last_strafe = -1;
    uint32_t last_attacks = 0;
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        sandbox *game = start(duel("skeleton", RANKS[rank], 9, ""), 1);
        float speed = 0, sideways = 0;
        uint32_t attacks = 0, strafing = 0;
        for (int tick = 0; tick < 60 * TEST_RATE; tick++) {
            test_play(game, 1);
            const wits_pose *pose = &test_actor(game, "foe")->pose;
            speed = fmaxf(speed, foe_speed(game));
            attacks += test_happened(game, "foe", SANDBOX_USES, NULL);
            if (wits_name_of(test_doing(sandbox_world(game), test_actor(game, "foe")->entity)) !=
                wits_name_of("skeleton_strafe"))
                continue;
            sideways += fabsf(pose->velocity.x * pose->forward.z - pose->velocity.z * pose->forward.x);
            strafing++;
        }
        assert_true(strafing > TEST_RATE);
        assert_between(speed, last_speed + 0.5f, 5);
        assert_between(sideways / (float)strafing, last_strafe + 0.3f, rank == 0 ? 0.01 : 5);
        assert_between(attacks, last_attacks + 1, 60);
        last_speed = speed;
        last_strafe = sideways / (float)strafing;
        last_attacks = attacks;
    }
}

/* The player runs round a wall and hides in a yard. Both ranks are as quick and as sharp-eyed, and hold their fire. */
static float mean_time_to_find(const char *rank)
{
    const wits_pack *pack = test_pack(
        test_with_cast("skeletons",
                       "level:\n"
                       "  boxes: [{from: [-16, -1, -16], to: [16, 0, 16]}, {from: [0, 0, -1], to: [12, 3, 0]},\n"
                       "          {from: [5, 0, 0], to: [6, 3, 5]}]\n"
                       "cast:\n"
                       "  foe: {archetype: skeleton, rank: %s, at: [-1, 0, -12],\n"
                       "        set: {run_speed: 3, sight_range: 14, has_pistol: false}}\n"
                       "  player: {archetype: pirate, at: [-1, 0, -3], script: [{wait: 0.3s}, {move_to: [8, 0, 1]}]}\n"
                       "run: {extras: 0}",
                       rank));
    float sum = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        sandbox *game = start(pack, seed);
        assert_between(test_time_until(game, 5, "foe", SANDBOX_STARTS, "skeleton_hunt"), 0, 4.9);
        sum += test_time_until(game, 25, "foe", SANDBOX_STARTS, "skeleton_melee");
    }
    return sum / SEEDS;
}

TEST(a_higher_rank_finds_a_fleeing_player_sooner)
{
    assert_between(mean_time_to_find("dread"), 1, 0.7f * mean_time_to_find("swabber"));
}

static float ground_given(const char *rank)
{
    sandbox *game = start(duel("skeleton", rank, 1.5f, "script: {press: slash}"), 1);
    assert_between(test_time_until(game, 1, "player", SANDBOX_HITS, NULL), 0, 0.9);
    float farthest = 0;
    for (int tick = 0; tick < 2 * TEST_RATE; tick++) {
        test_play(game, 1);
        farthest = fmaxf(farthest, test_gap(game, "foe", "player"));
    }
    return farthest;
}

TEST(only_a_higher_rank_backs_away_when_it_is_hit)
{
    assert_between(ground_given("shambler"), 0, 1.6);
    assert_between(ground_given("swabber"), 0, 3.2);
    assert_between(ground_given("corsair"), 5, 7);
}

TEST(only_the_highest_rank_eats_when_it_is_wounded)
{
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        sandbox *game = start(duel("skeleton", RANKS[rank], 3, ""), 1);
        test_play(game, TEST_RATE);
        set_foe(game, "health", 25);
        set_foe(game, "fruit", 2);
        assert_int_equal(test_tally(game, 10, "foe", SANDBOX_USES, "munch"), rank == 3);
        assert_int_equal(foe_number(game, "health"), rank == 3 ? 65 : 25);
    }
}

TEST(the_highest_rank_fires_each_gun_within_its_range)
{
    sandbox *game = start(duel("skeleton", "dread", 21, ""), 1);
    uint32_t pistols = 0, blunderbusses = 0;
    for (int tick = 0; tick < 20 * TEST_RATE; tick++) {
        test_play(game, 1);
        if (test_happened(game, "foe", SANDBOX_USES, "pistol")) {
            assert_between(test_gap(game, "foe", "player"), 5, 18);
            pistols++;
        }
        if (test_happened(game, "foe", SANDBOX_USES, "blunderbuss")) {
            assert_between(test_gap(game, "foe", "player"), 0, 5);
            assert_int_equal(test_happened(game, "foe", SANDBOX_HITS, NULL), 1);
            blunderbusses++;
        }
    }
    assert_true(pistols > 0 && blunderbusses > 1);
}

TEST(each_variant_falls_soonest_to_a_tactic_of_its_own)
{
    static const char *const variants[] = {"mossy_skeleton", "gilded_skeleton", "gloom_skeleton"};
    static const char *const tactics[] = {
        "{hold: slash}", "{hold: blunderbuss}",
        "{repeat: forever, do: [{press: lantern, for: 0.9s}, {press: slash, for: 5s}]}"};
    for (int variant = 0; variant < 3; variant++) {
        float seconds[3];
        for (int tactic = 0; tactic < 3; tactic++) {
            const char *script = test_format("script: {with: {look_at: foe}, do: %s}", tactics[tactic]);
            sandbox *game = start(duel(variants[variant], "shambler", 1.5f, script), 1);
            seconds[tactic] = test_time_until(game, 30, "foe", SANDBOX_DIES, NULL);
        }
        assert_between(seconds[variant], 0, 3);
        assert_between(seconds[(variant + 1) % 3], 1.5f * seconds[variant], 30);
        assert_between(seconds[(variant + 2) % 3], 1.5f * seconds[variant], 30);
    }
}

TEST(an_heir_replaces_one_piece_of_the_tree)
{
    test_scenario(test_with_cast("skeletons",
                                 "archetypes:\n"
                                 "  statue: {extends: skeleton, subtrees: {skeleton_at_ease: idle}}\n"
                                 "cast:\n"
                                 "  foe: {archetype: statue, rank: corsair}\n"
                                 "  player: {archetype: pirate, at: [0, 0, 50]}\n"
                                 "timeline: [{at: 8s, who: player, teleport: [0, 0, 4]}]\n"
                                 "run: {duration: 11s}\n"
                                 "expect: [{within: 8s, never_happens: foe moves}, {happens: foe hits player}]"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lowest_rank_only_claws_and_never_eats_or_gives_ground),
        cmocka_unit_test(each_rank_runs_strafes_and_attacks_faster_than_the_last),
        cmocka_unit_test(a_higher_rank_finds_a_fleeing_player_sooner),
        cmocka_unit_test(only_a_higher_rank_backs_away_when_it_is_hit),
        cmocka_unit_test(only_the_highest_rank_eats_when_it_is_wounded),
        cmocka_unit_test(the_highest_rank_fires_each_gun_within_its_range),
        cmocka_unit_test(each_variant_falls_soonest_to_a_tactic_of_its_own),
        cmocka_unit_test(an_heir_replaces_one_piece_of_the_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
