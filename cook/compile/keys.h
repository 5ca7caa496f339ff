/* The keys of the data format. These tables drive both the checks and the reference page. */
#ifndef WT_COOK_COMPILE_KEYS_H
#define WT_COOK_COMPILE_KEYS_H

#include "wits/schema.h"

extern const wits_schema wt_top_keys[];

/* The long forms of declarations, and of a route's point. */
extern const wits_schema wt_value_keys[];
extern const wits_schema wt_fact_keys[];
extern const wits_schema wt_waypoint_keys[];

#endif
