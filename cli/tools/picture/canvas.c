#include "cli/tools/picture/canvas.h"

#include "cli/tools/error.h"
#include "cli/tools/output.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROWS_PER_PIXEL = 4,
    MOST_CROSSINGS = 256
};

struct cli_span {
    int first, end;
};

bool cli_canvas_create(cli_canvas *canvas, int width, int height)
{
    size_t pixels = (size_t)width * height;
    *canvas = (cli_canvas){width, height, {0, 0, width, height}};
    canvas->rgb = malloc(3 * pixels);
    canvas->stencil = calloc(pixels, 1);
    canvas->spans = calloc(height, sizeof *canvas->spans);
    if (canvas->rgb)
        memset(canvas->rgb, 0xff, 3 * pixels);
    return canvas->rgb && canvas->stencil && canvas->spans;
}

void cli_canvas_release(cli_canvas *canvas)
{
    free(canvas->rgb);
    free(canvas->stencil);
    free(canvas->spans);
}

static void write_bytes(void *stream, void *bytes, int size)
{
    fwrite(bytes, 1, size, stream);
}

bool cli_canvas_write_png(const cli_canvas *canvas, const char *path, wits_error *error)
{
    cli_output *output = cli_output_open(path, error);
    if (!output)
        return false;
    if (stbi_write_png_to_func(write_bytes, cli_output_stream(output), canvas->width, canvas->height, 3, canvas->rgb,
                               0))
        return cli_output_commit(output, error);
    cli_output_discard(output);
    return cli_fail(error, WITS_ERROR_MEMORY, "out of memory");
}

