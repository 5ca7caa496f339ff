/* Shortest paths as seen from above, in the manner of Polyanya (Cui, Harabor and Grastien, 2017).
 *
 * A* runs over two kinds of node. A cone is all that a root (the start or a corner) sees through one edge; expanding
 * it crosses one polygon. A corner is queued when a cone touches it, and expanding it casts cones into the shadow
 * behind it. The sides of a cone always point at mesh vertices, so what it holds is decided without rounding. Cones
 * only ever pass from a polygon to its neighbour, so floors above one another never mix.
 *
 * A cone stops where the cost of the ground changes. The gates there, and the starts of links, are queued as corners
 * are, and their far sides are expanded as the start is.
 *
 * If the mesh has an index, lookup.c is asked first, or soon if the goal is near.
 *
 * A flood is the same search with no goal. It logs the cones that enter each polygon, which give any point its cost. */
#include "nav/search.h"

#include "core/error.h"
#include "core/memory.h"
#include "nav/corners.h"
#include "nav/index.h"
#include "nav/lookup.h"

#include <string.h>

/* Marks a queue entry that is a corner. */
#define CORNER_BIT 0x80000000u

enum {
    LOG_PER_POLYGON = 4,
    LOG_PER_MESH = 16384
};

typedef struct cone {
    wt_xz right, left; /* directions from the root */
    uint32_t root;
    uint32_t exit; /* the edge that it leaves a polygon by; in a free cone, the next free one */
    uint32_t hops; /* polygons crossed since the root */
} cone;

/* What a search knows of a corner. The mesh's links, the start and the goal follow its corners. */
typedef struct visit {
    wt_xz at;
    double cost;
    uint32_t stamp; /* the rest is left from an earlier search unless this is the current one */
    uint32_t parent;
    float weight;           /* the cost of the ground that it looks out over */
    uint32_t polygon, edge; /* where it was reached, and the edge there that starts at it */
    bool settled;
    double bound; /* no way on to the goal is cheaper; 0 unless the index gives bounds */
} visit;

typedef struct entry {
    double estimate;
    uint32_t node;
} entry;

typedef struct waypoint {
    wits_vec3 position;
    uint32_t link; /* that starts here, or WITS_NO_INDEX */
} waypoint;

/* What a root of a flood sees of one polygon. */
typedef struct sighting {
    wt_xz right, left;
    uint32_t root;
    uint32_t next; /* of the same polygon */
} sighting;

typedef struct sightings {
    uint32_t stamp, first;
} sightings;

struct wits_search {
    wits_allocator allocator;
    const wits_navmesh *mesh;
    wits_path_status status;
    wits_nav_point from, to;
    wt_xz target; /* the goal, strictly inside its polygon */
    uint32_t first_link, start, goal, goal_rank, stamp;
    bool partial;
    visit *visits;
    cone *cones;
    entry *queue;    /* a binary heap */
    uint32_t *marks; /* `stamp` for each component that the start leads to */
    uint32_t max_nodes, capacity, queued, cones_used, free_cone;
    uint32_t visit_room, cone_room, queue_room, mark_room, point_room;
    cone held;          /* an only child skips the queue */
    uint32_t offspring; /* cones that the last expansion made */
    waypoint *points;   /* from the goal back */
    uint32_t point_count;
    wt_lookup lookup;
    uint32_t patience; /* steps until the index is asked; 0 if it will not be */
    bool looking_up, bounded, floods;
    sighting *log;
    sightings *seen; /* for each polygon */
    uint32_t logged, log_room, seen_room;
};

static void enqueue(wits_search *s, double estimate, uint32_t node)
{
    uint32_t i = s->queued++;
    for (; i > 0 && s->queue[(i - 1) / 2].estimate > estimate; i = (i - 1) / 2)
        s->queue[i] = s->queue[(i - 1) / 2];
    s->queue[i] = (entry){estimate, node};
}

