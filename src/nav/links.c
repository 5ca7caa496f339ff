/* An overlay's links. */
#include "core/error.h"
#include "nav/overlay.h"

#include <string.h>

enum {
    MOST_LINKS = 1 << 24
};

static bool stands(const wits_navmesh *mesh, uint32_t polygon)
{
    return polygon < mesh->polygon_count && mesh->polygons[polygon].cost > 0;
}

void wt_land_links(wits_overlay *o)
{
    wits_navmesh *mesh = &o->mesh;
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        wt_nav_link *link = &mesh->links[i];
        if (stands(mesh, link->from) && stands(mesh, link->to))
            continue;
        link->from = wt_nav_piece_at(mesh, link->bases[0], wt_xz_of(link->def.from));
        link->to = link->from == WT_NONE ? WT_NONE : wt_nav_piece_at(mesh, link->bases[1], wt_xz_of(link->def.to));
        link->from = link->to == WT_NONE ? WT_NONE : link->from;
        o->snapped[link->given] = *link;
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

/* Its first base is WT_NONE if either end is off the mesh. */
static wt_nav_link snap(const wits_overlay *o, const wits_link *given)
{
    wits_nav_point from, to;
    if (!wits_navmesh_locate(o->base, given->from, WITS_SNAP_DISTANCE, &from) ||
        !wits_navmesh_locate(o->base, given->to, WITS_SNAP_DISTANCE, &to))
        return (wt_nav_link){.bases = {WT_NONE, WT_NONE}};
    return (wt_nav_link){{given->id, from.position, to.position, given->cost, given->kind},
                         {from.polygon, to.polygon},
                         WT_NONE,
                         WT_NONE};
}

static void share_with_pieces(wits_navmesh *mesh, uint32_t base)
{
    const wt_nav_polygon whole = mesh->polygons[base];
    for (uint32_t p = whole.pieces.first; p < whole.pieces.first + whole.pieces.count; p++) {
        mesh->polygons[p].links = whole.links;
        mesh->polygons[p].pocket_size = whole.pocket_size;
    }
}

/* Undoes what the filed links have made of their polygons, and of the pockets that those are in. */
static void unfile_links(wits_overlay *o)
{
    wits_navmesh *mesh = &o->mesh;
    const wt_nav_polygon *uncut = o->base->polygons;
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        const uint32_t base = mesh->links[i].bases[0];
        mesh->polygons[base].links = (wt_range){0, 0};
        share_with_pieces(mesh, base);
        for (uint32_t p = base; mesh->polygons[p].pocket_size != uncut[p].pocket_size; p = uncut[p].outer) {
            mesh->polygons[p].pocket_size = uncut[p].pocket_size;
            share_with_pieces(mesh, p);
        }
    }
    mesh->link_count = 0;
}

/* Sorts by counting. A polygon's place is that of its first link among those given. */
static void file_links(wits_overlay *o)
{
    wits_navmesh *mesh = &o->mesh;
    wt_nav_polygon *polygons = mesh->polygons;
    const wt_nav_link *const end = o->given_count > 0 ? o->snapped + o->given_count : o->snapped;
    unfile_links(o);
    for (const wt_nav_link *link = o->snapped; link < end; link++)
        if (link->bases[0] != WT_NONE)
            polygons[link->bases[0]].links = (wt_range){WT_NONE, polygons[link->bases[0]].links.count + 1};
    for (const wt_nav_link *link = o->snapped; link < end; link++) {
        if (link->bases[0] == WT_NONE)
            continue;
        wt_range *links = &polygons[link->bases[0]].links;
        if (links->first == WT_NONE) {
            const uint32_t count = links->count;
            *links = (wt_range){mesh->link_count, 0};
            mesh->link_count += count;
        }
        mesh->links[links->first + links->count] = *link;
        mesh->links[links->first + links->count++].given = (uint32_t)(link - o->snapped);
        share_with_pieces(mesh, link->bases[0]);
        for (uint32_t p = link->bases[0]; polygons[p].pocket_size > 0; p = polygons[p].outer) {
            polygons[p].pocket_size = 0;
            share_with_pieces(mesh, p);
        }
    }
    wt_land_links(o);
    wt_overlay_sum_up(o);
}

void wt_refile_links(wits_overlay *o, const wt_box *changed)
{
    const float reach = 4 * WITS_SNAP_DISTANCE * WITS_SNAP_DISTANCE;
    for (uint32_t i = 0; i < o->given_count; i++)
        if (wt_box_square(changed, o->given[i].from) <= reach || wt_box_square(changed, o->given[i].to) <= reach)
            o->snapped[i] = snap(o, &o->given[i]);
    file_links(o);
}

static bool is_same(const wits_link *a, const wits_link *b)
{
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

/* Only those between the ones that start and end both lists are snapped again. */
static void take_links(wits_overlay *o, const wits_link *links, uint32_t count)
{
    const uint32_t before = o->given_count, common = count < before ? count : before;
    uint32_t head = 0, tail = 0;
    while (head < common && is_same(&links[head], &o->given[head]))
        head++;
    while (head + tail < common && is_same(&links[count - 1 - tail], &o->given[before - 1 - tail]))
        tail++;
    if (tail > 0)
        memmove(o->snapped + count - tail, o->snapped + before - tail, tail * sizeof *o->snapped);
    for (uint32_t i = head; i < count - tail; i++)
        o->snapped[i] = snap(o, &links[i]);
    if (count > 0)
        memcpy(o->given, links, count * sizeof *links);
    o->given_count = count;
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
        !wt_overlay_reserve(o, &o->mesh.links, &o->link_room, count, sizeof *o->mesh.links) ||
        !wt_overlay_reserve(o, &o->snapped, &o->snapped_room, count, sizeof *o->snapped))
        return wt_overlay_give_up(o, error);
    uint64_t mode = wt_float_mode_enter();
    take_links(o, links, count);
    file_links(o);
    wt_float_mode_leave(mode);
    return WITS_OK;
}
