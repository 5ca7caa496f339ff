#include "group/dispatches.h"

#include "core/maths.h"
#include "facts/keys.h"
#include "group/hierarchy.h"
#include "sense/awareness.h"

static const float REPEAT = 0.4f;    /* seconds before the same hostile is reported again */
static const float STALE = 1.5f;     /* and after which what a member sensed is not news */
static const float RUMOUR_HOLDS = 3; /* seconds for which a rumour keeps lesser ones out */

bool wt_dispatches_sound(const wt_sim *sim)
{
    const wt_list *list = &sim->lists[WT_LIST_DISPATCHES];
    for (uint32_t i = 0; i < list->count; i++) {
        const wt_dispatch *d = wt_list_at(list, i);
        if (!wt_in_range(d->origin) || !wt_in_range(d->report.pose.position) || !wt_in_range(d->report.pose.forward) ||
            !wt_in_range(d->report.pose.velocity) || !(fabsf(d->amount) <= WT_MAX_NUMBER) ||
            (d->kind == WT_OF_CLUE && !wt_in_range(d->value.place.point)))
            return false;
    }
    return true;
}

static bool passes_word(const wt_sim *sim, uint32_t group)
{
    return group != WT_NONE && group != wt_root_of(sim) && !wt_group_of(sim, wt_archetype_at(sim, group))->is_private;
}

static void post(wt_sim *sim, uint32_t group, uint32_t from, wt_dispatch d)
{
    wt_list *list = &sim->lists[WT_LIST_DISPATCHES];
    d.group = wt_entity_at(sim, group);
    d.from = wt_entity_at(sim, from);
    d.due = wt_deadline(sim, wt_group_number(sim, group, WT_GROUP_delay)) + 1;
    d.first_hand = !wt_troop_at(sim, from);
    if (passes_word(sim, group) && wt_make_room(sim, list, 1))
        *(wt_dispatch *)wt_list_insert(sim, list, wt_list_search(list, d.group + 1)) = d;
}

/* Whether the group has lately been told the same, or is about to be by one who is still there to say it. */
static bool is_news(const wits_call *group, const wt_dispatch *news)
{
    const wt_list *list = &group->sim->lists[WT_LIST_DISPATCHES];
    const wits_entity key = wits_call_entity(group);
    const wt_recollection *known = wt_recall(group, news->report.entity);
    uint64_t latest = news->kind == WT_OF_CLUE                 ? wt_troop_at(group->sim, group->agent->index)->rumour_at
                      : known && known->grudge >= news->amount ? known->seen_at
                                                               : 0;
    for (uint32_t i = wt_list_search(list, key); i < list->count; i++) {
        const wt_dispatch *d = wt_list_at(list, i);
        if (d->group != key)
            break;
        if (d->kind == news->kind && d->report.entity == news->report.entity && d->amount >= news->amount &&
            d->report.at > latest && wt_alive(group->sim, d->from))
            latest = d->report.at;
    }
    return latest == 0 || (news->report.at > latest && wt_seconds(news->report.at - latest) >= REPEAT);
}

static void send_if_news(wt_sim *sim, uint32_t group, uint32_t member, wt_dispatch d)
{
    d.origin = wt_position_at(sim, member);
    if (wt_seconds(sim->clock.now - d.report.at) <= STALE && is_news((wits_call[]){wt_peek_at(sim, group)}, &d))
        post(sim, group, member, d);
}

static bool can_speak(wits_call *call)
{
    return !call->agent->asleep && !wt_appearance_of(call).fallen;
}

static wt_dispatch dispatch_of(const wt_recollection *known)
{
    return (wt_dispatch){.report = {known->entity, known->seen_at, known->pose, known->faction, known->archetype},
                         .kind = WT_OF_HOSTILE,
                         .amount = known->grudge,
                         .fallen = known->fallen};
}

static void hear_member(wt_sim *sim, uint32_t group, uint32_t member)
{
    wits_call call = wt_peek_at(sim, member);
    if (!wt_has_part(&call, WT_PART_SENSES) || (wt_memory_of(&call)->count == 0 && !wt_clue_of(&call)->sense) ||
        !can_speak(&call))
        return;
    for (uint32_t i = 0; i < wt_memory_of(&call)->count; i++) {
        const wt_recollection *known = wt_recollection_at(wt_memory_of(&call), i);
        if (known->detected && known->attitude == WT_HOSTILE && known->sense != wits_name_of(WT_RELAY))
            send_if_news(sim, group, member, dispatch_of(known));
    }
    const wt_clue *clue = wt_clue_of(&call);
    if (clue->sense)
        send_if_news(sim, group, member,
                     (wt_dispatch){
                         .report.at = clue->at, .value.place = clue->place, .kind = WT_OF_CLUE, .amount = clue->alarm});
}

static void forget_old(wt_sim *sim, uint32_t group)
{
    if (wt_memory_of((wits_call[]){wt_peek_at(sim, group)})->count == 0)
        return;
    wits_call call = wt_attend(sim, group);
    wt_memory *memory = wt_memory_of(&call);
    const uint32_t before = memory->count;
    for (uint32_t i = before; i-- > 0;)
        if (wt_seconds(sim->clock.now - wt_recollection_at(memory, i)->seen_at) > wt_trait(&call, WT_AMOUNT_span))
            wt_forget(&call, wt_recollection_at(memory, i), WITS_REASON_FADED);
    wt_choose_target_and_wake(&call, memory->count != before);
    wt_dismiss(sim, &call);
}

void wt_hear_members(wt_sim *sim, uint32_t group)
{
    forget_old(sim, group);
    if (wt_kin_at(sim, group)->detail <= WITS_DETAIL_REDUCED)
        for (uint32_t m = wt_first_member(sim, group); m != WT_NONE; m = wt_next_sibling(sim, m))
            hear_member(sim, group, m);
}

