/* What can be told of tasks before the search. If a subtask needs a fact, and nothing before it in the method can bring
 * that about, the fact can be tested at the start, and can choose the values of variables that would otherwise be tried
 * blindly. */
#include "hddl/model.h"

#include <string.h>

enum {
    MOST_NEEDS = 64,
    MOST_CHANGES = 512, /* of one task, beyond which their objects are no longer told apart */
    ROUNDS = 16
};

static bool are_same(const wt_literal *a, const wt_literal *b)
{
    return a->symbol == b->symbol && a->negative == b->negative &&
           memcmp(a->terms, b->terms, a->count * sizeof *a->terms) == 0;
}

bool wt_literals_have(const wt_literals *list, const wt_literal *literal)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (are_same(&list->items[i], literal))
            return true;
    return false;
}

static wt_literal copy_of(wt_context *context, const wt_literal *literal)
{
    wt_literal copy = *literal;
    copy.terms = memcpy(wt_new(context, literal->count + 1, sizeof *copy.terms), literal->terms,
                        literal->count * sizeof *copy.terms);
    return copy;
}

wt_literal wt_hddl_as_caller(wt_context *context, const wt_literal *literal, const wt_literal *call)
{
    wt_literal copy = copy_of(context, literal);
    for (uint32_t i = 0; i < copy.count; i++)
        copy.terms[i] = copy.terms[i] < 0 ? copy.terms[i] : call->terms[copy.terms[i]];
    return copy;
}

/* What a term may be: the complement of an object, or else a type. */
static int32_t range_of(const wt_hddl_method *method, wt_hddl_term term)
{
    return term < 0 ? term : (int32_t)method->types.items[term];
}

static bool may_meet(const wt_hddl_model *m, int32_t a, int32_t b)
{
    if (a < 0 && b < 0)
        return a == b;
    if (a < 0 || b < 0)
        return wt_is_member(&m->types.items[a < 0 ? b : a], (uint32_t) ~(a < 0 ? a : b));
    for (uint32_t i = 0; i <= m->objects.count / 64; i++)
        if (m->types.items[a].members[i] & m->types.items[b].members[i])
            return true;
    return false;
}

bool wt_hddl_may_bring_about(const wt_hddl_model *m, const wt_hddl_method *method, const wt_literal *call,
                             const wt_literal *literal)
{
    const wt_hddl_task *task = &m->tasks.items[call->symbol];
    for (uint32_t c = 0; c < task->changes.count; c++) {
        const wt_literal *change = &task->changes.items[c];
        bool fits = change->symbol == literal->symbol && change->negative == literal->negative;
        for (uint32_t i = 0; fits && i < change->count; i++) {
            const wt_hddl_term term = change->terms[i];
            const int32_t range = term < 0                       ? term
                                  : (uint32_t)term < task->arity ? range_of(method, call->terms[term])
                                                                 : term - (int32_t)task->arity;
            fits = may_meet(m, range, range_of(method, literal->terms[i]));
        }
        if (fits)
            return true;
    }
    return false;
}

uint32_t wt_hddl_earliest(const wt_hddl_model *m, const wt_hddl_method *method, const wt_literal *literal, uint32_t at)
{
    if (literal->symbol == WT_EQUALITY || !m->relations.items[literal->symbol].changes)
        return 0;
    while (at > 0 && !wt_hddl_may_bring_about(m, method, &method->calls.items[at - 1], literal))
        at--;
    return at;
}

/* `call` is the one that `change` is of, or NULL if it is the method's own effect. True if it is new. */
static bool add_change(wt_hddl_model *m, wt_hddl_task *task, const wt_hddl_method *method, const wt_literal *call,
                       wt_literal change)
{
    wt_hddl_term terms[WT_MAX_ARITY];
    for (uint32_t i = 0; i < change.count; i++) {
        wt_hddl_term term = change.terms[i];
        if (call && term >= (int32_t)call->count)
            terms[i] = term - (int32_t)call->count + (int32_t)task->arity;
        else if ((term = call && term >= 0 ? call->terms[term] : term) < (int32_t)task->arity)
            terms[i] = term;
        else
            terms[i] = (int32_t)(task->arity + method->types.items[term]);
        terms[i] = task->changes.count < MOST_CHANGES ? terms[i] : (int32_t)task->arity;
    }
    change.terms = terms;
    if (wt_literals_have(&task->changes, &change))
        return false;
    *(wt_literal *)WT_APPEND(m->context, task->changes) = copy_of(m->context, &change);
    return true;
}

