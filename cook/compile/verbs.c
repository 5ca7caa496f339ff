/* The composites, and the leaves that the tree runs by itself. */
#include "compile/tree.h"

static bool has_object(wt_builder *b, const wt_phrase *phrase, wt_doc_kind kind, const char *what)
{
    const wt_doc *object = phrase->object;
    bool has =
        object && (kind == WT_DOC_EMPTY || (object->kind == kind && (kind == WT_DOC_SCALAR || object->count > 0)));
    if (!has)
        wt_error(&b->cook->context, phrase->at, WITS_DIAGNOSTIC_MISSING, "'%s' needs %s", phrase->verb, what);
    return has;
}

static wt_branch *build_constant(wt_builder *b, const wt_phrase *phrase)
{
    if (phrase->object)
        wt_error(&b->cook->context, phrase->object->at, WITS_DIAGNOSTIC_TYPE, "nothing may follow '%s'", phrase->verb);
    wits_status status = phrase->verb[0] == 'i' ? WITS_RUNNING : phrase->verb[0] == 's' ? WITS_SUCCESS : WITS_FAILURE;
    return wt_branch_constant(b, status, phrase->verb, phrase->at);
}

static wt_branch *build_do(wt_builder *b, const wt_phrase *phrase)
{
    return has_object(b, phrase, WT_DOC_EMPTY, "a step or a list of steps") ? wt_build(b, phrase->object)
                                                                            : wt_branch_faulty(b, phrase->at);
}

static void add_choice(wt_builder *b, wt_branch *random, const wt_doc *item)
{
    static const char *const taken[] = {"weight", NULL};
    const wt_doc *weight = wt_doc_get(item, "weight");
    wt_branch_add(b, random, wt_build_with(b, item, taken, NULL));
    wt_branch_amount(b, random, weight ? weight : wt_doc_new(&b->cook->context, WT_DOC_SCALAR, item->at, "1"));
}

static bool is_bare_check(const wt_branch *branch)
{
    return branch->node.kind == WT_NODE_constant && branch->node.link == WITS_SUCCESS &&
           branch->node.enter != WT_NONE && branch->node.keep == WT_NONE;
}

/* A leading check becomes a condition of what follows it, which means the same and saves two nodes. */
static wt_branch *fold_checks(wt_builder *b, wt_branch *steps)
{
    const wt_branch *check = steps->children.items[0];
    if (steps->children.count == 1)
        return steps->children.items[0];
    if (!is_bare_check(check))
        return steps;
    bool watched = steps->node.kind == WT_NODE_each_tick;
    steps->children.items++;
    steps->children.capacity = --steps->children.count;
    wt_branch *rest = fold_checks(b, steps);
    if (rest->node.enter != WT_NONE)
        rest = wt_branch_around(b, WT_NODE_result, "check", check->at, rest);
    rest->node.enter = check->node.enter;
    rest->node.keep = watched ? check->node.enter : WT_NONE;
    return rest;
}

static wt_branch *build_composite(wt_builder *b, const wt_phrase *phrase)
{
    if (!has_object(b, phrase, WT_DOC_LIST, "a list of one or more steps"))
        return wt_branch_faulty(b, phrase->at);
    wt_node_kind_id kind = wt_find_tree_key(wt_verbs, phrase->verb)->kind;
    wt_branch *branch = wt_branch_new(b, kind, phrase->verb, phrase->at);
    for (uint32_t i = 0; i < phrase->object->count; i++) {
        const wt_doc *item = phrase->object->items[i];
        if (kind == WT_NODE_random)
            add_choice(b, branch, item);
        else
            wt_branch_add(b, branch, wt_build(b, item));
        if (kind == WT_NODE_each_tick && i + 1 < phrase->object->count && !wt_is_instant(branch->children.items[i]))
            wt_error(&b->cook->context, item->at, WITS_DIAGNOSTIC_TYPE,
                     "only the last step of 'each_tick' may take time");
    }
    if (wt_doc_get(&phrase->rest, "finish")) {
        wt_doc finish = *wt_doc_get(&phrase->rest, "finish");
        wt_check(&b->cook->context, &b->cook->references, &finish,
                 &(wits_schema){.form = WITS_FORM_CHOICE, .among = "all|any|first"});
        branch->node.link = (uint32_t)finish.number;
    }
    wt_warn_of_dead_children(b, branch);
    return kind == WT_NODE_sequence || kind == WT_NODE_each_tick ? fold_checks(b, branch) : branch;
}

