#include "sense/stimuli.h"

#include "core/maths.h"
#include "core/sort.h"
#include "core/value.h"
#include "facts/expression.h"
#include "sense/awareness.h"
#include "sense/dangers.h"
#include "sense/hearing.h"
#include "sense/sensing.h"

static const float REPEAT = 1; /* seconds */
static const float CELL_SIZE = 16;
static const float LIFT = 0.1f; /* keeps what lies on the ground clear of it */

const wt_stimulus_kind *wt_stimulus_kind_of(const wt_sim *sim, wits_name kind)
{
    uint32_t index = WT_FIND(&sim->tables, stimuli, kind);
    return index == WT_NONE ? NULL : &sim->tables.stimuli[index];
}

static void add_knowledge(wt_stimulus *stimulus, const wt_stimulus_kind *kind, const wits_call *source)
{
    stimulus->faction = wt_archetype_of(source)->faction;
    if (kind->flags & WT_REVEALS)
        stimulus->report = wt_report_of(source);
    if (!(kind->flags & WT_TELLS) || !wt_has_part(source, WT_PART_SENSES))
        return;
    const wt_recollection *known = wt_recall(source, wt_memory_of(source)->target);
    const wt_clue *clue = wt_clue_of(source);
    if (known && !(clue->sense && clue->at > known->seen_at))
        stimulus->told = wt_last_place(known);
    else if (clue->sense)
        stimulus->told = clue->place;
    if (known)
        stimulus->report = (wt_report){known->entity, known->seen_at, known->pose, known->faction, known->archetype};
}

wits_handle wt_stimulus_add(wt_sim *sim, const wt_stimulus_kind *kind, const wits_stimulus *def)
{
    wt_list *list = &sim->lists[WT_LIST_STIMULI];
    wt_stimulus *stimulus = wt_list_insert(sim, list, list->count);
    if (!stimulus)
        return 0;
    *stimulus = (wt_stimulus){wt_new_handle(sim),  sim->clock.now,     WT_NOW,
                              def->source,         def->target,        .place = def->place,
                              .told = WT_NO_PLACE, .kind = kind->name, .scale = def->scale};
    wits_call source;
    if (wt_call_peek(&source, sim, def->source))
        add_knowledge(stimulus, kind, &source);
    return stimulus->handle;
}

bool wt_stimulus_remove(wt_sim *sim, wits_handle handle)
{
    wt_list *list = &sim->lists[WT_LIST_STIMULI];
    uint32_t at = wt_list_search(list, handle);
    if (at == list->count || ((const wt_stimulus *)wt_list_at(list, at))->handle != handle)
        return false;
    wt_list_remove(list, at);
    return true;
}

bool wt_stimuli_reserve(wt_sim *sim)
{
    wt_sensing *sensing = sim->sensing;
    wt_list *list = &sim->lists[WT_LIST_STIMULI];
    sensing->doorways.count = 0;
    return sim->tables.count.stimuli == 0 ||
           ((list->capacity > 0 || wt_list_reserve(sim, list, 64)) &&
            wt_neighbours_reset(&sensing->traces, &sim->allocator, list->capacity) &&
            wt_neighbours_reset(&sensing->listeners, &sim->allocator, wt_body_capacity(sim)) &&
            wt_list_reserve(sim, &sensing->nearby, wt_body_capacity(sim)) &&
            wt_list_reserve(sim, &sensing->doorways, sim->lists[WT_LIST_FIXTURES].count));
}

static bool is_declared(wt_sim *sim, void *record)
{
    return wt_stimulus_kind_of(sim, ((const wt_stimulus *)record)->kind) != NULL;
}

bool wt_stimuli_settle(wt_sim *sim)
{
    wt_list *list = &sim->lists[WT_LIST_STIMULI];
    wt_list_filter(sim, list, is_declared);
    for (uint32_t i = 0; i < list->count; i++) {
        const wt_stimulus *s = wt_list_at(list, i);
        if (!wt_in_range(s->place.point) || !wt_in_range(s->told.point) || !wt_in_range(s->report.pose.position) ||
            !(s->scale >= 0 && s->scale <= WT_MAX_COORDINATE))
            return false;
    }
    return true;
}

