/* Barks: what an agent calls out. Among friends within earshot, one speaks at a time and none repeats another. */
#ifndef WT_TACTICS_BARKS_H
#define WT_TACTICS_BARKS_H

#include "tactics/station.h"

typedef struct wt_utterance {
    wits_entity speaker;
    uint64_t ends, cools;
    wits_vec3 position;
    wits_name bark, faction;
    float priority;
} wt_utterance;

/* The action. */
wits_status wt_bark_start(void *user, wits_call *call);

/* Decides the barks of the agents that are due, the most urgent first. */
bool wt_barks_award(wt_sim *sim, const uint32_t *due, uint32_t count);

/* In the agent's own visit. */
void wt_barks_report(wits_call *call);

#endif
