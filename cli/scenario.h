/* Opening data files and packs, and reporting on scenarios. */
#ifndef CLI_SCENARIO_H
#define CLI_SCENARIO_H

#include "cli/cli.h"
#include "sandbox/sandbox.h"
#include "wits/cook.h"

/* Prints each fault to standard error, once however many files include it, and counts them. All zero is an empty one.
 */
typedef struct cli_faults {
    uint32_t errors, warnings;
    json_t *list, *seen;
    bool lints; /* cooking looks for what is only probably wrong, too */
} cli_faults;

void cli_faults_release(cli_faults *faults);

typedef struct cli_scenario {
    wits_pack *pack;     /* NULL if it has errors */
    wits_cooked *cooked; /* NULL if the file was a pack already */
} cli_scenario;

/* Cooks a data file or opens a pack, and checks the sandbox's sections. Close it even if it has errors. */
cli_scenario cli_open_scenario(const char *path, wits_tasks tasks, cli_faults *faults);

/* The same with `text`, if it is not NULL, in place of what the file holds. */
cli_scenario cli_open_text(const char *path, const char *text, wits_tasks tasks, cli_faults *faults);
void cli_close_scenario(cli_scenario *scenario);

/* Calls `visit` for each operand that is a file, and for each YAML file below one that is a folder, by name. Reports a
 * folder that cannot be read or has none. */
typedef void cli_visit_fn(void *user, const char *path, bool named);
cli_status cli_visit_data_files(const cli_arguments *arguments, cli_visit_fn *visit, void *user);

/* Refuses an option's output file if that is the first operand or an existing YAML file. */
cli_status cli_spare_data(const cli_arguments *arguments, const char *option);

/* One expectation that did not hold. */
typedef struct cli_failure {
    const char *path; /* of the scenario */
    uint32_t expectation;
    uint64_t seed;
    sandbox_verdict verdict;
    const char *note; /* about the other seeds, or NULL */
} cli_failure;

/* Prints it to standard error, with the command that reproduces it, and appends it to `list`. */
void cli_report_failure(const wits_pack *pack, const cli_failure *failure, json_t *list);

/* Reports what a tick or the start of a sandbox failed with. */
cli_status cli_report_run_error(const char *path, const wits_error *error);

/* Warns of each place in a tree that flip-flopped in the last tick. */
void cli_warn_of_flip_flops(const sandbox *game, cli_faults *faults);

/* Writes text as one word for a shell. */
void cli_quote(char *out, size_t capacity, const char *text);

#endif
