/* The runs of a sweep: as CSV, and summed up. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "cli/cli.h"

typedef struct cli_results {
    json_t *keys; /* an array of text */
    json_t *runs; /* objects with `run`, `seed`, `values` (text, for each key) and `measures`, in the order of `run` */
} cli_results;

void cli_write_csv(FILE *stream, const cli_results *results);

/* Adds the runs of a file that cli_write_csv wrote. */
bool cli_merge_csv(const char *path, cli_results *results, wits_error *error);

/* An array with an object for each setting: its `values`, its `runs`, `never_run` (an array of paths), and `measures`,
 * each of which has `n`, `mean`, and the 95% interval of that from `low` to `high`. */
json_t *cli_summarise(const cli_results *results);

/* "a=1 b=2", or "as written" with no keys. Returns `text`. */
const char *cli_setting_text(const json_t *keys, const json_t *values, char *text, size_t capacity);

/* One HTML page with a chart for each measure. */
void cli_write_charts(FILE *stream, const char *title, const json_t *keys, const json_t *summary);

#endif