wits_stimulus_info wt_stimulus_info(const wt_sim *sim, const wt_stimulus *s)
{
    const wt_stimulus_kind *kind = wt_stimulus_kind_of(sim, s->kind);
    float age = wt_seconds(sim->clock.now - s->born);
    return (wits_stimulus_info){s->handle,
                                s->source,
                                wt_resolve(sim, s->place).point,
                                wt_min(kind->range * s->scale + kind->spread * age, WT_MAX_COORDINATE),
                                kind->lasts > 0 ? wt_max(1 - age / kind->lasts, 0) : 1,
                                s->kind};
}

bool wt_ignores(const wits_call *call, const wt_stimulus *s, const wt_stimulus_kind *kind)
{
    return s->source != 0 &&
           (s->source == wits_call_entity(call) ||
            (kind->ignored_by >> wt_attitude_between(&call->sim->tables, wt_archetype_of(call)->faction, s->faction) &
             1));
}

void wt_probe_stimulus(const wits_call *call, wt_probe *probe, const wt_stimulus *s, uint32_t sensor)
{
    probe->subject = WT_OF_STIMULUS;
    probe->sensors = 1u << sensor;
    probe->handle = s->handle;
    bool hearsay = s->report.entity != s->source;
    bool understood =
        wt_attitude_between(&call->sim->tables, wt_archetype_of(call)->faction, s->faction) == WT_FRIENDLY;
    probe->report = hearsay && !understood ? (wt_report){0} : s->report;
    probe->place = s->place;
    probe->told = understood ? s->told : WT_NO_PLACE;
    probe->kind = s->kind;
    probe->stretch = LIFT;
    probe->flags |= hearsay ? WT_PROBE_HEARSAY : s->target ? WT_PROBE_FELT : 0;
    /* A flash or a stain shows by itself. */
    probe->needs_light = 0;
}

/* One stimulus on its way to those round it. */
typedef struct dealing {
    wt_sim *sim;
    const wt_stimulus *stimulus;
    const wt_stimulus_kind *kind;
    wt_sound sound;
} dealing;

static void reach_sensor(dealing *d, wits_call *call, uint32_t index, wt_probe *probe)
{
    const wt_sensor *sensor = wt_sensor_at(call, index);
    const float stretch = wt_appearance_of(call).stretch;
    const wits_vec3 point = wt_add(d->sound.position, (wits_vec3){0, LIFT, 0});
    const wits_vec3 feet = wt_world_pose(call->sim, wt_pose_of(call)).position;
    const float acuity = wt_sensor_acuity(call, sensor);
    wt_lens lens;
    if (wt_has_shape(sensor)) {
        wt_lens_of(call, index, stretch, &lens);
        wt_aim_probe(probe, &lens, index, point);
    }
    wt_probe_stimulus(call, probe, d->stimulus, index);
    if (acuity <= 0)
        probe->miss = WITS_REASON_IMPAIRED;
    else if (d->stimulus->target)
        probe->miss = WITS_REASON_NONE;
    else if (wt_distance(feet, d->sound.position) > d->sound.radius * (wt_has_shape(sensor) ? 1 : acuity))
        probe->miss = WITS_REASON_OUT_OF_RANGE;
    else if (sensor->kind == WT_SENSE_HEARING)
        probe->miss = wt_hear(&d->sound, call, sensor, acuity, &probe->place);
    else if (wt_has_shape(sensor) && !(probe->miss = wt_lens_miss(call, &lens, point)))
        wt_probe_begin(d->sim, probe);
}

/* A sound that lasts comes again; a marker or a scent is for looks to find. */
static bool takes(const dealing *d, const wt_sensor *sensor)
{
    bool for_looks = d->kind->lasts > 0 && !d->stimulus->target &&
                     (sensor->kind == WT_SENSE_SMELL || (wt_has_shape(sensor) && d->stimulus->due != WT_NOW));
    return sensor->sense == d->kind->sense && !for_looks;
}

