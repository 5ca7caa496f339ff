/* Maps of the Tiled editor as levels. */
#include "support/errands.h"
#include "support/program.h"

#include <stdlib.h>

/* Floor, wall, water and nothing; then a flipped wall, turned water, grass and floor. */
#define CSV "1,2,3,0,\n2147483650,1610612739,4,1"
#define BASE64 "AQAAAAIAAAADAAAAAAAAAAIAAIADAABgBAAAAAEAAAA="
#define ZLIB "eJxjZGBgYAJiZgYIALIbgOwEFiCbEYgBCwgA8Q=="
#define GZIP "H4sIAAAAAAACA2NkYGBgAmJmBggAshuA7AQWIJsRiAGqOWSDIAAAAA=="

#define XML_TILE(id, blocks)                                                                                           \
    "<tile id='" id "'><properties><property name='blocks' value='" blocks "'/></properties></tile>\n"
#define JSON_TILE(id, blocks) "{\"id\": " id ", \"properties\": [{\"name\": \"blocks\", \"value\": \"" blocks "\"}]}"

static const char *const SHAPE = "orientation='orthogonal' width='4' height='2' tilewidth='32' tileheight='32'";

static const char *xml_map(const char *shape, const char *tileset, const char *layers)
{
    test_write("ground.tsx", "<?xml version='1.0'?>\n<tileset name='ground' tilecount='4'>\n" XML_TILE("1", "both")
                                 XML_TILE("2", "walking") XML_TILE("3", "sight") "</tileset>");
    return test_write("map.tmx",
                      test_format("<map %s>\n<tileset firstgid='1' source='%s'/>\n%s\n</map>", shape, tileset, layers));
}

static const char *layer_of(const char *format, const char *data)
{
    return test_format("<layer name='walls'><data %s>\n%s\n</data></layer>", format, data);
}

static const char *json_map(const char *layer)
{
    return test_write(
        "map.tmj",
        test_format("{\"orientation\": \"orthogonal\", \"infinite\": false, \"width\": 4, \"height\": 2, "
                    "\"tilewidth\": 32, \"tileheight\": 32,\n\"tilesets\": [{\"firstgid\": 1, \"tilecount\": 4, "
                    "\"tiles\": [" JSON_TILE("1", "both") ", " JSON_TILE("2", "walking") ", " JSON_TILE(
                        "3", "sight") "]}],\n"
                                      "\"layers\": [{\"type\": \"objectgroup\"}, {\"type\": \"tilelayer\", \"name\": "
                                      "\"walls\", %s}]}",
                    layer));
}

static const char *level_of(const char *path)
{
    return test_format("level: {tiled: '%s', cell_size: 2}\n", path);
}

static void assert_cells(const wits_world *world, const char *cells)
{
    char found[9] = {0};
    for (int i = 0; i < 8; i++)
        found[i] = ".~,#"[wits_tilemap_at(world, i % 4, i / 4)];
    assert_string_equal(found, cells);
}

static void assert_reads(const char *path)
{
    const wits_world *world = test_world(level_of(path));
    assert_cells(world, ".#~.#~,.");
    assert_true(wits_from_pixels(world, (wits_pixels){0, 48}).z == 3);
}

TEST(every_encoding_gives_the_same_cells)
{
    assert_reads(xml_map(SHAPE, "ground.tsx", layer_of("encoding='csv'", CSV)));
    assert_reads(xml_map(SHAPE, "ground.tsx", layer_of("encoding='base64'", BASE64)));
    assert_reads(xml_map(SHAPE, "ground.tsx", layer_of("encoding='base64' compression='zlib'", ZLIB)));
    assert_reads(xml_map(SHAPE, "ground.tsx", layer_of("encoding='base64' compression='gzip'", GZIP)));
    assert_reads(xml_map(SHAPE, "ground.tsx",
                         layer_of("", "<tile gid='1'/><tile gid='2'/><tile gid='3'/><tile/>"
                                      "<tile gid='2147483650'/><tile gid='3'/><tile gid='4'/><tile gid='1'/>")));
    assert_reads(json_map("\"data\": [" CSV "]"));
    assert_reads(json_map("\"encoding\": \"base64\", \"compression\": \"zlib\", \"data\": \"" ZLIB "\""));
}

TEST(layers_add_up_and_a_group_s_property_covers_its_layers)
{
    const char *layers =
        test_format("%s<group><properties><property name='blocks' value='sight'/></properties>%s</group>",
                    layer_of("encoding='csv'", CSV), layer_of("encoding='csv'", "1,0,1,0,0,0,0,0"));
    assert_cells(test_world(level_of(xml_map(SHAPE, "ground.tsx", layers))), ",##.#~,.");
}

