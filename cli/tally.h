/* How often each entry of the cast starts each of its named branches, over many runs. */
#ifndef CLI_TALLY_H
#define CLI_TALLY_H

#include "cli/cli.h"
#include "sandbox/sandbox.h"

/* Adds the last tick to `counts`, an object of entries, each of which is an object of branches. */
void cli_tally_follow(json_t *counts, const sandbox *game);

/* A line for each branch, with its starts in a run and its share of its entry's. */
void cli_tally_print(json_t *counts, uint32_t runs);

#endif
