#include "cli/records.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const double ROUNDING = 1e-4; /* seconds by which a tick's time may pass the one that was typed */

bool cli_is_among(const char *word, const char *list)
{
    const size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++)
        if (at > list && at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static const char *text_of(const json_t *line, const char *key)
{
    const char *text = json_string_value(json_object_get(line, key));
    return text ? text : "";
}

/* Its texts share one block, which `agent` begins. */
static bool keep(cli_records *records, const json_t *line)
{
    static const char *const keys[] = {"agent", "type", "text", "name", "other", "node", "file"};
    if (records->count == records->capacity) {
        cli_record *items = realloc(records->items, (2 * records->capacity + 1024) * sizeof *items);
        if (!items)
            return false;
        records->items = items;
        records->capacity = 2 * records->capacity + 1024;
    }
    cli_record *r = &records->items[records->count];
    const json_t *value = json_object_get(line, "value");
    const float x = (float)json_number_value(json_array_get(value, 0));
    *r = (cli_record){.tick = json_integer_value(json_object_get(line, "tick")),
                      .time = json_number_value(json_object_get(line, "time")),
                      .number = json_is_array(value) ? x : json_number_value(value),
                      .point = {x, (float)json_number_value(json_array_get(value, 1)),
                                (float)json_number_value(json_array_get(value, 2))},
                      .line = (uint32_t)json_integer_value(json_object_get(line, "line")),
                      .reason = (uint32_t)json_integer_value(json_object_get(line, "reason"))};
    const char **fields[] = {&r->agent, &r->type, &r->text, &r->name, &r->other, &r->node, &r->file};
    size_t size = 0;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        size += strlen(text_of(line, keys[i])) + 1;
    char *block = malloc(size);
    if (!block)
        return false;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        *fields[i] = block;
        block = stpcpy(block, text_of(line, keys[i])) + 1;
    }
    records->count++;
    return true;
}

static bool fail_at(wits_error *error, uint32_t line, const char *message)
{
    cli_fail(error, WITS_ERROR_CORRUPT, "%s", message);
    error->line = line;
    error->column = 1;
    return false;
}

static bool check_header(const json_t *line, uint32_t number, wits_error *error)
{
    if (strcmp(text_of(line, "format"), "wits-trace") != 0)
        return fail_at(error, number, "this is no trace; write one with `wits run SCENARIO --trace FILE`");
    return json_integer_value(json_object_get(line, "version")) == 1 ||
           fail_at(error, number, "this trace is of a later version of Wits");
}

typedef struct reading {
    const char *agent;
    double until, whole; /* `whole` is the time of the tick before the last line's */
    bool begun;
} reading;

static bool take(cli_records *records, reading *r, const json_t *line, uint32_t number, wits_error *error)
{
    if (!r->begun)
        return r->begun = check_header(line, number, error);
    if (!json_is_number(json_object_get(line, "time")))
        return fail_at(error, number, "this line is no record of a trace");
    const double time = json_number_value(json_object_get(line, "time"));
    r->whole = time > records->end ? records->end : r->whole;
    records->end = time;
    json_object_set_new(records->agents, text_of(line, "agent"), json_true());
    json_object_set_new(records->agents, text_of(line, "other"), json_true());
    const bool wanted =
        !r->agent || strcmp(text_of(line, "agent"), r->agent) == 0 ||
        !cli_is_among(text_of(line, "type"), " option considered refused value candidate rated missed ");
    return time > r->until + ROUNDING || !wanted || !*text_of(line, "agent") || keep(records, line) ||
           cli_fail(error, WITS_ERROR_MEMORY, "out of memory");
}

bool cli_read_records(const char *path, const char *agent, double until, cli_records *records, wits_error *error)
{
    *records = (cli_records){.agents = json_object()};
    FILE *file = fopen(path, "rb");
    if (!file)
        return cli_fail(error, WITS_ERROR_FILE, "cannot open it: %s", strerror(errno));
    reading r = {agent, until};
    char *text = NULL;
    size_t capacity = 0;
    bool ok = true;
    ssize_t length;
    for (uint32_t number = 1; ok && (length = getline(&text, &capacity, file)) > 0; number++) {
        const char *start = number == 1 && strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
        if (number == 1 && (text[0] == '\xff' || text[0] == '\xfe')) {
            ok = fail_at(error, 1, "this has been saved as UTF-16; a trace is UTF-8");
        } else if (start[strspn(start, " \t\r\n")] != 0) {
            json_t *line = json_loads(start, 0, NULL);
            records->is_cut = !line && r.begun && text[length - 1] != '\n';
            ok = records->is_cut || take(records, &r, line, number, error);
            json_decref(line);
        }
    }
    ok = ok && (!ferror(file) || cli_fail(error, WITS_ERROR_FILE, "cannot read it: %s", strerror(errno)));
    ok = ok && (r.begun || check_header(NULL, 1, error));
    free(text);
    fclose(file);
    json_object_del(records->agents, "");
    records->end = records->is_cut ? r.whole : records->end;
    while (records->count > 0 && records->items[records->count - 1].time > records->end)
        free((char *)records->items[--records->count].agent);
    return ok;
}

void cli_records_release(cli_records *records)
{
    for (size_t i = 0; i < records->count; i++)
        free((char *)records->items[i].agent);
    free(records->items);
    json_decref(records->agents);
}
