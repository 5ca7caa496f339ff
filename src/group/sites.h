/* Marked sites and regions. Each is cut into plots, and the root keeps a unit on every plot. */
#ifndef WT_GROUP_SITES_H
#define WT_GROUP_SITES_H

#include "group/society.h"

/* Sorted by key, which is the site's name and then the plot's number. */
typedef struct wt_plot {
    uint64_t key;
    wits_entity unit; /* 0 while it is vacant */
    uint64_t ready_at, retry_at;
} wt_plot;

/* Brings the plots into line with the pack, and sets every site's strength to 0. */
bool wt_lay_plots(wt_sim *sim);

/* The first region that holds a point, or 0. */
wits_name wt_region_at(const wt_sim *sim, wits_vec3 point);

/* In WT_WEIGHT_UNIT. These ignore a name that is no site's. */
void wt_add_strength(wt_sim *sim, wits_name site, uint32_t weight);
uint32_t wt_strength_of(const wt_sim *sim, wits_name site);

/* Whether a site stays within its `strength` with one more of an archetype. */
bool wt_region_takes(wt_sim *sim, wits_name site, uint32_t archetype);

/* Gives up its plot, if it has one. */
void wt_vacate(wt_sim *sim, uint32_t unit);

/* Looks at as many plots as the budget allows. */
void wt_tend_sites(wt_sim *sim);

#endif
