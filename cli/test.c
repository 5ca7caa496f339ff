#include "cli/scenario.h"
#include "cli/tally.h"
#include "cli/tools/pool.h"
#include "cli/tools/twins.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct testing {
    const cli_arguments *arguments;
    wits_tasks tasks;
    cli_faults faults;
    json_t *failures;
    json_t *starts; /* with --tally: the counts of each scenario */
    uint32_t passed, failed;
    bool bad_input;
} testing;

/* One expectation over all seeds, with the first seed that met it and the first that did not. */
typedef struct outcomes {
    uint32_t met, broken;
    cli_failure first_met, first_broken;
} outcomes;

static bool run_seed(testing *t, const char *path, const wits_pack *pack, uint64_t seed, outcomes *results,
                     json_t *counts)
{
    wits_error error;
    sandbox *game = sandbox_create(&(sandbox_def){pack, seed, t->tasks}, &error);
    bool ok = game != NULL;
    for (uint64_t left = sandbox_plan_of(pack).ticks; ok && left > 0 && !sandbox_is_over(game); left--) {
        ok = sandbox_tick(game, &error);
        cli_warn_of_flip_flops(game, &t->faults);
        if (counts)
            cli_tally_follow(counts, game);
    }
    uint32_t count = 0;
    const sandbox_verdict *verdicts = ok ? sandbox_verdicts(game, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        bool met = verdicts[i].outcome == SANDBOX_MET;
        if ((met ? results[i].met++ : results[i].broken++) == 0)
            *(met ? &results[i].first_met : &results[i].first_broken) = (cli_failure){path, i, seed, verdicts[i]};
    }
    sandbox_destroy(game);
    if (!ok)
        cli_report_run_error(path, &error);
    return ok;
}

static bool conclude(const testing *t, const wits_pack *pack, const sandbox_expectation *expectation,
                     const outcomes *result)
{
    uint32_t seeds = result->met + result->broken;
    float share = (float)result->met / (float)seeds;
    if (share >= expectation->least && share <= expectation->most)
        return true;
    cli_failure failure = share < expectation->least ? result->first_broken : result->first_met;
    char note[160];
    if (expectation->is_rate)
        snprintf(note, sizeof note,
                 "%u of %u seeds met it, a rate of %.3g, which is not from %g to %g; one that did%s:", result->met,
                 seeds, (double)share, (double)expectation->least, (double)expectation->most,
                 share < expectation->least ? " not" : "");
    else
        snprintf(note, sizeof note, "%u of %u seeds broke it; the first:", result->broken, seeds);
    failure.note = seeds > 1 ? note : NULL;
    cli_report_failure(pack, &failure, t->failures);
    return false;
}

static void report_leak(const testing *t, const char *path, uint64_t seed, const cli_twins *twins)
{
    char values[400];
    snprintf(values, sizeof values, "%s acts differently when a player whom nobody perceives is elsewhere",
             twins->agent);
    if (strcmp(twins->doing[0], twins->doing[1]) != 0)
        snprintf(values + strlen(values), sizeof values - strlen(values), ": it is in '%s', and would be in '%s'",
                 twins->doing[0], twins->doing[1]);
    char quoted[1500], command[1600];
    cli_quote(quoted, sizeof quoted, path);
    snprintf(command, sizeof command, "wits run %s --seed %" PRIu64 " --ticks %" PRIu64, quoted, seed, twins->tick);
    fprintf(stderr, "%s: failed: fairness\n  seed %" PRIu64 ", tick %" PRIu64 ": %s\n  reproduce: %s\n", path, seed,
            twins->tick, values, command);
    json_array_append_new(t->failures,
                          json_pack("{sosisssIsIsoso}", "file", wd_json_text(path), "line", 0, "expectation",
                                    "fairness", "seed", (json_int_t)seed, "tick", (json_int_t)twins->tick, "values",
                                    wd_json_text(values), "command", wd_json_text(command)));
}

static bool is_fair(testing *t, const char *path, const wits_pack *pack, uint32_t seeds)
{
    const sandbox_plan plan = sandbox_plan_of(pack);
    uint64_t hidden = 0;
    for (uint64_t seed = plan.seed; plan.rounds == 0 && seed < plan.seed + seeds; seed++) {
        cli_twins twins;
        wits_error error;
        if (!cli_play_twins(pack, seed, false, &twins, &error)) {
            t->bad_input = cli_report_run_error(path, &error);
            return false;
        }
        if (twins.tick != 0) {
            report_leak(t, path, seed, &twins);
            return false;
        }
        hidden += twins.hidden;
    }
    if (hidden == 0)
        fprintf(stderr, "%s: warning: fairness was not put to the test, because %s\n", path,
                plan.rounds > 0 ? "it is played in turns" : "no scripted player is ever unperceived");
    return true;
}

