/* The tree compiler. A brain is first built as linked branches, then checked and flattened into the pack. */
#ifndef WT_COOK_COMPILE_TREE_H
#define WT_COOK_COMPILE_TREE_H

#include "compile/expression.h"
#include "mind/nodes.h"

typedef struct wt_branch {
    wt_node node; /* the link of a node that uses a key is that key's name, until it is flattened */
    const char *label;
    wt_source at;
    struct {
        struct wt_branch **items;
        uint32_t count, capacity;
    } children;
    struct {
        uint32_t *items;
        uint32_t count, capacity;
    } arguments;
    uint32_t traits; /* of an action: wt_action_trait bits */
    bool faulty;     /* it stands in for something that has been reported */
} wt_branch;

/* The subtrees and intents that are being expanded, innermost first. */
typedef struct wt_expansion {
    const wt_doc *definition;
    const struct wt_expansion *outer;
} wt_expansion;

typedef struct wt_builder {
    wt_cook *cook;
    wt_view view;
    const wt_expansion *expansion;
    uint32_t depth, branch_count, local_count, plan_depth;
    uint32_t first_token, first_query;
    bool has_body, has_legs, takes_turns;
} wt_builder;

/* A node as it is written: the entry that says what it does, and those beside it. */
typedef struct wt_phrase {
    const char *verb;
    wt_source at;
    const wt_doc *object; /* what follows the verb, or NULL */
    wt_doc rest;          /* a map of the entries that are neither the verb nor modifiers */
} wt_phrase;

/* A key that says what a node does, or that modifies it. Both lists end with a NULL name. */
typedef struct wt_tree_key {
    const char *name;
    wt_branch *(*build)(wt_builder *b, const wt_phrase *phrase);
    wt_branch *(*wrap)(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner);
    uint32_t kind;         /* the wt_node_kind_id that it makes, where one function serves several keys */
    const char *companion; /* the key that may stand beside a verb, or NULL */
} wt_tree_key;

extern const wt_tree_key wt_verbs[];
extern const wt_tree_key wt_modifiers[]; /* innermost first */

const wt_tree_key *wt_find_tree_key(const wt_tree_key *keys, const char *name);

/* Never NULL. `taken` lists the keys that the caller reads, up to a NULL; `fallback` is what a map of only those and
 * modifiers does, or NULL if that is a fault. */
wt_branch *wt_build_with(wt_builder *b, const wt_doc *doc, const char *const *taken, const char *fallback);
wt_branch *wt_build(wt_builder *b, const wt_doc *doc);

wt_branch *wt_branch_new(wt_builder *b, wt_node_kind_id kind, const char *label, wt_source at);
wt_branch *wt_branch_constant(wt_builder *b, wits_status status, const char *label, wt_source at);
wt_branch *wt_branch_faulty(wt_builder *b, wt_source at);
wt_branch *wt_branch_around(wt_builder *b, wt_node_kind_id kind, const char *label, wt_source at, wt_branch *child);
void wt_branch_add(wt_builder *b, wt_branch *parent, wt_branch *child);
void wt_branch_argument(wt_builder *b, wt_branch *branch, const wt_doc *doc, uint32_t type, const char *among);
wt_branch *wt_branch_named(wt_builder *b, wt_branch *branch, const char *name, wt_source at);
wt_branch *wt_branch_optional(wt_builder *b, wt_branch *branch);

/* Adds an argument that is a time, a count or a weight, and so not negative. */
void wt_branch_amount(wt_builder *b, wt_branch *branch, const wt_doc *doc);

/* Seconds, or a list of the least and the most. */
wt_branch *wt_branch_wait(wt_builder *b, const wt_doc *time);

/* Links a node to the key that holds an event for this archetype. */
void wt_branch_listen(wt_builder *b, wt_branch *branch, const wt_doc *event);

wt_branch *wt_build_states(wt_builder *b, const wt_phrase *phrase);
wt_branch *wt_build_utility(wt_builder *b, const wt_phrase *phrase);
wt_branch *wt_build_schedule(wt_builder *b, const wt_phrase *phrase);
wt_branch *wt_build_plan(wt_builder *b, const wt_phrase *phrase);

wt_branch *wt_build_use(wt_builder *b, const wt_phrase *phrase);
wt_branch *wt_wrap_token(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner);

/* A `find` is compiled before the step that it stands beside, which can then read its variable. The second call
 * takes that out of scope again. */
typedef struct wt_finder {
    const wt_macros *outer;
    uint32_t query; /* WT_NONE after a fault */
} wt_finder;

wt_finder wt_open_find(wt_builder *b, const wt_doc *entry);
wt_branch *wt_close_find(wt_builder *b, wt_finder finder, const wt_doc *entry, wt_branch *inner);

wt_consideration wt_compile_consideration(wt_builder *b, wt_doc *doc);

/* Adds a hidden blackboard key to the archetype, and returns its name. */
const char *wt_add_hidden_key(wt_builder *b, const char *word, uint32_t type, wt_source at);

/* A copy of the present scope, in which a word also means a hidden key. */
const wt_macros *wt_with_local(wt_builder *b, const char *word, const char *key, uint32_t type, wt_source at);

/* Compiles a `for_each`, which may be NULL, and brings its variable into the builder's scope. */
wt_subjects wt_compile_subjects(wt_builder *b, const wt_doc *for_each);

/* Subtrees, intents and actions. */
bool wt_is_callable(const wt_builder *b, const char *name, bool built_in_too);
void wt_list_callables(const wt_builder *b, wt_names *names);
wt_variables wt_declared_parameters(wt_builder *b, const char *name);
wt_names wt_parameters_of(wt_builder *b, const char *name);
wt_branch *wt_build_call(wt_builder *b, const wt_phrase *phrase);

/* Builds a subtree or an intent with no arguments, only to report its faults. */
void wt_check_definition(wt_builder *b, const wt_doc *definition, bool is_intent);

/* Whether it always ends in the tick that it starts. */
bool wt_is_instant(const wt_branch *branch);

/* Warns of the children of a composite that can never run. */
void wt_warn_of_dead_children(wt_builder *b, const wt_branch *composite);

/* Appends the nodes, once the archetype's keys are in the pack. `name` starts their paths. */
wt_range wt_flatten(wt_cook *cook, const wt_archetype *archetype, const char *name, wt_branch *root);

#endif
