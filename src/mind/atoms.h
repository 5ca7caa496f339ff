/* A planner's state: ground facts such as (road camp bridge), indexed by each argument, with a trail to undo changes.
 * Facts are made and unmade last in, first out, so the order in which they are found depends only on the present path.
 */
#ifndef WT_MIND_ATOMS_H
#define WT_MIND_ATOMS_H

#include "core/format.h"

typedef struct wt_bucket {
    uint32_t first, count;
} wt_bucket;

/* A word and what it was; or, without a word, the fact that was made. */
typedef struct wt_undo {
    uint32_t *word;
    uint32_t old;
} wt_undo;

typedef struct wt_atoms {
    uint32_t *words;
    wt_bucket *buckets;
    wt_undo *trail;
    uint32_t room, bucket_mask, trail_room; /* room is under 2^27 */
    uint32_t top, trail_top;
    uint64_t hash; /* of what is true */
} wt_atoms;

/* Stands for any value in a pattern. */
#define WT_ANY_VALUE WT_NONE

void wt_atoms_clear(wt_atoms *atoms);

bool wt_atoms_hold(const wt_atoms *atoms, uint32_t relation, const uint32_t *values, uint32_t arity);

/* These are false when out of room. */
bool wt_atoms_set(wt_atoms *atoms, uint32_t relation, const uint32_t *values, uint32_t arity, bool truth);

/* Changes a word outside it, such as a number, as part of the state. `which` tells it from other such words. */
bool wt_atoms_write(wt_atoms *atoms, uint32_t *word, uint32_t which, uint32_t value);

/* Does not restore the hash. */
void wt_atoms_undo(wt_atoms *atoms, uint32_t trail_top);

/* A cursor over the facts that may fit a pattern, newest first. */
uint32_t wt_atoms_first(const wt_atoms *atoms, uint32_t relation, const uint32_t *pattern, uint32_t arity);

/* The values of the next true fact that fits, or NULL. */
const uint32_t *wt_atoms_next(const wt_atoms *atoms, uint32_t *cursor, uint32_t relation, const uint32_t *pattern,
                              uint32_t arity);

#endif
