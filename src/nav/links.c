/* An overlay's links. Over a quilt they are filed one by one, which leaves gaps until there are enough to file all
 * afresh. No path there depends on more than their order within a polygon. */
#include "core/error.h"
#include "nav/overlay.h"

#include <string.h>

enum {
    MOST_LINKS = 1 << 24,
    SPARE_GAPS = 64
};

static const wt_nav_link GAP = {.bases = {WT_NONE, WT_NONE}, .from = WT_NONE, .to = WT_NONE};

static bool stands(const wits_navmesh *mesh, uint32_t polygon)
{
    return polygon < mesh->polygon_count && mesh->polygons[polygon].cost > 0;
}

static void land(wits_overlay *o, wt_nav_link *link)
{
    const wits_navmesh *mesh = &o->mesh;
    if (link->bases[0] == WT_NONE || (stands(mesh, link->from) && stands(mesh, link->to)))
        return;
    link->from = wt_nav_piece_at(mesh, link->bases[0], wt_xz_of(link->def.from));
    link->to = link->from == WT_NONE ? WT_NONE : wt_nav_piece_at(mesh, link->bases[1], wt_xz_of(link->def.to));
    link->from = link->to == WT_NONE ? WT_NONE : link->from;
    o->snapped[link->given] = *link;
}

/* Seen from above, whether an end is near enough to a box that it may snap to ground in it. */
static inline bool may_end_in(const wits_link *link, const wt_box *box)
{
    const float reach = 2 * WITS_SNAP_DISTANCE;
    const float left = box->low.x - reach, right = box->high.x + reach, top = box->low.z - reach,
                bottom = box->high.z + reach;
    const wits_vec3 a = link->from, b = link->to;
    return (a.x >= left && a.x <= right && a.z >= top && a.z <= bottom) ||
           (b.x >= left && b.x <= right && b.z >= top && b.z <= bottom);
}

void wt_land_links(wits_overlay *o, const wt_box *changed)
{
    for (uint32_t i = 0; i < o->given_count; i++)
        if ((!changed || may_end_in(&o->given[i], changed)) && o->snapped[i].bases[0] != WT_NONE)
            land(o, &o->mesh.links[o->snapped[i].place]);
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
        return GAP;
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
        if (base == WT_NONE)
            continue;
        mesh->polygons[base].links = (wt_range){0, 0};
        share_with_pieces(mesh, base);
        for (uint32_t p = base; mesh->polygons[p].pocket_size != uncut[p].pocket_size; p = uncut[p].outer) {
            mesh->polygons[p].pocket_size = uncut[p].pocket_size;
            share_with_pieces(mesh, p);
        }
    }
    mesh->link_count = 0;
}

static void put(wits_overlay *o, uint32_t given, uint32_t place)
{
    o->snapped[given].given = given;
    o->snapped[given].place = place;
    o->mesh.links[place] = o->snapped[given];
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
        put(o, (uint32_t)(link - o->snapped), links->first + links->count++);
        share_with_pieces(mesh, link->bases[0]);
        for (uint32_t p = link->bases[0]; polygons[p].pocket_size > 0; p = polygons[p].outer) {
            polygons[p].pocket_size = 0;
            share_with_pieces(mesh, p);
        }
    }
    o->filed_count = mesh->link_count;
    wt_land_links(o, NULL);
    wt_overlay_sum_up(o);
}

/* Takes a link from its polygon, unless that has been made anew and so has none. */
static void withdraw(wits_overlay *o, uint32_t given)
{
    wits_navmesh *mesh = &o->mesh;
    const uint32_t base = o->snapped[given].bases[0];
    uint32_t place = o->snapped[given].place;
    if (base == WT_NONE)
        return;
    wt_range *links = &mesh->polygons[base].links;
    if (links->count > 0) {
        for (links->count--; place < links->first + links->count; place++)
            put(o, mesh->links[place + 1].given, place);
        share_with_pieces(mesh, base);
    }
    mesh->links[place] = o->snapped[given] = GAP;
    o->filed_count--;
}

static size_t most_places(const wits_overlay *o, size_t links)
{
    return o->base->is_quilt ? 2 * links + SPARE_GAPS : links;
}

