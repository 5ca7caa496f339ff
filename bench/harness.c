#include "bench/bench.h"

#include "cli/tools/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 31,
    QUICK_ROUNDS = 3
};

typedef struct spread {
    double low, median, high; /* low and high are the 10th and 90th percentiles */
} spread;

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_percentile(double *values, size_t count, size_t percent)
{
    qsort(values, count, sizeof *values, compare_numbers);
    return values[count * percent / 100];
}

static spread spread_of(double *values, size_t count)
{
    return (spread){bench_percentile(values, count, 10), bench_percentile(values, count, 50),
                    bench_percentile(values, count, 90)};
}

static double time_round(const bench_side *side, uint64_t *checksum)
{
    if (side->prepare)
        side->prepare(side->context);
    double start = side->clock ? side->clock(side->context) : cli_seconds();
    *checksum = side->run(side->context);
    return (side->clock ? side->clock(side->context) : cli_seconds()) - start;
}

static void report(bench *b, const bench_comparison *c, double our_ns, double peer_ns, spread speed)
{
    if (b->results) {
        json_array_append_new(b->results,
                              json_pack("{ss ss ss ss ss sf sf sf sf sf sf}", "benchmark", b->name, "work", c->work,
                                        "unit", c->unit, "ours", c->ours.name, "peer", c->peer.name, "ours_ns", our_ns,
                                        "peer_ns", peer_ns, "speed", speed.median, "speed_low", speed.low, "speed_high",
                                        speed.high, "aim", c->least));
        return;
    }
    printf("%s: %s\n    %s %.1f ns a %s, %s %.1f ns: %.2f times as fast (%.2f to %.2f)", b->name, c->work, c->ours.name,
           our_ns, c->unit, c->peer.name, peer_ns, speed.median, speed.low, speed.high);
    if (speed.median < 1)
        printf(", or %.2f times the cost", 1 / speed.median);
    if (c->least > 0 && !b->quick)
        printf("; the aim of %.2f is %s", c->least, speed.median >= c->least ? "met" : "missed");
    putchar('\n');
    fflush(stdout);
}

void bench_compare(bench *b, const bench_comparison *comparison)
{
    const bench_side *sides[2] = {&comparison->ours, &comparison->peer};
    size_t rounds = b->quick ? QUICK_ROUNDS : ROUNDS;
    /* The first round only warms the caches. A ratio is taken within each round, so that a slow spell of the machine
     * touches both of its terms. */
    double seconds[2][ROUNDS + 1], speeds[ROUNDS + 1];
    for (size_t round = 0; round <= rounds; round++) {
        uint64_t checksums[2] = {0};
        for (size_t turn = round; turn < round + 2; turn++)
            seconds[turn % 2][round] = time_round(sides[turn % 2], &checksums[turn % 2]) /
                                       (sides[turn % 2]->units > 0 ? sides[turn % 2]->units : comparison->units);
        if (checksums[0] != checksums[1]) {
            bench_fail(b, "%s: %s and %s give different answers", comparison->work, sides[0]->name, sides[1]->name);
            return;
        }
        speeds[round] = seconds[1][round] / seconds[0][round];
    }
    report(b, comparison, 1e9 * spread_of(seconds[0] + 1, rounds).median,
           1e9 * spread_of(seconds[1] + 1, rounds).median, spread_of(speeds + 1, rounds));
}

void bench_note(bench *b, const char *format, ...)
{
    char text[600];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    if (b->notes)
        json_array_append_new(b->notes, json_sprintf("%s: %s", b->name, text));
    else
        printf("%s: %s\n", b->name, text);
}

void bench_fail(bench *b, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fprintf(stderr, "%s failed: ", b->name);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    b->failed = true;
}
