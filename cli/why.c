#include "cli/cli.h"
#include "debug/explain.h"
#include "debug/reader.h"
#include "wits/spelling.h"

#include <string.h>

static const double LOOKS_BACK = 60; /* seconds */

typedef struct inquiry {
    const char *agent;
    wd_records records;
    json_t *agents;   /* an object with the name of each that has been mentioned */
    bool wants_names; /* and no more records */
} inquiry;

static bool wants(void *user, const char *type, const char *agent)
{
    const inquiry *q = user;
    if (q->wants_names)
        return !*agent ? strcmp(type, "frame") == 0 : !json_object_get(q->agents, agent);
    return *agent ? strcmp(agent, q->agent) == 0 || !wd_is_among(type, WD_WEIGHING) : strcmp(type, "afresh") == 0;
}

static bool take(void *user, json_t *line)
{
    inquiry *q = user;
    json_object_set_new(q->agents, wd_text_in(line, "agent"), json_true());
    json_object_set_new(q->agents, wd_text_in(line, "other"), json_true());
    const json_t *bodies = json_object_get(json_object_get(line, "value"), "bodies");
    for (size_t i = 0; i < json_array_size(bodies); i++)
        json_object_set_new(q->agents, wd_text_in(json_array_get(bodies, i), "name"), json_true());
    return q->wants_names || wd_add_record(&q->records, line);
}

/* If not, the rest of the trace must be searched for the name. */
static bool knows_all(const cli_arguments *arguments, const inquiry *q)
{
    const char *const names[] = {q->agent, cli_text(arguments, "sees"), cli_text(arguments, "knows")};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i] && !json_object_get(q->agents, names[i]))
            return false;
    return true;
}

/* Refuses a name that the trace does not have. */
static cli_status check_name(const char *path, json_t *agents, const char *name)
{
    if (!name || json_object_get(agents, name))
        return CLI_DONE;
    wits_nearest nearest = {name};
    const char *known, *member = NULL;
    json_t *unused;
    json_object_foreach(agents, known, unused)
    {
        wits_nearest_offer(&nearest, known);
        member = !member && strncmp(known, name, strlen(name)) == 0 && known[strlen(name)] == '#' ? known : member;
    }
    const char *hint = member ? member : nearest.best;
    return cli_complain("%s mentions nobody called '%s'%s%s%s", path, name, hint ? "; did you mean '" : "",
                        hint ? hint : "", hint ? "'?" : "");
}

static json_t *ask(const cli_arguments *arguments, const inquiry *q)
{
    static const char *const questions[] = {"not", "sees", "knows", "position"};
    json_t *lines = json_array();
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
        json_t *answer = cli_given(arguments, questions[i])
                             ? wd_explain(&q->records, q->agent, questions[i], cli_text(arguments, questions[i]))
                             : NULL;
        json_array_extend(lines, answer);
        json_decref(answer);
    }
    if (json_array_size(lines) > 0)
        return lines;
    json_decref(lines);
    return wd_explain(&q->records, q->agent, "action", "");
}

static void print_lines(const json_t *lines)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i), *time = json_object_get(line, "time"),
                     *file = json_object_get(line, "file");
        if (time)
            printf("%7.2f s", json_number_value(time));
        printf("%*s%s", (time ? 2 : 11) + 2 * (int)json_integer_value(json_object_get(line, "depth")), "",
               json_string_value(json_object_get(line, "text")));
        if (file)
            printf("  [%s:%d]", json_string_value(file), (int)json_integer_value(json_object_get(line, "line")));
        putchar('\n');
    }
}

static cli_status run(const cli_arguments *arguments)
{
    const char *path = arguments->operands[0], *agent = cli_text(arguments, "agent");
    if (!agent || !cli_given(arguments, "at"))
        return cli_misuse(arguments, "say whom and when with --agent and --at");
    const double at = cli_number(arguments, "at", 0);
    inquiry q = {agent, .agents = json_object()};
    wd_reading reading = {at - cli_number(arguments, "back", LOOKS_BACK), at};
    wits_error error;
    cli_status status = wd_read_trace(path, &reading, (wd_sink){take, wants, &q}, &error) == WITS_OK
                            ? CLI_DONE
                            : cli_report(path, &error);
    if (status == CLI_DONE && !knows_all(arguments, &q)) {
        q.wants_names = true;
        wd_read_trace(path, &(wd_reading){0, INFINITY}, (wd_sink){take, wants, &q}, NULL);
    }
    json_object_del(q.agents, "");
    status = status ? status : check_name(path, q.agents, agent);
    status = status ? status : check_name(path, q.agents, cli_text(arguments, "sees"));
    status = status ? status : check_name(path, q.agents, cli_text(arguments, "knows"));
    if (status == CLI_DONE) {
        if (reading.is_cut || at > reading.end + 1)
            fprintf(stderr, "%s: warning: %s at %.2f s\n", path,
                    reading.is_cut ? "it was cut short, and its last whole tick is" : "its last record is",
                    reading.end);
        json_t *lines = ask(arguments, &q);
        if (arguments->json)
            status = cli_print_json(json_pack("{sosfsO}", "agent", wd_json_text(agent), "time", at, "lines", lines));
        else
            print_lines(lines);
        json_decref(lines);
    }
    wd_records_release(&q.records);
    json_decref(q.agents);
    return status;
}

static const cli_option options[] = {
    {"agent", CLI_TEXT, "NAME", "whom to ask about, as the trace names it"},
    {"at", CLI_NUMBER, "SECONDS", "when; in a battle, the round", 0, 1e9},
    {"not", CLI_TEXT, "NAME", "why it is not in that branch, option or method"},
    {"sees", CLI_TEXT, "OTHER", "why it does or does not see that one"},
    {"knows", CLI_TEXT, "OTHER", "how it came to know of that one, and who told it"},
    {"position", CLI_FLAG, NULL, "why it picked its last position"},
    {"back", CLI_NUMBER, "SECONDS", "how far back to follow causes (default 60)", 0, 1e9},
    {0},
};

const cli_command cli_why_command = {
    .name = "why",
    .usage = "TRACE --agent NAME --at SECONDS",
    .summary = "explain in words what an agent was doing",
    .details = "TRACE is a file from `wits run --trace`. With no question, the answer is why it does what it does.",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
