/* Steps that call a subtree, an intent or an action. */
#include "compile/groups.h"
#include "compile/keys.h"
#include "world/vocabulary.h"

typedef struct callee {
    const wt_doc *definition; /* of a subtree or an intent */
    const wt_doc *action;     /* of the game's */
    const wt_action_kind *built_in;
    bool is_intent;
} callee;

static bool is_expanding(const wt_builder *b, const wt_doc *definition)
{
    for (const wt_expansion *e = b->expansion; e; e = e->outer)
        if (e->definition == definition)
            return true;
    return false;
}

/* Inside a subtree, its own name means the one that it replaces: an ancestor's, the common one or the built-in one. */
static callee find_callee(const wt_builder *b, const char *name)
{
    const wt_doc *lineage = &b->view.kind->lineage;
    callee itself = {0};
    for (uint32_t i = lineage->count + 2; i-- > 0;) {
        const wt_doc *table = i < 2 ? wt_section(b->cook, i == 0 ? "intents" : "subtrees")
                                    : wt_doc_get(lineage->items[i - 2], "subtrees");
        callee found = {wt_doc_entry(table, name), .is_intent = i == 0};
        if (found.definition && !is_expanding(b, found.definition))
            return found;
        itself = found.definition ? found : itself;
    }
    callee found = {.action = wt_doc_entry(wt_section(b->cook, "actions"), name)};
    found.built_in = found.action ? NULL : wt_find_built_in_action(wits_name_of(name));
    return found.action || found.built_in || (itself.definition && wt_find_tree_key(wt_verbs, name)) ? found : itself;
}

bool wt_is_callable(const wt_builder *b, const char *name, bool built_in_too)
{
    callee found = find_callee(b, name);
    return found.definition || found.action || (built_in_too && found.built_in);
}

void wt_list_callables(const wt_builder *b, wt_names *names)
{
    wt_context *context = &b->cook->context;
    for (uint32_t i = 0; i < b->view.kind->lineage.count; i++)
        wt_names_add_keys(context, names, wt_doc_get(b->view.kind->lineage.items[i], "subtrees"));
    wt_names_add_keys(context, names, wt_section(b->cook, "subtrees"));
    wt_names_add_keys(context, names, wt_section(b->cook, "intents"));
    wt_names_add_keys(context, names, wt_section(b->cook, "actions"));
    const wt_action_kind *kind;
    for (uint32_t i = 0; (kind = wt_built_in_action(i)) != NULL; i++)
        wt_names_add(context, names, kind->name);
}

/* Each one's `value` is its default, or NULL if it is required. */
static wt_variables declare_parameters(wt_builder *b, callee target, wt_source at)
{
    wt_context *context = &b->cook->context;
    wt_variables parameters = {0};
    for (uint32_t i = 0; target.built_in && target.built_in->parameters && target.built_in->parameters[i].name; i++) {
        const wt_parameter *p = &target.built_in->parameters[i];
        *(wt_variable *)WT_APPEND(context, parameters) =
            (wt_variable){p->name,
                          p->fallback ? wt_doc_new(context, WT_DOC_SCALAR, at, p->fallback) : NULL,
                          at,
                          p->type,
                          .high = (double)(p->most > 0 ? p->most : WT_MAX_NUMBER),
                          .among = p->type == WITS_TYPE_NAME ? p->among : NULL};
    }
    wt_doc *declared = wt_doc_get(target.definition ? target.definition : target.action, "params");
    if (declared)
        wt_check(context, &b->cook->references, declared, &(wits_schema){.form = WITS_FORM_TABLE});
    for (uint32_t i = 0; declared && !declared->bad && i < declared->count; i++) {
        wt_doc *entry = declared->items[i];
        wt_variable parameter = wt_declare(b->cook, entry, wt_value_keys, NULL);
        if (target.definition && !entry->quoted && strcmp(entry->text, "target") == 0)
            parameter.type = WITS_TYPE_ENTITY;
        *(wt_variable *)WT_APPEND(context, parameters) = parameter;
    }
    return parameters;
}

static wt_names names_of(wt_context *context, const wt_variables *variables)
{
    wt_names names = {0};
    for (uint32_t i = 0; i < variables->count; i++)
        wt_names_add(context, &names, variables->items[i].name);
    return names;
}

wt_variables wt_declared_parameters(wt_builder *b, const char *name)
{
    return declare_parameters(b, find_callee(b, name), b->cook->root->at);
}

wt_names wt_parameters_of(wt_builder *b, const char *name)
{
    wt_variables parameters = wt_declared_parameters(b, name);
    return names_of(&b->cook->context, &parameters);
}

/* `used` marks a parameter that has been given an argument. */
static void give(wt_builder *b, wt_variables *parameters, const char *name, const wt_doc *argument)
{
    wt_context *context = &b->cook->context;
    wt_variable *parameter = wt_find_variable(parameters, name);
    if (!parameter) {
        wt_names names = names_of(context, parameters);
        const char *meant = wt_unknown_key(context, argument, "argument", &names);
        parameter = meant ? wt_find_variable(parameters, meant) : NULL;
    } else if (parameter->used) {
        wt_error(context, argument->key_at, WITS_DIAGNOSTIC_DUPLICATE, "'%s' is given twice", name);
    }
    if (parameter) {
        if (parameter->type == WITS_TYPE_NUMBER)
            wt_check_literal(b->cook, argument, parameter->name, parameter->low, parameter->high);
        parameter->value = argument;
        parameter->used = true;
    }
}

