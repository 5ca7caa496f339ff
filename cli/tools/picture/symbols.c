#include "cli/tools/picture/page.h"

#include <stdio.h>

void cli_draw_text(cli_page *page, cli_xy at, float align, float size, cli_colour colour, const char *text)
{
    at.x -= align * cli_text_width(page->font, size, text, SIZE_MAX);
    cli_stencil_text(&page->canvas, page->font, size, at, text, SIZE_MAX);
    cli_canvas_paint(&page->canvas, colour, 1);
}

static void draw_disc(cli_canvas *canvas, cli_xy at, float radius, cli_colour colour)
{
    cli_stencil_disc(canvas, at, radius);
    cli_canvas_paint(canvas, colour, 1);
}

static void draw_square(cli_canvas *canvas, cli_xy at, float half, cli_colour colour)
{
    cli_stencil_box(canvas, (cli_xy){at.x - half, at.y - half}, (cli_xy){at.x + half, at.y + half});
    cli_canvas_paint(canvas, colour, 1);
}

void cli_draw_start(cli_canvas *canvas, cli_xy at, float scale, cli_colour colour)
{
    draw_disc(canvas, at, 9 * scale, CLI_WHITE);
    draw_disc(canvas, at, 7.5f * scale, colour);
    draw_disc(canvas, at, 4.5f * scale, CLI_WHITE);
}

void cli_draw_end(cli_canvas *canvas, cli_xy at, float scale, cli_colour colour)
{
    draw_square(canvas, at, 6.5f * scale, CLI_WHITE);
    draw_square(canvas, at, 5 * scale, colour);
}

void cli_draw_arrow(cli_canvas *canvas, cli_xy behind, cli_xy at, cli_colour colour)
{
    float length = cli_xy_distance(behind, at);
    cli_xy along = {(at.x - behind.x) / length, (at.y - behind.y) / length};
    static const cli_xy shape[] = {{8, 0}, {-6, 6.5f}, {-3, 0}, {-6, -6.5f}};
    cli_xy points[4];
    for (int i = 0; i < 4; i++)
        points[i] = (cli_xy){at.x + shape[i].x * along.x - shape[i].y * along.y,
                             at.y + shape[i].x * along.y + shape[i].y * along.x};
    cli_stencil_polygon(canvas, points, 4);
    cli_canvas_paint(canvas, colour, 1);
}

void cli_draw_waypoint(cli_canvas *canvas, cli_xy at)
{
    const cli_xy points[] = {{at.x - 6, at.y}, {at.x, at.y - 6}, {at.x + 6, at.y}, {at.x, at.y + 6}};
    cli_stencil_polygon(canvas, points, 4);
    cli_canvas_paint(canvas, CLI_FAINT_INK, 1);
}

void cli_draw_fan(cli_canvas *canvas, const cli_xy *outline, int count, float strength, cli_colour colour)
{
    cli_stencil_polygon(canvas, outline, count);
    cli_canvas_paint(canvas, colour, 0.15f * strength);
    for (int i = 0; i < count; i++)
        cli_stencil_line(canvas, outline[i], outline[(i + 1) % count], 1);
    cli_canvas_paint(canvas, colour, 0.5f * strength);
}

void cli_draw_badge(cli_page *page, cli_xy at, uint32_t mark)
{
    char number[16];
    snprintf(number, sizeof number, "%u", mark + 1);
    draw_disc(&page->canvas, at, 12, CLI_WHITE);
    draw_disc(&page->canvas, at, 10.5f, cli_track_colour(page, page->picture->marks[mark].track));
    /* Twice, a little apart, makes it bold. */
    cli_draw_text(page, (cli_xy){at.x - 0.25f, at.y}, 0.5f, 12, CLI_WHITE, number);
    cli_draw_text(page, (cli_xy){at.x + 0.25f, at.y}, 0.5f, 12, CLI_WHITE, number);
}
