/* What is done with whatever loads. */
#include "fuzz/fuzz.h"

#include "core/tables.h"
#include "wits/state.h"
#include "wits/turns.h"

#include <stdlib.h>
#include <string.h>

enum {
    TICKS = 12,
    MOST_ENTITIES = 100
};

void fuzz_seal(void *bytes, size_t size)
{
    wt_header header;
    if (size < sizeof header)
        return;
    memcpy(&header, bytes, sizeof header);
    wt_header_seal(bytes, size, header.magic, header.version, header.count);
}

static void tell_all(const wits_world *world)
{
    wits_event record;
    char text[200];
    for (uint32_t i = 0; i < 200 && wits_get_trace(world, i, &record); i++)
        wits_describe_event(world, &record, text, sizeof text);
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e)) {
        fuzz_require(wits_get_info(world, e, &(wits_entity_info){0}) == WITS_OK);
        wits_get_alertness(world, e, &(wits_alertness){0});
        wits_get_sensor(world, e, 0, &(wits_sensor_info){0});
        wits_get_memory(world, e, 0, &(wits_memory){0});
        wits_get_belief(world, e, (wits_vec3[4]){{0}}, 4);
        wits_get_plan_step(world, e, 1, &(wits_plan_step){0});
    }
}

/* The others refuse to take a turn. */
static void take_turns(wits_world *world)
{
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
        if (wits_begin_turn(world, e, 3) == WITS_OK && wits_next_order(world, e, &(wits_order){0}) == WITS_OK)
            tell_all(world);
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
        tell_all(world);
    take_turns(world);
    save_and_load(world);
    sandbox_destroy(game);
}

void fuzz_live_on(wits_world *world)
{
    wits_set_trace(world, 0, WITS_TRACE_ALL);
    for (int i = 0; i < 4; i++) {
        wits_step(world, 0.2);
        tell_all(world);
        take_turns(world);
        for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
            wits_move_bodies(world, &e, NULL, 1, 0.2f);
    }
    save_and_load(world);
    /* The root of a population comes back. */
    for (uint32_t left = wits_world_get_info(world).entities; left > 0 && wits_next_entity(world, 0); left--)
        fuzz_require(wits_despawn(world, wits_next_entity(world, 0)) == WITS_OK);
}
