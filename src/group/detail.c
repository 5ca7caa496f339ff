#include "group/detail.h"

#include "core/maths.h"
#include "core/sort.h"
#include "facts/memory.h"
#include "group/hierarchy.h"
#include "group/spawning.h"
#include "mind/scenes.h"
#include "sense/lens.h"

static const float BEAT = 0.25f;       /* seconds between rankings */
static const float HYSTERESIS = 0.1f;  /* of a range, by which a unit must leave it */
static const float RISE = 3, EBB = 10; /* seconds in which a player's intensity follows the pressure on it */

const char *const wt_detail_words[] = {"full", "reduced", "abstract", "asleep", NULL};

static bool has_target(const wits_call *call)
{
    return wt_has_part(call, WT_PART_MEMORY) && wt_memory_of(call)->target && !call->agent->asleep &&
           (wt_archetype_of(call)->fallen == WT_NONE || !wt_holds((wits_call[]){*call}, wt_archetype_of(call)->fallen));
}

static bool is_fighting(const wits_call *call)
{
    return has_target(call) || wt_scene_count(call) > 0 || call->agent->possessed ||
           (wt_has_part(call, WT_PART_SENSES) && !call->agent->asleep &&
            call->sim->clock.now < wt_senses_of(call)->until[WITS_SEARCHING - 1]);
}

bool wt_is_engaged(const wt_sim *sim, uint32_t index)
{
    for (uint32_t m = index; m != WT_NONE; m = wt_next_under(sim, index, m))
        if (is_fighting((wits_call[]){wt_peek_at(sim, m)}))
            return true;
    return false;
}

static void set_own_level(wt_sim *sim, uint32_t index, uint32_t level)
{
    const wits_call call = wt_peek_at(sim, index);
    const bool is_proxy = wt_archetype_of(&call)->flags & WT_IS_PROXY;
    wt_kin *kin = wt_kin_of(&call);
    const bool changes = kin->detail != level;
    kin->detail = level;
    call.agent->every = level == WITS_DETAIL_FULL      ? 0
                        : level == WITS_DETAIL_REDUCED ? wt_population_number(sim, WT_POPULATION_reduced_every)
                                                       : wt_population_number(sim, WT_POPULATION_abstract_every);
    if (!is_proxy)
        sim->society->registrar->doze(sim, index, level == WITS_DETAIL_ASLEEP);
    if (!changes || !wt_troop_at(sim, index))
        return;
    wt_troop_at(sim, index)->mustered_at = level == WITS_DETAIL_ASLEEP ? 0 : sim->clock.now;
    wt_call_muster(sim, index);
}

void wt_set_level(wt_sim *sim, uint32_t index, uint32_t level)
{
    for (uint32_t m = index; m != WT_NONE; m = wt_next_under(sim, index, m))
        set_own_level(sim, m, level);
}

static void change_level(wt_sim *sim, uint32_t unit, uint32_t level, wits_reason reason)
{
    if (wt_kin_at(sim, unit)->detail != level)
        wt_announce(sim, unit, WITS_TRACE_DETAIL, reason, wits_name_of(wt_detail_words[level]), 0);
    wt_set_level(sim, unit, level);
}

void wt_keep_near(wt_sim *sim, uint32_t unit)
{
    wt_list *near = &sim->lists[WT_LIST_NEAR];
    wt_kin *kin = wt_kin_at(sim, unit);
    if ((kin->flags & WT_KIN_NEAR) || !(wt_troop_at(sim, unit) || kin->size > 0) || !wt_make_room(sim, near, 1))
        return;
    kin->flags |= WT_KIN_NEAR;
    *(wits_entity *)wt_list_at(near, near->count++) = wt_entity_at(sim, unit);
}

void wt_place_at_once(wt_sim *sim, uint32_t unit)
{
    for (uint32_t m = unit; m != WT_NONE; m = wt_next_under(sim, unit, m))
        if (wt_archetype_at(sim, m)->flags & WT_IS_PROXY) {
            wt_kin_at(sim, m)->flags |= WT_KIN_AWAITED;
            wt_kin_at(sim, wt_entity_index(wt_kin_at(sim, m)->maker))->awaited++;
        }
    wt_keep_near(sim, unit);
    wt_register_of(sim)->rank_again = WT_NOW;
}

/* Metres from its edge to the nearest player, shortened by its relevance. */
static float remoteness_of(const wt_sim *sim, uint32_t unit)
{
    wits_call call = wt_peek_at(sim, unit);
    const wt_troop *troop = wt_troop_at(sim, unit);
    const float distance = wt_distance_to_views(sim, wt_world_pose(sim, wt_pose_of(&call)).position);
    return wt_max(distance - (troop ? troop->spread : 0), 0) / wt_max(wt_trait(&call, WT_AMOUNT_relevance), 1e-3f);
}

