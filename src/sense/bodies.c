/* The bodies in a look. Those that pass the filters go through the shapes in batches, and the best get probes. */
#include "core/maths.h"
#include "core/memory.h"
#include "core/value.h"
#include "facts/expression.h"
#include "facts/memory.h"
#include "sense/look.h"
#include "sense/sensing.h"

#include <string.h>

enum {
    BATCH = 64,
    SPARE_PICKS = 16, /* beyond what memory holds, since some will be hidden */
    MOST_PICKS = WT_MAX_MEMORIES + SPARE_PICKS,
    MOST_MISSES = 48,
    INDIRECT = WT_SEES_SHADOWS | WT_SEES_MIRRORS
};

static const float SLACK = 0.01f; /* metres, against rounding */
static const float LESSER = 1e4f; /* added to the rank of one who matters less */

typedef struct pick {
    uint64_t order;   /* the bits of its rank above its slot. Lower is better, and those in sight have a rank of 0 */
    uint32_t sensors; /* that look for it */
    uint8_t points[WT_MAX_SENSORS]; /* a bit for each that is in a sensor's shape */
} pick;

/* One whose points wait for the shapes. */
typedef struct contender {
    uint32_t index;
    uint16_t sensors;
    uint8_t first, count;
} contender;

typedef struct sieve {
    wt_look *look;
    const uint8_t *attitudes;
    const wt_interest *interests;
    float reach;
    uint32_t indirect; /* the sensors that see more than what is in their shapes */
    uint32_t point_count, waiting, pick_count, room;
    bool overflowed;
    float close_gain, motion_gain; /* these and the next two are for the probes */
    wits_vec3 muzzle;
    uint32_t flags;
    float x[BATCH + 8], y[BATCH + 8], z[BATCH + 8];
    uint8_t owners[BATCH]; /* of those points */
    contender contenders[BATCH];
    pick picks[MOST_PICKS + 1];
} sieve;

/* A fallen body is of interest to those who look for bodies, and to those who were watching it fall. */
static inline uint32_t sensors_for(const sieve *s, uint32_t index)
{
    const wits_call *call = s->look->call;
    const wt_sim *sim = call->sim;
    const wt_interest interest = s->interests[sim->slots[index].archetype];
    if (!(interest.standing | interest.fallen) || !wt_mark_at(sim, index)->fallen)
        return interest.standing;
    return interest.fallen | (wt_recall(call, wt_entity_at(sim, index)) ? interest.standing : 0u);
}

/* Returns its place among the picks, for the caller to fill in, or NULL. */
static pick *keep_if_among_best(sieve *s, uint32_t index, wits_vec3 point, bool inside)
{
    const wits_call *call = s->look->call;
    const wt_recollection *known = wt_recall(call, wt_entity_at(call->sim, index));
    const bool hostile = s->attitudes[call->sim->slots[index].archetype] == WT_HOSTILE;
    const float rank = known && known->visible
                           ? 0
                           : wt_distance(point, s->look->centre) + (hostile ? 1 : LESSER) + (inside ? 0 : LESSER / 2);
    if (rank > 0 && rank <= wt_senses_of(call)->skip)
        return NULL;
    uint32_t bits;
    memcpy(&bits, &rank, sizeof bits);
    const uint64_t order = (uint64_t)bits << 32 | index;
    pick *p = s->picks + s->pick_count;
    for (; p > s->picks && order < p[-1].order; p--)
        *p = p[-1];
    p->order = order;
    wt_prefetch(wt_figure_at(call->sim, index), sizeof(wt_figure));
    s->overflowed |= s->pick_count == s->room;
    s->pick_count += s->pick_count < s->room;
    return p;
}

static uint64_t test_batch(const sieve *s, const wt_lens *lens)
{
    const wits_call *call = s->look->call;
    const uint32_t padded = (s->point_count + 7) / 8 * 8;
    uint64_t bits =
        lens->on ? wt_solid_test(&lens->solid, &lens->basis, s->x, s->y, s->z, padded, call->sim->sensing->simd) : 0;
    bits &= ~(uint64_t)0 >> (BATCH - s->point_count);
    for (uint32_t i = 0; lens->sensor->test && i < s->point_count; i++)
        if ((bits >> i & 1) && !wt_lens_passes(call, lens, (wits_vec3){s->x[i], s->y[i], s->z[i]}))
            bits ^= (uint64_t)1 << i;
    return bits;
}

