#include "compile/syntax.h"

#include "core/value.h"

enum {
    MOST_NESTING = 64,
    LONGEST = 4000
};

typedef struct parser {
    wt_context *context;
    const wt_doc *doc;
    const char *next;
    const char *taken; /* the end of the last token */
    uint32_t depth;
    bool failed;
} parser;

static wt_source place_of(const parser *p, const char *position)
{
    wt_source at = p->doc->at;
    for (const char *c = p->doc->text; p->doc->one_line && c < position; c++)
        at.column += (*c & 0xc0) != 0x80;
    at.column += p->doc->one_line && p->doc->quoted;
    return at;
}

static wt_syntax *node_at(parser *p, wt_syntax_kind kind, const char *position)
{
    wt_syntax *node = wt_new(p->context, 1, sizeof *node);
    *node = (wt_syntax){.kind = kind, .at = place_of(p, position), .word = "", .source = position};
    node->identity = p->doc->identity + (uint32_t)(position - p->doc->text);
    return node;
}

static wt_syntax *fault(parser *p, const char *message)
{
    if (!p->failed)
        wt_error(p->context, place_of(p, p->next), WITS_DIAGNOSTIC_SYNTAX, "%s", message);
    p->failed = true;
    return node_at(p, WT_SYNTAX_FAULT, p->next);
}

static wt_syntax *unexpected(parser *p, const char *wanted)
{
    static const char *const habits[][2] = {{"&&", "and"}, {"||", "or"},   {"!", "not"},
                                            {"=", "=="},   {"AND", "and"}, {"OR", "or"}};
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++)
        if (strncmp(p->next, habits[i][0], strlen(habits[i][0])) == 0)
            return fault(p, wt_format(p->context, "write '%s' in place of '%s'", habits[i][1], habits[i][0]));
    if (wt_typography_advice(p->next))
        return fault(p, wt_typography_advice(p->next));
    if (p->next[0] == ',' && p->next[1] >= '0' && p->next[1] <= '9')
        return fault(p, "a decimal needs a point, not a comma");
    if (p->next > p->taken && *p->next >= '0' && *p->next <= '9')
        return fault(p,
                     wt_format(p->context, "expected %s, not '%.20s'; a point is written [x, y, z]", wanted, p->next));
    if (!*p->next)
        return fault(p, wt_format(p->context, "the expression ends where %s should follow%s", wanted,
                                  strchr(p->doc->text, '(') && !p->doc->quoted
                                      ? "; inside { } or [ ], one that has a comma needs quotes"
                                      : ""));
    return fault(p, wt_format(p->context, "expected %s, not '%.20s'", wanted, p->next));
}

static void skip(parser *p, size_t length)
{
    p->taken = p->next + length;
    p->next = p->taken + strspn(p->taken, " \t\r\n");
}

static bool take(parser *p, const char *token)
{
    size_t length = strlen(token);
    if (p->failed || strncmp(p->next, token, length) != 0 ||
        (wt_scan_identifier(token) && wt_scan_identifier(p->next) != length))
        return false;
    skip(p, length);
    return true;
}

static wt_syntax *finish(const parser *p, wt_syntax *node)
{
    node->length = p->taken > node->source ? (uint32_t)(p->taken - node->source) : 0;
    return node;
}

static const char *take_word(parser *p)
{
    size_t length = wt_scan_identifier(p->next);
    const char *word = wt_copy_text(p->context, p->next, length);
    skip(p, length);
    return word;
}

static const wt_syntax *parse_level(parser *p, size_t level);

static void parse_parts(parser *p, wt_syntax *node, const char *close)
{
    if (take(p, close))
        return;
    do {
        if (node->count == WT_MAX_PARTS)
            fault(p, "there are too many values here");
        else
            node->parts[node->count++] = parse_level(p, 0);
    } while (take(p, ","));
    if (!take(p, close))
        unexpected(p, wt_format(p->context, "'%s'", close));
}

static wt_syntax *parse_atom(parser *p)
{
    wt_syntax *node = node_at(p, WT_SYNTAX_NUMBER, p->next);
    size_t length = *p->next == '+' ? 0 : wt_scan_number(p->next, true, &node->number);
    if (length > 0) {
        if (node->number > WT_MAX_WRITTEN || node->number < -WT_MAX_WRITTEN)
            return fault(p, "a number must be within 1e18");
        skip(p, length);
        if (*p->next == '%' || (p->next == p->taken && wt_scan_identifier(p->next) > 0))
            return fault(p, "the only units are s and ms; write metres, degrees and shares as plain numbers");
    } else if (*p->next == '\'' || *p->next == '"') {
        const char *end = strchr(p->next + 1, *p->next);
        if (!end)
            return fault(p, "this quote is never closed");
        node->kind = WT_SYNTAX_STRING;
        node->word = wt_copy_text(p->context, p->next + 1, (size_t)(end - p->next - 1));
        skip(p, (size_t)(end - p->next + 1));
    } else if (take(p, "(")) {
        const char *open = node->source;
        *node = *parse_level(p, 0);
        node->source = open;
        if (!take(p, ")"))
            unexpected(p, "')'");
    } else if (take(p, "[")) {
        node->kind = WT_SYNTAX_TRIPLE;
        parse_parts(p, node, "]");
        if (node->count != 3)
            fault(p, "a point has three values: [x, y, z]");
    } else if (wt_scan_identifier(p->next) > 0) {
        node->word = take_word(p);
        node->kind = take(p, "(") ? WT_SYNTAX_CALL : WT_SYNTAX_WORD;
        if (node->kind == WT_SYNTAX_CALL)
            parse_parts(p, node, ")");
    } else {
        return unexpected(p, "a value");
    }
    return finish(p, node);
}

