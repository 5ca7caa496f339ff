#include "mind/watch.h"

#include "core/memory.h"

#include <float.h>

enum {
    MOST_WATCHES = 48 /* in one list, so that a very wide tree does not need the square of its size */
};

/* Whether a resume is only checks and then the running child's resume, for as long as that child runs. */
static bool passes_resume_on(const wt_node *node)
{
    static const bool passes[WT_NODE_KIND_COUNT] = {
        [WT_NODE_sequence] = true, [WT_NODE_try_each] = true, [WT_NODE_first_of] = true, [WT_NODE_each_tick] = true,
        [WT_NODE_random] = true,   [WT_NODE_result] = true,   [WT_NODE_on] = true,       [WT_NODE_cooldown] = true,
        [WT_NODE_limit] = true,    [WT_NODE_cost] = true};
    return passes[node->kind];
}

typedef struct lister {
    wt_tables *tables;
    const wits_allocator *allocator;
    const wt_archetype *archetype;
    uint32_t total, capacity, owner;
    wt_watch path[MOST_WATCHES + 1];
} lister;

static uint32_t push(lister *l, uint32_t count, wt_watch watch)
{
    if (count > MOST_WATCHES)
        return count;
    watch.owner = l->owner;
    l->path[count] = watch;
    return count + 1;
}

static uint32_t watch_true(lister *l, uint32_t count, wt_watch_kind kind, uint32_t node, uint32_t expression)
{
    const wt_expression *e = expression == WT_NONE ? NULL : &l->tables->expressions[expression];
    if (!e || e->ops.count > 0)
        return push(l, count, (wt_watch){.calm = 2, kind, node});
    for (uint32_t i = 0; i < e->tests.count; i++)
        count = push(l, count, (wt_watch){l->tables->tests[e->tests.first + i], 1, kind, node});
    return count;
}

/* The first thing that a probe looks at, if that is a quick test whose failure is the probe's. */
static uint32_t watch_failure(lister *l, uint32_t count, uint32_t index)
{
    const wt_node *node = &l->tables->nodes[index];
    while (node->enter == WT_NONE && (node->kind == WT_NODE_sequence || node->kind == WT_NODE_each_tick))
        node = &l->tables->nodes[node->children.first];
    wt_range tests = node->enter == WT_NONE ? (wt_range){0, 0} : l->tables->expressions[node->enter].tests;
    return push(l, count,
                tests.count > 0 ? (wt_watch){l->tables->tests[tests.first], 0, WT_WATCH_FAILS, index}
                                : (wt_watch){.calm = 2, WT_WATCH_FAILS, index});
}

/* Of the two sides of a test that must fail, it takes the one that a bool can be on. */
static void narrow(const wt_watch *watch, float *low, float *high)
{
    const wt_test *t = &watch->test;
    if (watch->calm || (t->low <= 0 && t->high < FLT_MAX))
        *low = wt_max(*low, watch->calm ? t->low : t->high + wt_max(fabsf(t->high) * 1e-6f, 1e-30f));
    if (watch->calm || t->low > 0 || t->high >= FLT_MAX)
        *high = wt_min(*high, watch->calm ? t->high : t->low - wt_max(fabsf(t->low) * 1e-6f, 1e-30f));
}

static wt_calm calm_of(const lister *l, uint32_t count)
{
    const uint32_t words = l->archetype->key_words + l->archetype->tree_words;
    wt_calm calm = {.first = words - WT_CALM_WORDS};
    for (uint32_t i = 0; i < count; i++)
        calm.first = l->path[i].test.slot < calm.first ? l->path[i].test.slot : calm.first;
    for (uint32_t i = 0; i < WT_CALM_WORDS; i++) {
        calm.low[i] = -INFINITY;
        calm.high[i] = INFINITY;
    }
    for (const wt_watch *w = l->path; w < l->path + count; w++) {
        const uint32_t at = w->test.slot - calm.first;
        if (w->calm > 1 || w->test.other != 0 || at >= WT_CALM_WORDS)
            return (wt_calm){.first = WT_NONE};
        narrow(w, &calm.low[at], &calm.high[at]);
    }
    return words >= WT_CALM_WORDS ? calm : (wt_calm){.first = WT_NONE};
}

