/* What is drawn over the level: the senses, routes, tracks, and then everything that needs room of its own. */
#include "cli/tools/picture/page.h"
#include "cli/tools/picture/placer.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TAGS = 128,
    MOST_ACTIVITY_TAGS = 12, /* for one track */
    ARROW_SPACING = 110
};

/* A badge or a label that has found its place. They are drawn last, over all their leaders. */
typedef struct tag {
    cli_xy anchor, centre, half_size;
    const char *text; /* NULL for a mark's badge */
    size_t length;
    uint32_t mark;
    cli_colour colour;
    bool is_name;
} tag;

typedef struct overlay {
    cli_page *page;
    cli_placer placer;
    tag tags[MOST_TAGS];
    uint32_t tag_count;
    bool crowd;
} overlay;

/* Not a number if it is on another storey, so that nothing is drawn there. */
static cli_xy spot_of(const cli_page *page, wits_vec3 point)
{
    return cli_page_shows(page, point) ? cli_page_point(page, point) : (cli_xy){NAN, NAN};
}

static float text_size(const tag *t)
{
    return t->is_name ? 13 : 11.5f;
}

static bool place(overlay *o, tag t, int reach)
{
    t.half_size = (cli_xy){12, 12};
    if (t.text) {
        t.length = cli_text_fit(o->page->font, text_size(&t), t.text, 170);
        t.half_size.x = cli_text_width(o->page->font, text_size(&t), t.text, t.length) / 2 + 6;
        t.half_size.y = text_size(&t) / 2 + 3;
    }
    if (o->tag_count == MOST_TAGS || isnan(t.anchor.x) || (t.text && t.length == 0) ||
        !cli_placer_find(&o->placer, t.anchor, t.half_size, reach, &t.centre))
        return false;
    cli_placer_avoid(&o->placer, t.anchor, t.centre);
    o->tags[o->tag_count++] = t;
    return true;
}

static void draw_label(cli_page *page, const tag *t)
{
    float inset = fmaxf(t->half_size.x - t->half_size.y, 0);
    cli_stencil_line(&page->canvas, (cli_xy){t->centre.x - inset, t->centre.y},
                     (cli_xy){t->centre.x + inset, t->centre.y}, 2 * t->half_size.y);
    cli_canvas_paint(&page->canvas, t->is_name ? t->colour : CLI_WHITE, t->is_name ? 1 : 0.9f);
    cli_stencil_text(&page->canvas, page->font, text_size(t), (cli_xy){t->centre.x - t->half_size.x + 6, t->centre.y},
                     t->text, t->length);
    cli_canvas_paint(&page->canvas, t->is_name ? CLI_WHITE : cli_colour_mix(t->colour, CLI_INK, 0.3f), 1);
}

static void draw_tags(overlay *o)
{
    cli_canvas *canvas = &o->page->canvas;
    for (const tag *t = o->tags; t < o->tags + o->tag_count; t++) {
        /* A name's leader stops at the ring that marks the start. */
        float inset = t->is_name ? 7 / cli_xy_distance(t->anchor, t->centre) : 0;
        cli_stencil_line(canvas, cli_xy_between(t->anchor, t->centre, inset), t->centre, t->text ? 1 : 1.3f);
        cli_canvas_paint(canvas, t->text ? t->colour : CLI_INK, 0.8f);
    }
    for (const tag *t = o->tags; t < o->tags + o->tag_count; t++)
        if (t->text)
            draw_label(o->page, t);
        else
            cli_draw_badge(o->page, t->centre, t->mark);
}

static void draw_route(overlay *o, const cli_route *route)
{
    for (uint32_t i = 0; i < route->count; i++) {
        cli_xy at = spot_of(o->page, route->points[i]);
        cli_xy next = spot_of(o->page, route->points[(i + 1) % route->count]);
        if (i + 1 < route->count || (route->closed && route->count > 2)) {
            cli_stencil_dashes(&o->page->canvas, at, next, 1.5f);
            cli_placer_avoid(&o->placer, at, next);
        }
        cli_draw_waypoint(&o->page->canvas, at);
    }
}

/* Steps through a track in strokes that are long enough to see, passing over its gaps. */
typedef struct stroke {
    uint32_t next;
    bool joined;
    cli_xy from, to;
} stroke;

