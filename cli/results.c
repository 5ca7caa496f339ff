#include "cli/results.h"

#include "cli/tools/words.h"
#include "cli/trial.h"
#include "wits/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An apostrophe keeps a spreadsheet from taking text for a formula. */
static void write_cell(FILE *stream, const char *text)
{
    const bool guarded = *text && strchr("=+-@\t\r'", *text) && !cli_read_number(text, &(double){0});
    const bool quoted = guarded || strpbrk(text, ",;\"\r\n");
    fprintf(stream, "%s%s", quoted ? "\"" : "", guarded ? "'" : "");
    for (; *text; text++)
        fprintf(stream, *text == '"' ? "\"%c" : "%c", *text);
    fputs(quoted ? "\"," : ",", stream);
}

static void write_cells(FILE *stream, const json_t *texts)
{
    for (size_t i = 0; i < json_array_size(texts); i++)
        write_cell(stream, json_string_value(json_array_get(texts, i)));
}

void cli_write_csv(FILE *stream, const cli_results *results)
{
    fputs("run,seed,", stream);
    write_cells(stream, results->keys);
    fputs("measure,value\n", stream);
    for (size_t i = 0; i < json_array_size(results->runs); i++) {
        json_t *run = json_array_get(results->runs, i), *value;
        const char *name;
        json_object_foreach(json_object_get(run, "measures"), name, value)
        {
            fprintf(stream, "%.0f,%.0f,", json_number_value(json_object_get(run, "run")),
                    json_number_value(json_object_get(run, "seed")));
            write_cells(stream, json_object_get(run, "values"));
            write_cell(stream, name);
            fprintf(stream, "%.9g\n", json_number_value(value));
        }
    }
}

/* Takes one row off the text, which it overwrites. */
static json_t *read_row(char **text)
{
    json_t *cells = json_array();
    for (char ended_by = ','; ended_by == ',';) {
        char *in = *text, *out = in, *cell = in;
        for (bool quoted = false; *in && (quoted || !strchr(",\r\n", *in)); in++) {
            const bool doubled = quoted && in[0] == '"' && in[1] == '"';
            in += doubled;
            quoted ^= *in == '"' && !doubled;
            if (*in != '"' || doubled)
                *out++ = *in;
        }
        ended_by = *in;
        *text = in + (ended_by == ',' ? 1 : strspn(in, "\r\n"));
        *out = 0;
        json_array_append_new(cells, wd_json_text(cell + (*cell == '\'')));
    }
    return cells;
}

static json_t *between(const json_t *cells)
{
    json_t *middle = json_array();
    for (size_t i = 2; i + 2 < json_array_size(cells); i++)
        json_array_append(middle, json_array_get(cells, i));
    return middle;
}

static const char *cell_at(const json_t *cells, size_t index)
{
    return index < json_array_size(cells) ? json_string_value(json_array_get(cells, index)) : "";
}

static double number_of(const json_t *run)
{
    return json_number_value(json_object_get(run, "run"));
}

/* Returns what is wrong, or NULL. `run` is the one that the row before belonged to. */
static const char *take_row(cli_results *results, const json_t *cells, json_t **run)
{
    const size_t width = json_array_size(results->keys) + 4;
    double number, seed, value;
    if (json_array_size(cells) != width || !cli_read_number(cell_at(cells, 0), &number) ||
        !cli_read_number(cell_at(cells, 1), &seed) || !cli_read_number(cell_at(cells, width - 1), &value))
        return "this is no row of a sweep's results";
    if (!*run || number_of(*run) != number) {
        size_t at = json_array_size(results->runs);
        while (at > 0 && number_of(json_array_get(results->runs, at - 1)) > number)
            at--;
        if (at > 0 && number_of(json_array_get(results->runs, at - 1)) == number)
            return "this run is in an earlier file too";
        *run = json_pack("{sfsfsos{}}", "run", number, "seed", seed, "values", between(cells), "measures");
        json_array_insert_new(results->runs, at, *run);
    }
    json_object_set_new(json_object_get(*run, "measures"), cell_at(cells, width - 2), json_real((float)value));
    return NULL;
}

static const char *take_header(cli_results *results, const json_t *cells)
{
    if (json_array_size(cells) < 4 || strcmp(cell_at(cells, 0), "run") != 0 || strcmp(cell_at(cells, 1), "seed") != 0)
        return "this is not the CSV of a sweep, which begins 'run,seed,'";
    json_t *keys = between(cells);
    results->keys = results->keys ? results->keys : json_incref(keys);
    const bool fits = json_equal(keys, results->keys);
    json_decref(keys);
    return fits ? NULL : "this sweep has other keys than the one before";
}

