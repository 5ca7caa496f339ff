#include "cli/scenario.h"
#include "cli/tools/output.h"
#include "cli/tools/pool.h"

static cli_status write_pack(const cli_arguments *arguments, const cli_scenario *scenario, uint32_t warnings)
{
    const char *path = cli_text(arguments, "output");
    size_t size;
    const void *bytes = wits_cooked_bytes(scenario->cooked, &size);
    wits_error error;
    if (!bytes)
        return cli_complain("%s is a pack already", arguments->operands[0]);
    if (!cli_write_file(path, bytes, size, &error))
        return cli_report(NULL, &error);
    if (arguments->json)
        return cli_print_json(
            json_pack("{sosIsi}", "pack", wd_json_text(path), "bytes", (json_int_t)size, "warnings", (int)warnings));
    return CLI_DONE;
}

static cli_status run(const cli_arguments *arguments)
{
    if (!cli_given(arguments, "output"))
        return cli_misuse(arguments, "say where the pack goes with -o");
    if (cli_spare_data(arguments, "output") != CLI_DONE)
        return CLI_BAD_INPUT;
    wits_error error;
    cli_pool *pool = cli_pool_create(0, &error);
    if (!pool)
        return cli_report(NULL, &error);
    cli_faults faults = {0};
    cli_scenario scenario = cli_open_scenario(arguments->operands[0], cli_pool_tasks(pool), &faults);
    cli_pool_destroy(pool);
    cli_status status = scenario.pack ? write_pack(arguments, &scenario, faults.warnings) : CLI_BAD_INPUT;
    cli_close_scenario(&scenario);
    cli_faults_release(&faults);
    return status;
}

static const cli_option options[] = {{"output", CLI_TEXT, "PACK", "the file to write", .letter = 'o'}, {0}};

const cli_command cli_cook_command = {
    .name = "cook",
    .usage = "PATH -o PACK",
    .summary = "turn a data file, with all that it includes, into a pack",
    .details = "A game opens the pack with wits_pack_create. After an error PACK is left as it was.",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