static uint32_t dequeue(wits_search *s)
{
    entry *queue = s->queue, last = queue[--s->queued];
    uint32_t node = queue[0].node, i = 0;
    for (uint32_t child = 1; child < s->queued; child = 2 * i + 1) {
        child += queue[child + 1].estimate < queue[child].estimate;
        if (last.estimate <= queue[child].estimate)
            break;
        queue[i] = queue[child];
        i = child;
    }
    queue[i] = last;
    return node;
}

static bool has_room(wits_search *s)
{
    if (s->queued < s->capacity)
        return true;
    s->status = WITS_PATH_OUT_OF_NODES;
    return false;
}

/* The length of the shortest way to the goal through a cone's part of its edge, were there no walls. */
static double estimate_cone(const wits_search *s, const cone *c)
{
    const visit *root = &s->visits[c->root];
    if (s->floods)
        return root->cost +
               root->weight * wt_xz_distance(root->at, wt_xz_nearest(wt_nav_start(s->mesh, c->exit),
                                                                     wt_nav_end(s->mesh, c->exit), root->at));
    wt_xz a = wt_xz_sub(wt_nav_start(s->mesh, c->exit), root->at), goal = wt_xz_sub(s->target, root->at);
    wt_xz edge = wt_xz_sub(wt_nav_end(s->mesh, c->exit), wt_nav_start(s->mesh, c->exit));
    double near_side = wt_xz_cross(edge, wt_xz_sub(goal, a));
    if (near_side > 0) /* the way must turn back, so it is as long as the way to the goal's mirror image */
        goal = wt_xz_along(goal, (wt_xz){edge.z, -edge.x}, 2 * near_side / wt_xz_dot(edge, edge));
    wt_xz ray = c->right;
    bool right = wt_xz_cross(c->right, goal)<0, left = wt_xz_cross(c->left, goal)> 0;
    if (left && !right)
        ray = c->left;
    double slant = wt_xz_cross(ray, edge);
    if (left == right || slant <= 0)
        return root->cost + s->mesh->least_cost * sqrt(wt_xz_dot(goal, goal));
    wt_xz bend = wt_xz_along((wt_xz){0, 0}, ray, wt_xz_cross(a, edge) / slant);
    return root->cost + s->mesh->least_cost * (sqrt(wt_xz_dot(bend, bend)) + wt_xz_distance(bend, goal));
}

static void enqueue_cone(wits_search *s, const cone *c)
{
    if (!has_room(s))
        return;
    uint32_t slot = s->free_cone;
    if (slot == WITS_NO_INDEX)
        slot = s->cones_used++;
    else
        s->free_cone = s->cones[slot].exit;
    s->cones[slot] = *c;
    const visit *root = &s->visits[c->root];
    const double estimate = estimate_cone(s, c), least = root->cost + root->bound;
    enqueue(s, estimate > least ? estimate : least, slot);
}

static inline void offer_cone(wits_search *s, const cone *c, uint32_t polygon)
{
    const wits_navmesh *mesh = s->mesh;
    const uint32_t across = mesh->edges[c->exit].across;
    /* A pocket may be the way round a cut in its mouth, or may hold cheap ground. */
    if (wt_nav_is_dead_end(&mesh->polygons[across], mesh->polygons[polygon].rank, s->goal_rank) &&
        across < mesh->base_count && polygon < mesh->base_count && mesh->least_cost >= 1 && !s->floods)
        return;
    if (s->offspring++ == 0) {
        s->held = *c;
        return;
    }
    if (s->offspring == 2)
        enqueue_cone(s, &s->held);
    enqueue_cone(s, c);
}

static bool is_improved(const wits_search *s, uint32_t node, double cost)
{
    const visit *v = &s->visits[node];
    /* The index knows nothing of the corners of cuts, so with its bounds one may be settled too soon. */
    const double worth_reopening = 1e-6;
    return v->stamp != s->stamp || (v->settled ? s->bounded && v->cost > cost + worth_reopening : v->cost > cost);
}

