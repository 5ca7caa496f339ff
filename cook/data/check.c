#include "data/check.h"

#include "core/maths.h"

#include <string.h>

typedef struct checker {
    wt_context *context;
    wt_references *references;
} checker;

void wt_refer(wt_context *context, wt_references *references, const char *set, const char *name, wt_source at)
{
    *(wt_reference *)WT_APPEND(context, *references) = (wt_reference){set, name, at};
}

const wits_schema *wt_schema_key(const wits_schema *keys, const char *name)
{
    for (; keys && keys->name; keys++)
        if (strcmp(keys->name, name) == 0)
            return keys;
    return NULL;
}

const char *wt_unknown_key(wt_context *context, const wt_doc *entry, const char *what, const wt_names *valid)
{
    double unused;
    if (entry->kind == WT_DOC_EMPTY && wt_read_number(entry->key, true, &unused))
        wt_error(context, entry->key_at, WITS_DIAGNOSTIC_SYNTAX, "a stray '%s'; a decimal needs a point, not a comma",
                 entry->key);
    else if (entry->kind == WT_DOC_EMPTY && strchr(entry->key, ')'))
        wt_error(context, entry->key_at, WITS_DIAGNOSTIC_SYNTAX,
                 "inside { } or [ ], put quotes round an expression that has a comma");
    else if (entry->kind == WT_DOC_EMPTY && strchr(entry->key, ':'))
        wt_error(context, entry->key_at, WITS_DIAGNOSTIC_SYNTAX, "'%.60s' needs a space after its colon", entry->key);
    else
        return wt_unknown(context, entry->key_at, WITS_DIAGNOSTIC_KEY, what, entry->key, valid);
    return NULL;
}

static bool expected(const checker *c, wt_doc *doc, const char *what)
{
    bool comma =
        doc->kind == WT_DOC_SCALAR && strchr(doc->text, ',') && doc->text[strspn(doc->text, "-+0123456789,")] == 0;
    wt_error(c->context, doc->at, WITS_DIAGNOSTIC_TYPE, "expected %s%s%s%s, not %s%s", what, doc->key ? " for '" : "",
             doc->key ? doc->key : "", doc->key ? "'" : "", wt_doc_describe(c->context, doc),
             comma ? "; a decimal needs a point, and a list needs [ ]" : "");
    doc->bad = true;
    return false;
}

static bool check_number(const checker *c, wt_doc *doc, const wits_schema *schema)
{
    bool whole = schema->form == WITS_FORM_INTEGER;
    bool seconds = schema->form == WITS_FORM_SECONDS;
    if (doc->kind != WT_DOC_SCALAR || !wt_read_number(doc->text, seconds, &doc->number) ||
        (whole && doc->number != floor(doc->number)))
        return expected(c, doc, whole ? "a whole number" : seconds ? "a time such as 2, 0.5s or 300ms" : "a number");
    bool bounded = schema->low < schema->high;
    double low = bounded ? schema->low : seconds ? 0 : -(double)WT_MAX_COORDINATE;
    double high = bounded ? schema->high : (double)WT_MAX_COORDINATE;
    doc->bad = doc->number < low || doc->number > high;
    if (doc->bad)
        wt_error(c->context, doc->at, WITS_DIAGNOSTIC_RANGE, "%s is out of range; %s goes from %g to %g", doc->text,
                 doc->key ? wt_format(c->context, "'%s'", doc->key) : "it", low, high);
    return !doc->bad;
}

static void check_point(const checker *c, wt_doc *doc)
{
    if (doc->kind != WT_DOC_LIST || doc->count != 3) {
        expected(c, doc, "a point [x, y, z]");
        return;
    }
    for (uint32_t i = 0; i < 3; i++)
        doc->bad |= !check_number(c, doc->items[i], &(wits_schema){.form = WITS_FORM_NUMBER});
}

static wt_names split(wt_context *context, const char *text, const char *separators)
{
    wt_names parts = {0};
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        wt_names_add(context, &parts, wt_copy_text(context, text, length));
        text += length;
    }
    return parts;
}

