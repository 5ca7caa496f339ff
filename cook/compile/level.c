/* The level: its triangles, and a navmesh for each size of walker. */
#include "compile/senses.h"
#include "core/maths.h"
#include "data/include.h"

static void import_file(wt_cook *cook, const wt_doc *level, const wt_doc *file)
{
    wits_import_def def;
    wits_import_defaults(&def, sizeof def);
    def.path = wt_path_from(&cook->context, file);
    def.up = wt_doc_get(level, "up") ? WITS_AXIS_Y + (uint32_t)wt_doc_get(level, "up")->number : WITS_AXIS_AUTO;
    def.unit = wt_doc_number(wt_doc_get(level, "unit"), 0);
    wits_error error;
    cook->level = wits_level_import(&def, &error);
    if (!cook->level) {
        wt_error(&cook->context, error.line > 0 ? (wt_source){def.path, error.line, error.column} : file->at,
                 error.result == WITS_ERROR_FILE ? WITS_DIAGNOSTIC_FILE : WITS_DIAGNOSTIC_LEVEL, "%s", error.message);
        return;
    }
    wits_triangles triangles = wits_level_triangles(cook->level);
    wt_append_records(cook, WT_TABLE_vertices, triangles.vertices, triangles.vertex_count);
    wt_append_records(cook, WT_TABLE_triangle_indices, triangles.indices, (size_t)triangles.triangle_count * 3);
    wits_level_destroy(cook->level);
    cook->level = NULL;
}

static void store_mesh(wt_cook *cook, wits_polygons polygons)
{
    size_t corners = 0;
    size_t detail = 0;
    for (uint32_t i = 0; i < polygons.polygon_count; i++) {
        corners += polygons.corner_counts[i];
        detail += polygons.detail_counts ? polygons.detail_counts[i] * 3 : 0;
    }
    wt_mesh mesh = {wt_append_records(cook, WT_TABLE_nav_vertices, polygons.vertices, polygons.vertex_count)};
    mesh.corners = wt_append_records(cook, WT_TABLE_nav_indices, polygons.corners, corners);
    mesh.corner_counts = wt_append_records(cook, WT_TABLE_nav_indices, polygons.corner_counts, polygons.polygon_count);
    mesh.detail = wt_append_records(cook, WT_TABLE_nav_indices, polygons.detail, detail);
    mesh.detail_counts = wt_append_records(cook, WT_TABLE_nav_indices, polygons.detail_counts,
                                           polygons.detail_counts ? polygons.polygon_count : 0);
    uint64_t hash = wits_hash_bytes(0, polygons.vertices, polygons.vertex_count * sizeof *polygons.vertices);
    mesh.hash = (uint32_t)wits_hash_bytes(hash, polygons.corners, corners * sizeof *polygons.corners);
    wt_append_records(cook, WT_TABLE_meshes, &mesh, 1);
}

static void check_cast_stands(wt_cook *cook, uint32_t mesh)
{
    const wt_doc *cast = wt_section(cook, "cast");
    for (uint32_t i = 0; i < wt_doc_count(cast); i++) {
        const wt_kind *kind = wt_kind_of_cast(cook, cast->items[i]);
        const wt_doc *at = wt_doc_entry(cast->items[i], "at");
        wits_nav_point found;
        if (kind && kind->index != WT_NONE && cook->tables.archetypes[kind->index].navmesh == mesh &&
            !(at && at->bad) && !wits_navmesh_locate(cook->navmesh, wt_doc_point(at), WITS_SNAP_DISTANCE, &found))
            wt_warning(&cook->context, at ? at->at : cast->items[i]->key_at, WITS_DIAGNOSTIC_LEVEL,
                       "'%s' starts over 1 m from any ground that it can walk on", cast->items[i]->key);
    }
}

/* How well a waypoint suits the best of the meshes. */
enum {
    OFF_MESH,
    CUT_OFF,
    REACHABLE
};

static void rate_waypoints(const wt_cook *cook, uint8_t *ratings)
{
    const wt_tables *tables = &cook->tables;
    for (uint32_t r = 0; r < tables->count.routes; r++) {
        wt_range range = tables->routes[r].waypoints;
        wits_nav_point last = {.polygon = WT_NONE};
        for (uint32_t i = range.first; i < range.first + range.count; i++) {
            wits_nav_point point;
            if (!wits_navmesh_locate(cook->navmesh, tables->waypoints[i].position, WITS_SNAP_DISTANCE, &point))
                continue;
            bool reachable = last.polygon == WT_NONE || wits_navmesh_connected(cook->navmesh, last, point);
            ratings[i] = reachable || ratings[i] == REACHABLE ? REACHABLE : CUT_OFF;
            last = reachable ? point : last;
        }
    }
}

