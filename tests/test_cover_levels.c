/* The squad fights in other people's levels, which have no markup, and a ray test of this file's own judges the covers
 * that it takes. */
#include "support/worlds.h"
#include "wits/tactics.h"

#include <math.h>

enum {
    MEETINGS = 12 / TEST_THINNING,
    SEEDS = 12, /* each puts the player somewhere else */
    FIGHTS = MEETINGS * SEEDS,
    TICKS = 750
};

/* The squad's bodies, in metres. */
static const double RADIUS = 0.4, HEIGHT = 1.8, EYES = 1.6, DUCKED_EYES = 0.85;

typedef struct point {
    double x, y, z;
} point;

static point above(wits_vec3 feet, double height)
{
    return (point){feet.x, feet.y + height, feet.z};
}

static point minus(point a, point b)
{
    return (point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static double volume(point a, point b, point c)
{
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
}

/* A segment meets a triangle if it passes all three edges on one hand, and its ends are on opposite sides. */
static bool is_blocked(const wits_triangles *level, point from, point to)
{
    const point way = minus(to, from);
    for (size_t i = 0; i < level->triangle_count; i++) {
        point c[3];
        for (size_t k = 0; k < 3; k++)
            c[k] = minus(above(level->vertices[level->indices[3 * i + k]], 0), from);
        const double u = volume(way, c[0], c[1]), v = volume(way, c[1], c[2]), w = volume(way, c[2], c[0]);
        if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0))
            continue;
        const double share = volume(c[0], c[1], c[2]) / (u + v + w);
        if (share > 0 && share < 1)
            return true;
    }
    return false;
}

/* Thirteen points of the body as the gun sees it: the crown, and four rows from the knees to the shoulders. */
static bool is_hidden(const wits_triangles *level, point gun, const wits_spot *spot)
{
    const double top = spot->cover == WITS_COVER_PEEK ? HEIGHT : HEIGHT * DUCKED_EYES / EYES;
    const point way = minus(above(spot->position, 0), gun);
    bool hidden = is_blocked(level, gun, above(spot->position, top));
    for (int row = 0; row < 4; row++)
        for (int column = -1; hidden && column <= 1; column++) {
            const double aside = 0.75 * RADIUS * column / hypot(way.x, way.z);
            const point middle = above(spot->position, top * (0.3 + 0.17 * row));
            hidden = is_blocked(level, gun, (point){middle.x + aside * way.z, middle.y, middle.z - aside * way.x});
        }
    return hidden;
}

static bool is_clear(const wits_triangles *level, point gun, const wits_spot *spot)
{
    return !is_blocked(level, above(spot->fire, spot->cover == WITS_COVER_CROUCH_PEEK ? DUCKED_EYES : EYES), gun);
}

static const char *scenario(const char *file, const char *rest)
{
    return test_format("include: " WITS_ROOT "/scenarios/casts/squad.yaml\nlevel:\n  file: %s\n%s", file, rest);
}

static wits_nav_point draw_ground(const wits_navmesh *mesh, const wits_polygons *ground, uint64_t *random)
{
    wits_vec3 low = ground->vertices[0], high = low;
    for (const wits_vec3 *v = ground->vertices; v < ground->vertices + ground->vertex_count; v++) {
        low = (wits_vec3){fminf(low.x, v->x), fminf(low.y, v->y), fminf(low.z, v->z)};
        high = (wits_vec3){fmaxf(high.x, v->x), fmaxf(high.y, v->y), fmaxf(high.z, v->z)};
    }
    for (;;) {
        wits_vec3 at;
        at.x = test_random(random, low.x, high.x);
        at.y = test_random(random, low.y, high.y);
        at.z = test_random(random, low.z, high.z);
        wits_nav_point found;
        if (wits_navmesh_locate(mesh, at, 0.5f, &found))
            return found;
    }
}

