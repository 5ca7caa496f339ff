/* What the words of an expression mean. Fairness is enforced here: a fact about another entity compiles to a read of
 * the agent's memory, and one that memory does not hold is refused. The game's own names hide built-in ones, so that
 * a later version can add to those without breaking anyone's data. */
#include "compile/groups.h"
#include "world/vocabulary.h"

wt_variable *wt_listen(wt_cook *cook, wt_kind *kind, const wt_variable *event)
{
    const char *name = wt_format(&cook->context, "event.%s", event->name);
    wt_variable *variable = wt_find_variable(&kind->variables, name);
    if (!variable) {
        variable = WT_APPEND(&cook->context, kind->variables);
        *variable = *event;
        variable->name = name;
        variable->slot = kind->key_words;
        kind->key_words += 1 + (event->type == WT_UNKNOWN_TYPE ? 0 : wt_type_words(event->type));
    }
    return variable;
}

/* Where the archetype could be any, a name that one of them declares will do. */
static wt_variable *find_own(const wt_emitter *e, const char *name)
{
    if (!e->view.has_self)
        return NULL;
    if (e->view.kind)
        return wt_find_variable(&e->view.kind->variables, name);
    wt_variable *variable = wt_find_variable(&e->cook->facts, name);
    for (uint32_t i = 0; !variable && i < e->cook->kinds.count; i++)
        variable = wt_find_variable(&e->cook->kinds.items[i].variables, name);
    return variable;
}

static void list_own(const wt_emitter *e, wt_names *names)
{
    const wt_variables *variables = e->view.kind ? &e->view.kind->variables : &e->cook->facts;
    for (uint32_t i = 0; e->view.has_self && i < variables->count; i++)
        if (!strchr(variables->items[i].name, '#'))
            wt_names_add(&e->cook->context, names, variables->items[i].name);
}

static void list_built_in(const wt_emitter *e, wt_names *names, wt_scope scope)
{
    const wt_fact_kind *fact;
    for (uint32_t i = 0; (fact = wt_built_in_fact(i)) != NULL; i++)
        if (fact->scope == scope)
            wt_names_add(&e->cook->context, names, fact->name);
}

static const wt_fact_kind *find_built_in(const char *name, wt_scope scope)
{
    const wt_fact_kind *fact = wt_find_built_in_fact(wits_name_of(name), wt_scope_type(scope));
    return fact && fact->scope == scope ? fact : NULL;
}

static uint32_t index_of_fact(wt_cook *cook, wt_fact fact)
{
    const wt_tables *tables = &cook->tables;
    uint32_t index = 0;
    while (index < tables->count.facts && memcmp(&tables->facts[index], &fact, sizeof fact) != 0)
        index++;
    if (index == tables->count.facts)
        wt_append_records(cook, WT_TABLE_facts, &fact, 1);
    return index;
}

static void emit_fact(wt_emitter *e, wt_fact fact, uint32_t target)
{
    wt_emit_op(e, WT_OP_FACT, target, index_of_fact(e->cook, fact), 0);
}

uint32_t wt_fact_index(wt_cook *cook, const wt_fact_kind *fact, wt_source at)
{
    if (cook->tables.count.boards == 0 && !wt_section(cook, "board") && fact->habitat == WT_ON_BOARD &&
        (fact->scope == WT_SCOPE_PLACE || fact->scope == WT_SCOPE_PAIR ||
         (fact->scope == WT_SCOPE_SOURCE && fact->type == WITS_TYPE_PLACE)))
        wt_warning(&cook->context, at, WITS_DIAGNOSTIC_MISSING,
                   "'%s' is about the cells of a board, and the data has no 'board'", fact->name);
    return index_of_fact(cook,
                         (wt_fact){wt_intern_name(cook, fact->name, at), fact->type, wt_argument_type(fact), true});
}

void wt_check_secret(wt_cook *cook, const wt_view *view, const wt_fact_kind *fact, wt_source at)
{
    if (fact->habitat == WT_FOR_DIRECTORS && !view->omniscient && !view->lenient)
        wt_error(&cook->context, at, WITS_DIAGNOSTIC_UNFAIR,
                 "'%s' is known only to an archetype with 'omniscient: true'", fact->name);
}

