/* A top-down picture of who went where: +X is right and +Z is down. Where tracks pass over each other, each
 * storey gets a map of its own. */
#ifndef CLI_TOOLS_PICTURE_H
#define CLI_TOOLS_PICTURE_H

#include "wits/board.h"
#include "wits/pack.h"
#include "wits/tactics.h"

/* Tracks with one label share a colour and a line of the legend. Among many labels, a number at the end is ignored. */
typedef struct cli_track {
    const char *label;
    uint32_t count;
    const wits_vec3 *positions;    /* of the feet; one that is not a number leaves a gap */
    const char *const *activities; /* NULL, or for each position what it was doing, or NULL */
    bool unseen;                   /* it only keeps the numbering, and has no colour and no line in the legend */
} cli_track;

/* In all that follows, a point's height only chooses the storey that it is drawn on, so it is that of the floor. */

/* The border of a field of view. */
typedef struct cli_outline {
    uint32_t track; /* whose colour it takes, or WITS_NO_INDEX */
    uint32_t count;
    const wits_vec3 *ends; /* of its strokes, two by two, in any order */
} cli_outline;

typedef bool cli_region_fn(void *context, wits_vec3 point);

/* Finds the border of a region of any shape within `reach` of `centre`, at its height. Free `ends` with free(). It is
 * empty when out of memory. */
cli_outline cli_trace_outline(cli_region_fn *contains, void *context, wits_vec3 centre, float reach);

typedef enum cli_prop_kind {
    CLI_PROP_OCCLUDER,
    CLI_PROP_DOOR,
    CLI_PROP_MIRROR,
    CLI_PROP_LAMP,
    CLI_PROP_NOISE,
    CLI_PROP_OBSTACLE,
    CLI_PROP_AREA, /* its material is its kind, as a link's is */
    CLI_PROP_LINK,
    CLI_PROP_OBJECT,
    CLI_PROP_ENCOUNTER /* its material is its faction */
} cli_prop_kind;

/* A fixture: a box, or with a radius something round. */
typedef struct cli_prop {
    cli_prop_kind kind;
    wits_vec3 position, forward, half_size;
    float radius;
    const char *material; /* may be NULL */
    bool off;             /* or open */
} cli_prop;

typedef struct cli_ray {
    uint32_t track;
    wits_vec3 from, end, to;
    const char *blocker; /* NULL if it got through, and empty for what needs no label */
} cli_ray;

typedef enum cli_speck_kind {
    CLI_SPECK_CRUMB,  /* a stimulus that lasts */
    CLI_SPECK_BELIEF, /* a spot of a search */
    CLI_SPECK_POINT   /* of a body */
} cli_speck_kind;

typedef struct cli_speck {
    cli_speck_kind kind;
    uint32_t track;
    wits_vec3 position;
} cli_speck;

/* What a query gave to the one whose track it is. Its kind is WITS_COVER_NONE if it is not a cover. */
typedef struct cli_spot {
    uint32_t track;
    wits_cover cover;
} cli_spot;

/* From the feet of the one whose track it is, to those of the one who was hit. */
typedef struct cli_shot {
    uint32_t track;
    wits_vec3 from, to;
} cli_shot;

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
    const cli_track *tracks;
    const cli_outline *outlines;
    const cli_route *routes;
    const cli_mark *marks;
    uint32_t track_count, outline_count, route_count, mark_count;
    const cli_prop *props;
    const cli_ray *rays;
    const cli_speck *specks;
    uint32_t prop_count, ray_count, speck_count;
    const char *font; /* a TrueType file in place of the system's DejaVu Sans; without either, a plain font is used */
    const wits_board_def *board; /* with its cells; it is drawn in place of the level */
    const wits_pack *names;      /* of its terrains */
    const float *water;          /* the height of its surface */
    bool has_profile;            /* some swim or fly, so there is one map, and their heights are drawn under it */
    const wits_cover *covers;
    const cli_spot *spots;
    const cli_shot *shots;
    uint32_t cover_count, spot_count, shot_count;
} cli_picture;

/* Writes a PNG, whole or not at all. */
bool cli_picture_write(const cli_picture *picture, const char *path, wits_error *error);

#endif
