/* The soldiers of scenarios/casts/squad.yaml fight in character. */
#include "support/holdings.h"

#include <math.h>
#include <string.h>

enum {
    RATE = 30,
    MOST = 8,
    PLAYER = 0
};

static const char SQUAD[] = WITS_ROOT "/scenarios/casts/squad.yaml";

/* Low walls across the field, 6 m apart, of which the player at the origin is nearest to the last. */
static const char WALLS[] = "{from: [-6, 0, 24], to: [6, 1.1, 24.4]}, {from: [-6, 0, 18], to: [6, 1.1, 18.4]}, "
                            "{from: [-6, 0, 12], to: [6, 1.1, 12.4]}, {from: [-6, 0, 8], to: [6, 1.1, 8.4]}, "
                            "{from: [-6, 0, 3], to: [6, 1.1, 3.4]}";

/* `player` has more keys of that entry, which comes first in the cast. `rest` has more sections. */
static const char *field_data(const char *boxes, const char *player, const char *cast, const char *rest)
{
    return test_format("include: %s\n"
                       "level:\n"
                       "  boxes: [{from: [-20, -1, -10], to: [20, 0, 45]}, %s]\n"
                       "  encounters: [{faction: garrison, from: [-20, 0, -10], to: [20, 5, 45]}]\n"
                       "cast: {player: {archetype: intruder, set: {health: 1e5}, %s}, %s}\n"
                       "run: {duration: 600s}\n"
                       "%s\n",
                       SQUAD, boxes, player, cast, rest);
}

static sandbox *field(const char *boxes, const char *cast, const char *rest)
{
    return test_sandbox(field_data(boxes, "", cast, rest));
}

static const char *soldier(const char *name, const char *archetype, int x, const char *set)
{
    return test_format("%s: {archetype: %s, at: [%d, 0, 27], facing: 180, set: {%s}}", name, archetype, x, set);
}

static const sandbox_actor *actor_at(const sandbox *game, uint32_t index)
{
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(game, &count);
    return index < count ? &actors[index] : NULL;
}

static bool is_doing(const sandbox *game, uint32_t actor, const char *branch)
{
    wits_claim claim;
    for (uint32_t i = 0; wits_get_claim(sandbox_world(game), actor_at(game, actor)->entity, i, &claim); i++)
        if (claim.kind == WITS_CLAIM_BRANCH && claim.name == wits_name_of(branch))
            return true;
    return false;
}

static wits_spot spot_of(const sandbox *game, uint32_t actor)
{
    return test_spot(sandbox_world(game), actor_at(game, actor)->entity);
}

static float range_of(const sandbox *game, wits_vec3 point)
{
    return test_apart(point, actor_at(game, PLAYER)->pose.position);
}

static bool ducks(const sandbox *game, uint32_t actor)
{
    wits_entity_info info;
    assert_ok(wits_get_info(sandbox_world(game), actor_at(game, actor)->entity, &info));
    return info.stretch < 0.9f;
}

/* In the last tick. NULL `name` matches any. */
static uint32_t happened(const sandbox *game, uint32_t actor, sandbox_happening_kind kind, const char *name)
{
    uint32_t count, found = 0;
    const sandbox_happening *all = sandbox_happenings(game, &count);
    for (uint32_t i = 0; i < count; i++)
        found += all[i].actor == actor && all[i].kind == kind && (!name || all[i].name == wits_name_of(name));
    return found;
}

/* What one soldier did. Times are in ticks. */
typedef struct conduct {
    uint32_t shots, shots_ducked, hits, grenades, in_cover, hiding, flip_flops;
    uint32_t longest_silence, silence; /* without a turn at firing */
    float nearest_shot, farthest_shot, mean_range, walked;
} conduct;

