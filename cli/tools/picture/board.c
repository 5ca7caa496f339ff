/* A board of hexes or squares, as the ground of a picture. */
#include "cli/tools/picture/page.h"

#include <stdio.h>

static const float ROW = 0.8660254f, CORNER = 0.5773503f; /* of a hex, in spacings */

void cli_board_extent(const wits_board_def *board, cli_xy *low, cli_xy *high)
{
    const bool hex = board->kind == WITS_BOARD_HEX;
    const float half_height = hex ? CORNER : 0.5f, spacing = board->spacing;
    *low = (cli_xy){board->origin.x - 0.5f * spacing, board->origin.z - half_height * spacing};
    *high = (cli_xy){board->origin.x + ((float)board->width - (hex ? 0 : 0.5f)) * spacing,
                     board->origin.z + ((float)(board->height - 1) * (hex ? ROW : 1) + half_height) * spacing};
}

/* Terrains have no colours of their own, so they are shown by what they do. */
static cli_colour colour_of(const wits_cell *cell, float cheapest)
{
    if (cell->cost == 0)
        return cell->flags & WITS_CELL_OPAQUE ? CLI_SOLID : 0x8fb4d9;
    if (cell->flags & (WITS_CELL_CONCEALS | WITS_CELL_OPAQUE))
        return cell->flags & WITS_CELL_OPAQUE ? 0x7fa877 : 0xb3d6a0;
    return cli_colour_mix(0x7fb5b5, 0xf6f3e8, cheapest / cell->cost);
}

static float cheapest_of(const wits_board_def *board)
{
    float cheapest = INFINITY;
    for (uint32_t i = 0; i < board->width * board->height; i++)
        cheapest = board->cells[i].cost > 0 ? fminf(cheapest, board->cells[i].cost) : cheapest;
    return cheapest;
}

cli_colour cli_terrain_colour(const wits_board_def *board, const wits_cell *cell)
{
    return colour_of(cell, cheapest_of(board));
}

static void draw_cell(cli_page *page, const wits_cell *cell, cli_xy at, float cheapest)
{
    static const cli_xy HEX[] = {{0, -0.5774f}, {0.5f, -0.2887f}, {0.5f, 0.2887f},
                                 {0, 0.5774f},  {-0.5f, 0.2887f}, {-0.5f, -0.2887f}};
    static const cli_xy SQUARE[] = {{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}};
    const bool hex = page->picture->board->kind == WITS_BOARD_HEX;
    const float side = page->picture->board->spacing * page->pixels_per_metre;
    const float inner = side > 8 ? side - 1.5f : side;
    const int count = hex ? 6 : 4;
    cli_xy corners[6];
    for (int i = 0; i < count; i++) {
        const cli_xy corner = hex ? HEX[i] : SQUARE[i];
        corners[i] = (cli_xy){at.x + corner.x * inner, at.y + corner.y * inner};
    }
    const float raised = fminf(fmaxf(cell->height, 0) * 0.25f, 0.8f);
    cli_stencil_polygon(&page->canvas, corners, count);
    cli_canvas_paint(&page->canvas, cli_colour_mix(colour_of(cell, cheapest), 0xc99a52, raised), 1);
    if (cell->height == 0 || side < 30)
        return;
    char text[16];
    snprintf(text, sizeof text, "%+g", cell->height);
    cli_draw_text(page, (cli_xy){at.x, at.y - 0.36f * side}, 0.5f, 12, CLI_FAINT_INK, text);
}

bool cli_draw_board(cli_page *page)
{
    const wits_board_def *def = page->picture->board;
    wits_board *board = wits_board_create(def, NULL);
    if (!board)
        return false;
    cli_stencil_box(&page->canvas, (cli_xy){(float)page->map.left, (float)page->map.top},
                    (cli_xy){(float)page->map.right, (float)page->map.bottom});
    cli_canvas_paint(&page->canvas, CLI_VOID, 0.45f);
    const float cheapest = cheapest_of(def);
    for (uint32_t i = 0; i < def->width * def->height; i++)
        draw_cell(page, &def->cells[i], cli_page_point(page, wits_board_position(board, i)), cheapest);
    wits_board_destroy(board);
    return true;
}
