/* What the senses add to a picture: fixtures, specks, outlines and rays. */
#include "cli/tools/picture/page.h"

#include "wits/value.h"

#include <string.h>

enum {
    LAMPLIGHT = 0xffd23f,
    LAMP = 0xb07d00,
    WOOD = 0x8a4b1c,
    DIN = 0x7a4fb3,
    SCENT = 0x8c6d1f,
    ROUND_SIDES = 96,
    MOST_CROSSINGS = 64 /* of an outline by one row of pixels */
};

static const char *material_of(const cli_prop *prop)
{
    return prop->kind != CLI_PROP_DOOR && prop->material ? prop->material : "";
}

bool cli_props_alike(const cli_prop *a, const cli_prop *b)
{
    return a->kind == b->kind && a->off == b->off && strcmp(material_of(a), material_of(b)) == 0;
}

/* Materials are the game's own words. The usual ones get the colours that a reader expects. */
static cli_colour colour_of(const cli_prop *prop)
{
    static const cli_colour kinds[] = {
        [CLI_PROP_OCCLUDER] = CLI_SOLID, [CLI_PROP_DOOR] = WOOD,     [CLI_PROP_LAMP] = LAMP,  [CLI_PROP_NOISE] = DIN,
        [CLI_PROP_MIRROR] = 0x00a0a0,    [CLI_PROP_OBSTACLE] = WOOD, [CLI_PROP_AREA] = SCENT, [CLI_PROP_LINK] = DIN,
        [CLI_PROP_OBJECT] = WOOD,        [CLI_PROP_ENCOUNTER] = DIN};
    static const struct {
        const char *word;
        cli_colour colour;
    } usual[] = {{"grass", 0x4f9a2f}, {"bush", 0x2f7a3a}, {"smoke", 0x667088}, {"fog", 0x8794ab}, {"glass", 0x18b4e8}};
    static const cli_colour others[] = {0xb5651d, 0x9b59b6, 0xc0504d, 0x2e8b8b, 0x808000};
    const char *material = material_of(prop);
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++)
        if (strstr(material, usual[i].word))
            return usual[i].colour;
    return *material ? others[wits_name_of(material) % (sizeof others / sizeof *others)] : kinds[prop->kind];
}

static int trace_circle(cli_xy centre, float radius, cli_xy *points)
{
    for (int i = 0; i < ROUND_SIDES; i++) {
        float angle = (float)(i * 2 * M_PI / ROUND_SIDES);
        points[i] = (cli_xy){centre.x + radius * sinf(angle), centre.y + radius * cosf(angle)};
    }
    return ROUND_SIDES;
}

static cli_xy turned(cli_xy origin, cli_xy offset, float heading)
{
    return (cli_xy){origin.x + offset.x * cosf(heading) + offset.y * sinf(heading),
                    origin.y - offset.x * sinf(heading) + offset.y * cosf(heading)};
}

/* A lamp or a machine: a dot, in a ring of dashes at its radius. */
static void draw_source(cli_canvas *canvas, const cli_prop *prop, cli_xy at, float radius)
{
    cli_xy ring[ROUND_SIDES];
    trace_circle(at, radius, ring);
    for (int i = 0; i < ROUND_SIDES && !prop->off; i += 2)
        cli_stencil_line(canvas, ring[i], ring[i + 1], 1);
    cli_canvas_paint(canvas, colour_of(prop), 0.6f);
    cli_stencil_disc(canvas, at, 6);
    cli_canvas_paint(canvas, colour_of(prop), 1);
    cli_stencil_disc(canvas, at, 4.5f);
    cli_canvas_paint(canvas, prop->kind == CLI_PROP_LAMP ? LAMPLIGHT : DIN, prop->off ? 0.0f : 1.0f);
}

static void draw_solid(cli_canvas *canvas, const cli_prop *prop, const cli_xy *points, int count, bool thin)
{
    const bool is_border = prop->kind == CLI_PROP_ENCOUNTER;
    cli_stencil_polygon(canvas, points, count);
    cli_canvas_paint(canvas, colour_of(prop), prop->off || is_border ? 0 : thin || !*material_of(prop) ? 0.9f : 0.28f);
    for (int i = 0; i < count; i++)
        (prop->off ? cli_stencil_dashes : cli_stencil_line)(canvas, points[i], points[(i + 1) % count],
                                                            is_border ? 3 : 1.2f);
    cli_canvas_paint(canvas, colour_of(prop), is_border ? 0.6f : 0.8f);
}

