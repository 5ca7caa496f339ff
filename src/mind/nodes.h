/* The kinds of tree node. A new kind is one wt_node_kind and one line at the end of this list. */
#ifndef WT_MIND_NODES_H
#define WT_MIND_NODES_H

#include "core/call.h"

#define WT_NODE_KINDS(X)                                                                                               \
    X(constant) /* link: its wits_status */                                                                            \
    X(action)   /* link: the action */                                                                                 \
    X(set)      /* link: the key */                                                                                    \
    X(emit)     /* link: the event */                                                                                  \
    X(wait)     /* arguments: the least and the most seconds */                                                        \
    X(wait_for) /* link: the event's key */                                                                            \
    X(sequence)                                                                                                        \
    X(try_each)                                                                                                        \
    X(first_of)                                                                                                        \
    X(each_tick)                                                                                                       \
    X(parallel) /* link: a wt_finish */                                                                                \
    X(random)   /* arguments: a weight for each child */                                                               \
    X(states)                                                                                                          \
    X(state)      /* link: wt_two_ways of states; children: its body, then its transitions */                          \
    X(transition) /* link: the state to go to */                                                                       \
    X(result)     /* link: wt_two_ways of statuses */                                                                  \
    X(until)                                                                                                           \
    X(timeout)                                                                                                         \
    X(repeat) /* link: the status after which it goes again */                                                         \
    X(on)     /* link: the event's key */                                                                              \
    X(cooldown)                                                                                                        \
    X(limit)                                                                                                           \
    X(utility) /* link: its record */                                                                                  \
    X(plan)    /* link: its record */                                                                                  \
    X(cost)                                                                                                            \
    X(token) /* link: its record; arguments: the seconds that it waits */                                              \
    X(find)  /* link: its query */

#define WT_NODE_KIND_ID(name) WT_NODE_##name,
typedef enum wt_node_kind_id {
    WT_NODE_KINDS(WT_NODE_KIND_ID) WT_NODE_KIND_COUNT
} wt_node_kind_id;

typedef enum wt_finish {
    WT_FINISH_ALL,
    WT_FINISH_ANY,
    WT_FINISH_FIRST,
    WT_FINISH_LAST_CHILD
} wt_finish;

enum {
    WT_NO_STATE = 0xff,
    WT_MAX_CHOICES = 64 /* children of a parallel or a random node */
};

/* One byte for after success and one for after failure. */
static inline uint32_t wt_two_ways(uint32_t after_success, uint32_t after_failure)
{
    return after_success | after_failure << 8;
}

static inline uint32_t wt_way(uint32_t ways, wits_status status)
{
    return (status == WITS_SUCCESS ? ways : ways >> 8) & 0xff;
}

/* What a node's link is an index of. */
typedef enum wt_link {
    WT_LINK_NUMBER,
    WT_LINK_ACTION,
    WT_LINK_EVENT,
    WT_LINK_BLACKBOARD_KEY,
    WT_LINK_EVENT_KEY,
    WT_LINK_UTILITY,
    WT_LINK_PLAN, /* a node with this or a later one holds a claim */
    WT_LINK_TOKEN,
    WT_LINK_QUERY
} wt_link;

typedef wits_status wt_node_fn(wits_call *call, const wt_node *node);

typedef struct wt_node_kind {
    wt_node_fn *start;
    wt_node_fn *resume;                                 /* after it returned WITS_RUNNING */
    void (*stop)(wits_call *call, const wt_node *node); /* in place of a resume */

    /* What starting would come to, without doing it: success or failure if that is certain and has no effects, and
     * otherwise WITS_RUNNING. A running branch is interrupted only for one that would not fail. */
    wt_node_fn *probe;

    uint32_t state_words, memo_words;
    uint32_t min_children, max_children, arguments;
    wt_link link;
    bool concurrent; /* several children run at once, so they cannot share state words */
} wt_node_kind;

#define WT_NODE_KIND_DECLARATION(name) extern const wt_node_kind wt_node_##name;
WT_NODE_KINDS(WT_NODE_KIND_DECLARATION)
extern const wt_node_kind *const wt_node_kinds[WT_NODE_KIND_COUNT];

/* Whether a node runs the library's own action of that name. */
static inline bool wt_runs_built_in(const wt_tables *tables, const wt_node *node, const char *name)
{
    return node->kind == WT_NODE_action && tables->actions[node->link].built_in &&
           tables->actions[node->link].name == wits_name_of(name);
}

#endif
