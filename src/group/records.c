/* The parts that groups add to a record, and making sure of them in a pack and after a load. */
#include "core/maths.h"
#include "group/detail.h"
#include "group/dispatches.h"
#include "group/hierarchy.h"
#include "group/sites.h"

void wt_kin_declare(wt_layout *layout, const wt_tables *tables)
{
    if (tables->count.populations == 0)
        return;
    wt_layout_part(layout, WT_PART_KIN, sizeof(wt_kin) / 4);
    wt_layout_field(layout, WT_PART_KIN, "kin", 0, 0, 0, sizeof(wt_kin) / 4);
    if (!layout->archetype->group)
        return;
    wt_layout_part(layout, WT_PART_TROOP, sizeof(wt_troop) / 4);
    wt_layout_field(layout, WT_PART_TROOP, "troop", 0, 0, 0, sizeof(wt_troop) / 4);
}

void wt_kin_init(const wt_layout *layout, const wt_tables *tables, uint32_t *record)
{
    (void)tables;
    if (layout->at[WT_PART_KIN])
        *(wt_kin *)(record + layout->at[WT_PART_KIN]) =
            (wt_kin){.goal_place = WT_NO_PLACE, .parent = WT_NONE, .next = WT_NONE, .previous = WT_NONE};
    if (layout->at[WT_PART_TROOP])
        *(wt_troop *)(record + layout->at[WT_PART_TROOP]) =
            (wt_troop){.rumour = WT_NO_PLACE, .first = WT_NONE, .last = WT_NONE};
}

bool wt_kin_sound(wits_call *call)
{
    const wt_kin *kin = wt_has_part(call, WT_PART_KIN) ? wt_kin_of(call) : NULL;
    const wt_troop *troop = wt_has_part(call, WT_PART_TROOP) ? wt_part_of(call, WT_PART_TROOP) : NULL;
    bool sound = !kin || (wt_in_range(kin->home) && wt_in_range(kin->goal_place.point) &&
                          kin->detail <= WITS_DETAIL_ASLEEP && fabsf(kin->intensity) <= WT_MAX_NUMBER);
    sound &= !troop || (troop->round_count <= WT_ROUND_POINTS && wt_in_range(troop->rumour.point) &&
                        fabsf(troop->spread) <= WT_MAX_NUMBER && fabsf(troop->rumour_alarm) <= WT_MAX_NUMBER);
    for (uint32_t i = 0; sound && troop && i < troop->round_count; i++)
        sound = wt_in_range(troop->round[i]);
    return sound;
}

static bool is_number(const wt_tables *tables, wt_amount amount, const wt_archetype *a)
{
    return wt_amount_fits(tables, amount, WITS_TYPE_NUMBER, a);
}

static bool quotas_fit(const wt_tables *tables, wt_range quotas, const wt_archetype *a)
{
    for (uint32_t i = quotas.first; i < quotas.first + quotas.count; i++)
        if (!is_number(tables, tables->quotas[i].amount, a) || tables->quotas[i].archetype == tables->populations->root)
            return false;
    return true;
}

static bool group_fits(const wt_tables *tables, const wt_archetype *a)
{
    const wt_group *group = &tables->groups[a->group - 1];
    bool fits = !(a->flags & (WT_HAS_BODY | WT_IS_PROXY | WT_VIEWS | WT_TAKES_TURNS)) && a->max_memories > 0 &&
                wt_expression_fits(tables, group->accepts, a) && quotas_fit(tables, group->stock, a);
    for (int i = 0; i < WT_GROUP_AMOUNT_COUNT; i++)
        fits &= is_number(tables, group->amounts[i], a);
    for (uint32_t i = group->roles.first; i < group->roles.first + group->roles.count; i++) {
        const wt_role *role = &tables->roles[i];
        fits &= wt_expression_fits(tables, role->able, a) && is_number(tables, role->limit, a) &&
                is_number(tables, role->fitness, a) && is_number(tables, role->margin, a);
    }
    return fits;
}

