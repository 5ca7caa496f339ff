#include "sense/awareness.h"

#include "core/claims.h"
#include "core/maths.h"
#include "facts/expression.h"
#include "facts/keys.h"
#include "sense/blanks.h"
#include "sense/sensing.h"

static const float CLUE_HOLDS = 3; /* seconds over which a clue loses its precedence over lesser ones */
static const float HINT_GAP = 1;   /* seconds without a hint, after which the same again is news */
static const float HINT_ALARM = 0.5f;
static const float HEARSAY_TRUST = 0.7f;

const char *const wt_clue_words[] = {"glimpse", "presence", "shadow", WT_CLUE_BODY, NULL};
const char *const wt_awareness_words[] = {"unaware", "suspicious", "searching", "alert", NULL};

const wt_sensor *wt_sensor_of(const wits_call *call, const wt_probe *probe)
{
    uint32_t index = 0;
    while (index + 1 < wt_archetype_of(call)->sensors.count && !(probe->sensors >> index & 1))
        index++;
    return wt_sensor_at(call, index);
}

void wt_tell_brain(wits_call *call, wits_name event, const wt_news *news)
{
    uint32_t index = event ? WT_FIND(&call->sim->tables, events, event) : WT_NONE;
    if (index == WT_NONE)
        return;
    uint32_t type = call->sim->tables.events[index].type;
    wits_payload value = wt_empty(type);
    if (type == WITS_TYPE_ENTITY)
        value.entity = news->other;
    else if (type == WITS_TYPE_PLACE)
        value.place = news->place;
    else if (type == WITS_TYPE_NAME)
        value.name = news->kind;
    else if (type == WITS_TYPE_NUMBER)
        value.number = news->alarm;
    wt_deliver_event_at(call, event, &value, call->sim->clock.tick);
}

/* Each state lasts its time, and then gives way to the one below for that one's time. */
static void raise_to(wits_call *call, wits_awareness level)
{
    static const uint32_t spans[] = {WT_AMOUNT_suspicious_for, WT_AMOUNT_search_for, WT_AMOUNT_alert_for};
    uint64_t *until = wt_senses_of(call)->until;
    float seconds = 0;
    for (uint32_t i = level; i-- > 0;) {
        seconds += wt_max(wt_trait(call, spans[i]), 0);
        uint64_t end = wt_deadline(call->sim, seconds) + 1;
        until[i] = end > until[i] ? end : until[i];
    }
}

void wt_raise_alert(wits_call *call)
{
    raise_to(call, WITS_ALERT);
}

static float age_of(const wits_call *call, const wt_clue *clue)
{
    return clue->sense ? wt_seconds(call->sim->clock.now - clue->at) : WT_FAR;
}

/* A brain can forget its target between two looks, so the end of a fight is tested on reading. */
const wt_clue *wt_clue_of(const wits_call *call)
{
    static const wt_clue none;
    const wt_clue *clue = &wt_senses_of(call)->clue;
    return clue->of_fight && !wt_memory_of(call)->target ? &none : clue;
}

void wt_take_clue(wits_call *call, const wt_news *news)
{
    const wt_clue *clue = wt_clue_of(call);
    if (!(news->alarm > 0))
        return;
    raise_to(call, news->alarm >= 1 ? WITS_SEARCHING : WITS_SUSPICIOUS);
    if (clue->sense && news->alarm < clue->alarm * (1 - age_of(call, clue) / CLUE_HOLDS))
        return;
    wt_senses_of(call)->clue =
        (wt_clue){call->sim->clock.now, news->place, news->sensor->sense, news->kind, news->alarm};
    wt_wake_brain(call);
}