static void enqueue_visit(wits_search *s, uint32_t node)
{
    visit *v = &s->visits[node];
    if (s->bounded && node != s->goal) {
        const visit *parent = &s->visits[v->parent];
        v->bound = v->edge == WITS_NO_INDEX ? 0 : wt_lookup_bound(&s->lookup, v->polygon, v->edge);
        if (v->bound == 0)
            v->bound = parent->bound - wt_xz_distance(parent->at, v->at);
    }
    const double straight = s->floods ? 0 : s->mesh->least_cost * wt_xz_distance(v->at, s->target);
    if (has_room(s))
        enqueue(s, v->cost + (straight > v->bound ? straight : v->bound), node | CORNER_BIT);
}

/* Notes that `root` sees a corner or the goal. */
static void reach(wits_search *s, uint32_t root, uint32_t node, wt_xz at, uint32_t polygon, uint32_t edge)
{
    const visit *from = &s->visits[root];
    wt_xz heading = wt_xz_sub(at, from->at);
    double cost = from->cost + from->weight * sqrt(wt_xz_dot(heading, heading));
    if (!is_improved(s, node, cost))
        return;
    /* A way that cannot wrap is still recorded, because it rules out every longer one. */
    s->visits[node] = (visit){at, cost, s->stamp, root, from->weight, polygon, edge, false};
    if (node == s->goal || wt_nav_can_wrap(&s->mesh->corners[node], heading))
        enqueue_visit(s, node);
}

static bool holds(const wits_search *s, const cone *view, wt_xz point)
{
    wt_xz way = wt_xz_sub(point, s->visits[view->root].at);
    return wt_xz_cross(view->right, way) >= 0 && wt_xz_cross(view->left, way) <= 0;
}

/* Goes through a gate or a link whose near side is in view, and out at its far side. */
static void pass(wits_search *s, const cone *view, uint32_t node, wt_xz near, wits_nav_point far, double toll)
{
    const visit *from = &s->visits[view->root];
    if (!holds(s, view, near))
        return;
    double cost = from->cost + from->weight * wt_xz_distance(from->at, near) + toll;
    if (!is_improved(s, node, cost))
        return;
    s->visits[node] =
        (visit){wt_xz_of(far.position), cost, s->stamp, view->root, s->mesh->polygons[far.polygon].cost, far.polygon,
                WITS_NO_INDEX,          false};
    enqueue_visit(s, node);
}

static void pass_gates(wits_search *s, const cone *view, uint32_t edge)
{
    const uint32_t first = s->mesh->edges[edge].gate, end = first + wt_nav_gate_count(s->mesh, edge);
    for (uint32_t node = first; node < end; node++) {
        const wt_nav_corner *gate = &s->mesh->corners[node];
        pass(s, view, node, wt_xz_of(gate->position), (wits_nav_point){gate->position, gate->beyond}, 0);
    }
}

static void pass_links(wits_search *s, const cone *view, uint32_t polygon)
{
    const wt_range links = s->mesh->polygons[polygon].links;
    for (uint32_t i = links.first; i < links.first + links.count; i++) {
        const wt_nav_link *link = &s->mesh->links[i];
        if (link->from == polygon)
            pass(s, view, s->first_link + i, wt_nav_inside(s->mesh, (wits_nav_point){link->def.from, polygon}),
                 (wits_nav_point){link->def.to, link->to}, link->def.cost * wt_distance(link->def.from, link->def.to));
    }
}

static void log_view(wits_search *s, const cone *view, uint32_t polygon)
{
    sightings *seen = &s->seen[polygon];
    if (s->logged == LOG_PER_POLYGON * s->mesh->polygon_count + LOG_PER_MESH) {
        s->status = WITS_PATH_OUT_OF_NODES;
        return;
    }
    s->log[s->logged] =
        (sighting){view->right, view->left, view->root, seen->stamp == s->stamp ? seen->first : WITS_NO_INDEX};
    *seen = (sightings){s->stamp, s->logged++};
}

