#include "cli/film.h"
#include "cli/scenario.h"
#include "cli/tools/clock.h"
#include "cli/tools/output.h"
#include "cli/tools/pool.h"
#include "cli/trace.h"
#include "wits/files.h"
#include "wits/recording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct playing {
    const cli_arguments *arguments;
    const char *path;
    const wits_pack *pack;
    sandbox *game;
    uint64_t first_tick, last_tick;
    cli_faults faults;
    cli_story story;
    cli_film *film;
    cli_output *trace, *recording;
    cli_trace *tracing;
    wits_error error;
} playing;

static cli_status resume(playing *p, const char *path)
{
    size_t size;
    char *bytes = wits_read_file(path, (size_t)1 << 31, &size, &p->error);
    bool loaded = bytes && sandbox_load(p->game, bytes, size, &p->error);
    cli_status status = loaded ? CLI_DONE : cli_report(bytes ? path : NULL, &p->error);
    free(bytes);
    return status;
}

static bool write_bytes(void *stream, const void *bytes, size_t size)
{
    fwrite(bytes, 1, size, stream);
    return true;
}

static cli_status record(playing *p, const char *path)
{
    p->recording = cli_output_open(path, &p->error);
    if (!p->recording)
        return cli_report(NULL, &p->error);
    wits_world *world = sandbox_world(p->game);
    return wits_start_recording(world, write_bytes, cli_output_stream(p->recording)) == WITS_OK
               ? CLI_DONE
               : cli_report(path, wits_world_error(world));
}

static cli_status set_up(playing *p, wits_tasks tasks)
{
    const cli_arguments *arguments = p->arguments;
    sandbox_plan plan = sandbox_plan_of(p->pack);
    p->game = sandbox_create(
        &(sandbox_def){p->pack, cli_integer(arguments, "seed", plan.seed), tasks, .clock = cli_seconds}, &p->error);
    if (!p->game)
        return cli_report_run_error(p->path, &p->error);
    if (!wits_pack_cast(p->pack, 0, &(wits_cast_info){0}))
        fprintf(stderr, "%s: warning: nothing will happen, because there is nobody under 'cast'\n", p->path);
    if (cli_given(arguments, "resume") && resume(p, cli_text(arguments, "resume")) != CLI_DONE)
        return CLI_BAD_INPUT;
    wits_world_info info = wits_world_get_info(sandbox_world(p->game));
    p->first_tick = info.tick;
    p->last_tick = cli_integer(arguments, "ticks", plan.ticks > info.tick ? plan.ticks : info.tick);
    if (cli_integer(arguments, "seed", info.seed) != info.seed)
        return cli_misuse(arguments, "the save has seed %" PRIu64 ", so --seed cannot change it", info.seed);
    if (p->last_tick < info.tick)
        return cli_misuse(arguments, "--ticks is the tick to stop at, and the save is already at %" PRIu64, info.tick);
    if (cli_given(arguments, "picture")) {
        p->film = cli_film_create(p->game, p->last_tick - p->first_tick);
        if (!p->film)
            return cli_complain("out of memory");
    }
    if (cli_given(arguments, "record") && record(p, cli_text(arguments, "record")) != CLI_DONE)
        return CLI_BAD_INPUT;
    if (!cli_given(arguments, "trace"))
        return CLI_DONE;
    p->trace = cli_output_open(cli_text(arguments, "trace"), &p->error);
    if (!p->trace)
        return cli_report(NULL, &p->error);
    p->tracing = cli_trace_begin(cli_output_stream(p->trace), sandbox_world(p->game), p->game, p->path,
                                 cli_trace_options(arguments), &p->error);
    return p->tracing ? CLI_DONE : cli_report(NULL, &p->error);
}

static cli_status play(playing *p)
{
    for (uint64_t tick = p->first_tick; tick < p->last_tick && !sandbox_is_over(p->game); tick++) {
        if (!sandbox_tick(p->game, &p->error))
            return cli_report_run_error(p->path, &p->error);
        if (p->tracing && !cli_trace_tick(p->tracing, &p->error))
            return cli_report(NULL, &p->error);
        cli_warn_of_flip_flops(p->game, &p->faults);
        cli_story_follow(&p->story, p->game);
        if (p->film)
            cli_film_follow(p->film, p->game);
    }
    p->last_tick = wits_world_get_info(sandbox_world(p->game)).tick;
    cli_story_finish(&p->story);
    return CLI_DONE;
}

