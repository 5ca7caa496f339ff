/* The game's own sections, as a tree of items. */
#include "compile/expression.h"

static wits_value guess_value(wt_cook *cook, const wt_doc *doc)
{
    double parts[3];
    bool truth;
    if (doc->kind == WT_DOC_SCALAR && wt_read_bool(doc->text, &truth))
        return wits_bool_value(truth);
    if (doc->kind == WT_DOC_SCALAR && wt_read_number(doc->text, true, parts) && parts[0] >= -WT_MAX_WRITTEN &&
        parts[0] <= WT_MAX_WRITTEN)
        return wits_number_value((float)parts[0]);
    if (doc->kind == WT_DOC_SCALAR)
        return (wits_value){.as.name = wt_intern_name(cook, doc->text, doc->at), WITS_TYPE_NAME};
    bool is_point = doc->kind == WT_DOC_LIST && doc->count == 3;
    for (uint32_t i = 0; is_point && i < 3; i++)
        is_point = wt_read_number(doc->items[i]->text, false, &parts[i]) && parts[i] >= -1e7 && parts[i] <= 1e7;
    return is_point ? wits_place_value((wits_vec3){(float)parts[0], (float)parts[1], (float)parts[2]}, 0)
                    : (wits_value){0};
}

static wits_value value_of(wt_cook *cook, const wt_doc *doc, uint32_t form)
{
    switch (form) {
    case WITS_FORM_BOOL:
        return wits_bool_value(doc->number != 0);
    case WITS_FORM_NUMBER:
    case WITS_FORM_INTEGER:
    case WITS_FORM_SECONDS:
    case WITS_FORM_CHOICE:
        return wits_number_value((float)doc->number);
    case WITS_FORM_NAME:
        return (wits_value){.as.name = wt_intern_name(cook, doc->text, doc->at), WITS_TYPE_NAME};
    case WITS_FORM_POINT:
        return wits_place_value(wt_doc_point(doc), 0);
    case WITS_FORM_ANY:
        return guess_value(cook, doc);
    default:
        return (wits_value){0};
    }
}

static uint32_t compile(wt_cook *cook, const wt_doc *doc, uint32_t flags, uint32_t type, const char *among)
{
    const wt_view view = {.has_self = (flags & WITS_SCHEMA_SELF) != 0,
                          .has_other = (flags & WITS_SCHEMA_OTHER) != 0,
                          .by_name = true,
                          .omniscient = true};
    return wt_compile_expression(cook, &view, doc, type, among);
}

static uint32_t compile_assignment(wt_cook *cook, const wt_doc *doc, uint32_t flags)
{
    const wt_variable *key = wt_find_variable(&cook->facts, doc->key);
    for (uint32_t i = 0; !key && i < cook->kinds.count; i++)
        key = wt_find_variable(&cook->kinds.items[i].variables, doc->key);
    return key ? compile(cook, doc, flags, key->type, key->among) : WT_NONE;
}

static void store(wt_cook *cook, uint32_t index, const wt_doc *doc, const wits_schema *schema);

static wt_range store_children(wt_cook *cook, const wt_doc *doc, const wits_schema *schema)
{
    static const wits_schema word = {.form = WITS_FORM_NAME};
    static const wits_schema text = {.form = WITS_FORM_TEXT};
    uint32_t form = schema ? schema->form : WITS_FORM_ANY;
    wt_range children = {cook->tables.count.items, doc->count};
    WT_ADD(cook, items, doc->count);
    for (uint32_t i = 0; i < doc->count; i++) {
        const wt_doc *child = doc->items[i];
        store(cook, children.first + i, child,
              form == WITS_FORM_RECORD                            ? wt_schema_key(schema->inner, child->key)
              : form == WITS_FORM_LIST || form == WITS_FORM_TABLE ? schema->inner
              : form == WITS_FORM_CHOICE                          ? &word
              : form == WITS_FORM_SETTINGS                        ? &text
                                                                  : NULL);
        if (form == WITS_FORM_SETTINGS && !child->bad) {
            uint32_t expression = compile_assignment(cook, child, schema->flags);
            cook->tables.items[children.first + i].expression = expression;
        }
    }
    return children;
}

static void store(wt_cook *cook, uint32_t index, const wt_doc *doc, const wits_schema *schema)
{
    if (doc->bad)
        return;
    uint32_t form = schema ? schema->form : WITS_FORM_ANY;
    wits_value value = value_of(cook, doc, form);
    wt_item item = {{doc->key ? wt_intern_name(cook, doc->key, doc->key_at) : 0, value.type, {0}},
                    .expression = WT_NONE,
                    .line = doc->at.line,
                    .column = doc->at.column};
    memcpy(item.setting.value, &value.as, wt_type_words(value.type) * sizeof *item.setting.value);
    item.text = wt_intern_text(cook, doc->text);
    item.file = wt_intern_text(cook, doc->at.file);
    if (form == WITS_FORM_CONDITION || form == WITS_FORM_FORMULA)
        item.expression =
            compile(cook, doc, schema->flags, form == WITS_FORM_CONDITION ? WITS_TYPE_BOOL : WITS_TYPE_NUMBER, NULL);
    item.children = store_children(cook, doc, schema);
    cook->tables.items[index] = item;
}

void wt_compile_game_data(wt_cook *cook, const wits_schema *keys)
{
    wt_doc *root = wt_doc_new(&cook->context, WT_DOC_MAP, cook->root->at, "");
    for (uint32_t i = 0; i < cook->root->count; i++) {
        wt_doc *entry = cook->root->items[i];
        if (!entry->bad && (wt_schema_key(cook->def.schema, entry->key) || strcmp(entry->key, "game") == 0 ||
                            strcmp(entry->key, "description") == 0))
            wt_doc_append(&cook->context, root, entry);
    }
    WT_ADD(cook, items, 1);
    store(cook, WITS_DATA_ROOT, root, &(wits_schema){.form = WITS_FORM_RECORD, .inner = keys});
}