/* Passes the view from `view->root` over the edges of `polygon` from `first` up to `stop`, keeping what is left of
 * `view->right` and right of `view->left`. A direction of zero hides nothing. */
static void sweep(wits_search *s, const cone *view, uint32_t polygon, uint32_t first, uint32_t stop)
{
    const wits_navmesh *mesh = s->mesh;
    wt_xz root = s->visits[view->root].at, right = view->right, left = view->left;
    if (s->floods)
        log_view(s, view, polygon);
    if (polygon == s->to.polygon && holds(s, view, s->target))
        reach(s, view->root, s->goal, s->target, polygon, WITS_NO_INDEX);
    if (mesh->polygons[polygon].links.count > 0)
        pass_links(s, view, polygon);
    bool open_right = right.x == 0 && right.z == 0, open_left = left.x == 0 && left.z == 0;
    wt_xz a = wt_xz_sub(wt_nav_start(mesh, first), root);
    double a_right = wt_xz_cross(right, a), a_left = wt_xz_cross(left, a);
    uint32_t e = first;
    do {
        const wt_nav_edge *edge = &mesh->edges[e];
        wt_xz end = wt_nav_start(mesh, edge->next), b = wt_xz_sub(end, root);
        double b_right = wt_xz_cross(right, b), b_left = wt_xz_cross(left, b);
        if (edge->twin != WITS_NO_INDEX && (b_right > 0 || open_right) && (a_left < 0 || open_left) &&
            wt_xz_cross(a, b) > 0) {
            if (edge->gate == WITS_NO_INDEX)
                offer_cone(s, &(cone){a_right < 0 ? right : a, b_left > 0 ? left : b, view->root, e, view->hops + 1},
                           polygon);
            else
                pass_gates(s, view, e);
        }
        e = edge->next;
        uint32_t corner = mesh->edges[e].corner;
        if (corner != WITS_NO_INDEX && b_right >= 0 && b_left <= 0)
            reach(s, view->root, corner, end, polygon, e);
        a = b;
        a_right = b_right;
        a_left = b_left;
    } while (e != stop);
}

static void expand_cone(wits_search *s, cone c)
{
    const wits_navmesh *mesh = s->mesh;
    const wt_nav_edge *exit = &mesh->edges[c.exit];
    /* No ray meets a polygon twice. This only bounds the harm should rounding ever say otherwise. */
    if (c.hops <= mesh->polygon_count)
        sweep(s, &c, exit->across, mesh->edges[exit->twin].next, exit->twin);
}

/* Turns round a corner, one polygon after another, from where the path came in, and casts cones once past straight
 * ahead. `turn` is 1 to go left and -1 to go right. */
static void cast_shadow(wits_search *s, uint32_t corner, double turn)
{
    const wits_navmesh *mesh = s->mesh;
    const visit *v = &s->visits[corner];
    wt_xz heading = wt_xz_sub(v->at, s->visits[v->parent].at);
    bool past = false;
    for (uint32_t edge = v->edge, polygon = v->polygon;;) {
        uint32_t previous = wt_nav_previous(mesh, polygon, edge);
        wt_xz out = wt_xz_sub(wt_nav_end(mesh, edge), v->at), in = wt_xz_sub(wt_nav_start(mesh, previous), v->at);
        wt_xz near = turn > 0 ? out : in, far = turn > 0 ? in : out;
        cone view = {.root = corner};
        past = past || (wt_xz_cross(heading, near) == 0 && wt_xz_dot(heading, near) > 0);
        if (!past && turn * wt_xz_cross(heading, far) > 0) {
            past = true;
            *(turn > 0 ? &view.right : &view.left) = heading;
        }
        if (past)
            sweep(s, &view, polygon, edge, previous);
        const wt_nav_edge *crossed = &mesh->edges[turn > 0 ? previous : edge];
        if (wt_nav_is_bound(crossed))
            return;
        polygon = crossed->across;
        edge = turn > 0 ? crossed->twin : mesh->edges[crossed->twin].next;
    }
}

