/* Reads one node: a word, a list of steps, or a map with one verb and any modifiers. */
#include "compile/tree.h"

wt_branch *wt_branch_new(wt_builder *b, wt_node_kind_id kind, const char *label, wt_source at)
{
    wt_branch *branch = wt_new(&b->cook->context, 1, sizeof *branch);
    *branch = (wt_branch){.node = {.kind = kind, .enter = WT_NONE, .keep = WT_NONE}, .label = label, .at = at};
    b->branch_count++;
    return branch;
}

wt_branch *wt_branch_constant(wt_builder *b, wits_status status, const char *label, wt_source at)
{
    wt_branch *branch = wt_branch_new(b, WT_NODE_constant, label, at);
    branch->node.link = status;
    return branch;
}

wt_branch *wt_branch_faulty(wt_builder *b, wt_source at)
{
    wt_branch *branch = wt_branch_constant(b, WITS_FAILURE, "fail", at);
    branch->faulty = true;
    return branch;
}

void wt_branch_add(wt_builder *b, wt_branch *parent, wt_branch *child)
{
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    *(wt_branch **)WT_APPEND(&b->cook->context, parent->children) = child;
}

wt_branch *wt_branch_around(wt_builder *b, wt_node_kind_id kind, const char *label, wt_source at, wt_branch *child)
{
    wt_branch *branch = wt_branch_new(b, kind, label, at);
    if (kind == WT_NODE_result)
        branch->node.link = wt_two_ways(WITS_SUCCESS, WITS_FAILURE);
    wt_branch_add(b, branch, child);
    return branch;
}

void wt_branch_argument(wt_builder *b, wt_branch *branch, const wt_doc *doc, uint32_t type, const char *among)
{
    uint32_t expression = wt_compile_expression(b->cook, &b->view, doc, type, among);
    *(uint32_t *)WT_APPEND(&b->cook->context, branch->arguments) = expression;
}

void wt_branch_amount(wt_builder *b, wt_branch *branch, const wt_doc *doc)
{
    wt_check_literal(b->cook, doc, doc->key ? doc->key : branch->label, 0, (double)WT_MAX_NUMBER);
    wt_branch_argument(b, branch, doc, WITS_TYPE_NUMBER, NULL);
}

wt_branch *wt_branch_named(wt_builder *b, wt_branch *branch, const char *name, wt_source at)
{
    wits_name hash = wt_intern_name(b->cook, name, at);
    /* A leaf keeps its own label, so that a path reads "flee/move_to". */
    if (branch->node.name != hash && (branch->node.name != 0 || branch->children.count == 0))
        branch = wt_branch_around(b, WT_NODE_result, name, at, branch);
    branch->node.name = hash;
    branch->label = name;
    branch->at = at;
    wt_names_add(&b->cook->context, &b->cook->branches, name);
    return branch;
}

const wt_tree_key *wt_find_tree_key(const wt_tree_key *keys, const char *name)
{
    for (; keys->name; keys++)
        if (strcmp(keys->name, name) == 0)
            return keys;
    return NULL;
}

static void list_keys(wt_builder *b, wt_names *names, const wt_tree_key *keys)
{
    for (; keys->name; keys++)
        wt_names_add(&b->cook->context, names, keys->name);
}

static bool is_verb(const wt_builder *b, const char *word)
{
    return wt_find_tree_key(wt_verbs, word) || wt_is_callable(b, word, true);
}

static wt_names list_verbs(wt_builder *b)
{
    wt_names names = {0};
    wt_list_callables(b, &names);
    list_keys(b, &names, wt_verbs);
    return names;
}

/* The game's own names hide the built-in ones. */
static const wt_tree_key *built_in_verb(const wt_builder *b, const char *verb)
{
    return wt_is_callable(b, verb, false) ? NULL : wt_find_tree_key(wt_verbs, verb);
}

