/* The bodies in a look. Those that pass the filters go through the shapes in batches, and the best get probes. */
#include "core/maths.h"
#include "core/memory.h"
#include "core/value.h"
#include "facts/expression.h"
#include "facts/memory.h"
#include "sense/look.h"
#include "sense/sensing.h"

enum {
    BATCH = 64,
    SPARE_PICKS = 16, /* beyond what memory holds, since some will be hidden */
    MOST_PICKS = WT_MAX_MEMORIES + SPARE_PICKS,
    MOST_MISSES = 48,
    INDIRECT = WT_SEES_SHADOWS | WT_SEES_MIRRORS
};

static const float LESSER = 1e4f; /* added to the rank of one who matters less */

typedef struct pick {
    uint32_t index;
    uint32_t sensors;               /* that look for it */
    float rank;                     /* lower is better; those in sight are below zero */
    uint8_t points[WT_MAX_SENSORS]; /* a bit for each that is in a sensor's shape */
} pick;

typedef struct sieve {
    wt_look *look;
    const uint8_t *attitudes;
    const wt_interest *interests;
    float reach;
    uint32_t indirect; /* the sensors that see more than what is in their shapes */
    uint32_t point_count, waiting, pick_count, room;
    bool overflowed;
    float x[BATCH], y[BATCH], z[BATCH];
    uint32_t indices[BATCH], sensors[BATCH];
    uint8_t firsts[BATCH + 1];
    pick picks[MOST_PICKS + 1];
} sieve;

/* A fallen body is of interest to those who look for bodies, and to those who were watching it fall. */
static uint32_t sensors_for(const sieve *s, uint32_t index)
{
    const wits_call *call = s->look->call;
    const wt_sim *sim = call->sim;
    const wt_interest interest = s->interests[sim->slots[index].archetype];
    if (!(interest.standing | interest.fallen) || !wt_figure_at(sim, index)->appearance.fallen)
        return interest.standing;
    return interest.fallen | (wt_recall(call, wt_entity_at(sim, index)) ? interest.standing : 0u);
}

static bool comes_before(const pick *a, const pick *b)
{
    return a->rank < b->rank || (a->rank == b->rank && a->index < b->index);
}

static void keep_if_among_best(sieve *s, pick *p, wits_vec3 point, bool inside)
{
    const wits_call *call = s->look->call;
    const wt_recollection *known = wt_recall(call, wt_entity_at(call->sim, p->index));
    bool hostile = s->attitudes[call->sim->slots[p->index].archetype] == WT_HOSTILE;
    p->rank = known && known->visible
                  ? -1
                  : wt_distance(point, s->look->centre) + (hostile ? 1 : LESSER) + (inside ? 0 : LESSER / 2);
    if (p->rank >= 0 && p->rank <= wt_senses_of(call)->skip)
        return;
    uint32_t at = s->pick_count;
    for (; at > 0 && comes_before(p, &s->picks[at - 1]); at--)
        s->picks[at] = s->picks[at - 1];
    s->picks[at] = *p;
    s->overflowed |= s->pick_count == s->room;
    s->pick_count += s->pick_count < s->room;
}

static uint64_t test_batch(const sieve *s, const wt_lens *lens)
{
    const wits_call *call = s->look->call;
    uint64_t bits =
        lens->on ? wt_solid_test(&lens->solid, &lens->basis, s->x, s->y, s->z, s->point_count, call->sim->sensing->simd)
                 : 0;
    for (uint32_t i = 0; lens->sensor->test && i < s->point_count; i++)
        if ((bits >> i & 1) && !wt_lens_passes(call, lens, (wits_vec3){s->x[i], s->y[i], s->z[i]}))
            bits ^= (uint64_t)1 << i;
    return bits;
}

static void flush(sieve *s)
{
    uint64_t inside[WT_MAX_SENSORS], anywhere = 0;
    for (uint32_t k = 0; k < s->look->lens_count; k++)
        anywhere |= inside[k] = test_batch(s, &s->look->lenses[k]);
    s->firsts[s->waiting] = (uint8_t)s->point_count;
    for (uint32_t i = 0; i < s->waiting; i++) {
        uint32_t first = s->firsts[i];
        if (!(anywhere >> first & ((1u << (s->firsts[i + 1] - first)) - 1)) && !s->indirect) {
            s->look->call->lane->counts.outside++;
            continue;
        }
        pick p = {s->indices[i], s->sensors[i]};
        uint32_t any = 0;
        for (uint32_t k = 0; k < s->look->lens_count; k++)
            if (p.sensors >> k & 1)
                any |= p.points[k] = (uint8_t)(inside[k] >> first & ((1u << (s->firsts[i + 1] - first)) - 1));
        s->look->call->lane->counts.outside += !any;
        if (any || (p.sensors & s->indirect))
            keep_if_among_best(s, &p, (wits_vec3){s->x[first], s->y[first], s->z[first]}, any);
    }
    s->waiting = s->point_count = 0;
}

