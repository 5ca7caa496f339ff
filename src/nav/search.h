#ifndef WT_NAV_SEARCH_H
#define WT_NAV_SEARCH_H

#include "wits/nav.h"

/* Grows a search to suit its mesh as that is now, so that beginning it allocates nothing. False when out of memory. */
bool wt_search_fit(wits_search *search);

#endif
