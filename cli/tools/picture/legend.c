/* The column beside the map: who is who, what happened, and what the symbols mean. */
#include "cli/tools/picture/page.h"

#include <stdio.h>
#include <string.h>

static const float text_size = 13.5f, row_height = 25, line_height = 18, icon_width = 44;

typedef struct column {
    cli_page *page;
    cli_canvas *canvas; /* NULL while only measuring */
    float left, right;
    float y; /* the middle of the next row */
} column;

/* Writes up to `most_lines` lines from `indent`, and moves down to the last of them. */
static void write_wrapped(column *c, float indent, float size, cli_colour colour, const char *text, int most_lines)
{
    for (int line = 0; *text && line < most_lines; line++) {
        c->y += line > 0 ? line_height : 0;
        size_t length = cli_text_fit(c->page->font, size, text, c->right - c->left - indent);
        if (c->canvas) {
            cli_xy at = {c->left + indent, c->y};
            cli_stencil_text(c->canvas, c->page->font, size, at, text, length);
            at.x += cli_text_width(c->page->font, size, text, length);
            if (line + 1 == most_lines && text[length])
                cli_stencil_text(c->canvas, c->page->font, size, at, "...", SIZE_MAX);
            cli_canvas_paint(c->canvas, colour, 1);
        }
        text += length + strspn(text + length, " ");
    }
}

static void write_row(column *c, float indent, const char *text)
{
    write_wrapped(c, indent, text_size, CLI_INK, text, 3);
    c->y += row_height;
}

static void write_heading(column *c, const char *text)
{
    write_wrapped(c, 0, 11.5f, CLI_FAINT_INK, text, 1);
    if (c->canvas) {
        cli_stencil_box(c->canvas, (cli_xy){c->left, c->y + 10}, (cli_xy){c->right, c->y + 11});
        cli_canvas_paint(c->canvas, CLI_VOID, 0.6f);
    }
    c->y += row_height + 3;
}

static cli_xy icon(const column *c, float x, float y)
{
    return (cli_xy){c->left + x, c->y + y};
}

static void write_groups(column *c)
{
    write_heading(c, "TRACKS");
    for (const cli_group *group = c->page->groups; group < c->page->groups + c->page->group_count; group++) {
        if (c->canvas) {
            cli_stencil_line(c->canvas, icon(c, 2, 0), icon(c, 32, 0), 3.5f);
            cli_canvas_paint(c->canvas, group->colour, 1);
            cli_draw_arrow(c->canvas, icon(c, 0, 0), icon(c, 17, 0), group->colour);
        }
        char text[160];
        snprintf(text, sizeof text, group->track_count > 1 ? "%.*s (%u)" : "%.*s",
                 (int)(group->label_length < 120 ? group->label_length : 120), group->label, group->track_count);
        write_row(c, icon_width, text);
    }
    c->y += 12;
}

/* The length of what goes in the first column of a mark's row, or 0. */
static size_t prefix_length(const char *text)
{
    const char *gap = strstr(text, "  ");
    return gap && gap - text <= 12 ? (size_t)(gap - text) : 0;
}

static void write_marks(column *c)
{
    const cli_picture *picture = c->page->picture;
    uint32_t count = picture->mark_count < CLI_MOST_MARKS ? picture->mark_count : CLI_MOST_MARKS;
    float prefix_width = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *text = picture->marks[i].text ? picture->marks[i].text : "";
        prefix_width = fmaxf(prefix_width, cli_text_width(c->page->font, text_size, text, prefix_length(text)));
    }
    write_heading(c, "EVENTS");
    for (uint32_t i = 0; i < count; i++) {
        const char *text = picture->marks[i].text ? picture->marks[i].text : "";
        char prefix[16];
        snprintf(prefix, sizeof prefix, "%.*s", (int)prefix_length(text), text);
        if (c->canvas) {
            cli_draw_badge(c->page, icon(c, 11, 0), i);
            cli_draw_text(c->page, icon(c, 30 + prefix_width, 0), 1, text_size, CLI_FAINT_INK, prefix);
        }
        text += strlen(prefix);
        write_row(c, prefix_width > 0 ? 40 + prefix_width : 30, text + strspn(text, " "));
    }
    if (picture->mark_count > count) {
        char text[64];
        snprintf(text, sizeof text, "and %u more, shown as dots", picture->mark_count - count);
        write_row(c, 30, text);
    }
    c->y += 12;
}

static void draw_start_icon(const column *c)
{
    cli_draw_start(c->canvas, icon(c, 17, 0), 1, CLI_FAINT_INK);
}

static void draw_end_icon(const column *c)
{
    cli_draw_end(c->canvas, icon(c, 17, 0), 1, CLI_FAINT_INK);
}

static void draw_cone_icon(const column *c)
{
    const cli_xy outline[] = {icon(c, 2, 0), icon(c, 29, -9), icon(c, 32, -3), icon(c, 32, 3), icon(c, 29, 9)};
    cli_draw_fan(c->canvas, outline, 5, 1.5f, cli_track_colour(c->page, c->page->picture->outlines[0].track));
}

