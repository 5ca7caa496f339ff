/* A position query that picks the cover with the shortest walk, beside loops that test the covers one by one. */
#include "bench/levels.h"

#include "bench/play.h"
#include "core/hash.h"
#include "core/maths.h"
#include "wits/tactics.h"

#include <stdio.h>

enum {
    COLUMNS = 8,
    ROWS = 6,
    PITCH = 8, /* metres between the middles of walls */
    ASKERS = 32,
    MOST_COVERS = 1024
};

static const float radius = 0.4f, height = 1.8f, eyes = 1.6f, ducked_eyes = 0.85f;

static const char data[] = "archetypes:\n"
                           "  soldier:\n"
                           "    move: {speed: 4}\n"
                           "    body: {radius: %g, height: %g, eye_height: %g, stances: {ducked: {eye_height: %g}}}\n"
                           "    blackboard: {threat: {type: place}, least: 0}\n"
                           "    brain:\n"
                           "      find:\n"
                           "        among: cover\n"
                           "        radius: 100\n"
                           "        against: threat\n"
                           "        apart: 0\n"
                           "        keep: {away: spot.distance >= least}\n"
                           "        consider: {near: {input: spot.path, from: 200, to: 0}}\n"
                           "      do: idle\n"
                           "level:\n"
                           "  boxes:\n"
                           "    - {from: [0, -1, 0], to: [%d, 0, %d]}\n";

typedef struct workload {
    wits_world *world;
    wits_search *search;
    wits_cover covers[MOST_COVERS];
    uint32_t cover_count;
    struct ask {
        wits_entity entity;
        wits_vec3 from, threat;
    } asks[ASKERS];
    float least;      /* metres from the asker to its cover */
    bool stops_early; /* the loop drops a candidate at the first test that it fails */
    uint32_t candidates, sound, answered;
} workload;

static float draw(uint64_t *count)
{
    return (float)(wt_mix(1, ++*count) >> 40) / (1 << 24);
}

static wits_pack *cook_yard(bench *b)
{
    char text[sizeof data + (size_t)100 * (COLUMNS * ROWS + 1)];
    int length = snprintf(text, sizeof text, data, radius, height, eyes, ducked_eyes, COLUMNS * PITCH, ROWS * PITCH);
    uint64_t count = 0;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const float x = PITCH * ((float)column + 0.35f + 0.3f * draw(&count));
            const float z = PITCH * ((float)row + 0.35f + 0.3f * draw(&count));
            length += snprintf(text + length, sizeof text - (size_t)length,
                               "    - {from: [%.2f, 0, %.2f], to: [%.2f, 1.1, %.2f], turn: %.0f}\n", x - 1.7f,
                               z - 0.25f, x + 1.7f, z + 0.25f, 180 * draw(&count));
        }
    wits_error error;
    wits_pack *pack = bench_pack("yard.yaml", text, &error);
    if (!pack)
        bench_fail(b, "%s", error.message);
    return pack;
}

static void spawn_askers(void *context)
{
    workload *w = context;
    for (struct ask *a = w->asks; a < w->asks + ASKERS; a++) {
        if (a->entity)
            wits_despawn(w->world, a->entity);
        a->entity = wits_spawn(w->world, "soldier", &(wits_pose){.position = a->from, .forward = {0, 0, 1}});
        wits_set_value(w->world, a->entity, "threat", (wits_value){.as.place = {a->threat}, .type = WITS_TYPE_PLACE});
        wits_set_number(w->world, a->entity, "least", w->least);
    }
}

/* The brains ask in one step, and take their spots in the next. */
static uint64_t run_query(void *context)
{
    workload *w = context;
    uint64_t checksum = 0;
    wits_step(w->world, 1 / 30.0);
    wits_step(w->world, 1 / 30.0);
    w->answered = 0;
    for (const struct ask *a = w->asks; a < w->asks + ASKERS; a++) {
        wits_spot spot = {0};
        w->answered += wits_get_spot(w->world, a->entity, 0, &spot);
        checksum = wits_hash_bytes(checksum, &spot.position, sizeof spot.position);
    }
    return checksum;
}

static wits_vec3 raised(wits_vec3 point, float metres)
{
    return (wits_vec3){point.x, point.y + metres, point.z};
}

static wits_vec3 across(wits_vec3 from, wits_vec3 to)
{
    const wits_vec3 way = wt_unit(wt_flat(wt_sub(to, from)));
    return (wits_vec3){way.z, 0, -way.x};
}