static bool reach_listener(dealing *d, uint32_t index)
{
    wits_call call;
    wt_call_open(&call, d->sim, index, NULL);
    if (!wt_has_part(&call, WT_PART_SENSES) || call.agent->asleep || d->stimulus->source == wits_call_entity(&call))
        return true;
    const bool traced = wt_tracing_at(d->sim, index) == WITS_TRACE_ALL;
    const bool ignored = wt_ignores(&call, d->stimulus, d->kind);
    if (ignored && !traced)
        return true;
    wt_probe blank;
    wt_blank_probe(&call, &blank);
    wt_probe probe = blank;
    wt_probe_stimulus(&call, &probe, d->stimulus, 0);
    probe.miss = WITS_REASON_FILTERED;
    for (uint32_t i = 0; !ignored && probe.miss && i < wt_archetype_of(&call)->sensors.count; i++)
        if (takes(d, wt_sensor_at(&call, i))) {
            probe = blank;
            reach_sensor(d, &call, i, &probe);
        }
    wt_list *probes = &d->sim->lists[WT_LIST_PROBES];
    wt_probe *added = probe.miss && !traced ? &probe : wt_list_insert(d->sim, probes, probes->count);
    if (added)
        *added = probe;
    return added != NULL;
}

static void note_listener(void *context, const wt_neighbour *listener)
{
    wt_list *nearby = context;
    ((uint64_t *)nearby->items)[nearby->count++] = listener->id;
}

static bool gather_listeners(wt_sim *sim, bool *traced)
{
    wt_sensing *sensing = sim->sensing;
    if (!wt_sensing_prepare(sim))
        return false;
    for (const wt_pool *pool = sim->pools; pool < sim->pools + sim->tables.count.archetypes; pool++)
        for (uint32_t row = 0; pool->layout.at[WT_PART_SENSES] && row < pool->count; row++) {
            const uint32_t *record = wt_pool_record(pool, row);
            uint32_t index = ((const wt_agent *)record)->index;
            *traced |= wt_tracing_at(sim, index) == WITS_TRACE_ALL;
            wt_neighbours_add(&sensing->listeners,
                              wt_world_pose(sim, (const wits_pose *)(record + pool->layout.at[WT_PART_BODY])).position,
                              index);
        }
    wt_neighbours_build(&sensing->listeners, CELL_SIZE);
    return true;
}

/* With anyone traced it goes twice as far, so that the trace can tell of those who were out of range. */
static bool deal(wt_sim *sim, const wt_stimulus *stimulus, const wt_stimulus_kind *kind, bool traced)
{
    wits_stimulus_info info = wt_stimulus_info(sim, stimulus);
    dealing d = {sim, stimulus, kind, {sim, info.position, info.radius}};
    if (stimulus->target)
        return !wt_alive(sim, stimulus->target) || reach_listener(&d, wt_entity_index(stimulus->target));
    wt_list *nearby = &sim->sensing->nearby;
    wt_neighbours_visit(&sim->sensing->listeners, info.position,
                        info.radius * sim->sensing->sharpest * (traced ? 2.0f : 1.0f), note_listener, nearby);
    wt_sort_keys(nearby->items, nearby->count);
    bool ok = true;
    for (uint32_t i = 0; ok && i < nearby->count; i++)
        ok = reach_listener(&d, (uint32_t)((uint64_t *)nearby->items)[i]);
    nearby->count = 0;
    return ok;
}

static bool goes_on(wt_sim *sim, void *record)
{
    const wt_stimulus *s = record;
    return s->due == WT_NOW || wt_seconds(sim->clock.now - s->born) < wt_stimulus_kind_of(sim, s->kind)->lasts;
}