typedef struct fight {
    conduct of[MOST];
    uint32_t most_firing, most_advancing, most_tasked;
    float least_spacing; /* of covers */
} fight;

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static void note_conduct(const sandbox *game, uint32_t actor, conduct *c)
{
    const sandbox_actor *a = actor_at(game, actor);
    const float range = range_of(game, a->pose.position);
    if (happened(game, actor, SANDBOX_USES, "rifle")) {
        c->nearest_shot = c->shots++ == 0 ? range : fminf(c->nearest_shot, range);
        c->farthest_shot = fmaxf(c->farthest_shot, range);
        c->shots_ducked += ducks(game, actor);
    }
    c->hits += happened(game, actor, SANDBOX_HITS, NULL);
    c->grenades += happened(game, actor, SANDBOX_USES, "frag");
    c->flip_flops += happened(game, actor, SANDBOX_FLIP_FLOPS, NULL);
    c->in_cover += spot_of(game, actor).cover != WITS_COVER_NONE;
    c->hiding += is_doing(game, actor, "hide");
    c->silence = test_has_token(sandbox_world(game), a->entity, "fire") ? 0 : c->silence + 1;
    c->longest_silence = larger(c->longest_silence, c->silence);
    c->mean_range += range;
    c->walked += test_apart(a->pose.position, a->before.position);
}

static float cover_spacing(const sandbox *game)
{
    float least = 1e9f;
    for (uint32_t i = 0; actor_at(game, i); i++)
        for (uint32_t k = 0; spot_of(game, i).cover && k < i; k++)
            if (spot_of(game, k).cover)
                least = fminf(least, test_apart(spot_of(game, i).position, spot_of(game, k).position));
    return least;
}

static fight watch(sandbox *game, uint32_t seconds)
{
    const wits_world *world = sandbox_world(game);
    fight f = {.least_spacing = 1e9f};
    for (uint32_t tick = 0; tick < seconds * RATE; tick++) {
        test_play(game, 1);
        for (uint32_t i = 0; actor_at(game, i); i++)
            note_conduct(game, i, &f.of[i]);
        f.most_firing = larger(f.most_firing, test_count_holders(world, "fire"));
        f.most_advancing = larger(f.most_advancing, test_count_holders(world, "move"));
        const char *const tasks[] = {"investigate", "grenade", "suppress", "flank"};
        for (int i = 0; i < 4; i++)
            f.most_tasked = larger(f.most_tasked, test_count_holders(world, tasks[i]));
        f.least_spacing = fminf(f.least_spacing, cover_spacing(game));
    }
    for (int i = 0; i < MOST; i++)
        f.of[i].mean_range /= (float)(seconds * RATE);
    return f;
}

static conduct alone(const char *boxes, const char *archetype, const char *set, uint32_t seconds)
{
    return watch(field(boxes, soldier("a", archetype, 0, set), ""), seconds).of[1];
}

/* The mean damage to the player. */
static float play_firefights(const char *rank, uint32_t shooters, uint32_t movers)
{
    const wits_pack *pack = test_open(test_cook("scenarios/firefight.yaml", NULL));
    const uint32_t seeds = 100 / TEST_THINNING, soldiers = 5;
    uint32_t most_firing = 0, longest = 0;
    float damage = 0;
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        wits_error error;
        sandbox *game = sandbox_create(&(sandbox_def){pack, seed}, &error);
        assert_non_null(game);
        for (uint32_t i = 0; i < soldiers; i++) {
            assert_ok(wits_set_rank(sandbox_world(game), actor_at(game, i)->entity, rank));
            assert_float_equal(test_number(sandbox_world(game), actor_at(game, i)->entity, "health"), 100, 0);
        }
        const fight f = watch(game, 45);
        assert_true(f.most_firing <= shooters && f.most_advancing <= movers && f.most_tasked == 1);
        assert_true(f.least_spacing >= 2);
        for (uint32_t i = 0; i < soldiers; i++) {
            if (f.of[i].longest_silence > 20 * RATE || f.of[i].flip_flops > 0)
                fail_msg("%s %u, seed %u: %u ticks without a turn, %u flip-flops", rank, i, seed,
                         f.of[i].longest_silence, f.of[i].flip_flops);
            longest = larger(longest, f.of[i].longest_silence);
        }
        most_firing = larger(most_firing, f.most_firing);
        damage += 2000 - test_number(sandbox_world(game), test_actor(game, "player")->entity, "health");
        sandbox_destroy(game);
    }
    assert_int_equal(most_firing, shooters);
    print_message("%s: %.0f damage, and at most %.1f s between turns\n", rank, (double)damage / seeds,
                  (double)longest / RATE);
    return damage / (float)seeds;
}

