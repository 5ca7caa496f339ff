/* libFuzzer's entry points. WITS_FUZZ names the target. With WITS_SOW, it only writes its seeds to that folder. */
#include "fuzz/fuzz.h"

#include "cli/tools/error.h"
#include "wits/files.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ENTRY(name) {#name, sow_##name, fuzz_##name},
static const struct target {
    const char *name;
    void (*sow)(void);
    bool (*run)(char *input, size_t size);
} TARGETS[] = {FUZZ_TARGETS(ENTRY)};

static const struct target *target;
static const char *seed_folder;
static uint32_t seeds, accepted_seeds;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
char *__real_wits_read_file(const char *path, size_t limit, size_t *size, wits_error *error);
char *__wrap_wits_read_file(const char *path, size_t limit, size_t *size, wits_error *error);

char *__wrap_wits_read_file(const char *path, size_t limit, size_t *size, wits_error *error)
{
    if (!strchr(path, '/'))
        return __real_wits_read_file(path, limit, size, error);
    cli_fail(error, WITS_ERROR_FILE, "cannot read %s: it is outside the scratch folder", path);
    return NULL;
}

char *fuzz_project_file(const char *path)
{
    char whole[4096];
    size_t size;
    snprintf(whole, sizeof whole, "%s/%s", WITS_ROOT, path);
    char *text = __real_wits_read_file(whole, 1 << 24, &size, NULL);
    fuzz_require(text);
    return text;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

void fuzz_write(const char *path, const void *bytes, size_t size)
{
    /* Some file systems go to the disk when a file is cut short, and not when it is new. */
    remove(path);
    FILE *file = fopen(path, "wb");
    fuzz_require(file && (size == 0 || fwrite(bytes, size, 1, file) == 1) && fclose(file) == 0);
}

static bool run(const void *bytes, size_t size)
{
    char *input = calloc(size + 1, 1);
    fuzz_require(input);
    const bool accepted = target->run(memcpy(input, bytes, size), size);
    free(input);
    return accepted;
}

void fuzz_seed(const void *bytes, size_t size)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%03u", seed_folder, seeds++);
    fuzz_write(path, bytes, size);
    accepted_seeds += run(bytes, size);
}

void fuzz_seed_kind(uint8_t kind, const void *bytes, size_t size)
{
    uint8_t *both = malloc(size + 1);
    fuzz_require(both);
    both[0] = kind;
    memcpy(both + 1, bytes, size);
    fuzz_seed(both, size + 1);
    free(both);
}

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature */
int LLVMFuzzerInitialize(int *count, char ***words)
{
    (void)count, (void)words;
    const char *name = getenv("WITS_FUZZ");
    const size_t target_count = sizeof TARGETS / sizeof *TARGETS;
    for (size_t i = 0; name && i < target_count; i++)
        target = strcmp(TARGETS[i].name, name) == 0 ? &TARGETS[i] : target;
    if (!target) {
        for (size_t i = 0; i < target_count; i++)
            puts(TARGETS[i].name);
        exit(name ? 2 : 0);
    }
    json_object_seed(1);
    seed_folder = getenv("WITS_SOW");
    if (!seed_folder)
        return 0;
    target->sow();
    /* Or else a format has moved on, and the target would only knock at its door. */
    fuzz_require(seeds > 0 && accepted_seeds == seeds);
    exit(0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    run(bytes, size);
    return 0;
}