static bool save(playing *p, const char *path)
{
    size_t size;
    void *bytes = sandbox_save(p->game, &size);
    bool saved =
        bytes ? cli_write_file(path, bytes, size, &p->error) : cli_fail(&p->error, WITS_ERROR_MEMORY, "out of memory");
    free(bytes);
    return saved;
}

/* Each file is tried, so that one bad path does not cost the others. */
static cli_status write_files(playing *p)
{
    cli_status status = CLI_DONE;
    const char *slash = strrchr(p->path, '/');
    cli_trace_end(p->tracing);
    p->tracing = NULL;
    if (p->trace && !cli_output_commit(p->trace, &p->error))
        status = cli_report(NULL, &p->error);
    p->trace = NULL;
    if (wits_stop_recording(sandbox_world(p->game)) != WITS_OK)
        status = cli_report(NULL, wits_world_error(sandbox_world(p->game)));
    if (p->recording && !cli_output_commit(p->recording, &p->error))
        status = cli_report(NULL, &p->error);
    p->recording = NULL;
    if (cli_given(p->arguments, "save") && !save(p, cli_text(p->arguments, "save")))
        status = cli_report(NULL, &p->error);
    if (p->film && !cli_film_write(p->film, p->game, &p->story, slash ? slash + 1 : p->path,
                                   cli_text(p->arguments, "picture"), &p->error))
        status = cli_report(NULL, &p->error);
    return status;
}

typedef struct summary {
    uint32_t agents, awake, moving;
    uint32_t outcomes[SANDBOX_BROKEN + 1]; /* of the expectations that one run can settle */
    double ms_per_tick;
    char hash[17];
} summary;

static summary sum_up(const playing *p, json_t *failures)
{
    summary s = {.ms_per_tick = p->last_tick > p->first_tick
                                    ? sandbox_library_seconds(p->game) * 1e3 / (double)(p->last_tick - p->first_tick)
                                    : 0};
    snprintf(s.hash, sizeof s.hash, "%016" PRIx64, sandbox_hash(p->game));
    const wits_world *world = sandbox_world(p->game);
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(p->game, &count);
    for (const sandbox_actor *a = actors; a < actors + count; a++) {
        wits_entity_info info;
        if (a->scripted || wits_get_info(world, a->entity, &info) != WITS_OK || !info.has_brain)
            continue;
        s.agents++;
        s.awake += !info.asleep;
        s.moving += a->present && !a->bodiless &&
                    (a->pose.velocity.x != 0 || a->pose.velocity.y != 0 || a->pose.velocity.z != 0);
    }
    if (wits_pack_has_groups(p->pack)) {
        const wits_census census = wits_take_census(world, 0);
        s.agents = census.agents;
        s.awake = census.at_detail[WITS_DETAIL_FULL] + census.at_detail[WITS_DETAIL_REDUCED];
    }
    const sandbox_verdict *verdicts = sandbox_verdicts(p->game, &count);
    sandbox_expectation expectation;
    for (uint32_t i = 0; i < count && sandbox_get_expectation(p->pack, i, &expectation); i++) {
        if (expectation.is_rate || verdicts[i].outcome > SANDBOX_BROKEN)
            continue;
        s.outcomes[verdicts[i].outcome]++;
        if (verdicts[i].outcome == SANDBOX_BROKEN)
            cli_report_failure(p->pack, &(cli_failure){p->path, i, wits_world_get_info(world).seed, verdicts[i]},
                               failures);
    }
    return s;
}

static void tell_story(const playing *p)
{
    const char *description = wits_data_get(p->pack, wits_data_find(p->pack, WITS_DATA_ROOT, "description")).text;
    if (*description)
        printf("%s%s\n", description, description[strlen(description) - 1] == '\n' ? "" : "\n");
    for (uint32_t i = 0; i < p->story.count; i++) {
        char text[300];
        const int lead = (int)(strstr(cli_story_text(&p->story.lines[i], p->game, text, sizeof text), "  ") - text);
        printf("%*s%s\n", lead < 8 ? 8 - lead : 0, "", text);
    }
    if (p->story.untold > 0)
        printf("          and %" PRIu64 " more; --trace keeps them all\n", p->story.untold);
    if (p->story.count > 0)
        putchar('\n');
    fflush(stdout);
}

