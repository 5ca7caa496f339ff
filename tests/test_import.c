#include "support/test.h"

#include "cli/tools/output.h"
#include "core/maths.h"
#include "wits/level.h"

#include <stdio.h>
#include <string.h>

#define SQUARE "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n"

static wits_level *import(const char *path, wits_axis up, float unit, wits_error *error)
{
    wits_import_def def;
    wits_import_defaults(&def, sizeof def);
    def.path = path;
    def.up = up;
    def.unit = unit;
    return wits_level_import(&def, error);
}

/* Areas are as seen from above. */
typedef struct survey {
    wits_vec3 low, high;
    float floor, ceiling;
    uint32_t vertices, faces, triangles;
} survey;

static survey survey_as(const char *path, wits_axis up, float unit)
{
    wits_error error = {0};
    wits_level *level = import(path, up, unit, &error);
    assert_string_equal(error.message, "");
    wits_triangles mesh = wits_level_triangles(level);
    survey s = {mesh.vertices[0], mesh.vertices[0], .vertices = mesh.vertex_count,
                .faces = wits_level_faces(level).polygon_count, .triangles = mesh.triangle_count};
    for (const wits_vec3 *v = mesh.vertices; v < mesh.vertices + mesh.vertex_count; v++) {
        s.low = (wits_vec3){wt_min(s.low.x, v->x), wt_min(s.low.y, v->y), wt_min(s.low.z, v->z)};
        s.high = (wits_vec3){wt_max(s.high.x, v->x), wt_max(s.high.y, v->y), wt_max(s.high.z, v->z)};
    }
    for (const uint32_t *i = mesh.indices; i < mesh.indices + 3 * mesh.triangle_count; i += 3) {
        wits_vec3 a = mesh.vertices[i[0]];
        float area = wt_cross(wt_sub(mesh.vertices[i[1]], a), wt_sub(mesh.vertices[i[2]], a)).y / 2;
        s.floor += wt_max(area, 0);
        s.ceiling += wt_max(-area, 0);
    }
    wits_level_destroy(level);
    return s;
}

static survey survey_text(const char *name, const char *text)
{
    return survey_as(test_write(name, text), WITS_AXIS_AUTO, 0);
}

static void assert_floor(survey s, float area, wits_vec3 low, wits_vec3 high)
{
    assert_float_equal(s.floor, area, 1e-3f);
    assert_float_equal(s.ceiling, 0, 1e-3f);
    assert_float_equal(wt_distance(s.low, low), 0, 1e-4f);
    assert_float_equal(wt_distance(s.high, high), 0, 1e-4f);
}

static wits_error refusal(const char *path)
{
    wits_error error;
    assert_null(import(path, WITS_AXIS_AUTO, 0, &error));
    assert_null(import(path, WITS_AXIS_AUTO, 0, NULL));
    return error;
}

static void assert_refused(const char *name, const char *text, const char *part)
{
    wits_error error = refusal(test_write(name, text));
    assert_int_equal(error.result, WITS_ERROR_LEVEL);
    assert_contains(error.message, part);
}

TEST(an_obj_reads_the_same_however_it_was_saved)
{
    static const char *const spellings[] = {
        SQUARE "f 1 2 3 4",
        "\xef\xbb\xbfv 0 0 0\r\nv 0 0 2\r\nv 2 0 2\r\nv 2 0 0\r\nf 1 2 3 4\r\n\x1a",
        "v 0 0 0\rv 0 0 2\rv 2 0 2\rv 2 0 0\rf 1 2 3 4\r",
        "\tv\t-0 +0. .0 \n\n v 0e0 0 2E+0 1 1 1\nv 20e-1 0 0.2e1 1#weight\nv 2.000 0 0\nf\t1/1 2//1 3/1/1 4/ # quad\n",
        ("mtllib not here.mtl\no a\\\nv 9 9 9\n" SQUARE
         "usemtl Mur \xe9pais\nvt 0 0\ns off\nf -4 -3 -2 -1\nl 1 2\nv 7 7 7"),
        "f 1 2 \\\n 3\\\r\n4\nvn 0 \\\n1 0\n" SQUARE,
    };
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; i++) {
        survey s = survey_text("level.OBJ", spellings[i]);
        assert_floor(s, 4, (wits_vec3){0, 0, 0}, (wits_vec3){2, 0, 2});
        assert_int_equal(s.faces, 1);
    }
}

