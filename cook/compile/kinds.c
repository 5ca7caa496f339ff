/* Declaring archetypes: what each inherits, and the values that it stores. */
#include "compile/groups.h"
#include "compile/keys.h"
#include "facts/keys.h"
#include "wits/spelling.h"

static const char *name_at(const void *items, uint32_t position)
{
    return ((const wt_kind *)items)[position].name;
}

wt_kind *wt_find_kind(const wt_cook *cook, const char *name)
{
    const uint32_t position = wt_find_name(cook->kinds.names, cook->kinds.items, cook->kinds.count, name_at, name);
    return position != WT_NONE ? &cook->kinds.items[position] : NULL;
}

wt_kind *wt_kind_of_cast(const wt_cook *cook, const wt_doc *entry)
{
    const uint32_t scripted = wt_index_find(&cook->scripts, (uintptr_t)entry);
    if (scripted != WT_NONE)
        return &cook->kinds.items[scripted];
    return wt_find_kind(cook, wt_doc_text(wt_doc_get(entry, "archetype")));
}

const wt_kind *wt_kind_with_value(const wt_cook *cook, const char *name)
{
    for (uint32_t i = 0; i < cook->kinds.count; i++)
        if (wt_find_variable(&cook->kinds.items[i].variables, name))
            return &cook->kinds.items[i];
    return NULL;
}

bool wt_is_slip(const wt_cook *cook, const wt_names *valid, const char *word)
{
    for (uint32_t i = 0; i < cook->kinds.count; i++)
        if (wt_doc_entry(wt_doc_get(cook->kinds.items[i].doc, "subtrees"), word))
            return false;
    wits_nearest nearest = {word, NULL, 0};
    for (uint32_t i = 0; i < valid->count; i++)
        wits_nearest_offer(&nearest, valid->items[i]);
    return nearest.best && nearest.distance <= strlen(word) / 4 && !wt_kind_with_value(cook, word);
}

wt_doc *wt_inherited(const wt_kind *kind, const char *part, const char *key)
{
    for (uint32_t i = kind->lineage.count; i-- > 0;) {
        wt_doc *found = wt_doc_get(part ? wt_doc_get(kind->lineage.items[i], part) : kind->lineage.items[i], key);
        if (found)
            return found;
    }
    return NULL;
}

wits_name wt_key_name(const wt_variable *variable)
{
    return variable->kind == WITS_KEY_EVENT ? wt_event_key_name(wits_name_of(variable->name + strlen("event.")))
                                            : wits_name_of(variable->name);
}

static bool lists(const wt_doc *list, const wt_doc *item)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i] == item)
            return true;
    return false;
}

enum {
    MOST_GENERATIONS = 64
};

/* Ancestors come before their heirs, and each comes once. `open` is the chain of heirs that leads here. */
static void trace_lineage(wt_cook *cook, wt_doc *lineage, wt_doc *open, wt_doc *doc)
{
    const wt_doc *parents = wt_doc_get(doc, "extends");
    wt_doc_append(&cook->context, open, doc);
    for (uint32_t i = 0; i < wt_doc_count(parents); i++) {
        const wt_doc *name = parents->items[i];
        wt_doc *parent = wt_doc_get(wt_section(cook, "archetypes"), name->text);
        if (parent && lists(open, parent))
            wt_error(&cook->context, name->at, WITS_DIAGNOSTIC_CYCLE, "'%s' extends itself, by way of '%s'", doc->key,
                     name->text);
        else if (open->count > MOST_GENERATIONS)
            wt_error(&cook->context, name->at, WITS_DIAGNOSTIC_LIMIT, "there are over %d generations of archetypes",
                     MOST_GENERATIONS);
        else if (parent && !lists(lineage, parent))
            trace_lineage(cook, lineage, open, parent);
    }
    open->count--;
    wt_doc_append(&cook->context, lineage, doc);
}

static void declare_values(wt_cook *cook, wt_kind *kind, const wt_doc *owner, wits_key_kind key_kind)
{
    const wt_doc *table = wt_doc_get(owner, key_kind == WITS_KEY_PARAMETER ? "params" : "blackboard");
    static const char *const kinds[] = {"fact; set its first value under 'facts'", "parameter", "blackboard key"};
    for (uint32_t i = 0; i < wt_doc_count(table); i++) {
        wt_doc *entry = table->items[i];
        wt_variable *inherited = wt_find_variable(&kind->variables, entry->key);
        if (inherited && inherited->kind != key_kind) {
            wt_error(&cook->context, entry->key_at, WITS_DIAGNOSTIC_DUPLICATE, "'%s' is already a %s", entry->key,
                     kinds[inherited->kind]);
            continue;
        }
        wt_variable variable = wt_declare(cook, entry, wt_value_keys, inherited);
        variable.kind = key_kind;
        variable.owner = inherited && inherited->value == variable.value ? inherited->owner : owner->key;
        if (!inherited) {
            variable.slot = kind->key_words;
            kind->key_words += variable.type == WT_UNKNOWN_TYPE ? 0 : wt_type_words(variable.type);
        }
        if (inherited)
            *inherited = variable;
        else
            wt_add_variable(&cook->context, &kind->variables, variable);
    }
}

