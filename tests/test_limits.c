/* What is beyond a limit of docs/guarantees.md is refused by name, in little memory. */
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static void write_repeats(const char *name, const char *start, const char *format, int count, const char *end)
{
    FILE *file = fopen(test_scratch(name), "ab");
    assert_non_null(file);
    fputs(start, file);
    for (int i = 0; i < count; i++)
        fprintf(file, format, i, i + 1);
    fputs(end, file);
    assert_int_equal(fclose(file), 0);
}

static void assert_refused(const char *name, const char *part)
{
    assert_contains(test_shell_ending(2, test_format("wits check %s", name)).err, part);
#ifndef WITS_SANITIZED
    struct rusage all;
    assert_int_equal(getrusage(RUSAGE_CHILDREN, &all), 0);
    assert_in_range(all.ru_maxrss, 1 << 10, 256 << 10);
#endif
}

static void assert_level_refused(const char *name, const char *part)
{
    test_write("level.yaml", test_format("level: {file: %s}\narchetypes: {a: {move: {}}}", name));
    assert_refused("level.yaml", part);
}

TEST(a_file_that_is_too_large_is_not_read)
{
    assert_int_equal(truncate(test_write("large.yaml", ""), (16 << 20) + 1), 0);
    assert_refused("large.yaml", "over the limit of 16 MB");
    assert_int_equal(truncate(test_write("large.obj", ""), (1 << 30) + 1), 0);
    assert_level_refused("large.obj", "over the limit of 1024 MB");
}

TEST(values_are_counted_over_all_files_and_aliases)
{
    write_repeats("values.yaml", "game: [", "1,", 8000000, "]");
    assert_refused("values.yaml", "over 1000000 keys and values");
    write_repeats("half.yaml", "game: {a: [", "1,", 600000, "]}");
    write_repeats("both.yaml", "include: half.yaml\ngame: {b: [", "1,", 600000, "]}");
    assert_refused("both.yaml", "over 1000000 keys and values");
    write_repeats("aliases.yaml", "game:\n- &a0 [x]\n", "- &a%2$d [*a%1$d, *a%1$d]\n", 60, "");
    assert_refused("aliases.yaml", "aliases expand to over");
    write_repeats("tags.yaml", "", "%%TAG !a%d! b\n", 500000, "--- {}");
    assert_refused("tags.yaml", "over 1000 directives");
}

TEST(nesting_is_limited_in_data_expressions_and_includes)
{
    write_repeats("deep.yaml", "game: ", "[", 8000000, "");
    assert_refused("deep.yaml", "nested over 100 levels");
    write_repeats("brackets.yaml", "expect:\n- always: ", "(", 3000, "");
    assert_refused("brackets.yaml", "brackets.yaml:2:");
    for (int i = 0; i < 1001; i++) {
        test_write(test_format("chain%d.yaml", i), test_format("include: chain%d.yaml", i + 1));
        test_write(test_format("empty%d.yaml", i), "{}");
    }
    assert_refused("chain0.yaml", "32 nested includes");
    write_repeats("many.yaml", "include:\n", "- empty%d.yaml\n", 1001, "");
    assert_refused("many.yaml", "over 1000 files");
}

TEST(archetypes_cannot_multiply_a_short_file_without_end)
{
    write_repeats("trees.yaml", "subtrees:\n  s0: {wait: 1}\n", "  s%2$d: [s%1$d, s%1$d]\n", 12, "");
    write_repeats("trees.yaml", "archetypes:\n", "  a%d: {brain: s12}\n", 3000, "");
    assert_refused("trees.yaml", "the archetypes swell");
    write_repeats("facts.yaml", "facts:\n", "  f%d: 1\n", 5000, "");
    write_repeats("facts.yaml", "archetypes:\n", "  a%d: {}\n", 5000, "");
    assert_refused("facts.yaml", "the archetypes swell");
}

TEST(triangles_are_counted_before_any_is_made)
{
    write_repeats("line", "f", " 1", 2048, "\n");
    write_repeats("many.obj", "v 0 0 0\n", test_read(test_scratch("line"), NULL), 4900, "");
    assert_level_refused("many.obj", "over 10000000 triangles");
    write_repeats("round.obj", "v 0 0 0\nf", " 1", 2049, "\n");
    assert_level_refused("round.obj", "round.obj:2:4099: a face has over 2048 corners");

    static const char mesh[] =
        "{}], \"asset\": {\"version\": \"2.0\"}, \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
        "\"accessors\": [{\"componentType\": 5126, \"type\": \"VEC3\", \"count\": %d%s}], \"scene\": 0,"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 360000}],"
        "\"buffers\": [{\"byteLength\": 360000, \"uri\": \"zeros.bin\"}], \"scenes\": [{\"nodes\": [";
    assert_int_equal(truncate(test_write("zeros.bin", ""), 360000), 0);
    write_repeats("copies.gltf", "{\"nodes\": [", "{\"mesh\": 0},", 2000,
                  test_format(mesh, 30000, ", \"bufferView\": 0"));
    write_repeats("copies.gltf", "", "%d,", 2000, "2000]}]}");
    assert_level_refused("copies.gltf", "over 10000000 triangles");
    write_repeats("claim.gltf", "{\"nodes\": [", "{\"mesh\": 0},", 1, test_format(mesh, 300000000, ""));
    write_repeats("claim.gltf", "", "", 0, "0]}]}");
    assert_level_refused("claim.gltf", "over 10000000 triangles");
}

TEST(a_level_that_is_too_far_or_too_wide_is_not_baked)
{
    test_write("beyond.obj", "v 2e7 0 0\n");
    assert_level_refused("beyond.obj", "over 10,000 km");
    test_write("far.obj", "v 2e5 0 0\nv 2e5 0 9\nv 200009 0 0\nf 1 2 3");
    assert_level_refused("far.obj", "200 km from the origin");
    test_write("wide.obj", "v 0 0 0\nv 0 0 1e5\nv 1e5 0 0\nf 1 2 3");
    assert_level_refused("wide.obj", "too much floor");
}

TEST(a_cast_is_limited)
{
    test_write("crowd.yaml", "archetypes: {a: {body: {}}}\ncast: {a: {archetype: a, count: 1e9}}");
    assert_refused("crowd.yaml", "out of range");
    write_repeats("crowds.yaml", "archetypes: {a: {body: {}}}\ncast:\n", "  a%d: {archetype: a, count: 1e5}\n", 50, "");
    assert_refused("crowds.yaml", "the cast has over 1048576");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_is_too_large_is_not_read),
        cmocka_unit_test(values_are_counted_over_all_files_and_aliases),
        cmocka_unit_test(nesting_is_limited_in_data_expressions_and_includes),
        cmocka_unit_test(archetypes_cannot_multiply_a_short_file_without_end),
        cmocka_unit_test(triangles_are_counted_before_any_is_made),
        cmocka_unit_test(a_level_that_is_too_far_or_too_wide_is_not_baked),
        cmocka_unit_test(a_cast_is_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