TEST(a_malformed_obj_is_refused_at_its_place)
{
    static const struct {
        const char *text;
        uint32_t column;
        const char *part;
    } faults[] = {
        {"v 1 2", 6, "three numbers"},
        {"v 1 nan 3", 5, "expected a number: 'nan'"},
        {"v 1 2 3x", 7, "expected a number"},
        {"v 1 2 0x10", 7, "expected a number"},
        {"v 1,5 2 3", 3, "decimal point"},
        {"v 1 1e39 3", 5, "10,000 km"},
        {"v 1 2 3 v 4 5 6", 9, "expected a number"},
        {"v1 2 3", 1, "not an OBJ statement"},
        {"f 1 2", 6, "at least three"},
        {"f 1 2 5", 7, "there are 4"},
        {"f 0 1 2", 3, "count from 1"},
        {"f 1 2 -5", 7, "no such vertex"},
        {"f 1 2 99999999999999999999", 7, "no such vertex"},
        {"f 1 2.5 3", 5, "expected a vertex number"},
        {"surf 0 1 0 1 1 2 3 4", 1, "free-form"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        char text[200];
        snprintf(text, sizeof text, SQUARE "\r\n%s\nf 1 2 3\n", faults[i].text);
        wits_error error = refusal(test_write("bad.obj", text));
        assert_contains(error.message, faults[i].part);
        assert_int_equal(error.line, 6);
        assert_int_equal(error.column, faults[i].column);
    }
}

TEST(what_is_not_a_level_is_refused_by_name)
{
    static const char *const names[] = {"a.obj", "a.gltf", "a.glb", "a.fbx"};
    for (size_t i = 0; i < 4; i++) {
        assert_refused(names[i], "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "git lfs pull");
        assert_refused(names[i], "\x1f\x8b\x08", "gzip");
        assert_refused(names[i], "", "empty");
        assert_refused(names[i], "some words\n", "");
    }
    assert_refused("a.blend", "BLENDER", ".obj, .gltf, .glb or .fbx");
    assert_refused("a.obj", SQUARE "l 1 2\n", "no faces");
    assert_int_equal(refusal(test_scratch("absent.obj")).result, WITS_ERROR_FILE);
    assert_int_equal(refusal(NULL).result, WITS_ERROR_ARGUMENT);
    wits_error error;
    assert_null(import("a.obj", WITS_AXIS_AUTO, NAN, &error));
    assert_int_equal(error.result, WITS_ERROR_ARGUMENT);
}

TEST(options_turn_and_scale_a_level)
{
    const char *path = test_write("level.obj", "v 0 0 50\nv 200 0 50\nv 200 300 50\nv 0 300 50\nf 1 2 3 4\n");
    assert_floor(survey_as(path, WITS_AXIS_Z, 0.01f), 6, (wits_vec3){0, 0.5f, -3}, (wits_vec3){2, 0.5f, 0});
}

TEST(a_concave_face_is_covered_exactly_from_any_first_corner)
{
    /* A comb with a corner in mid-edge, and a frame whose hole is reached by a bridge. */
    static const struct {
        float area;
        int count, corners[12][2];
    } shapes[] = {
        {13, 11, {{0, 0}, {0, 3}, {1, 3}, {1, 1}, {2, 1}, {2, 3}, {3, 3}, {4, 3}, {5, 3}, {5, 0}, {2, 0}}},
        {12, 10, {{0, 0}, {0, 4}, {4, 4}, {4, 0}, {0, 0}, {1, 1}, {3, 1}, {3, 3}, {1, 3}, {1, 1}}},
    };
    for (size_t shape = 0; shape < 2; shape++)
        for (int first = 0, count = shapes[shape].count; first < count; first++) {
            char text[600];
            int used = 0;
            for (int i = 0; i < count; i++)
                used += sprintf(text + used, "v %d 0 %d\n", shapes[shape].corners[i][0], shapes[shape].corners[i][1]);
            for (int i = 0; i < count; i++)
                used += sprintf(text + used, i ? " %d" : "f %d", (first + i) % count + 1);
            survey s = survey_text("level.obj", text);
            assert_float_equal(s.floor, shapes[shape].area, 1e-5f);
            assert_float_equal(s.ceiling, 0, 1e-5f);
        }
}

TEST(faces_stay_as_written_and_share_their_vertices)
{
    static char text[1 << 16];
    int used = 0;
    for (int i = 0; i < 720; i++)
        used += sprintf(text + used, "v %.9g 0 %.9g\n", 50 * wt_sin((float)i / 2), 50 * wt_cos((float)i / 2));
    for (int i = 0; i < 720; i++)
        used += sprintf(text + used, i ? " %d" : "f %d", i + 1);
    sprintf(text + used, "\nv -0 0 50\nv 0 0 60\nf 722 2 721\n");
    wits_level *level = import(test_write("level.obj", text), WITS_AXIS_AUTO, 0, NULL);
    wits_polygons faces = wits_level_faces(level);
    assert_int_equal(faces.polygon_count, 2);
    assert_int_equal(faces.corner_counts[0], 720);
    assert_int_equal(faces.corners[722], faces.corners[0]);
    for (int i = 0; i < 720; i++)
        assert_true(faces.vertices[faces.corners[i]].x == 50 * wt_sin((float)i / 2));
    wits_level_destroy(level);
}

/* One mesh: a floor triangle with sides of 2 m along +X and +Z. */
static const float triangle[9] = {0, 0, 0, 0, 0, 2, 2, 0, 0};

static const char *as_json(char *text)
{
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return text;
}

static const char *gltf_text(const char *nodes, const char *buffer, const char *more)
{
    static char text[2000];
    snprintf(text, sizeof text,
             "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s],\n"
             "'meshes': [{'name': 'tile', 'primitives': [{'attributes': {'POSITION': 0}}]}],\n"
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],\n"
             "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36 %s}] %s}",
             nodes, buffer, more);
    return as_json(text);
}

static const char *write_gltf(const char *nodes, const char *more)
{
    assert_true(cli_write_file(test_scratch("tile.bin"), triangle, sizeof triangle, NULL));
    return test_write("level.gltf", gltf_text(nodes, ", 'uri': 'tile.bin'", more));
}

static const char *write_glb(const char *nodes, const char *more, const float corners[9], size_t missing)
{
    struct {
        uint32_t head[5];
        char text[1000];
        uint32_t chunk[2];
        float corners[9];
    } file = {{0x46546c67, 2, sizeof file, sizeof file.text, 0x4e4f534a}, "", {sizeof file.corners, 0x4e4942}};
    const char *text = gltf_text(nodes, "", more);
    memset(file.text, ' ', sizeof file.text);
    memcpy(file.text, text, strlen(text));
    memcpy(file.corners, corners, sizeof file.corners);
    const char *path = test_scratch("level.glb");
    assert_true(cli_write_file(path, &file, sizeof file - missing, NULL));
    return path;
}

TEST(floors_stay_floors_under_nested_instanced_and_mirrored_nodes)
{
    static const struct {
        const char *nodes;
        float area;
        wits_vec3 low, high;
    } scenes[] = {
        {"{'mesh': 0, 'scale': [-1, 1, 1]}", 2, {-2, 0, 0}, {0, 0, 2}},
        {"{'scale': [-1, 1, 1], 'children': [1]}, {'mesh': 0, 'scale': [1, 1, -2]}", 4, {-2, 0, -4}, {0, 0, 0}},
        {"{'translation': [10, 1, 0], 'rotation': [0, 0.70710678, 0, 0.70710678], 'children': [1]},"
         "{'translation': [3, 0, 0], 'children': [2]}, {'mesh': 0, 'scale': [2, 2, 2]}",
         8,
         {10, 1, -7},
         {14, 1, -3}},
        {"{'children': [1, 2, 3]}, {'mesh': 0}, {'mesh': 0, 'translation': [5, 0, 0]},"
         "{'mesh': 0, 'matrix': [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 3, 0, 1]}",
         6,
         {0, 0, -2},
         {7, 3, 2}},
    };
    for (size_t i = 0; i < sizeof scenes / sizeof scenes[0]; i++) {
        const char *paths[] = {write_gltf(scenes[i].nodes, ""), write_glb(scenes[i].nodes, "", triangle, 0)};
        for (int j = 0; j < 2; j++)
            assert_floor(survey_as(paths[j], WITS_AXIS_AUTO, 0), scenes[i].area, scenes[i].low, scenes[i].high);
    }
}

static void assert_glb_refused(const char *nodes, const char *more, const char *part)
{
    wits_error error = refusal(write_glb(nodes, more, triangle, 0));
    assert_contains(error.message, part);
}

TEST(a_gltf_that_would_be_misread_is_refused)
{
    const char *node = "{'mesh': 0}";
    assert_glb_refused(node, ", 'extensionsRequired': ['EXT_meshopt_compression']", "without compression");
    assert_glb_refused(node, ", 'extensionsRequired': ['KHR_mesh_quantization']", "KHR_mesh_quantization");
    assert_glb_refused(node, ", 'extensionsUsed': ['EXT_mesh_gpu_instancing']", "GPU instances");
    assert_glb_refused("{'children': [1]}, {'children': [0]}", "", "its own ancestor");
    assert_glb_refused("{'mesh': 0, 'scale': [1e30, 1, 1]}", "", "mesh 'tile'");
    assert_glb_refused("{'mesh': 4}", "", "cannot be read");
    wits_error error = refusal(write_glb(node, "", (const float[9]){0, 0, 0, 0, NAN, 2, 2}, 0));
    assert_contains(error.message, "not a number");
    error = refusal(write_glb(node, "", triangle, 8));
    assert_contains(error.message, "cut short");
    error = refusal(test_write("level.gltf", gltf_text(node, ", 'uri': 'absent.bin'", "")));
    assert_contains(error.message, "absent.bin");
    assert_int_equal(refusal(write_gltf(node, ",,")).line, 4);
}

#define ONE_NODE "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"

TEST(a_triangle_with_a_wild_index_is_not_dropped_in_silence)
{
    char text[] =
        ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}],"
                 "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
                 "{'bufferView': 1, 'componentType': 5121, 'count': 6, 'type': 'SCALAR'}],"
                 "'bufferViews': [{'buffer': 0, 'byteLength': 36}, {'buffer': 1, 'byteLength': 6}],"
                 "'buffers': [{'byteLength': 36, 'uri': 'tile.bin'}, {'byteLength': 6, 'uri': 'indices.bin'}]}";
    assert_true(cli_write_file(test_scratch("tile.bin"), triangle, sizeof triangle, NULL));
    assert_true(cli_write_file(test_scratch("indices.bin"), (uint8_t[]){0, 1, 2, 0, 2, 9}, 6, NULL));
    assert_refused("level.gltf", as_json(text), "vertices that their mesh lacks");
}

