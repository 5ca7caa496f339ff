/* A run's trace as JSON Lines; docs/commands.md has the format. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "sandbox/sandbox.h"

#include <stdio.h>

/* These return false when out of memory. */
bool cli_trace_begin(FILE *stream, const sandbox *game, const char *scenario);
bool cli_trace_tick(FILE *stream, const sandbox *game);

#endif
