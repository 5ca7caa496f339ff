/* Marching squares, with each crossing of the border found by bisection. */
#include "cli/tools/picture.h"

#include <stdlib.h>

enum {
    CELLS = 160,
    BISECTIONS = 6
};

typedef struct survey {
    cli_region_fn *contains;
    void *context;
    wits_vec3 corner;
    float step;
    bool inside[CELLS + 1][CELLS + 1]; /* the rim stays outside, so that every border closes */
} survey;

static wits_vec3 point_at(const survey *s, float column, float row)
{
    return (wits_vec3){s->corner.x + column * s->step, s->corner.y, s->corner.z + row * s->step};
}

/* Between a node and the next one to the right or below. */
static wits_vec3 crossing(const survey *s, int column, int row, bool down)
{
    float share = 0.5f, stride = 0.25f;
    for (int i = 0;; i++) {
        wits_vec3 point = point_at(s, (float)column + (down ? 0 : share), (float)row + (down ? share : 0));
        if (i == BISECTIONS)
            return point;
        share += s->contains(s->context, point) == s->inside[row][column] ? stride : -stride;
        stride /= 2;
    }
}

/* A cell has none, two or four. `ends` may be NULL, to count them. */
static uint32_t list_crossings(const survey *s, wits_vec3 *ends)
{
    uint32_t count = 0;
    for (int cell = 0; cell < CELLS * CELLS; cell++)
        for (int side = 0; side < 4; side++) {
            const int column = cell % CELLS + (side == 3), row = cell / CELLS + (side == 2);
            const bool down = side % 2;
            if (s->inside[row][column] == s->inside[row + down][column + !down])
                continue;
            if (ends)
                ends[count] = crossing(s, column, row, down);
            count++;
        }
    return count;
}

cli_outline cli_trace_outline(cli_region_fn *contains, void *context, wits_vec3 centre, float reach)
{
    const float half = reach * 1.03f;
    survey s = {contains, context, {centre.x - half, centre.y, centre.z - half}, 2 * half / CELLS};
    for (int row = 1; row < CELLS; row++)
        for (int column = 1; column < CELLS; column++)
            s.inside[row][column] = contains(context, point_at(&s, (float)column, (float)row));
    wits_vec3 *ends = calloc((size_t)list_crossings(&s, NULL) + 1, sizeof *ends);
    return (cli_outline){WITS_NO_INDEX, ends ? list_crossings(&s, ends) : 0, ends};
}