/* The player and the squad meet at random, in sight of each other, on the ground that is joined to `inside`. */
static const char *draw_meeting(const wits_pack *pack, wits_vec3 inside, uint64_t *random)
{
    const wits_navmesh *mesh = wits_pack_navmesh(pack, "rifleman");
    const wits_polygons ground = wits_pack_polygons(pack, "rifleman");
    const wits_triangles level = wits_pack_triangles(pack);
    wits_nav_point known;
    assert_true(wits_navmesh_locate(mesh, inside, 1, &known));
    for (;;) {
        const wits_nav_point player = draw_ground(mesh, &ground, random), squad = draw_ground(mesh, &ground, random);
        const wits_vec3 p = player.position, s = squad.position, way = {p.x - s.x, 0, p.z - s.z};
        if (fabsf(hypotf(way.x, way.z) - 17) > 5 || !wits_navmesh_connected(mesh, player, known) ||
            !wits_navmesh_connected(mesh, squad, known) || is_blocked(&level, above(s, EYES), above(p, EYES)))
            continue;
        const char *post = test_format("at: [%.2f, %.2f, %.2f], facing: %.0f, spread: 2, rank: regular", s.x, s.y, s.z,
                                       wits_direction_heading(way));
        return test_format(
            "  encounters: [{faction: garrison, from: [-200, -50, -200], to: [200, 50, 200]}]\n"
            "cast:\n"
            "  player: {archetype: intruder, at: [%.2f, %.2f, %.2f], spread: 6, set: {health: 9999}, script: idle}\n"
            "  rifleman: {archetype: rifleman, count: 2, %s}\n"
            "  grenadier: {archetype: grenadier, %s}\n"
            "  rusher: {archetype: rusher, %s}\n"
            "  heavy: {archetype: heavy, %s}\n",
            p.x, p.y, p.z, post, post, post, post);
    }
}

typedef struct tally {
    uint32_t choices, hidden, clear; /* a cover counts once in a fight */
    uint32_t fights_with_cover, fights_with_hits_from_cover, flip_flops;
    uint32_t balks, most_balks; /* for a friend in the line of fire: in all, and by one soldier in one fight */
    wits_spot seen[64];
    uint32_t seen_count;
} tally;

static void judge(tally *t, const wits_triangles *level, point gun, const wits_spot *spot)
{
    for (const wits_spot *s = t->seen; s < t->seen + t->seen_count; s++)
        if (s->cover == spot->cover && s->position.x == spot->position.x && s->position.z == spot->position.z &&
            s->fire.x == spot->fire.x && s->fire.z == spot->fire.z)
            return;
    assert_int_equal(spot->fixture, 0);
    assert_true(t->seen_count < sizeof t->seen / sizeof *t->seen);
    t->seen[t->seen_count++] = *spot;
    t->choices++;
    t->hidden += is_hidden(level, gun, spot);
    t->clear += is_clear(level, gun, spot);
}

static void fight(tally *t, const wits_pack *pack, uint64_t seed)
{
    sandbox *game = test_sandbox_of(&(sandbox_def){pack, seed});
    const wits_triangles level = wits_pack_triangles(pack);
    uint32_t actor_count, count;
    const sandbox_actor *actors = sandbox_actors(game, &actor_count);
    bool hit = false; /* by one who held a cover */
    uint32_t balks[6] = {0};
    t->seen_count = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        test_play(game, 1);
        wits_spot spot;
        for (const sandbox_actor *a = actors; a < actors + actor_count; a++)
            for (uint32_t i = 0; wits_get_spot(sandbox_world(game), a->entity, i, &spot); i++)
                if (spot.cover != WITS_COVER_NONE)
                    judge(t, &level, above(test_actor(game, "player")->pose.position, EYES), &spot);
        const sandbox_happening *happenings = sandbox_happenings(game, &count);
        for (const sandbox_happening *h = happenings; h < happenings + count; h++) {
            t->flip_flops += h->kind == SANDBOX_FLIP_FLOPS;
            if (h->kind == SANDBOX_CANNOT && h->reason == WITS_REASON_FRIEND_IN_LINE) {
                t->balks++;
                t->most_balks = ++balks[h->actor] > t->most_balks ? balks[h->actor] : t->most_balks;
            }
            hit |= h->kind == SANDBOX_HITS && &actors[h->other] == test_actor(game, "player") &&
                   wits_get_spot(sandbox_world(game), actors[h->actor].entity, 0, &spot) && spot.cover;
        }
    }
    t->fights_with_cover += t->seen_count > 0;
    t->fights_with_hits_from_cover += hit;
}

