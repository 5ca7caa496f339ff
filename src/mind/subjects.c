#include "mind/subjects.h"

#include "facts/registry.h"

bool wt_subjects_prepare(const wt_tables *tables, const wt_archetype *archetype, wt_subjects *s)
{
    if (s->key == 0)
        return true;
    const wt_key *key = wt_find_key(tables, archetype, s->key);
    if (!key || key->kind != WITS_KEY_BLACKBOARD || !wt_range_fits(s->items, tables->count.indices))
        return false;
    s->slot = key->slot;
    s->type = key->initial.type;
    for (uint32_t i = 0; i < s->items.count; i++) {
        uint32_t item = tables->indices[s->items.first + i];
        if (tables->expressions[item].type != s->type || !wt_expression_fits(tables, item, archetype))
            return false;
    }
    return s->source == WT_NONE ||
           (s->source < tables->count.facts && tables->facts[s->source].built_in &&
            tables->facts[s->source].argument_type == WT_CURSOR_TYPE && tables->facts[s->source].type == s->type);
}

bool wt_next_subject(wits_call *call, const wt_subjects *s, uint32_t *cursor)
{
    if (s->key == 0)
        return (*cursor)++ == 0;
    wits_payload registers[2] = {{{{0}}}};
    if (s->source == WT_NONE) {
        if (*cursor >= s->items.count)
            return false;
        registers[0] = wt_evaluate(call, call->sim->tables.indices[s->items.first + (*cursor)++]);
    } else {
        registers[1].name = *cursor;
        wt_read_fact(call, s->source, registers);
        *cursor = registers[1].name;
        if (*cursor == WT_NONE)
            return false;
    }
    wt_set_subject(call, s, registers);
    return true;
}
