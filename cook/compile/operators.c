/* The operators and functions of the expression language. */
#include "compile/expression.h"
#include "world/vocabulary.h"

#define NUMBER WITS_TYPE_NUMBER
#define VECTOR WITS_TYPE_VECTOR
#define PLACE WITS_TYPE_PLACE

/* WT_OP_COUNT marks those that are not a single instruction. */
const wt_function wt_functions[] = {
    {"min", 2, {NUMBER, NUMBER}, NUMBER, WT_OP_MIN, "The lesser."},
    {"max", 2, {NUMBER, NUMBER}, NUMBER, WT_OP_MAX, "The greater."},
    {"clamp", 3, {NUMBER, NUMBER, NUMBER}, NUMBER, WT_OP_COUNT, "The first, kept between the other two."},
    {"abs", 1, {NUMBER}, NUMBER, WT_OP_ABS, "Without its sign."},
    {"floor", 1, {NUMBER}, NUMBER, WT_OP_FLOOR, "Rounded down."},
    {"sqrt", 1, {NUMBER}, NUMBER, WT_OP_SQRT, "The square root; 0 below zero."},
    {"random", 0, {0}, NUMBER, WT_OP_RANDOM, "From 0 up to 1; new for each agent, tick and place in the data."},
    {"distance", 2, {PLACE, PLACE}, NUMBER, WT_OP_DISTANCE, "Metres between; 1e9 if either is nowhere."},
    {"direction", 2, {PLACE, PLACE}, VECTOR, WT_OP_BETWEEN, "The unit vector from the first to the second."},
    {"angle", 2, {VECTOR, VECTOR}, NUMBER, WT_OP_ANGLE, "Degrees between, 0 to 180."},
    {"if", 3, {WITS_TYPE_BOOL}, WITS_TYPE_NONE, WT_OP_COUNT, "The second if the first is true, else the third."},
    {"actual",
     1,
     {WITS_TYPE_ENTITY},
     WITS_TYPE_ENTITY,
     WT_OP_COUNT,
     "For the omniscient: `actual(target).health` is the truth, not the memory."},
    {0},
};

static uint32_t begin_jump(wt_emitter *e, wt_op_code code, uint32_t target)
{
    wt_emit_op(e, code, target, 0, 0);
    return e->ops.count - 1;
}

static void end_jump(wt_emitter *e, uint32_t jump)
{
    e->ops.items[jump].a = e->ops.count - jump - 1;
}

/* The type of an expression, without keeping its instructions. */
static uint32_t type_of(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    uint32_t before = e->ops.count;
    uint32_t type = wt_emit(e, syntax, target);
    e->ops.count = before;
    return type;
}

static bool is_literal_type(uint32_t type)
{
    return type == WT_TRIPLE_TYPE || type == WT_NOTHING_TYPE;
}

static uint32_t emit_choice(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    uint32_t first = type_of(e, syntax->parts[1], target);
    uint32_t second = type_of(e, syntax->parts[2], target);
    uint32_t type = is_literal_type(first) || (first == WITS_TYPE_ENTITY && second == PLACE) ? second : first;
    type = is_literal_type(type) || (first == WT_TRIPLE_TYPE && type == WITS_TYPE_ENTITY) ||
                   (second == WT_TRIPLE_TYPE && type == WITS_TYPE_ENTITY)
               ? PLACE
               : type;
    wt_emit_as(e, syntax->parts[0], target, WITS_TYPE_BOOL, NULL);
    uint32_t to_second = begin_jump(e, WT_OP_JUMP_UNLESS, target);
    wt_emit_as(e, syntax->parts[1], target, type, NULL);
    uint32_t to_end = begin_jump(e, WT_OP_JUMP, target);
    end_jump(e, to_second);
    wt_emit_as(e, syntax->parts[2], target, type, NULL);
    end_jump(e, to_end);
    return type;
}

static const wt_function *find_function(wt_emitter *e, const wt_syntax *syntax)
{
    wt_names names = {0};
    for (const wt_function *f = wt_functions; f->name; f++) {
        wt_names_add(&e->cook->context, &names, f->name);
        if (strcmp(f->name, syntax->word) != 0)
            continue;
        if (f->count == syntax->count)
            return f;
        wt_error(&e->cook->context, syntax->at, WITS_DIAGNOSTIC_TYPE, "%s takes %u values, not %u", f->name, f->count,
                 syntax->count);
        return NULL;
    }
    for (uint32_t i = 0; wt_built_in_fact(i); i++)
        if (wt_built_in_fact(i)->scope == WT_SCOPE_PAIR)
            wt_names_add(&e->cook->context, &names, wt_built_in_fact(i)->name);
    wt_unknown(&e->cook->context, syntax->at, WITS_DIAGNOSTIC_NAME, "function", syntax->word, &names);
    return NULL;
}

