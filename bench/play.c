#include "bench/play.h"

#include "cli/tools/clock.h"
#include "cli/tools/error.h"
#include "wits/cook.h"

#include <stdlib.h>

static void *allocate(void *user, size_t size, size_t alignment)
{
    bench_play *play = user;
    play->bytes += size;
    play->peak = play->bytes > play->peak ? play->bytes : play->peak;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *user, void *block, size_t size)
{
    ((bench_play *)user)->bytes -= size;
    free(block);
}

wits_pack *bench_pack(const char *path, const char *text, wits_error *error)
{
    wits_cook_def def;
    wits_cook_defaults(&def, sizeof def);
    def.path = path;
    def.text = text;
    def.schema = sandbox_schema;
    wits_cooked *cooked = wits_cook(&def, error);
    wits_pack_def contents;
    wits_pack_defaults(&contents, sizeof contents);
    contents.bytes = cooked ? wits_cooked_bytes(cooked, &contents.byte_count) : NULL;
    wits_diagnostic fault;
    if (!contents.bytes && wits_cooked_diagnostic(cooked, 0, &fault))
        cli_fail(error, WITS_ERROR_CORRUPT, "cannot cook %s: %s", path, fault.message);
    wits_pack *pack = contents.bytes ? wits_pack_create(&contents, error) : NULL;
    wits_cooked_destroy(cooked);
    return pack;
}

bool bench_play_begin(bench_play *play, wits_pack *pack, sandbox_def def, wits_error *error)
{
    *play = (bench_play){pack};
    def.pack = pack;
    def.seed = 1;
    def.allocator = (wits_allocator){allocate, release, play};
    def.clock = cli_seconds;
    play->game = pack ? sandbox_create(&def, error) : NULL;
    return play->game != NULL;
}

void bench_play_end(bench_play *play)
{
    sandbox_destroy(play->game);
    wits_pack_destroy(play->pack);
    *play = (bench_play){0};
}
