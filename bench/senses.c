/* Whole steps of a world that only senses, beside one with a tenth of the observers, targets, walls, occluders and
 * lamps on a tenth of the ground. The small world is one yard and the large one is ten, out of sight of each other, so
 * that an observer is as often near an edge in both. Bodies are moved between rounds, off the clock. */
#include "bench/bench.h"

#include "core/hash.h"
#include "core/maths.h"
#include "wits/wits.h"

#include <stdlib.h>

enum {
    FEW = 500, /* observers, and as many targets */
    GROWTH = 10,
    YARDS_IN_A_ROW = 4,
    TICKS = 3, /* in a round, so that each observer looks once */
    OBSERVERS_PER_FIXTURE = 10
};

static const float ground_each = 80; /* square metres for an observer */
static const float yard_pitch = 250; /* metres from one yard to the next */
static const double tick_seconds = 1.0 / 30;

typedef struct crowd {
    uint32_t observers;
    float side; /* of a yard */
    uint64_t draws;
    wits_pack *pack;
    wits_world *world;
    wits_entity *entities;
    wits_pose *poses;
    uint64_t looks, candidates, rays, failures;
} crowd;

static float draw(crowd *c, float most)
{
    return (float)(wt_mix(2, ++c->draws) >> 40) / (1 << 24) * most;
}

static wits_vec3 yard_corner(uint32_t yard)
{
    const uint32_t row = yard / YARDS_IN_A_ROW;
    return (wits_vec3){(float)(yard % YARDS_IN_A_ROW) * yard_pitch, 0, (float)row * yard_pitch};
}

/* In any yard, so that what is near in memory is not near on the ground. */
static wits_vec3 draw_place(crowd *c, float height)
{
    const uint32_t yard = (uint32_t)(wt_mix(3, ++c->draws) % (c->observers / FEW));
    const float x = draw(c, c->side);
    return wt_add(yard_corner(yard), (wits_vec3){x, height, draw(c, c->side)});
}

/* Floors, and a wall of 6 by 3 metres for every other observer. */
static void add_level(crowd *c, wits_builder *builder)
{
    static const uint32_t quad[] = {0, 1, 2, 0, 2, 3};
    for (uint32_t yard = 0; yard < c->observers / FEW; yard++) {
        const wits_vec3 low = yard_corner(yard), high = {low.x + c->side, 0, low.z + c->side};
        const wits_vec3 ground[] = {low, {low.x, 0, high.z}, high, {high.x, 0, low.z}};
        wits_builder_level(builder, (wits_triangles){ground, quad, 4, 2});
    }
    for (uint32_t i = 0; i < c->observers / 2; i++) {
        const wits_vec3 a = draw_place(c, 0), b = wt_add(a, wt_scale(wits_heading_direction(draw(c, 360)), 6));
        wits_builder_level(builder, (wits_triangles){(wits_vec3[]){a, b, {b.x, 3, b.z}, {a.x, 3, a.z}}, quad, 4, 2});
    }
}

static wits_pack *build_pack(crowd *c, float needs_light, wits_error *error)
{
    wits_builder *b = wits_builder_create(NULL);
    wits_builder_begin(b, "faction", "watch");
    wits_builder_text(b, "hostile", "thieves");
    wits_builder_begin(b, "material", "smoke");
    wits_builder_number(b, "depth", 1.5f);
    wits_builder_begin(b, "archetype", "thief");
    wits_builder_text(b, "faction", "thieves");
    wits_builder_point(b, "body.points", (wits_vec3){0, 1.6f, 0});
    wits_builder_point(b, "body.points", (wits_vec3){0, 0.9f, 0});
    wits_builder_begin(b, "archetype", "guard");
    wits_builder_text(b, "faction", "watch");
    wits_builder_number(b, "awareness.time", 2);
    wits_builder_begin(b, "sight", NULL);
    wits_builder_number(b, "needs_light", needs_light);
    add_level(c, b);
    return wits_builder_finish(b, error);
}

static bool add_fixtures(crowd *c)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < c->observers / OBSERVERS_PER_FIXTURE; i++) {
        wits_fixture crate;
        wits_fixture_defaults(&crate, sizeof crate);
        wits_fixture smoke = crate, lamp = crate;
        crate.position = draw_place(c, 1);
        crate.half_size = (wits_vec3){1, 1, 1};
        smoke.position = draw_place(c, 1);
        smoke.radius = 3;
        smoke.material = wits_name_of("smoke");
        lamp.kind = WITS_FIXTURE_LIGHT;
        lamp.position = draw_place(c, 2.8f);
        lamp.radius = 15;
        ok = wits_add_fixture(c->world, &crate) && wits_add_fixture(c->world, &smoke) &&
             wits_add_fixture(c->world, &lamp);
    }
    return ok;
}

