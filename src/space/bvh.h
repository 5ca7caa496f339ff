/* The tree behind wits_geometry: eight children to a node and up to eight triangles to a leaf, stored by lane.
 *
 * Only wt_pierce decides whether a segment meets a triangle. The tests on boxes and on whole leaves merely sift, with
 * margins wider than their rounding, so neither the instruction set nor the shape of the tree can change an answer. */
#ifndef WT_SPACE_BVH_H
#define WT_SPACE_BVH_H

#include "wits/space.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define WT_X86_64 1
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define WT_ARM64 1
#endif

enum {
    WT_BVH_LANES = 8,
    WT_MAX_TRIANGLES = 1 << 27,
    WT_MAX_DEPTH = 32,
    WT_VOLLEY = 64 /* rays that walk the tree together */
};

/* A child is a node's index times two, or an odd number that holds a leaf's index and its count of triangles. */
static inline uint32_t wt_node_child(uint32_t index)
{
    return index << 1;
}

static inline uint32_t wt_leaf_child(uint32_t index, uint32_t count)
{
    return index << 4 | (count - 1) << 1 | 1;
}

static inline bool wt_child_is_leaf(uint32_t child)
{
    return child & 1;
}

static inline uint32_t wt_child_node(uint32_t child)
{
    return child >> 1;
}

static inline uint32_t wt_child_leaf(uint32_t child)
{
    return child >> 4;
}

static inline uint32_t wt_child_count(uint32_t child)
{
    return (child >> 1 & 7) + 1;
}

typedef struct wt_bvh_node {
    float planes[6][WT_BVH_LANES]; /* low and high x, then y, then z; an unused lane's box is inside out */
    uint32_t children[WT_BVH_LANES];
    uint32_t child_count;
    uint32_t padding[WT_BVH_LANES - 1]; /* to whole cache lines */
} wt_bvh_node;

/* Copies the children in some lanes, and returns how many they are. `to` must have room for all lanes. */
static inline uint32_t wt_copy_children(const wt_bvh_node *node, uint32_t lanes, uint32_t *to)
{
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < WT_BVH_LANES; lane++) {
        to[count] = node->children[lane];
        count += lanes >> lane & 1;
    }
    return count;
}

typedef struct wt_bvh_leaf {
    float corners[3][3][WT_BVH_LANES]; /* by axis, then by corner */
    float sizes[WT_BVH_LANES];         /* the longest side of each triangle's box */
} wt_bvh_leaf;

typedef struct wt_bvh {
    wt_bvh_node *nodes; /* the first is the root */
    wt_bvh_leaf *leaves;
    uint32_t *triangles; /* for each lane of each leaf, its index in the definition */
} wt_bvh;

/* The triangles must be valid. On failure, which means out of memory, the tree must still be released. */
bool wt_bvh_build(wt_bvh *bvh, const wits_triangles *triangles, const wits_allocator *allocator);
void wt_bvh_release(wt_bvh *bvh, const wits_allocator *allocator);

const wt_bvh *wt_bvh_of(const wits_geometry *geometry);

/* How far along the segment it passes through one of a leaf's triangles, from 0 to 1, or -1 if it does not. */
float wt_pierce(const wt_bvh_leaf *leaf, uint32_t lane, const wits_segment *segment);

/* The queries of one instruction set. `cast` leaves the hit's point to its caller. */
typedef struct wt_ray_queries {
    bool (*blocks)(const wt_bvh *bvh, const wits_segment *segment);
    bool (*cast)(const wt_bvh *bvh, const wits_segment *segment, wits_hit *hit);
    void (*blocks_many)(const wt_bvh *bvh, const wits_segment *segments, uint32_t count, uint8_t *blocked);
} wt_ray_queries;

/* Each returns false if this processor lacks the instructions. */
bool wt_scalar_rays(wt_ray_queries *queries);
bool wt_sse2_rays(wt_ray_queries *queries);
bool wt_avx2_rays(wt_ray_queries *queries);
bool wt_neon_rays(wt_ray_queries *queries);

/* The set that is in use, or WITS_SIMD_BEST if the processor lacks the one that was asked for. */
wits_simd wt_choose_simd(uint32_t wanted, wt_ray_queries *queries);

#endif
