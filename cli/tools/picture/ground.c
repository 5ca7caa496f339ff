/* The level as a floor plan. It is cut at head height over the nearest track, and each place shows the highest floor
 * under the cut, or else the lowest one over it. */
#include "cli/tools/picture/storeys.h"

#include <stdlib.h>

enum {
    FINENESS = 2, /* samples along each side of a pixel */
    POLL_SIDE = 80
};

/* In metres: the cut, what is too low to count as a wall, and how far a navmesh may lie from its floor. */
static const float head_height = 1.6f, knee_height = 0.5f, mesh_tolerance = 0.7f;

/* The vertical part of a unit normal: less than the first is a wall, and less than the second too steep to stand on. */
static const float wall_slope = 0.3f, cliff_slope = 0.6f;

typedef struct sample {
    float floor; /* the highest surface that faces up under the cut, or -INFINITY; in the end, the one that is shown */
    float above; /* the lowest one over the cut, or INFINITY */
    int8_t floor_light, above_light; /* how much they face the light, or STEEP */
    bool solid;                      /* the cut passes through the inside of something */
    bool walkable, walkable_above;
    bool underside_below, ceiling; /* something faces down under the floor, and between the cut and `above` */
} sample;

enum {
    STEEP = INT8_MIN
};

typedef struct ground {
    cli_page *page;
    int width, height; /* in samples */
    sample *samples;
    float *storeys;
    int8_t light; /* of the triangle that is being scanned */
} ground;

typedef void sample_fn(const ground *g, sample *s, float height, float cut);

static cli_xy sample_point(const ground *g, wits_vec3 point)
{
    float scale = g->page->pixels_per_metre * FINENESS;
    return (cli_xy){(point.x - g->page->left) * scale, (point.z - g->page->top) * scale};
}

typedef struct crossing {
    float x, height;
} crossing;

/* Calls `visit` for each sample that a triangle covers, with the triangle's height there. */
static void scan(const ground *g, const wits_vec3 corners[3], sample_fn *visit)
{
    const cli_xy p[3] = {sample_point(g, corners[0]), sample_point(g, corners[1]), sample_point(g, corners[2])};
    int end_row = cli_floor_within(fmaxf(fmaxf(p[0].y, p[1].y), p[2].y) + 1, 0, g->height);
    for (int y = cli_floor_within(fminf(fminf(p[0].y, p[1].y), p[2].y), 0, end_row); y < end_row; y++) {
        crossing left = {INFINITY}, right = {-INFINITY};
        float level = (float)y + 0.5f;
        for (int edge = 0; edge < 3; edge++) {
            /* Always from the upper end, so that two triangles agree on the edge that they share. */
            int a = p[edge].y <= level ? edge : (edge + 1) % 3, b = a == edge ? (edge + 1) % 3 : edge;
            if (!(p[a].y <= level && p[b].y > level))
                continue;
            float share = (level - p[a].y) / (p[b].y - p[a].y);
            crossing c = {cli_xy_between(p[a], p[b], share).x, corners[a].y + (corners[b].y - corners[a].y) * share};
            left = c.x < left.x ? c : left;
            right = c.x > right.x ? c : right;
        }
        if (!(right.x > left.x))
            continue;
        float slope = (right.height - left.height) / (right.x - left.x);
        const float *storeys = g->storeys + (size_t)(y / FINENESS) * (g->width / FINENESS);
        int end = cli_floor_within(right.x + 0.5f, 0, g->width);
        for (int x = cli_floor_within(left.x + 0.5f, 0, end); x < end; x++)
            visit(g, &g->samples[y * g->width + x], left.height + slope * ((float)x + 0.5f - left.x),
                  storeys[x / FINENESS] + head_height);
    }
}

static void note_top(const ground *g, sample *s, float height, float cut)
{
    if (height <= cut && height > s->floor) {
        s->floor = height;
        s->floor_light = g->light;
    } else if (height > cut && height < s->above) {
        s->above = height;
        s->above_light = g->light;
    }
}

static void note_underside(const ground *g, sample *s, float height, float cut)
{
    /* On an upper storey, the wall over a door below is a wall. */
    const bool in_the_way = height < s->floor + head_height || isfinite(g->page->from_height);
    s->solid |= height <= cut && height >= s->floor - 0.02f && in_the_way && isfinite(s->above);
    s->underside_below |= height < s->floor;
    s->ceiling |= height > cut && height < s->above + 0.02f;
}

static void note_walkable(const ground *g, sample *s, float height, float cut)
{
    (void)g, (void)cut;
    s->walkable |= fabsf(height - s->floor) < mesh_tolerance;
    s->walkable_above |= fabsf(height - s->above) < mesh_tolerance;
}

