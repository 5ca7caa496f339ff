/* Position queries. Each use is compiled for its archetype, with its trials in order of expense. */
#include "compile/ground.h"
#include "compile/keys.h"
#include "compile/tactics.h"
#include "sense/dangers.h"
#include "tactics/cover.h"
#include "world/vocabulary.h"

static const char *const GENERATORS[] = {
    [WT_AMONG_GRID] = "grid",  [WT_AMONG_RING] = "ring",   [WT_AMONG_CONE] = "cone", [WT_AMONG_COVER] = "cover",
    [WT_AMONG_OBJECTS] = NULL, [WT_AMONG_WATER] = "water", [WT_AMONG_AIR] = "air"};

static void compile_list(wt_builder *b, const wt_doc *among, wt_query *query)
{
    wt_context *context = &b->cook->context;
    const wt_macros *outer = b->view.macros;
    wt_doc for_each = {.kind = WT_DOC_MAP, .at = among->at};
    wt_doc *entry = wt_new(context, 1, sizeof *entry);
    *entry = *among;
    entry->key = "listed";
    wt_doc_append(context, &for_each, entry);
    query->generator = WT_AMONG_LIST;
    query->list = wt_compile_subjects(b, &for_each);
    const uint32_t type = b->view.macros->parameters.items[0].type;
    if (type != WITS_TYPE_PLACE && type != WITS_TYPE_ENTITY && type != WT_UNKNOWN_TYPE)
        wt_error(context, among->at, WITS_DIAGNOSTIC_TYPE, "the candidates must be places or entities");
    b->view.macros = outer;
}

static void check_medium(wt_builder *b, const wt_doc *among, uint32_t generator)
{
    const uint32_t medium = b->view.lenient ? WT_NONE : wt_medium_of(b->view.kind);
    if (medium != WT_NONE &&
        ((generator == WT_AMONG_WATER && medium != WITS_MEDIUM_WATER && medium != WITS_MEDIUM_SURFACE) ||
         (generator == WT_AMONG_AIR && medium != WITS_MEDIUM_AIR)))
        wt_error(&b->cook->context, among->at, WITS_DIAGNOSTIC_TYPE,
                 "'%s' cannot be in the %s; set 'medium' under its 'move'", b->view.kind->shown_name, among->text);
}

static void compile_generator(wt_builder *b, const wt_doc *among, wt_query *query)
{
    const wt_doc *objects = wt_section(b->cook, "objects");
    wt_names valid = {0};
    if (wt_doc_entry(objects, among->text)) {
        query->generator = WT_AMONG_OBJECTS;
        query->object = wits_name_of(among->text);
        return;
    }
    for (uint32_t i = 0; i < sizeof GENERATORS / sizeof *GENERATORS; i++) {
        if (GENERATORS[i] && strcmp(among->text, GENERATORS[i]) == 0) {
            query->generator = i;
            check_medium(b, among, i);
            return;
        }
        if (GENERATORS[i])
            wt_names_add(&b->cook->context, &valid, GENERATORS[i]);
    }
    if (among->kind != WT_DOC_SCALAR || wt_find_built_in_fact(wits_name_of(among->text), WT_CURSOR_TYPE)) {
        compile_list(b, among, query);
        return;
    }
    const wt_fact_kind *fact;
    for (uint32_t i = 0; (fact = wt_built_in_fact(i)) != NULL; i++)
        if (fact->scope == WT_SCOPE_SOURCE)
            wt_names_add(&b->cook->context, &valid, fact->name);
    wt_names_add_keys(&b->cook->context, &valid, objects);
    wt_unknown(&b->cook->context, among->at, WITS_DIAGNOSTIC_NAME, "generator", among->text, &valid);
}

/* What an expression does with a query's variable. */
typedef struct usage {
    wt_expense expense;
    bool reads_spot, is_path, is_truth;
} usage;

static usage usage_of(const wt_cook *cook, uint32_t expression, uint32_t slot)
{
    const wt_tables *tables = &cook->tables;
    const wt_range ops = expression < tables->count.expressions ? tables->expressions[expression].ops : (wt_range){0};
    usage u = {WT_CHEAP};
    for (uint32_t i = 0; i < ops.count; i++) {
        const wt_op *op = &tables->ops[ops.first + i];
        const wt_fact *fact = op->code == WT_OP_FACT ? &tables->facts[op->a] : NULL;
        const wt_fact_kind *kind =
            fact && fact->built_in ? wt_find_built_in_fact(fact->name, fact->argument_type) : NULL;
        /* A fact that the game computes may cost anything. */
        const wt_expense expense = kind ? kind->expense : fact && !fact->built_in ? WT_CASTS_RAYS : WT_CHEAP;
        const bool is_alone = kind && ops.count == 3 && i == 2 && u.reads_spot;
        u = (usage){expense > u.expense ? expense : u.expense,
                    u.reads_spot || (op->code == WT_OP_LOAD && op->a == slot) || op->code == WT_OP_AS,
                    is_alone && kind->expense == WT_FLOODS, is_alone && kind->type == WITS_TYPE_BOOL};
    }
    return u;
}

