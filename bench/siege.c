/* scenarios/siege.yaml, beside DetourCrowd's step for a tenth as many on the same mesh; on two threads; and with ten
 * times the field and the hosts. Only the library's share of a step counts. */
#include "bench/bench.h"

#include "bench/herd.h"
#include "bench/play.h"
#include "cli/tools/pool.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SIEGE WITS_ROOT "/scenarios/siege.yaml"

enum {
    TICKS = 6, /* in a round, in which everyone looks and decides twice */
    RATE = 30,
    MOST_STEPS = 600,
    FIELD = 200, /* metres */
    CAMP = 50,
    FIELDS_ACROSS = 5,
    FIELDS_DOWN = 2
};

typedef struct siege {
    bench_play play;
    bool failed;
    uint32_t steps;
    double seconds[MOST_STEPS];
    double least_moving, least_fighting, longest_look;
    uint64_t looks, decisions, requests, waits;
    uint32_t longest_wait;
    uint32_t *waited, *searches; /* for each actor */
} siege;

static void take_stock(siege *s)
{
    const wits_world *world = sandbox_world(s->play.game);
    const wits_name fight = wits_name_of("fight");
    uint32_t count, moving = 0, fighting = 0;
    const sandbox_actor *actors = sandbox_actors(s->play.game, &count);
    for (uint32_t i = 0; i < count; i++) {
        wits_entity_info info;
        wits_movement movement;
        if (wits_get_info(world, actors[i].entity, &info) != WITS_OK ||
            wits_get_movement(world, actors[i].entity, &movement) != WITS_OK)
            continue;
        moving += movement.speed > 0.5f;
        fighting += info.doing == fight;
        s->waited[i] = movement.progress == WITS_AWAITING_PATH ? s->waited[i] + 1 : 0;
        s->waits += s->waited[i] > 0;
        s->longest_wait = s->waited[i] > s->longest_wait ? s->waited[i] : s->longest_wait;
        s->requests += movement.searches - s->searches[i];
        s->searches[i] = movement.searches;
    }
    const wits_sense_counts senses = wits_get_sense_counts(world);
    s->looks += senses.looks;
    s->decisions += wits_world_get_info(world).decisions;
    s->longest_look = fmax(s->longest_look, senses.longest_wait);
    s->least_moving = fmin(s->least_moving, (double)moving / count);
    s->least_fighting = fmin(s->least_fighting, (double)fighting / count);
}

static double spent(void *context)
{
    return sandbox_library_seconds(((siege *)context)->play.game);
}

static uint64_t run(void *context)
{
    siege *s = context;
    wits_error error;
    for (int tick = 0; tick < TICKS; tick++) {
        const double before = spent(s);
        s->failed |= !sandbox_tick(s->play.game, &error);
        if (s->steps < MOST_STEPS) {
            s->seconds[s->steps++] = spent(s) - before;
            take_stock(s);
        }
    }
    return 0;
}

static uint64_t run_and_hash(void *context)
{
    run(context);
    return sandbox_hash(((siege *)context)->play.game);
}

/* Everyone sets out in the first tick, so the count starts when they have spread out. */
static bool begin(const bench *b, siege *s, wits_pack *pack, sandbox_def def, wits_error *error)
{
    uint32_t count;
    if (!bench_play_begin(&s->play, pack, def, error))
        return false;
    sandbox_actors(s->play.game, &count);
    s->waited = calloc(count, sizeof *s->waited);
    s->searches = calloc(count, sizeof *s->searches);
    if (!s->waited || !s->searches)
        return cli_fail(error, WITS_ERROR_MEMORY, "out of memory");
    for (int tick = 0; tick < (b->quick ? TICKS : 4 * RATE); tick += TICKS)
        run(s);
    *s = (siege){
        s->play, s->failed, .least_moving = 1, .least_fighting = 1, .waited = s->waited, .searches = s->searches};
    return true;
}

static void end(bench *b, siege *s)
{
    if (s->failed)
        bench_fail(b, "a step failed");
    bench_play_end(&s->play);
    free(s->waited);
    free(s->searches);
}

static void tell(bench *b, siege *s)
{
    const double agents = wits_world_get_info(sandbox_world(s->play.game)).entities;
    const double agent_seconds = agents * s->steps / RATE;
    const double median = bench_percentile(s->seconds, s->steps, 50), slow = bench_percentile(s->seconds, s->steps, 99);
    bench_note(b,
               "%.0f agents: at least %.0f%% move and %.0f%% fight; each looks %.1f and decides %.1f times a second, "
               "and takes %.0f bytes at most",
               agents, 100 * s->least_moving, 100 * s->least_fighting, (double)s->looks / agent_seconds,
               (double)s->decisions / agent_seconds, (double)s->play.peak / agents);
    bench_note(b, "a ray waits %.2f s at most; %.0f paths a second wait %.3f s on average and %.2f s at most",
               s->longest_look, (double)s->requests * RATE / s->steps,
               (double)s->waits / fmax((double)s->requests, 1) / RATE, (double)s->longest_wait / RATE);
    bench_note(b, "of %u steps the median takes %.2f ms, and the 99th percentile %.2f times that", s->steps,
               1e3 * median, slow / median);
    if (!b->quick && (s->least_moving < 0.5 || s->least_fighting < 0.1))
        bench_fail(b, "half must move and a tenth must fight throughout");
}

