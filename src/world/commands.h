/* Every call that changes the simulation is one of these commands and passes through wt_command_run, so that the calls
 * of a game can be checked, and recorded, in one place. */
#ifndef WT_WORLD_COMMANDS_H
#define WT_WORLD_COMMANDS_H

#include "wits/movement.h"
#include "world/world.h"

/* X(name, whether it is about an entity, whether it may make events). Recordings go by this order. */
#define WT_COMMANDS(X)                                                                                                 \
    X(step, false, false)                                                                                              \
    X(spawn, false, false)                                                                                             \
    X(spawn_cast, false, false)                                                                                        \
    X(despawn, true, true)                                                                                             \
    X(set_asleep, true, true)                                                                                          \
    X(restart, true, true)                                                                                             \
    X(set_rank, true, false)                                                                                           \
    X(set_archetype, true, true)                                                                                       \
    X(set_pose, true, false)                                                                                           \
    X(shift_origin, false, false)                                                                                      \
    X(set_frame, false, false)                                                                                         \
    X(set_value, true, false)                                                                                          \
    X(send_event, true, false)                                                                                         \
    X(finish_action, true, false)                                                                                      \
    X(set_bone, true, false)                                                                                           \
    X(add_fixture, false, false)                                                                                       \
    X(set_fixture, false, false)                                                                                       \
    X(switch_fixture, false, false)                                                                                    \
    X(emit, false, false)                                                                                              \
    X(add_modifier, false, false)                                                                                      \
    X(remove, false, false)                                                                                            \
    X(answer_ray, false, false)                                                                                        \
    X(set_points, true, false)                                                                                         \
    X(prompt, true, false)                                                                                             \
    X(set_terrain, false, false)                                                                                       \
    X(add_tile, false, false)                                                                                          \
    X(set_tilemap, false, false)                                                                                       \
    X(fill_tilemap, false, false)                                                                                      \
    X(attach_chunk, false, false)                                                                                      \
    X(detach_chunk, false, false)                                                                                      \
    X(move_bodies, false, false)                                                                                       \
    X(set_water_level, false, false)                                                                                   \
    X(set_route, false, false)                                                                                         \
    X(set_token_limit, false, false)                                                                                   \
    X(join, true, true)                                                                                                \
    X(answer_for_body, true, true)                                                                                     \
    X(populate, false, false)                                                                                          \
    X(push_scene, true, false)                                                                                         \
    X(cancel_scene, true, true)                                                                                        \
    X(set_possessed, true, true)                                                                                       \
    X(plant_memory, true, true)                                                                                        \
    X(erase_memory, true, true)                                                                                        \
    X(set_hour, false, false)                                                                                          \
    X(bring_back, false, false)

#define WT_COMMAND_ID(name, about_entity, makes_events) WT_COMMAND_##name,
typedef enum wt_command_kind {
    WT_COMMANDS(WT_COMMAND_ID) WT_COMMAND_COUNT
} wt_command_kind;

typedef struct wt_command {
    wt_command_kind kind;
    wits_entity entity; /* a spawn sets it */
    const char *name;
    const wits_value *value;
    const wits_pose *pose; /* the up of a frame or a bone is passed as the velocity */
    const void *def;       /* a fixture, a stimulus, a tile or `number` entities */
    void *results;         /* may be NULL */
    wits_handle handle;    /* an addition sets it */
    double seconds;
    uint32_t number;
    bool flag;
    wits_entity other; /* a group, or whom a memory is of */
    size_t size;       /* of the bytes at `def` */
} wt_command;

/* `call` is open on the command's entity, if it is about one. */
typedef wits_result wt_command_fn(wits_world *world, wt_command *command, wits_call *call);

#define WT_COMMAND_DECLARATION(name, about_entity, makes_events) wt_command_fn wt_command_##name;
WT_COMMANDS(WT_COMMAND_DECLARATION)

wits_result wt_command_run(wits_world *world, wt_command *command);

/* Reports a name that the data does not have. */
wits_result wt_unknown_name(wits_world *world, const char *what, const char *name);

/* `who` gives its rank and its place in the cast. */
wits_result wt_add_entity(wits_world *world, uint32_t archetype, const wt_agent *who, const wits_pose *given,
                          wits_entity *entity);

/* Makes the root if the pack has groups and there is none yet. */
wits_result wt_ensure_root(wits_world *world);

/* With a group of 0, under the root. */
wits_result wt_admit_to_group(wits_world *world, uint32_t index, wits_entity group);

/* These check a definition from the game, and give it in full. Places are from `origin`. */
wits_result wt_accept_tile(wits_world *world, const wits_tile *given, wits_tile *tile);
wits_result wt_accept_fixture(wits_world *world, const wits_fixture *given, wits_vec3 origin, wt_fixture *fixture);
wits_result wt_accept_route(wits_world *world, const wits_route *given, wits_vec3 origin, wits_route *route);

/* Checks a pose from the game, and gives it a unit forward. */
wits_result wt_accept_pose(wits_world *world, const wits_pose *given, wits_pose *pose);

#endif
