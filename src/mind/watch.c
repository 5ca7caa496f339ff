#include "mind/watch.h"

#include "core/memory.h"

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
    bool ok = tables->watch_lists != NULL;
    for (uint32_t i = 0; ok && i < tables->count.archetypes; i++)
        ok = tables->archetypes[i].nodes.count == 0 || list(&l, tables->archetypes[i].nodes.first, 0);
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

bool wt_watch_holds(wits_call *call, const wt_watch *watch)
{
    const wt_node *node = &call->sim->tables.nodes[watch->node];
    if (watch->kind == WT_WATCH_KEEPS)
        return wt_holds(call, node->keep);
    call->rechecking = true;
    wits_status outlook = wt_outlook_of(call, node);
    call->rechecking = false;
    return outlook == (watch->kind == WT_WATCH_FAILS ? WITS_FAILURE : WITS_SUCCESS);
}