/* A proxy and its archetype with a body name each other. */
static bool twin_fits(const wt_tables *tables, const wt_archetype *a)
{
    const uint32_t both = WT_HAS_BODY | WT_IS_PROXY;
    if (!wt_is_individual(a) || tables->count.populations == 0)
        return a->twin == 0 && !(a->flags & WT_IS_PROXY);
    const wt_archetype *twin = a->twin - 1 < tables->count.archetypes ? &tables->archetypes[a->twin - 1] : NULL;
    return twin && twin->twin - 1 == (uint32_t)(a - tables->archetypes) && wt_is_individual(twin) &&
           ((a->flags ^ twin->flags) & both) == both && (a->flags & both) != both;
}

bool wt_society_fits(const wt_tables *tables)
{
    for (const wt_archetype *a = tables->archetypes; a < tables->archetypes + tables->count.archetypes; a++)
        if (!twin_fits(tables, a) ||
            (a->group && (tables->count.populations == 0 || a->group > tables->count.groups || !group_fits(tables, a))))
            return false;
    if (tables->count.populations == 0)
        return true;
    const wt_archetype *root = &tables->archetypes[tables->populations->root];
    bool fits =
        tables->count.populations == 1 && root->group && quotas_fit(tables, tables->populations->attendants, root);
    for (int i = 0; i < WT_POPULATION_NUMBER_COUNT; i++)
        fits &= tables->populations->numbers[i] >= 0;
    uint64_t plots = 0;
    for (const wt_site *site = tables->sites; site && site < tables->sites + tables->count.sites; site++) {
        plots += site->plots;
        fits &= site->name && WT_FIND(tables, sites, site->name) == (uint32_t)(site - tables->sites) &&
                quotas_fit(tables, site->spawns, root) && wt_amount_fits(tables, site->rank, WITS_TYPE_NAME, root);
    }
    return fits && plots <= WT_MAX_PLOTS;
}

static bool is_live(const wt_sim *sim, uint32_t index)
{
    return index < sim->clock.slot_count && sim->slots[index].archetype != WT_NONE;
}

static bool belongs(const wt_sim *sim, uint32_t index)
{
    return is_live(sim, index) && index != wt_root_of(sim) && !(wt_archetype_at(sim, index)->flags & WT_VIEWS);
}

/* Whether its chain of groups reaches the root in time. */
static bool has_sound_parents(const wt_sim *sim, uint32_t index)
{
    for (uint32_t depth = wt_troop_at(sim, index) != NULL; depth <= WT_MAX_NESTING; depth++) {
        index = wt_kin_at(sim, index)->parent;
        if (index == wt_root_of(sim))
            return true;
        if (!belongs(sim, index) || !wt_troop_at(sim, index))
            break;
    }
    return false;
}

static bool lists_are_sound(const wt_sim *sim)
{
    int64_t unlisted = 0;
    for (uint32_t i = 0; i < sim->clock.slot_count; i++) {
        const wt_troop *troop = is_live(sim, i) ? wt_troop_at(sim, i) : NULL;
        uint32_t previous = WT_NONE;
        unlisted += belongs(sim, i);
        for (uint32_t m = troop ? troop->first : WT_NONE; m != WT_NONE; m = wt_next_sibling(sim, m)) {
            if (!belongs(sim, m) || wt_kin_at(sim, m)->parent != i || wt_kin_at(sim, m)->previous != previous)
                return false;
            previous = m;
            unlisted--;
        }
        if (troop && troop->last != previous)
            return false;
    }
    return unlisted == 0;
}

