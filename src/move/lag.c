#include "move/lag.h"

#include "core/maths.h"
#include "move/craft.h"
#include "move/motor.h"

#include <string.h>

static const float INSTANT = 1e-4f; /* seconds; more than the rounding of a lag's worth of steps */

void wt_lag_declare(wt_layout *layout, const wt_tables *tables)
{
    (void)tables;
    const wt_archetype *a = layout->archetype;
    if (!layout->at[WT_PART_MOVER] || a->medium != WITS_MEDIUM_LAND || (a->lag == 0 && a->clip == 0))
        return;
    wt_layout_part(layout, WT_PART_LAG, sizeof(wt_lag) / 4);
    wt_layout_field(layout, WT_PART_LAG, "lag", 0, 0, 0, sizeof(wt_lag) / 4);
}

bool wt_lag_sound(wits_call *call)
{
    if (!wt_lags(call))
        return true;
    const wt_lag *lag = wt_lag_of(call);
    bool sound = lag->count <= WT_LAG_SPANS && wt_in_range(lag->look);
    for (const wt_span *span = lag->spans; sound && span < lag->spans + lag->count; span++)
        sound = wt_in_range((wits_vec3){span->x, span->seconds, span->z}) && span->seconds > 0;
    return sound;
}

wt_footing wt_footing_ahead(const wits_call *call)
{
    wt_footing footing = wt_footing_at(call, wt_pose_of(call));
    const wt_mover *mover = wt_mover_of(call);
    if (!wt_lags(call) || footing.pose.frame != mover->frame)
        return footing;
    const wt_lag *lag = wt_lag_of(call);
    wits_pose *pose = &footing.pose;
    for (const wt_span *span = lag->spans; span < lag->spans + lag->count; span++) {
        const wits_vec3 step = {span->x, 0, span->z};
        if (span->x == 0 && span->z == 0)
            continue;
        pose->position = footing.ground ? wt_step_on(footing.ground->mesh, mover->polygon, pose->position, step)
                                        : wt_add(pose->position, step);
        pose->forward = wt_archetype_of(call)->flags & WT_NEVER_STRAFES ? wt_unit(step) : pose->forward;
    }
    return footing;
}

float wt_way_pending(const wits_call *call)
{
    float way = 0;
    for (uint32_t i = 0; wt_lags(call) && i < wt_lag_of(call)->count; i++)
        way += wt_length((wits_vec3){wt_lag_of(call)->spans[i].x, 0, wt_lag_of(call)->spans[i].z});
    return way;
}

/* Seconds from the start of the clip to the middle of this step; 0 if no clip outlasts a step. */
static float into_clip(const wits_call *call)
{
    const wt_clock *clock = &call->sim->clock;
    const uint64_t clip = (uint64_t)(wt_min(wt_archetype_of(call)->clip, 10) * 1e6f);
    return clip > clock->step && clock->step > 0 ? wt_seconds((clock->now + clock->step / 2) % clip) : 0;
}

bool wt_in_mid_clip(const wits_call *call)
{
    return into_clip(call) > 0 && into_clip(call) >= wt_seconds(call->sim->clock.step);
}

float wt_rest_of_clip(const wits_call *call)
{
    const float step = wt_seconds(call->sim->clock.step);
    return into_clip(call) > 0 ? floorf((wt_archetype_of(call)->clip - into_clip(call)) / step) * step : 0;
}

static void drop_span(wt_lag *lag, uint32_t index)
{
    memmove(lag->spans + index, lag->spans + index + 1, (--lag->count - index) * sizeof *lag->spans);
    lag->spans[lag->count] = (wt_span){0};
}

/* The two neighbours that are briefest together become one. */
static void make_room(wt_lag *lag)
{
    wt_span *best = lag->spans;
    for (wt_span *span = best + 1; span + 1 < lag->spans + lag->count; span++)
        best = span[0].seconds + span[1].seconds < best[0].seconds + best[1].seconds ? span : best;
    *best = (wt_span){best[0].x + best[1].x, best[0].z + best[1].z, best[0].seconds + best[1].seconds};
    drop_span(lag, (uint32_t)(best - lag->spans) + 1);
}

void wt_send_late(wits_call *call, wits_vec3 velocity)
{
    wt_lag *lag = wt_lag_of(call);
    const float seconds = wt_seconds(call->sim->clock.step);
    if (lag->count == WT_LAG_SPANS)
        make_room(lag);
    lag->spans[lag->count++] = (wt_span){velocity.x * seconds, velocity.z * seconds, seconds};
    float done = -wt_archetype_of(call)->lag;
    for (uint32_t i = 0; i < lag->count; i++)
        done += lag->spans[i].seconds;
    while (lag->count > 0 && lag->spans->seconds <= done + INSTANT) {
        done -= lag->spans->seconds;
        drop_span(lag, 0);
    }
    if (lag->count > 0 && done > INSTANT) {
        const float kept = 1 - done / lag->spans->seconds;
        *lag->spans = (wt_span){lag->spans->x * kept, lag->spans->z * kept, lag->spans->seconds * kept};
    }
    if (wt_way_pending(call) > 0)
        wt_wake_by(call, WT_NOW);
}