static uint32_t emit_built_in(wt_emitter *e, const wt_fact_kind *fact, wt_source at, uint32_t target)
{
    if (fact->habitat == WT_IN_QUERY && !e->view.in_query)
        wt_error(&e->cook->context, at, WITS_DIAGNOSTIC_NAME,
                 "'%s' can be read only in the filters and scores of a query", fact->name);
    wt_check_secret(e->cook, &e->view, fact, at);
    wt_emit_op(e, WT_OP_FACT, target, wt_fact_index(e->cook, fact, at), 0);
    /* The built-in facts that give a name are called after its set. */
    e->among = fact->type == WITS_TYPE_NAME && strcmp(fact->name, "scene_name") != 0 ? fact->name : NULL;
    return fact->type;
}

static void check_sensed(const wt_emitter *e, const wt_fact_kind *fact, wt_source at)
{
    bool sensed = strcmp(fact->name, "target") == 0 || strcmp(fact->name, "suspect") == 0 ||
                  strncmp(fact->name, "clue", strlen("clue")) == 0;
    /* After an error the senses may only be misspelt. */
    if (sensed && e->view.kind && !e->view.lenient && !e->view.by_name && e->cook->context.error_count == 0 &&
        wt_doc_count(wt_inherited(e->view.kind, NULL, "senses")) == 0 &&
        !(wt_is_group_kind(e->view.kind) && strcmp(fact->name, "target") == 0))
        wt_warning(&e->cook->context, at, WITS_DIAGNOSTIC_DEAD, "'%s' has no 'senses', so its '%s' is always empty",
                   e->view.kind->shown_name, fact->name);
}

uint32_t wt_emit_pair(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    const wt_fact_kind *fact = find_built_in(syntax->word, WT_SCOPE_PAIR);
    if (!fact)
        return WITS_TYPE_NONE;
    if (syntax->count != 2) {
        wt_error(&e->cook->context, syntax->at, WITS_DIAGNOSTIC_TYPE, "%s takes 2 places, not %u", fact->name,
                 syntax->count);
        return WT_UNKNOWN_TYPE;
    }
    wt_emit_resolved(e, syntax->parts[0], target);
    wt_emit_resolved(e, syntax->parts[1], target + 1);
    return emit_built_in(e, fact, syntax->at, target);
}

static uint32_t emit_variable(wt_emitter *e, wt_variable *variable, wt_source at, uint32_t target)
{
    variable->used = true;
    e->among = variable->among;
    if (variable->known == WT_KNOWN_OMNISCIENT && !e->view.omniscient && !e->view.lenient)
        wt_error(&e->cook->context, at, WITS_DIAGNOSTIC_UNFAIR,
                 "'%s' is known only to an archetype with 'omniscient: true'", variable->name);
    if (variable->type == WT_UNKNOWN_TYPE)
        return WT_UNKNOWN_TYPE;
    if (variable->computed)
        emit_fact(e, (wt_fact){wits_name_of(variable->name), variable->type, WITS_TYPE_NONE, false}, target);
    else if (e->view.by_name || !e->view.kind)
        wt_emit_op(e, WT_OP_LOAD_NAME, target, wits_name_of(variable->name), variable->type);
    else
        wt_emit_op(e, WT_OP_LOAD, target, variable->slot, variable->type);
    return variable->type;
}

static uint32_t cast_index(const wt_emitter *e, const char *word)
{
    return wt_find_record(e->cook, WT_TABLE_cast, wits_name_of(word));
}

static bool is_macro(const wt_emitter *e, const char *word)
{
    return e->view.macros && wt_find_variable(&e->view.macros->parameters, word);
}

bool wt_word_is_known(const wt_emitter *e, const char *word)
{
    return strcmp(word, "none") == 0 || is_macro(e, word) || find_own(e, word);
}

static uint32_t emit_macro(wt_emitter *e, const wt_variable *macro, const wt_syntax *argument, uint32_t target,
                           const char *among)
{
    if (!argument)
        return WT_UNKNOWN_TYPE;
    const wt_macros *inner = e->view.macros;
    e->view.macros = inner->caller;
    uint32_t type = wt_emit_as(e, argument, target, macro->type, among);
    e->view.macros = inner;
    return type;
}

