#include "cli/results.h"
#include "cli/tools/output.h"
#include "cli/tools/pool.h"
#include "cli/tools/words.h"
#include "cli/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    RANGE_POINTS = 5,
    HALVINGS = 8,
    DEFAULT_SEEDS = 20,
    MOST_RUNS = 1000000
};

typedef struct sweep {
    const cli_arguments *arguments;
    wits_tasks tasks;
    const wits_pack *pack;
    cli_results results;
    json_t *choices; /* for each key, an array of its values */
    uint32_t seeds, shard, shards;
    uint32_t numbered; /* runs so far, in all shards */
    bool has_range;
    double low, high;
} sweep;

static json_t *number_text(double number)
{
    return json_sprintf("%.6g", number);
}

/* "A,B,C" or "LOW..HIGH". NULL if a part is missing. */
static json_t *read_values(sweep *s, const char *text)
{
    json_t *values = json_array();
    char low[64];
    const char *dots = strstr(text, "..");
    snprintf(low, sizeof low, "%.*s", dots ? (int)(dots - text) : 0, text);
    if (dots && cli_read_number(low, &s->low) && cli_read_number(dots + 2, &s->high)) {
        s->has_range = true;
        for (int i = 0; i < RANGE_POINTS; i++)
            json_array_append_new(values, number_text(s->low + (s->high - s->low) * i / (RANGE_POINTS - 1)));
        return values;
    }
    for (size_t length;
         (length = strcspn(text, ",")) > 0 && json_array_append_new(values, json_stringn(text, length)) == 0;
         text += length + 1)
        if (!text[length])
            return values;
    json_decref(values);
    return NULL;
}

static cli_status read_options(sweep *s)
{
    double runs = s->seeds = (uint32_t)cli_integer(s->arguments, "seeds", DEFAULT_SEEDS);
    for (const char *const *set = cli_texts(s->arguments, "set"); *set; set++) {
        const char *equals = strchr(*set, '=');
        json_t *values = equals && equals > *set ? read_values(s, equals + 1) : NULL;
        runs *= (double)json_array_size(values);
        if (json_array_append_new(s->choices, values) != 0 ||
            json_array_append_new(s->results.keys, json_stringn(*set, (size_t)(equals - *set))) != 0)
            return cli_misuse(s->arguments, "--set needs KEY=A,B or KEY=LOW..HIGH, not '%s'", *set);
    }
    if (runs > MOST_RUNS)
        return cli_misuse(s->arguments, "that is %.0f runs, and the most is %d", runs, MOST_RUNS);
    const char *shard = cli_given(s->arguments, "shard") ? cli_text(s->arguments, "shard") : "1/1";
    char *end;
    const long long which = strtoll(shard, &end, 10), of = *end == '/' ? strtoll(end + 1, &end, 10) : 0;
    if (*end || which < 1 || which > of || of > MOST_RUNS)
        return cli_misuse(s->arguments, "--shard needs I/N with I from 1 to N, not '%s'", shard);
    s->shard = (uint32_t)which - 1;
    s->shards = (uint32_t)of;
    const char *target = cli_text(s->arguments, "target");
    if (target && (!s->has_range || json_array_size(s->choices) != 1 || s->shards > 1))
        return cli_misuse(s->arguments, "--target needs one --set KEY=LOW..HIGH, and no --shard");
    if (target && !(strrchr(target, '=') && cli_read_number(strrchr(target, '=') + 1, &(double){0})))
        return cli_misuse(s->arguments, "--target needs EXPR=NUMBER, not '%s'", target);
    return CLI_DONE;
}

typedef struct batch {
    const sweep *sweep;
    size_t first; /* of the results' runs */
    wits_error *errors;
} batch;

static void run_one(void *context, uint32_t index)
{
    const batch *b = context;
    json_t *run = json_array_get(b->sweep->results.runs, b->first + index);
    json_object_set_new(run, "measures",
                        cli_run_trial(b->sweep->pack, (uint64_t)json_number_value(json_object_get(run, "seed")),
                                      b->sweep->results.keys, json_object_get(run, "values"), &b->errors[index]));
}

