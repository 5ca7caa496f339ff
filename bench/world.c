/* Steps of scenarios/open_world.yaml, beside the same players in a tenth of the land and the herds. */
#include "bench/bench.h"

#include "bench/play.h"

enum {
    TICKS = 15, /* in a round, which then has two rankings of those who are near */
    MOST_MEGABYTES = 300
};

static const char SMALL[] = "include: levels/open_country.yaml\n"
                            "population: {regions: {plain: {from: [-633, -5, -633], to: [633, 5, 633], density: 900, "
                            "spawns: {herd: 1}, respawn: 300s}}}\n"
                            "run: {extras: 4000}\n";

typedef struct country {
    bench_play play;
    double settled; /* the library's seconds before the rounds */
    uint64_t ticks, bodies;
    bool failed;
} country;

static uint64_t run(void *context)
{
    country *c = context;
    wits_error error;
    for (int tick = 0; tick < TICKS; tick++)
        c->failed |= !sandbox_tick(c->play.game, &error);
    const wits_world *world = sandbox_world(c->play.game);
    for (wits_entity e = wits_next_body(world, 0); e; e = wits_next_body(world, e))
        c->bodies += TICKS;
    c->ticks += TICKS;
    return 0;
}

static bool found(country *c, const char *text, int rounds, wits_error *error)
{
    bench_play_begin(&c->play, bench_pack(WITS_ROOT "/scenarios/open_world.yaml", text, error), (sandbox_def){0},
                     error);
    for (int round = 0; c->play.game && round < rounds; round++)
        run(c);
    c->settled = c->play.game ? sandbox_library_seconds(c->play.game) : 0;
    c->ticks = c->bodies = 0;
    return c->play.game != NULL;
}

static void tell(bench *b, const country *c)
{
    const double megabytes = (double)c->play.peak / 1e6;
    bench_note(b, "%u entities, %.0f with bodies: the library takes %.2f ms a step and at most %.0f MB",
               wits_world_get_info(sandbox_world(c->play.game)).entities, (double)c->bodies / (double)c->ticks,
               (sandbox_library_seconds(c->play.game) - c->settled) * 1e3 / (double)c->ticks, megabytes);
    if (c->failed || c->bodies == 0 || megabytes > MOST_MEGABYTES)
        bench_fail(b, "a step failed, nobody had a body, or the world took over %d MB", MOST_MEGABYTES);
}

void bench_world(bench *b)
{
    country large = {0}, small = {0};
    wits_error error;
    const int rounds = b->quick ? 1 : 30;
    if (found(&large, NULL, rounds, &error) && found(&small, SMALL, rounds, &error)) {
        bench_compare(b, &(bench_comparison){"eight players among herds",
                                             "step",
                                             TICKS,
                                             0.5,
                                             {"100,000 agents", run, &large},
                                             {"10,000", run, &small}});
        tell(b, &large);
        tell(b, &small);
    } else {
        bench_fail(b, "%s", error.message);
    }
    bench_play_end(&large.play);
    bench_play_end(&small.play);
}
