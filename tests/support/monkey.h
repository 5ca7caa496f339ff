/* A game that makes whatever calls a string of bytes spells out: with stale ids, wrong names, NaN and infinities, and
 * from inside every kind of callback. Both a test and a fuzz target drive it. */
#ifndef TESTS_SUPPORT_MONKEY_H
#define TESTS_SUPPORT_MONKEY_H

#include "wits/wits.h"

enum {
    TEST_MONKEY_PACKS = 3,
    TEST_MONKEY_CALL = 16 /* bytes for each call */
};

/* The data of its packs, which lasts until the next call. */
const char *test_monkey_data(uint32_t index);

typedef struct test_monkey_def {
    const wits_pack *packs[TEST_MONKEY_PACKS];
    wits_allocator allocator; /* for its world; may refuse */
    wits_write_fn *write;     /* if not NULL, gets a recording of the run */
    void *user;
    uint32_t *successes; /* if not NULL, counts those of each kind of call that can change the world */
} test_monkey_def;

/* How many such kinds there are, and what one is called. */
uint32_t test_monkey_kinds(void);
const char *test_monkey_kind(uint32_t kind);

/* NULL if all went well, or else which promise was broken by which call, until the next run. */
const char *test_monkey(const test_monkey_def *def, const uint8_t *bytes, size_t size);

#endif
