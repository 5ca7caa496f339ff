/* The level: its triangles, and a navmesh for each size of walker. */
#include "compile/ground.h"
#include "compile/senses.h"
#include "compile/tactics.h"
#include "core/maths.h"
#include "data/include.h"
#include "import/markers.h"

wits_import_def wt_import_def_of(wt_cook *cook, const wt_doc *level, const wt_doc *file)
{
    wits_import_def def;
    wits_import_defaults(&def, sizeof def);
    def.path = wt_path_from(&cook->context, file);
    def.up = wt_doc_get(level, "up") ? WITS_AXIS_Y + (uint32_t)wt_doc_get(level, "up")->number : WITS_AXIS_AUTO;
    def.unit = wt_doc_number(wt_doc_get(level, "unit"), 0);
    def.no_markers = level != wt_section(cook, "level") || wt_doc_number(wt_doc_get(level, "markers"), 1) == 0;
    return def;
}

static bool open_file(wt_cook *cook, const wt_doc *level, const wt_doc *file)
{
    const wits_import_def def = wt_import_def_of(cook, level, file);
    wits_error error;
    cook->level = wits_level_import(&def, &error);
    if (!cook->level)
        wt_error(&cook->context, error.line > 0 ? (wt_source){def.path, error.line, error.column} : file->at,
                 error.result == WITS_ERROR_FILE ? WITS_DIAGNOSTIC_FILE : WITS_DIAGNOSTIC_LEVEL, "%s", error.message);
    return cook->level != NULL;
}

static void import_file(wt_cook *cook, const wt_doc *level, const wt_doc *file)
{
    if (!open_file(cook, level, file))
        return;
    wits_triangles triangles = wits_level_triangles(cook->level);
    wt_append_records(cook, WT_TABLE_vertices, triangles.vertices, triangles.vertex_count);
    wt_append_records(cook, WT_TABLE_triangle_indices, triangles.indices, (size_t)triangles.triangle_count * 3);
    wits_level_destroy(cook->level);
    cook->level = NULL;
}

static void store_mesh(wt_cook *cook, wits_polygons polygons, wits_name deck, uint32_t body, wt_range leaps)
{
    size_t corners = 0;
    size_t detail = 0;
    for (uint32_t i = 0; i < polygons.polygon_count; i++) {
        corners += polygons.corner_counts[i];
        detail += polygons.detail_counts ? polygons.detail_counts[i] * 3 : 0;
    }
    wt_mesh mesh = {wt_append_records(cook, WT_TABLE_nav_vertices, polygons.vertices, polygons.vertex_count),
                    .deck = deck, .body = body, .leaps = leaps};
    mesh.index_bytes = (uint32_t)(1e6 * wt_doc_number(wt_doc_get(wt_doc_get(cook->root, "level"), "path_index"), 4));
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
            wt_medium_of(kind) == WITS_MEDIUM_LAND && !(at && at->bad) && !wt_doc_entry(cast->items[i], "frame") &&
            !wits_navmesh_locate(cook->navmesh, wt_doc_point(at), WITS_SNAP_DISTANCE, &found))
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

