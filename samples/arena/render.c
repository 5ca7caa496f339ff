#include "render.h"

#include <math.h>

enum {
    PIXELS_A_METRE = 30,
    SPOKES = 48
};

static SDL_FPoint on_screen(wits_vec3 p)
{
    return (SDL_FPoint){SCREEN_WIDTH / 2.0f + p.x * PIXELS_A_METRE, SCREEN_HEIGHT / 2.0f + p.z * PIXELS_A_METRE};
}

static SDL_Color colour_of(uint32_t rgba)
{
    return (SDL_Color){(Uint8)(rgba >> 24), (Uint8)(rgba >> 16), (Uint8)(rgba >> 8), (Uint8)rgba};
}

static void set_colour(SDL_Renderer *screen, uint32_t rgba)
{
    SDL_Color c = colour_of(rgba);
    SDL_SetRenderDrawColor(screen, c.r, c.g, c.b, c.a);
}

static void draw_line(SDL_Renderer *screen, wits_vec3 from, wits_vec3 to, uint32_t rgba)
{
    set_colour(screen, rgba);
    SDL_RenderDrawLinesF(screen, (SDL_FPoint[]){on_screen(from), on_screen(to)}, 2);
}

static void draw_box(SDL_Renderer *screen, box b, uint32_t rgba)
{
    SDL_FPoint low = on_screen(b.low), high = on_screen(b.high);
    set_colour(screen, rgba);
    SDL_RenderFillRectF(screen, &(SDL_FRect){low.x, low.y, high.x - low.x, high.y - low.y});
}

static wits_vec3 offset(wits_vec3 from, wits_vec3 forward, float ahead, float aside)
{
    return (wits_vec3){from.x + forward.x * ahead + forward.z * aside, from.y,
                       from.z + forward.z * ahead - forward.x * aside};
}

/* A slice of a disc, which walls cut short if `walls` is not NULL. */
static void draw_fan(SDL_Renderer *screen, const physics *walls, wits_vec3 centre, float heading, float angle,
                     float radius, uint32_t rgba)
{
    SDL_Vertex corners[3] = {{on_screen(centre), colour_of(rgba)}};
    corners[1] = corners[2] = corners[0];
    for (int i = 0; i <= SPOKES; i++) {
        wits_vec3 spoke = wits_heading_direction(heading + angle * ((float)i / SPOKES - 0.5f));
        float share = walls ? physics_cast(walls, centre, offset(centre, spoke, radius, 0)) : 1;
        corners[1] = corners[2];
        corners[2].position = on_screen(offset(centre, spoke, radius * share, 0));
        if (i > 0)
            SDL_RenderGeometry(screen, NULL, corners, 3, NULL, 0);
    }
}

static void draw_disc(SDL_Renderer *screen, wits_vec3 centre, float radius, uint32_t rgba)
{
    draw_fan(screen, NULL, centre, 0, 360, radius, rgba);
}

/* The feet swing with the distance walked, along the way that it really goes. */
static void draw_body(SDL_Renderer *screen, const body *b, uint32_t rgba)
{
    const wits_vec3 at = b->pose.position, forward = b->pose.forward, velocity = b->pose.velocity;
    const float speed = hypotf(velocity.x, velocity.z), swing = 0.45f * fminf(1, speed) * sinf(3.14f * b->walked);
    const wits_vec3 way = speed > 0.1f ? wits_heading_direction(wits_direction_heading(velocity)) : forward;
    draw_disc(screen, offset(at, way, swing, 0.2f), 0.16f, 0xc8ccd4ff);
    draw_disc(screen, offset(at, way, -swing, -0.2f), 0.16f, 0xc8ccd4ff);
    draw_disc(screen, at, BODY_RADIUS, rgba);
    draw_disc(screen, offset(at, forward, 0.15f, 0), 0.17f, 0x1c1f26ff);
    if (b->flash > 0)
        draw_line(screen, at, b->shot_end, 0xfff2b0ff);
}

static void draw_sentry(SDL_Renderer *screen, const game *g, const body *b)
{
    static const uint32_t moods[] = {[WITS_UNAWARE] = 0x7fc97f00,
                                     [WITS_SUSPICIOUS] = 0xf2d45c00,
                                     [WITS_SEARCHING] = 0xf29a4a00,
                                     [WITS_ALERT] = 0xee555500};
    wits_alertness mind = {0};
    wits_get_alertness(g->world, b->entity, &mind);
    wits_sensor_info sight;
    if (wits_get_sensor(g->world, b->entity, 0, &sight))
        draw_fan(screen, &g->physics, sight.basis.origin, wits_direction_heading(sight.basis.z), sight.angle,
                 sight.far_distance, moods[mind.awareness] | 0x30);
    draw_fan(screen, NULL, b->pose.position, 0, 360 * mind.suspicion, 0.55f, 0xffffffff);
    draw_body(screen, b, moods[mind.awareness] | 0xff);
}

static void draw_stroke(void *screen, const wits_stroke *stroke)
{
    if (!stroke->text)
        draw_line(screen, stroke->from, stroke->to, stroke->colour << 8 | 0xff);
}

void render(SDL_Renderer *screen, const game *g, bool debug)
{
    SDL_SetRenderDrawBlendMode(screen, SDL_BLENDMODE_BLEND);
    set_colour(screen, 0x1c1f26ff);
    SDL_RenderClear(screen);
    draw_disc(screen, GOLD, 0.5f + 0.05f * sinf(4 * g->time), 0xffc933ff);
    for (uint32_t i = 1; i < g->body_count; i++)
        draw_sentry(screen, g, &g->bodies[i]);
    draw_body(screen, &g->bodies[0], 0x5aa9ffff);
    for (uint32_t i = 0; i < g->physics.wall_count; i++)
        draw_box(screen, g->physics.walls[i], 0x596273ff);
    draw_box(screen, g->physics.cart, 0xb89b4ec0);
    draw_box(screen, (box){{-15.5f, 0, -10.9f}, {-15.5f + (float)g->health, 0, -10.6f}}, 0x5aa9ffff);
    if (debug)
        wits_draw(g->world, 0, WITS_LAYER_PATHS | WITS_LAYER_MEMORY, draw_stroke, screen);
}