cli_colour cli_colour_mix(cli_colour from, cli_colour to, float share)
{
    uint32_t weight = (uint32_t)cli_floor_within(share * 256 + 0.5f, 0, 256);
    uint32_t red_blue = (from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight + 0x800080;
    uint32_t green = (from & 0xff00) * (256 - weight) + (to & 0xff00) * weight + 0x8000;
    return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

void cli_canvas_set(cli_canvas *canvas, int x, int y, cli_colour colour)
{
    uint8_t *pixel = canvas->rgb + 3 * ((size_t)y * canvas->width + x);
    pixel[0] = (uint8_t)(colour >> 16);
    pixel[1] = (uint8_t)(colour >> 8);
    pixel[2] = (uint8_t)colour;
}

void cli_canvas_paint(cli_canvas *canvas, cli_colour colour, float opacity)
{
    for (int y = 0; y < canvas->height; y++) {
        for (int x = canvas->spans[y].first; x < canvas->spans[y].end; x++) {
            size_t at = (size_t)y * canvas->width + x;
            if (!canvas->stencil[at])
                continue;
            const uint8_t *pixel = canvas->rgb + 3 * at;
            cli_colour under = (cli_colour)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
            cli_canvas_set(canvas, x, y, cli_colour_mix(under, colour, opacity * (float)canvas->stencil[at] / 255));
            canvas->stencil[at] = 0;
        }
        canvas->spans[y] = (struct cli_span){0, 0};
    }
}

/* NULL outside the clip. */
static uint8_t *touch(cli_canvas *canvas, int x, int y)
{
    if (x < canvas->clip.left || x >= canvas->clip.right || y < canvas->clip.top || y >= canvas->clip.bottom)
        return NULL;
    struct cli_span *span = &canvas->spans[y];
    if (span->end == 0 || x < span->first)
        span->first = x;
    if (x >= span->end)
        span->end = x + 1;
    return &canvas->stencil[(size_t)y * canvas->width + x];
}

void cli_stencil_pixel(cli_canvas *canvas, int x, int y, float cover)
{
    int level = cli_floor_within(cover * 256, 0, 255);
    uint8_t *cell = level ? touch(canvas, x, y) : NULL;
    if (cell && *cell < level)
        *cell = (uint8_t)level;
}

/* Adds to what is there, for pieces that abut instead of overlapping. */
static void add_run(cli_canvas *canvas, int y, float from, float to, float weight)
{
    int end = cli_floor_within(to + 1, canvas->clip.left, canvas->clip.right);
    for (int x = cli_floor_within(from, canvas->clip.left, end); x < end; x++) {
        float cover = weight * (fminf(to, (float)x + 1) - fmaxf(from, (float)x));
        uint8_t *cell = cover > 0 ? touch(canvas, x, y) : NULL;
        if (cell)
            *cell = (uint8_t)cli_floor_within((float)*cell + cover * 256, 0, 255);
    }
}

void cli_stencil_box(cli_canvas *canvas, cli_xy low, cli_xy high)
{
    int end = cli_floor_within(high.y + 1, canvas->clip.top, canvas->clip.bottom);
    for (int y = cli_floor_within(low.y, canvas->clip.top, end); y < end; y++)
        add_run(canvas, y, low.x, high.x, fminf(high.y, (float)y + 1) - fmaxf(low.y, (float)y));
}

int cli_add_crossing(float *crossings, int count, cli_xy a, cli_xy b, float level)
{
    if ((a.y <= level) == (b.y <= level))
        return count;
    const float x = cli_xy_between(a, b, (level - a.y) / (b.y - a.y)).x;
    int at = count;
    for (; at > 0 && crossings[at - 1] > x; at--)
        crossings[at] = crossings[at - 1];
    crossings[at] = x;
    return count + 1;
}

static void fill_row(cli_canvas *canvas, int y, float level, const cli_xy *points, int count)
{
    float crossings[MOST_CROSSINGS];
    int found = 0;
    for (int i = 0; i < count && found < MOST_CROSSINGS; i++)
        found = cli_add_crossing(crossings, found, points[i], points[i + 1 < count ? i + 1 : 0], level);
    for (int i = 0; i + 1 < found; i += 2)
        add_run(canvas, y, crossings[i], crossings[i + 1], 1.0f / ROWS_PER_PIXEL);
}

void cli_stencil_polygon(cli_canvas *canvas, const cli_xy *points, int count)
{
    float top = INFINITY, bottom = -INFINITY;
    for (int i = 0; i < count; i++) {
        top = fminf(top, points[i].y);
        bottom = fmaxf(bottom, points[i].y);
    }
    int end = cli_floor_within(bottom + 1, canvas->clip.top, canvas->clip.bottom);
    for (int y = cli_floor_within(top, canvas->clip.top, end); y < end; y++)
        for (int row = 0; row < ROWS_PER_PIXEL; row++)
            fill_row(canvas, y, (float)y + ((float)row + 0.5f) / ROWS_PER_PIXEL, points, count);
}

float cli_xy_distance(cli_xy a, cli_xy b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static void stencil_capsule(cli_canvas *canvas, cli_xy a, cli_xy b, float radius)
{
    const cli_area clip = canvas->clip;
    int left = cli_floor_within(fminf(a.x, b.x) - radius - 1, clip.left, clip.right);
    int right = cli_floor_within(fmaxf(a.x, b.x) + radius + 2, clip.left, clip.right);
    int top = cli_floor_within(fminf(a.y, b.y) - radius - 1, clip.top, clip.bottom);
    int bottom = cli_floor_within(fmaxf(a.y, b.y) + radius + 2, clip.top, clip.bottom);
    cli_xy along = {b.x - a.x, b.y - a.y};
    float scale = 1 / (along.x * along.x + along.y * along.y + 1e-9f);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            cli_xy middle = {(float)x + 0.5f, (float)y + 0.5f};
            float share = ((middle.x - a.x) * along.x + (middle.y - a.y) * along.y) * scale;
            cli_xy nearest = share <= 0 ? a : cli_xy_between(a, b, share < 1 ? share : 1);
            cli_stencil_pixel(canvas, x, y, radius + 0.5f - cli_xy_distance(middle, nearest));
        }
}

void cli_stencil_disc(cli_canvas *canvas, cli_xy centre, float radius)
{
    stencil_capsule(canvas, centre, centre, radius);
}

static bool narrow(float from, float to, float low, float high, float *enters, float *leaves)
{
    if (from == to)
        return from >= low && from <= high;
    float first = (low - from) / (to - from), second = (high - from) / (to - from);
    *enters = fmaxf(*enters, fminf(first, second));
    *leaves = fminf(*leaves, fmaxf(first, second));
    return *enters <= *leaves;
}

bool cli_area_cuts(cli_area area, float margin, cli_xy from, cli_xy to, float *enters, float *leaves)
{
    *enters = 0;
    *leaves = 1;
    return isfinite(cli_xy_distance(from, to)) &&
           narrow(from.x, to.x, (float)area.left - margin, (float)area.right + margin, enters, leaves) &&
           narrow(from.y, to.y, (float)area.top - margin, (float)area.bottom + margin, enters, leaves);
}

/* Draws the part within the clip in pieces of about `period` pixels, and the middle `duty` of each. */
static void stencil_pieces(cli_canvas *canvas, cli_xy from, cli_xy to, float width, float period, float duty)
{
    float enters, leaves;
    if (!cli_area_cuts(canvas->clip, width, from, to, &enters, &leaves))
        return;
    cli_xy a = cli_xy_between(from, to, enters), b = cli_xy_between(from, to, leaves);
    int pieces = cli_floor_within(cli_xy_distance(a, b) / period + 0.5f, 1, canvas->width + canvas->height);
    for (int i = 0; i < pieces; i++)
        stencil_capsule(canvas, cli_xy_between(a, b, ((float)i + 0.5f - duty / 2) / (float)pieces),
                        cli_xy_between(a, b, ((float)i + 0.5f + duty / 2) / (float)pieces), width / 2);
}

void cli_stencil_line(cli_canvas *canvas, cli_xy from, cli_xy to, float width)
{
    stencil_pieces(canvas, from, to, width, 12, 1);
}

void cli_stencil_dashes(cli_canvas *canvas, cli_xy from, cli_xy to, float width)
{
    stencil_pieces(canvas, from, to, width, 10, 0.45f);
}
