/* Declarations of values, and the plain values that the data gives them. */
#include "compile/cook.h"
#include "core/maths.h"
#include "wits/spelling.h"

static const char *name_at(const void *items, uint32_t position)
{
    return ((const wt_variable *)items)[position].name;
}

void wt_add_variable(wt_context *context, wt_variables *variables, wt_variable variable)
{
    *(wt_variable *)WT_APPEND(context, *variables) = variable;
    wt_index_names(context, &variables->names, variables->items, variables->count, name_at);
}

wt_variable *wt_find_variable(const wt_variables *variables, const char *name)
{
    const uint32_t position = wt_find_name(variables->names, variables->items, variables->count, name_at, name);
    return position != WT_NONE ? &variables->items[position] : NULL;
}

static uint32_t type_called(const wt_doc *doc)
{
    for (uint32_t type = WITS_TYPE_BOOL; !doc->quoted && type < WT_TYPE_COUNT; type++)
        if (strcmp(doc->text, wt_type_text(type)) == 0)
            return type;
    return WITS_TYPE_NONE;
}

/* Any other word is a name, so a slip in a type's name would otherwise pass as one. */
static const char *type_meant(const wt_doc *doc)
{
    static const char *const synonyms[][2] = {{"float", "number"},  {"int", "number"},    {"integer", "number"},
                                              {"double", "number"}, {"boolean", "bool"},  {"string", "name"},
                                              {"vec3", "vector"},   {"position", "place"}};
    for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++)
        if (strcmp(doc->text, synonyms[i][0]) == 0)
            return synonyms[i][1];
    wits_nearest nearest = {doc->text, NULL, 0};
    for (uint32_t type = WITS_TYPE_BOOL; type < WT_TYPE_COUNT; type++)
        wits_nearest_offer(&nearest, wt_type_text(type));
    /* A different first letter, as in "game" or "cool", is more likely a word of its own. */
    return nearest.distance <= 1 && nearest.best && (doc->text[0] | 0x20) == nearest.best[0] ? nearest.best : NULL;
}

static uint32_t type_of_value(wt_cook *cook, const wt_doc *doc)
{
    double number;
    bool truth;
    if (doc->kind == WT_DOC_LIST)
        return WITS_TYPE_PLACE;
    if (doc->kind != WT_DOC_SCALAR) {
        wt_error(&cook->context, doc->at, WITS_DIAGNOSTIC_MISSING, "'%s' needs a value or a type", doc->key);
        return WT_UNKNOWN_TYPE;
    }
    if (wt_read_bool(doc->text, &truth))
        return WITS_TYPE_BOOL;
    return wt_scan_number(doc->text, false, &number) > 0 ? WITS_TYPE_NUMBER : WITS_TYPE_NAME;
}

static bool is_misspelt_type(wt_cook *cook, const wt_doc *doc)
{
    const char *meant = doc->quoted ? NULL : type_meant(doc);
    if (meant)
        wt_error(&cook->context, doc->at, WITS_DIAGNOSTIC_NAME,
                 "unknown type '%s'; did you mean '%s'? If it is a name, put it in quotes", doc->text, meant);
    return meant != NULL;
}

static uint32_t read_long_form(wt_cook *cook, wt_doc *entry, const wits_schema *keys, wt_variable *v)
{
    wt_check(&cook->context, &cook->references, entry, &(wits_schema){.form = WITS_FORM_RECORD, .inner = keys});
    const wt_doc *type = wt_doc_entry(entry, "type");
    v->value = wt_doc_get(entry, "default") ? wt_doc_get(entry, "default") : v->value;
    v->low = wt_doc_get(entry, "min") ? wt_doc_get(entry, "min")->number : v->low;
    v->high = wt_doc_get(entry, "max") ? wt_doc_get(entry, "max")->number : v->high;
    v->unit = wt_doc_get(entry, "unit") ? wt_doc_get(entry, "unit")->text : v->unit;
    v->description = wt_doc_get(entry, "description") ? wt_doc_get(entry, "description")->text : v->description;
    v->is_external = wt_doc_number(wt_doc_get(entry, "external"), v->is_external) != 0;
    v->known = (wt_known)wt_doc_number(wt_doc_get(entry, "known"), WT_KNOWN_SELF);
    v->computed = wt_doc_number(wt_doc_get(entry, "computed"), 0) != 0;
    if (type)
        return type->bad ? WT_UNKNOWN_TYPE : WITS_TYPE_BOOL + (uint32_t)type->number;
    return v->type != WITS_TYPE_NONE ? v->type : type_of_value(cook, v->value ? v->value : entry);
}