static void bind_arguments(wt_builder *b, const wt_phrase *phrase, wt_variables *parameters)
{
    wt_context *context = &b->cook->context;
    const wt_doc *object = phrase->object;
    if (object && object->kind == WT_DOC_MAP)
        for (uint32_t i = 0; i < object->count; i++)
            give(b, parameters, object->items[i]->key, object->items[i]);
    else if (object && parameters->count > 0)
        give(b, parameters, parameters->items[0].name, object);
    else if (object)
        wt_error(context, object->at, WITS_DIAGNOSTIC_TYPE, "'%s' takes no argument", phrase->verb);
    for (uint32_t i = 0; i < phrase->rest.count; i++)
        give(b, parameters, phrase->rest.items[i]->key, phrase->rest.items[i]);
    for (uint32_t i = 0; i < parameters->count; i++) {
        const wt_variable *p = &parameters->items[i];
        if (!p->value && p->type != WT_UNKNOWN_TYPE)
            wt_error(context, phrase->at, WITS_DIAGNOSTIC_MISSING, "'%s' needs its argument '%s', of type %s",
                     phrase->verb, p->name, wt_type_text(p->type));
    }
}

static uint32_t action_index(wt_builder *b, const wt_phrase *phrase, const wt_variables *parameters, uint32_t traits)
{
    wt_cook *cook = b->cook;
    wits_name name = wt_intern_name(cook, phrase->verb, phrase->at);
    uint32_t index = wt_find_record(cook, WT_TABLE_actions, name);
    if (index != WT_NONE)
        return index;
    wt_action action = {name, .built_in = true, .instant = (traits & WT_INSTANT) != 0,
                        .parameters = {cook->tables.count.settings, parameters->count}};
    for (uint32_t i = 0; i < parameters->count; i++) {
        wt_setting setting = wt_read_setting(cook, &parameters->items[i], NULL);
        wt_append_records(cook, WT_TABLE_settings, &setting, 1);
    }
    return wt_append_records(cook, WT_TABLE_actions, &action, 1).first;
}

static wt_branch *build_action(wt_builder *b, const wt_phrase *phrase, callee target, const wt_variables *parameters)
{
    wt_branch *branch = wt_branch_new(b, WT_NODE_action, phrase->verb, phrase->at);
    branch->traits = target.built_in                                               ? target.built_in->traits
                     : wt_doc_number(wt_doc_get(target.action, "instant"), 0) != 0 ? WT_INSTANT
                                                                                   : 0;
    branch->node.link = action_index(b, phrase, parameters, branch->traits);
    const char *lacking = (branch->traits & WT_NEEDS_LEGS) && !b->has_legs   ? "move"
                          : (branch->traits & WT_NEEDS_BODY) && !b->has_body ? "body"
                                                                             : NULL;
    if ((branch->traits & WT_NEEDS_TURNS) && !b->takes_turns && !b->view.lenient)
        wt_error(&b->cook->context, phrase->at, WITS_DIAGNOSTIC_MISSING, "'%s' cannot %s without 'turn_based: true'",
                 b->view.kind->shown_name, phrase->verb);
    if (lacking && !b->view.lenient)
        wt_error(&b->cook->context, phrase->at, WITS_DIAGNOSTIC_MISSING,
                 "'%s' cannot %s, because it has no '%s' section", b->view.kind->shown_name, phrase->verb, lacking);
    wt_check_authority(b, phrase, branch->traits);
    const wt_macros *macros = b->view.macros;
    for (uint32_t i = 0; i < parameters->count; i++) {
        const wt_variable *p = &parameters->items[i];
        b->view.macros = p->used ? macros : NULL;
        if (p->value)
            wt_branch_argument(b, branch, p->value, p->type, p->among);
    }
    b->view.macros = macros;
    return branch;
}

static void check_only_input(wt_builder *b, const wt_branch *branch, const char *intent)
{
    if (branch->node.kind == WT_NODE_action && !(branch->traits & WT_IS_INPUT))
        wt_error(&b->cook->context, branch->at, WITS_DIAGNOSTIC_TYPE,
                 "intent '%s' may only press buttons, look and wait; to %s, make it a subtree", intent, branch->label);
    for (uint32_t i = 0; i < branch->children.count; i++)
        check_only_input(b, branch->children.items[i], intent);
}

static wt_branch *expand(wt_builder *b, callee target, const wt_variables *parameters, wt_source at)
{
    static const char *const taken[] = {"params", NULL};
    const wt_doc *definition = target.definition;
    if (is_expanding(b, definition)) {
        wt_error(&b->cook->context, at, WITS_DIAGNOSTIC_CYCLE,
                 "'%s' includes itself, by way of this line; use 'repeat' for a loop", definition->key);
        return wt_branch_faulty(b, at);
    }
    *wt_index_of(&b->cook->context, &b->cook->expanded, (uintptr_t)definition) = 1;
    const wt_macros macros = {*parameters, b->view.macros};
    const wt_expansion expansion = {definition, b->expansion};
    b->view.macros = &macros;
    b->expansion = &expansion;
    wt_branch *branch = wt_build_with(b, definition, taken, NULL);
    b->view.macros = macros.caller;
    b->expansion = expansion.outer;
    if (target.is_intent)
        check_only_input(b, branch, definition->key);
    return wt_branch_named(b, branch, definition->key, at);
}

wt_branch *wt_build_call(wt_builder *b, const wt_phrase *phrase)
{
    callee target = find_callee(b, phrase->verb);
    wt_variables parameters = declare_parameters(b, target, phrase->at);
    bind_arguments(b, phrase, &parameters);
    return target.definition ? expand(b, target, &parameters, phrase->at)
                             : build_action(b, phrase, target, &parameters);
}

void wt_check_definition(wt_builder *b, const wt_doc *definition, bool is_intent)
{
    callee target = {definition, .is_intent = is_intent};
    wt_variables parameters = declare_parameters(b, target, definition->key_at);
    expand(b, target, &parameters, definition->key_at);
}
