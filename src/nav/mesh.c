/* Builds a navmesh, with all that its queries and searches want worked out in advance. */
#include "nav/mesh.h"

#include "core/error.h"
#include "core/memory.h"
#include "nav/corners.h"
#include "nav/index.h"
#include "nav/outlines.h"

static void add_triangle(wits_navmesh *mesh, wt_nav_floor *to, wt_nav_triangle t)
{
    double area = wt_xz_side(wt_xz_of(t.a), wt_xz_of(t.b), wt_xz_of(t.c));
    if (area == 0)
        return;
    float low = wt_min(t.a.y, wt_min(t.b.y, t.c.y)), high = wt_max(t.a.y, wt_max(t.b.y, t.c.y));
    to->low = to->count > 0 ? wt_min(to->low, low) : low;
    to->high = to->count > 0 ? wt_max(to->high, high) : high;
    mesh->triangles[to->first + to->count++] = area > 0 ? t : (wt_nav_triangle){t.a, t.c, t.b};
}

bool wt_nav_copy_floors(wits_navmesh *mesh, const wits_polygons *input, wt_nav_floor *grounds)
{
    size_t most = 0, corner = 0, detail = 0;
    for (uint32_t p = 0; p < input->polygon_count; p++) {
        uint32_t details = input->detail_counts ? input->detail_counts[p] : 0, fan = input->corner_counts[p] - 2;
        most += details > fan ? details : fan;
    }
    mesh->triangles = wt_allocate(&mesh->allocator, most, sizeof *mesh->triangles);
    if (!mesh->triangles)
        return false;
    const wits_vec3 *v = input->vertices;
    for (uint32_t p = 0; p < input->polygon_count; corner += input->corner_counts[p++]) {
        wt_nav_floor *g = &grounds[p];
        g->first = mesh->triangle_count;
        for (uint32_t i = 0; input->detail_counts && i < input->detail_counts[p]; i++, detail += 3) {
            const uint32_t *t = input->detail + detail;
            add_triangle(mesh, g, (wt_nav_triangle){v[t[0]], v[t[1]], v[t[2]]});
        }
        const uint32_t *c = input->corners + corner;
        bool detailed = g->count > 0;
        for (uint32_t i = 2; !detailed && i < input->corner_counts[p]; i++)
            add_triangle(mesh, g, (wt_nav_triangle){v[c[0]], v[c[i - 1]], v[c[i]]});
        if (g->low == g->high)
            g->count = 0;
        mesh->triangle_count += g->count;
    }
    return true;
}

static bool index_hills(wits_navmesh *mesh, const wt_nav_floor *grounds, uint32_t ground_count)
{
    wt_box *leaves = wt_allocate(&mesh->allocator, mesh->triangle_count, sizeof *leaves);
    uint32_t count = 0;
    for (const wt_nav_floor *g = grounds; leaves && g < grounds + ground_count; g++) {
        for (uint32_t t = g->first; g->count > WT_NAV_FEW_TRIANGLES && t < g->first + g->count; t++, count++) {
            leaves[count] = wt_box_at(mesh->triangles[t].a, t);
            wt_box_include(&leaves[count], mesh->triangles[t].b);
            wt_box_include(&leaves[count], mesh->triangles[t].c);
        }
    }
    bool ok = leaves && wt_box_tree_build(&mesh->hills, &mesh->allocator, leaves, count);
    wt_release(&mesh->allocator, leaves);
    return ok;
}

/* Fills in polygons and edges, and a box for each polygon. An outline that was emptied still has its sides. */
static void copy_outlines(wits_navmesh *mesh, const wt_outlines *outlines, const wits_vec3 *vertices,
                          const wt_nav_floor *grounds, wt_box *leaves)
{
    for (uint32_t s = 0; s < outlines->side_count; s++) {
        const wt_side *side = &outlines->sides[s];
        const wt_outline *outline = &outlines->items[side->outline];
        const wt_nav_floor *g = &grounds[outline->source];
        wits_vec3 at = vertices[side->from];
        bool last = s + 1 == outlines->side_count || side[1].outline != side->outline;
        uint32_t across = side->twin == WITS_NO_INDEX ? WITS_NO_INDEX : outlines->sides[side->twin].outline;
        mesh->edges[s] = (wt_nav_edge){at.x, at.z, last ? outline->first : s + 1, side->twin, across, WT_NONE, WT_NONE};
        mesh->polygons[side->outline] = (wt_nav_polygon){.first_edge = outline->first,
                                                         .edge_count = s + 1 - outline->first,
                                                         .first_triangle = g->first,
                                                         .triangle_count = g->count,
                                                         .level = g->low,
                                                         .pocket_size = 1,
                                                         .cost = 1,
                                                         .base = side->outline,
                                                         .pieces = {side->outline, 1},
                                                         .outer = WT_NONE};
        if (s == outline->first)
            leaves[side->outline] = wt_box_at((wits_vec3){at.x, g->low, at.z}, side->outline);
        wt_box_include(&leaves[side->outline], (wits_vec3){at.x, g->high, at.z});
    }
}

