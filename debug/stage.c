/* What a picture of a world is drawn on: the level, the navmesh, a board or a tile map, and cover. */
#include "debug/decoder.h"
#include "debug/json.h"
#include "debug/tracer.h"
#include "wits/movement.h"
#include "wits/tactics.h"
#include "wits/tilemap.h"
#include "wits/turns.h"

#include <stdlib.h>

enum {
    MOST_COVERS = 20000,
    MOST_WALLS = 50000
};

static json_t *board_json(const wits_world *world)
{
    wits_board_def def;
    wits_board_defaults(&def, sizeof def);
    wits_board *board = wits_get_board(world, &def) == WITS_OK ? wits_board_create(&def, NULL) : NULL;
    if (!board)
        return json_null();
    json_t *cells = json_array();
    const wits_pack *pack = wits_world_get_info(world).pack;
    for (uint32_t i = 0; def.cells && i < def.width * def.height; i++)
        json_array_append_new(cells, json_pack("{sososo}", "at", wd_json_spot(wits_board_position(board, i)), "terrain",
                                               wd_json_text(wits_pack_text(pack, def.cells[i].terrain)), "cost",
                                               wd_json_measure(def.cells[i].cost)));
    wits_board_destroy(board);
    return json_pack("{sisoso}", "sides", def.kind == WITS_BOARD_HEX ? 6 : 4, "spacing", wd_json_measure(def.spacing),
                     "cells", cells);
}

/* Each run of a tile map's row that blocks something, as two corners and a wits_blocking. */
static json_t *walls_json(const wits_world *world)
{
    json_t *walls = json_array();
    wits_tilemap map;
    wits_tilemap_defaults(&map, sizeof map);
    if (wits_get_tilemap(world, &map) != WITS_OK)
        return walls;
    for (int32_t row = 0; row < (int32_t)map.height; row++)
        for (int32_t first = 0, end = 0; first < (int32_t)map.width && json_array_size(walls) < MOST_WALLS;
             first = end) {
            const uint32_t blocks = wits_tilemap_at(world, first, row);
            while (end < (int32_t)map.width && wits_tilemap_at(world, end, row) == blocks)
                end++;
            const wits_pixels from = {(float)first * map.cell_pixels, (float)row * map.cell_pixels};
            const wits_pixels to = {(float)end * map.cell_pixels, from.y + map.cell_pixels};
            if (blocks != WITS_BLOCKS_NOTHING)
                json_array_append_new(walls, json_pack("[ooi]", wd_json_spot(wits_from_pixels(world, from)),
                                                       wd_json_spot(wits_from_pixels(world, to)), (int)blocks));
        }
    return walls;
}

/* Those of the first archetype to have any, as where to hide, the heading of what hides, and a wits_cover_kind. */
static json_t *covers_json(const wits_world *world, json_t *scenery)
{
    const wits_pack *pack = wits_world_get_info(world).pack;
    json_t *list = json_array();
    wits_cover *covers = malloc(MOST_COVERS * sizeof *covers);
    uint32_t count = 0;
    wits_entity_info info;
    wits_name tried = 0;
    for (wits_entity e = wits_next_entity(world, 0); e && count == 0; e = wits_next_entity(world, e)) {
        if (wits_get_info(world, e, &info) != WITS_OK || info.archetype == tried)
            continue;
        const char *archetype = wits_pack_text(pack, tried = info.archetype);
        count = covers ? wits_get_covers(world, archetype, 0, covers, MOST_COVERS) : 0;
        if (wits_pack_polygons(pack, archetype).polygon_count > 0 && (count > 0 || !json_object_get(scenery, "walker")))
            json_object_set_new(scenery, "walker", wd_json_text(archetype));
    }
    for (uint32_t i = 0; i < count && i < MOST_COVERS; i++)
        json_array_append_new(list, json_pack("[ooi]", wd_json_spot(covers[i].hide),
                                              wd_json_measure(wits_direction_heading(covers[i].facing)),
                                              (int)covers[i].kind));
    free(covers);
    return list;
}

json_t *wd_scenery_json(const wits_world *world)
{
    json_t *scenery = json_pack("{sososo}", "board", board_json(world), "walls", walls_json(world), "origin",
                                wd_json_spot(wits_get_origin(world)));
    json_object_set_new(scenery, "covers", covers_json(world, scenery));
    float water;
    if (wits_get_water_level(world, &water))
        json_object_set_new(scenery, "water", wd_json_measure(water));
    return scenery;
}

static json_t *faces_json(const wits_vec3 *vertices, const uint32_t *corners, const uint32_t *counts, uint32_t count,
                          wits_vec3 origin)
{
    json_t *faces = json_array();
    for (uint32_t i = 0; i < count; i++) {
        json_t *face = json_array();
        for (uint32_t left = counts ? counts[i] : 3; left > 0; left--) {
            const wits_vec3 p = vertices[*corners++];
            json_array_append_new(face, wd_json_spot((wits_vec3){p.x - origin.x, p.y - origin.y, p.z - origin.z}));
        }
        json_array_append_new(faces, face);
    }
    return faces;
}

json_t *wd_stage_json(const wits_pack *pack, const json_t *scenery)
{
    const wits_triangles level = wits_pack_triangles(pack);
    const wits_vec3 origin = wd_point_in(scenery, "origin");
    wits_polygons mesh = wits_pack_polygons(pack, wd_text_in(scenery, "walker"));
    wits_cast_info entry;
    for (uint32_t i = 0; mesh.polygon_count == 0 && wits_pack_cast(pack, i, &entry); i++)
        mesh = wits_pack_polygons(pack, wits_pack_text(pack, entry.archetype));
    return json_pack("{sososO?sO?sO?sO?}", "level",
                     faces_json(level.vertices, level.indices, NULL, level.triangle_count, origin), "navmesh",
                     faces_json(mesh.vertices, mesh.corners, mesh.corner_counts, mesh.polygon_count, origin), "board",
                     json_object_get(scenery, "board"), "walls", json_object_get(scenery, "walls"), "covers",
                     json_object_get(scenery, "covers"), "water", json_object_get(scenery, "water"));
}