/* The buffer is the same triangle, encoded by Draco. Whether assimp can decode it depends on how it was built. */
TEST(draco_compression_loads_or_is_refused_by_name)
{
    char text[] = ONE_NODE "'extensionsUsed': ['KHR_draco_mesh_compression'],"
                           "'extensionsRequired': ['KHR_draco_mesh_compression'],"
                           "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1, 'extensions':"
                           "{'KHR_draco_mesh_compression': {'bufferView': 0, 'attributes': {'POSITION': 0}}}}]}],"
                           "'accessors': [{'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
                           "{'componentType': 5123, 'count': 3, 'type': 'SCALAR'}],"
                           "'bufferViews': [{'buffer': 0, 'byteLength': 70}],"
                           "'buffers': [{'byteLength': 70, 'uri': 'data:application/octet-stream;base64,"
                           "RFJBQ08CAgEBAAAAAwEAAQAAAQf/AREB/wAAAQAJAwAAAAAAAAAAAAAAAAAAQAAA"
                           "AEAAAAAAAAAAAAAAAAAAAAAAAAAAAA=='}]}";
    const char *path = test_write("level.gltf", as_json(text));
    wits_error error;
    wits_level *level = import(path, WITS_AXIS_AUTO, 0, &error);
    if (level)
        assert_floor(survey_as(path, WITS_AXIS_AUTO, 0), 2, (wits_vec3){0, 0, 0}, (wits_vec3){2, 0, 2});
    else
        assert_contains(error.message, "Draco");
    wits_level_destroy(level);
}

