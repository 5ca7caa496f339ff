/* Builds a document from libyaml's events, with anchors, merge keys and limits. */
#include "core/hash.h"
#include "data/document.h"

#include <string.h>
#include <yaml.h>

enum {
    MOST_DEPTH = 100,
    MOST_DIRECTIVES = 1000,
    MOST_VALUES = 1000000 /* in all files, with those that aliases add */
};

typedef struct reader {
    wt_context *context;
    const char *file, *bytes;
    size_t size;
    yaml_parser_t parser;
    yaml_event_t event;
    wt_doc anchors; /* a map from each anchor's name to a list of its latest value */
    bool failed;
} reader;

static wt_source place_of(const reader *r, yaml_mark_t mark)
{
    return (wt_source){r->file, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static wt_source place_of_byte(const reader *r, size_t offset)
{
    wt_source at = {r->file, 1, 1};
    for (size_t i = 0; i < offset && i < r->size; i++) {
        at.line += r->bytes[i] == '\n';
        at.column = r->bytes[i] == '\n' ? 1 : at.column + 1;
    }
    return at;
}

static bool line_starts_with(const reader *r, uint32_t line, char first)
{
    size_t i = 0;
    for (; i < r->size && line > 1; i++)
        line -= r->bytes[i] == '\n';
    while (i < r->size && r->bytes[i] == ' ')
        i++;
    return i < r->size && r->bytes[i] == first;
}

/* The line of the first non-breaking space that stands where YAML needs a plain one, or 0. */
static uint32_t line_of_false_space(const reader *r)
{
    for (size_t i = 1; i + 1 < r->size; i++)
        if (memcmp(r->bytes + i, "\xc2\xa0", 2) == 0 && strchr(":-\n ", r->bytes[i - 1]))
            return place_of_byte(r, i).line;
    return 0;
}

static void report_syntax(reader *r)
{
    const yaml_parser_t *p = &r->parser;
    const char *problem = p->problem;
    if (p->error == YAML_MEMORY_ERROR || !problem)
        longjmp(r->context->out_of_memory, 1);
    if (p->error == YAML_READER_ERROR) {
        wt_error(r->context, place_of_byte(r, p->problem_offset), WITS_DIAGNOSTIC_SYNTAX,
                 "%s; save the file as UTF-8 text", problem);
        return;
    }
    wt_source at = place_of(r, p->problem_mark);
    const char *hint = "";
    uint32_t false_space = line_of_false_space(r);
    if (line_starts_with(r, at.line, '\t'))
        hint = "; indent with spaces, since YAML allows no tabs there";
    else if (line_starts_with(r, at.line, '`'))
        hint = "; remove the Markdown fence round the data";
    else if (strstr(problem, "escape character") || strstr(problem, "hexdecimal"))
        hint = WT_BACKSLASH_ADVICE;
    else if (false_space > 0 && false_space <= at.line)
        hint = wt_format(r->context, "; line %u has a non-breaking space where YAML needs a plain one", false_space);
    else if (p->context && strstr(p->context, "flow"))
        hint = wt_format(r->context,
                         "; the bracket at line %u, column %u may be unclosed, or an expression in it may need quotes",
                         (uint32_t)p->context_mark.line + 1, (uint32_t)p->context_mark.column + 1);
    else if (strstr(problem, "mapping values") || strstr(problem, "expected key") || strstr(problem, "expected '-'"))
        hint = "; check the indentation here, and put quotes round text that has a colon or starts with a quote";
    wt_error(r->context, at, WITS_DIAGNOSTIC_SYNTAX, "%s%s", problem, hint);
}

static yaml_event_type_t advance(reader *r)
{
    yaml_event_delete(&r->event);
    if (!r->failed && !yaml_parser_parse(&r->parser, &r->event)) {
        report_syntax(r);
        r->failed = true;
    }
    return r->failed ? YAML_NO_EVENT : r->event.type;
}

static wt_doc *give_up(reader *r, wt_source at, wits_diagnostic_code code, const char *message)
{
    if (!r->failed)
        wt_error(r->context, at, code, "%s", message);
    r->failed = true;
    return wt_doc_new(r->context, WT_DOC_EMPTY, at, "");
}

static wt_doc *copy(reader *r, const wt_doc *doc, wt_source alias, uint32_t depth)
{
    if (++r->context->values > MOST_VALUES || depth > MOST_DEPTH)
        return give_up(r, alias, WITS_DIAGNOSTIC_LIMIT, "aliases expand to over 1000000 values or 100 levels");
    wt_doc *twin = wt_doc_new(r->context, doc->kind, doc->at, doc->text);
    *twin = *doc;
    twin->items = NULL;
    twin->keys = NULL;
    twin->count = twin->capacity = 0;
    for (uint32_t i = 0; i < doc->count && !r->failed; i++)
        wt_doc_append(r->context, twin, copy(r, doc->items[i], alias, depth + 1));
    return twin;
}

static wt_doc *read_alias(reader *r, wt_source at, uint32_t depth)
{
    const char *name = (const char *)r->event.data.alias.anchor;
    const wt_doc *holder = wt_doc_entry(&r->anchors, name);
    if (holder)
        return copy(r, holder->items[0], at, depth);
    return give_up(r, at, WITS_DIAGNOSTIC_NAME,
                   wt_format(r->context, "no anchor called '%.60s' is complete before here", name));
}

static wt_doc *read_scalar(reader *r, wt_source at)
{
    const char *text = wt_copy_text(r->context, (const char *)r->event.data.scalar.value, r->event.data.scalar.length);
    yaml_scalar_style_t style = r->event.data.scalar.style;
    bool plain = style == YAML_PLAIN_SCALAR_STYLE;
    bool empty = plain && (!*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0);
    wt_doc *doc = wt_doc_new(r->context, empty ? WT_DOC_EMPTY : WT_DOC_SCALAR, at, empty ? "" : text);
    doc->quoted = style == YAML_SINGLE_QUOTED_SCALAR_STYLE || style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    doc->one_line = r->event.start_mark.line == r->event.end_mark.line;
    if (strlen(text) != r->event.data.scalar.length) {
        wt_error(r->context, at, WITS_DIAGNOSTIC_SYNTAX, "this text has a zero byte%s", WT_BACKSLASH_ADVICE);
        doc->bad = true;
    }
    return doc;
}

static void add_entry(reader *r, wt_doc *map, wt_doc *value, bool merged)
{
    const wt_doc *first = wt_doc_entry(map, value->key);
    if (!first) {
        wt_doc_append(r->context, map, value);
    } else if (!merged) {
        double unused;
        wt_error(r->context, value->key_at, WITS_DIAGNOSTIC_DUPLICATE,
                 "'%.80s' is given twice; the first is on line %u%s", value->key, first->key_at.line,
                 wt_read_number(value->key, false, &unused) ? "; a decimal needs a point, not a comma" : "");
    }
}

static void merge_into(reader *r, wt_doc *map, const wt_doc *source)
{
    if (source->kind != WT_DOC_LIST && source->kind != WT_DOC_MAP)
        wt_error(r->context, source->at, WITS_DIAGNOSTIC_TYPE, "<< takes a map, or a list of maps");
    for (uint32_t i = 0; i < source->count; i++) {
        if (source->kind == WT_DOC_LIST)
            merge_into(r, map, source->items[i]);
        else
            add_entry(r, map, source->items[i], true);
    }
}

static wt_doc *read_value(reader *r, uint32_t depth);

static wt_doc *read_map(reader *r, wt_source at, uint32_t depth)
{
    wt_doc *map = wt_doc_new(r->context, WT_DOC_MAP, at, "");
    wt_doc merges = {.kind = WT_DOC_LIST};
    while (advance(r) != YAML_MAPPING_END_EVENT && !r->failed) {
        const wt_doc *key = read_value(r, depth + 1);
        advance(r);
        wt_doc *value = read_value(r, depth + 1);
        value->key = key->text;
        value->key_at = key->at;
        if (value->kind == WT_DOC_EMPTY)
            value->at = key->at;
        if (key->kind != WT_DOC_SCALAR && !r->failed)
            wt_error(r->context, key->at, WITS_DIAGNOSTIC_TYPE, "a key must be a word, not %s",
                     wt_doc_describe(r->context, key));
        else if (!*key->text && !r->failed)
            wt_error(r->context, key->at, WITS_DIAGNOSTIC_TYPE, "a key cannot be empty");
        else if (strcmp(key->text, "<<") == 0 && !key->quoted)
            wt_doc_append(r->context, &merges, value);
        else if (!r->failed)
            add_entry(r, map, value, false);
    }
    if (!r->failed)
        merge_into(r, map, &merges);
    return map;
}

/* [0,2, 1] is three numbers, though its spacing says that two were meant. */
static void warn_of_decimal_comma(const reader *r, const wt_doc *list)
{
    uint32_t tight = 0;
    bool spaced = false;
    for (uint32_t i = 1; i < list->count; i++) {
        const wt_doc *a = list->items[i - 1], *b = list->items[i];
        const size_t length = strlen(a->text), sign = *a->text == '-';
        if (a->at.line != b->at.line || a->quoted || b->quoted || length == 0)
            continue;
        spaced |= b->at.column > a->at.column + length + 1;
        if (!tight && b->at.column == a->at.column + length + 1 && *b->text >= '0' && *b->text <= '9' &&
            !strchr(b->text, '.') && length > sign && sign + strspn(a->text + sign, "0123456789") == length)
            tight = i;
    }
    if (tight && spaced)
        wt_warning(r->context, list->items[tight - 1]->at, WITS_DIAGNOSTIC_SYNTAX,
                   "'%.20s,%.20s' is read as two numbers; a decimal needs a point, and two numbers a space between",
                   list->items[tight - 1]->text, list->items[tight]->text);
}

static wt_doc *read_list(reader *r, wt_source at, uint32_t depth)
{
    wt_doc *list = wt_doc_new(r->context, WT_DOC_LIST, at, "");
    while (advance(r) != YAML_SEQUENCE_END_EVENT && !r->failed) {
        wt_doc *item = read_value(r, depth + 1);
        item->key = NULL;
        wt_doc_append(r->context, list, item);
    }
    warn_of_decimal_comma(r, list);
    return list;
}

/* Reads the value that begins with the current event. */
static wt_doc *read_value(reader *r, uint32_t depth)
{
    const yaml_event_t *e = &r->event;
    wt_source at = place_of(r, e->start_mark);
    if (r->failed || depth > MOST_DEPTH)
        return give_up(r, at, WITS_DIAGNOSTIC_LIMIT, "the data is nested over 100 levels deep");
    if (++r->context->values > MOST_VALUES)
        return give_up(r, at, WITS_DIAGNOSTIC_LIMIT, "the data has over 1000000 keys and values");
    if (e->type == YAML_ALIAS_EVENT)
        return read_alias(r, at, depth);
    bool is_map = e->type == YAML_MAPPING_START_EVENT;
    bool is_scalar = e->type == YAML_SCALAR_EVENT;
    const char *anchor = (const char *)(is_scalar ? e->data.scalar.anchor
                                        : is_map  ? e->data.mapping_start.anchor
                                                  : e->data.sequence_start.anchor);
    anchor = anchor ? wt_copy_text(r->context, anchor, strlen(anchor)) : NULL;
    /* YAML would take the "!x" of "when: !x" as a tag and drop it, and the condition would be misread. */
    const yaml_char_t *tag = is_scalar ? e->data.scalar.tag
                             : is_map  ? e->data.mapping_start.tag
                                       : e->data.sequence_start.tag;
    const bool negated = tag && tag[0] == '!';
    if (negated)
        wt_error(r->context, at, WITS_DIAGNOSTIC_SYNTAX, "YAML reads a leading ! as a tag; write 'not' instead");
    wt_doc *doc = is_scalar ? read_scalar(r, at) : is_map ? read_map(r, at, depth) : read_list(r, at, depth);
    doc->bad |= negated;
    if (anchor) {
        wt_doc *holder = wt_doc_new(r->context, WT_DOC_LIST, at, "");
        holder->key = anchor;
        wt_doc_append(r->context, holder, doc);
        wt_doc_put(r->context, &r->anchors, holder);
    }
    return doc;
}

static void identify(wt_doc *doc, uint64_t path)
{
    doc->identity = (uint32_t)path;
    for (uint32_t i = 0; i < doc->count; i++)
        identify(doc->items[i], wt_mix(path, doc->kind == WT_DOC_MAP ? wits_name_of(doc->items[i]->key) : i));
}

/* libyaml compares each %TAG with all before it, and gives no event until it has read them all. The zero is UTF-16's.
 */
static void limit_directives(reader *r)
{
    uint32_t count = 0;
    for (size_t i = 1; i < r->size && !r->failed; i++)
        if (r->bytes[i] == '%' && strchr("\r\n", r->bytes[i - 1]) && ++count > MOST_DIRECTIVES)
            give_up(r, place_of_byte(r, i), WITS_DIAGNOSTIC_LIMIT, "there are over 1000 directives");
}

static wt_doc *read_stream(reader *r)
{
    wt_doc *root = wt_doc_new(r->context, WT_DOC_EMPTY, (wt_source){r->file, 1, 1}, "");
    limit_directives(r);
    advance(r);
    while (advance(r) == YAML_DOCUMENT_START_EVENT) {
        advance(r);
        wt_doc *document = read_value(r, 0);
        if (root->kind == WT_DOC_EMPTY)
            root = document;
        else if (document->kind != WT_DOC_EMPTY)
            give_up(r, document->at, WITS_DIAGNOSTIC_SYNTAX, "a file holds one document; remove the --- before this");
        advance(r);
    }
    if (r->failed)
        return NULL;
    identify(root, 0);
    return root;
}

wt_doc *wt_parse_yaml(wt_context *context, const char *file, const char *bytes, size_t size)
{
    reader *r = wt_new(context, 1, sizeof *r);
    *r = (reader){.context = context, .file = file, .bytes = bytes, .size = size, .anchors.kind = WT_DOC_MAP};
    if (!yaml_parser_initialize(&r->parser))
        longjmp(context->out_of_memory, 1);
    yaml_parser_set_input_string(&r->parser, (const unsigned char *)bytes, size);
    /* The parser's memory is not the context's, so a jump for lack of memory must stop here on its way out. */
    jmp_buf outer;
    memcpy(outer, context->out_of_memory, sizeof outer);
    wt_doc *volatile root = NULL;
    volatile bool out_of_memory = true;
    if (setjmp(context->out_of_memory) == 0) {
        root = read_stream(r);
        out_of_memory = false;
    }
    yaml_event_delete(&r->event);
    yaml_parser_delete(&r->parser);
    memcpy(context->out_of_memory, outer, sizeof outer);
    if (out_of_memory)
        longjmp(context->out_of_memory, 1);
    return root;
}