static void flush(sieve *s)
{
    uint64_t inside[WT_MAX_SENSORS], anywhere = 0;
    /* Whole eights are quicker to test. */
    for (size_t i = 0; i < 8; i++)
        s->x[s->point_count + i] = s->y[s->point_count + i] = s->z[s->point_count + i] = WT_MAX_COORDINATE;
    for (uint32_t k = 0; k < s->look->lens_count; k++)
        anywhere |= inside[k] = test_batch(s, &s->look->lenses[k]);
    uint32_t outside = s->waiting;
    for (uint64_t left = s->indirect ? ~(uint64_t)0 >> (BATCH - s->point_count) : anywhere; left != 0;) {
        const contender *c = &s->contenders[s->owners[wt_lowest_bit(left)]];
        const uint64_t own = (1u << c->count) - 1;
        left &= ~(own << c->first);
        uint32_t any = 0;
        for (uint32_t k = 0; k < s->look->lens_count; k++)
            any |= c->sensors >> k & 1 ? (uint32_t)(inside[k] >> c->first & own) : 0;
        outside -= any != 0;
        pick *p =
            any || (c->sensors & s->indirect)
                ? keep_if_among_best(s, c->index, (wits_vec3){s->x[c->first], s->y[c->first], s->z[c->first]}, any)
                : NULL;
        for (uint32_t k = 0; p && k < s->look->lens_count; k++) {
            p->sensors = c->sensors;
            p->points[k] = (uint8_t)(c->sensors >> k & 1 ? inside[k] >> c->first & own : 0);
        }
    }
    s->look->call->lane->counts.outside += outside;
    s->waiting = s->point_count = 0;
}

static void meet(void *context, const uint32_t *indices, uint32_t count)
{
    sieve *s = context;
    const wits_call *call = s->look->call;
    const wt_sim *sim = call->sim;
    const uint32_t self = call->agent->index;
    const wits_vec3 centre = s->look->centre;
    const float square = s->reach * s->reach;
    uint32_t candidates = 0, filtered = 0;
    for (const uint32_t *index = indices; index < indices + count; index++) {
        const wt_mark *mark = wt_mark_at(sim, *index);
        const wits_vec3 offset = wt_sub(mark->point, centre);
        if (*index == self || wt_dot(offset, offset) > square)
            continue;
        const uint32_t sensors = sensors_for(s, *index), points = mark->count;
        candidates++;
        filtered += sensors == 0;
        if (sensors == 0)
            continue;
        if (s->point_count + points > BATCH)
            flush(s);
        const uint32_t first = s->point_count, owner = s->waiting++;
        s->contenders[owner] = (contender){*index, (uint16_t)sensors, (uint8_t)first, (uint8_t)points};
        s->point_count += points;
        const wits_vec3 *point = wt_points_at(sim, *index);
        size_t at = first;
        do {
            s->x[at] = point->x;
            s->y[at] = point->y;
            s->z[at] = point++->z;
            s->owners[at] = (uint8_t)owner;
        } while (++at < first + points);
    }
    call->lane->counts.candidates += candidates;
    call->lane->counts.filtered += filtered;
}

/* Whether one probe can speak for both. */
static bool are_alike(const wt_lens *a, const wt_lens *b)
{
    const uint32_t flags = WT_THROUGH_WALLS | WT_SEES_SILHOUETTES;
    return a->sensor->kind == b->sensor->kind && (a->sensor->flags & flags) == (b->sensor->flags & flags) &&
           a->needs_light == b->needs_light && a->dark_range == b->dark_range &&
           wt_distance(a->basis.origin, b->basis.origin) == 0;
}

static float gain_of(const sieve *s, const wt_lens *lens, wits_vec3 point)
{
    float nearness = 1 - wt_clamp(wt_distance(lens->basis.origin, point) / wt_max(lens->solid.limit, 1e-3f), 0, 1);
    return wt_clamp(wt_amount_number(s->look->call, lens->sensor->amounts[WT_SENSOR_gain]), 0, 1e4f) *
           (1 + (s->close_gain - 1) * nearness * nearness);
}

static void aim_at_body(const sieve *s, const pick *p, uint32_t sensor, wt_probe *probe)
{
    const wt_look *l = s->look;
    const wt_figure *figure = wt_figure_at(l->call->sim, (uint32_t)p->order);
    const wt_appearance *appearance = &figure->appearance;
    *probe = l->blank;
    probe->report = figure->report;
    probe->source = s->muzzle;
    probe->stretch = appearance->stretch;
    probe->flags |= s->flags | (appearance->fallen ? WT_PROBE_FALLEN : 0);
    if (appearance->light < WITS_AUTO) {
        probe->flags |= WT_PROBE_LIGHT_GIVEN;
        probe->light = wt_clamp(appearance->light, 0, 1);
    }
    wt_aim_probe(probe, &l->lenses[sensor], sensor, wt_mark_at(l->call->sim, (uint32_t)p->order)->point);
    probe->subject = l->lenses[sensor].sensor->kind == WT_SENSE_SIXTH ? WT_OF_PRESENCE : WT_OF_BODY;
}