static void add_point(wits_search *s, wits_vec3 position, uint32_t link)
{
    s->points[s->point_count++] = (waypoint){position, link};
}

/* Whether a path turns at a corner, as opposed to touching it in passing. */
static bool bends(wt_xz before, wt_xz at, wt_xz after)
{
    const double straight = 1e-5;
    return wt_xz_square(wt_xz_nearest(before, after, at), at) > straight * straight;
}

static void add_start(wits_search *s)
{
    add_point(s, s->from.position, WITS_NO_INDEX);
    s->status = s->partial ? WITS_PATH_PARTIAL : WITS_PATH_FOUND;
}

static void finish(wits_search *s)
{
    add_point(s, s->to.position, WITS_NO_INDEX);
    wt_xz kept = s->target;
    for (uint32_t node = s->visits[s->goal].parent; node != s->start; node = s->visits[node].parent) {
        wt_xz at = s->visits[node].at, before = s->visits[s->visits[node].parent].at;
        if (node >= s->first_link) {
            const wits_link *link = &s->mesh->links[node - s->first_link].def;
            add_point(s, link->to, WITS_NO_INDEX);
            add_point(s, link->from, node - s->first_link);
            kept = wt_xz_of(link->from);
        } else if (bends(before, at, kept)) {
            add_point(s, s->mesh->corners[node].position, WITS_NO_INDEX);
            kept = at;
        }
    }
    add_start(s);
}

static void finish_from_index(wits_search *s)
{
    const wt_lookup *k = &s->lookup;
    add_point(s, s->to.position, WITS_NO_INDEX);
    wt_xz kept = k->goal;
    for (uint32_t i = k->route_count; i-- > 0;) {
        const wits_vec3 at = k->base->corners[k->route[i]].position;
        if (bends(i > 0 ? wt_xz_of(k->base->corners[k->route[i - 1]].position) : k->start, wt_xz_of(at), kept)) {
            add_point(s, at, WITS_NO_INDEX);
            kept = wt_xz_of(at);
        }
    }
    s->visits[s->goal].cost = k->length;
    add_start(s);
}

static void expand_visit(wits_search *s, uint32_t node)
{
    visit *v = &s->visits[node];
    if (v->settled)
        return;
    v->settled = true;
    if (node == s->goal) {
        finish(s);
    } else if (v->edge == WITS_NO_INDEX) {
        /* Strictly inside, a root on an edge or a vertex needs no cases of its own. */
        uint32_t first = s->mesh->polygons[v->polygon].first_edge;
        v->at = wt_nav_inside(s->mesh, (wits_nav_point){wt_xz_at_height(v->at, 0), v->polygon});
        sweep(s, &(cone){.root = node}, v->polygon, first, first);
    } else {
        cast_shadow(s, node, 1);
        cast_shadow(s, node, -1);
    }
}

static void step(wits_search *s)
{
    bool holding = s->offspring == 1;
    s->offspring = 0;
    if (holding) {
        expand_cone(s, s->held);
        return;
    }
    if (s->queued == 0) {
        s->status = WITS_PATH_UNREACHABLE;
        return;
    }
    uint32_t node = dequeue(s);
    if (node & CORNER_BIT) {
        expand_visit(s, node & ~CORNER_BIT);
        return;
    }
    cone c = s->cones[node];
    s->cones[node].exit = s->free_cone;
    s->free_cone = node;
    expand_cone(s, c);
}

