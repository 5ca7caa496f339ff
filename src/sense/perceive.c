#include "sense/perceive.h"

#include "core/maths.h"
#include "facts/expression.h"
#include "facts/memory.h"
#include "sense/awareness.h"
#include "sense/modifiers.h"
#include "sense/sensing.h"
#include "sense/stimuli.h"

enum {
    MOST_NOTES = 32 /* of stimuli in one visit; more are sensed but not reported */
};

/* What all the probes of one body found. */
typedef struct sighting {
    const wt_probe *probe;
    uint32_t sensors;
    float gain, light, rank;
    bool in_line_of_fire;
} sighting;

typedef struct sightings {
    sighting items[WT_MOST_PROBES];
    uint32_t count;
} sightings;

static sighting *find_sighting(sightings *seen, wits_entity entity)
{
    for (uint32_t i = 0; i < seen->count; i++)
        if (seen->items[i].probe->report.entity == entity)
            return &seen->items[i];
    return NULL;
}

static uint32_t attitude_to(const wits_call *call, const wt_report *report)
{
    return wt_attitude_between(&call->sim->tables, wt_archetype_of(call)->faction, report->faction);
}

/* Lower is kept first: the target, hostiles, and then the nearest, with a lead for those already in sight. */
static float rank_of(const wits_call *call, const wt_probe *probe)
{
    const wt_recollection *known = wt_recall(call, probe->report.entity);
    if (probe->report.entity == wt_memory_of(call)->target)
        return -1;
    float distance = wt_distance(probe->eye, wt_world_pose(call->sim, &probe->report.pose).position);
    return distance * (known && known->visible ? 0.7f : 1) +
           (attitude_to(call, &probe->report) == WT_HOSTILE ? 0 : 1e4f);
}

static void gather(const wits_call *call, const wt_probe *const *probes, uint32_t count, sightings *seen)
{
    seen->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wt_probe *p = probes[i];
        if (p->miss || p->subject > WT_OF_REFLECTION)
            continue;
        sighting *s = find_sighting(seen, p->report.entity);
        if (!s) {
            float rank = rank_of(call, p);
            for (s = &seen->items[seen->count++]; s > seen->items && rank < s[-1].rank; s--)
                *s = s[-1];
            *s = (sighting){p, .rank = rank};
        }
        s->sensors |= p->sensors;
        s->gain = wt_max(s->gain, p->gain * (p->needs_light > 0 ? wt_max(p->light, p->needs_light) : 1));
        s->light = p->needs_light > 0 || s->probe == p ? p->light : s->light;
        s->in_line_of_fire |= (p->flags & WT_PROBE_IN_LINE_OF_FIRE) != 0;
    }
    seen->count = seen->count < wt_archetype_of(call)->max_memories ? seen->count : wt_archetype_of(call)->max_memories;
}

static void lose(wits_call *call, wt_recollection *known, wits_reason reason, wits_name obstacle)
{
    known->meter = wt_meter_now(call->sim, known);
    known->metered_at = call->sim->clock.now;
    known->rate = -wt_clamp(wt_trait(call, WT_AMOUNT_fade), 0, 1e4f);
    known->visible = known->in_line_of_fire = known->sensors = known->zone = 0;
    wt_note_about(call, WITS_EVENT_LOST_SIGHT, reason, obstacle, known->entity, wt_last_place(known));
}

static const wt_probe *miss_of(const wt_probe *const *probes, uint32_t count, wits_entity entity)
{
    for (uint32_t i = 0; i < count; i++)
        if (probes[i]->report.entity == entity && probes[i]->subject == WT_OF_BODY && probes[i]->miss)
            return probes[i];
    return NULL;
}

