/* A pack under a right checksum is refused, or plays. */
#include "fuzz/fuzz.h"

enum {
    LARGEST_SEED = 24 << 10
};

static void sow(const char *yaml)
{
    wits_cooked *cooked = fuzz_cook(yaml);
    size_t size;
    const void *bytes = wits_cooked_bytes(cooked, &size);
    fuzz_require(bytes);
    if (size <= LARGEST_SEED)
        fuzz_seed(bytes, size);
    wits_cooked_destroy(cooked);
}

void sow_packs(void)
{
    fuzz_each_scenario(sow);
}

bool fuzz_packs(char *input, size_t size)
{
    fuzz_seal(input, size);
    wits_pack *pack = fuzz_open(input, size);
    if (pack)
        fuzz_play(pack);
    wits_pack_destroy(pack);
    return pack != NULL;
}