static wt_branch *build_phrase(wt_builder *b, const wt_phrase *phrase)
{
    const wt_tree_key *verb = built_in_verb(b, phrase->verb);
    return verb ? verb->build(b, phrase) : wt_build_call(b, phrase);
}

static wt_branch *build_word(wt_builder *b, const wt_doc *doc)
{
    if (is_verb(b, doc->text))
        return build_phrase(b, &(wt_phrase){doc->text, doc->at});
    wt_names verbs = list_verbs(b);
    if (strpbrk(doc->text, " :.<>="))
        wt_error(&b->cook->context, doc->at, WITS_DIAGNOSTIC_SYNTAX,
                 "'%.60s' is not a step; write an action as 'move_to: target', and a condition after 'check:'",
                 doc->text);
    else if (!b->view.lenient && WT_FIND(&b->cook->tables, buttons, wits_name_of(doc->text)) != WT_NONE)
        wt_error(&b->cook->context, doc->at, WITS_DIAGNOSTIC_NAME, "'%s' is a button; write 'press: %s' or 'hold: %s'",
                 doc->text, doc->text, doc->text);
    else if (!b->view.lenient || wt_is_slip(b->cook, &verbs, doc->text))
        wt_unknown(&b->cook->context, doc->at, WITS_DIAGNOSTIC_NAME, "action or subtree", doc->text, &verbs);
    return wt_branch_faulty(b, doc->at);
}

static const wt_doc *find_verb(const wt_builder *b, const wt_doc *map, const wt_names *others)
{
    for (uint32_t i = 0; i < map->count; i++)
        if (!wt_names_have(others, map->items[i]->key) && is_verb(b, map->items[i]->key))
            return map->items[i];
    for (uint32_t i = 0; i < map->count; i++)
        if (wt_find_tree_key(wt_modifiers, map->items[i]->key) && wt_is_callable(b, map->items[i]->key, false))
            return map->items[i];
    return NULL;
}

/* A copy of a map whose first key that is a slip for a verb has been reported and mended. */
static const wt_doc *mend_verb(wt_builder *b, const wt_doc *map, const wt_names *others)
{
    wt_context *context = &b->cook->context;
    wt_names valid = list_verbs(b);
    for (uint32_t i = 0; i < others->count; i++)
        wt_names_add(context, &valid, others->items[i]);
    wt_doc *mended = wt_doc_new(context, WT_DOC_MAP, map->at, "");
    bool found = false;
    for (uint32_t i = 0; i < map->count; i++) {
        wt_doc *entry = wt_new(context, 1, sizeof *entry);
        *entry = *map->items[i];
        bool suspect = !found && (!b->view.lenient || wt_is_slip(b->cook, &valid, entry->key));
        const char *meant = suspect ? wt_nearest_name(&valid, entry->key) : NULL;
        if (meant && !wt_names_have(others, meant)) {
            wt_unknown_key(context, entry, "key", &valid);
            entry->key = meant;
            found = true;
        }
        wt_doc_append(context, mended, entry);
    }
    return mended;
}

/* Sorts a map's entries into the phrase's and the modifiers, and reports the rest. A parameter hides a modifier of its
 * name, so that a new modifier cannot change old data. */
