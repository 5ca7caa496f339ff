/* The first byte picks OBJ, Tiled or a grid. After a zero comes the second file: a tileset, or the grid's queries. */
#include "fuzz/fuzz.h"

#include "cli/grid_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    OBJ,
    TILED,
    GRID,
    KINDS
};

#define SEED(kind, text) fuzz_seed_kind(kind, text, sizeof(text) - 1)
#define SHAPE "orientation='orthogonal' width='4' height='2' tilewidth='32' tileheight='32'"
#define XML_MAP(data)                                                                                                  \
    "<map " SHAPE "><tileset firstgid='1' source='second'/><group><layer name='walls'>" data "</layer></group></map>"  \
    "\0<tileset name='ground' tilecount='4'><tile id='1'><properties><property name='blocks' value='both'/>"           \
    "</properties></tile></tileset>"

void sow_maps(void)
{
    SEED(OBJ,
         "# a floor\no floor\nv -3 0 -3\nv -3 0 3\nv 3 0 3\nv 0.5 0 0 1\nv 3 0 -3e0\nvn 0 1 0\nf 1//1 2 3 \\\n4 5\n"
         "v 1 2 1\nf -1/1/1 -2 -3\r\n");
    SEED(TILED, XML_MAP("<data encoding='csv'>1,2,3,0,\n2147483650,1610612739,4,1</data>"));
    SEED(TILED, XML_MAP("<data encoding='base64'>AQAAAAIAAAADAAAAAAAAAAIAAIADAABgBAAAAAEAAAA=</data>"));
    SEED(TILED, XML_MAP("<data encoding='base64' compression='zlib'>eJxjZGBgYAJiZgYIALIbgOwEFiCbEYgBCwgA8Q==</data>"));
    SEED(TILED, "{\"orientation\": \"orthogonal\", \"width\": 2, \"height\": 2, \"tilewidth\": 8, \"tileheight\": 8, "
                "\"tilesets\": [{\"firstgid\": 1, \"tilecount\": 2}], \"layers\": [{\"type\": \"tilelayer\", \"data\": "
                "[0, 1, 0, 0], \"properties\": [{\"name\": \"blocks\", \"value\": \"walking\"}]}]}");
    SEED(GRID, "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.T.@.\n...@.\n"
               "\0version 1\n0\ta.map\t5\t3\t0\t0\t2\t0\t6\n0\ta.map\t5\t3\t0\t0\t4\t0\t0\n");
}

/* Baking is slow in proportion to the area, so only a small level is baked. */
static bool is_small(const wits_level *level)
{
    const wits_triangles triangles = wits_level_triangles(level);
    for (uint32_t i = 0; i < triangles.vertex_count; i++)
        if (fabsf(triangles.vertices[i].x) > 10 || fabsf(triangles.vertices[i].z) > 10)
            return false;
    return true;
}

static bool cook_and_walk(const char *level)
{
    char yaml[300];
    snprintf(yaml, sizeof yaml,
             "level: {%s}\narchetypes: {a: {move: {speed: 9}, senses: [sight], brain: wander}}\n"
             "cast: {a: {archetype: a, at: [0.5, 0, 0.5], count: 2}}",
             level);
    wits_pack *pack = fuzz_pack(yaml);
    if (pack)
        fuzz_play(pack);
    wits_pack_destroy(pack);
    return pack != NULL;
}

static bool try_obj(void)
{
    wits_import_def def;
    wits_import_defaults(&def, sizeof def);
    def.path = "first.obj";
    wits_error error = {0};
    wits_level *level = wits_level_import(&def, &error);
    fuzz_require(level || error.message[0]);
    const bool accepted = level && (!is_small(level) || cook_and_walk("file: first.obj"));
    wits_level_destroy(level);
    return accepted;
}

static bool try_grid(void)
{
    static const cli_option options[] = {{"scen", CLI_TEXT}, {0}};
    static const cli_command command = {"path", .options = options};
    return cli_answer_grid(&(cli_arguments){&command, &(cli_value){"second"}, (const char *[]){"first.map"}, 1}) ==
           CLI_DONE;
}

bool fuzz_maps(char *input, size_t size)
{
    static const char *const names[KINDS] = {"first.obj", "first.tmx", "first.map"};
    if (size == 0)
        return false;
    const uint32_t kind = (uint8_t)input[0] % KINDS;
    const size_t first = kind == OBJ ? size - 1 : strlen(input + 1), both = 1 + first + (1 + first < size);
    fuzz_write(names[kind], input + 1, first);
    fuzz_write("second", input + both, size - both);
    return kind == OBJ ? try_obj() : kind == TILED ? cook_and_walk("tiled: first.tmx") : try_grid();
}
