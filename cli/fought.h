/* Records the spots that are chosen in a run and the hits that land, for its picture. */
#ifndef CLI_FOUGHT_H
#define CLI_FOUGHT_H

#include "cli/tools/picture.h"
#include "sandbox/sandbox.h"

typedef struct cli_fought cli_fought;

/* NULL when out of memory. */
cli_fought *cli_fought_create(void);
void cli_fought_destroy(cli_fought *fought);

/* Takes in the last tick. */
void cli_fought_follow(cli_fought *f, const sandbox *game);

/* Whether anyone has taken cover, or a member of an encounter has hit someone. */
bool cli_is_firefight(const cli_fought *f);

/* Lends the spots to a picture, and in a firefight the covers and the hits. */
void cli_fought_finish(const cli_fought *f, cli_picture *picture);

#endif