static uint32_t unknown_word(wt_emitter *e, const wt_syntax *syntax)
{
    wt_context *context = &e->cook->context;
    const char *word = syntax->word;
    const wt_doc *cast = e->view.omniscient ? wt_section(e->cook, "cast") : NULL;
    if (e->view.lenient)
        return WT_UNKNOWN_TYPE;
    if (cast_index(e, word) != WT_NONE) {
        wt_error(context, syntax->at, WITS_DIAGNOSTIC_UNFAIR,
                 "a brain cannot know of '%s' by name; use 'target', or give the archetype 'omniscient: true'", word);
        return WT_UNKNOWN_TYPE;
    }
    if (find_built_in(word, WT_SCOPE_SELF) || find_built_in(word, WT_SCOPE_COMMON) ||
        wt_find_variable(&e->cook->facts, word) || (!e->view.has_self && wt_kind_with_value(e->cook, word))) {
        wt_error(context, syntax->at, WITS_DIAGNOSTIC_NAME, "'%s' is a fact of some agent; say whose, as in '%s.%s'",
                 word,
                 e->view.has_self         ? "self"
                 : wt_doc_count(cast) > 0 ? cast->items[0]->key
                                          : "guard",
                 strcmp(word, "self") == 0 ? "health" : word);
        return WT_UNKNOWN_TYPE;
    }
    if (e->view.kind && !e->view.by_name && wt_find_variable(&e->cook->events, word)) {
        wt_error(context, syntax->at, WITS_DIAGNOSTIC_NAME,
                 "'%s' is an event; react to it with 'on: %s', and read its value as 'event.%s'", word, word, word);
        return WT_UNKNOWN_TYPE;
    }
    wt_names names = {0};
    for (uint32_t i = 0; e->view.macros && i < e->view.macros->parameters.count; i++)
        wt_names_add(context, &names, e->view.macros->parameters.items[i].name);
    list_own(e, &names);
    wt_names_add_keys(context, &names, cast);
    static const char *const words[] = {"time", "true", "false", "none", "self", "target", "event", "clue"};
    for (size_t i = 0; i < (e->view.has_self ? 8 : 4); i++)
        wt_names_add(context, &names, words[i]);
    wt_unknown(context, syntax->at, WITS_DIAGNOSTIC_NAME, "name", word, &names);
    return WT_UNKNOWN_TYPE;
}

uint32_t wt_emit_word(wt_emitter *e, const wt_syntax *syntax, uint32_t target, const char *among)
{
    const char *word = syntax->word;
    const wt_syntax *argument = NULL;
    const wt_variable *macro = wt_find_macro(e, syntax, &argument);
    if (macro)
        return emit_macro(e, macro, argument, target, among);
    wt_variable *variable = find_own(e, word);
    if (variable) {
        variable->among = variable->among ? variable->among : among;
        return emit_variable(e, variable, syntax->at, target);
    }
    if (e->view.has_other && strcmp(word, "other") == 0)
        return emit_built_in(e, find_built_in("candidate", WT_SCOPE_COMMON), syntax->at, target);
    if (e->view.omniscient && cast_index(e, word) != WT_NONE) {
        wt_emit_op(e, WT_OP_CAST, target, cast_index(e, word), 0);
        return WITS_TYPE_ENTITY;
    }
    bool truth = false;
    if (wt_read_bool(word, &truth) || strcmp(word, "none") == 0) {
        wt_emit_op(e, WT_OP_CONSTANT, target, wt_number(truth).name, 0);
        return strcmp(word, "none") == 0 ? WT_NOTHING_TYPE : WITS_TYPE_BOOL;
    }
    const wt_fact_kind *fact = find_built_in(
        word, strcmp(word, "target") == 0 || strcmp(word, "clue") == 0 || strcmp(word, "group") == 0 ? WT_SCOPE_SELF
                                                                                                     : WT_SCOPE_COMMON);
    if (fact)
        check_sensed(e, fact, syntax->at);
    if (fact && (e->view.has_self || fact->type == WITS_TYPE_NUMBER))
        return emit_built_in(e, fact, syntax->at, target);
    return unknown_word(e, syntax);
}

