/* The `utility` node: options, and the considerations that score them. */
#include "compile/keys.h"
#include "compile/tree.h"

static void check_record(wt_builder *b, wt_doc *doc, const wits_schema *keys)
{
    wt_check(&b->cook->context, &b->cook->references, doc, &(wits_schema){.form = WITS_FORM_RECORD, .inner = keys});
}

static wt_amount amount_in(wt_builder *b, const wt_doc *map, const char *key, float otherwise)
{
    wt_view view = b->view;
    view.counts_truth = true;
    return wt_compile_amount(b->cook, &view, wt_doc_get(map, key), otherwise);
}

static void compile_curve(wt_builder *b, const wt_doc *curve, wt_consideration *c)
{
    static const wits_schema height = {.form = WITS_FORM_NUMBER};
    static const wits_schema heights = {.form = WITS_FORM_LIST, .inner = &height};
    static const wits_schema named = {.form = WITS_FORM_CHOICE, .among = "linear|square|cube|root|smooth|bell|step"};
    wt_doc copy = *curve;
    wt_check(&b->cook->context, &b->cook->references, &copy, curve->kind == WT_DOC_LIST ? &heights : &named);
    c->curve = curve->kind == WT_DOC_LIST ? WT_CURVE_POINTS : (uint32_t)copy.number;
    c->points = (wt_range){b->cook->tables.count.curve_points, curve->kind == WT_DOC_LIST ? curve->count : 0};
    for (uint32_t i = 0; i < c->points.count; i++)
        wt_append_records(b->cook, WT_TABLE_curve_points,
                          &(float){copy.items[i]->bad ? 0 : (float)copy.items[i]->number}, 1);
    if (curve->kind == WT_DOC_LIST && curve->count < 2)
        wt_error(&b->cook->context, curve->at, WITS_DIAGNOSTIC_MISSING, "a curve needs at least two heights");
}

wt_consideration wt_compile_consideration(wt_builder *b, wt_doc *doc)
{
    const bool is_long = doc->kind == WT_DOC_MAP;
    if (is_long)
        check_record(b, doc, wt_consideration_keys);
    const wt_doc *keys = is_long ? doc : NULL;
    const wt_doc *input = is_long ? wt_doc_get(doc, "input") : doc;
    wt_view view = b->view;
    view.counts_truth = true;
    wt_consideration c = {.curve = is_long ? WT_CURVE_LINEAR : WT_CURVE_RAW,
                          .name = wt_intern_name(b->cook, doc->key, doc->key_at)};
    c.from = amount_in(b, keys, "from", 0);
    c.to = amount_in(b, keys, "to", 1);
    c.low = amount_in(b, keys, "low", 0);
    c.high = amount_in(b, keys, "high", 1);
    c.input = input ? wt_compile_expression(b->cook, &view, input, WITS_TYPE_NUMBER, NULL) : 0;
    if (wt_doc_get(keys, "curve"))
        compile_curve(b, wt_doc_get(keys, "curve"), &c);
    if (c.from.expression == WT_NONE && c.to.expression == WT_NONE && c.from.constant == c.to.constant)
        wt_error(&b->cook->context, doc->at, WITS_DIAGNOSTIC_RANGE,
                 "'from' and 'to' are the same; for a threshold, use 'curve: step' and put it in 'to'");
    return c;
}

/* A checked copy of the entries that make a step an option. */
static wt_doc own_keys(wt_builder *b, const wt_doc *item)
{
    wt_doc own = {.kind = WT_DOC_MAP, .at = item->at, .key_at = item->at};
    for (uint32_t i = 0; item->kind == WT_DOC_MAP && i < item->count; i++)
        if (wt_schema_key(wt_option_keys, item->items[i]->key))
            wt_doc_append(&b->cook->context, &own, item->items[i]);
    check_record(b, &own, wt_option_keys);
    return own;
}

static wt_option compile_option(wt_builder *b, const wt_doc *item, wt_branch *node)
{
    static const char *const taken[] = {"for_each", "score", "consider", "combine", "rank", "emergency", "pick", NULL};
    const wt_macros *outer = b->view.macros;
    const wt_doc own = own_keys(b, item);
    wt_option option = {(wt_doc_number(wt_doc_get(&own, "pick"), 0) != 0 ? WT_DRAWS : 0u) |
                            (wt_doc_number(wt_doc_get(&own, "emergency"), 0) != 0 ? WT_URGENT : 0u),
                        (uint32_t)wt_doc_number(wt_doc_get(&own, "combine"), WT_COMBINE_PRODUCT)};
    option.rank = amount_in(b, &own, "rank", 0);
    option.subjects = wt_compile_subjects(b, wt_doc_get(&own, "for_each"));
    option.base = amount_in(b, &own, "score", option.combine == WT_COMBINE_SUM ? 0 : 1);
    const wt_doc *table = wt_doc_get(&own, "consider");
    option.considerations = (wt_range){b->cook->tables.count.considerations, wt_doc_count(table)};
    for (uint32_t i = 0; i < wt_doc_count(table); i++)
        wt_append_records(b->cook, WT_TABLE_considerations,
                          (wt_consideration[]){wt_compile_consideration(b, table->items[i])}, 1);
    wt_branch *body = wt_build_with(b, item, taken, NULL);
    const wt_branch *core = body;
    while (core->node.name == 0 && core->children.count == 1)
        core = core->children.items[0];
    option.name = wt_intern_name(b->cook, core->label, core->at);
    wt_branch_add(b, node, body);
    b->view.macros = outer;
    return option;
}

wt_branch *wt_build_utility(wt_builder *b, const wt_phrase *phrase)
{
    wt_doc settings =
        phrase->object && phrase->object->kind == WT_DOC_MAP ? *phrase->object : (wt_doc){.kind = WT_DOC_EMPTY};
    if (settings.kind == WT_DOC_MAP)
        check_record(b, &settings, wt_utility_keys);
    const wt_doc *list = settings.kind == WT_DOC_MAP ? wt_doc_entry(&settings, "options") : phrase->object;
    if (!list || list->kind != WT_DOC_LIST || list->count == 0) {
        if (list || settings.kind != WT_DOC_MAP)
            wt_error(&b->cook->context, phrase->at, WITS_DIAGNOSTIC_MISSING,
                     "'utility' needs a list of one or more options");
        return wt_branch_faulty(b, phrase->at);
    }
    wt_branch *node = wt_branch_new(b, WT_NODE_utility, "utility", phrase->at);
    wt_option *options = wt_new(&b->cook->context, list->count, sizeof *options);
    wt_utility utility = {wt_doc_number(wt_doc_get(&settings, "choose"), 0) != 0 ? WT_DRAWS : 0u};
    for (uint32_t i = 0; i < list->count; i++) {
        options[i] = compile_option(b, list->items[i], node);
        utility.flags |= options[i].flags & WT_URGENT;
    }
    static const char *const amounts[] = {"cutoff", "persistence", "reconsider"};
    for (int i = 0; i < 3; i++)
        wt_check_literal(b->cook, wt_doc_get(&settings, amounts[i]), amounts[i], 0, (double)WT_MAX_NUMBER);
    utility.options = wt_append_records(b->cook, WT_TABLE_options, options, list->count);
    utility.cutoff = amount_in(b, &settings, "cutoff", 0);
    utility.persistence = amount_in(b, &settings, "persistence", 0);
    utility.reconsider = amount_in(b, &settings, "reconsider", WITS_AUTO);
    node->node.link = wt_append_records(b->cook, WT_TABLE_utilities, &utility, 1).first;
    return node;
}
