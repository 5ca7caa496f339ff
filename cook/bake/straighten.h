#ifndef WT_BAKE_STRAIGHTEN_H
#define WT_BAKE_STRAIGHTEN_H

#ifdef __cplusplus
extern "C" {
#endif

/* A vertex of a region's contour, laid out as in Recast. Contours are wound to the right. */
typedef struct wt_contour_vertex {
    int x, y, z; /* x and z in cells */
    int beyond;  /* the region across the edge that ends here; 0 for a wall */
} wt_contour_vertex;

/* Picks the vertices that outline a region well enough, from a contour that follows every cell, and returns how many.
 * `to` has room for all. Borders between regions stay exactly as they are. */
int wt_straighten(wt_contour_vertex *to, const wt_contour_vertex *from, int count);

#ifdef __cplusplus
}
#endif
#endif