static bool takes_arguments(wt_emitter *e, const wt_syntax *syntax, uint32_t count, const char *example)
{
    if (syntax->count != count + 1 && count == 0)
        wt_error(&e->cook->context, syntax->at, WITS_DIAGNOSTIC_TYPE, "'%s' takes nothing in brackets", syntax->word);
    else if (syntax->count != count + 1)
        wt_error(&e->cook->context, syntax->at, WITS_DIAGNOSTIC_TYPE, "write it as %s(%s)", syntax->word, example);
    return syntax->count == count + 1;
}

static uint32_t emit_own_member(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    wt_variable *variable = find_own(e, syntax->word);
    const wt_fact_kind *fact = variable ? NULL : find_built_in(syntax->word, WT_SCOPE_SELF);
    if (!variable && !fact) {
        wt_names names = {0};
        list_own(e, &names);
        list_built_in(e, &names, WT_SCOPE_SELF);
        if (!e->view.lenient || wt_is_slip(e->cook, &names, syntax->word))
            wt_unknown(&e->cook->context, syntax->at, WITS_DIAGNOSTIC_NAME, "fact", syntax->word, &names);
        return WT_UNKNOWN_TYPE;
    }
    if (fact)
        check_sensed(e, fact, syntax->at);
    const char *set = fact ? fact->argument : NULL;
    if (!takes_arguments(e, syntax, set != NULL, set))
        return WT_UNKNOWN_TYPE;
    if (set)
        wt_emit_as(e, syntax->parts[1], target, WITS_TYPE_NAME, set);
    return variable ? emit_variable(e, variable, syntax->at, target) : emit_built_in(e, fact, syntax->at, target);
}

static uint32_t emit_remembered(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    wt_context *context = &e->cook->context;
    const wt_variable *game = wt_find_variable(&e->cook->facts, syntax->word);
    const wt_fact_kind *fact = find_built_in(syntax->word, WT_SCOPE_REMEMBERED);
    if (game && game->known == WT_KNOWN_SEEN) {
        e->among = game->among;
        wt_emit_op(e, WT_OP_RECALL, target, game->seen_index, 0);
        return game->type;
    }
    if (fact)
        return emit_built_in(e, fact, syntax->at, target);
    if (game) {
        wt_error(context, syntax->at, WITS_DIAGNOSTIC_UNFAIR,
                 "an agent cannot know another's '%s'; declare the fact with 'known: seen'", syntax->word);
    } else if (find_own(e, syntax->word) || find_built_in(syntax->word, WT_SCOPE_SELF)) {
        wt_error(context, syntax->at, WITS_DIAGNOSTIC_UNFAIR, "an agent cannot know another's '%s'", syntax->word);
    } else {
        wt_names names = {0};
        list_built_in(e, &names, WT_SCOPE_REMEMBERED);
        for (uint32_t i = 0; i < e->cook->facts.count; i++)
            if (e->cook->facts.items[i].known == WT_KNOWN_SEEN)
                wt_names_add(context, &names, e->cook->facts.items[i].name);
        wt_unknown(context, syntax->at, WITS_DIAGNOSTIC_NAME, "fact", syntax->word, &names);
    }
    return WT_UNKNOWN_TYPE;
}

