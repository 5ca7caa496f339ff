/* Trying data and bytes that may be damaged. Tests and fuzz targets share this, so it asserts nothing itself. */
#ifndef TESTS_SUPPORT_TRIALS_H
#define TESTS_SUPPORT_TRIALS_H

#include "wits/cook.h"
#include "wits/wits.h"

/* With the sandbox's keys. What these two return is the caller's to destroy. */
wits_cooked *test_try_cook(const char *path, const char *yaml, wits_error *error);
wits_pack *test_try_pack(const void *bytes, size_t size, wits_error *error);

/* Describes up to so many trace records, and asks about every entity. False if one cannot be asked. */
bool test_ask_all(const wits_world *world, uint32_t most_records);

/* Gives a turn to each entity that takes them, and asks as above after each. */
bool test_take_turns(wits_world *world, uint32_t most_records);

#endif