/* Moves its polygon's links to the end, and puts it among them. False if there are too many gaps for that. */
static bool file_one(wits_overlay *o, uint32_t given)
{
    wits_navmesh *mesh = &o->mesh;
    const uint32_t base = o->snapped[given].bases[0];
    if (base == WT_NONE)
        return true;
    const wt_range old = mesh->polygons[base].links;
    const uint32_t first = old.first + old.count == mesh->link_count ? old.first : mesh->link_count;
    if (first + old.count >= most_places(o, o->given_count))
        return false;
    for (uint32_t i = 0; first != old.first && i < old.count; i++) {
        put(o, mesh->links[old.first + i].given, first + i);
        mesh->links[old.first + i] = GAP;
    }
    uint32_t place = first + old.count;
    for (; place > first && mesh->links[place - 1].given > given; place--)
        put(o, mesh->links[place - 1].given, place);
    put(o, given, place);
    land(o, &mesh->links[place]);
    mesh->polygons[base].links = (wt_range){first, old.count + 1};
    share_with_pieces(mesh, base);
    mesh->link_count = first + old.count + 1;
    o->filed_count++;
    return true;
}

/* Snaps and files the given links that `near` lists, none of which is filed. */
static void file_near(wits_overlay *o)
{
    bool fits = o->mesh.link_count <= most_places(o, o->given_count);
    for (uint32_t i = 0; i < o->near.count; i++) {
        const uint32_t given = o->near.items[i];
        o->snapped[given] = snap(o, &o->given[given]);
        fits = fits && file_one(o, given);
    }
    if (!fits)
        file_links(o);
}

void wt_refile_links(wits_overlay *o, const wt_box *changed)
{
    o->near.count = 0;
    for (uint32_t i = 0; i < o->given_count; i++)
        if (may_end_in(&o->given[i], changed) && wt_numbers_add(o, &o->near, i))
            withdraw(o, i);
    file_near(o);
}

static bool make_room(wits_overlay *o, size_t count)
{
    return wt_overlay_reserve(o, &o->given, &o->given_room, count, sizeof *o->given) &&
           wt_overlay_reserve(o, &o->mesh.links, &o->link_room, most_places(o, count), sizeof *o->mesh.links) &&
           wt_overlay_reserve(o, &o->snapped, &o->snapped_room, count, sizeof *o->snapped);
}

wits_result wt_overlay_splice_links(wits_overlay *o, uint64_t first, uint64_t last, const wits_link *links,
                                    uint32_t count)
{
    const wt_range old = wt_span_of_ids(o->given, o->given_count, sizeof *o->given, first, last);
    const uint32_t tail = o->given_count - old.first - old.count, end = old.first + count;
    if ((size_t)end + tail > MOST_LINKS)
        return WITS_ERROR_ARGUMENT;
    if (old.count == 0 && count == 0)
        return WITS_OK;
    if (!make_room(o, (size_t)end + tail) ||
        !wt_overlay_reserve(o, &o->near.items, &o->near.room, count, sizeof(uint32_t)))
        return wt_overlay_give_up(o, NULL);
    for (uint32_t i = 0; i < old.count; i++)
        withdraw(o, old.first + i);
    memmove(o->given + end, o->given + old.first + old.count, tail * sizeof *o->given);
    memmove(o->snapped + end, o->snapped + old.first + old.count, tail * sizeof *o->snapped);
    o->given_count = end + tail;
    for (uint32_t i = end; i < o->given_count; i++)
        if (o->snapped[i].bases[0] != WT_NONE)
            o->mesh.links[o->snapped[i].place].given = o->snapped[i].given = i;
    o->near.count = count;
    for (uint32_t i = 0; i < count; i++) {
        o->given[old.first + i] = links[i];
        o->near.items[i] = old.first + i;
    }
    const uint64_t mode = wt_float_mode_enter();
    file_near(o);
    wt_float_mode_leave(mode);
    wt_overlay_sum_up(o);
    return WITS_OK;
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
    if (!make_room(o, count))
        return wt_overlay_give_up(o, error);
    uint64_t mode = wt_float_mode_enter();
    take_links(o, links, count);
    file_links(o);
    wt_float_mode_leave(mode);
    return WITS_OK;
}
