/* Packs that are made in code, and the senses without the cook library. */
#include "support/program.h"
#include "support/stage.h"
#include "wits/build.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const wits_vec3 WALL[] = {{2, -9, 5}, {30, -9, 5}, {2, 30, 5}};

/* Each line is "begin WHAT NAME", "point KEY Y", or a key and its value. */
static wits_builder *build(const wits_allocator *allocator, const char *script)
{
    wits_builder *b = wits_builder_create(allocator);
    for (const char *line = script; *line; line += strcspn(line, ";") + 1) {
        char key[40] = "", value[40] = "", last[40] = "", *end;
        sscanf(line, " %39[^ ;] %39[^ ;] %39[^ ;]", key, value, last);
        const float number = strtof(value, &end);
        if (strcmp(key, "begin") == 0)
            wits_builder_begin(b, value, *last ? last : NULL);
        else if (strcmp(key, "point") == 0)
            wits_builder_point(b, value, (wits_vec3){0, strtof(last, NULL), 0});
        else if (end != value)
            wits_builder_number(b, key, number);
        else
            wits_builder_text(b, key, value);
    }
    return b;
}

static wits_pack *build_watch(const wits_allocator *allocator, wits_error *error)
{
    wits_builder *b = build(allocator, "begin faction watch; hostile thieves;"
                                       "begin material smoke; depth 1;"
                                       "begin stimulus step; range 6; ignored_by friendly;"
                                       "begin modifier fog; senses.sight 0.5; cue squint;"
                                       "begin archetype thief; faction thieves; point body.bones.head 1.5;"
                                       "body.points head; point body.points 0.5;"
                                       "begin archetype guard; faction watch; awareness.time 9; memory.size 2;"
                                       "point body.bones.head 1.7; fire_from head;"
                                       "begin sight; shape cone; angle 90; far 16; bone head; zone front; only thief;"
                                       "begin hearing; acuity 2; begin archetype ghost; body.material smoke;");
    wits_builder_level(b, (wits_triangles){WALL, (const uint32_t[]){0, 1, 2}, 3, 1});
    return wits_builder_finish(b, error);
}

static void destroy_pack(void *pack)
{
    wits_pack_destroy(pack);
}

TEST(a_built_pack_senses_as_its_keys_say)
{
    wits_error error = {0};
    wits_pack *pack = build_watch(NULL, &error);
    assert_string_equal(error.message, "");
    const wits_world_def def = test_world_def(test_keep(pack, destroy_pack));
    test_stage s = test_stage_in(&def);
    assert_true(test_sees_at(s, 0, 0, 15));
    wits_memory m = test_memory_of(s.world, s.guard, s.thief);
    assert_true(!m.detected && m.in_line_of_fire);
    assert_string_equal(wits_pack_text(pack, m.zone), "front");
    assert_false(test_sees_at(s, 0, 0, 17) || test_sees_at(s, -8, 0, 6) || test_sees_at(s, 6, 0, 10));
    assert_true(test_notices(s, "step", 0, 0, -11));
    assert_true(wits_add_modifier(s.world, 0, "fog", 1));
    assert_false(test_sees_at(s, 0, 0, 9));
    assert_true(test_sees_at(s, 0, 0, 7));
    wits_fixture cloud = test_fixture(WITS_FIXTURE_OCCLUDER, (wits_vec3){0, 1, 4}, (wits_vec3){0}, 2);
    cloud.material = wits_name_of("smoke");
    wits_handle handle = test_add_fixture(s.world, cloud);
    assert_false(test_sees_at(s, 0, 0, 7));
    assert_ok(wits_remove(s.world, handle));
    test_spawn(s.world, "ghost", 0, 2);
    test_spawn(s.world, "ghost", 0, 4);
    assert_false(test_sees_at(s, 0, 0, 7));
}

#define GUARD "begin archetype guard;"

