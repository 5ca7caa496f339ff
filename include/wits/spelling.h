/* Finding the name that someone meant to type. Part of the cook library, for tools that check names of their own. */
#ifndef WITS_SPELLING_H
#define WITS_SPELLING_H

#include "wits/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Set `typed` and zero the rest, offer each valid name, and read `best`, which stays NULL if none is near. */
typedef struct wits_nearest {
    const char *typed;
    const char *best;
    size_t distance; /* letters added, dropped, changed or swapped */
} wits_nearest;

void wits_nearest_offer(wits_nearest *nearest, const char *name);

#ifdef __cplusplus
}
#endif
#endif