static void add_point(sieve *s, wits_vec3 point)
{
    s->x[s->point_count] = point.x;
    s->y[s->point_count] = point.y;
    s->z[s->point_count++] = point.z;
}

static void consider(sieve *s, uint32_t index)
{
    const wits_call *call = s->look->call;
    const wt_sim *sim = call->sim;
    const wits_vec3 *points = wt_points_at(sim, index), offset = wt_sub(points[0], s->look->centre);
    if (index == call->agent->index || wt_dot(offset, offset) > s->reach * s->reach)
        return;
    uint32_t sensors = sensors_for(s, index);
    call->lane->counts.candidates++;
    call->lane->counts.filtered += sensors == 0;
    if (sensors == 0)
        return;
    uint32_t count = wt_figure_at(sim, index)->points.count;
    if (s->point_count + count > BATCH)
        flush(s);
    s->indices[s->waiting] = index;
    s->sensors[s->waiting] = sensors;
    s->firsts[s->waiting++] = (uint8_t)s->point_count;
    for (uint32_t i = 0; i < count; i++)
        add_point(s, points[i]);
}

static void meet(void *context, const uint32_t *indices, uint32_t count)
{
    sieve *s = context;
    const wt_sim *sim = s->look->call->sim;
    for (uint32_t i = 0; i < count; i++)
        wt_prefetch(&wt_figure_at(sim, indices[i])->points, 1);
    for (uint32_t i = 0; i < count; i++)
        wt_prefetch(wt_points_at(sim, indices[i]), 1);
    for (uint32_t i = 0; i < count; i++)
        consider(s, indices[i]);
}

/* Whether one probe can speak for both. */
static bool are_alike(const wt_lens *a, const wt_lens *b)
{
    const uint32_t flags = WT_THROUGH_WALLS | WT_SEES_SILHOUETTES;
    return a->sensor->kind == b->sensor->kind && (a->sensor->flags & flags) == (b->sensor->flags & flags) &&
           a->needs_light == b->needs_light && a->dark_range == b->dark_range &&
           wt_distance(a->basis.origin, b->basis.origin) == 0;
}

static float gain_of(wits_call *call, const wt_lens *lens, wits_vec3 point)
{
    float nearness = 1 - wt_clamp(wt_distance(lens->basis.origin, point) / wt_max(lens->solid.limit, 1e-3f), 0, 1);
    float close_gain = wt_clamp(wt_trait(call, WT_AMOUNT_close_gain), 0, 1e4f);
    return wt_clamp(wt_amount_number(call, lens->sensor->amounts[WT_SENSOR_gain]), 0, 1e4f) *
           (1 + (close_gain - 1) * nearness * nearness);
}

static void probe_body(const sieve *s, const pick *p, const wt_probe *common)
{
    wt_look *l = s->look;
    const wt_figure *figure = wt_figure_at(l->call->sim, p->index);
    const wt_appearance *appearance = &figure->appearance;
    wt_probe base = *common;
    base.report = figure->report;
    base.stretch = appearance->stretch;
    base.flags |= appearance->fallen ? WT_PROBE_FALLEN : 0;
    if (appearance->light < WITS_AUTO) {
        base.flags |= WT_PROBE_LIGHT_GIVEN;
        base.light = wt_clamp(appearance->light, 0, 1);
    }
    const wits_vec3 point = wt_points_at(l->call->sim, p->index)[0];
    const float stir = appearance->visibility * (1 + wt_clamp(wt_trait(l->call, WT_AMOUNT_motion_gain), 0, 1e4f) *
                                                         wt_length(base.report.pose.velocity));
    uint32_t spoken_for = 0;
    for (uint32_t i = 0; i < l->lens_count; i++) {
        if (!l->lenses[i].on || !(p->sensors >> i & 1))
            continue;
        wt_probe probe = base;
        wt_aim_probe(&probe, &l->lenses[i], i, point);
        probe.subject = l->lenses[i].sensor->kind == WT_SENSE_SIXTH ? WT_OF_PRESENCE : WT_OF_BODY;
        probe.gain = stir * gain_of(l->call, &l->lenses[i], point);
        if (s->indirect >> i & 1)
            wt_look_for_signs(l, i, &probe, point);
        if (!p->points[i] || (spoken_for >> i & 1))
            continue;
        probe.points = p->points[i];
        for (uint32_t k = i + 1; k < l->lens_count; k++)
            if (p->points[k] == probe.points && are_alike(&l->lenses[i], &l->lenses[k])) {
                probe.sensors |= 1u << k;
                probe.gain = wt_max(probe.gain, stir * gain_of(l->call, &l->lenses[k], point));
            }
        spoken_for |= probe.sensors;
        wt_ask(l, &probe);
    }
}

