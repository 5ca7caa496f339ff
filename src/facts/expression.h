/* Evaluating compiled expressions. It changes nothing but the call's wake time: reading a fact that moves by itself,
 * such as a distance, asks for the next decision, while an agent that reads only stored values can wait for a write. */
#ifndef WT_FACTS_EXPRESSION_H
#define WT_FACTS_EXPRESSION_H

#include "core/call.h"
#include "core/value.h"

/* Whether every instruction of a pack is safe to run. */
bool wt_expressions_sound(const wt_tables *tables, const wits_allocator *allocator, bool *out_of_memory);

/* Whether an optional expression reads only values that an archetype stores. */
bool wt_expression_fits(const wt_tables *tables, uint32_t expression, const wt_archetype *archetype);

/* Whether it reads nothing but the agent's own stored values. */
bool wt_expression_is_private(const wt_tables *tables, uint32_t expression);

/* Whether an expression is a number that never changes, and which. */
bool wt_is_constant(const wt_tables *tables, uint32_t expression, float *number);

wits_payload wt_run_ops(wits_call *call, wt_range ops);

static inline bool wt_test_passes(const wits_call *call, const wt_test *test)
{
    float x = wt_word_number(call->keys[test->slot]) - wt_word_number(call->keys[test->other]);
    return (x >= test->low) & (x <= test->high);
}

static inline bool wt_tests_pass(const wits_call *call, wt_range tests)
{
    const wt_test *test = call->sim->tables.tests + tests.first;
    for (uint32_t left = tests.count; left > 0; left--, test++)
        if (!wt_test_passes(call, test))
            return false;
    return true;
}

static inline bool wt_holds(wits_call *call, uint32_t expression)
{
    const wt_expression *e = &call->sim->tables.expressions[expression];
    return wt_tests_pass(call, e->tests) && (e->ops.count == 0 || wt_run_ops(call, e->ops).number != 0);
}

wits_payload wt_evaluate(wits_call *call, uint32_t expression);
wits_value wt_evaluate_value(wits_call *call, uint32_t expression);

/* Whether an amount from a pack is safe for an archetype to read. */
bool wt_amount_fits(const wt_tables *tables, wt_amount amount, wits_type type, const wt_archetype *archetype);

static inline float wt_amount_number(wits_call *call, wt_amount amount)
{
    return amount.expression == WT_NONE ? wt_word_number(amount.constant) : wt_evaluate(call, amount.expression).number;
}

static inline wits_name wt_amount_name(wits_call *call, wt_amount amount)
{
    return amount.expression == WT_NONE ? amount.constant : wt_evaluate(call, amount.expression).name;
}

/* One of the agent's WT_ARCHETYPE_AMOUNTS. */
float wt_trait(wits_call *call, uint32_t which);

/* Traces the values that a condition read. */
void wt_trace_terms(wits_call *call, uint32_t expression);

#endif
