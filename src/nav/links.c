/* An overlay's links. */
#include "core/error.h"
#include "nav/overlay.h"

#include <string.h>

enum {
    MOST_LINKS = 1 << 24
};

void wt_land_links(wits_overlay *o)
{
    wits_navmesh *mesh = &o->mesh;
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        wt_nav_link *link = &mesh->links[i];
        const uint32_t *bases = link->bases;
        if (link->from == bases[0] && link->to == bases[1] && mesh->polygons[bases[0]].cost > 0 &&
            mesh->polygons[bases[1]].cost > 0)
            continue;
        link->from = wt_nav_piece_at(mesh, bases[0], wt_xz_of(link->def.from));
        link->to = link->from == WT_NONE ? WT_NONE : wt_nav_piece_at(mesh, bases[1], wt_xz_of(link->def.to));
        link->from = link->to == WT_NONE ? WT_NONE : link->from;
    }
}

const wits_link *wt_nav_link_at(const wits_navmesh *mesh, wits_vec3 from, wits_vec3 to)
{
    const wt_box box = {wt_sub(from, (wits_vec3){0.01f, 0.01f, 0.01f}), wt_add(from, (wits_vec3){0.01f, 0.01f, 0.01f})};
    uint32_t cursor = 0, base;
    while ((base = wt_box_tree_next(&mesh->tree, &box, &cursor)) != WT_NONE)
        for (uint32_t i = 0; i < mesh->polygons[base].links.count; i++) {
            const wt_nav_link *link = &mesh->links[mesh->polygons[base].links.first + i];
            if (link->from != WT_NONE && wt_distance(link->def.from, from) == 0 && wt_distance(link->def.to, to) == 0)
                return &link->def;
        }
    return NULL;
}

static bool snap(const wits_overlay *o, const wits_link *given, wt_nav_link *link)
{
    wits_nav_point from, to;
    if (!wits_navmesh_locate(o->base, given->from, WITS_SNAP_DISTANCE, &from) ||
        !wits_navmesh_locate(o->base, given->to, WITS_SNAP_DISTANCE, &to))
        return false;
    *link = (wt_nav_link){{given->id, from.position, to.position, given->cost, given->kind},
                          {from.polygon, to.polygon},
                          WT_NONE,
                          WT_NONE};
    return true;
}

/* Sorts by counting. The second half of the array holds them in the order given. */
static void file_links(wits_overlay *o)
{
    wits_navmesh *mesh = &o->mesh;
    wt_nav_polygon *polygons = mesh->polygons;
    for (uint32_t p = 0; p < mesh->base_count; p++) {
        polygons[p].links.count = 0;
        polygons[p].pocket_size = o->base->polygons[p].pocket_size;
    }
    mesh->link_count = 0;
    for (uint32_t i = 0; i < o->given_count; i++) {
        wt_nav_link *link = &mesh->links[o->given_count + mesh->link_count];
        if (!snap(o, &o->given[i], link))
            continue;
        mesh->link_count++;
        polygons[link->bases[0]].links.count++;
        for (uint32_t p = link->bases[0]; polygons[p].pocket_size > 0; p = polygons[p].outer)
            polygons[p].pocket_size = 0;
    }
    for (uint32_t p = 0, first = 0; p < mesh->base_count; p++) {
        const uint32_t count = polygons[p].links.count;
        polygons[p].links = (wt_range){first, 0};
        first += count;
    }
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        const wt_nav_link *link = &mesh->links[o->given_count + i];
        wt_range *links = &polygons[link->bases[0]].links;
        mesh->links[links->first + links->count++] = *link;
    }
    for (uint32_t p = mesh->base_count; p < mesh->polygon_count; p++) {
        polygons[p].links = polygons[polygons[p].base].links;
        polygons[p].pocket_size = polygons[polygons[p].base].pocket_size;
    }
}

void wt_refile_links(wits_overlay *o)
{
    file_links(o);
    wt_land_links(o);
    wt_overlay_sum_up(o);
}

wits_result wits_overlay_set_links(wits_overlay *overlay, const wits_link *links, uint32_t count, wits_error *error)
{
    wits_overlay *o = overlay;
    if (!o || (count > 0 && !links) || count > MOST_LINKS)
        return wt_fail(error, WITS_ERROR_ARGUMENT, "this needs an overlay, and up to 16777216 links");
    const size_t size = count * sizeof *links;
    if (count == o->given_count && (count == 0 || memcmp((const void *)links, (const void *)o->given, size) == 0))
        return WITS_OK;
    for (uint32_t i = 0; i < count; i++)
        if (!wt_in_range(links[i].from) || !wt_in_range(links[i].to) || !(links[i].cost >= 1 && links[i].cost <= 1000))
            return wt_fail(error, WITS_ERROR_ARGUMENT, "link %u needs finite ends, and a cost from 1 to 1000",
                           (unsigned)i);
    if (!wt_overlay_reserve(o, &o->given, &o->given_room, count, sizeof *links) ||
        !wt_overlay_reserve(o, &o->mesh.links, &o->link_room, 2 * (size_t)count, sizeof *o->mesh.links))
        return wt_overlay_give_up(o, error);
    if (count > 0)
        memcpy(o->given, links, size);
    o->given_count = count;
    uint64_t mode = wt_float_mode_enter();
    wt_refile_links(o);
    wt_float_mode_leave(mode);
    return WITS_OK;
}
