/* Plays packs in the sandbox, and prints for each a line that must be the same on every platform.
 *
 * usage: wits_player scalar|sse2|avx2|neon PACK...
 *
 * The line has one hash of the states after all ticks, and one of a save from halfway. The second half is played by a
 * new game that has loaded that save. */
#include "sandbox/sandbox.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_PACK = 32 << 20
};

static wits_pack *open_pack(const char *path, uint32_t simd, wits_error *error)
{
    static char bytes[LARGEST_PACK];
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    wits_pack_def def;
    wits_pack_defaults(&def, sizeof def);
    def.simd = simd;
    def.bytes = bytes;
    def.byte_count = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return wits_pack_create(&def, error);
}

static bool advance(sandbox *game, uint64_t ticks, uint64_t *hash, wits_error *error)
{
    for (uint64_t tick = 0; tick < ticks && !sandbox_is_over(game); tick++) {
        if (!sandbox_tick(game, error))
            return false;
        /* A hash costs more than a tick, and states that have parted hardly ever meet again. */
        if (tick % 8 == 0 || tick + 1 == ticks || sandbox_is_over(game)) {
            uint64_t now = sandbox_hash(game);
            *hash = wits_hash_bytes(*hash, &now, sizeof now);
        }
    }
    return true;
}

static bool play(const wits_pack *pack, const char *name, wits_error *error)
{
    const sandbox_plan plan = sandbox_plan_of(pack);
    const sandbox_def def = {.pack = pack, .seed = plan.seed};
    sandbox *first = sandbox_create(&def, error);
    sandbox *second = sandbox_create(&def, error);
    uint64_t hash = 0;
    size_t size = 0;
    void *save = first && second && advance(first, plan.ticks / 2, &hash, error) ? sandbox_save(first, &size) : NULL;
    bool done = save && sandbox_load(second, save, size, error) && advance(second, (plan.ticks + 1) / 2, &hash, error);
    if (done)
        printf("%s states %016" PRIx64 " save %016" PRIx64 "\n", name, hash, wits_hash_bytes(0, save, size));
    free(save);
    sandbox_destroy(first);
    sandbox_destroy(second);
    return done;
}

int main(int argc, char **argv)
{
    static const char *const sets[] = {
        [WITS_SIMD_SCALAR] = "scalar", [WITS_SIMD_SSE2] = "sse2", [WITS_SIMD_AVX2] = "avx2", [WITS_SIMD_NEON] = "neon"};
    uint32_t simd = WITS_SIMD_NEON;
    while (argc > 2 && simd != WITS_SIMD_BEST && strcmp(argv[1], sets[simd]) != 0)
        simd--;
    if (argc <= 2 || simd == WITS_SIMD_BEST) {
        fputs("usage: wits_player scalar|sse2|avx2|neon PACK...\n", stderr);
        return 2;
    }
    for (int i = 2; i < argc; i++) {
        wits_error error = {.message = "cannot be read"};
        wits_pack *pack = open_pack(argv[i], simd, &error);
        bool done = pack && play(pack, argv[i], &error);
        wits_pack_destroy(pack);
        if (!done) {
            fprintf(stderr, "%s: %s\n", argv[i], error.message);
            return 1;
        }
    }
    return 0;
}