static bool populate(crowd *c, float needs_light, wits_error *error)
{
    c->side = sqrtf(FEW * ground_each);
    c->pack = build_pack(c, needs_light, error);
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = c->pack;
    def.ray_budget = 1000000;
    c->world = c->pack ? wits_world_create(&def, error) : NULL;
    if (!c->world)
        return false;
    c->entities = calloc(2 * (size_t)c->observers, sizeof *c->entities);
    c->poses = calloc(2 * (size_t)c->observers, sizeof *c->poses);
    bool ok = c->entities && c->poses && add_fixtures(c);
    for (uint32_t i = 0; ok && i < 2 * c->observers; i++) {
        const wits_vec3 forward = wits_heading_direction(draw(c, 360));
        c->poses[i] = (wits_pose){draw_place(c, 0), forward, wt_scale(forward, 1.5f)};
        c->entities[i] = wits_spawn(c->world, i < c->observers ? "guard" : "thief", &c->poses[i]);
        ok = c->entities[i] != 0;
    }
    return ok || cli_fail(error, WITS_ERROR_MEMORY, "cannot set up the world");
}

static void release(crowd *c)
{
    wits_world_destroy(c->world);
    wits_pack_destroy(c->pack);
    free(c->entities);
    free(c->poses);
}

/* One who walks off a yard's edge comes back at the other, which keeps the density even. */
static float wrap(const crowd *c, float at)
{
    const float low = floorf((at + 1) / yard_pitch) * yard_pitch;
    return low + fmodf(at - low + c->side, c->side);
}

static void move_bodies(void *context)
{
    crowd *c = context;
    for (wits_pose *pose = c->poses; pose < c->poses + 2 * (size_t)c->observers; pose++) {
        const wits_vec3 next = wt_add(pose->position, wt_scale(pose->velocity, (float)(TICKS * tick_seconds)));
        pose->position = (wits_vec3){wrap(c, next.x), 0, wrap(c, next.z)};
    }
    c->failures += wits_set_poses(c->world, c->entities, c->poses, 2 * c->observers) != WITS_OK;
}

/* The two worlds have no answers in common, so there is no checksum. The work of a look is reported instead. */
static uint64_t run(void *context)
{
    crowd *c = context;
    for (int tick = 0; tick < TICKS; tick++) {
        c->failures += wits_step(c->world, tick_seconds) != WITS_OK;
        const wits_sense_counts counts = wits_get_sense_counts(c->world);
        c->looks += counts.looks;
        c->candidates += counts.candidates;
        c->rays += counts.rays;
        c->failures += counts.waiting;
    }
    return 0;
}

/* Until memories fill and empty at a steady rate. */
static void settle(crowd *c, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        move_bodies(c);
        run(c);
    }
    c->looks = c->candidates = c->rays = 0;
}

static void tell_work(bench *b, const crowd *c)
{
    if (c->failures > 0 || c->rays == 0)
        bench_fail(b, "the world of %u failed a step, cast no rays or ran out of them", c->observers);
    else
        bench_note(b, "among %u observers a look has %.1f candidates and casts %.2f rays", c->observers,
                   (double)c->candidates / (double)c->looks, (double)c->rays / (double)c->looks);
}

static void compare(bench *b, const char *work, float needs_light)
{
    crowd small = {FEW}, large = {FEW * GROWTH};
    wits_error error;
    if (populate(&small, needs_light, &error) && populate(&large, needs_light, &error)) {
        settle(&small, b->quick ? 1 : 50);
        settle(&large, b->quick ? 1 : 50);
        bench_compare(b, &(bench_comparison){work,
                                             "look",
                                             FEW * GROWTH,
                                             GROWTH / 12.0,
                                             {"5,000 observers", run, &large, move_bodies},
                                             {"500", run, &small, move_bodies, FEW}});
        tell_work(b, &small);
        tell_work(b, &large);
    } else {
        bench_fail(b, "%s", error.message);
    }
    release(&small);
    release(&large);
}

void bench_senses(bench *b)
{
    compare(b, "by day", 0);
    compare(b, "by lamplight", 0.2f);
}
