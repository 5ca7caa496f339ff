#include "move/wary.h"

#include "move/craft.h"
#include "move/shaping.h"
#include "nav/mesh.h"
#include "nav/search.h"
#include "sense/dangers.h"

static const float BERTH = 0.2f; /* metres kept from a hazard's edge */

bool wt_is_wary(const wits_call *call, const wt_footing *footing)
{
    return footing->ground && wt_next_danger(call, NULL) && !wt_is_craft(call);
}

static float gap_to_leg(wits_vec3 point, wits_vec3 from, wits_vec3 to)
{
    const wits_vec3 way = wt_flat(wt_sub(to, from));
    const float share = wt_clamp(wt_dot(wt_sub(point, from), way) / wt_max(wt_dot(way, way), 1e-6f), 0, 1);
    return wt_flat_distance(point, wt_along(from, way, share));
}

void wt_heed_dangers(wits_call *call, const wt_footing *footing)
{
    if (!wt_has_part(call, WT_PART_DANGERS) || !wt_dangers_of(call)->are_new)
        return;
    wt_dangers_of(call)->are_new = false;
    const wt_path *path = &wt_mover_of(call)->path;
    for (const wt_danger *d = NULL;
         wt_has_driver(call) && wt_is_wary(call, footing) && (d = wt_next_danger(call, d)) != NULL;) {
        const wits_vec3 middle = wt_point_in(call->sim, d->place, footing->pose.frame);
        wits_vec3 from = footing->pose.position;
        for (uint32_t i = path->next; i < path->count; from = path->points[i++])
            if (gap_to_leg(middle, from, path->points[i]) < d->radius + wt_archetype_of(call)->radius)
                wt_request_path(call);
    }
}

static bool add_dangers(const wits_call *call, uint32_t frame, wt_list *cuts)
{
    uint64_t id = UINT64_MAX - WT_MAX_DANGERS;
    for (const wt_danger *d = NULL; (d = wt_next_danger(call, d)) != NULL; id++) {
        wits_cut cut = wits_cut_box(wt_point_in(call->sim, d->place, frame), (wits_vec3){0, d->radius, 0},
                                    (wits_vec3){0, 0, 1}, d->radius + wt_archetype_of(call)->radius + BERTH);
        cut.id = id;
        cut.cost = d->cost;
        wits_cut *added = wt_cut_is_sound(&cut) ? wt_list_insert(call->sim, cuts, cuts->count) : &cut;
        if (!added)
            return false;
        *added = cut;
    }
    return true;
}

wits_search *wt_wary_search(wt_sim *sim, const wits_call *call, const wt_footing *footing)
{
    wt_ground *ground = footing->ground;
    wt_list *cuts = &sim->grounds->cuts, *links = &sim->grounds->links;
    if (!ground->wary)
        ground->wary =
            wits_overlay_create(&(wits_overlay_def){sizeof(wits_overlay_def), ground->base, sim->allocator}, NULL);
    if (!ground->wary ||
        !wt_list_shapes(sim, &sim->tables.gaits[wt_archetype_of(call)->gait], footing->pose.frame, ground->baked, cuts,
                        links) ||
        !add_dangers(call, footing->pose.frame, cuts) ||
        wits_overlay_set_cuts(ground->wary, cuts->items, cuts->count, NULL) != WITS_OK ||
        wits_overlay_set_links(ground->wary, links->items, links->count, NULL) != WITS_OK)
        return NULL;
    if (!ground->wary_search)
        ground->wary_search = wits_search_create(
            &(wits_search_def){sizeof(wits_search_def), 0, wits_overlay_mesh(ground->wary), sim->allocator}, NULL);
    return ground->wary_search && wt_search_fit(ground->wary_search) ? ground->wary_search : NULL;
}
