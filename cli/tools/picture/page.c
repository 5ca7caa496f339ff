/* Frames the map, and lays out the page round it. */
#include "cli/tools/picture/page.h"

#include "cli/tools/error.h"
#include "cli/tools/picture/storeys.h"

#include <stdio.h>

/* In pixels. */
enum {
    PROFILE_HEIGHT = 160,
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

static bool visit_points(const cli_page *page, const wits_vec3 *points, uint32_t count,
                         void (*visit)(void *, wits_vec3), void *context)
{
    bool any = false;
    for (uint32_t i = 0; i < count; i++)
        if (page ? cli_page_shows(page, points[i]) : cli_is_placed(points[i])) {
            visit(context, points[i]);
            any = true;
        }
    return any;
}

bool cli_visit_subjects(const cli_page *page, void (*visit)(void *context, wits_vec3 point), void *context)
{
    const cli_picture *picture = page->picture;
    bool any = false;
    for (uint32_t i = 0; i < picture->track_count; i++)
        any |= visit_points(page, picture->tracks[i].positions, picture->tracks[i].count, visit, context);
    for (uint32_t i = 0; i < picture->route_count && picture->track_count == 0; i++)
        any |= visit_points(page, picture->routes[i].points, picture->routes[i].count, visit, context);
    for (uint32_t i = 0; i < picture->cover_count && picture->track_count == 0; i++)
        any |= visit_points(page, &picture->covers[i].hide, 1, visit, context);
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
static extent choose_view(const cli_page *page)
{
    const cli_picture *picture = page->picture;
    extent level = nowhere, subjects = nowhere;
    if (picture->board) {
        cli_board_extent(picture->board, &level.low, &level.high);
        return widened(level, 0.3f * picture->board->spacing);
    }
    bool has_level = visit_points(NULL, picture->level.vertices, picture->level.vertex_count, include, &level);
    bool has_subjects = cli_visit_subjects(page, include, &subjects);
    for (uint32_t i = 0; i < picture->mark_count; i++)
        has_subjects |= visit_points(page, &picture->marks[i].position, 1, include, &subjects);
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

static float fitting_scale(extent view)
{
    return fminf(MAP_MOST_WIDTH / fmaxf(view.high.x - view.low.x, 1),
                 MAP_MOST_HEIGHT / fmaxf(view.high.y - view.low.y, 1));
}

/* A map goes beside the one before if there is room, and otherwise under all of them, which end at `bottom`. */
static void frame_map(cli_page *page, const cli_area *before, int bottom)
{
    const extent view = choose_view(page);
    const float scale = page->pixels_per_metre;
    int width = cli_floor_within((view.high.x - view.low.x) * scale + 0.5f, MAP_LEAST_SIDE, MAP_MOST_WIDTH);
    int height = cli_floor_within((view.high.y - view.low.y) * scale + 0.5f, MAP_LEAST_SIDE, MAP_MOST_HEIGHT);
    bool beside = before && before->right + width <= MAP_MOST_WIDTH;
    int left = beside ? before->right + MAP_LEFT : MAP_LEFT;
    int top = beside ? before->top : before ? bottom + FOOTER : MAP_TOP;
    page->map = (cli_area){left, top, left + width, top + height};
    page->left = (view.low.x + view.high.x - (float)width / scale) / 2;
    page->top = (view.low.y + view.high.y - (float)height / scale) / 2;
}

/* One page for each storey, lowest first, all to one scale and for one canvas. */
typedef struct layout {
    cli_page storeys[CLI_MOST_STOREYS];
    int count, right, bottom;
} layout;

static void lay_out(layout *l, cli_page rest)
{
    rest.pixels_per_metre = fitting_scale(choose_view(&rest));
    for (; l->count == 0 || rest.from_height < INFINITY; l->count++) {
        cli_page *page = &l->storeys[l->count];
        *page = rest;
        page->to_height = l->count + 1 < CLI_MOST_STOREYS && !rest.picture->board && !rest.picture->has_profile
                              ? cli_find_ceiling(&rest)
                              : INFINITY;
        rest.from_height = page->to_height;
        frame_map(page, l->count > 0 ? &page[-1].map : NULL, l->bottom);
        l->right = page->map.right > l->right ? page->map.right : l->right;
        l->bottom = page->map.bottom > l->bottom ? page->map.bottom : l->bottom;
    }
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
    float left = (float)page->map.left, top = (float)page->map.top, right = (float)page->map.right,
          bottom = (float)page->map.bottom;
    fill(page, left - 1, top - 1, right - left + 2, 1);
    fill(page, left - 1, bottom, right - left + 2, 1);
    fill(page, left - 1, top, 1, bottom - top);
    fill(page, right, top, 1, bottom - top);
    draw_ticks(page, true);
    draw_ticks(page, false);
    char caption[80] = "metres, from above: x across, z down";
    if (isfinite(page->to_height) && isfinite(page->from_height))
        snprintf(caption, sizeof caption, "the storey from y = %.1f to %.1f m", page->from_height, page->to_height);
    else if (isfinite(page->from_height))
        snprintf(caption, sizeof caption, "the storey over y = %.1f m", page->from_height);
    else if (isfinite(page->to_height))
        snprintf(caption, sizeof caption, "the storey under y = %.1f m; x across, z down", page->to_height);
    cli_draw_text(page, (cli_xy){right, bottom + 42}, 1, 13, CLI_INK, caption);

    double metres = round_length(page, 70);
    float length = roundf((float)metres * page->pixels_per_metre);
    char text[32];
    snprintf(text, sizeof text, "%.9g m", metres);
    fill(page, left, bottom + 41, length, 3);
    fill(page, left, bottom + 37, 1, 11);
    fill(page, left + length - 1, bottom + 37, 1, 11);
    cli_draw_text(page, (cli_xy){left + length + 8, bottom + 42}, 0, 13, CLI_INK, text);
}

static bool draw_page(layout *l)
{
    cli_page *page = &l->storeys[0];
    cli_xy legend = {(float)(l->right + GUTTER), MAP_TOP};
    int width = l->right + LEGEND_WIDTH + 2 * GUTTER;
    const cli_area profile = {MAP_LEFT, l->bottom + FOOTER, l->right, l->bottom + FOOTER + PROFILE_HEIGHT};
    int height = (int)fmaxf(cli_draw_legend(page, legend, LEGEND_WIDTH),
                            (float)(page->picture->has_profile ? profile.bottom + GUTTER : l->bottom + FOOTER));
    if (!cli_canvas_create(&page->canvas, width, height))
        return false;
    for (cli_page *storey = page; storey < page + l->count; storey++) {
        storey->canvas = page->canvas;
        storey->canvas.clip = storey->map;
        if (!(page->picture->board ? cli_draw_board : cli_draw_ground)(storey) || !cli_draw_overlay(storey))
            return false;
        storey->canvas.clip = (cli_area){0, 0, width, height};
        draw_frame(storey);
    }
    cli_draw_legend(page, legend, LEGEND_WIDTH);
    if (page->picture->has_profile)
        cli_draw_profile(page, profile);
    if (page->picture->title)
        cli_draw_text(page, (cli_xy){MAP_LEFT, 34}, 0, 24, CLI_INK, page->picture->title);
    if (page->picture->subtitle)
        cli_draw_text(page, (cli_xy){MAP_LEFT, 64}, 0, 14, CLI_FAINT_INK, page->picture->subtitle);
    return true;
}

bool cli_picture_write(const cli_picture *picture, const char *path, wits_error *error)
{
    cli_page page = {picture, .font = cli_font_load(picture->font), .from_height = -INFINITY, .to_height = INFINITY};
    cli_group_tracks(&page);
    layout l = {0};
    lay_out(&l, page);
    bool written = draw_page(&l) ? cli_canvas_write_png(&l.storeys[0].canvas, path, error)
                                 : cli_fail(error, WITS_ERROR_MEMORY, "out of memory for the picture");
    cli_canvas_release(&l.storeys[0].canvas);
    cli_font_destroy(page.font);
    return written;
}
