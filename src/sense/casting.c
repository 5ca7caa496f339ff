#include "sense/casting.h"

#include "nav/terrain.h"
#include "sense/level.h"
#include "sense/occlusion.h"
#include "sense/sensing.h"

enum {
    MANY_LOOKS = 256
};

void wt_cast_ray(const wt_sim *sim, wits_ray *ray)
{
    wits_hit hit;
    ray->fraction = wits_geometry_cast(sim->sensing->terrain.geometry, ray->from, ray->to, &hit)
                        ? wt_min(hit.fraction, 0.99999f)
                        : 1;
    if (wt_tilemap_of(sim))
        ray->fraction = wt_min(ray->fraction, wt_tilemap_cast(sim, ray->from, ray->to, wt_blocking_for(ray->purpose)));
    if (ray->fraction == 1 && wt_board_hides(sim, ray->from, ray->to))
        ray->fraction = 0.5f;
    ray->answered = true;
}

/* The rays that the probes already listed leave over, or 0 if any of them is from an earlier step. */
static uint32_t spare_rays(const wt_sim *sim)
{
    const wt_list *listed = &sim->lists[WT_LIST_PROBES];
    uint32_t spare = sim->sensing->rays.budget;
    for (uint32_t i = 0; i < listed->count && spare > 0; i++) {
        const wt_probe *probe = wt_list_at(listed, i);
        spare = probe->asked_at == sim->clock.now ? spare - wt_probe_is_open(probe) : 0;
    }
    return spare;
}

void wt_allow_prompt_rays(const wt_sim *sim, wt_lane *lanes, uint32_t lane_count, uint32_t looks)
{
    const wt_rays *r = &sim->sensing->rays;
    /* Otherwise only the very same rays could share an answer, and finding those among many costs more than it saves.
     */
    const bool needs_rounds = r->sharing > 0 || r->lifetime > 0 || r->deferred || r->cast;
    const uint32_t spare = needs_rounds || looks < MANY_LOOKS ? 0 : spare_rays(sim);
    for (uint32_t i = 0; i < lane_count; i++)
        lanes[i].allowance = wt_share_start(spare, i + 1, lane_count) - wt_share_start(spare, i, lane_count);
}

void wt_answer_promptly(const wits_call *call, wt_probe *probes, uint32_t count)
{
    wt_lane *lane = call->lane;
    const uint32_t most = lane->allowance < WT_MOST_PROMPT_RAYS ? lane->allowance : WT_MOST_PROMPT_RAYS;
    uint32_t rays = 0;
    for (wt_probe *probe = probes; probe < probes + count; probe++)
        for (; rays < most && wt_probe_is_open(probe); rays++) {
            wits_ray ray = wt_probe_ray(probe);
            wt_cast_ray(call->sim, &ray);
            const wits_sight_line line = wt_follow_ray(call->sim, &ray, &lane->counts.mesh_tests);
            wt_probe_answer(call->sim, probe, &line);
            if (wt_tracing(call) != WITS_TRACE_OFF)
                *(wits_sight_line *)wt_list_at(&lane->lines, lane->lines.count++) = line;
        }
    lane->allowance -= rays;
    lane->counts.rays += rays;
}
