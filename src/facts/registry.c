#include "facts/registry.h"

#include "core/hash.h"
#include "core/origin.h"
#include "facts/expression.h"
#include "facts/keys.h"

bool wt_bind_action(wt_sim *sim, wits_name name, const wits_action_def *def, bool built_in)
{
    uint32_t index = WT_FIND(&sim->tables, actions, name);
    if (index == WT_NONE || sim->tables.actions[index].built_in != built_in)
        return false;
    sim->registry->actions[index] = *def;
    return true;
}

bool wt_bind_fact(wt_sim *sim, wits_name name, const wits_fact_def *def, bool built_in, uint32_t argument_type)
{
    /* A damaged pack may list a fact twice. */
    bool found = false;
    for (uint32_t i = 0; i < sim->tables.count.facts; i++) {
        const wt_fact *fact = &sim->tables.facts[i];
        if (fact->name == name && fact->built_in == built_in && fact->argument_type == argument_type) {
            sim->registry->facts[i] = *def;
            found = true;
        }
    }
    return found;
}

uint32_t wt_scope_type(wt_scope scope)
{
    static const uint8_t types[] = {[WT_SCOPE_REMEMBERED] = WITS_TYPE_ENTITY,
                                    [WT_SCOPE_PLACE] = WITS_TYPE_PLACE,
                                    [WT_SCOPE_PAIR] = WT_PAIR_TYPE,
                                    [WT_SCOPE_SOURCE] = WT_CURSOR_TYPE};
    return types[scope];
}

uint32_t wt_argument_type(const wt_fact_kind *kind)
{
    return kind->argument ? WITS_TYPE_NAME : wt_scope_type(kind->scope);
}

/* A game's computed fact that has no callback reads as a stored one, so that tools can stand in for the game. */
static wits_payload read_game_fact(wits_call *call, const wt_fact *fact, const wits_fact_def *def)
{
    wits_value value = wt_key_get(call, fact->name);
    if (def->read && call->agent) {
        wits_call reader = *call;
        reader.lane = NULL;
        reader.node = NULL;
        value = wt_value_to_game(call->sim, value);
        def->read(def->user, &reader, &value.as);
        value = wt_value_from_game(call->sim, value);
    }
    /* Even without a callback, since the game may yet bind one. */
    wt_wake_by(call, WT_NOW);
    if (value.type == fact->type && wt_value_accept(&value))
        return value.as;
    call->bad_fact = fact->name;
    return wt_empty(fact->type);
}

void wt_read_fact(wits_call *call, uint32_t fact, wits_payload *value)
{
    const wits_fact_def *def = &call->sim->registry->facts[fact];
    const wt_fact *declared = &call->sim->tables.facts[fact];
    if (declared->built_in)
        def->read(def->user, call, value);
    else
        *value = read_game_fact(call, declared, def);
}

wits_payload wt_argument(wits_call *call, uint32_t position)
{
    wt_range arguments = call->node->arguments;
    if (position >= arguments.count)
        return wt_empty(WITS_TYPE_NONE);
    return wt_evaluate(call, call->sim->tables.indices[arguments.first + position]);
}

wits_value wits_call_argument(wits_call *call, const char *name)
{
    if (!call || !call->node)
        return (wits_value){0};
    const wt_tables *tables = &call->sim->tables;
    wt_range parameters = tables->actions[call->node->link].parameters;
    uint32_t position =
        wt_find(tables->settings + parameters.first, parameters.count, sizeof(wt_setting), wits_name_of(name));
    if (position == WT_NONE)
        return (wits_value){0};
    return wt_value_to_game(call->sim,
                            wt_evaluate_value(call, tables->indices[call->node->arguments.first + position]));
}

void *wits_call_state(wits_call *call, size_t size)
{
    if (!call || !call->node || size > call->sim->tables.actions[call->node->link].state_words * sizeof(uint32_t))
        return NULL;
    return wt_action_state(call);
}

float wits_call_random(const wits_call *call, uint32_t purpose)
{
    return call ? wt_call_draw(call, wt_mix(call->node ? call->node->key : 0, purpose)) : 0;
}

void wits_call_rest(wits_call *call, float seconds)
{
    if (call)
        call->rest = wt_deadline(call->sim, seconds);
}