static void test_pack(testing *t, const char *path, const wits_pack *pack, uint32_t count)
{
    sandbox_plan plan = sandbox_plan_of(pack);
    uint32_t seeds = (uint32_t)cli_integer(t->arguments, "seeds", plan.seeds);
    sandbox_expectation expectation;
    for (uint32_t i = 0; sandbox_get_expectation(pack, i, &expectation); i++)
        seeds = expectation.is_rate && seeds < plan.seeds ? plan.seeds : seeds;
    outcomes *results = calloc(count + 1, sizeof *results);
    json_t *counts = t->starts ? json_object() : NULL;
    bool ok = results || cli_complain("out of memory") == CLI_DONE;
    for (uint32_t i = 0; results && ok && count > 0 && i < seeds; i++)
        ok = run_seed(t, path, pack, plan.seed + i, results, counts);
    bool passed = ok;
    for (uint32_t i = 0; results && ok && sandbox_get_expectation(pack, i, &expectation); i++)
        passed &= conclude(t, pack, &expectation, &results[i]);
    free(results);
    if (ok && cli_given(t->arguments, "fair"))
        passed &= is_fair(t, path, pack, (uint32_t)cli_integer(t->arguments, "seeds", plan.seeds));
    t->bad_input |= !ok;
    ++*(passed ? &t->passed : &t->failed);
    if (!t->arguments->json)
        printf("%s  %s: %u expectation%s, %u seed%s\n", passed ? "passed" : "FAILED", path, count, cli_plural(count),
               seeds, cli_plural(seeds));
    if (counts && ok && !t->arguments->json)
        cli_tally_print(counts, seeds);
    if (counts)
        json_array_append_new(t->starts,
                              json_pack("{sosiso}", "file", wd_json_text(path), "seeds", (int)seeds, "starts", counts));
    fflush(stdout);
}

static void test_file(void *user, const char *path, bool named)
{
    testing *t = user;
    cli_scenario scenario = cli_open_scenario(path, t->tasks, &t->faults);
    uint32_t count = wits_data_get(scenario.pack, wits_data_find(scenario.pack, WITS_DATA_ROOT, "expect")).count;
    if (count > 0 || (cli_given(t->arguments, "fair") && wits_pack_cast(scenario.pack, 0, &(wits_cast_info){0}))) {
        test_pack(t, path, scenario.pack, count);
    } else if (!scenario.pack) {
        t->failed++;
        t->bad_input = true;
    } else if (named && t->arguments->operand_count > 1) {
        fprintf(stderr, "%s: warning: skipped, because it has nothing under 'expect'\n", path);
    }
    cli_close_scenario(&scenario);
}

static cli_status run(const cli_arguments *arguments)
{
    wits_error error;
    cli_pool *pool = cli_pool_create(0, &error);
    if (!pool)
        return cli_report(NULL, &error);
    testing t = {arguments, cli_pool_tasks(pool), .failures = json_array(),
                 .starts = cli_given(arguments, "tally") ? json_array() : NULL};
    t.bad_input |= cli_visit_data_files(arguments, test_file, &t) != CLI_DONE;
    cli_pool_destroy(pool);
    if (t.passed + t.failed == 0 && !t.bad_input)
        t.bad_input = cli_complain("nothing to test: no file has anything under 'expect'");
    if (arguments->json)
        t.bad_input |= cli_print_json(json_pack("{sisisOsO*}", "passed", (int)t.passed, "failed", (int)t.failed,
                                                "failures", t.failures, "tallies", t.starts)) != CLI_DONE;
    else
        printf("%u passed, %u failed\n", t.passed, t.failed);
    json_decref(t.failures);
    json_decref(t.starts);
    cli_faults_release(&t.faults);
    return t.bad_input ? CLI_BAD_INPUT : t.failed > 0 ? CLI_FAILED : CLI_DONE;
}

static const cli_option options[] = {
    {"seeds", CLI_INTEGER, "N",
     "how many seeds to try (default: the scenario's own, which is also the least for a rate)", 1, 1e6},
    {"fair", CLI_FLAG, NULL, "also check that no agent acts on where an unperceived player is"},
    {"tally", CLI_FLAG, NULL, "say how often each entry of the cast starts each named branch"},
    {0}};

const cli_command cli_test_command = {
    .name = "test",
    .usage = "PATH... [--seeds N] [--fair] [--tally]",
    .summary = "check scenarios' expectations over seeds",
    .details = "PATH is a scenario, or a folder that is searched for YAML files with something under 'expect'.",
    .options = options,
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .run = run,
};