TEST(firefights_keep_to_their_limits_starve_nobody_share_no_cover_and_hurt_more_at_each_rank)
{
    const float recruit = play_firefights("recruit", 1, 1), regular = play_firefights("regular", 2, 1),
                veteran = play_firefights("veteran", 3, 2);
    assert_true(recruit > 0 && regular > 1.2f * recruit && veteran > 1.2f * regular);
}

TEST(aggression_shortens_the_hiding_and_hastens_the_approach)
{
    const conduct timid = alone(WALLS, "rifleman", "aggression: 0.1", 30),
                  bold = alone(WALLS, "rifleman", "aggression: 0.9", 30);
    assert_true(2 * bold.hiding < timid.hiding && bold.mean_range < timid.mean_range - 3);
}

TEST(two_factions_fight_differently_on_one_tree)
{
    const char *raiders =
        "factions: {raiders: {hostile: intruders}}\n"
        "archetypes: {raider: {extends: soldier, faction: raiders, params: {aggression: 1, keep_off: 4}}}";
    const fight f = watch(
        field(WALLS, test_format("%s, %s", soldier("a", "rifleman", -4, ""), soldier("b", "raider", 4, "")), raiders),
        30);
    assert_true(f.of[1].hits > 0 && f.of[2].hits > 0);
    assert_true(f.of[2].nearest_shot < 7 && f.of[1].nearest_shot > 7 && f.of[2].hiding < f.of[1].hiding);
}

TEST(four_kinds_on_one_tree_can_be_told_apart_by_what_they_do)
{
    const conduct rifleman = alone(WALLS, "rifleman", "", 40), grenadier = alone(WALLS, "grenadier", "", 40),
                  rusher = alone(WALLS, "rusher", "", 40), heavy = alone(WALLS, "heavy", "", 40);
    assert_true(rifleman.hiding > 0 && rifleman.hits > 0 && rifleman.grenades == 0);
    assert_true(grenadier.hiding > 0 && grenadier.hits > 0 && grenadier.grenades > 0);
    assert_true(rusher.hiding == 0 && rusher.hits > 0 && rusher.farthest_shot <= 8.1f);
    assert_true(heavy.hiding == 0 && heavy.nearest_shot >= 9 && heavy.shots > rusher.shots);
}

TEST(a_sharpshooter_is_two_lines_of_data_and_fights_from_afar)
{
    const char *data = "archetypes:\n"
                       "  sharpshooter: {extends: soldier, params: {keep_off: 22, engage_at: 40, shots: 1}}";
    const conduct c = watch(field(WALLS, soldier("a", "sharpshooter", 0, ""), data), 60).of[1];
    assert_true(c.hits > 5 && c.nearest_shot >= 22 && c.hiding > 0);
}

TEST(one_edit_of_the_common_subtree_changes_every_kind)
{
    const char *text = test_read(SQUAD, NULL), *opening = "  common:\n    first_of:\n", *at = strstr(text, opening);
    assert_non_null(at);
    at += strlen(opening);
    test_scenario(test_format("%.*s      - {name: surrender, when: time > 1, do: idle}\n%s"
                              "cast: {player: {archetype: intruder}, %s, %s, %s, %s}\n"
                              "run: {duration: 2s}\n"
                              "expect: [{at_end: a.doing(surrender) and b.doing(surrender) and c.doing(surrender) and "
                              "d.doing(surrender)}]\n",
                              (int)(at - text), text, at, soldier("a", "rifleman", 0, ""),
                              soldier("b", "grenadier", 2, ""), soldier("c", "rusher", 4, ""),
                              soldier("d", "heavy", 6, "")));
}

