/* Frames the map, and lays out the page round it. */
#include "cli/tools/picture/page.h"

#include "cli/tools/error.h"

#include <stdio.h>

/* In pixels. */
enum {
    MAP_LEFT = 72,
    MAP_TOP = 88,
    MAP_MOST_WIDTH = 1080,
    MAP_MOST_HEIGHT = 940,
    MAP_LEAST_SIDE = 480,
    LEGEND_WIDTH = 330,
    GUTTER = 28,
    FOOTER = 68
};

/* As seen from above: x is the level's X, and y its Z. */
typedef struct extent {
    cli_xy low, high;
} extent;

static const extent nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static bool visit_points(const wits_vec3 *points, uint32_t count, void (*visit)(void *, wits_vec3), void *context)
{
    bool any = false;
    for (uint32_t i = 0; i < count; i++)
        if (cli_is_placed(points[i])) {
            visit(context, points[i]);
            any = true;
        }
    return any;
}

bool cli_visit_subjects(const cli_picture *picture, void (*visit)(void *context, wits_vec3 point), void *context)
{
    bool any = false;
    for (uint32_t i = 0; i < picture->track_count; i++)
        any |= visit_points(picture->tracks[i].positions, picture->tracks[i].count, visit, context);
    for (uint32_t i = 0; i < picture->route_count && picture->track_count == 0; i++)
        any |= visit_points(picture->routes[i].points, picture->routes[i].count, visit, context);
    return any;
}

static void include(void *context, wits_vec3 point)
{
    extent *e = context;
    *e = (extent){{fminf(e->low.x, point.x), fminf(e->low.y, point.z)},
                  {fmaxf(e->high.x, point.x), fmaxf(e->high.y, point.z)}};
}

static extent widened(extent e, float margin)
{
    return (extent){{e.low.x - margin, e.low.y - margin}, {e.high.x + margin, e.high.y + margin}};
}

static float longer_side(extent e)
{
    return fmaxf(e.high.x - e.low.x, e.high.y - e.low.y);
}

/* The subjects with some of the level round them, but no more than the level has. */
static extent choose_view(const cli_picture *picture)
{
    extent level = nowhere, subjects = nowhere;
    bool has_level = visit_points(picture->level.vertices, picture->level.vertex_count, include, &level);
    bool has_subjects = cli_visit_subjects(picture, include, &subjects);
    for (uint32_t i = 0; i < picture->mark_count; i++)
        has_subjects |= visit_points(&picture->marks[i].position, 1, include, &subjects);
    if (!has_subjects && !has_level)
        return (extent){{-5, -5}, {5, 5}};
    if (has_level && (!has_subjects || picture->track_count == 0))
        return widened(level, 0.03f * longer_side(level) + 0.5f);
    extent view = widened(subjects, fmaxf(6, 0.15f * longer_side(subjects)));
    if (!has_level)
        return view;
    include(&level, (wits_vec3){subjects.low.x, 0, subjects.low.y});
    include(&level, (wits_vec3){subjects.high.x, 0, subjects.high.y});
    level = widened(level, 0.03f * longer_side(view));
    return (extent){{fmaxf(view.low.x, level.low.x), fmaxf(view.low.y, level.low.y)},
                    {fminf(view.high.x, level.high.x), fminf(view.high.y, level.high.y)}};
}

static void frame_map(cli_page *page)
{
    extent view = choose_view(page->picture);
    float across = fmaxf(view.high.x - view.low.x, 1), down = fmaxf(view.high.y - view.low.y, 1);
    float scale = fminf(MAP_MOST_WIDTH / across, MAP_MOST_HEIGHT / down);
    int width = cli_floor_within(across * scale + 0.5f, MAP_LEAST_SIDE, MAP_MOST_WIDTH);
    int height = cli_floor_within(down * scale + 0.5f, MAP_LEAST_SIDE, MAP_MOST_HEIGHT);
    page->map = (cli_area){MAP_LEFT, MAP_TOP, MAP_LEFT + width, MAP_TOP + height};
    page->pixels_per_metre = scale;
    page->left = (view.low.x + view.high.x - (float)width / scale) / 2;
    page->top = (view.low.y + view.high.y - (float)height / scale) / 2;
}

