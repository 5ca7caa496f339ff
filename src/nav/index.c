/* Builds an index: finds which corners see each other, has them labelled, and packs the labels. */
#include "core/memory.h"
#include "nav/labeller.h"
#include "nav/view.h"

#include <string.h>

enum {
    MOST_CORNERS = 65535,
    WORK_PER_BYTE = 128,
    POLYGON_WORK = 32,
    WIDE_VIEW = 256,  /* polygons */
    FEWEST_LABELS = 8 /* for each corner; with less room than this, it is not worth trying */
};

/* The pairs of corners that see each other. */
typedef struct survey {
    uint16_t (*pairs)[2];
    uint32_t count, room;
    uint64_t polygons_crossed;
} survey;

static void look_from(wt_labeller *l, survey *s, wt_view *view, uint32_t polygon, uint32_t wall)
{
    const uint32_t from = l->mesh->edges[wall].corner;
    view->corner_count = 0;
    wt_view_from_wall(view, polygon, wall);
    for (; view->cone_count > 0; s->polygons_crossed++, l->work_left -= POLYGON_WORK)
        wt_view_step(view);
    /* Every pair will need a label at one of its ends. Where much of the mesh is in view, a search is the quicker. */
    const uint64_t widest = l->mesh->polygon_count / 8 > WIDE_VIEW ? l->mesh->polygon_count / 8 : WIDE_VIEW;
    if (view->overflowed || s->count > l->labels_left || s->polygons_crossed > widest * l->count)
        l->work_left = -1;
    l->out_of_memory |=
        !wt_reserve(&l->mesh->allocator, &s->pairs, &s->room, (size_t)s->count + view->corner_count, sizeof *s->pairs);
    for (uint32_t i = 0; i < view->corner_count && wt_labeller_goes_on(l); i++) {
        const uint32_t to = view->corners[i];
        if (to <= from || l->corners[to].parent == from + 1)
            continue;
        l->corners[to].parent = from + 1;
        l->corners[to].line_count++;
        l->corners[from].line_count++;
        s->pairs[s->count][0] = (uint16_t)from;
        s->pairs[s->count++][1] = (uint16_t)to;
    }
}

static void find_pairs(wt_labeller *l, survey *s)
{
    const wits_navmesh *mesh = l->mesh;
    wt_view view = {mesh, .cone_room = mesh->edge_count, .corner_room = 2 * mesh->edge_count,
                    .target_polygon = WT_NONE};
    view.cones = wt_labeller_allocate(l, view.cone_room, sizeof *view.cones);
    view.corners = wt_labeller_allocate(l, view.corner_room, sizeof *view.corners);
    for (uint32_t p = 0; p < mesh->polygon_count; p++) {
        const wt_nav_polygon *polygon = &mesh->polygons[p];
        for (uint32_t e = polygon->first_edge; e < polygon->first_edge + polygon->edge_count; e++)
            if (mesh->edges[e].twin == WT_NONE && mesh->edges[e].corner != WT_NONE && wt_labeller_goes_on(l))
                look_from(l, s, &view, p, e);
    }
    wt_release(&mesh->allocator, view.cones);
    wt_release(&mesh->allocator, view.corners);
}

static void draw_lines(wt_labeller *l, wt_nav_index *index)
{
    survey s = {0};
    find_pairs(l, &s);
    if (wt_labeller_goes_on(l))
        l->lines = wt_labeller_allocate(l, 2 * (size_t)s.count, sizeof *l->lines);
    for (uint32_t c = 0, end = 0; c < l->count; c++)
        l->corners[c].first_line = end += l->corners[c].line_count;
    uint64_t total = 0;
    for (uint32_t i = 0; l->lines && i < s.count; i++) {
        const uint32_t a = s.pairs[i][0], b = s.pairs[i][1];
        const uint32_t length =
            wt_index_length(wt_xz_of(l->mesh->corners[a].position), wt_xz_of(l->mesh->corners[b].position));
        l->lines[--l->corners[a].first_line] = (wt_sight_line){b, length};
        l->lines[--l->corners[b].first_line] = (wt_sight_line){a, length};
        total += length;
        if (length >= WT_INDEX_FAR)
            l->work_left = -1;
    }
    index->near = (float)((double)total / WT_INDEX_METRE / (s.count + 1));
    index->usual_work = l->count > 0 ? (uint32_t)(s.polygons_crossed / l->count) : 0;
    wt_release(&l->mesh->allocator, s.pairs);
}

static void label(wt_labeller *l)
{
    uint32_t *scratch = wt_labeller_allocate(l, 4 * (size_t)l->count, sizeof *scratch);
    if (!scratch)
        return;
    l->tree = scratch;
    l->touched = l->tree + l->count;
    l->distances = l->touched + l->count;
    l->root_distances = l->distances + l->count;
    for (uint32_t c = 0; c < l->count; c++) {
        l->distances[c] = UINT32_MAX;
        l->root_distances[c] = WT_INDEX_FAR;
    }
    wt_choose_hubs(l);
    wt_release(&l->mesh->allocator, scratch);
    wt_release(&l->mesh->allocator, l->open.keys);
}

/* Into one block, with the index first. */
static wt_nav_index *pack_labels(wt_labeller *l, wt_nav_index index)
{
    size_t total = 0;
    for (uint32_t c = 0; c < l->count; c++)
        total += l->corners[c].label_count;
    index.bytes = total * sizeof(wt_label) + (l->count + 1) * sizeof(uint32_t);
    wt_nav_index *packed = wt_labeller_allocate(l, 1, sizeof index + index.bytes);
    if (!packed)
        return NULL;
    index.labels = (wt_label *)(packed + 1);
    index.starts = (uint32_t *)(index.labels + total);
    for (uint32_t c = 0; c < l->count; c++) {
        memcpy(index.labels + index.starts[c], l->corners[c].labels, l->corners[c].label_count * sizeof(wt_label));
        index.starts[c + 1] = index.starts[c] + l->corners[c].label_count;
    }
    *packed = index;
    return packed;
}

bool wt_nav_index_build(wits_navmesh *mesh, uint32_t most_bytes)
{
    const int64_t count = mesh->corner_count;
    wt_labeller l = {.mesh = mesh,
                     .count = mesh->corner_count,
                     .work_left = (int64_t)most_bytes * WORK_PER_BYTE,
                     .labels_left = (most_bytes - (count + 1) * (int64_t)sizeof(uint32_t)) / (int64_t)sizeof(wt_label)};
    if (count == 0 || count > MOST_CORNERS || l.labels_left < FEWEST_LABELS * count)
        return true;
    l.corners = wt_labeller_allocate(&l, l.count, sizeof *l.corners);
    if (!l.corners)
        return false;
    wt_nav_index index = {0};
    draw_lines(&l, &index);
    if (wt_labeller_goes_on(&l))
        label(&l);
    wt_release(&mesh->allocator, l.lines);
    if (wt_labeller_goes_on(&l))
        mesh->index = pack_labels(&l, index);
    for (uint32_t c = 0; c < l.count; c++)
        wt_release(&mesh->allocator, l.corners[c].labels);
    wt_release(&mesh->allocator, l.corners);
    return !l.out_of_memory;
}

size_t wits_navmesh_index_bytes(const wits_navmesh *mesh)
{
    return mesh && mesh->index ? mesh->index->bytes : 0;
}
