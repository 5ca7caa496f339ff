#include "sense/figures.h"

#include "sense/sensing.h"

bool wt_figures_reserve(wt_sim *sim)
{
    wt_sensing *sensing = sim->sensing;
    uint32_t room[WT_CAMPS] = {0};
    uint64_t points = 0;
    for (uint32_t i = 0; i < sim->tables.count.archetypes; i++) {
        const wt_pool *pool = &sim->pools[i];
        const uint32_t bodies = sensing->watched[i] ? pool->capacity : 0, count = pool->layout.archetype->points.count;
        room[sensing->campings[i].own] += bodies;
        sensing->campings[i].first_point = (uint32_t)points;
        points += count > 1 ? (uint64_t)bodies * count : 0;
    }
    for (int i = 0; i < WT_CAMPS; i++) {
        sensing->camps[i].count = 0;
        if (room[i] > 0 && !wt_throng_reset(&sensing->camps[i], &sim->allocator, room[i]))
            return false;
    }
    return wt_list_reserve(sim, &sensing->figures, sim->slot_capacity) &&
           wt_list_reserve(sim, &sensing->marks, sim->slot_capacity) && wt_list_reserve(sim, &sensing->points, points);
}

void wt_figures_gather(const wt_sim *sim, uint32_t from, uint32_t to)
{
    const wt_sensing *sensing = sim->sensing;
    for (uint32_t i = wt_next_body(sim, from); i < to; i = wt_next_body(sim, i + 1)) {
        const wt_slot *slot = &sim->slots[i];
        if (!sensing->watched[slot->archetype])
            continue;
        if (i + WT_AHEAD < to && wt_has_body(sim, i + WT_AHEAD))
            wt_prefetch_record(sim, i + WT_AHEAD, WT_READS_BODY);
        wits_call body;
        wt_call_open(&body, sim, i, NULL);
        const uint32_t count = wt_point_count(wt_archetype_of(&body));
        wt_figure *figure = (wt_figure *)sensing->figures.items + i;
        wt_mark *mark = (wt_mark *)sensing->marks.items + i;
        figure->report = wt_report_of(&body);
        figure->appearance = wt_appearance_of(&body);
        figure->first_point = sensing->campings[slot->archetype].first_point + slot->row * count;
        *mark = (wt_mark){wt_point_of(&body, wt_pose_of(&body), figure->appearance.stretch, 0), (uint16_t)count,
                          (uint16_t)figure->appearance.fallen};
        for (uint32_t k = 0; count > 1 && k < count; k++)
            ((wits_vec3 *)sensing->points.items)[figure->first_point + k] =
                k == 0 ? mark->point : wt_point_of(&body, wt_pose_of(&body), figure->appearance.stretch, k);
    }
}

void wt_figures_index(wt_sim *sim)
{
    wt_sensing *sensing = sim->sensing;
    for (uint32_t i = wt_next_body(sim, 0); i != WT_NONE; i = wt_next_body(sim, i + 1)) {
        const uint32_t archetype = sim->slots[i].archetype;
        if (sensing->watched[archetype])
            wt_throng_add(&sensing->camps[sensing->campings[archetype].own], wt_mark_at(sim, i)->point, i);
    }
    for (int i = 0; i < WT_CAMPS; i++)
        if (sensing->camps[i].count > 0)
            wt_throng_build(&sensing->camps[i]);
    sensing->gathered = true;
}
