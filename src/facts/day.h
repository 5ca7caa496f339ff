/* The time of day. */
#ifndef WT_FACTS_DAY_H
#define WT_FACTS_DAY_H

#include "facts/registry.h"

/* The one record of WT_LIST_DAY, once the game has set the clock. Until then the pack's counts from the start. */
typedef struct wt_day_setting {
    uint64_t at;
    wt_day day;
} wt_day_setting;

extern const wt_vocabulary wt_day_vocabulary;

float wt_hour(const wt_sim *sim);

#endif
