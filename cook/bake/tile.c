#include "bake/tile.h"

#include "bake/field.h"
#include "bake/relief.h"
#include "bake/shard.h"
#include "core/memory.h"
#include "nav/plane.h"

#include <float.h>
#include <string.h>

/* Spans side by side along X. */
typedef struct run {
    uint32_t region;
    uint32_t contacts; /* with that region, in the row before */
    bool forks;        /* it touches another region there too */
} run;

typedef struct job {
    const wt_bake_plan *plan;
    wt_tile *tile;
    wt_field field;
    uint32_t *triangles;
    uint32_t triangle_count, triangle_capacity;
    wt_recast_span *spans;
    wt_relief *relief; /* of the polygon in hand */
    uint32_t region_count;
    double base, unit; /* Recast's heights are units above the base */
} job;

static bool gather_triangles(job *j)
{
    const wt_field *field = &j->field;
    double cell = j->plan->cell;
    wt_box box = {
        {(float)(field->origin_x * cell), -FLT_MAX, (float)(field->origin_z * cell)},
        {(float)((field->origin_x + field->width) * cell), FLT_MAX, (float)((field->origin_z + field->width) * cell)}};
    uint32_t cursor = 0, triangle;
    while ((triangle = wt_box_tree_next(&j->plan->tree, &box, &cursor)) != WITS_NO_INDEX) {
        wt_shard shard;
        wt_shard_of(&shard, j->plan, triangle, field->origin_x, field->origin_z);
        if (!wt_shard_cut(&shard, &shard, WT_X, 0, field->width) ||
            !wt_shard_cut(&shard, &shard, WT_Z, 0, field->width))
            continue;
        if (!wt_reserve(&j->plan->heap, &j->triangles, &j->triangle_capacity, (size_t)j->triangle_count + 1,
                        sizeof triangle))
            return false;
        j->triangles[j->triangle_count++] = triangle;
    }
    return true;
}

static bool keep_polygon(job *j, const wt_point *points, const uint16_t *starts, wt_tile_polygon polygon)
{
    wt_tile *tile = j->tile;
    const wits_allocator *heap = &j->plan->heap;
    polygon.first_point = tile->point_count;
    polygon.first_triangle = tile->triangle_count;
    if (!wt_reserve(heap, &tile->polygons, &tile->polygon_capacity, tile->polygon_count + 1, sizeof *tile->polygons) ||
        !wt_reserve(heap, &tile->points, &tile->point_capacity, tile->point_count + polygon.point_count,
                    sizeof *tile->points) ||
        !wt_reserve(heap, &tile->triangles, &tile->triangle_capacity, tile->triangle_count + polygon.triangle_count,
                    sizeof *tile->triangles))
        return false;
    for (const wt_point *point = points; point < points + polygon.point_count; point++)
        tile->points[tile->point_count++] =
            (wits_vec3){(float)((tile->x * WT_TILE_CELLS + point->x) * j->plan->cell), (float)point->y,
                        (float)((tile->z * WT_TILE_CELLS + point->z) * j->plan->cell)};
    for (uint32_t t = 0; t < polygon.triangle_count; t++)
        memcpy(tile->triangles[tile->triangle_count++], starts + 3 * t, sizeof *tile->triangles);
    tile->polygons[tile->polygon_count++] = polygon;
    return true;
}

static bool take_polygon(void *user, const wt_recast_polygon *from)
{
    job *j = user;
    const uint16_t(*c)[2] = from->corners;
    int area = 0;
    for (uint32_t i = 2; i < from->corner_count; i++)
        area += (c[i - 1][0] - c[0][0]) * (c[i][1] - c[0][1]) - (c[i - 1][1] - c[0][1]) * (c[i][0] - c[0][0]);
    if (area >= 0)
        return true;
    const wt_relief *r = j->relief;
    wt_relief_build(j->relief, &j->field, j->spans, from);
    bool level = true;
    for (uint32_t i = 1; i < r->point_count; i++)
        level = level && (float)r->points[i].y == (float)r->points[0].y;
    return keep_polygon(j, r->points, r->starts,
                        (wt_tile_polygon){.corner_count = r->corner_count,
                                          .point_count = r->point_count,
                                          .triangle_count = level ? 0 : r->triangle_count});
}

/* The height of a triangle's plane over a place, in cells from the tile's corner. */
static double plane_height(const job *j, uint32_t triangle, double x, double z)
{
    wt_point normal = wt_bake_normal(&j->plan->triangles, triangle);
    wits_vec3 anchor = wt_bake_vertex(&j->plan->triangles, triangle, 0);
    double fall = normal.x * ((j->tile->x * WT_TILE_CELLS + x) * j->plan->cell - anchor.x) +
                  normal.z * ((j->tile->z * WT_TILE_CELLS + z) * j->plan->cell - anchor.z);
    return anchor.y - fall / normal.y;
}

