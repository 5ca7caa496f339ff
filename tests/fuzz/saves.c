/* The first byte picks a sample's pack. A save or a stored agent under a right checksum is refused and leaves the world
 * as it was, or goes on. */
#include "fuzz/fuzz.h"

#include "wits/state.h"

void sow_saves(void)
{
    static char bytes[1 << 18];
    for (uint32_t sample = 0; sample < FUZZ_SAMPLES; sample++) {
        sandbox *game = sandbox_create(&(sandbox_def){fuzz_sample(sample), 1}, NULL);
        fuzz_require(game);
        wits_world *world = sandbox_world(game);
        for (int tick = 0; tick < 20; tick++) {
            size_t size;
            fuzz_require(sandbox_tick(game, NULL) && wits_save(world, bytes, sizeof bytes, &size) == WITS_OK);
            if (tick % 4 == 1)
                fuzz_seed_kind((uint8_t)sample, bytes, size);
            if (tick == 9 && wits_store_agent(world, wits_next_entity(world, 0), bytes, sizeof bytes, &size) == WITS_OK)
                fuzz_seed_kind((uint8_t)sample, bytes, size);
        }
        sandbox_destroy(game);
    }
}

bool fuzz_saves(char *input, size_t size)
{
    if (size == 0)
        return false;
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = fuzz_sample((uint8_t)input[0]);
    def.max_entities = 200;
    wits_world *world = wits_world_create(&def, NULL);
    fuzz_require(world);
    const uint64_t hash = wits_hash(world);
    fuzz_seal(input + 1, size - 1);
    bool accepted = wits_load(world, input + 1, size - 1) == WITS_OK;
    fuzz_require(accepted || (wits_hash(world) == hash && wits_world_error(world)->message[0]));
    accepted = accepted || wits_bring_back(world, input + 1, size - 1, NULL) != 0;
    fuzz_require(accepted || wits_world_get_info(world).entities == 0);
    if (accepted)
        fuzz_live_on(world);
    wits_world_destroy(world);
    return accepted;
}
