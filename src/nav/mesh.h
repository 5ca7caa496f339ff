/* The inside of a navmesh. Its polygons are exactly convex and wound to the left, and meet along whole edges. */
#ifndef WT_NAV_MESH_H
#define WT_NAV_MESH_H

#include "core/format.h"
#include "core/quad.h"
#include "nav/boxes.h"
#include "nav/numbers.h"
#include "nav/plane.h"
#include "wits/overlay.h"

/* As many as are quicker to try one by one than to look up. */
#define WT_NAV_FEW_TRIANGLES 48

/* One side of one polygon, which lies to its left. */
typedef struct wt_nav_edge {
    float x, z;      /* where it starts */
    uint32_t next;   /* the edge of the same polygon that starts where this one ends */
    uint32_t twin;   /* the same edge in the polygon across it; WITS_NO_INDEX in a wall */
    uint32_t across; /* that polygon, or WITS_NO_INDEX */
    uint32_t corner; /* the corner at its start, or WITS_NO_INDEX */
    uint32_t gate;   /* where the cost changes across it, the first of its gates; else WITS_NO_INDEX */
} wt_nav_edge;

typedef struct wt_nav_polygon {
    uint32_t first_edge, edge_count;
    uint32_t first_triangle, triangle_count; /* none if it is level */
    float level;                             /* its height if so */
    uint32_t component;
    /* A pocket is a polygon with all that lies behind it, if that has no loop, no link and one way out. Its polygons
     * are numbered from its `rank`, for `pocket_size`, which is 0 elsewhere. */
    uint32_t rank, pocket_size;
    float cost;      /* 0 if it is no longer part of the mesh */
    wt_range links;  /* those that start in its base */
    uint32_t base;   /* the polygon of the uncut mesh that it is all or part of */
    wt_range pieces; /* of a base polygon: itself, or what cuts have left of it */
    uint32_t outer;  /* of a base polygon in a pocket: the one on the way out */
} wt_nav_polygon;

/* A vertex where the ground spans more than a half turn between two walls: the only place where a shortest path
 * bends. Patches of ground that touch only at a vertex each have their own, and a change of cost counts as a wall.
 *
 * Gates are stored as corners: points just across such a change, through which a path may pass it. */
typedef struct wt_nav_corner {
    wits_vec3 position;
    uint32_t beyond;   /* the polygon that a gate is in; WITS_NO_INDEX for a true corner */
    bool overlaps;     /* the ground spans a whole turn or more, as where a ramp winds over a floor */
    float walls[2][2]; /* x and z of the far end of each wall */
} wt_nav_corner;

typedef struct wt_nav_link {
    wits_link def;     /* with its ends snapped */
    uint32_t bases[2]; /* under its two ends */
    uint32_t from, to; /* the polygons that they are in now; both WITS_NO_INDEX while either is cut away */
    uint32_t given;    /* its place in the list that the overlay was given */
    uint32_t place;    /* and among the mesh's links */
} wt_nav_link;

/* Ground, wound to the left. */
typedef struct wt_nav_triangle {
    wits_vec3 a, b, c;
} wt_nav_triangle;

/* The ground under one polygon of the input: its triangles, or none if it is level. */
typedef struct wt_nav_floor {
    uint32_t first, count;
    float low, high;
} wt_nav_floor;

/* Four sides of a level base polygon, drawn in by more than rounding can come to. A point for which each x * x + z * z
 * exceeds `least` is surely inside them. */
typedef struct wt_nav_fence {
    float x[4], z[4], least[4];
    float level;
    uint32_t next; /* the fence with its next sides, or 0 */
    uint32_t padding[2];
} wt_nav_fence;

struct wits_navmesh {
    wits_allocator allocator;
    wt_nav_polygon *polygons;
    wt_nav_edge *edges;
    wt_nav_corner *corners;
    wt_nav_triangle *triangles;
    wt_nav_fence *fences; /* the first of each of `hint_count` polygons, then the others */
    wt_nav_link *links;   /* by the base polygon that they start in. Over a quilt there are gaps, without bases */
    uint32_t polygon_count, edge_count, corner_count, triangle_count, link_count;
    uint32_t corner_capacity;
    uint32_t base_count;        /* the first so many polygons are those of the uncut mesh */
    uint32_t hint_count;        /* the same, or 0 if their numbers depend on its history and so must not be kept */
    uint32_t component_count;   /* no polygon's is as high */
    uint32_t queue_room;        /* that suits a search */
    float least_cost;           /* no metre costs less */
    bool uniform;               /* every metre costs 1 */
    bool changes;               /* it is an overlay's */
    bool is_quilt;              /* it is a quilt's, or that of an overlay on one */
    bool is_cut;                /* by anything, areas included */
    const wits_navmesh *uncut;  /* an overlay's base, or NULL */
    struct wt_nav_index *index; /* of the uncut mesh, or NULL */
    wt_box_tree hills;          /* of the triangles of polygons with more than a few */
    wt_box_tree tree;           /* of base polygons */
    float tolerance;            /* metres by which a point may be off the mesh through rounding */
};