/* Whether a triangle slopes gently, if at all, and covers the tile and its margin. */
static bool is_sheet(const job *j, uint32_t triangle)
{
    wt_point normal = wt_bake_normal(&j->plan->triangles, triangle);
    wt_shard shard;
    wt_shard_of(&shard, j->plan, triangle, j->field.origin_x, j->field.origin_z);
    for (int i = 0; i < 3; i++) {
        const double *a = shard.corners[i], *b = shard.corners[(i + 1) % 3];
        for (int k = 0; k < 4; k++) {
            wt_xz corner = {k & 1 ? j->field.width : 0, k & 2 ? j->field.width : 0};
            if (normal.y * wt_xz_side((wt_xz){a[WT_X], a[WT_Z]}, (wt_xz){b[WT_X], b[WT_Z]}, corner) > 0)
                return false;
        }
    }
    return wt_point_is_gentle(normal);
}

/* Whether a sheet stays out of the way of a body on a floor, and is not that floor over again. */
static bool leaves_clear(const job *j, uint32_t sheet, uint32_t floor)
{
    double near = -j->plan->margin, far = WT_TILE_CELLS + j->plan->margin;
    double highest = wt_bake_is_floor(j->plan, sheet) ? -j->plan->slack : j->plan->slack;
    bool below = true, above = true;
    for (int k = 0; k < 4; k++) {
        double x = k & 1 ? far : near, z = k & 2 ? far : near;
        double gap = plane_height(j, sheet, x, z) - plane_height(j, floor, x, z);
        below = below && gap < highest;
        above = above && gap >= j->plan->walker.height;
    }
    return below || above;
}

/* A tile of nothing but a few sheets needs no cells, so a wide ground plane or slab costs little. */
static bool is_plain(const job *j)
{
    if (j->triangle_count > 8)
        return false;
    for (uint32_t i = 0; i < j->triangle_count; i++)
        if (!is_sheet(j, j->triangles[i]))
            return false;
    for (uint32_t i = 0; i < j->triangle_count; i++)
        for (uint32_t k = 0; k < j->triangle_count && wt_bake_is_floor(j->plan, j->triangles[i]); k++)
            if (k != i && !leaves_clear(j, j->triangles[k], j->triangles[i]))
                return false;
    return true;
}

static bool keep_squares(job *j)
{
    for (uint32_t t = 0; t < j->triangle_count; t++) {
        if (!wt_bake_is_floor(j->plan, j->triangles[t]))
            continue;
        wt_point points[4] = {
            {0, 0, 0}, {0, 0, WT_TILE_CELLS}, {WT_TILE_CELLS, 0, WT_TILE_CELLS}, {WT_TILE_CELLS, 0, 0}};
        for (int i = 0; i < 4; i++)
            points[i].y = plane_height(j, j->triangles[t], points[i].x, points[i].z);
        j->tile->headroom = true;
        if (!keep_polygon(j, points, NULL, (wt_tile_polygon){.corner_count = 4, .point_count = 4}))
            return false;
    }
    return true;
}

static void choose_heights(job *j)
{
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t s = 0; s < j->field.span_count; s++) {
        if (j->field.spans[s].footing != WT_FOOTING_NONE) {
            low = wt_min(low, j->field.spans[s].low);
            high = wt_max(high, j->field.spans[s].high);
        }
    }
    j->tile->headroom = low <= high;
    j->base = low;
    j->unit = fmax(0.001, ((double)high - low) / WT_RECAST_HEIGHTS);
}

/* The region of a clear span outside the tile, or 0. Each side has its own, so that the tile's corners are kept. */
static uint16_t margin_region(const job *j, int32_t x, int32_t z)
{
    int32_t low = j->plan->margin, high = low + WT_TILE_CELLS;
    if (z < low || z >= high)
        return WT_RECAST_MARGIN | (z < low ? 1 : 2);
    if (x < low || x >= high)
        return WT_RECAST_MARGIN | (x < low ? 3 : 4);
    return 0;
}

static bool convert_column(job *j, int32_t x, int32_t z)
{
    const wt_field *field = &j->field;
    uint32_t column = (uint32_t)(z * field->width + x);
    if (field->first_span[column + 1] - field->first_span[column] > WT_RECAST_LAYERS)
        return false;
    const int32_t offsets[4] = {-1, field->width, 1, -field->width};
    for (uint32_t s = field->first_span[column]; s < field->first_span[column + 1]; s++) {
        const wt_span *span = &field->spans[s];
        wt_recast_span *to = &j->spans[s];
        if (span->footing != WT_FOOTING_NONE)
            to->height = (uint16_t)((((double)span->low + span->high) / 2 - j->base) / j->unit + 0.5);
        to->region = span->footing == WT_FOOTING_CLEAR ? margin_region(j, x, z) : 0;
        for (int d = 0; d < 4; d++)
            to->layers[d] = span->links[d] == WITS_NO_INDEX
                                ? WT_RECAST_NO_LAYER
                                : (uint8_t)(span->links[d] - field->first_span[column + offsets[d]]);
    }
    return true;
}

static bool is_inner(const job *j, uint32_t span)
{
    return span != WITS_NO_INDEX && j->field.spans[span].footing == WT_FOOTING_CLEAR &&
           j->spans[span].region < WT_RECAST_MARGIN;
}