/* An L of area 3 with the given corners, under a node that mirrors X, under one that moves it 4 along X. */
static const char *write_fbx(int up, int front, int front_sign, float centimetres, const char *vertices)
{
    char text[2500];
    snprintf(
        text, sizeof text,
        "; FBX 7.4.0 project file\n"
        "FBXHeaderExtension: {\n FBXHeaderVersion: 1003\n FBXVersion: 7400\n}\n"
        "GlobalSettings: {\n Version: 1000\n Properties70: {\n"
        "  P: \"UpAxis\", \"int\", \"Integer\", \"\",%d\n  P: \"UpAxisSign\", \"int\", \"Integer\", \"\",1\n"
        "  P: \"FrontAxis\", \"int\", \"Integer\", \"\",%d\n  P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",%d\n"
        "  P: \"CoordAxis\", \"int\", \"Integer\", \"\",0\n  P: \"CoordAxisSign\", \"int\", \"Integer\", \"\",1\n"
        "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",%g\n }\n}\n"
        "Objects: {\n"
        " Geometry: 1, \"Geometry::floor\", \"Mesh\" {\n"
        "  Vertices: *18 {\n   a: %s\n  }\n  PolygonVertexIndex: *6 {\n   a: 0,1,2,3,4,-6\n  }\n }\n"
        " Model: 2, \"Model::floor\", \"Mesh\" {\n  Properties70: {\n"
        "   P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",-1,1,1\n  }\n }\n"
        " Model: 3, \"Model::room\", \"Null\" {\n  Properties70: {\n"
        "   P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",4,0,0\n  }\n }\n}\n"
        "Connections: {\n C: \"OO\",3,0\n C: \"OO\",2,3\n C: \"OO\",1,2\n}\n",
        up, front, front_sign, centimetres, vertices);
    return test_write("level.fbx", text);
}