/* Allocates and fills in the mesh's triangles, and a floor for each polygon of the input. */
bool wt_nav_copy_floors(wits_navmesh *mesh, const wits_polygons *input, wt_nav_floor *grounds);

static inline wt_xz wt_nav_start(const wits_navmesh *mesh, uint32_t edge)
{
    return (wt_xz){mesh->edges[edge].x, mesh->edges[edge].z};
}

static inline wt_xz wt_nav_end(const wits_navmesh *mesh, uint32_t edge)
{
    return wt_nav_start(mesh, mesh->edges[edge].next);
}

/* The edge of `polygon` that ends where `edge` starts. */
static inline uint32_t wt_nav_previous(const wits_navmesh *mesh, uint32_t polygon, uint32_t edge)
{
    const wt_nav_polygon *p = &mesh->polygons[polygon];
    return edge == p->first_edge ? edge + p->edge_count - 1 : edge - 1;
}

/* Whether a step into `beyond`, from a polygon of rank `from`, enters a pocket that has no polygon of rank `goal`. */
static inline bool wt_nav_is_dead_end(const wt_nav_polygon *beyond, uint32_t from, uint32_t goal)
{
    return (beyond->pocket_size > 0) & (beyond->rank > from) & (goal - beyond->rank >= beyond->pocket_size);
}

/* The point of a polygon that is nearest to `point` seen from above. */
wt_xz wt_nav_clamp(const wits_navmesh *mesh, uint32_t polygon, wt_xz point);

static inline bool wt_nav_contains(const wits_navmesh *mesh, uint32_t polygon, wt_xz point)
{
    const wt_nav_polygon *p = &mesh->polygons[polygon];
    wt_xz from = wt_nav_start(mesh, p->first_edge + p->edge_count - 1);
    bool inside = true;
    for (uint32_t e = p->first_edge; e < p->first_edge + p->edge_count; e++) {
        const wt_xz to = wt_nav_start(mesh, e);
        inside &= wt_xz_side(from, to, point) >= 0;
        from = to;
    }
    return inside;
}

double wt_nav_slope_height(const wits_navmesh *mesh, const wt_nav_polygon *polygon, wt_xz point);

/* A point of a polygon, put on the ground. */
static inline wits_nav_point wt_nav_ground(const wits_navmesh *mesh, uint32_t polygon, wt_xz point)
{
    const wt_nav_polygon *p = &mesh->polygons[polygon];
    const float height = p->triangle_count == 0 ? p->level : (float)wt_nav_slope_height(mesh, p, point);
    return (wits_nav_point){wt_xz_at_height(point, height), polygon};
}

/* Metres above or below the ground at which a body is still taken to be where it was. */
#define WT_SAME_FLOOR 0.3f

bool wt_nav_build_fences(wits_navmesh *mesh);

/* Whether a position is surely on a base polygon, which may be any number, that is level and uncut. Most steps are. */
static inline bool wt_nav_is_on_level(const wits_navmesh *mesh, uint32_t base, wits_vec3 position)
{
    if (base >= mesh->hint_count || (mesh->changes && !(mesh->polygons[base].cost > 0)))
        return false;
    const wt_quad x = wt_quad_of(position.x), z = wt_quad_of(position.z);
    uint32_t inside = fabsf(position.y - mesh->fences[base].level) <= WT_SAME_FLOOR ? 15 : 0;
    do {
        const wt_nav_fence *f = &mesh->fences[base];
        inside &= wt_quad_signs(
            wt_quad_sub(wt_quad_load(f->least), wt_quad_dot(x, wt_quad_load(f->x), z, wt_quad_load(f->z))));
        base = f->next;
    } while (base != 0);
    return inside == 15;
}

/* The point moved, by a hair if at all, to be strictly inside its polygon. */
wt_xz wt_nav_inside(const wits_navmesh *mesh, wits_nav_point point);

/* Moves a point straight to another. False if that leaves ground of cost 1, or ends on another floor. */
bool wt_nav_walk_plain(const wits_navmesh *mesh, wits_nav_point *point, wits_vec3 to);

/* What is left of a base polygon at a point, or WITS_NO_INDEX. */
uint32_t wt_nav_piece_at(const wits_navmesh *mesh, uint32_t base, wt_xz point);

/* As wits_navmesh_locate, but quick if the position is on or beside base polygon `hint`, which may be any number. */
bool wt_nav_locate_near(const wits_navmesh *mesh, uint32_t hint, wits_vec3 position, float reach,
                        wits_nav_point *found);

/* Whether an overlay would accept a cut. */
bool wt_cut_is_sound(const wits_cut *cut);

/* The link between two points of a path, or NULL if it has gone. */
const wits_link *wt_nav_link_at(const wits_navmesh *mesh, wits_vec3 from, wits_vec3 to);

/* The nearest point in the components whose `marks` equal `stamp`. */
wits_nav_point wt_nav_nearest_marked(const wits_navmesh *mesh, wits_vec3 position, const uint32_t *marks,
                                     uint32_t stamp);

#endif
