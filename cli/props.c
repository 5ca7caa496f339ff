#include "cli/props.h"

#include "wits/tilemap.h"

#include <math.h>
#include <stdlib.h>

static cli_prop prop_of(const wits_pack *pack, const wits_fixture *f, cli_prop_kind kind)
{
    /* What hangs belongs to the floor under it. */
    float floor = f->position.y - f->half_size.y;
    wits_hit hit;
    if (f->radius > 0 && kind == CLI_PROP_ENCOUNTER)
        floor -= f->radius;
    else if (f->radius > 0 && wits_geometry_cast(wits_pack_geometry(pack), f->position,
                                                 (wits_vec3){f->position.x, floor - 100, f->position.z}, &hit))
        floor = hit.point.y;
    const wits_vec3 way = {f->end.x - f->position.x, 0, f->end.z - f->position.z};
    const wits_name label = f->material ? f->material : f->way;
    if (kind == CLI_PROP_LINK)
        return (cli_prop){kind,      {f->position.x + way.x / 2, floor, f->position.z + way.z / 2},
                          way,       {0, 0, hypotf(way.x, way.z) / 2},
                          0,         wits_pack_text(pack, label),
                          !f->active};
    return (cli_prop){kind,      {f->position.x, floor, f->position.z},      f->forward, f->half_size,
                      f->radius, label ? wits_pack_text(pack, label) : NULL, !f->active};
}

/* Whether a row has a run of one kind of cell from exactly one column up to another. */
static bool is_run(const wits_world *world, const wits_tilemap *map, int32_t row, int32_t first, int32_t end,
                   uint32_t blocks)
{
    bool same = row >= 0 && row < (int32_t)map->height;
    for (int32_t x = first > 0 ? first - 1 : 0; same && x <= end && x < (int32_t)map->width; x++)
        same = (wits_tilemap_at(world, x, row) == blocks) == (x >= first && x < end);
    return same;
}

/* A box for each stack of such runs. */
static uint32_t list_cells(const wits_world *world, cli_prop props[CLI_MOST_PROPS])
{
    wits_tilemap map;
    wits_tilemap_defaults(&map, sizeof map);
    uint32_t count = 0;
    const int32_t rows = wits_get_tilemap(world, &map) == WITS_OK ? (int32_t)map.height : 0;
    for (int32_t row = 0; row < rows; row++)
        for (int32_t first = 0, end = 0; first < (int32_t)map.width && count < CLI_MOST_PROPS; first = end) {
            const uint32_t blocks = wits_tilemap_at(world, first, row);
            while (end < (int32_t)map.width && wits_tilemap_at(world, end, row) == blocks)
                end++;
            if (blocks == WITS_BLOCKS_NOTHING || is_run(world, &map, row - 1, first, end, blocks))
                continue;
            int32_t below = row + 1;
            while (is_run(world, &map, below, first, end, blocks))
                below++;
            const float half = map.cell_size / 2;
            props[count++] = (cli_prop){
                blocks & WITS_BLOCKS_SIGHT ? CLI_PROP_OCCLUDER : CLI_PROP_OBSTACLE,
                {map.origin.x + half * (float)(first + end), map.origin.y, map.origin.z + half * (float)(row + below)},
                {0, 0, 1},
                {half * (float)(end - first), 1, half * (float)(below - row)}};
        }
    return count;
}

uint32_t cli_list_props(const wits_world *world, cli_prop props[CLI_MOST_PROPS])
{
    static const uint32_t kinds[][2] = {
        {WITS_FIXTURE_AREA, CLI_PROP_AREA},     {WITS_FIXTURE_OBSTACLE, CLI_PROP_OBSTACLE},
        {WITS_FIXTURE_LINK, CLI_PROP_LINK},     {WITS_FIXTURE_OCCLUDER, CLI_PROP_OCCLUDER},
        {WITS_FIXTURE_PORTAL, CLI_PROP_DOOR},   {WITS_FIXTURE_MIRROR, CLI_PROP_MIRROR},
        {WITS_FIXTURE_LIGHT, CLI_PROP_LAMP},    {WITS_FIXTURE_NOISE, CLI_PROP_NOISE},
        {WITS_FIXTURE_OBJECT, CLI_PROP_OBJECT}, {WITS_FIXTURE_ENCOUNTER, CLI_PROP_ENCOUNTER}};
    wits_fixture f;
    wits_fixture_defaults(&f, sizeof f);
    uint32_t count = list_cells(world, props);
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++)
        for (wits_handle h = wits_next_fixture(world, 0); h && count < CLI_MOST_PROPS; h = wits_next_fixture(world, h))
            if (wits_get_fixture(world, h, &f) == WITS_OK && f.kind == kinds[k][0] && !f.owner && !f.frame)
                props[count++] = prop_of(wits_world_get_info(world).pack, &f, (cli_prop_kind)kinds[k][1]);
    return count;
}

wits_cover *cli_list_covers(const wits_world *world, const char *archetype, uint32_t *count)
{
    const uint32_t wanted = wits_get_covers(world, archetype, 0, NULL, 0);
    wits_cover *covers = calloc((size_t)wanted + 1, sizeof *covers);
    *count = covers ? wits_get_covers(world, archetype, 0, covers, wanted) : 0;
    return covers;
}