TEST(at_each_kind_of_cover_a_soldier_is_hidden_between_turns_and_hits_when_it_comes_out)
{
    const char *const heights[] = {
        [WITS_COVER_CROUCH] = "1.1", [WITS_COVER_PEEK] = "3", [WITS_COVER_CROUCH_PEEK] = "1.62"};
    for (uint32_t kind = WITS_COVER_CROUCH; kind <= WITS_COVER_CROUCH_PEEK; kind++) {
        sandbox *game = field(test_format("{from: [-2, 0, 14], to: [2, %s, 14.4]}", heights[kind]),
                              "a: {archetype: rifleman, at: [5, 0, 17], facing: 180}", "");
        test_play(game, 3 * RATE);
        assert_int_equal(spot_of(game, 1).cover, kind);
        const conduct c = watch(game, 30).of[1];
        assert_true(c.hits > 5 && c.in_cover == 30 * RATE);
        assert_int_equal(c.shots_ducked, kind == WITS_COVER_CROUCH_PEEK ? c.shots : 0);
        uint32_t hiding = 0, checks = 0;
        for (int tick = 0; tick < 10 * RATE; tick++) {
            test_play(game, 1);
            const wits_vec3 feet = actor_at(game, 1)->pose.position;
            hiding = is_doing(game, 1, "hide") ? hiding + 1 : 0;
            checks += hiding > RATE;
            assert_true(hiding <= RATE ||
                        wits_shot_is_blocked(sandbox_world(game), (wits_vec3){0, 1.6f, 0},
                                             (wits_vec3){feet.x, ducks(game, 1) ? 0.95f : 1.8f, feet.z}));
        }
        assert_true(checks > RATE);
    }
}

TEST(combat_opens_at_the_nearest_free_cover)
{
    sandbox *game =
        field(WALLS, test_format("%s, %s", soldier("a", "rifleman", 0, ""), soldier("b", "rifleman", 1, "")), "");
    test_play(game, RATE);
    wits_cover covers[256];
    const uint32_t count = wits_get_covers(sandbox_world(game), "rifleman", 0, covers, 256);
    assert_in_range(count, 50, 256);
    for (uint32_t actor = 1; actor <= 2; actor++) {
        const wits_vec3 start = {(float)actor - 1, 0, 27}, own = spot_of(game, actor).position;
        assert_name(spot_of(game, actor).query, "nearest_cover");
        for (uint32_t i = 0; i < count; i++)
            assert_true(test_apart(covers[i].hide, start) > test_apart(own, start) - 0.01f ||
                        test_apart(covers[i].hide, spot_of(game, 3 - actor).position) < 2);
    }
}

TEST(each_move_brings_it_nearer_to_a_still_player_down_to_its_least_range)
{
    sandbox *game = field(WALLS, soldier("a", "rifleman", 0, ""), "");
    float last = 1e9f;
    uint32_t moves = 0;
    for (int tick = 0; tick < 90 * RATE; tick++) {
        test_play(game, 1);
        const wits_spot spot = spot_of(game, 1);
        const float range = range_of(game, spot.position);
        if (spot.query != wits_name_of("nearest_cover") || is_doing(game, 1, "advance") || range == last)
            continue;
        assert_true(range < last - 1.5f && range >= 7);
        last = range;
        moves++;
    }
    assert_true(moves >= 3 && last < 10.5f);
}

static const char SIX[] =
    "a: {archetype: rifleman, at: [0, 0, 28], count: 6, spread: 3, facing: 180, set: {aggression: 0.9}}";

TEST(six_riflemen_fire_two_at_a_time_move_one_at_a_time_and_all_get_turns)
{
    sandbox *game = field(WALLS, SIX, "");
    test_play(game, 5 * RATE);
    uint32_t most_moving = 0, shots[7] = {0};
    for (int tick = 0; tick < 60 * RATE; tick++) {
        test_play(game, 1);
        uint32_t moving = 0, firing = 0;
        for (uint32_t i = 1; i <= 6; i++) {
            moving +=
                range_of(game, spot_of(game, i).position) < range_of(game, actor_at(game, i)->pose.position) - 2 &&
                spot_of(game, i).cover;
            firing += happened(game, i, SANDBOX_USES, "rifle");
            shots[i] += happened(game, i, SANDBOX_USES, "rifle");
        }
        assert_true(firing <= 2);
        most_moving = larger(most_moving, moving);
    }
    assert_int_equal(most_moving, 1);
    for (int i = 1; i <= 6; i++)
        assert_true(shots[i] >= 6);
}