static void fight_in(const char *name, wits_vec3 inside)
{
    const char *file = test_shared(name);
    const wits_pack *empty = test_pack(scenario(file, ""));
    uint64_t random = 1;
    tally t = {0};
    for (int i = 0; i < MEETINGS; i++) {
        const wits_pack *pack = test_pack(scenario(file, draw_meeting(empty, inside, &random)));
        for (uint64_t seed = 1; seed <= SEEDS; seed++)
            fight(&t, pack, seed);
    }
    print_message("%s: of %u covers, %u hide and %u have a clear shot; of %d fights, %u use cover and %u hit from it\n",
                  name, t.choices, t.hidden, t.clear, FIGHTS, t.fights_with_cover, t.fights_with_hits_from_cover);
    print_message("friends stop %u turns at firing, and at most %u of one soldier's in a fight\n", t.balks,
                  t.most_balks);
    assert_int_equal(t.flip_flops, 0);
    assert_true(t.balks <= 3 * FIGHTS && t.most_balks <= 7);
    assert_true(t.fights_with_cover >= FIGHTS / 2);
    assert_true(t.fights_with_hits_from_cover >= 0.8 * t.fights_with_cover);
    assert_true(t.hidden >= 0.99 * t.choices);
    assert_true(t.clear >= 0.99 * t.choices);
}

TEST(the_ray_test_tells_a_wall_from_the_air_round_it)
{
    const wits_triangles level =
        wits_pack_triangles(test_pack("level: {boxes: [{from: [-1, 0, 0], to: [1, 1.1, 0.5]}]}"));
    const point gun = {0, EYES, 10};
    const wits_spot low = {.position = {0, 0, -0.5f}, .fire = {0, 0, -0.5f}, .cover = WITS_COVER_CROUCH};
    assert_true(is_hidden(&level, gun, &low) && is_clear(&level, gun, &low));
    assert_false(is_hidden(&level, gun, &(wits_spot){.position = low.position, .cover = WITS_COVER_PEEK}));
    assert_false(is_hidden(&level, gun, &(wits_spot){.position = {1, 0, -0.5f}, .cover = WITS_COVER_CROUCH}));
    assert_false(is_hidden(&level, gun, &(wits_spot){.position = {0, 0, 1}, .cover = WITS_COVER_CROUCH}));
    assert_false(is_hidden(&level, (point){0, 1, -5}, &low));
    assert_false(is_clear(&level, gun, &(wits_spot){.fire = low.fire, .cover = WITS_COVER_CROUCH_PEEK}));
}

TEST(a_blunt_corner_gives_cover_and_a_straight_wall_none)
{
    static const char data[] = "archetypes: {man: {move: {}, body: {radius: %g}}}\n"
                               "level:\n  cover: true\n  boxes:\n    - {from: [-20, -1, -20], to: [20, 0, 20]}\n"
                               "    - {from: [-30, 0, 0], to: [%d, 3, 30]}\n"
                               "    - {from: [-15, 0, 6.213], to: [15, 3, 36.213], turn: 45}\n";
    wits_world *world = test_world(test_format(data, RADIUS, 0));
    const wits_triangles level = wits_pack_triangles(wits_world_get_info(world).pack);
    const point gun = {10, EYES, 9};
    wits_cover covers[16];
    const uint32_t count = wits_get_covers(world, "man", 0, covers, 16);
    assert_in_range(count, 2, 16);
    uint32_t sound = 0;
    for (const wits_cover *c = covers; c < covers + count; c++) {
        const wits_spot spot = {.position = c->hide, .fire = c->fire, .cover = c->kind};
        assert_true(hypotf(c->hide.x, c->hide.z) < 4);
        sound += is_hidden(&level, gun, &spot) && is_clear(&level, gun, &spot);
    }
    assert_true(sound > 0);
    assert_int_equal(wits_get_covers(test_world(test_format(data, RADIUS, 30)), "man", 0, NULL, 0), 0);
    assert_int_equal(wits_get_covers(test_world(test_format(data, 1.5, 30)), "man", 0, NULL, 0), 0);
}

TEST(covers_taken_in_a_dungeon_hide_and_have_a_clear_shot)
{
    fight_in("data/levels/dungeon.obj", (wits_vec3){25, 10.1f, 0});
}

TEST(covers_taken_in_an_arena_hide_and_have_a_clear_shot)
{
    fight_in("data/levels/deathmatch.glb", (wits_vec3){5, -2.6f, 11.5f});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ray_test_tells_a_wall_from_the_air_round_it),
        cmocka_unit_test(a_blunt_corner_gives_cover_and_a_straight_wall_none),
        cmocka_unit_test(covers_taken_in_a_dungeon_hide_and_have_a_clear_shot),
        cmocka_unit_test(covers_taken_in_an_arena_hide_and_have_a_clear_shot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
