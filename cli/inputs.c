/* The level and the queries that several commands take. */
#include "cli/cli.h"

#include <stdlib.h>

wits_level *cli_load_level(const cli_arguments *arguments, const char *path)
{
    wits_import_def def;
    wits_import_defaults(&def, sizeof def);
    def.path = path;
    def.unit = (float)cli_number(arguments, "unit", 0);
    if (cli_given(arguments, "up"))
        def.up = cli_integer(arguments, "up", 0) == 0 ? WITS_AXIS_Y : WITS_AXIS_Z;
    wits_error error;
    wits_level *level = wits_level_import(&def, &error);
    if (!level)
        cli_report(path, &error);
    return level;
}

cli_status cli_load_queries(const cli_arguments *arguments, cli_queries *queries)
{
    const char *path = cli_text(arguments, "queries");
    bool from = cli_given(arguments, "from"), to = cli_given(arguments, "to");
    *queries = (cli_queries){.table = path != NULL};
    if (path && (from || to))
        return cli_misuse(arguments, "--queries cannot be combined with --from or --to");
    if (path) {
        wits_error error;
        return cli_read_queries(path, &queries->items, &queries->count, &error) ? CLI_DONE : cli_report(path, &error);
    }
    if (!from || !to)
        return cli_misuse(arguments, "give both --from and --to, or --queries");
    queries->items = malloc(sizeof *queries->items);
    if (!queries->items)
        return cli_complain("out of memory");
    queries->items[queries->count++] = (cli_query){cli_point(arguments, "from"), cli_point(arguments, "to")};
    return CLI_DONE;
}