TEST(shooters_follow_a_limit_that_is_raised_in_mid_fight)
{
    sandbox *game =
        field(WALLS, SIX, "timeline: [{at: 0s, limit: fire, value: 1}, {at: 15.5s, limit: fire, value: 3}]");
    assert_int_equal(watch(game, 15).most_firing, 1);
    assert_int_equal(watch(game, 15).most_firing, 3);
}

TEST(a_rifleman_fights_on_in_the_open_when_its_cover_is_destroyed)
{
    sandbox *game = field("", soldier("a", "rifleman", 0, ""), "");
    const wits_handle crate =
        test_add_fixture(sandbox_world(game), test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){0, 0.55f, 20},
                                                           (wits_vec3){2, 0.55f, 0.3f}, 0));
    assert_true(watch(game, 10).of[1].hiding > 0);
    assert_ok(wits_remove(sandbox_world(game), crate));
    const conduct c = watch(game, 20).of[1];
    assert_true(c.in_cover < RATE / 3 && c.hits > 10 && c.flip_flops == 0);
}

TEST(open_fighters_claim_no_cover_and_settle_in_their_band)
{
    const struct {
        const char *kind;
        float nearest, farthest;
    } cases[] = {{"rusher", 4, 8}, {"heavy", 9, 15}};
    for (int i = 0; i < 4; i++) {
        sandbox *game = field(WALLS,
                              test_format("a: {archetype: %s, at: [9, 0, %d], facing: %d}", cases[i / 2].kind,
                                          i % 2 ? 30 : 0, i % 2 ? 180 : -90),
                              i % 2 ? "" : "timeline: [{at: 0s, who: a, teleport: [3.7, 0, 0]}]");
        assert_int_equal(watch(game, 25).of[1].in_cover, 0);
        const conduct c = watch(game, 20).of[1];
        assert_true(c.in_cover == 0 && c.hits > 10 && c.walked < 0.5f);
        assert_true(c.nearest_shot >= cases[i / 2].nearest - 0.5f && c.farthest_shot <= cases[i / 2].farthest);
    }
}

TEST(a_crowded_soldier_fires_without_a_token_and_then_finds_cover_at_a_safe_distance)
{
    sandbox *game = test_sandbox(
        field_data(WALLS, "script: [{wait: 4s}, {move_to: a, within: 2}]", soldier("a", "rifleman", 0, "aggression: 0"),
                   "timeline: [{at: 0s, limit: fire, value: 0}, {at: 0s, limit: move, value: 0}]"));
    assert_int_equal(watch(game, 4).of[1].shots, 0);
    const conduct crowded = watch(game, 14).of[1];
    assert_true(crowded.shots > 0 && crowded.farthest_shot < 3.6f);
    const conduct after = watch(game, 5).of[1];
    assert_true(after.shots == 0 && after.hiding == 5 * RATE && after.mean_range >= 7);
    assert_ok(wits_set_token_limit(sandbox_world(game), "fire", 1));
    assert_true(watch(game, 10).of[1].shots > 0);
}

TEST(a_camper_draws_one_grenade_at_a_time_from_one_who_is_able)
{
    const char *cast = "a: {archetype: grenadier, at: [-3, 0, 14], facing: 180, set: {grenades: 2}}, "
                       "b: {archetype: grenadier, at: [3, 0, 14], facing: 180}, "
                       "c: {archetype: grenadier, at: [0, 0, 27], facing: 180, set: {grenades: 9, keep_off: 24}}, "
                       "d: {archetype: rifleman, at: [0, 0, 10], facing: 180}";
    sandbox *game = field(WALLS, cast, "");
    const fight early = watch(game, 7), f = watch(game, 7);
    assert_int_equal(early.of[1].grenades + early.of[2].grenades, 0);
    assert_true(f.of[1].grenades == 0 && f.of[2].grenades == 1 && f.of[3].grenades == 0 && f.of[4].grenades == 0);
}

