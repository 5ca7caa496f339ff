/* Taking in what probes have found: the only writer of what an agent knows of others. */
#ifndef WT_SENSE_PERCEIVE_H
#define WT_SENSE_PERCEIVE_H

#include "sense/probe.h"

/* The visit of WT_PHASE_PERCEIVE. */
void wt_perceive(wits_call *call);

/* Ends a look with all of its probes, and returns when the next is due. */
uint64_t wt_conclude(wits_call *call, const wt_probe *const *probes, uint32_t count);

/* For an agent that stops sensing. */
void wt_close_senses(wits_call *call, wits_reason reason);

#endif
