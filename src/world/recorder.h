/* What a world tells its recorder. Each of these does nothing while there is none. */
#ifndef WT_WORLD_RECORDER_H
#define WT_WORLD_RECORDER_H

#include "world/commands.h"

/* After it has run. A step is recorded at its end, by the second. */
void wt_record_command(wits_world *world, const wt_command *command, wits_result result);
void wt_record_step(wits_world *world);

/* After the state, and perhaps the pack, has been replaced. */
void wt_record_state(wits_world *world, bool with_pack);

void wt_record_binding(wits_world *world, const wt_binding *binding);

/* Callbacks that note the answers of the game's own. */
wt_binding wt_listening_to(const wt_binding *binding);
void wt_listen_to_rays(void *user, struct wits_ray *rays, uint32_t count);

#endif
