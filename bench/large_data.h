/* Data files of any size, each of which grows in one way. The tests use them too. */
#ifndef BENCH_LARGE_DATA_H
#define BENCH_LARGE_DATA_H

#include <stdint.h>

/* NULL past the last. */
const char *bench_large_data_name(uint32_t index);

/* With `count` of what grows. To be freed with free(); NULL when out of memory. */
char *bench_large_data(uint32_t index, uint32_t count);

#endif
