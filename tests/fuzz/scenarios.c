/* The data that the targets start from. */
#include "fuzz/fuzz.h"
#include "support/trials.h"

#include <glob.h>
#include <sanitizer/lsan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const SAMPLES[FUZZ_SAMPLES] = {"trees", "senses", "minds", "groups"};

static char *sample_text(uint32_t index)
{
    char path[100];
    snprintf(path, sizeof path, "tests/fuzz/samples/%s.yaml", SAMPLES[index]);
    return fuzz_project_file(path);
}

wits_cooked *fuzz_cook(const char *yaml)
{
    wits_cooked *cooked = test_try_cook("data.yaml", yaml, NULL);
    fuzz_require(cooked);
    return cooked;
}

wits_pack *fuzz_open(const void *bytes, size_t size)
{
    wits_error error = {0};
    wits_pack *pack = test_try_pack(bytes, size, &error);
    fuzz_require(pack || error.message[0]);
    return pack;
}

wits_pack *fuzz_pack(const char *yaml)
{
    wits_cooked *cooked = fuzz_cook(yaml);
    size_t size;
    const void *bytes = wits_cooked_bytes(cooked, &size);
    bool has_error = false;
    wits_diagnostic diagnostic;
    for (uint32_t i = 0; wits_cooked_diagnostic(cooked, i, &diagnostic); i++)
        has_error |= diagnostic.is_error && diagnostic.file[0] && diagnostic.message[0];
    fuzz_require(has_error == !bytes);
    wits_pack *pack = bytes ? fuzz_open(bytes, size) : NULL;
    fuzz_require(pack || !bytes);
    wits_cooked_destroy(cooked);
    return pack;
}

const wits_pack *fuzz_lasting_pack(const char *yaml)
{
    /* The pointer to an empty table is past the end of its block, which LeakSanitizer takes for a leak. */
    __lsan_disable();
    const wits_pack *pack = fuzz_pack(yaml);
    __lsan_enable();
    fuzz_require(pack);
    return pack;
}

const wits_pack *fuzz_sample(uint32_t index)
{
    static const wits_pack *packs[FUZZ_SAMPLES];
    index %= FUZZ_SAMPLES;
    if (!packs[index]) {
        char *text = sample_text(index);
        packs[index] = fuzz_lasting_pack(text);
        free(text);
    }
    return packs[index];
}

/* Those that name other files of the project cannot be read from here. */
static void take_examples(char *page, void (*take)(const char *yaml))
{
    static const char fence[] = "```yaml\n";
    for (char *start, *end; (start = strstr(page, fence)) && (end = strstr(start + 1, "\n```")); page = end + 2) {
        end[1] = 0;
        start += strlen(fence);
        if (!strstr(start, "scenarios/") && !strstr(start, "samples/") && !strstr(start, "tests/"))
            take(start);
    }
}

void fuzz_each_scenario(void (*take)(const char *yaml))
{
    for (uint32_t i = 0; i < FUZZ_SAMPLES; i++) {
        char *text = sample_text(i);
        take(text);
        free(text);
    }
    glob_t pages;
    fuzz_require(glob(WITS_ROOT "/docs/*.md", 0, NULL, &pages) == 0);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        char *page = fuzz_project_file(pages.gl_pathv[i] + strlen(WITS_ROOT));
        take_examples(page, take);
        free(page);
    }
    globfree(&pages);
}
