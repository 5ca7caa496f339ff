/* Tracing a sandbox. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "cli/cli.h"
#include "sandbox/sandbox.h"
#include "wits/debug.h"

/* `user` points to a struct that begins with the sandbox, or with NULL. */
wits_tracer_def cli_tracer_def(wits_world *world, sandbox **user, const char *title, bool all);

/* Gives a tracer the sandbox's own happenings of the last tick; the world tells it the others. */
void cli_note_happenings(wits_tracer *tracer, const sandbox *game);

typedef struct cli_trace cli_trace;

typedef enum cli_trace_option {
    CLI_TRACE_ALL = 1,
    CLI_TRACE_COSTS = 2,
    CLI_TRACE_LINES = 4 /* JSON Lines, and not the compact form */
} cli_trace_option;

/* Those that --trace, --trace-all and --trace-costs ask for. */
uint32_t cli_trace_options(const cli_arguments *arguments);

/* clang-format off */
#define CLI_TRACE_OPTIONS \
    {"trace", CLI_TEXT, "FILE", "write what each agent did and why: compactly, or to a .jsonl file as JSON Lines"}, \
    {"trace-all", CLI_FLAG, NULL, "also trace every refusal and miss, each time that it is checked"}, \
    {"trace-costs", CLI_FLAG, NULL, "also trace the time that each system takes"}
/* clang-format on */

/* Refuses those options where they make no sense. */
cli_status cli_check_trace_options(const cli_arguments *arguments);

/* NULL on failure. `game` is NULL for a world that is no sandbox's. Failed writes are left for the stream's owner to
 * find. */
cli_trace *cli_trace_begin(FILE *stream, wits_world *world, sandbox *game, const char *title, uint32_t options,
                           wits_error *error);
bool cli_trace_tick(cli_trace *trace, wits_error *error);
void cli_trace_end(cli_trace *trace);

#endif