static uint32_t level_at(const wt_sim *sim, float remoteness, uint32_t present)
{
    uint32_t level = WITS_DETAIL_FULL;
    while (level < WITS_DETAIL_ASLEEP && remoteness / (present <= level ? 1 + HYSTERESIS : 1) >
                                             wt_population_number(sim, WT_POPULATION_full_within + level))
        level++;
    return level;
}

static bool is_seen(const wt_sim *sim, uint32_t unit)
{
    for (uint32_t m = unit; m != WT_NONE; m = wt_next_under(sim, unit, m))
        if ((wt_archetype_at(sim, m)->flags & WT_HAS_BODY) &&
            wt_would_be_seen(sim, wt_position_at(sim, m), wt_archetype_at(sim, m)))
            return true;
    return false;
}

static bool may_vanish(const wt_sim *sim, uint32_t unit)
{
    return !(wt_kin_at(sim, unit)->flags & WT_KIN_NEAR) || (!wt_is_engaged(sim, unit) && !is_seen(sim, unit));
}

/* True if it has been removed. */
static bool heed_maker(wt_sim *sim, uint32_t unit)
{
    const wt_kin *kin = wt_kin_at(sim, unit);
    wits_call maker;
    if (!kin->maker)
        return false;
    const bool has_maker = wt_call_peek(&maker, sim, kin->maker);
    if (kin->flags & WT_KIN_ATTENDS
            ? has_maker
            : !has_maker || !wt_claim_find(&maker, NULL, WITS_CLAIM_WITHDRAWAL) || !may_vanish(sim, unit))
        return false;
    wt_remove_all(sim, unit, WITS_REASON_WITHDRAWN);
    return true;
}

static void look_at(wt_sim *sim, uint32_t unit)
{
    if (heed_maker(sim, unit))
        return;
    const wt_kin *kin = wt_kin_at(sim, unit);
    if (kin->flags & WT_KIN_SEEKING)
        wt_recycle(sim, unit);
    if ((kin->flags & WT_KIN_NEAR) || kin->parent != wt_root_of(sim) || !(kin->size > 0 || wt_troop_at(sim, unit)))
        return;
    const uint32_t level = level_at(sim, remoteness_of(sim, unit), kin->detail);
    if (level <= WITS_DETAIL_REDUCED)
        wt_keep_near(sim, unit);
    else if (level != kin->detail)
        change_level(sim, unit, level, WITS_REASON_DISTANCE);
}

static void sweep(wt_sim *sim)
{
    wt_register *book = wt_register_of(sim);
    const float budget = book->curtained ? WITS_AUTO : wt_max(wt_population_number(sim, WT_POPULATION_budget), 1);
    if (book->next_unit == WT_NONE || book->curtained)
        book->next_unit = wt_first_member(sim, book->root);
    for (uint32_t i = 0; (float)i < budget && book->next_unit != WT_NONE; i++) {
        const uint32_t unit = book->next_unit;
        book->next_unit = wt_next_sibling(sim, unit);
        look_at(sim, unit);
    }
}

/* What the units that rank higher have taken. */
typedef struct tally {
    float full, awake, kept; /* by their levels */
    float bodies;            /* that there are, or have been asked for */
    float changes;           /* that this ranking may still make */
} tally;

static void take_bodies(wt_sim *sim, uint32_t unit, tally *t)
{
    for (uint32_t m = unit; m != WT_NONE; m = wt_next_under(sim, unit, m)) {
        t->changes -= (wt_archetype_at(sim, m)->flags & WT_HAS_BODY) != 0;
        wt_take_body(sim, m);
        /* One that has kept its body for lack of memory must be ranked again. */
        if (wt_archetype_at(sim, m)->flags & WT_HAS_BODY)
            wt_kin_at(sim, unit)->flags |= WT_KIN_NEAR;
    }
}

