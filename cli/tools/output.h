/* Files that appear whole or not at all. Use from one thread. */
#ifndef CLI_TOOLS_OUTPUT_H
#define CLI_TOOLS_OUTPUT_H

#include "wits/base.h"

#include <stdio.h>

/* Bytes go to a temporary file beside the target, which takes its place on commit and is removed on discard or on an
 * interrupt. A pipe, a device or the program's own standard output is written directly. */
typedef struct cli_output cli_output;

/* NULL on failure. */
cli_output *cli_output_open(const char *path, wits_error *error);

/* Where to write. Failed writes need no checks, because the commit reports them. */
FILE *cli_output_stream(cli_output *output);

/* Either one ends the output and frees it. Discarding NULL is allowed. */
bool cli_output_commit(cli_output *output, wits_error *error);
void cli_output_discard(cli_output *output);

struct stat;
bool cli_is_same_file(const struct stat *a, const struct stat *b);

/* Opens, writes and commits. */
bool cli_write_file(const char *path, const void *bytes, size_t size, wits_error *error);

#endif