static uint32_t emit_geometric(wt_emitter *e, const wt_syntax *syntax, uint32_t target, bool is_place)
{
    const char *word = syntax->word;
    if (is_place && strcmp(word, "exists") == 0) {
        wt_emit_op(e, WT_OP_SOMEWHERE, target, 0, 0);
        return WITS_TYPE_BOOL;
    }
    if (is_place)
        wt_emit_op(e, WT_OP_RESOLVE, target, 0, 0);
    if (is_place && find_built_in(word, WT_SCOPE_PLACE))
        return emit_built_in(e, find_built_in(word, WT_SCOPE_PLACE), syntax->at, target);
    if (word[0] >= 'x' && word[0] <= 'z' && !word[1]) {
        wt_emit_op(e, WT_OP_COMPONENT, target, (uint32_t)(word[0] - 'x'), 0);
    } else if (is_place && e->view.has_self && strcmp(word, "distance") == 0 && target + 1 <= WT_MAX_REGISTERS - 3) {
        emit_built_in(e, find_built_in("position", WT_SCOPE_SELF), syntax->at, target + 1);
        wt_emit_op(e, WT_OP_RESOLVE, target + 1, 0, 0);
        wt_emit_op(e, WT_OP_DISTANCE, target, 0, 0);
    } else if (!is_place && strcmp(word, "length") == 0) {
        wt_emit_op(e, WT_OP_LENGTH, target, 0, 0);
    } else {
        const char *const members[] = {"x", "y", "z", is_place ? "exists" : "length", "distance"};
        wt_names names = {0};
        for (int i = 0; i < (is_place && e->view.has_self ? 5 : 4); i++)
            wt_names_add(&e->cook->context, &names, members[i]);
        const wt_fact_kind *fact;
        for (uint32_t i = 0; is_place && (fact = wt_built_in_fact(i)) != NULL; i++)
            if (fact->scope == WT_SCOPE_PLACE && (fact->habitat != WT_ON_BOARD || wt_section(e->cook, "board")))
                wt_names_add(&e->cook->context, &names, fact->name);
        wt_unknown(&e->cook->context, syntax->at, WITS_DIAGNOSTIC_NAME,
                   is_place ? "part of a place" : "part of a vector", word, &names);
        return WT_UNKNOWN_TYPE;
    }
    return WITS_TYPE_NUMBER;
}

static uint32_t emit_event_value(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    const wt_variable *event = wt_find_variable(&e->cook->events, syntax->word);
    wt_refer(&e->cook->context, &e->cook->references, "event", syntax->word, syntax->at);
    if (event && event->type == WITS_TYPE_NONE)
        wt_error(&e->cook->context, syntax->at, WITS_DIAGNOSTIC_TYPE,
                 "event '%s' carries no value; react to it with 'on: %s'", event->name, event->name);
    if (!event || event->type == WITS_TYPE_NONE)
        return WT_UNKNOWN_TYPE;
    return emit_variable(e, wt_listen(e->cook, e->view.kind, event), syntax->at, target);
}

static bool is_plain_word(const wt_emitter *e, const wt_syntax *syntax, const char *word)
{
    return syntax->kind == WT_SYNTAX_WORD && (!word || strcmp(syntax->word, word) == 0) && !is_macro(e, syntax->word) &&
           !find_own(e, syntax->word);
}

/* A copy of a chain of members that starts from `self`. */
static const wt_syntax *from_self(wt_context *context, const wt_syntax *chain)
{
    const wt_syntax *base = chain->parts[0];
    wt_syntax *copy = wt_new(context, 2, sizeof *copy);
    copy[0] = *chain;
    copy[1] = (wt_syntax){WT_SYNTAX_WORD, base->at, "self", base->source, base->length};
    copy->parts[0] = base->kind == WT_SYNTAX_MEMBER ? from_self(context, base) : &copy[1];
    return copy;
}

/* `guard.target.visible` is `self.target.visible`, evaluated as the guard. */
static uint32_t emit_as_other(wt_emitter *e, const wt_syntax *chain, const wt_syntax *root, uint32_t target)
{
    wt_emitter other = {.cook = e->cook, .view = e->view, .nesting = e->nesting + 1, .work = e->work};
    const wt_doc *entry = root->kind == WT_SYNTAX_WORD ? wt_doc_get(wt_section(e->cook, "cast"), root->word) : NULL;
    other.view.kind = entry ? wt_kind_of_cast(e->cook, entry) : NULL;
    other.view.has_self = other.view.by_name = true;
    uint32_t type = wt_emit_member(&other, from_self(&e->cook->context, chain), 0);
    e->work = other.work;
    wt_emit(e, root, target);
    wt_emit_op(e, WT_OP_AS, target, wt_finish_expression(&other, chain, type), 0);
    e->among = other.among;
    return type;
}

