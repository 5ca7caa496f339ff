/* What a fight adds to a picture: covers, the spots that were chosen, and shots. */
#include "cli/tools/picture/page.h"

static cli_colour colour_of(uint32_t kind)
{
    return kind == WITS_COVER_CROUCH ? 0x1b7f79 : kind == WITS_COVER_PEEK ? 0xb8336a : 0xb07d00;
}

/* A dot to hide at, a bar on the side of the wall, and a line to where it fires from. `way` is of unit length. */
static void stencil_cover(cli_canvas *canvas, cli_xy hide, cli_xy fire, cli_xy way, float size)
{
    const cli_xy wall = {hide.x + 1.8f * size * way.x, hide.y + 1.8f * size * way.y};
    const cli_xy along = {1.6f * size * way.y, -1.6f * size * way.x};
    cli_stencil_disc(canvas, hide, size);
    cli_stencil_line(canvas, (cli_xy){wall.x - along.x, wall.y - along.y}, (cli_xy){wall.x + along.x, wall.y + along.y},
                     0.55f * size);
    cli_stencil_line(canvas, hide, fire, 0.45f * size);
    cli_stencil_disc(canvas, fire, 0.55f * size);
}

static void draw_cover(cli_page *page, const wits_cover *cover, float size, cli_colour colour, float opacity)
{
    stencil_cover(&page->canvas, cli_page_point(page, cover->hide), cli_page_point(page, cover->fire),
                  (cli_xy){cover->facing.x, cover->facing.z}, size);
    cli_canvas_paint(&page->canvas, colour, opacity);
}

void cli_draw_cover_icon(cli_canvas *canvas, wits_cover_kind kind, cli_xy at)
{
    const float step = kind == WITS_COVER_CROUCH ? 0 : 9;
    stencil_cover(canvas, (cli_xy){at.x - step, at.y + 2}, (cli_xy){at.x + step, at.y + 2}, (cli_xy){0, -1}, 3);
    cli_canvas_paint(canvas, colour_of(kind), 1);
}

void cli_draw_spot(cli_canvas *canvas, bool is_cover, cli_xy at, cli_colour colour)
{
    for (int layer = 0; layer < 2; layer++) {
        const float r = layer == 0 ? 10.5f : 8.0f;
        const cli_xy diamond[] = {{at.x - r, at.y}, {at.x, at.y - r}, {at.x + r, at.y}, {at.x, at.y + r}};
        if (is_cover) {
            cli_stencil_polygon(canvas, diamond, 4);
        } else {
            cli_stencil_line(canvas, (cli_xy){at.x - 5, at.y - 5}, (cli_xy){at.x + 5, at.y + 5}, r - 5.5f);
            cli_stencil_line(canvas, (cli_xy){at.x - 5, at.y + 5}, (cli_xy){at.x + 5, at.y - 5}, r - 5.5f);
        }
        cli_canvas_paint(canvas, layer == 0 ? CLI_WHITE : colour, 1);
    }
}

void cli_draw_shot(cli_canvas *canvas, cli_xy from, cli_xy to, cli_colour colour)
{
    cli_stencil_dashes(canvas, from, to, 1.1f);
    cli_canvas_paint(canvas, colour, 0.7f);
}

void cli_draw_covers_and_shots(cli_page *page)
{
    const cli_picture *picture = page->picture;
    const float size = fmaxf(2, fminf(0.13f * page->pixels_per_metre, 4));
    for (uint32_t i = 0; i < picture->cover_count; i++)
        if (cli_page_shows(page, picture->covers[i].hide))
            draw_cover(page, &picture->covers[i], size, colour_of(picture->covers[i].kind),
                       picture->track_count > 0 ? 0.4f : 1);
    for (uint32_t i = 0; i < picture->shot_count; i++) {
        const cli_shot *shot = &picture->shots[i];
        if (cli_page_shows(page, shot->from))
            cli_draw_shot(&page->canvas, cli_page_point(page, shot->from), cli_page_point(page, shot->to),
                          cli_track_colour(page, shot->track));
    }
}

void cli_draw_spots(cli_page *page)
{
    for (uint32_t i = 0; i < page->picture->spot_count; i++) {
        const cli_spot *spot = &page->picture->spots[i];
        const cli_colour colour = cli_track_colour(page, spot->track);
        const bool is_cover = spot->cover.kind != WITS_COVER_NONE;
        if (!cli_page_shows(page, spot->cover.hide))
            continue;
        cli_draw_spot(&page->canvas, is_cover, cli_page_point(page, spot->cover.hide), colour);
        if (is_cover)
            draw_cover(page, &spot->cover, 5.5f, colour, 1);
    }
}
