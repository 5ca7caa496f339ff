/* glTF and FBX, through assimp. */
#include "import/markers.h"

#include "core/error.h"
#include "import/assimp.h"

#include <assimp/scene.h>
#include <string.h>

typedef struct walk {
    const struct aiScene *scene;
    wits_level *level;
    wits_error *error;
    const json_t *skipped; /* the names of nodes whose meshes do not count; may be NULL */
} walk;

static wits_result add_face(const walk *w, const struct aiMesh *mesh, const struct aiFace *face,
                            const wt_placement *placement)
{
    if (face->mNumIndices > WT_MOST_CORNERS)
        return wt_fail(w->error, WITS_ERROR_LEVEL, "in mesh '%.100s', " WT_TOO_MANY_CORNERS, mesh->mName.data);
    /* A mirror reverses the winding, which would turn floors into ceilings. */
    bool reversed = wt_placement_mirrors(placement);
    for (unsigned i = 0; i < face->mNumIndices; i++) {
        unsigned index = face->mIndices[reversed && i > 0 ? face->mNumIndices - i : i];
        if (index >= mesh->mNumVertices || !mesh->mVertices)
            return wt_fail(w->error, WITS_ERROR_LEVEL, "mesh '%.100s' uses a vertex that it lacks", mesh->mName.data);
        const double point[3] = {mesh->mVertices[index].x, mesh->mVertices[index].y, mesh->mVertices[index].z};
        wits_vec3 position;
        if (!wt_placement_apply(placement, point, &position))
            return wt_fail(w->error, WITS_ERROR_LEVEL,
                           "mesh '%.100s' has a vertex that is not a number or is over 10,000 km from the origin",
                           mesh->mName.data);
        if (!wt_level_add_corner(w->level, position))
            return wt_fail(w->error, WITS_ERROR_MEMORY, "out of memory");
    }
    return wt_level_end_face(w->level) ? WITS_OK : wt_fail(w->error, WITS_ERROR_MEMORY, "out of memory");
}

static wt_placement place_node(const wt_placement *parent, const struct aiNode *node)
{
    const struct aiMatrix4x4 m = node->mTransformation;
    wt_placement own = {{{m.a1, m.a2, m.a3, m.a4}, {m.b1, m.b2, m.b3, m.b4}, {m.c1, m.c2, m.c3, m.c4}}};
    return wt_placement_join(parent, &own);
}

static wits_result add_node(const walk *w, const struct aiNode *node, const wt_placement *placement)
{
    wits_result result = WITS_OK;
    for (unsigned i = 0; i < node->mNumMeshes && !json_object_get(w->skipped, node->mName.data); i++) {
        if (node->mMeshes[i] >= w->scene->mNumMeshes)
            return wt_fail(w->error, WITS_ERROR_LEVEL, "node '%.100s' uses a missing mesh", node->mName.data);
        const struct aiMesh *mesh = w->scene->mMeshes[node->mMeshes[i]];
        for (unsigned j = 0; j < mesh->mNumFaces && result == WITS_OK; j++)
            if (mesh->mFaces[j].mNumIndices >= 3)
                result = add_face(w, mesh, &mesh->mFaces[j], placement);
    }
    for (unsigned i = 0; i < node->mNumChildren && result == WITS_OK; i++) {
        wt_placement child = place_node(placement, node->mChildren[i]);
        result = add_node(w, node->mChildren[i], &child);
    }
    return result;
}

/* It stops soon after the limit, since a small file can repeat a large mesh without end. */
static uint64_t count_triangles(const walk *w, const struct aiNode *node, uint64_t count)
{
    for (unsigned i = 0; i < node->mNumMeshes && !json_object_get(w->skipped, node->mName.data); i++) {
        const struct aiMesh *mesh =
            node->mMeshes[i] < w->scene->mNumMeshes ? w->scene->mMeshes[node->mMeshes[i]] : NULL;
        for (unsigned j = 0; mesh && j < mesh->mNumFaces && count <= WT_MOST_TRIANGLES; j++)
            count += mesh->mFaces[j].mNumIndices > 2 ? mesh->mFaces[j].mNumIndices - 2 : 0;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count = count_triangles(w, node->mChildren[i], count);
    return count;
}

static double setting(const struct aiScene *scene, const char *key, double otherwise)
{
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        if (strcmp(settings->mKeys[i].data, key) != 0)
            continue;
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return otherwise;
}

/* The root's own matrix is left out: FBX gives it none, and only some versions of assimp put these settings there. */
static wt_placement place_fbx(const struct aiScene *scene, const wits_import_def *def)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double unit = def->unit > 0 ? def->unit : setting(scene, "UnitScaleFactor", 100) / 100;
    if (def->up != WITS_AXIS_AUTO)
        return wt_placement_of_file(def->up, unit);
    wt_placement stated = {{{0}}};
    unsigned used = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (setting(scene, keys[row][0], row) == column) {
                stated.rows[row][column] = setting(scene, keys[row][1], 1) < 0 ? -unit : unit;
                used |= 1U << column;
            }
    /* Some exporters state the up axis and leave the others at values that clash with it. */
    if (used != 7)
        return wt_placement_of_file(setting(scene, "UpAxis", 1) == 2 ? WITS_AXIS_Z : WITS_AXIS_Y, unit);
    return stated;
}

static wt_placement place_gltf(const struct aiScene *scene, const wits_import_def *def)
{
    wt_placement file = wt_placement_of_file(def->up, def->unit);
    return place_node(&file, scene->mRootNode);
}

static wits_result read_scene(const wt_level_file *file, const json_t *skipped,
                              wt_placement (*place)(const struct aiScene *, const wits_import_def *), wits_level *level,
                              wits_error *error)
{
    wt_scene *scene = wt_scene_read(file->def->path, file->bytes, file->size, error);
    if (!scene)
        return WITS_ERROR_LEVEL;
    const walk w = {wt_scene_contents(scene), level, error, skipped};
    const struct aiNode *root = w.scene->mRootNode;
    wits_result result = root ? wt_check_triangle_count(count_triangles(&w, root, 0), error) : WITS_OK;
    if (root && result == WITS_OK)
        result = add_node(&w, root, (wt_placement[]){place(w.scene, file->def)});
    wt_scene_destroy(scene);
    return result;
}

wits_result wt_read_gltf(const wt_level_file *file, wits_level *level, wits_error *error)
{
    json_t *document = wt_open_gltf(file, error);
    if (!document)
        return WITS_ERROR_LEVEL;
    json_t *skipped = file->def->no_markers ? json_object() : wt_marker_names(document);
    const uint64_t least_triangles = wt_gltf_triangles(document, wt_gltf_roots(document), skipped);
    json_decref(document);
    const wits_result result = skipped ? read_scene(file, skipped, place_gltf, level, error)
                                       : wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
    json_decref(skipped);
    /* assimp drops such triangles, which would leave holes in walls. */
    if (result == WITS_OK && wits_level_triangles(level).triangle_count < least_triangles)
        return wt_fail(error, WITS_ERROR_LEVEL, "some triangles use vertices that their mesh lacks");
    return result;
}

wits_result wt_read_fbx(const wt_level_file *file, wits_level *level, wits_error *error)
{
    if (strncmp(file->bytes, "Kaydara FBX Binary", 18) != 0 && !strstr(file->bytes, "FBXHeaderExtension"))
        return wt_fail(error, WITS_ERROR_LEVEL, "this is named .fbx, but is not an FBX file");
    return read_scene(file, NULL, place_fbx, level, error);
}
