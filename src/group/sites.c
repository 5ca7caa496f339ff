#include "group/sites.h"

#include "core/hash.h"
#include "core/maths.h"
#include "group/detail.h"
#include "group/hierarchy.h"
#include "group/spawning.h"
#include "sense/sensing.h"

#include <string.h>

static const float RETRY = 5; /* seconds before a plot that could not be filled is tried again */

enum {
    ATTEMPTS = 6,
    FILLING = 16 /* of the budget, for a plot that is filled */
};

static const wt_site *site_named(const wt_sim *sim, wits_name name)
{
    const uint32_t index = name ? WT_FIND(&sim->tables, sites, name) : WT_NONE;
    return index == WT_NONE ? NULL : &sim->tables.sites[index];
}

static bool is_in_the_data(wt_sim *sim, void *record)
{
    const uint64_t key = ((const wt_plot *)record)->key;
    const wt_site *site = site_named(sim, (wits_name)(key >> 32));
    return site && (uint32_t)key < site->plots;
}

bool wt_lay_plots(wt_sim *sim)
{
    wt_list *plots = &sim->lists[WT_LIST_PLOTS], *strengths = &sim->lists[WT_LIST_STRENGTHS];
    wt_list_filter(sim, plots, is_in_the_data);
    strengths->count = 0;
    for (uint32_t i = 0; i < sim->tables.count.sites; i++) {
        const wt_site *site = &sim->tables.sites[i];
        if (!wt_make_room(sim, strengths, 1))
            return false;
        *(uint32_t *)wt_list_at(strengths, strengths->count++) = 0;
        /* Those that it has are the first so many. */
        const uint64_t key = (uint64_t)site->name << 32;
        const uint32_t first = wt_list_search(plots, key), end = wt_list_search(plots, key + UINT32_MAX);
        const uint32_t more = end >= first && end - first < site->plots ? site->plots - (end - first) : 0;
        if (more == 0)
            continue;
        if (!wt_make_room(sim, plots, more))
            return false;
        memmove(wt_list_at(plots, end + more), wt_list_at(plots, end), (size_t)(plots->count - end) * plots->size);
        plots->count += more;
        for (uint32_t k = end; k < end + more; k++)
            *(wt_plot *)wt_list_at(plots, k) = (wt_plot){key + (k - first)};
    }
    return true;
}

wits_name wt_region_at(const wt_sim *sim, wits_vec3 point)
{
    for (uint32_t i = 0; i < sim->tables.count.sites; i++) {
        const wt_site *site = &sim->tables.sites[i];
        if (fabsf(point.x - site->centre.x) < site->half_size.x && fabsf(point.z - site->centre.z) < site->half_size.z)
            return site->name;
    }
    return 0;
}

static uint32_t *strength_at(const wt_sim *sim, wits_name name)
{
    const wt_site *site = site_named(sim, name);
    const wt_list *list = &sim->lists[WT_LIST_STRENGTHS];
    return site && (uint32_t)(site - sim->tables.sites) < list->count
               ? wt_list_at(list, (uint32_t)(site - sim->tables.sites))
               : NULL;
}

void wt_add_strength(wt_sim *sim, wits_name site, uint32_t weight)
{
    uint32_t *strength = strength_at(sim, site);
    if (strength)
        *strength += weight;
}

uint32_t wt_strength_of(const wt_sim *sim, wits_name site)
{
    const uint32_t *strength = strength_at(sim, site);
    return strength ? *strength : 0;
}

/* With so much weight added, which may be negative. */
static float strength_with(const wt_sim *sim, const wt_site *site, float weight)
{
    return ((float)wt_strength_of(sim, site->name) + weight) / WT_WEIGHT_UNIT;
}

/* A group weighs its whole stock. */
static float weight_of_new(wt_sim *sim, uint32_t archetype, int depth)
{
    const wt_group *group = wt_group_of(sim, &sim->tables.archetypes[archetype]);
    float weight = group ? 0 : (float)wt_weigh((wits_call[]){wt_imagine(sim, archetype, wt_root_of(sim))});
    for (uint32_t i = 0; group && depth < 3 && i < group->stock.count; i++) {
        const wt_quota *quota = &sim->tables.quotas[group->stock.first + i];
        const float count = wt_amount_number((wits_call[]){wt_imagine(sim, archetype, wt_root_of(sim))}, quota->amount);
        weight += floorf(wt_clamp(count, 0, 1e4f)) * weight_of_new(sim, quota->archetype, depth + 1);
    }
    return weight;
}

