/* Paths on the grids of the Moving AI benchmarks: a .map file, and a .scen file of queries. */
#ifndef CLI_GRID_MAP_H
#define CLI_GRID_MAP_H

#include "cli/cli.h"

bool cli_is_grid_map(const char *path);

/* For the arguments of `wits path`. */
cli_status cli_answer_grid(const cli_arguments *arguments);

#endif
