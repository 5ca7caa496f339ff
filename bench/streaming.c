/* The same changes in a world and in one ten times as large. The peer is the smaller, and the aim is its speed,
 * to within a tenth for noise and caches. */
#include "bench.h"
#include "wits/cook.h"
#include "wits/wits.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 16,   /* metres across a chunk, and cells across a room */
    ROWS = 10,   /* of chunks or rooms; the columns are as many, or ten times as many */
    SQUARES = 8, /* of navmesh across a chunk */
    PILLARS = 4,
    COVERS = 4 * PILLARS,
    CHANGES = 8 /* in a round */
};

typedef struct land {
    wits_world *world;
    int columns;
    bool doors;
    wits_handle *chunks;
} land;

static wits_vec3 pillar_at(int column, int row, int pillar)
{
    return (wits_vec3){(float)(SIDE * column + 5 + 6 * (pillar & 1)), 0, (float)(SIDE * row + 5 + 3 * (pillar & 2))};
}

static wits_fixture box_of(wits_fixture_kind kind, wits_vec3 position, wits_vec3 half_size)
{
    wits_fixture fixture;
    wits_fixture_defaults(&fixture, sizeof fixture);
    fixture.kind = kind;
    fixture.position = position;
    fixture.half_size = half_size;
    return fixture;
}

/* A floor with four pillars, their cover, a room, and perhaps a shut door that cuts the floor and links it. */
static wits_handle attach(const land *l, int column, int row)
{
    wits_vec3 vertices[(SQUARES + 1) * (SQUARES + 1)];
    uint32_t corners[4 * SQUARES * SQUARES], counts[SQUARES * SQUARES], count = 0;
    for (int z = 0; z <= SQUARES; z++)
        for (int x = 0; x <= SQUARES; x++) {
            const uint32_t at = (uint32_t)(z * (SQUARES + 1) + x);
            vertices[at] = (wits_vec3){(float)(SIDE * column + 2 * x), 0, (float)(SIDE * row + 2 * z)};
            if (x == SQUARES || z == SQUARES || (x % 3 == 2 && z % 3 == 2))
                continue;
            memcpy(corners + (size_t)4 * count, (uint32_t[]){at, at + 1, at + SQUARES + 2, at + SQUARES + 1},
                   4 * sizeof at);
            counts[count++] = 4;
        }
    wits_tile tile;
    wits_tile_defaults(&tile, sizeof tile);
    tile.polygons = (wits_polygons){vertices, corners, counts, NULL, NULL, sizeof vertices / sizeof *vertices, count};
    wits_fixture fixtures[PILLARS + 2];
    wits_cover covers[COVERS];
    for (int i = 0; i < PILLARS; i++)
        fixtures[i] = box_of(WITS_FIXTURE_OCCLUDER, pillar_at(column, row, i), (wits_vec3){0.6f, 2, 0.6f});
    for (int i = 0; i < COVERS; i++) {
        const wits_vec3 at = pillar_at(column, row, i / 4),
                        way = {(float)((i % 4 == 0) - (i % 4 == 1)), 0, (float)((i % 4 == 2) - (i % 4 == 3))};
        const wits_vec3 hide = {at.x - way.x, 0, at.z - way.z};
        covers[i] = (wits_cover){0, hide, hide, way, WITS_COVER_CROUCH};
    }
    const wits_vec3 middle = {SIDE * ((float)column + 0.5f), 1, SIDE * ((float)row + 0.5f)};
    fixtures[PILLARS] = box_of(WITS_FIXTURE_ROOM, middle, (wits_vec3){SIDE / 2.0f, 2, SIDE / 2.0f});
    fixtures[PILLARS + 1] = box_of(WITS_FIXTURE_PORTAL, middle, (wits_vec3){0.6f, 1, 0.1f});
    fixtures[PILLARS + 1].blocks = 1;
    fixtures[PILLARS + 1].way = wits_name_of("door");
    return wits_attach_chunk(
        l->world, &(wits_chunk){sizeof(wits_chunk), 1, PILLARS + 1 + l->doors, COVERS, 0, &tile, fixtures, covers});
}

/* The chunks that come and go are in the middle, each with eight neighbours. */
static int column_of(const land *l, int change)
{
    return l->columns / 2 - 4 + 2 * (change % 4);
}

static int row_of(int change)
{
    return 3 + 2 * (change / 4);
}

static wits_handle *handle_of(const land *l, int change)
{
    return &l->chunks[row_of(change) * l->columns + column_of(l, change)];
}

