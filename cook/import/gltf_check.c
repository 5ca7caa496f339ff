/* assimp ignores what it does not know, even where a glTF file says that it is required. */
#include "import/markers.h"

#include "core/error.h"
#include "core/memory.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum {
    GLB_LENGTH = 8,
    GLB_JSON_LENGTH = 12,
    GLB_JSON = 20,
    COMPONENT_FLOAT = 5126,
    MODE_TRIANGLES = 4,
    DEEPEST_NODE = 500 /* assimp recurses through the nodes */
};

/* Extensions that change where the faces are, and the list that a file must name them in for that to matter. */
static const struct {
    const char *list, *name, *remedy;
} unreadable[] = {
    {"extensionsRequired", "EXT_meshopt_compression", "compression"},
    {"extensionsRequired", "KHR_meshopt_compression", "compression"},
    {"extensionsRequired", "KHR_mesh_quantization", "quantization"},
    {"extensionsUsed", "EXT_mesh_gpu_instancing", "GPU instances"},
};

static size_t read_uint32(const char *bytes)
{
    const unsigned char *b = (const unsigned char *)bytes;
    return b[0] | (size_t)b[1] << 8 | (size_t)b[2] << 16 | (size_t)b[3] << 24;
}

static bool lists(const json_t *document, const char *list, const char *name)
{
    const json_t *names = json_object_get(document, list);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *listed = json_string_value(json_array_get(names, i));
        if (listed && strcmp(listed, name) == 0)
            return true;
    }
    return false;
}

const json_t *wt_gltf_element(const json_t *document, const char *list, const json_t *index)
{
    return json_is_integer(index) ? json_array_get(json_object_get(document, list), json_integer_value(index)) : NULL;
}

static wits_result check_primitive(const json_t *document, const json_t *primitive, wits_error *error)
{
    const json_t *index = json_object_get(json_object_get(primitive, "attributes"), "POSITION");
    if (!index)
        return WITS_OK;
    const json_t *accessor = wt_gltf_element(document, "accessors", index);
    const char *type = json_string_value(json_object_get(accessor, "type"));
    if (json_integer_value(json_object_get(accessor, "componentType")) != COMPONENT_FLOAT || !type ||
        strcmp(type, "VEC3") != 0)
        return wt_fail(error, WITS_ERROR_LEVEL, "a mesh's positions are missing or are not three floats each");
    /* assimp takes memory for as many as an accessor claims, even with no bytes behind it. */
    const json_t *indices = wt_gltf_element(document, "accessors", json_object_get(primitive, "indices"));
    const uint64_t points = (uint64_t)json_integer_value(json_object_get(accessor, "count"));
    const uint64_t corners = (uint64_t)json_integer_value(json_object_get(indices, "count"));
    return wt_check_triangle_count((points > corners ? points : corners) / 3, error);
}

static wits_result check_meshes(const json_t *document, wits_error *error)
{
    const json_t *meshes = json_object_get(document, "meshes");
    wits_result result = WITS_OK;
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives) && result == WITS_OK; j++)
            result = check_primitive(document, json_array_get(primitives, j), error);
    }
    return result;
}

/* `parents` has a zero for each node, and receives its parent's index plus one. */
static wits_result check_family(const json_t *nodes, size_t *parents, wits_error *error)
{
    size_t count = json_array_size(nodes);
    for (size_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            size_t child = (size_t)json_integer_value(json_array_get(children, j));
            if (child >= count || parents[child])
                return wt_fail(error, WITS_ERROR_LEVEL, "node %zu is missing or has two parents", child);
            parents[child] = i + 1;
        }
    }
    for (size_t i = 0; i < count; i++)
        for (size_t above = parents[i], depth = 0; above; above = parents[above - 1])
            if (++depth > DEEPEST_NODE)
                return wt_fail(error, WITS_ERROR_LEVEL, "node %zu is its own ancestor or is over %d nodes deep", i,
                               DEEPEST_NODE);
    return WITS_OK;
}

/* Counts only plain lists of indexed triangles, which is what exporters write. */
uint64_t wt_gltf_triangles(const json_t *document, const json_t *node_indices, const json_t *skipped)
{
    uint64_t count = 0;
    for (size_t i = 0; i < json_array_size(node_indices); i++) {
        const json_t *node = wt_gltf_element(document, "nodes", json_array_get(node_indices, i));
        const json_t *mesh = wt_gltf_element(document, "meshes", json_object_get(node, "mesh"));
        const char *name = json_string_value(json_object_get(node, "name"));
        const json_t *primitives = name && json_object_get(skipped, name) ? NULL : json_object_get(mesh, "primitives");
        for (size_t j = 0; j < json_array_size(primitives); j++) {
            const json_t *primitive = json_array_get(primitives, j), *mode = json_object_get(primitive, "mode");
            const json_t *indices = wt_gltf_element(document, "accessors", json_object_get(primitive, "indices"));
            if ((!mode || json_integer_value(mode) == MODE_TRIANGLES) && !json_object_get(primitive, "extensions"))
                count += (uint32_t)json_integer_value(json_object_get(indices, "count")) / 3;
        }
        count += wt_gltf_triangles(document, json_object_get(node, "children"), skipped);
    }
    return count;
}

static wits_result check_document(const json_t *document, wits_error *error)
{
    for (size_t i = 0; i < WT_COUNT(unreadable); i++)
        if (lists(document, unreadable[i].list, unreadable[i].name))
            return wt_fail(error, WITS_ERROR_LEVEL, "the level uses %s, which cannot be read; export it without %s",
                           unreadable[i].name, unreadable[i].remedy);
    const json_t *nodes = json_object_get(document, "nodes");
    size_t *parents = calloc(json_array_size(nodes) + 1, sizeof *parents);
    if (!parents)
        return wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
    wits_result result = check_family(nodes, parents, error);
    free(parents);
    return result == WITS_OK ? check_meshes(document, error) : result;
}

json_t *wt_open_gltf(const wt_level_file *file, wits_error *error)
{
    const char *text = file->bytes;
    size_t size = file->size;
    bool binary = strncmp(text, "glTF", 4) == 0;
    if (binary) {
        if (size < GLB_JSON || read_uint32(text + GLB_LENGTH) > size ||
            read_uint32(text + GLB_JSON_LENGTH) > size - GLB_JSON) {
            wt_fail(error, WITS_ERROR_LEVEL, "the GLB file is cut short at %zu bytes", size);
            return NULL;
        }
        size = read_uint32(text + GLB_JSON_LENGTH);
        text += GLB_JSON;
    }
    json_error_t problem;
    json_t *document =
        json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &problem);
    if (!document) {
        wt_fail(error, WITS_ERROR_LEVEL, "not valid glTF: %s", problem.text);
        if (error && !binary && problem.line > 0) {
            error->line = (uint32_t)problem.line;
            error->column = problem.column > 0 ? (uint32_t)problem.column : 1;
        }
        return NULL;
    }
    if (check_document(document, error) == WITS_OK)
        return document;
    json_decref(document);
    return NULL;
}

const json_t *wt_gltf_roots(const json_t *document)
{
    const json_t *scene = wt_gltf_element(document, "scenes", json_object_get(document, "scene"));
    return json_object_get(scene ? scene : json_array_get(json_object_get(document, "scenes"), 0), "nodes");
}
