/* A world's fixtures and tile map, as a picture shows them. */
#ifndef CLI_PROPS_H
#define CLI_PROPS_H

#include "cli/tools/picture.h"

enum {
    CLI_MOST_PROPS = 1024
};

/* Those that no body or frame carries, in the order of drawing. Returns how many. */
uint32_t cli_list_props(const wits_world *world, cli_prop props[CLI_MOST_PROPS]);

/* All of an archetype's covers, to be freed with free(). NULL when out of memory. */
wits_cover *cli_list_covers(const wits_world *world, const char *archetype, uint32_t *count);

#endif
