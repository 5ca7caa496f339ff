/* The watched bodies of one step. Looks read these, which lie close together, and not the bodies' own records. */
#ifndef WT_SENSE_FIGURES_H
#define WT_SENSE_FIGURES_H

#include "sense/body.h"

/* All that a look needs in order to pass a body over. */
typedef struct wt_mark {
    wits_vec3 point; /* its first */
    uint16_t count;  /* of its points */
    uint16_t fallen;
} wt_mark;

typedef struct wt_figure {
    wt_report report;
    wt_appearance appearance;
    uint32_t first_point; /* if it has several */
} wt_figure;

/* These three go in order. The second is for a range of slots, and threads may do different ones at once. */
bool wt_figures_reserve(wt_sim *sim);
void wt_figures_gather(const wt_sim *sim, uint32_t from, uint32_t to);
void wt_figures_index(wt_sim *sim);

#endif
