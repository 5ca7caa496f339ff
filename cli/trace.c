#include "cli/trace.h"

#include "cli/scenario.h"
#include "debug/decoder.h"
#include "debug/tracer.h"

#include <stdlib.h>

struct cli_trace {
    sandbox *game;
    FILE *stream;
    wits_tracer *tracer;
    wd_decoder decoder; /* for JSON Lines, with these */
    wd_bookmark bookmark;
};

static const char *name_of(void *user, wits_entity entity, char *text, size_t capacity)
{
    const sandbox *game = *(sandbox **)user;
    const uint32_t actor = sandbox_find_actor(game, entity);
    return actor == WITS_NO_INDEX ? NULL : sandbox_actor_name(game, actor, text, capacity);
}

wits_tracer_def cli_tracer_def(wits_world *world, sandbox **user, const char *title, bool all)
{
    const sandbox_plan plan = *user ? sandbox_get_plan(*user) : (sandbox_plan){.rate = 30};
    wits_tracer_def def;
    wits_tracer_defaults(&def, sizeof def);
    def.world = world;
    def.level = all ? WITS_TRACE_ALL : WITS_TRACE_CHANGES;
    def.title = title;
    def.rate = (float)plan.rate;
    def.frame_rate = plan.rounds > 0 ? 0 : def.frame_rate;
    def.name = *user ? name_of : NULL;
    def.user = (void *)user;
    return def;
}

void cli_note_happenings(wits_tracer *tracer, const sandbox *game)
{
    uint32_t count;
    const sandbox_happening *happenings = sandbox_happenings(game, &count);
    const sandbox_actor *actors = sandbox_actors(game, NULL);
    for (uint32_t i = 0; i < count; i++) {
        const sandbox_happening *h = &happenings[i];
        if (h->kind != SANDBOX_USES && h->kind != SANDBOX_HITS && h->kind != SANDBOX_DIES && h->kind != SANDBOX_CHEATS)
            continue;
        char text[300];
        const char *phrase = strchr(sandbox_describe(game, h, text, sizeof text), ' ');
        wits_tracer_note(tracer, actors[h->actor].entity, h->other != WITS_NO_INDEX ? actors[h->other].entity : 0,
                         sandbox_happening_verb(h->kind), phrase ? phrase + 1 : text);
    }
}

uint32_t cli_trace_options(const cli_arguments *arguments)
{
    const char *path = cli_text(arguments, "trace"), *dot = strrchr(path, '.');
    const bool as_lines = (dot && wd_is_among(dot, " .jsonl .json .ndjson ")) || strcmp(path, "/dev/stdout") == 0;
    return (cli_given(arguments, "trace-all") ? CLI_TRACE_ALL : 0) |
           (cli_given(arguments, "trace-costs") ? CLI_TRACE_COSTS : 0) | (as_lines ? CLI_TRACE_LINES : 0);
}

cli_status cli_check_trace_options(const cli_arguments *arguments)
{
    if ((cli_given(arguments, "trace-all") || cli_given(arguments, "trace-costs")) && !cli_given(arguments, "trace"))
        return cli_misuse(arguments, "--trace-%s needs --trace", cli_given(arguments, "trace-all") ? "all" : "costs");
    return cli_spare_data(arguments, "trace");
}

static bool write_bytes(void *user, const void *bytes, size_t size)
{
    fwrite(bytes, 1, size, ((cli_trace *)user)->stream);
    return true;
}

static bool write_line(void *stream, json_t *line)
{
    json_dumpf(line, stream, JSON_COMPACT | JSON_REAL_PRECISION(9));
    fputc('\n', stream);
    return true;
}

static bool flush(cli_trace *trace, wits_error *error)
{
    wd_bytes pieces = {0};
    if (trace->decoder.sink.take)
        wd_tracer_copy(trace->tracer, &trace->bookmark, &pieces);
    const bool ok = wd_decode_all(&trace->decoder, &pieces, error) == WITS_OK;
    wd_bytes_release(&pieces);
    fflush(trace->stream);
    return ok;
}

cli_trace *cli_trace_begin(FILE *stream, wits_world *world, sandbox *game, const char *title, uint32_t options,
                           wits_error *error)
{
    cli_trace *trace = calloc(1, sizeof *trace);
    if (!trace) {
        cli_fail(error, WITS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *trace = (cli_trace){game, stream, .decoder.sink = {options & CLI_TRACE_LINES ? write_line : NULL, NULL, stream}};
    wits_tracer_def def = cli_tracer_def(world, &trace->game, title, options & CLI_TRACE_ALL);
    def.keeps = 0;
    def.times_steps = (options & CLI_TRACE_COSTS) != 0;
    def.write = options & CLI_TRACE_LINES ? NULL : write_bytes;
    trace->tracer = wits_tracer_create(&def, error);
    if (trace->tracer && flush(trace, error))
        return trace;
    cli_trace_end(trace);
    return NULL;
}

bool cli_trace_tick(cli_trace *trace, wits_error *error)
{
    if (trace->game)
        cli_note_happenings(trace->tracer, trace->game);
    const wits_result result = wits_tracer_follow(trace->tracer);
    return result == WITS_OK ? flush(trace, error)
                             : cli_fail(error, result, "cannot trace this tick: %s", wits_result_text(result));
}

void cli_trace_end(cli_trace *trace)
{
    if (!trace)
        return;
    wits_tracer_destroy(trace->tracer);
    wd_decoder_release(&trace->decoder);
    free(trace);
}
