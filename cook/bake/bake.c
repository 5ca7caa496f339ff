/* Plans a bake, runs its tiles and puts them together. */
#include "bake/advice.h"
#include "bake/shard.h"
#include "core/error.h"
#include "core/memory.h"

#include <float.h>
#include <stdlib.h>

/* A level that would take more cells than this, some seconds' work, gets coarser ones. */
#define CELL_BUDGET 48e6

enum {
    MAX_TILES = 1 << 17,
    BATCH = 64 /* tiles between reports of progress */
};

typedef struct place {
    int32_t x, z;
} place;

typedef struct baker {
    wt_bake_plan plan;
    wt_survey survey;
    place *places;
    uint32_t count, capacity;
    wt_tile *tiles;
    uint32_t batch; /* the first tile of the one in hand */
    wits_error *error;
} baker;

static wits_result out_of_memory(wits_error *error)
{
    return wt_fail(error, WITS_ERROR_MEMORY, "out of memory for baking");
}

static wits_result check_walker(const wits_walker *w, wits_error *error)
{
    if (!(w->radius >= 0 && w->radius <= 1000))
        return wt_fail(error, WITS_ERROR_ARGUMENT, "the body's radius must be from 0 to 1000 m");
    if (!(w->height >= 0.01f && w->height <= 1000))
        return wt_fail(error, WITS_ERROR_ARGUMENT, "the body's height must be from 0.01 to 1000 m");
    if (!(w->step >= 0 && w->step <= 1000))
        return wt_fail(error, WITS_ERROR_ARGUMENT, "the body's step must be from 0 to 1000 m");
    if (!(w->slope >= 0 && w->slope < 90))
        return wt_fail(error, WITS_ERROR_ARGUMENT, "the body's slope must be at least 0 and below 90 degrees");
    return WITS_OK;
}

static wits_result check_triangles(const wits_triangles *triangles, wits_error *error)
{
    if (triangles->triangle_count > 0 && (!triangles->vertices || !triangles->indices))
        return wt_fail(error, WITS_ERROR_ARGUMENT, "the triangles have no vertices or no indices");
    for (size_t i = 0; i < 3 * (size_t)triangles->triangle_count; i++) {
        if (triangles->indices[i] >= triangles->vertex_count)
            return wt_fail(error, WITS_ERROR_ARGUMENT, "triangle %zu uses a vertex that does not exist", i / 3);
        if (!wt_in_range(triangles->vertices[triangles->indices[i]]))
            return wt_fail(error, WITS_ERROR_ARGUMENT,
                           "triangle %zu has a vertex that is not a number or is over 10,000 km out", i / 3);
    }
    return WITS_OK;
}

/* Leaves out faces with no area, which would otherwise stand as invisible wires. */
static bool index_triangles(wt_bake_plan *plan)
{
    wt_box *leaves = wt_allocate(&plan->heap, plan->triangles.triangle_count, sizeof *leaves);
    uint32_t count = 0;
    for (uint32_t t = 0; leaves && t < plan->triangles.triangle_count; t++) {
        wt_box box = wt_bake_box(&plan->triangles, t);
        double rounding = 1e-4 + FLT_EPSILON * wt_length(box.low), length = wt_distance(box.low, box.high);
        if (wt_point_length(wt_bake_normal(&plan->triangles, t)) > fmin(rounding, length / 100) * length / 2)
            leaves[count++] = box;
    }
    bool ok = leaves && wt_box_tree_build(&plan->tree, &plan->heap, leaves, count);
    wt_release(&plan->heap, leaves);
    return ok;
}

/* Roughly how many cells a bake would fill. Only the tiles along the rim of a large, gentle triangle need any. */
static double count_cells(const wt_bake_plan *plan, double cell)
{
    double area = 0;
    for (uint32_t t = 0; t < plan->triangles.triangle_count; t++) {
        if (wt_bake_is_floor(plan, t)) {
            wt_box box = wt_bake_box(&plan->triangles, t);
            double rim = 2 * WT_TILE_CELLS * cell * wt_distance(box.low, box.high);
            wt_point normal = wt_bake_normal(&plan->triangles, t);
            area += wt_point_is_gentle(normal) ? fmin(normal.y, rim) : normal.y;
        }
    }
    return area / (cell * cell);
}

/* How far the floors are from the origin: across in x, and up or down in y. */
static wits_vec3 floor_reach(const wt_bake_plan *plan)
{
    wits_vec3 reach = {0, 0, 0};
    for (uint32_t t = 0; t < plan->triangles.triangle_count; t++) {
        for (uint32_t i = 0; i < 3 && wt_bake_is_floor(plan, t); i++) {
            wits_vec3 at = wt_bake_vertex(&plan->triangles, t, i);
            reach.x = wt_max(reach.x, wt_max(fabsf(at.x), fabsf(at.z)));
            reach.y = wt_max(reach.y, fabsf(at.y));
        }
    }
    return reach;
}

