/* Aim as input: where to look, and when to press the trigger. */
#ifndef WT_TACTICS_AIM_H
#define WT_TACTICS_AIM_H

#include "facts/memory.h"

/* The archetype that someone was seen to have, or else the agent's own. */
const wt_archetype *wt_build_of(const wits_call *call, const wt_recollection *known);

#endif
