/* The insides of actions, methods and the problem: conditions, effects and ordered tasks. */
#include "hddl/reader.h"

#include <string.h>

enum {
    MOST_EXPANDED = 4000000
};

typedef struct binding {
    const char *word;
    wt_hddl_term term;
} binding;

typedef struct body {
    wt_hddl_reader *r;
    wt_hddl_method method;
    WT_LIST_OF(binding, scope); /* the innermost last */
} body;

static bool is(const wt_form *form, const char *head)
{
    return strcmp(wt_form_head(form), head) == 0;
}

static wt_hddl_term add_variable(body *b, uint32_t type)
{
    wt_hddl_relation_of(b->r, type);
    *(uint32_t *)WT_APPEND(b->r->context, b->method.types) = type;
    return (wt_hddl_term)b->method.types.count - 1;
}

static void bind(body *b, const char *word, wt_hddl_term term)
{
    *(binding *)WT_APPEND(b->r->context, b->scope) = (binding){word, term};
}

static void add_variables(body *b, const wt_form *list)
{
    const wt_typed_list typed = wt_hddl_typed(b->r, list, 0);
    for (uint32_t i = 0; i < typed.count; i++)
        bind(b, typed.items[i].word->word, add_variable(b, wt_hddl_type_of(b->r, typed.items[i].type)));
}

static wt_hddl_term read_term(body *b, const wt_form *word)
{
    if (word->word[0] != '?') {
        uint32_t object = wt_hddl_find(b->r, WT_HDDL_OBJECTS, word);
        return ~(wt_hddl_term)(object == WT_NONE ? 0 : object);
    }
    wt_names names = {0};
    for (uint32_t i = b->scope.count; i-- > 0;)
        if (strcmp(b->scope.items[i].word, word->word) == 0)
            return b->scope.items[i].term;
    for (uint32_t i = 0; i < b->scope.count; i++)
        wt_names_add(b->r->context, &names, b->scope.items[i].word);
    wt_unknown(b->r->context, word->at, WITS_DIAGNOSTIC_NAME, "variable", word->word, &names);
    return ~0;
}

static wt_literal literal_of(body *b, uint32_t symbol, uint32_t count, bool negative)
{
    return (wt_literal){symbol, count, wt_new(b->r->context, count + 1, sizeof(wt_hddl_term)), negative};
}

static void add_atom(body *b, wt_literals *list, const wt_form *form, wt_hddl_space space, bool negative)
{
    const wt_hddl_model *m = b->r->model;
    if (form->count == 0) {
        wt_error(b->r->context, form->at, WITS_DIAGNOSTIC_SYNTAX, "expected a name and its arguments in brackets");
        return;
    }
    const bool equality =
        space == WT_HDDL_RELATIONS && is(form, "=") && list != &b->method.effects && list != &m->facts;
    const uint32_t symbol = equality ? WT_EQUALITY : wt_hddl_find(b->r, space, form->items);
    if (symbol == WT_NONE && !equality)
        return;
    const uint32_t arity = equality                 ? 2
                           : space == WT_HDDL_TASKS ? m->tasks.items[symbol].arity
                                                    : m->relations.items[symbol].arity;
    if (form->count - 1 != arity) {
        wt_error(b->r->context, form->at, WITS_DIAGNOSTIC_TYPE, "'%s' takes %u argument%s, not %u",
                 form->items[0].written, arity, arity == 1 ? "" : "s", form->count - 1);
        return;
    }
    wt_literal literal = literal_of(b, symbol, arity, negative);
    for (uint32_t i = 0; i < arity; i++)
        literal.terms[i] = read_term(b, &form->items[i + 1]);
    *(wt_literal *)WT_APPEND(b->r->context, *list) = literal;
}

static void add_type_test(body *b, wt_literals *list, wt_hddl_term term, uint32_t type, bool negative)
{
    wt_literal literal = literal_of(b, wt_hddl_relation_of(b->r, type), 1, negative);
    literal.terms[0] = term;
    *(wt_literal *)WT_APPEND(b->r->context, *list) = literal;
}

static void read_formula(body *b, wt_literals *list, const wt_form *form, bool negative);

