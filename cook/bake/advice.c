#include "bake/advice.h"

#include "core/error.h"
#include "core/memory.h"

#include <stdlib.h>

#define CENTIMETRES "set `unit: 0.01` under `level:`, or pass --unit 0.01"
#define Z_UP "set `up: z` under `level:`, or pass --up z (or y, if z is set already)"
#define SMALLER                                                                                                        \
    "give the body a smaller `radius` and `height` (--radius, --height), or, if the level is not in metres, set "      \
    "`unit` under `level:` (--unit)"
#define SIZE "%g by %g m and %g m high"
#define SIZE_OF(survey) rough((survey)->size.x), rough((survey)->size.z), rough((survey)->size.y)

/* Square metres of faces, by how they lie to one axis. */
typedef struct facing {
    double towards, away;
    double square; /* along the axis or at right angles to it, as floors and walls are to the true up */
} facing;

static double rough(float metres)
{
    double parts = metres < 10 ? 1000 : 1;
    return round(metres * parts) / parts;
}

static void add_facing(facing *to, double part, double area)
{
    double cosine = fabs(part) / area;
    if (cosine > 0.7)
        *(part > 0 ? &to->towards : &to->away) += area;
    if (cosine > 0.99 || cosine < 0.05)
        to->square += area;
}

/* Levels are wider than they are high, and floors often have no underside while walls face both ways. */
static bool looks_z_up(wits_vec3 size, facing y, facing z)
{
    if (z.away > z.towards)
        z = (facing){z.away, z.towards, z.square};
    bool one_sided = z.towards > 2 * z.away && z.towards - z.away > 4 * fabs(y.towards - y.away);
    bool thin = size.y > 2 * size.z && size.x > 1.5 * size.z;
    bool squarer = z.square > 1.2 * y.square;
    return z.square >= 0.95 * y.square && z.towards > y.towards && size.y > size.z &&
           (one_sided || squarer || (thin && z.towards > 1.5 * y.towards));
}