bool wt_take_hint(wits_call *call, wt_hint hint, wt_news *news)
{
    uint64_t *until = &wt_senses_of(call)->hinted[hint];
    bool starts = call->sim->clock.now >= *until;
    *until = wt_deadline(call->sim, HINT_GAP + wt_archetype_of(call)->sense_every);
    if (hint != WT_HINT_SCENT) {
        news->kind = wits_name_of(wt_clue_words[hint]);
        news->alarm = HINT_ALARM;
    }
    if (starts)
        wt_note_about(call, WITS_EVENT_NOTICED, WITS_REASON_NONE, news->kind, news->other, news->place);
    wt_take_clue(call, news);
    return starts;
}

void wt_take_report(const wits_call *call, wt_recollection *known, const wt_report *report, float trust, bool fallen)
{
    const bool was_threat = wt_is_threat(known);
    known->seen_at = report->at;
    known->pose = report->pose;
    known->faction = report->faction;
    known->archetype = report->archetype;
    known->attitude = wt_attitude_between(&call->sim->tables, wt_archetype_of(call)->faction, report->faction);
    known->trust = trust;
    known->fallen = fallen;
    /* One who gets up, or drops a disguise, has yet to be detected as an enemy. */
    known->detected = known->detected && (was_threat || !wt_is_threat(known));
}

void wt_regard(wits_call *call, wt_recollection *known, const wt_recollection *before, bool denounced)
{
    const uint32_t regards = wt_archetype_of(call)->regards;
    if (regards == 0)
        return;
    const uint32_t by_faction = wt_attitude_between(&call->sim->tables, wt_archetype_of(call)->faction, known->faction);
    known->attitude = denounced ? WT_HOSTILE : before->attitude;
    known->detected = denounced || before->detected;
    call->candidate = known->entity;
    const wits_name name = wt_evaluate(call, regards - 1).name;
    uint32_t attitude = denounced ? WT_HOSTILE : by_faction;
    for (uint32_t i = 0; i <= WT_HOSTILE; i++)
        attitude = name == wits_name_of(wt_attitude_words[i]) ? i : attitude;
    wits_event *record = attitude != before->attitude ? wt_note(call, WITS_TRACE_REGARDS, WITS_REASON_NONE) : NULL;
    if (record) {
        record->name = wits_name_of(wt_attitude_words[attitude]);
        record->other = known->entity;
        record->expression = regards - 1;
        wt_trace_terms(call, regards - 1);
    }
    call->candidate = 0;
    known->attitude = attitude;
    known->detected = before->detected && (wt_is_threat(before) || !wt_is_threat(known));
    /* The meter that a harmless stranger filled does not count against him. */
    if (!wt_is_threat(before) && wt_is_threat(known) && before->seen_at != 0) {
        known->meter = known->rate = 0;
        known->metered_at = call->sim->clock.now;
    }
}

void wt_hear_of(wits_call *call, wits_entity from, const wt_report *report, bool fallen, float grudge)
{
    /* Comrades tell only of themselves and of hostiles, whatever those are dressed as. */
    const bool denounced = from != report->entity;
    const uint32_t attitude =
        denounced ? WT_HOSTILE
                  : wt_attitude_between(&call->sim->tables, wt_archetype_of(call)->faction, report->faction);
    wt_recollection *known = wt_recall(call, report->entity);
    const bool is_new = !known;
    if (is_new && (attitude == WT_HOSTILE || wt_memory_of(call)->count < wt_archetype_of(call)->max_memories))
        known = wt_admit(call, report->entity, attitude);
    if (!known)
        return;
    const wt_recollection before = *known;
    const bool is_stale =
        !is_new && known->detected && known->attitude == attitude && (known->visible || report->at <= known->seen_at);
    if (is_stale && grudge <= known->grudge)
        return;
    known->grudge = wt_max(known->grudge, grudge);
    if (!known->visible && !is_stale) {
        wt_take_report(call, known, report, HEARSAY_TRUST, fallen);
        known->sense = wits_name_of(WT_RELAY);
    }
    known->attitude = attitude;
    wt_regard(call, known, &before, denounced);
    if (attitude == WT_HOSTILE)
        wt_note_about(call, WITS_TRACE_TOLD, WITS_REASON_NONE, report->archetype, from, wt_last_place(known));
    wt_detect(call, known);
    if (wt_is_threat(known) && wt_has_part(call, WT_PART_SENSES))
        wt_raise_alert(call);
    wt_choose_target_and_wake(call, true);
    if (wt_has_part(call, WT_PART_SENSES))
        wt_update_awareness(call);
}