/* The position of the first word that a phrase does not allow; the number of words if it allows all. */
static uint32_t first_misfit(const wt_names *words, const wt_names *phrase)
{
    uint32_t i = 0;
    while (i < words->count && i < phrase->count &&
           (phrase->items[i][0] == '<' || strcmp(phrase->items[i], words->items[i]) == 0))
        i++;
    return i;
}

static wt_source place_of_word(const wt_doc *doc, const wt_names *words, uint32_t index)
{
    wt_source at = doc->at;
    const char *text = doc->text + strspn(doc->text, " ");
    for (uint32_t i = 0; i < index; i++) {
        text += strlen(words->items[i]);
        text += strspn(text, " ");
    }
    at.column += doc->one_line ? (uint32_t)(text - doc->text) + doc->quoted : 0;
    return at;
}

static void accept_phrase(const checker *c, wt_doc *doc, const wt_names *words, const wt_names *phrase)
{
    for (uint32_t i = 0; i < words->count; i++) {
        wt_source at = place_of_word(doc, words, i);
        const char *slot = phrase->items[i];
        if (slot[0] == '<')
            wt_refer(c->context, c->references, wt_copy_text(c->context, slot + 1, strlen(slot) - 2), words->items[i],
                     at);
        wt_doc_append(c->context, doc, wt_doc_new(c->context, WT_DOC_SCALAR, at, words->items[i]));
    }
}

static void check_choice(const checker *c, wt_doc *doc, const wits_schema *schema)
{
    wt_names phrases = split(c->context, schema->among ? schema->among : "", "|");
    wt_names words = split(c->context, doc->text, " ");
    wt_names fitting = {0}; /* the words that could stand where the best phrases fail */
    uint32_t farthest = 0;
    for (uint32_t i = 0; i < phrases.count; i++) {
        wt_names phrase = split(c->context, phrases.items[i], " ");
        uint32_t misfit = first_misfit(&words, &phrase);
        if (misfit == words.count && misfit == phrase.count) {
            doc->number = i;
            doc->count = 0;
            accept_phrase(c, doc, &words, &phrase);
            return;
        }
        fitting.count = misfit > farthest ? 0 : fitting.count;
        farthest = misfit > farthest ? misfit : farthest;
        if (misfit == farthest && misfit < phrase.count && misfit < words.count)
            wt_names_add(c->context, &fitting, phrase.items[misfit]);
    }
    doc->bad = true;
    if (fitting.count > 0 && farthest < words.count)
        wt_unknown(c->context, place_of_word(doc, &words, farthest), WITS_DIAGNOSTIC_NAME,
                   doc->key && words.count == 1 ? doc->key : "word", words.items[farthest], &fitting);
    else
        expected(c, doc, wt_format(c->context, "one of %s", schema->among));
}

static void check_presence(const checker *c, wt_doc *doc, const wits_schema *keys)
{
    const char *options = NULL;
    const wt_doc *chosen = NULL;
    for (const wits_schema *key = keys; key && key->name; key++) {
        const wt_doc *entry = wt_doc_entry(doc, key->name);
        if ((key->flags & WITS_SCHEMA_REQUIRED) && !entry)
            wt_error(c->context, doc->key_at, WITS_DIAGNOSTIC_MISSING, "this needs '%s': %s", key->name,
                     key->help ? key->help : "");
        if (!(key->flags & WITS_SCHEMA_ONE_OF))
            continue;
        options = options ? wt_format(c->context, "%s, %s", options, key->name) : key->name;
        if (entry && chosen)
            wt_error(c->context, entry->key_at, WITS_DIAGNOSTIC_KEY,
                     "'%s' cannot stand beside '%s'; make it an item of its own", key->name, chosen->key);
        chosen = entry ? entry : chosen;
    }
    if (options && !chosen)
        wt_error(c->context, doc->at, WITS_DIAGNOSTIC_MISSING, "this needs one of %s", options);
}