static void warn_of_waypoints(wt_cook *cook, const uint8_t *ratings)
{
    const wt_doc *routes = wt_section(cook, "routes");
    for (uint32_t r = 0; r < wt_doc_count(routes); r++) {
        const wt_doc *points = wt_doc_get(routes->items[r], "points");
        for (uint32_t i = 0; i < wt_doc_count(points); i++, ratings++)
            if (*ratings != REACHABLE && !points->items[i]->bad)
                wt_warning(&cook->context, points->items[i]->at, WITS_DIAGNOSTIC_LEVEL, "%s",
                           *ratings == OFF_MESH ? "this point is over 1 m from any walkable ground"
                                                : "no path leads to this point from those before it");
    }
}

static bool walks_like(const wt_cook *cook, const wt_kind *kind, const wits_walker *walker)
{
    return kind->index != WT_NONE && (cook->tables.archetypes[kind->index].flags & WT_MOVES) &&
           kind->walker.radius == walker->radius && kind->walker.height == walker->height &&
           kind->walker.step == walker->step && kind->walker.slope == walker->slope;
}

static bool bake_for(wt_cook *cook, const wt_doc *level, const wt_kind *kind)
{
    wt_tables *tables = &cook->tables;
    const wt_tables before = *tables;
    wt_add_solid_occluders(cook, level, false);
    wits_bake_def def;
    wits_bake_defaults(&def, sizeof def);
    def.walker = kind->walker;
    def.triangles = (wits_triangles){tables->vertices, tables->triangle_indices, tables->count.vertices,
                                     tables->count.triangle_indices / 3};
    def.tasks = cook->def.tasks;
    def.progress = cook->def.progress;
    def.progress_user = cook->def.progress_user;
    wits_error error;
    cook->baked = wits_bake(&def, &error);
    tables->count = before.count;
    if (cook->baked) {
        wits_navmesh_def mesh;
        wits_navmesh_defaults(&mesh, sizeof mesh);
        mesh.polygons = wits_baked_polygons(cook->baked);
        cook->navmesh = wits_navmesh_create(&mesh, &error);
    }
    if (!cook->navmesh) {
        wt_error(&cook->context, level->key_at, WITS_DIAGNOSTIC_LEVEL, "for '%s': %s", kind->shown_name, error.message);
        return false;
    }
    /* The advice is about a file's axes and units, which shapes written in the data cannot get wrong. */
    if (wits_baked_warning(cook->baked) && wt_doc_get(level, "file"))
        wt_warning(&cook->context, level->key_at, WITS_DIAGNOSTIC_LEVEL, "%s", wits_baked_warning(cook->baked));
    for (uint32_t i = 0; i < cook->kinds.count; i++)
        if (walks_like(cook, &cook->kinds.items[i], &def.walker))
            tables->archetypes[cook->kinds.items[i].index].navmesh = tables->count.meshes;
    store_mesh(cook, wits_baked_polygons(cook->baked));
    return true;
}

void wt_release_level(wt_cook *cook)
{
    wits_level_destroy(cook->level);
    wits_baked_destroy(cook->baked);
    wits_navmesh_destroy(cook->navmesh);
    wits_geometry_destroy(cook->geometry);
    cook->geometry = NULL;
    cook->level = NULL;
    cook->baked = NULL;
    cook->navmesh = NULL;
}

void wt_compile_triangles(wt_cook *cook, const wt_doc *level)
{
    if (wt_doc_get(level, "file"))
        import_file(cook, level, wt_doc_get(level, "file"));
    wt_compile_shapes(cook, level);
    for (uint32_t i = 0; i < cook->tables.count.vertices; i++)
        if (!wt_in_range(cook->tables.vertices[i]))
            wt_error(&cook->context, level->key_at, WITS_DIAGNOSTIC_LEVEL,
                     "the level reaches over 10,000 km from the origin");
}

void wt_compile_level(wt_cook *cook)
{
    const wt_doc *level = wt_section(cook, "level");
    uint32_t errors = cook->context.error_count;
    wt_compile_triangles(cook, level);
    wt_compile_fixtures(cook, level);
    /* Half a level would only give false alarms about what stands in the other half. */
    if (cook->tables.count.triangle_indices == 0 || errors != cook->context.error_count || wt_doc_has_fault(level))
        return;
    uint8_t *ratings = wt_new(&cook->context, cook->tables.count.waypoints, 1);
    for (const wt_kind *kind = cook->kinds.items; kind && kind < cook->kinds.items + cook->kinds.count; kind++) {
        if (!walks_like(cook, kind, &kind->walker) || cook->tables.archetypes[kind->index].navmesh != WT_NONE)
            continue;
        if (!bake_for(cook, level, kind))
            return;
        check_cast_stands(cook, cook->tables.count.meshes - 1);
        rate_waypoints(cook, ratings);
        if (cook->context.error_count == 0)
            wt_check_vistas(cook, level, cook->tables.count.meshes - 1);
        wt_release_level(cook);
    }
    if (cook->tables.count.meshes > 0)
        warn_of_waypoints(cook, ratings);
}