static bool is_hidden(const workload *w, const wits_cover *cover, wits_vec3 gun)
{
    const float level = cover->kind == WITS_COVER_PEEK ? eyes : ducked_eyes, top = level * height / eyes;
    const wits_vec3 side = across(gun, cover->hide), chest = raised(cover->hide, 0.8f * top);
    const wits_vec3 points[] = {raised(cover->hide, top), wt_along(chest, side, radius), wt_along(chest, side, -radius),
                                raised(cover->hide, level), raised(cover->hide, 0.4f * top)};
    for (size_t i = 0; i < sizeof points / sizeof *points; i++)
        if (!wits_shot_is_blocked(w->world, gun, points[i]))
            return false;
    return true;
}

static bool can_fire(const workload *w, const wits_cover *cover, wits_vec3 gun)
{
    const wits_vec3 muzzle = raised(cover->fire, cover->kind == WITS_COVER_CROUCH_PEEK ? ducked_eyes : eyes);
    for (int side = -1; side <= 1; side++)
        if (wits_shot_is_blocked(w->world, wt_along(muzzle, across(muzzle, gun), 0.12f * (float)side), gun))
            return false;
    return true;
}

static float walk_to(const workload *w, wits_vec3 from, wits_vec3 to)
{
    wits_search_begin(w->search, from, to);
    return wits_search_advance(w->search, NULL) == WITS_PATH_FOUND ? wits_search_cost(w->search) : INFINITY;
}

static wits_vec3 pick(workload *w, const struct ask *a)
{
    const wits_vec3 gun = raised(a->threat, eyes);
    wits_vec3 best = {0};
    float shortest = INFINITY;
    for (const wits_cover *c = w->covers; c < w->covers + w->cover_count; c++) {
        if (wt_dot(c->facing, wt_sub(a->threat, c->hide)) <= 0)
            continue;
        w->candidates++;
        bool sound = wt_distance(a->from, c->hide) >= w->least;
        sound &= (sound || !w->stops_early) && is_hidden(w, c, gun);
        sound &= (sound || !w->stops_early) && can_fire(w, c, gun);
        const float walk = sound || !w->stops_early ? walk_to(w, a->from, c->hide) : INFINITY;
        w->sound += sound;
        if (sound && walk < shortest) {
            shortest = walk;
            best = c->hide;
        }
    }
    return best;
}

static uint64_t run_loop(void *context)
{
    workload *w = context;
    uint64_t checksum = 0;
    w->candidates = w->sound = 0;
    for (const struct ask *a = w->asks; a < w->asks + ASKERS; a++) {
        const wits_vec3 best = pick(w, a);
        checksum = wits_hash_bytes(checksum, &best, sizeof best);
    }
    return checksum;
}

static void measure(bench *b, workload *w, const char *work, float least, double aim)
{
    const bench_side ours = {"wits", run_query, w, spawn_askers};
    w->least = least;
    w->stops_early = false;
    bench_compare(b, &(bench_comparison){work, "query", ASKERS, aim, ours, {"every test", run_loop, w}});
    w->stops_early = true;
    bench_compare(b, &(bench_comparison){work, "query", ASKERS, 0, ours, {"first failure", run_loop, w}});
    bench_note(b, "of %u covers, a query has %.0f as candidates, and %.0f pass its filters", w->cover_count,
               (double)w->candidates / ASKERS, (double)w->sound / ASKERS);
    if (w->answered != ASKERS)
        bench_fail(b, "%s: only %u of %d queries found a cover", work, w->answered, ASKERS);
}

static bool set_up(workload *w, const wits_pack *pack)
{
    wits_world_def world;
    wits_world_defaults(&world, sizeof world);
    world.pack = pack;
    world.query_budget = 1u << 30;
    w->world = wits_world_create(&world, NULL);
    wits_search_def search;
    wits_search_defaults(&search, sizeof search);
    search.mesh = wits_pack_navmesh(pack, "soldier");
    w->search = wits_search_create(&search, NULL);
    if (!w->world || !w->search)
        return false;
    w->cover_count = wits_get_covers(w->world, "soldier", 0, w->covers, MOST_COVERS);
    for (uint64_t i = 0; i < ASKERS; i++)
        w->asks[i] =
            (struct ask){0, bench_ground_point(search.mesh, 2 * i), bench_ground_point(search.mesh, 2 * i + 1)};
    return w->cover_count <= MOST_COVERS;
}

void bench_cover(bench *b)
{
    wits_pack *pack = cook_yard(b);
    if (!pack)
        return;
    workload w = {0};
    if (set_up(&w, pack)) {
        measure(b, &w, "the nearest cover", 0, 10);
        measure(b, &w, "the nearest cover beyond 20 m", 20, 0);
    } else {
        bench_fail(b, "cannot set up the world");
    }
    wits_search_destroy(w.search);
    wits_world_destroy(w.world);
    wits_pack_destroy(pack);
}
