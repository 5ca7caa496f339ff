/* Routes, spawns and fixtures from the nodes of a glTF file, written as Blender writes them. */
#include "support/program.h"
#include "support/worlds.h"
#include "wits/senses.h"

#include <string.h>

/* Its one mesh is Blender's cube, of side 2. */
static const char SCENE[] =
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [%s]}], 'nodes': [%s],"
    "'extensionsUsed': ['KHR_lights_punctual'], 'extensions': {'KHR_lights_punctual': {'lights': ["
    "{'type': 'point', 'intensity': 54351.4, 'range': 6},"
    "{'type': 'spot', 'spot': {'innerConeAngle': 0.3, 'outerConeAngle': 0.3926991}}]}},"
    "'meshes': [{'name': 'Cube', 'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}],"
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 8, 'type': 'VEC3', 'min': [-1, -1, -1],"
    "'max': [1, 1, 1]}, {'bufferView': 1, 'componentType': 5121, 'count': 36, 'type': 'SCALAR'}],"
    "'bufferViews': [{'buffer': 0, 'byteLength': 96}, {'buffer': 0, 'byteOffset': 96, 'byteLength': 36}],"
    "'buffers': [{'byteLength': 132%s}]}";

#define FLOOR "{'name': 'Floor', 'mesh': 0, 'translation': [0, -0.5, 0], 'scale': [12, 0.5, 12]},"
#define EAST "'rotation': [0, 0.7071068, 0, 0.7071068]"
#define LAMP(index) "'extensions': {'KHR_lights_punctual': {'light': " #index "}}"

static const char *json_of(const char *roots, const char *nodes, const char *uri)
{
    char *text = (char *)test_format(SCENE, roots, nodes, uri);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    return text;
}

static void write_level(const char *roots, const char *nodes)
{
    struct {
        float corners[8][3];
        uint8_t indices[36];
    } cube = {.indices = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                          2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6}};
    for (int i = 0; i < 24; i++)
        cube.corners[i / 3][i % 3] = i / 3 >> i % 3 & 1 ? 1 : -1;
    test_write_bytes("cube.bin", &cube, sizeof cube);
    test_write("yard.gltf", json_of(roots, nodes, ", 'uri': 'cube.bin'"));
    const char *json = test_format("%-4000s", json_of(roots, nodes, ""));
    struct {
        uint32_t head[5];
        char json[4000];
        uint32_t chunk[2];
        char bytes[sizeof cube];
    } glb = {{0x46546c67, 2, sizeof glb, sizeof glb.json, 0x4e4f534a}, .chunk = {sizeof cube, 0x4e4942}};
    memcpy(glb.json, json, sizeof glb.json);
    memcpy(glb.bytes, &cube, sizeof cube);
    test_write_bytes("yard.glb", &glb, sizeof glb);
}

static const char *data_with(const char *level)
{
    return test_format("level: {%s}\n"
                       "objects: {bench: {slots: [{at: [0, 0, 0]}]}}\n"
                       "archetypes: {guard: {move: {}, params: {courage: 0.5}, brain: idle}}\n",
                       level);
}

static wits_fixture fixture_called(const wits_world *world, const char *name)
{
    wits_fixture fixture;
    wits_fixture_defaults(&fixture, sizeof fixture);
    assert_ok(wits_get_fixture(world, wits_find_fixture(world, name), &fixture));
    return fixture;
}

static void assert_near(wits_vec3 v, float x, float y, float z)
{
    assert_float_equal(v.x, x, 1e-3);
    assert_float_equal(v.y, y, 1e-3);
    assert_float_equal(v.z, z, 1e-3);
}