bool wt_stimuli_deal(wt_sim *sim)
{
    const uint32_t sounds = 1u << WT_SENSE_HEARING | 1u << WT_SENSE_RADIUS;
    wt_list *list = &sim->lists[WT_LIST_STIMULI];
    wt_list_filter(sim, list, goes_on);
    bool gathered = false;
    bool traced = false;
    for (uint32_t i = 0; i < list->count; i++) {
        wt_stimulus *s = wt_list_at(list, i);
        if (s->due > sim->clock.now)
            continue;
        const wt_stimulus_kind *kind = wt_stimulus_kind_of(sim, s->kind);
        uint32_t ways = sim->sensing->ways[kind - sim->tables.stimuli];
        if ((kind->lasts == 0 || s->target || ways != 1u << WT_SENSE_SMELL) && wt_frame_exists(sim, s->place.frame)) {
            if ((!gathered && !gather_listeners(sim, &traced)) || !deal(sim, s, kind, traced))
                return false;
            gathered = true;
        }
        s->due = ways & sounds ? wt_deadline(sim, REPEAT) : WT_NEVER;
    }
    return true;
}

static void take_report(wits_call *call, const wt_probe *probe, const wt_news *news)
{
    const wt_report *report = &probe->report;
    const bool hearsay = probe->flags & WT_PROBE_HEARSAY;
    const uint32_t attitude = wt_attitude_between(&call->sim->tables, wt_archetype_of(call)->faction, report->faction);
    wt_recollection *known = wt_recall(call, report->entity);
    const bool is_new = !known;
    known = known ? known : wt_admit(call, report->entity, attitude);
    if (!known)
        return;
    const wt_recollection before = *known;
    if (is_new || (!known->visible && report->at > known->seen_at)) {
        wt_take_report(call, known, report, hearsay ? 0.7f : 1, false);
        known->sense = news->sensor->sense;
    }
    known->grudge = wt_min(known->grudge + (float)((probe->flags & WT_PROBE_FELT) != 0), 1e6f);
    wt_regard(call, known, &before, hearsay);
    known->meter = wt_min(wt_meter_now(call->sim, known) + news->alarm, 1);
    known->metered_at = call->sim->clock.now;
    known->rate = known->visible ? known->rate : -wt_clamp(wt_trait(call, WT_AMOUNT_fade), 0, 1e4f);
    if (hearsay || known->meter >= 1 || !wt_is_threat(known))
        wt_detect(call, known);
    if (known->detected && wt_is_threat(known))
        wt_raise_alert(call);
    wt_wake_brain(call);
}

void wt_take_stimulus(wits_call *call, const wt_probe *probe, bool aloud)
{
    wt_senses *senses = wt_senses_of(call);
    const wt_stimulus_kind *kind = wt_stimulus_kind_of(call->sim, probe->kind);
    const bool is_marker = kind && kind->lasts > 0 && wt_has_shape(wt_sensor_of(call, probe));
    if (kind)
        wt_learn_danger(call, kind, probe->handle, probe->place);
    if (!kind || (probe->subject == WT_OF_SCENT && probe->handle <= senses->scent) ||
        (is_marker && !wt_marker_is_news(senses, probe->handle)))
        return;
    const bool of_another = probe->report.entity != 0 && probe->report.entity != wits_call_entity(call);
    wt_news news = {wt_sensor_of(call, probe), kind->name, of_another ? probe->report.entity : 0,
                    probe->told.frame == WITS_NOWHERE ? probe->place : probe->told, kind->alarm};
    if (probe->subject == WT_OF_SCENT) {
        senses->scent = probe->handle;
        wt_take_hint(call, WT_HINT_SCENT, &news);
    } else {
        if (is_marker)
            wt_add_noticed(senses, probe->handle);
        if (aloud)
            wt_note_about(call, WITS_EVENT_NOTICED, WITS_REASON_NONE, kind->name, news.other, news.place);
        wt_take_clue(call, &news);
    }
    if (of_another && (aloud || wt_recall(call, news.other)))
        take_report(call, probe, &news);
    wt_tell_brain(call, kind->event, &news);
    if (!wt_has_shape(news.sensor))
        wt_tell_brain(call, news.sensor->event, &news);
}
