/* Seeing a body that is not in view: in a mirror, by its shadow, or by the light that it carries. */
#include "core/maths.h"
#include "sense/light.h"
#include "sense/look.h"
#include "sense/sensing.h"

static const float CLEARANCE = 0.05f; /* keeps a ray's end off the surface behind it */
static const float FAINTEST = 0.1f;   /* the least light that a shadow must take away */

typedef struct sign {
    const wt_look *look;
    const wt_lens *lens;
    const wt_probe *direct;
    wits_vec3 point;
    const wt_placed *best;
    float score;
    wits_vec3 spot, source;
} sign;

static void offer(sign *s, const wt_placed *placed, float score, wits_vec3 spot, wits_vec3 source)
{
    if (s->best && (score < s->score || (score == s->score && placed > s->best)))
        return;
    s->best = placed;
    s->score = score;
    s->spot = spot;
    s->source = source;
}

static void try_mirror(void *context, const wt_placed *mirror)
{
    sign *s = context;
    wits_vec3 eye = wt_to_local(&mirror->basis, s->lens->basis.origin);
    wits_vec3 image = wt_to_local(&mirror->basis, s->point);
    if (eye.z <= CLEARANCE || image.z <= CLEARANCE)
        return;
    image.z = -image.z;
    wits_vec3 spot = wt_add(eye, wt_scale(wt_sub(image, eye), eye.z / (eye.z - image.z)));
    spot.z = CLEARANCE;
    if (fabsf(spot.x) <= mirror->half_size.x && fabsf(spot.y) <= mirror->half_size.y &&
        !wt_lens_miss(s->look->call, s->lens, wt_to_world(&mirror->basis, image)))
        offer(s, mirror, -wt_distance(eye, image), wt_to_world(&mirror->basis, spot), s->direct->source);
}

/* The ground is taken to be level with the body's feet. */
static void try_lamp(void *context, const wt_placed *lamp)
{
    sign *s = context;
    const wits_vec3 feet = wt_world_pose(s->look->call->sim, &s->direct->report.pose).position;
    const wits_vec3 origin = lamp->basis.origin;
    const bool carried = lamp->owner == s->direct->report.entity;
    float lit = wt_lamp_light(lamp, s->point);
    if (!carried && lit < FAINTEST)
        return;
    wits_vec3 way = wt_flat(carried ? lamp->basis.z : wt_sub(s->point, origin));
    float drop = origin.y - s->point.y;
    float length = carried || drop <= 0.01f ? lamp->radius : wt_length(way) * (s->point.y - feet.y) / drop;
    /* From the tip of the shadow or the beam back to the body, until some of it is in the sensor's shape. */
    for (int quarter = 4; quarter > 0; quarter--) {
        wits_vec3 spot = wt_add(feet, wt_scale(wt_unit(way), wt_min(length, lamp->radius) * (float)quarter / 4));
        spot.y += CLEARANCE;
        float light = wt_lamp_light(lamp, spot);
        if (light >= FAINTEST && !wt_lens_miss(s->look->call, s->lens, spot)) {
            offer(s, lamp, light, spot, origin);
            return;
        }
    }
}

static void ask_about(wt_look *look, const sign *s, wt_subject subject)
{
    if (!s->best)
        return;
    wt_probe probe = *s->direct;
    probe.subject = subject;
    probe.place = (wits_place){s->spot, 0};
    probe.source = s->source;
    probe.points = 1;
    probe.flags &= ~(uint32_t)WT_PROBE_CLOSE;
    wt_ask(look, &probe);
}

void wt_look_for_signs(wt_look *look, uint32_t lens, const wt_probe *direct, wits_vec3 point)
{
    const wt_sim *sim = look->call->sim;
    const sign blank = {look, &look->lenses[lens], direct, point};
    sign mirror = blank;
    sign shadow = blank;
    if (blank.lens->sensor->flags & WT_SEES_MIRRORS)
        wt_scenery_visit(sim, WITS_FIXTURE_MIRROR, look->centre, look->reach, try_mirror, &mirror);
    if ((blank.lens->sensor->flags & WT_SEES_SHADOWS) && !(direct->flags & WT_PROBE_FALLEN))
        wt_scenery_visit(sim, WITS_FIXTURE_LIGHT, point, sim->sensing->tallest, try_lamp, &shadow);
    ask_about(look, &mirror, WT_OF_REFLECTION);
    ask_about(look, &shadow, WT_OF_SHADOW);
}
