/* Picks the reader for a level file. */
#include "import/import.h"

#include "core/error.h"
#include "core/memory.h"
#include "import/markers.h"
#include "wits/files.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE_LIMIT = 1 << 30
};

typedef struct format {
    const char *extension;
    wits_result (*read)(const wt_level_file *file, wits_level *level, wits_error *error);
} format;

static const format formats[] = {
    {".obj", wt_read_obj},
    {".gltf", wt_read_gltf},
    {".glb", wt_read_gltf},
    {".fbx", wt_read_fbx},
};

/* Files that often stand where a level should be, by their first bytes. */
static const struct {
    const char *start, *message;
} impostors[] = {
    {"version https://git-lfs", "this is a Git LFS pointer, not the level itself; run 'git lfs pull'"},
    {"\x1f\x8b", "this is compressed with gzip; unpack it first"},
    {"\x28\xb5\x2f\xfd", "this is compressed with zstd; unpack it first"},
    {"PK\x03\x04", "this is a zip archive; unpack it first"},
    {"<!DOCTYPE", "this is a web page, not a level; download the raw file"},
    {"\xff\xfe", "this is UTF-16 text; save it as UTF-8"},
    {"\xfe\xff", "this is UTF-16 text; save it as UTF-8"},
};

static const format *format_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    char extension[8] = "";
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof extension; i++)
        extension[i] = (char)tolower((unsigned char)dot[i]);
    for (size_t i = 0; i < WT_COUNT(formats); i++)
        if (strcmp(extension, formats[i].extension) == 0)
            return &formats[i];
    return NULL;
}

static wits_result read_level(const wt_level_file *file, wits_level *level, wits_error *error)
{
    if (file->size == 0)
        return wt_fail(error, WITS_ERROR_LEVEL, "the file is empty");
    for (size_t i = 0; i < WT_COUNT(impostors); i++)
        if (strncmp(file->bytes, impostors[i].start, strlen(impostors[i].start)) == 0)
            return wt_fail(error, WITS_ERROR_LEVEL, "%s", impostors[i].message);
    const format *chosen = format_of(file->def->path);
    if (!chosen)
        return wt_fail(error, WITS_ERROR_LEVEL, "a level's file name must end in .obj, .gltf, .glb or .fbx");
    wits_result result = chosen->read(file, level, error);
    if (result == WITS_OK && wits_level_triangles(level).triangle_count == 0)
        return wt_fail(error, WITS_ERROR_LEVEL, "the level has no faces; export it as meshes, not points or curves");
    return result;
}

static wt_level_file without_byte_order_mark(const wits_import_def *def, const char *bytes, size_t size)
{
    const size_t mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return (wt_level_file){def, bytes + mark, size - mark};
}

wt_node_marks *wt_read_node_marks(const wits_import_def *def)
{
    const format *chosen = format_of(def->path);
    wt_node_marks *marks = calloc(1, sizeof *marks);
    size_t size;
    char *bytes =
        marks && chosen && chosen->read == wt_read_gltf ? wits_read_file(def->path, SIZE_LIMIT, &size, NULL) : NULL;
    if (!bytes)
        return marks;
    marks->document = wt_open_gltf((wt_level_file[]){without_byte_order_mark(def, bytes, size)}, NULL);
    free(bytes);
    if (wt_list_nodes(marks, def))
        return marks;
    wt_node_marks_destroy(marks);
    return NULL;
}

void wits_import_defaults(wits_import_def *def, size_t size)
{
    wits_import_def defaults = {0};
    wt_def_write(def, size, &defaults, sizeof defaults);
}

wits_level *wits_level_import(const wits_import_def *def, wits_error *error)
{
    wits_import_def full = {0};
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    if (!full.path || full.up > WITS_AXIS_Z || !(full.unit >= 0 && full.unit <= FLT_MAX)) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "an import needs a path, a valid up axis and a unit of 0 or more");
        return NULL;
    }
    size_t size;
    char *bytes = wits_read_file(full.path, SIZE_LIMIT, &size, error);
    if (!bytes)
        return NULL;
    const wt_level_file file = without_byte_order_mark(&full, bytes, size);
    wits_level *level = wt_level_create();
    wits_result result = level ? read_level(&file, level, error) : wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
    free(bytes);
    if (result == WITS_OK)
        return level;
    wits_level_destroy(level);
    return NULL;
}
