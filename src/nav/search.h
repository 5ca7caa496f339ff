#ifndef WT_NAV_SEARCH_H
#define WT_NAV_SEARCH_H

#include "wits/nav.h"

/* Grows a search to suit its mesh as that is now, so that beginning it allocates nothing. False when out of memory. */
bool wt_search_fit(wits_search *search);

/* The length, as seen from above, of the path that was found from one of its points on. */
float wt_search_length_from(const wits_search *search, uint32_t point);

/* A search that is used for floods is used for nothing else, and is grown with this. */
bool wt_search_fit_flood(wits_search *search);

/* Starts a flood, which answers for any number of goals and spreads only as far as they need. */
void wt_search_flood(wits_search *search, wits_vec3 from);

/* The cost of the shortest path, or WITS_AUTO if there is none within `most`. It adds to `*work`. */
float wt_search_flood_to(wits_search *search, wits_vec3 to, float most, uint32_t *work);

#endif
