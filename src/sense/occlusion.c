#include "sense/occlusion.h"

#include "core/maths.h"
#include "sense/sensing.h"
#include "sense/solid.h"

enum {
    HIDDEN = 1 << 16 /* veils add up in whole numbers, so that their order cannot matter */
};

typedef struct passage {
    const wt_sim *sim;
    const wits_ray *ray;
    wits_vec3 end;
    float length;
    const wt_placed *wall, *veil; /* the first that stops it, and the one that hides most */
    float wall_at, veil_at;
    uint32_t veiled, thickest, mesh_tests;
} passage;

static bool meets_mesh(passage *p, const wt_placed *placed, float *at)
{
    const wits_vec3 lift = {0, placed->lift, 0};
    wits_hit hit;
    p->mesh_tests++;
    bool met = wits_geometry_cast(p->sim->sensing->terrain.details[placed->detail],
                                  wt_add(wt_to_local(&placed->basis, p->ray->from), lift),
                                  wt_add(wt_to_local(&placed->basis, p->end), lift), &hit);
    *at = hit.fraction;
    return met;
}

/* The metres of it that stop this ray: 0 for any, and WITS_AUTO for none. */
static float depth_that_stops(const passage *p, const wt_placed *placed)
{
    if (placed->owner && (placed->owner == p->ray->observer || placed->owner == p->ray->target))
        return WITS_AUTO;
    if (placed->material == WT_NONE)
        return 0;
    const wt_material *material = &p->sim->tables.materials[placed->material];
    if (p->ray->purpose != WITS_RAY_SIGHT && p->ray->purpose != WITS_RAY_LIGHT)
        return material->solid ? 0 : WITS_AUTO;
    return p->ray->sees_through >> placed->material & 1 ? WITS_AUTO : material->depth;
}

static void cross(void *context, const wt_placed *placed)
{
    passage *p = context;
    float depth = depth_that_stops(p, placed);
    float enters, leaves;
    if (depth >= WITS_AUTO || !wt_passes_through(placed, p->ray->from, p->end, &enters, &leaves))
        return;
    if (depth > 0) {
        uint32_t share = (uint32_t)(wt_clamp((leaves - enters) * p->length / depth, 0, 1) * HIDDEN);
        p->veiled = p->veiled + share < HIDDEN ? p->veiled + share : HIDDEN;
        if (!p->veil || share > p->thickest || (share == p->thickest && placed < p->veil)) {
            p->veil = placed;
            p->thickest = share;
            p->veil_at = wt_min(leaves, enters + depth / wt_max(p->length, 1e-3f));
        }
    } else if ((placed->detail == WT_NONE || meets_mesh(p, placed, &enters)) &&
               (!p->wall || enters < p->wall_at || (enters == p->wall_at && placed < p->wall))) {
        p->wall = placed;
        p->wall_at = enters;
    }
}

wits_sight_line wt_follow_ray(const wt_sim *sim, const wits_ray *ray, uint32_t *mesh_tests)
{
    wits_sight_line line = {ray->observer,
                            ray->target,
                            0,
                            ray->from,
                            ray->to,
                            wt_blend(ray->from, ray->to, ray->fraction),
                            ray->purpose,
                            ray->fraction < 1 ? WITS_REASON_BLOCKED : WITS_REASON_NONE};
    if (line.reason || sim->sensing->scenery.shelves[WITS_FIXTURE_OCCLUDER].count == 0)
        return line;
    passage p = {sim, ray, line.end, wt_distance(ray->from, line.end)};
    wt_scenery_visit(sim, WITS_FIXTURE_OCCLUDER, wt_blend(ray->from, line.end, 0.5f), p.length / 2, cross, &p);
    *mesh_tests += p.mesh_tests;
    const wt_placed *culprit = p.wall ? p.wall : p.veiled >= HIDDEN ? p.veil : NULL;
    if (culprit) {
        line.blocker = culprit->owner;
        line.end = wt_blend(ray->from, line.end, p.wall ? p.wall_at : p.veil_at);
        line.reason = p.wall ? WITS_REASON_OCCLUDED : WITS_REASON_VEILED;
        line.obstacle = culprit->name;
    }
    return line;
}

static bool is_far(const wits_fixture *f, const wits_ray *ray)
{
    const wits_vec3 way = wt_sub(ray->to, ray->from), offset = wt_sub(f->position, ray->from);
    const float share = wt_clamp(wt_dot(offset, way) / wt_max(wt_dot(way, way), 1e-9f), 0, 1);
    const wits_vec3 gap = wt_along(offset, way, -share);
    return f->frame == 0 && wt_dot(gap, gap) > 1.01f * (wt_dot(f->half_size, f->half_size) + f->radius * f->radius);
}

bool wt_fixtures_stop(const wt_sim *sim, const wits_ray *ray)
{
    const wt_list *list = &sim->lists[WT_LIST_FIXTURES];
    for (uint32_t i = 0, veiled = 0; i < list->count; i++) {
        const wits_fixture *f = &((const wt_fixture *)list->items)[i].def;
        wt_placed placed;
        if ((f->kind != WITS_FIXTURE_OCCLUDER && f->kind != WITS_FIXTURE_PORTAL) || !f->active || f->owner ||
            is_far(f, ray) || !wt_placed_of(sim, f, &placed))
            continue;
        passage p = {sim, ray, ray->to, wt_distance(ray->from, ray->to), .veiled = veiled};
        cross(&p, &placed);
        if (p.wall || p.veiled >= HIDDEN)
            return true;
        veiled = p.veiled;
    }
    return false;
}
