#include "facts/keys.h"

#include "core/hash.h"
#include "core/origin.h"
#include "core/value.h"
#include "facts/registry.h"

static uint32_t key_words(const wt_key *key)
{
    return wt_type_words(key->initial.type) + (key->kind == WITS_KEY_EVENT);
}

void wt_keys_declare(wt_layout *layout, const wt_tables *tables)
{
    wt_range keys = layout->archetype->keys;
    wt_layout_part(layout, WT_PART_KEYS, layout->archetype->key_words);
    for (const wt_key *key = tables->keys + keys.first; key < tables->keys + keys.first + keys.count; key++) {
        wt_field *field = wt_layout_field(layout, WT_PART_KEYS, "key", key->initial.name, key->initial.type, key->slot,
                                          key_words(key));
        if (field)
            field->follows_data = key->kind == WITS_KEY_PARAMETER;
    }
}

static void store(const wt_layout *layout, uint32_t *record, const wt_key *key, const uint32_t *value)
{
    memcpy(record + layout->at[WT_PART_KEYS] + key->slot, value, wt_type_words(key->initial.type) * sizeof *value);
}

void wt_keys_init(const wt_layout *layout, const wt_tables *tables, uint32_t *record)
{
    wt_range keys = layout->archetype->keys;
    for (const wt_key *key = tables->keys + keys.first; key < tables->keys + keys.first + keys.count; key++)
        store(layout, record, key, key->initial.value);
}

bool wt_keys_fit(const wt_tables *tables, const wt_archetype *archetype)
{
    for (uint32_t i = 0; i < archetype->keys.count; i++) {
        const wt_key *key = &tables->keys[archetype->keys.first + i];
        if (key->slot + key_words(key) > archetype->key_words)
            return false;
    }
    for (const wt_seen_fact *fact = tables->seen_facts; fact < tables->seen_facts + tables->count.seen_facts; fact++)
        if (fact->slot + wt_type_words(fact->type) > archetype->key_words)
            return false;
    return true;
}

bool wt_keys_sound(wits_call *call)
{
    wt_range keys = wt_archetype_of(call)->keys;
    for (uint32_t i = 0; i < keys.count; i++) {
        const wt_key *key = &call->sim->tables.keys[keys.first + i];
        if (key->initial.type == WITS_TYPE_NUMBER || key->initial.type == WITS_TYPE_BOOL) {
            wits_value value = wt_value_read(WITS_TYPE_NUMBER, call->keys + key->slot);
            if (!wt_value_accept(&value))
                return false;
        }
    }
    return true;
}

void wt_keys_apply(const wt_layout *layout, const wt_tables *tables, uint32_t *record, wt_range settings,
                   bool parameters_only)
{
    for (uint32_t i = 0; i < settings.count; i++) {
        const wt_setting *setting = &tables->settings[settings.first + i];
        const wt_key *key = wt_find_key(tables, layout->archetype, setting->name);
        if (key && key->initial.type == setting->type && (!parameters_only || key->kind == WITS_KEY_PARAMETER))
            store(layout, record, key, setting->value);
    }
}

wits_value wt_key_get(const wits_call *call, wits_name name)
{
    const wt_key *key = call->agent ? wt_find_key(&call->sim->tables, wt_archetype_of(call), name) : NULL;
    return key ? wt_value_read(key->initial.type, call->keys + key->slot) : (wits_value){0};
}

bool wt_key_write(wits_call *call, const wt_key *key, const wits_payload *value)
{
    uint32_t *words = call->keys + key->slot;
    size_t size = wt_type_words(key->initial.type) * sizeof *words;
    if (memcmp(words, (const void *)value, size) == 0)
        return false;
    memcpy(words, value, size);
    return true;
}

