/* Records a run, and draws it as one picture. */
#ifndef CLI_FILM_H
#define CLI_FILM_H

#include "cli/story.h"

typedef struct cli_film cli_film;

/* For a run of so many more ticks. NULL when out of memory. */
cli_film *cli_film_create(const sandbox *game, uint64_t ticks);
void cli_film_destroy(cli_film *film);

/* Takes in the last tick. */
void cli_film_follow(cli_film *film, const sandbox *game);

bool cli_film_write(cli_film *film, const sandbox *game, const cli_story *story, const char *title, const char *path,
                    wits_error *error);

#endif
