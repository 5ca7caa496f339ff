#include "bench/bench.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(bench *b);
} benchmarks[] = {
#define ENTRY(name) {#name, bench_##name},
    BENCHMARKS(ENTRY)
#undef ENTRY
};

enum {
    COUNT = sizeof benchmarks / sizeof benchmarks[0]
};

static void print_usage(FILE *stream)
{
    fputs("usage: ./dev bench [NAME]... [--json] [--quick]\nnames:", stream);
    for (size_t i = 0; i < COUNT; i++)
        fprintf(stream, " %s", benchmarks[i].name);
    fputc('\n', stream);
}

static bool choose(const char *name, bool *chosen)
{
    for (size_t i = 0; i < COUNT; i++)
        if (strcmp(name, benchmarks[i].name) == 0) {
            chosen[i] = true;
            return true;
        }
    return false;
}

int main(int argc, char **argv)
{
    bench b = {0};
    bool json = false, all = true, chosen[COUNT] = {false};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0) {
            json = true;
        } else if (strcmp(argv[i], "--quick") == 0) {
            b.quick = true;
        } else if (choose(argv[i], chosen)) {
            all = false;
        } else {
            bool help = strcmp(argv[i], "--help") == 0;
            if (!help)
                fprintf(stderr, "there is no benchmark or option `%s`\n", argv[i]);
            print_usage(help ? stdout : stderr);
            return help ? 0 : 2;
        }
    }
    b.results = json ? json_array() : NULL;
    b.notes = json ? json_array() : NULL;
    for (size_t i = 0; i < COUNT; i++) {
        b.name = benchmarks[i].name;
        if (all || chosen[i])
            benchmarks[i].run(&b);
    }
    if (json) {
        json_t *object =
            json_pack("{sb sb so so}", "quick", b.quick, "failed", b.failed, "results", b.results, "notes", b.notes);
        json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
        putchar('\n');
        json_decref(object);
    }
    return b.failed;
}