TEST(an_fbx_follows_its_own_axes_and_unit_unless_told_otherwise)
{
    const char *y_up = "0,1,2, 1,1,2, 1,1,1, 2,1,1, 2,1,0, 0,1,0";
    const char *z_up = "0,-2,1, 1,-2,1, 1,-1,1, 2,-1,1, 2,0,1, 0,0,1";
    const wits_vec3 low = {2, 1, 0}, high = {4, 1, 2};
    survey s = survey_as(write_fbx(1, 2, 1, 100, y_up), WITS_AXIS_AUTO, 0);
    assert_floor(s, 3, low, high);
    assert_true(s.faces == 1 && s.triangles == 4 && s.vertices == 6);
    assert_floor(survey_as(write_fbx(2, 1, -1, 100, z_up), WITS_AXIS_AUTO, 0), 3, low, high);
    assert_floor(survey_as(write_fbx(2, 2, 1, 100, z_up), WITS_AXIS_AUTO, 0), 3, low, high);
    assert_floor(survey_as(write_fbx(1, 2, 1, 50, y_up), WITS_AXIS_AUTO, 0), 0.75f, wt_scale(low, 0.5f),
                 wt_scale(high, 0.5f));
    assert_floor(survey_as(write_fbx(1, 2, 1, 1, z_up), WITS_AXIS_Z, 1), 3, low, high);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_malformed_obj_is_refused_at_its_place),
        cmocka_unit_test(what_is_not_a_level_is_refused_by_name),
        cmocka_unit_test(options_turn_and_scale_a_level),
        cmocka_unit_test(a_concave_face_is_covered_exactly_from_any_first_corner),
        cmocka_unit_test(faces_stay_as_written_and_share_their_vertices),
        cmocka_unit_test(floors_stay_floors_under_nested_instanced_and_mirrored_nodes),
        cmocka_unit_test(a_gltf_that_would_be_misread_is_refused),
        cmocka_unit_test(a_triangle_with_a_wild_index_is_not_dropped_in_silence),
        cmocka_unit_test(draco_compression_loads_or_is_refused_by_name),
        cmocka_unit_test(an_fbx_follows_its_own_axes_and_unit_unless_told_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
