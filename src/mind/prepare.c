/* Checks a tree from a pack, and lays out its state. Children that cannot run at the same time share their words, so
 * an agent's state grows with the depth of its tree rather than with its size. */
#include "core/hash.h"
#include "mind/brain.h"
#include "mind/desk.h"
#include "mind/plan.h"
#include "mind/scoring.h"

typedef struct walk {
    wt_tables *tables;
    wt_archetype *archetype;
    uint32_t unvisited; /* so that a pack whose nodes share children cannot take for ever */
    uint64_t hash;
} walk;

typedef struct needs {
    uint32_t end; /* of its state words */
    uint32_t claims;
} needs;

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

/* What the link means, in terms that are the same in another pack. False if it points at nothing. */
static bool identify_link(const walk *w, const wt_node *node, wt_link link, uint32_t *identity)
{
    const wt_tables *tables = w->tables;
    *identity = node->link;
    if (link == WT_LINK_NUMBER)
        return true;
    if (link == WT_LINK_UTILITY || link == WT_LINK_PLAN)
        return (link == WT_LINK_PLAN ? wt_plan_prepare : wt_utility_prepare)(w->tables, w->archetype, node, identity);
    if (link == WT_LINK_ACTION) {
        if (node->link >= tables->count.actions)
            return false;
        const wt_action *action = &tables->actions[node->link];
        *identity = (uint32_t)wt_mix(wt_mix(action->name, action->state_words), action->instant);
        return node->arguments.count == action->parameters.count;
    }
    if (link == WT_LINK_TOKEN || link == WT_LINK_QUERY) {
        const wt_range own = link == WT_LINK_TOKEN ? w->archetype->tokens : w->archetype->queries;
        if (node->link - own.first >= own.count)
            return false;
        *identity = link == WT_LINK_TOKEN ? tables->tokens[node->link].name
                                          : (uint32_t)wt_mix(tables->queries[node->link].variable.key, node->key);
        return true;
    }
    if (link == WT_LINK_EVENT) {
        *identity = node->link < tables->count.events ? tables->events[node->link].name : 0;
        return *identity != 0;
    }
    if (node->link - w->archetype->keys.first >= w->archetype->keys.count)
        return false;
    *identity = tables->keys[node->link].initial.name;
    return tables->keys[node->link].kind == (link == WT_LINK_EVENT_KEY ? WITS_KEY_EVENT : WITS_KEY_BLACKBOARD);
}

static bool take_expression(walk *w, uint32_t expression)
{
    w->hash = wt_mix(
        w->hash, expression == WT_NONE ? 0 : wits_name_of(w->tables->text + w->tables->expressions[expression].text));
    return wt_expression_fits(w->tables, expression, w->archetype);
}

static bool check_node(walk *w, const wt_node *node)
{
    const wt_node_kind *kind = wt_node_kinds[node->kind];
    uint32_t arguments = node->kind == WT_NODE_random ? node->children.count : kind->arguments;
    uint32_t link = 0;
    bool sound = node->children.count >= kind->min_children && node->children.count <= kind->max_children &&
                 node->arguments.count >= arguments && identify_link(w, node, kind->link, &link) &&
                 take_expression(w, node->enter) && take_expression(w, node->keep);
    for (uint32_t i = 0; sound && i < node->arguments.count; i++)
        sound = take_expression(w, w->tables->indices[node->arguments.first + i]);
    const uint32_t shape[] = {node->kind, node->children.count, node->name, link};
    w->hash = wits_hash_bytes(w->hash, shape, sizeof shape);
    return sound;
}

/* Takes words from `*end`, aligned for a time if there may be one. */
static uint32_t take_words(uint32_t *end, uint32_t words)
{
    uint32_t offset = *end + (words > 1 ? *end % 2 : 0);
    *end = offset + words;
    return offset;
}

static bool lay_out(walk *w, uint32_t index, uint32_t depth, needs *total)
{
    if (index - w->archetype->nodes.first >= w->archetype->nodes.count || depth > WT_MAX_TREE_DEPTH ||
        w->unvisited-- == 0 || total->end > WT_MAX_PART_WORDS)
        return false;
    wt_node *node = &w->tables->nodes[index];
    if (node->kind >= WT_NODE_KIND_COUNT || !check_node(w, node))
        return false;
    const wt_node_kind *kind = wt_node_kinds[node->kind];
    const wt_action *action = kind->link == WT_LINK_ACTION ? &w->tables->actions[node->link] : NULL;
    const bool plans = kind->link == WT_LINK_PLAN;
    node->state = take_words(&total->end, action  ? action->state_words
                                          : plans ? wt_plan_state_words(&w->tables->plans[node->link])
                                                  : kind->state_words);
    node->memo = take_words(&w->archetype->memo_words, kind->memo_words);
    total->claims += (node->name != 0) + (kind->link >= WT_LINK_PLAN) + (action ? action->claims : 0);
    w->hash = wt_mix(w->hash, node->state);
    const needs own = *total;
    /* First the children that take turns, then those that run beside others. */
    for (int beside = 0; beside < 2; beside++)
        for (uint32_t i = node->children.first; i < node->children.first + node->children.count; i++) {
            const wt_node *child = &w->tables->nodes[i];
            if (beside != (kind->concurrent || (node->kind == WT_NODE_first_of && (child->flags & WT_NODE_ASIDE))))
                continue;
            needs with_child = beside ? *total : own;
            if ((node->kind == WT_NODE_states && child->kind != WT_NODE_state) ||
                !lay_out(w, i, depth + 1, &with_child))
                return false;
            *total = (needs){larger(total->end, with_child.end), larger(total->claims, with_child.claims)};
        }
    return true;
}

bool wt_brain_prepare(wt_tables *tables, wt_archetype *archetype)
{
    archetype->tree_words = archetype->memo_words = archetype->max_claims = archetype->brain_hash =
        archetype->max_records = 0;
    if (archetype->nodes.count == 0)
        return true;
    walk w = {tables, archetype, archetype->nodes.count, 0};
    needs total = {sizeof(wt_brain) / 4, 0};
    if (archetype->nodes.count > WT_MAX_PART_WORDS || !lay_out(&w, archetype->nodes.first, 1, &total) ||
        w.unvisited != 0)
        return false;
    /* With the count right, a node that was never reached shows as another that was reached twice. */
    for (uint32_t i = 0; i < archetype->nodes.count; i++) {
        const wt_node *node = &tables->nodes[archetype->nodes.first + i];
        if (node->kind >= WT_NODE_KIND_COUNT || node->memo > archetype->memo_words ||
            wt_node_kinds[node->kind]->memo_words > archetype->memo_words - node->memo)
            return false;
    }
    archetype->tree_words = total.end;
    archetype->max_claims = total.claims;
    archetype->brain_hash = (uint32_t)w.hash;
    return true;
}
