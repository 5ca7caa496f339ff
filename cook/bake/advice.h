/* Guesses why a level bakes badly, and names the option that mends it. */
#ifndef WT_BAKE_ADVICE_H
#define WT_BAKE_ADVICE_H

#include "bake/baked.h"

/* What can be told from the triangles alone. */
typedef struct wt_survey {
    wits_vec3 size;
    double floor_area;   /* square metres that are level enough to walk on */
    double ceiling_area; /* the same for faces that point down */
    float wall_height;   /* of the median upright face, or 0 */
    bool z_up, centimetres;
} wt_survey;

/* False when out of memory. */
bool wt_survey_level(wt_survey *survey, const wt_bake_plan *plan);

/* Refuses a level that is not worth the time it would take to bake. */
wits_result wt_advise_before(const wt_survey *survey, const wt_bake_plan *plan, wits_error *error);

/* Refuses a level that has too much floor for the body, whatever the reason. */
wits_result wt_advise_too_large(const wt_survey *survey, const wt_bake_plan *plan, wits_error *error);

/* Refuses a level that yielded nothing, or writes the warning of one that looks wrong. */
wits_result wt_advise_after(const wt_survey *survey, const wt_bake_plan *plan, wt_bake_yield yield, bool headroom,
                            wits_baked *baked, wits_error *error);

#endif