static bool next_stroke(const cli_page *page, const cli_track *track, stroke *s)
{
    s->from = s->to;
    while (s->next < track->count) {
        wits_vec3 position = track->positions[s->next++];
        bool joined = s->joined;
        s->joined = cli_page_shows(page, position);
        s->to = cli_page_point(page, position);
        if (!joined)
            s->from = s->to;
        else if (s->joined && cli_xy_distance(s->from, s->to) >= 2)
            return true;
    }
    return false;
}

/* Earlier tracks are wider, so that one still shows where another follows it exactly. */
static float track_width(const overlay *o, uint32_t track)
{
    if (o->crowd)
        return o->page->picture->track_count > 1000 ? 1 : 1.4f;
    uint32_t later = o->page->picture->track_count - 1 - track;
    return later == 0 ? 2.4f : fmaxf(4.8f - 1.1f * (float)track, 2.4f);
}

static void stencil_track(overlay *o, uint32_t track, float border)
{
    for (stroke s = {0}; next_stroke(o->page, &o->page->picture->tracks[track], &s);) {
        cli_stencil_line(&o->page->canvas, s.from, s.to, track_width(o, track) + 2 * border);
        if (border > 0)
            cli_placer_avoid(&o->placer, s.from, s.to);
    }
}

static void draw_arrows(overlay *o, uint32_t track)
{
    float ahead = 40 + (float)(track % 3) * 18;
    uint32_t drawn = 0;
    for (stroke s = {0}; next_stroke(o->page, &o->page->picture->tracks[track], &s) && drawn < 200;) {
        float length = cli_xy_distance(s.from, s.to);
        while (ahead <= length) {
            cli_xy at = cli_xy_between(s.from, s.to, ahead / length);
            cli_draw_arrow(&o->page->canvas, cli_xy_between(s.from, s.to, ahead / length - 1), at,
                           cli_track_colour(o->page, track));
            cli_placer_reserve(&o->placer, at, (cli_xy){3, 3});
            ahead += ARROW_SPACING;
            drawn++;
        }
        ahead -= length;
    }
}

static bool find_end(const cli_page *page, uint32_t index, bool last, cli_xy *at)
{
    const cli_track *track = &page->picture->tracks[index];
    for (uint32_t i = 0; i < track->count; i++) {
        wits_vec3 position = track->positions[last ? track->count - 1 - i : i];
        *at = cli_page_point(page, position);
        if (cli_is_placed(position))
            return cli_page_shows(page, position);
    }
    return false;
}

static void draw_ends(overlay *o, bool last)
{
    uint32_t count = o->page->picture->track_count;
    float scale = o->crowd ? fmaxf(0.3f, fminf(0.7f, 5 / sqrtf((float)count))) : 1;
    for (uint32_t track = 0; track < count; track++) {
        cli_xy at;
        if (!find_end(o->page, track, last, &at))
            continue;
        (last ? cli_draw_end : cli_draw_start)(&o->page->canvas, at, scale, cli_track_colour(o->page, track));
        if (!o->crowd)
            cli_placer_reserve(&o->placer, at, (cli_xy){7, 7});
    }
}

static void draw_tracks(overlay *o)
{
    uint32_t count = o->page->picture->track_count;
    for (uint32_t track = 0; track < count && !o->crowd; track++)
        stencil_track(o, track, 1.2f);
    cli_canvas_paint(&o->page->canvas, CLI_WHITE, 0.8f);
    for (uint32_t track = 0; track < count; track++) {
        stencil_track(o, track, 0);
        cli_canvas_paint(&o->page->canvas, cli_track_colour(o->page, track), o->crowd ? 0.45f : 1);
    }
    for (uint32_t track = 0; track < count && !o->crowd; track++)
        draw_arrows(o, track);
    draw_ends(o, false);
    draw_ends(o, true);
}

static void place_marks(overlay *o)
{
    const cli_picture *picture = o->page->picture;
    for (uint32_t i = 0; i < picture->mark_count; i++) {
        cli_xy at = spot_of(o->page, picture->marks[i].position);
        cli_stencil_disc(&o->page->canvas, at, 4.5f);
        cli_canvas_paint(&o->page->canvas, CLI_WHITE, 1);
        cli_stencil_disc(&o->page->canvas, at, 3.2f);
        cli_canvas_paint(&o->page->canvas, CLI_INK, 1);
        if (i < CLI_MOST_MARKS)
            cli_placer_reserve(&o->placer, at, (cli_xy){4, 4});
    }
    for (uint32_t i = 0; i < picture->mark_count && i < CLI_MOST_MARKS; i++)
        place(o, (tag){spot_of(o->page, picture->marks[i].position), .mark = i}, 400);
}