uint32_t wt_emit_call(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    const uint32_t of_pair = wt_emit_pair(e, syntax, target);
    if (of_pair != WITS_TYPE_NONE)
        return of_pair;
    const wt_function *f = find_function(e, syntax);
    if (!f)
        return WT_UNKNOWN_TYPE;
    if (f->result == WITS_TYPE_NONE)
        return emit_choice(e, syntax, target);
    if (f->result == WITS_TYPE_ENTITY && !e->view.omniscient && !e->view.lenient)
        wt_error(&e->cook->context, syntax->at, WITS_DIAGNOSTIC_UNFAIR,
                 "only an archetype with 'omniscient: true' may use actual()");
    for (uint32_t i = 0; i < f->count; i++) {
        if (f->arguments[i] == PLACE)
            wt_emit_resolved(e, syntax->parts[i], target + i);
        else
            wt_emit_as(e, syntax->parts[i], target + i, f->arguments[i], NULL);
    }
    if (f->code == WT_OP_BETWEEN) {
        wt_emit_op(e, WT_OP_SWAP, target, 0, 0);
        wt_emit_op(e, WT_OP_BETWEEN, target, 0, 0);
        wt_emit_op(e, WT_OP_UNIT, target, 0, 0);
    } else if (f->count == 3) {
        wt_emit_op(e, WT_OP_MAX, target, 0, 0);
        wt_emit_op(e, WT_OP_SWAP, target + 1, 0, 0);
        wt_emit_op(e, WT_OP_MIN, target, 0, 0);
    } else if (f->code != WT_OP_COUNT) {
        wt_emit_op(e, f->code, target, f->code == WT_OP_RANDOM ? syntax->identity : 0, 0);
    }
    return f->result;
}

static uint32_t emit_prefix(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    const wt_syntax *operand = syntax->parts[0];
    if (syntax->word[0] == 'n') {
        wt_emit_as(e, operand, target, WITS_TYPE_BOOL, NULL);
        wt_emit_op(e, WT_OP_NOT, target, 0, 0);
        return WITS_TYPE_BOOL;
    }
    uint32_t type = wt_emit(e, operand, target);
    if (type != NUMBER && type != VECTOR && type != WT_TRIPLE_TYPE)
        return wt_type_error(e, operand, "a number or a vector", type);
    if (syntax->word[0] == '-' && type != NUMBER)
        wt_emit_op(e, WT_OP_CONSTANT, target + 1, wt_number(-1).name, 0);
    if (syntax->word[0] == '-')
        wt_emit_op(e, type == NUMBER ? WT_OP_NEGATE : WT_OP_VECTOR_SCALE, target, 0, 0);
    return type == NUMBER ? NUMBER : VECTOR;
}

static uint32_t emit_equality(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    bool literal_first = syntax->parts[0]->kind == WT_SYNTAX_STRING || strcmp(syntax->parts[0]->word, "none") == 0;
    const wt_syntax *left = syntax->parts[literal_first];
    const wt_syntax *right = syntax->parts[!literal_first];
    e->among = NULL;
    uint32_t type = wt_emit(e, left, target);
    if (type == VECTOR || type == PLACE || is_literal_type(type))
        return wt_type_error(e, left, "something that can be compared (for places use distance() or .exists)", type);
    wt_emit_as(e, right, target + 1, type, e->among);
    wt_emit_op(e, type <= NUMBER ? WT_OP_EQUAL : WT_OP_SAME, target, type == WITS_TYPE_ENTITY ? 2 : 1, 0);
    if (syntax->word[0] == '!')
        wt_emit_op(e, WT_OP_NOT, target, 0, 0);
    return WITS_TYPE_BOOL;
}

