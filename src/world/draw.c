/* Debug drawing, from the public queries alone. */
#include "wits/draw.h"

#include "core/maths.h"
#include "wits/events.h"
#include "wits/groups.h"
#include "wits/movement.h"
#include "wits/senses.h"
#include "wits/tactics.h"
#include "world/world.h"

enum {
    ARC_STEPS = 24,
    MOST_CORNERS = 16,
    BLUE = 0x56b4e9,
    GREEN = 0x2fc49a,
    ORANGE = 0xe69f00,
    PINK = 0xe58fc0,
    RED = 0xff5533,
    WHITE = 0xffffff,
    YELLOW = 0xf0e442
};

typedef struct pen {
    const wits_world *world;
    uint32_t layers;
    wits_draw_fn *draw;
    void *user;
    wits_stroke stroke;
} pen;

/* False if that layer is not wanted. */
static bool dip(pen *p, wits_entity entity, wits_layer layer, uint32_t colour)
{
    p->stroke = (wits_stroke){entity, .layer = layer, .colour = colour};
    return (p->layers & layer) != 0;
}

static void line(pen *p, wits_vec3 from, wits_vec3 to)
{
    p->stroke = (wits_stroke){p->stroke.entity, NULL, from, to, p->stroke.layer, p->stroke.colour};
    p->draw(p->user, &p->stroke);
}

static void label(pen *p, wits_vec3 at, const char *text)
{
    p->stroke = (wits_stroke){p->stroke.entity, text, at, at, p->stroke.layer, p->stroke.colour};
    if (*text)
        p->draw(p->user, &p->stroke);
}

static const char *text_of(const pen *p, wits_name name)
{
    return wits_pack_text(wits_world_get_info(p->world).pack, name);
}

static void pie(pen *p, wits_vec3 middle, float radius, float heading, float angle)
{
    wits_vec3 last = middle;
    for (int i = 0; i <= ARC_STEPS; i++) {
        const wits_vec3 next =
            wt_along(middle, wits_heading_direction(heading + angle * ((float)i / ARC_STEPS - 0.5f)), radius);
        if (i > 0 || angle < 360)
            line(p, last, next);
        last = next;
    }
    if (angle < 360)
        line(p, last, middle);
}

static void draw_senses(pen *p, wits_entity entity, wits_vec3 eyes)
{
    wits_sensor_info s;
    wits_memory m;
    for (uint32_t i = 0; dip(p, entity, WITS_LAYER_SENSES, BLUE) && wits_get_sensor(p->world, entity, i, &s); i++)
        if (s.far_distance > 0)
            pie(p, s.basis.origin, s.far_distance, wits_direction_heading(s.basis.z), s.angle);
    for (uint32_t i = 0;
         wits_get_memory(p->world, entity, i, &m) && dip(p, entity, WITS_LAYER_MEMORY, m.visible ? RED : ORANGE); i++) {
        line(p, eyes, m.position);
        label(p, m.position, text_of(p, m.sense));
    }
}

static void draw_entity(pen *p, wits_entity entity)
{
    wits_entity_info info;
    wits_pose pose;
    if (wits_get_info(p->world, entity, &info) != WITS_OK || wits_get_world_pose(p->world, entity, &pose) != WITS_OK)
        return;
    if (dip(p, entity, WITS_LAYER_BODIES, WHITE)) {
        pie(p, pose.position, info.radius, 0, 360);
        line(p, pose.position, wt_along(pose.position, pose.forward, 2 * info.radius));
        label(p, wt_add(pose.position, (wits_vec3){0, info.height, 0}), text_of(p, info.doing));
    }
    draw_senses(p, entity, wt_add(pose.position, (wits_vec3){0, info.eye_height, 0}));
    wits_vec3 path[MOST_CORNERS + 1] = {pose.position};
    const uint32_t corners =
        dip(p, entity, WITS_LAYER_PATHS, GREEN) ? wits_get_path(p->world, entity, path + 1, MOST_CORNERS) : 0;
    for (uint32_t i = 0; i < corners && i < MOST_CORNERS; i++)
        line(p, path[i], path[i + 1]);
    wits_spot spot;
    for (uint32_t i = 0; dip(p, entity, WITS_LAYER_SPOTS, PINK) && wits_get_spot(p->world, entity, i, &spot); i++)
        pie(p, spot.position, info.radius, 0, 360);
}

wits_result wits_draw(const wits_world *world, wits_entity entity, uint32_t layers, wits_draw_fn *draw, void *user)
{
    if (wt_world_ready(world) != WITS_OK || !draw)
        return draw ? wt_world_ready(world) : WITS_ERROR_ARGUMENT;
    if (entity && !wits_exists(world, entity))
        return WITS_ERROR_GONE;
    pen p = {world, layers, draw, user};
    for (wits_entity e = entity ? entity : wits_next_body(world, 0); e; e = entity ? 0 : wits_next_body(world, e))
        draw_entity(&p, e);
    wits_sight_line ray;
    for (uint32_t i = 0;
         wits_get_sight_line(world, i, &ray) && dip(&p, ray.observer, WITS_LAYER_RAYS, ray.reason ? RED : GREEN); i++)
        if (!entity || ray.observer == entity) {
            line(&p, ray.from, ray.end);
            label(&p, ray.end, wits_reason_text(ray.reason));
        }
    wits_stimulus_info s;
    for (uint32_t i = 0; wits_get_stimulus(world, i, &s) && dip(&p, s.source, WITS_LAYER_STIMULI, YELLOW); i++)
        if (!entity || s.source == entity)
            pie(&p, s.position, s.radius, 0, 360);
    return WITS_OK;
}
