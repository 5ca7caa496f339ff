/* The virtual controller: an agent's only way to act on the game. */
#ifndef WT_MOVE_CONTROLLER_H
#define WT_MOVE_CONTROLLER_H

#include "facts/registry.h"

typedef struct wt_controller {
    uint64_t buttons, pressed, released;
    uint64_t next_burst; /* when the pause after the last burst of shots is over */
    wits_vec3 move, look;
    wits_vec3 gaze; /* where the action that holds the gaze wants to look */
    float speed;
    wits_name last_attack;
    uint32_t padding;
} wt_controller;

extern const wt_vocabulary wt_controller_vocabulary;

void wt_controller_declare(wt_layout *layout, const wt_tables *tables);

static inline wt_controller *wt_controller_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_CONTROLLER);
}

/* All zero for one without a controller. */
wits_input wt_input_of(const wits_call *call);

/* 0 for one that the data lacks. */
uint64_t wt_button_bit(const wits_call *call, wits_name button);

/* For the running action, until it ends. */
wits_status wt_hold_button(wits_call *call, wits_name button);
void wt_gaze_along(wits_call *call, wits_vec3 direction);

/* Turns the agent's claims and its path into this step's input. */
void wt_steer(wits_call *call);

#endif