static void tell_summary(const playing *p, const summary *s)
{
    const uint32_t *outcomes = s->outcomes;
    uint32_t total = outcomes[SANDBOX_OPEN] + outcomes[SANDBOX_MET] + outcomes[SANDBOX_BROKEN];
    if (total > 0)
        printf("%u of %u expectation%s met", outcomes[SANDBOX_MET], total, cli_plural(total));
    if (outcomes[SANDBOX_OPEN] > 0)
        printf(", %u still open", outcomes[SANDBOX_OPEN]);
    printf("%stick %" PRIu64 ", %u agent%s, %.3f ms a tick, hash %s\n", total > 0 ? "; " : "", p->last_tick, s->agents,
           cli_plural(s->agents), s->ms_per_tick, s->hash);
    if (p->film)
        printf("picture: %s\n", cli_text(p->arguments, "picture"));
}

static cli_status report(const playing *p)
{
    if (!p->arguments->json)
        tell_story(p);
    json_t *failures = json_array();
    summary s = sum_up(p, failures);
    cli_status status = s.outcomes[SANDBOX_BROKEN] > 0 ? CLI_FAILED : CLI_DONE;
    if (!p->arguments->json)
        tell_summary(p, &s);
    else if (cli_print_json(json_pack("{sIsssfsisisisisisisO}", "tick", (json_int_t)p->last_tick, "hash", s.hash,
                                      "ms_per_tick", s.ms_per_tick, "agents", (int)s.agents, "awake", (int)s.awake,
                                      "moving", (int)s.moving, "met", (int)s.outcomes[SANDBOX_MET], "broken",
                                      (int)s.outcomes[SANDBOX_BROKEN], "open", (int)s.outcomes[SANDBOX_OPEN],
                                      "failures", failures)) != CLI_DONE)
        status = CLI_BAD_INPUT;
    json_decref(failures);
    return status;
}

static cli_status run(const cli_arguments *arguments)
{
    if (cli_check_trace_options(arguments) || cli_spare_data(arguments, "record") ||
        cli_spare_data(arguments, "picture") || cli_spare_data(arguments, "save"))
        return CLI_BAD_INPUT;
    playing p = {arguments, arguments->operands[0]};
    cli_pool *pool = cli_pool_create((uint32_t)cli_integer(arguments, "threads", 1), &p.error);
    if (!pool)
        return cli_report(NULL, &p.error);
    cli_scenario scenario = cli_open_scenario(p.path, cli_pool_tasks(pool), &p.faults);
    p.pack = scenario.pack;
    cli_status status = p.pack ? set_up(&p, cli_pool_tasks(pool)) : CLI_BAD_INPUT;
    status = status == CLI_DONE ? play(&p) : status;
    status = status == CLI_DONE ? write_files(&p) : status;
    status = status == CLI_DONE ? report(&p) : status;
    cli_trace_end(p.tracing);
    cli_output_discard(p.trace);
    cli_output_discard(p.recording);
    cli_film_destroy(p.film);
    sandbox_destroy(p.game);
    cli_close_scenario(&scenario);
    cli_faults_release(&p.faults);
    cli_pool_destroy(pool);
    return status;
}

static const cli_option options[] = {
    {"seed", CLI_INTEGER, "N", "of every random draw (default: the scenario's, or 1)"},
    {"ticks", CLI_INTEGER, "N", "the tick to stop at (default: the scenario's end)", 0, 4e9},
    {"threads", CLI_INTEGER, "N", "how many to use (default 1); the result does not depend on it", 1, 256},
    CLI_TRACE_OPTIONS,
    {"record", CLI_TEXT, "FILE", "write the sandbox's calls, for `wits replay`"},
    {"picture", CLI_TEXT, "FILE", "draw the run from above, as a PNG"},
    {"save", CLI_TEXT, "FILE", "write the state at the last tick, seed included"},
    {"resume", CLI_TEXT, "FILE", "go on from a save"},
    {0},
};

const cli_command cli_run_command = {
    .name = "run",
    .usage = "SCENARIO",
    .summary = "play a scenario in the sandbox and tell what happened",
    .details = "SCENARIO is a data file or a pack. The status is 1 if an expectation is broken by the last tick.",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