/* One who is despawned out of sight stays in memory: the agent cannot know. */
static bool update_the_unseen(wits_call *call, const wt_probe *const *probes, uint32_t count, sightings *seen)
{
    wt_memory *memory = wt_memory_of(call);
    bool changed = false;
    for (uint32_t i = memory->count; i-- > 0;) {
        wt_recollection *known = wt_recollection_at(memory, i);
        if (find_sighting(seen, known->entity))
            continue;
        const wt_probe *miss = known->visible ? miss_of(probes, count, known->entity) : NULL;
        changed |= known->visible != 0;
        if (known->visible)
            lose(call, known, miss ? miss->miss : WITS_REASON_CROWDED, miss ? miss->obstacle : 0);
        bool vanished = miss && miss->miss == WITS_REASON_VANISHED;
        if (vanished || wt_meter_now(call->sim, known) <= 0 ||
            wt_seconds(call->sim->clock.now - known->seen_at) > wt_trait(call, WT_AMOUNT_span)) {
            wt_forget(call, known, vanished ? WITS_REASON_VANISHED : WITS_REASON_FADED);
            changed = true;
        }
    }
    return changed;
}

static void update_zones(wits_call *call, wt_recollection *known, uint32_t sensors)
{
    known->sense = known->zone = 0;
    for (uint32_t i = 0; i < wt_archetype_of(call)->sensors.count; i++) {
        const wt_sensor *sensor = wt_sensor_at(call, i);
        if (!(sensors >> i & 1))
            continue;
        known->sense = known->sense ? known->sense : sensor->sense;
        known->zone = known->zone ? known->zone : sensor->zone;
        if (known->sensors >> i & 1)
            continue;
        if (sensor->zone)
            wt_note_about(call, WITS_EVENT_ENTERED, WITS_REASON_NONE, sensor->zone, known->entity,
                          wt_last_place(known));
        wt_tell_brain(call, sensor->event, &(wt_news){sensor, sensor->zone, known->entity, wt_last_place(known), 1});
    }
    known->sensors = sensors;
}

static void run_meter(wits_call *call, wt_recollection *known, float gain, bool was_visible)
{
    const uint64_t now = call->sim->clock.now;
    const uint64_t from = was_visible ? now : wt_senses_of(call)->looked_at;
    float time = wt_trait(call, WT_AMOUNT_time);
    float meter =
        was_visible ? known->meter + known->rate * wt_seconds(now - known->metered_at) : wt_meter_now(call->sim, known);
    known->meter = wt_clamp(meter, 0, 1);
    known->metered_at = from < now ? from : now;
    known->rate = wt_min(gain / wt_max(time, 1e-3f), 1e6f);
    if (!wt_is_threat(known) || (time <= 0 && gain > 0) ||
        known->meter + known->rate * wt_seconds(now - known->metered_at) >= 0.9999f)
        wt_detect(call, known);
}

static void memorise(wits_call *call, const sighting *s)
{
    const wt_sim *sim = call->sim;
    const wt_report *report = &s->probe->report;
    wt_recollection *known = wt_recall(call, report->entity);
    known = known ? known : wt_admit(call, report->entity, attitude_to(call, report));
    if (!known)
        return;
    const wt_recollection before = *known;
    const bool was_visible = before.visible, was_fallen = before.fallen;
    wt_take_report(call, known, report, 1, s->probe->flags & WT_PROBE_FALLEN);
    known->since = was_visible ? known->since : report->at;
    known->visible = true;
    known->in_line_of_fire = s->in_line_of_fire;
    known->light = s->light;
    known->stretch = s->probe->stretch;
    wits_call body;
    if (wt_call_peek(&body, sim, report->entity))
        wt_memorise_facts(&sim->tables, known, body.keys);
    if (!was_visible)
        wt_note_about(call, WITS_EVENT_SIGHTED, WITS_REASON_NONE, 0, known->entity, wt_last_place(known));
    update_zones(call, known, s->sensors);
    wt_regard(call, known, &before, false);
    run_meter(call, known, s->gain, was_visible);
    wt_news news = {wt_sensor_of(call, s->probe), 0, known->entity, wt_last_place(known), 1};
    if (known->fallen && !was_fallen && known->attitude != WT_HOSTILE &&
        !wt_has_noticed(wt_senses_of(call), ~known->entity)) {
        wt_add_noticed(wt_senses_of(call), ~known->entity);
        wt_note_about(call, WITS_EVENT_FOUND_BODY, WITS_REASON_NONE, 0, known->entity, news.place);
        news.kind = wits_name_of(WT_CLUE_BODY);
        wt_take_clue(call, &news);
    } else if (!known->detected && wt_meter_now(sim, known) >= wt_trait(call, WT_AMOUNT_suspicious_at)) {
        wt_take_hint(call, WT_HINT_GLIMPSE, &news);
    }
}

