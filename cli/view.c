#include "cli/live.h"
#include "cli/tools/output.h"
#include "cli/trace.h"
#include "debug/page.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <unistd.h>

extern char **environ;

static bool has_display(void)
{
#if defined(__APPLE__)
    return true;
#else
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
#endif
}

static void announce(const void *user, const char *page)
{
    const cli_arguments *arguments = user;
#if defined(__APPLE__)
    char opener[] = "open";
#else
    char opener[] = "xdg-open";
#endif
    if (!cli_given(arguments, "output") && has_display())
        posix_spawnp(&(pid_t){0}, opener, NULL, NULL, (char *[]){opener, (char *)page, NULL}, environ);
    if (arguments->json)
        cli_print_json(json_pack("{so}", "page", wd_json_text(page)));
    else
        printf("page: %s\n", page);
    fflush(stdout);
}

/* Makes a new folder that only this user can read, and names a file in it. */
static bool name_temporary(char *path, size_t capacity, const char *name)
{
    const char *folder = getenv("TMPDIR");
    snprintf(path, capacity - strlen(name) - 1, "%s/wits-XXXXXX", folder && *folder ? folder : "/tmp");
    if (!mkdtemp(path))
        return cli_complain("cannot make %s: %s", path, strerror(errno)) == CLI_DONE;
    snprintf(path + strlen(path), capacity - strlen(path), "/%s", name);
    return true;
}

static cli_status write_page(const cli_arguments *arguments, const char *trace)
{
    const char *path = arguments->operands[0], *given = cli_text(arguments, "output");
    wd_reading reading = {cli_number(arguments, "from", 0), cli_number(arguments, "to", INFINITY)};
    wd_bytes page = {0};
    wits_error error;
    bool is_full;
    char temporary[4096];
    cli_status status =
        wd_make_page(trace, &reading, &page, &is_full, &error) == WITS_OK ? CLI_DONE : cli_report(path, &error);
    if (status == CLI_DONE && reading.is_cut)
        fprintf(stderr, "%s: warning: it was cut short, and its last whole tick is at %.2f s\n", path, reading.end);
    if (status == CLI_DONE && is_full)
        fprintf(stderr, "%s: warning: one page holds only its start; pick another part with --from\n", path);
    if (status == CLI_DONE && !given && !name_temporary(temporary, sizeof temporary, "page.html"))
        status = CLI_BAD_INPUT;
    if (status == CLI_DONE && !cli_write_file(given ? given : temporary, page.data, page.size, &error))
        status = cli_report(NULL, &error);
    if (status == CLI_DONE)
        announce(arguments, given ? given : temporary);
    wd_bytes_release(&page);
    return status;
}

static cli_status record(const cli_arguments *arguments, sandbox *game, FILE *file)
{
    wits_error error;
    cli_trace *trace =
        cli_trace_begin(file, sandbox_world(game), game, arguments->operands[0],
                        CLI_TRACE_COSTS | (cli_given(arguments, "trace-all") ? CLI_TRACE_ALL : 0), &error);
    const double until = cli_number(arguments, "to", INFINITY);
    bool ok = trace != NULL;
    for (uint64_t left = cli_integer(arguments, "ticks", sandbox_get_plan(game).ticks);
         ok && left > 0 && !sandbox_is_over(game) &&
         (double)wits_world_get_info(sandbox_world(game)).time / 1e6 <= until;
         left--)
        ok = sandbox_tick(game, &error) && cli_trace_tick(trace, &error);
    cli_trace_end(trace);
    return !ok                                 ? cli_report_run_error(arguments->operands[0], &error)
           : fflush(file) != 0 || ferror(file) ? cli_complain("cannot write a temporary trace")
                                               : CLI_DONE;
}

static cli_status replay(const cli_arguments *arguments, sandbox *game)
{
    char path[4096];
    if (!name_temporary(path, sizeof path, "trace"))
        return CLI_BAD_INPUT;
    FILE *file = fopen(path, "wb");
    cli_status status =
        file ? record(arguments, game, file) : cli_complain("cannot write %s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    status = status ? status : write_page(arguments, path);
    unlink(path);
    *strrchr(path, '/') = 0;
    rmdir(path);
    return status;
}

static cli_status view_scenario(const cli_arguments *arguments, bool live)
{
    const char *path = arguments->operands[0];
    cli_faults faults = {0};
    cli_scenario scenario = cli_open_scenario(path, (wits_tasks){0}, &faults);
    cli_status status = CLI_BAD_INPUT;
    if (scenario.pack) {
        wits_error error;
        const sandbox_plan plan = sandbox_plan_of(scenario.pack);
        sandbox *game =
            sandbox_create(&(sandbox_def){scenario.pack, cli_integer(arguments, "seed", plan.seed)}, &error);
        const cli_live_def def = {path,
                                  scenario.cooked != NULL,
                                  (uint32_t)cli_integer(arguments, "port", 0),
                                  cli_integer(arguments, "ticks", plan.ticks),
                                  cli_given(arguments, "trace-all"),
                                  announce,
                                  arguments};
        status = !game  ? cli_report_run_error(path, &error)
                 : live ? cli_play_live(game, &def)
                        : replay(arguments, game);
        sandbox_destroy(game);
    }
    cli_close_scenario(&scenario);
    cli_faults_release(&faults);
    return status;
}

static cli_status run(const cli_arguments *arguments)
{
    const bool asks_live = cli_given(arguments, "live") || cli_given(arguments, "port");
    const bool asks_file = cli_given(arguments, "output") || cli_given(arguments, "from") || cli_given(arguments, "to");
    if (cli_spare_data(arguments, "output"))
        return CLI_BAD_INPUT;
    if (asks_live && asks_file)
        return cli_misuse(arguments, "-o, --from and --to are for a file, and cannot go with --live");
    if (!wd_is_trace(arguments->operands[0]))
        return view_scenario(arguments, asks_live || (!asks_file && has_display()));
    if (asks_live || cli_given(arguments, "seed") || cli_given(arguments, "ticks") || cli_given(arguments, "trace-all"))
        return cli_misuse(arguments, "--live, --seed, --ticks and --trace-all are for a scenario, and this is a trace");
    return write_page(arguments, arguments->operands[0]);
}

static const cli_option options[] = {
    {"output", CLI_TEXT, "PAGE", "write a replay there as one HTML file, and do not open it", .letter = 'o'},
    {"live", CLI_FLAG, NULL, "serve a running scenario even without a display"},
    {"port", CLI_INTEGER, "N", "the same, on this port of 127.0.0.1 (default: any that is free)", 0, 65535},
    {"from", CLI_NUMBER, "SECONDS", "begin the replay at about this time", 0, 1e9},
    {"to", CLI_NUMBER, "SECONDS", "end it at this one", 0, 1e9},
    {"seed", CLI_INTEGER, "N", "of a scenario's run (default: its own)"},
    {"ticks", CLI_INTEGER, "N", "the tick to stop it at (default: its end)", 0, 4e9},
    {"trace-all", CLI_FLAG, NULL, "keep the reason for every miss and refusal of every agent"},
    {0},
};

const cli_command cli_view_command = {
    .name = "view",
    .usage = "TRACE_OR_SCENARIO [-o PAGE.html]",
    .summary = "watch a run in a browser, rewind it, ask why, tune it and play",
    .details = "A scenario runs live until Ctrl-C. A trace, or a scenario where there is no display, becomes a replay "
               "in one HTML file.",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
