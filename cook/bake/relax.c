#include "bake/relax.h"

#include "nav/plane.h"

/* Whether the quadrilateral a, d, b, c is better cut from c to d than from a to b. */
static bool should_flip(wt_xz a, wt_xz b, wt_xz c, wt_xz d)
{
    if (wt_xz_side(c, a, d) >= 0 || wt_xz_side(d, b, c) >= 0)
        return false;
    /* The sine of the sum of the angles at c and d, times the four sides. */
    double sine = -wt_xz_side(c, a, b) * wt_xz_dot(wt_xz_sub(a, d), wt_xz_sub(b, d)) -
                  wt_xz_side(d, b, a) * wt_xz_dot(wt_xz_sub(a, c), wt_xz_sub(b, c));
    double sides = wt_xz_square(a, c) * wt_xz_square(b, c) * wt_xz_square(a, d) * wt_xz_square(b, d);
    return sine < -1e-6 * sqrt(sides);
}

static bool flip_pair(const wits_vec3 *points, uint8_t *one, uint8_t *other)
{
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++) {
            if (one[i] != other[(k + 1) % 3] || one[(i + 1) % 3] != other[k])
                continue;
            uint8_t c = one[(i + 2) % 3], d = other[(k + 2) % 3];
            if (!should_flip(wt_xz_of(points[one[i]]), wt_xz_of(points[other[k]]), wt_xz_of(points[c]),
                             wt_xz_of(points[d])))
                return false;
            one[(i + 1) % 3] = d;
            other[(k + 1) % 3] = c;
            return true;
        }
    }
    return false;
}

void wt_relax_triangles(const wits_vec3 *points, uint8_t (*triangles)[3], uint32_t count)
{
    bool flipped = true;
    for (uint32_t pass = 0; flipped && pass < 2 * count; pass++) {
        flipped = false;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t k = i + 1; k < count; k++)
                flipped = flip_pair(points, triangles[i], triangles[k]) || flipped;
    }
}
