/* Whole paths on real levels, beside Detour on the same polygons. */
#include "bench/detour.h"
#include "bench/levels.h"
#include "cli/tools/clock.h"
#include "cli/tools/queries.h"
#include "core/maths.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_POINTS = 2048,
    MOST_QUERIES = 250, /* in a round, spread evenly over the table */
    QUICK_QUERIES = 20,
    INDEX_BYTES = 48000000
};

typedef struct course {
    const char *folder, *name, *table;
    bool finished;
    double least_speed;
    uint32_t crates;
} course;

typedef struct runner {
    wits_search *search; /* or else Detour */
    bench_detour *detour;
    const cli_query *queries;
    uint32_t count;
    wits_vec3 points[MOST_POINTS];
} runner;

static uint32_t find(runner *r, cli_query query)
{
    if (!r->search)
        return bench_detour_path(r->detour, query.from, query.to, r->points, MOST_POINTS);
    wits_search_begin(r->search, query.from, query.to);
    wits_search_advance(r->search, NULL);
    return wits_search_points(r->search, r->points, MOST_POINTS);
}

/* As seen from above; -1 without a path. */
static double length_of(runner *r, cli_query query)
{
    const uint32_t count = find(r, query);
    double length = count > 0 ? 0 : -1;
    for (uint32_t i = 1; i < count && i < MOST_POINTS; i++)
        length += wt_length(wt_flat(wt_sub(r->points[i], r->points[i - 1])));
    return length;
}

static uint64_t run(void *context)
{
    runner *r = context;
    uint64_t found = 0;
    for (uint32_t i = 0; i < r->count; i++)
        found += find(r, r->queries[i]) > 0;
    return found;
}

static runner runner_on(const wits_navmesh *mesh)
{
    wits_search_def def;
    wits_search_defaults(&def, sizeof def);
    def.mesh = mesh;
    return (runner){wits_search_create(&def, NULL)};
}

/* Keeps the queries that have a path, since Wits refuses the others without a search and Detour cannot. */
static uint32_t check_answers(bench *b, const char *work, runner *sides, cli_query *queries, uint32_t count)
{
    uint32_t kept = 0, longer = 0;
    double worst = 1;
    for (uint32_t i = 0; i < count; i++) {
        const double indexed = length_of(&sides[0], queries[i]), searched = length_of(&sides[1], queries[i]);
        if (fabs(indexed - searched) > 2e-3)
            bench_fail(b, "%s, query %u: %.4f m with the index, %.4f m without", work, i, indexed, searched);
        if (searched < 0)
            continue;
        const double peer = sides[2].detour ? length_of(&sides[2], queries[i]) : searched;
        if (peer < searched - 0.05)
            bench_fail(b, "%s, query %u: %.4f m, but Detour has %.4f m", work, i, searched, peer);
        longer += peer > 1.01 * searched;
        worst = fmax(worst, peer / fmax(searched, 0.01));
        queries[kept++] = queries[i];
    }
    if (sides[2].detour)
        bench_note(b, "%s: %u of Detour's %u paths are over 1%% too long, the worst by %.1f%%", work, longer, kept,
                   100 * (worst - 1));
    return kept;
}

static uint32_t thin_out(cli_query *queries, uint32_t count, uint32_t most)
{
    for (uint32_t i = 0; count > most && i < most; i++)
        queries[i] = queries[i * count / most];
    return count < most ? count : most;
}

static void compare(bench *b, const char *name, const char *how, runner *ours, runner *peer, double least)
{
    char work[160];
    snprintf(work, sizeof work, "%s, %s", name, how);
    bench_compare(b, &(bench_comparison){work, "path", ours->count, least, {"wits", run, ours}, {"Detour", run, peer}});
}