wt_branch *wt_branch_wait(wt_builder *b, const wt_doc *time)
{
    wt_branch *wait = wt_branch_new(b, WT_NODE_wait, "wait", time->at);
    double least, most;
    if (time->kind == WT_DOC_LIST &&
        (time->count != 2 || (wt_read_number(time->items[0]->text, true, &least) &&
                              wt_read_number(time->items[1]->text, true, &most) && least > most)))
        wt_error(&b->cook->context, time->at, WITS_DIAGNOSTIC_TYPE, "expected a time, or [least, most]");
    for (uint32_t i = 0; i < (time->kind == WT_DOC_LIST ? time->count : 1); i++)
        wt_branch_amount(b, wait, time->kind == WT_DOC_LIST ? time->items[i] : time);
    return wait;
}

static wt_branch *build_wait(wt_builder *b, const wt_phrase *phrase)
{
    return has_object(b, phrase, WT_DOC_EMPTY, "a time; 'idle' waits for ever") ? wt_branch_wait(b, phrase->object)
                                                                                : wt_branch_faulty(b, phrase->at);
}

static const wt_variable *find_event(wt_builder *b, const wt_doc *doc)
{
    wt_doc name = *doc;
    wt_check(&b->cook->context, &b->cook->references, &name, &(wits_schema){.form = WITS_FORM_NAME, .among = "event"});
    return wt_find_variable(&b->cook->events, name.text);
}

void wt_branch_listen(wt_builder *b, wt_branch *branch, const wt_doc *event)
{
    const wt_variable *declared = find_event(b, event);
    if (declared)
        branch->node.link = wt_key_name(wt_listen(b->cook, b->view.kind, declared));
}

static wt_branch *build_wait_for(wt_builder *b, const wt_phrase *phrase)
{
    wt_branch *wait = wt_branch_new(b, WT_NODE_wait_for, "wait_for", phrase->at);
    if (has_object(b, phrase, WT_DOC_SCALAR, "an event"))
        wt_branch_listen(b, wait, phrase->object);
    return wait;
}

static wt_branch *build_wait_until(wt_builder *b, const wt_phrase *phrase)
{
    wt_branch *idle = wt_branch_constant(b, WITS_RUNNING, "wait_until", phrase->at);
    wt_branch *until = wt_branch_around(b, WT_NODE_until, "wait_until", phrase->at, idle);
    if (has_object(b, phrase, WT_DOC_SCALAR, "a condition"))
        wt_branch_argument(b, until, phrase->object, WITS_TYPE_BOOL, NULL);
    return until;
}

static wt_branch *build_check(wt_builder *b, const wt_phrase *phrase)
{
    if (!has_object(b, phrase, WT_DOC_SCALAR, "a condition"))
        return wt_branch_faulty(b, phrase->at);
    wt_branch *check = wt_branch_constant(b, WITS_SUCCESS, "check", phrase->at);
    check->node.enter = wt_compile_expression(b->cook, &b->view, phrase->object, WITS_TYPE_BOOL, NULL);
    return check;
}