/* A pentagon that points the way that it faces. */
static void draw_object(cli_canvas *canvas, const cli_prop *prop, cli_xy at, float heading)
{
    static const cli_xy shape[] = {{0, 12}, {9, 3}, {9, -9}, {-9, -9}, {-9, 3}};
    cli_xy points[5];
    for (int i = 0; i < 5; i++)
        points[i] = turned(at, shape[i], heading);
    draw_solid(canvas, prop, points, 5, false);
}

static bool is_source(const cli_prop *prop)
{
    return prop->kind == CLI_PROP_LAMP || prop->kind == CLI_PROP_NOISE;
}

/* However thin it is, it is drawn some pixels thick. */
static void draw_prop(cli_page *page, const cli_prop *prop)
{
    const cli_xy at = cli_page_point(page, prop->position);
    const float scale = page->pixels_per_metre, heading = atan2f(prop->forward.x, prop->forward.z);
    const float across = fmaxf(prop->half_size.x * scale, 2.5f), along = fmaxf(prop->half_size.z * scale, 2.5f);
    cli_xy points[ROUND_SIDES];
    for (int i = 0; i < 4; i++)
        points[i] = turned(at, (cli_xy){i == 0 || i == 3 ? -across : across, i < 2 ? -along : along}, heading);
    if (is_source(prop))
        draw_source(&page->canvas, prop, at, prop->radius * scale);
    else if (prop->kind == CLI_PROP_OBJECT)
        draw_object(&page->canvas, prop, at, heading);
    else if (prop->radius > 0)
        draw_solid(&page->canvas, prop, points, trace_circle(at, prop->radius * scale, points), false);
    else
        draw_solid(&page->canvas, prop, points, 4, fminf(across, along) < 4);
}

void cli_draw_prop_icon(cli_canvas *canvas, const cli_prop *prop, cli_xy at)
{
    const bool thin = prop->kind == CLI_PROP_DOOR || prop->kind == CLI_PROP_MIRROR || prop->kind == CLI_PROP_LINK ||
                      (prop->radius == 0 && fminf(prop->half_size.x, prop->half_size.z) < 0.2f);
    const float half = thin ? 2.5f : 7.0f;
    const cli_xy box[] = {
        {at.x - 15, at.y - half}, {at.x + 15, at.y - half}, {at.x + 15, at.y + half}, {at.x - 15, at.y + half}};
    if (is_source(prop))
        draw_source(canvas, prop, at, 11);
    else if (prop->kind == CLI_PROP_OBJECT)
        draw_object(canvas, prop, at, (float)M_PI_2);
    else
        draw_solid(canvas, prop, box, 4, thin);
}

static void stencil_cross(cli_canvas *canvas, cli_xy at, float half, float width)
{
    cli_stencil_line(canvas, (cli_xy){at.x - half, at.y - half}, (cli_xy){at.x + half, at.y + half}, width);
    cli_stencil_line(canvas, (cli_xy){at.x - half, at.y + half}, (cli_xy){at.x + half, at.y - half}, width);
}

void cli_draw_speck(cli_canvas *canvas, cli_speck_kind kind, cli_xy at, cli_colour colour)
{
    /* A crumb is wider than the track that lies over it. */
    cli_stencil_disc(canvas, at, kind == CLI_SPECK_CRUMB ? 5.0f : kind == CLI_SPECK_BELIEF ? 2.6f : 4.0f);
    if (kind == CLI_SPECK_POINT) {
        cli_canvas_paint(canvas, CLI_INK, 1);
        cli_stencil_disc(canvas, at, 2.6f);
        cli_canvas_paint(canvas, CLI_WHITE, 1);
    } else {
        cli_canvas_paint(canvas, kind == CLI_SPECK_CRUMB ? SCENT : colour, kind == CLI_SPECK_CRUMB ? 0.3f : 0.55f);
    }
}