static const wt_syntax *parse_chain(parser *p)
{
    wt_syntax *node = parse_atom(p);
    for (uint32_t links = 0; take(p, "."); links++) {
        if (wt_scan_identifier(p->next) == 0 || links == MOST_NESTING)
            return unexpected(p, "a name after the dot");
        wt_syntax *member = node_at(p, WT_SYNTAX_MEMBER, p->next);
        member->source = node->source;
        member->parts[member->count++] = node;
        member->word = take_word(p);
        if (take(p, "("))
            parse_parts(p, member, ")");
        node = finish(p, member);
    }
    return node;
}

/* From the loosest binding to the tightest. */
static const struct {
    const char *signs[7];
    bool prefix, chains;
} LEVELS[] = {
    {{"or"}, false, true},     {{"and"}, false, true},
    {{"not"}, true, false},    {{"<=", ">=", "==", "!=", "<", ">"}, false, false},
    {{"+", "-"}, false, true}, {{"*", "/"}, false, true},
    {{"-", "+"}, true, false},
};

static wt_syntax *take_operator(parser *p, size_t level)
{
    const char *position = p->next;
    for (const char *const *sign = LEVELS[level].signs; *sign; sign++)
        if (take(p, *sign)) {
            wt_syntax *node = node_at(p, WT_SYNTAX_OPERATOR, position);
            node->word = *sign;
            return node;
        }
    return NULL;
}

static const wt_syntax *parse_operators(parser *p, size_t level)
{
    double unused;
    bool negative_number = LEVELS[level].prefix && *p->next == '-' && wt_scan_number(p->next, true, &unused) > 0;
    wt_syntax *node = LEVELS[level].prefix && !negative_number ? take_operator(p, level) : NULL;
    if (node) {
        node->parts[node->count++] = parse_level(p, level);
        return finish(p, node);
    }
    const wt_syntax *left = parse_level(p, level + 1);
    for (uint32_t links = 0; !LEVELS[level].prefix && (node = take_operator(p, level)) != NULL; links++) {
        if (links > 0 && !LEVELS[level].chains)
            return fault(p, "comparisons do not chain; write 'a < b and b < c'");
        node->source = left->source;
        node->parts[node->count++] = left;
        node->parts[node->count++] = parse_level(p, level + 1);
        left = finish(p, node);
    }
    return left;
}

static const wt_syntax *parse_level(parser *p, size_t level)
{
    const size_t levels = sizeof LEVELS / sizeof *LEVELS;
    if (p->failed || p->depth > MOST_NESTING * levels)
        return fault(p, "the expression is nested too deeply");
    p->depth++;
    const wt_syntax *node = level == levels ? parse_chain(p) : parse_operators(p, level);
    p->depth--;
    return node;
}

static const wt_syntax *parse_list(parser *p)
{
    wt_syntax *triple = node_at(p, WT_SYNTAX_TRIPLE, p->next);
    const char *text = "[";
    for (uint32_t i = 0; i < 3; i++) {
        const wt_syntax *part = triple->parts[triple->count++] = wt_parse_expression(p->context, p->doc->items[i]);
        text = wt_format(p->context, "%s%.*s%s", text, (int)part->length, part->source, i < 2 ? ", " : "]");
    }
    triple->source = text;
    triple->length = (uint32_t)strlen(text);
    return triple;
}

const wt_syntax *wt_parse_expression(wt_context *context, const wt_doc *doc)
{
    parser p = {.context = context, .doc = doc, .next = doc->text, .failed = doc->bad};
    if (doc->kind == WT_DOC_LIST && doc->count == 3)
        return parse_list(&p);
    if (doc->kind != WT_DOC_SCALAR)
        return fault(&p,
                     wt_format(context, "expected an expression or [x, y, z], not %s", wt_doc_describe(context, doc)));
    if (strlen(doc->text) > LONGEST)
        return fault(&p, "the expression is over 4000 characters long");
    skip(&p, 0);
    const wt_syntax *node = parse_level(&p, 0);
    if (*p.next)
        unexpected(&p, "an operator");
    return p.failed ? node_at(&p, WT_SYNTAX_FAULT, doc->text) : node;
}
