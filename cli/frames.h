/* What a trace holds for drawing; docs/commands.md has the format. These return NULL when out of memory. */
#ifndef CLI_FRAMES_H
#define CLI_FRAMES_H

#include "cli/cli.h"
#include "sandbox/sandbox.h"

/* The level, a navmesh and the board. */
json_t *cli_stage_json(const sandbox *game);

/* Everyone as they are now, with what they know and hold. */
json_t *cli_frame_json(const sandbox *game);

/* An entity's name in the trace, or null for none. */
json_t *cli_entity_json(const sandbox *game, wits_entity entity);

#endif
