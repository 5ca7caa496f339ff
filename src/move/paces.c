#include "move/paces.h"

#include "core/maths.h"

#include <string.h>

wt_pace wt_pace_at(const wits_call *call, uint32_t index)
{
    const wt_setting *setting = &call->sim->tables.settings[wt_archetype_of(call)->paces.first + index];
    float speed;
    memcpy(&speed, setting->value, sizeof speed);
    return (wt_pace){setting->name, speed >= 0.01f ? wt_min(speed, 1e4f) : 0.01f};
}

wt_pace wt_nearest_pace(const wits_call *call, float speed)
{
    wt_pace best = {0};
    for (uint32_t i = 0; i < wt_archetype_of(call)->paces.count; i++) {
        const wt_pace pace = wt_pace_at(call, i);
        best = i == 0 || fabsf(pace.speed - speed) < fabsf(best.speed - speed) ? pace : best;
    }
    return best;
}

float wt_speed_within(const wits_call *call, float most)
{
    if (!(wt_archetype_of(call)->flags & WT_FIXED_SPEEDS))
        return most;
    float best = wt_nearest_pace(call, 0).speed;
    for (uint32_t i = 0; i < wt_archetype_of(call)->paces.count; i++) {
        const float speed = wt_pace_at(call, i).speed;
        best = speed <= most * 1.02f ? wt_max(best, speed) : best;
    }
    return best;
}

float wt_least_stride(const wits_call *call)
{
    return wt_speed_within(call, 0) * wt_max(wt_archetype_of(call)->clip, wt_seconds(call->sim->clock.step));
}