static void draw_route_icon(const column *c)
{
    cli_stencil_dashes(c->canvas, icon(c, -2, 0), icon(c, 36, 0), 1.5f);
    cli_draw_waypoint(c->canvas, icon(c, 17, 0));
}

static void draw_swatch(const column *c, cli_colour border, cli_colour left, cli_colour right)
{
    cli_stencil_box(c->canvas, icon(c, 1, -8), icon(c, 33, 8));
    cli_canvas_paint(c->canvas, border, 1);
    for (int x = 2; x < 32; x++) {
        cli_stencil_box(c->canvas, icon(c, (float)x, -7), icon(c, (float)x + 1, 7));
        cli_canvas_paint(c->canvas, cli_colour_mix(left, right, (float)(x - 2) / 29), 1);
    }
}

static void draw_floor_icon(const column *c)
{
    draw_swatch(c, CLI_VOID, cli_floor_colour(c->page->highest > c->page->lowest ? 0 : 1, true),
                cli_floor_colour(1, true));
}

static void draw_unwalkable_icon(const column *c)
{
    draw_swatch(c, CLI_VOID, cli_floor_colour(c->page->highest > c->page->lowest ? 0 : 1, false),
                cli_floor_colour(1, false));
}

static void draw_wall_icon(const column *c)
{
    draw_swatch(c, CLI_WALL, CLI_SOLID, CLI_SOLID);
}

static void draw_water_icon(const column *c)
{
    draw_swatch(c, CLI_VOID, cli_colour_mix(CLI_WHITE, CLI_WATER, 0.25f), cli_colour_mix(CLI_WHITE, CLI_WATER, 0.65f));
}

static void draw_void_icon(const column *c)
{
    draw_swatch(c, CLI_VOID, CLI_VOID, CLI_VOID);
}

static void write_symbol(column *c, bool shown, void (*draw)(const column *c), const char *text)
{
    if (!shown)
        return;
    if (c->canvas && draw)
        draw(c);
    write_wrapped(c, icon_width, text_size, CLI_INK, text, 1);
    c->y += row_height;
}

static void write_rays(column *c)
{
    const cli_picture *picture = c->page->picture;
    for (int blocked = 0; blocked < 2; blocked++) {
        bool shown = false;
        for (uint32_t i = 0; i < picture->ray_count; i++)
            shown |= (picture->rays[i].blocker != NULL) == blocked;
        if (shown && c->canvas)
            cli_draw_ray(c->canvas, icon(c, 0, 0), icon(c, blocked ? 15 : 34, 0), icon(c, 36, 0), blocked,
                         CLI_FAINT_INK);
        write_symbol(c, shown, NULL, blocked ? "ray, and where it was stopped" : "ray that got through");
    }
}

static void write_specks(column *c)
{
    static const char *const texts[] = {[CLI_SPECK_CRUMB] = "scent, or other lasting stimulus",
                                        [CLI_SPECK_BELIEF] = "a search's belief, at its widest",
                                        [CLI_SPECK_POINT] = "point of a body that a ray aimed at"};
    const cli_picture *picture = c->page->picture;
    for (size_t kind = 0; kind < sizeof texts / sizeof *texts; kind++) {
        bool shown = false;
        for (uint32_t i = 0; i < picture->speck_count; i++)
            shown |= picture->specks[i].kind == kind;
        if (shown && c->canvas)
            cli_draw_speck(c->canvas, (cli_speck_kind)kind, icon(c, 17, 0), CLI_FAINT_INK);
        write_symbol(c, shown, NULL, texts[kind]);
    }
}

static void write_props(column *c)
{
    static const char *const texts[] = {[CLI_PROP_OCCLUDER] = "occluder",
                                        [CLI_PROP_DOOR] = "shut door",
                                        [CLI_PROP_MIRROR] = "mirror",
                                        [CLI_PROP_LAMP] = "lamp and its radius",
                                        [CLI_PROP_NOISE] = "noise and its radius",
                                        [CLI_PROP_OBSTACLE] = "obstacle",
                                        [CLI_PROP_AREA] = "area",
                                        [CLI_PROP_LINK] = "link",
                                        [CLI_PROP_OBJECT] = "object",
                                        [CLI_PROP_ENCOUNTER] = "encounter"};
    const cli_prop *props = c->page->picture->props;
    for (uint32_t i = 0; i < c->page->picture->prop_count; i++) {
        const cli_prop *prop = &props[i];
        bool first = true;
        for (uint32_t k = 0; first && k < i; k++)
            first = !cli_props_alike(&props[k], prop);
        char text[100];
        snprintf(text, sizeof text, "%s%s%s", prop->kind == CLI_PROP_ENCOUNTER && prop->material ? "encounter of " : "",
                 prop->kind != CLI_PROP_DOOR && prop->material ? prop->material : texts[prop->kind],
                 prop->off ? ", off" : "");
        if (first && c->canvas)
            cli_draw_prop_icon(c->canvas, prop, icon(c, 17, 0));
        write_symbol(c, first, NULL, prop->kind == CLI_PROP_DOOR && prop->off ? "open door or portal" : text);
    }
}

