/* Casting a probe's rays at the world's own level. */
#ifndef WT_SENSE_CASTING_H
#define WT_SENSE_CASTING_H

#include "sense/probe.h"

enum {
    WT_MOST_PROMPT_RAYS = 64 /* in one look */
};

void wt_cast_ray(const wt_sim *sim, wits_ray *ray);

/* When many look at once and nobody is waiting for rays, each look casts its own, which spares storing its probes and
 * visiting it again. This deals the step's budget out to the lanes for that, or gives them none. */
void wt_allow_prompt_rays(const wt_sim *sim, wt_lane *lanes, uint32_t lane_count, uint32_t looks);

/* Answers what the lane's allowance will pay for. If the agent is traced, the lane must have room for
 * WT_MOST_PROMPT_RAYS lines. */
void wt_answer_promptly(const wits_call *call, wt_probe *probes, uint32_t count);

#endif