TEST(one_noise_sends_the_nearest_and_the_others_stay)
{
    const char *cast = "a: {archetype: rifleman, at: [-6, 0, 30]}, b: {archetype: heavy, at: [6, 0, 30]}, "
                       "c: {archetype: rusher, at: [0, 0, 30]}";
    sandbox *game =
        field("{from: [-20, 0, 5], to: [20, 4, 6]}", cast, "timeline: [{at: 1s, emit: clatter, value: [10, 0, 38]}]");
    const fight f = watch(game, 40);
    assert_true(f.of[2].walked > 12 && f.of[1].walked == 0 && f.of[3].walked == 0);
    assert_true(test_apart(actor_at(game, 2)->pose.position, (wits_vec3){6, 0, 30}) < 0.5f);
}

TEST(a_soldier_leaves_a_cover_or_a_stand_whose_line_a_friend_blocks)
{
    for (int in_cover = 0; in_cover < 2; in_cover++) {
        sandbox *game = field(in_cover ? "{from: [-6, 0, 14], to: [6, 1.1, 14.4]}" : "",
                              "a: {archetype: rifleman, at: [0, 0, 15], facing: 180}, "
                              "friend: {archetype: heavy, at: [15, 0, 40], script: idle}",
                              "timeline: [{at: 6s, who: friend, teleport: [0, 0, 10]}]");
        assert_true(watch(game, 6).of[1].hits > 0);
        const conduct c = watch(game, 15).of[1];
        assert_true(c.hits > 5 && c.flip_flops == 0 && (c.in_cover > 10 * RATE) == in_cover);
    }
}

/* While it ducks, the spotter's word makes the far foe its target. On rising it sees the nearer one too. */
TEST(a_soldier_fires_at_the_foe_that_it_rose_for_although_it_then_sees_a_nearer_one)
{
    test_scenario(
        field_data("{from: [-6, 0, 24], to: [6, 1.1, 24.4]}", "",
                   "near: {archetype: intruder, at: [2, 0, 14], set: {health: 1e5}}, "
                   "a: {archetype: rifleman, at: [0, 0, 27], facing: 180, set: {movers: 0}}, "
                   "spotter: {archetype: spotter, at: [15, 0, 0], facing: -90}",
                   "archetypes: {spotter: {faction: garrison, body: {}, senses: [sight: {angle: 10, far: 45}]}}\n"
                   "expect: [{after: 15s, within: 40s, happens: a uses rifle, times: [10, 1000]}]"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(firefights_keep_to_their_limits_starve_nobody_share_no_cover_and_hurt_more_at_each_rank),
        cmocka_unit_test(aggression_shortens_the_hiding_and_hastens_the_approach),
        cmocka_unit_test(two_factions_fight_differently_on_one_tree),
        cmocka_unit_test(four_kinds_on_one_tree_can_be_told_apart_by_what_they_do),
        cmocka_unit_test(a_sharpshooter_is_two_lines_of_data_and_fights_from_afar),
        cmocka_unit_test(one_edit_of_the_common_subtree_changes_every_kind),
        cmocka_unit_test(at_each_kind_of_cover_a_soldier_is_hidden_between_turns_and_hits_when_it_comes_out),
        cmocka_unit_test(combat_opens_at_the_nearest_free_cover),
        cmocka_unit_test(each_move_brings_it_nearer_to_a_still_player_down_to_its_least_range),
        cmocka_unit_test(six_riflemen_fire_two_at_a_time_move_one_at_a_time_and_all_get_turns),
        cmocka_unit_test(shooters_follow_a_limit_that_is_raised_in_mid_fight),
        cmocka_unit_test(a_rifleman_fights_on_in_the_open_when_its_cover_is_destroyed),
        cmocka_unit_test(open_fighters_claim_no_cover_and_settle_in_their_band),
        cmocka_unit_test(a_crowded_soldier_fires_without_a_token_and_then_finds_cover_at_a_safe_distance),
        cmocka_unit_test(a_camper_draws_one_grenade_at_a_time_from_one_who_is_able),
        cmocka_unit_test(one_noise_sends_the_nearest_and_the_others_stay),
        cmocka_unit_test(a_soldier_leaves_a_cover_or_a_stand_whose_line_a_friend_blocks),
        cmocka_unit_test(a_soldier_fires_at_the_foe_that_it_rose_for_although_it_then_sees_a_nearer_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
