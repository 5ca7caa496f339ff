/* The heights of the tracks over time, which a map cannot show of those who swim or fly. */
#include "cli/tools/picture/page.h"

#include <stdio.h>

static float row_of(cli_area area, float low, float high, float height)
{
    return (float)area.bottom - (height - low) / (high - low) * (float)(area.bottom - area.top);
}

static void rule(cli_page *page, cli_area area, float row, float height, cli_colour colour)
{
    char text[32];
    snprintf(text, sizeof text, "%g", (double)height + 0.0);
    cli_stencil_box(&page->canvas, (cli_xy){(float)area.left, floorf(row)},
                    (cli_xy){(float)area.right, floorf(row) + 1});
    cli_canvas_paint(&page->canvas, colour, 1);
    cli_draw_text(page, (cli_xy){(float)area.left - 10, row}, 1, 12, CLI_FAINT_INK, text);
}

void cli_draw_profile(cli_page *page, cli_area area)
{
    const cli_picture *picture = page->picture;
    float low = picture->water ? *picture->water : INFINITY, high = picture->water ? *picture->water : -INFINITY;
    for (const cli_track *t = picture->tracks; t < picture->tracks + picture->track_count; t++)
        for (uint32_t i = 0; i < t->count; i++)
            if (cli_is_placed(t->positions[i])) {
                low = fminf(low, t->positions[i].y);
                high = fmaxf(high, t->positions[i].y);
            }
    if (low > high)
        return;
    low = floorf(low - 0.5f);
    high = ceilf(high + 1.5f);
    rule(page, area, (float)area.top, high, CLI_VOID);
    rule(page, area, (float)area.bottom, low, CLI_VOID);
    if (picture->water)
        rule(page, area, row_of(area, low, high, *picture->water), roundf(*picture->water * 10) / 10, CLI_WATER);
    for (uint32_t k = 0; k < picture->track_count; k++) {
        const cli_track *t = &picture->tracks[k];
        const float step = (float)(area.right - area.left) / fmaxf((float)t->count - 1, 1);
        for (uint32_t i = 1; i < t->count; i++)
            if (cli_is_placed(t->positions[i - 1]) && cli_is_placed(t->positions[i]))
                cli_stencil_line(
                    &page->canvas,
                    (cli_xy){(float)area.left + step * (float)(i - 1), row_of(area, low, high, t->positions[i - 1].y)},
                    (cli_xy){(float)area.left + step * (float)i, row_of(area, low, high, t->positions[i].y)}, 1.5f);
        cli_canvas_paint(&page->canvas, cli_track_colour(page, k), 0.9f);
    }
    cli_draw_text(page, (cli_xy){(float)area.right, (float)area.bottom + 16}, 1, 13, CLI_INK,
                  "height in metres, from the start of the run to its end");
}
