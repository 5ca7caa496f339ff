/* One run of a scenario under changed values, and what is measured of it. Any number may run at once. */
#ifndef CLI_TRIAL_H
#define CLI_TRIAL_H

#include "cli/scenario.h"

/* `keys` and `values` are arrays of text. A key is NAME, or WHO.NAME for an entry of the cast or an archetype. Returns
 * an object of numbers, or NULL on failure. */
json_t *cli_run_trial(const wits_pack *pack, uint64_t seed, const json_t *keys, const json_t *values,
                      wits_error *error);

/* The beginning of the names of those that count a branch's starts. */
#define CLI_STARTS "starts of "

#endif