bool cli_merge_csv(const char *path, cli_results *results, wits_error *error)
{
    size_t size;
    char *whole = wits_read_file(path, (size_t)1 << 31, &size, error);
    char *text = whole && strncmp(whole, "\xef\xbb\xbf", 3) == 0 ? whole + 3 : whole;
    const char *fault = NULL;
    json_t *run = NULL;
    for (uint32_t line = 1; whole && !fault && (*text || line == 1); line++) {
        json_t *cells = read_row(&text);
        fault = line == 1 ? take_header(results, cells) : take_row(results, cells, &run);
        json_decref(cells);
        if (fault) {
            cli_fail(error, WITS_ERROR_CORRUPT, "%s", fault);
            error->line = line;
            error->column = 1;
        }
    }
    const bool ok = whole && !fault;
    free(whole);
    return ok;
}

/* Student's t for 95%, by degrees of freedom. */
static double spread_factor(size_t freedom)
{
    static const double few[] = {0, 12.706, 4.303, 3.182, 2.776, 2.571};
    const double f = (double)freedom;
    return freedom < sizeof few / sizeof *few ? few[freedom] : 1.96 + 2.37 / f + 3.3 / (f * f);
}

/* Wilson's interval where every sample is 0 or 1, and else Student's. */
static json_t *estimate(const json_t *samples)
{
    const size_t count = json_array_size(samples);
    const double n = (double)count, z = 1.96;
    double mean = 0, squares = 0;
    bool binary = true;
    for (size_t i = 0; i < count; i++)
        mean += json_number_value(json_array_get(samples, i));
    mean /= n;
    for (size_t i = 0; i < count; i++) {
        const double x = json_number_value(json_array_get(samples, i));
        squares += (x - mean) * (x - mean);
        binary &= x == 0 || x == 1;
    }
    const double middle = binary ? (mean + z * z / (2 * n)) / (1 + z * z / n) : mean;
    const double half = binary ? z * sqrt(mean * (1 - mean) / n + z * z / (4 * n * n)) / (1 + z * z / n)
                               : spread_factor(count - 1) * sqrt(squares / fmax(n - 1, 1) / n);
    return json_pack("{sIsfsfsf}", "n", (json_int_t)count, "mean", mean, "low",
                     binary ? fmax(middle - half, 0) : middle - half, "high",
                     binary ? fmin(middle + half, 1) : middle + half);
}

static json_t *summarise_setting(const json_t *runs, size_t first, size_t end)
{
    json_t *samples = json_object(), *measures = json_object(), *never = json_array(), *value;
    const char *name;
    for (size_t i = first; i < end; i++)
        json_object_foreach(json_object_get(json_array_get(runs, i), "measures"), name, value)
        {
            if (!json_object_get(samples, name))
                json_object_set_new(samples, name, json_array());
            json_array_append(json_object_get(samples, name), value);
        }
    json_object_foreach(samples, name, value)
    {
        json_t *found = estimate(value);
        json_object_set_new(measures, name, found);
        if (strncmp(name, CLI_STARTS, strlen(CLI_STARTS)) == 0 &&
            json_number_value(json_object_get(found, "mean")) == 0)
            json_array_append_new(never, json_string(name + strlen(CLI_STARTS)));
    }
    json_decref(samples);
    return json_pack("{sOsIsoso}", "values", json_object_get(json_array_get(runs, first), "values"), "runs",
                     (json_int_t)(end - first), "never_run", never, "measures", measures);
}

json_t *cli_summarise(const cli_results *results)
{
    json_t *summary = json_array();
    const json_t *runs = results->runs;
    for (size_t first = 0, end = 1; first < json_array_size(runs); end++)
        if (!json_equal(json_object_get(json_array_get(runs, first), "values"),
                        json_object_get(json_array_get(runs, end), "values"))) {
            json_array_append_new(summary, summarise_setting(runs, first, end));
            first = end;
        }
    return summary;
}

const char *cli_setting_text(const json_t *keys, const json_t *values, char *text, size_t capacity)
{
    snprintf(text, capacity, "as written");
    for (size_t i = 0, length = 0; i < json_array_size(keys) && length < capacity; i++)
        length += (size_t)snprintf(text + length, capacity - length, "%s%s=%s", i ? " " : "", cell_at(keys, i),
                                   cell_at(values, i));
    return text;
}
