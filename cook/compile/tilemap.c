/* A level that is a map of the Tiled editor. */
#include "nav/tilemap.h"

#include "compile/ground.h"
#include "data/include.h"
#include "import/tiled.h"

#include <stdlib.h>

static void report(wt_cook *cook, const wt_doc *file, const wt_tiled *map)
{
    wt_context *context = &cook->context;
    const wits_error *error = &map->error;
    const wits_diagnostic_code code = error->result == WITS_ERROR_FILE ? WITS_DIAGNOSTIC_FILE : WITS_DIAGNOSTIC_LEVEL;
    if (error->line > 0)
        wt_error(context, (wt_source){wt_format(context, "%s", map->file), error->line, error->column}, code, "%s",
                 error->message);
    else if (code == WITS_DIAGNOSTIC_FILE)
        wt_error(context, file->at, code, "%s", error->message);
    else
        wt_error(context, file->at, code, "in %s: %s", map->file, error->message);
}

static void check_cast_stands(wt_cook *cook, const wt_tilemap *map, const uint32_t *words)
{
    const wt_doc *cast = wt_section(cook, "cast");
    for (uint32_t i = 0; i < wt_doc_count(cast); i++) {
        const wt_kind *kind = wt_kind_of_cast(cook, cast->items[i]);
        const wt_doc *at = wt_doc_get(cast->items[i], "at");
        const wits_vec3 point = wt_doc_point(at);
        if (at && kind && wt_walks(cook, kind) && !wt_doc_entry(cast->items[i], "frame") &&
            (wt_tilemap_cell_at(map, words, point) & WITS_BLOCKS_WALKING))
            wt_warning(&cook->context, at->at, WITS_DIAGNOSTIC_LEVEL,
                       "'%s' starts off the tile map, or in a cell that blocks walking", cast->items[i]->key);
    }
}

void wt_compile_tilemap(wt_cook *cook, const wt_doc *level)
{
    const wt_doc *file = wt_doc_get(level, "tiled"), *size = wt_doc_get(level, "cell_size");
    if (size && !wt_doc_entry(level, "tiled"))
        wt_error(&cook->context, size->key_at, WITS_DIAGNOSTIC_MISSING, "'cell_size' needs 'tiled'");
    if (!file)
        return;
    if (cook->tables.count.triangle_indices > 0 || wt_doc_get(level, "navmesh"))
        wt_error(&cook->context, file->key_at, WITS_DIAGNOSTIC_LEVEL,
                 "a level is either a tile map, or made of files and shapes; fixtures go with both");
    wt_tiled read;
    if (!wt_tiled_read(&read, wt_path_from(&cook->context, file))) {
        free(read.cells);
        report(cook, file, &read);
        return;
    }
    const wt_tilemap map = {read.width, read.height, wt_doc_number(size, 1), (float)read.tile_pixels};
    uint32_t *words = wt_new(&cook->context, wt_tilemap_words(&map), sizeof *words), any = 0;
    for (uint32_t i = 0; i < map.width * map.height; i++) {
        wt_tilemap_put(words, i, read.cells[i]);
        any |= read.cells[i];
    }
    free(read.cells);
    if (wt_tilemap_fault(&map)) {
        wt_error(&cook->context, size ? size->at : file->at, WITS_DIAGNOSTIC_LEVEL, "%s", wt_tilemap_fault(&map));
        return;
    }
    if (!any)
        wt_warning(
            &cook->context, file->at, WITS_DIAGNOSTIC_LEVEL,
            "nothing in this map blocks; give its walls, or their layer, the property 'blocks' with the value 'both'");
    wt_append_records(cook, WT_TABLE_tilemaps, &map, 1);
    wt_append_records(cook, WT_TABLE_tilemap_words, words, wt_tilemap_words(&map));
    check_cast_stands(cook, &map, words);
}
