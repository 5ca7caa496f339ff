/* The variables of options and methods. Each lives in a hidden blackboard key, which its word stands for. */
#include "compile/tree.h"
#include "world/vocabulary.h"

const char *wt_add_hidden_key(wt_builder *b, const char *word, uint32_t type, wt_source at)
{
    wt_kind *kind = b->view.kind;
    const char *name = wt_format(&b->cook->context, "%s#%u", word, ++b->local_count);
    wt_add_variable(&b->cook->context, &kind->variables,
                    (wt_variable){name, NULL, at, type, WITS_KEY_BLACKBOARD, kind->key_words, .used = true});
    kind->key_words += type == WT_UNKNOWN_TYPE ? 0 : wt_type_words(type);
    return name;
}

const wt_macros *wt_with_local(wt_builder *b, const char *word, const char *key, uint32_t type, wt_source at)
{
    wt_context *context = &b->cook->context;
    const wt_macros *outer = b->view.macros;
    wt_macros *scope = wt_new(context, 1, sizeof *scope);
    if (!wt_is_identifier(word) || strcmp(word, "self") == 0 || strcmp(word, "none") == 0 || strcmp(word, "_") == 0)
        wt_error(context, at, WITS_DIAGNOSTIC_SYNTAX, "'%.60s' cannot be the name of a variable", word);
    scope->caller = outer ? outer->caller : NULL;
    *(wt_variable *)WT_APPEND(context, scope->parameters) = (wt_variable){word, .at = at, .type = type, .local = key};
    for (uint32_t i = 0; outer && i < outer->parameters.count; i++)
        *(wt_variable *)WT_APPEND(context, scope->parameters) = outer->parameters.items[i];
    return scope;
}

static uint32_t compile_source(wt_builder *b, const wt_doc *doc, wt_subjects *subjects)
{
    const wt_fact_kind *fact = wt_find_built_in_fact(wits_name_of(doc->text), WT_CURSOR_TYPE);
    if (fact) {
        wt_check_secret(b->cook, &b->view, fact, doc->at);
        subjects->source = wt_fact_index(b->cook, fact, doc->at);
        return fact->type;
    }
    wt_names names = {0};
    for (uint32_t i = 0; (fact = wt_built_in_fact(i)) != NULL; i++)
        if (fact->scope == WT_SCOPE_SOURCE)
            wt_names_add(&b->cook->context, &names, fact->name);
    wt_unknown(&b->cook->context, doc->at, WITS_DIAGNOSTIC_NAME, "list", doc->text, &names);
    return WT_UNKNOWN_TYPE;
}

/* A word that means nothing else is a name. */
static uint32_t type_of_item(wt_builder *b, const wt_doc *item)
{
    wt_emitter e = {.cook = b->cook, .view = b->view};
    if (wt_is_identifier(item->text) && !wt_word_is_known(&e, item->text) && strcmp(item->text, "self") != 0 &&
        strcmp(item->text, "target") != 0 && strcmp(item->text, "clue") != 0)
        return WITS_TYPE_NAME;
    uint32_t type = wt_emit(&e, wt_parse_expression(&b->cook->context, item), 0);
    return type == WT_TRIPLE_TYPE ? WITS_TYPE_PLACE : type == WT_NOTHING_TYPE ? WITS_TYPE_NAME : type;
}

static uint32_t compile_items(wt_builder *b, const wt_doc *list, wt_subjects *subjects)
{
    const uint32_t type = type_of_item(b, list->items[0]);
    uint32_t *items = wt_new(&b->cook->context, list->count, sizeof *items);
    for (uint32_t i = 0; i < list->count; i++)
        items[i] = wt_compile_expression(b->cook, &b->view, list->items[i], type, NULL);
    subjects->items = wt_append_records(b->cook, WT_TABLE_indices, items, list->count);
    return type;
}

wt_subjects wt_compile_subjects(wt_builder *b, const wt_doc *for_each)
{
    wt_subjects subjects = {.source = WT_NONE};
    if (!for_each)
        return subjects;
    const wt_doc *entry = for_each->kind == WT_DOC_MAP && for_each->count == 1 ? for_each->items[0] : NULL;
    uint32_t type = WT_UNKNOWN_TYPE;
    if (entry && entry->kind == WT_DOC_SCALAR)
        type = compile_source(b, entry, &subjects);
    else if (entry && entry->kind == WT_DOC_LIST && entry->count > 0)
        type = compile_items(b, entry, &subjects);
    else
        wt_error(&b->cook->context, for_each->at, WITS_DIAGNOSTIC_TYPE,
                 "'for_each' takes one variable and its values, as in {foe: hostiles} or {item: [sword, bow]}");
    if (!entry)
        return subjects;
    const char *key = wt_add_hidden_key(b, entry->key, type, entry->key_at);
    subjects.key = wits_name_of(key);
    b->view.macros = wt_with_local(b, entry->key, key, type, entry->key_at);
    return subjects;
}
