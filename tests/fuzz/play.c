/* What is done with whatever loads. */
#include "fuzz/fuzz.h"

#include "core/tables.h"
#include "support/trials.h"
#include "wits/state.h"

#include <stdlib.h>
#include <string.h>

enum {
    TICKS = 12,
    MOST_ENTITIES = 100,
    MOST_RECORDS = 200
};

void fuzz_seal(void *bytes, size_t size)
{
    wt_header header;
    if (size < sizeof header)
        return;
    memcpy(&header, bytes, sizeof header);
    wt_header_seal(bytes, size, header.magic, header.version, header.count);
}

static void save_and_load(wits_world *world)
{
    size_t size = 0;
    wits_save(world, NULL, 0, &size);
    void *bytes = malloc(size);
    fuzz_require(wits_save(world, bytes, size, &size) == WITS_OK);
    wits_load(world, bytes, size);
    free(bytes);
}

void fuzz_play(const wits_pack *pack)
{
    uint64_t count = sandbox_plan_of(pack).extras / 100;
    wits_cast_info entry;
    for (uint32_t i = 0; wits_pack_cast(pack, i, &entry); i++)
        count += entry.count;
    if (count > MOST_ENTITIES)
        return;
    wits_error error = {0};
    sandbox *game = sandbox_create(&(sandbox_def){pack, 1}, &error);
    fuzz_require(game || error.message[0]);
    if (!game)
        return;
    wits_world *world = sandbox_world(game);
    wits_set_trace(world, 0, WITS_TRACE_ALL);
    for (int i = 0; i < TICKS && wits_world_get_info(world).entities <= MOST_ENTITIES && sandbox_tick(game, &error);
         i++)
        fuzz_require(test_ask_all(world, MOST_RECORDS));
    fuzz_require(test_take_turns(world, MOST_RECORDS));
    save_and_load(world);
    sandbox_destroy(game);
}

void fuzz_live_on(wits_world *world)
{
    wits_set_trace(world, 0, WITS_TRACE_ALL);
    for (int i = 0; i < 4; i++) {
        wits_step(world, 0.2);
        fuzz_require(test_ask_all(world, MOST_RECORDS));
        fuzz_require(test_take_turns(world, MOST_RECORDS));
        for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
            wits_move_bodies(world, &e, NULL, 1, 0.2f);
    }
    save_and_load(world);
    /* The root of a population comes back. */
    for (uint32_t left = wits_world_get_info(world).entities; left > 0 && wits_next_entity(world, 0); left--)
        fuzz_require(wits_despawn(world, wits_next_entity(world, 0)) == WITS_OK);
}
