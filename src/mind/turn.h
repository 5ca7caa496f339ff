/* A unit that takes turns: its action points, and the node that spends them. */
#ifndef WT_MIND_TURN_H
#define WT_MIND_TURN_H

#include "facts/registry.h"

typedef struct wt_turn {
    float points;
    uint32_t number;     /* of turns that it has begun */
    uint32_t ended;      /* the number of the last that it chose to end */
    uint32_t decided_at; /* the tick of its last decision */
} wt_turn;

extern const wt_vocabulary wt_turn_vocabulary;

void wt_turn_declare(wt_layout *layout, const wt_tables *tables);
bool wt_turn_sound(wits_call *call);

static inline wt_turn *wt_turn_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_TURN);
}

/* One that takes no turns can afford anything. */
float wt_points_of(const wits_call *call);

/* Before a decision in the next tick: answers what the game has left open, and brings up the events that it has had no
 * decision for. */
void wt_turn_catch_up(wits_call *call);

#endif