/* A subgroup passes on what any group above it relays. */
static bool relays(const wt_sim *sim, uint32_t group, wits_name event)
{
    for (; group != WT_NONE; group = wt_kin_at(sim, group)->parent) {
        const wt_range list = wt_group_of(sim, wt_archetype_at(sim, group))->relays;
        if (list.count > 0 && wt_find(sim->tables.name_lists + list.first, list.count, sizeof event, event) != WT_NONE)
            return true;
    }
    return false;
}

void wt_relay_event(wt_sim *sim, const wits_event *event)
{
    const uint32_t from = wt_entity_index(event->entity);
    const uint32_t group = wt_troop_at(sim, from) ? from : wt_kin_at(sim, from)->parent;
    if (relays(sim, group, event->name))
        post(sim, group, from,
             (wt_dispatch){.value = event->value.as,
                           .origin = wt_position_at(sim, from),
                           .kind = WT_OF_EVENT,
                           .event = event->name});
}

static void tell(wt_sim *sim, uint32_t index, const wt_dispatch *d, wits_entity from)
{
    wits_call call = wt_attend(sim, index);
    const uint32_t event = d->kind == WT_OF_EVENT ? WT_FIND(&sim->tables, events, d->event) : WT_NONE;
    wits_value value = {d->value, event == WT_NONE ? WITS_TYPE_NONE : sim->tables.events[event].type};
    if (event != WT_NONE && wt_value_accept(&value)) {
        wt_deliver_event(&call, d->event, &value.as);
        wt_note_about(&call, WITS_TRACE_RELAYED, WITS_REASON_NONE, d->event, from, WT_NO_PLACE);
    } else if (d->kind == WT_OF_HOSTILE && wt_has_part(&call, WT_PART_MEMORY)) {
        wt_hear_of(&call, from, &d->report, d->fallen, d->amount);
    }
    wt_dismiss(sim, &call);
}

static void take_rumour(wt_sim *sim, uint32_t group, const wt_dispatch *d)
{
    wt_troop *troop = wt_troop_at(sim, group);
    if (d->amount < troop->rumour_alarm && wt_seconds(sim->clock.now - troop->rumour_at) < RUMOUR_HOLDS)
        return;
    troop->rumour = d->value.place;
    troop->rumour_at = d->report.at;
    troop->rumour_alarm = d->amount;
    wt_announce(sim, group, WITS_TRACE_RUMOUR, WITS_REASON_NONE, 0, d->from)->value =
        wits_place_value(troop->rumour.point, troop->rumour.frame);
    wt_rouse_brain(sim, group);
}

static void spread(wt_sim *sim, uint32_t group, const wt_dispatch *d)
{
    const float range = wt_group_number(sim, group, WT_GROUP_range);
    for (uint32_t m = wt_first_member(sim, group); m != WT_NONE; m = wt_next_sibling(sim, m)) {
        wits_call member = wt_peek_at(sim, m);
        if (wt_entity_at(sim, m) == d->from)
            continue;
        if (wt_troop_at(sim, m))
            post(sim, m, group, *d);
        else if (wt_distance(wt_position_at(sim, m), d->origin) > range)
            wt_announce(sim, m, WITS_TRACE_UNTOLD, WITS_REASON_OUT_OF_RANGE, d->event, d->group);
        else if (!(wt_archetype_of(&member)->flags & WT_IS_PROXY) && can_speak(&member))
            tell(sim, m, d, d->group);
    }
}

static void deliver(wt_sim *sim, const wt_dispatch *d)
{
    const uint32_t group = wt_entity_index(d->group);
    wits_call sender;
    if (!wt_alive(sim, d->group) || !wt_troop_at(sim, group) || group == wt_root_of(sim))
        return;
    if (d->first_hand && (!wt_call_peek(&sender, sim, d->from) || !can_speak(&sender))) {
        wt_announce(sim, group, WITS_TRACE_UNTOLD, WITS_REASON_SILENCED, d->event, d->from);
        return;
    }
    if (d->kind == WT_OF_CLUE)
        take_rumour(sim, group, d);
    else if (d->from != d->group)
        tell(sim, group, d, d->from);
    if (d->kind != WT_OF_CLUE)
        spread(sim, group, d);
    const uint32_t parent = wt_kin_at(sim, group)->parent;
    if (wt_entity_at(sim, parent) != d->from && (d->kind != WT_OF_EVENT || relays(sim, parent, d->event)))
        post(sim, parent, group, *d);
}

static bool is_on_its_way(wt_sim *sim, void *record)
{
    wt_list *arrivals = &sim->society->arrivals;
    const wt_dispatch *d = record;
    if (d->due > sim->clock.now || !wt_make_room(sim, arrivals, 1))
        return true;
    *(wt_dispatch *)wt_list_at(arrivals, arrivals->count++) = *d;
    return false;
}

void wt_deliver_dispatches(wt_sim *sim)
{
    wt_list *arrivals = &sim->society->arrivals;
    arrivals->count = 0;
    wt_list_filter(sim, &sim->lists[WT_LIST_DISPATCHES], is_on_its_way);
    for (uint32_t i = 0; i < arrivals->count; i++)
        deliver(sim, wt_list_at(arrivals, i));
}

void wt_brief(wt_sim *sim, uint32_t subgroup, uint32_t group)
{
    wt_memory *memory = wt_memory_of((wits_call[]){wt_peek_at(sim, group)});
    for (uint32_t i = 0; i < memory->count; i++)
        tell(sim, subgroup, (wt_dispatch[]){dispatch_of(wt_recollection_at(memory, i))}, wt_entity_at(sim, group));
}