TEST(a_guard_from_a_marker_walks_a_route_of_markers_in_their_order)
{
    write_level("0, 1, 2, 3, 4",
                FLOOR "{'name': 'route_yard.010', 'translation': [6, 0, 6]},"
                      "{'name': 'route_yard.002', 'translation': [6, 0, 0], " EAST ", 'extras': {'wait': 2.0}},"
                      "{'name': 'route_yard', 'translation': [0, 0, 0], 'extras': {'mode': 'once'}},"
                      "{'name': 'spawn_guard.001', 'mesh': 0, 'translation': [0, 0, -3],"
                      " 'extras': {'set.courage': 0.25, 'set': {'courage': 0.25}}}");
    test_write("play.yaml", "level: {file: yard.glb}\n"
                            "archetypes: {guard: {move: {}, params: {courage: 0.5}, brain: [{patrol: yard}, idle]}}\n"
                            "run: {duration: 9s}\n"
                            "expect:\n"
                            "  - {after: 3.5s, within: 4.8s, always: 'distance(guard_001, [6, 0, 0]) < 0.3 and "
                            "guard_001.forward.x > 0.99'}\n"
                            "  - at_end: 'distance(guard_001, [6, 0, 6]) < 0.3 and guard_001.courage == 0.25'\n");
    assert_string_equal(test_faults(test_cook(test_scratch("play.yaml"), NULL)), "");
    test_shell_ending(0, "wits test play.yaml");
}

TEST(markers_become_fixtures_and_their_meshes_no_geometry)
{
    write_level(
        "0, 1, 3, 4, 5, 6, 7, 9",
        FLOOR "{'name': 'Wing', 'children': [2], 'translation': [4, 0, 0], " EAST "},"
              "{'name': 'zone_vault', 'mesh': 0, 'translation': [0, 1, 2], 'scale': [1, 2, 3]},"
              "{'name': 'room_hall', 'translation': [-5, 1, 0], 'scale': [3, 2, 3]},"
              "{'name': 'portal_gate', 'mesh': 0, 'translation': [-2, 1, 0], 'scale': [0.1, 1, 0.5],"
              " 'extras': {'shut': 1, 'between': 'hall', 'muffles': 4}},"
              "{'name': 'object_bench.003', 'translation': [1, 0, 5], " EAST "},"
              "{'name': 'light_hall', 'translation': [0, 3, 0], " LAMP(
                  0) ", 'extras': {'strength': 0.5}},"
                     "{'name': 'light_gate', 'translation': [2, 3, 0], 'children': [8]},"
                     "{'name': 'light_gate_Orientation', 'rotation': [-0.7071068, 0, 0, 0.7071068], " LAMP(
                         1) "},"
                            "{'name': 'zone_well', 'translation': [0, 0, -8], 'extras': {'radius': 2, 'kind': 'wet'}}");
    for (int i = 0; i < 2; i++) {
        const wits_cooked *cooked = test_cook(NULL, data_with(i ? "file: yard.glb" : "file: yard.gltf"));
        assert_string_equal(test_faults(cooked), "");
        const wits_pack *pack = test_open(cooked);
        assert_int_equal(wits_pack_triangles(pack).triangle_count, 12);
        const wits_world *world = test_world_of(pack);
        const wits_fixture vault = fixture_called(world, "zone_vault"), gate = fixture_called(world, "portal_gate");
        assert_true(vault.kind == WITS_FIXTURE_ZONE && vault.way == wits_name_of("vault"));
        assert_near(vault.position, 6, 1, 0);
        assert_near(vault.half_size, 1, 2, 3);
        assert_near(vault.forward, 1, 0, 0);
        assert_true(gate.active && gate.rooms[0] == wits_name_of("hall") && gate.strength == 4);
        const wits_fixture bench = fixture_called(world, "object_bench.003"), well = fixture_called(world, "zone_well");
        assert_true(bench.kind == WITS_FIXTURE_OBJECT && bench.way == wits_name_of("bench"));
        assert_near(bench.forward, 1, 0, 0);
        assert_true(well.radius == 2 && well.way == wits_name_of("wet"));
        const wits_fixture bulb = fixture_called(world, "light_hall"), spot = fixture_called(world, "light_gate");
        assert_true(bulb.radius == 6 && bulb.strength == 0.5f && bulb.angle == 360);
        assert_near(spot.forward, 0, -1, 0);
        assert_float_equal(spot.angle, 45, 1e-3);
    }
    assert_contains(test_shell_ending(0, "wits sight yard.glb --from 6,1,-5 --to 6,1,5").out, "visible");
    assert_int_equal(wits_pack_triangles(test_pack(data_with("file: yard.glb, markers: false"))).triangle_count, 36);
}

