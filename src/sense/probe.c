#include "sense/probe.h"

#include "core/maths.h"
#include "sense/light.h"
#include "sense/sensing.h"

#include <string.h>

/* The points that a probe is about: a body's, or just one. */
typedef struct figure {
    wits_vec3 points[WT_MAX_POINTS];
    uint32_t count; /* 0 if the body is gone */
} figure;

static wits_vec3 place_of(const wt_sim *sim, const wt_probe *p)
{
    return wt_resolve(sim, p->place).point;
}

/* Whether the body is as this step's looks have found it. */
static bool is_as_found(const wt_sim *sim, const wt_probe *p)
{
    const uint32_t index = wt_entity_index(p->report.entity);
    return wt_alive(sim, p->report.entity) && sim->sensing->watched[sim->slots[index].archetype] &&
           wt_figure_at(sim, index)->appearance.stretch == p->stretch &&
           memcmp((const char *)&wt_figure_at(sim, index)->report, (const char *)&p->report, sizeof p->report) == 0;
}

static void outline(const wt_sim *sim, const wt_probe *p, figure *f)
{
    wits_call body;
    f->count = 0;
    if (p->subject > WT_OF_PRESENCE)
        f->points[f->count++] = wt_add(place_of(sim, p), (wits_vec3){0, p->stretch, 0});
    else if (is_as_found(sim, p))
        for (; f->count < wt_mark_at(sim, wt_entity_index(p->report.entity))->count; f->count++)
            f->points[f->count] = wt_points_at(sim, wt_entity_index(p->report.entity))[f->count];
    else if (wt_call_peek(&body, sim, p->report.entity))
        for (; f->count < wt_point_count(wt_archetype_of(&body)); f->count++)
            f->points[f->count] = wt_point_of(&body, &p->report.pose, p->stretch, f->count);
}

static void enter(wt_probe *p, wt_stage stage)
{
    p->stage = stage;
    p->step = 0;
}

static bool want(wt_probe *p, wits_vec3 from, wits_vec3 to)
{
    p->from = from;
    p->to = to;
    return true;
}

/* Moves `step` on to a point that is in the running. */
static bool next_point(wt_probe *p, const figure *f)
{
    while (p->step < f->count && !(p->points >> p->step & 1))
        p->step++;
    return p->step < f->count;
}

/* Each of these either wants a ray, or enters another stage. */

static bool seek_detour(const wt_sim *sim, wt_probe *p, const figure *f)
{
    wits_vec3 spot = place_of(sim, p);
    const wits_vec3 legs[][2] = {{p->eye, spot}, {p->source, spot}};
    (void)f;
    if (p->step < (p->subject == WT_OF_SHADOW ? 2u : 1u))
        return want(p, legs[p->step][0], legs[p->step][1]);
    enter(p, p->subject == WT_OF_SHADOW ? WT_STAGE_DONE : WT_STAGE_SIGHT);
    return false;
}

static void enter_light(const wt_sim *sim, wt_probe *p, const figure *f)
{
    p->miss = WITS_REASON_NONE;
    p->obstacle = 0;
    enter(p, p->needs_light > 0 ? WT_STAGE_LIGHT : WT_STAGE_FIRE);
    if (p->flags & WT_PROBE_LIGHT_GIVEN)
        return;
    p->light = p->needs_light > 0 ? 0 : 1;
    for (uint32_t i = 0; p->needs_light > 0 && i < f->count; i++)
        p->light += wt_ambient_at(sim, f->points[i]) / (float)f->count;
}

static bool seek_sight(const wt_sim *sim, wt_probe *p, const figure *f)
{
    if (p->flags & WT_PROBE_THROUGH_WALLS) {
        enter_light(sim, p, f);
        return false;
    }
    if (next_point(p, f))
        return want(p, p->subject == WT_OF_REFLECTION ? place_of(sim, p) : p->eye, f->points[p->step]);
    p->miss = p->miss ? p->miss : WITS_REASON_OUTSIDE_SHAPE;
    enter(p, WT_STAGE_DONE);
    return false;
}

static bool seek_lamp(const wt_sim *sim, wt_probe *p, const figure *f)
{
    if ((p->flags & WT_PROBE_LIGHT_GIVEN) || p->light >= 1)
        return false;
    const wt_lamps lamps = wt_lamps_at(sim, f->points[0], f->count > 1 ? sim->sensing->tallest : 0);
    for (; p->step < lamps.count * f->count; p->step++) {
        const wt_placed *lamp = lamps.items[p->step / f->count];
        p->gained = wt_lamp_light(lamp, f->points[p->step % f->count]) / (float)f->count;
        if (p->gained > 0)
            return want(p, f->points[p->step % f->count], lamp->basis.origin);
    }
    return false;
}