/* Detour does not know of the crates, so its side does the same work as before. */
static void compare_among_crates(bench *b, const course *c, wits_navmesh *const *meshes, runner *peer,
                                 cli_query *queries)
{
    wits_cut *crates = calloc(c->crates, sizeof *crates);
    wits_overlay *overlays[2] = {bench_overlay(b, meshes[0]), bench_overlay(b, meshes[1])};
    runner sides[3] = {{0}};
    for (uint32_t i = 0; crates && i < c->crates; i++)
        crates[i] = bench_crate(bench_ground_point(meshes[0], i), i + 1);
    for (int i = 0; i < 2; i++)
        if (wits_overlay_set_cuts(overlays[i], crates, c->crates, NULL) == WITS_OK)
            sides[i] = runner_on(wits_overlay_mesh(overlays[i]));
    if (sides[0].search && sides[1].search) {
        char how[40];
        snprintf(how, sizeof how, "among %u crates", c->crates);
        sides[0].queries = queries;
        sides[0].count = peer->count = check_answers(b, how, sides, queries, peer->count);
        sides[1].queries = queries;
        sides[1].count = peer->count;
        compare(b, c->name, how, &sides[0], peer, 0);
        snprintf(how, sizeof how, "among %u crates, without an index", c->crates);
        compare(b, c->name, how, &sides[1], peer, 0);
    } else {
        bench_fail(b, "%s: cannot place the crates", c->name);
    }
    for (int i = 0; i < 2; i++) {
        wits_search_destroy(sides[i].search);
        wits_overlay_destroy(overlays[i]);
    }
    free(crates);
}

static void compare_all(bench *b, const course *c, bench_detour *detour, cli_query *queries, uint32_t count)
{
    const wits_polygons polygons = bench_detour_polygons(detour);
    const double start = cli_seconds();
    wits_navmesh *indexed = bench_navmesh(b, polygons, INDEX_BYTES);
    const double middle = cli_seconds();
    wits_navmesh *meshes[2] = {indexed, bench_navmesh(b, polygons, 0)};
    bench_note(b, "%s has %u polygons; its mesh takes %.1f ms to make, or %.1f ms with an index of %.2f MB", c->name,
               polygons.polygon_count, 1e3 * (cli_seconds() - middle), 1e3 * (middle - start),
               (double)wits_navmesh_index_bytes(indexed) / 1e6);
    runner sides[3] = {runner_on(meshes[0]), runner_on(meshes[1]), {NULL, detour}};
    if (sides[0].search && sides[1].search) {
        count = check_answers(b, c->name, sides, queries, b->quick ? thin_out(queries, count, QUICK_QUERIES) : count);
        count = thin_out(queries, count, MOST_QUERIES);
        for (int i = 0; i < 3; i++) {
            sides[i].queries = queries;
            sides[i].count = count;
        }
        compare(b, c->name, "with an index", &sides[0], &sides[2], c->least_speed);
        compare(b, c->name, "without one", &sides[1], &sides[2], 0);
        compare_among_crates(b, c, meshes, &sides[2], queries);
    } else {
        bench_fail(b, "%s: cannot make a search", c->name);
    }
    for (int i = 0; i < 2; i++) {
        wits_search_destroy(sides[i].search);
        wits_navmesh_destroy(meshes[i]);
    }
}

static void measure(bench *b, const course *c)
{
    wits_level *level = bench_level(b, c->folder, c->name);
    wits_navmesh *mesh = level ? bench_level_navmesh(b, level, c->finished) : NULL;
    wits_level_destroy(level);
    if (!mesh)
        return;
    char path[4096];
    snprintf(path, sizeof path, "%s/../shared/data/%s/%s", WITS_ROOT, c->folder, c->table);
    bench_detour *detour = bench_detour_create(mesh);
    cli_query *queries = NULL;
    uint32_t count;
    wits_error error;
    if (detour && cli_read_queries(path, &queries, &count, &error))
        compare_all(b, c, detour, queries, count);
    else
        bench_fail(b, "%s: %s", c->name, detour ? error.message : "Detour refuses the polygons");
    free(queries);
    bench_detour_destroy(detour);
    wits_navmesh_destroy(mesh);
}

void bench_paths(bench *b)
{
    measure(b, &(course){"levels", "dungeon.obj", "dungeon.paths.tsv", false, 1.5, 10});
    measure(b, &(course){"navmeshes", "aurora.obj", "aurora.tsv", true, 10, 50});
}
