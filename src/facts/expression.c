#include "facts/expression.h"

#include "core/kin.h"
#include "core/maths.h"
#include "core/memory.h"
#include "facts/keys.h"
#include "facts/memory.h"
#include "facts/ops.h"
#include "facts/registry.h"

static float bounded(float number)
{
    return wt_clamp(number, -WT_MAX_NUMBER, WT_MAX_NUMBER);
}

static wits_vec3 bounded_vector(wits_vec3 v)
{
    /* Far enough for any use, and near enough that the square of a cross product is finite. */
    const float limit = 1e9f;
    return (wits_vec3){wt_clamp(v.x, -limit, limit), wt_clamp(v.y, -limit, limit), wt_clamp(v.z, -limit, limit)};
}

static float calculate(uint32_t code, float a, float b)
{
    switch (code) {
    case WT_OP_NOT:
        return a == 0;
    case WT_OP_LESS:
        return a < b;
    case WT_OP_AT_MOST:
        return a <= b;
    case WT_OP_EQUAL:
        return a == b;
    case WT_OP_NEGATE:
        return 0 - a;
    case WT_OP_ADD:
        return bounded(a + b);
    case WT_OP_SUBTRACT:
        return bounded(a - b);
    case WT_OP_MULTIPLY:
        return bounded(a * b);
    case WT_OP_DIVIDE:
        return b == 0 ? 0 : bounded(a / b);
    case WT_OP_MIN:
        return wt_min(a, b);
    case WT_OP_MAX:
        return wt_max(a, b);
    case WT_OP_ABS:
        return fabsf(a);
    case WT_OP_FLOOR:
        return floorf(a);
    default:
        return a > 0 ? sqrtf(a) : 0;
    }
}

static bool both_somewhere(const wits_payload *r)
{
    return r[0].place.frame == 0 && r[1].place.frame == 0;
}

static void run_geometry(wits_call *call, const wt_op *op, wits_payload *r)
{
    switch (op->code) {
    case WT_OP_MAKE:
        r->place = (wits_place){bounded_vector((wits_vec3){r[0].number, r[1].number, r[2].number}), 0};
        break;
    case WT_OP_RESOLVE:
        if (r->place.frame != 0 && r->place.frame != WITS_NOWHERE)
            wt_wake_by(call, WT_NOW);
        r->place = wt_resolve(call->sim, r->place);
        break;
    case WT_OP_COMPONENT:
        r->number = op->a == 0 ? r->vector.x : op->a == 1 ? r->vector.y : r->vector.z;
        break;
    case WT_OP_SOMEWHERE:
        r->number = wt_frame_exists(call->sim, r->place.frame);
        break;
    case WT_OP_VECTOR_ADD:
        r->vector = bounded_vector(wt_add(r[0].vector, r[1].vector));
        break;
    case WT_OP_VECTOR_SUBTRACT:
        r->vector = bounded_vector(wt_sub(r[0].vector, r[1].vector));
        break;
    case WT_OP_VECTOR_SCALE:
        r->vector = bounded_vector(wt_scale(r[0].vector, r[1].number));
        break;
    case WT_OP_BETWEEN:
        r->vector = both_somewhere(r) ? bounded_vector(wt_sub(r[0].vector, r[1].vector)) : (wits_vec3){0, 0, 0};
        break;
    case WT_OP_DISTANCE:
        r->number = both_somewhere(r) ? wt_distance(r[0].vector, r[1].vector) : WT_FAR;
        break;
    case WT_OP_LENGTH:
        r->number = wt_length(r->vector);
        break;
    case WT_OP_UNIT:
        r->vector = wt_unit(r->vector);
        break;
    default:
        r->number = wt_angle(r[0].vector, r[1].vector);
        break;
    }
}

static wits_payload evaluate_as(wits_call *call, wits_entity entity, uint32_t expression)
{
    wits_call other;
    wt_call_peek(&other, call->sim, entity);
    wt_wake_by(call, WT_NOW);
    return wt_evaluate(&other, expression);
}

static wits_payload load_by_name(const wits_call *call, wits_name name, uint32_t type)
{
    wits_value value = wt_key_get(call, name);
    return value.type == type ? value.as : wt_empty(type);
}

static wits_payload load_shared(wits_call *call, wits_name name, uint32_t type)
{
    wt_wake_by(call, WT_NOW);
    wits_call group = *call;
    while (wt_parent_of(&group) != WT_NONE) {
        wt_call_open(&group, call->sim, wt_parent_of(&group), NULL);
        const wits_value value = wt_key_get(&group, name);
        if (value.type == type)
            return value.as;
    }
    return wt_empty(type);
}