void wt_detect(wits_call *call, wt_recollection *known)
{
    if (!known->detected && wt_is_threat(known))
        wt_note_about(call, WITS_EVENT_DETECTED, WITS_REASON_NONE, known->sense, known->entity, wt_last_place(known));
    known->detected = true;
}

void wt_choose_target_and_wake(wits_call *call, bool changed)
{
    wits_entity before = wt_memory_of(call)->target;
    wt_choose_target(call);
    if (changed || wt_memory_of(call)->target != before)
        wt_wake_brain(call);
}

void wt_update_awareness(wits_call *call)
{
    wt_senses *senses = wt_senses_of(call);
    wt_memory *memory = wt_memory_of(call);
    senses->clue = *wt_clue_of(call);
    for (uint32_t i = 0; i < memory->count; i++) {
        const wt_recollection *known = wt_recollection_at(memory, i);
        if (known->visible && known->detected && wt_is_threat(known)) {
            wt_raise_alert(call);
            senses->clue.of_fight = senses->clue.sense != 0;
            break;
        }
    }
    uint32_t level = WITS_ALERT;
    while (level > WITS_UNAWARE && call->sim->clock.now >= senses->until[level - 1])
        level--;
    if (level == senses->awareness)
        return;
    /* What it knows for certain replaces what it only suspected. */
    if (level == WITS_UNAWARE || level == WITS_ALERT)
        senses->clue = (wt_clue){0};
    senses->awareness = level;
    wits_event *event = wt_note(call, WITS_EVENT_AWARENESS, WITS_REASON_NONE);
    if (event) {
        event->name = wits_name_of(wt_awareness_words[level]);
        event->value = wits_number_value((float)level);
    }
    wt_wake_brain(call);
}

/* Defines a fact of an agent that may have no senses. */
#define SENSED(function, changes, member, with_senses, without)                                                        \
    static void function(void *user, wits_call *call, wits_payload *value)                                             \
    {                                                                                                                  \
        (void)user;                                                                                                    \
        const wt_senses *senses = wt_has_part(call, WT_PART_SENSES) ? wt_senses_of(call) : NULL;                       \
        if (senses && (changes))                                                                                       \
            wt_wake_by(call, WT_NOW);                                                                                  \
        value->member = senses ? (with_senses) : (without);                                                            \
    }

SENSED(read_awareness, false, name, wits_name_of(wt_awareness_words[senses->awareness]),
       wits_name_of(wt_awareness_words[0]))
SENSED(read_alertness, false, number, (float)senses->awareness, 0.0f)
SENSED(read_clue, false, place, wt_clue_of(call)->sense ? wt_clue_of(call)->place : WT_NO_PLACE, WT_NO_PLACE)
SENSED(read_clue_age, wt_clue_of(call)->sense, number, age_of(call, wt_clue_of(call)), WT_FAR)
SENSED(read_clue_kind, false, name, wt_clue_of(call)->kind, 0)
SENSED(read_clue_sense, false, name, wt_clue_of(call)->sense, 0)
SENSED(read_clue_alarm, false, number, wt_clue_of(call)->alarm, 0.0f)

static wits_status dismiss(void *user, wits_call *call)
{
    (void)user;
    if (wt_has_part(call, WT_PART_SENSES))
        wt_senses_of(call)->clue = (wt_clue){0};
    return WITS_SUCCESS;
}

void wt_calm_down(wits_call *call)
{
    memset(wt_senses_of(call)->until, 0, sizeof wt_senses_of(call)->until);
    wt_update_awareness(call);
    dismiss(NULL, call);
}

