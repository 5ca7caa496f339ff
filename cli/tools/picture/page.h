/* What the parts of a picture share while it is drawn. */
#ifndef CLI_TOOLS_PICTURE_PAGE_H
#define CLI_TOOLS_PICTURE_PAGE_H

#include "cli/tools/picture.h"
#include "cli/tools/picture/font.h"

#include <math.h>

enum {
    CLI_WHITE = 0xffffff,
    CLI_INK = 0x1d2129,
    CLI_FAINT_INK = 0x5f6672,
    CLI_WALL = 0x30343d,
    CLI_SOLID = 0x555a65,
    CLI_WATER = 0x5aa7d6,
    CLI_VOID = 0x9aa0ab
};

enum {
    CLI_MOST_GROUPS = 9, /* one for each colour, and a grey one for the rest */
    CLI_MOST_STOREYS = 4,
    CLI_MOST_MARKS = 40,   /* later ones are only dots */
    CLI_MOST_DETAILED = 12 /* more tracks than this are a crowd, drawn thin and without names */
};

/* The tracks that share a colour. */
typedef struct cli_group {
    const char *label;
    size_t label_length;
    uint32_t track_count;
    cli_colour colour;
} cli_group;

typedef struct cli_page {
    const cli_picture *picture;
    cli_canvas canvas;
    cli_font *font;
    cli_area map;
    float left, top; /* the level's X and Z at the map's top left corner */
    float pixels_per_metre;
    float from_height, to_height; /* of the storey that the map shows; either may be infinite */
    float lowest, highest;        /* the heights that the shades of the floor stand for */
    cli_group groups[CLI_MOST_GROUPS];
    uint32_t group_count;
    bool by_stem; /* labels are compared without the number at their end */
} cli_page;

static inline bool cli_is_placed(wits_vec3 point)
{
    return fabsf(point.x) <= 1e7f && fabsf(point.y) <= 1e7f && fabsf(point.z) <= 1e7f;
}

static inline cli_xy cli_page_point(const cli_page *page, wits_vec3 point)
{
    return (cli_xy){(float)page->map.left + (point.x - page->left) * page->pixels_per_metre,
                    (float)page->map.top + (point.z - page->top) * page->pixels_per_metre};
}

static inline bool cli_page_shows(const cli_page *page, wits_vec3 point)
{
    return cli_is_placed(point) && point.y >= page->from_height && point.y < page->to_height;
}

/* Visits the storey's points of the tracks, or with no tracks of the routes and covers. False if there are none. */
bool cli_visit_subjects(const cli_page *page, void (*visit)(void *context, wits_vec3 point), void *context);

/* groups.c */
void cli_group_tracks(cli_page *page);
cli_colour cli_track_colour(const cli_page *page, uint32_t track);

/* ground.c: draws the level and sets `lowest` and `highest`. False means out of memory. */
bool cli_draw_ground(cli_page *page);
cli_colour cli_floor_colour(float height_share, bool walkable);

/* board.c: the ground of a picture that has a board. False means out of memory. */
bool cli_draw_board(cli_page *page);
cli_colour cli_terrain_colour(const wits_board_def *board, const wits_cell *cell);

/* The corners of all its cells' ground, as seen from above. */
void cli_board_extent(const wits_board_def *board, cli_xy *low, cli_xy *high);

/* profile.c */
void cli_draw_profile(cli_page *page, cli_area area);

/* senses.c */
void cli_draw_under_tracks(cli_page *page);
void cli_draw_over_tracks(cli_page *page);
bool cli_props_alike(const cli_prop *a, const cli_prop *b);
void cli_draw_prop_icon(cli_canvas *canvas, const cli_prop *prop, cli_xy at);
void cli_draw_speck(cli_canvas *canvas, cli_speck_kind kind, cli_xy at, cli_colour colour);
void cli_draw_ray(cli_canvas *canvas, cli_xy from, cli_xy end, cli_xy to, bool blocked, cli_colour colour);

/* tactics.c: shots and covers go under the tracks, and spots over them. */
void cli_draw_covers_and_shots(cli_page *page);
void cli_draw_spots(cli_page *page);
void cli_draw_cover_icon(cli_canvas *canvas, wits_cover_kind kind, cli_xy at);
void cli_draw_spot(cli_canvas *canvas, bool is_cover, cli_xy at, cli_colour colour);
void cli_draw_shot(cli_canvas *canvas, cli_xy from, cli_xy to, cli_colour colour);

/* overlay.c: draws routes, the senses, tracks and marks. False means out of memory. */
bool cli_draw_overlay(cli_page *page);

/* symbols.c: what both the map and the legend show. `align` is 0 for text that starts at `at`, 1 for text that ends
 * there. A `scale` of 1 is the full size. */
void cli_draw_text(cli_page *page, cli_xy at, float align, float size, cli_colour colour, const char *text);
void cli_draw_start(cli_canvas *canvas, cli_xy at, float scale, cli_colour colour);
void cli_draw_end(cli_canvas *canvas, cli_xy at, float scale, cli_colour colour);
void cli_draw_arrow(cli_canvas *canvas, cli_xy behind, cli_xy at, cli_colour colour);
void cli_draw_waypoint(cli_canvas *canvas, cli_xy at);
void cli_draw_fan(cli_canvas *canvas, const cli_xy *outline, int count, float strength, cli_colour colour);
void cli_draw_badge(cli_page *page, cli_xy at, uint32_t mark);

/* legend.c: returns where the legend ends. Before the page has a canvas it only measures. */
float cli_draw_legend(cli_page *page, cli_xy corner, float width);

#endif