void wt_key_assign(wits_call *call, const wt_key *key, const wits_payload *value)
{
    if (!wt_key_write(call, key, value))
        return;
    /* Conditions that were checked earlier in this decision may now differ. */
    wt_wake_by(call, WT_NOW);
    wits_event *record = wt_note(call, WITS_TRACE_WROTE, WITS_REASON_NONE);
    if (record) {
        record->name = key->initial.name;
        record->value = wt_value_read(key->initial.type, value);
    }
}

wits_name wt_event_key_name(wits_name event)
{
    return (wits_name)wt_mix(event, WITS_KEY_EVENT);
}

void wt_deliver_event_at(wits_call *call, wits_name event, const wits_payload *value, uint64_t tick)
{
    const wt_key *key = wt_find_key(&call->sim->tables, wt_archetype_of(call), wt_event_key_name(event));
    if (!key || key->kind != WITS_KEY_EVENT)
        return;
    wt_key_write(call, key, value);
    call->keys[key->slot + wt_type_words(key->initial.type)] = (uint32_t)tick;
    wt_wake_brain(call);
}

void wt_hold_events(wits_call *call)
{
    const wt_range keys = wt_archetype_of(call)->keys;
    for (const wt_key *key = call->sim->tables.keys + keys.first;
         key < call->sim->tables.keys + keys.first + keys.count; key++)
        if (key->kind == WITS_KEY_EVENT && wt_event_tick(call, key) == (uint32_t)call->sim->clock.tick)
            call->keys[key->slot + wt_type_words(key->initial.type)]++;
}

uint32_t wt_event_tick(const wits_call *call, const wt_key *key)
{
    return call->keys[key->slot + wt_type_words(key->initial.type)];
}

wits_result wt_accept_event(const wt_tables *tables, wits_name event, const wits_value *value, wits_value *accepted)
{
    uint32_t index = WT_FIND(tables, events, event);
    if (index == WT_NONE)
        return WITS_ERROR_NAME;
    *accepted = value ? *value : (wits_value){0};
    if (accepted->type != tables->events[index].type)
        return WITS_ERROR_TYPE;
    return wt_value_accept(accepted) ? WITS_OK : WITS_ERROR_ARGUMENT;
}

wits_value wits_call_get(const wits_call *call, const char *name)
{
    return call ? wt_value_to_game(call->sim, wt_key_get(call, wits_name_of(name))) : (wits_value){0};
}

wits_result wits_call_set(wits_call *call, const char *name, wits_value value)
{
    if (!call || !call->node || !wt_value_accept(&value))
        return WITS_ERROR_ARGUMENT;
    wt_witness(call, WT_EFFECT_SET, name, &value);
    const wt_key *key = wt_find_key(&call->sim->tables, wt_archetype_of(call), wits_name_of(name));
    if (!key || key->kind != WITS_KEY_BLACKBOARD)
        return WITS_ERROR_NAME;
    if (key->initial.type != value.type)
        return WITS_ERROR_TYPE;
    value = wt_value_from_game(call->sim, value);
    wt_key_assign(call, key, &value.as);
    return WITS_OK;
}

wits_result wits_call_emit(wits_call *call, const char *event, const wits_value *value)
{
    if (!call || !call->node)
        return WITS_ERROR_ARGUMENT;
    wits_value accepted;
    wits_name name = wits_name_of(event);
    wits_result result = wt_accept_event(&call->sim->tables, name, value, &accepted);
    if (result != WITS_OK)
        return result;
    wt_witness(call, WT_EFFECT_EMIT, event, value);
    /* The rest of the room is for the library's own events, which tell of claims and tickets. */
    const bool flooded = call->events >= WT_GAME_EVENTS;
    call->dropped += flooded;
    wits_event *note = flooded ? NULL : wt_note(call, WITS_EVENT_EMITTED, WITS_REASON_NONE);
    if (!note)
        return WITS_ERROR_FULL;
    note->name = name;
    note->value = wt_value_from_game(call->sim, accepted);
    return WITS_OK;
}