wits_payload wt_run_ops(wits_call *call, wt_range ops)
{
    wits_payload registers[WT_MAX_REGISTERS] = {0};
    const wt_op *op = call->sim->tables.ops + ops.first;
    for (const wt_op *end = op + ops.count; op < end; op++) {
        wits_payload *r = &registers[op->target];
        switch (op->code) {
        case WT_OP_CONSTANT:
            r->entity = (uint64_t)op->b << 32 | op->a;
            break;
        case WT_OP_NOWHERE:
            *r = wt_empty(WITS_TYPE_PLACE);
            break;
        case WT_OP_LOAD:
            if (wt_type_words(op->b) == 1)
                r->name = call->keys[op->a];
            else
                *r = wt_value_read(op->b, call->keys + op->a).as;
            break;
        case WT_OP_LOAD_NAME:
            *r = load_by_name(call, op->a, op->b);
            break;
        case WT_OP_LOAD_SHARED:
            *r = load_shared(call, op->a, op->b);
            break;
        case WT_OP_RECALL:
            *r = wt_recall_fact(call, r->entity, &call->sim->tables.seen_facts[op->a]);
            break;
        case WT_OP_FACT:
            call->facts_read |= WT_TRACES ? 1u << op->a % 32 : 0;
            wt_read_fact(call, op->a, r);
            break;
        case WT_OP_CAST:
            wt_wake_by(call, WT_NOW);
            r->entity = call->sim->cast[op->a];
            break;
        case WT_OP_AS:
            *r = evaluate_as(call, r->entity, op->a);
            break;
        case WT_OP_JUMP:
            op += op->a;
            break;
        case WT_OP_JUMP_IF:
            op += r->number != 0 ? op->a : 0;
            break;
        case WT_OP_JUMP_UNLESS:
            op += r->number == 0 ? op->a : 0;
            break;
        case WT_OP_SAME:
            r->number = op->a == 1 ? r[0].name == r[1].name : r[0].entity == r[1].entity;
            break;
        case WT_OP_RANDOM:
            wt_wake_by(call, WT_NOW);
            r->number = wt_call_draw(call, op->a);
            break;
        case WT_OP_SWAP: {
            wits_payload first = r[0];
            r[0] = r[1];
            r[1] = first;
            break;
        }
        default:
            if (op->code < WT_OP_MAKE)
                r->number = calculate(op->code, r[0].number, r[1].number);
            else
                run_geometry(call, op, r);
        }
    }
    return registers[0];
}

static wits_payload payload_of(uint32_t low, uint32_t high)
{
    const uint64_t halves[2] = {(uint64_t)high << 32 | low, 0};
    wits_payload payload;
    memcpy(&payload, halves, sizeof payload);
    return payload;
}

wits_payload wt_evaluate(wits_call *call, uint32_t expression)
{
    const wt_expression *e = &call->sim->tables.expressions[expression];
    if (e->type == WITS_TYPE_BOOL)
        return wt_number(wt_holds(call, expression));
    /* Most arguments are one constant or one stored word, which need no registers. */
    const wt_op *op = e->ops.count == 1 ? &call->sim->tables.ops[e->ops.first] : NULL;
    if (op && op->target == 0 && op->code == WT_OP_CONSTANT)
        return payload_of(op->a, op->b);
    if (op && op->target == 0 && op->code == WT_OP_LOAD && wt_type_words(op->b) == 1)
        return payload_of(call->keys[op->a], 0);
    return wt_run_ops(call, e->ops);
}

wits_value wt_evaluate_value(wits_call *call, uint32_t expression)
{
    wits_payload payload = wt_evaluate(call, expression);
    return wt_value_read(call->sim->tables.expressions[expression].type, &payload);
}

static bool reads_only(const wt_tables *tables, uint32_t expression, uint32_t facts)
{
    const wt_range ops = tables->expressions[expression].ops;
    for (const wt_op *op = tables->ops + ops.first; op < tables->ops + ops.first + ops.count; op++)
        if (op->code == WT_OP_FACT && !(facts >> op->a % 32 & 1))
            return false;
    return true;
}

bool wt_is_constant(const wt_tables *tables, uint32_t expression, float *number)
{
    const wt_expression *e = &tables->expressions[expression];
    const wt_op *op = e->type == WITS_TYPE_NUMBER && e->ops.count == 1 ? &tables->ops[e->ops.first] : NULL;
    *number = op ? wt_word_number(op->a) : 0;
    return op && op->target == 0 && op->code == WT_OP_CONSTANT;
}

bool wt_expression_is_private(const wt_tables *tables, uint32_t expression)
{
    const wt_range ops = tables->expressions[expression].ops;
    for (const wt_op *op = tables->ops + ops.first; op < tables->ops + ops.first + ops.count; op++)
        if (op->code == WT_OP_FACT || op->code == WT_OP_AS || op->code == WT_OP_LOAD_SHARED || op->code == WT_OP_RECALL)
            return false;
    return true;
}

