/* A cell blocks whatever any of its tiles, or their layers, say in a property called "blocks". */
#include "import/tiled.h"

#include "core/error.h"
#include "core/memory.h"
#include "nav/tilemap.h"
#include "wits/files.h"
#include "wits/spelling.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 1 << 29,
    MOST_TILES = 1 << 24,
    TILE_BITS = 0x0fffffff, /* the rest flip or turn it */
    KNOWN = 4               /* beside a wits_blocking: some tileset has the tile */
};

typedef struct reader {
    wt_tiled *map;
    const char *path;
    uint8_t *kinds; /* by tile number */
    uint32_t kind_room;
    uint32_t *tiles; /* of one layer */
} reader;

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* 0 unless it is a number from 0 to MOST_TILES. */
static uint32_t number_at(const json_t *object, const char *key)
{
    const json_int_t number = json_integer_value(json_object_get(object, key));
    return number >= 0 && number <= MOST_TILES ? (uint32_t)number : 0;
}

static bool refuse(reader *r, const json_t *at, const char *format, ...) WT_PRINTF(3, 4);

static bool refuse(reader *r, const json_t *at, const char *format, ...)
{
    wits_error *error = &r->map->error;
    *error =
        (wits_error){.result = WITS_ERROR_LEVEL, .line = number_at(at, "@line"), .column = number_at(at, "@column")};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

/* Of the file that `map->file` names. */
static json_t *parse(wt_tiled *map)
{
    size_t size;
    char *bytes = wits_read_file(map->file, MOST_BYTES, &size, &map->error);
    if (!bytes)
        return NULL;
    if ((uint8_t)bytes[0] >= 0xfe) {
        wt_fail(&map->error, WITS_ERROR_LEVEL, "this is UTF-16 text; save it as UTF-8");
        free(bytes);
        return NULL;
    }
    const size_t mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t fault;
    const bool is_xml = bytes[mark + strspn(bytes + mark, " \t\r\n")] == '<';
    json_t *root = is_xml ? wt_tiled_from_xml(bytes, size, &map->error)
                          : json_loadb(bytes + mark, size - mark, JSON_REJECT_DUPLICATES, &fault);
    if (!root && !is_xml) {
        wt_fail(&map->error, WITS_ERROR_LEVEL, "this is neither XML nor sound JSON: %s", fault.text);
        map->error.line = fault.line > 0 ? (uint32_t)fault.line : 1;
        map->error.column = fault.column > 0 ? (uint32_t)fault.column : 1;
    }
    free(bytes);
    return root;
}

/* Adds to `blocks` what a tile's or a layer's property says. `owner` names it. */
static bool read_property(reader *r, const json_t *object, const char *owner, uint32_t *blocks)
{
    static const char *const words[] = {"nothing", "walking", "sight", "both"};
    const json_t *properties = json_object_get(object, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        wits_nearest nearest = {text_at(property, "name")};
        wits_nearest_offer(&nearest, "blocks");
        if (nearest.best && nearest.distance == 0 && strcmp(nearest.typed, "blocks") != 0)
            return refuse(r, property, "write the property '%s' of %s in lower case", nearest.typed, owner);
        if (strcmp(nearest.typed, "blocks") != 0)
            continue;
        uint32_t word = 0;
        while (word < WT_COUNT(words) && strcmp(text_at(property, "value"), words[word]) != 0)
            word++;
        if (word == WT_COUNT(words))
            return refuse(r, property, "the property 'blocks' of %s must be a string: walking, sight, both or nothing",
                          owner);
        *blocks |= word;
    }
    return true;
}

static bool know(reader *r, const json_t *at, uint32_t first, uint32_t count)
{
    if (!wt_reserve(&(wits_allocator){0}, &r->kinds, &r->kind_room, (size_t)first + count, 1))
        return refuse(r, at, "out of memory");
    for (uint32_t i = first; i < first + count; i++)
        r->kinds[i] |= KNOWN;
    return true;
}

/* A collection of images may have tiles beyond its count. */
static bool read_tiles(reader *r, const json_t *tileset, uint32_t first)
{
    const json_t *tiles = json_object_get(tileset, "tiles");
    if (number_at(tileset, "tilecount") == 0 && json_array_size(tiles) == 0)
        return refuse(r, tileset, "the tileset '%s' has no tiles", text_at(tileset, "name"));
    bool ok = know(r, tileset, first, number_at(tileset, "tilecount"));
    for (size_t i = 0; ok && i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        uint32_t id = number_at(tile, "id"), blocks = 0;
        char owner[128];
        snprintf(owner, sizeof owner, "tile %u of '%.80s'", (unsigned)id, text_at(tileset, "name"));
        ok = know(r, tile, first + id, 1) && read_property(r, tile, owner, &blocks);
        if (ok)
            r->kinds[first + id] |= (uint8_t)blocks;
    }
    return ok;
}

static bool read_tileset(reader *r, const json_t *entry)
{
    const char *source = text_at(entry, "source"), *slash = strrchr(r->path, '/');
    const uint32_t first = number_at(entry, "firstgid");
    if (first == 0)
        return refuse(r, entry, "a tileset needs a 'firstgid' from 1 to %d", MOST_TILES);
    if (!*source)
        return read_tiles(r, entry, first);
    snprintf(r->map->file, WT_TILED_PATH, "%.*s%s", slash && *source != '/' ? (int)(slash + 1 - r->path) : 0, r->path,
             source);
    for (char *c = strchr(r->map->file, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    json_t *tileset = parse(r->map);
    const bool ok = tileset && read_tiles(r, tileset, first);
    json_decref(tileset);
    if (!ok && r->map->error.result != WITS_ERROR_FILE)
        return false;
    snprintf(r->map->file, WT_TILED_PATH, "%s", r->path);
    r->map->error.line = number_at(entry, "@line");
    r->map->error.column = number_at(entry, "@column");
    return ok;
}

static bool read_cells(reader *r, const json_t *layer, const char *owner, uint32_t blocks)
{
    wt_tiled *map = r->map;
    const char *fault = wt_tiled_decode(layer, r->tiles, (size_t)map->width * map->height);
    if (fault)
        return refuse(r, layer, "%s %s", owner, fault);
    for (uint32_t i = 0; i < map->width * map->height; i++) {
        const uint32_t tile = r->tiles[i] & TILE_BITS;
        if (tile == 0)
            continue;
        if (tile >= r->kind_room || !r->kinds[tile])
            return refuse(r, layer, "%s has tile %u in column %u of row %u, but no tileset has that tile", owner,
                          (unsigned)tile, (unsigned)(i % map->width), (unsigned)(i / map->width));
        map->cells[i] |= (uint8_t)((r->kinds[tile] | blocks) & WITS_BLOCKS_BOTH);
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): both parsers limit the depth of groups */
static bool read_layers(reader *r, const json_t *group, uint32_t inherited)
{
    const json_t *layers = json_object_get(group, "layers");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        const bool has_tiles = strcmp(text_at(layer, "type"), "tilelayer") == 0;
        uint32_t blocks = inherited;
        char owner[100];
        snprintf(owner, sizeof owner, "the layer '%.80s'", text_at(layer, "name"));
        ok = read_property(r, layer, owner, &blocks) &&
             (has_tiles ? read_cells(r, layer, owner, blocks) : read_layers(r, layer, blocks));
    }
    return ok;
}

static bool read_map(reader *r, const json_t *root)
{
    wt_tiled *map = r->map;
    map->width = number_at(root, "width");
    map->height = number_at(root, "height");
    map->tile_pixels = number_at(root, "tilewidth");
    if (!*text_at(root, "orientation"))
        return refuse(r, root, "this is not a map of the Tiled editor");
    if (strcmp(text_at(root, "orientation"), "orthogonal") != 0)
        return refuse(r, root, "the map is %.40s, and only orthogonal ones can be read", text_at(root, "orientation"));
    if (json_is_true(json_object_get(root, "infinite")) || number_at(root, "infinite"))
        return refuse(r, root, "the map is infinite; turn that off in Tiled's map properties");
    if (map->tile_pixels == 0 || map->tile_pixels != number_at(root, "tileheight"))
        return refuse(r, root, "the map's tiles must be square");
    if (map->width - 1 >= WT_MOST_MAP_SIDE || map->height - 1 >= WT_MOST_MAP_SIDE)
        return refuse(r, root, "the map needs from 1 to %d columns and rows", WT_MOST_MAP_SIDE);
    map->cells = calloc(map->width, map->height);
    r->tiles = calloc((size_t)map->width * map->height, sizeof *r->tiles);
    bool ok = (map->cells && r->tiles) || refuse(r, root, "out of memory");
    const json_t *tilesets = json_object_get(root, "tilesets");
    for (size_t i = 0; ok && i < json_array_size(tilesets); i++)
        ok = read_tileset(r, json_array_get(tilesets, i));
    return ok && read_layers(r, root, 0);
}

bool wt_tiled_read(wt_tiled *map, const char *path)
{
    *map = (wt_tiled){0};
    snprintf(map->file, sizeof map->file, "%s", path);
    reader r = {map, path};
    json_t *root = parse(map);
    const bool ok = root && read_map(&r, root);
    json_decref(root);
    free(r.tiles);
    wt_release(&(wits_allocator){0}, r.kinds);
    return ok;
}