void cli_draw_ray(cli_canvas *canvas, cli_xy from, cli_xy end, cli_xy to, bool blocked, cli_colour colour)
{
    cli_stencil_line(canvas, from, end, 1.2f);
    if (blocked) {
        cli_stencil_dashes(canvas, end, to, 1);
        stencil_cross(canvas, end, 4.5f, 2);
    }
    cli_canvas_paint(canvas, cli_colour_mix(colour, CLI_INK, 0.35f), 1);
}

/* The strokes come in no order, so each row is filled between its crossings, taken from the left. */
static void stencil_inside(cli_page *page, const cli_outline *outline, int row)
{
    float crossings[MOST_CROSSINGS];
    const float level = (float)row + 0.5f;
    int count = 0;
    for (uint32_t i = 0; i + 1 < outline->count && count < MOST_CROSSINGS; i += 2) {
        const cli_xy a = cli_page_point(page, outline->ends[i]), b = cli_page_point(page, outline->ends[i + 1]);
        count = cli_add_crossing(crossings, count, a, b, level);
    }
    for (int i = 0; i + 1 < count; i += 2)
        cli_stencil_box(&page->canvas, (cli_xy){crossings[i], (float)row}, (cli_xy){crossings[i + 1], (float)row + 1});
}

static void draw_outline(cli_page *page, const cli_outline *outline)
{
    const float strength = fmaxf(0.25f, fminf(1, 2 / sqrtf((float)page->picture->outline_count)));
    const cli_colour colour = cli_track_colour(page, outline->track);
    for (int row = page->map.top; row < page->map.bottom; row++)
        stencil_inside(page, outline, row);
    cli_canvas_paint(&page->canvas, colour, 0.15f * strength);
    for (uint32_t i = 0; i + 1 < outline->count; i += 2)
        cli_stencil_line(&page->canvas, cli_page_point(page, outline->ends[i]),
                         cli_page_point(page, outline->ends[i + 1]), 1);
    cli_canvas_paint(&page->canvas, colour, 0.7f * strength);
}

static void draw_specks(cli_page *page, cli_speck_kind kind)
{
    for (uint32_t i = 0; i < page->picture->speck_count; i++) {
        const cli_speck *speck = &page->picture->specks[i];
        if (speck->kind == kind && cli_page_shows(page, speck->position))
            cli_draw_speck(&page->canvas, kind, cli_page_point(page, speck->position),
                           cli_track_colour(page, speck->track));
    }
}

/* An encounter is on every storey that it reaches up into. */
static bool shows_prop(const cli_page *page, const cli_prop *prop)
{
    wits_vec3 at = prop->position;
    if (prop->kind == CLI_PROP_ENCOUNTER && at.y < page->from_height)
        at.y = fminf(page->from_height, at.y + 2 * fmaxf(prop->half_size.y, prop->radius));
    return cli_page_shows(page, at);
}

void cli_draw_under_tracks(cli_page *page)
{
    const cli_picture *picture = page->picture;
    for (uint32_t i = 0; i < picture->outline_count; i++)
        if (picture->outlines[i].count > 0 && cli_page_shows(page, picture->outlines[i].ends[0]))
            draw_outline(page, &picture->outlines[i]);
    for (uint32_t i = 0; i < picture->prop_count; i++)
        if (shows_prop(page, &picture->props[i]))
            draw_prop(page, &picture->props[i]);
    draw_specks(page, CLI_SPECK_CRUMB);
    draw_specks(page, CLI_SPECK_BELIEF);
}

void cli_draw_over_tracks(cli_page *page)
{
    for (uint32_t i = 0; i < page->picture->ray_count; i++) {
        const cli_ray *ray = &page->picture->rays[i];
        if (cli_page_shows(page, ray->from))
            cli_draw_ray(&page->canvas, cli_page_point(page, ray->from), cli_page_point(page, ray->end),
                         cli_page_point(page, ray->to), ray->blocker != NULL, cli_track_colour(page, ray->track));
    }
    draw_specks(page, CLI_SPECK_POINT);
}
