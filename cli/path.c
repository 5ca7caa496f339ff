#include "cli/cli.h"
#include "cli/grid_map.h"
#include "cli/tools/clock.h"
#include "cli/tools/pool.h"

#include <math.h>
#include <stdlib.h>

enum {
    MANY_QUERIES = 100,
    USUAL_INDEX = 48 /* megabytes */
};

/* A search, with room for the points of its last path. */
typedef struct finder {
    wits_search *search;
    wits_vec3 *points;
    uint32_t count, capacity;
    wits_path_status status;
    double length; /* -1 if there is no path */
} finder;

static wits_baked *bake(const cli_arguments *arguments, const wits_level *level, wits_error *error)
{
    cli_pool *pool = cli_pool_create((uint32_t)cli_integer(arguments, "threads", 0), error);
    if (!pool)
        return NULL;
    wits_bake_def def;
    wits_bake_defaults(&def, sizeof def);
    def.walker.radius = (float)cli_number(arguments, "radius", def.walker.radius);
    def.walker.height = (float)cli_number(arguments, "height", def.walker.height);
    def.walker.step = (float)cli_number(arguments, "step", def.walker.step);
    def.walker.slope = (float)cli_number(arguments, "slope", def.walker.slope);
    def.triangles = wits_level_triangles(level);
    def.tasks = cli_pool_tasks(pool);
    def.progress = cli_bake_progress;
    wits_baked *baked = wits_bake(&def, error);
    cli_pool_destroy(pool);
    return baked;
}

static uint32_t index_bytes(const cli_arguments *arguments, uint32_t query_count)
{
    return (uint32_t)cli_integer(arguments, "index", query_count >= MANY_QUERIES ? USUAL_INDEX : 0) * 1000000;
}

static wits_navmesh *load_navmesh(const cli_arguments *arguments, uint32_t query_count)
{
    const char *path = arguments->operands[0];
    wits_level *level = cli_load_level(arguments, path);
    if (!level)
        return NULL;
    wits_error error;
    bool finished = cli_given(arguments, "navmesh");
    wits_baked *baked = finished ? NULL : bake(arguments, level, &error);
    if (wits_baked_warning(baked))
        fprintf(stderr, "%s: warning: %s\n", path, wits_baked_warning(baked));
    wits_navmesh_def def;
    wits_navmesh_defaults(&def, sizeof def);
    def.polygons = finished ? wits_level_faces(level) : wits_baked_polygons(baked);
    def.index_bytes = index_bytes(arguments, query_count);
    wits_navmesh *mesh = finished || baked ? wits_navmesh_create(&def, &error) : NULL;
    if (!mesh)
        cli_report(path, &error);
    wits_baked_destroy(baked);
    wits_level_destroy(level);
    return mesh;
}

static cli_status find(finder *f, cli_query query)
{
    wits_search_begin(f->search, query.from, query.to);
    f->status = wits_search_advance(f->search, NULL);
    if (f->status == WITS_PATH_OUT_OF_NODES)
        return cli_complain("the search ran out of nodes");
    f->count = wits_search_points(f->search, NULL, 0);
    if (f->count > f->capacity) {
        free(f->points);
        f->capacity = 2 * f->count;
        f->points = calloc(f->capacity, sizeof *f->points);
        if (!f->points)
            return cli_complain("out of memory");
    }
    wits_search_points(f->search, f->points, f->count);
    f->length = f->status == WITS_PATH_FOUND ? 0 : -1;
    for (uint32_t i = 1; i < f->count; i++) {
        wits_vec3 a = f->points[i - 1], b = f->points[i];
        double x = (double)b.x - a.x, y = (double)b.y - a.y, z = (double)b.z - a.z;
        f->length += sqrt(x * x + y * y + z * z);
    }
    return CLI_DONE;
}

static const char *reason(wits_path_status status)
{
    if (status == WITS_PATH_START_OFF_MESH)
        return "there is nowhere to stand within 1 m of the start";
    if (status == WITS_PATH_GOAL_OFF_MESH)
        return "there is nowhere to stand within 1 m of the goal";
    return status == WITS_PATH_FOUND ? NULL : "no walkable ground joins the start to the goal";
}

