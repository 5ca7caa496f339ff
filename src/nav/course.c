/* Paths through an octree: A* from voxel to voxel, pulled straight, and then eased off the walls. */
#include "core/error.h"
#include "core/memory.h"
#include "nav/octree.h"

#include <string.h>

enum {
    MOST_POINTS = 512,
    BEGIN_COST = 16,
    CAST_COST = 4,
    EASE_COST = 64
};

static const float GREED = 1.4f;   /* pulling straight wins back most of what this loses */
static const float CRAMPED = 1.3f; /* what a metre costs in the smallest voxels */

typedef struct visit {
    wt_voxel voxel;
    wits_vec3 point; /* where the path comes into it */
    float cost, rank;
    uint32_t parent;
    uint32_t place; /* in the heap; WITS_NO_INDEX once it has left */
    uint32_t bucket;
} visit;

struct wits_course {
    const wits_octree *tree;
    wits_course_def def;
    wt_band band;
    wits_vec3 start, goal; /* in open voxels */
    float steepness;
    uint32_t goal_node, nearest;
    wits_path_status status; /* it is told once the work that is `owed` has been paid for */
    uint32_t owed;
    bool falls_short, overflowed;
    visit *visits;
    uint32_t *heap, *buckets; /* a bucket holds a visit's index plus one */
    uint32_t count, waiting, capacity, mask;
    uint32_t point_count;
    wits_vec3 points[MOST_POINTS];
    wits_allocator allocator;
};

static const wits_course_def DEFAULTS = {.lowest = -WT_MAX_COORDINATE, .highest = WT_MAX_COORDINATE, .climb_angle = 90};

void wits_course_defaults(wits_course_def *def, size_t size)
{
    wt_def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

wits_course *wits_course_create(uint32_t max_nodes, const wits_allocator *allocator, wits_error *error)
{
    const wits_allocator own = allocator ? *allocator : (wits_allocator){0};
    if (max_nodes > 1u << 26) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "a search can hold at most 2^26 voxels");
        return NULL;
    }
    wits_course *c = wt_allocate(&own, 1, sizeof *c);
    if (c) {
        c->allocator = own;
        c->status = WITS_PATH_START_OFF_MESH;
        c->capacity = max_nodes ? max_nodes : 1u << 16;
        while (c->mask < 2 * c->capacity - 1)
            c->mask = c->mask * 2 + 1;
        c->visits = wt_allocate(&own, c->capacity, sizeof *c->visits);
        c->heap = wt_allocate(&own, c->capacity, sizeof *c->heap);
        c->buckets = wt_allocate(&own, (size_t)c->mask + 1, sizeof *c->buckets);
        if (c->visits && c->heap && c->buckets)
            return c;
    }
    wits_course_destroy(c);
    wt_fail(error, WITS_ERROR_MEMORY, "out of memory for searching an octree");
    return NULL;
}

void wits_course_destroy(wits_course *c)
{
    if (!c)
        return;
    const wits_allocator allocator = c->allocator;
    wt_release(&allocator, c->visits);
    wt_release(&allocator, c->heap);
    wt_release(&allocator, c->buckets);
    wt_release(&allocator, c);
}

static void seat(wits_course *c, uint32_t place, uint32_t index)
{
    c->heap[place] = index;
    c->visits[index].place = place;
}

/* Puts a visit where it belongs in the heap, starting from a place that is free. */
static void sift(wits_course *c, uint32_t place, uint32_t index)
{
    const float rank = c->visits[index].rank;
    for (; place > 0 && rank < c->visits[c->heap[(place - 1) / 2]].rank; place = (place - 1) / 2)
        seat(c, place, c->heap[(place - 1) / 2]);
    for (uint32_t child; (child = 2 * place + 1) < c->waiting; place = child) {
        child += child + 1 < c->waiting && c->visits[c->heap[child + 1]].rank < c->visits[c->heap[child]].rank;
        if (c->visits[c->heap[child]].rank >= rank)
            break;
        seat(c, place, c->heap[child]);
    }
    seat(c, place, index);
}