static void check_record(const checker *c, wt_doc *doc, const wits_schema *keys)
{
    for (uint32_t i = 0; i < doc->count; i++) {
        wt_doc *entry = doc->items[i];
        if (!wt_schema_key(keys, entry->key)) {
            wt_names valid = {0};
            for (const wits_schema *key = keys; key && key->name; key++)
                wt_names_add(c->context, &valid, key->name);
            const char *meant = wt_unknown_key(c->context, entry, "key", &valid);
            entry->bad |= !meant || wt_doc_entry(doc, meant);
            entry->key = entry->bad ? entry->key : meant;
            doc->keys = entry->bad ? doc->keys : NULL;
        }
        wt_check(c->context, c->references, entry, wt_schema_key(keys, entry->key));
    }
    check_presence(c, doc, keys);
}

/* Where a record is one of several kinds of record, a kind's name may stand alone. */
static void unfold_word(const checker *c, wt_doc *doc, const wits_schema *keys)
{
    if (doc->kind != WT_DOC_SCALAR || !keys || keys->form != WITS_FORM_RECORD || !(keys->flags & WITS_SCHEMA_ONE_OF))
        return;
    wt_doc *entry = wt_doc_new(c->context, WT_DOC_EMPTY, doc->at, "");
    entry->key = doc->text;
    entry->key_at = doc->at;
    doc->kind = WT_DOC_MAP;
    doc->text = "";
    wt_doc_append(c->context, doc, entry);
}

static void check_collection(const checker *c, wt_doc *doc, const wits_schema *schema)
{
    if (schema->form == WITS_FORM_RECORD)
        unfold_word(c, doc, schema->inner);
    wt_doc_kind kind = schema->form == WITS_FORM_LIST ? WT_DOC_LIST : WT_DOC_MAP;
    if (doc->kind == WT_DOC_EMPTY)
        doc->kind = kind;
    if (doc->kind != kind && kind == WT_DOC_LIST) {
        wt_doc *item = wt_new(c->context, 1, sizeof *item);
        *item = *doc;
        *doc = (wt_doc){.kind = kind, .at = doc->at, .text = "", .key = doc->key, .key_at = doc->key_at};
        item->key = NULL;
        wt_doc_append(c->context, doc, item);
    }
    if (doc->kind != kind) {
        expected(c, doc, "a map");
    } else if (schema->form == WITS_FORM_RECORD) {
        check_record(c, doc, schema->inner);
    } else {
        for (uint32_t i = 0; i < doc->count; i++) {
            if (kind == WT_DOC_MAP && schema->among)
                wt_refer(c->context, c->references, schema->among, doc->items[i]->key, doc->items[i]->key_at);
            wt_check(c->context, c->references, doc->items[i], schema->inner);
        }
    }
}

void wt_check(wt_context *context, wt_references *references, wt_doc *doc, const wits_schema *schema)
{
    const checker c = {context, references};
    bool truth = false;
    switch (schema && !doc->bad ? schema->form : WITS_FORM_ANY) {
    case WITS_FORM_BOOL:
        if (!wt_read_bool(doc->text, &truth))
            expected(&c, doc, "true or false");
        doc->number = truth;
        break;
    case WITS_FORM_NUMBER:
    case WITS_FORM_INTEGER:
    case WITS_FORM_SECONDS:
        check_number(&c, doc, schema);
        break;
    case WITS_FORM_TEXT:
    case WITS_FORM_CONDITION:
    case WITS_FORM_FORMULA:
        if (doc->kind != WT_DOC_SCALAR)
            expected(&c, doc, schema->form == WITS_FORM_TEXT ? "text" : "an expression");
        break;
    case WITS_FORM_NAME:
        if (doc->kind != WT_DOC_SCALAR)
            expected(&c, doc, "a name");
        else if (schema->among)
            wt_refer(context, references, schema->among, doc->text, doc->at);
        break;
    case WITS_FORM_CHOICE:
        if (doc->kind != WT_DOC_SCALAR)
            expected(&c, doc, wt_format(context, "one of %s", schema->among));
        else
            check_choice(&c, doc, schema);
        break;
    case WITS_FORM_POINT:
        check_point(&c, doc);
        break;
    case WITS_FORM_RECORD:
    case WITS_FORM_LIST:
    case WITS_FORM_TABLE:
    case WITS_FORM_SETTINGS:
        check_collection(&c, doc, schema);
        break;
    default:
        break;
    }
}
