#include "tactics/encounters.h"

#include "core/maths.h"
#include "facts/expression.h"
#include "sense/awareness.h"
#include "sense/sensing.h"

static const float BEAT = 0.1f;      /* seconds between a member's briefings */
static const float IDLE_BEAT = 0.5f; /* and between an outsider's looks for an encounter */
static const float REPEAT = 0.25f;   /* seconds before the same hostile is reported again */
static const float ROLL_CALL = 1;    /* and before a member says where it is again */

const wt_fixture *wt_encounter_of(const wits_call *call)
{
    const wits_handle handle = wt_has_part(call, WT_PART_STATION) ? wt_station_of(call)->encounter : 0;
    const wt_fixture *fixture = handle ? wt_find_fixture(call->sim, handle) : NULL;
    return fixture && fixture->def.kind == WITS_FIXTURE_ENCOUNTER && fixture->def.active ? fixture : NULL;
}

/* A member stays one outside the bounds, so that a chase does not cut it off. */
static wits_handle encounter_for(const wits_call *call)
{
    const wt_list *fixtures = &call->sim->lists[WT_LIST_FIXTURES];
    if (wt_encounter_of(call))
        return wt_station_of(call)->encounter;
    for (uint32_t i = 0; i < fixtures->count; i++) {
        const wt_fixture *f = wt_list_at(fixtures, i);
        if (f->def.kind == WITS_FIXTURE_ENCOUNTER && f->def.active && f->def.way == wt_archetype_of(call)->faction &&
            wt_fixture_holds(call->sim, f, wt_world_pose(call->sim, wt_pose_of(call)).position))
            return f->handle;
    }
    return 0;
}

static bool is_news(const wt_sim *sim, wits_handle encounter, const wt_report *report)
{
    const wt_list *list = &sim->lists[WT_LIST_MESSAGES];
    for (uint32_t i = list->count; i-- > 0;) {
        const wt_message *m = wt_list_at(list, i);
        if (m->encounter == encounter && m->report.entity == report->entity)
            return report->at > m->report.at && wt_seconds(report->at - m->report.at) >= REPEAT;
    }
    return true;
}

static void post(wt_sim *sim, const wits_call *call, const wt_fixture *encounter, wt_report report, bool fallen)
{
    wt_list *list = &sim->lists[WT_LIST_MESSAGES];
    *(wt_message *)wt_list_at(list, list->count++) = (wt_message){
        encounter->handle, wits_call_entity(call), wt_deadline(sim, encounter->def.strength) + 1, report, fallen};
}

static bool is_unread(wt_sim *sim, void *record)
{
    const uint64_t due = ((const wt_message *)record)->due;
    return due >= sim->clock.now || wt_seconds(sim->clock.now - due) <= BEAT + 2 * wt_seconds(sim->clock.step);
}

bool wt_encounters_post(wt_sim *sim, const uint32_t *due, uint32_t count)
{
    wt_list_filter(sim, &sim->lists[WT_LIST_MESSAGES], is_unread);
    for (uint32_t i = 0; sim->arbiter->has_encounters && i < count; i++) {
        wits_call call;
        wt_call_open(&call, sim, due[i], NULL);
        wt_station *station = wt_station_of(&call);
        if (sim->clock.now < station->brief_again || call.agent->asleep)
            continue;
        const wits_handle before = station->encounter;
        station->encounter = encounter_for(&call);
        if (station->encounter != before)
            station->briefed_at = 0;
        const wt_fixture *encounter = wt_encounter_of(&call);
        if (!encounter || wt_appearance_of(&call).fallen)
            continue;
        if (!wt_list_reserve(sim, &sim->lists[WT_LIST_MESSAGES], 1 + WT_MAX_MEMORIES))
            return false;
        if (station->reported_at == 0 || wt_seconds(sim->clock.now - station->reported_at) >= ROLL_CALL) {
            station->reported_at = sim->clock.now;
            post(sim, &call, encounter, wt_report_of(&call), false);
        }
        for (uint32_t k = 0; wt_has_part(&call, WT_PART_MEMORY) && k < wt_memory_of(&call)->count; k++) {
            const wt_recollection *known = wt_recollection_at(wt_memory_of(&call), k);
            const wt_report report = {known->entity, known->seen_at, known->pose, known->faction, known->archetype};
            if ((known->visible || known->seen_at > station->briefed_at) && known->detected &&
                known->attitude == WT_HOSTILE && is_news(sim, encounter->handle, &report))
                post(sim, &call, encounter, report, known->fallen);
        }
    }
    return true;
}

void wt_encounters_brief(wits_call *call)
{
    const wt_sim *sim = call->sim;
    const wt_list *messages = &sim->lists[WT_LIST_MESSAGES];
    wt_station *station = wt_station_of(call);
    if (!sim->arbiter->has_encounters || call->agent->asleep || !wt_reached(call, station->brief_again))
        return;
    const wt_fixture *encounter = wt_encounter_of(call);
    if (encounter && station->briefed_at == 0) {
        wt_note_about(call, WITS_EVENT_JOINED, WITS_REASON_NONE, encounter->def.name, 0, WT_NO_PLACE);
        wt_wake_brain(call);
    }
    const bool listens = encounter && wt_has_part(call, WT_PART_SENSES) && !wt_appearance_of(call).fallen;
    for (uint32_t i = 0; listens && i < messages->count; i++) {
        const wt_message *m = wt_list_at(messages, i);
        if (m->encounter == encounter->handle && m->due > station->briefed_at && m->due <= sim->clock.now &&
            m->from != wits_call_entity(call) && m->report.entity != wits_call_entity(call))
            wt_hear_of(call, m->from, &m->report, m->fallen, 0);
    }
    station->briefed_at = sim->clock.now > 0 ? sim->clock.now : 1;
    station->brief_again = wt_next_beat(sim, call->agent->index, encounter ? BEAT : IDLE_BEAT);
    wt_wake_by(call, station->brief_again);
}
