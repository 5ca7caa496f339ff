/* Turns methods into the planner's steps. Each condition is tested as early as it can be, and each variable gets its
 * values as late as it can, from the condition that is likely to offer the fewest.
 *
 * What a later call needs, and nothing on the way can restore, is guarded meanwhile: a fact of a shadow relation makes
 * any action fail that would undo it. */
#include "hddl/model.h"

#include <math.h>

/* A literal, and the calls before which it may be tested. */
typedef struct condition {
    wt_literal literal;
    uint32_t earliest, latest;
    bool required; /* or else it is only inferred, and a later step would test it anyway */
    bool placed, guarded;
} condition;

typedef struct lowering {
    const wt_hddl_model *model;
    wt_hddl_program *program;
    const wt_hddl_method *method;
    WT_LIST_OF(condition, conditions);
    bool *bound, *needed;
    bool *guards;    /* which of the shadow relations are in use */
    uint32_t spares; /* variables beyond the method's own */
} lowering;

static wt_step *add_step(lowering *l, wt_step_kind kind, uint32_t subject, const wt_hddl_term *terms, uint32_t count)
{
    wt_context *context = l->model->context;
    wt_step *step = WT_APPEND(context, l->program->steps);
    *step = (wt_step){kind, subject, {l->program->terms.count, count}};
    for (uint32_t i = 0; i < count; i++)
        *(uint32_t *)WT_APPEND(context, l->program->terms) =
            terms[i] < 0
                ? wt_term_of(WT_TERM_CONSTANT, (uint32_t)~terms[i])
                : wt_term_of((uint32_t)terms[i] < l->method->types.count && !l->bound[terms[i]] ? WT_TERM_FREE
                                                                                                : WT_TERM_BOUND,
                             (uint32_t)terms[i]);
    return step;
}

static void add_condition(lowering *l, wt_literal literal, uint32_t earliest, uint32_t latest, bool required)
{
    const bool is_fixed = literal.symbol == WT_EQUALITY || !l->model->relations.items[literal.symbol].changes;
    for (uint32_t i = l->conditions.count, left = 256; !required && i-- > 0 && left-- > 0;) {
        const condition *c = &l->conditions.items[i];
        if (c->earliest == earliest && ((c->required && is_fixed) || c->latest == latest) &&
            wt_literals_have(&(wt_literals){(wt_literal *)&c->literal, 1}, &literal))
            return;
    }
    *(condition *)WT_APPEND(l->model->context, l->conditions) = (condition){literal, earliest, latest, required};
}

static void mark(bool *marks, const wt_literals *literals)
{
    for (uint32_t k = 0; k < literals->count; k++)
        for (uint32_t i = 0; i < literals->items[k].count; i++)
            if (literals->items[k].terms[i] >= 0)
                marks[literals->items[k].terms[i]] = true;
}

static void list_conditions(lowering *l)
{
    const wt_hddl_model *m = l->model;
    const wt_hddl_method *method = l->method;
    const uint32_t end = method->calls.count;
    for (uint32_t i = 0; i < method->conditions.count; i++)
        add_condition(l, method->conditions.items[i], 0, 0, true);
    bool *used = wt_new(m->context, method->types.count + 1, sizeof *used);
    mark(used, &method->calls);
    mark(used, &method->conditions);
    for (uint32_t i = 0; i < method->types.count; i++) {
        /* A variable that nothing uses needs only some object of its type. */
        const uint32_t objects = m->relations.items[m->types.items[method->types.items[i]].relation].fact_count;
        if (!used[i] && !l->bound[i] && objects > 0)
            continue;
        l->needed[i] = !used[i];
        wt_hddl_term *term = wt_new(m->context, 1, sizeof *term);
        *term = (wt_hddl_term)i;
        add_condition(l, (wt_literal){m->types.items[method->types.items[i]].relation, 1, term}, 0, end, true);
    }
    for (uint32_t at = 0; at < end; at++) {
        const wt_literals *needs = &m->tasks.items[method->calls.items[at].symbol].needs;
        for (uint32_t i = 0; i < needs->count; i++) {
            const wt_literal need = wt_hddl_as_caller(m->context, &needs->items[i], &method->calls.items[at]);
            add_condition(l, need, wt_hddl_earliest(m, method, &need, at), at, false);
        }
    }
    for (uint32_t i = 0; i < method->goals.count; i++) {
        const uint32_t earliest = wt_hddl_earliest(m, method, &method->goals.items[i], end);
        if (earliest < end)
            add_condition(l, method->goals.items[i], earliest, end, false);
        add_condition(l, method->goals.items[i], end, end, true);
    }
}

static uint32_t count_unbound(const lowering *l, const wt_literal *literal, bool only_needed)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < literal->count; i++)
        count +=
            literal->terms[i] >= 0 && !l->bound[literal->terms[i]] && (!only_needed || l->needed[literal->terms[i]]);
    return count;
}

static bool is_open(const condition *c, uint32_t at)
{
    return !c->placed && c->earliest <= at && at <= c->latest;
}