static void judge(wt_sim *sim, uint32_t unit, bool engaged, tally *t)
{
    wt_kin *kin = wt_kin_at(sim, unit);
    const float size = (float)kin->size;
    const bool is_frozen = (kin->flags & WT_KIN_WANTS_BODIES) && kin->detail == WITS_DETAIL_ASLEEP;
    const uint32_t by_distance = level_at(sim, remoteness_of(sim, unit), is_frozen ? WITS_DETAIL_REDUCED : kin->detail);
    uint32_t level = engaged ? WITS_DETAIL_FULL : by_distance;
    wits_reason reason = engaged ? WITS_REASON_ENGAGED : WITS_REASON_DISTANCE;
    if (!engaged && level <= WITS_DETAIL_REDUCED &&
        t->kept + size > wt_population_number(sim, WT_POPULATION_most_bodies)) {
        level = WITS_DETAIL_ABSTRACT;
        reason = WITS_REASON_OVER_BUDGET;
    }
    const bool wants_bodies = level <= WITS_DETAIL_REDUCED;
    const bool keeps_bodies = wants_bodies || t->changes <= 0 || is_seen(sim, unit);
    if (keeps_bodies && !wants_bodies) {
        level = WITS_DETAIL_REDUCED;
        reason = WITS_REASON_IN_VIEW;
    }
    if (!engaged && level == WITS_DETAIL_FULL && t->full + size > wt_population_number(sim, WT_POPULATION_most_full)) {
        level = WITS_DETAIL_REDUCED;
        reason = WITS_REASON_OVER_BUDGET;
    }
    if (!engaged && level <= WITS_DETAIL_REDUCED &&
        t->awake + size > wt_population_number(sim, WT_POPULATION_most_awake)) {
        level = WITS_DETAIL_ASLEEP;
        reason = WITS_REASON_OVER_BUDGET;
    }
    t->full += level == WITS_DETAIL_FULL ? size : 0;
    t->awake += level <= WITS_DETAIL_REDUCED ? size : 0;
    t->kept += keeps_bodies ? size : 0;
    kin->flags = (kin->flags & ~(uint32_t)(WT_KIN_WANTS_BODIES | WT_KIN_NEAR)) |
                 (wants_bodies ? WT_KIN_WANTS_BODIES : 0u) |
                 (keeps_bodies || by_distance <= WITS_DETAIL_REDUCED ? WT_KIN_NEAR : 0u);
    if (!keeps_bodies)
        take_bodies(sim, unit, t);
    change_level(sim, unit, level, reason);
}

static bool holds_body(const wt_sim *sim, uint32_t index)
{
    return (wt_archetype_at(sim, index)->flags & WT_HAS_BODY) || (wt_kin_at(sim, index)->flags & WT_KIN_ASKED);
}

static void ask_for_bodies(wt_sim *sim, uint32_t unit, tally *t)
{
    const wt_kin *kin = wt_kin_at(sim, unit);
    const bool wanted = (kin->flags & WT_KIN_WANTS_BODIES) && kin->detail <= WITS_DETAIL_REDUCED;
    for (uint32_t m = unit; m != WT_NONE; m = wt_next_under(sim, unit, m)) {
        if (!(wt_archetype_at(sim, m)->flags & WT_IS_PROXY) || holds_body(sim, m))
            continue;
        if (wanted && (t->changes > 0 || (wt_kin_at(sim, m)->flags & WT_KIN_AWAITED)) &&
            t->bodies + 1 <= wt_population_number(sim, WT_POPULATION_most_bodies) && wt_ask_for_body(sim, m)) {
            t->bodies++;
            t->changes--;
        } else {
            wt_stop_awaiting(sim, m);
        }
    }
}

/* Adds to the pressure on each player that it fights, and tells whether it is engaged. */
static bool feel_pressure(const wt_sim *sim, uint32_t unit)
{
    wt_viewer_cone *views = sim->society->views.items;
    bool engaged = false;
    for (uint32_t m = unit; m != WT_NONE; m = wt_next_under(sim, unit, m)) {
        const wits_call call = wt_peek_at(sim, m);
        if (!is_fighting(&call))
            continue;
        engaged = true;
        for (uint32_t i = 0; (wt_archetype_of(&call)->flags & WT_HAS_BODY) && i < sim->society->views.count; i++)
            if (has_target(&call) && wt_memory_of(&call)->target == wt_entity_at(sim, views[i].index))
                views[i].pressure += (float)wt_kin_of(&call)->weight / WT_WEIGHT_UNIT * 10 /
                                     (10 + wt_distance(wt_position_at(sim, m), views[i].eyes));
    }
    return engaged;
}

static bool is_still_near(wt_sim *sim, void *record)
{
    const wits_entity unit = *(wits_entity *)record;
    wt_kin *kin = wt_alive(sim, unit) ? wt_kin_at(sim, wt_entity_index(unit)) : NULL;
    if (kin && kin->parent != wt_root_of(sim))
        kin->flags &= ~(uint32_t)(WT_KIN_NEAR | WT_KIN_WANTS_BODIES);
    return kin && (kin->flags & WT_KIN_NEAR);
}