static int compare_floats(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

static float median(float *values, uint32_t count)
{
    qsort(values, count, sizeof *values, compare_floats);
    return count > 0 ? values[(count - 1) / 2] : 0;
}

bool wt_survey_level(wt_survey *survey, const wt_bake_plan *plan)
{
    const wits_triangles *triangles = &plan->triangles;
    float *heights = wt_allocate(&plan->heap, triangles->triangle_count, sizeof *heights);
    if (!heights)
        return false;
    *survey = (wt_survey){0};
    facing y = {0}, z = {0};
    uint32_t walls = 0, faces = 0;
    double surface = 0;
    for (uint32_t t = 0; t < triangles->triangle_count; t++) {
        wt_point normal = wt_bake_normal(triangles, t);
        double area = wt_point_length(normal);
        if (area == 0)
            continue;
        faces++;
        surface += area;
        add_facing(&y, normal.y, area);
        add_facing(&z, normal.z, area);
        if (fabs(normal.y) >= plan->level_enough * area)
            *(normal.y > 0 ? &survey->floor_area : &survey->ceiling_area) += fabs(normal.y);
        wt_box box = wt_bake_box(triangles, t);
        if (fabs(normal.y) < 0.1 * area)
            heights[walls++] = box.high.y - box.low.y;
    }
    if (plan->tree.count > 0)
        survey->size = wt_sub(plan->tree.nodes->high, plan->tree.nodes->low);
    survey->wall_height = median(heights, walls);
    survey->z_up = looks_z_up(survey->size, y, z);
    /* Width alone proves nothing, since open country is wide. Walls give the scale, and failing those the faces. */
    bool giant = walls > 0 ? survey->wall_height >= 11 * plan->walker.height : surface > 6e5 * faces;
    survey->centimetres = giant && wt_max(survey->size.x, survey->size.z) >= 300;
    wt_release(&plan->heap, heights);
    return true;
}

static wits_result refuse_z_up(const wt_survey *survey, wits_error *error)
{
    return wt_fail(error, WITS_ERROR_LEVEL, "the level has nowhere to stand and probably has Z up: " Z_UP "%s",
                   survey->centimetres ? ". It may be in centimetres too: " CENTIMETRES : "");
}

wits_result wt_advise_before(const wt_survey *survey, const wt_bake_plan *plan, wits_error *error)
{
    if (plan->tree.count == 0)
        return wt_fail(error, WITS_ERROR_LEVEL, "the level has no faces");
    if (survey->floor_area == 0 && survey->z_up)
        return refuse_z_up(survey, error);
    if (survey->floor_area == 0 && survey->ceiling_area > 0)
        return wt_fail(error, WITS_ERROR_LEVEL,
                       "the level has nowhere to stand: its level faces all point down, so they are probably wound "
                       "backwards. Seen from above, a floor's corners must run counter-clockwise");
    if (survey->floor_area == 0)
        return wt_fail(error, WITS_ERROR_LEVEL,
                       "the level has nowhere to stand: every face is steeper than the body's `slope` (--slope) of "
                       "%g degrees. If the level has Z up, " Z_UP,
                       plan->walker.slope);
    bool beyond_doubt = survey->wall_height >= 55 * plan->walker.height || survey->floor_area > 1e6;
    if (survey->centimetres && survey->wall_height > 0 && beyond_doubt)
        return wt_fail(error, WITS_ERROR_LEVEL,
                       "the level is " SIZE " with walls of %g m, so it is probably in centimetres: " CENTIMETRES "%s",
                       SIZE_OF(survey), rough(survey->wall_height),
                       survey->z_up ? ". It may have Z up too: " Z_UP : "");
    return WITS_OK;
}

wits_result wt_advise_too_large(const wt_survey *survey, const wt_bake_plan *plan, wits_error *error)
{
    return wt_fail(error, WITS_ERROR_LEVEL,
                   "the level is " SIZE ", with too much floor to bake for a `radius` of %g m. It may be in "
                   "centimetres: " CENTIMETRES "%s",
                   SIZE_OF(survey), plan->walker.radius, survey->z_up ? ". It may have Z up too: " Z_UP : "");
}

static wits_result refuse_empty(const wt_survey *survey, const wits_walker *walker, wt_bake_yield yield, bool headroom,
                                wits_error *error)
{
    if (survey->z_up)
        return refuse_z_up(survey, error);
    if (yield.buried > 0)
        return wt_fail(error, WITS_ERROR_LEVEL,
                       "the level has nowhere to stand: all of its floor is inside a closed solid. The faces of a "
                       "room must point inwards");
    return wt_fail(error, WITS_ERROR_LEVEL,
                   "the level is " SIZE ", and too small for the body: no floor has %s of %g m. To mend it, " SMALLER,
                   SIZE_OF(survey), headroom ? "room for a radius" : "headroom for a height",
                   headroom ? walker->radius : walker->height);
}

wits_result wt_advise_after(const wt_survey *survey, const wt_bake_plan *plan, wt_bake_yield yield, bool headroom,
                            wits_baked *baked, wits_error *error)
{
    if (baked->polygon_count == 0)
        return refuse_empty(survey, &plan->walker, yield, headroom, error);
    double share = (yield.kept + yield.buried) / survey->floor_area;
    if (survey->z_up)
        wt_print(baked->warning, sizeof baked->warning, "the level looks as if it has Z up. If so, " Z_UP);
    else if (survey->centimetres)
        wt_print(baked->warning, sizeof baked->warning,
                 "the level is " SIZE ", and looks as if it is in centimetres. If so, " CENTIMETRES, SIZE_OF(survey));
    else if (share < 0.1)
        wt_print(baked->warning, sizeof baked->warning,
                 "the body fits on only %.1f%% of the floor, so the level may be too small for it. If so, " SMALLER,
                 100 * share);
    return WITS_OK;
}