static wits_result choose_cell(baker *b)
{
    wt_bake_plan *plan = &b->plan;
    double width = wt_max(plan->walker.radius, plan->walker.height / 10);
    /* A quarter of the radius finds doors; a wide body needs less than that to tell the treads of stairs apart. */
    double cell = fmax(fmin(width / 4, fmax(plan->walker.step / 3, width / 16)), 1.0 / 64);
    while (count_cells(plan, cell) > CELL_BUDGET ||
           b->survey.floor_area > MAX_TILES / 2.0 * (cell * WT_TILE_CELLS) * (cell * WT_TILE_CELLS)) {
        cell *= 1.1;
        if (cell > width)
            return wt_advise_too_large(&b->survey, plan, b->error);
    }
    wits_vec3 reach = floor_reach(plan);
    double spacing = ldexp(FLT_EPSILON, ilogb(reach.x + 2 * cell * WT_TILE_CELLS));
    if (fmax(spacing, reach.y * FLT_EPSILON) > cell / 8)
        return wt_fail(b->error, WITS_ERROR_LEVEL,
                       "the level has floor %.0f km from the origin, where floats are too coarse for a `radius` of "
                       "%g m. Move it nearer, or if it is in centimetres set `unit: 0.01` under `level:`, or pass "
                       "--unit 0.01",
                       wt_max(reach.x, reach.y) / 1000, plan->walker.radius);
    /* Corners that are exact in floats keep polygons exactly convex and tiles exactly abutting. */
    double grain = fmax(spacing, ldexp(1, ilogb(cell) - 5));
    plan->cell = floor(cell / grain) * grain;
    plan->margin = (int32_t)ceil(plan->walker.radius / plan->cell) + 3;
    plan->slack = 0.001f + 2 * reach.y * FLT_EPSILON;
    return WITS_OK;
}

static int compare_places(const void *left, const void *right)
{
    const place *a = left, *b = right;
    return a->z != b->z ? a->z - b->z : a->x - b->x;
}

static void drop_repeats(baker *b)
{
    if (b->count == 0)
        return;
    qsort(b->places, b->count, sizeof *b->places, compare_places);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < b->count; i++)
        if (compare_places(&b->places[i], &b->places[kept - 1]) != 0)
            b->places[kept++] = b->places[i];
    b->count = kept;
}

static int32_t tile_at(double cells)
{
    return (int32_t)floor(cells / WT_TILE_CELLS);
}

static wits_result add_place(baker *b, place at)
{
    if (b->count == 2 * MAX_TILES) {
        drop_repeats(b);
        if (b->count > MAX_TILES)
            return wt_advise_too_large(&b->survey, &b->plan, b->error);
    }
    if (!wt_reserve(&b->plan.heap, &b->places, &b->capacity, (size_t)b->count + 1, sizeof at))
        return out_of_memory(b->error);
    b->places[b->count++] = at;
    return WITS_OK;
}

/* Lists the tiles that a floor touches, so that empty space costs nothing. */
static wits_result add_places(baker *b, uint32_t triangle)
{
    wt_shard whole, row;
    double front, back, left, right;
    wt_shard_of(&whole, &b->plan, triangle, 0, 0);
    wt_shard_range(&whole, WT_Z, &front, &back);
    wits_result result = WITS_OK;
    for (int32_t z = tile_at(front); z <= tile_at(back); z++) {
        if (!wt_shard_cut(&row, &whole, WT_Z, z * WT_TILE_CELLS, (z + 1) * WT_TILE_CELLS))
            continue;
        wt_shard_range(&row, WT_X, &left, &right);
        for (int32_t x = tile_at(left); result == WITS_OK && x <= tile_at(right); x++)
            result = add_place(b, (place){x, z});
    }
    return result;
}

static wits_result make_plan(baker *b)
{
    wt_bake_plan *plan = &b->plan;
    wits_result result = check_walker(&plan->walker, b->error);
    if (result == WITS_OK)
        result = check_triangles(&plan->triangles, b->error);
    if (result != WITS_OK)
        return result;
    /* With a step as high as the body, a floor would be within reach of two others in the next column. */
    plan->walker.step = wt_min(plan->walker.step, 0.9f * plan->walker.height);
    plan->level_enough = wt_cos(wt_min(plan->walker.slope + 0.05f, 89.9f));
    if (!index_triangles(plan) || !wt_survey_level(&b->survey, plan))
        return out_of_memory(b->error);
    result = wt_advise_before(&b->survey, plan, b->error);
    if (result == WITS_OK)
        result = choose_cell(b);
    for (uint32_t t = 0; result == WITS_OK && t < plan->triangles.triangle_count; t++)
        if (wt_bake_is_floor(plan, t))
            result = add_places(b, t);
    drop_repeats(b);
    return result;
}