/* Lists this shard's runs of one setting, and releases `values`. */
static void plan_setting(sweep *s, json_t *values)
{
    for (uint32_t i = 0; i < s->seeds; i++, s->numbered++)
        if (s->numbered % s->shards == s->shard)
            json_array_append_new(s->results.runs,
                                  json_pack("{sisIsO}", "run", (int)s->numbered + 1, "seed",
                                            (json_int_t)sandbox_plan_of(s->pack).seed + i, "values", values));
    json_decref(values);
}

static cli_status play_from(sweep *s, size_t first)
{
    const size_t count = json_array_size(s->results.runs) - first;
    batch b = {s, first, calloc(count + 1, sizeof *b.errors)};
    if (!b.errors)
        return cli_complain("out of memory");
    s->tasks.parallel_for(s->tasks.user, (uint32_t)count, run_one, &b);
    cli_status status = CLI_DONE;
    for (size_t i = 0; i < count && status == CLI_DONE; i++)
        status =
            b.errors[i].result == WITS_OK ? CLI_DONE : cli_report_run_error(s->arguments->operands[0], &b.errors[i]);
    free(b.errors);
    return status;
}

/* The last key changes fastest. */
static cli_status play_grid(sweep *s)
{
    for (size_t point = 0, rest = 0; rest == 0; point++) {
        json_t *values = json_array();
        rest = point;
        for (size_t k = json_array_size(s->choices); k-- > 0; rest /= json_array_size(json_array_get(s->choices, k)))
            json_array_insert(
                values, 0,
                json_array_get(json_array_get(s->choices, k), rest % json_array_size(json_array_get(s->choices, k))));
        if (rest == 0)
            plan_setting(s, values);
        else
            json_decref(values);
    }
    return play_from(s, 0);
}

/* The mean of a measure with the key at one value; NaN if no run had it, or after a failure. */
static double try_value(sweep *s, double value, const char *measure, cli_status *status)
{
    const size_t first = json_array_size(s->results.runs);
    double sum = 0, count = 0;
    plan_setting(s, json_pack("[o]", number_text(value)));
    *status = *status ? *status : play_from(s, first);
    for (size_t i = first; i < json_array_size(s->results.runs); i++) {
        const json_t *found = json_object_get(json_object_get(json_array_get(s->results.runs, i), "measures"), measure);
        sum += json_number_value(found);
        count += found != NULL;
    }
    if (count == 0 && *status == CLI_DONE)
        *status = cli_complain("no run at %g has the measure '%s'", value, measure);
    return count > 0 ? sum / count : NAN;
}

/* By halving the range, which takes the measure to rise or to fall all along it. */
static cli_status search(sweep *s, const char *measure, double wanted, json_t *answer)
{
    cli_status status = CLI_DONE;
    double ends[] = {s->low, s->high}, means[2];
    for (int i = 0; i < 2; i++)
        means[i] = try_value(s, ends[i], measure, &status);
    if (status == CLI_DONE && (means[0] - wanted) * (means[1] - wanted) > 0) {
        fprintf(stderr, "the target is %g at %g and %g at %g, so %g is not between them\n", means[0], ends[0], means[1],
                ends[1], wanted);
        return CLI_FAILED;
    }
    for (int i = 0; status == CLI_DONE && i < HALVINGS && means[0] != wanted && means[1] != wanted; i++) {
        const double middle = (ends[0] + ends[1]) / 2, mean = try_value(s, middle, measure, &status);
        const int side = (mean < wanted) != (means[0] < wanted);
        ends[side] = middle;
        means[side] = mean;
    }
    const int best = fabs(means[1] - wanted) < fabs(means[0] - wanted);
    if (status == CLI_DONE)
        json_object_set_new(answer, "found", json_pack("{sfsf}", "value", ends[best], "mean", means[best]));
    return status;
}

