#include "sense/light.h"

#include "core/maths.h"

static const float BACKDROP_RANGE = 30;

float wt_ambient_at(const wt_sim *sim, wits_vec3 point)
{
    const wt_placed *ambient = wt_innermost(sim, WITS_FIXTURE_AMBIENT, point);
    return ambient ? ambient->strength : 0;
}

static float unshaded(const wt_placed *lamp, float distance)
{
    return lamp->strength * wt_max(1 - distance / lamp->radius, 0);
}

float wt_lamp_light(const wt_placed *lamp, wits_vec3 point)
{
    wits_vec3 way = wt_sub(point, lamp->basis.origin);
    float light = unshaded(lamp, wt_length(way));
    return light > 0 && lamp->angle < 360 && wt_angle(way, lamp->basis.z) > lamp->angle / 2 ? 0 : light;
}

typedef struct ranking {
    wits_vec3 point;
    float radius;
    wt_lamps lamps;
    float lights[WT_LAMPS + 1];
} ranking;

static void rank_lamp(void *context, const wt_placed *lamp)
{
    ranking *r = context;
    if (unshaded(lamp, wt_distance(r->point, lamp->basis.origin) - r->radius) <= 0)
        return;
    float light = wt_lamp_light(lamp, r->point);
    uint32_t at = r->lamps.count;
    for (; at > 0 && (light > r->lights[at - 1] || (light == r->lights[at - 1] && lamp < r->lamps.items[at - 1]));
         at--) {
        r->lights[at] = r->lights[at - 1];
        r->lamps.items[at] = r->lamps.items[at - 1];
    }
    r->lights[at] = light;
    r->lamps.items[at] = lamp;
    r->lamps.count += r->lamps.count < WT_LAMPS;
}

wt_lamps wt_lamps_at(const wt_sim *sim, wits_vec3 point, float radius)
{
    ranking r = {point, radius};
    wt_scenery_visit(sim, WITS_FIXTURE_LIGHT, point, radius, rank_lamp, &r);
    return r.lamps;
}

typedef struct glow {
    wits_vec3 figure, onward, spot;
    float light;
    const wt_placed *lamp;
} glow;

static void weigh_glow(void *context, const wt_placed *lamp)
{
    glow *g = context;
    float behind = wt_dot(wt_sub(lamp->basis.origin, g->figure), g->onward);
    wits_vec3 spot = wt_add(g->figure, wt_scale(g->onward, behind));
    float light = behind > 0 && behind <= BACKDROP_RANGE ? wt_lamp_light(lamp, spot) : 0;
    if (light > g->light || (g->lamp && light == g->light && lamp < g->lamp))
        *g = (glow){g->figure, g->onward, spot, light, lamp};
}

float wt_backdrop(const wt_sim *sim, wits_vec3 eye, wits_vec3 figure, wits_vec3 *spot)
{
    glow g = {figure, wt_unit(wt_sub(figure, eye))};
    wt_scenery_visit(sim, WITS_FIXTURE_LIGHT, wt_add(figure, wt_scale(g.onward, BACKDROP_RANGE / 2)),
                     BACKDROP_RANGE / 2, weigh_glow, &g);
    *spot = g.spot;
    return g.light;
}