bool wt_search_fit(wits_search *s)
{
    const wits_navmesh *mesh = s->mesh;
    const wits_allocator *allocator = &s->allocator;
    const size_t nodes = (size_t)mesh->corner_count + mesh->link_count + 3;
    const uint32_t components =
        mesh->component_count > mesh->polygon_count ? mesh->component_count : mesh->polygon_count;
    const uint32_t capacity = s->max_nodes > 0 ? s->max_nodes : mesh->queue_room;
    return wt_reserve(allocator, &s->visits, &s->visit_room, nodes, sizeof *s->visits) &&
           wt_reserve(allocator, &s->points, &s->point_room, nodes + mesh->link_count, sizeof *s->points) &&
           wt_reserve(allocator, &s->marks, &s->mark_room, components, sizeof *s->marks) &&
           wt_reserve(allocator, &s->cones, &s->cone_room, capacity, sizeof *s->cones) &&
           wt_reserve(allocator, &s->queue, &s->queue_room, capacity, sizeof *s->queue);
}

/* Marks the components that the start leads to, until `wanted` is among them. */
static bool leads_to(wits_search *s, uint32_t wanted)
{
    const wits_navmesh *mesh = s->mesh;
    s->marks[mesh->polygons[s->from.polygon].component] = s->stamp;
    for (bool grew = true; grew;) {
        if (wanted != WITS_NO_INDEX && s->marks[mesh->polygons[wanted].component] == s->stamp)
            return true;
        grew = false;
        for (const wt_nav_link *link = mesh->links; link && link < mesh->links + mesh->link_count; link++) {
            if (link->from == WITS_NO_INDEX || s->marks[mesh->polygons[link->from].component] != s->stamp)
                continue;
            uint32_t *mark = &s->marks[mesh->polygons[link->to].component];
            grew |= *mark != s->stamp;
            *mark = s->stamp;
        }
    }
    return false;
}

static void next_stamp(wits_search *s)
{
    if (++s->stamp == 0) {
        memset(s->visits, 0, s->visit_room * sizeof *s->visits);
        memset(s->marks, 0, s->mark_room * sizeof *s->marks);
        for (uint32_t i = 0; i < s->seen_room; i++)
            s->seen[i].stamp = 0;
        s->stamp = 1;
    }
}

static void number_nodes(wits_search *s)
{
    s->first_link = s->mesh->corner_count;
    s->start = s->first_link + s->mesh->link_count;
    s->goal = s->start + 1;
    s->capacity = s->max_nodes > 0 ? s->max_nodes : s->mesh->queue_room;
}

static void queue_start(wits_search *s)
{
    const wits_navmesh *mesh = s->mesh;
    s->queued = s->cones_used = s->offspring = 0;
    s->free_cone = WITS_NO_INDEX;
    if (!s->floods) {
        s->target = wt_nav_inside(mesh, s->to);
        s->goal_rank = mesh->polygons[s->to.polygon].rank;
    }
    s->visits[s->start] = (visit){.at = wt_xz_of(s->from.position),
                                  .stamp = s->stamp,
                                  .weight = mesh->polygons[s->from.polygon].cost,
                                  .polygon = s->from.polygon,
                                  .edge = WITS_NO_INDEX};
    enqueue(s, 0, s->start | CORNER_BIT);
}

static void ask_index(wits_search *s)
{
    s->looking_up = true;
    wt_lookup_begin(&s->lookup, s->from, s->to);
}

static uint32_t look_up(wits_search *s, uint32_t budget)
{
    budget = wt_lookup_advance(&s->lookup, budget);
    s->looking_up = s->lookup.stage > WT_LOOKUP_BOUNDED;
    s->bounded = s->lookup.stage == WT_LOOKUP_BOUNDED;
    if (s->lookup.stage == WT_LOOKUP_FOUND) {
        finish_from_index(s);
    } else if (!s->looking_up) {
        next_stamp(s);
        queue_start(s);
    }
    return budget;
}

/* Returns what is left of the budget. */
static uint32_t advance(wits_search *s, uint32_t budget)
{
    while (budget > 0 && s->status == WITS_PATH_SEARCHING) {
        if (s->looking_up) {
            budget = look_up(s, budget);
            continue;
        }
        step(s);
        budget--;
        if (s->patience > 0 && --s->patience == 0)
            ask_index(s);
    }
    return budget;
}

