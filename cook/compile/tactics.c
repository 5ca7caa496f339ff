/* Tokens, smart objects and barks. */
#include "compile/tactics.h"

#include "compile/keys.h"
#include "tactics/cover.h"
#include "tactics/melee.h"

static float number_in(const wt_doc *map, const char *key, float otherwise)
{
    return wt_doc_number(wt_doc_get(map, key), otherwise);
}

static void compile_slots(wt_cook *cook, const wt_doc *object)
{
    const wt_doc *slots = wt_doc_get(object, "slots");
    const wits_name name = wt_intern_name(cook, object->key, object->key_at);
    for (uint32_t i = 0; i == 0 || i < wt_doc_count(slots); i++) {
        const wt_doc *slot = i < wt_doc_count(slots) ? slots->items[i] : NULL;
        wt_append_records(cook, WT_TABLE_object_slots,
                          &(wt_object_slot){name, wt_doc_point(wt_doc_get(slot, "at")),
                                            wits_heading_direction(number_in(slot, "facing", 0))},
                          1);
    }
    const uint32_t count = wt_doc_count(slots) > 0 ? slots->count : 1;
    if (number_in(object, "together", 1) > (float)count)
        wt_error(&cook->context, wt_doc_get(object, "together")->at, WITS_DIAGNOSTIC_RANGE,
                 "so many can never gather, since '%s' has only %u slots", object->key, count);
}

void wt_compile_tactical_tables(wt_cook *cook)
{
    const wt_doc *tokens = wt_section(cook, "tokens"), *objects = wt_section(cook, "objects"),
                 *barks = wt_section(cook, "barks");
    for (uint32_t i = 0; i < wt_doc_count(tokens); i++)
        wt_append_records(cook, WT_TABLE_pools,
                          (wits_name[]){wt_intern_name(cook, tokens->items[i]->key, tokens->items[i]->key_at)}, 1);
    for (uint32_t i = 0; i < wt_doc_count(objects); i++)
        compile_slots(cook, objects->items[i]);
    for (uint32_t i = 0; i < wt_doc_count(barks); i++) {
        const wt_doc *doc = barks->items[i];
        wt_append_records(cook, WT_TABLE_barks,
                          &(wt_bark){wt_intern_name(cook, doc->key, doc->key_at), number_in(doc, "priority", 0),
                                     number_in(doc, "lasts", 1.5f), number_in(doc, "cooldown", 5),
                                     number_in(doc, "range", 40)},
                          1);
    }
    if (wt_doc_get(wt_section(cook, "level"), "encounters"))
        wt_intern_name(cook, "relay", cook->root->at);
}

void wt_add_tactical_names(wt_cook *cook, const char *set, wt_names *names)
{
    const wt_doc *encounters = wt_doc_get(wt_section(cook, "level"), "encounters");
    for (uint32_t i = 0; strcmp(set, "cover") == 0 && i < WITS_COVER_CROUCH_PEEK; i++)
        wt_names_add(&cook->context, names, wt_cover_words[i]);
    for (uint32_t i = 0; strcmp(set, "encounter") == 0 && i < wt_doc_count(encounters); i++)
        wt_names_add(&cook->context, names, wt_doc_text(wt_doc_get(encounters->items[i], "name")));
    if (strcmp(set, "sense") == 0 && encounters)
        wt_names_add(&cook->context, names, "relay");
    for (const char *const *word = wt_window_words; strcmp(set, "window") == 0 && *word; word++)
        wt_names_add(&cook->context, names, *word);
    const wt_doc *const tables[] = {wt_section(cook, "queries"), wt_section(cook, "objects")};
    for (int t = 0; strcmp(set, "query") == 0 && t < 2; t++)
        wt_names_add_keys(&cook->context, names, tables[t]);
}

/* A pool's expressions mean the same wherever it is used, so no subtree's parameters are in scope. */
static uint32_t compile_token(wt_builder *b, const wt_doc *pool)
{
#define KEY(key, otherwise) {#key, otherwise},
    static const struct {
        const char *key;
        float otherwise;
    } keys[] = {WT_TOKEN_AMOUNTS(KEY)};
#undef KEY
    wt_cook *cook = b->cook;
    wt_token token = {wits_name_of(pool->key), (uint32_t)number_in(pool, "per", WT_PER_TARGET), WT_NONE};
    for (uint32_t i = b->first_token; i < cook->tables.count.tokens; i++)
        if (cook->tables.tokens[i].name == token.name)
            return i;
    *wt_index_of(&cook->context, &cook->expanded, (uintptr_t)pool) = 1;
    wt_view view = b->view;
    view.macros = NULL;
    if (wt_doc_get(pool, "exempt"))
        token.exempt = wt_compile_expression(cook, &view, wt_doc_get(pool, "exempt"), WITS_TYPE_BOOL, NULL);
    view.counts_truth = true;
    for (int i = 0; i < WT_TOKEN_AMOUNT_COUNT; i++) {
        if (i != WT_TOKEN_score)
            wt_check_literal(cook, wt_doc_get(pool, keys[i].key), keys[i].key, 0, (double)WT_MAX_NUMBER);
        token.amounts[i] = wt_compile_amount(cook, &view, wt_doc_get(pool, keys[i].key), keys[i].otherwise);
    }
    return wt_append_records(cook, WT_TABLE_tokens, &token, 1).first;
}