static wt_branch *build_assignment(wt_builder *b, const wt_doc *entry)
{
    wt_context *context = &b->cook->context;
    const wt_variables *variables = &b->view.kind->variables;
    const wt_variable *found = wt_find_variable(variables, entry->key);
    wt_variable key = found ? *found : (wt_variable){.name = entry->key, .type = WT_UNKNOWN_TYPE};
    if (found && found->kind != WITS_KEY_BLACKBOARD) {
        wt_error(context, entry->key_at, WITS_DIAGNOSTIC_TYPE, "a brain can set only blackboard keys, and '%s' is a %s",
                 entry->key, found->kind == WITS_KEY_FACT ? "fact, which the game owns" : "parameter");
    } else if (!found && !b->view.lenient) {
        wt_names keys = {0};
        for (uint32_t i = 0; i < variables->count; i++)
            if (variables->items[i].kind == WITS_KEY_BLACKBOARD)
                wt_names_add(context, &keys, variables->items[i].name);
        wt_unknown_key(context, entry, "blackboard key", &keys);
    }
    wt_branch *set = wt_branch_new(b, WT_NODE_set, "set", entry->key_at);
    set->node.link = wits_name_of(key.name);
    if (found || entry->kind != WT_DOC_EMPTY)
        wt_branch_argument(b, set, entry, key.type, key.among);
    return set;
}

static wt_branch *build_set(wt_builder *b, const wt_phrase *phrase)
{
    if (!has_object(b, phrase, WT_DOC_MAP, "blackboard keys and their values, as in {alert: true}"))
        return wt_branch_faulty(b, phrase->at);
    if (phrase->object->count == 1)
        return build_assignment(b, phrase->object->items[0]);
    wt_branch *steps = wt_branch_new(b, WT_NODE_sequence, "set", phrase->at);
    for (uint32_t i = 0; i < phrase->object->count; i++)
        wt_branch_add(b, steps, build_assignment(b, phrase->object->items[i]));
    return steps;
}

static wt_branch *build_emit(wt_builder *b, const wt_phrase *phrase)
{
    wt_branch *emit = wt_branch_new(b, WT_NODE_emit, "emit", phrase->at);
    const wt_variable *event = has_object(b, phrase, WT_DOC_SCALAR, "an event") ? find_event(b, phrase->object) : NULL;
    const wt_doc *value = wt_doc_get(&phrase->rest, "value");
    if (!event || event->type == WT_UNKNOWN_TYPE)
        return emit;
    emit->node.link = (uint32_t)(event - b->cook->events.items);
    if (value && event->type == WITS_TYPE_NONE)
        wt_error(&b->cook->context, value->key_at, WITS_DIAGNOSTIC_TYPE, "event '%s' carries no value", event->name);
    else if (value)
        wt_branch_argument(b, emit, value, event->type, NULL);
    else if (event->type != WITS_TYPE_NONE)
        wt_error(&b->cook->context, phrase->at, WITS_DIAGNOSTIC_MISSING, "event '%s' needs a 'value' of type %s",
                 event->name, wt_type_text(event->type));
    return emit;
}

const wt_tree_key wt_verbs[] = {
    {"do", build_do},
    {"sequence", build_composite, .kind = WT_NODE_sequence},
    {"first_of", build_composite, .kind = WT_NODE_first_of},
    {"try_each", build_composite, .kind = WT_NODE_try_each},
    {"each_tick", build_composite, .kind = WT_NODE_each_tick},
    {"parallel", build_composite, .kind = WT_NODE_parallel, "finish"},
    {"random", build_composite, .kind = WT_NODE_random},
    {"states", wt_build_states},
    {"utility", wt_build_utility},
    {"plan", wt_build_plan},
    {"schedule", wt_build_schedule},
    {"use", wt_build_use, .companion = "by"},
    {"wait", build_wait},
    {"wait_for", build_wait_for},
    {"wait_until", build_wait_until},
    {"check", build_check},
    {"set", build_set},
    {"emit", build_emit, .companion = "value"},
    {"idle", build_constant},
    {"succeed", build_constant},
    {"fail", build_constant},
    {0},
};
