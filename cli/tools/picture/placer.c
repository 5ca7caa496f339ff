#include "cli/tools/picture/placer.h"

#include <math.h>
#include <stdlib.h>

enum {
    CELL = 3, /* pixels */
    AVOIDED = 1,
    RESERVED = 2,
    DIRECTIONS = 16
};

bool cli_placer_create(cli_placer *placer, cli_area area)
{
    *placer = (cli_placer){area, (area.right - area.left) / CELL + 1, (area.bottom - area.top) / CELL + 1};
    placer->costs = calloc(placer->columns, placer->rows);
    return placer->costs != NULL;
}

static cli_area cells_of(const cli_placer *placer, cli_xy centre, cli_xy half)
{
    float x = centre.x - (float)placer->area.left, y = centre.y - (float)placer->area.top;
    return (cli_area){cli_floor_within((x - half.x) / CELL, 0, placer->columns),
                      cli_floor_within((y - half.y) / CELL, 0, placer->rows),
                      cli_floor_within((x + half.x) / CELL + 1, 0, placer->columns),
                      cli_floor_within((y + half.y) / CELL + 1, 0, placer->rows)};
}

static void flag(cli_placer *placer, cli_xy centre, cli_xy half, uint8_t cost)
{
    cli_area cells = cells_of(placer, centre, half);
    for (int y = cells.top; y < cells.bottom; y++)
        for (int x = cells.left; x < cells.right; x++)
            placer->costs[y * placer->columns + x] |= cost;
}

void cli_placer_avoid(cli_placer *placer, cli_xy from, cli_xy to)
{
    int steps = cli_floor_within(cli_xy_distance(from, to) / CELL, 1, placer->columns + placer->rows);
    for (int i = 0; i <= steps; i++)
        flag(placer, cli_xy_between(from, to, (float)i / (float)steps), (cli_xy){2, 2}, AVOIDED);
}

void cli_placer_reserve(cli_placer *placer, cli_xy centre, cli_xy half_size)
{
    flag(placer, centre, half_size, RESERVED);
}

/* In pixels of extra distance that would be worth going to avoid it. */
static float cost_of(const cli_placer *placer, cli_xy centre, cli_xy half)
{
    const cli_area area = placer->area;
    if (!(centre.x - half.x > (float)area.left && centre.x + half.x < (float)area.right &&
          centre.y - half.y > (float)area.top && centre.y + half.y < (float)area.bottom))
        return INFINITY;
    cli_area cells = cells_of(placer, centre, half);
    float cost = 0;
    for (int y = cells.top; y < cells.bottom; y++)
        for (int x = cells.left; x < cells.right; x++) {
            uint8_t flags = placer->costs[y * placer->columns + x];
            if (flags & RESERVED)
                return INFINITY;
            cost += flags ? 3 : 0;
        }
    return cost;
}

bool cli_placer_find(cli_placer *placer, cli_xy anchor, cli_xy half_size, int reach, cli_xy *centre)
{
    float best = INFINITY;
    for (int gap = 7; gap <= reach && (float)gap < best; gap += 5)
        for (int i = 0; i < DIRECTIONS; i++) {
            float angle = (float)(i * 2 * M_PI / DIRECTIONS), x = sinf(angle), y = -cosf(angle);
            float out = (float)gap + fminf(half_size.x / (fabsf(x) + 1e-6f), half_size.y / (fabsf(y) + 1e-6f));
            cli_xy place = {anchor.x + x * out, anchor.y + y * out};
            float cost = (float)gap + cost_of(placer, place, half_size);
            if (cost < best) {
                best = cost;
                *centre = place;
            }
        }
    if (isfinite(best))
        cli_placer_reserve(placer, *centre, half_size);
    return isfinite(best);
}
