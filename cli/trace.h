/* Tracing a sandbox. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "cli/cli.h"
#include "sandbox/sandbox.h"
#include "wits/debug.h"

/* `user` points to a struct that begins with the sandbox. */
wits_tracer_def cli_tracer_def(sandbox **user, const char *title, bool all);

/* Gives a tracer the sandbox's own happenings of the last tick; the world tells it the others. */
void cli_note_happenings(wits_tracer *tracer, const sandbox *game);

typedef struct cli_trace cli_trace;

typedef enum cli_trace_option {
    CLI_TRACE_ALL = 1,
    CLI_TRACE_COSTS = 2,
    CLI_TRACE_LINES = 4 /* JSON Lines, and not the compact form */
} cli_trace_option;

/* NULL on failure. Failed writes are left for the stream's owner to find. */
cli_trace *cli_trace_begin(FILE *stream, sandbox *game, const char *title, uint32_t options, wits_error *error);
bool cli_trace_tick(cli_trace *trace, wits_error *error);
void cli_trace_end(cli_trace *trace);

#endif
