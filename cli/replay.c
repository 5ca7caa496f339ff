#include "cli/recordings.h"
#include "cli/tools/output.h"
#include "cli/trace.h"
#include "wits/state.h"

#include <inttypes.h>

typedef struct outcome {
    uint64_t steps, parted_at;
    bool parted;
} outcome;

static cli_status play(const char *path, wits_replay *replay, cli_trace *trace, outcome *o)
{
    wits_error error;
    for (wits_result result; (result = wits_replay_step(replay, &error)) != WITS_ERROR_GONE; o->steps++) {
        if (result != WITS_OK && result != WITS_ERROR_MISMATCH)
            return cli_report(path, &error);
        if (result == WITS_ERROR_MISMATCH && !o->parted) {
            *o = (outcome){o->steps, wits_world_get_info(wits_replay_world(replay)).tick, true};
            fprintf(stderr, "%s: %s; was it recorded with another version of Wits?\n", path, error.message);
        }
        if (trace && !cli_trace_tick(trace, &error))
            return cli_report(NULL, &error);
    }
    if (wits_replay_is_cut(replay))
        fprintf(stderr, "%s: warning: it was cut short, and has been played up to its last whole step\n", path);
    return o->parted ? CLI_FAILED : CLI_DONE;
}

static cli_status tell(const cli_arguments *arguments, const wits_world *world, const outcome *o)
{
    char hash[17];
    const uint64_t tick = wits_world_get_info(world).tick;
    snprintf(hash, sizeof hash, "%016" PRIx64, wits_hash(world));
    if (arguments->json)
        return cli_print_json(json_pack("{sIsIssso}", "steps", (json_int_t)o->steps, "tick", (json_int_t)tick, "hash",
                                        hash, "parted_at",
                                        o->parted ? json_integer((json_int_t)o->parted_at) : json_null()));
    printf("%" PRIu64 " step%s to tick %" PRIu64 ", %s; hash %s\n", o->steps, cli_plural(o->steps), tick,
           o->parted ? "not as in the game" : "each as in the game", hash);
    return CLI_DONE;
}

static cli_status run(const cli_arguments *arguments)
{
    const char *path = arguments->operands[0];
    cli_recording recording = cli_check_trace_options(arguments) ? (cli_recording){0} : cli_open_recording(path);
    wits_world *world = wits_replay_world(recording.replay);
    wits_error error;
    const bool traces = world && cli_given(arguments, "trace");
    cli_output *output = traces ? cli_output_open(cli_text(arguments, "trace"), &error) : NULL;
    cli_trace *trace =
        output ? cli_trace_begin(cli_output_stream(output), world, NULL, path, cli_trace_options(arguments), &error)
               : NULL;
    outcome o = {0};
    cli_status status = !world             ? CLI_BAD_INPUT
                        : traces && !trace ? cli_report(NULL, &error)
                                           : play(path, recording.replay, trace, &o);
    cli_trace_end(trace);
    /* What came before any damage is worth having. */
    if (!trace)
        cli_output_discard(output);
    else if (!cli_output_commit(output, &error))
        status = cli_report(NULL, &error);
    if (status != CLI_BAD_INPUT && tell(arguments, world, &o) != CLI_DONE)
        status = CLI_BAD_INPUT;
    cli_close_recording(&recording);
    return status;
}

static const cli_option options[] = {CLI_TRACE_OPTIONS, {0}};

const cli_command cli_replay_command = {
    .name = "replay",
    .usage = "RECORDING [--trace FILE]",
    .summary = "repeat a game's recorded run, check it, and trace it",
    .details = "It needs neither the game nor its data. The status is 1 if any step's hash is not the game's.",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