wt_branch *wt_wrap_token(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    (void)node;
    static const wits_schema brief = {.form = WITS_FORM_NAME, .among = "token"};
    static const wits_schema full = {.form = WITS_FORM_RECORD, .inner = wt_token_use_keys};
    wt_doc use = *entry;
    wt_check(&b->cook->context, &b->cook->references, &use, use.kind == WT_DOC_MAP ? &full : &brief);
    const wt_doc *wait = wt_doc_get(&use, "wait");
    const wt_doc *pool = wt_doc_get(wt_section(b->cook, "tokens"),
                                    use.kind == WT_DOC_MAP ? wt_doc_text(wt_doc_get(&use, "pool")) : use.text);
    if (!pool)
        return wt_branch_around(b, WT_NODE_timeout, "token", entry->key_at, wt_branch_faulty(b, entry->at));
    wt_branch *gate =
        wt_branch_around(b, WT_NODE_token, wt_format(&b->cook->context, "token %s", pool->key), entry->key_at, inner);
    gate->node.link = compile_token(b, pool);
    wt_branch_amount(b, gate, wait ? wait : wt_doc_new(&b->cook->context, WT_DOC_SCALAR, entry->at, "0"));
    return gate;
}

static void move_to_source(wt_doc *doc, wt_source at)
{
    doc->at = doc->key_at = at;
    doc->one_line = false;
    for (uint32_t i = 0; i < doc->count; i++)
        move_to_source(doc->items[i], at);
}

wt_doc *wt_doc_from_text(wt_cook *cook, const char *yaml, wt_source at)
{
    wt_doc *doc = wt_parse_yaml(&cook->context, at.file, yaml, strlen(yaml));
    doc = doc ? doc : wt_doc_new(&cook->context, WT_DOC_EMPTY, at, "");
    move_to_source(doc, at);
    return doc;
}

static void add_step(wt_builder *b, wt_branch *steps, const char *yaml)
{
    wt_branch_add(b, steps, wt_build(b, wt_doc_from_text(b->cook, yaml, steps->at)));
}

/* The variable of the query that `use` makes for itself, or of the one that it is given. */
static const char *variable_of(const wt_builder *b)
{
    return b->view.macros && b->view.macros->parameters.count > 0 ? b->view.macros->parameters.items[0].name : "spot";
}

static void add_visit(wt_builder *b, wt_branch *steps, const wt_doc *object)
{
    wt_context *context = &b->cook->context;
    const wt_doc *together = wt_doc_get(object, "together");
    if (b->has_legs)
        add_step(b, steps, wt_format(context, "{move_to: %s, within: 0.1}", variable_of(b)));
    add_step(b, steps, wt_format(context, "{face: %s.ahead, timeout: 2, optional: true}", variable_of(b)));
    if (wt_doc_get(object, "prepare"))
        wt_branch_add(b, steps, wt_build(b, wt_doc_get(object, "prepare")));
    if (together)
        add_step(b, steps, wt_format(context, "{gather: %u}", (unsigned)together->number));
    if (wt_doc_get(object, "do"))
        wt_branch_add(b, steps, wt_build(b, wt_doc_get(object, "do")));
}

wt_branch *wt_build_use(wt_builder *b, const wt_phrase *phrase)
{
    wt_cook *cook = b->cook;
    wt_doc name = phrase->object ? *phrase->object : (wt_doc){.at = phrase->at, .text = "", .key = "use"};
    wt_check(&cook->context, &cook->references, &name, &(wits_schema){.form = WITS_FORM_NAME, .among = "object"});
    const wt_doc *object = wt_doc_get(wt_section(cook, "objects"), name.text), *by = wt_doc_get(&phrase->rest, "by");
    for (const wt_expansion *e = b->expansion; object && e; e = e->outer)
        if (e->definition == object) {
            wt_error(&cook->context, phrase->at, WITS_DIAGNOSTIC_CYCLE, "'%s' uses itself, by way of this line",
                     object->key);
            object = NULL;
        }
    if (!object)
        return wt_branch_faulty(b, phrase->at);
    const wt_finder finder = wt_open_find(b, by ? by : &name);
    if (by && finder.query != WT_NONE && cook->tables.queries[finder.query].object != wits_name_of(object->key))
        wt_error(&cook->context, by->at, WITS_DIAGNOSTIC_TYPE, "this query needs 'among: %s'", object->key);
    const wt_expansion expansion = {object, b->expansion};
    wt_branch *steps = wt_branch_new(b, WT_NODE_sequence, "use", phrase->at);
    *wt_index_of(&cook->context, &cook->expanded, (uintptr_t)object) = 1;
    b->expansion = &expansion;
    add_visit(b, steps, object);
    b->expansion = expansion.outer;
    return wt_close_find(b, finder, &name, wt_branch_named(b, steps, object->key, phrase->at));
}

void wt_check_unused_tactics(wt_cook *cook, const wt_kind *anyone)
{
    static const char *const sections[] = {"tokens", "queries", "objects"};
    for (int s = 0; s < 3; s++) {
        const wt_doc *table = wt_section(cook, sections[s]);
        for (uint32_t i = 0; i < wt_doc_count(table); i++) {
            const wt_doc *doc = table->items[i];
            if (doc->bad || *wt_index_of(&cook->context, &cook->expanded, (uintptr_t)doc) != WT_NONE)
                continue;
            wt_kind kind = *anyone;
            wt_declare_variables(cook, &kind);
            wt_builder b = {cook, {&kind, .has_self = true, .lenient = true}, .first_token = cook->tables.count.tokens};
            const wt_doc *name = wt_doc_new(&cook->context, WT_DOC_SCALAR, doc->key_at, doc->key);
            if (s == 0)
                compile_token(&b, doc);
            else if (s == 1)
                wt_open_find(&b, name);
            else
                wt_build_use(&b, &(wt_phrase){"use", doc->key_at, name});
        }
    }
}
