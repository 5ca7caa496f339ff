/* The compiler's entry, conversions between types, and the quick form of conditions. */
#include "compile/expression.h"

#include <float.h>
#include <math.h>

enum {
    MOST_WORK = 20000,
    MOST_DEPTH = 400
};

void wt_emit_op(wt_emitter *e, wt_op_code code, uint32_t target, uint32_t a, uint32_t b)
{
    *(wt_op *)WT_APPEND(&e->cook->context, e->ops) = (wt_op){code, target, a, b};
}

static const char *type_phrase(uint32_t type)
{
    static const char *const phrases[] = {"nothing", "true or false", "a number", "a vector",
                                          "a place", "an entity",     "a name"};
    return type < WT_TYPE_COUNT ? phrases[type] : type == WT_TRIPLE_TYPE ? "a point" : "none";
}

uint32_t wt_type_error(wt_emitter *e, const wt_syntax *syntax, const char *wanted, uint32_t type)
{
    bool testable = (type == WITS_TYPE_ENTITY || type == WITS_TYPE_PLACE) && wanted == type_phrase(WITS_TYPE_BOOL);
    if (type != WT_UNKNOWN_TYPE)
        wt_error(&e->cook->context, syntax->at, WITS_DIAGNOSTIC_TYPE, "expected %s, but '%.*s' is %s%s", wanted,
                 (int)(syntax->length < 80 ? syntax->length : 80), syntax->source, type_phrase(type),
                 testable ? "; add .exists to test it" : "");
    return WT_UNKNOWN_TYPE;
}

static uint32_t emit_name(wt_emitter *e, const char *name, wt_source at, uint32_t target, const char *among)
{
    if (among)
        wt_refer(&e->cook->context, &e->cook->references, among, name, at);
    wt_emit_op(e, WT_OP_CONSTANT, target, wt_intern_name(e->cook, name, at), 0);
    return WITS_TYPE_NAME;
}

static void note_term(wt_emitter *e, const wt_syntax *syntax)
{
    for (uint32_t i = 0; i < e->term_count; i++)
        if (e->terms[i].syntax->length == syntax->length &&
            memcmp(e->terms[i].syntax->source, syntax->source, syntax->length) == 0)
            return;
    if (e->term_count < sizeof e->terms / sizeof *e->terms)
        e->terms[e->term_count++] = (wt_term){syntax, e->view.macros};
}

static uint32_t emit_kind(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    switch (syntax->kind) {
    case WT_SYNTAX_NUMBER:
        wt_emit_op(e, WT_OP_CONSTANT, target, wt_number((float)syntax->number).name, 0);
        return WITS_TYPE_NUMBER;
    case WT_SYNTAX_STRING:
        return emit_name(e, syntax->word, syntax->at, target, NULL);
    case WT_SYNTAX_WORD:
        return wt_emit_word(e, syntax, target, NULL);
    case WT_SYNTAX_MEMBER:
        return wt_emit_member(e, syntax, target);
    case WT_SYNTAX_CALL:
        return wt_emit_call(e, syntax, target);
    case WT_SYNTAX_OPERATOR:
        return wt_emit_operator(e, syntax, target);
    case WT_SYNTAX_TRIPLE:
        for (uint32_t i = 0; i < 3; i++)
            wt_emit_as(e, syntax->parts[i], target + i, WITS_TYPE_NUMBER, NULL);
        wt_emit_op(e, WT_OP_MAKE, target, 0, 0);
        return WT_TRIPLE_TYPE;
    default:
        return WT_UNKNOWN_TYPE;
    }
}

