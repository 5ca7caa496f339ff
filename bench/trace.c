/* What tracing adds to a step of a fight, and how large a long trace is. */
#include "bench/bench.h"
#include "bench/fights.h"

#include "cli/tools/clock.h"
#include "debug/reader.h"
#include "sandbox/sandbox.h"
#include "wits/debug.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    TICKS = 30, /* in a round */
    MOST_MEGABYTES = 50
};

typedef struct fight {
    sandbox *game;
    bool (*tick)(sandbox *game, wits_error *error);
    wits_tracer *tracer;
    FILE *file; /* or else the bytes are only counted */
    uint64_t bytes;
    bool failed;
} fight;

static bool write_bytes(void *user, const void *bytes, size_t size)
{
    fight *f = user;
    f->bytes += size;
    return !f->file || fwrite(bytes, size, 1, f->file) == 1;
}

static bool begin(fight *f, const wits_pack *pack, bool traced)
{
    wits_error error;
    f->game = pack ? sandbox_create(&(sandbox_def){pack, 1, .clock = cli_seconds}, &error) : NULL;
    f->tick = sandbox_tick;
    wits_tracer_def def;
    wits_tracer_defaults(&def, sizeof def);
    def.world = f->game ? sandbox_world(f->game) : NULL;
    def.write = write_bytes;
    def.user = f;
    f->tracer = traced ? wits_tracer_create(&def, &error) : NULL;
    return f->game && (f->tracer || !traced);
}

static void end(fight *f)
{
    wits_tracer_destroy(f->tracer);
    sandbox_destroy(f->game);
}

static uint64_t run(void *context)
{
    fight *f = context;
    wits_error error;
    for (int tick = 0; tick < TICKS; tick++)
        f->failed |= !f->tick(f->game, &error) || (f->tracer && wits_tracer_follow(f->tracer) != WITS_OK);
    wits_pose pose;
    wits_get_pose(sandbox_world(f->game), sandbox_actors(f->game, NULL)->entity, &pose);
    return wits_hash_bytes(0, &pose.position, sizeof pose.position);
}

/* Both builds lay their state out alike, so the pack is shared, and this build reads and destroys the game. */
static bool begin_untraced(fight *f, const wits_pack *pack, void *module)
{
    sandbox *(*create)(const sandbox_def *, wits_error *);
    void *const found[] = {dlsym(module, "sandbox_create"), dlsym(module, "sandbox_tick")};
    memcpy((void *)&create, (const void *)&found[0], sizeof create);
    memcpy((void *)&f->tick, (const void *)&found[1], sizeof f->tick);
    wits_error error;
    f->game = pack && create && f->tick ? create(&(sandbox_def){pack, 1, .clock = cli_seconds}, &error) : NULL;
    return f->game != NULL;
}

static void compare(bench *b, const wits_pack *pack, void *untraced)
{
    fight ours = {0}, plain = {0};
    const bool ready = begin(&ours, pack, !untraced) &&
                       (untraced ? begin_untraced(&plain, pack, untraced) : begin(&plain, pack, false));
    for (int round = 0; ready && round < 5; round++) {
        run(&ours);
        run(&plain);
    }
    if (ready)
        bench_compare(b, &(bench_comparison){"100 soldiers in ten fights",
                                             "step",
                                             TICKS,
                                             untraced ? 1 / 1.01 : 1 / 1.25,
                                             {untraced ? "tracing off" : "all traced", run, &ours},
                                             {untraced ? "compiled out" : "tracing off", run, &plain}});
    if (!ready || ours.failed || plain.failed)
        bench_fail(b, "the fight could not be played");
    end(&ours);
    end(&plain);
}

static bool count_line(void *user, json_t *line)
{
    *(uint64_t *)user += line != NULL;
    return true;
}

static void measure_size(bench *b)
{
    const int seconds = b->quick ? 25 : 600;
    char path[] = "/tmp/wits-bench-XXXXXX";
    wits_pack *pack = bench_cook_fights(b->quick ? 2 : 20, 10);
    const int descriptor = mkstemp(path);
    fight f = {.file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL};
    f.failed = !f.file || !begin(&f, pack, true);
    for (int second = 0; second < seconds && !f.failed; second++)
        run(&f);
    end(&f);
    f.failed |= f.file && fclose(f.file) != 0;
    uint64_t lines = 0;
    wd_reading reading = {seconds - 4, seconds - 3};
    const double began = cli_seconds();
    if (f.failed || wd_read_trace(path, &reading, (wd_sink){count_line, NULL, &lines}, NULL) != WITS_OK ||
        f.bytes > MOST_MEGABYTES * 1000000ull)
        bench_fail(b, "a trace of %.1f MB could not be written and read, or is over %d MB", (double)f.bytes / 1e6,
                   MOST_MEGABYTES);
    else
        bench_note(
            b, "%d s of %d soldiers make %.1f MB; going to %d s reads %.1f%% of that, and makes %llu lines in %.2f s",
            seconds, b->quick ? 20 : 200, (double)f.bytes / 1e6, seconds - 3,
            100.0 * (double)reading.bytes_read / (double)f.bytes, (unsigned long long)lines, cli_seconds() - began);
    unlink(path);
    wits_pack_destroy(pack);
}

void bench_trace(bench *b)
{
    wits_pack *pack = bench_cook_fights(b->quick ? 1 : 10, 10);
    void *untraced = dlopen(BENCH_UNTRACED, RTLD_NOW | RTLD_LOCAL);
    if (untraced)
        compare(b, pack, untraced);
    else
        bench_fail(b, "cannot load %s", BENCH_UNTRACED);
    compare(b, pack, NULL);
    wits_pack_destroy(pack);
    measure_size(b);
}
