/* The bytes spell out calls to a world. */
#include "fuzz/fuzz.h"

test_monkey_def fuzz_monkey(void)
{
    static test_monkey_def def;
    for (uint32_t i = 0; i < TEST_MONKEY_PACKS && !def.packs[i]; i++)
        def.packs[i] = fuzz_lasting_pack(test_monkey_data(i));
    return def;
}

void sow_calls(void)
{
    uint8_t bytes[20 * TEST_MONKEY_CALL];
    for (uint64_t seed = 0; seed < 30; seed++) {
        for (uint64_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)wits_hash_bytes(seed, &i, sizeof i);
        fuzz_seed(bytes, sizeof bytes);
    }
}

bool fuzz_calls(char *input, size_t size)
{
    const char *broken = test_monkey((test_monkey_def[]){fuzz_monkey()}, (uint8_t *)input, size);
    if (broken)
        fuzz_fail(__FILE__, __LINE__, broken);
    return true;
}