static bool is_built_in(const char *name)
{
    static const char *const starts[] = {"meets ", "share of ", CLI_STARTS}, *const ends[] = {" wins", " left",
                                                                                              " first detects at"};
    bool is = strcmp(name, "duration") == 0;
    for (int i = 0; i < 3; i++)
        is |= strncmp(name, starts[i], strlen(starts[i])) == 0 ||
              (strlen(name) > strlen(ends[i]) && strcmp(name + strlen(name) - strlen(ends[i]), ends[i]) == 0);
    return is;
}

/* A formula from the command line is cooked in a file that is never written, beside the scenario. */
static cli_scenario open_with_formula(const sweep *s, const char *formula, cli_faults *faults)
{
    const char *path = s->arguments->operands[0], *slash = strrchr(path, '/');
    json_t *data = json_pack("{sos{so}}", "include", wd_json_text(slash ? slash + 1 : path), "measures", "target",
                             wd_json_text(formula));
    char *text = json_dumps(data, 0), name[4200];
    snprintf(name, sizeof name, "%.*s--target", slash ? (int)(slash + 1 - path) : 0, path);
    const cli_scenario scenario = text ? cli_open_text(name, text, s->tasks, faults) : (cli_scenario){0};
    free(text);
    json_decref(data);
    return scenario;
}

static cli_status play(sweep *s, json_t *answer)
{
    const char *target = cli_text(s->arguments, "target"), *equals = target ? strrchr(target, '=') : NULL;
    char measure[1000];
    double wanted = 0;
    snprintf(measure, sizeof measure, "%.*s", equals ? (int)(equals - target) : 0, equals ? target : "");
    cli_faults faults = {0};
    cli_scenario scenario = cli_open_scenario(s->arguments->operands[0], s->tasks, &faults);
    const uint32_t own = wits_data_find(scenario.pack, WITS_DATA_ROOT, "measures");
    if (scenario.pack && equals && cli_read_number(equals + 1, &wanted) && !is_built_in(measure) &&
        wits_data_find(scenario.pack, own, measure) == WITS_NO_INDEX) {
        cli_close_scenario(&scenario);
        scenario = open_with_formula(s, measure, &faults);
        snprintf(measure, sizeof measure, "target");
    }
    s->pack = scenario.pack;
    const cli_status status = !s->pack ? CLI_BAD_INPUT : equals ? search(s, measure, wanted, answer) : play_grid(s);
    cli_close_scenario(&scenario);
    cli_faults_release(&faults);
    return status;
}

static cli_status merge(sweep *s)
{
    wits_error error;
    json_decref(s->results.keys);
    s->results.keys = NULL;
    for (uint32_t i = 0; i < s->arguments->operand_count; i++)
        if (!cli_merge_csv(s->arguments->operands[i], &s->results, &error))
            return cli_report(s->arguments->operands[i], &error);
    const size_t count = json_array_size(s->results.runs);
    if (count > 0 &&
        json_number_value(json_object_get(json_array_get(s->results.runs, count - 1), "run")) != (double)count)
        fputs("warning: some runs are in none of these files; is a shard missing?\n", stderr);
    return CLI_DONE;
}

static cli_status write_file(const sweep *s, const char *option, const json_t *summary)
{
    wits_error error;
    if (!cli_given(s->arguments, option))
        return CLI_DONE;
    cli_output *output = cli_output_open(cli_text(s->arguments, option), &error);
    if (output && summary)
        cli_write_charts(cli_output_stream(output), "Wits sweep", s->results.keys, summary);
    else if (output)
        cli_write_csv(cli_output_stream(output), &s->results);
    return output && cli_output_commit(output, &error) ? CLI_DONE : cli_report(NULL, &error);
}

