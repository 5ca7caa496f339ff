/* The `plan` node: the tasks that its root can reach, compiled for one archetype into the planner's steps. */
#include "compile/keys.h"
#include "compile/literals.h"
#include "compile/tree.h"
#include "wits/turns.h"

enum {
    MOST_VARIABLES = 32
};

typedef struct domain {
    wt_builder *builder;
    wt_context *context;
    wt_branch *node;
    wt_names task_names, relation_names; /* in the order in which they were first used */
    WT_LIST_OF(wt_task, tasks);
    WT_LIST_OF(wt_method, methods);
    WT_LIST_OF(wt_step, steps);
    WT_LIST_OF(uint32_t, terms);
    WT_LIST_OF(wt_row, rows);
    WT_LIST_OF(wt_literal, literals);
    const char *keys[WT_TYPE_COUNT][MOST_VARIABLES]; /* all methods share them */
} domain;

/* A method while it is compiled. */
typedef struct draft {
    domain *d;
    wt_names names; /* of its variables so far, in order */
    uint32_t types[MOST_VARIABLES];
    wt_binding_slot slots[MOST_VARIABLES];
    wt_names unbound; /* its `vars` that no match has reached yet */
    uint32_t temporaries, first_step;
} draft;

static uint32_t position_of(const wt_names *names, const char *name)
{
    for (uint32_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return i;
    return WT_NONE;
}

/* Splits at spaces that are outside brackets and quotes. */
static wt_doc words_of(wt_context *context, const wt_doc *phrase)
{
    wt_doc words = {.kind = WT_DOC_LIST};
    for (const char *c = phrase->text + strspn(phrase->text, " "); *c; c += strspn(c, " ")) {
        const char *start = c;
        bool quoted = false;
        for (int depth = 0; *c && (*c != ' ' || depth > 0 || quoted); c++) {
            quoted ^= *c == '\'' || *c == '"';
            depth += quoted ? 0 : (*c == '(' || *c == '[') - (*c == ')' || *c == ']');
        }
        wt_source at = phrase->at;
        at.column += phrase->one_line ? (uint32_t)(start - phrase->text) + phrase->quoted : 0;
        wt_doc *word = wt_doc_new(context, WT_DOC_SCALAR, at, wt_copy_text(context, start, (size_t)(c - start)));
        word->one_line = true;
        wt_doc_append(context, &words, word);
    }
    return words;
}

static const wt_doc *find_in(domain *d, const char *section, const char *what, const wt_doc *word)
{
    const wt_doc *found = wt_doc_entry(wt_section(d->builder->cook, section), word->text);
    const wt_names names = found ? (wt_names){0} : wt_set_named(d->builder->cook, section);
    if (!found && strchr(word->text, '('))
        wt_error(d->context, word->at, WITS_DIAGNOSTIC_SYNTAX,
                 "write a %s and its arguments with only spaces between, as in 'go_to camp'", what);
    else if (!found)
        wt_unknown(d->context, word->at, WITS_DIAGNOSTIC_NAME, what, word->text, &names);
    return found && !found->bad ? found : NULL;
}

static uint32_t type_at(const wt_doc *types, uint32_t index)
{
    return types->items[index]->bad ? WT_UNKNOWN_TYPE : WITS_TYPE_BOOL + (uint32_t)types->items[index]->number;
}

static uint32_t add_variable(draft *m, const char *name, uint32_t type, wt_source at)
{
    wt_builder *b = m->d->builder;
    if (m->names.count == MOST_VARIABLES) {
        wt_error(m->d->context, at, WITS_DIAGNOSTIC_LIMIT, "a method has over %d variables", MOST_VARIABLES);
        return 0;
    }
    uint32_t same = 0;
    for (uint32_t i = 0; i < m->names.count; i++)
        same += m->types[i] == type;
    const char **key = &m->d->keys[type < WT_TYPE_COUNT ? type : 0][same];
    *key = *key ? *key : wt_add_hidden_key(b, "plan", type, at);
    m->types[m->names.count] = type;
    m->slots[m->names.count] = (wt_binding_slot){wits_name_of(*key)};
    wt_names_add(m->d->context, &m->names, name);
    b->view.macros = wt_with_local(b, name, *key, type, at);
    return m->names.count - 1;
}

static wt_step *add_step(draft *m, wt_step_kind kind, uint32_t subject)
{
    wt_step *step = WT_APPEND(m->d->context, m->d->steps);
    *step = (wt_step){kind, subject};
    return step;
}

/* Temporaries are numbered after every variable that could have a name, and renumbered when the method is done. */
static uint32_t compile_argument(draft *m, wt_literal use, uint32_t type)
{
    wt_builder *b = m->d->builder;
    const wt_doc *word = use.word;
    const uint32_t variable = position_of(&m->names, word->text);
    if (variable != WT_NONE && m->types[variable] == type)
        return wt_term_of(WT_TERM_BOUND, variable);
    if (variable == WT_NONE && (wt_names_have(&m->unbound, word->text) || strcmp(word->text, "_") == 0))
        wt_error(m->d->context, word->at, WITS_DIAGNOSTIC_NAME,
                 "'%s' has no value here; only a pattern under 'match', without 'not', can give it one", word->text);
    else if (variable != WT_NONE && type == WITS_TYPE_NAME && m->types[variable] != WT_UNKNOWN_TYPE)
        wt_error(m->d->context, word->at, WITS_DIAGNOSTIC_TYPE, "expected a name, but '%s' is of type %s", word->text,
                 wt_type_text(m->types[variable]));
    const uint32_t expression = wt_compile_expression(b->cook, &b->view, word, type, NULL);
    use.method = m->d->methods.count;
    if (wt_is_identifier(word->text) && wt_constant_name(b->cook, expression) == wits_name_of(word->text))
        *(wt_literal *)WT_APPEND(m->d->context, m->d->literals) = use;
    add_step(m, WT_STEP_EVALUATE, expression)->target = MOST_VARIABLES + m->temporaries;
    return wt_term_of(WT_TERM_BOUND, MOST_VARIABLES + m->temporaries++);
}

static bool has_arity(domain *d, const wt_doc *name, uint32_t given, const wt_doc *types)
{
    if (given != wt_doc_count(types))
        wt_error(d->context, name->at, WITS_DIAGNOSTIC_TYPE,
                 "'%s' takes %u argument%s, not %u; put brackets round an expression with spaces", name->text,
                 wt_doc_count(types), wt_doc_count(types) == 1 ? "" : "s", given);
    else if (given > WITS_MAX_ARGUMENTS)
        wt_error(d->context, types->at, WITS_DIAGNOSTIC_LIMIT, "there are over %d arguments", WITS_MAX_ARGUMENTS);
    return given == wt_doc_count(types) && given <= WITS_MAX_ARGUMENTS;
}

static void finish_step(draft *m, wt_step_kind kind, uint32_t subject, const uint32_t *terms, uint32_t count,
                        const wt_doc *phrase)
{
    const wits_name text = wt_intern_name(m->d->builder->cook, phrase->text, phrase->at);
    wt_step *step = add_step(m, kind, subject);
    step->terms = (wt_range){m->d->terms.count, count};
    step->text = text;
    for (uint32_t i = 0; i < count; i++)
        *(uint32_t *)WT_APPEND(m->d->context, m->d->terms) = terms[i];
}

/* `kind` is WT_STEP_MATCH, WT_STEP_ADD or WT_STEP_REMOVE. */
static void compile_pattern(draft *m, const wt_doc *phrase, wt_step_kind kind)
{
    domain *d = m->d;
    const wt_doc words = words_of(d->context, phrase);
    const uint32_t negated = kind == WT_STEP_MATCH && words.count > 1 && strcmp(words.items[0]->text, "not") == 0;
    const wt_doc *relation = find_in(d, "relations", "relation", words.count > 0 ? words.items[negated] : phrase);
    const wt_doc *types = wt_doc_get(relation, "of");
    if (!relation || words.count == 0 || !has_arity(d, words.items[negated], words.count - negated - 1, types))
        return;
    uint32_t terms[WITS_MAX_ARGUMENTS];
    const uint32_t known = m->names.count;
    const uint32_t number = wt_names_include(d->context, &d->relation_names, relation->key);
    const bool can_bind = kind == WT_STEP_MATCH && !negated;
    /* What it reads comes first, so that none of it can be what this same pattern binds. */
    for (int binding = 0; binding < 2; binding++)
        for (uint32_t i = 0; i < wt_doc_count(types); i++) {
            const wt_doc *word = words.items[negated + 1 + i];
            const bool is_free =
                can_bind && wt_names_have(&m->unbound, word->text) && position_of(&m->names, word->text) >= known;
            if (is_free && binding && wt_names_have(&m->names, word->text))
                wt_error(d->context, word->at, WITS_DIAGNOSTIC_DUPLICATE,
                         "a pattern gives '%s' its value once; use another variable, and compare them under 'if'",
                         word->text);
            if (is_free && binding)
                terms[i] = wt_term_of(WT_TERM_FREE, add_variable(m, word->text, type_at(types, i), word->at));
            else if (!is_free && !binding)
                terms[i] = kind == WT_STEP_MATCH && strcmp(word->text, "_") == 0
                               ? wt_term_of(WT_TERM_ANY, 0)
                               : compile_argument(m, (wt_literal){word, relation, number, i, .could_bind = can_bind},
                                                  type_at(types, i));
        }
    const wt_step_kind final = kind != WT_STEP_MATCH || m->names.count > known ? kind
                               : negated                                       ? WT_STEP_LACKS
                                                                               : WT_STEP_HOLDS;
    finish_step(m, final, number, terms, wt_doc_count(types), phrase);
}

static void compile_patterns(draft *m, const wt_doc *list, wt_step_kind kind)
{
    for (uint32_t i = 0; i < wt_doc_count(list); i++)
        if (!list->items[i]->bad)
            compile_pattern(m, list->items[i], kind);
}

static void compile_call(draft *m, const wt_doc *phrase)
{
    domain *d = m->d;
    const wt_doc words = words_of(d->context, phrase);
    const wt_doc *task = find_in(d, "tasks", "task", words.count > 0 ? words.items[0] : phrase);
    const wt_doc *types = wt_doc_get(task, "params");
    uint32_t terms[WITS_MAX_ARGUMENTS];
    if (!task || words.count == 0 || !has_arity(d, words.items[0], words.count - 1, types))
        return;
    for (uint32_t i = 0; i < wt_doc_count(types); i++)
        terms[i] = compile_argument(m, (wt_literal){words.items[1 + i]}, type_at(types, i));
    finish_step(m, WT_STEP_CALL, wt_names_include(d->context, &d->task_names, task->key), terms, wt_doc_count(types),
                phrase);
    wt_step *step = &d->steps.items[d->steps.count - 1];
    step->live = (wt_range){d->terms.count, m->names.count};
    for (uint32_t i = 0; i < m->names.count; i++)
        *(uint32_t *)WT_APPEND(d->context, d->terms) = wt_term_of(WT_TERM_BOUND, i);
}

static bool mentions(const char *text, const wt_names *names)
{
    for (size_t length; *text; text += length > 0 ? length : 1) {
        length = wt_scan_identifier(text);
        for (uint32_t i = 0; length > 0 && i < names->count; i++)
            if (strlen(names->items[i]) == length && strncmp(names->items[i], text, length) == 0)
                return true;
    }
    return false;
}

/* A condition that needs none of the method's own variables is tested before they are matched. */
static void compile_conditions(draft *m, const wt_doc *doc)
{
    wt_builder *b = m->d->builder;
    const wt_doc *condition = wt_doc_get(doc, "if");
    const bool is_early = condition && !mentions(condition->text, &m->unbound);
    if (is_early)
        add_step(m, WT_STEP_TEST, wt_compile_expression(b->cook, &b->view, condition, WITS_TYPE_BOOL, NULL));
    const uint32_t errors = m->d->context->error_count;
    compile_patterns(m, wt_doc_get(doc, "match"), WT_STEP_MATCH);
    const wt_doc *vars = wt_doc_get(doc, "vars");
    for (uint32_t i = 0; i < wt_doc_count(vars); i++)
        if (!wt_names_have(&m->names, vars->items[i]->text)) {
            if (errors == m->d->context->error_count)
                wt_error(m->d->context, vars->items[i]->at, WITS_DIAGNOSTIC_MISSING,
                         "no pattern under 'match' gives '%s' a value", vars->items[i]->text);
            add_variable(m, vars->items[i]->text, WT_UNKNOWN_TYPE, vars->items[i]->at);
        }
    if (condition && !is_early)
        add_step(m, WT_STEP_TEST, wt_compile_expression(b->cook, &b->view, condition, WITS_TYPE_BOOL, NULL));
}

static void compile_assignment(draft *m, const wt_doc *entry)
{
    wt_builder *b = m->d->builder;
    const wt_variables *variables = &b->view.kind->variables;
    const wt_variable *found = wt_find_variable(variables, entry->key);
    const wt_variable key = found ? *found : (wt_variable){.type = WT_UNKNOWN_TYPE};
    wt_names names = {0};
    for (uint32_t i = 0; !found && i < variables->count; i++)
        wt_names_add(m->d->context, &names, variables->items[i].name);
    if (!found && !b->view.lenient)
        wt_unknown_key(m->d->context, entry, "fact or blackboard key", &names);
    if (key.computed || (found && key.kind == WITS_KEY_PARAMETER))
        wt_error(m->d->context, entry->key_at, WITS_DIAGNOSTIC_TYPE, "a task cannot set '%s', which is a %s",
                 entry->key, key.computed ? "computed fact" : "parameter");
    const uint32_t expression = wt_compile_expression(b->cook, &b->view, entry, key.type, key.among);
    add_step(m, WT_STEP_ASSIGN, expression)->target = wits_name_of(entry->key);
}

static draft open_method(domain *d, const wt_doc *task, const wt_doc *method)
{
    draft m = {d, .first_step = d->steps.count};
    const wt_doc *params = wt_doc_get(task, "params");
    const wt_doc *vars = wt_doc_get(method, "vars");
    d->builder->view.macros = task ? NULL : d->builder->view.macros;
    for (uint32_t i = 0; i < wt_doc_count(params); i++)
        add_variable(&m, params->items[i]->key, type_at(params, i), params->items[i]->key_at);
    for (uint32_t i = 0; i < wt_doc_count(vars); i++) {
        if (wt_names_have(&m.names, vars->items[i]->text))
            wt_error(d->context, vars->items[i]->at, WITS_DIAGNOSTIC_DUPLICATE,
                     "'%s' is already an argument of the task", vars->items[i]->text);
        wt_names_add(d->context, &m.unbound, vars->items[i]->text);
    }
    return m;
}

static void close_method(draft *m, wt_task *task, wits_name name, uint32_t score)
{
    domain *d = m->d;
    const uint32_t gap = MOST_VARIABLES - m->names.count;
    for (uint32_t i = m->first_step; i < d->steps.count; i++) {
        wt_step *step = &d->steps.items[i];
        step->target -= step->kind == WT_STEP_EVALUATE ? gap : 0;
        for (uint32_t k = step->terms.first; k < step->terms.first + step->terms.count; k++)
            d->terms.items[k] -= wt_term_index(d->terms.items[k]) >= MOST_VARIABLES ? gap : 0;
    }
    const wt_method method = {name,
                              {m->first_step, d->steps.count - m->first_step},
                              score,
                              wt_append_records(d->builder->cook, WT_TABLE_variables, m->slots, m->names.count)};
    *(wt_method *)WT_APPEND(d->context, d->methods) = method;
    task->methods.count++;
    task->scored |= score != WT_NONE;
    if (task->variable_count < m->names.count + m->temporaries)
        task->variable_count = m->names.count + m->temporaries;
    if (task->variable_count > 256)
        wt_error(d->context, d->node->at, WITS_DIAGNOSTIC_LIMIT,
                 "a method of this plan has over 256 variables and computed arguments");
}

static void compile_method(domain *d, const wt_doc *doc, const wt_doc *method, wt_task *task)
{
    wt_builder *b = d->builder;
    draft m = open_method(d, doc, method);
    const wt_doc *name = wt_doc_get(method, "name");
    const wt_doc *score = wt_doc_get(method, "score");
    const wt_doc *calls = wt_doc_get(method, "do");
    const uint32_t formula = wt_compile_optional(b->cook, &b->view, score, WITS_TYPE_NUMBER);
    compile_conditions(&m, method);
    for (uint32_t i = 0; i < wt_doc_count(calls); i++)
        if (!calls->items[i]->bad)
            compile_call(&m, calls->items[i]);
    close_method(&m, task,
                 wt_intern_name(b->cook,
                                name ? name->text : wt_format(d->context, "%s#%u", doc->key, task->methods.count + 1),
                                method->at),
                 formula);
}

static void compile_primitive(domain *d, const wt_doc *doc, wt_task *task)
{
    wt_builder *b = d->builder;
    draft m = open_method(d, doc, NULL);
    const wt_doc *sets = wt_doc_get(doc, "sets");
    compile_conditions(&m, doc);
    compile_patterns(&m, wt_doc_get(doc, "removes"), WT_STEP_REMOVE);
    compile_patterns(&m, wt_doc_get(doc, "adds"), WT_STEP_ADD);
    for (uint32_t i = 0; i < wt_doc_count(sets); i++)
        compile_assignment(&m, sets->items[i]);
    close_method(&m, task, task->name, WT_NONE);
    task->action = d->node->children.count;
    wt_branch_add(b, d->node, wt_branch_named(b, wt_build(b, wt_doc_get(doc, "do")), doc->key, doc->key_at));
}

static wt_task compile_task(domain *d, const wt_doc *doc)
{
    static const char *const of_primitives[] = {"match", "if", "removes", "adds", "sets"};
    wt_task task = {wt_intern_name(d->builder->cook, doc->key, doc->key_at), wt_doc_count(wt_doc_get(doc, "params")),
                    .methods = {d->methods.count, 0}, .action = WT_NONE};
    const wt_doc *methods = wt_doc_get(doc, "methods");
    task.variable_count = task.arity;
    if (!methods && wt_doc_get(doc, "do"))
        compile_primitive(d, doc, &task);
    for (uint32_t i = 0; i < wt_doc_count(methods); i++)
        if (!methods->items[i]->bad)
            compile_method(d, doc, methods->items[i], &task);
    for (size_t i = 0; methods && i < sizeof of_primitives / sizeof *of_primitives; i++)
        if (wt_doc_get(doc, of_primitives[i]))
            wt_error(d->context, wt_doc_get(doc, of_primitives[i])->key_at, WITS_DIAGNOSTIC_KEY,
                     "a task with methods has no '%s' of its own", of_primitives[i]);
    if (methods && task.scored && methods->count > WT_MAX_SCORED_METHODS)
        wt_error(d->context, methods->key_at, WITS_DIAGNOSTIC_LIMIT,
                 "a task may have up to %d methods if they have scores", WT_MAX_SCORED_METHODS);
    return task;
}

/* With one argument a row is that value, bare or in a list. */
static void compile_row(domain *d, wt_row row, const wt_doc *types, const wt_doc *doc)
{
    wt_builder *b = d->builder;
    const uint32_t arity = wt_doc_count(types);
    const bool is_bare = arity == 1 && (doc->kind != WT_DOC_LIST || doc->count != 1);
    uint32_t values[WITS_MAX_ARGUMENTS];
    if (arity > WITS_MAX_ARGUMENTS || (!is_bare && doc->count != arity)) {
        wt_error(d->context, doc->at, WITS_DIAGNOSTIC_TYPE,
                 "a row of this relation is a list of %u values, one for each type under 'of'", arity);
        return;
    }
    for (uint32_t i = 0; i < arity; i++)
        values[i] = wt_compile_expression(b->cook, &b->view, is_bare ? doc : doc->items[i], type_at(types, i), NULL);
    row.values = wt_append_records(b->cook, WT_TABLE_indices, values, arity);
    *(wt_row *)WT_APPEND(d->context, d->rows) = row;
}

/* False if only plans add to it. */
static bool compile_relation(domain *d, const wt_doc *doc, uint32_t number)
{
    wt_builder *b = d->builder;
    const wt_doc *for_each = wt_doc_get(doc, "for_each");
    const wt_doc *condition = wt_doc_get(doc, "if");
    const wt_doc *order = wt_doc_get(doc, "order");
    const wt_doc *rows = wt_doc_get(doc, "rows");
    b->view.macros = NULL;
    wt_row row = {number, .subjects = wt_compile_subjects(b, for_each)};
    row.condition = wt_compile_optional(b->cook, &b->view, condition, WITS_TYPE_BOOL);
    row.order = wt_compile_optional(b->cook, &b->view, order, WITS_TYPE_NUMBER);
    for (uint32_t i = 0; i < wt_doc_count(rows); i++)
        compile_row(d, row, wt_doc_get(doc, "of"), rows->items[i]);
    if (!rows && (row.subjects.key || condition))
        compile_row(
            d, row, wt_doc_get(doc, "of"),
            wt_doc_new(d->context, WT_DOC_SCALAR, doc->key_at, row.subjects.key ? for_each->items[0]->key : "none"));
    return rows || for_each || condition;
}

static void compile_root(domain *d, const wt_doc *phrase)
{
    wt_task root = {.action = WT_NONE};
    wt_names_add(d->context, &d->task_names, "");
    draft m = open_method(d, NULL, NULL);
    compile_call(&m, phrase);
    root.name = wits_name_of(d->task_names.items[d->task_names.count - 1]);
    close_method(&m, &root, root.name, WT_NONE);
    *(wt_task *)WT_APPEND(d->context, d->tasks) = root;
}

wt_branch *wt_build_plan(wt_builder *b, const wt_phrase *phrase)
{
    wt_cook *cook = b->cook;
    wt_doc settings =
        phrase->object && phrase->object->kind == WT_DOC_MAP ? *phrase->object : (wt_doc){.kind = WT_DOC_EMPTY};
    if (settings.kind == WT_DOC_MAP)
        wt_check(&cook->context, &cook->references, &settings,
                 &(wits_schema){.form = WITS_FORM_RECORD, .inner = wt_plan_keys});
    const wt_doc *root = settings.kind == WT_DOC_MAP ? wt_doc_get(&settings, "task") : phrase->object;
    if (!root || root->kind != WT_DOC_SCALAR || b->plan_depth > 2) {
        if (root || settings.kind != WT_DOC_MAP)
            wt_error(
                &cook->context, phrase->at, WITS_DIAGNOSTIC_MISSING, "%s",
                b->plan_depth > 2
                    ? "plans are nested over 3 deep here; a task that needs itself should have a method that calls it"
                    : "'plan' needs a task, as in 'plan: hunt target'");
        return wt_branch_faulty(b, phrase->at);
    }
    const wt_macros *outer = b->view.macros;
    domain d = {b, &cook->context, wt_branch_new(b, WT_NODE_plan, "plan", phrase->at)};
    wt_plan plan = {.budget = (uint32_t)wt_doc_number(wt_doc_get(&settings, "budget"), 500),
                    .give_up = (uint32_t)wt_doc_number(wt_doc_get(&settings, "give_up"), 20000),
                    .most_steps = (uint32_t)wt_doc_number(wt_doc_get(&settings, "max_steps"), 16),
                    .reconsider = wt_compile_amount(cook, &b->view, wt_doc_get(&settings, "reconsider"), 0.25f)};
    b->plan_depth++;
    compile_root(&d, root);
    for (uint32_t i = 1; i < d.task_names.count; i++) {
        const wt_task task = compile_task(&d, wt_doc_entry(wt_section(cook, "tasks"), d.task_names.items[i]));
        *(wt_task *)WT_APPEND(d.context, d.tasks) = task;
    }
    for (uint32_t i = 0; i < d.relation_names.count; i++)
        plan.has_own_relations |=
            !compile_relation(&d, wt_doc_entry(wt_section(cook, "relations"), d.relation_names.items[i]), i);
    b->plan_depth--;
    b->view.macros = outer;
    if (d.node->children.count == 0)
        wt_branch_add(b, d.node, wt_branch_constant(b, WITS_SUCCESS, "nothing", phrase->at));
    plan.tasks = wt_append_records(cook, WT_TABLE_tasks, d.tasks.items, d.tasks.count);
    plan.methods = wt_append_records(cook, WT_TABLE_methods, d.methods.items, d.methods.count);
    plan.steps = wt_append_records(cook, WT_TABLE_steps, d.steps.items, d.steps.count);
    plan.terms = wt_append_records(cook, WT_TABLE_terms, d.terms.items, d.terms.count);
    plan.rows = wt_append_records(cook, WT_TABLE_rows, d.rows.items, d.rows.count);
    /* After an error, a variable or a row may only be misspelt. */
    if (!b->view.lenient && cook->context.error_count == 0 && d.literals.count > 0)
        wt_warn_of_literals(cook, d.literals.items, d.literals.count, plan.rows);
    d.node->node.link = wt_append_records(cook, WT_TABLE_plans, &plan, 1).first;
    return d.node;
}
