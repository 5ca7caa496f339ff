/* An archetype's gaits, which are named speeds. */
#ifndef WT_MOVE_PACES_H
#define WT_MOVE_PACES_H

#include "facts/expression.h"

typedef struct wt_pace {
    wits_name name;
    float speed;
} wt_pace;

wt_pace wt_pace_at(const wits_call *call, uint32_t index);

/* Zero if it has no gaits. */
wt_pace wt_nearest_pace(const wits_call *call, float speed);

/* For a body with `fixed_speeds`: that of its fastest gait within `most`, or else of its slowest. For others, `most`.
 */
float wt_speed_within(const wits_call *call, float most);

/* The shortest way that it can go at a time. */
float wt_least_stride(const wits_call *call);

/* A walker's, or 0 for any. One with fixed speeds goes from gait to gait at once. */
static inline float wt_acceleration(wits_call *call)
{
    return wt_archetype_of(call)->flags & WT_FIXED_SPEEDS ? 0 : wt_trait(call, WT_AMOUNT_acceleration);
}

#endif