static void take_sign(wits_call *call, const wt_probe *p)
{
    const wt_recollection *known = wt_recall(call, p->report.entity);
    if (known && known->visible)
        return;
    bool felt = p->subject == WT_OF_PRESENCE;
    wt_news news = {wt_sensor_of(call, p),
                    .place = felt ? (wits_place){p->report.pose.position, p->report.pose.frame} : p->place};
    if (wt_take_hint(call, felt ? WT_HINT_PRESENCE : WT_HINT_SHADOW, &news) && felt)
        wt_tell_brain(call, news.sensor->event, &news);
}

static void trace_miss(wits_call *call, const wt_probe *p, wits_reason reason)
{
    bool of_stimulus = p->subject == WT_OF_STIMULUS || p->subject == WT_OF_SCENT;
    bool stopped = reason == WITS_REASON_BLOCKED || reason == WITS_REASON_OCCLUDED || reason == WITS_REASON_VEILED;
    if (wt_tracing(call) == WITS_TRACE_ALL &&
        (p->subject <= WT_OF_REFLECTION || p->subject == WT_OF_PRESENCE || of_stimulus) &&
        call->records < call->pool->headroom / 2)
        wt_note_about(call, WITS_TRACE_MISSED, reason,
                      of_stimulus ? p->kind
                      : stopped   ? p->obstacle
                                  : 0,
                      of_stimulus ? 0 : p->report.entity,
                      stopped       ? (wits_place){p->end, 0}
                      : of_stimulus ? p->place
                                    : WT_NO_PLACE);
}

/* A sensor follows the best of those whom it holds, and keeps to the one that it has. */
static void update_tracking(wits_call *call, sightings *seen)
{
    for (uint32_t i = 0; i < wt_archetype_of(call)->sensors.count; i++) {
        wt_swivel *swivel = wt_swivel_of(call, i);
        const sighting *held = find_sighting(seen, swivel->tracking);
        wits_entity next = held && (held->sensors >> i & 1) ? swivel->tracking : 0;
        bool tracks = seen->count > 0 && wt_amount_number(call, wt_sensor_at(call, i)->amounts[WT_SENSOR_track]) > 0;
        for (uint32_t k = 0; tracks && !next && k < seen->count; k++)
            if ((seen->items[k].sensors >> i & 1) && seen->items[k].probe->subject == WT_OF_BODY &&
                !(seen->items[k].probe->flags & WT_PROBE_FALLEN))
                next = seen->items[k].probe->report.entity;
        if (swivel->tracking && !next)
            *swivel = (wt_swivel){0};
        swivel->tracking = next;
    }
}

/* The next beat, or sooner if a meter will be full by then. One that only listens needs none while all is quiet. */
static uint64_t next_look(const wits_call *call)
{
    wt_memory *memory = wt_memory_of(call);
    bool looks = memory->count > 0 || wt_senses_of(call)->awareness != WITS_UNAWARE;
    for (uint32_t i = 0; i < wt_archetype_of(call)->sensors.count; i++)
        looks |= wt_has_shape(wt_sensor_at(call, i)) || wt_sensor_at(call, i)->kind == WT_SENSE_SMELL;
    uint64_t next = looks ? wt_next_beat(call->sim, call->agent->index,
                                         wt_max(wt_archetype_of(call)->sense_every, call->agent->every))
                          : WT_NEVER;
    for (uint32_t i = 0; i < memory->count; i++) {
        const wt_recollection *known = wt_recollection_at(memory, i);
        if (known->visible && !known->detected && known->rate > 1e-3f) {
            uint64_t full =
                known->metered_at + (uint64_t)(wt_clamp((1 - known->meter) / known->rate, 0, 1e4f) * 1e6f) + 1;
            next = full < next ? full : next;
        }
    }
    return next;
}

