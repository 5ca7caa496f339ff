/* What is in a ray's way besides the level: bodies, doors, glass, smoke and grass. */
#ifndef WT_SENSE_OCCLUSION_H
#define WT_SENSE_OCCLUSION_H

#include "core/sim.h"
#include "wits/senses.h"

/* What comes of a ray whose `fraction` says where the level stops it. If it does, nothing else is tried. */
wits_sight_line wt_follow_ray(const wt_sim *sim, const wits_ray *ray, uint32_t *mesh_tests);

/* Whether a fixture that no body carries stops a ray. It needs nothing to have been placed, and tries each in turn. */
bool wt_fixtures_stop(const wt_sim *sim, const wits_ray *ray);

#endif
