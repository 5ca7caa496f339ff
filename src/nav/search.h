#ifndef WT_NAV_SEARCH_H
#define WT_NAV_SEARCH_H

#include "wits/nav.h"

/* Grows a search to suit its mesh as that is now, so that beginning it allocates nothing. False when out of memory. */
bool wt_search_fit(wits_search *search);

/* The length, as seen from above, of the path that was found from one of its points on. */
float wt_search_length_from(const wits_search *search, uint32_t point);

#endif
