/* Holds the README and the manual to what they show.
 *
 * A block fenced as `yaml` is a complete data file, and must cook with no error or warning; its expectations must be
 * met. It may include files as if it were in the project's root. One fenced as `yaml fragment` is not checked. */
#include "support/test.h"

#include "sandbox/sandbox.h"
#include "support/trials.h"
#include "wits/cook.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int count_lines(const char *text, const char *end)
{
    int lines = 0;
    for (; text < end; text++)
        lines += *text == '\n';
    return lines;
}

static void assert_readme_shows(const char *language, const char *text, const char *what)
{
    static char block[1 << 14];
    assert_true(snprintf(block, sizeof block, "\n```%s\n%s```\n", language, text) < (int)sizeof block);
    if (!strstr(test_read("README.md", NULL), block))
        fail_msg("README.md must show %s as it is now:%s", what, block);
}

TEST(the_sample_is_short_and_shown_in_full)
{
    const char *program = test_read("samples/hello.c", NULL);
    const char *data = test_read("samples/hello.yaml", NULL);
    assert_in_range(count_lines(program, program + strlen(program)), 1, 79);
    assert_readme_shows("c", program, "samples/hello.c");
    assert_readme_shows("yaml", data, "samples/hello.yaml");
}

static void capture(const char *command, char *output, size_t capacity)
{
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    output[fread(output, 1, capacity - 1, pipe)] = 0;
    assert_int_equal(pclose(pipe), 0);
}

TEST(the_sample_prints_what_the_readme_says)
{
    char output[4096];
    capture("'" WITS_BUILD "/hello'", output, sizeof output);
    const char *rest = output;
    static const char *const plot[] = {"starts patrol", "sees thief", "starts catch", "under arrest", "starts patrol"};
    for (size_t i = 0; i < sizeof plot / sizeof *plot; i++) {
        assert_contains(rest, plot[i]);
        rest = strstr(rest, plot[i]);
    }
    assert_readme_shows("", output, "the output of build/hello");
}

TEST(the_demo_tells_what_the_readme_says)
{
    char output[4096];
    capture("'" WITS_BUILD "/wits' run scenarios/first_contact.yaml", output, sizeof output);
    /* The story stands between the description and the summary, which has a timing in it. */
    assert_contains(output, "\n\n");
    char *story = strstr(output, "\n\n") + 2;
    assert_contains(story, "\n\n");
    strstr(story, "\n\n")[1] = 0;
    assert_in_range(count_lines(story, story + strlen(story)), 8, 14);
    assert_readme_shows("", story, "the demo's story");
}

typedef struct example {
    const char *page;
    int line; /* of its fence */
    int faults;
} example;

static void report(example *e, uint32_t line, const char *message)
{
    print_message("%s:%d: %s\n", e->page, e->line + (int)line, message);
    e->faults++;
}

static void report_sandbox_fault(void *user, wits_data where, bool is_error, const char *message)
{
    (void)is_error;
    report(user, where.line, message);
}

static void play(example *e, const wits_pack *pack)
{
    wits_error error;
    sandbox_plan plan = sandbox_plan_of(pack);
    sandbox *game = sandbox_create(&(sandbox_def){pack, plan.seed}, &error);
    bool ok = game != NULL;
    for (uint64_t tick = 0; ok && tick < plan.ticks; tick++)
        ok = sandbox_tick(game, &error);
    if (!ok)
        report(e, 0, error.message);
    uint32_t count = 0;
    const sandbox_verdict *verdicts = ok ? sandbox_verdicts(game, &count) : NULL;
    sandbox_expectation expectation;
    for (uint32_t i = 0; i < count && sandbox_get_expectation(pack, i, &expectation); i++)
        if (!expectation.is_rate && verdicts[i].outcome != SANDBOX_MET)
            report(e, expectation.where.line, verdicts[i].detail);
    sandbox_destroy(game);
}

static void check_example(example *e, const char *text)
{
    wits_cooked *cooked = test_try_cook("example.yaml", text, NULL);
    assert_non_null(cooked);
    wits_diagnostic diagnostic;
    for (uint32_t i = 0; wits_cooked_diagnostic(cooked, i, &diagnostic); i++)
        report(e, diagnostic.line, diagnostic.message);
    size_t size;
    const void *bytes = wits_cooked_bytes(cooked, &size);
    if (e->faults == 0) {
        wits_pack *pack = test_try_pack(bytes, size, NULL);
        assert_non_null(pack);
        sandbox_check(pack, report_sandbox_fault, e);
        play(e, pack);
        wits_pack_destroy(pack);
    }
    wits_cooked_destroy(cooked);
}

/* Returns how many examples the page has. */
static int check_page(const char *path, int *faults)
{
    static const char fence[] = "\n```yaml\n";
    const char *text = test_read(path, NULL);
    int count = 0;
    for (const char *start = strstr(text, fence); start; start = strstr(start, fence), count++) {
        start += strlen(fence);
        const char *end = strstr(start, "```");
        assert_non_null(end);
        example e = {path, count_lines(text, start)};
        check_example(&e, test_format("%.*s", (int)(end - start), start));
        *faults += e.faults;
        start = end + 1;
    }
    return count;
}

TEST(every_complete_example_cooks_and_plays)
{
    int faults = 0;
    int count = check_page("README.md", &faults);
    glob_t pages;
    assert_int_equal(glob("docs/*.md", 0, NULL, &pages), 0);
    for (size_t i = 0; i < pages.gl_pathc; i++)
        count += check_page(pages.gl_pathv[i], &faults);
    globfree(&pages);
    assert_int_equal(faults, 0);
    assert_true(count >= 10);
}

TEST(a_wrong_example_is_noticed)
{
    int faults = 0;
    const char *page = test_write("wrong.md", "\n```yaml\nbutons: [use]\n```\n"
                                              "\n```yaml fragment\n- wait: 1s\n```\n"
                                              "\n```yaml\nexpect: {that: time < 0}\n```\n");
    assert_int_equal(check_page(page, &faults), 2);
    assert_int_equal(faults, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_is_short_and_shown_in_full),
        cmocka_unit_test(the_sample_prints_what_the_readme_says),
        cmocka_unit_test(the_demo_tells_what_the_readme_says),
        cmocka_unit_test(every_complete_example_cooks_and_plays),
        cmocka_unit_test(a_wrong_example_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
