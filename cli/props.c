#include "cli/props.h"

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
    uint32_t count = 0;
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