wt_variable wt_declare(wt_cook *cook, wt_doc *entry, const wits_schema *keys, const wt_variable *inherited)
{
    wt_variable v = {.name = entry->key, .low = -WT_MAX_WRITTEN, .high = WT_MAX_WRITTEN};
    if (inherited)
        v = *inherited;
    v.at = entry->key_at;
    if (!wt_is_identifier(entry->key))
        wt_error(&cook->context, entry->key_at, WITS_DIAGNOSTIC_SYNTAX,
                 "'%.60s' cannot be used in expressions; a name is letters, digits and _, and starts with no digit",
                 entry->key);
    if (entry->bad) {
        v.type = WT_UNKNOWN_TYPE;
    } else if (entry->kind == WT_DOC_MAP) {
        v.type = read_long_form(cook, entry, keys, &v);
    } else if (type_called(entry) != WITS_TYPE_NONE) {
        v.type = type_called(entry);
        v.value = NULL;
    } else {
        v.value = entry;
        v.type = inherited ? v.type : type_of_value(cook, entry);
        if (!inherited && v.type == WITS_TYPE_NAME && is_misspelt_type(cook, entry))
            v.type = WT_UNKNOWN_TYPE;
    }
    if (inherited && v.type != inherited->type && v.type != WT_UNKNOWN_TYPE && inherited->type != WT_UNKNOWN_TYPE) {
        wt_error(&cook->context, entry->at, WITS_DIAGNOSTIC_TYPE, "'%s' is inherited as a %s", v.name,
                 wt_type_text(inherited->type));
        v.type = WT_UNKNOWN_TYPE;
    }
    return v;
}

void wt_check_literal(wt_cook *cook, const wt_doc *doc, const char *name, double low, double high)
{
    double number;
    if (!doc || doc->bad || doc->kind != WT_DOC_SCALAR || !wt_read_number(doc->text, true, &number) ||
        fabs(number) > WT_MAX_WRITTEN || (number >= low && number <= high))
        return;
    wt_error(&cook->context, doc->at, WITS_DIAGNOSTIC_RANGE, "%s is out of range; '%s' is at %s %g", doc->text, name,
             number < low ? "least" : "most", number < low ? low : high);
}

wt_setting wt_read_setting(wt_cook *cook, const wt_variable *variable, const wt_doc *doc)
{
    uint32_t type = variable->type == WT_UNKNOWN_TYPE ? WITS_TYPE_NONE : variable->type;
    wits_payload value = wt_empty(type);
    bool none = !doc || doc->bad || (!doc->quoted && strcmp(doc->text, "none") == 0 && type >= WITS_TYPE_PLACE);
    if (!none && type != WITS_TYPE_NONE) {
        wt_doc copy = *doc;
        copy.key = variable->name;
        double unused;
        bool is_time = wt_read_number(doc->text, true, &unused) && !wt_read_number(doc->text, false, &unused);
        wits_schema schema = {
            .form = WITS_FORM_POINT, .among = variable->among, .low = variable->low, .high = variable->high};
        schema.form = type == WITS_TYPE_BOOL     ? WITS_FORM_BOOL
                      : type == WITS_TYPE_NUMBER ? (is_time ? WITS_FORM_SECONDS : WITS_FORM_NUMBER)
                      : type == WITS_TYPE_NAME   ? WITS_FORM_NAME
                                                 : WITS_FORM_POINT;
        if (type == WITS_TYPE_ENTITY)
            wt_error(&cook->context, doc->at, WITS_DIAGNOSTIC_TYPE,
                     "'%s' is an entity, so the data can set it only to none", variable->name);
        else if (wt_typography_advice(doc->text))
            wt_error(&cook->context, doc->at, WITS_DIAGNOSTIC_SYNTAX, "%s", wt_typography_advice(doc->text));
        else
            wt_check(&cook->context, &cook->references, &copy, &schema);
        if (type == WITS_TYPE_NAME)
            value.name = wt_intern_name(cook, doc->text, doc->at);
        else if (type <= WITS_TYPE_NUMBER && !copy.bad)
            value.number = (float)copy.number;
        else if (type != WITS_TYPE_ENTITY && !copy.bad)
            value.place = (wits_place){wt_doc_point(&copy), 0};
    }
    wt_setting setting = {wt_intern_name(cook, variable->name, variable->at), type, {0}};
    memcpy(setting.value, &value, wt_type_words(type) * sizeof *setting.value);
    return setting;
}
