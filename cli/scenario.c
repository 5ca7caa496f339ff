#include "cli/scenario.h"

#include "wits/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void add_fault(cli_faults *faults, const wits_diagnostic *d)
{
    char place[40] = "";
    char line[2000];
    if (d->line > 0)
        snprintf(place, sizeof place, ":%u:%u", d->line, d->column);
    /* One file can be reached by several paths. */
    char *identity = realpath(d->file, NULL);
    snprintf(line, sizeof line, "%s%s %s", identity ? identity : d->file, place, d->message);
    free(identity);
    faults->seen = faults->seen ? faults->seen : json_object();
    faults->list = faults->list ? faults->list : json_array();
    if (json_object_get(faults->seen, line))
        return;
    json_object_set_new_nocheck(faults->seen, line, json_true());
    ++*(d->is_error ? &faults->errors : &faults->warnings);
    fprintf(stderr, "%s%s: %s%s\n", d->file, place, d->is_error ? "" : "warning: ", d->message);
    json_array_append_new(faults->list,
                          json_pack("{sosisisssosi}", "file", wd_json_text(d->file), "line", (int)d->line, "column",
                                    (int)d->column, "severity", d->is_error ? "error" : "warning", "message",
                                    wd_json_text(d->message), "code", (int)d->code));
}

void cli_faults_release(cli_faults *faults)
{
    json_decref(faults->list);
    json_decref(faults->seen);
}

typedef struct opening {
    cli_faults *faults;
    bool failed;
} opening;

static void add_sandbox_fault(void *user, wits_data where, bool is_error, const char *message)
{
    opening *o = user;
    o->failed |= is_error;
    add_fault(o->faults, &(wits_diagnostic){where.file, message, where.line, where.column,
                                            is_error ? WITS_DIAGNOSTIC_RANGE : 0, is_error});
}

static bool is_pack(const char *path)
{
    char magic[8] = "";
    struct stat status;
    /* A pipe can be read only once. */
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    bool is = file && fread(magic, sizeof magic, 1, file) == 1 && memcmp(magic, "WITSPACK", sizeof magic) == 0;
    if (file)
        fclose(file);
    return is;
}

static wits_cooked *cook(const char *path, const char *text, wits_tasks tasks, cli_faults *faults, wits_error *error)
{
    wits_cook_def def;
    wits_cook_defaults(&def, sizeof def);
    def.path = path;
    def.text = text;
    def.schema = sandbox_schema;
    def.tasks = tasks;
    def.progress = cli_bake_progress;
    def.lints = faults->lints;
    wits_cooked *cooked = wits_cook(&def, error);
    wits_diagnostic diagnostic;
    for (uint32_t i = 0; wits_cooked_diagnostic(cooked, i, &diagnostic); i++)
        add_fault(faults, &diagnostic);
    return cooked;
}

cli_scenario cli_open_scenario(const char *path, wits_tasks tasks, cli_faults *faults)
{
    return cli_open_text(path, NULL, tasks, faults);
}

cli_scenario cli_open_text(const char *path, const char *text, wits_tasks tasks, cli_faults *faults)
{
    cli_scenario scenario = {0};
    wits_error error = {WITS_OK};
    wits_pack_def def;
    wits_pack_defaults(&def, sizeof def);
    char *stored = NULL;
    if (!text && is_pack(path)) {
        def.bytes = stored = wits_read_file(path, (size_t)1 << 31, &def.byte_count, &error);
    } else {
        scenario.cooked = cook(path, text, tasks, faults, &error);
        def.bytes = wits_cooked_bytes(scenario.cooked, &def.byte_count);
    }
    scenario.pack = def.bytes ? wits_pack_create(&def, &error) : NULL;
    free(stored);
    if (!scenario.pack && error.result != WITS_OK)
        add_fault(faults, &(wits_diagnostic){path, error.message, .code = WITS_DIAGNOSTIC_FILE, .is_error = true});
    opening o = {faults, false};
    if (scenario.pack)
        sandbox_check(scenario.pack, add_sandbox_fault, &o);
    if (o.failed)
        cli_close_scenario(&scenario);
    return scenario;
}

void cli_close_scenario(cli_scenario *scenario)
{
    wits_pack_destroy(scenario->pack);
    wits_cooked_destroy(scenario->cooked);
    *scenario = (cli_scenario){0};
}

void cli_quote(char *out, size_t capacity, const char *text)
{
    bool plain =
        text[0] != '-' && text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")] == 0;
    size_t length = (size_t)snprintf(out, capacity, "%s%s", plain ? "" : "'", text[0] == '-' ? "./" : "");
    for (; *text && length + 6 < capacity; text++)
        length += (size_t)(*text == '\'' ? snprintf(out + length, 5, "'\\''") : snprintf(out + length, 2, "%c", *text));
    snprintf(out + length, capacity - length, "%s", plain ? "" : "'");
}

void cli_report_failure(const wits_pack *pack, const cli_failure *failure, json_t *list)
{
    sandbox_expectation expectation;
    sandbox_get_expectation(pack, failure->expectation, &expectation);
    const sandbox_verdict *verdict = &failure->verdict;
    char path[1500];
    char command[1600];
    cli_quote(path, sizeof path, failure->path);
    snprintf(command, sizeof command, "wits run %s --seed %" PRIu64 " --ticks %" PRIu64, path, failure->seed,
             verdict->tick);
    fprintf(stderr, "%s:%u:%u: failed: %s\n", expectation.where.file, expectation.where.line, expectation.where.column,
            expectation.text);
    if (failure->note)
        fprintf(stderr, "  %s\n", failure->note);
    const sandbox_plan plan = sandbox_plan_of(pack);
    char time[48] = "";
    if (plan.rounds == 0)
        snprintf(time, sizeof time, " (%.2f s)", (double)verdict->tick / plan.rate);
    fprintf(stderr, "  seed %" PRIu64 ", tick %" PRIu64 "%s%s%s\n  reproduce: %s\n", failure->seed, verdict->tick, time,
            verdict->detail[0] ? ": " : "", verdict->detail, command);
    json_array_append_new(list, json_pack("{sosisosIsIsoso}", "file", wd_json_text(expectation.where.file), "line",
                                          (int)expectation.where.line, "expectation", wd_json_text(expectation.text),
                                          "seed", (json_int_t)failure->seed, "tick", (json_int_t)verdict->tick,
                                          "values", wd_json_text(verdict->detail), "command", wd_json_text(command)));
}

cli_status cli_report_run_error(const char *path, const wits_error *error)
{
    if (error->line == 0)
        return cli_report(path, error);
    fprintf(stderr, "%s\n", error->message);
    return CLI_BAD_INPUT;
}

void cli_warn_of_flip_flops(const sandbox *game, cli_faults *faults)
{
    const wits_world *world = sandbox_world(game);
    wits_event event;
    for (uint32_t i = 0; wits_get_event(world, i, &event); i++) {
        wits_node_info node;
        char what[400];
        char message[500];
        if (event.type != WITS_EVENT_FLIP_FLOP || !wits_pack_node(wits_world_get_info(world).pack, event.node, &node))
            continue;
        snprintf(message, sizeof message, "this %s", wits_describe_event(world, &event, what, sizeof what));
        add_fault(faults, &(wits_diagnostic){node.file, message, node.line, node.column});
    }
}