static float effort(const wits_course *c, wits_vec3 from, wits_vec3 to)
{
    return wt_max(wt_distance(from, to), fabsf(to.y - from.y) * c->steepness);
}

static void offer(wits_course *c, const wt_voxel *voxel, wits_vec3 point, uint32_t parent, float cost)
{
    uint32_t bucket = (voxel->node * 2654435761u >> 5) & c->mask;
    while (c->buckets[bucket] != 0 && c->visits[c->buckets[bucket] - 1].voxel.node != voxel->node)
        bucket = (bucket + 1) & c->mask;
    const float rank = cost + GREED * effort(c, point, c->goal);
    uint32_t index = c->buckets[bucket] - 1, place;
    if (c->buckets[bucket] != 0) {
        place = c->visits[index].place;
        if (place == WITS_NO_INDEX || rank >= c->visits[index].rank)
            return;
    } else if (c->count < c->capacity) {
        index = c->count++;
        place = c->waiting++;
        c->buckets[bucket] = c->count;
    } else {
        c->overflowed = true;
        return;
    }
    c->visits[index] = (visit){*voxel, point, cost, rank, parent, place, bucket};
    sift(c, place, index);
}

/* Offers every open leaf within `voxel` that shares a face with the visit's. */
static void spread(wits_course *c, uint32_t from, const wt_voxel *voxel)
{
    const visit *v = &c->visits[from];
    const uint32_t node = c->tree->nodes[voxel->node];
    int touching = 0;
    for (int k = 0; k < 3; k++) {
        const int32_t before = v->voxel.at[k] - voxel->at[k] - voxel->side;
        const int32_t after = voxel->at[k] - v->voxel.at[k] - v->voxel.side;
        if (before > 0 || after > 0)
            return;
        touching += before == 0 || after == 0;
    }
    wits_vec3 point, door;
    if (touching > 1 || node == WT_CLOSED || voxel->node == v->voxel.node ||
        !wt_point_in_voxel(c->tree, voxel, c->band, v->point, &point))
        return;
    if (wt_is_branch(node)) {
        for (int i = 0; i < 8; i++)
            spread(c, from, (wt_voxel[]){wt_child_voxel(c->tree, voxel, i)});
        return;
    }
    /* It goes through where the straight way to the goal comes nearest. */
    const wits_vec3 onward = wt_limit(wt_sub(c->goal, v->point), wt_distance(v->point, point));
    wt_point_in_voxel(c->tree, voxel, c->band, wt_add(v->point, onward), &point);
    wt_point_in_voxel(c->tree, &v->voxel, c->band, point, &door);
    wt_point_in_voxel(c->tree, voxel, c->band, door, &point);
    c->owed++;
    offer(c, voxel, point, from, v->cost + effort(c, v->point, point) * (voxel->side == 1 ? CRAMPED : 1));
}

static bool is_clear(wits_course *c, wits_vec3 from, wits_vec3 to)
{
    c->owed += CAST_COST;
    return wits_octree_cast(c->tree, from, to) == 1;
}

/* Adds a point, in place of those before it that can then be done without. */
static void extend(wits_course *c, wits_vec3 point)
{
    while (c->point_count > 1 && is_clear(c, c->points[c->point_count - 2], point))
        c->point_count--;
    if (c->point_count < MOST_POINTS)
        c->points[c->point_count++] = point;
    else
        c->status = WITS_PATH_OUT_OF_NODES;
}

/* What a corner is worth: room to turn in, less the detour. */
static float worth_of(const wits_course *c, const wits_vec3 *corner, wits_vec3 at)
{
    const float unit = c->tree->bulk.clearance;
    wt_padded_box box = wt_box_of(&c->tree->bulk, at);
    box.margin = wt_scale(box.margin, 1 / unit);
    /* A floor that it cannot leave says nothing of the walls. */
    box.margin.y = c->band.low == c->band.high ? 1e-3f * box.margin.y : box.margin.y;
    return 4 * wt_geometry_gap(c->tree->geometry, &box, unit + c->def.turn_room) - effort(c, corner[-1], at) -
           effort(c, at, corner[1]);
}