/* Writes a formula out once for each way to give objects to the variables from `next` on. */
static void write_out(body *b, wt_literals *list, const wt_form *form, bool negative, const wt_typed_list *variables,
                      uint32_t next)
{
    if (next == variables->count) {
        if (++b->r->expanded == MOST_EXPANDED)
            wt_error(b->r->context, form->at, WITS_DIAGNOSTIC_LIMIT, "quantifiers come to over %d cases",
                     MOST_EXPANDED);
        read_formula(b, list, form, negative);
        return;
    }
    const uint32_t type = wt_hddl_type_of(b->r, variables->items[next].type);
    for (uint32_t object = 0; object < b->r->model->objects.count && b->r->context->error_count == 0; object++)
        if (wt_is_member(&b->r->model->types.items[type], object)) {
            bind(b, variables->items[next].word->word, ~(wt_hddl_term)object);
            write_out(b, list, form, negative, variables, next + 1);
            b->scope.count--;
        }
}

static void read_quantified(body *b, wt_literals *list, const wt_form *form, bool negative)
{
    const wt_typed_list variables = wt_hddl_typed(b->r, &form->items[1], 0);
    const uint32_t outer = b->scope.count;
    if (variables.count > WT_MAX_ARITY || (is(form, "forall") == negative && list != &b->method.conditions)) {
        wt_error(b->r->context, form->at, WITS_DIAGNOSTIC_KEY, "this quantifier is not supported here");
    } else if (is(form, "forall") != negative) {
        write_out(b, list, &form->items[2], negative, &variables, 0);
    } else {
        add_variables(b, &form->items[1]);
        read_formula(b, list, &form->items[2], negative);
    }
    b->scope.count = outer;
}

/* Anything that comes to a conjunction of literals. */
static void read_formula(body *b, wt_literals *list, const wt_form *form, bool negative)
{
    if (!form || (form->is_list && form->count == 0))
        return;
    if (is(form, negative ? "or" : "and") || ((is(form, "or") || is(form, "and")) && form->count == 2)) {
        for (uint32_t i = 1; i < form->count; i++)
            read_formula(b, list, &form->items[i], negative);
    } else if (is(form, "not") && form->count == 2) {
        read_formula(b, list, &form->items[1], !negative);
    } else if ((is(form, "forall") || is(form, "exists")) && form->count == 3) {
        read_quantified(b, list, form, negative);
    } else if (is(form, "sortof") && form->count >= 3 && form->count <= 4 && list == &b->method.conditions) {
        const wt_typed_list typed = wt_hddl_typed(b->r, form, 1);
        add_type_test(b, list, read_term(b, &form->items[1]),
                      wt_hddl_type_of(b->r, typed.count == 1 ? typed.items[0].type : &form->items[form->count - 1]),
                      negative);
    } else if (is(form, "or") || is(form, "and") || is(form, "imply") || is(form, "when") || is(form, "increase") ||
               is(form, "decrease")) {
        wt_error(b->r->context, form->at, WITS_DIAGNOSTIC_KEY,
                 "'%s%s' is not supported: conditions and effects must come to a conjunction of facts",
                 negative ? "not " : "", wt_form_head(form));
    } else {
        add_atom(b, list, form, WT_HDDL_RELATIONS, negative);
    }
}

static void check_keywords(body *b, const wt_form *form, uint32_t first, const char *const *keywords)
{
    wt_names known = {0};
    for (; *keywords; keywords++)
        wt_names_add(b->r->context, &known, *keywords);
    for (uint32_t i = first; i < form->count; i += 2)
        if (!wt_names_have(&known, form->items[i].word))
            wt_unknown(b->r->context, form->items[i].at, WITS_DIAGNOSTIC_KEY, "keyword", form->items[i].word, &known);
        else if (i + 1 == form->count || wt_hddl_after(form, form->items[i].word) != &form->items[i + 1])
            wt_error(b->r->context, form->items[i].at, WITS_DIAGNOSTIC_SYNTAX,
                     "%s must come once, with something after it", form->items[i].word);
}

static void add_method(body *b, uint32_t task)
{
    *(wt_hddl_method *)WT_APPEND(b->r->context, b->r->model->tasks.items[task].methods) = b->method;
}

void wt_hddl_read_action(wt_hddl_reader *r, const wt_form *form, uint32_t task)
{
    body b = {r, {form->items[1].written}};
    check_keywords(&b, form, 2, (const char *const[]){":parameters", ":precondition", ":effect", ":effects", NULL});
    add_variables(&b, wt_hddl_after(form, ":parameters"));
    read_formula(&b, &b.method.conditions, wt_hddl_after(form, ":precondition"), false);
    read_formula(&b, &b.method.effects, wt_hddl_after(form, ":effect"), false);
    read_formula(&b, &b.method.effects, wt_hddl_after(form, ":effects"), false);
    for (uint32_t i = 0; i < b.method.effects.count; i++)
        r->model->relations.items[b.method.effects.items[i].symbol].changes = true;
    add_method(&b, task);
}

