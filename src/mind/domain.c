/* Checks that a pack's plan is safe to search. */
#include "core/hash.h"
#include "mind/desk.h"
#include "mind/plan.h"
#include "mind/subjects.h"

typedef struct checker {
    wt_tables *tables;
    const wt_archetype *archetype;
    wt_plan *plan;
    wt_domain domain;
    uint64_t hash;
} checker;

static bool reads_safely(checker *c, uint32_t expression, bool optional)
{
    if (expression >= c->tables->count.expressions)
        return optional && expression == WT_NONE;
    c->hash = wt_mix(c->hash, wits_name_of(c->tables->text + c->tables->expressions[expression].text));
    return wt_expression_fits(c->tables, expression, c->archetype);
}

static bool terms_fit(const checker *c, wt_range terms, const wt_task *task)
{
    bool sound = wt_range_fits(terms, c->plan->terms.count);
    for (uint32_t i = 0; sound && i < terms.count; i++)
        sound = wt_term_index(c->domain.terms[terms.first + i]) < task->variable_count ||
                c->domain.terms[terms.first + i] == wt_term_of(WT_TERM_ANY, 0);
    return sound;
}

static bool step_fits(checker *c, wt_step *step, const wt_task *task)
{
    c->hash = wt_mix(wt_mix(c->hash, step->kind), step->text);
    if (!terms_fit(c, step->terms, task) || !terms_fit(c, step->live, task) || step->terms.count > WITS_MAX_ARGUMENTS ||
        (step->live.count > 0 && task->variable_count == 0))
        return false;
    switch (step->kind) {
    case WT_STEP_CALL:
        return task->action == WT_NONE && step->subject < c->plan->tasks.count &&
               c->domain.tasks[step->subject].arity == step->terms.count;
    case WT_STEP_COPY:
        return step->subject < task->variable_count;
    case WT_STEP_EVALUATE:
        return step->target < task->variable_count && reads_safely(c, step->subject, false);
    case WT_STEP_TEST:
        return reads_safely(c, step->subject, false);
    case WT_STEP_ASSIGN: {
        const wt_key *key = wt_find_key(c->tables, c->archetype, step->target);
        step->key = key ? (uint32_t)(key - c->tables->keys) : 0;
        return key && key->kind != WITS_KEY_EVENT && reads_safely(c, step->subject, false) &&
               c->tables->expressions[step->subject].type == key->initial.type;
    }
    default:
        return step->kind < WT_STEP_KIND_COUNT;
    }
}

static bool method_fits(checker *c, const wt_method *method, const wt_task *task)
{
    bool sound = wt_range_fits(method->steps, c->plan->steps.count) &&
                 method->variables.count <= task->variable_count && method->variables.count >= task->arity &&
                 reads_safely(c, method->score, true);
    c->hash = wt_mix(c->hash, method->name);
    for (uint32_t i = 0; sound && i < method->variables.count; i++) {
        wt_binding_slot *variable = &c->tables->variables[method->variables.first + i];
        const wt_key *key = wt_find_key(c->tables, c->archetype, variable->key);
        sound = key && key->kind == WITS_KEY_BLACKBOARD;
        *variable = sound ? (wt_binding_slot){variable->key, key->slot, key->initial.type} : *variable;
    }
    for (uint32_t i = 0; sound && i < method->steps.count; i++)
        sound = step_fits(c, &c->tables->steps[c->plan->steps.first + method->steps.first + i], task);
    return sound;
}

static bool task_fits(checker *c, const wt_task *task, const wt_node *node)
{
    bool sound = wt_range_fits(task->methods, c->plan->methods.count) && task->arity <= WITS_MAX_ARGUMENTS &&
                 task->arity <= task->variable_count && task->variable_count <= 256 &&
                 (task->action == WT_NONE || (task->action < node->children.count && task->methods.count == 1));
    if (sound && task->action != WT_NONE && task->arity > c->plan->widest)
        c->plan->widest = task->arity;
    for (uint32_t i = 0; sound && i < task->methods.count; i++)
        sound = method_fits(c, &c->domain.methods[task->methods.first + i], task);
    return sound;
}

static bool is_sure(const wt_domain *domain, const wt_method *method)
{
    bool sure = method->score == WT_NONE;
    for (const wt_step *step = domain->steps + method->steps.first;
         sure && step < domain->steps + method->steps.first + method->steps.count; step++)
        sure = step->kind == WT_STEP_CALL ? domain->tasks[step->subject].sure : step->kind >= WT_STEP_COPY;
    return sure;
}

/* From the last, since tasks are numbered as they are first called. One that is missed costs only time. */
static void find_sure_tasks(const checker *c)
{
    wt_task *tasks = c->tables->tasks + c->plan->tasks.first;
    for (uint32_t i = 0; i < c->plan->tasks.count; i++)
        tasks[i].sure = false;
    for (int round = 0; round < 4; round++)
        for (uint32_t i = c->plan->tasks.count; i-- > 0;)
            for (uint32_t k = 0; k < tasks[i].methods.count; k++)
                tasks[i].sure |= is_sure(&c->domain, &c->domain.methods[tasks[i].methods.first + k]);
}

static bool row_fits(checker *c, wt_row *row)
{
    bool sound = row->values.count <= WITS_MAX_ARGUMENTS &&
                 wt_subjects_prepare(c->tables, c->archetype, &row->subjects) &&
                 wt_expression_fits(c->tables, row->condition, c->archetype) &&
                 wt_expression_fits(c->tables, row->order, c->archetype);
    for (uint32_t i = 0; sound && i < row->values.count; i++)
        sound = wt_expression_fits(c->tables, c->tables->indices[row->values.first + i], c->archetype);
    return sound;
}

bool wt_plan_prepare(wt_tables *tables, wt_archetype *archetype, const wt_node *node, uint32_t *identity)
{
    if (node->link >= tables->count.plans)
        return false;
    wt_plan *plan = &tables->plans[node->link];
    checker c = {tables, archetype, plan, wt_domain_of(tables, plan), plan->most_steps};
    plan->widest = 0;
    bool sound = plan->tasks.count > 0 && c.domain.tasks[0].arity == 0 && plan->methods.count <= UINT16_MAX &&
                 plan->most_steps - 1 < WT_MAX_PLAN_STEPS && plan->budget > 0 &&
                 wt_amount_fits(tables, plan->reconsider, WITS_TYPE_NUMBER, archetype);
    for (uint32_t i = 0; sound && i < plan->tasks.count; i++)
        sound = task_fits(&c, &c.domain.tasks[i], node);
    for (uint32_t i = 0; sound && i < plan->rows.count; i++)
        sound = row_fits(&c, &tables->rows[plan->rows.first + i]);
    if (sound)
        find_sure_tasks(&c);
    archetype->max_records += 2048;
    *identity = (uint32_t)c.hash;
    return sound && archetype->max_records < 1u << 24;
}