void wt_declare_variables(wt_cook *cook, wt_kind *kind)
{
    kind->variables = (wt_variables){0};
    kind->key_words = cook->fact_words;
    for (uint32_t i = 0; i < cook->facts.count; i++) {
        wt_variable fact = cook->facts.items[i];
        const wt_doc *own = wt_inherited(kind, "facts", fact.name);
        fact.value = own ? own : fact.value;
        wt_add_variable(&cook->context, &kind->variables, fact);
    }
    for (uint32_t i = 0; i < kind->lineage.count; i++) {
        declare_values(cook, kind, kind->lineage.items[i], WITS_KEY_PARAMETER);
        declare_values(cook, kind, kind->lineage.items[i], WITS_KEY_BLACKBOARD);
    }
}

static void add_kind(wt_cook *cook, wt_kind kind, bool abstract)
{
    wt_declare_variables(cook, &kind);
    kind.index = abstract ? WT_NONE : cook->tables.count.archetypes;
    if (!abstract)
        WT_ADD(cook, archetypes, 1);
    *(wt_kind *)WT_APPEND(&cook->context, cook->kinds) = kind;
    wt_index_names(&cook->context, &cook->kinds.names, cook->kinds.items, cook->kinds.count, name_at);
}

void wt_declare_archetypes(wt_cook *cook)
{
    const wt_doc *archetypes = wt_section(cook, "archetypes");
    wt_doc *root = wt_default_root(cook);
    for (uint32_t i = 0; i < wt_doc_count(archetypes) + (root != NULL); i++) {
        wt_doc *doc = i < wt_doc_count(archetypes) ? archetypes->items[i] : root;
        wt_kind kind = {doc->key, doc, .shown_name = doc->key, .lineage = {.kind = WT_DOC_LIST}};
        if (doc->bad)
            continue;
        trace_lineage(cook, &kind.lineage, &(wt_doc){.kind = WT_DOC_LIST}, doc);
        add_kind(cook, kind, wt_doc_number(wt_doc_get(doc, "abstract"), 0) != 0);
    }
    for (uint32_t i = 0; i < cook->kinds.count; i++)
        for (uint32_t k = 0; k < cook->kinds.items[i].lineage.count; k++) {
            wt_kind *ancestor = wt_find_kind(cook, cook->kinds.items[i].lineage.items[k]->key);
            *(uint32_t *)WT_APPEND(&cook->context, ancestor->heirs) = i;
        }
}

void wt_add_scripted_kind(wt_cook *cook, const wt_doc *entry)
{
    const wt_kind *base = wt_kind_of_cast(cook, entry);
    wt_kind kind = {wt_format(&cook->context, "%s's script", entry->key), entry, wt_doc_get(entry, "script"),
                    base->name, base->lineage};
    *wt_index_of(&cook->context, &cook->scripts, (uintptr_t)entry) = cook->kinds.count;
    add_kind(cook, kind, false);
}

wt_range wt_compile_settings(wt_cook *cook, const wt_kind *kind, const wt_doc *map)
{
    wt_range range = {cook->tables.count.settings, 0};
    for (uint32_t i = 0; i < wt_doc_count(map); i++) {
        const wt_doc *entry = map->items[i];
        const wt_variable *variable = wt_find_variable(&kind->variables, entry->key);
        if (variable && variable->kind != WITS_KEY_EVENT) {
            wt_setting setting = wt_read_setting(cook, variable, entry);
            range.count += wt_append_records(cook, WT_TABLE_settings, &setting, 1).count;
        } else if (kind->index != WT_NONE) {
            wt_names names = {0};
            for (uint32_t k = 0; k < kind->variables.count; k++)
                wt_names_add(&cook->context, &names, kind->variables.items[k].name);
            wt_unknown_key(&cook->context, entry, "parameter, fact or blackboard key", &names);
        }
    }
    return range;
}

bool wt_describe_parameter(const wt_cook *cook, const wt_kind *kind, const char *rank, const char *cast, uint32_t index,
                           wits_parameter *parameter)
{
    const wt_variable *v = kind->variables.items, *end = v + kind->variables.count;
    while (v < end && (v->kind != WITS_KEY_PARAMETER || v->local || index-- > 0))
        v++;
    if (v == end)
        return false;
    *parameter = (wits_parameter){v->name,
                                  v->unit ? v->unit : "",
                                  v->description ? v->description : "",
                                  .archetype = v->owner ? v->owner : "",
                                  .rank = "",
                                  .cast = "",
                                  .low = (float)v->low,
                                  .high = (float)v->high,
                                  .type = v->type};
    const wt_doc *value = v->value;
    for (uint32_t i = 0; i < kind->lineage.count; i++) {
        const wt_doc *row = wt_doc_get(wt_doc_get(kind->lineage.items[i], "ranks"), rank);
        if (wt_doc_get(row, v->name)) {
            value = wt_doc_get(row, v->name);
            parameter->archetype = kind->lineage.items[i]->key;
            parameter->rank = row->key;
        }
    }
    const wt_doc *entry = wt_doc_get(wt_section(cook, "cast"), cast);
    if (wt_doc_get(wt_doc_get(entry, "set"), v->name)) {
        value = wt_doc_get(wt_doc_get(entry, "set"), v->name);
        parameter->archetype = parameter->rank = "";
        parameter->cast = entry->key;
    }
    const wt_source at = value ? value->at : v->at;
    parameter->text = wt_doc_text(value);
    parameter->file = at.file;
    parameter->line = at.line;
    parameter->column = at.column;
    return true;
}