static wits_status calm_down(void *user, wits_call *call)
{
    (void)user;
    if (wt_has_part(call, WT_PART_SENSES))
        wt_calm_down(call);
    return WITS_SUCCESS;
}

static wits_status signal_others(void *user, wits_call *call)
{
    (void)user;
    wits_name kind = wt_argument(call, 0).name;
    wits_place place = wt_argument(call, 1).place;
    if (WT_FIND(&call->sim->tables, stimuli, kind) == WT_NONE)
        return wt_fail_because(call, WITS_REASON_UNKNOWN_NAME);
    if (wt_resolve(call->sim, place).frame == WITS_NOWHERE || !wt_in_range(place.point))
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    wt_note_about(call, WITS_EVENT_SIGNALLED, WITS_REASON_NONE, kind, 0, place);
    return WITS_SUCCESS;
}

static wits_status impair(void *user, wits_call *call)
{
    (void)user;
    wits_name modifier = wt_argument(call, 0).name;
    if (WT_FIND(&call->sim->tables, modifiers, modifier) == WT_NONE ||
        !wt_claim_add(call, call->node, WITS_CLAIM_MODIFIER, modifier))
        return wt_fail_because(call, WITS_REASON_UNKNOWN_NAME);
    call->rest = WT_NEVER;
    return WITS_RUNNING;
}

static void read_zone(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_fixture *zone = value->place.frame == 0 ? wt_zone_at(call->sim, value->place.point) : NULL;
    value->name = zone ? zone->def.way : 0;
}

static const wt_fact_kind FACTS[] = {
    {"zone", WT_SCOPE_PLACE, WITS_TYPE_NAME, read_zone,
     WT_HELP("The kind of the smallest of the level's `zones` that it is in, or none."), .habitat = WT_ANYWHERE},
    {"awareness", WT_SCOPE_SELF, WITS_TYPE_NAME, read_awareness, WT_HELP("unaware, suspicious, searching or alert.")},
    {"alertness", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_alertness, WT_HELP("The same as a number from 0 to 3.")},
    {"clue", WT_SCOPE_SELF, WITS_TYPE_PLACE, read_clue,
     WT_HELP("Where it last noticed something that it could not identify, or nowhere. Plain `clue` means the same.")},
    {"clue_age", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_clue_age, WT_HELP("Seconds since then; 1e9 without a clue.")},
    {"clue_kind", WT_SCOPE_SELF, WITS_TYPE_NAME, read_clue_kind,
     WT_HELP("The stimulus, or glimpse, presence, shadow or body.")},
    {"clue_sense", WT_SCOPE_SELF, WITS_TYPE_NAME, read_clue_sense, WT_HELP("The sense that noticed it.")},
    {"clue_alarm", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_clue_alarm, WT_HELP("How alarming it was.")},
    {0},
};

static const wt_action_kind ACTIONS[] = {
    {"signal", signal_others, NULL, WT_INSTANT, 0, 0,
     WT_HELP("Makes a stimulus, such as a shout, which others sense in the next step."),
     WT_PARAMETERS({"stimulus", WITS_TYPE_NAME, NULL, "stimulus"}, {"at", WITS_TYPE_PLACE, "self.position"})},
    {"impair", impair, NULL, WT_ENDLESS, 0, 1, WT_HELP("Keeps a modifier on its own senses until it is stopped."),
     WT_PARAMETERS({"modifier", WITS_TYPE_NAME, NULL, "modifier"})},
    {"dismiss", dismiss, NULL, WT_INSTANT, 0, 0, WT_HELP("Drops its clue.")},
    {"calm_down", calm_down, NULL, WT_INSTANT, 0, 0,
     WT_HELP("Drops its clue and becomes unaware, unless a detected hostile is in sight.")},
    {0},
};

const wt_vocabulary wt_awareness_vocabulary = {FACTS, ACTIONS};