uint32_t wt_emit(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    if (target > WT_MAX_REGISTERS - 3 || e->depth > MOST_DEPTH || e->nesting > WT_MAX_EXPRESSION_NESTING ||
        ++e->work > MOST_WORK) {
        if (e->work <= MOST_WORK + 1)
            wt_error(&e->cook->context, syntax->at, WITS_DIAGNOSTIC_LIMIT,
                     "the expression is too large or too deeply nested");
        e->work = MOST_WORK + 2;
        return WT_UNKNOWN_TYPE;
    }
    bool was_inside = e->inside_term;
    bool is_term = !was_inside && (syntax->kind == WT_SYNTAX_WORD || syntax->kind == WT_SYNTAX_MEMBER ||
                                   syntax->kind == WT_SYNTAX_CALL);
    uint32_t before = e->ops.count;
    e->inside_term |= is_term;
    e->depth++;
    uint32_t type = emit_kind(e, syntax, target);
    e->depth--;
    e->inside_term = was_inside;
    if (is_term && type < WT_TYPE_COUNT && !(e->ops.count == before + 1 && e->ops.items[before].code == WT_OP_CONSTANT))
        note_term(e, syntax);
    return type;
}

/* Where a name is wanted, a word that means nothing else is one. */
static uint32_t emit_wanted_name(wt_emitter *e, const wt_syntax *syntax, uint32_t target, const char *among)
{
    if (syntax->kind == WT_SYNTAX_STRING)
        return emit_name(e, syntax->word, syntax->at, target, among);
    if (syntax->kind != WT_SYNTAX_WORD)
        return wt_emit(e, syntax, target);
    uint32_t before = e->ops.count;
    uint32_t type = wt_word_is_known(e, syntax->word) ? wt_emit_word(e, syntax, target, among) : WITS_TYPE_NONE;
    if (type == WITS_TYPE_NAME || type == WT_NOTHING_TYPE || type == WT_UNKNOWN_TYPE)
        return type;
    e->ops.count = before;
    return emit_name(e, syntax->word, syntax->at, target, e->view.lenient ? NULL : among);
}

uint32_t wt_emit_as(wt_emitter *e, const wt_syntax *syntax, uint32_t target, uint32_t type, const char *among)
{
    uint32_t before = e->ops.count;
    uint32_t got = type == WITS_TYPE_NAME ? emit_wanted_name(e, syntax, target, among) : wt_emit(e, syntax, target);
    if (got == type || type == WT_UNKNOWN_TYPE ||
        (e->view.counts_truth && got == WITS_TYPE_BOOL && type == WITS_TYPE_NUMBER) ||
        (got == WT_TRIPLE_TYPE && (type == WITS_TYPE_PLACE || type == WITS_TYPE_VECTOR)))
        return type;
    if (got == WT_NOTHING_TYPE && type >= WITS_TYPE_PLACE) {
        if (type == WITS_TYPE_PLACE)
            wt_emit_op(e, WT_OP_NOWHERE, target, 0, 0);
        return type;
    }
    if (got != WITS_TYPE_ENTITY || type != WITS_TYPE_PLACE)
        return wt_type_error(e, syntax, type_phrase(type), got);
    /* An entity stands for its position, as far as that is known. */
    wt_syntax position = *syntax;
    position.kind = WT_SYNTAX_MEMBER;
    position.word = "position";
    position.count = 1;
    position.parts[0] = syntax;
    e->ops.count = before;
    return wt_emit_member(e, &position, target);
}

uint32_t wt_emit_resolved(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    uint32_t type = wt_emit_as(e, syntax, target, WITS_TYPE_PLACE, NULL);
    wt_emit_op(e, WT_OP_RESOLVE, target, 0, 0);
    return type;
}

static bool is_operand(const wt_op *op)
{
    return op->code == WT_OP_CONSTANT || (op->code == WT_OP_LOAD && op->b <= WITS_TYPE_NUMBER);
}

