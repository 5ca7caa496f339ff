/* The subgroups that a running `form` keeps. They are as equal in strength as their members allow. */
#include "core/maths.h"
#include "facts/memory.h"
#include "group/dispatches.h"
#include "group/hierarchy.h"
#include "group/muster.h"
#include "group/spawning.h"

enum {
    MOST_SUBGROUPS = 16 /* of one step */
};

typedef struct division {
    wt_sim *sim;
    uint32_t group, archetype;
    uint32_t parts[MOST_SUBGROUPS];
    uint32_t count;
} division;

static bool is_wanted(const wt_sim *sim, uint32_t group, uint32_t subgroup)
{
    wits_call call;
    const wt_claim *claim;
    for (uint32_t i = 0; (claim = wt_open_claim(&call, sim, group, i)) != NULL; i++)
        if (claim->kind == WITS_CLAIM_FORM && claim->name == wt_archetype_at(sim, subgroup)->name)
            return true;
    return false;
}

static void dissolve(wt_sim *sim, uint32_t subgroup)
{
    for (uint32_t m = wt_first_member(sim, subgroup); m != WT_NONE;) {
        const bool formed = wt_kin_at(sim, m)->flags & WT_KIN_FORMED;
        if (formed)
            dissolve(sim, m);
        m = formed ? wt_first_member(sim, subgroup) : wt_next_sibling(sim, m);
    }
    wt_remove_one(sim, subgroup, WITS_REASON_DISSOLVED);
}

static bool is_eligible(const division *d, uint32_t member)
{
    return wt_is_individual(wt_archetype_at(d->sim, member)) && wt_is_on_duty(d->sim, member) &&
           !wt_check_passport((wits_call[]){wt_imagine(d->sim, d->archetype, d->group)}, member);
}

/* WT_NONE if all are full. */
static uint32_t lightest_part(const division *d)
{
    uint32_t best = WT_NONE;
    for (const uint32_t *part = d->parts; part < d->parts + d->count; part++) {
        const wt_kin *kin = wt_kin_at(d->sim, *part), *other = best == WT_NONE ? NULL : wt_kin_at(d->sim, best);
        if ((float)(kin->size + 1) <= wt_group_number(d->sim, *part, WT_GROUP_most) &&
            (!other || kin->weight < other->weight || (kin->weight == other->weight && kin->size < other->size)))
            best = *part;
    }
    return best;
}

/* The strongest go first, so that they end up apart and the weak make up the differences. */
static void deal(const division *d)
{
    wt_sim *sim = d->sim;
    for (uint32_t part; (part = lightest_part(d)) != WT_NONE;) {
        uint32_t best = WT_NONE;
        for (uint32_t m = wt_first_member(sim, d->group); m != WT_NONE; m = wt_next_sibling(sim, m))
            if ((best == WT_NONE || wt_kin_at(sim, m)->weight > wt_kin_at(sim, best)->weight) && is_eligible(d, m))
                best = m;
        if (best == WT_NONE)
            return;
        wt_transfer(sim, best, part, WITS_REASON_NONE);
    }
}

/* After losses: moves the weakest whose move makes two parts more equal. */
static void even_out(const division *d)
{
    wt_sim *sim = d->sim;
    const uint32_t lightest = lightest_part(d);
    uint32_t best = WT_NONE;
    for (const uint32_t *part = d->parts; lightest != WT_NONE && part < d->parts + d->count; part++)
        for (uint32_t m = wt_first_member(sim, *part); m != WT_NONE; m = wt_next_sibling(sim, m)) {
            const uint32_t weight = wt_kin_at(sim, m)->weight;
            if (weight > 0 && !wt_troop_at(sim, m) &&
                wt_kin_at(sim, lightest)->weight + weight < wt_kin_at(sim, *part)->weight &&
                (best == WT_NONE || weight < wt_kin_at(sim, best)->weight))
                best = m;
        }
    if (best != WT_NONE)
        wt_transfer(sim, best, lightest, WITS_REASON_REBALANCED);
}

static uint32_t count_marks(const division *d, const uint32_t *except, wits_entity mark)
{
    uint32_t count = 0;
    for (const uint32_t *part = d->parts; part < d->parts + d->count; part++)
        count += part != except && wt_troop_at(d->sim, *part)->mark == mark;
    return count;
}

/* The group's own target is always taken. Beyond that a part takes a hostile that fewest others have, an attacker
 * before a bystander, and keeps it. */