static void write_tactics(column *c)
{
    static const char *const texts[] = {[WITS_COVER_CROUCH] = "cover to fire over, and its wall",
                                        [WITS_COVER_PEEK] = "cover, and the step out to fire",
                                        [WITS_COVER_CROUCH_PEEK] = "cover, and a ducked step out"};
    const cli_picture *picture = c->page->picture;
    for (uint32_t kind = WITS_COVER_CROUCH; kind <= WITS_COVER_CROUCH_PEEK; kind++) {
        bool shown = false;
        for (uint32_t i = 0; i < picture->cover_count; i++)
            shown |= picture->covers[i].kind == kind;
        if (shown && c->canvas)
            cli_draw_cover_icon(c->canvas, (wits_cover_kind)kind, icon(c, 17, 0));
        write_symbol(c, shown, NULL, texts[kind]);
    }
    for (int is_cover = 1; is_cover >= 0; is_cover--) {
        bool shown = false;
        for (uint32_t i = 0; i < picture->spot_count; i++)
            shown |= (picture->spots[i].cover.kind != WITS_COVER_NONE) == is_cover;
        if (shown && c->canvas)
            cli_draw_spot(c->canvas, is_cover, icon(c, 17, 0), CLI_FAINT_INK);
        write_symbol(c, shown, NULL, is_cover ? "cover that was chosen" : "other spot that was chosen");
    }
    if (picture->shot_count > 0 && c->canvas)
        cli_draw_shot(c->canvas, icon(c, 0, 0), icon(c, 34, 0), CLI_FAINT_INK);
    write_symbol(c, picture->shot_count > 0, NULL, "line of a hit");
}

static void write_terrains(column *c)
{
    enum {
        MOST_TERRAINS = 16
    };
    const wits_board_def *board = c->page->picture->board;
    wits_name listed[MOST_TERRAINS];
    uint32_t count = 0;
    bool has_heights = false;
    for (const wits_cell *cell = board->cells; cell < board->cells + (size_t)board->width * board->height; cell++) {
        uint32_t i = 0;
        while (i < count && listed[i] != cell->terrain)
            i++;
        has_heights |= cell->height != 0;
        if (i < count || count == MOST_TERRAINS)
            continue;
        listed[count++] = cell->terrain;
        char cost[32] = "blocked", text[160];
        if (cell->cost > 0)
            snprintf(cost, sizeof cost, "costs %g", cell->cost);
        snprintf(text, sizeof text, "%.60s: %s%s%s", wits_pack_text(c->page->picture->names, cell->terrain), cost,
                 cell->flags & WITS_CELL_OPAQUE ? ", opaque" : "",
                 cell->flags & WITS_CELL_CONCEALS ? ", conceals" : "");
        if (c->canvas)
            draw_swatch(c, CLI_VOID, cli_terrain_colour(board, cell), cli_terrain_colour(board, cell));
        write_symbol(c, true, NULL, text);
    }
    if (has_heights && c->canvas)
        cli_draw_text(c->page, icon(c, 17, 0), 0.5f, text_size, CLI_FAINT_INK, "+1");
    write_symbol(c, has_heights, NULL, "height in levels");
}

static void write_key(column *c)
{
    const cli_picture *picture = c->page->picture;
    bool has_level = picture->level.triangle_count > 0;
    char floor[80] = "floor";
    if (c->page->highest > c->page->lowest)
        snprintf(floor, sizeof floor, "floor, from y = %g to %g m", c->page->lowest, c->page->highest);
    write_heading(c, "KEY");
    write_symbol(c, picture->track_count > 0, draw_start_icon, "start");
    write_symbol(c, picture->track_count > 0, draw_end_icon, "end");
    write_symbol(c, picture->outline_count > 0, draw_cone_icon, "field of view");
    if (picture->board)
        write_terrains(c);
    write_rays(c);
    write_specks(c);
    write_tactics(c);
    write_props(c);
    write_symbol(c, picture->route_count > 0, draw_route_icon, "route and waypoint");
    write_symbol(c, has_level, draw_floor_icon, floor);
    write_symbol(c, picture->walkable.polygon_count > 0, draw_unwalkable_icon, "floor off the navmesh");
    write_symbol(c, c->page->picture->water != NULL, draw_water_icon, "water, shallow to deep");
    write_symbol(c, has_level, draw_wall_icon, "wall or obstacle");
    write_symbol(c, has_level, draw_void_icon, "no floor");
}

float cli_draw_legend(cli_page *page, cli_xy corner, float width)
{
    column c = {page, page->canvas.rgb ? &page->canvas : NULL, corner.x, corner.x + width, corner.y + 6};
    if (page->group_count > 0)
        write_groups(&c);
    if (page->picture->mark_count > 0)
        write_marks(&c);
    write_key(&c);
    return c.y;
}
