/* A trace that has been read back. */
#ifndef CLI_RECORDS_H
#define CLI_RECORDS_H

#include "cli/cli.h"

/* A text that the line does not have is "". */
typedef struct cli_record {
    const char *agent, *type, *text, *name, *other, *node, *file;
    int64_t tick;
    double time;
    double number; /* its value, or the first part of that */
    wits_vec3 point;
    uint32_t line, reason;
} cli_record;

typedef struct cli_records {
    cli_record *items;
    size_t count, capacity;
    json_t *agents; /* an object with the name of each that the whole trace mentions */
    double end;     /* the time of its last whole tick */
    bool is_cut;    /* its last line is unfinished, so that line's tick was left out */
} cli_records;

/* Reads those up to a time. Of agents other than `agent`, unless that is NULL, it leaves out the steps of weighing.
 * Release the result even on failure. */
bool cli_read_records(const char *path, const char *agent, double until, cli_records *records, wits_error *error);
void cli_records_release(cli_records *records);

/* Whether a word is one of those in a list that has a space before and after each. */
bool cli_is_among(const char *word, const char *list);

#endif