static void scan_level(ground *g, float facing, sample_fn *visit)
{
    const wits_triangles *level = &g->page->picture->level;
    for (size_t i = 0; i < level->triangle_count; i++) {
        wits_vec3 corners[3], normal;
        float area;
        if (!cli_level_face(level, i, corners, &normal, &area) || normal.y * facing < 0.02f)
            continue;
        g->light = (int8_t)(normal.y < cliff_slope ? STEEP : -100 * (0.8f * normal.x + 0.6f * normal.z));
        scan(g, corners, visit);
    }
}

static void scan_walkable(const ground *g)
{
    const wits_polygons *mesh = &g->page->picture->walkable;
    const uint32_t *corners = mesh->corners, *detail = mesh->detail;
    const wits_vec3 *v = mesh->vertices;
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; corners += mesh->corner_counts[polygon++]) {
        for (uint32_t i = 2; i < mesh->corner_counts[polygon]; i++)
            scan(g, (wits_vec3[]){v[corners[0]], v[corners[i - 1]], v[corners[i]]}, note_walkable);
        for (uint32_t i = 0; mesh->detail_counts && i < mesh->detail_counts[polygon]; i++, detail += 3)
            scan(g, (wits_vec3[]){v[detail[0]], v[detail[1]], v[detail[2]]}, note_walkable);
    }
}

static void choose_floors(const ground *g)
{
    bool has_mesh = g->page->picture->walkable.polygon_count > 0;
    for (sample *s = g->samples; s < g->samples + (size_t)g->width * g->height; s++) {
        /* A block that is sunk into the floor looks like a room under a sheet of roof, except to the navmesh. */
        s->solid |= has_mesh && isfinite(s->above) && s->underside_below && !s->ceiling;
        s->solid &= !s->walkable;
        if (!isfinite(s->floor) && !s->solid && isfinite(s->above))
            *s = (sample){s->above, INFINITY, s->above_light, .walkable = s->walkable_above};
        s->walkable |= !has_mesh;
    }
}