static void ease(wits_course *c, wits_vec3 *corner)
{
    static const wits_vec3 ways[] = {{1, 0, 0},  {-1, 0, 0}, {0, 0, 1},   {0, 0, -1}, {1, 0, 1},
                                     {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {0, 1, 0},  {0, -1, 0}};
    static const float strides[] = {0.5f, 0.35f, 0.25f, 0.12f};
    float best = worth_of(c, corner, *corner);
    c->owed += EASE_COST;
    for (size_t round = 0; round < WT_COUNT(strides); round++)
        for (size_t i = 0; i < WT_COUNT(ways); i++) {
            wits_vec3 at = wt_along(*corner, ways[i], strides[round] * c->def.turn_room);
            at.y = wt_clamp(at.y, c->band.low, c->band.high);
            const float worth = worth_of(c, corner, at);
            if (worth > best && is_clear(c, corner[-1], at) && is_clear(c, at, corner[1])) {
                best = worth;
                *corner = at;
            }
        }
}

/* The path is laid from its end back to its start, and then turned round. */
static void finish(wits_course *c, uint32_t last)
{
    c->status = c->falls_short ? WITS_PATH_PARTIAL : WITS_PATH_FOUND;
    c->points[0] = c->goal;
    c->point_count = 1;
    for (uint32_t i = last; i != WITS_NO_INDEX; i = c->visits[i].parent) {
        const visit *v = &c->visits[i];
        wits_vec3 door;
        extend(c, v->point);
        if (v->parent != WITS_NO_INDEX &&
            wt_point_in_voxel(c->tree, &c->visits[v->parent].voxel, c->band, v->point, &door))
            extend(c, door);
    }
    extend(c, c->start);
    for (uint32_t i = 0, k = c->point_count - 1; i < k; i++, k--) {
        const wits_vec3 point = c->points[i];
        c->points[i] = c->points[k];
        c->points[k] = point;
    }
    for (uint32_t i = 1; c->def.turn_room > 0 && i + 1 < c->point_count; i++)
        ease(c, &c->points[i]);
    /* Easing lets some corners go. */
    const uint32_t count = c->point_count;
    c->point_count = 1;
    for (uint32_t i = 1; i < count; i++)
        if (i + 1 == count || wt_distance(c->points[i], c->points[i + 1]) > c->def.turn_room / 2 ||
            !is_clear(c, c->points[c->point_count - 1], c->points[i + 1]))
            c->points[c->point_count++] = c->points[i];
}

static void give_up(wits_course *c)
{
    c->status = c->overflowed ? WITS_PATH_OUT_OF_NODES : WITS_PATH_UNREACHABLE;
    if (!c->def.partial)
        return;
    c->falls_short = true;
    wt_point_in_voxel(c->tree, &c->visits[c->nearest].voxel, c->band, c->goal, &c->goal);
    finish(c, c->nearest);
}

static float distance_from(const wits_course *c, uint32_t index)
{
    wits_vec3 point;
    wt_point_in_voxel(c->tree, &c->visits[index].voxel, c->band, c->goal, &point);
    return wt_distance(point, c->goal);
}

static void expand(wits_course *c)
{
    c->owed++;
    if (c->waiting == 0 || c->overflowed) {
        give_up(c);
        return;
    }
    const uint32_t index = c->heap[0];
    if (--c->waiting > 0)
        sift(c, 0, c->heap[c->waiting]);
    c->visits[index].place = WITS_NO_INDEX;
    if (c->def.partial && distance_from(c, index) < distance_from(c, c->nearest))
        c->nearest = index;
    if (c->visits[index].voxel.node == c->goal_node)
        finish(c, index);
    else
        spread(c, index, (wt_voxel[]){wt_root_voxel(c->tree)});
}

static wits_path_status place_goal(wits_course *c, uint32_t region)
{
    const wits_octree *tree = c->tree;
    wits_vec3 to = c->def.to;
    to.y = wt_clamp(to.y, c->band.low, c->band.high);
    const wits_vec3 middle = {to.x, to.y + (tree->bulk.below > 0 ? 0 : tree->bulk.above / 2), to.z};
    const bool near = !wt_is_buried(tree, middle, false) && wt_nearest_open(tree, to, c->band, 0, &c->goal);
    if (near && tree->nodes[wt_voxel_at(tree, c->goal).node] == region)
        return WITS_PATH_SEARCHING;
    c->falls_short = true;
    if (c->def.partial && wt_nearest_open(tree, to, c->band, region, &c->goal))
        return WITS_PATH_SEARCHING;
    return wt_is_buried(tree, middle, true) ? WITS_PATH_GOAL_BURIED
           : near                           ? WITS_PATH_UNREACHABLE
                                            : WITS_PATH_GOAL_OFF_MESH;
}

static wits_path_status open_search(wits_course *c)
{
    const wits_course_def *def = &c->def;
    c->band = (wt_band){def->lowest, def->highest};
    if (!wt_in_range(def->from) || !wt_in_range((wits_vec3){def->lowest, def->highest, def->turn_room}) ||
        def->lowest > def->highest || !(def->climb_angle >= 1 && def->climb_angle <= 90) ||
        !wt_nearest_open(c->tree, def->from, c->band, 0, &c->start))
        return WITS_PATH_START_OFF_MESH;
    const wt_voxel first = wt_voxel_at(c->tree, c->start);
    c->steepness = 1 / wt_sin(def->climb_angle);
    c->status = wt_in_range(def->to) ? place_goal(c, c->tree->nodes[first.node]) : WITS_PATH_GOAL_OFF_MESH;
    if (c->status != WITS_PATH_SEARCHING)
        return c->status;
    c->goal_node = wt_voxel_at(c->tree, c->goal).node;
    c->owed = BEGIN_COST;
    wits_vec3 inside;
    wt_point_in_voxel(c->tree, &first, c->band, c->start, &inside);
    if (is_clear(c, c->start, c->goal))
        finish(c, WITS_NO_INDEX);
    else
        offer(c, &first, inside, WITS_NO_INDEX, 0);
    return c->status;
}

wits_path_status wits_course_begin(wits_course *c, const wits_octree *tree, const wits_course_def *def)
{
    if (!c)
        return WITS_PATH_START_OFF_MESH;
    for (uint32_t i = 0; i < c->count; i++)
        c->buckets[c->visits[i].bucket] = 0;
    c->count = c->waiting = c->point_count = c->owed = c->nearest = 0;
    c->falls_short = c->overflowed = false;
    c->tree = tree;
    c->def = DEFAULTS;
    const uint64_t mode = wt_float_mode_enter();
    c->status = tree && wt_def_read(&c->def, sizeof c->def, def, NULL) ? open_search(c) : WITS_PATH_START_OFF_MESH;
    wt_float_mode_leave(mode);
    return c->owed > 0 ? WITS_PATH_SEARCHING : c->status;
}

wits_path_status wits_course_advance(wits_course *c, uint32_t *budget)
{
    if (!c)
        return WITS_PATH_START_OFF_MESH;
    const uint64_t mode = wt_float_mode_enter();
    for (;;) {
        const uint32_t paid = budget && *budget < c->owed ? *budget : c->owed;
        c->owed -= paid;
        if (budget)
            *budget -= paid;
        if (c->status != WITS_PATH_SEARCHING || (budget && *budget == 0))
            break;
        expand(c);
    }
    wt_float_mode_leave(mode);
    return c->owed > 0 ? WITS_PATH_SEARCHING : c->status;
}

uint32_t wits_course_points(const wits_course *c, wits_vec3 *points, uint32_t capacity)
{
    if (!c || c->owed > 0 || (c->status != WITS_PATH_FOUND && c->status != WITS_PATH_PARTIAL))
        return 0;
    if (points)
        memcpy(points, c->points, (capacity < c->point_count ? capacity : c->point_count) * sizeof *points);
    return c->point_count;
}
