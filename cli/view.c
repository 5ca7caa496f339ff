/* The debugger's page: its script and style, the lines of a trace that it draws, and the answers that it shows. */
#include "cli/explain.h"
#include "cli/scenario.h"
#include "cli/tools/output.h"
#include "cli/trace.h"

#include <errno.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Made from web/ by the build. */
extern const unsigned char cli_page_head[], cli_page_script[];
extern char **environ;

/* Answers times records. Each answer may read all the records before it, so a long trace has answers only for its
 * start. */
static const double MOST_READING = 4e9;

/* Nothing in the data can end its element, since it has no "<". */
static void write_json_text(FILE *stream, const char *text)
{
    for (; *text; text++)
        if (*text == '<')
            fputs("\\u003c", stream);
        else
            fputc(*text, stream);
}

static void write_json(FILE *stream, const json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(9));
    write_json_text(stream, text ? text : "null");
    fputs(",\n", stream);
    free(text);
}

static void copy_lines(FILE *stream, const char *path, double end)
{
    FILE *file = fopen(path, "rb");
    char *text = NULL;
    size_t capacity = 0;
    while (file && getline(&text, &capacity, file) > 0) {
        json_t *line = json_loads(text + strcspn(text, "{"), 0, NULL);
        const char *type = json_string_value(json_object_get(line, "type"));
        const bool lost = type && strcmp(type, "scored") == 0 && json_object_get(line, "reason");
        if (line && !lost && json_number_value(json_object_get(line, "time")) <= end &&
            !(type && cli_is_among(type, " option considered refused value missed pressed released path ")))
            write_json(stream, line);
        json_decref(line);
    }
    free(text);
    if (file)
        fclose(file);
}

/* A question has one of the two ways to answer it. */
typedef struct question {
    const char *name;
    const char *types; /* of the records that change its answer */
    void (*about_self)(const cli_answer *answer);
    void (*about_other)(const cli_answer *answer, const char *other);
} question;

static const question QUESTIONS[] = {
    {"action", " started succeeded failed aborted dies planned ", cli_explain_action},
    {"position", " took_spot no_spot ", cli_explain_position},
    {"knows", " detected forgot ", NULL, cli_explain_knowledge},
    {"sees", " sighted lost_sight ", NULL, cli_explain_sight},
};

/* What a record changes the answer to, or NULL. */
static const question *question_of(const cli_record *r)
{
    for (size_t i = 0; i < sizeof QUESTIONS / sizeof *QUESTIONS; i++)
        if (cli_is_among(r->type, QUESTIONS[i].types))
            return &QUESTIONS[i];
    return NULL;
}

static void write_answer(FILE *stream, const cli_records *so_far, const cli_record *r, const question *q,
                         const char *other)
{
    const cli_answer answer = {so_far, r->agent, json_array()};
    if (q->about_other)
        q->about_other(&answer, other);
    else
        q->about_self(&answer);
    json_t *line =
        json_pack("{sssIsfsosssoso}", "type", "answer", "tick", (json_int_t)r->tick, "time", r->time, "agent",
                  cli_json_text(r->agent), "name", q->name, "other", cli_json_text(other), "lines", answer.lines);
    write_json(stream, line);
    json_decref(line);
}

static void write_answers(FILE *stream, const cli_records *records)
{
    json_t *asked = json_object();
    cli_records so_far = {records->items};
    double reading = 0;
    for (const cli_record *r = records->items; r < records->items + records->count; r++) {
        if (r == so_far.items + so_far.count)
            json_object_clear(asked);
        while (so_far.count < records->count && records->items[so_far.count].tick <= r->tick)
            so_far.count++;
        const question *q = question_of(r);
        if (!q)
            continue;
        const char *other = q->about_other ? r->other : "";
        char key[400];
        snprintf(key, sizeof key, "%s %s %s", q->name, r->agent, other);
        if (json_object_get(asked, key))
            continue;
        json_object_set_new_nocheck(asked, key, json_true());
        if ((reading += (double)so_far.count) > MOST_READING) {
            fprintf(stream, "{\"type\":\"answers_end\",\"tick\":%lld,\"time\":%f},\n", (long long)r->tick, r->time);
            break;
        }
        write_answer(stream, &so_far, r, q, other);
    }
    json_decref(asked);
}