/* The items of (and ...), or the one thing that stands alone. */
static const wt_form *parts_of(const wt_form *form, uint32_t *count)
{
    *count = !form || (form->is_list && form->count == 0) ? 0 : is(form, "and") ? form->count - 1 : 1;
    return is(form, "and") ? form->items + 1 : form;
}

static bool has_label(const wt_form *subtask)
{
    return subtask->count == 2 && subtask->items[1].is_list;
}

typedef struct network {
    const wt_form *subtasks;
    uint32_t count, edge_count;
    uint32_t (*edges)[2];
    wt_index_map labels;
} network;

static uint32_t *slot_of_label(body *b, network *n, const char *word)
{
    return wt_index_of(b->r->context, &n->labels, wits_hash_bytes(7, word, strlen(word)));
}

static void read_ordering(body *b, network *n, const wt_form *pair)
{
    const bool infix = pair->count == 3 && strcmp(pair->items[1].word, "<") == 0;
    if (pair->count != 3 || (!infix && !is(pair, "<"))) {
        wt_error(b->r->context, pair->at, WITS_DIAGNOSTIC_SYNTAX, "expected an ordering such as (< first second)");
        return;
    }
    const wt_form *ends[] = {&pair->items[infix ? 0 : 1], &pair->items[2]};
    for (int i = 0; i < 2; i++) {
        n->edges[n->edge_count][i] = *slot_of_label(b, n, ends[i]->word);
        if (n->edges[n->edge_count][i] == WT_NONE) {
            wt_error(b->r->context, ends[i]->at, WITS_DIAGNOSTIC_NAME, "no subtask has the label '%s'",
                     ends[i]->written);
            return;
        }
    }
    n->edge_count++;
}

static const char *label_of(const wt_form *subtask)
{
    return subtask->count > 0 ? subtask->items[0].written : subtask->written;
}

/* Adds the calls in the one order that the constraints allow. */
static void add_in_order(body *b, const network *n, const wt_form *owner)
{
    wt_context *context = b->r->context;
    uint32_t *waiting = wt_new(context, n->count + 1, sizeof *waiting);
    uint32_t *firsts = wt_new(context, n->count + 1, sizeof *firsts);
    uint32_t *nexts = wt_new(context, n->edge_count + 1, sizeof *nexts);
    uint32_t *ready = wt_new(context, n->count + 1, sizeof *ready);
    uint32_t count = 0;
    for (uint32_t i = 0; i < n->edge_count; i++) {
        waiting[n->edges[i][1]]++;
        nexts[i] = firsts[n->edges[i][0]];
        firsts[n->edges[i][0]] = i + 1;
    }
    for (uint32_t i = 0; i < n->count; i++)
        if (waiting[i] == 0)
            ready[count++] = i;
    for (uint32_t done = 0; done < n->count; done++) {
        if (count == done) {
            wt_error(context, owner->at, WITS_DIAGNOSTIC_CYCLE, "the ordering of '%s' goes round in a circle",
                     b->method.name);
            return;
        }
        if (count > done + 1) {
            wt_error(context, n->subtasks[ready[done + 1]].at, WITS_DIAGNOSTIC_KEY,
                     "partial order is not supported: in '%s', nothing orders '%s' and '%s'", b->method.name,
                     label_of(&n->subtasks[ready[done]]), label_of(&n->subtasks[ready[done + 1]]));
            return;
        }
        const wt_form *subtask = &n->subtasks[ready[done]];
        add_atom(b, &b->method.calls, has_label(subtask) ? &subtask->items[1] : subtask, WT_HDDL_TASKS, false);
        for (uint32_t edge = firsts[ready[done]]; edge; edge = nexts[edge - 1])
            if (--waiting[n->edges[edge - 1][1]] == 0)
                ready[count++] = n->edges[edge - 1][1];
    }
}

static const wt_form *either_after(const wt_form *form, const char *first, const char *second)
{
    return wt_hddl_after(form, first) ? wt_hddl_after(form, first) : wt_hddl_after(form, second);
}

#define NETWORK_KEYWORDS                                                                                               \
    ":parameters", ":subtasks", ":tasks", ":ordered-subtasks", ":ordered-tasks", ":ordering", ":order", ":constraints"

