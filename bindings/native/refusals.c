/* Takes the place of cook's readers of glTF, FBX and Tiled, whose libraries are too large to carry in a binding. */
#include "compile/cook.h"
#include "compile/ground.h"
#include "core/error.h"
#include "import/markers.h"
#include "import/tiled.h"

#include <stdlib.h>

static wits_result refuse(const char *format, wits_error *error)
{
    return wt_fail(error, WITS_ERROR_LEVEL, "the bindings cannot read %s; make a pack with 'wits cook' and load that",
                   format);
}

wits_result wt_read_gltf(const wt_level_file *file, wits_level *level, wits_error *error)
{
    (void)file, (void)level;
    return refuse("glTF", error);
}

wits_result wt_read_fbx(const wt_level_file *file, wits_level *level, wits_error *error)
{
    (void)file, (void)level;
    return refuse("FBX", error);
}

bool wt_tiled_read(wt_tiled *map, const char *path)
{
    (void)path;
    *map = (wt_tiled){0};
    refuse("Tiled maps", &map->error);
    return false;
}

/* Markers come only from glTF, so there are none. */

json_t *wt_open_gltf(const wt_level_file *file, wits_error *error)
{
    (void)file;
    refuse("glTF", error);
    return NULL;
}

bool wt_list_nodes(wt_node_marks *marks, const wits_import_def *def)
{
    (void)marks, (void)def;
    return true;
}

void wt_node_marks_destroy(wt_node_marks *marks)
{
    free(marks);
}

void wt_import_markers(wt_cook *cook, wt_doc *root)
{
    (void)cook, (void)root;
}
