/* Sandboxes with the cast of scenarios/casts/machines.yaml, on open ground. */
#ifndef TESTS_SUPPORT_MACHINES_H
#define TESTS_SUPPORT_MACHINES_H

#include "support/worlds.h"

/* `rest` has more sections. A `person` is sturdy, and its `strike` takes 10 from one ahead within 40 m. */
const char *test_machine_data(int seconds, const char *cast, const char *rest);

/* Plays that to its end. `expect` has the items of a list, which must all be met. */
sandbox *test_machines(int seconds, const char *cast, const char *rest, const char *expect);

/* A cast entry for a person who faces a place and strikes once, after so many seconds. */
const char *test_archer(const char *name, int x, int z, const char *at, int after);

#endif