/* Recognises the instructions of `x`, `not x`, and a comparison of stored values and constants. */
static bool as_test(const wt_op *ops, uint32_t count, wt_test *test)
{
    if (ops[0].code == WT_OP_LOAD && (count == 1 || (count == 2 && ops[1].code == WT_OP_NOT))) {
        *test = (wt_test){ops[0].a, 0, count == 1 ? 1.0f : 0.0f, count == 1 ? 1.0f : 0.0f};
        return true;
    }
    if (count != 3 || !is_operand(&ops[0]) || !is_operand(&ops[1]) || ops[2].code < WT_OP_LESS ||
        ops[2].code > WT_OP_EQUAL || (ops[0].code == WT_OP_CONSTANT && ops[1].code == WT_OP_CONSTANT))
        return false;
    bool strict = ops[2].code == WT_OP_LESS;
    if (ops[0].code == WT_OP_CONSTANT) {
        float bound = wt_word_number(ops[0].a);
        *test = (wt_test){ops[1].a, 0, strict ? nextafterf(bound, FLT_MAX) : bound,
                          ops[2].code == WT_OP_EQUAL ? bound : FLT_MAX};
        return true;
    }
    /* The difference of two floats is zero only if they are equal, so its sign orders them exactly. */
    bool constant = ops[1].code == WT_OP_CONSTANT;
    float bound = constant ? wt_word_number(ops[1].a) : 0;
    *test = (wt_test){ops[0].a, constant ? 0 : ops[1].a, ops[2].code == WT_OP_EQUAL ? bound : -FLT_MAX,
                      strict ? nextafterf(bound, -FLT_MAX) : bound};
    return true;
}

typedef struct conjunction {
    WT_LIST_OF(wt_test, tests);
    WT_LIST_OF(wt_range, others); /* the instructions of each part that is no test */
    bool has_false, has_opposites;
} conjunction;

static bool negates(const wt_op *ops, wt_range longer, wt_range shorter)
{
    return longer.count == shorter.count + 1 && ops[longer.first + shorter.count].code == WT_OP_NOT &&
           memcmp(ops + longer.first, ops + shorter.first, shorter.count * sizeof *ops) == 0;
}

static void note_other(const wt_emitter *e, conjunction *c, wt_range part)
{
    for (uint32_t i = 0; i < c->others.count; i++)
        c->has_opposites |=
            negates(e->ops.items, part, c->others.items[i]) || negates(e->ops.items, c->others.items[i], part);
    *(wt_range *)WT_APPEND(&e->cook->context, c->others) = part;
}

/* Each part of `a and b and c` becomes a quick test if it can. Expressions have no effects, so order is free. */
static void emit_condition(wt_emitter *e, const wt_syntax *syntax, conjunction *c)
{
    if (syntax->kind == WT_SYNTAX_OPERATOR && strcmp(syntax->word, "and") == 0) {
        emit_condition(e, syntax->parts[0], c);
        emit_condition(e, syntax->parts[1], c);
        return;
    }
    uint32_t before = e->ops.count;
    if (before > 0)
        wt_emit_op(e, WT_OP_JUMP_UNLESS, 0, 0, 0);
    uint32_t start = e->ops.count;
    wt_emit_as(e, syntax, 0, WITS_TYPE_BOOL, NULL);
    c->has_false |= syntax->kind == WT_SYNTAX_WORD && strcmp(syntax->word, "false") == 0;
    wt_test test;
    if (e->ops.count > start && as_test(e->ops.items + start, e->ops.count - start, &test)) {
        *(wt_test *)WT_APPEND(&e->cook->context, c->tests) = test;
        e->ops.count = before;
        return;
    }
    if (before > 0)
        e->ops.items[before].a = e->ops.count - start;
    if (e->ops.count > start)
        note_other(e, c, (wt_range){start, e->ops.count - start});
}

uint32_t wt_finish_expression(wt_emitter *e, const wt_syntax *syntax, uint32_t type)
{
    wt_cook *cook = e->cook;
    wt_expression expression = {.ops = wt_append_records(cook, WT_TABLE_ops, e->ops.items, e->ops.count),
                                .type = type < WT_TYPE_COUNT     ? type
                                        : type == WT_TRIPLE_TYPE ? WITS_TYPE_PLACE
                                                                 : WITS_TYPE_NONE,
                                .key_words = e->view.by_name || !e->view.kind ? 0 : e->view.kind->key_words,
                                .text =
                                    wt_intern_text(cook, wt_copy_text(&cook->context, syntax->source, syntax->length))};
    return wt_append_records(cook, WT_TABLE_expressions, &expression, 1).first;
}

static wt_range compile_terms(const wt_emitter *e)
{
    uint32_t indices[sizeof e->terms / sizeof *e->terms];
    for (uint32_t i = 0; i < e->term_count; i++) {
        wt_emitter term = {.cook = e->cook, .view = e->view};
        term.view.macros = e->terms[i].macros;
        indices[i] = wt_finish_expression(&term, e->terms[i].syntax, wt_emit(&term, e->terms[i].syntax, 0));
    }
    return wt_append_records(e->cook, WT_TABLE_indices, indices, e->term_count);
}