/* With `last`, those that the very next call would test for itself are left to it. */
static void place_tests(lowering *l, uint32_t at, bool last)
{
    for (uint32_t i = 0; i < l->conditions.count; i++) {
        condition *c = &l->conditions.items[i];
        const wt_literal *literal = &c->literal;
        if (!is_open(c, at) || count_unbound(l, literal, false) > 0 || (last && !c->required && c->latest == at))
            continue;
        c->placed = true;
        if (literal->symbol == WT_EQUALITY)
            add_step(l, literal->negative ? WT_STEP_DIFFERS : WT_STEP_SAME, 0, literal->terms, 2);
        else
            add_step(l, literal->negative ? WT_STEP_LACKS : WT_STEP_HOLDS, literal->symbol, literal->terms,
                     literal->count);
    }
}

/* About how many ways it has to bind its variables; negative if it cannot. */
static double branching_of(const lowering *l, const wt_literal *literal)
{
    const uint32_t unbound = count_unbound(l, literal, false);
    if (literal->negative || count_unbound(l, literal, true) == 0 || (literal->symbol == WT_EQUALITY && unbound > 1))
        return -1;
    if (literal->symbol == WT_EQUALITY)
        return 0;
    const wt_hddl_relation *relation = &l->model->relations.items[literal->symbol];
    /* A type offers every one of its objects, where any other fact also rules some out. */
    return pow(relation->fact_count + 1.0, (double)unbound / literal->count) * (relation->is_type ? 4 : 1);
}

static void place_generator(lowering *l, condition *c)
{
    const wt_literal *literal = &c->literal;
    const uint32_t first = l->program->terms.count;
    c->placed = true;
    if (literal->symbol == WT_EQUALITY) {
        const int open = literal->terms[0] < 0 || l->bound[literal->terms[0]];
        add_step(l, WT_STEP_COPY, (uint32_t)literal->terms[open], &literal->terms[!open], 1);
        l->bound[literal->terms[open]] = true;
        return;
    }
    add_step(l, WT_STEP_MATCH, literal->symbol, literal->terms, literal->count);
    for (uint32_t i = 0; i < literal->count; i++) {
        const wt_hddl_term term = literal->terms[i];
        if (wt_term_kind(l->program->terms.items[first + i]) != WT_TERM_FREE)
            continue;
        /* A variable that stands twice is matched as two, which must then agree. */
        if (l->bound[term]) {
            const uint32_t spare = l->method->types.count + l->spares++;
            l->program->terms.items[first + i] = wt_term_of(WT_TERM_FREE, spare);
            add_step(l, WT_STEP_SAME, 0, (wt_hddl_term[]){term, (wt_hddl_term)spare}, 2);
        }
        l->bound[term] = true;
    }
}

/* Gives values to all that the call at `at` and the conditions that are due need. */
static void bind_for(lowering *l, uint32_t at)
{
    if (at < l->method->calls.count)
        mark(l->needed, &(wt_literals){&l->method->calls.items[at], 1});
    for (uint32_t i = 0; i < l->conditions.count; i++)
        if (l->conditions.items[i].required && l->conditions.items[i].latest == at)
            mark(l->needed, &(wt_literals){&l->conditions.items[i].literal, 1});
    for (;;) {
        condition *best = NULL;
        double least = 0;
        for (uint32_t i = 0; i < l->conditions.count; i++) {
            const double branching =
                is_open(&l->conditions.items[i], at) ? branching_of(l, &l->conditions.items[i].literal) : -1;
            if (branching >= 0 && (!best || branching < least)) {
                best = &l->conditions.items[i];
                least = branching;
            }
        }
        place_tests(l, at, !best);
        if (!best)
            return;
        place_generator(l, best);
    }
}

static uint32_t shadow_of(const wt_hddl_model *m, const wt_literal *literal, bool negative)
{
    return m->relations.count + 2 * literal->symbol + negative;
}

static bool is_threatened(const lowering *l, const condition *c, uint32_t at)
{
    const wt_literal *call = &l->method->calls.items[at];
    wt_literal opposite = c->literal;
    opposite.negative = !opposite.negative;
    return c->literal.symbol != WT_EQUALITY && !l->model->tasks.items[call->symbol].is_primitive &&
           wt_hddl_may_bring_about(l->model, l->method, call, &opposite);
}

/* Raises and lowers guards before the call at `at`. */
static void place_guards(lowering *l, uint32_t at)
{
    for (int raising = 0; raising < 2; raising++)
        for (condition *c = l->conditions.items; c && c < l->conditions.items + l->conditions.count; c++) {
            if (raising ? c->guarded || !c->placed || c->required || at >= c->latest || !is_threatened(l, c, at)
                        : !c->guarded || at != c->latest)
                continue;
            const uint32_t shadow = shadow_of(l->model, &c->literal, c->literal.negative);
            add_step(l, raising ? WT_STEP_ADD : WT_STEP_REMOVE, shadow, c->literal.terms, c->literal.count);
            c->guarded = raising;
            l->guards[shadow] = true;
        }
}