static void beside_detour(bench *b, siege *s)
{
    const wits_navmesh *mesh = wits_pack_navmesh(s->play.pack, "dawn_soldier");
    bench_detour *detour = bench_detour_create(mesh);
    bench_herd peer = {1000, mesh, NULL, detour ? bench_detour_crowd_create(detour, 1000, BENCH_HERD_RADIUS) : NULL};
    const bool ready = bench_herd_populate(&peer);
    for (int tick = 0; ready && !b->quick && tick < 4 * RATE; tick += BENCH_HERD_TICKS) {
        bench_herd_run(&peer);
        bench_herd_review(&peer);
    }
    if (ready)
        bench_compare(b, &(bench_comparison){
                             "10,000 whole agents",
                             "step",
                             TICKS,
                             1,
                             {"Wits", run, s, .clock = spent},
                             {"DetourCrowd with 1,000", bench_herd_run, &peer, bench_herd_review, BENCH_HERD_TICKS}});
    else
        bench_fail(b, "DetourCrowd could not be set up");
    while (!b->quick && s->steps < 16 * RATE)
        run(s);
    tell(b, s);
    bench_herd_release(&peer);
    bench_detour_destroy(detour);
}

static bool on_two_threads(bench *b, wits_error *error)
{
    cli_pool *pool = cli_pool_create(2, error);
    siege two = {0}, one = {0};
    const bool ready =
        pool && begin(b, &two, bench_pack(SIEGE, NULL, error), (sandbox_def){.tasks = cli_pool_tasks(pool)}, error) &&
        begin(b, &one, bench_pack(SIEGE, NULL, error), (sandbox_def){0}, error);
    if (ready)
        bench_compare(b, &(bench_comparison){"threads",
                                             "step",
                                             TICKS,
                                             1.7,
                                             {"two", run_and_hash, &two, .clock = spent},
                                             {"one", run_and_hash, &one, .clock = spent}});
    end(b, &two);
    end(b, &one);
    cli_pool_destroy(pool);
    return ready;
}

/* Copies of the field, side by side. Its file has only corners and faces of four. */
static bool write_ten_fields(const char *path)
{
    FILE *in = fopen(WITS_ROOT "/scenarios/levels/field.obj", "r"), *out = fopen(path, "w");
    char line[200];
    long corners = 0;
    for (int field = 0; in && out && field < FIELDS_ACROSS * FIELDS_DOWN && fseek(in, 0, SEEK_SET) == 0; field++) {
        const long first = corners;
        const int east = field % FIELDS_ACROSS * FIELD, south = field / FIELDS_ACROSS * FIELD;
        while (fgets(line, sizeof line, in)) {
            char *next = line + 1;
            double v[4];
            for (int i = 0; i < 4; i++)
                v[i] = strtod(next, &next) + (line[0] == 'f' ? (double)first : 0);
            corners += line[0] == 'v';
            if (line[0] == 'v')
                fprintf(out, "v %f %f %f\n", v[0] + east, v[1], v[2] + south);
            else
                fprintf(out, "f %.0f %.0f %.0f %.0f\n", v[0], v[1], v[2], v[3]);
        }
    }
    const bool read = in && fclose(in) == 0;
    return out && fclose(out) == 0 && read;
}

static wits_pack *cook_ten_sieges(wits_error *error)
{
    static char text[32768];
    size_t length = (size_t)snprintf(text, sizeof text, "include: casts/hosts.yaml\nlevel: {file: '%s'}\ncast:\n",
                                     BENCH_SCRATCH ".obj");
    for (int x = 0; x < FIELDS_ACROSS * FIELD / CAMP; x++)
        for (int z = 0; z < FIELDS_DOWN * FIELD / CAMP; z++)
            length += (size_t)snprintf(text + length, sizeof text - length,
                                       "  c%d_%d: {archetype: %s_soldier, at: [%d, 0, %d], count: 625, spread: 24}\n",
                                       x, z, (x + z) % 2 ? "dusk" : "dawn", x * CAMP + CAMP / 2, z * CAMP + CAMP / 2);
    if (write_ten_fields(BENCH_SCRATCH ".obj"))
        return bench_pack(SIEGE, text, error);
    cli_fail(error, WITS_ERROR_ARGUMENT, "cannot write %s.obj", BENCH_SCRATCH);
    return NULL;
}

static bool tenfold(bench *b, wits_error *error)
{
    wits_world_def usual;
    wits_world_defaults(&usual, sizeof usual);
    siege large = {0}, small = {0};
    const bool ready =
        begin(b, &large, cook_ten_sieges(error),
              (sandbox_def){.path_budget = 10 * usual.path_budget, .ray_budget = 10 * usual.ray_budget}, error) &&
        begin(b, &small, bench_pack(SIEGE, NULL, error), (sandbox_def){0}, error);
    if (ready) {
        bench_compare(b, &(bench_comparison){"ten times the agents",
                                             "step",
                                             TICKS,
                                             1.0 / 12,
                                             {"100,000", run, &large, .clock = spent},
                                             {"10,000", run, &small, .clock = spent}});
        tell(b, &large);
        bench_note(b, "they take %.1f times the memory", (double)large.play.peak / (double)small.play.peak);
    }
    end(b, &large);
    end(b, &small);
    return ready;
}

void bench_siege(bench *b)
{
    siege s = {0};
    wits_error error;
    const bool ready = begin(b, &s, bench_pack(SIEGE, NULL, &error), (sandbox_def){0}, &error);
    if (ready)
        beside_detour(b, &s);
    end(b, &s);
    if (!ready || !on_two_threads(b, &error) || (!b->quick && !tenfold(b, &error)))
        bench_fail(b, "%s", error.message);
}
