/* A snapshot and a restore of a thousand soldiers in mid-fight, beside plain copies of as many bytes. */
#include "bench/bench.h"
#include "bench/fights.h"

#include "sandbox/sandbox.h"
#include "wits/state.h"

#include <stdlib.h>
#include <string.h>

enum {
    TRIPS = 20 /* in a round */
};

typedef struct trip {
    wits_world *world;
    char *kept, *state; /* the second stands for the world, in plain copies */
    size_t size;
    bool failed;
} trip;

static uint64_t snapshot_and_restore(void *context)
{
    trip *t = context;
    for (int i = 0; i < TRIPS; i++)
        t->failed |= wits_snapshot(t->world, t->kept, t->size, &t->size) != WITS_OK ||
                     wits_restore(t->world, t->kept, t->size) != WITS_OK;
    return wits_hash_bytes(0, t->kept + t->size / 2, 4096);
}

static uint64_t copy_and_copy_back(void *context)
{
    trip *t = context;
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    for (int i = 0; i < TRIPS; i++) {
        copy(t->kept, t->state, t->size);
        copy(t->state, t->kept, t->size);
    }
    return wits_hash_bytes(0, t->kept + t->size / 2, 4096);
}

void bench_snapshot(bench *b)
{
    wits_error error;
    wits_pack *pack = bench_cook_fights(b->quick ? 2 : 10, 100);
    sandbox *game = pack ? sandbox_create(&(sandbox_def){pack, 1}, &error) : NULL;
    trip t = {game ? sandbox_world(game) : NULL, .failed = !game};
    for (int tick = 0; !t.failed && tick < (b->quick ? 5 : 90); tick++)
        t.failed = !sandbox_tick(game, &error);
    t.failed |= wits_snapshot(t.world, NULL, 0, &t.size) != WITS_ERROR_FULL || !(t.kept = malloc(t.size)) ||
                !(t.state = malloc(t.size)) || wits_snapshot(t.world, t.state, t.size, &t.size) != WITS_OK;
    const uint64_t hash = wits_hash(t.world);
    if (!t.failed) {
        bench_compare(b, &(bench_comparison){"soldiers in mid-fight",
                                             "round trip",
                                             TRIPS,
                                             1.0 / 3,
                                             {"snapshot and restore", snapshot_and_restore, &t},
                                             {"a copy each way", copy_and_copy_back, &t}});
        bench_note(b, "%u entities in %.2f MB", wits_world_get_info(t.world).entities, (double)t.size / 1e6);
    }
    if (t.failed || hash != wits_hash(t.world))
        bench_fail(b, "the world could not be played, or did not come back as it was");
    free(t.kept);
    free(t.state);
    sandbox_destroy(game);
    wits_pack_destroy(pack);
}