static cli_status write_page(const char *trace, const char *page)
{
    cli_records records;
    wits_error error;
    cli_status status =
        cli_read_records(trace, NULL, INFINITY, &records, &error) ? CLI_DONE : cli_report(trace, &error);
    cli_output *output = status == CLI_DONE ? cli_output_open(page, &error) : NULL;
    if (output) {
        FILE *stream = cli_output_stream(output);
        if (records.is_cut)
            fprintf(stderr, "%s: warning: it was cut short, and its last whole tick is at %.2f s\n", trace,
                    records.end);
        fprintf(stream, "%s<script id=\"trace\" type=\"application/json\">[\n", cli_page_head);
        copy_lines(stream, trace, records.end);
        write_answers(stream, &records);
        fprintf(stream, "null]</script>\n<script>%s</script>\n", cli_page_script);
    }
    if (status == CLI_DONE && !(output && cli_output_commit(output, &error)))
        status = cli_report(NULL, &error);
    cli_records_release(&records);
    return status;
}

static cli_status record(const cli_arguments *arguments, FILE *trace)
{
    const char *path = arguments->operands[0];
    cli_faults faults = {0};
    cli_scenario scenario = cli_open_scenario(path, (wits_tasks){0}, &faults);
    wits_error error = {WITS_OK};
    const sandbox_plan plan = scenario.pack ? sandbox_plan_of(scenario.pack) : (sandbox_plan){0};
    sandbox *game =
        scenario.pack ? sandbox_create(&(sandbox_def){scenario.pack, cli_integer(arguments, "seed", plan.seed)}, &error)
                      : NULL;
    bool ok = game && wits_set_trace(sandbox_world(game), 0, WITS_TRACE_CHANGES) == WITS_OK &&
              cli_trace_begin(trace, game, path);
    for (uint64_t left = cli_integer(arguments, "ticks", plan.ticks); ok && left > 0 && !sandbox_is_over(game); left--)
        ok = sandbox_tick(game, &error) && cli_trace_tick(trace, game);
    const cli_status status = !scenario.pack            ? CLI_BAD_INPUT
                              : error.result != WITS_OK ? cli_report_run_error(path, &error)
                              : !ok || fflush(trace) != 0 || ferror(trace)
                                  ? cli_complain("cannot write a temporary trace")
                                  : CLI_DONE;
    sandbox_destroy(game);
    cli_close_scenario(&scenario);
    cli_faults_release(&faults);
    return status;
}

static bool is_trace(const char *path)
{
    char start[64] = "";
    FILE *file = fopen(path, "rb");
    const bool is = file && fread(start, 1, sizeof start - 1, file) > 0 && strstr(start, "wits-trace");
    if (file)
        fclose(file);
    return is;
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

static cli_status view_scenario(const cli_arguments *arguments, const char *page)
{
    char path[4096];
    if (!name_temporary(path, sizeof path, "trace.jsonl"))
        return CLI_BAD_INPUT;
    FILE *trace = fopen(path, "wb");
    cli_status status = trace ? record(arguments, trace) : cli_complain("cannot write %s: %s", path, strerror(errno));
    if (trace)
        fclose(trace);
    status = status ? status : write_page(path, page);
    unlink(path);
    *strrchr(path, '/') = 0;
    rmdir(path);
    return status;
}

static cli_status run(const cli_arguments *arguments)
{
    char temporary[4096];
    const char *given = cli_text(arguments, "output"), *page = given ? given : temporary,
               *path = arguments->operands[0];
    if (cli_spare_data(arguments, "output") || (!given && !name_temporary(temporary, sizeof temporary, "page.html")))
        return CLI_BAD_INPUT;
    const bool of_trace = is_trace(path);
    if (of_trace && (cli_given(arguments, "seed") || cli_given(arguments, "ticks")))
        return cli_misuse(arguments, "--seed and --ticks are for a scenario, and this is a trace");
    const cli_status status = of_trace ? write_page(path, page) : view_scenario(arguments, page);
    if (status != CLI_DONE)
        return status;
    if (!given && (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY")))
        posix_spawnp(&(pid_t){0}, "xdg-open", NULL, NULL, (char *[]){"xdg-open", temporary, NULL}, environ);
    if (arguments->json)
        return cli_print_json(json_pack("{so}", "page", cli_json_text(page)));
    printf("page: %s\n", page);
    return CLI_DONE;
}

static const cli_option options[] = {
    {"output", CLI_TEXT, "PAGE", "write the page there, and do not open it", .letter = 'o'},
    {"seed", CLI_INTEGER, "N", "of a scenario's run (default: its own)"},
    {"ticks", CLI_INTEGER, "N", "the tick to stop it at (default: its end)", 0, 4e9},
    {0},
};

const cli_command cli_view_command = {
    .name = "view",
    .usage = "TRACE_OR_SCENARIO [-o PAGE.html]",
    .summary = "watch a run in a browser, rewind it and ask why",
    .details = "The page is one HTML file that needs nothing else.",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