static bool sort_entries(wt_builder *b, const wt_doc *map, const wt_names *others, wt_phrase *phrase, wt_doc *modifiers)
{
    wt_context *context = &b->cook->context;
    const wt_tree_key *verb = phrase->verb ? built_in_verb(b, phrase->verb) : NULL;
    wt_names valid = !phrase->verb ? list_verbs(b) : verb ? (wt_names){0} : wt_parameters_of(b, phrase->verb);
    if (verb && verb->companion)
        wt_names_add(context, &valid, verb->companion);
    wt_names hidden = {0};
    for (const wt_tree_key *modifier = wt_modifiers; phrase->verb && modifier->name; modifier++)
        if (wt_names_have(&valid, modifier->name))
            wt_names_add(context, &hidden, modifier->name);
    for (uint32_t i = 0; i < others->count; i++)
        wt_names_add(context, &valid, others->items[i]);
    bool clean = true;
    for (uint32_t i = 0; i < map->count; i++) {
        wt_doc *entry = map->items[i];
        if (entry == phrase->object)
            continue;
        if (wt_names_have(&valid, entry->key)) {
            const bool is_other = wt_names_have(others, entry->key) && !wt_names_have(&hidden, entry->key);
            wt_doc_append(context, is_other ? modifiers : &phrase->rest, entry);
            continue;
        }
        clean = false;
        if (phrase->verb && is_verb(b, entry->key))
            wt_error(context, entry->key_at, WITS_DIAGNOSTIC_KEY,
                     "a step does one thing, and this one already has '%s'; start '%s' with a dash of its own",
                     phrase->verb, entry->key);
        else if (phrase->verb || !b->view.lenient || wt_is_slip(b->cook, &valid, entry->key))
            wt_unknown_key(context, entry, "key", &valid);
    }
    return clean;
}

static wt_branch *build_map(wt_builder *b, const wt_doc *map, const char *const *taken, const char *fallback)
{
    wt_names others = {0};
    list_keys(b, &others, wt_modifiers);
    for (; taken && *taken; taken++)
        wt_names_add(&b->cook->context, &others, *taken);
    if (!find_verb(b, map, &others))
        map = mend_verb(b, map, &others);
    const wt_doc *verb = find_verb(b, map, &others);
    wt_phrase phrase = {verb ? verb->key : NULL, verb ? verb->key_at : map->at, verb, {.kind = WT_DOC_MAP}};
    wt_doc modifiers = {.kind = WT_DOC_MAP};
    bool clean = sort_entries(b, map, &others, &phrase, &modifiers);
    if (verb && verb->kind == WT_DOC_EMPTY)
        phrase.object = NULL;
    if (!verb && !fallback && clean)
        wt_error(&b->cook->context, map->at, WITS_DIAGNOSTIC_MISSING,
                 "this step does nothing; add an action, or 'do:' and a list of steps");
    const wt_doc *find = wt_doc_get(&modifiers, "find");
    const wt_finder finder = find ? wt_open_find(b, find) : (wt_finder){0};
    wt_branch *branch = verb && !verb->bad ? build_phrase(b, &phrase)
                        : !verb && fallback && clean
                            ? wt_find_tree_key(wt_verbs, fallback)->build(b, &(wt_phrase){fallback, map->at})
                            : wt_branch_faulty(b, map->at);
    for (const wt_tree_key *modifier = wt_modifiers; modifier->name; modifier++) {
        const wt_doc *entry = wt_doc_get(&modifiers, modifier->name);
        if (entry)
            branch =
                entry == find ? wt_close_find(b, finder, find, branch) : modifier->wrap(b, entry, &modifiers, branch);
    }
    return branch;
}

wt_branch *wt_build_with(wt_builder *b, const wt_doc *doc, const char *const *taken, const char *fallback)
{
    if (doc->bad || b->branch_count > WT_MAX_PART_WORDS)
        return wt_branch_faulty(b, doc->at);
    if (b->depth == WT_MAX_TREE_DEPTH) {
        wt_error(&b->cook->context, doc->at, WITS_DIAGNOSTIC_LIMIT, "the tree is over %d levels deep",
                 WT_MAX_TREE_DEPTH);
        return wt_branch_faulty(b, doc->at);
    }
    b->depth++;
    wt_branch *branch = doc->kind == WT_DOC_SCALAR ? build_word(b, doc)
                        : doc->kind == WT_DOC_LIST
                            ? wt_find_tree_key(wt_verbs, "sequence")->build(b, &(wt_phrase){"sequence", doc->at, doc})
                            : build_map(b, doc, taken, fallback);
    b->depth--;
    return branch;
}

wt_branch *wt_build(wt_builder *b, const wt_doc *doc)
{
    return wt_build_with(b, doc, NULL, NULL);
}