static wits_path_status begin(wits_search *s, wits_vec3 from, wits_vec3 to, bool partial)
{
    const wits_navmesh *mesh = s->mesh;
    if (!wt_search_fit(s))
        return WITS_PATH_OUT_OF_NODES;
    next_stamp(s);
    if (!wits_navmesh_locate(mesh, from, WITS_SNAP_DISTANCE, &s->from))
        return WITS_PATH_START_OFF_MESH;
    if (!wits_navmesh_locate(mesh, to, WITS_SNAP_DISTANCE, &s->to) && !(partial && wt_in_range(to)))
        return WITS_PATH_GOAL_OFF_MESH;
    s->partial = !leads_to(s, s->to.polygon);
    if (s->partial && !partial)
        return WITS_PATH_UNREACHABLE;
    if (s->partial)
        s->to = wt_nav_nearest_marked(mesh, to, s->marks, s->stamp);
    number_nodes(s);
    s->looking_up = s->bounded = s->floods = false;
    s->patience = 0;
    if (wt_lookup_applies(&s->lookup, s->from, s->to)) {
        /* A look-up costs as much for a near goal as for a far one. */
        if (wt_xz_distance(wt_xz_of(s->from.position), wt_xz_of(s->to.position)) < mesh->index->near)
            s->patience = mesh->index->usual_work + 1;
        else
            ask_index(s);
    }
    if (!s->looking_up)
        queue_start(s);
    return WITS_PATH_SEARCHING;
}

static wits_path_status restart(wits_search *search, wits_vec3 from, wits_vec3 to, bool partial)
{
    if (!search)
        return WITS_PATH_START_OFF_MESH;
    search->point_count = 0;
    search->status = begin(search, from, to, partial);
    return search->status;
}

wits_path_status wits_search_begin(wits_search *search, wits_vec3 from, wits_vec3 to)
{
    return restart(search, from, to, false);
}

wits_path_status wits_search_begin_partial(wits_search *search, wits_vec3 from, wits_vec3 to)
{
    return restart(search, from, to, true);
}

wits_path_status wits_search_advance(wits_search *search, uint32_t *budget)
{
    if (!search)
        return WITS_PATH_START_OFF_MESH;
    if (budget)
        *budget = advance(search, *budget);
    while (!budget && search->status == WITS_PATH_SEARCHING)
        advance(search, UINT32_MAX);
    return search->status;
}

bool wt_search_fit_flood(wits_search *s)
{
    const size_t polygons = s->mesh->polygon_count;
    return wt_search_fit(s) && wt_reserve(&s->allocator, &s->seen, &s->seen_room, polygons + 1, sizeof *s->seen) &&
           wt_reserve(&s->allocator, &s->log, &s->log_room, LOG_PER_POLYGON * polygons + LOG_PER_MESH, sizeof *s->log);
}

void wt_search_flood(wits_search *s, wits_vec3 from)
{
    const float reach = 3; /* as far as a body finds its way back from */
    next_stamp(s);
    s->floods = true;
    s->logged = 0;
    s->to.polygon = WITS_NO_INDEX;
    s->status = wits_navmesh_locate(s->mesh, from, reach, &s->from) ? WITS_PATH_SEARCHING : WITS_PATH_START_OFF_MESH;
    if (s->status != WITS_PATH_SEARCHING)
        return;
    number_nodes(s);
    leads_to(s, WITS_NO_INDEX);
    queue_start(s);
}

/* The least cost by the cones that were logged since the `known` first ones. */
static double cost_by_log(const wits_search *s, uint32_t polygon, wt_xz point, uint32_t known, double best)
{
    const sightings *seen = &s->seen[polygon];
    for (uint32_t i = seen->stamp == s->stamp ? seen->first : WITS_NO_INDEX; i != WITS_NO_INDEX && i >= known;
         i = s->log[i].next) {
        const sighting *seen_by = &s->log[i];
        const visit *root = &s->visits[seen_by->root];
        if (holds(s, &(cone){seen_by->right, seen_by->left, seen_by->root}, point)) {
            const double cost = root->cost + root->weight * wt_xz_distance(root->at, point);
            best = cost < best ? cost : best;
        }
    }
    return best;
}

