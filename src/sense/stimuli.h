/* Things to be sensed. One is dealt out to those in range in the step after it is made; one that lasts is then found
 * by looks, or if it is a sound, dealt out again each second. */
#ifndef WT_SENSE_STIMULI_H
#define WT_SENSE_STIMULI_H

#include "sense/look.h"

/* Sorted by handle, and so by age. */
typedef struct wt_stimulus {
    wits_handle handle;
    uint64_t born;
    uint64_t due; /* when it is next dealt out */
    wits_entity source, target;
    wt_report report; /* whom it gives away or tells of, if anyone */
    wits_place place;
    wits_place told; /* the clue that it passes on, or nowhere */
    wits_name kind;
    wits_name faction; /* of its source */
    float scale;
    uint32_t padding;
} wt_stimulus;

/* `def` has been checked and has a place. 0 when out of memory. */
wits_handle wt_stimulus_add(wt_sim *sim, const wt_stimulus_kind *kind, const wits_stimulus *def);
bool wt_stimulus_remove(wt_sim *sim, wits_handle handle);

/* Empties what is gathered in a step, and makes room for it. */
bool wt_stimuli_reserve(wt_sim *sim);
bool wt_stimuli_settle(wt_sim *sim);

wits_stimulus_info wt_stimulus_info(const wt_sim *sim, const wt_stimulus *stimulus);

/* Makes probes of those that are due, and drops those that are over. */
bool wt_stimuli_deal(wt_sim *sim);

/* Puts those that last where looks can find them. */
void wt_traces_gather(wt_sim *sim);
void wt_look_for_traces(wt_look *look);

/* NULL if the pack has no such kind. */
const wt_stimulus_kind *wt_stimulus_kind_of(const wt_sim *sim, wits_name kind);
bool wt_ignores(const wits_call *call, const wt_stimulus *stimulus, const wt_stimulus_kind *kind);
void wt_probe_stimulus(const wits_call *call, wt_probe *probe, const wt_stimulus *stimulus, uint32_t sensor);

/* For a probe of a stimulus that has got through. `aloud` is whether to make an event of it. */
void wt_take_stimulus(wits_call *call, const wt_probe *probe, bool aloud);

#endif
