/* Where an agent plans: the planner, with the agent's relations as its facts and its expressions as conditions. Each
 * lane has one, and nothing in it outlasts a decision. While it is open, the agent's values are those that the plan
 * imagines. */
#ifndef WT_MIND_DESK_H
#define WT_MIND_DESK_H

#include "mind/planner.h"
#include "mind/tree.h"
#include "wits/turns.h"

enum {
    WT_DESK_CHOICES = 96,
    WT_DESK_VALUES = 512,
    WT_BANS = 4
};

typedef struct wt_desk {
    wt_planner planner; /* first, so that its calls can find the rest */
    wits_call *call;
    const wt_node *node;
    const wt_plan *plan;
    const uint32_t *bans; /* hashes of steps that have failed; 0 for none */
    uint64_t wake;
    uint32_t value_count;
    wits_payload values[WT_DESK_VALUES]; /* what the planner's numbers stand for */
    uint32_t *keys;                      /* the agent's true ones */
    uint32_t atom_words[8192];
    wt_bucket buckets[128];
    wt_undo trail[2048];
    uint64_t frames[6144], seen[256];
    wt_choice choices[WT_DESK_CHOICES];
} wt_desk;

/* Gives at least the first `lanes` lanes a desk, if the pack has plans. None may be open. */
bool wt_desks_reserve(wt_sim *sim, uint32_t lanes);

/* Checks a plan node's records, and fills in their derived fields. `identity` gets a hash of its domain. */
bool wt_plan_prepare(wt_tables *tables, wt_archetype *archetype, const wt_node *node, uint32_t *identity);

static inline wt_domain wt_domain_of(const wt_tables *tables, const wt_plan *plan)
{
    return (wt_domain){tables->tasks + plan->tasks.first, tables->methods + plan->methods.first,
                       tables->steps + plan->steps.first, tables->terms + plan->terms.first};
}

wt_desk *wt_desk_open(wits_call *call, const wt_node *node);

/* From now on it refuses the steps in `banned`, which may be NULL, and with `aloud` it traces refusals. */
void wt_desk_listen(wt_desk *desk, const uint32_t *banned, bool aloud);
void wt_desk_close(wt_desk *desk);

/* Adds the facts of the agent's relations, in front of any that are there. */
void wt_desk_add_facts(wt_desk *desk);

/* Imagines one primitive task, and says whether its conditions held. */
bool wt_desk_try(wt_desk *desk, uint32_t task, const wits_payload *arguments, bool effects_only);

/* Forgets what has been imagined of values and of the relations that the data fills. */
void wt_desk_keep_only_own(wt_desk *desk);

/* Writes a method's first variables where its expressions read them. */
void wt_bind_variables(wits_call *call, const wt_method *method, const wits_payload *values, uint32_t count);

/* Of a primitive task with its arguments; never 0. */
uint32_t wt_step_hash(uint32_t task, const wits_payload *arguments, uint32_t arity);
uint32_t wt_desk_hash(const wt_desk *desk, const wt_task_frame *frame);

#endif