/* By slot, from the parents alone. */
static void relist(wt_sim *sim)
{
    for (uint32_t i = 0; i < sim->clock.slot_count; i++)
        if (is_live(sim, i) && wt_troop_at(sim, i))
            wt_troop_at(sim, i)->first = wt_troop_at(sim, i)->last = WT_NONE;
    for (uint32_t i = 0; i < sim->clock.slot_count; i++)
        if (belongs(sim, i)) {
            wt_kin_at(sim, i)->next = WT_NONE;
            wt_attach(sim, i, wt_kin_at(sim, i)->parent);
        }
}

static void recount(wt_sim *sim, uint32_t index)
{
    wt_kin *kin = wt_kin_at(sim, index);
    const bool is_new = kin->size == 0;
    kin->size = wt_is_individual(wt_archetype_at(sim, index));
    kin->weight = kin->size == 0 ? 0 : is_new ? wt_weigh((wits_call[]){wt_peek_at(sim, index)}) : kin->weight;
    for (uint32_t m = wt_first_member(sim, index); m != WT_NONE; m = wt_next_sibling(sim, m)) {
        recount(sim, m);
        kin->size += wt_kin_at(sim, m)->size;
        kin->weight += wt_kin_at(sim, m)->weight;
    }
    if (kin->parent == wt_root_of(sim))
        wt_add_strength(sim, kin->region, kin->weight);
    if (kin->size && (wt_archetype_at(sim, index)->flags & WT_HAS_BODY))
        wt_keep_near(sim, wt_unit_of(sim, index));
}

static bool mend_hierarchy(wt_sim *sim)
{
    wt_register *book = wt_register_of(sim);
    for (uint32_t i = 0; i < sim->clock.slot_count; i++)
        if (is_live(sim, i) && !belongs(sim, i))
            wt_kin_at(sim, i)->parent = wt_kin_at(sim, i)->next = wt_kin_at(sim, i)->previous = WT_NONE;
    for (uint32_t i = 0; i < sim->clock.slot_count; i++)
        if (belongs(sim, i) && !has_sound_parents(sim, i))
            wt_kin_at(sim, i)->parent = book->root;
    if (!lists_are_sound(sim))
        relist(sim);
    if (!belongs(sim, book->next_unit) || wt_kin_at(sim, book->next_unit)->parent != book->root)
        book->next_unit = WT_NONE;
    if (!wt_lay_plots(sim))
        return false;
    recount(sim, book->root);
    return true;
}

bool wt_found_society(wt_sim *sim)
{
    wt_list *list = &sim->lists[WT_LIST_REGISTER];
    if (list->count > 0)
        return true;
    const uint32_t root =
        wt_make_room(sim, list, 1)
            ? sim->society->registrar->create(sim, sim->tables.populations->root, 0, &(wits_pose){.forward.z = 1})
            : WT_NONE;
    if (root == WT_NONE)
        return false;
    *(wt_register *)wt_list_at(list, list->count++) =
        (wt_register){.root = root, .next_unit = WT_NONE, .curtained = sim->clock.tick <= 1};
    if (mend_hierarchy(sim))
        return true;
    sim->society->registrar->destroy(sim, root);
    list->count = 0;
    return false;
}

bool wt_society_settle(wt_sim *sim)
{
    wt_list *lists = sim->lists;
    const wt_register *book = wt_register_of(sim);
    if (lists[WT_LIST_REGISTER].count > 1 || !wt_dispatches_sound(sim))
        return false;
    if (book && wt_has_society(sim) && is_live(sim, book->root) &&
        sim->slots[book->root].archetype == sim->tables.populations->root)
        return mend_hierarchy(sim);
    /* Under data with another root, or none. The next one takes in what was under this one. */
    lists[WT_LIST_REGISTER].count = lists[WT_LIST_DISPATCHES].count = 0;
    for (uint32_t i = 0; !wt_has_society(sim) && i < sim->clock.slot_count; i++)
        if (is_live(sim, i)) {
            wt_peek_at(sim, i).agent->every = 0;
            sim->society->registrar->doze(sim, i, false);
        }
    return !wt_has_society(sim) || sim->clock.entity_count == 0 || wt_found_society(sim);
}