static void assert_fault(const char *path, const char *fault)
{
    assert_contains(test_faults(test_cook(NULL, level_of(path))), fault);
}

static void assert_layer_fault(const char *format, const char *data, const char *fault)
{
    assert_fault(xml_map(SHAPE, "ground.tsx", layer_of(format, data)),
                 test_format("map.tmx:3:1: the layer 'walls' %s", fault));
}

TEST(a_fault_is_reported_at_its_place)
{
    assert_layer_fault("encoding='csv'", "1,2,3", "does not have one tile for each cell");
    assert_layer_fault("encoding='csv'", CSV ",1", "does not have one tile for each cell");
    assert_layer_fault("encoding='csv'", "1,-2", "has a tile that is not a whole number");
    assert_layer_fault("encoding='csv'", "1,1,1,1,1,9,1,1", "has tile 9 in column 1 of row 1, but no tileset");
    assert_layer_fault("encoding='base64'", "!!", "has data that is not base64");
    assert_layer_fault("encoding='base64' compression='zlib'", BASE64, "has compressed data that is damaged");
    assert_layer_fault("encoding='base64' compression='zstd'", ZLIB, "has a compression that cannot be read");
    assert_fault(xml_map(SHAPE, "ground.tsx", "<layer>"), "map.tmx:4:3: this is not sound XML");
    assert_fault(xml_map(SHAPE, "lost.tsx", ""), "map.tmx:2:1: cannot read");
    test_write("bad.tsx", "<tileset name='bad'>\n" XML_TILE("0", "true") "</tileset>");
    assert_fault(xml_map(SHAPE, "bad.tsx", ""), "bad.tsx:2:26: the property 'blocks' of tile 0 of 'bad' must be");
    assert_fault(xml_map("orientation='isometric'", "ground.tsx", ""), "map.tmx:1:1: the map is isometric");
    assert_fault(xml_map(test_format("%s infinite='1'", SHAPE), "ground.tsx", ""), "the map is infinite");
    assert_fault(xml_map(SHAPE, "ground.tsx", ""), "warning: nothing in this map blocks");
    assert_fault(json_map("\"data\": [1,"), "map.tmj:3:");
    assert_fault(json_map("\"data\": [1]"), "map.tmj: the layer 'walls' does not have");
    assert_fault(test_scratch("ground.tsx"), "this is not a map of the Tiled editor");
    assert_fault("none.tmx", "test.yaml:1:16: cannot read");
}

TEST(new_data_replaces_a_map_unless_the_game_has_edited_it)
{
    wits_world *world = test_world(level_of(xml_map(SHAPE, "ground.tsx", layer_of("encoding='csv'", CSV))));
    wits_world *redrawn = test_world(level_of(json_map("\"data\": [2,2,2,2,1,1,1,1]")));
    for (int edited = 0; edited < 2; edited++) {
        assert_ok(wits_fill_tilemap(world, 0, 0, (uint32_t)edited, 1, WITS_BLOCKS_WALKING));
        const test_bytes save = test_save(world);
        assert_ok(wits_load(redrawn, save.bytes, save.size));
        assert_cells(redrawn, edited ? "~#~.#~,." : "####....");
        free(save.bytes);
    }
}

TEST(a_scenario_plays_on_a_map)
{
    xml_map(SHAPE, "ground.tsx", layer_of("encoding='csv'", "1,2,1,1,1,1,1,1"));
    const char *scenario = "level: {tiled: map.tmx, cell_size: 2}\nroutes: {over: {points: [[7, 0, 1]]}}\n"
                           "archetypes: {guard: {move: {speed: 4}, brain: {patrol: over}}}\n"
                           "cast: {guard: {archetype: guard, at: [%d, 0, 1]}}\n"
                           "expect: [{that: guard.position.z > 2.3}, {at_end: guard.position.x > 6.5}]\n";
    test_write("round.yaml", test_format(scenario, 1));
    test_shell_ending(0, "wits test round.yaml && wits run round.yaml --picture round.png");
    assert_contains(test_faults(test_cook(NULL, test_format(scenario, 3))), "in a cell that blocks walking");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(layers_add_up_and_a_group_s_property_covers_its_layers),
        cmocka_unit_test(a_fault_is_reported_at_its_place),
        cmocka_unit_test(new_data_replaces_a_map_unless_the_game_has_edited_it),
        cmocka_unit_test(a_scenario_plays_on_a_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