static const wt_syntax *parse_for(wt_cook *cook, const wt_doc *doc, uint32_t type, const char *among)
{
    /* A name such as "north-gate" or "1" would not parse as the one word that it is. */
    if (type != WITS_TYPE_NAME || doc->kind != WT_DOC_SCALAR || wt_is_identifier(doc->text) || doc->bad ||
        (strpbrk(doc->text, ".('\"") && !(among && wt_names_have((wt_names[]){wt_set_named(cook, among)}, doc->text))))
        return wt_parse_expression(&cook->context, doc);
    wt_syntax *name = wt_new(&cook->context, 1, sizeof *name);
    *name = (wt_syntax){WT_SYNTAX_STRING, doc->at, doc->text, doc->text, (uint32_t)strlen(doc->text)};
    return name;
}

const wt_variable *wt_find_macro(const wt_emitter *e, const wt_syntax *syntax, const wt_syntax **argument)
{
    const wt_variable *macro = syntax->kind == WT_SYNTAX_WORD && e->view.macros
                                   ? wt_find_variable(&e->view.macros->parameters, syntax->word)
                                   : NULL;
    if (macro && macro->local) {
        wt_syntax *key = wt_new(&e->cook->context, 1, sizeof *key);
        *key = *syntax;
        key->word = macro->local;
        *argument = key;
    } else if (macro)
        *argument = macro->value ? parse_for(e->cook, macro->value, macro->type, NULL) : NULL;
    return macro;
}

uint32_t wt_compile_expression(wt_cook *cook, const wt_view *view, const wt_doc *doc, uint32_t type, const char *among)
{
    wt_emitter e = {.cook = cook, .view = *view};
    const wt_syntax *syntax = parse_for(cook, doc, type, among);
    /* A parameter on its own is replaced outright, so that the trace shows what was passed. */
    const wt_syntax *argument = NULL;
    for (const wt_variable *macro;
         (macro = wt_find_macro(&e, syntax, &argument)) != NULL && argument && macro->type == type;) {
        syntax = argument;
        e.view.macros = e.view.macros->caller;
    }
    if (type != WITS_TYPE_BOOL)
        return wt_finish_expression(&e, syntax, wt_emit_as(&e, syntax, 0, type, among));
    conjunction c = {0};
    emit_condition(&e, syntax, &c);
    wt_range terms = compile_terms(&e);
    uint32_t index = wt_finish_expression(&e, syntax, type);
    cook->tables.expressions[index].terms = terms;
    cook->tables.expressions[index].tests = wt_append_records(cook, WT_TABLE_tests, c.tests.items, c.tests.count);
    /* Passing `false` to a subtree is how one of its branches is switched off. */
    if (c.has_opposites || (c.has_false && e.view.macros == view->macros))
        *wt_index_of(&cook->context, &cook->never_true, index) = 0;
    return index;
}

uint32_t wt_compile_optional(wt_cook *cook, const wt_view *view, const wt_doc *doc, uint32_t type)
{
    return doc ? wt_compile_expression(cook, view, doc, type, NULL) : WT_NONE;
}

uint32_t wt_compile_text(wt_cook *cook, const wt_view *view, const char *text, wt_source at, uint32_t type)
{
    wt_view plain = *view;
    plain.macros = NULL;
    return wt_compile_expression(cook, &plain, wt_doc_new(&cook->context, WT_DOC_SCALAR, at, text), type, NULL);
}

wt_amount wt_compile_amount(wt_cook *cook, const wt_view *view, const wt_doc *doc, float otherwise)
{
    double number = otherwise;
    if (!doc || (wt_read_number(doc->text, true, &number) && number >= -WITS_AUTO && number <= WITS_AUTO))
        return (wt_amount){wt_number((float)number).name, WT_NONE};
    return (wt_amount){0, wt_compile_expression(cook, view, doc, WITS_TYPE_NUMBER, NULL)};
}