/* The shortest length of 1, 2 or 5 times a power of ten metres that spans some pixels. */
static double round_length(const cli_page *page, float pixels)
{
    double least = pixels / page->pixels_per_metre, power = pow(10, floor(log10(least)));
    if (power >= least)
        return power;
    if (2 * power >= least)
        return 2 * power;
    return 5 * power >= least ? 5 * power : 10 * power;
}

static void fill(cli_page *page, float left, float top, float width, float height)
{
    cli_stencil_box(&page->canvas, (cli_xy){left, top}, (cli_xy){left + width, top + height});
    cli_canvas_paint(&page->canvas, CLI_FAINT_INK, 1);
}

static void draw_ticks(cli_page *page, bool across)
{
    const cli_area map = page->map;
    double step = round_length(page, 70), start = across ? page->left : page->top;
    for (int64_t i = (int64_t)ceil(start / step);; i++) {
        float at = floorf((float)(((double)i * step - start) * page->pixels_per_metre));
        at += (float)(across ? map.left : map.top);
        if (at >= (float)(across ? map.right : map.bottom))
            return;
        char text[32];
        snprintf(text, sizeof text, "%.9g", (double)i * step);
        if (across) {
            fill(page, at, (float)map.bottom, 1, 6);
            cli_draw_text(page, (cli_xy){at, (float)map.bottom + 16}, 0.5f, 12, CLI_FAINT_INK, text);
        } else {
            fill(page, (float)map.left - 6, at, 6, 1);
            cli_draw_text(page, (cli_xy){(float)map.left - 10, at}, 1, 12, CLI_FAINT_INK, text);
        }
    }
}

static void draw_frame(cli_page *page)
{
    float left = MAP_LEFT, top = MAP_TOP, right = (float)page->map.right, bottom = (float)page->map.bottom;
    fill(page, left - 1, top - 1, right - left + 2, 1);
    fill(page, left - 1, bottom, right - left + 2, 1);
    fill(page, left - 1, top, 1, bottom - top);
    fill(page, right, top, 1, bottom - top);
    draw_ticks(page, true);
    draw_ticks(page, false);
    cli_draw_text(page, (cli_xy){right, bottom + 42}, 1, 12, CLI_FAINT_INK, "metres, from above: x across, z down");

    double metres = round_length(page, 70);
    float length = roundf((float)metres * page->pixels_per_metre);
    char text[32];
    snprintf(text, sizeof text, "%.9g m", metres);
    fill(page, left, bottom + 41, length, 3);
    fill(page, left, bottom + 37, 1, 11);
    fill(page, left + length - 1, bottom + 37, 1, 11);
    cli_draw_text(page, (cli_xy){left + length + 8, bottom + 42}, 0, 13, CLI_INK, text);
}

static bool draw_page(cli_page *page)
{
    cli_xy legend = {(float)(page->map.right + GUTTER), MAP_TOP};
    int width = page->map.right + LEGEND_WIDTH + 2 * GUTTER;
    int height = (int)fmaxf(cli_draw_legend(page, legend, LEGEND_WIDTH), (float)(page->map.bottom + FOOTER));
    if (!cli_canvas_create(&page->canvas, width, height))
        return false;
    page->canvas.clip = page->map;
    if (!cli_draw_ground(page) || !cli_draw_overlay(page))
        return false;
    page->canvas.clip = (cli_area){0, 0, width, height};
    draw_frame(page);
    cli_draw_legend(page, legend, LEGEND_WIDTH);
    if (page->picture->title)
        cli_draw_text(page, (cli_xy){MAP_LEFT, 34}, 0, 24, CLI_INK, page->picture->title);
    if (page->picture->subtitle)
        cli_draw_text(page, (cli_xy){MAP_LEFT, 64}, 0, 14, CLI_FAINT_INK, page->picture->subtitle);
    return true;
}

bool cli_picture_write(const cli_picture *picture, const char *path, wits_error *error)
{
    cli_page page = {picture, .font = cli_font_load(picture->font)};
    cli_group_tracks(&page);
    frame_map(&page);
    bool written = draw_page(&page) ? cli_canvas_write_png(&page.canvas, path, error)
                                    : cli_fail(error, WITS_ERROR_MEMORY, "out of memory for the picture");
    cli_canvas_release(&page.canvas);
    cli_font_destroy(page.font);
    return written;
}