float wt_search_flood_to(wits_search *s, wits_vec3 to, float most, uint32_t *work)
{
    wits_nav_point goal;
    if (s->status == WITS_PATH_START_OFF_MESH || !wits_navmesh_locate(s->mesh, to, WITS_SNAP_DISTANCE, &goal) ||
        s->marks[s->mesh->polygons[goal.polygon].component] != s->stamp)
        return WITS_AUTO;
    const wt_xz point = wt_nav_inside(s->mesh, goal);
    double best = cost_by_log(s, goal.polygon, point, 0, WITS_AUTO);
    while (s->status == WITS_PATH_SEARCHING &&
           (s->offspring == 1 || (s->queued > 0 && s->queue[0].estimate < best && s->queue[0].estimate <= most))) {
        const uint32_t known = s->logged;
        step(s);
        ++*work;
        best = cost_by_log(s, goal.polygon, point, known, best);
    }
    return best <= most ? (float)best : WITS_AUTO;
}

uint32_t wits_search_points(const wits_search *search, wits_vec3 *points, uint32_t capacity)
{
    if (!search)
        return 0;
    for (uint32_t i = 0; points && i < capacity && i < search->point_count; i++)
        points[i] = search->points[search->point_count - 1 - i].position;
    return search->point_count;
}

float wt_search_length_from(const wits_search *search, uint32_t point)
{
    float length = 0;
    for (uint32_t i = 1; i + point < search->point_count; i++)
        length += wt_flat_distance(search->points[i - 1].position, search->points[i].position);
    return length;
}

float wits_search_cost(const wits_search *search)
{
    return search && search->point_count > 0 ? (float)search->visits[search->goal].cost : 0;
}

bool wits_search_link(const wits_search *search, uint32_t point, wits_link *link)
{
    uint32_t index =
        search && point < search->point_count ? search->points[search->point_count - 1 - point].link : WITS_NO_INDEX;
    if (index == WITS_NO_INDEX || index >= search->mesh->link_count)
        return false;
    if (link)
        *link = search->mesh->links[index].def;
    return true;
}

void wits_search_defaults(wits_search_def *def, size_t size)
{
    const wits_search_def defaults = {0};
    wt_def_write(def, size, &defaults, sizeof defaults);
}

wits_search *wits_search_create(const wits_search_def *def, wits_error *error)
{
    wits_search_def full = {0};
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    if (!full.mesh || full.max_nodes >= CORNER_BIT) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "a search needs a mesh, and max_nodes below 2^31");
        return NULL;
    }
    wits_search *s = wt_allocate(&full.allocator, 1, sizeof *s);
    if (s) {
        s->allocator = full.allocator;
        s->mesh = full.mesh;
        s->status = WITS_PATH_START_OFF_MESH;
        s->max_nodes = full.max_nodes;
        if (wt_lookup_init(&s->lookup, s->mesh, &s->allocator) && wt_search_fit(s))
            return s;
    }
    wits_search_destroy(s);
    wt_fail(error, WITS_ERROR_MEMORY, "out of memory for a path search");
    return NULL;
}

void wits_search_destroy(wits_search *search)
{
    if (!search)
        return;
    wits_allocator allocator = search->allocator;
    wt_lookup_release(&search->lookup, &allocator);
    wt_release(&allocator, search->visits);
    wt_release(&allocator, search->points);
    wt_release(&allocator, search->marks);
    wt_release(&allocator, search->cones);
    wt_release(&allocator, search->queue);
    wt_release(&allocator, search->log);
    wt_release(&allocator, search->seen);
    wt_release(&allocator, search);
}