TEST(a_builder_reports_its_first_fault)
{
    static const char *const cases[][2] = {
        {"begin dragon x; begin wyvern y;", "dragon"},
        {"begin archetype;", "archetype"},
        {"begin sight;", "follow an archetype"},
        {"far 3;", "'far'"},
        {GUARD "begin sight; fra 3; nera 1;", "'fra'"},
        {GUARD "begin sight; far nan;", "'far'"},
        {GUARD "begin sight; near 30; begin hearing;", "'near' is beyond 'far'"},
        {GUARD "begin sight; far -1;", "negative"},
        {GUARD "begin sight; bone tail;", "bone"},
        {GUARD "begin sight; shape blob;", "'shape'"},
        {GUARD "begin sight; needs_light 2;", "'needs_light'"},
        {GUARD "begin sight; only ghost;", "'ghost'"},
        {GUARD "begin hearing; acuity -1;", "'acuity'"},
        {GUARD "begin other;", "name"},
        {GUARD "awareness.time -1;", "'awareness.time'"},
        {GUARD "memory.size 99;", "'memory.size'"},
        {GUARD "body.radius -1;", "'body.radius'"},
        {GUARD "body.points tail;", "'tail'"},
        {GUARD "fire_from tail;", "'tail'"},
        {GUARD "body.material cheese;", "'cheese'"},
        {GUARD GUARD, "'guard'"},
        {"begin stimulus step; begin stimulus step;", "'step'"},
        {"begin stimulus step; sense hearign;", "'hearign'"},
        {"begin modifier keen; senses.sight 1.5;", "'senses.sight'"},
        {"begin modifier fog; senses.sihgt 0.5;", "'sihgt'"},
        {"begin faction watch; fond thieves;", "'fond'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wits_error error = {0};
        if (wits_builder_finish(build(NULL, cases[i][0]), &error))
            fail_msg("'%s' is accepted", cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_builder_refuses_missing_arguments_and_broken_triangles)
{
    for (int i = 0; i < 7; i++) {
        wits_builder *b = build(NULL, GUARD);
        if (i == 0)
            wits_builder_begin(b, NULL, NULL);
        if (i == 1)
            wits_builder_number(b, NULL, 1);
        if (i == 2)
            wits_builder_text(b, "faction", NULL);
        if (i == 3)
            wits_builder_point(b, "body.points", (wits_vec3){NAN, 0, 0});
        if (i >= 4)
            wits_builder_level(b, (wits_triangles){i == 4   ? NULL
                                                   : i == 5 ? WALL
                                                            : (const wits_vec3[4]){{INFINITY, 0, 0}},
                                                   (const uint32_t[]){0, 1, 3}, i == 6 ? 4 : 3, 1});
        assert_null(wits_builder_finish(b, NULL));
    }
}

TEST(a_builder_that_runs_out_of_memory_says_so_and_leaks_nothing)
{
    wits_pack *pack = NULL;
    size_t fail_at = 0;
    while (!pack) {
        test_memory memory = {.fail_at = ++fail_at};
        const wits_allocator allocator = test_allocator(&memory);
        wits_error error = {0};
        pack = build_watch(&allocator, &error);
        assert_int_equal(error.result, memory.calls < fail_at ? WITS_OK : WITS_ERROR_MEMORY);
        wits_pack_destroy(pack);
        assert_int_equal(memory.live_bytes, 0);
    }
    assert_true(fail_at > 10);
}

TEST(the_sample_senses_with_no_cook_library)
{
    const char *out = test_shell_ending(0, "'" WITS_BUILD "/senses_only'").out;
    assert_contains(out, "footstep");
    assert_contains(out, "detect");
    const char *symbols = test_shell_ending(0, "nm '" WITS_BUILD "/senses_only'").out;
    assert_contains(symbols, " wits_builder_finish");
    assert_null(strstr(symbols, "wits_cook"));
    assert_null(strstr(symbols, "yaml_"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_built_pack_senses_as_its_keys_say),
        cmocka_unit_test(a_builder_reports_its_first_fault),
        cmocka_unit_test(a_builder_refuses_missing_arguments_and_broken_triangles),
        cmocka_unit_test(a_builder_that_runs_out_of_memory_says_so_and_leaks_nothing),
        cmocka_unit_test(the_sample_senses_with_no_cook_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
