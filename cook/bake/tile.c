#include "bake/tile.h"

#include "bake/field.h"
#include "bake/recast.h"
#include "bake/relax.h"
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

static wits_vec3 world_point(const job *j, const float *point, bool corner)
{
    double cell = j->plan->cell, x = point[0] / cell, z = point[2] / cell;
    if (corner) {
        x = round(x);
        z = round(z);
    }
    return (wits_vec3){(float)((j->tile->x * WT_TILE_CELLS + x) * cell), (float)(j->base + point[1]),
                       (float)((j->tile->z * WT_TILE_CELLS + z) * cell)};
}

static bool keep_polygon(void *user, const wt_recast_polygon *from)
{
    job *j = user;
    wt_tile *tile = j->tile;
    const wits_allocator *heap = &j->plan->heap;
    if (!wt_reserve(heap, &tile->polygons, &tile->polygon_capacity, tile->polygon_count + 1, sizeof *tile->polygons) ||
        !wt_reserve(heap, &tile->points, &tile->point_capacity, tile->point_count + from->point_count,
                    sizeof *tile->points) ||
        !wt_reserve(heap, &tile->triangles, &tile->triangle_capacity, tile->triangle_count + from->triangle_count,
                    sizeof *tile->triangles))
        return false;
    wits_vec3 *points = tile->points + tile->point_count;
    bool level = true;
    double area = 0;
    for (uint32_t i = 0; i < from->point_count; i++) {
        points[i] = world_point(j, from->points + 3 * (size_t)i, i < from->corner_count);
        level = level && points[i].y == points[0].y;
        if (i >= 2 && i < from->corner_count)
            area += wt_xz_side(wt_xz_of(points[0]), wt_xz_of(points[i - 1]), wt_xz_of(points[i]));
    }
    if (area == 0)
        return true;
    wt_tile_polygon polygon = {tile->point_count, from->corner_count, level ? from->corner_count : from->point_count,
                               tile->triangle_count, level ? 0 : from->triangle_count};
    for (uint32_t t = 0; t < polygon.triangle_count; t++)
        memcpy(tile->triangles[tile->triangle_count++], from->triangles + 4 * (size_t)t, sizeof *tile->triangles);
    if (polygon.triangle_count > 0)
        wt_relax_triangles(points, tile->triangles + polygon.first_triangle, polygon.triangle_count);
    tile->point_count += polygon.point_count;
    tile->polygons[tile->polygon_count++] = polygon;
    return true;
}

/* Whether the tile and its margin hold nothing but the inside of one gently sloping triangle. Such a tile needs no
 * cells, so a wide ground plane costs little. */
static bool is_plain(const job *j)
{
    if (j->triangle_count != 1 || !wt_bake_is_floor(j->plan, j->triangles[0]))
        return false;
    wt_point normal = wt_bake_normal(&j->plan->triangles, j->triangles[0]);
    wt_shard shard;
    wt_shard_of(&shard, j->plan, j->triangles[0], j->field.origin_x, j->field.origin_z);
    for (int i = 0; i < 3; i++) {
        const double *a = shard.corners[i], *b = shard.corners[(i + 1) % 3];
        for (int k = 0; k < 4; k++) {
            wt_xz corner = {k & 1 ? j->field.width : 0, k & 2 ? j->field.width : 0};
            if (wt_xz_side((wt_xz){a[WT_X], a[WT_Z]}, (wt_xz){b[WT_X], b[WT_Z]}, corner) > 0)
                return false;
        }
    }
    return normal.y > 0.9 * wt_point_length(normal);
}

static bool keep_square(job *j)
{
    wt_point normal = wt_bake_normal(&j->plan->triangles, j->triangles[0]);
    wits_vec3 anchor = wt_bake_vertex(&j->plan->triangles, j->triangles[0], 0);
    double size = WT_TILE_CELLS * j->plan->cell;
    float points[12];
    for (size_t i = 0; i < 4; i++) {
        double x = i >= 2 ? size : 0, z = i == 1 || i == 2 ? size : 0;
        double fall = normal.x * (j->tile->x * size + x - anchor.x) + normal.z * (j->tile->z * size + z - anchor.z);
        points[3 * i] = (float)x;
        points[3 * i + 1] = (float)(anchor.y - fall / normal.y);
        points[3 * i + 2] = (float)z;
    }
    j->tile->headroom = true;
    return keep_polygon(j, &(wt_recast_polygon){points, NULL, 4, 4, 0});
}

/* Picks the finest power of two that spans the floors, so that round heights stay exact. */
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
    j->unit = 1.0 / 1024;
    while ((double)high - low > j->unit * WT_RECAST_HEIGHTS)
        j->unit *= 2;
    j->base = floor(low / j->unit) * j->unit;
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
        return keep_square(j) ? WT_TILE_SOUND : WT_TILE_MEMORY;
    if (!wt_field_fill(&j->field, j->triangles, j->triangle_count))
        return WT_TILE_MEMORY;
    wt_field_link(&j->field);
    choose_heights(j);
    if (!wt_field_clear(&j->field))
        return WT_TILE_MEMORY;
    wt_tile_fault fault = find_regions(j);
    if (fault != WT_TILE_SOUND || j->region_count == 0)
        return fault;
    wt_recast_input input = {j->spans,        j->field.first_span,  j->field.width, j->plan->margin,
                             j->region_count, (float)j->plan->cell, (float)j->unit};
    return wt_recast_polygons(&input, keep_polygon, j) ? WT_TILE_SOUND : WT_TILE_MEMORY;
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
}

void wt_tile_release(wt_tile *tile, const wt_bake_plan *plan)
{
    wt_release(&plan->heap, tile->polygons);
    wt_release(&plan->heap, tile->points);
    wt_release(&plan->heap, tile->triangles);
}
