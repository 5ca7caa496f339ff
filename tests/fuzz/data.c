/* A data file gives an error, or a pack that opens and plays. */
#include "fuzz/fuzz.h"

#include <string.h>

static void sow(const char *yaml)
{
    fuzz_seed(yaml, strlen(yaml));
}

void sow_data(void)
{
    fuzz_each_scenario(sow);
    sow("{\"archetypes\": {a: &a {brain: [idle], params: {n: '1'}}, b: {<<: *a}}, game: {x: [*a, *a]}}");
    /* These leave lists and tables empty, and only clang's sanitizer refuses an offset of 0 from a null pointer. */
    sow("subtrees: {rest: idle}");
    sow("archetypes: {a: {brain: {when: time > 1, wait: 1}}}");
}

bool fuzz_data(char *input, size_t size)
{
    fuzz_write("data.yaml", input, size);
    wits_pack *pack = fuzz_pack(NULL);
    if (pack)
        fuzz_play(pack);
    wits_pack_destroy(pack);
    return pack != NULL;
}