uint64_t wt_conclude(wits_call *call, const wt_probe *const *probes, uint32_t count)
{
    sightings seen;
    gather(call, probes, count, &seen);
    bool changed = update_the_unseen(call, probes, count, &seen) || seen.count > 0;
    for (uint32_t i = 0; i < seen.count; i++)
        memorise(call, &seen.items[i]);
    for (uint32_t i = 0; i < count; i++) {
        const wt_probe *p = probes[i];
        if (p->miss)
            trace_miss(call, p, p->miss);
        else if (p->subject <= WT_OF_REFLECTION && !find_sighting(&seen, p->report.entity))
            trace_miss(call, p, WITS_REASON_CROWDED);
        else if (p->subject == WT_OF_PRESENCE || p->subject == WT_OF_SHADOW)
            take_sign(call, p);
        else if (p->subject == WT_OF_STIMULUS || p->subject == WT_OF_SCENT)
            wt_take_stimulus(call, p, true);
    }
    update_tracking(call, &seen);
    if (changed || wt_memory_of(call)->count > 0)
        wt_choose_target_and_wake(call, changed);
    wt_update_awareness(call);
    wt_update_cues(call);
    wt_senses_of(call)->waiting = false;
    return next_look(call);
}

static void look_by(wits_call *call, uint64_t time)
{
    if (time < call->agent->wake[WT_PHASE_SENSE]) {
        call->agent->wake[WT_PHASE_SENSE] = time;
        call->rewoken |= 1u << WT_PHASE_SENSE;
    }
}

void wt_perceive(wits_call *call)
{
    const wt_probe *results[WT_MOST_PROBES];
    uint32_t count = 0;
    uint32_t taken = 0;
    bool complete = true;
    for (wt_probe *p = wt_next_probe(call, NULL); p; p = wt_next_probe(call, p)) {
        bool of_look = p->flags & WT_PROBE_OF_LOOK;
        if (of_look && count < WT_MOST_PROBES)
            results[count++] = p;
        complete &= !of_look || !wt_probe_is_open(p);
        if (wt_probe_is_open(p) && p->ray == WT_NONE)
            trace_miss(call, p, WITS_REASON_WAITING);
        if (of_look || wt_probe_is_open(p))
            continue;
        if (p->miss)
            trace_miss(call, p, p->miss);
        else
            wt_take_stimulus(call, p, taken++ < MOST_NOTES);
        p->stage = WT_STAGE_SPENT;
    }
    if (taken > 0) {
        wt_choose_target_and_wake(call, false);
        wt_update_awareness(call);
    }
    if (count > 0 && complete) {
        look_by(call, wt_conclude(call, results, count));
        for (wt_probe *p = wt_next_probe(call, NULL); p; p = wt_next_probe(call, p))
            p->stage = p->flags & WT_PROBE_OF_LOOK ? WT_STAGE_SPENT : p->stage;
    } else if (taken > 0 && !wt_senses_of(call)->waiting && call->agent->wake[WT_PHASE_SENSE] == WT_NEVER) {
        look_by(call, next_look(call));
    }
    wt_update_cues(call);
    call->wake = WT_NEVER;
}

void wt_close_senses(wits_call *call, wits_reason reason)
{
    if (!wt_has_part(call, WT_PART_SENSES))
        return;
    for (uint32_t i = 0; i < wt_memory_of(call)->count; i++)
        if (wt_recollection_at(wt_memory_of(call), i)->visible)
            lose(call, wt_recollection_at(wt_memory_of(call), i), reason, 0);
    memset(wt_swivel_of(call, 0), 0, wt_archetype_of(call)->sensors.count * sizeof(wt_swivel));
    wt_senses_of(call)->look++;
    wt_senses_of(call)->waiting = false;
    wt_update_cues(call);
}