static void probe_body(const sieve *s, const pick *p)
{
    wt_look *l = s->look;
    const wt_figure *figure = wt_figure_at(l->call->sim, (uint32_t)p->order);
    const wits_vec3 point = wt_mark_at(l->call->sim, (uint32_t)p->order)->point;
    const float stir = figure->appearance.visibility * (1 + s->motion_gain * wt_length(figure->report.pose.velocity));
    uint32_t spoken_for = 0;
    for (uint32_t i = 0; i < l->lens_count; i++) {
        if (!l->lenses[i].on || !(p->sensors >> i & 1))
            continue;
        const float gain = stir * gain_of(s, &l->lenses[i], point);
        if (s->indirect >> i & 1) {
            wt_probe sign;
            aim_at_body(s, p, i, &sign);
            sign.gain = gain;
            wt_look_for_signs(l, i, &sign, point);
        }
        if (!p->points[i] || (spoken_for >> i & 1) || l->probe_count == WT_MOST_PROBES)
            continue;
        wt_probe *probe = &l->probes[l->probe_count++];
        aim_at_body(s, p, i, probe);
        probe->gain = gain;
        probe->points = p->points[i];
        for (uint32_t k = i + 1; k < l->lens_count; k++)
            if (p->points[k] == probe->points && are_alike(&l->lenses[i], &l->lenses[k])) {
                probe->sensors |= 1u << k;
                probe->gain = wt_max(probe->gain, stir * gain_of(s, &l->lenses[k], point));
            }
        spoken_for |= probe->sensors;
        wt_probe_begin(l->call->sim, probe);
    }
}

static void probe_picks(sieve *s, float stretch)
{
    wits_call *call = s->look->call;
    const wt_archetype *archetype = wt_archetype_of(call);
    s->close_gain = wt_clamp(wt_trait(call, WT_AMOUNT_close_gain), 0, 1e4f);
    s->motion_gain = wt_clamp(wt_trait(call, WT_AMOUNT_motion_gain), 0, 1e4f);
    s->muzzle = (wits_vec3){0, 0, 0};
    s->flags = archetype->flags & WT_CHECKS_FIRE ? WT_PROBE_CHECKS_FIRE : 0;
    if (s->flags) {
        const wits_basis body = wt_body_basis(call->sim, wt_pose_of(call));
        s->muzzle =
            wt_to_world(&body, wt_bone_now(call, wt_amount_name(call, archetype->fire_from), stretch, 1).position);
    }
    for (uint32_t i = 0; i < s->pick_count; i++)
        probe_body(s, &s->picks[i]);
}

/* Why a body got no probe. It is for the game and the trace; the brain cannot read it. */
static wits_reason explain(const sieve *s, uint32_t index)
{
    const wt_look *l = s->look;
    uint32_t sensors = sensors_for(s, index);
    wits_reason reason = sensors ? WITS_REASON_IMPAIRED : WITS_REASON_FILTERED;
    for (uint32_t i = 0; i < l->lens_count; i++)
        for (uint32_t k = 0; (sensors >> i & 1) && k < wt_mark_at(l->call->sim, index)->count; k++) {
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
    s.indirect = s.point_count = s.waiting = s.pick_count = 0;
    s.room = archetype->max_memories + (full ? 2 : SPARE_PICKS);
    s.overflowed = false;
    for (uint32_t i = 0; i < l->lens_count; i++)
        s.indirect |= (uint32_t)(l->lenses[i].on && (l->lenses[i].sensor->flags & INDIRECT)) << i;
    const float margin = (s.indirect ? sim->sensing->tallest : sim->sensing->spread) + SLACK;
    s.reach = l->reach + margin;
    for (uint32_t camps = l->reach > 0 ? sim->sensing->campings[own].sought : 0; camps != 0; camps &= camps - 1)
        wt_throng_visit(&sim->sensing->camps[wt_lowest_bit(camps)], l->centre,
                        s.indirect ? s.reach : l->flat_reach + margin, meet, &s);
    if (s.waiting > 0)
        flush(&s);
    /* So that a crowd behind a wall cannot hide for ever one who stands in plain view beyond it. */
    wt_senses_of(call)->skip =
        s.overflowed && !full ? wt_word_number((uint32_t)(s.picks[s.pick_count - 1].order >> 32)) : 0;
    if (s.pick_count > 0)
        probe_picks(&s, stretch);
    explain_losses(&s);
    if (wt_tracing(call) == WITS_TRACE_ALL)
        trace_misses(&s);
}
