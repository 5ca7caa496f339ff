/* The keys of the data format. These tables drive both the checks and the reference page. */
#ifndef WT_COOK_COMPILE_KEYS_H
#define WT_COOK_COMPILE_KEYS_H

#include "wits/schema.h"

#define WT_REQUIRED .flags = WITS_SCHEMA_REQUIRED

/* clang-format off */
#define WT_FIXTURE_KEYS \
    {"name", WITS_FORM_NAME, "For the game to find it by, and for the trace."}, \
    {"active", WITS_FORM_BOOL, "Whether it starts switched on; default true."}
#define WT_CORNER_KEYS \
    {"from", WITS_FORM_POINT, "One corner of a box."}, \
    {"to", WITS_FORM_POINT, "The opposite corner."}, \
    {"turn", WITS_FORM_NUMBER, "Degrees about the box's upright axis.", .low = -360, .high = 360}
#define WT_COLUMN_KEYS \
    WT_CORNER_KEYS, \
    {"at", WITS_FORM_POINT, "Or else the middle of an upright cylinder, which is as tall as it is wide."}, \
    {"radius", WITS_FORM_NUMBER, "Of that cylinder.", .low = 0.001, .high = 1e5}
#define WT_REGION_KEYS \
    WT_CORNER_KEYS, \
    {"at", WITS_FORM_POINT, "Or else the middle of a sphere."}, \
    {"radius", WITS_FORM_NUMBER, "Of that sphere.", .low = 0.001, .high = 1e5}
/* clang-format on */

extern const wits_schema wt_top_keys[];

/* The long forms of declarations, and of a route's point. */
extern const wits_schema wt_value_keys[];
extern const wits_schema wt_fact_keys[];
extern const wits_schema wt_waypoint_keys[];

/* Parts of wt_top_keys. */
extern const wits_schema wt_sense_keys[], wt_stance_keys[], wt_awareness_keys[], wt_targeting_keys[],
    wt_material_keys[], wt_stimulus_keys[], wt_modifier_keys[];
extern const wits_schema wt_occluder_keys[], wt_light_keys[], wt_shade_keys[], wt_mirror_keys[], wt_room_keys[],
    wt_portal_keys[], wt_noise_keys[];
extern const wits_schema wt_move_keys[], wt_obstacle_keys[], wt_area_keys[], wt_link_keys[], wt_deck_keys[];
extern const wits_schema wt_tactics_keys[], wt_board_keys[], wt_task_keys[], wt_relation_keys[];

extern const wits_schema wt_token_keys[], wt_query_keys[], wt_object_keys[], wt_bark_keys[], wt_aim_keys[],
    wt_placed_object_keys[], wt_encounter_keys[], wt_token_use_keys[], wt_attack_keys[];

extern const wits_schema wt_group_keys[], wt_viewer_keys[], wt_presence_keys[], wt_population_keys[];

/* The long forms of nodes, and their parts. */
extern const wits_schema wt_utility_keys[], wt_option_keys[], wt_consideration_keys[], wt_plan_keys[];

#endif
