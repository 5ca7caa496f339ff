/* Tables of queries: rows that start X,Y,Z<tab>X,Y,Z. */
#ifndef CLI_TOOLS_QUERIES_H
#define CLI_TOOLS_QUERIES_H

#include "wits/base.h"

typedef struct cli_query {
    wits_vec3 from, to;
} cli_query;

/* Reads a table, skipping blank rows, # comments and further columns. Headers may come first; if one has columns
 * called "from" and "to", those are read. Free `*queries` with free(); it is NULL after a failure. */
bool cli_read_queries(const char *path, cli_query **queries, uint32_t *count, wits_error *error);

#endif
