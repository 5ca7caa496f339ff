/* States and their transitions. */
#include "compile/tree.h"

typedef struct machine {
    wt_builder *builder;
    wt_names names;
    uint64_t reached; /* a bit for each state that another leads to */
    uint32_t current;
    bool faulty;
} machine;

static uint32_t find_state(machine *m, const wt_doc *name)
{
    wt_context *context = &m->builder->cook->context;
    if (!name)
        return WT_NO_STATE;
    for (uint32_t i = 0; i < m->names.count; i++)
        if (strcmp(m->names.items[i], name->text) == 0) {
            m->reached |= (uint64_t)(i != m->current) << i;
            return i;
        }
    m->faulty = true;
    if (name->kind == WT_DOC_SCALAR)
        wt_unknown(context, name->at, WITS_DIAGNOSTIC_NAME, "state", name->text, &m->names);
    else
        wt_error(context, name->at, WITS_DIAGNOSTIC_TYPE, "'%s' takes the name of a state, not %s", name->key,
                 wt_doc_describe(context, name));
    return WT_NO_STATE;
}

static wt_branch *build_transition(machine *m, const wt_doc *doc)
{
    static const char *const taken[] = {"to", NULL};
    wt_builder *b = m->builder;
    wt_context *context = &b->cook->context;
    const wt_doc *to = wt_doc_get(doc, "to");
    uint32_t errors = context->error_count;
    wt_branch *test = doc->kind == WT_DOC_MAP ? wt_build_with(b, doc, taken, "succeed") : wt_branch_faulty(b, doc->at);
    m->faulty |= !to;
    if (!to && errors == context->error_count)
        wt_error(context, doc->at, WITS_DIAGNOSTIC_MISSING,
                 "a transition needs 'to', as in {when: target.visible, to: chase}");
    if (!wt_is_instant(test))
        wt_error(context, doc->at, WITS_DIAGNOSTIC_TYPE,
                 "a transition cannot take time; give what it does a state of its own");
    const char *label = wt_format(context, "to %s", wt_doc_text(to));
    test->label = test->node.name == 0 ? label : test->label;
    wt_branch *transition = wt_branch_around(b, WT_NODE_transition, label, doc->at, test);
    transition->node.link = find_state(m, to);
    return transition;
}

static wt_branch *build_state(machine *m, const wt_doc *doc)
{
    static const char *const taken[] = {"transitions", "then", "else", NULL};
    wt_builder *b = m->builder;
    wt_branch *body = wt_build_with(b, doc, taken, "idle");
    wt_branch *state =
        wt_branch_named(b, wt_branch_around(b, WT_NODE_state, doc->key, doc->key_at, body), doc->key, doc->key_at);
    /* A state that runs the subtree of its own name is one branch, not two. */
    body->node.name = body->node.name == state->node.name ? 0 : body->node.name;
    state->node.link = wt_two_ways(find_state(m, wt_doc_get(doc, "then")), find_state(m, wt_doc_get(doc, "else")));
    const wt_doc *transitions = wt_doc_get(doc, "transitions");
    if (transitions && transitions->kind == WT_DOC_LIST)
        for (uint32_t i = 0; i < transitions->count; i++)
            wt_branch_add(b, state, build_transition(m, transitions->items[i]));
    else if (transitions && transitions->kind != WT_DOC_EMPTY)
        wt_branch_add(b, state, build_transition(m, transitions));
    return state;
}

wt_branch *wt_build_states(wt_builder *b, const wt_phrase *phrase)
{
    wt_context *context = &b->cook->context;
    const wt_doc *states = phrase->object;
    if (!states || states->kind != WT_DOC_MAP || states->count == 0 || states->count > WT_MAX_STATES) {
        wt_error(context, phrase->at, WITS_DIAGNOSTIC_TYPE, "'states' needs a map of 1 to %d states, by name",
                 WT_MAX_STATES);
        return wt_branch_faulty(b, phrase->at);
    }
    machine m = {b, .reached = 1};
    for (uint32_t i = 0; i < states->count; i++)
        wt_names_add(context, &m.names, states->items[i]->key);
    uint32_t errors = context->error_count;
    wt_branch *branch = wt_branch_new(b, WT_NODE_states, "states", phrase->at);
    for (; m.current < states->count; m.current++)
        wt_branch_add(b, branch, build_state(&m, states->items[m.current]));
    for (uint32_t i = 0; !m.faulty && errors == context->error_count && i < states->count; i++)
        if (!(m.reached >> i & 1))
            wt_warning(context, states->items[i]->key_at, WITS_DIAGNOSTIC_DEAD, "no other state leads to '%s'",
                       states->items[i]->key);
    return branch;
}
