#include "import/import.h"

#include "core/maths.h"

wt_placement wt_placement_of_file(wits_axis up, double unit)
{
    if (unit == 0)
        unit = 1;
    if (up == WITS_AXIS_Z)
        return (wt_placement){{{unit, 0, 0, 0}, {0, 0, unit, 0}, {0, -unit, 0, 0}}};
    return (wt_placement){{{unit, 0, 0, 0}, {0, unit, 0, 0}, {0, 0, unit, 0}}};
}

wt_placement wt_placement_join(const wt_placement *outer, const wt_placement *inner)
{
    wt_placement joined = {{{0}}};
    for (int row = 0; row < 3; row++) {
        joined.rows[row][3] = outer->rows[row][3];
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 3; k++)
                joined.rows[row][column] += outer->rows[row][k] * inner->rows[k][column];
    }
    return joined;
}

bool wt_placement_mirrors(const wt_placement *placement)
{
    const double *a = placement->rows[0], *b = placement->rows[1], *c = placement->rows[2];
    double determinant = 0;
    for (int i = 0; i < 3; i++)
        determinant += a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]);
    return determinant < 0;
}

bool wt_placement_apply(const wt_placement *placement, const double point[3], wits_vec3 *placed)
{
    double out[3];
    for (int i = 0; i < 3; i++) {
        const double *row = placement->rows[i];
        out[i] = row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
        if (!(fabs(out[i]) <= WT_MAX_COORDINATE))
            return false;
    }
    *placed = (wits_vec3){(float)out[0], (float)out[1], (float)out[2]};
    return true;
}