/* A group's values are there for its members to read, but of its facts only those that tell nothing of its foes. */
static uint32_t emit_shared(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    static const char *const open[] = {"exists", "archetype", "position", "velocity", "forward", "home",
                                       "size",   "strength",  "spread",   "holders",  "holder",  "count"};
    wt_context *context = &e->cook->context;
    wt_names names = {0};
    wt_variable *found = NULL;
    for (const wt_kind *kind = e->cook->kinds.items; kind && kind < e->cook->kinds.items + e->cook->kinds.count; kind++)
        for (uint32_t i = e->cook->facts.count; wt_is_group_kind(kind) && i < kind->variables.count; i++) {
            wt_variable *variable = &kind->variables.items[i];
            if (!strchr(variable->name, '#'))
                wt_names_add(context, &names, variable->name);
            if (strcmp(variable->name, syntax->word) != 0 || variable->type == WT_UNKNOWN_TYPE)
                continue;
            if (found && found->type != variable->type)
                wt_error(context, syntax->at, WITS_DIAGNOSTIC_TYPE,
                         "one group's '%s' is of type %s and another's of type %s", syntax->word,
                         wt_type_text(found->type), wt_type_text(variable->type));
            variable->used = true;
            found = variable;
        }
    if (found && takes_arguments(e, syntax, 0, NULL)) {
        e->among = found->among;
        wt_emit_op(e, WT_OP_LOAD_SHARED, target, wits_name_of(found->name), found->type);
        return found->type;
    }
    for (size_t i = 0; !found && i < sizeof open / sizeof *open; i++) {
        if (strcmp(open[i], syntax->word) == 0)
            return emit_as_other(e, syntax, syntax->parts[0], target);
        wt_names_add(context, &names, open[i]);
    }
    if (!found && !e->view.lenient)
        wt_unknown(context, syntax->at, WITS_DIAGNOSTIC_NAME, "value of a group", syntax->word, &names);
    return WT_UNKNOWN_TYPE;
}

uint32_t wt_emit_member(wt_emitter *e, const wt_syntax *syntax, uint32_t target)
{
    const wt_syntax *base = syntax->parts[0];
    const wt_syntax *root = base;
    while (root->kind == WT_SYNTAX_MEMBER)
        root = root->parts[0];
    if ((root->kind == WT_SYNTAX_CALL && strcmp(root->word, "actual") == 0) ||
        (e->view.has_other && is_plain_word(e, root, "other")) ||
        (e->view.omniscient && is_plain_word(e, root, NULL) && strcmp(root->word, "self") != 0 &&
         cast_index(e, root->word) != WT_NONE))
        return emit_as_other(e, syntax, root, target);
    if (e->view.has_self && base->kind == WT_SYNTAX_WORD && strcmp(base->word, "self") == 0)
        return emit_own_member(e, syntax, target);
    if (e->view.has_self && is_plain_word(e, base, "group"))
        return emit_shared(e, syntax, target);
    if (!takes_arguments(e, syntax, 0, NULL))
        return WT_UNKNOWN_TYPE;
    if (e->view.kind && !e->view.by_name && is_plain_word(e, base, "event"))
        return emit_event_value(e, syntax, target);
    /* A parameter that was given a member of the cast reads the truth, as the name itself would. */
    const wt_syntax *argument = NULL;
    const wt_variable *macro = wt_find_macro(e, base, &argument);
    if (macro && argument && macro->type == WITS_TYPE_ENTITY && argument->kind == WT_SYNTAX_WORD) {
        wt_syntax direct = *syntax;
        const wt_macros *inner = e->view.macros;
        direct.parts[0] = argument;
        e->view.macros = inner->caller;
        uint32_t type = wt_emit_member(e, &direct, target);
        e->view.macros = inner;
        return type;
    }
    uint32_t type = wt_emit(e, base, target);
    if (type == WITS_TYPE_ENTITY)
        return emit_remembered(e, syntax, target);
    if (type == WITS_TYPE_PLACE || type == WITS_TYPE_VECTOR || type == WT_TRIPLE_TYPE)
        return emit_geometric(e, syntax, target, type != WITS_TYPE_VECTOR);
    return wt_type_error(e, base, "an entity, a place or a vector before the dot", type);
}