bool wt_region_takes(wt_sim *sim, wits_name name, uint32_t archetype)
{
    const wt_site *site = site_named(sim, name);
    return !site || site->most >= WITS_AUTO || strength_with(sim, site, weight_of_new(sim, archetype, 0)) <= site->most;
}

/* By weight, among those that fit. WT_NONE if none does. */
static uint32_t draw_archetype(wt_sim *sim, const wt_site *site, uint64_t key)
{
    uint32_t drawn = WT_NONE;
    float total = 0;
    for (uint32_t i = site->spawns.first; i < site->spawns.first + site->spawns.count; i++) {
        const wt_quota *quota = &sim->tables.quotas[i];
        const float weight = wt_amount_number((wits_call[]){wt_peek_at(sim, wt_root_of(sim))}, quota->amount);
        if (!(weight > 0) || !wt_region_takes(sim, site->name, quota->archetype))
            continue;
        total += weight;
        if (wt_draw(sim->clock.seed, key, 3 + i - site->spawns.first, sim->clock.tick) * total <= weight)
            drawn = quota->archetype;
    }
    return drawn;
}

static bool is_marked(const wt_sim *sim, wits_vec3 point)
{
    for (uint32_t i = 0; i < sim->tables.count.sites; i++)
        if (wt_flat_distance(point, sim->tables.sites[i].centre) < sim->tables.sites[i].radius)
            return true;
    return false;
}

/* A region's plots are the cells of a grid, and a unit stands near the middle of its own. */
static bool find_place(const wt_sim *sim, const wt_site *site, uint64_t key, const wt_archetype *kind, wits_vec3 *place)
{
    const bool is_region = site->half_size.x > 0 && site->half_size.z > 0;
    wits_vec3 centre = site->centre;
    float radius = site->radius;
    if (is_region) {
        const float plots = (float)site->plots;
        const uint32_t rows =
            (uint32_t)wt_clamp(roundf(sqrtf(plots * site->half_size.z / site->half_size.x)), 1, plots);
        const uint32_t row = (uint32_t)key % rows, column = (uint32_t)key / rows;
        const uint32_t columns = (site->plots - row + rows - 1) / rows;
        const float width = 2 * site->half_size.x / (float)columns, depth = 2 * site->half_size.z / (float)rows;
        centre.x += width * ((float)column + 0.5f) - site->half_size.x;
        centre.z += depth * ((float)row + 0.5f) - site->half_size.z;
        radius = 0.35f * wt_min(width, depth);
    }
    for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        const wits_vec3 drawn = *place = wt_draw_point(sim, key, attempt, centre, 0, radius);
        if (wt_find_standing(sim, kind, 2 + (is_region ? site->half_size.y : radius / 2), place) &&
            wt_flat_distance(*place, drawn) <= 2 && !(is_region && is_marked(sim, *place)))
            return true;
    }
    return false;
}

static bool may_leave(const wt_sim *sim, const wt_site *from, float weight, bool is_needed)
{
    return strength_with(sim, from, 0) > from->most || (is_needed && strength_with(sim, from, -weight) >= from->least);
}

static bool spawns_kind(const wt_sim *sim, const wt_site *site, const wt_archetype *kind)
{
    for (uint32_t i = site->spawns.first; i < site->spawns.first + site->spawns.count; i++)
        if (sim->tables.archetypes[sim->tables.quotas[i].archetype].shown_name == kind->shown_name)
            return true;
    return false;
}

void wt_vacate(wt_sim *sim, uint32_t unit)
{
    const wt_list *plots = &sim->lists[WT_LIST_PLOTS];
    wt_kin *kin = wt_kin_at(sim, unit);
    const uint32_t at = wt_list_search(plots, kin->plot);
    const wt_site *site = site_named(sim, (wits_name)(kin->plot >> 32));
    if (site && at < plots->count && ((wt_plot *)wt_list_at(plots, at))->key == kin->plot)
        *(wt_plot *)wt_list_at(plots, at) = (wt_plot){kin->plot, 0, wt_expiry(sim, site->respawn)};
    kin->plot = 0;
}

/* A far unit of another region that has too much, or that can spare what this one cannot spawn. NULL if none. */
static wt_plot *find_migrant(const wt_sim *sim, const wt_site *to, bool is_needed)
{
    const wt_list *plots = &sim->lists[WT_LIST_PLOTS];
    for (const wt_site *from = sim->tables.sites; from < sim->tables.sites + sim->tables.count.sites; from++) {
        if (from == to || from->half_size.x == 0 || !may_leave(sim, from, 1, is_needed))
            continue;
        const uint32_t first = wt_list_search(plots, (uint64_t)from->name << 32);
        for (uint32_t i = first; i < first + from->plots && i < plots->count; i++) {
            wt_plot *plot = wt_list_at(plots, i);
            const wt_kin *kin = wt_alive(sim, plot->unit) ? wt_kin_at(sim, wt_entity_index(plot->unit)) : NULL;
            if (kin && !(kin->flags & WT_KIN_NEAR) && kin->parent == wt_root_of(sim) &&
                may_leave(sim, from, (float)kin->weight, is_needed) &&
                strength_with(sim, to, (float)kin->weight) <= to->most &&
                spawns_kind(sim, to, wt_archetype_at(sim, wt_entity_index(plot->unit))))
                return plot;
        }
    }
    return NULL;
}