/* Why a body got no probe. It is for the game and the trace; the brain cannot read it. */
static wits_reason explain(const sieve *s, uint32_t index)
{
    const wt_look *l = s->look;
    uint32_t sensors = sensors_for(s, index);
    wits_reason reason = sensors ? WITS_REASON_IMPAIRED : WITS_REASON_FILTERED;
    for (uint32_t i = 0; i < l->lens_count; i++)
        for (uint32_t k = 0; (sensors >> i & 1) && k < wt_figure_at(l->call->sim, index)->points.count; k++) {
            wits_reason miss = wt_lens_miss(l->call, &l->lenses[i], wt_points_at(l->call->sim, index)[k]);
            if (!miss && l->lenses[i].sensor->kind == WT_SENSE_SIGHT)
                return WITS_REASON_CROWDED;
            if (miss && miss != WITS_REASON_IMPAIRED && reason != WITS_REASON_OUTSIDE_SHAPE)
                reason = miss;
        }
    return reason;
}

static bool is_probed(const wt_look *l, wits_entity entity)
{
    for (uint32_t i = 0; i < l->probe_count; i++)
        if (l->probes[i].report.entity == entity && l->probes[i].subject == WT_OF_BODY)
            return true;
    return false;
}

static void explain_losses(const sieve *s)
{
    wt_look *l = s->look;
    wt_memory *memory = wt_memory_of(l->call);
    for (uint32_t i = 0; i < memory->count; i++) {
        const wt_recollection *known = wt_recollection_at(memory, i);
        if (!known->visible || is_probed(l, known->entity))
            continue;
        wt_probe probe = l->blank;
        probe.report.entity = known->entity;
        probe.miss =
            wt_alive(l->call->sim, known->entity) ? explain(s, wt_entity_index(known->entity)) : WITS_REASON_VANISHED;
        wt_ask(l, &probe);
    }
}

/* Those that it looks for first, since there is room for only so many. */
static void trace_misses(const sieve *s)
{
    const wt_look *l = s->look;
    const wt_sim *sim = l->call->sim;
    float range = 1;
    for (uint32_t i = 0; i < l->lens_count; i++)
        range = wt_has_shape(l->lenses[i].sensor) ? wt_max(range, 2 * l->lenses[i].solid.far_distance) : range;
    uint32_t room = MOST_MISSES;
    for (int filtered = 0; filtered < 2; filtered++)
        for (uint32_t i = wt_next_body(sim, 0); room > 0 && i != WT_NONE; i = wt_next_body(sim, i + 1)) {
            wits_call body;
            if (i == l->call->agent->index || !wt_call_peek(&body, sim, wt_entity_at(sim, i)) ||
                wt_distance(wt_world_pose(sim, wt_pose_of(&body)).position, l->centre) > range ||
                (sensors_for(s, i) == 0) != filtered || is_probed(l, wt_entity_at(sim, i)))
                continue;
            wt_note_about(l->call, WITS_TRACE_MISSED, explain(s, i), 0, wt_entity_at(sim, i), WT_NO_PLACE);
            room--;
        }
}

static uint32_t count_visible(wt_memory *memory)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < memory->count; i++)
        count += wt_recollection_at(memory, i)->visible != 0;
    return count;
}

void wt_look_for_bodies(wt_look *l, float stretch)
{
    wits_call *call = l->call;
    const wt_sim *sim = call->sim;
    const wt_archetype *archetype = wt_archetype_of(call);
    const bool full = count_visible(wt_memory_of(call)) == archetype->max_memories;
    sieve s;
    s.look = l;
    const size_t own = (size_t)(archetype - sim->tables.archetypes);
    s.attitudes = sim->sensing->attitudes + own * sim->tables.count.archetypes;
    s.interests = sim->sensing->interests + own * sim->tables.count.archetypes;
    s.reach = l->reach + sim->sensing->tallest;
    s.indirect = s.point_count = s.waiting = s.pick_count = 0;
    s.room = archetype->max_memories + (full ? 2 : SPARE_PICKS);
    s.overflowed = false;
    for (uint32_t i = 0; i < l->lens_count; i++)
        s.indirect |= (uint32_t)(l->lenses[i].on && (l->lenses[i].sensor->flags & INDIRECT)) << i;
    for (uint32_t camps = l->reach > 0 ? sim->sensing->campings[own].sought : 0; camps != 0; camps &= camps - 1)
        wt_throng_visit(&sim->sensing->camps[wt_lowest_bit(camps)], l->centre, s.reach, meet, &s);
    if (s.waiting > 0)
        flush(&s);
    /* So that a crowd behind a wall cannot hide for ever one who stands in plain view beyond it. */
    wt_senses_of(call)->skip = s.overflowed && !full ? s.picks[s.pick_count - 1].rank : 0;
    wt_probe common = l->blank;
    if (s.pick_count > 0 && (archetype->flags & WT_CHECKS_FIRE)) {
        wits_basis body = wt_body_basis(sim, wt_pose_of(call));
        common.source =
            wt_to_world(&body, wt_bone_now(call, wt_amount_name(call, archetype->fire_from), stretch, 1).position);
        common.flags |= WT_PROBE_CHECKS_FIRE;
    }
    for (uint32_t i = 0; i < s.pick_count; i++)
        probe_body(&s, &s.picks[i], &common);
    explain_losses(&s);
    if (wt_tracing(call) == WITS_TRACE_ALL)
        trace_misses(&s);
}