static bool gather_changes(wt_hddl_model *m, wt_hddl_task *task)
{
    bool grew = false;
    for (uint32_t k = 0; k < task->methods.count; k++) {
        const wt_hddl_method *method = &task->methods.items[k];
        for (uint32_t i = 0; i < method->effects.count; i++)
            grew |= add_change(m, task, method, NULL, method->effects.items[i]);
        for (uint32_t c = 0; c < method->calls.count; c++) {
            const wt_literal *call = &method->calls.items[c];
            for (uint32_t i = 0; i < m->tasks.items[call->symbol].changes.count; i++)
                grew |= add_change(m, task, method, call, m->tasks.items[call->symbol].changes.items[i]);
        }
    }
    return grew;
}

static void add_need(wt_hddl_model *m, wt_literals *needs, const wt_literal *literal, uint32_t arity)
{
    for (uint32_t i = 0; i < literal->count; i++)
        if (literal->terms[i] >= (int32_t)arity)
            return;
    if (needs->count < MOST_NEEDS && !wt_literals_have(needs, literal))
        *(wt_literal *)WT_APPEND(m->context, *needs) = *literal;
}

static wt_literals needs_of(wt_hddl_model *m, const wt_hddl_method *method, uint32_t arity)
{
    wt_literals needs = {0};
    for (uint32_t i = 0; i < method->conditions.count; i++)
        add_need(m, &needs, &method->conditions.items[i], arity);
    for (wt_hddl_term i = 0; i < (int32_t)arity; i++)
        add_need(
            m, &needs,
            (wt_literal[]){copy_of(m->context, &(wt_literal){m->types.items[method->types.items[i]].relation, 1, &i})},
            arity);
    for (uint32_t c = 0; c < method->calls.count; c++) {
        const wt_literals *inner = &m->tasks.items[method->calls.items[c].symbol].needs;
        for (uint32_t i = 0; i < inner->count; i++) {
            const wt_literal need = wt_hddl_as_caller(m->context, &inner->items[i], &method->calls.items[c]);
            if (wt_hddl_earliest(m, method, &need, c) == 0)
                add_need(m, &needs, &need, arity);
        }
    }
    return needs;
}

/* What all of its methods need. True if that is more than was known. */
static bool gather_needs(wt_hddl_model *m, wt_hddl_task *task)
{
    wt_literals common = task->methods.count > 0 ? needs_of(m, task->methods.items, task->arity) : task->needs;
    for (uint32_t k = 1; k < task->methods.count && common.count > 0; k++) {
        const wt_literals needs = needs_of(m, &task->methods.items[k], task->arity);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < common.count; i++)
            if (wt_literals_have(&needs, &common.items[i]))
                common.items[kept++] = common.items[i];
        common.count = kept;
    }
    const bool grew = common.count > task->needs.count;
    task->needs = common;
    return grew;
}

uint32_t wt_hddl_least_actions(const wt_hddl_model *m, const wt_hddl_method *method)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < method->calls.count; i++) {
        const uint32_t least = m->tasks.items[method->calls.items[i].symbol].least_actions;
        if (least == UINT32_MAX)
            return UINT32_MAX;
        sum += least;
    }
    return sum < UINT32_MAX ? (uint32_t)sum : UINT32_MAX - 1;
}

static bool shorten(wt_hddl_model *m, wt_hddl_task *task)
{
    const uint32_t before = task->least_actions;
    for (uint32_t k = 0; k < task->methods.count; k++) {
        const uint32_t least = task->is_primitive ? 1 : wt_hddl_least_actions(m, &task->methods.items[k]);
        task->least_actions = least < task->least_actions ? least : task->least_actions;
    }
    return task->least_actions != before;
}

/* From the last task, since actions are declared last. The root has no callers to tell. */
static void until_settled(wt_hddl_model *m, bool (*update)(wt_hddl_model *, wt_hddl_task *), uint32_t rounds)
{
    for (bool changed = true; changed && rounds-- > 0;) {
        changed = false;
        for (uint32_t i = m->tasks.count; i-- > 1;)
            changed |= update(m, &m->tasks.items[i]);
    }
}

void wt_hddl_infer(wt_hddl_model *m)
{
    for (uint32_t i = 0; i < m->tasks.count; i++)
        m->tasks.items[i].least_actions = UINT32_MAX;
    until_settled(m, shorten, UINT32_MAX);
    until_settled(m, gather_changes, UINT32_MAX);
    until_settled(m, gather_needs, ROUNDS);
}