static void deal_marks(const division *d)
{
    wt_memory *memory = wt_memory_of((wits_call[]){wt_peek_at(d->sim, d->group)});
    for (const uint32_t *part = d->parts; part < d->parts + d->count; part++) {
        wt_troop *troop = wt_troop_at(d->sim, *part);
        wits_entity best = 0;
        uint32_t best_rank = UINT32_MAX;
        for (uint32_t i = 0; i < memory->count; i++) {
            const wt_recollection *known = wt_recollection_at(memory, i);
            const uint32_t takers = count_marks(d, part, known->entity);
            const uint32_t rank = takers == 0 && known->entity == memory->target
                                      ? 0
                                      : 1 + 4 * takers + 2 * !(known->grudge > 0) + (known->entity != troop->mark);
            if (wt_is_threat(known) && rank < best_rank) {
                best = known->entity;
                best_rank = rank;
            }
        }
        if (best != troop->mark)
            wt_rouse_brain(d->sim, *part);
        troop->mark = best;
    }
}

/* Dissolves the parts that are empty or too many, and makes those that are lacking. All are then dealt afresh. */
static wits_reason resize(division *d, uint32_t wanted)
{
    wt_sim *sim = d->sim;
    while (d->count > wanted)
        dissolve(sim, d->parts[--d->count]);
    for (uint32_t i = 0; i < d->count; i++)
        for (uint32_t m = wt_first_member(sim, d->parts[i]), next; m != WT_NONE; m = next) {
            next = wt_next_sibling(sim, m);
            if (!wt_troop_at(sim, m))
                wt_transfer(sim, m, d->group, WITS_REASON_REBALANCED);
        }
    while (d->count < wanted) {
        uint32_t part;
        const wits_reason reason = wt_beget(
            sim,
            &(wt_birth){d->archetype, d->group, wt_peek_at(sim, d->group).agent->rank, wt_position_at(sim, d->group)},
            &part);
        if (reason)
            return reason;
        wt_kin_at(sim, part)->flags |= WT_KIN_FORMED | WT_KIN_STOCKED;
        wt_kin_at(sim, part)->home = wt_kin_at(sim, d->group)->home;
        wt_brief(sim, part, d->group);
        d->parts[d->count++] = part;
    }
    return WITS_REASON_NONE;
}

static wits_reason divide(wt_sim *sim, uint32_t group, wits_name name, float most)
{
    division d = {sim, group, WT_FIND(&sim->tables, archetypes, name)};
    if (d.archetype == WT_NONE || !sim->tables.archetypes[d.archetype].group ||
        d.archetype == sim->tables.populations->root)
        return WITS_REASON_NO_GROUP;
    uint32_t heads = 0;
    for (uint32_t m = wt_first_member(sim, group); m != WT_NONE; m = wt_next_sibling(sim, m)) {
        const bool is_part = (wt_kin_at(sim, m)->flags & WT_KIN_FORMED) && sim->slots[m].archetype == d.archetype;
        if (is_part && d.count < MOST_SUBGROUPS)
            d.parts[d.count++] = m;
        heads += is_part ? wt_kin_at(sim, m)->size : is_eligible(&d, m);
    }
    const uint32_t wanted = (uint32_t)wt_min(wt_clamp(most, 1, MOST_SUBGROUPS), (float)heads);
    const wits_reason reason = wanted == d.count ? WITS_REASON_NONE : resize(&d, wanted);
    deal(&d);
    even_out(&d);
    deal_marks(&d);
    return reason;
}

void wt_keep_subgroups(wt_sim *sim, uint32_t group)
{
    const bool has_bodies = wt_kin_at(sim, group)->detail <= WITS_DETAIL_REDUCED;
    if (!has_bodies && !(wt_kin_at(sim, group)->flags & WT_KIN_DIVIDED))
        return;
    wt_kin_at(sim, group)->flags &= ~(uint32_t)WT_KIN_DIVIDED;
    for (uint32_t m = wt_first_member(sim, group), next; m != WT_NONE; m = next) {
        next = wt_next_sibling(sim, m);
        if ((wt_kin_at(sim, m)->flags & WT_KIN_FORMED) && !(has_bodies && is_wanted(sim, group, m)))
            dissolve(sim, m);
    }
    wits_call call;
    const wt_claim *claim;
    for (uint32_t i = 0; has_bodies && (claim = wt_open_claim(&call, sim, group, i)) != NULL; i++) {
        if (!call.node || claim->kind != WITS_CLAIM_FORM)
            continue;
        wt_kin_of(&call)->flags |= WT_KIN_DIVIDED;
        const wits_reason reason = divide(sim, group, claim->name, wt_argument(&call, 1).number);
        if (reason)
            wt_answer_claim(sim, group, i, reason);
    }
}