/* Place + vector and place - vector are places, and place - place is a vector. */
static uint32_t emit_place_sum(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    bool minus = syntax->word[0] == '-';
    wt_emit_resolved(e, syntax->parts[0], target);
    uint32_t right = type_of(e, syntax->parts[1], target + 1);
    if (minus && (right == PLACE || right == WITS_TYPE_ENTITY)) {
        wt_emit_resolved(e, syntax->parts[1], target + 1);
        wt_emit_op(e, WT_OP_BETWEEN, target, 0, 0);
        return VECTOR;
    }
    wt_emit_as(e, syntax->parts[1], target + 1, VECTOR, NULL);
    wt_emit_op(e, minus ? WT_OP_VECTOR_SUBTRACT : WT_OP_VECTOR_ADD, target, 0, 0);
    return right == WT_UNKNOWN_TYPE ? right : PLACE;
}

static uint32_t emit_sum(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    bool minus = syntax->word[0] == '-';
    uint32_t before = e->ops.count;
    uint32_t left = wt_emit(e, syntax->parts[0], target);
    if (left == PLACE || left == WITS_TYPE_ENTITY || left == WT_TRIPLE_TYPE) {
        e->ops.count = before;
        return emit_place_sum(e, syntax, target);
    }
    wt_emit_as(e, syntax->parts[1], target + 1, left == NUMBER || left == VECTOR ? left : WT_UNKNOWN_TYPE, NULL);
    if (left != NUMBER && left != VECTOR)
        return wt_type_error(e, syntax->parts[0], "a number, a vector or a place", left);
    if (left == NUMBER)
        wt_emit_op(e, minus ? WT_OP_SUBTRACT : WT_OP_ADD, target, 0, 0);
    else
        wt_emit_op(e, minus ? WT_OP_VECTOR_SUBTRACT : WT_OP_VECTOR_ADD, target, 0, 0);
    return left;
}

static uint32_t emit_product(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    bool divide = syntax->word[0] == '/';
    uint32_t left = wt_emit(e, syntax->parts[0], target);
    if (left == VECTOR || left == WT_TRIPLE_TYPE) {
        if (divide)
            wt_emit_op(e, WT_OP_CONSTANT, target + 1, wt_number(1).name, 0);
        wt_emit_as(e, syntax->parts[1], target + 1 + divide, NUMBER, NULL);
        if (divide)
            wt_emit_op(e, WT_OP_DIVIDE, target + 1, 0, 0);
        wt_emit_op(e, WT_OP_VECTOR_SCALE, target, 0, 0);
        return VECTOR;
    }
    uint32_t right = wt_emit(e, syntax->parts[1], target + 1);
    if (left != NUMBER)
        return wt_type_error(e, syntax->parts[0], "a number or a vector", left);
    if (!divide && (right == VECTOR || right == WT_TRIPLE_TYPE)) {
        wt_emit_op(e, WT_OP_SWAP, target, 0, 0);
        wt_emit_op(e, WT_OP_VECTOR_SCALE, target, 0, 0);
        return VECTOR;
    }
    wt_emit_op(e, divide ? WT_OP_DIVIDE : WT_OP_MULTIPLY, target, 0, 0);
    return right == NUMBER ? NUMBER : wt_type_error(e, syntax->parts[1], "a number", right);
}

uint32_t wt_emit_operator(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    char sign = syntax->word[0];
    if (syntax->count == 1)
        return emit_prefix(e, syntax, target);
    if (sign == '=' || sign == '!')
        return emit_equality(e, syntax, target);
    if (sign == '+' || sign == '-')
        return emit_sum(e, syntax, target);
    if (sign == '*' || sign == '/')
        return emit_product(e, syntax, target);
    if (sign == '<' || sign == '>') {
        wt_emit_as(e, syntax->parts[sign == '>'], target, NUMBER, NULL);
        wt_emit_as(e, syntax->parts[sign == '<'], target + 1, NUMBER, NULL);
        wt_emit_op(e, syntax->word[1] == '=' ? WT_OP_AT_MOST : WT_OP_LESS, target, 0, 0);
        return WITS_TYPE_BOOL;
    }
    wt_emit_as(e, syntax->parts[0], target, WITS_TYPE_BOOL, NULL);
    uint32_t jump = begin_jump(e, sign == 'a' ? WT_OP_JUMP_UNLESS : WT_OP_JUMP_IF, target);
    wt_emit_as(e, syntax->parts[1], target, WITS_TYPE_BOOL, NULL);
    end_jump(e, jump);
    return WITS_TYPE_BOOL;
}
