#include "cli/cli.h"

#include <stdlib.h>

static cli_status answer_one(const cli_arguments *arguments, const wits_geometry *geometry, cli_query query)
{
    wits_hit hit;
    bool blocked = wits_geometry_cast(geometry, query.from, query.to, &hit);
    if (arguments->json)
        return cli_print_json(
            json_pack("{sbso}", "visible", !blocked, "blocked_at", blocked ? wd_json_point(hit.point) : json_null()));
    if (blocked)
        printf("blocked at %.3f,%.3f,%.3f, %.0f%% of the way\n", hit.point.x, hit.point.y, hit.point.z,
               100 * hit.fraction);
    else
        puts("visible");
    return CLI_DONE;
}

static cli_status answer_table(const cli_arguments *arguments, const wits_geometry *geometry, const cli_queries *table)
{
    json_t *answers = arguments->json ? json_array() : NULL;
    for (const cli_query *query = table->items; query < table->items + table->count; query++) {
        bool visible = !wits_geometry_blocks(geometry, query->from, query->to);
        if (!arguments->json) {
            puts(visible ? "visible" : "blocked");
        } else if (json_array_append_new(answers, json_boolean(visible)) != 0) {
            json_decref(answers);
            return cli_complain("out of memory");
        }
    }
    return arguments->json ? cli_print_json(json_pack("{so}", "visible", answers)) : CLI_DONE;
}

static wits_geometry *load_geometry(const cli_arguments *arguments)
{
    wits_level *level = cli_load_level(arguments, arguments->operands[0]);
    if (!level)
        return NULL;
    wits_geometry_def def;
    wits_geometry_defaults(&def, sizeof def);
    def.triangles = wits_level_triangles(level);
    wits_error error;
    wits_geometry *geometry = wits_geometry_create(&def, &error);
    if (!geometry)
        cli_report(arguments->operands[0], &error);
    wits_level_destroy(level);
    return geometry;
}

static cli_status run(const cli_arguments *arguments)
{
    cli_queries queries;
    if (cli_load_queries(arguments, &queries) != CLI_DONE)
        return CLI_BAD_INPUT;
    wits_geometry *geometry = load_geometry(arguments);
    cli_status status = CLI_BAD_INPUT;
    if (geometry && queries.table)
        status = answer_table(arguments, geometry, &queries);
    else if (geometry)
        status = answer_one(arguments, geometry, queries.items[0]);
    wits_geometry_destroy(geometry);
    free(queries.items);
    return status;
}

static const cli_option options[] = {CLI_QUERY_OPTIONS, CLI_LEVEL_OPTIONS, {0}};

const cli_command cli_sight_command = {
    .name = "sight",
    .usage = "LEVEL (--from X,Y,Z --to X,Y,Z | --queries FILE)",
    .summary = "say whether one point of a level can be seen from another",
    .details = "LEVEL is an OBJ, glTF, GLB or FBX file. Every face blocks sight, from both sides.",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