static bool list(lister *l, uint32_t index, uint32_t count)
{
    wt_tables *tables = l->tables;
    const wt_node *node = &tables->nodes[index];
    if (!wt_reserve(l->allocator, (void *)&tables->watches, &l->capacity, (size_t)l->total + count + 1,
                    sizeof(wt_watch)))
        return false;
    memcpy(tables->watches + l->total, l->path, count * sizeof *l->path);
    tables->watch_lists[index] = (wt_range){l->total, count};
    l->total += count;
    l->owner = index;
    if (node->keep != WT_NONE)
        count = watch_true(l, count, WT_WATCH_KEEPS, index, node->keep);
    tables->calms[index] = count <= MOST_WATCHES ? calm_of(l, count) : (wt_calm){.first = WT_NONE};
    for (uint32_t i = node->children.first;
         passes_resume_on(node) && count <= MOST_WATCHES && i < node->children.first + node->children.count; i++) {
        const wt_node *child = &tables->nodes[i];
        if (!list(l, i, count))
            return false;
        l->owner = index;
        if (node->kind == WT_NODE_first_of)
            count = watch_failure(l, count, i);
        if (node->kind == WT_NODE_each_tick)
            count = watch_true(l, count, WT_WATCH_SUCCEEDS, i,
                               child->kind == WT_NODE_constant && child->link == WITS_SUCCESS ? child->enter : WT_NONE);
    }
    return true;
}

bool wt_watches_build(wt_tables *tables, const wits_allocator *allocator)
{
    tables->watch_lists = wt_allocate(allocator, tables->count.nodes, sizeof *tables->watch_lists);
    for (uint32_t i = 0; tables->watch_lists && i < tables->count.nodes; i++)
        tables->watch_lists[i].first = WT_NONE;
    lister l = {tables, allocator};
    tables->calms = wt_allocate(allocator, tables->count.nodes, sizeof *tables->calms);
    bool ok = tables->watch_lists && tables->calms;
    for (l.archetype = tables->archetypes; ok && l.archetype < tables->archetypes + tables->count.archetypes;
         l.archetype++)
        ok = l.archetype->nodes.count == 0 || list(&l, l.archetype->nodes.first, 0);
    return ok;
}

uint32_t wt_find_focus(const wits_call *call, uint32_t from)
{
    const wt_tables *tables = &call->sim->tables;
    for (const wt_node *node = &tables->nodes[from]; passes_resume_on(node); node = &tables->nodes[from]) {
        uint32_t child = node->children.first + (node->children.count > 1 ? wt_running_child(call, node) : 0);
        if (tables->watch_lists[child].first == WT_NONE)
            break;
        from = child;
    }
    return from;
}

static bool holds(wits_call *call, const wt_watch *watch)
{
    const wt_node *node = &call->sim->tables.nodes[watch->node];
    if (watch->kind == WT_WATCH_KEEPS)
        return wt_holds(call, node->keep);
    call->rechecking = true;
    wits_status outlook = wt_outlook_of(call, node);
    call->rechecking = false;
    return outlook == (watch->kind == WT_WATCH_FAILS ? WITS_FAILURE : WITS_SUCCESS);
}

uint32_t wt_first_surprise(wits_call *call, uint32_t focus)
{
    const wt_tables *tables = &call->sim->tables;
    wt_range range = tables->watch_lists[focus];
    for (const wt_watch *w = tables->watches + range.first, *end = w + range.count; w < end; w++)
        if ((uint32_t)wt_test_passes(call, &w->test) != w->calm && !holds(call, w))
            return w->owner;
    return focus;
}
