/* Files as other editors, systems and exporters save them give the same result, or a message that names the cause. */
#include "support/program.h"
#include "support/worlds.h"

static const char *faults_of(const char *yaml)
{
    return test_faults(test_cook(NULL, yaml));
}

TEST(a_decimal_comma_in_a_list_is_not_passed_over)
{
    assert_contains(faults_of("game: {curve: [0,25, 1, 0]}"), "1:16: warning: '0,25' is read as two numbers");
    assert_contains(faults_of("routes: {a: {points: [[1,5, 2]]}}"), "'1,5' is read as two numbers");
    assert_string_equal(faults_of("game: {a: [1,2,3], b: [1, 2, 3], c: [[1,2], [3,4]], d: [0.5,1, 2]}"), "");
}

TEST(what_libyaml_would_drop_or_change_is_an_error)
{
    assert_contains(faults_of("game: {a: \"b\\0c\"}"), "has a zero byte");
    assert_contains(faults_of("game: {a: !b [1]}"), "leading ! as a tag");
    assert_contains(faults_of("include: \"casts\\new.yaml\""), "a backslash is an escape");
    assert_contains(faults_of("include: \"C:\\Users\\guards.yaml\""), "a backslash is an escape");
    assert_contains(faults_of("include: \"casts\\guards.yaml\""), "a backslash is an escape");
}

TEST(a_long_table_finds_duplicates_and_the_latest_anchor)
{
    const char *table = "game:\n";
    for (int i = 0; i < 60; i++)
        table = test_format("%s  k%d: &a%d %d\n", table, i, i % 40, i);
    assert_contains(faults_of(test_format("%s  k41: 0", table)), "'k41' is given twice; the first is on line 43");
    const wits_pack *pack = test_pack(test_format("%s  last: *a3", table));
    const uint32_t last = wits_data_find(pack, wits_data_find(pack, WITS_DATA_ROOT, "game"), "last");
    assert_string_equal(wits_data_get(pack, last).text, "43");
}

TEST(a_message_does_not_cut_a_character_in_two)
{
    const char *name = "";
    for (int i = 0; i < 40; i++)
        name = test_format("%s\xe8\x8f\x8f", name);
    assert_contains(faults_of(test_format("%s: 1", name)), "\xe8\x8f\x8f';");
}

TEST(hddl_from_a_word_processor_is_refused_at_its_place)
{
    static const char *const slips[][2] = {
        {"s/kit - cat/kit \xe2\x80\x93 cat/", "2:31: write '-' in place of this dash"},
        {"s/rex fido -/rex\xc2\xa0"
         "fido -/",
         "2:40: this is a non-breaking space"}};
    for (size_t i = 0; i < 2; i++)
        assert_contains(
            test_shell_ending(
                2, test_format("d='%s' && sed '%s' \"$d/problem.hddl\" > p && wits plan \"$d/domain.hddl\" p",
                               WITS_ROOT "/tests/fuzz/samples", slips[i][0]))
                .err,
            slips[i][1]);
}

static void write_gltf(const char *name, const char *start, const char *uri)
{
    test_write(name,
               test_format(
                   "%s\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],\r\n\"nodes\": [{\"mesh\": 0}],"
                   "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}], \"accessors\": "
                   "[{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}],"
                   "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
                   "\"buffers\": [{\"byteLength\": 36, \"uri\": \"%s\"}]}",
                   start, uri));
}

static uint32_t triangles_in(const char *file)
{
    return wits_pack_triangles(test_pack(test_format("level: {file: '%s'}", file))).triangle_count;
}

TEST(a_gltf_and_its_buffer_may_have_spaces_accents_and_a_byte_order_mark)
{
    test_shell_ending(0, "mkdir -p 'my levels'");
    test_write_bytes("my levels/ch\xc3\xa2teau 1.bin", (float[]){0, 0, 0, 0, 0, 2, 2, 0, 0}, 36);
    static const char *const ways[][2] = {
        {"{", "ch\xc3\xa2teau 1.bin"}, {"\xef\xbb\xbf{", "ch\\u00e2teau 1.bin"}, {"{", "ch%C3%A2teau%201.bin"}};
    for (size_t i = 0; i < 3; i++) {
        write_gltf("my levels/Ch\xc3\xa2teau.GLTF", ways[i][0], ways[i][1]);
        assert_int_equal(triangles_in("my levels\\Ch\xc3\xa2teau.GLTF"), 1);
    }
}

TEST(a_duplicate_key_is_refused_in_maps_too)
{
    test_write("twice.map", "width 1\nwidth 2\nheight 1\nmap\n..");
    assert_contains(test_shell_ending(2, "wits path twice.map --scen none").err, "once each");
    write_gltf("twice.gltf", "{\"nodes\": [], ", "none.bin");
    assert_contains(faults_of("level: {file: twice.gltf}"), "duplicate object key");
    test_write("twice.tmj", "{\"width\": 1, \"width\": 2}");
    assert_contains(faults_of("level: {tiled: twice.tmj}"), "duplicate object key");
}

TEST(assimp_is_not_left_to_guess_what_a_misnamed_file_is)
{
    test_write("level.fbx", "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 2\nvertex 2 0 0\n");
    assert_contains(faults_of("level: {file: level.fbx}"), "is not an FBX file");
}

TEST(a_tileset_may_be_named_with_backslashes)
{
    test_shell_ending(0, "mkdir -p 'tile sets'");
    test_write("tile sets/rock.tsx", "<tileset name='rock' tilecount='1'/>");
    test_write("map.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
                          "<tileset firstgid='1' source='tile sets\\rock.tsx'/></map>");
    test_pack("level: {tiled: map.tmx}");
}

TEST(a_tiled_map_in_utf_16_or_with_capitals_is_refused_by_name)
{
    test_write_bytes("wide.tmx", "\xff\xfe<\0m\0", 6);
    assert_contains(faults_of("level: {tiled: wide.tmx}"), "this is UTF-16");
    test_write("loud.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'><group>"
                           "<properties><property name='Blocks' value='both'/></properties></group></map>");
    assert_contains(faults_of("level: {tiled: loud.tmx}"), "'Blocks' of the layer '' in lower case");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decimal_comma_in_a_list_is_not_passed_over),
        cmocka_unit_test(what_libyaml_would_drop_or_change_is_an_error),
        cmocka_unit_test(a_long_table_finds_duplicates_and_the_latest_anchor),
        cmocka_unit_test(a_message_does_not_cut_a_character_in_two),
        cmocka_unit_test(hddl_from_a_word_processor_is_refused_at_its_place),
        cmocka_unit_test(a_gltf_and_its_buffer_may_have_spaces_accents_and_a_byte_order_mark),
        cmocka_unit_test(a_duplicate_key_is_refused_in_maps_too),
        cmocka_unit_test(assimp_is_not_left_to_guess_what_a_misnamed_file_is),
        cmocka_unit_test(a_tileset_may_be_named_with_backslashes),
        cmocka_unit_test(a_tiled_map_in_utf_16_or_with_capitals_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
