/* A top-down picture of who went where: +X is right and +Z is down. */
#ifndef CLI_TOOLS_PICTURE_H
#define CLI_TOOLS_PICTURE_H

#include "wits/nav.h"
#include "wits/space.h"

/* Tracks with one label share a colour and a line of the legend. Among many labels, a number at the end is ignored. */
typedef struct cli_track {
    const char *label;
    uint32_t count;
    const wits_vec3 *positions;    /* of the feet; one that is not a number leaves a gap */
    const char *const *activities; /* NULL, or for each position what it was doing, or NULL */
} cli_track;

typedef struct cli_cone {
    uint32_t track; /* whose colour it takes, or WITS_NO_INDEX */
    wits_vec3 apex, direction;
    float angle; /* from edge to edge, in degrees */
    float range;
} cli_cone;

typedef struct cli_route {
    const char *label;
    uint32_t count;
    const wits_vec3 *points;
    bool closed;
} cli_route;

/* Marks are numbered in the order given. */
typedef struct cli_mark {
    uint32_t track; /* whose colour it takes, or WITS_NO_INDEX */
    wits_vec3 position;
    const char *text; /* what comes before two spaces, as in "4.2 s  guard sees player", is set in a column */
} cli_mark;

/* Anything may be left zero. Text is UTF-8. */
typedef struct cli_picture {
    const char *title, *subtitle;
    wits_triangles level;
    wits_polygons walkable;
    const wits_geometry *geometry; /* stops cones at walls */
    const cli_track *tracks;
    const cli_cone *cones;
    const cli_route *routes;
    const cli_mark *marks;
    uint32_t track_count, cone_count, route_count, mark_count;
    const char *font; /* a TrueType file in place of the system's DejaVu Sans; without either, a plain font is used */
} cli_picture;

/* Writes a PNG, whole or not at all. */
bool cli_picture_write(const cli_picture *picture, const char *path, wits_error *error);

#endif
