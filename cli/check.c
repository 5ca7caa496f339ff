#include "cli/scenario.h"
#include "cli/tools/pool.h"

typedef struct checking {
    wits_tasks tasks;
    cli_faults faults;
    uint32_t files;
} checking;

static void check_file(void *user, const char *path, bool named)
{
    (void)named;
    checking *c = user;
    cli_scenario scenario = cli_open_scenario(path, c->tasks, &c->faults);
    cli_close_scenario(&scenario);
    c->files++;
}

static cli_status run(const cli_arguments *arguments)
{
    wits_error error;
    cli_pool *pool = cli_pool_create(0, &error);
    if (!pool)
        return cli_report(NULL, &error);
    checking c = {cli_pool_tasks(pool), {.lints = true}};
    cli_status status = cli_visit_data_files(arguments, check_file, &c);
    cli_pool_destroy(pool);
    const cli_faults *f = &c.faults;
    if (!arguments->json)
        printf("%u file%s: %u error%s, %u warning%s\n", c.files, cli_plural(c.files), f->errors, cli_plural(f->errors),
               f->warnings, cli_plural(f->warnings));
    else if (cli_print_json(json_pack("{sisisiso}", "files", (int)c.files, "errors", (int)f->errors, "warnings",
                                      (int)f->warnings, "diagnostics",
                                      f->list ? json_incref(f->list) : json_array())) != CLI_DONE)
        status = CLI_BAD_INPUT;
    status = f->errors > 0 ? CLI_BAD_INPUT : status;
    cli_faults_release(&c.faults);
    return status;
}

const cli_command cli_check_command = {
    .name = "check",
    .usage = "PATH...",
    .summary = "list every error and warning in data files",
    .details =
        "PATH is a data file, a pack, or a folder that is searched for YAML files. Warnings alone leave the status 0.",
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .run = run,
};