static void read_network(body *b, const wt_form *form)
{
    const wt_form *ordered = either_after(form, ":ordered-subtasks", ":ordered-tasks");
    network n = {0};
    uint32_t pair_count;
    const uint32_t errors = b->r->context->error_count;
    n.subtasks = parts_of(ordered ? ordered : either_after(form, ":subtasks", ":tasks"), &n.count);
    const wt_form *pairs = parts_of(either_after(form, ":ordering", ":order"), &pair_count);
    n.edges = wt_new(b->r->context, (size_t)n.count + pair_count + 1, sizeof *n.edges);
    for (uint32_t i = 0; i < n.count; i++) {
        if (has_label(&n.subtasks[i]))
            *slot_of_label(b, &n, n.subtasks[i].items[0].word) = i;
        n.edges[n.edge_count][0] = i - 1;
        n.edges[n.edge_count][1] = i;
        n.edge_count += ordered && i > 0;
    }
    for (uint32_t i = 0; i < pair_count; i++)
        read_ordering(b, &n, &pairs[i]);
    if (errors == b->r->context->error_count)
        add_in_order(b, &n, form);
    read_formula(b, &b->method.conditions, wt_hddl_after(form, ":constraints"), false);
}

/* The first variables are the task's arguments, so a parameter that stands there is given that number. */
static void read_head(body *b, const wt_form *head, const wt_form *parameters, uint32_t task)
{
    const wt_typed_list typed = wt_hddl_typed(b->r, parameters, 0);
    const uint32_t arity = b->r->model->tasks.items[task].arity;
    for (uint32_t i = 0; i < arity; i++)
        add_variable(b, b->r->model->tasks.items[task].types[i]);
    for (uint32_t k = 0; k < typed.count; k++) {
        const uint32_t type = wt_hddl_type_of(b->r, typed.items[k].type);
        uint32_t at = 0;
        while (at < arity && strcmp(head->items[at + 1].word, typed.items[k].word->word) != 0)
            at++;
        bind(b, typed.items[k].word->word, at < arity ? (wt_hddl_term)at : add_variable(b, type));
        if (at < arity && type != b->method.types.items[at])
            add_type_test(b, &b->method.conditions, (wt_hddl_term)at, type, false);
    }
    for (uint32_t i = 0; i < arity; i++) {
        wt_literal same = literal_of(b, WT_EQUALITY, 2, false);
        same.terms[0] = (wt_hddl_term)i;
        same.terms[1] = read_term(b, &head->items[i + 1]);
        if (same.terms[0] != same.terms[1])
            *(wt_literal *)WT_APPEND(b->r->context, b->method.conditions) = same;
    }
}

void wt_hddl_read_method(wt_hddl_reader *r, const wt_form *form)
{
    const wt_form *head = wt_hddl_after(form, ":task");
    if (form->count < 2 || form->items[1].is_list || !head || head->count == 0) {
        wt_error(r->context, form->at, WITS_DIAGNOSTIC_MISSING, "a method needs a name, and a :task in brackets");
        return;
    }
    body b = {r, {form->items[1].written}};
    check_keywords(&b, form, 2, (const char *const[]){":task", ":precondition", NETWORK_KEYWORDS, NULL});
    const uint32_t task = wt_hddl_find(r, WT_HDDL_TASKS, head->items);
    if (task == WT_NONE)
        return;
    if (r->model->tasks.items[task].is_primitive || r->model->tasks.items[task].arity != head->count - 1) {
        wt_error(r->context, head->at, WITS_DIAGNOSTIC_TYPE, "'%s' is not a task of %u arguments",
                 head->items[0].written, head->count - 1);
        return;
    }
    read_head(&b, head, wt_hddl_after(form, ":parameters"), task);
    read_formula(&b, &b.method.conditions, wt_hddl_after(form, ":precondition"), false);
    read_network(&b, form);
    add_method(&b, task);
}

void wt_hddl_read_network(wt_hddl_reader *r, const wt_form *form, const wt_form *goal)
{
    body b = {r, {":htn"}};
    check_keywords(&b, form, 1, (const char *const[]){NETWORK_KEYWORDS, NULL});
    add_variables(&b, wt_hddl_after(form, ":parameters"));
    read_network(&b, form);
    for (uint32_t i = 1; goal && i < goal->count; i++)
        read_formula(&b, &b.method.goals, &goal->items[i], false);
    add_method(&b, 0);
}

void wt_hddl_read_facts(wt_hddl_reader *r, const wt_form *init)
{
    body b = {r};
    wt_hddl_model *m = r->model;
    for (const wt_form *fact = init->items + 1; fact < init->items + init->count; fact++) {
        const uint32_t before = m->facts.count;
        if (!is(fact, "not"))
            add_atom(&b, &m->facts, fact, WT_HDDL_RELATIONS, false);
        if (m->facts.count > before)
            m->relations.items[m->facts.items[before].symbol].fact_count++;
    }
}
