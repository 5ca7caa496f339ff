/* Bodies that answer late, or only between clips. The agent keeps the input that its body has yet to act on, and steers
 * from where that will take it. All whose clips are of one length choose in the same step, so that two can still share
 * the gap between them. */
#ifndef WT_MOVE_LAG_H
#define WT_MOVE_LAG_H

#include "move/mover.h"

enum {
    WT_LAG_SPANS = 12
};

typedef struct wt_span {
    float x, z; /* metres, in the mover's frame */
    float seconds;
} wt_span;

typedef struct wt_lag {
    wt_span spans[WT_LAG_SPANS]; /* oldest first */
    uint32_t count;
    wits_vec3 look; /* for the rest of the clip, in world space */
} wt_lag;

void wt_lag_declare(wt_layout *layout, const wt_tables *tables);
bool wt_lag_sound(wits_call *call);

static inline bool wt_lags(const wits_call *call)
{
    return wt_has_part(call, WT_PART_LAG);
}

static inline wt_lag *wt_lag_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_LAG);
}

/* Where the body will be when this step's input reaches it. */
wt_footing wt_footing_ahead(const wits_call *call);

/* The metres that it will go until then. */
float wt_way_pending(const wits_call *call);

/* Whether this step's input has to be the same as the last. */
bool wt_in_mid_clip(const wits_call *call);

/* Seconds after this step until it can next choose. */
float wt_rest_of_clip(const wits_call *call);

/* Notes this step's velocity, and keeps the agent awake until its body has come to rest. */
void wt_send_late(wits_call *call, wits_vec3 velocity);

#endif
