#include "mind/brain.h"

#include "core/claims.h"
#include "core/maths.h"
#include "facts/keys.h"
#include "mind/action.h"
#include "mind/watch.h"
#include "wits/tactics.h"

void wt_brain_declare(wt_layout *layout, const wt_tables *tables)
{
    const wt_archetype *archetype = layout->archetype;
    if (archetype->nodes.count == 0)
        return;
    wt_layout_part(layout, WT_PART_TREE, archetype->tree_words);
    wt_layout_field(layout, WT_PART_TREE, "tree", 0, archetype->brain_hash, 0, archetype->tree_words);
    wt_claims_declare(layout);
    /* Cooldowns and limits are keyed by their node's path, so they outlast an edit elsewhere in the tree. */
    wt_layout_part(layout, WT_PART_MEMO, archetype->memo_words);
    for (uint32_t i = 0; i < archetype->nodes.count; i++) {
        const wt_node *node = &tables->nodes[archetype->nodes.first + i];
        uint32_t words = wt_node_kinds[node->kind]->memo_words;
        if (words > 0)
            wt_layout_field(layout, WT_PART_MEMO, "memo", node->key, node->kind, node->memo, words);
    }
}

static const wt_node *root_of(const wits_call *call)
{
    return &call->sim->tables.nodes[wt_archetype_of(call)->nodes.first];
}

static void find_focus(const wits_call *call, wt_brain *brain, uint32_t from)
{
    brain->focus = 1 + wt_find_focus(call, from) - wt_archetype_of(call)->nodes.first;
}

bool wt_brain_settle(wits_call *call)
{
    wt_brain *brain = wt_has_part(call, WT_PART_TREE) ? wt_part_of(call, WT_PART_TREE) : NULL;
    if (brain && brain->focus)
        find_focus(call, brain, wt_archetype_of(call)->nodes.first);
    return wt_claims_sound(call);
}

/* A tree that ends begins again at once, so that the agent never stands idle for a tick between two runs. One that was
 * not running is probed first, because a start, even one that fails, asks for another decision. */
static void decide_from_root(wits_call *call, wt_brain *brain)
{
    const wt_node *root = root_of(call);
    bool running = brain->focus ? wt_resume(call, root) == WITS_RUNNING || wt_start(call, root) == WITS_RUNNING
                                : wt_outlook_of(call, root) != WITS_FAILURE && wt_begin(call, root) == WITS_RUNNING;
    brain->focus = 0;
    if (running)
        find_focus(call, brain, wt_archetype_of(call)->nodes.first);
}

static const wt_claim *commitment_of(const wits_call *call)
{
    const wt_claim *claim = wt_claim_find(call, NULL, WITS_CLAIM_ATTACK);
    return claim && claim->number == WITS_WINDOW_COMMITTED ? claim : NULL;
}

/* Only the committed action is ticked. Its result does not count, since the decision after the window ticks it again.
 */
static bool stays_committed(wits_call *call)
{
    const wt_claim *claim = commitment_of(call);
    const wt_node *node = claim ? root_of(call) + claim->owner : NULL;
    if (!node || !wt_runs_built_in(&call->sim->tables, node, "attack") || call->pool->think_phase == WT_NONE)
        return false;
    call->node = node;
    call->sim->registry->actions[node->link].tick(NULL, call);
    call->node = NULL;
    if (!commitment_of(call))
        return false;
    wt_hold_events(call);
    call->wake = WT_NOW;
    return true;
}

static void decide(wits_call *call, wt_brain *brain)
{
    if (!brain->focus || wt_tracing(call) == WITS_TRACE_ALL) {
        decide_from_root(call, brain);
        return;
    }
    const wt_tables *tables = &call->sim->tables;
    uint32_t index = call->pool->root + brain->focus - 1;
    const wt_node *node = &tables->nodes[index];
    wits_status status;
    if (wt_is_calm(&tables->calms[index], call->keys)) {
        const bool ticks =
            node->kind == WT_NODE_action && !call->agent->tickets && call->sim->registry->actions[node->link].tick;
        status = ticks ? wt_tick_action(call, node) : wt_node_kinds[node->kind]->resume(call, node);
        status = status == WITS_RUNNING ? status : wt_end(call, node, status);
    } else {
        index = wt_first_surprise(call, index);
        node = &tables->nodes[index];
        status = wt_resume(call, node);
    }
    if (status != WITS_RUNNING) {
        call->result = status;
        call->ended = node;
        decide_from_root(call, brain);
    } else if (node->children.count > 0) {
        find_focus(call, brain, index);
    }
}

void wt_brain_think(wits_call *call)
{
    if (call->sim->tables.count.attacks > 0 && stays_committed(call))
        return;
    decide(call, wt_part_of(call, WT_PART_TREE));
    const float period = wt_max(wt_archetype_of(call)->think_every, call->agent->every);
    if (call->pool->think_phase == WT_NONE)
        call->wake = WT_NEVER;
    else if (period > 0 && call->wake == WT_NOW && !call->punctual)
        call->wake = wt_next_beat(call->sim, call->agent->index, period);
}

void wt_brain_stop(wits_call *call, wits_reason reason)
{
    if (!wt_has_part(call, WT_PART_TREE))
        return;
    wt_brain *brain = wt_part_of(call, WT_PART_TREE);
    if (brain->focus)
        wt_abort(call, root_of(call), reason, WT_NONE);
    brain->focus = 0;
}

bool wt_brain_answer(wits_call *call, uint32_t ticket, wits_status answer)
{
    for (uint32_t i = 0; i < wt_claim_count(call); i++) {
        wt_claim *claim = &wt_claims_of(call)->items[i];
        if (claim->kind == WITS_CLAIM_TICKET && claim->number == ticket && claim->answer == WITS_RUNNING) {
            claim->answer = answer;
            wt_wake_brain(call);
            return true;
        }
    }
    return false;
}