static void rank(wt_sim *sim)
{
    wt_list *near = &sim->lists[WT_LIST_NEAR], *order = &sim->society->keys;
    wt_list_filter(sim, near, is_still_near);
    order->count = 0;
    if (!wt_make_room(sim, order, near->count))
        return;
    uint64_t *keys = order->items;
    const uint32_t count = near->count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t unit = wt_entity_index(((wits_entity *)near->items)[i]);
        keys[i] = (uint64_t)wt_sortable(feel_pressure(sim, unit) ? -1 : remoteness_of(sim, unit)) << 32 | unit;
    }
    wt_sort_keys(keys, count);
    tally t = {.changes = wt_register_of(sim)->curtained ? WITS_AUTO
                                                         : wt_max(wt_population_number(sim, WT_POPULATION_budget), 1)};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t unit = (uint32_t)keys[i];
        judge(sim, unit, keys[i] >> 32 == wt_sortable(-1), &t);
        for (uint32_t m = unit; m != WT_NONE; m = wt_next_under(sim, unit, m))
            t.bodies += holds_body(sim, m);
    }
    t.changes = wt_max(t.changes, wt_population_number(sim, WT_POPULATION_budget) / 2);
    for (uint32_t i = 0; i < count; i++)
        ask_for_bodies(sim, (uint32_t)keys[i], &t);
    wt_list_filter(sim, near, is_still_near);
}

static bool is_essential(const wt_sim *sim, uint32_t unit)
{
    for (uint32_t m = unit; m != WT_NONE; m = wt_next_under(sim, unit, m))
        if ((wt_kin_at(sim, m)->flags & WT_KIN_ESSENTIAL) || (wt_archetype_at(sim, m)->flags & WT_ESSENTIAL))
            return true;
    return false;
}

static bool is_overgrown(const wt_sim *sim)
{
    return (float)wt_kin_at(sim, wt_root_of(sim))->size >
           wt_min(wt_population_number(sim, WT_POPULATION_cull_above), wt_population_number(sim, WT_POPULATION_cap));
}

/* The most remote go first. */
static void cull(wt_sim *sim)
{
    wt_list *order = &sim->society->keys;
    order->count = 0;
    for (uint32_t u = wt_first_member(sim, wt_root_of(sim)); u != WT_NONE; u = wt_next_sibling(sim, u))
        if (wt_kin_at(sim, u)->size > 0 && wt_make_room(sim, order, 1))
            *(uint64_t *)wt_list_at(order, order->count++) = (uint64_t)wt_sortable(-remoteness_of(sim, u)) << 32 | u;
    wt_sort_keys(order->items, order->count);
    for (uint32_t i = 0; i < order->count && is_overgrown(sim); i++) {
        const uint32_t unit = (uint32_t)((uint64_t *)order->items)[i];
        if (!is_essential(sim, unit) && may_vanish(sim, unit))
            wt_remove_all(sim, unit, WITS_REASON_CULLED);
    }
}

static void attend_player(wt_sim *sim, const wt_viewer_cone *view, float seconds)
{
    wt_kin *kin = wt_kin_at(sim, view->index);
    kin->intensity +=
        (view->pressure - kin->intensity) * wt_min(seconds / (view->pressure > kin->intensity ? RISE : EBB), 1);
    if (kin->flags & WT_KIN_ATTENDED)
        return;
    kin->flags |= WT_KIN_ATTENDED;
    const wt_range attendants = sim->tables.populations->attendants;
    for (uint32_t i = attendants.first; i < attendants.first + attendants.count; i++) {
        uint32_t director;
        if (!wt_beget(sim,
                      &(wt_birth){sim->tables.quotas[i].archetype, wt_root_of(sim), 0, wt_position_at(sim, view->index),
                                  wt_entity_at(sim, view->index)},
                      &director))
            wt_kin_at(sim, director)->flags |= WT_KIN_ATTENDS;
    }
}

void wt_settle_detail(wt_sim *sim)
{
    wt_register *book = wt_register_of(sim);
    sweep(sim);
    if (sim->clock.now < book->rank_again && !book->curtained)
        return;
    if (is_overgrown(sim))
        cull(sim);
    rank(sim);
    for (uint32_t i = 0; i < sim->society->views.count; i++)
        attend_player(sim, wt_list_at(&sim->society->views, i), wt_seconds(sim->clock.now - book->ranked_at));
    book->ranked_at = sim->clock.now;
    book->rank_again = wt_deadline(sim, BEAT);
}
