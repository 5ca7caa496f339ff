/* Directing agents from the game: scenes, possession, memories, and the time of day. docs/scenes.md explains them. */
#ifndef WITS_SCENES_H
#define WITS_SCENES_H

#include "wits/events.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wits_scene_def {
    uint32_t size;     /* set by the defaults call */
    float priority;    /* the highest plays, and of equals the oldest; default 0 */
    const char *scene; /* one of the archetype's `scenes` */
    wits_entity who;
    wits_place at; /* by default nowhere, which means wherever `who` is */
    float number;
    wits_name name;
} wits_scene_def;

void wits_scene_defaults(wits_scene_def *def, size_t size);

/* Queues a scene, which plays in place of the brain, and returns its ticket; 0 on failure. An agent holds up to four.
 * Every ticket gets exactly one WITS_EVENT_SCENE_ENDED. */
uint32_t wits_push_scene(wits_world *world, wits_entity entity, const wits_scene_def *def);

/* With a ticket of 0, all of them. WITS_ERROR_GONE means that it has ended already. */
wits_result wits_cancel_scene(wits_world *world, wits_entity entity, uint32_t ticket);

/* Whether a scene is playing or waiting to. */
bool wits_has_scene(const wits_world *world, wits_entity entity, uint32_t ticket);

/* A possessed agent senses and remembers, but its brain is stopped and its input is zero, so that the game can move it
 * or hold it still. Others make way for it as for a player. Its brain starts afresh when it is released. */
wits_result wits_set_possessed(wits_world *world, wits_entity entity, bool possessed);

/* Makes an agent or a group know of another, as if it had just been told. A NULL place is where that one is. */
wits_result wits_plant_memory(wits_world *world, wits_entity observer, wits_entity other, const wits_place *place);

/* Makes it forget another; or with 0 everyone, along with its clue and its dangers, so that it is unaware. */
wits_result wits_erase_memory(wits_world *world, wits_entity observer, wits_entity other);

/* Sets the clock that `hour` and `schedule` read, from 0 up to 24, and the seconds that a day lasts. With 0 seconds it
 * stands still, for a game that sets it by its own. */
wits_result wits_set_hour(wits_world *world, float hour, float day_seconds);
float wits_get_hour(const wits_world *world);

#ifdef __cplusplus
}
#endif
#endif