static void rate_waypoints(const wt_cook *cook, uint8_t *ratings, bool linked)
{
    const wt_tables *tables = &cook->tables;
    for (uint32_t r = 0; r < tables->count.routes; r++) {
        wt_range range = tables->routes[r].waypoints;
        wits_nav_point last = {.polygon = WT_NONE};
        for (uint32_t i = range.first; i < range.first + range.count; i++) {
            wits_nav_point point;
            if (!wits_navmesh_locate(cook->navmesh, tables->waypoints[i].position, WITS_SNAP_DISTANCE, &point))
                continue;
            bool reachable = linked || last.polygon == WT_NONE || wits_navmesh_connected(cook->navmesh, last, point);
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

static wits_polygons bake(wt_cook *cook, const wt_kind *kind, wits_triangles triangles, wits_error *error)
{
    wits_bake_def def;
    wits_bake_defaults(&def, sizeof def);
    def.walker = kind->walker;
    def.triangles = triangles;
    def.tasks = cook->def.tasks;
    def.progress = cook->def.progress;
    def.progress_user = cook->def.progress_user;
    cook->baked = wits_bake(&def, error);
    return wits_baked_polygons(cook->baked);
}

/* Leaves the mesh in `cook->navmesh`. `doc` is the level, or the mesh that is `deck`. */
static bool add_mesh(wt_cook *cook, const wt_doc *doc, const wt_kind *kind, wits_triangles triangles, wits_name deck)
{
    const wt_doc *own = wt_doc_get(doc, "navmesh");
    if (own && !open_file(cook, doc, own))
        return false;
    wits_error error = {0};
    wits_navmesh_def def;
    wits_navmesh_defaults(&def, sizeof def);
    if (own)
        def.polygons = wits_level_faces(cook->level);
    else if (wt_doc_number(wt_doc_get(doc, "streamed"), 0) == 0)
        def.polygons = bake(cook, kind, triangles, &error);
    cook->navmesh = error.result == WITS_OK ? wits_navmesh_create(&def, &error) : NULL;
    if (!cook->navmesh) {
        wt_error(&cook->context, own ? own->at : doc->key_at, WITS_DIAGNOSTIC_LEVEL, "for '%s': %s", kind->shown_name,
                 error.message);
        return false;
    }
    /* The advice is about a file's axes and units, which shapes written in the data cannot get wrong. */
    if (wits_baked_warning(cook->baked) && wt_doc_get(doc, "file"))
        wt_warning(&cook->context, doc->key_at, WITS_DIAGNOSTIC_LEVEL, "%s", wits_baked_warning(cook->baked));
    const uint32_t body = (uint32_t)(kind - cook->kinds.items);
    store_mesh(cook, def.polygons, deck, body, wt_find_leaps(cook, body, triangles));
    return true;
}

static bool add_level_mesh(wt_cook *cook, const wt_doc *level, const wt_kind *kind)
{
    wt_tables *tables = &cook->tables;
    const wt_tables before = *tables;
    wt_add_solid_occluders(cook, level, false);
    const wits_triangles triangles = {tables->vertices, tables->triangle_indices, tables->count.vertices,
                                      tables->count.triangle_indices / 3};
    const bool added = add_mesh(cook, level, kind, triangles, 0);
    tables->count.vertices = before.count.vertices;
    tables->count.triangle_indices = before.count.triangle_indices;
    if (added)
        wt_find_covers(cook, level, kind);
    for (wt_archetype *a = tables->archetypes; added && a < tables->archetypes + tables->count.archetypes; a++)
        if (a->gait != WT_NONE && &cook->kinds.items[tables->gaits[a->gait].body] == kind)
            a->navmesh = tables->count.meshes - 1;
    return added;
}

/* Whether a kind is the first with its body, which the meshes for that body are made for. */
static bool leads_body(const wt_cook *cook, const wt_kind *kind)
{
    return wt_walks(cook, kind) &&
           &cook->kinds.items[cook->tables.gaits[cook->tables.archetypes[kind->index].gait].body] == kind;
}

static void add_decks(wt_cook *cook, const wt_doc *level)
{
    const wt_tables *tables = &cook->tables;
    const wt_doc *meshes = wt_section(cook, "meshes"), *decks = wt_doc_get(level, "decks"),
                 *cast = wt_section(cook, "cast");
    for (uint32_t i = 0; i < wt_doc_count(decks); i++) {
        const wt_doc *name = wt_doc_get(decks->items[i], "mesh"), *mesh = wt_doc_get(meshes, wt_doc_text(name));
        if (mesh && wt_doc_number(wt_doc_get(mesh, "walkable"), 0) == 0)
            wt_error(&cook->context, name->at, WITS_DIAGNOSTIC_TYPE, "a deck's mesh needs 'walkable: true'");
    }
    for (uint32_t i = 0; i < wt_doc_count(cast); i++) {
        const wt_doc *frame = wt_doc_get(cast->items[i], "frame");
        bool decked = false;
        for (uint32_t k = 0; frame && k < wt_doc_count(decks); k++)
            decked |= wt_doc_number(wt_doc_get(decks->items[k], "frame"), 0) == (float)frame->number;
        if (frame && !decked)
            wt_error(&cook->context, frame->at, WITS_DIAGNOSTIC_NAME, "the level has no deck with this frame");
    }
    for (uint32_t i = 0; i < wt_doc_count(meshes) && cook->context.error_count == 0; i++)
        for (uint32_t k = 0; k < cook->kinds.count && wt_doc_number(wt_doc_get(meshes->items[i], "walkable"), 0) != 0;
             k++) {
            const wt_detail *d = &tables->details[i];
            if (leads_body(cook, &cook->kinds.items[k]))
                add_mesh(cook, meshes->items[i], &cook->kinds.items[k],
                         (wits_triangles){tables->detail_vertices + d->vertices.first,
                                          tables->detail_indices + d->indices.first, d->vertices.count,
                                          d->indices.count / 3},
                         d->name);
            wt_release_level(cook);
        }
}

static void check_links(wt_cook *cook, const wt_doc *level, uint8_t *landed)
{
    const wt_doc *links = wt_doc_get(level, "links");
    for (uint32_t i = 0; i < 2 * wt_doc_count(links); i++) {
        const wt_doc *link = links->items[i / 2], *end = wt_doc_get(link, i % 2 ? "to" : "from");
        if (cook->navmesh)
            landed[i] |= wt_doc_get(link, "frame") ||
                         wits_navmesh_locate(cook->navmesh, wt_doc_point(end), WITS_SNAP_DISTANCE, NULL);
        else if (!landed[i] && end)
            wt_warning(&cook->context, end->at, WITS_DIAGNOSTIC_LEVEL,
                       "this end of the link is over 1 m from any walkable ground");
    }
}

void wt_release_level(wt_cook *cook)
{
    wt_node_marks_destroy(cook->marks);
    cook->marks = NULL;
    wits_search_destroy(cook->search);
    cook->search = NULL;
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

/* Whether walkers have ways besides walking, so that ground that is cut off need not be out of reach. */
static bool has_links(const wt_cook *cook, const wt_doc *level)
{
    return cook->tables.count.leaps > 0 || wt_doc_count(wt_doc_get(level, "links")) > 0;
}

static void add_level_meshes(wt_cook *cook, const wt_doc *level)
{
    const bool streamed = wt_doc_number(wt_doc_get(level, "streamed"), 0) != 0;
    uint8_t *ratings = wt_new(&cook->context, cook->tables.count.waypoints, 1);
    uint8_t *landed = wt_new(&cook->context, wt_doc_count(wt_doc_get(level, "links")), 2);
    for (const wt_kind *kind = cook->kinds.items; kind && kind < cook->kinds.items + cook->kinds.count; kind++) {
        if (!leads_body(cook, kind))
            continue;
        if (!add_level_mesh(cook, level, kind))
            return;
        if (!streamed) {
            check_cast_stands(cook, cook->tables.count.meshes - 1);
            check_links(cook, level, landed);
            rate_waypoints(cook, ratings, has_links(cook, level));
        }
        if (!streamed && cook->context.error_count == 0 && !has_links(cook, level))
            wt_check_vistas(cook, level, cook->tables.count.meshes - 1);
        wt_release_level(cook);
    }
    if (cook->tables.count.meshes == 0 || streamed)
        return;
    check_links(cook, level, landed);
    if (wt_doc_count(wt_doc_get(level, "decks")) == 0 && cook->tables.count.bulks == 0)
        warn_of_waypoints(cook, ratings);
}

void wt_compile_level(wt_cook *cook)
{
    const wt_doc *level = wt_section(cook, "level");
    uint32_t errors = cook->context.error_count;
    wt_compile_media(cook, level);
    wt_check_cast_floats(cook, level);
    wt_compile_gaits(cook);
    wt_compile_triangles(cook, level);
    wt_compile_tilemap(cook, level);
    wt_compile_fixtures(cook, level);
    /* Half a level would only give false alarms about what stands in the other half. */
    if (errors != cook->context.error_count || wt_doc_has_fault(level))
        return;
    if (cook->tables.count.triangle_indices > 0 || wt_doc_get(level, "navmesh") ||
        wt_doc_number(wt_doc_get(level, "streamed"), 0) != 0)
        add_level_meshes(cook, level);
    wt_release_level(cook);
    add_decks(cook, level);
}