static bool copy_input(wits_navmesh *mesh, const wits_polygons *input, const wt_outlines *outlines)
{
    const wits_allocator *allocator = &mesh->allocator;
    mesh->tolerance = outlines->tolerance;
    mesh->polygon_count = mesh->base_count = mesh->hint_count = outlines->count;
    mesh->queue_room = 256 + outlines->side_count;
    mesh->least_cost = 1;
    mesh->uniform = true;
    mesh->edge_count = outlines->side_count;
    mesh->polygons = wt_allocate(allocator, mesh->polygon_count, sizeof *mesh->polygons);
    mesh->edges = wt_allocate(allocator, mesh->edge_count, sizeof *mesh->edges);
    wt_nav_floor *grounds = wt_allocate(allocator, input->polygon_count, sizeof *grounds);
    wt_box *leaves = wt_allocate(allocator, mesh->polygon_count, sizeof *leaves);
    bool ok = mesh->polygons && mesh->edges && grounds && leaves && wt_nav_copy_floors(mesh, input, grounds) &&
              index_hills(mesh, grounds, input->polygon_count);
    if (ok) {
        copy_outlines(mesh, outlines, input->vertices, grounds, leaves);
        ok = wt_box_tree_build(&mesh->tree, allocator, leaves, mesh->polygon_count);
    }
    wt_release(allocator, grounds);
    wt_release(allocator, leaves);
    return ok;
}

static bool find_corners(wits_navmesh *mesh)
{
    for (uint32_t p = 0; p < mesh->polygon_count; p++) {
        const wt_nav_polygon *polygon = &mesh->polygons[p];
        for (uint32_t e = polygon->first_edge; e < polygon->first_edge + polygon->edge_count; e++)
            if (mesh->edges[e].twin == WITS_NO_INDEX && !wt_nav_find_corner(mesh, p, e))
                return false;
    }
    return true;
}

/* The polygon's only edge that leads anywhere but into a pocket, or WITS_NO_INDEX. */
static uint32_t only_exit(const wits_navmesh *mesh, const wt_nav_polygon *polygon)
{
    uint32_t found = WITS_NO_INDEX;
    for (uint32_t e = polygon->first_edge; e < polygon->first_edge + polygon->edge_count; e++) {
        uint32_t across = mesh->edges[e].across;
        if (across == WITS_NO_INDEX || mesh->polygons[across].outer != WITS_NO_INDEX)
            continue;
        if (found != WITS_NO_INDEX)
            return WITS_NO_INDEX;
        found = e;
    }
    return found;
}

/* Peels dead ends off the mesh from their tips, then numbers them from their mouths. */
static void find_pockets(wits_navmesh *mesh, uint32_t *peeled)
{
    wt_nav_polygon *polygons = mesh->polygons;
    uint32_t count = 0, rank = 0;
    for (uint32_t tip = 0; tip < mesh->polygon_count; tip++) {
        for (uint32_t p = tip; polygons[p].outer == WITS_NO_INDEX;) {
            uint32_t exit = only_exit(mesh, &polygons[p]);
            if (exit == WITS_NO_INDEX)
                break;
            wt_nav_polygon *outer = &polygons[mesh->edges[exit].across];
            polygons[p].outer = mesh->edges[exit].across;
            polygons[p].rank = outer->pocket_size; /* relative to the outer polygon's, until that is known */
            outer->pocket_size += polygons[p].pocket_size;
            peeled[count++] = p;
            p = mesh->edges[exit].across;
        }
    }
    for (uint32_t p = 0; p < mesh->polygon_count; p++) {
        if (polygons[p].outer == WITS_NO_INDEX) {
            polygons[p].rank = rank;
            rank += polygons[p].pocket_size;
            polygons[p].pocket_size = 0;
        }
    }
    while (count > 0) {
        wt_nav_polygon *polygon = &polygons[peeled[--count]];
        polygon->rank += polygons[polygon->outer].rank;
    }
}

static bool analyse(wits_navmesh *mesh)
{
    uint32_t *scratch = wt_allocate(&mesh->allocator, mesh->polygon_count, sizeof *scratch);
    if (!scratch)
        return false;
    wt_nav_find_components(mesh, scratch);
    find_pockets(mesh, scratch);
    wt_release(&mesh->allocator, scratch);
    return find_corners(mesh);
}

static wits_navmesh *build(const wits_navmesh_def *def, const wt_outlines *outlines, wits_error *error)
{
    wits_navmesh *mesh = wt_allocate(&def->allocator, 1, sizeof *mesh);
    if (mesh) {
        mesh->allocator = def->allocator;
        if (copy_input(mesh, &def->polygons, outlines) && analyse(mesh) && wt_nav_build_fences(mesh) &&
            wt_nav_index_build(mesh, def->index_bytes))
            return mesh;
    }
    wits_navmesh_destroy(mesh);
    wt_fail(error, WITS_ERROR_MEMORY, "out of memory for a navmesh");
    return NULL;
}

void wits_navmesh_defaults(wits_navmesh_def *def, size_t size)
{
    const wits_navmesh_def defaults = {0};
    wt_def_write(def, size, &defaults, sizeof defaults);
}

wits_navmesh *wits_navmesh_create(const wits_navmesh_def *def, wits_error *error)
{
    wits_navmesh_def full = {0};
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    uint64_t mode = wt_float_mode_enter();
    wt_outlines outlines;
    wits_navmesh *mesh = NULL;
    if (wt_outlines_build(&outlines, &full.polygons, &full.allocator, error) == WITS_OK)
        mesh = build(&full, &outlines, error);
    wt_outlines_release(&outlines, &full.allocator);
    wt_float_mode_leave(mode);
    return mesh;
}

void wits_navmesh_destroy(wits_navmesh *mesh)
{
    if (!mesh)
        return;
    wits_allocator allocator = mesh->allocator;
    wt_release(&allocator, mesh->index);
    wt_release(&allocator, mesh->polygons);
    wt_release(&allocator, mesh->edges);
    wt_release(&allocator, mesh->corners);
    wt_release(&allocator, mesh->triangles);
    wt_release(&allocator, mesh->fences);
    wt_release(&allocator, mesh->hills.nodes);
    wt_release(&allocator, mesh->tree.nodes);
    wt_release(&allocator, mesh);
}
