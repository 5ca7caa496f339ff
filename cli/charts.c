/* A sweep's page: a chart for each measure, with a row for each setting. It has no scripts. */
#include "cli/results.h"
#include "cli/trial.h"

#include <math.h>
#include <string.h>

static const char STYLE[] =
    "body{font:14px "
    "system-ui,sans-serif;color:#1d2430;background:#f4f5f7;margin:24px}h1{font-size:22px}h2{margin-top:28px}"
    "section{display:grid;grid-template-columns:repeat(auto-fill,minmax(440px,1fr));gap:12px}"
    "figure{background:#fff;border:1px solid #dde0e6;border-radius:6px;margin:0;padding:12px;overflow-wrap:anywhere}"
    "figcaption{font-weight:600;margin-bottom:6px}table{width:100%;font-variant-numeric:tabular-nums}"
    "td:nth-child(2){width:40%}td:last-child{text-align:right;white-space:nowrap}small{color:#5c6675}"
    "svg{display:block;overflow:visible}line{stroke:#0072b2;stroke-width:2}line.axis{stroke:#dde0e6;stroke-width:1}"
    "circle{fill:#0072b2}";

static void write_text(FILE *stream, const char *text)
{
    for (; *text; text++)
        fprintf(stream, strchr("<>&\"'", *text) ? "&#%d;" : "%c", *text);
}

static double part(const json_t *found, const char *key)
{
    return json_number_value(json_object_get(found, key));
}

static const json_t *estimate_at(const json_t *summary, size_t setting, const char *name)
{
    return json_object_get(json_object_get(json_array_get(summary, setting), "measures"), name);
}

static void write_setting(FILE *stream, const json_t *keys, const json_t *setting)
{
    char text[400];
    write_text(stream, cli_setting_text(keys, json_object_get(setting, "values"), text, sizeof text));
}

/* Its axis includes 0. */
static void write_chart(FILE *stream, const json_t *keys, const json_t *summary, const char *name)
{
    double least = 0, most = 1e-9;
    for (size_t i = 0; i < json_array_size(summary); i++) {
        least = fmin(least, part(estimate_at(summary, i, name), "low"));
        most = fmax(most, part(estimate_at(summary, i, name), "high"));
    }
    fputs("<figure><figcaption>", stream);
    write_text(stream, name);
    fputs("</figcaption><table>", stream);
    for (size_t i = 0; i < json_array_size(summary); i++) {
        const json_t *found = estimate_at(summary, i, name);
        const double low = part(found, "low"), high = part(found, "high"), mean = part(found, "mean"),
                     scale = 100 / (most - least);
        fputs("<tr><td>", stream);
        write_setting(stream, keys, json_array_get(summary, i));
        if (found)
            fprintf(stream,
                    "<td><svg width='100%%' height='14'><line class='axis' x2='100%%' y1='7' y2='7'/><line x1='%.1f%%' "
                    "x2='%.1f%%' y1='7' y2='7'/>"
                    "<circle cx='%.1f%%' cy='7' r='4'/></svg><td>%.3g <small>%.3g to %.3g, n=%.0f</small>\n",
                    (low - least) * scale, (high - least) * scale, (mean - least) * scale, mean, low, high,
                    part(found, "n"));
        else
            fputs("<td><td><small>in no run</small>\n", stream);
    }
    fputs("</table></figure>\n", stream);
}

static int section_of(const char *name)
{
    return strncmp(name, "meets ", 6) == 0                      ? 1
           : strncmp(name, "share of ", 9) == 0                 ? 2
           : strncmp(name, CLI_STARTS, strlen(CLI_STARTS)) == 0 ? 3
                                                                : 0;
}

static void write_never_run(FILE *stream, const json_t *keys, const json_t *summary)
{
    fputs("<h2>Branches that never ran</h2><section>", stream);
    for (size_t i = 0; i < json_array_size(summary); i++) {
        const json_t *never = json_object_get(json_array_get(summary, i), "never_run");
        fputs("<figure><figcaption>", stream);
        write_setting(stream, keys, json_array_get(summary, i));
        fputs(json_array_size(never) ? "</figcaption>" : "</figcaption>All ran.", stream);
        for (size_t k = 0; k < json_array_size(never); k++) {
            write_text(stream, json_string_value(json_array_get(never, k)));
            fputs("<br>", stream);
        }
        fputs("</figure>\n", stream);
    }
    fputs("</section>\n", stream);
}

void cli_write_charts(FILE *stream, const char *title, const json_t *keys, const json_t *summary)
{
    static const char *const headings[] = {"Outcomes", "Expectations", "Shares of each brain's starts"};
    json_t *names = json_object(), *found;
    const char *name;
    for (size_t i = 0; i < json_array_size(summary); i++)
        json_object_foreach(json_object_get(json_array_get(summary, i), "measures"), name,
                            found) if (section_of(name) < 2 || part(found, "mean") > 0)
            json_object_set_new(names, name, json_true());
    fprintf(stream,
            "<!doctype html><html lang='en'><meta charset='utf-8'><title>Wits sweep</title><style>%s</style><h1>",
            STYLE);
    write_text(stream, title);
    fputs("</h1><p>A dot is the mean over the seeds, and its line the 95% confidence interval. Each axis includes "
          "0.</p>\n",
          stream);
    for (int section = 0; section < 3; section++) {
        fprintf(stream, "<h2>%s</h2><section>\n", headings[section]);
        json_object_foreach(names, name, found) if (section_of(name) == section)
            write_chart(stream, keys, summary, name);
        fputs("</section>\n", stream);
    }
    write_never_run(stream, keys, summary);
    json_decref(names);
}
