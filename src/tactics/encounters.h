/* Encounters: spaces whose members tell one another, after a delay, of the hostiles that they see and where they are.
 */
#ifndef WT_TACTICS_ENCOUNTERS_H
#define WT_TACTICS_ENCOUNTERS_H

#include "sense/body.h"
#include "sense/scenery.h"
#include "tactics/station.h"

typedef struct wt_message {
    wits_handle encounter;
    wits_entity from;
    uint64_t due;
    wt_report report;
    uint32_t fallen, padding;
} wt_message;

/* NULL if the agent is in none that is active. */
const wt_fixture *wt_encounter_of(const wits_call *call);

/* Lets the agents whose time has come join encounters and post their messages. */
bool wt_encounters_post(wt_sim *sim, const uint32_t *due, uint32_t count);

/* In the agent's own visit. */
void wt_encounters_brief(wits_call *call);

#endif