static void tell(const sweep *s, const json_t *summary, const json_t *found)
{
    for (size_t i = 0; i < json_array_size(summary); i++) {
        json_t *setting = json_array_get(summary, i), *e;
        const char *name;
        char text[400];
        printf("%s: runs %d, branches that never ran %zu\n",
               cli_setting_text(s->results.keys, json_object_get(setting, "values"), text, sizeof text),
               (int)json_integer_value(json_object_get(setting, "runs")),
               json_array_size(json_object_get(setting, "never_run")));
        json_object_foreach(json_object_get(setting, "measures"), name, e) if (!strchr(name, '/'))
            printf("  %9.3g  (%.3g to %.3g)  %s\n", json_number_value(json_object_get(e, "mean")),
                   json_number_value(json_object_get(e, "low")), json_number_value(json_object_get(e, "high")), name);
    }
    if (found)
        printf("nearest to the target: %s=%g, which gives %g\n", json_string_value(json_array_get(s->results.keys, 0)),
               json_number_value(json_object_get(found, "value")), json_number_value(json_object_get(found, "mean")));
}

static cli_status report(const sweep *s, json_t *answer)
{
    json_t *summary = cli_summarise(&s->results);
    const cli_status rows = write_file(s, "csv", NULL), page = write_file(s, "page", summary);
    json_object_update_new(answer, json_pack("{sOsIso}", "keys", s->results.keys, "runs",
                                             (json_int_t)json_array_size(s->results.runs), "settings", summary));
    if (!s->arguments->json)
        tell(s, summary, json_object_get(answer, "found"));
    else if (cli_print_json(json_incref(answer)) != CLI_DONE)
        return CLI_BAD_INPUT;
    return rows ? rows : page;
}

static cli_status run(const cli_arguments *arguments)
{
    const bool merging = cli_given(arguments, "merge");
    if (merging ? cli_given(arguments, "set") || cli_given(arguments, "target") : arguments->operand_count > 1)
        return cli_misuse(arguments, "give one scenario, or --merge and CSV files alone");
    if (cli_spare_data(arguments, "csv") || cli_spare_data(arguments, "page"))
        return CLI_BAD_INPUT;
    wits_error error;
    cli_pool *pool = cli_pool_create((uint32_t)cli_integer(arguments, "threads", 0), &error);
    if (!pool)
        return cli_report(NULL, &error);
    sweep s = {arguments, cli_pool_tasks(pool), .results = {json_array(), json_array()}, .choices = json_array(),
               .shards = 1};
    json_t *answer = json_object();
    cli_status status = merging ? merge(&s) : read_options(&s);
    status = status || merging ? status : play(&s, answer);
    const cli_status reported = status == CLI_BAD_INPUT ? status : report(&s, answer);
    json_decref(answer);
    json_decref(s.choices);
    json_decref(s.results.keys);
    json_decref(s.results.runs);
    cli_pool_destroy(pool);
    return reported ? reported : status;
}

static const cli_option options[] = {
    {"set", CLI_TEXTS, "KEY=A,B", "values to try, or KEY=LOW..HIGH; KEY is NAME or WHO.NAME. Repeat it for a grid"},
    {"seeds", CLI_INTEGER, "N", "runs of each setting (default 20)", 1, MOST_RUNS},
    {"target", CLI_TEXT, "EXPR=VALUE", "search the range for where a measure or a formula has this mean"},
    {"csv", CLI_TEXT, "FILE", "write every measure of every run"},
    {"page", CLI_TEXT, "FILE", "write charts, as one HTML file"},
    {"shard", CLI_TEXT, "I/N", "do only the Ith of every N runs"},
    {"merge", CLI_FLAG, NULL, "read the CSV files of shards in place of a scenario"},
    {"threads", CLI_INTEGER, "N", "how many to use (default: one for each processor)", 1, 256},
    {0},
};

const cli_command cli_sweep_command = {
    .name = "sweep",
    .usage = "SCENARIO --set KEY=A,B --seeds N",
    .summary = "play a scenario over values and seeds, for balancing",
    .details = "The status is 1 if a --target is not within the range.",
    .options = options,
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .run = run,
};
