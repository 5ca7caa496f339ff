#include "cli/tools/picture/storeys.h"

#include <stdlib.h>

enum {
    HEIGHT_BINS = 1024,
    COLUMNS = 64 /* each way, in which tracks are looked for over each other */
};

/* In metres: the least that one storey is over another, and how far up its stairs a storey reaches. */
static const float least_rise = 2.4f, storey_height = 2;

typedef struct source {
    int16_t x, y; /* the pixel of the nearest subject so far; x is -1 for none */
} source;

typedef struct field {
    const cli_page *page;
    int width, height;
    float *heights;
    source *sources;
} field;

bool cli_level_face(const wits_triangles *level, size_t triangle, wits_vec3 corners[3], wits_vec3 *normal, float *area)
{
    for (size_t i = 0; i < 3; i++)
        corners[i] = level->vertices[level->indices[3 * triangle + i]];
    wits_vec3 a = {corners[1].x - corners[0].x, corners[1].y - corners[0].y, corners[1].z - corners[0].z};
    wits_vec3 b = {corners[2].x - corners[0].x, corners[2].y - corners[0].y, corners[2].z - corners[0].z};
    wits_vec3 n = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    float length = sqrtf(n.x * n.x + n.y * n.y + n.z * n.z);
    if (!(length > 1e-12f && isfinite(length)))
        return false;
    *normal = (wits_vec3){n.x / length, n.y / length, n.z / length};
    *area = length / 2;
    return true;
}

/* A roof has as much area as the floor under it, so this takes the height with a third of the flat area below it. */
static float main_floor(const wits_triangles *level)
{
    float low = INFINITY, high = -INFINITY, areas[HEIGHT_BINS] = {0}, total = 0;
    for (uint32_t i = 0; i < level->vertex_count; i++) {
        low = fminf(low, level->vertices[i].y);
        high = fmaxf(high, level->vertices[i].y);
    }
    float step = (high - low) / HEIGHT_BINS + 1e-6f;
    for (size_t i = 0; i < level->triangle_count; i++) {
        wits_vec3 corners[3], normal;
        float area;
        if (cli_level_face(level, i, corners, &normal, &area) && normal.y > 0.7f) {
            areas[cli_floor_within((corners[0].y - low) / step, 0, HEIGHT_BINS - 1)] += area;
            total += area;
        }
    }
    int bin = 0;
    float below = areas[0];
    while (bin + 1 < HEIGHT_BINS && below < total / 3)
        below += areas[++bin];
    return low + step * (float)bin;
}

static void add_source(void *context, wits_vec3 point)
{
    field *f = context;
    cli_xy at = cli_page_point(f->page, point);
    int x = cli_floor_within(at.x - (float)f->page->map.left, 0, f->width - 1);
    int y = cli_floor_within(at.y - (float)f->page->map.top, 0, f->height - 1);
    int i = y * f->width + x;
    /* One who climbs the stairs must not bring the next floor into view. */
    point.y = fminf(point.y, f->page->to_height - 0.6f * storey_height);
    point.y = f->page->picture->water ? fmaxf(point.y, *f->page->picture->water) : point.y;
    f->heights[i] = f->sources[i].x < 0 ? point.y : fmaxf(f->heights[i], point.y);
    f->sources[i] = (source){(int16_t)x, (int16_t)y};
}

static int distance_squared(source s, int x, int y)
{
    return s.x < 0 ? INT32_MAX : (s.x - x) * (s.x - x) + (s.y - y) * (s.y - y);
}

static void consider(field *f, int x, int y, int other_x, int other_y)
{
    if (other_x < 0 || other_x >= f->width || other_y < 0 || other_y >= f->height)
        return;
    source *own = &f->sources[y * f->width + x], other = f->sources[other_y * f->width + other_x];
    if (distance_squared(other, x, y) < distance_squared(*own, x, y))
        *own = other;
}

/* Each pixel takes over a neighbour's source if that is nearer. One sweep down and one up reach them all. */
static void sweep(field *f, int direction)
{
    for (int row = 0; row < f->height; row++) {
        int y = direction > 0 ? row : f->height - 1 - row;
        for (int x = 0; x < f->width; x++) {
            consider(f, x, y, x, y - direction);
            consider(f, x, y, x - 1, y);
        }
        for (int x = f->width - 1; x >= 0; x--)
            consider(f, x, y, x + 1, y);
    }
}

float *cli_find_storeys(const cli_page *page)
{
    field f = {page, page->map.right - page->map.left, page->map.bottom - page->map.top};
    size_t count = (size_t)f.width * f.height;
    f.heights = calloc(count, sizeof *f.heights);
    f.sources = calloc(count, sizeof *f.sources);
    if (!f.heights || !f.sources) {
        free(f.heights);
        free(f.sources);
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        f.sources[i].x = -1;
    if (cli_visit_subjects(page, add_source, &f)) {
        sweep(&f, 1);
        sweep(&f, -1);
        for (size_t i = 0; i < count; i++)
            f.heights[i] = f.heights[f.sources[i].y * f.width + f.sources[i].x];
    } else {
        float height = main_floor(&page->picture->level);
        for (size_t i = 0; i < count; i++)
            f.heights[i] = height;
    }
    free(f.sources);
    return f.heights;
}

/* The lowest and highest subject in each square metre. Squares far apart share an entry, and the later takes it. */
typedef struct columns {
    struct column {
        float x, z, low, high;
    } items[COLUMNS][COLUMNS];
    float floor; /* the lowest that has another over it */
} columns;

static void add_to_column(void *context, wits_vec3 point)
{
    columns *all = context;
    const float x = floorf(point.x), z = floorf(point.z);
    struct column *c = &all->items[(uint32_t)(int32_t)z % COLUMNS][(uint32_t)(int32_t)x % COLUMNS];
    if (c->x != x || c->z != z)
        *c = (struct column){x, z, point.y, point.y};
    c->low = fminf(c->low, point.y);
    c->high = fmaxf(c->high, point.y);
    if (c->high - c->low >= least_rise)
        all->floor = fminf(all->floor, c->low);
}

float cli_find_ceiling(const cli_page *page)
{
    columns all = {.floor = INFINITY};
    for (int i = 0; i < COLUMNS * COLUMNS; i++)
        all.items[i / COLUMNS][i % COLUMNS].x = INFINITY;
    cli_visit_subjects(page, add_to_column, &all);
    return all.floor + storey_height;
}
