/* Assembles an entity's record from the modules' parts. */
#ifndef WT_WORLD_RECORDS_H
#define WT_WORLD_RECORDS_H

#include "core/call.h"

/* Lays out an archetype's records. False when out of memory. */
bool wt_pool_init(wt_sim *sim, uint32_t archetype);

/* NULL if the archetype has no such rank. */
const wt_rank *wt_find_rank(const wt_tables *tables, const wt_archetype *archetype, wits_name name);

/* Gives a record the rank, cast entry and member of `who`, and the values that the data sets for them. */
void wt_dress(const wt_tables *tables, const wt_layout *layout, uint32_t *record, const wt_agent *who,
              bool parameters_only);

/* Fills `baseline`, which has room for a record, with what the data alone would give this one. */
void wt_baseline(const wt_tables *tables, const wt_pool *pool, const uint32_t *record, uint32_t *baseline);

/* Whether a field is carried into new data, or takes its value from that data. */
bool wt_is_carried(const wt_field *field, const uint32_t *record, const uint32_t *baseline);

/* Copies a field of another layout into its match, if that is not NULL. `source` need not be aligned. */
void wt_carry(const wt_field *match, uint32_t *record, const wt_field *field, const void *source);

/* Makes a record that was filled from elsewhere safe to run; false if it cannot be. With `rouse`, every phase that it
 * has a part for will visit it. */
bool wt_settle(wits_call *call, bool rouse);

#endif