typedef struct trial_list {
    wt_trial *items;
    uint32_t count, capacity;
    uint32_t slot; /* of the variable */
} trial_list;

static void add_filters(wt_builder *b, trial_list *trials, const wt_doc *table, const wt_doc *overrides)
{
    for (uint32_t i = 0; i < wt_doc_count(table); i++) {
        const wt_doc *doc = table->items[i];
        if (doc->bad || wt_doc_entry(overrides, doc->key))
            continue;
        const uint32_t filter = wt_compile_expression(b->cook, &b->view, doc, WITS_TYPE_BOOL, NULL);
        *(wt_trial *)WT_APPEND(&b->cook->context, *trials) =
            (wt_trial){wt_intern_name(b->cook, doc->key, doc->key_at), filter, WT_NONE,
                       usage_of(b->cook, filter, trials->slot).expense};
    }
}

static void add_scores(wt_builder *b, trial_list *trials, const wt_doc *table)
{
    for (uint32_t i = 0; i < wt_doc_count(table); i++) {
        wt_consideration c = wt_compile_consideration(b, table->items[i]);
        const usage u = usage_of(b->cook, c.input, trials->slot);
        const wt_amount amounts[] = {c.from, c.to, c.low, c.high};
        c.is_truth = u.is_truth;
        c.is_steady = true;
        for (int k = 0; k < 4; k++)
            c.is_steady &= !usage_of(b->cook, amounts[k].expression, trials->slot).reads_spot;
        *(wt_trial *)WT_APPEND(&b->cook->context, *trials) = (wt_trial){
            c.name, WT_NONE, wt_append_records(b->cook, WT_TABLE_considerations, &c, 1).first, u.expense, u.is_path};
    }
}

static wt_range compile_trials(wt_builder *b, const wt_doc *doc, wt_query *query, const char *word, uint32_t slot)
{
    wt_cook *cook = b->cook;
    wt_context *context = &cook->context;
    const wt_doc *keep = wt_doc_get(doc, "keep"), *consider = wt_doc_get(doc, "consider");
    const bool walks = (b->has_legs || wt_inherited(b->view.kind, NULL, "group")) &&
                       (query->generator != WT_AMONG_LIST || query->list.source == WT_NONE);
    trial_list trials = {.slot = slot};
    add_filters(b, &trials, keep, NULL);
    if (wt_knows_dangers(&cook->tables, wt_doc_count(wt_inherited(b->view.kind, NULL, "senses")) > 0) &&
        !wt_doc_entry(keep, "safe") && !(query->generator == WT_AMONG_LIST && query->list.source != WT_NONE)) {
        query->flags |= WT_SHUNS_DANGER;
        add_filters(b, &trials, wt_doc_from_text(cook, wt_format(context, "{safe: not %s.dangerous}", word), doc->at),
                    NULL);
    }
    if (query->generator == WT_AMONG_COVER)
        add_filters(b, &trials,
                    wt_doc_from_text(cook, wt_format(context, "{hidden: %s.hidden, can_fire: %s.can_fire}", word, word),
                                     doc->at),
                    keep);
    if (walks)
        add_filters(b, &trials, wt_doc_from_text(cook, wt_format(context, "{reachable: %s.path < 1e9}", word), doc->at),
                    keep);
    if (wt_doc_count(consider) == 0) {
        query->flags |= WT_SUMS;
        consider = wt_doc_from_text(
            cook, wt_format(context, "{nearest: {input: %s.path, from: 0, to: 1e6, low: 0, high: -1e6}}", word),
            doc->at);
    }
    add_scores(b, &trials, consider);
    if (trials.count > WT_MAX_TRIALS)
        wt_error(context, doc->at, WITS_DIAGNOSTIC_LIMIT, "a query has at most %d filters and scores", WT_MAX_TRIALS);
    const wt_range range = {cook->tables.count.trials, trials.count};
    for (uint32_t expense = WT_CHEAP; expense <= WT_FLOODS; expense++)
        for (uint32_t i = 0; i < trials.count; i++)
            if (trials.items[i].expense == expense)
                wt_append_records(cook, WT_TABLE_trials, &trials.items[i], 1);
    return range;
}

