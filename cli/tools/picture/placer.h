/* Finds room on the map for labels, so that they cover neither each other nor, if it can be helped, the tracks. */
#ifndef CLI_TOOLS_PICTURE_PLACER_H
#define CLI_TOOLS_PICTURE_PLACER_H

#include "cli/tools/picture/canvas.h"

typedef struct cli_placer {
    cli_area area;
    int columns, rows;
    uint8_t *costs; /* to be freed with free() */
} cli_placer;

/* False means out of memory. */
bool cli_placer_create(cli_placer *placer, cli_area area);

/* Notes a line that labels should avoid, and a box that they must. */
void cli_placer_avoid(cli_placer *placer, cli_xy from, cli_xy to);
void cli_placer_reserve(cli_placer *placer, cli_xy centre, cli_xy half_size);

/* Reserves a box at most `reach` pixels from `anchor`, as near as is clear. False if there is no room. */
bool cli_placer_find(cli_placer *placer, cli_xy anchor, cli_xy half_size, int reach, cli_xy *centre);

#endif
