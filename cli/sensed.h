/* Records what the senses do in a run, for its picture. */
#ifndef CLI_SENSED_H
#define CLI_SENSED_H

#include "cli/tools/picture.h"
#include "sandbox/sandbox.h"

typedef struct cli_sensed cli_sensed;

/* Turns on the world's trace, which is what keeps the rays. NULL when out of memory. */
cli_sensed *cli_sensed_create(const sandbox *game);
void cli_sensed_destroy(cli_sensed *sensed);

/* Takes in the last tick. */
void cli_sensed_follow(cli_sensed *sensed, const sandbox *game);

/* Adds how things stand at the end, and lends it all to a picture. */
void cli_sensed_finish(cli_sensed *sensed, const sandbox *game, cli_picture *picture);

#endif
