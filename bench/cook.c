/* Cooking data, beside cooking a tenth as much. The aim is 15 times the time at most. */
#include "bench/bench.h"
#include "bench/large_data.h"

#include "sandbox/sandbox.h"
#include "wits/cook.h"

#include <stdlib.h>

static uint64_t run(void *text)
{
    wits_cook_def def;
    wits_cook_defaults(&def, sizeof def);
    def.path = "large.yaml";
    def.text = text;
    def.schema = sandbox_schema;
    wits_cooked *cooked = wits_cook(&def, NULL);
    /* A failure gives a checksum that the other side cannot match. */
    const uint64_t checksum = wits_cooked_bytes(cooked, NULL) ? 0 : (uintptr_t)text;
    wits_cooked_destroy(cooked);
    return checksum;
}

/* So that both sides' rounds are as long, and are interrupted alike. */
static uint64_t run_ten_times(void *text)
{
    uint64_t checksum = 0;
    for (int i = 0; i < 10; i++)
        checksum |= run(text);
    return checksum;
}

void bench_cook(bench *b)
{
    const uint32_t few = b->quick ? 10 : 500;
    for (uint32_t i = 0; bench_large_data_name(i); i++) {
        char *small = bench_large_data(i, few), *large = bench_large_data(i, 10 * few);
        if (small && large)
            bench_compare(b, &(bench_comparison){bench_large_data_name(i),
                                                 "entry",
                                                 10 * few,
                                                 10 / 15.0,
                                                 {"ten times as many", run, large},
                                                 {"few", run_ten_times, small}});
        else
            bench_fail(b, "out of memory");
        free(small);
        free(large);
    }
}