TEST(the_axis_and_the_unit_apply_to_markers)
{
    write_level("0, 1",
                "{'name': 'Floor', 'mesh': 0, 'translation': [0, 0, -50], 'scale': [900, 900, 50]},"
                "{'name': 'zone_vault', 'matrix': [0, 100, 0, 0, -200, 0, 0, 0, 0, 0, 300, 0, 100, 200, 300, 1]}");
    const wits_fixture vault = fixture_called(test_world(data_with("file: yard.glb, up: z, unit: 0.01")), "zone_vault");
    assert_near(vault.position, 1, 3, -2);
    assert_near(vault.forward, 1, 0, 0);
    assert_near(vault.half_size, 1, 3, 2);
}

TEST(what_is_unknown_or_wrong_is_reported_with_its_node)
{
    static const char *const cases[][2] = {
        {"'route_a', 'extras': {'wiat': 2}", "test.yaml:1:15: warning: node 'route_a' of yard.glb: the unknown "
                                             "property 'wiat' is ignored; did you mean 'wait'?"},
        {"'Crate', 'extras': {'loot': [1, 2]}", "warning: node 'Crate' of yard.glb: the property 'loot' is ignored"},
        {"'Crate', 'extras': 'text'", "warning: node 'Crate' of yard.glb: its extras are ignored"},
        {"'spwan_guard'", "warning: node 'spwan_guard' of yard.glb: this is no marker; did you mean 'spawn_guard'?"},
        {"'room_hall', 'mesh': 0", "warning: node 'room_hall' of yard.glb: this mesh is named like a marker"},
        {"'spawn_guard', 'translation': [50, 0, 0]",
         "warning: node 'spawn_guard' of yard.glb: 'guard' starts over 1 m"},
        {"'spawn_gaurd'", "1:15: node 'spawn_gaurd' of yard.glb: unknown archetype 'gaurd'"},
        {"'object_chair'", "1:15: node 'object_chair' of yard.glb: unknown object 'chair'"},
        {"'route_a', 'extras': {'wait': 'soon'}", "1:15: node 'route_a' of yard.glb: expected a time"},
        {"'route_a', 'extras': {'mode': 'twice'}", "1:15: node 'route_a' of yard.glb: unknown mode 'twice'"},
        {"'light_a', 'extras': {'radius': -1.5}", "1:15: node 'light_a' of yard.glb: -1.500000 is out of range"},
        {"'zone_a', 'scale': [1e30, 1, 1]", "1:15: node 'zone_a' of yard.glb: it is over 10,000 km"},
        {"'route_taken'", "1:15: node 'route_taken' of yard.glb: 'taken' is already defined at"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_level("0, 1", test_format(FLOOR "{'name': %s}", cases[i][0]));
        const char *data = test_format("%sroutes: {taken: {points: [[5, 0, 5]]}}", data_with("file: yard.glb"));
        assert_contains(test_faults(test_cook(NULL, data)), cases[i][1]);
    }
    write_level("0, 1, 2", FLOOR "{'name': 'route_a.1'}, {'name': 'route_a.001', 'extras': {'colour': 'red'}}");
    test_write("twice.yaml", data_with("file: yard.glb"));
    const char *said = test_shell("wits check twice.yaml 2>&1").out;
    assert_contains(said, "node 'route_a.001' of yard.glb: it has the same number in its route as node 'route_a.1'");
    assert_contains(said, "node 'route_a.001' of yard.glb: the unknown property 'colour'");
}

TEST(scenery_can_keep_a_name_like_a_markers)
{
    write_level("0, 1", FLOOR "{'name': 'zone_a', 'mesh': 0, 'extras': {'marker': false, '_RNA_UI': {}}}");
    const wits_cooked *cooked = test_cook(NULL, data_with("file: yard.glb"));
    assert_string_equal(test_faults(cooked), "");
    assert_int_equal(wits_pack_triangles(test_open(cooked)).triangle_count, 24);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guard_from_a_marker_walks_a_route_of_markers_in_their_order),
        cmocka_unit_test(markers_become_fixtures_and_their_meshes_no_geometry),
        cmocka_unit_test(the_axis_and_the_unit_apply_to_markers),
        cmocka_unit_test(what_is_unknown_or_wrong_is_reported_with_its_node),
        cmocka_unit_test(scenery_can_keep_a_name_like_a_markers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