/* Appends to an array, which becomes NULL if memory runs out. */
static void append(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

static cli_status answer_one(const cli_arguments *arguments, finder *f, cli_query query)
{
    if (find(f, query) != CLI_DONE)
        return CLI_BAD_INPUT;
    if (arguments->json) {
        json_t *points = json_array();
        for (uint32_t i = 0; i < f->count; i++)
            append(&points, wd_json_point(f->points[i]));
        return cli_print_json(json_pack("{sbsososs?}", "reachable", f->status == WITS_PATH_FOUND, "length",
                                        wd_json_float((float)f->length), "points", points, "reason",
                                        reason(f->status)));
    }
    if (f->status == WITS_PATH_FOUND)
        printf("%.3f m through %u points\n", f->length, f->count);
    else
        printf("not reachable: %s\n", reason(f->status));
    for (uint32_t i = 0; i < f->count; i++)
        printf("%.3f,%.3f,%.3f\n", f->points[i].x, f->points[i].y, f->points[i].z);
    return CLI_DONE;
}

static cli_status answer_table(const cli_arguments *arguments, finder *f, const cli_queries *table)
{
    json_t *lengths = arguments->json ? json_array() : NULL;
    double seconds = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        double start = cli_seconds();
        if (find(f, table->items[i]) != CLI_DONE) {
            json_decref(lengths);
            return CLI_BAD_INPUT;
        }
        seconds += cli_seconds() - start;
        if (arguments->json)
            append(&lengths, wd_json_float((float)f->length));
        else if (f->status == WITS_PATH_FOUND)
            printf("%.3f\n", f->length);
        else
            puts("-1");
    }
    if (!arguments->json)
        return CLI_DONE;
    float mean = table->count > 0 ? (float)(1e6 * seconds / table->count) : 0;
    return cli_print_json(json_pack("{soso}", "lengths", lengths, "us_per_query", wd_json_float(mean)));
}

static cli_status answer(const cli_arguments *arguments, const wits_navmesh *mesh, const cli_queries *queries)
{
    wits_search_def def;
    wits_search_defaults(&def, sizeof def);
    def.mesh = mesh;
    wits_error error;
    finder f = {wits_search_create(&def, &error)};
    if (!f.search)
        return cli_report(NULL, &error);
    cli_status status =
        queries->table ? answer_table(arguments, &f, queries) : answer_one(arguments, &f, queries->items[0]);
    wits_search_destroy(f.search);
    free(f.points);
    return status;
}

static cli_status run(const cli_arguments *arguments)
{
    if (cli_given(arguments, "scen") || cli_is_grid_map(arguments->operands[0]))
        return cli_answer_grid(arguments);
    cli_queries queries;
    if (cli_load_queries(arguments, &queries) != CLI_DONE)
        return CLI_BAD_INPUT;
    wits_navmesh *mesh = load_navmesh(arguments, queries.count);
    cli_status status = mesh ? answer(arguments, mesh, &queries) : CLI_BAD_INPUT;
    wits_navmesh_destroy(mesh);
    free(queries.items);
    return status;
}

static const cli_option options[] = {
    CLI_QUERY_OPTIONS,
    {"scen", CLI_TEXT, "FILE", "the queries of a Moving AI scenario, on a LEVEL that is a .map file"},
    CLI_BODY_OPTIONS,
    {"navmesh", CLI_FLAG, NULL, "take the file's faces as the finished navmesh, and ignore the body"},
    {"index", CLI_INTEGER, "MB", "the most memory for an index of paths (default: 48 from 100 queries, else 0)", 0,
     4000},
    CLI_LEVEL_OPTIONS,
    {"threads", CLI_INTEGER, "N", "threads that bake (default: one for each processor)", 1, 256},
    {0}};

const cli_command cli_path_command = {
    .name = "path",
    .usage = "LEVEL (--from X,Y,Z --to X,Y,Z | --queries FILE | --scen FILE)",
    .summary = "find the shortest walk between two points of a level",
    .details = "LEVEL is an OBJ, glTF, GLB or FBX file. Both ends snap to the nearest walkable point within 1 m.\n"
               "With --queries, the answer is one length for each row, and -1 where there is no path.",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