static bool seek_light(const wt_sim *sim, wt_probe *p, const figure *f)
{
    if (seek_lamp(sim, p, f))
        return true;
    p->light = wt_clamp(p->light, 0, 1);
    bool lit = p->light >= p->needs_light || (p->flags & WT_PROBE_CLOSE);
    p->miss = lit ? WITS_REASON_NONE : WITS_REASON_TOO_DARK;
    p->end = f->points[0];
    enter(p, lit ? WT_STAGE_FIRE : WT_STAGE_BACKDROP);
    return false;
}

static bool seek_backdrop(const wt_sim *sim, wt_probe *p, const figure *f)
{
    wits_vec3 spot;
    if ((p->flags & WT_PROBE_SILHOUETTES) && p->subject == WT_OF_BODY && p->step == 0 && next_point(p, f) &&
        wt_backdrop(sim, p->eye, f->points[p->step], &spot) >= p->needs_light)
        return want(p, f->points[p->step], spot);
    enter(p, WT_STAGE_DONE);
    return false;
}

static bool seek_fire(const wt_sim *sim, wt_probe *p, const figure *f)
{
    (void)sim;
    if (p->subject == WT_OF_BODY && !(p->flags & WT_PROBE_CHECKS_FIRE))
        p->flags |= WT_PROBE_IN_LINE_OF_FIRE;
    else if (p->subject == WT_OF_BODY && next_point(p, f))
        return want(p, p->source, f->points[p->step]);
    enter(p, WT_STAGE_DONE);
    return false;
}

static void seek(const wt_sim *sim, wt_probe *p, const figure *f)
{
    static bool (*const seekers[])(const wt_sim *, wt_probe *, const figure *) = {seek_detour, seek_sight, seek_light,
                                                                                  seek_backdrop, seek_fire};
    p->ray = WT_NONE;
    if (f->count == 0 || p->stage > WT_STAGE_FIRE) {
        p->miss = WITS_REASON_VANISHED;
        enter(p, WT_STAGE_DONE);
    }
    while (wt_probe_is_open(p) && !seekers[p->stage - WT_STAGE_DETOUR](sim, p, f))
        continue;
}

void wt_probe_begin(const wt_sim *sim, wt_probe *probe)
{
    figure f;
    outline(sim, probe, &f);
    enter(probe,
          probe->subject == WT_OF_REFLECTION || probe->subject == WT_OF_SHADOW ? WT_STAGE_DETOUR : WT_STAGE_SIGHT);
    seek(sim, probe, &f);
}

static uint32_t purpose_of(const wt_probe *p)
{
    if (p->stage == WT_STAGE_FIRE)
        return WITS_RAY_FIRE;
    if (p->stage == WT_STAGE_LIGHT || (p->stage == WT_STAGE_DETOUR && p->step > 0))
        return WITS_RAY_LIGHT;
    return p->subject == WT_OF_PRESENCE ? WITS_RAY_PRESENCE
           : p->subject == WT_OF_SCENT  ? WITS_RAY_SCENT
                                        : WITS_RAY_SIGHT;
}

wits_ray wt_probe_ray(const wt_probe *p)
{
    uint32_t purpose = purpose_of(p);
    return (wits_ray){
        p->observer, p->report.entity, p->from, p->to, purpose, purpose == WITS_RAY_SIGHT ? p->sees_through : 0, 1,
        false};
}

void wt_probe_answer(const wt_sim *sim, wt_probe *p, const wits_sight_line *line)
{
    figure f;
    outline(sim, p, &f);
    bool clear = line->reason == WITS_REASON_NONE;
    if (!clear && !p->miss && p->stage <= WT_STAGE_SIGHT) {
        p->miss = line->reason;
        p->obstacle = line->obstacle;
        p->end = line->end;
    }
    if (p->stage == WT_STAGE_SIGHT && clear) {
        p->points &= ~0u << p->step % WT_MAX_POINTS;
        enter_light(sim, p, &f);
    } else if (p->stage == WT_STAGE_BACKDROP) {
        p->miss = clear ? WITS_REASON_NONE : p->miss;
        enter(p, clear ? WT_STAGE_FIRE : WT_STAGE_DONE);
    } else if (p->stage == WT_STAGE_FIRE && clear) {
        p->flags |= WT_PROBE_IN_LINE_OF_FIRE;
        enter(p, WT_STAGE_DONE);
    } else if (p->stage == WT_STAGE_DETOUR && !clear) {
        enter(p, WT_STAGE_DONE);
    } else {
        p->light += p->stage == WT_STAGE_LIGHT && clear ? p->gained : 0;
        p->step++;
    }
    seek(sim, p, &f);
}
