#include "tactics/barks.h"

#include "core/maths.h"
#include "core/sort.h"
#include "core/value.h"

/* NULL if the pack has none of that name. */
static const wt_bark *bark_called(const wt_sim *sim, wits_name name)
{
    const uint32_t index = name ? WT_FIND(&sim->tables, barks, name) : WT_NONE;
    return index == WT_NONE ? NULL : &sim->tables.barks[index];
}

wits_status wt_bark_start(void *user, wits_call *call)
{
    (void)user;
    const wt_bark *bark = bark_called(call->sim, wt_argument(call, 0).name);
    if (!bark || !wt_has_part(call, WT_PART_STATION))
        return wt_fail_because(call, WITS_REASON_UNKNOWN_NAME);
    const wt_bark *rival = bark_called(call->sim, wt_station_of(call)->bark);
    if (!rival || bark->priority > rival->priority)
        wt_station_of(call)->bark = bark->name;
    wt_wake_phase(call, WT_PHASE_ARBITRATE);
    return WITS_SUCCESS;
}

static bool still_counts(wt_sim *sim, void *record)
{
    const wt_utterance *u = record;
    return sim->clock.now < u->ends || sim->clock.now < u->cools;
}

static bool is_playing(const wt_sim *sim, const wt_utterance *u)
{
    return sim->clock.now < u->ends && wt_alive(sim, u->speaker);
}

static bool can_hear(const wt_utterance *wish, const wt_bark *bark, const wt_utterance *other)
{
    return other->speaker == wish->speaker ||
           (other->faction == wish->faction && wt_distance(other->position, wish->position) <= bark->range);
}

static wits_reason decide(wt_sim *sim, const wits_call *call, const wt_bark *bark)
{
    wt_list *list = &sim->lists[WT_LIST_UTTERANCES];
    wt_utterance *all = list->items;
    const wt_utterance wish = {wits_call_entity(call),
                               wt_deadline(sim, bark->lasts),
                               wt_deadline(sim, bark->cooldown),
                               wt_world_pose(sim, wt_pose_of(call)).position,
                               bark->name,
                               wt_archetype_of(call)->faction,
                               bark->priority};
    for (uint32_t i = 0; i < list->count; i++) {
        const wt_utterance *u = &all[i];
        if (can_hear(&wish, bark, u) && u->bark == bark->name && sim->clock.now < u->cools)
            return WITS_REASON_COOLDOWN;
        if (can_hear(&wish, bark, u) && is_playing(sim, u) && u->priority >= bark->priority)
            return WITS_REASON_TALKED_OVER;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        wt_utterance *u = &all[i];
        wits_call speaker;
        if (!can_hear(&wish, bark, u) || !is_playing(sim, u) || !wt_call_peek(&speaker, sim, u->speaker))
            continue;
        u->ends = sim->clock.now;
        if (wt_has_part(&speaker, WT_PART_STATION)) {
            wt_station_of(&speaker)->cut = u->bark;
            wt_wake_phase(&speaker, WT_PHASE_ARBITRATE);
            wt_sim_schedule(sim, speaker.agent);
        }
    }
    all[list->count++] = wish;
    return WITS_REASON_NONE;
}

bool wt_barks_award(wt_sim *sim, const uint32_t *due, uint32_t count)
{
    wt_list *order = &sim->arbiter->keys;
    wits_call call;
    wt_list_filter(sim, &sim->lists[WT_LIST_UTTERANCES], still_counts);
    order->count = 0;
    if (sim->tables.count.barks == 0)
        return true;
    if (!wt_list_reserve(sim, order, count) || !wt_list_reserve(sim, &sim->lists[WT_LIST_UTTERANCES], count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        wt_call_open(&call, sim, due[i], NULL);
        const wt_bark *bark = bark_called(sim, wt_station_of(&call)->bark);
        if (bark)
            *(uint64_t *)wt_list_at(order, order->count++) =
                (uint64_t)~wt_number(bark->priority + 0.0f).name << 32 | due[i];
        else
            wt_station_of(&call)->bark = 0;
    }
    wt_sort_keys(order->items, order->count);
    for (uint32_t i = 0; i < order->count; i++) {
        wt_call_open(&call, sim, (uint32_t)((const uint64_t *)order->items)[i], NULL);
        wt_station_of(&call)->verdict = decide(sim, &call, bark_called(sim, wt_station_of(&call)->bark));
    }
    return true;
}

void wt_barks_report(wits_call *call)
{
    wt_station *station = wt_station_of(call);
    if (station->cut)
        wt_note_about(call, WITS_EVENT_BARK_CUT, WITS_REASON_TALKED_OVER, station->cut, 0, WT_NO_PLACE);
    if (station->bark)
        wt_note_about(call, station->verdict ? WITS_TRACE_HUSHED : WITS_EVENT_BARKED, station->verdict, station->bark,
                      0, WT_NO_PLACE);
    station->cut = station->bark = station->verdict = 0;
}