static void bake_job(void *context, uint32_t index)
{
    baker *b = context;
    uint64_t mode = wt_float_mode_enter();
    wt_tile *tile = &b->tiles[b->batch + index];
    tile->x = b->places[b->batch + index].x;
    tile->z = b->places[b->batch + index].z;
    wt_tile_bake(tile, &b->plan);
    wt_float_mode_leave(mode);
}

static wits_result check_tile(const baker *b, const wt_tile *tile)
{
    double size = b->plan.cell * WT_TILE_CELLS;
    if (tile->fault == WT_TILE_INTRICATE)
        return wt_fail(b->error, WITS_ERROR_LEVEL,
                       "near x %.0f, z %.0f the level has over 62 storeys, or too many pieces of floor to bake",
                       (tile->x + 0.5) * size, (tile->z + 0.5) * size);
    return tile->fault == WT_TILE_MEMORY ? out_of_memory(b->error) : WITS_OK;
}

static wits_result bake_tiles(baker *b, const wits_bake_def *def)
{
    b->tiles = wt_allocate(&b->plan.heap, b->count, sizeof *b->tiles);
    wits_result result = b->tiles ? WITS_OK : out_of_memory(b->error);
    for (b->batch = 0; b->tiles && result == WITS_OK && b->batch < b->count; b->batch += BATCH) {
        uint32_t size = b->count - b->batch < BATCH ? b->count - b->batch : BATCH;
        if (def->tasks.parallel_for)
            def->tasks.parallel_for(def->tasks.user, size, bake_job, b);
        for (uint32_t i = 0; !def->tasks.parallel_for && i < size; i++)
            bake_job(b, i);
        for (uint32_t i = 0; result == WITS_OK && i < size; i++)
            result = check_tile(b, &b->tiles[b->batch + i]);
        if (def->progress)
            def->progress(def->progress_user, result == WITS_OK ? b->batch + size : b->count, b->count);
    }
    return result;
}

static wits_result assemble(const baker *b, wits_baked *baked)
{
    if (!wt_bake_stitch(baked, &b->plan, b->tiles, b->count))
        return out_of_memory(b->error);
    bool headroom = false;
    for (uint32_t t = 0; t < b->count; t++)
        headroom = headroom || b->tiles[t].headroom;
    wt_bake_yield yield;
    wits_result result = wt_bake_prune(baked, &b->plan, &yield, b->error);
    return result == WITS_OK ? wt_advise_after(&b->survey, &b->plan, yield, headroom, baked, b->error) : result;
}

static wits_bake_def default_def(void)
{
    return (wits_bake_def){.walker = {.radius = 0.4f, .height = 1.8f, .step = 0.4f, .slope = 45}};
}

void wits_bake_defaults(wits_bake_def *def, size_t size)
{
    const wits_bake_def defaults = default_def();
    wt_def_write(def, size, &defaults, sizeof defaults);
}

wits_baked *wits_bake(const wits_bake_def *def, wits_error *error)
{
    wits_bake_def full = default_def();
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    baker b = {.plan = {.walker = full.walker, .triangles = full.triangles}, .error = error};
    wits_baked *baked = wt_allocate(&b.plan.heap, 1, sizeof *baked);
    if (!baked) {
        out_of_memory(error);
        return NULL;
    }
    uint64_t mode = wt_float_mode_enter();
    if (make_plan(&b) != WITS_OK || bake_tiles(&b, &full) != WITS_OK || assemble(&b, baked) != WITS_OK) {
        wits_baked_destroy(baked);
        baked = NULL;
    }
    wt_float_mode_leave(mode);
    for (uint32_t t = 0; b.tiles && t < b.count; t++)
        wt_tile_release(&b.tiles[t], &b.plan);
    wt_release(&b.plan.heap, b.tiles);
    wt_release(&b.plan.heap, b.places);
    wt_release(&b.plan.heap, b.plan.tree.nodes);
    return baked;
}

void wits_baked_destroy(wits_baked *baked)
{
    const wits_allocator heap = {0};
    if (!baked)
        return;
    wt_release(&heap, baked->vertices);
    wt_release(&heap, baked->corners);
    wt_release(&heap, baked->corner_counts);
    wt_release(&heap, baked->detail);
    wt_release(&heap, baked->detail_counts);
    wt_release(&heap, baked);
}

wits_polygons wits_baked_polygons(const wits_baked *baked)
{
    if (!baked)
        return (wits_polygons){0};
    return (wits_polygons){baked->vertices,      baked->corners,      baked->corner_counts, baked->detail,
                           baked->detail_counts, baked->vertex_count, baked->polygon_count};
}

const char *wits_baked_warning(const wits_baked *baked)
{
    return baked && baked->warning[0] ? baked->warning : NULL;
}
