#include "cli/explain.h"
#include "wits/spelling.h"

#include <string.h>

/* Refuses a name that the trace does not have. */
static cli_status check_name(const char *path, const cli_records *records, const char *name)
{
    if (!name || json_object_get(records->agents, name))
        return CLI_DONE;
    wits_nearest nearest = {name};
    const char *known, *member = NULL;
    json_t *unused;
    json_object_foreach(records->agents, known, unused)
    {
        wits_nearest_offer(&nearest, known);
        member = !member && strncmp(known, name, strlen(name)) == 0 && known[strlen(name)] == '#' ? known : member;
    }
    const char *hint = member ? member : nearest.best;
    return cli_complain("%s mentions nobody called '%s'%s%s%s", path, name, hint ? "; did you mean '" : "",
                        hint ? hint : "", hint ? "'?" : "");
}

static void ask(const cli_arguments *arguments, const cli_answer *answer)
{
    const char *other_way = cli_text(arguments, "not");
    if (other_way && !cli_explain_refusal(answer, other_way)) {
        char text[400];
        snprintf(
            text, sizeof text,
            "%s has not come to anything called '%s': a branch before it has always been open, or the name is wrong.",
            answer->agent, other_way);
        json_array_append_new(answer->lines, json_pack("{siso}", "depth", 0, "text", cli_json_text(text)));
        cli_explain_action(answer);
    }
    if (cli_given(arguments, "sees"))
        cli_explain_sight(answer, cli_text(arguments, "sees"));
    if (cli_given(arguments, "knows"))
        cli_explain_knowledge(answer, cli_text(arguments, "knows"));
    if (cli_given(arguments, "position"))
        cli_explain_position(answer);
    if (json_array_size(answer->lines) == 0)
        cli_explain_action(answer);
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
    cli_records records;
    wits_error error;
    cli_status status = cli_read_records(path, agent, at, &records, &error) ? CLI_DONE : cli_report(path, &error);
    status = status ? status : check_name(path, &records, agent);
    status = status ? status : check_name(path, &records, cli_text(arguments, "sees"));
    status = status ? status : check_name(path, &records, cli_text(arguments, "knows"));
    if (status == CLI_DONE) {
        if (records.is_cut || at > records.end + 1)
            fprintf(stderr, "%s: warning: %s at %.2f s\n", path,
                    records.is_cut ? "it was cut short, and its last whole tick is" : "its last record is",
                    records.end);
        const cli_answer answer = {&records, agent, json_array()};
        ask(arguments, &answer);
        if (arguments->json)
            status =
                cli_print_json(json_pack("{sosfsO}", "agent", cli_json_text(agent), "time", at, "lines", answer.lines));
        else
            print_lines(answer.lines);
        json_decref(answer.lines);
    }
    cli_records_release(&records);
    return status;
}

static const cli_option options[] = {
    {"agent", CLI_TEXT, "NAME", "whom to ask about, as the trace names it"},
    {"at", CLI_NUMBER, "SECONDS", "when; in a battle, the round", 0, 1e9},
    {"not", CLI_TEXT, "NAME", "why it is not in that branch, option or method"},
    {"sees", CLI_TEXT, "OTHER", "why it does or does not see that one"},
    {"knows", CLI_TEXT, "OTHER", "how it came to know of that one, and who told it"},
    {"position", CLI_FLAG, NULL, "why it picked its last position"},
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