/* A group that is awake travels to its new home. Any other is there at once, since nobody is near enough to tell. */
static bool migrate(wt_sim *sim, const wt_site *site, wt_plot *plot, bool is_needed)
{
    wt_plot *old = site->half_size.x > 0 ? find_migrant(sim, site, is_needed) : NULL;
    const uint32_t unit = old ? wt_entity_index(old->unit) : 0;
    wits_vec3 place;
    if (!old || !find_place(sim, site, plot->key, wt_archetype_at(sim, unit), &place))
        return false;
    wt_kin *kin = wt_kin_at(sim, unit);
    wt_detach(sim, unit);
    wt_vacate(sim, unit);
    kin->plot = plot->key;
    kin->region = site->name;
    for (uint32_t m = unit; m != WT_NONE; m = wt_next_under(sim, unit, m))
        wt_kin_at(sim, m)->home = place;
    if (kin->detail == WITS_DETAIL_ASLEEP || !wt_troop_at(sim, unit))
        wt_pose_at(sim, unit)->position = place;
    wt_attach(sim, unit, wt_root_of(sim));
    plot->unit = wt_entity_at(sim, unit);
    wt_announce(sim, unit, WITS_EVENT_MIGRATED, WITS_REASON_NONE, site->name, 0)->value = wits_place_value(place, 0);
    wt_rouse_brain(sim, unit);
    return true;
}

static wits_reason fill(wt_sim *sim, const wt_site *site, wt_plot *plot)
{
    if (!wt_has_room_to_spare(sim))
        return WITS_REASON_WORLD_FULL;
    wt_birth birth = {draw_archetype(sim, site, plot->key), wt_root_of(sim),
                      wt_amount_name((wits_call[]){wt_peek_at(sim, wt_root_of(sim))}, site->rank), .plot = plot->key,
                      .region = site->name};
    if (birth.archetype == WT_NONE)
        return WITS_REASON_REGION_FULL;
    if (!find_place(sim, site, plot->key, &sim->tables.archetypes[birth.archetype], &birth.position))
        return WITS_REASON_NO_HIDDEN_PLACE;
    uint32_t unit;
    const wits_reason reason = wt_beget(sim, &birth, &unit);
    if (reason)
        return reason;
    plot->unit = wt_entity_at(sim, unit);
    if (wt_troop_at(sim, unit))
        wt_restock(sim, unit);
    return WITS_REASON_NONE;
}

/* True if it took work. */
static bool tend(wt_sim *sim, wt_plot *plot)
{
    if (wt_alive(sim, plot->unit))
        return false;
    const wt_site *site = site_named(sim, (wits_name)(plot->key >> 32));
    const bool is_weak = strength_with(sim, site, 0) < site->least;
    if (sim->clock.now < plot->retry_at || (!is_weak && sim->clock.now < plot->ready_at))
        return false;
    plot->retry_at = wt_deadline(sim, RETRY);
    const wits_reason reason =
        migrate(sim, site, plot, is_weak && !wt_has_room_to_spare(sim)) ? WITS_REASON_NONE : fill(sim, site, plot);
    if (reason)
        wt_announce(sim, wt_root_of(sim), WITS_TRACE_LEFT_VACANT, reason, site->name, 0);
    return true;
}

void wt_tend_sites(wt_sim *sim)
{
    const wt_list *plots = &sim->lists[WT_LIST_PLOTS];
    wt_register *book = wt_register_of(sim);
    float budget = book->curtained ? WITS_AUTO : wt_max(wt_population_number(sim, WT_POPULATION_budget), 1);
    /* With a stride that visits them all in a scattered order, so that a cap is shared among the sites. */
    const uint64_t stride = book->curtained ? 2654435761u : 1;
    for (uint32_t i = 0; i < plots->count && budget > 0; i++) {
        book->next_plot = (uint32_t)((book->next_plot + stride) % plots->count);
        budget -= tend(sim, wt_list_at(plots, book->next_plot)) ? FILLING : 1;
    }
}
