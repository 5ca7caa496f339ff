/* Play in turns, a world's board, and reading plans.
 *
 * An archetype with `turn_based: true` thinks only when asked. No clock is needed; to give cooldowns and memories
 * something to count, call wits_step(world, 1) after each round, so that a second in the data is a round. */
#ifndef WITS_TURNS_H
#define WITS_TURNS_H

#include "wits/board.h"
#include "wits/events.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Starts a unit's turn with so many action points, from which each `cost` in its brain is taken. */
wits_result wits_begin_turn(wits_world *world, wits_entity entity, float points);

/* Changes what is left of them, as when a move is cut short. */
wits_result wits_set_points(wits_world *world, wits_entity entity, float points);

#define WITS_MAX_ARGUMENTS 8

/* One of the game's own actions. */
typedef struct wits_order {
    wits_name action; /* 0 when its turn is over */
    wits_name option; /* the outermost named branch that it is for, or 0 */
    uint32_t ticket;  /* for wits_finish_action, which is needed only to report failure */
    uint32_t reason;  /* why the turn is over: WITS_REASON_CHOICE after `end_turn`, or else WITS_REASON_EMPTY_POOL */
    float points;     /* left after paying for it */
    uint32_t argument_count;
    wits_value arguments[WITS_MAX_ARGUMENTS]; /* in the order of their declaration */
    uint32_t spare[4];
} wits_order;

/* Lets one unit look and decide. This is a step that takes no time, with events and a trace like any other. The order
 * before counts as done unless the game has said otherwise. */
wits_result wits_next_order(wits_world *world, wits_entity entity, wits_order *order);

/* Describes the data's `board` as it is now, for a board of the game's own. `def` must have come from the defaults
 * call, and its cells are valid until the world next changes. WITS_ERROR_NAME if there is none. */
wits_result wits_get_board(const wits_world *world, wits_board_def *def);

/* Changes a cell of that board to one of the data's terrains. */
wits_result wits_set_terrain(wits_world *world, uint32_t cell, const char *terrain, float height);

typedef struct wits_plan_step {
    wits_name task;
    uint32_t node; /* of the `plan`, for wits_pack_node */
    uint32_t done; /* 0 or 1 */
    uint32_t argument_count;
    wits_value arguments[WITS_MAX_ARGUMENTS];
    uint32_t spare[4];
} wits_plan_step;

/* Lists the steps of the plan that an agent began last. False past the last. */
bool wits_get_plan_step(const wits_world *world, wits_entity entity, uint32_t index, wits_plan_step *step);

#ifdef __cplusplus
}
#endif
#endif