/* Finds the runs of a row, leaving the number of each span's run as its region, and returns how many there are. */
static uint32_t find_runs(job *j, uint32_t first, uint32_t end, run *runs, uint32_t *contacts)
{
    uint32_t count = 0;
    for (uint32_t s = first; s < end; s++) {
        if (!is_inner(j, s))
            continue;
        uint32_t beside = j->field.spans[s].links[0], before = j->field.spans[s].links[3];
        if (is_inner(j, beside)) {
            j->spans[s].region = j->spans[beside].region;
        } else {
            runs[count] = (run){0};
            j->spans[s].region = (uint16_t)count++;
        }
        if (is_inner(j, before)) {
            run *r = &runs[j->spans[s].region];
            r->forks = r->forks || (r->contacts > 0 && r->region != j->spans[before].region);
            r->region = j->spans[before].region;
            r->contacts++;
            contacts[r->region]++;
        }
    }
    return count;
}

/* A run carries on the region of the row before if each touches only the other. Such regions have straight borders
 * and no holes, and never lie over themselves, whatever the level. Recast's own sweep overruns a buffer when a row
 * has more runs than cells, as it can with many storeys. */
static bool sweep_regions(job *j, run *runs, uint32_t *contacts)
{
    const wt_field *field = &j->field;
    for (int32_t z = j->plan->margin; z < j->plan->margin + WT_TILE_CELLS; z++) {
        const uint32_t *row = field->first_span + (ptrdiff_t)z * field->width;
        memset(contacts, 0, (j->region_count + 1) * sizeof *contacts);
        uint32_t count = find_runs(j, row[0], row[field->width], runs, contacts);
        for (uint32_t r = 0; r < count; r++)
            if (runs[r].forks || runs[r].contacts == 0 || runs[r].contacts != contacts[runs[r].region])
                runs[r].region = ++j->region_count;
        if (j->region_count >= WT_RECAST_MARGIN - 1)
            return false;
        for (uint32_t s = row[0]; s < row[field->width]; s++)
            if (is_inner(j, s))
                j->spans[s].region = (uint16_t)runs[j->spans[s].region].region;
    }
    return true;
}

static wt_tile_fault find_regions(job *j)
{
    const wits_allocator *heap = &j->plan->heap;
    j->spans = wt_allocate(heap, j->field.span_count, sizeof *j->spans);
    if (!j->spans)
        return WT_TILE_MEMORY;
    for (int32_t z = 0; z < j->field.width; z++)
        for (int32_t x = 0; x < j->field.width; x++)
            if (!convert_column(j, x, z))
                return WT_TILE_INTRICATE;
    run *runs = wt_allocate(heap, (size_t)WT_TILE_CELLS * WT_RECAST_LAYERS, sizeof *runs);
    uint32_t *contacts = wt_allocate(heap, WT_RECAST_MARGIN, sizeof *contacts);
    wt_tile_fault fault = WT_TILE_MEMORY;
    if (runs && contacts)
        fault = sweep_regions(j, runs, contacts) ? WT_TILE_SOUND : WT_TILE_INTRICATE;
    wt_release(heap, runs);
    wt_release(heap, contacts);
    return fault;
}

static wt_tile_fault bake(job *j)
{
    if (!gather_triangles(j))
        return WT_TILE_MEMORY;
    if (is_plain(j))
        return keep_squares(j) ? WT_TILE_SOUND : WT_TILE_MEMORY;
    if (!wt_field_fill(&j->field, j->triangles, j->triangle_count))
        return WT_TILE_MEMORY;
    wt_field_link(&j->field);
    choose_heights(j);
    if (!wt_field_clear(&j->field))
        return WT_TILE_MEMORY;
    wt_tile_fault fault = find_regions(j);
    if (fault != WT_TILE_SOUND || j->region_count == 0)
        return fault;
    wt_recast_input input = {j->spans, j->field.first_span, j->field.width, j->plan->margin, j->region_count};
    j->relief = wt_allocate(&j->plan->heap, 1, sizeof *j->relief);
    return j->relief && wt_recast_polygons(&input, take_polygon, j) ? WT_TILE_SOUND : WT_TILE_MEMORY;
}

void wt_tile_bake(wt_tile *tile, const wt_bake_plan *plan)
{
    job j = {.plan = plan,
             .tile = tile,
             .field = {.plan = plan,
                       .origin_x = tile->x * WT_TILE_CELLS - plan->margin,
                       .origin_z = tile->z * WT_TILE_CELLS - plan->margin,
                       .width = WT_TILE_CELLS + 2 * plan->margin}};
    tile->fault = bake(&j);
    wt_field_release(&j.field);
    wt_release(&plan->heap, j.triangles);
    wt_release(&plan->heap, j.spans);
    wt_release(&plan->heap, j.relief);
}

void wt_tile_release(wt_tile *tile, const wt_bake_plan *plan)
{
    wt_release(&plan->heap, tile->polygons);
    wt_release(&plan->heap, tile->points);
    wt_release(&plan->heap, tile->triangles);
}