/* A caller's guard stays up throughout, so an action that it will stop can be seen from the start. */
static void foresee_guards(lowering *l)
{
    for (uint32_t at = 1; at < l->method->calls.count; at++) {
        const wt_literal *call = &l->method->calls.items[at];
        const wt_hddl_task *task = &l->model->tasks.items[call->symbol];
        for (uint32_t i = 0; task->is_primitive && i < task->methods.items->effects.count; i++) {
            const wt_literal effect =
                wt_hddl_as_caller(l->model->context, &task->methods.items->effects.items[i], call);
            const uint32_t shadow = shadow_of(l->model, &effect, !effect.negative);
            if (l->guards[shadow] && count_unbound(l, &effect, false) == 0)
                add_step(l, WT_STEP_LACKS, shadow, effect.terms, effect.count);
        }
    }
}

static void place_effects(lowering *l)
{
    const wt_literals *effects = &l->method->effects;
    for (int adding = 0; adding < 2; adding++)
        for (const wt_literal *e = effects->items; e && e < effects->items + effects->count; e++) {
            if (e->negative == adding)
                continue;
            if (l->guards[shadow_of(l->model, e, adding)])
                add_step(l, WT_STEP_LACKS, shadow_of(l->model, e, adding), e->terms, e->count);
            add_step(l, adding ? WT_STEP_ADD : WT_STEP_REMOVE, e->symbol, e->terms, e->count);
        }
}

/* Which variables each call's successors still read: the fewer, the more often two paths are seen to be the same. */
static void list_live(lowering *l, wt_range steps, uint32_t variable_count)
{
    wt_hddl_program *p = l->program;
    bool *live = wt_new(l->model->context, variable_count + 1, sizeof *live);
    for (wt_step *step = p->steps.items + steps.first + steps.count; step-- > p->steps.items + steps.first;) {
        step->live.first = p->terms.count;
        for (uint32_t i = 0; step->kind == WT_STEP_CALL && i < variable_count; i++)
            if (live[i])
                *(uint32_t *)WT_APPEND(l->model->context, p->terms) = wt_term_of(WT_TERM_BOUND, i);
        step->live.count = p->terms.count - step->live.first;
        if (step->kind == WT_STEP_COPY)
            live[step->subject] = false;
        for (uint32_t i = 0; i < step->terms.count; i++) {
            const uint32_t term = p->terms.items[step->terms.first + i];
            if (wt_term_kind(term) <= WT_TERM_FREE)
                live[wt_term_index(term)] = wt_term_kind(term) == WT_TERM_BOUND;
        }
    }
}

static void lower_method(const wt_hddl_model *m, wt_hddl_program *p, const wt_hddl_method *method, uint32_t position,
                         wt_task *task, bool *guards)
{
    lowering l = {m,
                  p,
                  method,
                  .guards = guards,
                  .bound = wt_new(m->context, method->types.count + 1, sizeof(bool)),
                  .needed = wt_new(m->context, method->types.count + 1, sizeof(bool))};
    wt_range steps = {p->steps.count, 0};
    for (uint32_t i = 0; i < task->arity; i++)
        l.bound[i] = true;
    list_conditions(&l);
    for (uint32_t at = 0; at <= method->calls.count; at++) {
        bind_for(&l, at);
        if (at == 0)
            foresee_guards(&l);
        place_guards(&l, at);
        if (at < method->calls.count)
            add_step(&l, WT_STEP_CALL, method->calls.items[at].symbol, method->calls.items[at].terms,
                     method->calls.items[at].count);
    }
    place_effects(&l);
    steps.count = p->steps.count - steps.first;
    if (steps.count > 0)
        list_live(&l, steps, method->types.count + l.spares);
    if (task->variable_count < method->types.count + l.spares)
        task->variable_count = method->types.count + l.spares;
    *(wt_method *)WT_APPEND(m->context, p->methods) = (wt_method){position, steps, WT_NONE};
    task->methods.count++;
}

static wt_hddl_program lower_tasks(const wt_hddl_model *m, bool *guards)
{
    wt_hddl_program p = {0};
    for (const wt_hddl_task *source = m->tasks.items; source && source < m->tasks.items + m->tasks.count; source++) {
        wt_task task = {0, source->arity, source->arity, {p.methods.count, 0}, source->is_primitive ? 0 : WT_NONE};
        for (uint32_t i = 0; i < source->methods.count; i++)
            if (wt_hddl_least_actions(m, &source->methods.items[i]) != UINT32_MAX)
                lower_method(m, &p, &source->methods.items[i], i, &task, guards);
        *(wt_task *)WT_APPEND(m->context, p.tasks) = task;
    }
    return p;
}

/* The first pass only finds which guards there are to heed. */
wt_hddl_program wt_hddl_lower(const wt_hddl_model *m)
{
    bool *guards = wt_new(m->context, 3 * (size_t)m->relations.count + 1, sizeof *guards);
    lower_tasks(m, guards);
    return lower_tasks(m, guards);
}