static void compile_amounts(wt_builder *b, const wt_doc *doc, wt_query *query)
{
#define KEY(key, otherwise) {#key, otherwise},
    static const struct {
        const char *key;
        float otherwise;
    } keys[] = {WT_QUERY_AMOUNTS(KEY)};
#undef KEY
    const bool is_list = query->generator == WT_AMONG_LIST;
    for (int i = 0; i < WT_QUERY_AMOUNT_COUNT; i++) {
        const float otherwise = i == WT_QUERY_radius && is_list                                ? WITS_AUTO
                                : i == WT_QUERY_radius && query->generator == WT_AMONG_OBJECTS ? 50
                                                                                               : keys[i].otherwise;
        wt_check_literal(b->cook, wt_doc_get(doc, keys[i].key), keys[i].key, 0,
                         i == WT_QUERY_angle ? 360 : (double)WITS_AUTO);
        query->amounts[i] = wt_compile_amount(b->cook, &b->view, wt_doc_get(doc, keys[i].key), otherwise);
    }
}

/* NULL after a fault. The name of a kind of object stands for the nearest free slot at one. */
static const wt_doc *definition_of(wt_builder *b, const wt_doc *entry)
{
    wt_cook *cook = b->cook;
    wt_doc *copy = wt_new(&cook->context, 1, sizeof *copy);
    *copy = *entry;
    if (entry->kind == WT_DOC_MAP) {
        wt_check(&cook->context, &cook->references, copy,
                 &(wits_schema){.form = WITS_FORM_RECORD, .inner = wt_query_keys});
        return copy;
    }
    wt_check(&cook->context, &cook->references, copy, &(wits_schema){.form = WITS_FORM_NAME, .among = "query"});
    const wt_doc *named = wt_doc_get(wt_section(cook, "queries"), entry->text);
    if (named)
        *wt_index_of(&cook->context, &cook->expanded, (uintptr_t)named) = 1;
    else if (wt_doc_get(wt_section(cook, "objects"), entry->text))
        named = wt_doc_from_text(cook, wt_format(&cook->context, "{among: '%s'}", entry->text), entry->at);
    return named;
}

/* A named query is read in the scope of its step, so it can use the variables of queries around that. */
wt_finder wt_open_find(wt_builder *b, const wt_doc *entry)
{
    wt_cook *cook = b->cook;
    const wt_doc *doc = definition_of(b, entry), *among = wt_doc_get(doc, "among");
    const char *word = wt_doc_get(doc, "as") ? wt_doc_get(doc, "as")->text : "spot";
    wt_finder finder = {b->view.macros, WT_NONE};
    wt_query query = {wt_intern_name(cook,
                                     entry->kind != WT_DOC_MAP ? entry->text
                                     : *wt_doc_text(among)     ? among->text
                                                               : "places",
                                     entry->at),
                      .list.source = WT_NONE, .variable.source = WT_NONE};
    if (among) {
        query.flags = (wt_doc_number(wt_doc_get(doc, "combine"), 0) != 0 ? WT_SUMS : 0u) |
                      (wt_doc_number(wt_doc_get(doc, "anywhere"), 0) != 0 ? WT_ROAMS : 0u);
        compile_generator(b, among, &query);
        compile_amounts(b, doc, &query);
        query.around = wt_doc_get(doc, "around")
                           ? wt_compile_optional(b->cook, &b->view, wt_doc_get(doc, "around"), WITS_TYPE_PLACE)
                           : wt_compile_text(cook, &b->view, "self.position", doc->at, WITS_TYPE_PLACE);
        query.against = wt_compile_optional(b->cook, &b->view, wt_doc_get(doc, "against"), WITS_TYPE_PLACE);
        query.towards = wt_compile_optional(b->cook, &b->view, wt_doc_get(doc, "towards"), WITS_TYPE_PLACE);
    }
    const uint32_t slot = b->view.kind->key_words;
    const char *key = wt_add_hidden_key(b, word, WITS_TYPE_PLACE, entry->at);
    query.variable.key = wits_name_of(key);
    b->view.macros = wt_with_local(b, word, key, WITS_TYPE_PLACE, entry->at);
    if (!among || !wt_is_identifier(word))
        return finder;
    for (const char *const *name = wt_cover_words; *name; name++)
        wt_intern_name(cook, *name, entry->at);
    b->view.in_query = true;
    query.trials = compile_trials(b, doc, &query, word, slot);
    b->view.in_query = false;
    finder.query = wt_append_records(cook, WT_TABLE_queries, &query, 1).first;
    return finder;
}

wt_branch *wt_close_find(wt_builder *b, wt_finder finder, const wt_doc *entry, wt_branch *inner)
{
    b->view.macros = finder.outer;
    if (finder.query == WT_NONE)
        return wt_branch_faulty(b, entry->at);
    const char *label = entry->kind == WT_DOC_MAP ? "find" : wt_format(&b->cook->context, "find %s", entry->text);
    wt_branch *find = wt_branch_around(b, WT_NODE_find, label, entry->key ? entry->key_at : entry->at, inner);
    find->node.link = finder.query;
    return find;
}