/* Names each stretch of one activity at its middle, unless the same name already stands close by. */
static void place_activities(overlay *o, uint32_t index)
{
    const cli_track *track = &o->page->picture->tracks[index];
    uint32_t first_tag = o->tag_count;
    for (uint32_t start = 0, end = 0; start < track->count; start = end) {
        const char *name = track->activities[start];
        for (end = start + 1; name && end < track->count; end++)
            if (!track->activities[end] || strcmp(track->activities[end], name) != 0)
                break;
        tag t = {spot_of(o->page, track->positions[(start + end) / 2]), .text = name,
                 .colour = cli_track_colour(o->page, index)};
        bool wanted = name && o->tag_count - first_tag < MOST_ACTIVITY_TAGS;
        for (uint32_t i = first_tag; wanted && i < o->tag_count; i++)
            wanted = strcmp(o->tags[i].text, name) != 0 || cli_xy_distance(o->tags[i].anchor, t.anchor) > 150;
        if (wanted)
            place(o, t, 50);
    }
}

static void place_blockers(overlay *o)
{
    const uint32_t first_tag = o->tag_count;
    for (uint32_t i = 0; i < o->page->picture->ray_count; i++) {
        const cli_ray *ray = &o->page->picture->rays[i];
        tag t = {cli_page_point(o->page, ray->end), .text = ray->blocker, .colour = CLI_INK};
        bool wanted = t.text && cli_page_shows(o->page, ray->from);
        for (uint32_t k = first_tag; wanted && k < o->tag_count; k++)
            wanted = strcmp(o->tags[k].text, t.text) != 0 || cli_xy_distance(o->tags[k].anchor, t.anchor) > 150;
        if (wanted)
            place(o, t, 50);
    }
}

/* Where a track starts, or else where it comes onto the storey. */
static cli_xy entrance_of(const cli_page *page, const cli_track *track)
{
    for (uint32_t i = 0; i < track->count; i++)
        if (cli_page_shows(page, track->positions[i]))
            return cli_page_point(page, track->positions[i]);
    return (cli_xy){NAN, NAN};
}

static void place_labels(overlay *o)
{
    const cli_picture *picture = o->page->picture;
    for (uint32_t i = 0; i < picture->track_count; i++) {
        tag name = {.text = picture->tracks[i].label, .colour = cli_track_colour(o->page, i), .is_name = true};
        name.anchor = entrance_of(o->page, &picture->tracks[i]);
        if (name.text)
            place(o, name, 80);
    }
    place_blockers(o);
    for (uint32_t i = 0; i < picture->track_count; i++)
        if (picture->tracks[i].activities)
            place_activities(o, i);
    for (const cli_route *route = picture->routes; route && route < picture->routes + picture->route_count; route++) {
        bool placed = !route->label;
        for (uint32_t i = route->count; i > 0 && !placed; i--)
            placed = place(
                o, (tag){spot_of(o->page, route->points[i - 1]), .text = route->label, .colour = CLI_FAINT_INK}, 25);
    }
}

bool cli_draw_overlay(cli_page *page)
{
    const cli_picture *picture = page->picture;
    overlay o = {page, .crowd = picture->track_count > CLI_MOST_DETAILED * (picture->board ? 3u : 1u)};
    if (!cli_placer_create(&o.placer, page->map))
        return false;
    cli_draw_under_tracks(page);
    cli_draw_covers_and_shots(page);
    for (uint32_t i = 0; i < picture->route_count; i++)
        draw_route(&o, &picture->routes[i]);
    draw_tracks(&o);
    cli_draw_over_tracks(page);
    cli_draw_spots(page);
    for (uint32_t i = 0; i < picture->spot_count; i++)
        if (cli_page_shows(page, picture->spots[i].cover.hide))
            cli_placer_reserve(&o.placer, cli_page_point(page, picture->spots[i].cover.hide), (cli_xy){8, 8});
    place_marks(&o);
    if (picture->track_count <= CLI_MOST_DETAILED)
        place_labels(&o);
    draw_tags(&o);
    free(o.placer.costs);
    return true;
}