static int compare_heights(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Spreads the shades over whole metres that hold nearly all of the floor, so that one pillar's top does not take them.
 */
static void choose_shades(const ground *g)
{
    float heights[POLL_SIDE * POLL_SIDE];
    size_t count = 0;
    for (int row = 0; row < POLL_SIDE; row++)
        for (int column = 0; column < POLL_SIDE; column++) {
            const sample *s = &g->samples[row * g->height / POLL_SIDE * g->width + column * g->width / POLL_SIDE];
            if (isfinite(s->floor) && s->walkable && !s->solid && s->floor_light != STEEP)
                heights[count++] = s->floor;
        }
    if (count == 0)
        return;
    qsort(heights, count, sizeof *heights, compare_heights);
    /* Adding zero turns -0 into 0. */
    g->page->lowest = roundf(heights[count / 40]) + 0.0f;
    g->page->highest = roundf(heights[count - 1 - count / 40]) + 0.0f;
}

cli_colour cli_floor_colour(float height_share, bool walkable)
{
    cli_colour colour = cli_colour_mix(0xd5cbb6, 0xfefcf6, height_share);
    return walkable ? colour : cli_colour_mix(colour, CLI_SOLID, 0.14f);
}

/* Whether the floor breaks off between a sample and the next, as at a stair or a ledge, instead of only sloping. */
static bool is_edge(const ground *g, const sample *s, ptrdiff_t next)
{
    float gap = 1 / (g->page->pixels_per_metre * FINENESS);
    return isfinite(s->floor) != isfinite(s[next].floor) || fabsf(s->floor - s[next].floor) > 0.04f + 1.5f * gap;
}

static cli_colour shade(const ground *g, int x, int y)
{
    const sample *s = &g->samples[y * g->width + x];
    if (s->solid)
        return CLI_SOLID;
    cli_colour colour = CLI_VOID;
    if (isfinite(s->floor)) {
        float range = g->page->highest - g->page->lowest;
        colour = cli_floor_colour(range > 0 ? (s->floor - g->page->lowest) / range : 1, s->walkable);
        if (s->floor_light == STEEP)
            colour = cli_colour_mix(colour, CLI_SOLID, 0.6f);
        else
            colour =
                cli_colour_mix(colour, s->floor_light > 0 ? CLI_WHITE : CLI_SOLID, fabsf((float)s->floor_light) / 400);
    }
    const float *water = g->page->picture->water;
    if (water && s->floor < *water)
        colour = cli_colour_mix(cli_colour_mix(colour, CLI_WHITE, 0.6f), CLI_WATER,
                                0.25f + 0.4f * fminf((*water - s->floor) / 12, 1));
    bool edge = (x + 1 < g->width && is_edge(g, s, 1)) || (y + 1 < g->height && is_edge(g, s, g->width));
    return edge ? cli_colour_mix(colour, CLI_WALL, 0.5f) : colour;
}

static void paint_floors(const ground *g)
{
    for (int y = 0; y < g->height; y += FINENESS)
        for (int x = 0; x < g->width; x += FINENESS) {
            cli_colour upper = cli_colour_mix(shade(g, x, y), shade(g, x + 1, y), 0.5f);
            cli_colour lower = cli_colour_mix(shade(g, x, y + 1), shade(g, x + 1, y + 1), 0.5f);
            cli_canvas_set(&g->page->canvas, g->page->map.left + x / FINENESS, g->page->map.top + y / FINENESS,
                           cli_colour_mix(upper, lower, 0.5f));
        }
}

/* Whether something from `low` to `high` would stop a body on the floor that is shown at a pixel of the page. */
static bool obstructs(const ground *g, cli_xy at, float low, float high)
{
    int x = cli_floor_within((at.x - (float)g->page->map.left) * FINENESS, 0, g->width - 1);
    int y = cli_floor_within((at.y - (float)g->page->map.top) * FINENESS, 0, g->height - 1);
    float floor = g->samples[y * g->width + x].floor;
    return high > floor + knee_height && low < floor + head_height;
}

/* A wall covers nothing from above, so it is traced from end to end, wherever it stands in the way on either side. */
static void stencil_wall(const ground *g, const wits_vec3 corners[3])
{
    cli_xy p[3];
    int apex = 0;
    for (int i = 0; i < 3; i++)
        p[i] = cli_page_point(g->page, corners[i]);
    for (int i = 1; i < 3; i++)
        if (cli_xy_distance(p[(i + 1) % 3], p[(i + 2) % 3]) > cli_xy_distance(p[(apex + 1) % 3], p[(apex + 2) % 3]))
            apex = i;
    cli_xy a = p[(apex + 1) % 3], b = p[(apex + 2) % 3];
    float a_height = corners[(apex + 1) % 3].y, b_height = corners[(apex + 2) % 3].y;
    float length = cli_xy_distance(a, b), enters, leaves;
    if (length < 1e-3f || !cli_area_cuts(g->page->map, 2, a, b, &enters, &leaves))
        return;
    float peak = fminf(cli_xy_distance(a, p[apex]) / length, 1);
    cli_xy aside = {2 * (a.y - b.y) / length, 2 * (b.x - a.x) / length};
    int steps = cli_floor_within(length * (leaves - enters) / 2 + 1, 1, g->width + g->height);
    float stride = (leaves - enters) / (float)steps;
    for (int i = 0; i < steps; i++) {
        float share = enters + stride * ((float)i + 0.5f), base = a_height + (b_height - a_height) * share;
        float other = share < peak ? a_height + (corners[apex].y - a_height) * share / peak
                                   : b_height + (corners[apex].y - b_height) * (1 - share) / (1 - peak);
        cli_xy at = cli_xy_between(a, b, share);
        float low = fminf(base, other), high = fmaxf(base, other);
        if (obstructs(g, (cli_xy){at.x + aside.x, at.y + aside.y}, low, high) ||
            obstructs(g, (cli_xy){at.x - aside.x, at.y - aside.y}, low, high))
            cli_stencil_line(&g->page->canvas, cli_xy_between(a, b, share - stride / 2),
                             cli_xy_between(a, b, share + stride / 2), g->page->pixels_per_metre > 8 ? 2.5f : 1.5f);
    }
}

static void paint_walls(const ground *g)
{
    const wits_triangles *level = &g->page->picture->level;
    for (size_t i = 0; i < level->triangle_count; i++) {
        wits_vec3 corners[3], normal;
        float area;
        if (cli_level_face(level, i, corners, &normal, &area) && fabsf(normal.y) < wall_slope)
            stencil_wall(g, corners);
    }
    cli_canvas_paint(&g->page->canvas, CLI_WALL, 1);
}

bool cli_draw_ground(cli_page *page)
{
    ground g = {page, (page->map.right - page->map.left) * FINENESS, (page->map.bottom - page->map.top) * FINENESS};
    size_t count = (size_t)g.width * g.height;
    g.samples = calloc(count, sizeof *g.samples);
    g.storeys = cli_find_storeys(page);
    bool ready = g.samples && g.storeys;
    if (ready) {
        /* Without a level, everything is floor. */
        for (size_t i = 0; i < count; i++)
            g.samples[i] = (sample){page->picture->level.triangle_count ? -INFINITY : 0, INFINITY};
        scan_level(&g, 1, note_top);
        scan_level(&g, -1, note_underside);
        scan_walkable(&g);
        choose_floors(&g);
        choose_shades(&g);
        paint_floors(&g);
        paint_walls(&g);
    }
    free(g.samples);
    free(g.storeys);
    return ready;
}
