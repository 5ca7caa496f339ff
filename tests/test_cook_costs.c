/* What cooking takes, counted by the linker's wrappers round the C library, which can also refuse memory. */
#include "support/worlds.h"

#include "bench/large_data.h"
#include "wits/hddl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct costs {
    size_t comparisons, bytes, requests, fail_at;
} costs;

static bool refuses(size_t size)
{
    costs.bytes += size;
    return ++costs.requests == costs.fail_at;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
int __real_strcmp(const char *a, const char *b), __wrap_strcmp(const char *a, const char *b);
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);

int __wrap_strcmp(const char *a, const char *b)
{
    costs.comparisons++;
    return __real_strcmp(a, b);
}

void *__wrap_malloc(size_t size)
{
    return refuses(size) ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return refuses(count * size) ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return refuses(size) ? NULL : __real_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* The hash of the pack, or 0 after a failure, which `why` then tells of. */
static uint64_t cook(const char *path, const char *text, size_t fail_at, wits_error *why)
{
    wits_cook_def def;
    wits_cook_defaults(&def, sizeof def);
    def.path = path;
    def.text = text;
    def.schema = sandbox_schema;
    costs = (struct costs){.fail_at = fail_at};
    *why = (wits_error){0};
    wits_cooked *cooked = wits_cook(&def, why);
    costs.fail_at = 0;
    size_t size;
    const void *bytes = wits_cooked_bytes(cooked, &size);
    const uint64_t hash = bytes ? wits_hash_bytes(0, bytes, size) : 0;
    wits_diagnostic d;
    for (uint32_t i = 0; !why->message[0] && wits_cooked_diagnostic(cooked, i, &d); i++)
        if (d.is_error)
            snprintf(why->message, sizeof why->message, "%s", d.message);
    wits_cooked_destroy(cooked);
    return hash;
}

static struct costs costs_of(uint32_t shape, uint32_t count)
{
    char *text = bench_large_data(shape, count);
    wits_error why;
    if (!cook("large.yaml", text, 0, &why))
        fail_msg("%s: %s", bench_large_data_name(shape), why.message);
    free(text);
    return costs;
}

TEST(ten_times_the_data_takes_at_most_fifteen_times_the_memory_and_comparisons)
{
    for (uint32_t i = 0; bench_large_data_name(i); i++) {
        const struct costs few = costs_of(i, 300), many = costs_of(i, 3000);
        assert_true(many.comparisons > few.comparisons && many.bytes > few.bytes);
        if (many.comparisons > 15 * few.comparisons || many.bytes > 15 * few.bytes)
            fail_msg("ten times the %s take %zu times the comparisons and %zu times the memory",
                     bench_large_data_name(i), many.comparisons / few.comparisons, many.bytes / few.bytes);
    }
}

static void refuse_each_request(const char *text)
{
    const char *path = test_write("main.yaml", text);
    wits_error why;
    const uint64_t whole = cook(path, NULL, 0, &why);
    assert_string_equal(why.message, "");
    const size_t requests = costs.requests;
    assert_true(requests > 10);
    for (size_t i = 1; i <= requests; i++) {
        const uint64_t hash = cook(path, NULL, i, &why);
        if (hash ? hash != whole : !strstr(why.message, "memory"))
            fail_msg("refusing request %zu of %zu gave %s", i, requests, hash ? "another pack" : why.message);
    }
}

TEST(cooking_says_when_any_request_for_memory_is_refused)
{
    test_write("floor.obj", "v -3 0 -3\nv -3 0 3\nv 3 0 3\nv 3 0 -3\nf 1 2 3 4\n");
    test_write("more.yaml",
               "archetypes: {a: {move: {}, brain: {find: hide, move_to: spot}}, b: {move: {medium: air}}}\n"
               "queries: {hide: {among: cover}}");
    refuse_each_request("include: more.yaml\ncast: {a: {archetype: a}}\n"
                        "level: {file: floor.obj, boxes: [{from: [-1, 0, 1], to: [1, 1.1, 1.5]}]}");
    refuse_each_request("include: more.yaml\nlevel: {tiled: " WITS_ROOT "/tests/scenarios/levels/mine.tmx}");
}

TEST(so_does_the_planner_of_hddl)
{
    wits_hddl_def def;
    wits_hddl_defaults(&def, sizeof def);
    def.domain_path = "tests/fuzz/samples/domain.hddl";
    def.problem_path = "tests/fuzz/samples/problem.hddl";
    for (size_t i = 1;; i++) {
        wits_error error = {0};
        costs = (struct costs){.fail_at = i};
        const wits_hddl_result result = wits_hddl_solve(&def, &error);
        costs.fail_at = 0;
        free(result.plan);
        if (costs.requests < i) {
            assert_true(result.status == WITS_HDDL_SOLVED && i > 4);
            return;
        }
        assert_contains(error.message, "memory");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_times_the_data_takes_at_most_fifteen_times_the_memory_and_comparisons),
        cmocka_unit_test(cooking_says_when_any_request_for_memory_is_refused),
        cmocka_unit_test(so_does_the_planner_of_hddl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