/* These two skip the chunks that are already as they should be. */
static uint64_t attach_some(void *context)
{
    const land *l = context;
    uint64_t done = 0;
    for (int i = 0; i < CHANGES; i++)
        if (!*handle_of(l, i)) {
            *handle_of(l, i) = attach(l, column_of(l, i), row_of(i));
            done += *handle_of(l, i) != 0;
        }
    return done;
}

static uint64_t detach_some(void *context)
{
    const land *l = context;
    uint64_t done = 0;
    for (int i = 0; i < CHANGES; i++) {
        done += wits_detach_chunk(l->world, *handle_of(l, i)) == WITS_OK;
        *handle_of(l, i) = 0;
    }
    return done;
}

static void before_attaching(void *context)
{
    detach_some(context);
    wits_step(((land *)context)->world, 0.03);
}

static void before_detaching(void *context)
{
    attach_some(context);
    wits_step(((land *)context)->world, 0.03);
}

static bool lay_chunks(land *l)
{
    l->chunks = calloc((size_t)l->columns * ROWS, sizeof *l->chunks);
    bool ok = l->chunks != NULL;
    for (int i = 0; ok && i < l->columns * ROWS; i++) {
        l->chunks[i] = attach(l, i % l->columns, i / l->columns);
        ok = l->chunks[i] != 0;
    }
    return ok;
}

/* Rooms with a doorway in each wall, and some rubble. */
static bool lay_cells(land *l)
{
    wits_tilemap map;
    wits_tilemap_defaults(&map, sizeof map);
    map.width = (uint32_t)l->columns * SIDE;
    map.height = ROWS * SIDE;
    uint8_t *cells = calloc(map.width, map.height);
    for (uint32_t i = 0; cells && i < map.width * map.height; i++) {
        const uint32_t x = i % map.width % SIDE, y = i / map.width % SIDE;
        cells[i] = (x == 0 && y != 8) || (y == 0 && x != 8) || (x % 5 == 4 && y % 4 == 3) ? WITS_BLOCKS_BOTH : 0;
    }
    map.cells = cells;
    const bool ok = cells && wits_set_tilemap(l->world, &map) == WITS_OK;
    free(cells);
    return ok;
}

/* Digs a hole in a wall and mends it, then blocks a doorway and clears it. */
static uint64_t edit_cells(void *context)
{
    const land *l = context;
    uint64_t done = 0;
    for (int i = 0; i < CHANGES; i++)
        for (int k = 0; k < 4; k++)
            done += wits_fill_tilemap(l->world, SIDE * column_of(l, i), SIDE * row_of(i) + (k < 2 ? 5 : 8), 1, 1,
                                      k == 1 || k == 2 ? WITS_BLOCKS_BOTH : WITS_BLOCKS_NOTHING) == WITS_OK;
    return done;
}

static void before_editing(void *context)
{
    wits_step(((land *)context)->world, 0.03);
}

static void compare(bench *b, land lands[2], const char *work, uint64_t (*run)(void *), void (*prepare)(void *))
{
    bench_compare(b, &(bench_comparison){work,
                                         "change",
                                         run == edit_cells ? 4 * CHANGES : CHANGES,
                                         0.9,
                                         {"ten times the world", run, &lands[1], prepare},
                                         {"the small world", run, &lands[0], prepare}});
}

static void measure(bench *b, const wits_pack *pack, bool (*lay)(land *), bool doors)
{
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    land lands[2] = {{wits_world_create(&def, NULL), ROWS, doors},
                     {wits_world_create(&def, NULL), (b->quick ? 2 : 10) * ROWS, doors}};
    if (!lands[0].world || !lands[1].world || !lay(&lands[0]) || !lay(&lands[1])) {
        bench_fail(b, "cannot make the worlds");
    } else if (lay == lay_cells) {
        compare(b, lands, "change a cell", edit_cells, before_editing);
    } else {
        compare(b, lands, doors ? "attach a chunk with a door" : "attach a chunk", attach_some, before_attaching);
        compare(b, lands, doors ? "detach a chunk with a door" : "detach a chunk", detach_some, before_detaching);
    }
    for (int i = 0; i < 2; i++) {
        wits_world_destroy(lands[i].world);
        free(lands[i].chunks);
    }
}

void bench_streaming(bench *b)
{
    wits_error error;
    wits_pack *pack = wits_cook_file(WITS_ROOT "/bench/streaming.yaml", &error);
    if (!pack) {
        bench_fail(b, "%s", error.message);
        return;
    }
    measure(b, pack, lay_cells, false);
    measure(b, pack, lay_chunks, false);
    measure(b, pack, lay_chunks, true);
    wits_pack_destroy(pack);
}
