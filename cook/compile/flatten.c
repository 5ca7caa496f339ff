/* What can be told of a branch before it runs, and its layout in the pack. */
#include "compile/tree.h"
#include "core/hash.h"
#include "facts/registry.h"

typedef bool branch_test(const wt_branch *branch);

static bool any_child(const wt_branch *branch, branch_test *test, bool wanted)
{
    for (uint32_t i = 0; i < branch->children.count; i++)
        if (test(branch->children.items[i]) == wanted)
            return true;
    return false;
}

bool wt_is_instant(const wt_branch *branch)
{
    switch (branch->node.kind) {
    case WT_NODE_constant:
        return branch->node.link != WITS_RUNNING;
    case WT_NODE_action:
        return (branch->traits & WT_INSTANT) != 0;
    case WT_NODE_wait:
    case WT_NODE_wait_for:
    case WT_NODE_repeat:
    case WT_NODE_states:
    case WT_NODE_plan:
    case WT_NODE_token:
    case WT_NODE_find:
        return false;
    default:
        return !any_child(branch, wt_is_instant, false);
    }
}

static bool acts(const wt_branch *branch)
{
    uint32_t kind = branch->node.kind;
    return kind == WT_NODE_action || kind == WT_NODE_set || kind == WT_NODE_emit || any_child(branch, acts, true);
}

/* A written `succeed` asks for the parent to end. */
static bool asks_to_end(const wt_branch *branch)
{
    return (branch->node.kind == WT_NODE_constant && strcmp(branch->label, "succeed") == 0) ||
           any_child(branch, asks_to_end, true);
}

static bool passes_result_on(const wt_branch *branch)
{
    return branch->node.kind == WT_NODE_sequence ||
           (branch->node.kind == WT_NODE_result && branch->node.link == wt_two_ways(WITS_SUCCESS, WITS_FAILURE));
}

static bool never_succeeds(const wt_branch *branch)
{
    const wt_node *node = &branch->node;
    if (node->kind == WT_NODE_constant)
        return !branch->faulty && node->link != WITS_SUCCESS;
    if (node->kind == WT_NODE_repeat)
        return node->link == WITS_SUCCESS && branch->arguments.count == 0;
    return (branch->traits & WT_ENDLESS) ||
           ((passes_result_on(branch) || node->kind == WT_NODE_timeout) && any_child(branch, never_succeeds, true));
}

static bool never_fails(const wt_branch *branch)
{
    const wt_node *node = &branch->node;
    if (node->enter != WT_NONE)
        return false;
    if (node->kind == WT_NODE_constant)
        return node->link != WITS_FAILURE;
    if (node->kind == WT_NODE_result && wt_way(node->link, WITS_FAILURE) == WITS_SUCCESS)
        return wt_way(node->link, WITS_SUCCESS) == WITS_SUCCESS;
    return node->kind == WT_NODE_wait || node->kind == WT_NODE_wait_for || node->kind == WT_NODE_set ||
           ((passes_result_on(branch) || node->kind == WT_NODE_until) && !any_child(branch, never_fails, false));
}

void wt_warn_of_dead_children(wt_builder *b, const wt_branch *composite)
{
    uint32_t kind = composite->node.kind;
    bool chooses = kind == WT_NODE_first_of || kind == WT_NODE_try_each;
    for (uint32_t i = 1; (chooses || kind == WT_NODE_sequence) && i < composite->children.count; i++) {
        const wt_branch *before = composite->children.items[i - 1];
        if (!(chooses ? never_fails(before) : never_succeeds(before)))
            continue;
        wt_warning(&b->cook->context, composite->children.items[i]->at, WITS_DIAGNOSTIC_DEAD,
                   "this can never run, because '%s' before it never %s", before->label,
                   chooses ? "fails; give that a 'when'" : "succeeds");
        return;
    }
}

typedef struct flattener {
    wt_cook *cook;
    const wt_archetype *archetype;
    wt_index_map uses; /* of each label within a named branch */
} flattener;

/* The innermost named branch around a node. Only names make up a path, so it outlasts most edits. */
typedef struct scope {
    const char *path;
    uint64_t key;
    uint32_t depth;
} scope;

static void place(flattener *f, const wt_branch *branch, uint32_t index, scope outer)
{
    wt_cook *cook = f->cook;
    const wt_node_kind *kind = wt_node_kinds[branch->node.kind];
    if (outer.depth++ == WT_MAX_TREE_DEPTH || branch->children.count > kind->max_children) {
        wt_error(&cook->context, branch->at, WITS_DIAGNOSTIC_LIMIT,
                 "the tree is over %d levels deep, or has over %d steps side by side", WT_MAX_TREE_DEPTH,
                 WT_MAX_CHOICES);
        return;
    }
    uint64_t label = wt_mix(outer.key, wits_name_of(branch->label));
    uint32_t repeats = ++*wt_index_of(&cook->context, &f->uses, label);
    scope own = {wt_format(&cook->context, "%s/%s", outer.path, branch->label), wt_mix(label, repeats), outer.depth};
    wt_node node = branch->node;
    if (kind->link == WT_LINK_BLACKBOARD_KEY || kind->link == WT_LINK_EVENT_KEY) {
        const wt_key *key = wt_find_key(&cook->tables, f->archetype, node.link);
        node.link = key ? (uint32_t)(key - cook->tables.keys) : WT_NONE;
    }
    node.key = (uint32_t)own.key;
    node.path = wt_intern_text(cook, own.path);
    node.file = wt_intern_text(cook, branch->at.file);
    node.line = branch->at.line;
    node.column = branch->at.column;
    node.arguments = wt_append_records(cook, WT_TABLE_indices, branch->arguments.items, branch->arguments.count);
    node.children = (wt_range){cook->tables.count.nodes, branch->children.count};
    WT_ADD(cook, nodes, branch->children.count);
    cook->tables.nodes[index] = node;
    for (uint32_t i = 0; i < branch->children.count; i++) {
        wt_branch *child = branch->children.items[i];
        if (node.kind == WT_NODE_first_of && wt_is_instant(child) && acts(child) && !asks_to_end(child))
            child->node.flags |= WT_NODE_ASIDE;
        place(f, child, node.children.first + i, node.name != 0 ? own : outer);
    }
}

wt_range wt_flatten(wt_cook *cook, const wt_archetype *archetype, const char *name, wt_branch *root)
{
    uint32_t first = cook->tables.count.nodes;
    WT_ADD(cook, nodes, 1);
    place(&(flattener){cook, archetype}, root, first, (scope){name});
    return (wt_range){first, cook->tables.count.nodes - first};
}