void wt_trace_terms(wits_call *call, uint32_t expression)
{
    const wt_tables *tables = &call->sim->tables;
    wt_range terms = tables->expressions[expression].terms;
    /* A term that the condition skipped must not change when the agent next thinks. */
    uint64_t wake = call->wake;
    /* A fact may be costly, so short of WITS_TRACE_ALL one that the condition never comes to is left out. */
    call->facts_read = wt_tracing(call) == WITS_TRACE_ALL || terms.count < 2 ? UINT32_MAX : 0;
    if (call->facts_read == 0)
        wt_holds(call, expression);
    const uint32_t facts = call->facts_read;
    for (uint32_t i = 0; i < terms.count; i++) {
        if (!reads_only(tables, tables->indices[terms.first + i], facts))
            continue;
        wits_event *record = wt_note(call, WITS_TRACE_VALUE, WITS_REASON_NONE);
        if (!record)
            break;
        record->expression = tables->indices[terms.first + i];
        record->value = wt_evaluate_value(call, record->expression);
    }
    call->wake = wake;
}

static bool op_is_sound(const wt_tables *tables, uint32_t index, const wt_op *op, uint32_t after)
{
    if (op->code >= WT_OP_COUNT || op->target > WT_MAX_REGISTERS - 3)
        return false;
    switch (op->code) {
    case WT_OP_LOAD:
        return op->b < WT_TYPE_COUNT &&
               wt_range_fits((wt_range){op->a, wt_type_words(op->b)}, tables->expressions[index].key_words);
    case WT_OP_LOAD_NAME:
    case WT_OP_LOAD_SHARED:
        return op->b < WT_TYPE_COUNT;
    case WT_OP_RECALL:
        return op->a < tables->count.seen_facts;
    case WT_OP_FACT:
        return op->a < tables->count.facts;
    case WT_OP_CAST:
        return op->a < tables->count.cast;
    case WT_OP_AS:
        return op->a < index && tables->expressions[op->a].key_words == 0;
    case WT_OP_JUMP:
    case WT_OP_JUMP_IF:
    case WT_OP_JUMP_UNLESS:
        return op->a <= after;
    default:
        return true;
    }
}

/* `nesting` holds how deep each earlier expression recurses. */
static bool expression_is_sound(const wt_tables *tables, uint32_t index, uint8_t *nesting)
{
    const wt_expression *e = &tables->expressions[index];
    for (uint32_t i = 0; i < e->tests.count; i++) {
        const wt_test *test = &tables->tests[e->tests.first + i];
        if (test->slot >= e->key_words || test->other >= e->key_words)
            return false;
    }
    for (uint32_t i = 0; i < e->ops.count; i++) {
        const wt_op *op = &tables->ops[e->ops.first + i];
        if (!op_is_sound(tables, index, op, e->ops.count - i - 1))
            return false;
        if (op->code == WT_OP_AS && nesting[op->a] >= nesting[index])
            nesting[index] = (uint8_t)(nesting[op->a] + 1);
    }
    for (uint32_t i = 0; i < e->terms.count; i++)
        if (tables->expressions[tables->indices[e->terms.first + i]].key_words > e->key_words)
            return false;
    return nesting[index] <= WT_MAX_EXPRESSION_NESTING;
}

bool wt_expressions_sound(const wt_tables *tables, const wits_allocator *allocator, bool *out_of_memory)
{
    uint8_t *nesting = wt_allocate(allocator, tables->count.expressions, 1);
    *out_of_memory |= !nesting;
    bool sound = nesting != NULL;
    for (uint32_t i = 0; sound && i < tables->count.expressions; i++)
        sound = expression_is_sound(tables, i, nesting);
    wt_release(allocator, nesting);
    return sound;
}

bool wt_expression_fits(const wt_tables *tables, uint32_t expression, const wt_archetype *archetype)
{
    return expression == WT_NONE || tables->expressions[expression].key_words <= archetype->key_words;
}

bool wt_amount_fits(const wt_tables *tables, wt_amount amount, wits_type type, const wt_archetype *archetype)
{
    if (amount.expression == WT_NONE)
        return type == WITS_TYPE_NAME || fabsf(wt_word_number(amount.constant)) <= WT_MAX_NUMBER;
    return amount.expression < tables->count.expressions && tables->expressions[amount.expression].type == type &&
           wt_expression_fits(tables, amount.expression, archetype);
}

float wt_trait(wits_call *call, uint32_t which)
{
#define DEFAULT(section, key, otherwise) otherwise,
    static const float defaults[] = {WT_ARCHETYPE_AMOUNTS(DEFAULT)};
#undef DEFAULT
    wt_range amounts = wt_archetype_of(call)->amounts;
    return which < amounts.count ? wt_amount_number(call, call->sim->tables.amounts[amounts.first + which])
                                 : defaults[which];
}
