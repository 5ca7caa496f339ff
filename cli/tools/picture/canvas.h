/* Antialiased drawing. Shapes gather in a stencil and are then painted in one colour, so that the overlapping pieces
 * of a line do not show. */
#ifndef CLI_TOOLS_PICTURE_CANVAS_H
#define CLI_TOOLS_PICTURE_CANVAS_H

#include "wits/base.h"

/* 0xRRGGBB */
typedef uint32_t cli_colour;

/* In pixels from the top left corner; the first pixel's middle is at 0.5, 0.5. */
typedef struct cli_xy {
    float x, y;
} cli_xy;

typedef struct cli_area {
    int left, top, right, bottom; /* right and bottom are just outside */
} cli_area;

typedef struct cli_canvas {
    int width, height;
    cli_area clip; /* nothing is stencilled outside it; it must lie within the canvas */
    uint8_t *rgb, *stencil;
    struct cli_span *spans; /* for each row, the part of the stencil that is in use */
} cli_canvas;

/* Starts white. Release it even on failure, which means out of memory. */
bool cli_canvas_create(cli_canvas *canvas, int width, int height);
void cli_canvas_release(cli_canvas *canvas);

bool cli_canvas_write_png(const cli_canvas *canvas, const char *path, wits_error *error);

cli_colour cli_colour_mix(cli_colour from, cli_colour to, float share);
void cli_canvas_set(cli_canvas *canvas, int x, int y, cli_colour colour);

void cli_stencil_pixel(cli_canvas *canvas, int x, int y, float cover);
void cli_stencil_box(cli_canvas *canvas, cli_xy low, cli_xy high);
void cli_stencil_disc(cli_canvas *canvas, cli_xy centre, float radius);
void cli_stencil_line(cli_canvas *canvas, cli_xy from, cli_xy to, float width);
void cli_stencil_dashes(cli_canvas *canvas, cli_xy from, cli_xy to, float width);
void cli_stencil_polygon(cli_canvas *canvas, const cli_xy *points, int count);

/* Paints through the stencil, and clears it. */
void cli_canvas_paint(cli_canvas *canvas, cli_colour colour, float opacity);

/* The shares of the way from `from` to `to` between which it is within `margin` of an area. False if it never is. */
bool cli_area_cuts(cli_area area, float margin, cli_xy from, cli_xy to, float *enters, float *leaves);

static inline cli_xy cli_xy_between(cli_xy from, cli_xy to, float share)
{
    return (cli_xy){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

float cli_xy_distance(cli_xy a, cli_xy b);

/* Adds the x at which a line crosses a level, if it does, to a sorted list that has room. Returns the new count. */
int cli_add_crossing(float *crossings, int count, cli_xy a, cli_xy b, float level);

/* `value` rounded down and held from `low` to `high`; `low` if it is not a number. */
static inline int cli_floor_within(float value, int low, int high)
{
    if (!(value > (float)low))
        return low;
    if (value >= (float)high)
        return high;
    return (int)value - ((float)(int)value > value);
}

#endif
